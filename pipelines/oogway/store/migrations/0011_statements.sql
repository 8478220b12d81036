-- Statements, the reader that labels them, and each chat's portrait.

-- The quick reader as it was fitted for one embedder. Its id is a digest of both.
CREATE TABLE readers (
    id text PRIMARY KEY,
    numbers bytea NOT NULL
);

-- A span of a turn or a memory that says one thing. It goes with the passage in which it starts.
CREATE TABLE statements (
    owner text NOT NULL,
    id bigint GENERATED ALWAYS AS IDENTITY,
    passage_id bigint NOT NULL,
    chat_id text,
    turn_id text,
    memory_id text,
    at timestamptz NOT NULL,
    start integer NOT NULL,
    text text NOT NULL,
    label text NOT NULL,
    -- The chance that it tells something which lasts, and that its very label is right.
    lasting real NOT NULL,
    sureness real NOT NULL,
    -- Empty if it was read by its words alone.
    reader_id text NOT NULL,
    -- What it is about. Only the same reader's vectors can be compared with it.
    subject vector,
    -- The careful reader's search keys, once it has read the statement, and what they are about.
    cues text[],
    cue_subject vector,
    PRIMARY KEY (owner, id),
    FOREIGN KEY (owner, passage_id) REFERENCES passages ON DELETE CASCADE
);
ALTER TABLE statements ALTER subject SET STORAGE MAIN;
CREATE INDEX statements_by_passage ON statements (owner, passage_id);
CREATE INDEX statements_by_turn ON statements (owner, chat_id, turn_id);
CREATE INDEX statements_by_memory ON statements (owner, memory_id) WHERE memory_id IS NOT NULL;
CREATE INDEX statements_by_label ON statements (owner, label, at);

-- The portrait that a chat began with, as ids and spans, so that its prompts all open alike.
CREATE TABLE portraits (
    owner text NOT NULL,
    chat_id text NOT NULL,
    -- The tokens that it was given.
    room integer NOT NULL,
    places jsonb NOT NULL,
    PRIMARY KEY (owner, chat_id)
);

ALTER TABLE trail_items ADD unmarked boolean NOT NULL DEFAULT false;

-- What was said before is read in the background, newest first.
INSERT INTO jobs (kind, owner, subject)
SELECT 'read_past', owner, id FROM passages WHERE NOT by_assistant AND until IS NULL
ORDER BY memory_id IS NULL, at DESC, id;
