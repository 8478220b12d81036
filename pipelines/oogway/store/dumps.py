"""The SQL that copies rows out of a store and in: as JSON for an export, by COPY for a backup.

Both go by the declarations of the kinds. Rows are read by the names of their columns, so an older
file opens as long as each migration gives new columns a default.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from psycopg import sql

from oogway.domain.archive import UNDATED
from oogway.domain.errors import InvalidInputError, UnavailableError
from oogway.domain.vectors import Space
from oogway.store import hnsw, records, statements, vectors
from oogway.store.database import Connection, Database, columns_of, one
from oogway.store.records import Backup, Export, Row
from oogway.store.vectors import mark_all_gaps

_TIMES_SAID = ("at", "said_at", "created_at")
# Any fixed number: a restore holds this advisory lock alone, and those who copy out share it.
_RESTORING = 0x6F6F6772
# In their short form, the definitions name no schema.
_SCRATCH_TABLES = """
    SELECT format('CREATE TEMP TABLE %I (LIKE oogway.%1$I INCLUDING ALL EXCLUDING INDEXES)',
                  relname)
    FROM pg_class WHERE relnamespace = 'oogway'::regnamespace AND relkind = 'r'"""
_SCRATCH_FITTINGS = """
    SELECT statement FROM pg_class c, LATERAL (
        SELECT 1, pg_get_indexdef(indexrelid, 0, true) FROM pg_index
        WHERE indrelid = c.oid AND indisvalid AND NOT indisprimary
        UNION ALL
        SELECT CASE contype WHEN 'p' THEN 1 ELSE 2 END,
               format('ALTER TABLE pg_temp.%I ADD %s %s', relname, pg_get_constraintdef(oid, true),
                      CASE contype WHEN 'f' THEN 'NOT VALID' END)
        FROM pg_constraint WHERE conrelid = c.oid AND contype IN ('p', 'f')
        UNION ALL
        SELECT 3, pg_get_triggerdef(oid, true) FROM pg_trigger
        WHERE tgrelid = c.oid AND NOT tgisinternal
        UNION ALL
        SELECT 4, format('CREATE TEMP VIEW %I AS %s', relname, pg_get_viewdef(c.oid, true))
        WHERE relkind = 'v'
        UNION ALL
        SELECT 5, format('ANALYZE pg_temp.%I', relname) WHERE relkind = 'r') made (step, statement)
    WHERE relnamespace = 'oogway'::regnamespace ORDER BY step, c.oid"""


def exported() -> dict[str, Export]:
    """Each exported table's rule, in order. Current states come last, and are only for readers."""
    tables = sorted(records.tables(), key=lambda table: bool(table.state_of))
    return {table.name: table.export for table in tables if table.export}


def owner_row(connection: Connection, owner: str) -> Row:
    query = "SELECT to_jsonb(o) AS row FROM owners o WHERE id = %s"
    row: Row = one(connection, query, [owner])["row"]
    return row


def export_rows(connection: Connection, owner: str, table: str) -> Iterator[Row]:
    rule = exported()[table]
    with connection.cursor(name="export") as cursor:
        cursor.execute(
            f"SELECT to_json(t) FROM {table} t WHERE owner = %s ORDER BY {rule.order}", [owner]
        )
        for row in (found["to_json"] for found in cursor):
            for name in ("owner", *rule.local):
                del row[name]
            yield row | {name: None for name in _TIMES_SAID if row.get(name) == UNDATED.isoformat()}


def merge_rows(connection: Connection, owner: str, table: str, new: list[Row]) -> list[Row]:
    """Add the rows that this store lacks and may take, and return them."""
    if not new:
        return []
    dated = [r | {n: UNDATED.isoformat() for n in _TIMES_SAID if r.get(n, "") is None} for r in new]
    names = [name for name in columns_of(connection, table) if name != "owner" and name in new[0]]
    try:
        return connection.execute(
            f"""INSERT INTO {table} (owner, {", ".join(names)})
                SELECT %(owner)s, {", ".join(f"r.{name}" for name in names)}
                FROM json_populate_recordset(NULL::{table}, %(rows)s) WITH ORDINALITY r
                WHERE {exported()[table].needs} ORDER BY ordinality
                ON CONFLICT DO NOTHING RETURNING *""",
            {"owner": owner, "rows": json.dumps(dated)},
        ).fetchall()
    except (psycopg.DataError, psycopg.IntegrityError, psycopg.ProgrammingError) as error:
        raise InvalidInputError(f"its records of {table} are damaged") from error


def keep_zone(connection: Connection, owner: str, zone: str) -> None:
    connection.execute(
        "UPDATE owners SET timezone = coalesce(timezone, %s) WHERE id = %s", [zone, owner]
    )


def catch_up_versions(connection: Connection, owner: str, import_id: int) -> None:
    """Make the newest wording current, for the turns that were here before."""
    connection.execute(
        """UPDATE turns t SET version = new.version
           FROM (SELECT chat_id, turn_id, max(version) AS version FROM turn_versions
                 WHERE (owner, import_id) = (%(owner)s, %(id)s) AND version > 1
                 GROUP BY chat_id, turn_id) new
           WHERE (t.owner, t.chat_id, t.id) = (%(owner)s, new.chat_id, new.turn_id)
             AND t.version < new.version""",
        {"owner": owner, "id": import_id},
    )


def backed_up() -> dict[str, Backup]:
    """Each backed-up table's rule, in the order in which they can be loaded."""
    return {table: rule for table, rule in _restored().items() if not rule.is_remade}


