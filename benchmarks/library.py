"""Reference search beside a bare index query, and recall with and without a library.

Three stores hold the same invented archive. One has no library, one has the chunks as its own
documents, and one has them in an attached table on its own server.
"""

import argparse
import random
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from pathlib import Path

import numpy as np
import psycopg
from pgvector import Vector

import libraries
import speed
import synthetic
from harness import Client, home_or_scratch, settings_for
from oogway.domain.vectors import QueryVector
from oogway.inference.embedder import Embedder
from oogway.inference.ollama import Ollama
from oogway.language.retrieval import Question
from oogway.launch import folders, postgres, settings
from oogway.launch.settings import Settings
from oogway.reference.library_query import NEAREST
from oogway.reference.search import CANDIDATES, Reference
from oogway.store.database import Connection, Database, one

_CHATS = 250
_ROUNDS, _WARM_UP = 500, 100
_BARE_ATTACHED = f"""
    SELECT chunk_id, text FROM content.chunks ORDER BY embedding <=> %s::vector LIMIT {NEAREST}"""
_BARE_OWN = f"""
    SELECT id, text FROM (
        SELECT chunk_id AS id FROM reference_vectors WHERE space_id = {{}}
        ORDER BY embedding::vector({synthetic.DIMENSIONS}) <=> %s::vector LIMIT {CANDIDATES}) best
    JOIN reference_chunks USING (id)"""


@dataclass(frozen=True)
class Store:
    settings: Settings
    url: str
    database: Database
    connection: Connection


def open_store(stack: ExitStack, home: Path) -> Store:
    own = settings_for(home)
    url = stack.enter_context(postgres.running(own))
    database = stack.enter_context(Database(url))
    return Store(own, url, database, stack.enter_context(database.apart()))


def by_turns(contenders: dict[str, Callable[[], float]], rounds: int) -> dict[str, list[float]]:
    """In an order that changes, so that all meet the same noise."""
    dice, times = random.Random(0), defaultdict[str, list[float]](list)
    for round in range(_WARM_UP + rounds):
        for name in dice.sample(list(contenders), len(contenders)):
            elapsed = contenders[name]()
            times[name] += [elapsed] if round >= _WARM_UP else []
    return {name: times[name] for name in contenders}


def show(times: dict[str, list[float]]) -> None:
    """The first is the baseline."""
    figures = {name: np.percentile(values, [50, 95]) for name, values in times.items()}
    for name, (p50, p95) in figures.items():
        ratios = "{:.2f} and {:.2f} times".format(*figures[name] / next(iter(figures.values())))
        print(f"  {name:34} p50 {p50:5.1f} ms, p95 {p95:5.1f} ms, {ratios}", flush=True)


def searches(
    reference: Reference, bare: Callable[[str], object], embedder: Embedder, chunks: int
) -> None:
    """No question is asked twice, so that neither finds its pages warmed by the other."""
    dice, hits = random.Random(1), []

    def ask() -> tuple[str, QueryVector]:
        source = synthetic.paragraph(dice.randrange(chunks))
        words = dice.sample([word.strip(".") for word in source.split() if len(word) > 5], 6)
        vector = embedder.question(text := f"What about {' '.join(words)}?")
        assert vector
        return text, vector

    def time_bare() -> float:
        _, vector = ask()
        started = time.perf_counter()
        bare(Vector(vector.values).to_text())
        return (time.perf_counter() - started) * 1000

    def time_search() -> float:
        text, vector = ask()
        started = time.perf_counter()
        found = reference.search(Question(text, lambda: vector))
        elapsed = (time.perf_counter() - started) * 1000
        if found.problems:
            raise SystemExit(found.problems[0])
        hits.append(bool(found.passages))
        return elapsed

    show(by_turns({"bare index query": time_bare, "reference search": time_search}, _ROUNDS))
    print(f"  questions that were given a passage: {np.mean(hits):.0%}")


def recall(clients: dict[str, Client]) -> None:
    now = (synthetic.start_of(_CHATS) + timedelta(1)).isoformat()

    def time_context(client: Client, dice: random.Random, reference: bool) -> float:
        (text,) = speed.messages(dice, _CHATS)["a question"]
        started = time.perf_counter()
        made = client.context(speed.OWNER, text, now=now, reference=reference)
        return (time.perf_counter() - started) * 1000 - float(made["timings"]["embed_ms"])

    contenders: dict[str, Callable[[], float]] = {
        f"{name}, reference {'on' if on else 'off'}": partial(
            time_context, client, random.Random(on), on
        )
        for on in (False, True)
        for name, client in clients.items()
        if not (on and name == "no library")
    }
    show(by_turns(contenders, _ROUNDS))


def run(stack: ExitStack, home: Path, ollama_url: str, chunks: int) -> None:
    stores = {name: open_store(stack, home / name) for name in ("no library", "own", "attached")}
    own, attached = stores["own"], stores["attached"]
    libraries.add_documents(own.connection, speed.environment_of(own.settings, ollama_url), chunks)
    clients = {}
    for name, store in stores.items():
        clients[name], _ = stack.enter_context(speed.serving(store.settings, ollama_url))
        speed.grow(clients[name], store.connection, _CHATS)
    libraries.await_graph(own.connection)
    url = libraries.copy_to_attach(own.connection, attached.url)
    environment = speed.environment_of(attached.settings, ollama_url)
    subprocess.run([speed.PROGRAM, "reference", "attach", url], env=environment, check=True)

    ollama = stack.enter_context(Ollama(ollama_url))
    table = stack.enter_context(psycopg.connect(url, autocommit=True))
    for connection in (table, own.connection):
        # Left alone, the planner may not take the index.
        connection.execute("SET enable_seqscan = off; SET enable_sort = off; SET jit = off")
    in_own = _BARE_OWN.format(one(own.connection, "SELECT max(id) FROM spaces")["max"])
    bare: dict[str, Callable[[str], object]] = {
        "attached": lambda vector: table.execute(_BARE_ATTACHED, [vector]).fetchall(),
        "own": lambda vector: own.connection.execute(in_own, [vector]).fetchall(),
    }
    for name, query in bare.items():
        print(f"\n{name}, {chunks:,} chunks")
        reference = Reference(stores[name].database, ollama)
        searches(reference, query, Embedder(ollama, synthetic.MODEL), chunks)
        reference.close()
    print(f"\n/v1/context on {_CHATS * synthetic.TURNS_OF_A_CHAT:,} turns")
    recall(clients)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chunks", type=int, nargs="?", default=200_000)
    parser.add_argument("--home", type=Path, help="keep the stores here, to load them only once")
    given = parser.parse_args()
    with home_or_scratch(given.home) as home, synthetic.ollama() as url, ExitStack() as stack:
        folders.prepare_folders(settings.load().model_copy(update={"home": home}))
        run(stack, home, url, given.chunks)


if __name__ == "__main__":
    main()
