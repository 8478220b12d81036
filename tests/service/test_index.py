"""The index may be slow to find a row, but may never lose one."""

import random
from datetime import UTC, datetime

import pytest
from psycopg.errors import UniqueViolation

from oogway.domain.archive import Chat, Turn
from oogway.inference.embedder import Embedder
from oogway.inference.ollama import Ollama
from oogway.review import audit
from oogway.store import hnsw, jobs
from oogway.store.database import Database
from oogway.writeback.archive import Archive
from oogway.writeback.embedding import EmbeddingWork
from tests.support.api import Api
from tests.support.documents import add_documents
from tests.support.standin import EMBEDDER, vector_of
from tests.support.tools import eventually

# Found by meaning alone: the stand-in embedder takes a bicycle for a bike.
BIKE, QUESTION = "The bike is in the cellar behind some boxes.", "bicycle"
# An index is built by chance, and can lose a row that is far from all others. This is near to all.
HUB = "The bike is in a box."


def has_an_index(tables):
    query = "SELECT 1 FROM pg_index WHERE indexrelid::regclass::text LIKE 'graph%' AND indisvalid"
    return eventually(lambda: tables.rows(query), seconds=300)


def filler(count, word=""):
    dice = random.Random(1)
    others = [f"item{n}" for n in range(900) if vector_of(f"item{n}") != vector_of("bike")]
    return [" ".join([word, *dice.sample(others, 2)]) for _ in range(count)]


@pytest.fixture
def small_indexes(monkeypatch):
    monkeypatch.setattr(hnsw, "LARGEST_SCANNED", 50)


@pytest.fixture
def embedded_past(database_url, ollama):
    """Before any service runs, whose small batches and growing graph take many times as long."""

    def add(chat_id, texts, year):
        at = datetime(year, 1, 1, 10, tzinfo=UTC)
        turns = [Turn(str(n), "user", t, at, follows_previous=True) for n, t in enumerate(texts)]
        with database.transaction() as connection:
            Archive(connection, Chat("ada", chat_id)).add(turns)
            # These tests are of vectors alone.
            jobs.drop(connection, "read", "ada")
        while work.step(size=1000):
            pass

    with Database(database_url) as database, Ollama(ollama.url) as client:
        work = EmbeddingWork(database, Embedder(client, EMBEDDER))
        yield add


def test_an_owner_with_five_turns_finds_all_beside_one_with_ten_thousand(
    embedded_past, start_service, tables
):
    many = filler(10_000, "bike")
    for first in range(0, len(many), 500):
        embedded_past(str(first), many[first : first + 500], 2024)
    five = [f"The bike {place}." for place in ("leans", "rusts", "squeaks", "shines", "waits")]
    with start_service() as api:
        assert has_an_index(tables)
        other = Api(api.url, owner="bob")
        other.say(*five)
        assert sorted(other.found(QUESTION)) == sorted(five)
        assert len(api.found(QUESTION, limit=300)) == 300


def test_a_large_archive_is_searched_through_its_index(small_indexes, api, tables):
    api.say(*filler(300), HUB)
    api.embedded()
    assert has_an_index(tables)
    used = "SELECT sum(idx_scan) FROM pg_stat_user_indexes WHERE indexrelname LIKE 'graph%'"
    assert eventually(lambda: api.found(QUESTION)[0] == HUB and tables.column(used)[0])


def test_what_lies_behind_a_thousand_later_private_or_erased_rows_is_found(
    small_indexes, embedded_past, start_service, tables
):
    def first(**only):
        return [api.found(query, **only)[0] for query in (QUESTION, "bike")]

    embedded_past("bike", [BIKE], 2020)
    embedded_past("far", filler(100), 2020)
    embedded_past("near", filler(1200, "my bike is a bike bike"), 2024)
    with start_service() as api:
        assert has_an_index(tables)
        assert BIKE not in api.found(QUESTION)
        assert first(as_of="2021-01-01T00:00Z") == [BIKE, BIKE]

        api.command("/private", "near")
        assert first() == [BIKE, BIKE]
        api.command("/private off", "near")
        assert BIKE not in api.found(QUESTION)

        api.post("erase", chat_id="near", confirm=True)
        assert first() == [BIKE, BIKE]


def test_an_index_whose_build_was_cut_off_is_built_again(small_indexes, start_service, tables):
    with start_service() as api:
        api.say(*filler(100), HUB)
        assert has_an_index(tables)
    (name,) = tables.column("SELECT indexname FROM pg_indexes WHERE indexname LIKE 'graph%'")
    tables.rows(f"DROP INDEX {name}")
    failing = f"CREATE UNIQUE INDEX CONCURRENTLY {name} ON vectors (owner)"
    with (
        Database(tables.url) as database,
        database.apart() as apart,
        pytest.raises(UniqueViolation),
    ):
        apart.execute(failing)
    with start_service() as api:
        assert has_an_index(tables)
        assert api.found(QUESTION)[0] == HUB


def test_an_owners_id_is_text_in_the_definition_of_an_index(small_indexes, api, tables):
    odd = Api(api.url, owner="o'hara %s %(x)s {0} \\")
    odd.say(*filler(100), HUB)
    assert has_an_index(tables)
    assert odd.found(QUESTION)[0] == HUB


@pytest.mark.parametrize("size", [2560, 4096])
def test_vectors_too_long_for_pgvectors_index_are_indexed_too(
    small_indexes, start_service, ollama, tables, tmp_path, size
):
    # All the meaning lies at the end, where a graph of the first 2,000 dimensions would miss it.
    ollama.vector_of = lambda text: [0.0] * (size - 256) + vector_of(text)
    add_documents(tables.url, tmp_path, *filler(51), HUB)
    used = "SELECT count(*) FROM pg_stat_user_indexes WHERE indexrelname ~ 'graph' AND idx_scan > 0"
    with start_service(distil_model="none") as api:
        api.say(*filler(51), HUB)
        api.embedded()
        built = "SELECT 1 FROM pg_index WHERE indexrelid::regclass::text ~ 'graph' AND indisvalid"
        eventually(lambda: len(tables.rows(built)) == 2)
        assert api.found(QUESTION)[0] == HUB
        sources = api.ask(QUESTION, reference=True)["sources"]
        assert [s["text"] for s in sources if s["type"] == "reference"] == [HUB]
        assert api.get("status")["problems"] == []
    # The index alone finds it, without the ranking by whole vectors.
    folded = f"""SELECT text FROM vectors JOIN passages ON id = passage_id
                 ORDER BY {hnsw.distance(size).replace("%(vector)s", "%s")} LIMIT 1"""
    asked = [str(ollama.vector_of(QUESTION))] * folded.count("%s")
    assert tables.column(folded, *asked) == [HUB]
    # The counts come in as the service's connections close.
    eventually(lambda: tables.column(used) == [2])


def test_the_counts_follow_erasure_and_are_verified_and_rebuilt(api, tables):
    api.say("The zither is warped.", "The drum is warped.")
    api.post("erase", text="zither", confirm=True)
    assert "zither" not in tables.dump()
    tables.rows("UPDATE terms SET holders = 7")
    with Database(tables.url) as database, database.transaction() as connection:
        assert audit.verify(connection, "ada").derived == ["the search index has wrong counts"]
        audit.rebuild(connection, "ada")
        assert audit.verify(connection, "ada").derived == []
