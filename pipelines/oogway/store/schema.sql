-- Oogway's tables as they now stand, grouped by kind of record. This file is for reading: a store
-- is made by the files in migrations/, and a test checks that they produce exactly this.
--
-- Every per-owner key starts with the owner. How a table is erased, exported and backed up is
-- declared in Python, beside its queries; records.py lists the declarations.

-- One row for each migration that has been applied. The highest is the store's format.
CREATE TABLE migrations (
    version integer PRIMARY KEY,
    applied_at timestamptz NOT NULL DEFAULT now()
);

-- Owners and tokens -------------------------------------------------------------------------------

CREATE TABLE owners (
    id text PRIMARY KEY,
    created_at timestamptz NOT NULL DEFAULT now(),
    -- Where the owner last chatted from. Background work reads "yesterday" in this zone.
    timezone text,
    -- The key with which erased phrases are hashed.
    erasure_key bytea,
    -- Whether scaffolds are tested at night.
    tests_scaffolds boolean NOT NULL DEFAULT false
);

-- Earlier names and addresses stay, so that a script keeps working after an account is renamed.
CREATE TABLE owner_aliases (
    owner text NOT NULL REFERENCES owners,
    kind text NOT NULL CHECK (kind IN ('email', 'name')),
    alias text NOT NULL,
    added_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (owner, kind, alias)
);

-- Only a digest of each token is kept. One that is bound serves that owner alone.
CREATE TABLE tokens (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    digest bytea NOT NULL UNIQUE,
    scope text NOT NULL CHECK (scope IN ('full', 'propose-only', 'read-only')),
    bound_to text,
    created_at timestamptz NOT NULL DEFAULT now()
);

-- Erased phrases ----------------------------------------------------------------------------------

-- Keyed hashes, by which an erased phrase is known when it comes again.
CREATE TABLE erased_phrases (
    owner text NOT NULL REFERENCES owners,
    digest bytea NOT NULL,
    length integer NOT NULL,
    head integer NOT NULL,
    PRIMARY KEY (owner, digest)
);

-- Snapshots ---------------------------------------------------------------------------------------

-- Dated measurements of the whole store. The time of the baseline tells one store from another.
CREATE TABLE snapshots (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    kind text NOT NULL,
    taken_at timestamptz NOT NULL DEFAULT now(),
    facts jsonb NOT NULL
);
CREATE UNIQUE INDEX one_baseline ON snapshots (kind) WHERE kind = 'baseline';

-- The ledger --------------------------------------------------------------------------------------

-- The append-only record of decisions. It holds ids and never text, so no erasure touches it.
CREATE TABLE ledger (
    owner text NOT NULL REFERENCES owners,
    seq bigint NOT NULL,
    at timestamptz NOT NULL,
    action text NOT NULL,
    subject_type text NOT NULL,
    subject_id text NOT NULL,
    -- Counts the entries of one subject.
    version integer NOT NULL,
    -- Who decided ('owner', 'model', 'webui'), and through what ('chat', 'api', 'cli' and others).
    actor text NOT NULL,
    process text NOT NULL,
    -- The subject's whole state afterwards, in numbers and fixed words. Empty once it is erased.
    facts jsonb NOT NULL,
    -- The entries of one decision are made together and undone together.
    decision text,
    undoes text,
    PRIMARY KEY (owner, seq),
    CONSTRAINT a_model_only_proposes CHECK (
        actor = 'owner'
        OR (subject_type, action) IN (('proposal', 'propose'), ('reflection', 'reflect'))
        OR (subject_type, action) = ('edge', 'propose') AND facts @> '{"state": "proposed"}'
        OR (subject_type, actor) = ('chat', 'webui'))
);
CREATE INDEX ledger_by_subject ON ledger (owner, subject_type, subject_id, seq);
CREATE INDEX ledger_by_decision ON ledger (owner, decision);
CREATE INDEX ledger_by_undone ON ledger (owner, undoes) WHERE undoes IS NOT NULL;

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'The ledger is append-only. Record a new entry instead.';
END $$;
CREATE TRIGGER ledger_is_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- Chats -------------------------------------------------------------------------------------------

