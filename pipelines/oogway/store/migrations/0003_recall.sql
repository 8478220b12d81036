-- What recall needs in order to stay fast in a large archive. All of it is derived.

-- A turn's number within its chat, in order of arrival, by which its neighbours are found.
ALTER TABLE turns ADD place integer;
UPDATE turns t SET place = n.place
FROM (SELECT seq, row_number() OVER (PARTITION BY owner, chat_id ORDER BY seq) AS place
      FROM turns) n
WHERE n.seq = t.seq;
ALTER TABLE turns ALTER place SET NOT NULL;
CREATE INDEX turns_by_speaker ON turns (owner, speaker) WHERE speaker IS NOT NULL;
CREATE INDEX turns_edited ON turns (owner) INCLUDE (seq, version, on_branch)
    WHERE version > 1 OR NOT on_branch;

ALTER TABLE passages ADD place integer;
UPDATE passages p SET place = t.place
FROM turns t WHERE (t.owner, t.chat_id, t.id) = (p.owner, p.chat_id, p.turn_id);
CREATE INDEX passages_by_place ON passages (owner, chat_id, place);
CREATE INDEX passages_by_time ON passages (owner, at);

-- BM25 reads the key of the postings and nothing else, as long as they are vacuumed often.
ALTER TABLE postings DROP CONSTRAINT postings_pkey, ADD term_count integer,
    ADD by_assistant boolean, SET (autovacuum_vacuum_insert_scale_factor = 0.02);
UPDATE postings w SET term_count = p.term_count, by_assistant = p.by_assistant
FROM passages p WHERE (p.owner, p.id) = (w.owner, w.passage_id);
ALTER TABLE postings ALTER term_count SET NOT NULL, ALTER by_assistant SET NOT NULL,
    ADD PRIMARY KEY (owner, term, passage_id) INCLUDE (occurrences, term_count, by_assistant);

ALTER TABLE vectors ADD by_assistant boolean NOT NULL DEFAULT false;
UPDATE vectors v SET by_assistant = true
FROM passages p WHERE (p.owner, p.id) = (v.owner, v.passage_id) AND p.by_assistant;
ALTER TABLE vectors ALTER by_assistant DROP DEFAULT;
CREATE INDEX vectors_by_shelf ON vectors (owner, space_id, by_assistant);

-- Counts, kept by triggers so that they follow every way of erasing ----------------------------

CREATE TABLE terms (
    owner text NOT NULL,
    term text COLLATE "C" NOT NULL,
    holders integer NOT NULL,
    PRIMARY KEY (owner, term)
) WITH (fillfactor = 70);
INSERT INTO terms SELECT owner, term, count(*) FROM postings GROUP BY owner, term;

-- A shelf holds an owner's passages in one voice: the assistant's, or everyone else's.
CREATE TABLE shelves (
    owner text NOT NULL,
    by_assistant boolean NOT NULL,
    passages integer NOT NULL,
    terms bigint NOT NULL,
    PRIMARY KEY (owner, by_assistant)
);
INSERT INTO shelves
SELECT owner, by_assistant, count(*), sum(term_count) FROM passages GROUP BY owner, by_assistant;

CREATE FUNCTION count_terms() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    sign integer := CASE TG_OP WHEN 'INSERT' THEN 1 ELSE -1 END;
BEGIN
    INSERT INTO terms SELECT owner, term, sign * count(*) FROM changed GROUP BY owner, term
    ON CONFLICT (owner, term) DO UPDATE SET holders = terms.holders + excluded.holders;
    IF sign < 0 THEN
        DELETE FROM terms WHERE holders <= 0 AND (owner, term) IN (SELECT owner, term FROM changed);
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER added AFTER INSERT ON postings REFERENCING NEW TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION count_terms();
CREATE TRIGGER removed AFTER DELETE ON postings REFERENCING OLD TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION count_terms();

CREATE FUNCTION count_passages() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    sign integer := CASE TG_OP WHEN 'INSERT' THEN 1 ELSE -1 END;
BEGIN
    INSERT INTO shelves SELECT owner, by_assistant, sign * count(*), sign * sum(term_count)
    FROM changed GROUP BY owner, by_assistant
    ON CONFLICT (owner, by_assistant) DO UPDATE
    SET passages = shelves.passages + excluded.passages, terms = shelves.terms + excluded.terms;
    RETURN NULL;
END $$;
CREATE TRIGGER added AFTER INSERT ON passages REFERENCING NEW TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION count_passages();
CREATE TRIGGER removed AFTER DELETE ON passages REFERENCING OLD TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION count_passages();
