-- The store of tests/support/life.py as format 3 wrote it, without its vectors.
INSERT INTO oogway.owners VALUES
	('ada', '2026-12-25 20:18:17.18637+00', 'Europe/Lisbon', '\x09c19840d5b9921e21b54ce4ff8d047935cdec507d8d517536f1486cd33a12a3');
INSERT INTO oogway.chat_states VALUES
	('ada', 'party', 1, true, 'present');
INSERT INTO oogway.chats VALUES
	('ada', 'pump', 'api', NULL, false, '2026-12-25 20:18:17.18637+00'),
	('ada', 'bees', 'browser', NULL, false, '2026-12-25 20:18:17.482519+00'),
	('ada', 'canoe', 'api', NULL, false, '2026-12-25 20:18:17.838672+00'),
	('ada', 'asking', 'api', NULL, false, '2026-12-25 20:18:18.405653+00'),
	('ada', 'party', 'api', NULL, false, '2026-12-25 20:18:18.578912+00');
INSERT INTO oogway.edges VALUES
	('ada', '9eb800e6-be4c-4fc3-89c8-564c5e174e09', 1, '{"id": "840876ea-fccc-4d04-b7d3-c715a26412fb", "type": "memory", "chat_id": null}', 'entails', '{"id": "fe5efe7b-c0ab-4e00-a12f-194002187648", "type": "memory", "chat_id": null}', 'promoted', 0.9, '[]', NULL, NULL),
	('ada', '5a1e7ee5-c5f1-4805-a56a-465468bbff3d', 1, '{"id": "fe5efe7b-c0ab-4e00-a12f-194002187648", "type": "memory", "chat_id": null}', 'refers_to', '{"id": "bef969e0-8e9c-4ace-84ed-2a539fc97ace", "type": "thing", "chat_id": null}', 'promoted', 0.9, '[]', NULL, NULL);
INSERT INTO oogway.erased_phrases VALUES
	('ada', '\xdf5c887f5b0034c916dd9d8999a08318fcd2bb870354e2bcc2473c020b18208f', 2, 233);
INSERT INTO oogway.memory_versions VALUES
	('ada', '665bce61-2a2b-4391-8834-7103521e0a76', 1, 'my pump runs on 12 volts.', 'The owner asked for this to be remembered.', '{}', '2026-12-25 20:18:17.179781+00', '2026-12-25 20:18:17.179781+00'),
	('ada', '665bce61-2a2b-4391-8834-7103521e0a76', 2, 'my pump runs on 24 volts.', 'I read the label', '{}', '2026-12-25 20:18:17.362482+00', '2026-12-25 20:18:17.362482+00'),
	('ada', '840876ea-fccc-4d04-b7d3-c715a26412fb', 1, 'I keep bees.', 'Said in a chat. Accepted at review.', '{bees}', '2026-12-25 20:18:17.80555+00', '2026-02-01 10:00:00+00'),
	('ada', 'fe5efe7b-c0ab-4e00-a12f-194002187648', 1, 'Mara carries an adrenaline pen.', 'The owner asked for this to be remembered.', '{}', '2026-12-25 20:18:18.098301+00', '2026-12-25 20:18:18.098301+00'),
	('ada', '7cf4af16-e15f-4b23-bb8f-d95247ee9b43', 1, 'I play the oboe.', 'The owner asked for this to be remembered.', '{}', '2026-12-25 20:18:18.21347+00', '2026-12-25 20:18:18.21347+00'),
	('ada', '7cf4af16-e15f-4b23-bb8f-d95247ee9b43', 2, 'I play the oboe.', 'No reason was given.', '{}', '2026-12-25 20:18:18.244897+00', '2026-12-25 20:18:18.21347+00');
