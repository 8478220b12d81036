"""An embedder that gives vectors of the wrong size for a while, and stores that hold such."""

from collections import Counter

import pytest

from oogway.domain.errors import UnavailableError
from oogway.inference.embedder import Embedder
from oogway.inference.ollama import Ollama
from oogway.recall.pipeline import BY_WORDS_ONLY
from oogway.store import hnsw
from oogway.store.database import Database
from oogway.transfer import backup
from oogway.writeback import embedding
from oogway.writeback.embedding import EmbeddingWork
from tests.support.documents import add_documents
from tests.support.standin import EMBEDDER, vector_of
from tests.support.tools import eventually

BIKE, CELLO = "The bike is in the cellar.", "Ivo teaches cello on Fridays."
MANUAL, LEAFLET = "Drain the impeller before frost.", "Descale the kettle with vinegar."
COMPLAINT = "vectors of 64 values in place of 128"


@pytest.fixture
def shorten(ollama, oogway):
    """Takes which texts are to get 64 values, or None for no text."""

    def set_fault(hits, size=64):
        ollama.vector_of = lambda text: vector_of(text, size if hits and hits(text) else 128)

    oogway.set(embed_model=EMBEDDER)
    set_fault(None)
    return set_fault


def held(tables):
    query = "SELECT vector_dims(embedding) FROM {}"
    return Counter(
        tables.column(" UNION ALL ".join(map(query.format, ("vectors", "reference_vectors"))))
    )


def cut_short(tables, table, rows="true"):
    tables.rows(f"UPDATE {table} SET embedding = (embedding::real[])[1:64]::vector WHERE {rows}")


def problems(api):
    return " ".join(api.get("status")["problems"])


def mended(api, tables, count):
    eventually(lambda: held(tables) == {128: count} and not problems(api))
    assert api.given("My bicycle?") == [BIKE]


@pytest.mark.parametrize(
    "hits",
    [lambda _: True, lambda text: text.startswith("passage: "), lambda text: "kettle" in text],
    ids=["every text", "passages", "one chunk"],
)
def test_short_vectors_are_refused_and_made_again(shorten, start_service, tables, tmp_path, hits):
    with start_service(distil_model="none") as api:
        api.say(BIKE)
        api.embedded()
        shorten(hits)
        api.say(CELLO)
        add_documents(tables.url, tmp_path, LEAFLET)
        eventually(lambda: COMPLAINT in problems(api))
        assert api.given("When does Ivo teach cello?") == [CELLO]
        assert api.given("Do I descale with vinegar?", reference=True) == [LEAFLET]
        assert held(tables).keys() == {128}
        shorten(None)
        mended(api, tables, 3)


def test_a_short_question_is_searched_by_words_and_everyone_is_told(
    shorten, start_service, tables, oogway
):
    with start_service(distil_model="none") as api:
        api.say(BIKE)
        api.embedded()
        shorten(lambda text: text.startswith("query: "))
        context = api.ask("Where is my bike?")
        assert [source["text"] for source in context["sources"]] == [BIKE]
        assert BY_WORDS_ONLY in context["notices"]
        assert COMPLAINT in problems(api)
        shorten(None)
        mended(api, tables, 1)
    shorten(lambda _: True)
    assert COMPLAINT in " ".join(oogway.run("doctor", expect=1).split())


@pytest.mark.parametrize("size", [64, 256])
def test_the_first_answers_after_a_start_are_held_to_the_store(
    shorten, start_service, tables, size
):
    with start_service(distil_model="none") as api:
        api.say(BIKE)
        api.embedded()
    shorten(lambda _: True, size)
    with start_service(distil_model="none") as api:
        api.say(CELLO)
        context = api.ask("Where is my bike?")
        assert [source["text"] for source in context["sources"]] == [BIKE]
        assert BY_WORDS_ONLY in context["notices"]
        assert f"{size} values in place of 128" in problems(api)
        assert held(tables) == {128: 1}
        shorten(None)
        mended(api, tables, 2)


def test_a_store_that_holds_two_sizes_works_at_once_and_mends_itself(
    shorten, start_service, tables, tmp_path, oogway
):
    add_documents(tables.url, tmp_path, MANUAL, LEAFLET)
    with start_service(distil_model="none") as api:
        api.say(BIKE, CELLO)
        eventually(lambda: held(tables) == {128: 4})
    cut_short(tables, "vectors")
    cut_short(tables, "reference_vectors", "chunk_id = 1")
    assert "holds 3 vectors of the wrong size" in oogway.run("doctor", expect=1)
    with Database(tables.url) as database:
        with database.snapshot() as connection:
            backup.back_up(connection, tmp_path / "backup.zip", lambda *_: None)
        with start_service(distil_model="none") as api:
            messages = [{"role": "user", "content": "Where is my bike?"}]
            first = api.send("context", chat_id="now", messages=messages, reference=True)
            assert [source["text"] for source in first.json()["sources"]] == [BIKE]
            mended(api, tables, 4)
            with database.transaction() as connection:
                backup.restore(connection, tmp_path / "backup.zip", lambda *_: None)
            mended(api, tables, 4)


def test_an_embedder_that_keeps_to_another_size_is_believed_in_the_end(
    shorten, ollama, tables, tmp_path, monkeypatch
):
    """All that is stored was made during the fault, and has been indexed."""
    monkeypatch.setattr(hnsw, "LARGEST_SCANNED", 0)
    add_documents(tables.url, tmp_path, MANUAL, LEAFLET)
    shorten(lambda _: True)
    with Database(tables.url) as database, Ollama(ollama.url) as client:
        work = EmbeddingWork(database, Embedder(client, EMBEDDER))
        work.step()
        work.build_indexes()
        shorten(None)
        work = EmbeddingWork(database, Embedder(client, EMBEDDER))
        with pytest.raises(UnavailableError, match="128 values in place of 64"):
            work.step()
        assert held(tables) == {64: 2}
        monkeypatch.setattr(embedding, "PATIENCE_SECONDS", 0)
        work.step()
        work.build_indexes()
    assert held(tables) == {128: 2}
    (graph,) = tables.column("SELECT indexdef FROM pg_indexes WHERE indexname ~ 'reference_graph'")
    assert "vector(128)" in graph


@pytest.mark.parametrize(
    ("stored", "given", "declared", "before", "expected"),
    [
        ({}, 64, 128, 0, 128),
        ({}, 256, 128, 0, 128),
        ({}, 64, None, 128, 128),
        ({}, 128, None, 64, 128),
        ({64: 9}, 128, 128, 64, 128),
        ({64: 9, 128: 1}, 64, 128, 0, 128),
        ({128: 9, 256: 1}, 128, None, 0, 128),
        # A model whose last layer gives another size than its file declares.
        ({256: 9}, 256, 128, 0, 256),
    ],
)
def test_a_size_is_judged_by_what_ollama_declares_and_then_by_the_store(
    stored, given, declared, before, expected
):
    assert embedding.expected_size(Counter(stored), given, declared, before) == expected
