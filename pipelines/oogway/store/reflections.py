"""What models have noted for themselves. None of it is memory, and recall never reads it."""

from dataclasses import dataclass
from datetime import datetime

from oogway.domain.proposals import ReflectionKind
from oogway.store import chats
from oogway.store.database import Connection, one


@dataclass(frozen=True)
class Reflection:
    id: str
    kind: ReflectionKind
    text: str
    model: str | None
    at: datetime
    # Where it was written. That is in its ledger entry.
    chat_id: str | None = None


def add(connection: Connection, owner: str, reflection: Reflection) -> None:
    connection.execute(
        """INSERT INTO reflections (owner, id, kind, text, model, at)
           VALUES (%(owner)s, %(id)s, %(kind)s, %(text)s, %(model)s, %(at)s)""",
        vars(reflection) | {"owner": owner},
    )


def every(connection: Connection, owner: str) -> list[Reflection]:
    """Newest first."""
    rows = connection.execute(
        """SELECT r.id, r.kind, r.text, r.model, r.at, l.facts ->> 'chat_id' AS chat_id
           FROM reflections r
           JOIN ledger l ON (l.owner, l.subject_type, l.subject_id, l.version)
                            = (r.owner, 'reflection', r.id, 1)
           WHERE r.owner = %s ORDER BY l.seq DESC""",
        [owner],
    )
    return [Reflection(**row) for row in rows]


def readable(connection: Connection, owner: str) -> list[Reflection]:
    """Without those that were written in a chat that has left recall."""
    hidden = chats.hidden(connection, owner)
    return [found for found in every(connection, owner) if found.chat_id not in hidden]


def count_since(connection: Connection, owner: str, since: datetime) -> int:
    query = "SELECT count(*) FROM reflections WHERE owner = %s AND at > %s"
    return int(one(connection, query, [owner, since])["count"])
