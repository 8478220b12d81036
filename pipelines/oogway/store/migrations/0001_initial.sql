-- Every per-owner key starts with the owner, so that Citus can distribute by it.

CREATE TABLE owners (
    id text PRIMARY KEY,
    created_at timestamptz NOT NULL DEFAULT now()
);

-- Earlier names and addresses stay, so that a script keeps working after an account is renamed.
CREATE TABLE owner_aliases (
    owner text NOT NULL REFERENCES owners,
    kind text NOT NULL CHECK (kind IN ('email', 'name')),
    alias text NOT NULL,
    added_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (owner, kind, alias)
);

CREATE TABLE tokens (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    digest bytea NOT NULL UNIQUE,
    scope text NOT NULL CHECK (scope IN ('full', 'propose-only', 'read-only')),
    bound_to text,
    created_at timestamptz NOT NULL DEFAULT now()
);

-- The archive ---------------------------------------------------------------------------------

CREATE TABLE chats (
    owner text NOT NULL REFERENCES owners,
    id text NOT NULL,
    origin text NOT NULL CHECK (origin IN ('browser', 'api', 'automation', 'import')),
    forked_from text,
    reference_pinned boolean NOT NULL DEFAULT false,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (owner, id)
);

CREATE TABLE turns (
    owner text NOT NULL,
    chat_id text NOT NULL,
    id text NOT NULL,
    -- The order of arrival, which breaks ties in time.
    seq bigint GENERATED ALWAYS AS IDENTITY,
    -- No foreign key: the parent may be a reply to a command, or lie in the chat this one forked.
    parent_id text,
    role text NOT NULL CHECK (role IN ('user', 'assistant', 'system', 'tool')),
    speaker text,
    model text,
    -- An automation can write into a chat that began in the browser.
    origin text NOT NULL CHECK (origin IN ('browser', 'api', 'automation', 'import')),
    at timestamptz NOT NULL,
    version integer NOT NULL,
    is_command boolean NOT NULL,
    on_branch boolean NOT NULL DEFAULT true,
    PRIMARY KEY (owner, chat_id, id),
    FOREIGN KEY (owner, chat_id) REFERENCES chats
);
CREATE INDEX turns_by_parent ON turns (owner, chat_id, parent_id);
CREATE INDEX turns_by_arrival ON turns (owner, chat_id, seq);

CREATE TABLE turn_versions (
    owner text NOT NULL,
    chat_id text NOT NULL,
    turn_id text NOT NULL,
    version integer NOT NULL,
    text text NOT NULL,
    finished boolean NOT NULL,
    recorded_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (owner, chat_id, turn_id, version),
    FOREIGN KEY (owner, chat_id, turn_id) REFERENCES turns
);

-- The ledger, and the text that its entries point to ------------------------------------------

-- Holds ids and never text, so that erasure need not touch it.
CREATE TABLE ledger (
    owner text NOT NULL REFERENCES owners,
    seq bigint NOT NULL,
    at timestamptz NOT NULL,
    action text NOT NULL,
    subject_type text NOT NULL,
    subject_id text NOT NULL,
    version integer NOT NULL,
    -- Who decided ('owner'), and through what ('chat', 'api', 'cli').
    actor text NOT NULL,
    process text NOT NULL,
    -- Numbers and words of a fixed vocabulary: kind, status, confidence, importance.
    facts jsonb NOT NULL,
    PRIMARY KEY (owner, seq)
);
CREATE INDEX ledger_by_subject ON ledger (owner, subject_type, subject_id, seq);

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'The ledger is append-only. Record a new entry instead.';
END $$;
CREATE TRIGGER ledger_is_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

CREATE TABLE memory_versions (
    owner text NOT NULL REFERENCES owners,
    memory_id text NOT NULL,
    version integer NOT NULL,
    text text NOT NULL,
    reason text NOT NULL,
    topics text[] NOT NULL DEFAULT '{}',
    at timestamptz NOT NULL,
    PRIMARY KEY (owner, memory_id, version)
);

-- Either a span of a turn, or another memory.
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
    PRIMARY KEY (owner, memory_id, version, position),
    FOREIGN KEY (owner, memory_id, version) REFERENCES memory_versions,
    FOREIGN KEY (owner, chat_id, turn_id, turn_version) REFERENCES turn_versions,
    CHECK ((turn_id IS NULL) <> (other_memory_id IS NULL))
);
CREATE INDEX evidence_by_turn ON evidence (owner, chat_id, turn_id);

