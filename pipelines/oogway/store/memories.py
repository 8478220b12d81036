"""Memories: their versions, their evidence and their current state."""

from oogway.domain.archive import TurnVersion
from oogway.domain.memory import Evidence, Memory, Version
from oogway.store.database import Connection
from oogway.store.ledger import Entry

# The chat in which the memory `m` was asked for, and whether that message still stands.
WHERE_IT_WAS_SAID = """(
    SELECT said.chat_id, said.origin, said.on_branch AND said.version = e.turn_version AS on_branch
    FROM evidence e
    JOIN turns said ON (said.owner, said.chat_id, said.id) = (e.owner, e.chat_id, e.turn_id)
    WHERE (e.owner, e.memory_id, e.version) = (m.owner, m.id, m.version)
    ORDER BY 3 DESC, e.position LIMIT 1)"""

_CURRENT = """
    SELECT m.id, v.text, m.kind, m.status, v.at
    FROM memories m JOIN memory_versions v
      ON (v.owner, v.memory_id, v.version) = (m.owner, m.id, m.version)
    WHERE m.owner = %s"""


def add_version(connection: Connection, entry: Entry, text: str, reason: str) -> None:
    connection.execute(
        """INSERT INTO memory_versions (owner, memory_id, version, text, reason, at)
           VALUES (%s, %s, %s, %s, %s, %s)""",
        [entry.owner, entry.subject_id, entry.version, text, reason, entry.at],
    )


def add_evidence(connection: Connection, owner: str, memory_id: str, evidence: Evidence) -> None:
    """Attach a span to the current version, unless that turn already supports it."""
    connection.execute(
        """INSERT INTO evidence (owner, memory_id, version, position, chat_id, turn_id,
                                 turn_version, span_start, span_end)
           SELECT m.owner, m.id, m.version, count(e.position) + 1, %(chat_id)s, %(turn_id)s,
                  %(version)s, %(start)s, %(end)s
           FROM memories m LEFT JOIN evidence e
             ON (e.owner, e.memory_id, e.version) = (m.owner, m.id, m.version)
           WHERE m.owner = %(owner)s AND m.id = %(id)s
           GROUP BY m.owner, m.id
           HAVING bool_or((e.chat_id, e.turn_id, e.turn_version)
                          = (%(chat_id)s, %(turn_id)s, %(version)s)) IS NOT TRUE""",
        vars(evidence.turn)
        | {"owner": owner, "id": memory_id, "start": evidence.start, "end": evidence.end},
    )


def derive(connection: Connection, entry: Entry) -> None:
    """Make the current state of a memory from the ledger entry that asserts it."""
    connection.execute(
        """INSERT INTO memories (owner, id, version, kind, status, confidence, importance)
           VALUES (%(owner)s, %(subject_id)s, %(version)s, %(kind)s, %(status)s, %(confidence)s,
                   %(importance)s)""",
        vars(entry) | entry.facts,
    )


def current(connection: Connection, owner: str) -> list[Memory]:
    return [Memory(**row) for row in connection.execute(f"{_CURRENT} ORDER BY at, id", [owner])]


def get(connection: Connection, owner: str, memory_id: str) -> Memory | None:
    row = connection.execute(f"{_CURRENT} AND m.id = %s", [owner, memory_id]).fetchone()
    return Memory(**row) if row else None


def worded(connection: Connection, owner: str, text: str) -> list[Memory]:
    rows = connection.execute(f"{_CURRENT} AND v.text = %s", [owner, text])
    return [Memory(**row) for row in rows]


def versions(connection: Connection, owner: str, memory_id: str) -> list[Version]:
    rows = connection.execute(
        """SELECT version AS number, text, at, reason FROM memory_versions
           WHERE owner = %s AND memory_id = %s ORDER BY version""",
        [owner, memory_id],
    )
    return [Version(**row) for row in rows]


def evidence_for(connection: Connection, owner: str, memory_id: str) -> list[Evidence]:
    rows = connection.execute(
        """SELECT e.chat_id, turn_id, turn_version, t.at, span_start, span_end
           FROM evidence e
           JOIN turns t ON (t.owner, t.chat_id, t.id) = (e.owner, e.chat_id, e.turn_id)
           WHERE e.owner = %s AND memory_id = %s ORDER BY e.version, position""",
        [owner, memory_id],
    )
    return [
        Evidence(TurnVersion(chat_id, turn_id, version), at, start, end)
        for chat_id, turn_id, version, at, start, end in (row.values() for row in rows)
    ]
