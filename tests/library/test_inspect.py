"""`oogway inspect`, on PostgreSQL 16 with pgvector 0.6, as a role that is no superuser."""

import re
from datetime import UTC, datetime

import psycopg

from oogway.reference import inspection, inspection_report
from tests.support.cluster import PASSWORD, ROLE
from tests.support.lookalike import CHUNKS, PRIVATE, TIDE

PARTITIONED = """
    CREATE TABLE lat.log (day int, filler text, embedding vector(2)) PARTITION BY RANGE (day);
    CREATE TABLE lat.early PARTITION OF lat.log FOR VALUES FROM (0) TO (1000);
    CREATE TABLE lat.late PARTITION OF lat.log FOR VALUES FROM (1000) TO (2000);
    INSERT INTO lat.log SELECT n, repeat('x', 500), CASE WHEN n % 4 > 0 THEN '[1,2]'::vector END
    FROM generate_series(0, 1999) n;
    ANALYZE lat.log"""


def inspect(url):
    return inspection_report.write(inspection.take_survey(url, lambda *_: None), datetime.now(UTC))


def section(text, title):
    return text.partition(f"\n## {title}\n")[2].partition("\n## ")[0]


def test_the_report_has_every_part_and_nothing_private_and_nothing_changes(oogway, library):
    before = library.state()
    text = oogway.run("inspect", library.url)
    assert library.state() == before
    assert re.search(r"Inspected on 20\d\d-\d\d-\d\d", text)
    expected = {
        "Server": ["PostgreSQL 16.", "no superuser"],
        "Settings": ["`shared_buffers` | 128MB", "`hnsw.ef_search` | 40"],
        "Extensions": ["`vector` | `0.6.", "pg_trgm", "uuid-ossp"],
        "Schemas": ["`cog`", "`content`", "`lat`"],
        "Tables": [f"`content.chunks` | table | {CHUNKS} |", "`cog.memories` | table | 0 |"],
        "Vector columns": [
            "`content.chunks.embedding` | 768 | 10.0% | `content.chunks_hnsw`: hnsw, "
            "`vector_cosine_ops`"
        ],
        "Duplicate indexes": ["`content.chunks_doc_seq` (", "= `content.chunks_doc_seq_again`"],
        "Columns, keys and indexes": [
            "| `text` | `text` | no |",
            "PRIMARY KEY (chunk_id)",
            "FOREIGN KEY (doc_id) REFERENCES content.documents(doc_id)",
            "gin (text public.gin_trgm_ops)",
            "WITH (m=8)",
            "nextval('content.chunks_chunk_id_seq'::regclass)",
        ],
        "Views": ["`lat.nodes` reads `content.chunks`"],
        "Sequences": ["`content.chunks_chunk_id_seq` | bigint | 1 | `content.chunks.chunk_id`"],
        "Enums": ["`cog.mode`: `logical`, `unsure`"],
        "Triggers": ["`takes_edges` on `content.chunks`: AFTER DELETE FOR EACH ROW"],
        "Functions": ["`lat.drop_edges()` returns `trigger`", "`lat.sign_in(text)`"],
        "Advice": ["DROP INDEX CONCURRENTLY content.chunks_doc_seq_again;", "fires a trigger"],
    }
    for title, parts in expected.items():
        assert [part for part in parts if part not in section(text, title)] == [], text
    assert section(text, "Duplicate indexes").count("\n- ") == 1
    assert "Could not be read" not in text
    private = [PRIVATE, "918273", TIDE, "part-001", PASSWORD, ROLE, "127.0.0.1", "/tmp"]
    assert [word for word in private if word in text] == []


def test_it_is_one_read_only_transaction_of_the_statements_that_sql_prints(oogway, library):
    with library.server.logged_statements() as logged:
        printed = " ".join(oogway.run("inspect", library.url, "--sql").split())
    assert logged == []
    with library.server.logged_statements() as logged:
        inspect(library.url)
    assert (logged[0], logged[-1]) == ("BEGIN READ ONLY", "ROLLBACK")
    assert not {"BEGIN", "COMMIT", "END"} & {statement.split()[0] for statement in logged[1:]}
    assert logged.count("ROLLBACK") == 1
    for statement in logged:
        general = re.sub(r"ARRAY\[.*\]::bigint", "ARRAY[count(<vector column>)]::bigint", statement)
        general = re.sub(r"ONLY \w+\.\w+$", "ONLY <table>", general)
        assert general.replace("::public.", "::<its schema>.") + ";" in printed
    assert not any("FROM ONLY lat.nodes" in statement for statement in logged)


