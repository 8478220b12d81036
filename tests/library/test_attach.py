"""`oogway reference attach`, on PostgreSQL 16 with pgvector 0.6, as a role that is no superuser."""

from dataclasses import replace

import psycopg
import pytest

from oogway.domain.errors import InvalidInputError, OogwayError
from oogway.inference.ollama import Ollama
from oogway.reference import attachment, connections, library_query
from oogway.reference.attachment import Prefixes
from oogway.reference.layout import Overrides
from oogway.store import library as store_library
from oogway.store.database import Database
from tests.support.api import prompt_of
from tests.support.cluster import PASSWORD, ROLE
from tests.support.lookalike import NOMIC, QUESTION, TIDE, nomic_vector
from tests.support.standin import EMBEDDER, vector_of
from tests.support.tools import eventually


@pytest.fixture
def attach(ollama, database_url):
    """The steps of the command, without its start."""

    def attach(url, timeout=5, prefixes=Prefixes(), **overrides):  # noqa: B008
        examined = attachment.examine(url, Overrides(**overrides))
        with Ollama(ollama.url) as client, Database(database_url) as database:
            models = attachment.local_embedders(client, first=EMBEDDER)
            fit = attachment.best_fit(client, models, examined.samples, prefixes)
            library = examined.library("books", fit.space, timeout)
            attachment.time_search(client, library, QUESTION)
            with database.transaction() as connection:
                store_library.attach(connection, library)
        return library

    return attach


def test_a_library_is_found_searched_and_cited_and_nothing_in_it_changes(api, oogway, library):
    before = library.state()
    with library.server.logged_statements() as logged:
        output = oogway.run("reference", "attach", library.url)
        context = api.type(QUESTION, reference=True)
        (cited,) = api.answer("Twice a month [1].", trail_id=context["trail_id"])["sources"]
        output += oogway.run("reference", "list")
        output += oogway.run("reference", "detach", library.name)
    for found in ("content.chunks", "chunks_hnsw, vector_cosine_ops", NOMIC, "“search_document: ”"):
        assert found in output
    assert PASSWORD not in output
    assert context["notices"] == ["Reference on: 1 passage"]
    assert f'"part-001.txt, Coasts, chunk 41": "{TIDE}"' in prompt_of(context)
    assert cited["title"] == "Reference · part-001.txt, Coasts, chunk 41 · used"
    assert (cited["text"], cited["library"]) == (TIDE, library.name)
    assert "/corpus/part-001.txt" in cited["markdown"]
    assert "part-001.txt, Coasts, chunk 41" in api.command("/why")
    assert api.given(QUESTION, reference=True, chat_id="later") == []
    assert {statement.split()[0] for statement in logged} == {"SELECT", "EXPLAIN"}
    assert library.state() == before


def test_pgvector_may_be_in_a_schema_that_is_on_no_search_path(attach, build, api, start_service):
    library, store = build(), build()
    for moved in (library, store):
        moved.server.as_superuser(
            moved.name,
            f"""CREATE SCHEMA "Odd Place"; GRANT USAGE ON SCHEMA "Odd Place" TO {ROLE};
                ALTER EXTENSION vector SET SCHEMA "Odd Place";""",
        )
    attach(library.url)
    assert api.given(QUESTION, reference=True) == [TIDE]
    with start_service(store.url) as other:
        other.say("The bike is in the cellar.")
        eventually(lambda: other.found("bicycle") == ["The bike is in the cellar."])


def test_the_proof_would_notice_a_write_that_was_rolled_back_or_an_analyze(library):
    for script in ("BEGIN; DELETE FROM lat.config; ROLLBACK", "ANALYZE lat.config"):
        before = library.state()
        library.run(script)
        assert library.state() != before


def test_the_connection_cannot_write_whatever_the_address_asks_for(attach, library):
    options = "?options=-c%20default_transaction_read_only%3Doff%20-c%20statement_timeout%3D0"
    with library_query.connect(attach(library.url + options, timeout=0.5)) as connection:
        with pytest.raises(psycopg.errors.ReadOnlySqlTransaction):
            connection.execute("DELETE FROM lat.config")
        with pytest.raises(psycopg.errors.QueryCanceled):
            connection.execute("SELECT pg_sleep(30)")