CREATE TABLE chats (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    origin text NOT NULL CHECK (origin IN ('browser', 'api', 'automation', 'import')),
    forked_from text,
    reference_pinned boolean NOT NULL DEFAULT false,
    created_at timestamptz NOT NULL DEFAULT now(),
    title text,
    imported_from text,
    -- It came in one of Oogway's own exports, so this Open WebUI may never have held it.
    carried boolean NOT NULL DEFAULT false,
    PRIMARY KEY (owner, id)
);
-- A text file has no id, and is known again by the start or the end of the one it was given.
CREATE INDEX chats_by_start ON chats (owner, id COLLATE "C")
    WHERE imported_from IN ('transcript', 'note');
CREATE INDEX chats_by_end ON chats (owner, reverse(id) COLLATE "C")
    WHERE imported_from IN ('transcript', 'note');

-- Whether a chat is private, deleted or erased, derived from the ledger. Most chats have no row.
CREATE TABLE chat_states (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    version integer NOT NULL,
    private boolean NOT NULL,
    presence text NOT NULL,
    PRIMARY KEY (owner, id)
);

-- Turns -------------------------------------------------------------------------------------------

-- One message of a chat. Its words are in turn_versions.
CREATE TABLE turns (
    owner text NOT NULL,
    chat_id text NOT NULL,
    id text NOT NULL,
    -- The order of arrival, which breaks ties in time.
    seq bigint GENERATED ALWAYS AS IDENTITY,
    -- No foreign key: the parent may be a reply to a command, or lie in the chat this one forked.
    parent_id text,
    role text NOT NULL CHECK (role IN ('user', 'assistant', 'system', 'tool', 'unknown')),
    speaker text,
    model text,
    -- An automation can write into a chat that began in the browser.
    origin text NOT NULL CHECK (origin IN ('browser', 'api', 'automation', 'import')),
    at timestamptz NOT NULL,
    -- The current one.
    version integer NOT NULL,
    is_command boolean NOT NULL,
    on_branch boolean NOT NULL DEFAULT true,
    -- A model's guess at the turn's mode, set when the turn is distilled.
    mode text,
    -- Its number within its chat, in order of arrival, by which its neighbours are found.
    place integer NOT NULL,
    PRIMARY KEY (owner, chat_id, id),
    FOREIGN KEY (owner, chat_id) REFERENCES chats
);
CREATE INDEX turns_by_parent ON turns (owner, chat_id, parent_id);
CREATE INDEX turns_by_arrival ON turns (owner, chat_id, seq);
CREATE INDEX turns_by_seq ON turns (owner, seq);
CREATE INDEX turns_by_speaker ON turns (owner, speaker) WHERE speaker IS NOT NULL;
CREATE INDEX turns_edited ON turns (owner) INCLUDE (seq, version, on_branch)
    WHERE version > 1 OR NOT on_branch;

-- Each wording that a turn has had. That of a deleted message is empty.
CREATE TABLE turn_versions (
    owner text NOT NULL,
    chat_id text NOT NULL,
    turn_id text NOT NULL,
    version integer NOT NULL,
    text text NOT NULL,
    finished boolean NOT NULL,
    recorded_at timestamptz NOT NULL DEFAULT now(),
    import_id integer,
    PRIMARY KEY (owner, chat_id, turn_id, version),
    FOREIGN KEY (owner, chat_id, turn_id) REFERENCES turns
);
CREATE INDEX turn_versions_by_import ON turn_versions (owner, import_id)
    WHERE import_id IS NOT NULL;

-- Imports -----------------------------------------------------------------------------------------

-- The batches in which history came from elsewhere.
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

-- Memories ----------------------------------------------------------------------------------------

