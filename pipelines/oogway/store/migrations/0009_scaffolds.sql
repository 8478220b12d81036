-- Scaffolds that come off.

CREATE TABLE scaffold_tests (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    PRIMARY KEY (owner, id)
);
