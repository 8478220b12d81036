"""How processor time and memory grow with the input, from the usual size to near the limit.

Each size is ten times the one before, so a step of 10 is linear, and one of 100 is quadratic. The
time is Oogway's, the caller's and PostgreSQL's. No worker runs, and so nothing is embedded.
"""

import argparse
import asyncio
import base64
import itertools
import json
import random
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC
from functools import partial
from pathlib import Path
from typing import Any

import httpx
import psutil

import synthetic
from harness import settings_for
from oogway.chat.runtime import Runtime
from oogway.domain import limits
from oogway.inference.embedder import Embedder
from oogway.inference.ollama import Ollama
from oogway.launch import stack
from oogway.service.app import create_app
from oogway.transfer import sources
from oogway.transfer.feed import Feed, Reader
from oogway.transfer.importer import Importer

SIZES = [int(0.96 * limits.MESSAGE_BYTES) // 10**power for power in (3, 2, 1, 0)]
COUNTS = [limits.TURNS_A_REQUEST // 10**power for power in (3, 2, 1, 0)]
# A processor's clock may tick only every 10 ms, so what is quick is repeated.
_LEAST_SECONDS = 0.2

Act = Callable[[], object]
# Each run has a number, which makes its owner and its text new, so that no cache can help.
_numbers = itertools.count()


def _joined(piece: Callable[[int], str], size: int) -> str:
    pieces: list[str] = []
    length = 0
    while length < size:
        pieces.append(piece(len(pieces)))
        length += len(pieces[-1].encode())
    return "".join(pieces).encode()[:size].decode(errors="ignore")


def _chinese(number: int) -> str:
    """Of 3,000 characters, a few of which are far commoner than the rest."""
    dice = random.Random(number)
    return "".join(chr(0x4E00 + int(3000 ** dice.random())) for _ in range(20)) + "。"


TEXTS: dict[str, Callable[[int], str]] = {
    "prose": lambda number: synthetic.paragraph(number) + "\n\n",
    "Chinese": _chinese,
    "no spaces": lambda number: base64.b64encode(random.Random(number).randbytes(300)).decode(),
    "one character": lambda _: "a" * 100,
    "many markers": lambda _: "So [1], [2, 3] and `[4]` $x [5] \\( ```",
    "many cue words": lambda _: "set password for a key token pin bearer is ",
    "many secrets": lambda number: f"My password is hunter{number}x. ",
}


class Bench:
    def __init__(self, runtime: Runtime, home: Path) -> None:
        self._runtime, self._home = runtime, home
        self._app = create_app(runtime, "token")

    def seconds(self, prepare: Callable[[], Act]) -> float:
        spent, runs = 0.0, 0
        while spent < _LEAST_SECONDS:
            act, backends = prepare(), self._backends()
            started = time.process_time()
            act()
            spent += time.process_time() - started
            spent += sum(now - backends.get(id, 0) for id, now in self._backends().items())
            runs += 1
        return spent / runs

    def turns(self, texts: list[str]) -> Act:
        return self._request("turns", turns=_turns(texts))

    def context(self, texts: list[str]) -> Act:
        messages = [{"role": turn["role"], "content": turn["text"]} for turn in _turns(texts)]
        model = {"model_is_local": True, "num_ctx": 8192}
        return self._request("context", messages=messages, user_message_id="u", **model)

    def exchanges(self, texts: list[str]) -> Act:
        return self._request("exchanges", user_message_id="u", answer_id="a", text=texts[0])

    def transcript(self, texts: list[str]) -> Act:
        labels = {"user": "You said:", "assistant": "ChatGPT said:"}
        turns = _turns([*texts, "I see.", "Good."])
        file = self._home / "chat.txt"
        file.write_text("".join(f"{labels[t['role']]}\n{t['text']}\n" for t in turns), "utf-8")
        importer = Importer(self._runtime.database, f"o{next(_numbers)}", "chat", lambda _: None)

        def act() -> None:
            with ExitStack() as closing:
                feed = Feed(sources.find(file, closing), Reader(UTC))
                if not importer.run(feed.read(lambda *_: None)).messages:
                    raise SystemExit(f"Nothing was imported. {feed.skipped}")

        with self._runtime.database.transaction() as connection:
            connection.execute("INSERT INTO owners (id) VALUES (%s)", [importer.owner])
        return act

    def _request(self, route: str, **body: object) -> Act:
        content = json.dumps({"owner": f"o{next(_numbers)}", "chat_id": "c"} | body)
        headers = {"Authorization": "Bearer token", "Content-Type": "application/json"}

        async def send() -> None:
            async with httpx.AsyncClient(transport=httpx.ASGITransport(self._app)) as http:
                sent = await http.post(
                    f"http://oogway/v1/{route}", content=content, headers=headers
                )
                sent.raise_for_status()

        return lambda: asyncio.run(send())

    def _backends(self) -> dict[int, float]:
        with self._runtime.database.transaction() as connection:
            ids = connection.execute(
                "SELECT pid FROM pg_stat_activity WHERE backend_type = 'client backend'"
            ).fetchall()
        return {row["pid"]: sum(psutil.Process(row["pid"]).cpu_times()[:2]) for row in ids}


def _turns(texts: list[str]) -> list[dict[str, Any]]:
    """The last is the owner's."""
    return [
        {"id": str(n), "role": "user" if (len(texts) - n) % 2 else "assistant", "text": text}
        for n, text in enumerate(texts)
    ]


def _peak(act: Act) -> float:
    """Of Python's own memory, above what was in use before."""
    tracemalloc.start()
    try:
        act()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


@contextmanager
def _bench() -> Iterator[Bench]:
    with tempfile.TemporaryDirectory(prefix="oogway benchmark ") as home:
        apart = settings_for(Path(home))
        with stack.database(apart) as database, synthetic.ollama() as url, Ollama(url) as client:
            embedder = Embedder(client, synthetic.MODEL)
            yield Bench(Runtime(database, client, embedder, synthetic.MODEL, "none"), apart.home)


def _steps(values: list[float], unit: str) -> str:
    steps = " ".join(f"{b / a:4.1f}" for a, b in itertools.pairwise(values))
    return f"steps {steps}, {values[0]:5.2f} to {values[-1]:6.1f} {unit}"


def _fresh(route: Callable[[list[str]], Act], texts: list[str]) -> Act:
    return route([f"{next(_numbers)} {text}" for text in texts])


def main() -> None:
    routes = ("turns", "context", "exchanges", "transcript")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--route", choices=routes, action="append")
    parser.add_argument("--text", choices=[*TEXTS, "many turns"], action="append")
    parser.add_argument("--no-memory", action="store_true", help="tracing it is most of the run")
    wanted = parser.parse_args()
    print(f"One message of {SIZES} bytes; many turns: {COUNTS} of 200 bytes")
    with _bench() as bench:
        for kind in wanted.text or [*TEXTS, "many turns"]:
            if kind in TEXTS:
                inputs = [[_joined(TEXTS[kind], size)] for size in SIZES]
            else:
                inputs = [[synthetic.paragraph(n)[:200] for n in range(most)] for most in COUNTS]
            for name in wanted.route or routes:
                if name == "exchanges" and kind not in TEXTS:
                    continue
                runs = [partial(_fresh, getattr(bench, name), texts) for texts in inputs]
                runs[0]()()
                line = f"{kind:15}{name:11}time: {_steps(list(map(bench.seconds, runs)), 's')}"
                if not wanted.no_memory:
                    line += f"; memory: {_steps([_peak(run()) for run in runs], 'MB')}"
                print(line, flush=True)


if __name__ == "__main__":
    main()
