-- Scaffolds that come off.

ALTER TABLE owners ADD tests_scaffolds boolean NOT NULL DEFAULT false;

-- Names a passage by its words. A chunk's id holds in one store, until its file is added again.
CREATE FUNCTION passage_key(text) RETURNS text LANGUAGE sql STABLE STRICT
RETURN encode(sha256(convert_to($1, 'UTF8')), 'hex');

ALTER TABLE trail_items ADD passage text;
UPDATE trail_items i SET passage = coalesce(
    (SELECT passage_key(text) FROM reference_chunks
     WHERE id = substring(i.item_id FROM '^[0-9]{1,18}$')::bigint),
    (SELECT passage_key(text) FROM reference_excerpts
     WHERE (owner, trail_id, marker) = (i.owner, i.trail_id, i.marker)))
WHERE type = 'reference';
CREATE INDEX trail_items_by_passage ON trail_items (owner, passage) WHERE passage IS NOT NULL;

-- A trigger, so that the rows of an older backup get theirs too.
-- What an attached library gave gets its key along with its excerpt.
CREATE FUNCTION name_passage() RETURNS trigger LANGUAGE plpgsql
SET search_path FROM CURRENT AS $$
BEGIN
    SELECT passage_key(text) INTO NEW.passage FROM reference_chunks
    WHERE id = substring(NEW.item_id FROM '^[0-9]{1,18}$')::bigint;
    RETURN NEW;
END $$;
CREATE TRIGGER named BEFORE INSERT ON trail_items FOR EACH ROW
    WHEN (NEW.type = 'reference' AND NEW.passage IS NULL) EXECUTE FUNCTION name_passage();

-- The latest test of a passage on a model. It keeps no question, answer or passage.
CREATE TABLE scaffold_tests (
    owner text NOT NULL REFERENCES owners,
    -- The passage's key and the model's name.
    id text NOT NULL,
    passage text NOT NULL,
    model text NOT NULL,
    digest text NOT NULL,
    verdict text NOT NULL CHECK (verdict IN ('internalised', 'needed', 'inconclusive')),
    tested_at timestamptz NOT NULL,
    PRIMARY KEY (owner, id)
);