-- The words of each version of a memory. The rest is in the ledger's entry for that version.
CREATE TABLE memory_versions (
    owner text NOT NULL REFERENCES owners,
    memory_id text NOT NULL,
    version integer NOT NULL,
    text text NOT NULL,
    reason text NOT NULL,
    topics text[] NOT NULL DEFAULT '{}',
    -- When it came to be believed, which may be long after its words were said.
    at timestamptz NOT NULL,
    said_at timestamptz NOT NULL,
    PRIMARY KEY (owner, memory_id, version)
);

-- What a version points to: either a span of a turn, or another memory.
CREATE TABLE evidence (
    owner text NOT NULL,
    memory_id text NOT NULL,
    version integer NOT NULL,
    position integer NOT NULL,
    chat_id text,
    turn_id text,
    turn_version integer,
    span_start integer,
    span_end integer,
    other_memory_id text,
    -- The version rests on it, corrects it, takes it out of recall, or was only suggested by it.
    role text NOT NULL DEFAULT 'supports'
        CHECK (role IN ('supports', 'outdates', 'withdraws', 'suggests')),
    PRIMARY KEY (owner, memory_id, version, position),
    FOREIGN KEY (owner, memory_id, version) REFERENCES memory_versions,
    FOREIGN KEY (owner, chat_id, turn_id, turn_version) REFERENCES turn_versions,
    CHECK ((turn_id IS NULL) <> (other_memory_id IS NULL))
);
CREATE INDEX evidence_by_turn ON evidence (owner, chat_id, turn_id);

-- The current state of each memory, derived from the ledger.
CREATE TABLE memories (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    version integer NOT NULL,
    kind text NOT NULL,
    status text NOT NULL,
    confidence real NOT NULL,
    importance real NOT NULL,
    valid_from timestamptz,
    valid_to timestamptz,
    suggested_by text,
    superseded_by text,
    PRIMARY KEY (owner, id)
);

-- Every version of every memory: its words, with the ledger's entry for it.
CREATE VIEW memory_states AS
SELECT v.owner, v.memory_id AS id, v.version, v.text, v.reason, v.topics, v.at, v.said_at,
       l.action, l.process, s.kind, s.status, s.confidence, s.importance, s.valid_from, s.valid_to,
       s.suggested_by, s.superseded_by,
       (SELECT min(seq) FROM ledger first
        WHERE (first.owner, first.subject_type, first.subject_id) = (v.owner, 'memory', v.memory_id)
       ) AS number,
       EXISTS (SELECT FROM ledger u WHERE (u.owner, u.undoes) = (l.owner, l.decision)) AS undone
FROM memory_versions v
JOIN ledger l ON (l.owner, l.subject_type, l.subject_id, l.version)
                 = (v.owner, 'memory', v.memory_id, v.version)
CROSS JOIN LATERAL jsonb_populate_record(NULL::memories, l.facts) s;

-- The identity ------------------------------------------------------------------------------------

-- Each version of the text that opens every prompt.
CREATE TABLE identity_versions (
    owner text NOT NULL REFERENCES owners,
    version integer NOT NULL,
    text text NOT NULL,
    reason text NOT NULL,
    at timestamptz NOT NULL,
    PRIMARY KEY (owner, version)
);

-- Proposals ---------------------------------------------------------------------------------------

-- The words of what a model or a rule suggests. It has no authority until the owner reviews it.
CREATE TABLE proposal_texts (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    text text NOT NULL,
    note text NOT NULL,
    topics text[] NOT NULL,
    things text[] NOT NULL,
    PRIMARY KEY (owner, id)
);

