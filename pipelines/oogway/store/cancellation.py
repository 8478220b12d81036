"""The cancelling of a request's work from another thread, once nobody waits for it any more."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any

import psycopg

from oogway.domain.errors import UnavailableError


class Work:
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


current: ContextVar[Work | None] = ContextVar("work", default=None)


def check() -> None:
    """For a long stretch of work without a statement."""
    if work := current.get():
        work.check()


@contextmanager
def covering(connection: psycopg.Connection[Any]) -> Iterator[None]:
    with (current.get() or Work()).using(connection):
        yield


@contextmanager
def to_the_end() -> Iterator[None]:
    """For saving what was said, which is wanted even if nobody hears that it was saved."""
    before = current.set(None)
    try:
        yield
    finally:
        current.reset(before)


class Cursor(psycopg.Cursor[Any]):
    """One is made for each statement."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        check()
        super().__init__(*arguments, **options)
