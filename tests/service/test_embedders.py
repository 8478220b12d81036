"""Changing the embedder, on one machine and midway through a change on two."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from oogway.domain.archive import Chat, Turn
from oogway.inference.embedder import Embedder
from oogway.inference.ollama import Ollama
from oogway.observatory import chart, stars
from oogway.observatory.chart import read_vectors
from oogway.store import hnsw, jobs, vectors
from oogway.store.database import Database
from oogway.transfer import backup
from oogway.writeback.archive import Archive
from oogway.writeback.embedding import BATCH, EmbeddingWork
from tests.support.curiosity import IDEA, LEAVES, SALT, CuriosityPasses
from tests.support.documents import add_documents
from tests.support.standin import EMBEDDER, vector_of
from tests.support.tools import eventually

OLD, NEW = EMBEDDER, "e5-wide:latest"
PLOTS = [f"Plot {n} has leeks." for n in range(3 * BATCH)]
MANUAL = "Drain the impeller before frost."


@pytest.fixture(autouse=True)
def two_embedders(ollama):
    ollama.models[NEW] = 1e8
    ollama.embedders = {OLD: lambda t: vector_of(t, 384), NEW: lambda t: vector_of(t, 768)}


class Store:
    """Workers that are stepped by hand. A new one is a restart."""

    def __init__(self, database, client, ollama, tables):
        self.database, self._client, self._ollama, self._tables = database, client, ollama, tables

    def worker(self, model, is_busy=bool):
        return EmbeddingWork(self.database, Embedder(self._client, model), is_busy)

    def run(self, *workers):
        while sum(worker.step() + worker.build_indexes() for worker in workers):
            pass

    def say(self, *texts):
        with self.database.transaction() as connection:
            said = [Turn(text, "user", text, datetime.now(UTC)) for text in texts]
            Archive(connection, Chat("ada", texts[0])).add(said)

    def waiting(self):
        with self.database.transaction() as connection:
            return jobs.backlog(connection, *jobs.EMBEDDING).waiting

    def embedded(self, model):
        """The stored texts that went to this model, in order."""
        sent = (body for body in self._ollama.sent("/api/embed") if body["model"] == model)
        stored = self._tables.column(
            "SELECT text FROM passages UNION SELECT text FROM reference_chunks"
        )
        texts = (text.removeprefix("passage: ") for body in sent for text in body["input"])
        return [text for text in texts if text in stored]

    def held(self):
        """How many vectors of each length each space has."""
        rows = self._tables.rows(
            """SELECT space_id, vector_dims(embedding) FROM vectors UNION ALL
               SELECT space_id, vector_dims(embedding) FROM reference_vectors ORDER BY 1"""
        )
        return [(size, n) for (_, size), n in Counter(tuple(r.values()) for r in rows).items()]

    def unused(self, model, since):
        query = "UPDATE spaces SET used_at = now() - %s::interval WHERE model = %s"
        self._tables.rows(query, since, model)


@pytest.fixture
def store(database_url, ollama, tables, tmp_path):
    """With 24 turns and a document, all embedded by the old model."""
    with Database(database_url) as database, Ollama(ollama.url) as client:
        store = Store(database, client, ollama, tables)
        store.say(*PLOTS)
        add_documents(database_url, tmp_path, MANUAL)
        store.run(store.worker(OLD))
        yield store


def test_recall_works_before_during_and_after_a_change(start_service, ollama, tables, tmp_path):
    bike, cello = "The bike is in the cellar.", "Ivo teaches cello on Fridays."
    add_documents(tables.url, tmp_path, MANUAL)
    with start_service(distil_model="none") as api:
        api.say(bike, *PLOTS, cello)
        api.remember("I keep bees.")
        api.embedded()

    allowed, wide = threading.Semaphore(0), ollama.embedders[NEW]

    def held_up(text):
        if text.removeprefix("passage: ") in (bike, *PLOTS, cello, "I keep bees.", MANUAL):
            assert allowed.acquire(timeout=60)
        return wide(text)

    def given(question):
        messages = [{"role": "user", "content": question}]
        context = api.send("context", chat_id="now", messages=messages, reference=True).json()
        return [source["text"] for source in context["sources"]]

    ollama.embedders[NEW] = held_up
    with start_service(distil_model="none", embedder=NEW) as api:
        for waiting, next_up in ((28, BATCH), (28 - BATCH, 28 - BATCH), (0, 1)):
            eventually(lambda: api.get("status")["pending"]["embed"] == waiting)  # noqa: B023
            assert given("Where is my bike?") == [bike]
            assert given("When does Ivo teach cello?") == [cello]
            assert given("Do I keep bees?") == ["I keep bees."]
            assert given("When do I drain the impeller?") == [MANUAL]
            assert given("Who has painted the ceiling of the Sistine Chapel?") == []
            # By meaning alone, so only once it has a vector of the new model's.
            assert given("My bicycle?") == ([] if waiting else [bike])
            allowed.release(next_up)
        assert api.get("status")["problems"] == []


def test_a_restart_goes_on_where_it_stopped_with_the_newest_first(store):
    store.worker(NEW).step()
    assert store.waiting() == 25 - BATCH
    store.run(store.worker(NEW))
    assert store.embedded(NEW) == [*reversed(PLOTS), MANUAL]
    assert store.held() == [(384, 25), (768, 25)]


def test_todays_words_go_first_and_only_they_are_embedded_during_a_chat(store):
    chatting = []
    worker = store.worker(NEW, lambda: bool(chatting))
    worker.step()
    store.say("The kettle is broken.")
    worker.step()
    assert store.embedded(NEW)[BATCH:] == ["The kettle is broken."]
    chatting.append(True)
    store.say("The kettle is mended.")
    store.run(worker)
    assert store.embedded(NEW)[BATCH + 1 :] == ["The kettle is mended."]
    assert store.waiting() == 25 - BATCH


def test_going_back_embeds_only_what_was_said_since_and_nothing_stays_waiting(store):
    worker = store.worker(NEW)
    store.say("The kettle is broken.")
    worker.step()
    worker.step()
    store.run(store.worker(OLD))
    assert store.embedded(OLD)[25:] == ["The kettle is broken."]
    assert store.waiting() == 0
    store.run(store.worker(NEW))
    assert len(store.embedded(NEW)) == 26
    store.run(store.worker(OLD))
    with store.database.transaction() as connection:
        assert stars.watermarks(connection, "ada").embedder == OLD


def test_a_model_pulled_anew_under_its_name_is_another_space_at_once(store, ollama):
    worker = store.worker(OLD)
    store.run(worker)
    with Ollama(ollama.url) as client:
        asker = Embedder(client, OLD)
        asker.question("Leeks?")
        ollama.digest, ollama.embedders[OLD] = "2" * 64, lambda text: vector_of(text, 512)
        vector = asker.question("Leeks?")
    assert (vector.space.digest, len(vector.values)) == (ollama.digest, 512)
    store.say("The kettle is broken.")
    store.run(worker)
    assert store.held() == [(384, 25), (512, 26)]


def test_two_workers_with_different_embedders_leave_each_other_no_gap(store, tmp_path, tables):
    old, new = store.worker(OLD), store.worker(NEW)
    new.step()
    for number, first in enumerate([old, new, old]):
        store.say(f"Kettle {number} is broken.")
        add_documents(tables.url, tmp_path, f"Descale kettle {number}.")
        store.run(first)
    store.run(old, new)
    assert store.held() == [(384, 31), (768, 31)]
    assert len(store.embedded(OLD)) == len(store.embedded(NEW)) == 31
    assert store.waiting() == 0


def test_a_worker_that_starts_while_another_finishes_a_job_misses_nothing(
    store, tables, monkeypatch
):
    old, new, save = store.worker(OLD), store.worker(NEW), vectors.save
    store.say("The kettle is broken.")
    blocked = (
        "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event = %s"
    )

    def save_once_the_other_has_begun(*arguments):
        monkeypatch.undo()
        started.append(other := thread.submit(new.step))
        eventually(lambda: other.done() or tables.rows(blocked, "advisory"))
        return save(*arguments)

    started = []
    monkeypatch.setattr(vectors, "save", save_once_the_other_has_begun)
    with ThreadPoolExecutor(1) as thread:
        old.step()
        started[0].result()
    store.run(new)
    assert store.held() == [(384, 26), (768, 26)]


def test_the_jobs_of_a_worker_that_went_silent_stop_waiting_until_it_is_back(store):
    old, new = store.worker(OLD), store.worker(NEW)
    old.step()
    new.step()
    store.run(old)
    assert store.waiting() == 25 - BATCH
    store.unused(NEW, "11 minutes")
    store.run(old)
    assert store.waiting() == 0
    store.run(new)
    assert store.held() == [(384, 25), (768, 25)]


def test_an_old_space_goes_with_its_graphs_after_a_month_and_can_come_back(
    store, tables, monkeypatch
):
    monkeypatch.setattr(hnsw, "LARGEST_SCANNED", 0)
    monkeypatch.setattr("oogway.store.vectors._CLEARED_AT_ONCE", 10)
    built = "SELECT right(indexname, 3) FROM pg_indexes WHERE indexname ~ 'graph' ORDER BY 1"
    old, new = store.worker(OLD), store.worker(NEW)
    store.run(old)
    olds = tables.column(built)
    store.unused(OLD, "31 days")
    new.step()
    new.build_indexes()
    assert store.held() == [(384, 25), (768, BATCH)]
    store.unused(OLD, "29 days")
    store.run(new)
    assert store.held() == [(384, 25), (768, 25)]
    both = tables.column(built)
    assert (len(olds), len(both)) == (2, 4)

    store.unused(OLD, "31 days")
    store.run(new)
    assert store.held() == [(768, 25)]
    assert set(tables.column(built)) == set(both) - set(olds)
    store.run(old)
    assert store.held() == [(384, 25), (768, 25)]
    assert tables.column(built) == both


def test_after_a_restore_a_running_worker_fills_its_own_space(store, tmp_path):
    old, new, file = store.worker(OLD), store.worker(NEW), tmp_path / "backup.zip"
    old.step()
    store.say("The kettle is broken.")
    new.step()
    with store.database.snapshot() as connection:
        backup.back_up(connection, file, lambda *_: None)
    store.run(old, new)
    with store.database.transaction() as connection:
        backup.restore(connection, file, lambda *_: None)
    store.run(old, new)
    assert store.held() == [(384, 26), (768, 26)]


def test_a_restore_does_not_bring_a_cleared_space_back_for_good(store, tmp_path):
    store.worker(NEW).step()
    with store.database.snapshot() as connection:
        backup.back_up(connection, tmp_path / "backup.zip", lambda *_: None)
    store.unused(NEW, "31 days")
    store.run(old := store.worker(OLD))
    with store.database.transaction() as connection:
        backup.restore(connection, tmp_path / "backup.zip", lambda *_: None)
    store.run(old)
    assert (store.held(), store.waiting()) == ([(384, 25)], 0)


def test_curiosity_and_the_sky_work_with_4096_dimensions(store, ollama, tables, monkeypatch):
    monkeypatch.setattr(hnsw, "LARGEST_SCANNED", 10)
    ollama.digest, ollama.embedders[OLD] = "2" * 64, lambda text: vector_of(text, 4096)
    store.say(LEAVES)
    store.say(SALT)
    store.run(store.worker(OLD))
    with CuriosityPasses(tables.url, ollama) as nights:
        nights.model.links(LEAVES, SALT, IDEA)
        report = nights.run()
    assert [proposal.text for proposal in report.proposals] == [IDEA]
    assert report.shortlist.material.closeness.max() > 0
    with store.database.snapshot() as connection:
        light = read_vectors(connection, "ada", stars.watermarks(connection, "ada"))
    assert light.vectors.shape == (26, 4096)
    assert chart.sketch(light, []).pca.std() > 0
