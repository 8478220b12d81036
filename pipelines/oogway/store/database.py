"""The database: its connections and transactions, with the driver's errors translated.

A request's statements can be cancelled from another thread, once nobody waits for them.
"""

import select
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Self

import psycopg
from pgvector.psycopg import register_vector
from psycopg import sql
from psycopg.rows import DictRow, dict_row
from psycopg_pool import ConnectionPool

from oogway.domain.errors import SetupError, UnavailableError
from oogway.store import schema

Connection = psycopg.Connection[DictRow]

# A chat would rather go on without memory than wait longer than this.
_WAIT_SECONDS = 3
# More than the service's lanes and its worker can hold at once. They are opened as needed.
_MOST_WRITERS, _MOST_READERS, _MOST_CONSULTERS = 30, 20, 10
_DISK_FULL = "The database's disk is full. Free some space."
# A write that fits into an old page proves nothing, so only time clears this problem.
_FULL_SECONDS = 120
_COPY_ESCAPES = str.maketrans({"\\": r"\\", "\t": r"\t", "\n": r"\n", "\r": r"\r"})


class CancellableWork:
    """What one request does. Once it is cancelled, each statement fails and nothing commits."""

    def __init__(self) -> None:
        self._reason: str | None = None
        self._connections: set[psycopg.Connection[Any]] = set()
        # So that no connection is cancelled after it has gone back to the pool.
        self._lock = threading.Lock()

    def cancel(self, reason: str) -> None:
        """Call it until the work has ended: a statement that was just starting may miss it."""
        with self._lock:
            self._reason = reason
            for connection in self._connections:
                with suppress(psycopg.OperationalError):
                    connection.cancel_safe(timeout=2)

    def check(self) -> None:
        if self._reason:
            raise UnavailableError(self._reason)

    @contextmanager
    def using(self, connection: psycopg.Connection[Any]) -> Iterator[None]:
        with self._lock:
            self._connections.add(connection)
        try:
            yield
        finally:
            with self._lock:
                self._connections.remove(connection)
            self.check()


current_work: ContextVar[CancellableWork | None] = ContextVar("work", default=None)


def check_cancelled() -> None:
    """Raise if the current work is cancelled. Call it in a long stretch without a statement."""
    if work := current_work.get():
        work.check()


@contextmanager
def uncancelled() -> Iterator[None]:
    """A block that cannot be cancelled: what was said is saved even if nobody waits for it."""
    before = current_work.set(None)
    try:
        yield
    finally:
        current_work.reset(before)


class _Cursor(psycopg.Cursor[Any]):
    """A cursor that refuses to start once its work is cancelled. Each statement makes one."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        check_cancelled()
        super().__init__(*arguments, **options)


_OPTIONS: dict[str, Any] = {
    "row_factory": dict_row,
    "cursor_factory": _Cursor,
    "connect_timeout": 5,
}


@dataclass(frozen=True)
class ReadOnly:
    """The database for one who only watches. PostgreSQL refuses every write through it."""

    url: str = field(repr=False)
    vector_schema: str

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Outside the pools, so that no chat waits for a connection."""
        with (
            _outage_reported(),
            Connection.connect(self.url, **_OPTIONS) as connection,
            _cancellable(connection),
        ):
            connection.read_only = True
            connection.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
            # Nor should a large read take every core.
            connection.execute("SET max_parallel_workers_per_gather = 0")
            _configure(connection, self.vector_schema)
            yield connection


