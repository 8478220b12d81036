"""Dated measurements of the whole store."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from psycopg.types.json import Jsonb

from oogway.store.database import Connection, one
from oogway.store.records import RecordKind, Table

KIND = RecordKind(
    "snapshots", (Table("snapshots", labels=("kind", "facts"), export=None, owner=None),)
)


# `integrity` holds the results of the checks of revision, which run in a store apart.
Kind = Literal["baseline", "nightly", "integrity"]


@dataclass(frozen=True)
class Snapshot:
    """One measurement of the store."""

    id: int
    kind: Kind
    taken_at: datetime
    facts: dict[str, Any]


def every(connection: Connection, *kinds: Kind) -> list[Snapshot]:
    """The snapshots of these kinds, oldest first."""
    query = "SELECT * FROM snapshots WHERE kind = ANY (%s) ORDER BY taken_at"
    return [Snapshot(**row) for row in connection.execute(query, [list(kinds)])]


def last_taken(connection: Connection, until: datetime) -> datetime | None:
    query = """SELECT max(taken_at) AS at FROM snapshots
               WHERE kind IN ('baseline', 'nightly') AND taken_at <= %s"""
    at: datetime | None = one(connection, query, [until])["at"]
    return at


def add(
    connection: Connection, kind: Kind, facts: dict[str, Any], at: datetime | None = None
) -> None:
    connection.execute(
        "INSERT INTO snapshots (kind, facts, taken_at) VALUES (%s, %s, coalesce(%s, now()))",
        [kind, Jsonb(facts), at],
    )


def counts(connection: Connection) -> dict[str, int]:
    return one(
        connection,
        """SELECT (SELECT count(*) FROM owners) AS owners, (SELECT count(*) FROM chats) AS chats,
                  (SELECT count(*) FROM turns) AS turns,
                  (SELECT count(*) FROM memories) AS memories,
                  (SELECT count(*) FROM reference_documents) AS reference_documents""",
    )


def measure(connection: Connection) -> dict[str, Any]:
    versions = one(
        connection,
        """SELECT (SELECT max(version) FROM migrations) AS format,
                  current_setting('server_version') AS postgresql,
                  (SELECT extversion FROM pg_extension WHERE extname = 'vector') AS pgvector""",
    )
    rows = connection.execute(
        """SELECT id, (SELECT count(*) FROM turns WHERE owner = o.id) AS turns,
                  (SELECT count(*) FROM memories WHERE owner = o.id
                     AND status NOT IN ('retired', 'superseded')) AS memories,
                  (SELECT count(*) FROM edges WHERE (owner, state) = (o.id, 'promoted')) AS edges,
                  (SELECT count(DISTINCT (type, chat_id, item_id)) FROM trail_items
                   WHERE owner = o.id AND type <> 'reference') AS discovered
           FROM owners o"""
    )
    of_owners = {row.pop("id"): row for row in rows}
    return {"counts": counts(connection), "owners": of_owners, "versions": versions}


def record_baseline(
    connection: Connection, models: dict[str, object], versions: dict[str, object]
) -> None:
    """Record t=0, against which growth is measured. Only the first call has an effect."""
    if connection.execute("SELECT FROM snapshots WHERE kind = 'baseline'").rowcount:
        return
    facts = measure(connection)
    connection.execute(
        "INSERT INTO snapshots (kind, facts) VALUES ('baseline', %s) ON CONFLICT DO NOTHING",
        [Jsonb(facts | {"models": models, "versions": facts["versions"] | versions})],
    )
