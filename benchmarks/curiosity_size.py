"""The time and memory that a pass needs before its first call of a model, in a large archive.

The archive is invented. Only the owner's passages get vectors, since a pass reads no others.
"""

import argparse
import resource
import time
from datetime import datetime
from pathlib import Path

import synthetic
from harness import home_or_scratch, settings_for
from oogway.domain.archive import Chat, Turn
from oogway.growth.curiosity import shortlist
from oogway.inference.embedder import Embedder
from oogway.inference.ollama import Ollama
from oogway.launch import stack
from oogway.store import imports, vectors
from oogway.store.database import Database, one
from oogway.store.jobs import Job
from oogway.writeback.archive import Archive

OWNER = "ada"
_CHATS_AT_ONCE = 100


def grow(database: Database, embedder: Embedder, chats: int) -> None:
    with database.transaction() as connection:
        held = one(connection, "SELECT count(*) FROM chats")["count"]
        space_id = vectors.register_space(connection, embedder.space())
    for first in range(held, chats, _CHATS_AT_ONCE):
        numbers = range(first, min(first + _CHATS_AT_ONCE, chats))
        with database.transaction() as connection:
            for number in numbers:
                said = [
                    Turn(t["id"], t["role"], t["text"], datetime.fromisoformat(t["at"]), None, True)
                    for t in synthetic.chat(number)
                ]
                Archive(connection, Chat(OWNER, str(number))).add(said)
            rows = connection.execute(
                """SELECT id, text FROM passages
                   WHERE owner = %s AND chat_id = ANY (%s) AND NOT by_assistant""",
                [OWNER, list(map(str, numbers))],
            )
            made = {Job(0, "embed", OWNER, r["id"]): synthetic.vector(r["text"]) for r in rows}
            vectors.save(connection, space_id, made)
            imports.analyse(connection)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=100_000)
    parser.add_argument("--home", type=Path, help="keep the store here, for the next run")
    given = parser.parse_args()
    with home_or_scratch(given.home) as home, synthetic.ollama() as url, Ollama(url) as ollama:
        own = settings_for(home)
        embedder = Embedder(ollama, synthetic.MODEL)
        with stack.database(own) as database:
            grow(database, embedder, given.turns // synthetic.TURNS_OF_A_CHAT)
            for seed in range(3):
                began = time.monotonic()
                found = shortlist.make(database, embedder, OWNER, seed, bool)
                peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
                print(
                    f"{len(found.material.notes)} statements, {len(found.pairs)} candidates: "
                    f"{time.monotonic() - began:.1f} s; the process's peak is {peak:.0f} MB"
                )


if __name__ == "__main__":
    main()