def test_with_the_switch_off_it_gets_no_query_and_its_text_never_becomes_memory(
    api, attach, library
):
    attach(library.url)
    with library.server.logged_statements() as logged:
        assert api.given(QUESTION) == []
    assert logged == []
    api.answer(f"{TIDE} [1]", trail_id=api.type(QUESTION, reference=True)["trail_id"])
    assert TIDE not in str(api.given(QUESTION, chat_id="other"))


@pytest.mark.parametrize(
    ("prefix", "ops", "length", "asks_with"),
    [
        ("", "l2", 19, ""),
        ("search_document: ", "ip", 1, "search_query: "),
        ("search_query: ", "cosine", 19, "search_query: "),
        ("clustering: ", "l2", 1, "clustering: "),
    ],
)
def test_prefix_operator_class_and_length_are_found_out(
    api, attach, build, ollama, prefix, ops, length, asks_with
):
    found = attach(build(prefix=prefix, ops=ops, length=length).url)
    assert (found.space.model, found.space.passage_prefix) == (NOMIC, prefix)
    assert found.layout.operator_class == f"vector_{ops}_ops"
    assert api.given(QUESTION, reference=True) == [TIDE]
    asked = [body["input"] for body in ollama.sent("/api/embed") if body["model"] == NOMIC]
    assert [texts for texts in asked if QUESTION in texts[0]][-1] == [asks_with + QUESTION]


def test_a_question_is_made_as_long_as_the_vectors_where_distance_depends_on_it(api, attach, build):
    library = build(ops="l2", length=19)
    # Beside a question of length 1, these short vectors would be the nearest.
    library.run(
        """INSERT INTO content.chunks (text, embedding)
           SELECT 'short ' || n, array_fill(0.3 + n / 1000.0, ARRAY[768])::vector
           FROM generate_series(1, 9) n"""
    )
    attach(library.url)
    assert api.given(QUESTION, reference=True) == [TIDE]


def test_with_the_embedder_of_memory_a_question_is_embedded_once(
    start_service, attach, build, ollama
):
    ollama.vector_of = lambda text: vector_of(text, 768)
    assert attach(build(prefix="", embed=ollama.vector_of).url).space.model == EMBEDDER
    ollama.requests.clear()
    with start_service() as api:
        assert api.given(QUESTION, reference=True) == [TIDE]
    assert sum(QUESTION in str(body) for body in ollama.sent("/api/embed")) == 1


def test_if_no_model_fits_it_is_refused_with_the_reasons(oogway, build, tables):
    library = build(embed=lambda text: nomic_vector(text)[::-1])
    output = oogway.run("reference", "attach", library.url, expect=1)
    assert "which have 768 dimensions" in output
    assert f"{EMBEDDER}: its vectors have 256 dimensions" in output
    assert f"{NOMIC}: a likeness of 0." in output
    assert "--model" in output
    assert tables.rows("SELECT name FROM reference_libraries") == []


def test_an_unheard_of_prefix_is_refused_until_it_is_named(attach, build):
    library = build(prefix="Represent this wiki document: ")
    with pytest.raises(InvalidInputError, match="--passage-prefix"):
        attach(library.url)
    space = attach(library.url, prefixes=Prefixes("Represent this wiki document: ", "Q: ")).space
    assert (space.passage_prefix, space.query_prefix) == ("Represent this wiki document: ", "Q: ")


def test_the_right_model_with_an_unsure_prefix_is_taken_only_at_the_owners_word(attach, build):
    # As when another program cuts the text into other tokens.
    library = build(embed=lambda text: [value + 0.008 for value in nomic_vector(text)])
    with pytest.raises(InvalidInputError, match="with: --passage-prefix 'search_document: '"):
        attach(library.url)
    space = attach(library.url, prefixes=Prefixes("search_document: ")).space
    assert (space.model, space.query_prefix) == (NOMIC, "search_query: ")


def test_plain_texts_are_chosen_for_the_comparison(attach, library):
    library.run("UPDATE content.chunks SET text = '“Café” ' || left(text, 45) WHERE seq > 47")
    assert attach(library.url).space.passage_prefix == "search_document: "