-- The spans of turns that a proposal quotes or would correct.
CREATE TABLE proposal_evidence (
    owner text NOT NULL,
    proposal_id text NOT NULL,
    role text NOT NULL CHECK (role IN ('supports', 'outdates')),
    chat_id text NOT NULL,
    turn_id text NOT NULL,
    turn_version integer NOT NULL,
    span_start integer NOT NULL,
    span_end integer NOT NULL,
    FOREIGN KEY (owner, proposal_id) REFERENCES proposal_texts ON DELETE CASCADE,
    FOREIGN KEY (owner, chat_id, turn_id, turn_version) REFERENCES turn_versions
);
CREATE INDEX proposal_evidence_by_proposal ON proposal_evidence (owner, proposal_id);
CREATE INDEX proposal_evidence_by_turn ON proposal_evidence (owner, chat_id, turn_id);

-- Why curiosity or consolidation made a proposal.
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

-- The current state of each proposal, derived from the ledger.
CREATE TABLE proposals (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    version integer NOT NULL,
    type text NOT NULL,
    state text NOT NULL,
    due timestamptz NOT NULL,
    expires timestamptz NOT NULL,
    said_at timestamptz NOT NULL,
    kind text NOT NULL,
    status text NOT NULL,
    confidence real NOT NULL,
    importance real NOT NULL,
    valid_from timestamptz,
    valid_to timestamptz,
    suggested_by text,
    verdict text,
    memory_id text,
    successor_id text,
    edge_id text,
    process text NOT NULL,
    model text,
    digest text,
    prompt_version integer,
    PRIMARY KEY (owner, id)
);
CREATE INDEX proposals_in_conflict ON proposals (owner)
    WHERE state = 'pending' AND verdict IN ('contradicts', 'replaces');

-- Edges -------------------------------------------------------------------------------------------

-- The named people, places and things that an edge may link.
CREATE TABLE things (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    name text NOT NULL,
    -- The name without case, accents or punctuation.
    plain text NOT NULL,
    PRIMARY KEY (owner, id),
    UNIQUE (owner, plain)
);

-- The current state of each link, derived from the ledger. An end is {type, id, chat_id}.
CREATE TABLE edges (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    version integer NOT NULL,
    source jsonb NOT NULL,
    relation text NOT NULL,
    target jsonb NOT NULL,
    state text NOT NULL,
    confidence real NOT NULL,
    evidence jsonb NOT NULL,
    supersedes text,
    disputes text,
    PRIMARY KEY (owner, id)
);
CREATE INDEX edges_by_source ON edges (owner, source);
CREATE INDEX edges_by_target ON edges (owner, target);

-- Reflections -------------------------------------------------------------------------------------

-- A model's notes to itself. Recall never reads them.
CREATE TABLE reflections (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    kind text NOT NULL,
    text text NOT NULL,
    model text,
    at timestamptz NOT NULL,
    PRIMARY KEY (owner, id)
);

-- The search index, all derived from turns and memories -------------------------------------------

-- A piece of a turn, or of a version of a memory, that is searched for as one.
CREATE TABLE passages (
    owner text NOT NULL,
    id bigint GENERATED ALWAYS AS IDENTITY,
    chat_id text,
    turn_id text,
    memory_id text,
    start integer NOT NULL,
    text text NOT NULL,
    term_count integer NOT NULL,
    by_assistant boolean NOT NULL,
    at timestamptz NOT NULL,
    -- The memory's version.
    version integer,
    -- The time in which it was believed. Outside it, only a question about the past finds it.
    since timestamptz,
    until timestamptz,
    -- The turn's place in its chat.
    place integer,
    PRIMARY KEY (owner, id),
    FOREIGN KEY (owner, chat_id, turn_id) REFERENCES turns,
    FOREIGN KEY (owner, memory_id, version) REFERENCES memory_versions,
    CHECK ((turn_id IS NULL) <> (memory_id IS NULL))
);
CREATE INDEX passages_by_turn ON passages (owner, chat_id, turn_id);
CREATE INDEX passages_by_memory ON passages (owner, memory_id) WHERE memory_id IS NOT NULL;
CREATE INDEX passages_by_place ON passages (owner, chat_id, place);
CREATE INDEX passages_by_time ON passages (owner, at);

