"""The time to make a backup, to take an erased word out of it, and to restore it.

The service does the erasing in its own backup, while turns are saved through it.
"""

import argparse
import time
from collections.abc import Callable
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

import numpy as np

import synthetic
from harness import Client, home_or_scratch, settings_for
from oogway.launch import folders, settings, stack
from oogway.transfer import backup
from speed import OWNER, grow, serving

_TEMPORARY = "SELECT FROM pg_class WHERE relpersistence = 't'"


def saving_until(client: Client, is_over: Callable[[], bool]) -> list[float]:
    times = []
    for number in count():
        if is_over():
            break
        started = time.perf_counter()
        client.archive(OWNER, "new", [{"id": f"{started}", "role": "user", "text": f"{number}."}])
        times.append((time.perf_counter() - started) * 1000)
        time.sleep(0.1)
    return times


def measure(turns: int, home: Path, ollama_url: str) -> None:
    own = settings_for(home)
    folder = own.home / "backups/nightly"

    with stack.database(own) as database:
        with database.apart() as connection, serving(own, ollama_url) as (client, _):
            grow(client, connection, turns // synthetic.TURNS_OF_A_CHAT)
        for file in folder.glob("*.zip"):
            file.unlink()
        started = time.perf_counter()
        stack.nightly_backups(own, database).renew(datetime.now(UTC))
        making = time.perf_counter() - started
        (file,) = folder.glob("*.zip")
        print(f"making it: {making:.1f} s, {file.stat().st_size / 1e6:.0f} MB")

        with serving(own, ollama_url) as (client, _), database.apart() as connection:

            def is_loaded() -> bool:
                return connection.execute(_TEMPORARY).rowcount > 0

            word = max(synthetic.chat(0)[0]["text"].split(), key=len)
            client.post("erase", OWNER, text=word, confirm=True)
            before = saving_until(client, is_loaded)
            started = time.perf_counter()
            meanwhile = saving_until(client, lambda: not is_loaded())
            erasing = time.perf_counter() - started
        print(f"erasing in it: {erasing:.1f} s, {erasing / making:.1f} times as long")
        for name, times in (("before", before), ("meanwhile", meanwhile)):
            print(f"saving a turn {name}: p50 {np.median(times):.0f} ms, most {max(times):.0f} ms")

        started = time.perf_counter()
        with database.transaction() as connection:
            backup.restore(connection, file, lambda *_: None)
        restoring = time.perf_counter() - started
        print(f"restoring it: {restoring:.1f} s, {restoring / making:.1f} times as long")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("turns", type=int, nargs="?", default=10_000, help="the size")
    parser.add_argument("--home", type=Path, help="keep the store here, to load it only once")
    given = parser.parse_args()
    with home_or_scratch(given.home) as home, synthetic.ollama() as url:
        folders.prepare_folders(settings.load().model_copy(update={"home": home}))
        measure(given.turns, home / str(given.turns), url)


if __name__ == "__main__":
    main()
