"""What models have noted for themselves. None of it is memory, and recall never reads it."""

from dataclasses import dataclass
from datetime import datetime

from oogway.domain.proposals import ReflectionKind
from oogway.store.chats import HIDDEN
from oogway.store.database import Connection, one


@dataclass(frozen=True)
class Reflection:
    id: str
    kind: ReflectionKind
    text: str
    model: str | None
    at: datetime


def add(connection: Connection, owner: str, reflection: Reflection) -> None:
    connection.execute(
        """INSERT INTO reflections (owner, id, kind, text, model, at)
           VALUES (%(owner)s, %(id)s, %(kind)s, %(text)s, %(model)s, %(at)s)""",
        vars(reflection) | {"owner": owner},
    )


def readable(connection: Connection, owner: str) -> list[Reflection]:
    """Newest first, without those that were written in a chat that has left recall."""
    rows = connection.execute(
        f"""SELECT r.id, r.kind, r.text, r.model, r.at FROM reflections r
            JOIN ledger l ON (l.owner, l.subject_type, l.subject_id, l.version)
                             = (r.owner, 'reflection', r.id, 1)
            WHERE r.owner = %(owner)s AND (l.facts ->> 'chat_id' IN {HIDDEN}) IS NOT TRUE
            ORDER BY l.seq DESC""",
        {"owner": owner},
    )
    return [Reflection(**row) for row in rows]


def count_since(connection: Connection, owner: str, since: datetime) -> int:
    query = "SELECT count(*) FROM reflections WHERE owner = %s AND at > %s"
    return int(one(connection, query, [owner, since])["count"])