def test_a_table_without_an_index_is_refused_and_gets_none(attach, build):
    library = build(ops=None)
    before = library.state()
    with pytest.raises(InvalidInputError, match=r"content\.chunks has no vector index"):
        attach(library.url)
    assert library.state() == before


def test_explain_catches_a_distance_that_the_index_does_not_serve(attach, library, ollama):
    right = attach(library.url)
    wrong = replace(right, layout=replace(right.layout, operator="OPERATOR(public.<->)"))
    with (
        Ollama(ollama.url) as client,
        pytest.raises(InvalidInputError, match="would not use the index chunks_hnsw"),
    ):
        attachment.time_search(client, wrong, QUESTION)


def test_flags_choose_among_tables_columns_and_indexes_with_awkward_names(api, oogway, library):
    library.run(
        """CREATE TABLE "My %s; Books" AS
           SELECT seq AS "No.", 'abc' AS text, text AS "the ""words"" $1", embedding AS a,
                  embedding::vector AS "B", seq AS page, 'tides.pdf' AS filename
           FROM content.chunks WHERE seq < 60;
           CREATE INDEX ON "My %s; Books" USING hnsw (a vector_cosine_ops);
           CREATE INDEX ON "My %s; Books" USING hnsw ((("B")::vector(768)) vector_cosine_ops);
           CREATE INDEX by_lists ON "My %s; Books"
               USING ivfflat ((("B")::vector(768)) vector_ip_ops)
               WITH (lists = 2) WHERE filename LIKE '%.pdf'"""
    )
    flags = {
        "--table": "my %s; books",
        "--text-column": 'the "words" $1',
        "--vector-column": "B",
        "--id-column": "No.",
        "--operator-class": "vector_ip_ops",
        "--model": "nomic-embed-text",
        "--name": "Tide tables",
    }
    words = [word for pair in flags.items() for word in pair]
    assert "by_lists, vector_ip_ops" in oogway.run("reference", "attach", library.url, *words)
    (source,) = api.ask(QUESTION, reference=True)["sources"]
    assert (source["id"], source["text"]) == ("Tide tables/41", TIDE)
    assert source["title"].startswith("Reference · tides.pdf, page 41")


@pytest.mark.parametrize(
    ("flag", "told"),
    [
        ("table", "--table with one of these: content.chunks, cog.memories"),
        ("text_column", "--text-column with one of these: lang, text"),
        ("vector_column", "--vector-column with one of these: embedding"),
        ("operator_class", "--operator-class with one of these: vector_cosine_ops"),
    ],
)
def test_a_wrong_flag_is_told_the_choices(attach, library, flag, told):
    with pytest.raises(InvalidInputError, match=told):
        attach(library.url, **{flag: "x; DROP TABLE lat.config"})


def test_a_partitioned_table_without_foreign_keys_is_searched_as_one(api, attach, library):
    library.run(
        """CREATE TABLE content.parts (doc_id bigint, seq int, note text, words text,
                                       embedding vector(768)) PARTITION BY HASH (seq);
           CREATE TABLE content.even PARTITION OF content.parts
               FOR VALUES WITH (MODULUS 2, REMAINDER 0);
           CREATE TABLE content.odd PARTITION OF content.parts
               FOR VALUES WITH (MODULUS 2, REMAINDER 1);
           INSERT INTO content.parts SELECT doc_id, seq, 'x', text, embedding FROM content.chunks;
           CREATE INDEX ON content.even USING hnsw (embedding vector_cosine_ops);
           DROP TABLE content.chunks CASCADE"""
    )
    with pytest.raises(InvalidInputError, match="would read all of"):
        attach(library.url)
    library.run("CREATE INDEX ON content.odd USING hnsw (embedding vector_cosine_ops)")
    assert attach(library.url).layout.table == "content.parts"
    (source,) = api.ask(QUESTION, reference=True)["sources"]
    assert (source["text"], source["heading"]) == (TIDE, "Coasts")


