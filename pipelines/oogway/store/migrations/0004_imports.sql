-- History from elsewhere: the batches in which it came, and where each chat is from.

CREATE TABLE imports (
    owner text NOT NULL REFERENCES owners,
    id integer NOT NULL,
    -- The path or the address that was given.
    name text NOT NULL,
    state text NOT NULL DEFAULT 'unfinished' CHECK (state IN ('unfinished', 'done', 'undone')),
    started_at timestamptz NOT NULL DEFAULT now(),
    -- The entries that one of Oogway's own exports added to the ledger.
    entries int8range NOT NULL DEFAULT 'empty',
    PRIMARY KEY (owner, id)
);

-- A carried chat came in one of Oogway's own exports, so this Open WebUI may never have held it.
ALTER TABLE chats ADD title text, ADD imported_from text,
    ADD carried boolean NOT NULL DEFAULT false;
-- A text file has no id, and is known again by the start or the end of the one it was given.
CREATE INDEX chats_by_start ON chats (owner, id COLLATE "C")
    WHERE imported_from IN ('transcript', 'note');
CREATE INDEX chats_by_end ON chats (owner, reverse(id) COLLATE "C")
    WHERE imported_from IN ('transcript', 'note');

ALTER TABLE turns DROP CONSTRAINT turns_role_check,
    ADD CHECK (role IN ('user', 'assistant', 'system', 'tool', 'unknown'));

ALTER TABLE turn_versions ADD import_id integer;
CREATE INDEX turn_versions_by_import ON turn_versions (owner, import_id)
    WHERE import_id IS NOT NULL;

-- Checking a foreign key for each posting took longer than storing it. A trigger cascades instead.
ALTER TABLE postings DROP CONSTRAINT postings_owner_passage_id_fkey;
-- No two owners share a passage's id, and a number alone is much quicker to file.
DROP INDEX postings_by_passage;
CREATE INDEX postings_by_passage ON postings (passage_id);

CREATE FUNCTION drop_postings() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    -- By a list and planned anew, it is quick for one passage or an import, whatever the statistics.
    EXECUTE 'DELETE FROM postings WHERE passage_id = ANY ($1)' USING ARRAY(SELECT id FROM changed);
    RETURN NULL;
END $$;
CREATE TRIGGER takes_its_postings AFTER DELETE ON passages REFERENCING OLD TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION drop_postings();
