"""The numbered migrations that make the schema. One that has been released is never edited."""

from importlib.resources import files

import psycopg
from psycopg import sql
from psycopg.rows import TupleRow

from oogway.domain.errors import SetupError

# Any fixed number: it keeps two starting services from migrating at once.
_MIGRATION_LOCK = 0x006F6F67776179


def migrations() -> list[str]:
    scripts = sorted((files("oogway.store") / "migrations").iterdir(), key=lambda file: file.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


def current_format() -> int:
    return len(migrations())


def migrate(connection: psycopg.Connection[TupleRow]) -> str:
    """Bring the schema up to date, and return the name of the schema that holds pgvector."""
    connection.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
    _ensure_schema(connection)
    vector_schema = _ensure_pgvector(connection)
    connection.execute(
        sql.SQL("SET LOCAL search_path = oogway, {}").format(sql.Identifier(vector_schema))
    )
    connection.execute(
        """CREATE TABLE IF NOT EXISTS migrations (
               version integer PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now())"""
    )
    [(applied,)] = connection.execute("SELECT coalesce(max(version), 0) FROM migrations")
    scripts = migrations()
    if applied > len(scripts):
        raise SetupError(
            f"The database was written by a newer Oogway (format {applied}; this one reads up to "
            f"{len(scripts)}). Nothing was changed. Update Oogway."
        )
    for version, script in enumerate(scripts[applied:], start=applied + 1):
        connection.execute(script)
        connection.execute("INSERT INTO migrations (version) VALUES (%s)", [version])
    return vector_schema


def _ensure_schema(connection: psycopg.Connection[TupleRow]) -> None:
    # IF NOT EXISTS would demand the right to create schemas even when this one is there.
    if connection.execute("SELECT FROM pg_namespace WHERE nspname = 'oogway'").rowcount:
        return
    try:
        connection.execute("CREATE SCHEMA oogway")
    except psycopg.errors.InsufficientPrivilege as error:
        raise SetupError(
            "This database role may not create a schema. As a superuser, run: "
            f'CREATE SCHEMA oogway AUTHORIZATION "{connection.info.user}";'
        ) from error


def _ensure_pgvector(connection: psycopg.Connection[TupleRow]) -> str:
    try:
        connection.execute("CREATE EXTENSION IF NOT EXISTS vector")
    except psycopg.DatabaseError as error:
        raise SetupError(
            "This database lacks pgvector. Install it, then as a superuser run: "
            "CREATE EXTENSION vector;"
        ) from error
    [(name,)] = connection.execute(
        """SELECT nspname FROM pg_extension e JOIN pg_namespace n ON n.oid = e.extnamespace
           WHERE extname = 'vector'"""
    )
    return str(name)
