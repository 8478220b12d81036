"""Writes from many chats while parts are killed at random and the disk fills, then takes stock.

It runs in a scratch folder, kills only what it started, and ends with status 1 if it finds a fault.
"""

import argparse
import random
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import cycle, islice
from pathlib import Path

import psutil

import fault_audit
from fault_chats import OWNERS, Chats
from fault_rig import Rig
from oogway.launch import stack
from oogway.store.database import Database, one

_PATIENCE_SECONDS = 600
# So often, the next kill comes while the last is still being recovered from.
_OVERLAP = 0.25
_DISK_BYTES = 2 * 10**9
# One round. A part that is slow to start comes less often, or most of the run would be waiting.
_ROUND = (
    *("oogway serve", "the service", "the worker", "PostgreSQL", "a PostgreSQL backend", "Ollama"),
    *("the service", "the worker"),
    *("PostgreSQL", "a PostgreSQL backend", "Ollama") * 4,
)


def wait(rig: Rig, what: str, check: Callable[[], object]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not check():
        if time.monotonic() > deadline:
            raise SystemExit(f"Waited in vain for {what}.\n{rig.oogway('status').stdout}")
        rig.keep_up()
        time.sleep(0.2)


def recover(rig: Rig, chats: Chats) -> None:
    wait(rig, "every part to answer", rig.is_ready)
    before = chats.endings["acknowledged"]
    wait(rig, "a turn to be saved", lambda: chats.endings["acknowledged"] > before)


def kill(rig: Rig, name: str, chance: random.Random) -> None:
    find = chance.choice(rig.victims[name])

    def killed() -> bool:
        with suppress(psutil.NoSuchProcess):
            if process := find():
                process.kill()
                return True
        return False

    wait(rig, f"{name} to run", killed)


def fill_the_disk(rig: Rig, chats: Chats, disk: Path, chance: random.Random) -> bool:
    """Gives whether `oogway status` named the cause."""
    with (filler := disk / "filler").open("wb", buffering=0) as file:

        def is_refused() -> bool:
            with suppress(OSError):
                while file.write(bytes(1 << 20)):
                    pass
            return chats.endings["disk full"] > 0

        try:
            wait(rig, "a write to be refused", is_refused)
            # Of several services, the one that is asked may not have been refused yet.
            told = (is_refused() and rig.oogway("status").stdout for _ in range(5))
            named = any("Free some space" in str(status) for status in told)
            # Its recovery then finds no room either.
            kill(rig, "PostgreSQL", chance)
            until = time.monotonic() + 5
            wait(rig, "a while", lambda: is_refused() and time.monotonic() > until)
        finally:
            filler.unlink()
    return named


@contextmanager
def small_disk(scratch: Path, given: Path | None) -> Iterator[tuple[Path, bool]]:
    """A folder, and whether its disk may be filled."""
    if given:
        if shutil.disk_usage(given).total > 4 * _DISK_BYTES:
            raise SystemExit(f"{given} is on a disk of more than 8 GB, which will not be filled.")
        with _scratch(given) as folder:
            yield folder, True
        return
    (folder := scratch / "disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", f"size={_DISK_BYTES},mode=711", "tmpfs", str(folder)]
    is_mounted = subprocess.call(mount, stderr=subprocess.DEVNULL) == 0
    try:
        yield folder, is_mounted
    finally:
        if is_mounted:
            subprocess.check_call(["umount", "--lazy", folder])


@contextmanager
def _scratch(parent: Path | None = None) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="oogway faults ", dir=parent) as name:
        # Under root, PostgreSQL's own user must pass through.
        Path(name).chmod(0o711)
        yield Path(name).resolve()


