-- Curiosity and consolidation: their passes, what they have looked at, and why they propose.

CREATE TABLE curiosity_passes (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    at timestamptz NOT NULL,
    seed integer NOT NULL DEFAULT 0,
    -- One that was interrupted is taken up again, with what is left of its allowance.
    finished boolean NOT NULL DEFAULT false,
    PRIMARY KEY (owner, id)
);

-- A candidate that was examined. Its id is a hash of its sources' ids, never of their words.
CREATE TABLE curiosity_seen (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    pass_id text NOT NULL,
    route text NOT NULL,
    outcome text NOT NULL CHECK (outcome IN ('proposed', 'nothing', 'failed')),
    -- Each is {type, id, chat_id}.
    sources jsonb NOT NULL,
    PRIMARY KEY (owner, id)
);
CREATE INDEX curiosity_seen_by_pass ON curiosity_seen (owner, pass_id);

CREATE TABLE proposal_grounds (
    owner text NOT NULL,
    id text NOT NULL,
    route text NOT NULL,
    support text NOT NULL,
    doubt text NOT NULL,
    falsifier text NOT NULL,
    novelty real NOT NULL,
    -- The words that a new statement must bring together to reopen it.
    cues text NOT NULL,
    -- The sources that are memories, as [id, version]. The others are in proposal_evidence.
    memories jsonb NOT NULL,
    -- The earlier proposal that this one brings back.
    reopens text,
    PRIMARY KEY (owner, id),
    FOREIGN KEY (owner, id) REFERENCES proposal_texts ON DELETE CASCADE
);

-- What gave rise to an idea does not say the idea, and so is not corrected or retired with it.
ALTER TABLE evidence DROP CONSTRAINT evidence_role_check,
    ADD CONSTRAINT evidence_role_check
    CHECK (role IN ('supports', 'outdates', 'withdraws', 'suggests'));