INSERT INTO oogway.turns OVERRIDING SYSTEM VALUE VALUES
	('ada', 'pump', 'u1', 1, NULL, 'user', NULL, NULL, 'api', '2026-12-25 20:18:17.179781+00', 1, true, true, NULL, 1),
	('ada', 'pump', '5c16578f-43b0-4cfc-903a-dcb6615d94d9', 2, 'u1', 'user', NULL, NULL, 'api', '2026-12-25 20:18:17.362482+00', 1, true, true, NULL, 2),
	('ada', 'bees', '11af52ed-b7b2-40a8-a50f-100176f9f7c6', 3, NULL, 'user', NULL, NULL, 'browser', '2026-02-01 10:00:00+00', 1, false, true, 'unsure', 1),
	('ada', 'canoe', 'a71ede31-f222-4c13-b91b-21e927e212d0', 4, NULL, 'user', NULL, NULL, 'api', '2026-12-25 20:18:17.838361+00', 1, false, true, 'unsure', 1),
	('ada', 'pump', '0d426452-b1ae-445d-a42c-772708501c7e', 5, '5c16578f-43b0-4cfc-903a-dcb6615d94d9', 'user', NULL, NULL, 'api', '2026-12-25 20:18:18.337425+00', 1, true, true, NULL, 3),
	('ada', 'asking', 'u1', 6, NULL, 'user', NULL, NULL, 'api', '2026-12-25 20:18:18.405295+00', 1, false, true, NULL, 1),
	('ada', 'asking', 'a1', 7, 'u1', 'assistant', NULL, 'small:latest', 'api', '2026-12-25 20:18:18.517711+00', 2, false, true, NULL, 2),
	('ada', 'party', '6f1f5432-36ed-4811-b21b-7d705061068c', 9, NULL, 'user', NULL, NULL, 'api', '2026-12-25 20:18:18.57613+00', 1, false, true, NULL, 1);
INSERT INTO oogway.turn_versions VALUES
	('ada', 'pump', 'u1', 1, 'Remember that my pump runs on 12 volts.', true, '2026-12-25 20:18:17.18637+00'),
	('ada', 'pump', '5c16578f-43b0-4cfc-903a-dcb6615d94d9', 1, '/correct 12 volts -> 24 volts because I read the label', true, '2026-12-25 20:18:17.363174+00'),
	('ada', 'bees', '11af52ed-b7b2-40a8-a50f-100176f9f7c6', 1, 'I keep bees.', true, '2026-12-25 20:18:17.482519+00'),
	('ada', 'canoe', 'a71ede31-f222-4c13-b91b-21e927e212d0', 1, 'I own a canoe. The gate code is [erased].', true, '2026-12-25 20:18:17.838672+00'),
	('ada', 'pump', '0d426452-b1ae-445d-a42c-772708501c7e', 1, '/identity set You are Oogway, a terse tortoise.', true, '2026-12-25 20:18:18.337965+00'),
	('ada', 'asking', 'u1', 1, 'Do I keep bees?', true, '2026-12-25 20:18:18.405653+00'),
	('ada', 'asking', 'a1', 1, 'You do [1].', true, '2026-12-25 20:18:18.518146+00'),
	('ada', 'asking', 'a1', 2, 'You do [1]. Mind the stings.', true, '2026-12-25 20:18:18.547262+00'),
	('ada', 'party', '6f1f5432-36ed-4811-b21b-7d705061068c', 1, 'A surprise party?', true, '2026-12-25 20:18:18.578912+00');
INSERT INTO oogway.evidence VALUES
	('ada', '665bce61-2a2b-4391-8834-7103521e0a76', 1, 1, 'pump', 'u1', 1, 14, 39, NULL, 'supports'),
	('ada', '665bce61-2a2b-4391-8834-7103521e0a76', 2, 1, 'pump', '5c16578f-43b0-4cfc-903a-dcb6615d94d9', 1, 21, 29, NULL, 'supports'),
	('ada', '840876ea-fccc-4d04-b7d3-c715a26412fb', 1, 1, 'bees', '11af52ed-b7b2-40a8-a50f-100176f9f7c6', 1, 0, 12, NULL, 'supports');
INSERT INTO oogway.identity_versions VALUES
	('ada', 1, 'You are Oogway, a terse tortoise.', 'Edited by the owner.', '2026-12-25 20:18:18.337425+00');