CREATE TABLE identity_versions (
    owner text NOT NULL REFERENCES owners,
    version integer NOT NULL,
    text text NOT NULL,
    reason text NOT NULL,
    at timestamptz NOT NULL,
    PRIMARY KEY (owner, version)
);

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
    PRIMARY KEY (owner, id)
);

-- The search index, derived from current turns and memories -----------------------------------

CREATE TABLE spaces (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    model text NOT NULL,
    digest text NOT NULL,
    query_prefix text NOT NULL,
    passage_prefix text NOT NULL,
    UNIQUE (model, digest, query_prefix, passage_prefix)
);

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
    PRIMARY KEY (owner, id),
    FOREIGN KEY (owner, chat_id, turn_id) REFERENCES turns,
    FOREIGN KEY (owner, memory_id) REFERENCES memories,
    CHECK ((turn_id IS NULL) <> (memory_id IS NULL))
);
CREATE INDEX passages_by_turn ON passages (owner, chat_id, turn_id);
CREATE INDEX passages_by_memory ON passages (owner, memory_id) WHERE memory_id IS NOT NULL;

CREATE TABLE postings (
    owner text NOT NULL,
    term text COLLATE "C" NOT NULL,
    passage_id bigint NOT NULL,
    occurrences integer NOT NULL,
    PRIMARY KEY (owner, term, passage_id),
    FOREIGN KEY (owner, passage_id) REFERENCES passages ON DELETE CASCADE
);
CREATE INDEX postings_by_passage ON postings (owner, passage_id);

CREATE TABLE vectors (
    owner text NOT NULL,
    passage_id bigint NOT NULL,
    space_id integer NOT NULL REFERENCES spaces,
    embedding vector NOT NULL,
    PRIMARY KEY (owner, passage_id, space_id),
    FOREIGN KEY (owner, passage_id) REFERENCES passages ON DELETE CASCADE
);
-- Vectors kept in the row scan several times faster than ones moved out of it.
ALTER TABLE vectors ALTER embedding SET STORAGE MAIN;

-- Trails --------------------------------------------------------------------------------------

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
    PRIMARY KEY (owner, id),
    FOREIGN KEY (owner, chat_id) REFERENCES chats
);
CREATE INDEX trails_by_message ON trails (owner, chat_id, user_message_id);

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
    PRIMARY KEY (owner, trail_id, marker),
    FOREIGN KEY (owner, trail_id) REFERENCES trails ON DELETE CASCADE
);

-- Reference, which all owners share -----------------------------------------------------------

CREATE TABLE reference_documents (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    path text NOT NULL UNIQUE,
    digest bytea NOT NULL,
    added_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE reference_chunks (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    document_id bigint NOT NULL REFERENCES reference_documents ON DELETE CASCADE,
    start integer NOT NULL,
    heading text,
    text text NOT NULL,
    term_count integer NOT NULL
);
CREATE INDEX reference_chunks_by_document ON reference_chunks (document_id);

CREATE TABLE reference_postings (
    term text COLLATE "C" NOT NULL,
    chunk_id bigint NOT NULL REFERENCES reference_chunks ON DELETE CASCADE,
    occurrences integer NOT NULL,
    PRIMARY KEY (term, chunk_id)
);
CREATE INDEX reference_postings_by_chunk ON reference_postings (chunk_id);

CREATE TABLE reference_vectors (
    chunk_id bigint NOT NULL REFERENCES reference_chunks ON DELETE CASCADE,
    space_id integer NOT NULL REFERENCES spaces,
    embedding vector NOT NULL,
    PRIMARY KEY (chunk_id, space_id)
);
ALTER TABLE reference_vectors ALTER embedding SET STORAGE MAIN;

-- Background work and measurement -------------------------------------------------------------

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
    UNIQUE (kind, owner, subject)
);
CREATE INDEX jobs_in_order ON jobs (kind, id);

CREATE TABLE snapshots (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    kind text NOT NULL,
    taken_at timestamptz NOT NULL DEFAULT now(),
    facts jsonb NOT NULL
);
CREATE UNIQUE INDEX one_baseline ON snapshots (kind) WHERE kind = 'baseline';
