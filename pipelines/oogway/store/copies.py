"""The erasures that also reach Open WebUI's copy of the chats, as the ledger has them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from oogway.language.phrases import Eraser, Mark
from oogway.store.database import Connection

ACTION = "reach"


@dataclass(frozen=True)
class Reach:
    """What one erasure covers. It holds no words."""

    id: str
    at: datetime
    scope: str
    eraser: Eraser
    chats: frozenset[str]
    memories: frozenset[str]
    # As (chat, turn): those that lost more than a phrase.
    cut: frozenset[tuple[str, str]]


def hint(mark: Mark) -> list[int]:
    """Enough to pick a mark from an owner's few, and too little to name its words."""
    return [mark.digest[0], mark.length]


def ids(connection: Connection, owner: str) -> list[str]:
    rows = connection.execute(
        """SELECT subject_id FROM ledger
           WHERE (owner, subject_type, action) = (%s, 'erasure', %s) ORDER BY seq""",
        [owner, ACTION],
    )
    return [row["subject_id"] for row in rows]


def reaches(connection: Connection, owner: str, wanted: Iterable[str]) -> list[Reach]:
    """Oldest first. A phrase that has been allowed again is in none of them."""
    phrases = connection.execute(
        """SELECT erasure_key, digest, length, head
           FROM erased_phrases JOIN owners ON id = owner WHERE owner = %s""",
        [owner],
    ).fetchall()
    key = phrases[0]["erasure_key"] if phrases else b""
    marks = [Mark(row["digest"], row["length"], row["head"]) for row in phrases]
    rows = connection.execute(
        """SELECT subject_id AS id, at, facts, gone.* FROM ledger l, LATERAL (
               SELECT array_agg(subject_id) FILTER (WHERE subject_type = 'chat') AS chats,
                      array_agg(subject_id) FILTER (WHERE subject_type = 'memory') AS memories
               FROM ledger WHERE (owner, decision, action) = (l.owner, l.decision, 'erase')) gone
           WHERE (owner, subject_type, action) = (%s, 'erasure', %s) AND subject_id = ANY (%s)
           ORDER BY seq""",
        [owner, ACTION, list(wanted)],
    )
    return [
        Reach(
            row["id"],
            row["at"],
            row["facts"]["scope"],
            Eraser(key, [mark for mark in marks if hint(mark) in row["facts"]["phrases"]]),
            frozenset(row["chats"] or []),
            frozenset(row["memories"] or []),
            frozenset(map(tuple, row["facts"]["turns"])),
        )
        for row in rows
    ]
