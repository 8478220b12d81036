"""Reflections: a model's notes to itself.

They need no review, because they never become memory and recall never reads them.
"""

import uuid
from dataclasses import dataclass
from datetime import datetime, timedelta

from oogway.domain.errors import ConflictError
from oogway.domain.proposals import ReflectionKind
from oogway.language.similarity import draws_on
from oogway.review.decisions import Decision
from oogway.store import chats, memories
from oogway.store.database import Connection, one
from oogway.store.records import Erase, Export, LedgerKey, RecordKind, Table

KIND = RecordKind(
    "reflections",
    (
        Table(
            "reflections",
            scrubbed=("text",),
            labels=("kind", "model"),
            erase=(Erase("reflection", "id"),),
            export=Export(),
            entry=LedgerKey("reflection", "id"),
        ),
    ),
)
# A model that is caught in a loop must not fill the disk.
MOST_A_DAY = 50


@dataclass(frozen=True)
class Reflection:
    """One note that a model wrote for itself."""

    id: str
    kind: ReflectionKind
    text: str
    model: str | None
    at: datetime
    # Where it was written. That is in its ledger entry.
    chat_id: str | None = None


def every(connection: Connection, owner: str) -> list[Reflection]:
    """The owner's reflections, newest first."""
    rows = connection.execute(
        """SELECT r.id, r.kind, r.text, r.model, r.at, l.facts ->> 'chat_id' AS chat_id
           FROM reflections r
           JOIN ledger l ON (l.owner, l.subject_type, l.subject_id, l.version)
                            = (r.owner, 'reflection', r.id, 1)
           WHERE r.owner = %s ORDER BY l.seq DESC""",
        [owner],
    )
    return [Reflection(**row) for row in rows]


def write(
    decision: Decision, kind: ReflectionKind, text: str, model: str | None, chat_id: str | None
) -> None:
    """Keep a reflection. Writing the same again changes nothing."""
    connection, owner = decision.connection, decision.owner
    new = Reflection(str(uuid.uuid4()), kind, decision.statement(text), model, decision.at)
    if any((old.kind, old.text) == (kind, new.text) for old in standing(connection, owner)):
        return
    if _count_since(connection, owner, decision.at - timedelta(days=1)) >= MOST_A_DAY:
        raise ConflictError(
            f"Not written: {MOST_A_DAY} reflections a day is the most. Go on without one."
        )
    _add(connection, owner, new)
    decision.record("reflect", "reflection", new.id, {"kind": kind, "chat_id": chat_id})


def standing(connection: Connection, owner: str) -> list[Reflection]:
    """The reflections, newest first, without any that would bring back a retired memory."""
    retired = {
        version.text
        for versions in memories.revised(connection, owner).values()
        for version in versions
        if versions[-1].status == "retired"
    }
    return [
        reflection
        for reflection in _readable(connection, owner)
        if not any(draws_on(reflection.text, text) for text in retired)
    ]


def _add(connection: Connection, owner: str, reflection: Reflection) -> None:
    connection.execute(
        """INSERT INTO reflections (owner, id, kind, text, model, at)
           VALUES (%(owner)s, %(id)s, %(kind)s, %(text)s, %(model)s, %(at)s)""",
        vars(reflection) | {"owner": owner},
    )


def _readable(connection: Connection, owner: str) -> list[Reflection]:
    """The reflections, without those that were written in a chat that has left recall."""
    hidden = chats.hidden(connection, owner)
    return [found for found in every(connection, owner) if found.chat_id not in hidden]


def _count_since(connection: Connection, owner: str, since: datetime) -> int:
    query = "SELECT count(*) FROM reflections WHERE owner = %s AND at > %s"
    return int(one(connection, query, [owner, since])["count"])
