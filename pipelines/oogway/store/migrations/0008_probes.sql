-- Probes and their runs. An erased probe or answer keeps an empty row, so that importing an older
-- export does not bring its words back.

-- A draft has neither `frozen_at` nor `digest`.
CREATE TABLE probe_sets (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    created_at timestamptz NOT NULL,
    rubric jsonb NOT NULL,
    frozen_at timestamptz,
    digest text,
    -- When an erasure last took a probe. The digest is then that of the rest.
    erased_at timestamptz,
    PRIMARY KEY (owner, id)
);

CREATE TABLE probes (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    set_id text NOT NULL,
    number integer NOT NULL,
    ability text NOT NULL,
    -- The question, and what a right answer says.
    query text,
    text text,
    -- Each piece is {words, places}: the turns and memories in which the words have been seen.
    evidence jsonb NOT NULL,
    PRIMARY KEY (owner, id),
    FOREIGN KEY (owner, set_id) REFERENCES probe_sets ON DELETE CASCADE
);

CREATE TABLE probe_runs (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    set_id text NOT NULL,
    model text NOT NULL,
    digest text NOT NULL,
    seed integer NOT NULL,
    as_of timestamptz,
    started_at timestamptz NOT NULL,
    finished_at timestamptz,
    PRIMARY KEY (owner, id),
    FOREIGN KEY (owner, set_id) REFERENCES probe_sets ON DELETE CASCADE
);

CREATE TABLE probe_answers (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    run_id text NOT NULL,
    probe_id text NOT NULL,
    memory boolean NOT NULL,
    reference boolean NOT NULL,
    at timestamptz NOT NULL,
    text text,
    -- The turns and memories in the prompt, and the identity that opened it.
    given jsonb NOT NULL,
    identity_version integer,
    retrieval real,
    provenance real,
    -- For the router: its confidence, its signals, and whether memory did hold the answer.
    confidence real,
    signals jsonb,
    held boolean,
    PRIMARY KEY (owner, id),
    FOREIGN KEY (owner, run_id) REFERENCES probe_runs ON DELETE CASCADE,
    FOREIGN KEY (owner, probe_id) REFERENCES probes ON DELETE CASCADE
);

CREATE TABLE probe_scores (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    answer_id text NOT NULL,
    -- Empty where the owner scored.
    model text,
    points integer NOT NULL CHECK (points BETWEEN 0 AND 2),
    at timestamptz NOT NULL,
    PRIMARY KEY (owner, id),
    FOREIGN KEY (owner, answer_id) REFERENCES probe_answers ON DELETE CASCADE
);