-- How often each term stands in each passage. BM25 reads the key and nothing else, as long as the
-- table is vacuumed often. A trigger takes the place of a foreign key, whose checks are too slow.
CREATE TABLE postings (
    owner text NOT NULL,
    term text COLLATE "C" NOT NULL,
    passage_id bigint NOT NULL,
    occurrences integer NOT NULL,
    term_count integer NOT NULL,
    by_assistant boolean NOT NULL,
    PRIMARY KEY (owner, term, passage_id) INCLUDE (occurrences, term_count, by_assistant)
) WITH (autovacuum_vacuum_insert_scale_factor = 0.02);
CREATE INDEX postings_by_passage ON postings (passage_id);

CREATE FUNCTION drop_postings() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    -- By a list and planned anew, it is quick for one passage or an import, whatever the statistics.
    EXECUTE 'DELETE FROM postings WHERE passage_id = ANY ($1)' USING ARRAY(SELECT id FROM changed);
    RETURN NULL;
END $$;
CREATE TRIGGER takes_its_postings AFTER DELETE ON passages REFERENCING OLD TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION drop_postings();

-- How many passages hold each term. Triggers keep the counts, so they follow every way of erasing.
CREATE TABLE terms (
    owner text NOT NULL,
    term text COLLATE "C" NOT NULL,
    holders integer NOT NULL,
    PRIMARY KEY (owner, term)
) WITH (fillfactor = 70);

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

-- An owner's totals of passages and terms: one row for the assistant's, and one for all others.
CREATE TABLE shelves (
    owner text NOT NULL,
    by_assistant boolean NOT NULL,
    passages integer NOT NULL,
    terms bigint NOT NULL,
    PRIMARY KEY (owner, by_assistant)
);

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

-- Vectors -----------------------------------------------------------------------------------------

-- An embedder with its prefixes. Vectors of different spaces are never compared.
CREATE TABLE spaces (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    model text NOT NULL,
    digest text NOT NULL,
    query_prefix text NOT NULL,
    passage_prefix text NOT NULL,
    -- When a worker last reported. Empty once the space's vectors are cleared away.
    used_at timestamptz DEFAULT now(),
    -- From these ids on, a passage or a chunk may have neither a vector here nor a job for one.
    passages_from bigint DEFAULT 0,
    chunks_from bigint DEFAULT 0,
    UNIQUE (model, digest, query_prefix, passage_prefix)
);

-- The service adds HNSW indexes while it runs, once there are too many vectors to scan.
CREATE TABLE vectors (
    owner text NOT NULL,
    passage_id bigint NOT NULL,
    space_id integer NOT NULL REFERENCES spaces,
    embedding vector NOT NULL,
    by_assistant boolean NOT NULL,
    PRIMARY KEY (owner, passage_id, space_id),
    FOREIGN KEY (owner, passage_id) REFERENCES passages ON DELETE CASCADE
);
-- Vectors kept in the row scan several times faster than ones moved out of it.
ALTER TABLE vectors ALTER embedding SET STORAGE MAIN;
CREATE INDEX vectors_by_shelf ON vectors (owner, space_id, by_assistant);

-- Statements and portraits, all derived -----------------------------------------------------------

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

-- Background work ---------------------------------------------------------------------------------

-- A job names its subject without a foreign key, so that a worker's lock never blocks a chat.
CREATE TABLE jobs (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    kind text NOT NULL,
    -- Empty for reference.
    owner text NOT NULL,
    subject bigint NOT NULL,
    attempts integer NOT NULL DEFAULT 0,
    run_after timestamptz NOT NULL DEFAULT now(),
    last_error text,
    -- A job that fills a gap in one space is only for that space's workers. 0 is for any worker.
    space_id integer NOT NULL DEFAULT 0,
    UNIQUE (kind, owner, subject, space_id)
);
CREATE INDEX jobs_in_order ON jobs (kind, id);
CREATE INDEX jobs_by_space ON jobs (space_id, kind, id);