def test_padded_vectors_and_a_source_in_json_are_understood(api, attach, library):
    library.run(
        """CREATE TABLE pieces AS
           SELECT gen_random_uuid() AS id, text AS document,
                  '{"source": "tides.pdf"}'::json AS metadata,
                  (embedding::real[] || array_fill(0::real, ARRAY[32]))::vector AS embedding
           FROM content.chunks WHERE embedding IS NOT NULL"""
    )
    with pytest.raises(InvalidInputError, match="CREATE INDEX") as refusal:
        attach(library.url, table="pieces")
    library.run(str(refusal.value).rpartition("for N: ")[2].replace("(N)", "(800)"))
    attach(library.url, table="pieces")
    (source,) = api.ask(QUESTION, reference=True)["sources"]
    assert (source["text"], source["title"]) == (TIDE, "Reference · tides.pdf · not used")


def test_larger_tables_that_cannot_serve_are_passed_over_or_explained(attach, library):
    library.run(
        """CREATE TABLE waiting AS SELECT repeat('x', 900) AS text, NULL::vector(768) AS embedding
           FROM generate_series(1, 300);
           CREATE INDEX ON waiting USING hnsw (embedding vector_cosine_ops);
           CREATE TABLE wordless AS SELECT embedding FROM content.chunks;
           CREATE TABLE guarded AS SELECT * FROM content.chunks;
           ALTER TABLE guarded ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
           CREATE MATERIALIZED VIEW unfilled AS SELECT * FROM content.chunks WITH NO DATA;
           ANALYZE waiting"""
    )
    assert attach(library.url).layout.table == "content.chunks"
    for table, told in {
        "wordless": "no text",
        "guarded": "Row security",
        "memories": "empty",
    }.items():
        with pytest.raises(InvalidInputError, match=told):
            attach(library.url, table=table)


def test_a_role_that_may_read_only_text_and_vector_is_enough(api, attach, library):
    library.run(
        f"""REVOKE ALL ON content.chunks, content.documents FROM {ROLE};
            GRANT SELECT (text, embedding) ON content.chunks TO {ROLE}"""
    )
    attach(library.url)
    assert api.given(QUESTION, reference=True) == [TIDE]


def test_of_a_long_row_the_part_that_fits_is_given(api, attach, library):
    attach(library.url)
    library.run("UPDATE content.chunks SET text = repeat('Sand. ', 600) || text WHERE seq = 41")
    (source,) = api.ask(QUESTION, reference=True)["sources"]
    assert source["text"].endswith(TIDE)
    assert source["start"] + len(source["text"]) == 3600 + len(TIDE)


def test_a_key_may_be_any_text(api, attach, library):
    library.run("ALTER TABLE content.chunks ADD key text")
    library.run("UPDATE content.chunks SET key = repeat('a/', 150) || E'\\n' || chunk_id")
    attach(library.url, id_column="key")
    assert api.given(QUESTION, reference=True) == [TIDE]


def test_memory_cannot_be_attached_as_reference(api, attach, database_url):
    api.say("My boat is called Pebble.")
    api.embedded()
    with pytest.raises(InvalidInputError, match="no table with a pgvector column"):
        attach(database_url, table="oogway.vectors")


def test_a_read_replica_serves_and_its_absence_costs_only_a_notice(api, attach, library):
    api.say(walk := "I cross the causeway at spring tide.")
    with library.server.replica() as replica:
        attach(replica.url(library.name))
        assert api.given(QUESTION, reference=True) == [walk, TIDE]
    context = api.type(QUESTION, reference=True)
    assert [source["text"] for source in context["sources"]] == [walk]
    assert context["notices"][1:] == ["Reference on, but the library “books” cannot be reached"]


def test_a_slow_library_costs_only_its_own_passages(api, oogway, attach, library, tmp_path):
    (tmp_path / "own.txt").write_text(own := "Stay off the causeway in a spring tide flood.")
    oogway.run("reference", "add", tmp_path)
    attach(library.url, timeout=1)
    assert eventually(lambda: len(api.given(QUESTION, reference=True)) == 2)
    with psycopg.connect(library.url) as blocker:
        blocker.execute("LOCK content.chunks")
        context = api.ask(QUESTION, reference=True)
    assert [source["text"] for source in context["sources"]] == [own]
    assert context["notices"] == ["Reference on: 1 passage, but the library “books” took over 1 s"]
    assert eventually(lambda: len(api.given(QUESTION, reference=True)) == 2)


