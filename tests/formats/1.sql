-- A small store as format 1 wrote it, without its vectors.
INSERT INTO oogway.owners VALUES
	('ada', '2026-12-25 10:00:00.685324+00');
INSERT INTO oogway.chats VALUES
	('ada', 'c1', 'browser', NULL, false, '2026-12-25 10:00:00.685324+00'),
	('ada', 'c2', 'browser', NULL, false, '2026-12-25 10:00:01.171253+00'),
	('ada', 'c3', 'browser', NULL, false, '2026-12-25 10:00:01.749811+00');
INSERT INTO oogway.memory_versions VALUES
	('ada', '060396b4-a409-4606-95a2-a99e776716b8', 1, 'I keep bees.', 'The owner asked for this to be remembered.', '{}', '2026-02-02 10:00:00+00'),
	('ada', 'e7030b9a-92b0-425b-8c85-f7f7f6bd1f87', 1, 'Always use metric units.', 'The owner asked for this to be remembered.', '{}', '2026-12-25 10:00:01.209672+00');
INSERT INTO oogway.turns OVERRIDING SYSTEM VALUE VALUES
	('ada', 'c1', 'u1', 1, NULL, 'user', NULL, NULL, 'browser', '2026-02-01 10:00:00+00', 1, false, true),
	('ada', 'c1', 'a1', 2, 'u1', 'assistant', NULL, 'small:latest', 'api', '2026-12-25 10:00:00.821701+00', 1, false, true),
	('ada', 'c2', 'u1', 3, NULL, 'user', NULL, NULL, 'browser', '2026-02-02 10:00:00+00', 1, true, true),
	('ada', 'c3', 'u1', 4, NULL, 'user', NULL, NULL, 'browser', '2026-12-25 10:00:01.7473+00', 1, false, true),
	('ada', 'c3', 'a1', 5, 'u1', 'assistant', NULL, 'small:latest', 'api', '2026-12-25 10:00:01.794905+00', 1, false, true);
INSERT INTO oogway.turn_versions VALUES
	('ada', 'c1', 'u1', 1, 'My greenhouse pump runs on 12 volts.', true, '2026-12-25 10:00:00.685324+00'),
	('ada', 'c1', 'a1', 1, 'Noted.', true, '2026-12-25 10:00:00.822477+00'),
	('ada', 'c2', 'u1', 1, 'Remember that I keep bees.', true, '2026-12-25 10:00:01.171253+00'),
	('ada', 'c3', 'u1', 1, 'Do I keep bees?', true, '2026-12-25 10:00:01.749811+00'),
	('ada', 'c3', 'a1', 1, 'You do [1].', true, '2026-12-25 10:00:01.796518+00');
INSERT INTO oogway.evidence VALUES
	('ada', '060396b4-a409-4606-95a2-a99e776716b8', 1, 1, 'c2', 'u1', 1, 14, 26, NULL);
INSERT INTO oogway.identity_versions VALUES
	('ada', 1, 'You are Oogway, a terse tortoise.', 'Edited by the owner.', '2026-12-25 10:00:08.134218+00');
INSERT INTO oogway.ledger VALUES
	('ada', 1, '2026-02-02 10:00:00+00', 'assert', 'memory', '060396b4-a409-4606-95a2-a99e776716b8', 1, 'owner', 'chat', '{"kind": "fact", "status": "durable", "confidence": 0.9, "importance": 0.8}'),
	('ada', 2, '2026-12-25 10:00:01.209672+00', 'assert', 'memory', 'e7030b9a-92b0-425b-8c85-f7f7f6bd1f87', 1, 'owner', 'api', '{"kind": "rule", "status": "established", "confidence": 1.0, "importance": 0.8}'),
	('ada', 3, '2026-12-25 10:00:08.134218+00', 'revise', 'identity', 'identity', 1, 'owner', 'cli', '{}');
