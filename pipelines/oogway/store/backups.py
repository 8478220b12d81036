"""Copying the tables of memory out and in again, in PostgreSQL's own text format.

As with an export, rows are read by the names of their columns.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from psycopg import sql

from oogway.domain.errors import InvalidInputError
from oogway.domain.vectors import Space
from oogway.store import hnsw, vectors
from oogway.store.database import Connection, Database, columns_of
from oogway.store.portable import GROWTH
from oogway.store.spaces import mark_all_gaps

# In the order in which they can be loaded. Vectors come last, one space at a time.
TABLES = (
    *("owners", "owner_aliases", "tokens", "snapshots", "imports", "erased_phrases"),
    *("chats", "turns", "turn_versions", "ledger", "memory_versions", "evidence"),
    *("identity_versions", "proposal_texts", "proposal_evidence", "things", "reflections"),
    *("memories", "proposals", "edges", "chat_states", "trails", "trail_items"),
    *("outcomes", "calibrations", "nights", "proposal_grounds", *GROWTH),
    *("passages", "postings", "jobs", "vectors"),
)
# Triggers fill them as the others are loaded.
COUNTED = ("terms", "shelves")
# The library has jobs and spaces too, so these numbers are given anew.
_LEFT_OUT = {"jobs": "id", "vectors": "space_id"}
_NUMBERED = {"tokens": "id", "snapshots": "id", "turns": "seq", "passages": "id"}
_OF_MEMORY = "kind <> 'embed_reference'"
# Any fixed number: a restore holds this advisory lock alone, and those who copy out share it.
_RESTORING = 0x6F6F6772


@contextmanager
def whole_view(database: Database) -> Iterator[Connection]:
    """A snapshot to copy from. It waits for a restore, which a plain one would see as empty."""
    with database.apart() as connection:
        connection.execute("SELECT pg_advisory_lock_shared(%s)", [_RESTORING])
        connection.read_only = True
        connection.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
        with connection.transaction():
            yield connection


def take_over(connection: Connection) -> None:
    """Until the transaction ends, nobody else reads or writes memory."""
    # Chats go on while it waits here for a backup.
    connection.execute("SELECT pg_advisory_xact_lock(%s)", [_RESTORING])
    while True:
        with suppress(psycopg.errors.DeadlockDetected), connection.transaction():
            # Writers begin with one of the first two, so few hold another while they wait.
            connection.execute(f"LOCK owners, jobs, {', '.join((*TABLES, *COUNTED))}")
            return


def spaces(connection: Connection) -> dict[int, Space]:
    rows = connection.execute(
        "SELECT id, model, digest, query_prefix, passage_prefix FROM spaces ORDER BY id"
    )
    return {row.pop("id"): Space(**row) for row in rows}


def columns(connection: Connection, table: str) -> list[str]:
    return [name for name in columns_of(connection, table) if name != _LEFT_OUT.get(table)]


def dump(connection: Connection, table: str, space_id: int = 0) -> Iterator[Any]:
    """Blocks of bytes."""
    rest = {
        # A job for one space is queued again by that space's worker.
        "jobs": f"WHERE {_OF_MEMORY} AND space_id = 0 ORDER BY id",
        "vectors": f"WHERE space_id = {space_id:d}",
    }
    query = f"SELECT {', '.join(columns(connection, table))} FROM {table} {rest.get(table, '')}"
    with connection.cursor().copy(f"COPY ({query}) TO STDOUT") as copy:
        yield from copy


def passage_ids(connection: Connection) -> set[int]:
    return {row["id"] for row in connection.execute("SELECT id FROM passages")}


def clear(connection: Connection) -> None:
    """After `take_over`."""
    connection.execute("ALTER TABLE ledger DISABLE TRIGGER ledger_is_append_only")
    connection.execute(f"TRUNCATE {', '.join(t for t in (*TABLES, *COUNTED) if t != 'jobs')}")
    connection.execute("ALTER TABLE ledger ENABLE TRIGGER ledger_is_append_only")
    connection.execute(f"DELETE FROM jobs WHERE {_OF_MEMORY}")
    hnsw.drop_all(connection)


def load(
    connection: Connection,
    table: str,
    names: list[str],
    blocks: Iterable[bytes],
    space: Space | None,
) -> None:
    if space:
        space_id = vectors.register(connection, space)
        connection.execute(f"ALTER TABLE vectors ALTER space_id SET DEFAULT {space_id:d}")
    target = sql.SQL("COPY {} ({}) FROM STDIN").format(
        sql.Identifier(table), sql.SQL(", ").join(map(sql.Identifier, names))
    )
    try:
        with connection.cursor().copy(target) as copy:
            for block in blocks:
                copy.write(block)
    except (psycopg.DataError, psycopg.IntegrityError, psycopg.ProgrammingError) as error:
        raise InvalidInputError(f"its table {table} is damaged") from error
    if space:
        connection.execute("ALTER TABLE vectors ALTER space_id DROP DEFAULT")


def number_on(connection: Connection) -> None:
    """After the last table. No number is given twice, and none is skipped."""
    for table, column in _NUMBERED.items():
        connection.execute(
            f"""SELECT setval('{table}_{column}_seq', max({column})) FROM {table}
                HAVING max({column}) >= (SELECT last_value FROM {table}_{column}_seq)"""
        )


def settle(connection: Connection) -> None:
    """After the last table of a restore."""
    number_on(connection)
    mark_all_gaps(connection)
    connection.execute(f"ANALYZE {', '.join((*TABLES, *COUNTED))}")
