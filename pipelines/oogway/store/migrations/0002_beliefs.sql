-- Beliefs with a history: proposals, revision, edges and erasure.

ALTER TABLE owners ADD timezone text, ADD erasure_key bytea;

-- A model's guess at the turn's mode. Nothing depends on it.
ALTER TABLE turns ADD mode text;
CREATE INDEX turns_by_seq ON turns (owner, seq);

-- Distilling asks for the same window as the chat did, or Ollama would reload the model.
ALTER TABLE trails ADD num_ctx integer;
CREATE INDEX trails_by_time ON trails (at);
ALTER TABLE trail_items ADD flag text;
CREATE INDEX trail_items_by_item ON trail_items (owner, item_id);

-- The ledger ----------------------------------------------------------------------------------

-- An entry's facts are the whole state of its subject afterwards, and are empty once it is erased.
-- The entries of one decision are made together and undone together.
ALTER TABLE ledger ADD decision text, ADD undoes text,
    ADD CONSTRAINT a_model_only_proposes CHECK (
        actor = 'owner'
        OR (subject_type, action) IN (('proposal', 'propose'), ('reflection', 'reflect'))
        OR (subject_type, action) = ('edge', 'propose') AND facts @> '{"state": "proposed"}'
        OR (subject_type, actor) = ('chat', 'webui'));
CREATE INDEX ledger_by_decision ON ledger (owner, decision);
CREATE INDEX ledger_by_undone ON ledger (owner, undoes) WHERE undoes IS NOT NULL;

-- Memories ------------------------------------------------------------------------------------

ALTER TABLE memories ADD suggested_by text, ADD superseded_by text;

-- `at` is when a version came to be believed, which may be long after its words were said.
ALTER TABLE memory_versions ADD said_at timestamptz;
UPDATE memory_versions SET said_at = at;
ALTER TABLE memory_versions ALTER said_at SET NOT NULL;

ALTER TABLE evidence ADD role text NOT NULL DEFAULT 'supports'
    CHECK (role IN ('supports', 'outdates', 'withdraws'));

-- Every version of every memory: its text, with the ledger's entry for it.
CREATE VIEW memory_states AS
SELECT v.owner, v.memory_id AS id, v.version, v.text, v.reason, v.topics, v.at, v.said_at,
       l.action, l.process, s.kind, s.status, s.confidence, s.importance, s.valid_from, s.valid_to,
       s.suggested_by, s.superseded_by,
       (SELECT min(seq) FROM ledger first
        WHERE (first.owner, first.subject_type, first.subject_id) = (v.owner, 'memory', v.memory_id)
       ) AS number,
       EXISTS (SELECT FROM ledger u WHERE (u.owner, u.undoes) = (l.owner, l.decision)) AS undone
FROM memory_versions v
JOIN ledger l ON (l.owner, l.subject_type, l.subject_id, l.version)
                 = (v.owner, 'memory', v.memory_id, v.version)
CROSS JOIN LATERAL jsonb_populate_record(NULL::memories, l.facts) s;

-- Earlier versions and withdrawn spans stay in the index, for questions about the past.
ALTER TABLE passages ADD version integer, ADD since timestamptz, ADD until timestamptz,
    DROP CONSTRAINT passages_owner_memory_id_fkey;
UPDATE passages SET version = 1, since = at WHERE memory_id IS NOT NULL;
ALTER TABLE passages ADD FOREIGN KEY (owner, memory_id, version) REFERENCES memory_versions;

-- Proposals -----------------------------------------------------------------------------------

CREATE TABLE proposal_texts (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    text text NOT NULL,
    note text NOT NULL,
    topics text[] NOT NULL,
    things text[] NOT NULL,
    PRIMARY KEY (owner, id)
);

CREATE TABLE proposal_evidence (
    owner text NOT NULL,
    proposal_id text NOT NULL,
    role text NOT NULL CHECK (role IN ('supports', 'outdates')),
    chat_id text NOT NULL,
    turn_id text NOT NULL,
    turn_version integer NOT NULL,
    span_start integer NOT NULL,
    span_end integer NOT NULL,
    FOREIGN KEY (owner, proposal_id) REFERENCES proposal_texts ON DELETE CASCADE,
    FOREIGN KEY (owner, chat_id, turn_id, turn_version) REFERENCES turn_versions
);
CREATE INDEX proposal_evidence_by_proposal ON proposal_evidence (owner, proposal_id);
CREATE INDEX proposal_evidence_by_turn ON proposal_evidence (owner, chat_id, turn_id);

-- Derived from the ledger.
CREATE TABLE proposals (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    version integer NOT NULL,
    type text NOT NULL,
    state text NOT NULL,
    due timestamptz NOT NULL,
    expires timestamptz NOT NULL,
    said_at timestamptz NOT NULL,
    kind text NOT NULL,
    status text NOT NULL,
    confidence real NOT NULL,
    importance real NOT NULL,
    valid_from timestamptz,
    valid_to timestamptz,
    suggested_by text,
    verdict text,
    memory_id text,
    successor_id text,
    edge_id text,
    process text NOT NULL,
    model text,
    digest text,
    prompt_version integer,
    PRIMARY KEY (owner, id)
);
CREATE INDEX proposals_in_conflict ON proposals (owner)
    WHERE state = 'pending' AND verdict IN ('contradicts', 'replaces');

-- Things, edges and reflections ---------------------------------------------------------------

CREATE TABLE things (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    name text NOT NULL,
    -- The name without case, accents or punctuation.
    plain text NOT NULL,
    PRIMARY KEY (owner, id),
    UNIQUE (owner, plain)
);

-- Derived from the ledger. An end is {type, id, chat_id}.
CREATE TABLE edges (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    version integer NOT NULL,
    source jsonb NOT NULL,
    relation text NOT NULL,
    target jsonb NOT NULL,
    state text NOT NULL,
    confidence real NOT NULL,
    evidence jsonb NOT NULL,
    supersedes text,
    disputes text,
    PRIMARY KEY (owner, id)
);
CREATE INDEX edges_by_source ON edges (owner, source);
CREATE INDEX edges_by_target ON edges (owner, target);

CREATE TABLE reflections (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    kind text NOT NULL,
    text text NOT NULL,
    model text,
    at timestamptz NOT NULL,
    PRIMARY KEY (owner, id)
);

-- What is kept out ----------------------------------------------------------------------------

-- Derived from the ledger. A chat without a row is an ordinary one.
CREATE TABLE chat_states (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    version integer NOT NULL,
    private boolean NOT NULL,
    presence text NOT NULL,
    PRIMARY KEY (owner, id)
);

-- Keyed hashes, by which an erased phrase is known when it comes again.
CREATE TABLE erased_phrases (
    owner text NOT NULL REFERENCES owners,
    digest bytea NOT NULL,
    length integer NOT NULL,
    head integer NOT NULL,
    PRIMARY KEY (owner, digest)
);