def test_a_frozen_server_keeps_no_thread(start_service, attach, build, monkeypatch):
    monkeypatch.setattr("oogway.reference.search._THREADS", 1)
    library = build()
    attach(library.url, timeout=1)
    with start_service() as api:
        assert eventually(lambda: api.given(QUESTION, reference=True))
        with library.server.frozen(library.name):
            assert "took over" in api.ask(QUESTION, reference=True)["notices"][0]
            # If the one thread still waited, no new connection could be made.
            assert eventually(lambda: api.given(QUESTION, reference=True))


def test_a_connection_that_was_cut_is_made_again_at_once(api, attach, library):
    attach(library.url)
    assert api.given(QUESTION, reference=True) == [TIDE]
    assert library.server.as_superuser(
        "postgres",
        f"""SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
            WHERE datname = '{library.name}'""",
    )
    assert api.given(QUESTION, reference=True) == [TIDE]


def test_a_library_that_lost_its_index_is_not_scanned(api, oogway, attach, library):
    attach(library.url)
    assert api.given(QUESTION, reference=True) == [TIDE]
    library.run("DROP INDEX content.chunks_hnsw")
    with library.server.logged_statements() as logged:
        (notice,) = api.ask(QUESTION, reference=True)["notices"]
    assert notice == "Reference on, but the library “books” has changed: run oogway doctor"
    assert [statement.split()[0] for statement in logged] == ["SELECT", "EXPLAIN"]
    assert "would not use the index" in " ".join(oogway.run("doctor", expect=1).split())
    library.run("CREATE INDEX anew ON content.chunks USING hnsw (embedding vector_cosine_ops)")
    assert api.given(QUESTION, reference=True) == [TIDE]


def test_the_statement_reads_no_row_once_its_index_is_gone(attach, library):
    found = attach(library.url)
    library.run("DROP INDEX content.chunks_hnsw")
    with library_query.connect(found) as connection:
        given = [str(nomic_vector(QUESTION)), ["content.chunks_hnsw"], None]
        plan = connection.execute(f"EXPLAIN ANALYZE {library_query.statement(found.layout)}", given)
        (scan,) = [row["QUERY PLAN"] for row in plan if "Scan on chunks" in row["QUERY PLAN"]]
    assert "never executed" in scan


def test_another_model_under_the_same_name_is_not_mixed_in(start_service, attach, library, ollama):
    attach(library.url)
    ollama.digest = "2" * 64
    with start_service() as api:
        assert "has changed" in api.ask(QUESTION, reference=True)["notices"][0]
    ollama.refusal = lambda text: "model not found" if text.startswith("search_") else None
    with start_service() as api:
        assert f"lacks its embedder {NOMIC}" in api.ask(QUESTION, reference=True)["notices"][0]


def test_erasing_takes_the_excerpts_that_an_answer_was_given(api, attach, library, tables):
    attach(library.url)
    api.type(QUESTION, reference=True)
    assert TIDE in tables.dump()
    api.post("erase", text="causeway", confirm=True)
    assert "causeway" not in tables.dump()


def test_attaching_again_replaces_and_a_name_is_not_taken_over_unasked(oogway, build, tables):
    first, second = build(), build()
    oogway.run("reference", "attach", first.url, "--name", "old")
    oogway.run("reference", "attach", first.url, "--name", second.name, "--timeout", 2)
    assert "Pass --name" in oogway.run("reference", "attach", second.url, expect=1)
    assert tables.column("SELECT timeout_seconds FROM reference_libraries") == [2]
    assert second.name in oogway.run("reference", "detach", "old", expect=1)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda url: url.replace(PASSWORD, f"{PASSWORD}-wrong"),
        lambda url: url.replace(PASSWORD, f"a@{PASSWORD}"),
        lambda url: url.replace(PASSWORD, f"{PASSWORD}/a"),
        lambda url: url.replace(PASSWORD, f"{PASSWORD}%zz"),
        lambda url: url.replace("postgresql://", ""),
        lambda url: url + "_missing",
    ],
)
def test_a_bad_address_is_explained_without_its_password(server, spoil):
    with pytest.raises(OogwayError, match=r"Write it like|Check that") as refusal:
        connections.connect(spoil(server.url("postgres")), 5)
    assert "sesame" not in str(refusal.value)
