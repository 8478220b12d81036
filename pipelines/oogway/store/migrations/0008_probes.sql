-- Probes and their runs.

CREATE TABLE probe_sets (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    PRIMARY KEY (owner, id)
);

CREATE TABLE probes (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    PRIMARY KEY (owner, id)
);

CREATE TABLE probe_runs (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    PRIMARY KEY (owner, id)
);

CREATE TABLE probe_answers (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    at timestamptz NOT NULL,
    -- For the router: its confidence, its signals, and whether memory did hold the answer.
    confidence real,
    signals jsonb,
    held boolean,
    PRIMARY KEY (owner, id)
);

CREATE TABLE probe_scores (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    PRIMARY KEY (owner, id)
);