INSERT INTO oogway.memories VALUES
	('ada', '060396b4-a409-4606-95a2-a99e776716b8', 1, 'fact', 'durable', 0.9, 0.8, NULL, NULL),
	('ada', 'e7030b9a-92b0-425b-8c85-f7f7f6bd1f87', 1, 'rule', 'established', 1, 0.8, NULL, NULL);
INSERT INTO oogway.owner_aliases VALUES
	('ada', 'email', 'ada@example.org', '2026-12-25 10:00:00.685324+00');
INSERT INTO oogway.passages OVERRIDING SYSTEM VALUE VALUES
	('ada', 1, 'c1', 'u1', NULL, 0, 'My greenhouse pump runs on 12 volts.', 7, false, '2026-02-01 10:00:00+00'),
	('ada', 2, 'c1', 'a1', NULL, 0, 'Noted.', 1, true, '2026-12-25 10:00:00.821701+00'),
	('ada', 3, NULL, NULL, '060396b4-a409-4606-95a2-a99e776716b8', 0, 'I keep bees.', 3, false, '2026-02-02 10:00:00+00'),
	('ada', 4, NULL, NULL, 'e7030b9a-92b0-425b-8c85-f7f7f6bd1f87', 0, 'Always use metric units.', 4, false, '2026-12-25 10:00:01.209672+00'),
	('ada', 5, 'c3', 'u1', NULL, 0, 'Do I keep bees?', 4, false, '2026-12-25 10:00:01.7473+00'),
	('ada', 6, 'c3', 'a1', NULL, 0, 'You do [1].', 3, true, '2026-12-25 10:00:01.794905+00');
INSERT INTO oogway.postings VALUES
	('ada', 'my', 1, 1),
	('ada', 'greenhous', 1, 1),
	('ada', 'pump', 1, 1),
	('ada', 'run', 1, 1),
	('ada', 'on', 1, 1),
	('ada', '12', 1, 1),
	('ada', 'volt', 1, 1),
	('ada', 'note', 2, 1),
	('ada', 'i', 3, 1),
	('ada', 'keep', 3, 1),
	('ada', 'bee', 3, 1),
	('ada', 'alway', 4, 1),
	('ada', 'use', 4, 1),
	('ada', 'metric', 4, 1),
	('ada', 'unit', 4, 1),
	('ada', 'do', 5, 1),
	('ada', 'i', 5, 1),
	('ada', 'keep', 5, 1),
	('ada', 'bee', 5, 1),
	('ada', 'you', 6, 1),
	('ada', 'do', 6, 1),
	('ada', '1', 6, 1);
INSERT INTO oogway.trails VALUES
	('ada', 'afe3e9c9-8349-40df-bead-125d5ef5453d', 'c1', 'u1', 'a1', '2026-12-25 10:00:00.799495+00', 'My greenhouse pump runs on 12 volts.', 'small:latest', 0, false, false, '{}', true),
	('ada', 'f9e1038a-f4eb-4533-a07f-07fdca364d2d', 'c3', 'u1', 'a1', '2026-12-25 10:00:01.783792+00', 'Do I keep bees?', 'small:latest', 0, false, false, '{}', true);
INSERT INTO oogway.trail_items VALUES
	('ada', 'f9e1038a-f4eb-4533-a07f-07fdca364d2d', 1, 'memory', 'c2', '060396b4-a409-4606-95a2-a99e776716b8', 1, 0, 12, 2.537236, '{"words": 1.0, "memory": 1.0, "meaning": 3.1241198298190147, "coverage": 1.0, "assistant": 0.0, "only_asks": 0.0, "off_branch": 0.0, "secondhand": 0.0}', true);
SELECT pg_catalog.setval('oogway.passages_id_seq', 6, true);
SELECT pg_catalog.setval('oogway.reference_chunks_id_seq', 1, false);
SELECT pg_catalog.setval('oogway.reference_documents_id_seq', 1, false);
SELECT pg_catalog.setval('oogway.tokens_id_seq', 1, false);
SELECT pg_catalog.setval('oogway.turns_seq_seq', 5, true);