INSERT INTO oogway.ledger VALUES
	('ada', 1, '2026-12-25 20:18:17.179781+00', 'assert', 'memory', '665bce61-2a2b-4391-8834-7103521e0a76', 1, 'owner', 'chat', '{"kind": "fact", "status": "durable", "valid_to": null, "confidence": 0.9, "importance": 0.8, "valid_from": null, "suggested_by": null, "superseded_by": null}', '21e92011-aeee-5ca6-9c0a-6b087b153d52', NULL),
	('ada', 2, '2026-12-25 20:18:17.362482+00', 'correct', 'memory', '665bce61-2a2b-4391-8834-7103521e0a76', 2, 'owner', 'chat', '{"kind": "fact", "status": "durable", "valid_to": null, "confidence": 0.9, "importance": 0.8, "valid_from": null, "suggested_by": null, "superseded_by": null}', 'ea1f5e74-829f-5f19-a4b8-7f7230d645dd', NULL),
	('ada', 3, '2026-12-25 20:18:17.699178+00', 'propose', 'proposal', '8bbc6895-2375-4681-8392-c02148bb7684', 1, 'model', 'distil', '{"due": "2026-12-25T20:18:17.699178+00:00", "kind": "fact", "type": "memory", "model": "small:latest", "state": "pending", "digest": "1111111111111111111111111111111111111111111111111111111111111111", "status": "durable", "edge_id": null, "expires": "2027-01-08T20:18:17.699178+00:00", "process": "distil", "said_at": "2026-02-01T10:00:00+00:00", "verdict": null, "valid_to": null, "memory_id": null, "confidence": 0.8, "importance": 0.6, "valid_from": null, "successor_id": null, "suggested_by": null, "prompt_version": 1}', 'ec4e75b4-bb4b-4158-8da0-94655391b03b', NULL),
	('ada', 4, '2026-12-25 20:18:17.80555+00', 'accept', 'proposal', '8bbc6895-2375-4681-8392-c02148bb7684', 2, 'owner', 'api', '{"due": "2026-12-25T20:18:17.699178+00:00", "kind": "fact", "type": "memory", "model": "small:latest", "state": "accepted", "digest": "1111111111111111111111111111111111111111111111111111111111111111", "status": "durable", "edge_id": null, "expires": "2027-01-08T20:18:17.699178+00:00", "process": "distil", "said_at": "2026-02-01T10:00:00+00:00", "verdict": null, "valid_to": null, "memory_id": null, "confidence": 0.8, "importance": 0.6, "valid_from": null, "successor_id": null, "suggested_by": null, "prompt_version": 1}', 'ccbcdcd0-a26c-4c55-acc4-f5d84a433216', NULL),
	('ada', 5, '2026-12-25 20:18:17.80555+00', 'accept', 'memory', '840876ea-fccc-4d04-b7d3-c715a26412fb', 1, 'owner', 'api', '{"kind": "fact", "status": "durable", "valid_to": null, "confidence": 0.9, "importance": 0.6, "valid_from": null, "suggested_by": null, "superseded_by": null}', 'ccbcdcd0-a26c-4c55-acc4-f5d84a433216', NULL),
	('ada', 6, '2026-12-25 20:18:17.966251+00', 'propose', 'proposal', 'f818c72f-fd3e-4312-a095-fc886eff1f94', 1, 'model', 'distil', '{"due": "2026-12-25T20:18:17.966251+00:00", "kind": "fact", "type": "memory", "model": "small:latest", "state": "pending", "digest": "1111111111111111111111111111111111111111111111111111111111111111", "status": "durable", "edge_id": null, "expires": "2027-01-08T20:18:17.966251+00:00", "process": "distil", "said_at": "2026-12-25T20:18:17.838361+00:00", "verdict": null, "valid_to": null, "memory_id": null, "confidence": 0.8, "importance": 0.6, "valid_from": null, "successor_id": null, "suggested_by": null, "prompt_version": 1}', '9c6dbba7-ff50-4472-afb3-6aebe3c112e9', NULL),
	('ada', 7, '2026-12-25 20:18:18.03876+00', 'erase', 'erasure', 'ca40c494-a3d7-4062-9beb-efdfca1d908c', 1, 'owner', 'api', '{"scope": "phrase", "message": 1}', 'ca40c494-a3d7-4062-9beb-efdfca1d908c', NULL),
	('ada', 8, '2026-12-25 20:18:18.098301+00', 'assert', 'memory', 'fe5efe7b-c0ab-4e00-a12f-194002187648', 1, 'owner', 'api', '{"kind": "fact", "status": "durable", "valid_to": null, "confidence": 0.9, "importance": 0.8, "valid_from": null, "suggested_by": null, "superseded_by": null}', '23c420ec-8509-4923-87b4-1eccf10301ba', NULL),
	('ada', 9, '2026-12-25 20:18:18.123947+00', 'assert', 'edge', '9eb800e6-be4c-4fc3-89c8-564c5e174e09', 1, 'owner', 'api', '{"state": "promoted", "source": {"id": "840876ea-fccc-4d04-b7d3-c715a26412fb", "type": "memory", "chat_id": null}, "target": {"id": "fe5efe7b-c0ab-4e00-a12f-194002187648", "type": "memory", "chat_id": null}, "disputes": null, "evidence": [], "relation": "entails", "confidence": 0.9, "supersedes": null}', 'b41416df-7efd-4dcd-aa38-28ec103c4301', NULL),
	('ada', 10, '2026-12-25 20:18:18.156713+00', 'assert', 'edge', '5a1e7ee5-c5f1-4805-a56a-465468bbff3d', 1, 'owner', 'api', '{"state": "promoted", "source": {"id": "fe5efe7b-c0ab-4e00-a12f-194002187648", "type": "memory", "chat_id": null}, "target": {"id": "bef969e0-8e9c-4ace-84ed-2a539fc97ace", "type": "thing", "chat_id": null}, "disputes": null, "evidence": [], "relation": "refers_to", "confidence": 0.9, "supersedes": null}', 'bfeaf089-0fbb-405a-bba6-2e281b3695e4', NULL),
	('ada', 11, '2026-12-25 20:18:18.21347+00', 'assert', 'memory', '7cf4af16-e15f-4b23-bb8f-d95247ee9b43', 1, 'owner', 'api', '{"kind": "fact", "status": "durable", "valid_to": null, "confidence": 0.9, "importance": 0.8, "valid_from": null, "suggested_by": null, "superseded_by": null}', 'ed41da59-1656-4bd6-9bbc-94ddfb62ef19', NULL),
	('ada', 12, '2026-12-25 20:18:18.244897+00', 'retire', 'memory', '7cf4af16-e15f-4b23-bb8f-d95247ee9b43', 2, 'owner', 'api', '{"kind": "fact", "status": "retired", "valid_to": null, "confidence": 0.9, "importance": 0.8, "valid_from": null, "suggested_by": null, "superseded_by": null}', 'c15ffda8-a2aa-4dd3-98dd-4c6e623a1567', NULL),
	('ada', 13, '2026-12-25 20:18:18.337425+00', 'revise', 'identity', 'identity', 1, 'owner', 'chat', '{}', '0edef1e3-9998-5d63-a476-dfd044123984', NULL),
	('ada', 14, '2026-12-25 20:18:18.378648+00', 'reflect', 'reflection', 'a46885cb-c57c-4621-ad39-aafa860e795d', 1, 'model', 'tool', '{"kind": "inner_thought", "chat_id": null}', 'be7d0eeb-2911-4bb0-a74c-02c28f4366a5', NULL),
	('ada', 15, '2026-12-25 20:18:18.66556+00', 'close', 'chat', 'party', 1, 'owner', 'chat', '{"private": true, "presence": "present"}', 'dbe0babe-e420-5c1e-8b07-f3fe8a546bc0', NULL);
