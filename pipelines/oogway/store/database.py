"""Connections and transactions, with the driver's errors translated."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import psycopg
from psycopg import sql
from psycopg.rows import DictRow, dict_row
from psycopg_pool import ConnectionPool

from oogway.domain.errors import SetupError, UnavailableError
from oogway.store import schema

Connection = psycopg.Connection[DictRow]

# A chat would rather go on without memory than wait longer than this.
_WAIT_SECONDS = 3


class Database:
    """Opening it brings the schema up to date."""

    def __init__(self, url: str) -> None:
        try:
            with psycopg.connect(url, connect_timeout=10) as connection:
                self._vector_schema = schema.migrate(connection)
        except psycopg.Error as error:
            raise SetupError(
                f"Cannot open the database: {_first_line(error)}. Check that PostgreSQL is "
                "running and, if you set OOGWAY_DATABASE_URL, that it is right."
            ) from error
        self._pool: ConnectionPool[Connection] = ConnectionPool(
            url,
            # Prepared statements would reuse plans that were made while the tables were empty.
            kwargs={"row_factory": dict_row, "connect_timeout": 5, "prepare_threshold": None},
            min_size=1,
            max_size=12,
            timeout=_WAIT_SECONDS,
            reconnect_timeout=_WAIT_SECONDS,
            configure=self._configure,
            check=self._check,
            open=True,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.close()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Commits when the block ends without an error."""
        try:
            with self._pool.connection() as connection:
                yield connection
        except psycopg.OperationalError as error:
            raise UnavailableError(
                f"The database is unavailable ({_first_line(error)}). Run `oogway doctor`."
            ) from error

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Sees the database as at its first query, and holds up no writer."""
        with self.transaction() as connection:
            connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield connection

    def _configure(self, connection: Connection) -> None:
        connection.execute(
            sql.SQL("SET search_path = oogway, {}; SET TIME ZONE 'UTC'; SET jit = off").format(
                sql.Identifier(self._vector_schema)
            )
        )
        connection.commit()

    def _check(self, connection: Connection) -> None:
        try:
            ConnectionPool.check_connection(connection)
        except psycopg.OperationalError:
            # After a restart all are dead, and the pool would pause between trying each.
            self._pool.check()
            raise


def one(connection: Connection, query: str, parameters: Any = None) -> DictRow:
    """Run a query that always gives exactly one row."""
    (row,) = connection.execute(query, parameters).fetchall()
    return row


def _first_line(error: psycopg.Error) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".")