def storm(rig: Rig, chats: Chats, given: argparse.Namespace, disk: Path | None) -> dict[str, int]:
    chance, plan = random.Random(given.seed), list(islice(cycle(_ROUND), given.kills))
    chance.shuffle(plan)
    found, outages = {}, []
    with chats.writing(given.chats, given.seed):
        recover(rig, chats)
        for done, name in enumerate(plan):
            if disk and done == len(plan) // 2:
                recover(rig, chats)
                found["full disks not named"] = int(not fill_the_disk(rig, chats, disk, chance))
                recover(rig, chats)
            time.sleep(chance.uniform(0, 1))
            kill(rig, name, chance)
            started = time.monotonic()
            print(f"{done + 1} of {len(plan)}: {name}", file=sys.stderr, flush=True)
            if chance.random() >= _OVERLAP:
                recover(rig, chats)
                outages.append(time.monotonic() - started)
        recover(rig, chats)
    print(f"killed: {_listed(Counter(plan))}")
    print(f"disk: {'filled once' if disk else 'NOT filled; run as root, or pass --disk'}")
    if outages:
        usual, worst = statistics.median(outages), max(outages)
        print(f"until all answered and a turn was saved: median {usual:.1f} s, most {worst:.1f} s")
    return found


def take_stock(rig: Rig, chats: Chats, database: Database, *, proposes: bool) -> dict[str, int]:
    def left() -> int:
        with database.transaction() as connection:
            # The careful reader waits until all have left, and a review does not hurry it.
            return int(one(connection, "SELECT count(*) FROM jobs WHERE kind <> 'cue'")["count"])

    chats.review(*OWNERS)
    # A slow machine may take long, so only a queue that stands still is a fault.
    while before := left():
        wait(rig, "a job to finish", lambda: left() < before)
    with database.snapshot() as connection:
        counts = {"turns": len(chats.turns), "memories": len(chats.memories)}
        print(f"written: {_listed(counts | fault_audit.counts(connection))}")
        found = fault_audit.faults(connection, chats, proposes=proposes)
    print(f"requests: {_listed(chats.endings)}")
    return found | {"failures of `oogway verify`": rig.oogway("verify").returncode}


def run(given: argparse.Namespace) -> dict[str, int]:
    with _scratch() as scratch, small_disk(scratch, given.disk) as (disk, may_fill):
        rig = Rig(scratch, disk, given.machines, scripted=given.scripted)
        try:
            with rig.running():
                wait(rig, "the first start", rig.is_ready)
                with stack.database(rig.store) as database, database.transaction() as connection:
                    connection.execute(fault_audit.WITNESS)
                chats = Chats(rig.urls, rig.token)
                found = storm(rig, chats, given, disk if may_fill else None)
                with stack.database(rig.store) as database:
                    found |= take_stock(rig, chats, database, proposes=given.scripted)
            found["processes left running"] = len(rig.survivors())
        finally:
            logs = [
                *scratch.rglob("logs/*.log*"),
                *disk.rglob("logs/*.log*"),
                scratch / "output.log",
            ]
            texts = {log: log.read_text(errors="replace") for log in logs if log.exists()}
            for process in rig.survivors():
                process.kill()
            if given.logs:
                given.logs.write_text("".join(f"== {log}\n{text}" for log, text in texts.items()))
    found["logs with conversation text"] = sum(" weighs " in text for text in texts.values())
    return found | {"tracebacks shown": texts[scratch / "output.log"].count("Traceback")}


def _listed(counts: dict[str, int]) -> str:
    return ", ".join(f"{name} {number:,}" for name, number in sorted(counts.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--chats", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1, help="fixes the texts and who is killed")
    parser.add_argument("--machines", type=int, default=1, help="each a service and a worker")
    parser.add_argument("--scripted", action="store_true", help="a stand-in Ollama, which distils")
    parser.add_argument("--disk", type=Path, help="a folder on a small disk that may be filled")
    parser.add_argument("--logs", type=Path, help="write every part's log to this file")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    found = run(parser.parse_args())
    for name, number in found.items():
        print(f"{name}: {number}")
    raise SystemExit(int(any(found.values())))


if __name__ == "__main__":
    main()