-- When each nightly task was last done, so that it is done once a night by one worker.
CREATE TABLE nights (
    owner text NOT NULL REFERENCES owners ON DELETE CASCADE,
    task text NOT NULL,
    done_at timestamptz NOT NULL,
    PRIMARY KEY (owner, task)
);

-- Trails and outcomes -----------------------------------------------------------------------------

-- What one answer searched for.
CREATE TABLE trails (
    owner text NOT NULL,
    id text NOT NULL,
    chat_id text NOT NULL,
    user_message_id text NOT NULL,
    answer_id text,
    at timestamptz NOT NULL DEFAULT now(),
    query text NOT NULL,
    model text NOT NULL,
    identity_version integer,
    reference_on boolean NOT NULL,
    by_words_only boolean NOT NULL,
    -- Ids of the sources, such as attached files, that already had a marker.
    shown text[] NOT NULL,
    finished boolean,
    -- Distilling asks for the same window as the chat did, or Ollama would reload the model.
    num_ctx integer,
    -- What the router chose, how sure it was that memory held the answer, and from what signals.
    route text,
    confidence real,
    signals jsonb,
    PRIMARY KEY (owner, id),
    FOREIGN KEY (owner, chat_id) REFERENCES chats
);
CREATE INDEX trails_by_message ON trails (owner, chat_id, user_message_id);
CREATE INDEX trails_by_time ON trails (at);

-- What that answer was given, as ids and spans. The marker is the n of an item's [n].
CREATE TABLE trail_items (
    owner text NOT NULL,
    trail_id text NOT NULL,
    marker integer NOT NULL,
    type text NOT NULL CHECK (type IN ('turn', 'memory', 'reference')),
    chat_id text,
    item_id text NOT NULL,
    version integer NOT NULL,
    span_start integer NOT NULL,
    span_end integer NOT NULL,
    score real NOT NULL,
    features jsonb NOT NULL,
    cited boolean NOT NULL DEFAULT false,
    flag text,
    -- For reference, the passage_key of its words.
    passage text,
    -- It is cited only in that the answer draws on its words, with no marker.
    unmarked boolean NOT NULL DEFAULT false,
    PRIMARY KEY (owner, trail_id, marker),
    FOREIGN KEY (owner, trail_id) REFERENCES trails ON DELETE CASCADE
);
CREATE INDEX trail_items_by_item ON trail_items (owner, item_id);
CREATE INDEX trail_items_by_passage ON trail_items (owner, passage) WHERE passage IS NOT NULL;

-- Names a passage by its words. A chunk's id holds in one store, until its file is added again.
CREATE FUNCTION passage_key(text) RETURNS text LANGUAGE sql STABLE STRICT
RETURN encode(sha256(convert_to($1, 'UTF8')), 'hex');

-- A trigger, so that the rows of an older backup get their key too.
CREATE FUNCTION name_passage() RETURNS trigger LANGUAGE plpgsql
SET search_path FROM CURRENT AS $$
BEGIN
    SELECT passage_key(text) INTO NEW.passage FROM reference_chunks
    WHERE id = substring(NEW.item_id FROM '^[0-9]{1,18}$')::bigint;
    RETURN NEW;
END $$;
CREATE TRIGGER named BEFORE INSERT ON trail_items FOR EACH ROW
    WHEN (NEW.type = 'reference' AND NEW.passage IS NULL) EXECUTE FUNCTION name_passage();

-- What the owner made of an answer. An answer has at most one thumb.
CREATE TABLE outcomes (
    owner text NOT NULL,
    trail_id text NOT NULL,
    kind text NOT NULL CHECK (kind IN ('up', 'down', 'corrected')),
    at timestamptz NOT NULL,
    PRIMARY KEY (owner, trail_id, kind),
    FOREIGN KEY (owner, trail_id) REFERENCES trails ON DELETE CASCADE
);