INSERT INTO oogway.memories VALUES
	('ada', '665bce61-2a2b-4391-8834-7103521e0a76', 2, 'fact', 'durable', 0.9, 0.8, NULL, NULL, NULL, NULL),
	('ada', '840876ea-fccc-4d04-b7d3-c715a26412fb', 1, 'fact', 'durable', 0.9, 0.6, NULL, NULL, NULL, NULL),
	('ada', 'fe5efe7b-c0ab-4e00-a12f-194002187648', 1, 'fact', 'durable', 0.9, 0.8, NULL, NULL, NULL, NULL),
	('ada', '7cf4af16-e15f-4b23-bb8f-d95247ee9b43', 2, 'fact', 'retired', 0.9, 0.8, NULL, NULL, NULL, NULL);
INSERT INTO oogway.owner_aliases VALUES
	('ada', 'name', 'Ada', '2026-12-25 20:18:17.18637+00');
INSERT INTO oogway.passages OVERRIDING SYSTEM VALUE VALUES
	('ada', 1, NULL, NULL, '665bce61-2a2b-4391-8834-7103521e0a76', 0, 'my pump runs on 12 volts.', 6, false, '2026-12-25 20:18:17.179781+00', 1, '2026-12-25 20:18:17.179781+00', '2026-12-25 20:18:17.362482+00', NULL),
	('ada', 2, NULL, NULL, '665bce61-2a2b-4391-8834-7103521e0a76', 0, 'my pump runs on 24 volts.', 6, false, '2026-12-25 20:18:17.362482+00', 2, '2026-12-25 20:18:17.362482+00', NULL, NULL),
	('ada', 3, 'bees', '11af52ed-b7b2-40a8-a50f-100176f9f7c6', NULL, 0, 'I keep bees.', 3, false, '2026-02-01 10:00:00+00', NULL, NULL, NULL, 1),
	('ada', 4, NULL, NULL, '840876ea-fccc-4d04-b7d3-c715a26412fb', 0, 'I keep bees.', 3, false, '2026-02-01 10:00:00+00', 1, '2026-12-25 20:18:17.80555+00', NULL, NULL),
	('ada', 6, 'canoe', 'a71ede31-f222-4c13-b91b-21e927e212d0', NULL, 0, 'I own a canoe. The gate code is [erased].', 9, false, '2026-12-25 20:18:17.838361+00', NULL, NULL, NULL, 1),
	('ada', 7, NULL, NULL, 'fe5efe7b-c0ab-4e00-a12f-194002187648', 0, 'Mara carries an adrenaline pen.', 5, false, '2026-12-25 20:18:18.098301+00', 1, '2026-12-25 20:18:18.098301+00', NULL, NULL),
	('ada', 8, NULL, NULL, '7cf4af16-e15f-4b23-bb8f-d95247ee9b43', 0, 'I play the oboe.', 4, false, '2026-12-25 20:18:18.21347+00', 1, '2026-12-25 20:18:18.21347+00', '2026-12-25 20:18:18.244897+00', NULL),
	('ada', 9, 'asking', 'u1', NULL, 0, 'Do I keep bees?', 4, false, '2026-12-25 20:18:18.405295+00', NULL, NULL, NULL, 1),
	('ada', 11, 'asking', 'a1', NULL, 0, 'You do [1]. Mind the stings.', 6, true, '2026-12-25 20:18:18.517711+00', NULL, NULL, NULL, 2),
	('ada', 12, 'party', '6f1f5432-36ed-4811-b21b-7d705061068c', NULL, 0, 'A surprise party?', 3, false, '2026-12-25 20:18:18.57613+00', NULL, NULL, NULL, 1);
