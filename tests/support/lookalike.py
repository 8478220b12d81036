"""A small database in the shape of a large library that its owner is afraid to damage."""

import math
import random
import uuid

import psycopg

from tests.support.cluster import ROLE
from tests.support.standin import vector_of

NOMIC = "nomic-embed-text:latest"
TIDE = "The spring tide floods the causeway twice each month."
QUESTION = "When does the spring tide flood the causeway?"
# It stands wherever a database can hold something private.
PRIVATE = "marzipan-secret"
# Fewer than a walk through the graph looks at, so that chance has no say in what it finds.
CHUNKS = 30

_SCHEMA = f"""
    CREATE SCHEMA content; CREATE SCHEMA cog; CREATE SCHEMA lat;
    CREATE TABLE content.sources (source_id serial PRIMARY KEY, name text);
    CREATE TABLE content.documents (
        doc_id bigserial PRIMARY KEY, source_id integer REFERENCES content.sources,
        external_id text UNIQUE, title text);
    CREATE TABLE content.chunks (
        chunk_id bigserial PRIMARY KEY, doc_id bigint REFERENCES content.documents, seq integer,
        lang text, text text NOT NULL, token_count integer, embedding vector(768), tags text[],
        meta jsonb, created_at timestamptz DEFAULT now());
    CREATE INDEX chunks_doc_seq ON content.chunks (doc_id, seq);
    CREATE INDEX chunks_doc_seq_again ON content.chunks (doc_id, seq);
    CREATE INDEX chunks_trigrams ON content.chunks USING gin (text gin_trgm_ops);
    INSERT INTO content.documents (external_id, title)
    VALUES ('/corpus/part-001.txt', 'Coasts'), ('/corpus/part-002.txt', '{PRIVATE}');

    CREATE TYPE cog.mode AS ENUM ('logical', 'unsure');
    CREATE TABLE cog.memories (
        id uuid PRIMARY KEY DEFAULT uuid_generate_v4(), mode cog.mode, text text,
        embedding vector(768));
    CREATE INDEX memories_hnsw ON cog.memories USING hnsw (embedding vector_cosine_ops);

    CREATE TABLE lat.edges (source bigint, relation text, target bigint);
    CREATE TABLE lat.config (
        key text PRIMARY KEY CHECK (key <> '{PRIVATE}'),
        value text DEFAULT 'it''s {PRIVATE}', pin integer DEFAULT 918273);
    CREATE INDEX config_partly ON lat.config (value) WHERE value <> '{PRIVATE}';
    INSERT INTO lat.config VALUES ('api_key', '{PRIVATE}', 1);
    COMMENT ON TABLE lat.config IS '{PRIVATE}';
    CREATE VIEW lat.nodes AS SELECT chunk_id AS id, '{PRIVATE}' AS kind FROM content.chunks;
    CREATE FUNCTION lat.drop_edges() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN DELETE FROM lat.edges WHERE relation <> '{PRIVATE}'; RETURN OLD; END $$;
    CREATE FUNCTION lat.sign_in(password text DEFAULT '{PRIVATE}') RETURNS int
        LANGUAGE sql RETURN 1;
    CREATE TRIGGER takes_edges AFTER DELETE ON content.chunks
        FOR EACH ROW EXECUTE FUNCTION lat.drop_edges('{PRIVATE}')"""


def nomic_vector(text):
    """Of length 1, as Ollama's are. A prefix counts like any other word."""
    values = vector_of(text, 768)
    length = math.hypot(*values)
    return [value / length for value in values]


def texts():
    dice = random.Random(5)
    words = ["".join(dice.choices("bdfgklmnprst", k=7)) for _ in range(400)]
    return [TIDE, *(" ".join(dice.sample(words, dice.randint(8, 150))) for _ in range(CHUNKS - 1))]


class Lookalike:
    """Its role owns every table, so only Oogway's own care keeps it from writing."""

    def __init__(self, server, prefix="search_document: ", ops="cosine", length=1, embed=None):
        self.server, self.name = server, f"tokenspace_{uuid.uuid4().hex[:8]}"
        self.url = server.url(self.name)
        server.as_superuser("postgres", f"CREATE DATABASE {self.name} OWNER {ROLE}")
        server.as_superuser(self.name, 'CREATE EXTENSION pg_trgm; CREATE EXTENSION "uuid-ossp"')
        with psycopg.connect(self.url) as connection:
            connection.execute(_SCHEMA)
            columns = "doc_id, seq, text, embedding"
            with connection.cursor().copy(f"COPY content.chunks ({columns}) FROM STDIN") as copy:
                for seq, text in enumerate(texts(), start=41):
                    vector = [length * value for value in (embed or nomic_vector)(prefix + text)]
                    # One in ten was never embedded.
                    copy.write_row([1, seq, text, None if seq % 10 == 0 else str(vector)])
            if ops:
                connection.execute(
                    f"""CREATE INDEX chunks_hnsw ON content.chunks
                        USING hnsw (embedding vector_{ops}_ops) WITH (m = 8)"""
                )
            connection.execute("ANALYZE content.chunks")

    def run(self, script):
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(script)

    def state(self):
        """Every definition and row. Any write, even one rolled back, would use up a transaction id,
        and VACUUM and ANALYZE are counted."""
        dump = self.server.client("pg_dump", self.name).splitlines()
        counters = self.server.as_superuser(
            self.name,
            """SELECT pg_snapshot_xmax(pg_current_snapshot())::text,
                      (SELECT count(*) FROM pg_class), sum(vacuum_count + analyze_count)
               FROM pg_stat_user_tables""",
        )
        # pg_dump draws a new key for these two lines each time.
        return [line for line in dump if "restrict " not in line], counters