-- Each item's share in an outcome. The cited ones share it or, if none was cited, all do.
CREATE VIEW credits AS
SELECT o.owner, o.trail_id, o.kind, o.at, i.marker, i.type, i.chat_id, i.item_id, i.version, i.share
FROM outcomes o CROSS JOIN LATERAL (
    SELECT *, 1.0::real / count(*) OVER () AS share FROM (
        SELECT owner, trail_id, marker, type, chat_id, item_id, version, span_start, span_end,
               score, features, cited, flag, bool_or(cited) OVER () AS any_cited
        FROM trail_items WHERE (owner, trail_id) = (o.owner, o.trail_id)) given
    WHERE cited OR NOT any_cited) i;

-- Each fit of the router to an owner's outcomes and probes. The latest is in force.
CREATE TABLE calibrations (
    owner text NOT NULL REFERENCES owners,
    at timestamptz NOT NULL,
    examples integer NOT NULL,
    weights jsonb NOT NULL,
    PRIMARY KEY (owner, at)
);

-- Curiosity ---------------------------------------------------------------------------------------

-- One night's search for ideas.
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

-- Probes ------------------------------------------------------------------------------------------

-- A set of test questions. A draft has neither `frozen_at` nor `digest`.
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

-- An erased probe or answer keeps an empty row, so that no older export brings its words back.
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

-- One asking of a set, of one model.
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

-- The model's answer to a probe, with or without memory and reference.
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

-- The points that the owner or a model gave an answer.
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

-- Scaffolds ---------------------------------------------------------------------------------------

-- The latest test of a reference passage on a model. It keeps no question, answer or passage.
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

-- The reference library, which all owners share ---------------------------------------------------

CREATE TABLE reference_documents (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    path text NOT NULL UNIQUE,
    -- Empty while the document is being read in.
    digest bytea NOT NULL,
    added_at timestamptz NOT NULL DEFAULT now(),
    collection text NOT NULL DEFAULT 'general'
);

-- A passage of a document.
CREATE TABLE reference_chunks (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    document_id bigint NOT NULL REFERENCES reference_documents ON DELETE CASCADE,
    -- With a page of a PDF or a line of JSON Lines, this counts from the beginning of its text.
    start integer NOT NULL,
    heading text,
    text text NOT NULL,
    term_count integer NOT NULL,
    page integer,
    line integer
);
CREATE INDEX reference_chunks_by_document ON reference_chunks (document_id);

-- As for memory: BM25 reads the key alone, and a trigger takes the place of the foreign key.
CREATE TABLE reference_postings (
    term text COLLATE "C" NOT NULL,
    chunk_id bigint NOT NULL,
    occurrences integer NOT NULL,
    term_count integer NOT NULL,
    PRIMARY KEY (term, chunk_id) INCLUDE (occurrences, term_count)
) WITH (autovacuum_vacuum_insert_scale_factor = 0.02);
CREATE INDEX reference_postings_by_chunk ON reference_postings (chunk_id);

CREATE TABLE reference_vectors (
    chunk_id bigint NOT NULL REFERENCES reference_chunks ON DELETE CASCADE,
    space_id integer NOT NULL REFERENCES spaces,
    embedding vector NOT NULL,
    PRIMARY KEY (chunk_id, space_id)
);
ALTER TABLE reference_vectors ALTER embedding SET STORAGE MAIN;

-- How many chunks hold each term.
CREATE TABLE reference_terms (
    term text COLLATE "C" PRIMARY KEY,
    holders integer NOT NULL
) WITH (fillfactor = 70);

-- The totals of chunks and terms, in one row.
CREATE TABLE reference_totals (passages integer NOT NULL, terms bigint NOT NULL);
INSERT INTO reference_totals VALUES (0, 0);

-- These two delete by a list and by EXECUTE. A join, or a plan that is kept, can take hours when
-- the statistics are from before a large file came in.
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

-- Attached libraries ------------------------------------------------------------------------------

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