class Database:
    """The pools of connections to one store. Opening it brings the schema up to date."""

    def __init__(self, url: str) -> None:
        try:
            with psycopg.connect(url, connect_timeout=10) as connection:
                self._vector_schema = schema.migrate(connection)
        except psycopg.Error as error:
            raise SetupError(
                f"Cannot open the database: {_first_line(error)}. Check that PostgreSQL is "
                "running and, if you set OOGWAY_DATABASE_URL, that it is right."
            ) from error
        self._url = url
        self._full_until = 0.0
        # A bulk load would go on with plans that were made while the tables were empty.
        self._pool = self._open_pool(self._configure, _MOST_WRITERS, prepare_threshold=None)
        self._readers = self._open_pool(
            self._configure_reader, _MOST_READERS, prepare_threshold=0, autocommit=True
        )
        self._consulters = self._open_pool(
            self._configure_consulter,
            _MOST_CONSULTERS,
            least=0,
            prepare_threshold=0,
            autocommit=True,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.close()
        self._readers.close()
        self._consulters.close()

    @property
    def read_only(self) -> ReadOnly:
        return ReadOnly(self._url, self._vector_schema)

    @property
    def problem(self) -> str | None:
        """The disk of another machine shows that it is full only by refusing a write."""
        return _DISK_FULL if time.monotonic() < self._full_until else None

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Commits when the block ends without an error."""
        with _outage_reported():
            try:
                with _borrowed(self._pool) as connection:
                    yield connection
            except psycopg.errors.DiskFull:
                self._full_until = time.monotonic() + _FULL_SECONDS
                raise

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A connection for a turn's reads: no transaction, and each statement is planned once.

        A plan that a table has outgrown lasts until PostgreSQL next analyses that table.
        """
        with _outage_reported(), _borrowed(self._readers) as connection:
            yield connection

    @contextmanager
    def consulting(self) -> Iterator[Connection]:
        """A connection for reading reference: with a time limit, and never in the way of recall."""
        with _outage_reported(), _borrowed(self._consulters) as connection:
            yield connection

    @contextmanager
    def apart(self) -> Iterator[Connection]:
        """Outside the pool and outside any transaction. Its settings and locks end with it."""
        with (
            _outage_reported(),
            Connection.connect(self._url, autocommit=True, **_OPTIONS) as connection,
            _cancellable(connection),
        ):
            self._configure(connection)
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Sees the database as at its first query, and holds up no writer."""
        with self.transaction() as connection:
            connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield connection

    def _open_pool(
        self, configure: Callable[[Connection], None], most: int, least: int = 1, **options: object
    ) -> ConnectionPool[Connection]:
        pool: ConnectionPool[Connection] = ConnectionPool(
            self._url,
            kwargs=_OPTIONS | options,
            min_size=least,
            max_size=most,
            timeout=_WAIT_SECONDS,
            reconnect_timeout=_WAIT_SECONDS,
            configure=configure,
            check=lambda connection: _check(pool, connection),
            open=True,
        )
        return pool

    def _configure_reader(self, connection: Connection) -> None:
        self._configure(connection)
        # A plan that was made for an empty table should still use its index.
        connection.execute("SET enable_seqscan = off")
        connection.execute("SET plan_cache_mode = force_generic_plan")

    def _configure_consulter(self, connection: Connection) -> None:
        self._configure_reader(connection)
        # The planner misjudges what it costs to sort by distance.
        connection.execute("SET enable_sort = off")
        connection.execute(f"SET statement_timeout = '{_WAIT_SECONDS}s'")

    def _configure(self, connection: Connection) -> None:
        _configure(connection, self._vector_schema)


def id_list(ids: Iterable[int]) -> str:
    """The ids as a bigint[] parameter. The driver is slow to adapt a few hundred numbers."""
    return f"{{{','.join(map(str, ids))}}}"


def next_ids(connection: Connection, table: str, count: int) -> list[int]:
    """Reserve ids for rows that are about to be copied in, and that other rows must name."""
    query = "SELECT ARRAY(SELECT nextval(%s) FROM generate_series(1, %s)) AS ids"
    ids: list[int] = one(connection, query, [f"{table}_id_seq", count])["ids"]
    return ids


def copy_in(
    connection: Connection, table: str, columns: str, rows: Iterable[Mapping[str, object]]
) -> None:
    """The fastest way to add rows. `columns` are parted by commas, and name keys of each row."""
    names = [name.strip() for name in columns.split(",")]
    with connection.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
        for row in rows:
            copy.write_row([row[name] for name in names])


def copy_text(value: str) -> str:
    """Escape a value as a field in the text that COPY reads."""
    return value.translate(_COPY_ESCAPES)


def columns_of(connection: Connection, table: str) -> list[str]:
    rows = connection.execute(
        """SELECT attname FROM pg_attribute WHERE attrelid = %s::regclass AND attnum > 0
             AND NOT attisdropped ORDER BY attnum""",
        [table],
    )
    return [row["attname"] for row in rows]


def one(connection: Connection, query: str, parameters: Any = None) -> DictRow:
    """Run a query that always gives exactly one row."""
    (row,) = connection.execute(query, parameters).fetchall()
    return row


def _configure(connection: Connection, vector_schema: str) -> None:
    connection.execute(
        sql.SQL("SET search_path = oogway, {}; SET TIME ZONE 'UTC'; SET jit = off").format(
            sql.Identifier(vector_schema)
        ),
        prepare=False,
    )
    # It finds the type by the search path.
    register_vector(connection)
    connection.commit()


@contextmanager
def _borrowed(pool: ConnectionPool[Connection]) -> Iterator[Connection]:
    check_cancelled()
    with pool.connection() as connection, _cancellable(connection):
        yield connection


@contextmanager
def _outage_reported() -> Iterator[None]:
    try:
        yield
    except psycopg.errors.DiskFull as error:
        raise UnavailableError(_DISK_FULL) from error
    except psycopg.OperationalError as error:
        raise UnavailableError(
            f"The database is unavailable ({_first_line(error)}). Run `oogway doctor`."
        ) from error


def _first_line(error: psycopg.Error) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".")


def _check(pool: ConnectionPool[Connection], connection: Connection) -> None:
    # An idle connection has nothing to read, unless the server has hung up.
    waiting = select.poll()
    waiting.register(connection.fileno(), select.POLLIN)
    if not waiting.poll(0):
        return
    try:
        ConnectionPool.check_connection(connection)
    except psycopg.OperationalError:
        # After a restart all are dead, and the pool would pause between trying each.
        pool.check()
        raise


@contextmanager
def _cancellable(connection: psycopg.Connection[Any]) -> Iterator[None]:
    with (current_work.get() or CancellableWork()).using(connection):
        yield
