"""How long the preview and the erasure of a very common word take, beside importing the archive.

    .venv/bin/python benchmarks/erasing.py [--turns 3000 30000]

Each size gets an invented archive on an empty store, with a vector for each passage, a trail of
four notes for each question, and a memory for each hundred turns.
"""

import argparse
import tempfile
import time
from pathlib import Path

import importing
from oogway.chat.commands.command import Situation
from oogway.chat.commands.privacy import erase_typed
from oogway.domain.archive import Chat
from oogway.review.decisions import Decision
from oogway.review.revision import remember
from oogway.store import turns
from oogway.store.database import Connection

OWNER, WORD = "o", "the"
_TURNS_OF_A_MEMORY = 100
_USE = """
    INSERT INTO spaces (model, digest, query_prefix, passage_prefix) VALUES ('none', '', '', '');
    INSERT INTO vectors (owner, passage_id, space_id, embedding, by_assistant)
    SELECT owner, id, (SELECT max(id) FROM spaces), array_fill(0.05, ARRAY[384])::vector,
           by_assistant FROM passages;
    INSERT INTO trails (owner, id, chat_id, user_message_id, query, model, reference_on,
                        by_words_only, shown)
    SELECT owner, id, chat_id, turn_id, text, 'none', false, false, '{}' FROM passages
    WHERE turn_id IS NOT NULL AND NOT by_assistant;
    INSERT INTO trail_items (owner, trail_id, marker, type, chat_id, item_id, version, span_start,
                             span_end, score, features)
    SELECT owner, id, marker, 'turn', chat_id, user_message_id, 1, 0, length(query), 1, '{}'
    FROM trails, generate_series(1, 4) marker"""


def use(connection: Connection) -> None:
    """Give the imported archive what a lived one has."""
    for turn in list(turns.every(connection, OWNER))[::_TURNS_OF_A_MEMORY]:
        remember(Decision(connection, OWNER, "cli"), turn.text, said=turn.span(0, turn.text))
    connection.execute(_USE)


def measure(size: int, file: Path) -> tuple[float, float]:
    importing.write(file, 1, turns=size)
    chat = Chat(OWNER, "erasing")
    with importing.empty_store() as (home, database):
        baseline = importing.run(home, file).seconds
        with database.transaction() as connection:
            use(connection)
        started = time.perf_counter()
        with database.snapshot() as connection:
            shown = erase_typed(connection, Situation(chat, "1"), WORD).reply
        previewed = time.perf_counter()
        after = Situation(chat, "2", previous_message=f"/erase {WORD}", previous_answer=shown)
        with database.transaction() as connection:
            done = erase_typed(connection, after, "confirm").reply
        preview, erasure = previewed - started, time.perf_counter() - previewed
    print(
        f"{size:,} turns: import {baseline:.1f} s; "
        f"preview {preview:.1f} s ({preview / baseline:.2f} of the import); "
        f"erasure {erasure:.1f} s ({erasure / baseline:.2f})\n  {done.partition('. ')[0]}",
        flush=True,
    )
    return preview, erasure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, nargs="+", default=[3000, 30_000])
    sizes = parser.parse_args().turns
    with tempfile.TemporaryDirectory() as folder:
        times = [measure(size, Path(folder, "conversations.json")) for size in sizes]
    preview, erasure = (last / first for first, last in zip(times[0], times[-1], strict=True))
    print(
        f"{sizes[-1] / sizes[0]:.0f} times the turns take {preview:.1f} times as long to preview, "
        f"and {erasure:.1f} times as long to erase"
    )


if __name__ == "__main__":
    main()
