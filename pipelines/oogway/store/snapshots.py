"""Dated measurements of the whole store."""

from typing import Any

from psycopg.types.json import Jsonb

from oogway.store.database import Connection, one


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
    return {"counts": counts(connection), "versions": versions}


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
