-- The library of a store in format 3, as `oogway reference add` wrote it. Never edit it.
INSERT INTO oogway.reference_documents (id, path, digest, added_at) OVERRIDING SYSTEM VALUE VALUES
	(1, '/manuals/manual.md', '\xca4f6447025f9e08a7157a476009503d8e9fc6bf225c76af2ccaac722e3decf7', '2026-12-25 20:45:42.203506+00');
INSERT INTO oogway.reference_chunks (id, document_id, start, heading, text, term_count) OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 0, 'Pump manual', '# Pump manual

A café guide.', 7),
	(2, 1, 30, 'Winter', '## Winter

Drain the impeller before frost.', 7);
INSERT INTO oogway.reference_postings (term, chunk_id, occurrences) VALUES
	('pump', 1, 2),
	('manual', 1, 2),
	('a', 1, 1),
	('cafe', 1, 1),
	('guid', 1, 1),
	('winter', 2, 2),
	('drain', 2, 1),
	('the', 2, 1),
	('impel', 2, 1),
	('befor', 2, 1),
	('frost', 2, 1);
INSERT INTO oogway.spaces (id, model, digest, query_prefix, passage_prefix) OVERRIDING SYSTEM VALUE VALUES
	(1, 'e5-standin:latest', '1111111111111111111111111111111111111111111111111111111111111111', 'query: ', 'passage: ');
INSERT INTO oogway.reference_vectors (chunk_id, space_id, embedding) VALUES
	(1, 1, '[0.3,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]'),
	(2, 1, '[0.3,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,2,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]');
SELECT pg_catalog.setval('oogway.reference_chunks_id_seq', 2, true);
SELECT pg_catalog.setval('oogway.reference_documents_id_seq', 1, true);
SELECT pg_catalog.setval('oogway.spaces_id_seq', 1, true);
