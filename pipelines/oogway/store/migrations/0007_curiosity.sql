-- Curiosity.

CREATE TABLE curiosity_passes (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    at timestamptz NOT NULL,
    PRIMARY KEY (owner, id)
);

CREATE TABLE curiosity_seen (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    PRIMARY KEY (owner, id)
);

CREATE TABLE proposal_grounds (
    owner text NOT NULL,
    id text NOT NULL,
    PRIMARY KEY (owner, id),
    FOREIGN KEY (owner, id) REFERENCES proposal_texts ON DELETE CASCADE
);
