"""A scratch store: temporary tables that hide the real ones from one connection.

PostgreSQL looks for a name among them first, so every query and trigger works there unchanged.
They need no second database or schema, and go with the connection however it ends.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import psycopg

from oogway.domain.errors import UnavailableError
from oogway.store.database import Connection, Database

# In their short form, the definitions name no schema.
_TABLES = """
    SELECT format('CREATE TEMP TABLE %I (LIKE oogway.%1$I INCLUDING ALL EXCLUDING INDEXES)',
                  relname)
    FROM pg_class WHERE relnamespace = 'oogway'::regnamespace AND relkind = 'r'"""
_FITTINGS = """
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


@contextmanager
def store(database: Database, fill: Callable[[Connection], None]) -> Iterator[Connection]:
    """`fill` gets the bare tables: indexes, keys and triggers are quicker to add afterwards."""
    with database.apart() as connection:
        connection.prepare_threshold = None
        tables, fittings = _statements(connection, _TABLES), _statements(connection, _FITTINGS)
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


def _statements(connection: Connection, query: str) -> list[str]:
    return [statement for row in connection.execute(query) for statement in row.values()]
