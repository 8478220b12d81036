"""Memories: their versions and their current state."""

from collections.abc import Iterable
from dataclasses import fields
from datetime import datetime

from oogway.domain.items import Item
from oogway.domain.memory import Memory
from oogway.language.phrases import ERASED
from oogway.store.database import Connection
from oogway.store.records import TURN_IS_HERE, Erase, Export, LedgerKey, RecordKind, Spans, Table

KIND = RecordKind(
    "memories",
    (
        Table(
            "memory_versions",
            scrubbed=("text", "reason", "topics"),
            erase=(Erase("memory", "memory_id"),),
            export=Export("memory_id, version"),
            entry=LedgerKey("memory", "memory_id", has_version=True),
        ),
        Table(
            "evidence",
            labels=("role",),
            erase=(Erase("memory", "memory_id"), Erase("chat", "chat_id")),
            export=Export(
                "memory_id, version, position", needs=f"r.turn_id IS NULL OR {TURN_IS_HERE}"
            ),
            entry=LedgerKey("memory", "memory_id", has_version=True),
            spans=Spans(),
        ),
        Table(
            "memories",
            labels=("kind", "status", "suggested_by", "superseded_by"),
            export=Export(),
            state_of="memory",
        ),
    ),
)
# The chat in which the version `m` was said, and whether that message still stands.
WHERE_IT_WAS_SAID = """(
    SELECT said.chat_id, said.origin, said.on_branch AND said.version = e.turn_version AS on_branch
    FROM evidence e
    JOIN turns said ON (said.owner, said.chat_id, said.id) = (e.owner, e.chat_id, e.turn_id)
    WHERE (e.owner, e.memory_id, e.version, e.role) = (m.owner, m.id, m.version, 'supports')
    ORDER BY 3 DESC, e.position LIMIT 1)"""
# What an item has of the version `m`, and of the above as `said`.
STANDING = """m.status, m.suggested_by, m.action <> 'assert' AS confirmed, said.chat_id,
    said.origin, coalesce(said.on_branch, true) AS on_branch"""
_COLUMNS = ", ".join(f"m.{field.name}" for field in fields(Memory))
_IS_LATEST = "(m.owner, m.id, m.version) IN (SELECT owner, id, version FROM memories WHERE {})"


def add_version(connection: Connection, owner: str, memory: Memory) -> None:
    connection.execute(
        """INSERT INTO memory_versions (owner, memory_id, version, text, reason, topics, at,
                                        said_at)
           VALUES (%(owner)s, %(id)s, %(version)s, %(text)s, %(reason)s, %(topics)s, %(at)s,
                   %(said_at)s)""",
        vars(memory) | {"owner": owner, "topics": list(memory.topics)},
    )


def latest(connection: Connection, owner: str) -> list[Memory]:
    """The latest version of each memory, retired ones too. Oldest first."""
    return _select(connection, owner, _IS_LATEST.format("true"))


def latest_of(connection: Connection, owner: str, ids: list[str]) -> list[Memory]:
    return _select(connection, owner, f"m.id = ANY (%s) AND {_IS_LATEST.format('true')}", ids)


def every_version(connection: Connection, owner: str) -> list[Memory]:
    return _select(connection, owner, "true")


def as_of(connection: Connection, owner: str, then: datetime) -> list[Memory]:
    return list({m.id: m for m in _select(connection, owner, "m.at <= %s", then)}.values())


def get(connection: Connection, owner: str, memory_id: str) -> Memory | None:
    return next(reversed(versions(connection, owner, memory_id)), None)


def worded(connection: Connection, owner: str, text: str) -> list[Memory]:
    return _select(connection, owner, f"m.text = %s AND {_IS_LATEST.format('true')}", text)


def versions(connection: Connection, owner: str, memory_id: str) -> list[Memory]:
    return _select(connection, owner, "m.id = %s", memory_id)


def revised(connection: Connection, owner: str) -> dict[str, list[Memory]]:
    """Every version of each memory that has more than one, or that took another's place."""
    found: dict[str, list[Memory]] = {}
    condition = """m.id IN (SELECT unnest(ARRAY[id, superseded_by]) FROM memories
                            WHERE owner = %s AND version > 1)"""
    for version in _select(connection, owner, condition, owner):
        found.setdefault(version.id, []).append(version)
    return found


def as_items(connection: Connection, owner: str, wanted: Iterable[Memory]) -> list[Item]:
    listed = list(wanted)
    rows = connection.execute(
        f"""SELECT 'memory' AS type, m.id, m.version, m.text, m.said_at AS at, {STANDING}
            FROM unnest(%s::text[], %s::int[]) WITH ORDINALITY AS w (id, version, place)
            JOIN memory_states m ON (m.owner, m.id, m.version) = (%s, w.id, w.version)
            LEFT JOIN LATERAL {WHERE_IT_WAS_SAID} said ON true ORDER BY w.place""",
        [[m.id for m in listed], [m.version for m in listed], owner],
    )
    return [Item(**row) for row in rows]


def topics(connection: Connection, owner: str) -> dict[str, int]:
    """Each topic with the number of current memories that have it, commonest first."""
    rows = connection.execute(
        """SELECT topic, count(*) FROM memories m JOIN memory_versions v
             ON (v.owner, v.memory_id, v.version) = (m.owner, m.id, m.version), unnest(topics) topic
           WHERE m.owner = %s AND m.status NOT IN ('retired', 'superseded')
           GROUP BY topic ORDER BY 2 DESC, topic""",
        [owner],
    )
    return {row["topic"]: row["count"] for row in rows}


def suggested_as(connection: Connection, owner: str, text: str) -> list[str]:
    """The ids of those that have, or once had, these words as the assistant's suggestion."""
    rows = connection.execute(
        """SELECT DISTINCT id FROM memory_states
           WHERE (owner, text) = (%s, %s) AND suggested_by IS NOT NULL""",
        [owner, text],
    )
    return [row["id"] for row in rows]


def erase_wording(connection: Connection, owner: str, memory_id: str, text: str) -> None:
    connection.execute(
        """UPDATE memory_versions SET text = %s, topics = '{}'
           WHERE (owner, memory_id, text) = (%s, %s, %s)""",
        [ERASED, owner, memory_id, text],
    )


def erase_reason(connection: Connection, owner: str, version: Memory) -> None:
    connection.execute(
        "UPDATE memory_versions SET reason = %s WHERE (owner, memory_id, version) = (%s, %s, %s)",
        [ERASED, owner, version.id, version.version],
    )


def _select(connection: Connection, owner: str, condition: str, *values: object) -> list[Memory]:
    rows = connection.execute(
        f"""SELECT {_COLUMNS} FROM memory_states m WHERE m.owner = %s AND {condition}
            ORDER BY m.at, m.number, m.version""",
        [owner, *values],
    )
    return [Memory(topics=tuple(row.pop("topics")), **row) for row in rows]
