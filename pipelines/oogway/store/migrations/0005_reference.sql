-- A large library: collections, places in a document, a fast search by words, and attached tables.

-- The digest is empty while a document is being read in.
ALTER TABLE reference_documents ADD collection text NOT NULL DEFAULT 'general';
-- With a page of a PDF or a line of JSON Lines, `start` counts from the beginning of its text.
ALTER TABLE reference_chunks ADD page integer, ADD line integer;

-- As for memory: BM25 reads the key alone, and a trigger takes the place of the foreign key.
ALTER TABLE reference_postings DROP CONSTRAINT reference_postings_pkey,
    DROP CONSTRAINT reference_postings_chunk_id_fkey, ADD term_count integer,
    SET (autovacuum_vacuum_insert_scale_factor = 0.02);
UPDATE reference_postings w SET term_count = c.term_count
FROM reference_chunks c WHERE c.id = w.chunk_id;
ALTER TABLE reference_postings ALTER term_count SET NOT NULL,
    ADD PRIMARY KEY (term, chunk_id) INCLUDE (occurrences, term_count);

CREATE TABLE reference_terms (
    term text COLLATE "C" PRIMARY KEY,
    holders integer NOT NULL
) WITH (fillfactor = 70);
INSERT INTO reference_terms SELECT term, count(*) FROM reference_postings GROUP BY term;

-- One row.
CREATE TABLE reference_totals (passages integer NOT NULL, terms bigint NOT NULL);
INSERT INTO reference_totals SELECT count(*), coalesce(sum(term_count), 0) FROM reference_chunks;

-- These delete by a list and by EXECUTE. A join, or a plan that is kept, can take hours when the
-- statistics are from before a large file came in.
CREATE FUNCTION count_reference_terms() RETURNS trigger LANGUAGE plpgsql
SET search_path FROM CURRENT AS $$
DECLARE
    sign integer := CASE TG_OP WHEN 'INSERT' THEN 1 ELSE -1 END;
    spent text[];
BEGIN
    WITH counted AS (
        INSERT INTO reference_terms SELECT term, sign * count(*) FROM changed GROUP BY term
        ON CONFLICT (term) DO UPDATE SET holders = reference_terms.holders + excluded.holders
        RETURNING term, holders)
    SELECT array_agg(term) INTO spent FROM counted WHERE holders <= 0;
    EXECUTE 'DELETE FROM reference_terms WHERE term = ANY ($1)' USING spent;
    RETURN NULL;
END $$;
CREATE TRIGGER added AFTER INSERT ON reference_postings REFERENCING NEW TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION count_reference_terms();
CREATE TRIGGER removed AFTER DELETE ON reference_postings REFERENCING OLD TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION count_reference_terms();

CREATE FUNCTION follow_reference_chunks() RETURNS trigger LANGUAGE plpgsql
SET search_path FROM CURRENT AS $$
DECLARE
    sign integer := CASE TG_OP WHEN 'INSERT' THEN 1 ELSE -1 END;
    ids bigint[];
BEGIN
    UPDATE reference_totals
    SET passages = passages + sign * (SELECT count(*) FROM changed),
        terms = terms + sign * (SELECT coalesce(sum(term_count), 0) FROM changed);
    IF sign < 0 THEN
        ids := ARRAY(SELECT id FROM changed);
        EXECUTE 'DELETE FROM reference_postings WHERE chunk_id = ANY ($1)' USING ids;
        EXECUTE 'SELECT array_agg(id) FROM (
                     SELECT id FROM jobs WHERE (kind, owner) = (''embed_reference'', '''')
                       AND subject = ANY ($1) FOR UPDATE SKIP LOCKED) idle' INTO ids USING ids;
        EXECUTE 'DELETE FROM jobs WHERE id = ANY ($1)' USING ids;
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER added AFTER INSERT ON reference_chunks REFERENCING NEW TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION follow_reference_chunks();
CREATE TRIGGER removed AFTER DELETE ON reference_chunks REFERENCING OLD TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION follow_reference_chunks();

-- Tables of chunks in other databases, which are searched where they are.
CREATE TABLE reference_libraries (
    name text PRIMARY KEY,
    url text NOT NULL,
    layout jsonb NOT NULL,
    space jsonb NOT NULL,
    dimensions integer NOT NULL,
    vector_length double precision NOT NULL,
    timeout_seconds double precision NOT NULL,
    attached_at timestamptz NOT NULL DEFAULT now()
);

-- What such a library gave to an answer, kept for a while so that citing it needs no second query.
CREATE TABLE reference_excerpts (
    owner text NOT NULL,
    trail_id text NOT NULL,
    marker integer NOT NULL,
    text text NOT NULL,
    start integer NOT NULL,
    library text NOT NULL,
    path text,
    heading text,
    page integer,
    chunk text,
    at timestamptz NOT NULL,
    kept_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (owner, trail_id, marker)
);
CREATE INDEX reference_excerpts_by_age ON reference_excerpts (kept_at);
