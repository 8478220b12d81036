"""How fast `oogway import` is, and how much memory it takes, on invented ChatGPT exports.

    .venv/bin/python benchmarks/importing.py [--turns 50000] [--megabytes 1000]

Each run is the whole command on an empty store, with its start and its preview. The baseline
archives the same chats turn by turn, as the service does. Nothing is embedded.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

import psutil

import synthetic
from harness import settings_for
from oogway.domain.archive import Chat, Turn
from oogway.launch import stack
from oogway.store import snapshots
from oogway.store.database import Database
from oogway.writeback.archive import Archive

# How many invented answers make one. Real answers of ChatGPT are nearer to the long ones.
SHAPES = {"short answers": 1, "long answers": 4}
_BASELINE_CHATS = 100


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float


def chat(number: int, length: int) -> list[dict[str, Any]]:
    turns, *others = (synthetic.chat(number + 400_000 * n) for n in range(length))
    for place, turn in enumerate(turns):
        if turn["role"] == "assistant":
            turn["text"] = "\n\n".join([turn["text"], *(other[place]["text"] for other in others)])
    return turns


def conversation(number: int, length: int, unsaid: str) -> dict[str, Any]:
    """`unsaid` stands for the search results and tool calls that make real exports large."""
    mapping, parent = {}, None
    for turn in chat(number, length):
        id = str(uuid.uuid4())
        message = {
            "author": {"role": turn["role"]},
            "create_time": datetime.fromisoformat(turn["at"]).timestamp(),
            "content": {"content_type": "text", "parts": [turn["text"]]},
            "metadata": {"model_slug": "invented", "search_result_groups": unsaid},
        }
        mapping[id], parent = {"id": id, "parent": parent, "message": message}, id
    return {"title": f"Chat {number} 🐢", "id": str(uuid.uuid4()), "mapping": mapping}


def write(file: Path, length: int, turns: int = 0, size: int = 0, unsaid: str = "") -> None:
    with file.open("w", encoding="utf-8") as out:
        for number in count():
            out.write("," if number else "[")
            out.write(json.dumps(conversation(number, length, unsaid), ensure_ascii=False))
            if (number + 1) * synthetic.TURNS_OF_A_CHAT >= turns and out.tell() >= size:
                break
        out.write("]")


@contextmanager
def empty_store() -> Iterator[tuple[Path, Database]]:
    with tempfile.TemporaryDirectory(prefix="oogway benchmark ") as home:
        apart = settings_for(Path(home))
        with stack.database(apart) as database:
            yield apart.home, database


def run(home: Path, file: Path) -> Run:
    command = [
        str(Path(sys.executable).with_name("oogway")),
        "import",
        str(file),
        "--owner",
        "o",
        "--yes",
    ]
    environment = os.environ | {"OOGWAY_HOME": str(home), "OOGWAY_DATABASE_URL": ""}
    started, peak = time.perf_counter(), 0
    with psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
    if process.returncode:
        raise SystemExit("The import failed.")
    return Run(time.perf_counter() - started, peak / 1e6)


def turn_by_turn(length: int) -> float:
    """Turns a second."""
    chats = [chat(number, length) for number in range(_BASELINE_CHATS)]
    with empty_store() as (_, database):
        started = time.perf_counter()
        for number, turns in enumerate(chats):
            at = synthetic.start_of(number)
            with database.transaction() as connection:
                Archive(connection, Chat("o", str(number))).add(
                    [Turn(t["id"], t["role"], t["text"], at, follows_previous=True) for t in turns]
                )
        return sum(map(len, chats)) / (time.perf_counter() - started)


def measure(label: str, file: Path, baseline: float) -> Run:
    with empty_store() as (home, database):
        first, again = run(home, file), run(home, file)
        with database.transaction() as connection:
            turns = snapshots.counts(connection)["turns"]
    rate = turns / first.seconds
    print(
        f"{label}: {file.stat().st_size / 1e6:,.0f} MB, {turns:,} turns, {rate:,.0f} a second "
        f"({rate / baseline:.1f} times turn by turn), {first.megabytes:.0f} MB of memory; "
        f"a second run takes {again.seconds / first.seconds:.2f} of the time",
        flush=True,
    )
    return first


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=50_000)
    parser.add_argument("--megabytes", type=int, default=1000, help="of the large export; 0: none")
    wanted = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        file, baselines, small = Path(folder, "conversations.json"), {}, []
        for label, length in SHAPES.items():
            write(file, length, turns=wanted.turns)
            baselines[length] = turn_by_turn(length)
            small.append(measure(label, file, baselines[length]))
        if wanted.megabytes:
            write(file, 1, size=wanted.megabytes * 10**6, unsaid="result " * 700)
            large = measure("large export", file, baselines[1])
            print(f"its memory is {large.megabytes / small[0].megabytes:.2f} times the first run's")


if __name__ == "__main__":
    main()