INSERT INTO oogway.postings VALUES
	('ada', 'my', 1, 1, 6, false),
	('ada', 'pump', 1, 1, 6, false),
	('ada', 'run', 1, 1, 6, false),
	('ada', 'on', 1, 1, 6, false),
	('ada', '12', 1, 1, 6, false),
	('ada', 'volt', 1, 1, 6, false),
	('ada', 'my', 2, 1, 6, false),
	('ada', 'pump', 2, 1, 6, false),
	('ada', 'run', 2, 1, 6, false),
	('ada', 'on', 2, 1, 6, false),
	('ada', '24', 2, 1, 6, false),
	('ada', 'volt', 2, 1, 6, false),
	('ada', 'i', 3, 1, 3, false),
	('ada', 'keep', 3, 1, 3, false),
	('ada', 'bee', 3, 1, 3, false),
	('ada', 'i', 4, 1, 3, false),
	('ada', 'keep', 4, 1, 3, false),
	('ada', 'bee', 4, 1, 3, false),
	('ada', 'i', 6, 1, 9, false),
	('ada', 'own', 6, 1, 9, false),
	('ada', 'a', 6, 1, 9, false),
	('ada', 'cano', 6, 1, 9, false),
	('ada', 'the', 6, 1, 9, false),
	('ada', 'gate', 6, 1, 9, false),
	('ada', 'code', 6, 1, 9, false),
	('ada', 'is', 6, 1, 9, false),
	('ada', 'eras', 6, 1, 9, false),
	('ada', 'mara', 7, 1, 5, false),
	('ada', 'carri', 7, 1, 5, false),
	('ada', 'an', 7, 1, 5, false),
	('ada', 'adrenalin', 7, 1, 5, false),
	('ada', 'pen', 7, 1, 5, false),
	('ada', 'i', 8, 1, 4, false),
	('ada', 'play', 8, 1, 4, false),
	('ada', 'the', 8, 1, 4, false),
	('ada', 'obo', 8, 1, 4, false),
	('ada', 'do', 9, 1, 4, false),
	('ada', 'i', 9, 1, 4, false),
	('ada', 'keep', 9, 1, 4, false),
	('ada', 'bee', 9, 1, 4, false),
	('ada', 'you', 11, 1, 6, true),
	('ada', 'do', 11, 1, 6, true),
	('ada', '1', 11, 1, 6, true),
	('ada', 'mind', 11, 1, 6, true),
	('ada', 'the', 11, 1, 6, true),
	('ada', 'sting', 11, 1, 6, true),
	('ada', 'a', 12, 1, 3, false),
	('ada', 'surpris', 12, 1, 3, false),
	('ada', 'parti', 12, 1, 3, false);
