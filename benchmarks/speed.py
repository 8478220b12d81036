"""The time that /v1/context takes as an archive grows, beside one bare statement of SQL.

It runs `oogway serve` on an invented archive, which it loads through /v1/turns.
"""

import argparse
import os
import random
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from typing import Any

import numpy as np
import psutil

import synthetic
from bare import Bare
from harness import ANSWERER, Client, home_or_scratch, settings_for
from oogway.launch import folders, settings, stack
from oogway.launch.processes import LOOPBACK, answers, free_port
from oogway.launch.settings import Settings
from oogway.store import hnsw, owners
from oogway.store.database import Connection, one

PROGRAM = str(Path(sys.executable).with_name("oogway"))
OWNER = "ada"
_ROUNDS, _WARM_UP = 150, 15
_ORDINARY = ("a question", "a whole message")


def environment_of(own: Settings, ollama_url: str, **more: str) -> dict[str, str]:
    chosen = {"HOME": str(own.home), "DATABASE_URL": "", "OLLAMA_URL": ollama_url} | more
    chosen |= {
        "CHAT_MODEL": synthetic.MODEL,
        "EMBED_MODEL": synthetic.MODEL,
        "DISTIL_MODEL": "none",
    }
    return os.environ | {f"OOGWAY_{name}": value for name, value in chosen.items()}


@contextmanager
def serving(own: Settings, ollama_url: str) -> Iterator[tuple[Client, psutil.Process]]:
    port, token = free_port(), owners.new_token()
    environment = environment_of(own, ollama_url, TOKEN=token)
    command = [PROGRAM, "serve", "--port", str(port)]
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        try:
            while not answers(f"http://{LOOPBACK}:{port}/health"):
                if process.poll() is not None:
                    raise SystemExit("The service did not start.")
                time.sleep(0.2)
            (service,) = psutil.Process(process.pid).children()
            yield Client(f"http://{LOOPBACK}:{port}", token), service
        finally:
            process.terminate()


def grow(client: Client, connection: Connection, chats: int) -> None:
    held = one(connection, "SELECT count(*) FROM chats WHERE owner = %s AND id <> 'new'", [OWNER])[
        "count"
    ]
    started = time.perf_counter()
    for number in range(held, chats):
        client.archive(OWNER, str(number), synthetic.chat(number))
    archived = time.perf_counter()
    client.wait_for_vectors()
    while hnsw.unindexed_passages(connection, one(connection, "SELECT max(id) FROM spaces")["max"]):
        time.sleep(1)
    if added := (chats - held) * synthetic.TURNS_OF_A_CHAT:
        rates = (added / (end - started) for end in (archived, time.perf_counter()))
        print("turns a second: {:.0f} archived, {:.0f} with their vectors".format(*rates))
        # As autovacuum would within minutes.
        connection.execute("VACUUM ANALYZE passages, postings, terms, turns, vectors, jobs")


def messages(dice: random.Random, chats: int) -> dict[str, list[str]]:
    """Each kind, as the user's messages in a new chat."""

    def said(number: int) -> str:
        return str(dice.choice(synthetic.chat(number)[::2])["text"])

    def about(number: int, count: int) -> str:
        words = [word.strip(".") for word in said(number).split() if len(word) > 5]
        return " ".join(dice.sample(words, min(count, len(words))))

    one, other = dice.randrange(chats), dice.randrange(chats)
    day = synthetic.start_of(one)
    return {
        "a question": [f"What did I say about {about(one, 5)}?"],
        "a whole message": [f"I {said(other)}"],
        "with a date": [f"What did I say about {about(one, 3)} in {day:%B %Y}?"],
        "a follow-up": [f"What is my {about(other, 3)}?", f"And the {about(other, 1)}?"],
        "in two parts": [f"What is my {about(one, 3)} and where is my {about(other, 3)}?"],
    }


def measure(client: Client, bare: Bare, chats: int) -> dict[str, list[float]]:
    """The two take turns, so that both meet the same noise."""
    times: dict[str, list[float]] = defaultdict(list)
    dice, now = random.Random(chats), synthetic.start_of(chats) + timedelta(1)
    supplied = 0
    for round in range(_WARM_UP + _ROUNDS):
        if round == _WARM_UP:
            times.clear()
        for kind, texts in messages(dice, chats).items():
            chat = [{"role": "user", "content": text} for text in texts]
            started = time.perf_counter()
            made: Any = client.post(
                "context", OWNER, chat_id="new", messages=chat, now=now.isoformat(), **ANSWERER
            )
            elapsed = (time.perf_counter() - started) * 1000 - made["timings"]["embed_ms"]
            times[kind].append(elapsed)
            if kind in _ORDINARY:
                supplied += bool(made["sources"])
                times["/v1/context"].append(elapsed)
                parameters = bare.parameters(texts[-1], synthetic.vector(texts[-1]))
                started = time.perf_counter()
                bare.search(parameters)
                times["bare statement"].append((time.perf_counter() - started) * 1000)
    print(f"messages that were given notes: {supplied / 2 / (_WARM_UP + _ROUNDS):.0%}")
    return times


def at_size(turns: int, home: Path, ollama_url: str) -> float:
    """Prints the figures for one store, and returns the p95 of /v1/context."""
    print(f"\n{turns:,} turns", flush=True)
    own = settings_for(home)
    with (
        stack.database(own) as database,
        database.apart() as connection,
        serving(own, ollama_url) as (client, process),
    ):
        grow(client, connection, chats := turns // synthetic.TURNS_OF_A_CHAT)
        times = measure(client, Bare(connection), chats)
        print(f"service and worker: {process.memory_info().rss / 1e6:.0f} MB")
    p95 = {kind: float(np.percentile(values, 95)) for kind, values in times.items()}
    for kind in sorted(times):
        figures = f"p50 {np.median(times[kind]):5.1f} ms, p95 {p95[kind]:5.1f} ms"
        print(f"{kind:16} {figures}, {p95[kind] / p95['bare statement']:.2f} times the bare one")
    return p95["/v1/context"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("turns", type=int, nargs="*", default=[10_000, 100_000], help="the sizes")
    parser.add_argument("--home", type=Path, help="keep the stores here, to load them only once")
    given = parser.parse_args()
    with home_or_scratch(given.home) as home, synthetic.ollama() as url:
        folders.prepare_folders(settings.load().model_copy(update={"home": home}))
        p95 = [at_size(turns, home / str(turns), url) for turns in given.turns]
    print(f"\np95 of /v1/context at the last size, over that at the first: {p95[-1] / p95[0]:.2f}")


if __name__ == "__main__":
    main()