def test_a_large_table_is_estimated_and_a_partitioned_one_is_the_sum_of_its_parts(
    library, monkeypatch
):
    library.run(PARTITIONED)
    text = inspect(library.url)
    assert "`lat.log` | partitioned table | 2,000 |" in text
    assert "`lat.log.embedding` | 2 | 25.0% | none" in text
    assert "`lat.log.embedding` has no vector index" in section(text, "Advice")
    # Each part is below this, and both together are above it.
    monkeypatch.setattr(inspection, "LARGEST_COUNTED", 900_000)
    with library.server.logged_statements() as logged:
        text = inspect(library.url)
    assert re.search(r"`lat.early` \| partition \| 1,000 \(estimate\) \|  \| \d{3} kB", text)
    assert "`lat.log` | partitioned table | 2,000 (estimate) |" in text
    assert "`lat.log.embedding` | 2 | 25.0% (estimate) |" in text
    assert "`content.documents` | table | 2 |" in text
    assert not any(re.search(r"FROM ONLY lat\.(log|early|late)", one) for one in logged)


def test_what_cannot_be_read_is_said_and_never_passes_for_empty(library):
    library.server.as_superuser(
        library.name,
        """CREATE SCHEMA closed; CREATE TABLE closed.diary AS SELECT 1 AS id;
           CREATE TABLE lat.guarded AS SELECT generate_series(1, 9) AS id; ANALYZE lat.guarded;
           GRANT SELECT ON lat.guarded TO PUBLIC; ALTER TABLE lat.guarded ENABLE ROW LEVEL SECURITY;
           CREATE MATERIALIZED VIEW lat.later AS SELECT 1 WITH NO DATA""",
    )
    with psycopg.connect(library.url) as blocker:
        blocker.execute("LOCK lat.edges")
        text = inspect(library.url)
    assert "`closed` (closed to this role)" in text
    assert re.search(r"`closed.diary` \| table \(closed to this role\) \| (unknown|1 \(est)", text)
    assert "`lat.guarded` | table | 9 (estimate) |" in text
    assert "The size of `lat.edges`: another session holds a lock." in text
    assert f"`content.chunks` | table | {CHUNKS} |" in text


def test_a_name_stays_text(library):
    name = "it's | `x` ![a](http://example.invalid/a) \x1b[31m\n# %s"
    library.run(f"""CREATE TABLE lat."{name}" ("{name}" text DEFAULT '{PRIVATE}')""")
    library.run(f"""ALTER TABLE lat."{name}" ADD CHECK ("{name}" <> '{PRIVATE}')""")
    library.run(f"""CREATE INDEX "a USING b'" ON lat.config (pin) WHERE key = '{PRIVATE}'""")
    text = inspect(library.url)
    assert "\x1b" not in text
    assert PRIVATE not in text
    outside_code = re.sub(r"(`+).*?[^`]\1(?!`)", "", text)
    assert "example.invalid" in text
    assert "example.invalid" not in outside_code


def test_advice_follows_the_figures(library):
    library.run(
        """CREATE TABLE lat.churn AS SELECT generate_series(1, 40000) AS id;
           CREATE TABLE lat.twins AS SELECT 1 AS id FROM generate_series(1, 2);
           ALTER TABLE lat.edges ADD CONSTRAINT once UNIQUE (source);
           CREATE INDEX again ON lat.edges (source);
           CREATE UNIQUE INDEX stricter ON lat.edges (source) NULLS NOT DISTINCT;
           CREATE INDEX falling ON lat.edges (source DESC)"""
    )
    library.run("DELETE FROM lat.churn WHERE id > 20000; SELECT pg_stat_force_next_flush()")
    with psycopg.connect(library.url, autocommit=True) as connection:
        try:
            connection.execute("CREATE UNIQUE INDEX CONCURRENTLY broken ON lat.twins (id)")
        except psycopg.errors.UniqueViolation:
            advice = section(inspect(library.url), "Advice")
    assert "`lat.churn` has an estimated 20,000 dead rows" in advice
    assert "`lat.churn` was never analysed" in advice
    assert "`lat.again` duplicates `lat.once`" in advice
    assert "`lat.broken` is invalid" in advice
    assert "falling" not in advice
    assert "stricter" not in advice
    assert "cog.memories" not in advice


def test_a_replica_a_database_without_pgvector_and_oogways_own_can_be_inspected(
    api, library, database_url
):
    api.say("My boat is called Pebble.")
    own = inspect(database_url)
    assert "`oogway.turns` | table | 1 |" in own
    assert "Pebble" not in own
    with library.server.replica() as replica:
        assert "a read replica" in inspect(replica.url(library.name))
        assert "Could not" not in (bare := inspect(replica.url("postgres")))
    assert section(bare, "Vector columns").strip() == "None."