INSERT INTO oogway.proposal_texts VALUES
	('ada', '8bbc6895-2375-4681-8392-c02148bb7684', 'I keep bees.', '', '{bees}', '{}'),
	('ada', 'f818c72f-fd3e-4312-a095-fc886eff1f94', 'I own a canoe.', '', '{}', '{}');
INSERT INTO oogway.proposal_evidence VALUES
	('ada', '8bbc6895-2375-4681-8392-c02148bb7684', 'supports', 'bees', '11af52ed-b7b2-40a8-a50f-100176f9f7c6', 1, 0, 12),
	('ada', 'f818c72f-fd3e-4312-a095-fc886eff1f94', 'supports', 'canoe', 'a71ede31-f222-4c13-b91b-21e927e212d0', 1, 0, 14);
INSERT INTO oogway.proposals VALUES
	('ada', '8bbc6895-2375-4681-8392-c02148bb7684', 2, 'memory', 'accepted', '2026-12-25 20:18:17.699178+00', '2027-01-08 20:18:17.699178+00', '2026-02-01 10:00:00+00', 'fact', 'durable', 0.8, 0.6, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'distil', 'small:latest', '1111111111111111111111111111111111111111111111111111111111111111', 1),
	('ada', 'f818c72f-fd3e-4312-a095-fc886eff1f94', 1, 'memory', 'pending', '2026-12-25 20:18:17.966251+00', '2027-01-08 20:18:17.966251+00', '2026-12-25 20:18:17.838361+00', 'fact', 'durable', 0.8, 0.6, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'distil', 'small:latest', '1111111111111111111111111111111111111111111111111111111111111111', 1);
INSERT INTO oogway.reflections VALUES
	('ada', 'a46885cb-c57c-4621-ad39-aafa860e795d', 'inner_thought', 'She likes short answers.', NULL, '2026-12-25 20:18:18.378648+00');
INSERT INTO oogway.things VALUES
	('ada', 'bef969e0-8e9c-4ace-84ed-2a539fc97ace', 'Mara', 'mara');
INSERT INTO oogway.trails VALUES
	('ada', 'f9fab756-e93a-4915-ba6f-9706333e86b7', 'asking', 'u1', 'a1', '2026-12-25 20:18:18.506719+00', 'Do I keep bees?', 'small:latest', 1, false, false, '{}', true, NULL);
INSERT INTO oogway.trail_items VALUES
	('ada', 'f9fab756-e93a-4915-ba6f-9706333e86b7', 1, 'memory', 'bees', '840876ea-fccc-4d04-b7d3-c715a26412fb', 1, 0, 12, 15.9733, '{"echo": 0.0, "exact": 0.0, "words": 1.0, "memory": 1.0, "phrase": 0.5, "clarity": 0.85, "meaning": 1.0, "coverage": 1.0, "assistant": 0.0, "closeness": 2.0621, "only_asks": 0.0, "said_then": 0.0, "chat_words": 1.0, "off_branch": 0.0, "secondhand": 0.0, "wrong_side": 0.0, "commonplace": 0.4454, "chat_meaning": 1.0, "gives_a_time": 0.0, "other_speaker": 0.0, "standing_wish": 0.0, "tells_of_then": 0.0, "survey_meaning": 0.0, "survey_opening": 0.0, "assistant_asked": 0.0, "assistant_words": 0.0, "its_answer_fits": 0.0, "names_something": 0.0, "said_soon_after": 0.0, "assistant_wanted": 0.0, "answers_what_fits": 0.0, "ends_in_a_question": 0.0, "fit_of_its_question": 0.0, "words_in_the_stretch": 1.0, "words_new_to_the_chat": 1.0, "words_with_neighbours": 1.0, "assistant_was_asked_it": 0.0}', true, NULL),
	('ada', 'f9fab756-e93a-4915-ba6f-9706333e86b7', 2, 'memory', NULL, 'fe5efe7b-c0ab-4e00-a12f-194002187648', 1, 0, 31, 0, '{}', false, 'linked');
SELECT pg_catalog.setval('oogway.jobs_id_seq', 17, true);
SELECT pg_catalog.setval('oogway.passages_id_seq', 12, true);
SELECT pg_catalog.setval('oogway.snapshots_id_seq', 1, false);
SELECT pg_catalog.setval('oogway.tokens_id_seq', 1, false);
SELECT pg_catalog.setval('oogway.turns_seq_seq', 9, true);