@contextmanager
def whole_snapshot(database: Database) -> Iterator[Connection]:
    """A snapshot to copy from. It waits for a restore, which a plain one would see as empty."""
    with database.apart() as connection:
        connection.execute("SELECT pg_advisory_lock_shared(%s)", [_RESTORING])
        connection.read_only = True
        connection.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
        with connection.transaction():
            yield connection


def lock_for_restore(connection: Connection) -> None:
    """Keep everyone else from reading or writing memory until the transaction ends."""
    # Chats go on while it waits here for a backup.
    connection.execute("SELECT pg_advisory_xact_lock(%s)", [_RESTORING])
    while True:
        with suppress(psycopg.errors.DeadlockDetected), connection.transaction():
            # Writers begin with one of the first two, so few hold another while they wait.
            connection.execute(f"LOCK owners, jobs, {', '.join(_restored())}")
            return


def spaces(connection: Connection) -> dict[int, Space]:
    rows = connection.execute(
        "SELECT id, model, digest, query_prefix, passage_prefix FROM spaces ORDER BY id"
    )
    return {row.pop("id"): Space(**row) for row in rows}


def backed_up_columns(connection: Connection, table: str) -> list[str]:
    left_out = backed_up()[table].left_out
    return [name for name in columns_of(connection, table) if name != left_out]


def copy_out(connection: Connection, table: str, space_id: int = 0) -> Iterator[Any]:
    """The rows that a backup holds, as blocks of bytes."""
    rule = backed_up()[table]
    query = f"""SELECT {", ".join(backed_up_columns(connection, table))} FROM {table}
                WHERE ({rule.holds})"""
    if rule.by_space:
        query += f" AND space_id = {space_id:d}"
    elif rule.left_out:
        # The new numbers then come in the order of the old.
        query += f" ORDER BY {rule.left_out}"
    with connection.cursor().copy(f"COPY ({query}) TO STDOUT") as copy:
        yield from copy


def passage_ids(connection: Connection) -> set[int]:
    return {row["id"] for row in connection.execute("SELECT id FROM passages")}


def clear(connection: Connection) -> None:
    """Remove all that a restore replaces. Call `lock_for_restore` first."""
    rules = _restored()
    guards = {table: rule.guard for table, rule in rules.items() if rule.guard}
    for table, guard in guards.items():
        connection.execute(f"ALTER TABLE {table} DISABLE TRIGGER {guard}")
    connection.execute(f"TRUNCATE {', '.join(t for t in rules if not rules[t].replaces)}")
    for table, guard in guards.items():
        connection.execute(f"ALTER TABLE {table} ENABLE TRIGGER {guard}")
    for table in (table for table in rules if rules[table].replaces):
        connection.execute(f"DELETE FROM {table} WHERE {rules[table].replaces}")
    hnsw.drop_all(connection)


def copy_back(
    connection: Connection,
    table: str,
    names: list[str],
    blocks: Iterable[bytes],
    space: Space | None,
) -> None:
    """Load the blocks of a backup into a table. `names` are their columns."""
    altering = sql.SQL("ALTER TABLE {} ALTER space_id ").format(sql.Identifier(table))
    if space:
        space_id = vectors.register_space(connection, space)
        connection.execute(altering + sql.SQL("SET DEFAULT {}").format(space_id))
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
        connection.execute(altering + sql.SQL("DROP DEFAULT"))


def advance_sequences(connection: Connection) -> None:
    """Have each identity column go on after the highest number that was loaded into it."""
    rules = backed_up()
    numbered = connection.execute(
        """SELECT name, attname, pg_get_serial_sequence(name, attname) AS sequence
           FROM unnest(%s::text[]) name JOIN pg_attribute ON attrelid = name::regclass
           WHERE attidentity IN ('a', 'd')""",
        [list(rules)],
    ).fetchall()
    for table, column, sequence in (row.values() for row in numbered):
        if column != rules[table].left_out:
            connection.execute(
                f"""SELECT setval('{sequence}', max({column})) FROM {table}
                    HAVING max({column}) >= (SELECT last_value FROM {sequence})"""
            )


def finish_restore(connection: Connection) -> None:
    """Make the store ready for use, once its last table is loaded."""
    advance_sequences(connection)
    mark_all_gaps(connection)
    statements.queue_all(connection)
    connection.execute(f"ANALYZE {', '.join(_restored())}")


@contextmanager
def scratch_store(database: Database, fill: Callable[[Connection], None]) -> Iterator[Connection]:
    """A connection on which empty temporary tables hide the real ones, and go when it ends.

    PostgreSQL looks for a name among them first, so every query and trigger works there unchanged.
    `fill` gets the bare tables: indexes, keys and triggers are quicker to add afterwards.
    """
    with database.apart() as connection:
        connection.prepare_threshold = None
        tables, fittings = (
            _statements(connection, _SCRATCH_TABLES),
            _statements(connection, _SCRATCH_FITTINGS),
        )
        try:
            for statement in tables:
                connection.execute(statement)
        except psycopg.errors.InsufficientPrivilege as error:
            raise UnavailableError(
                "This database role may not make temporary tables. As a superuser, run: GRANT "
                f'TEMPORARY ON DATABASE "{connection.info.dbname}" TO "{connection.info.user}";'
            ) from error
        # PostgreSQL then lets it write to temporary tables, and to no real one.
        connection.read_only = True
        with connection.transaction():
            fill(connection)
        for statement in fittings:
            connection.execute(statement)
        with connection.transaction():
            yield connection


def _restored() -> dict[str, Backup]:
    return {table.name: table.backup for table in records.tables() if table.backup}


def _statements(connection: Connection, query: str) -> list[str]:
    return [statement for row in connection.execute(query) for statement in row.values()]
