"""Asks an attached library on another thread, so that a chat can give up on it."""

import os
import socket
import threading
import time
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass, replace

import psycopg
from psycopg.rows import DictRow

from oogway.domain.errors import InvalidInputError, TextRefusedError, UnavailableError
from oogway.domain.items import Item, Scored
from oogway.domain.reference import Library
from oogway.domain.vectors import QueryVector
from oogway.inference.ollama import Ollama
from oogway.language.retrieval import Question, TermWeights
from oogway.language.terms import present
from oogway.language.text import one_line, passages
from oogway.reference import gate
from oogway.reference.outside import attaching, query
from oogway.reference.yardstick import WAIT_SECONDS, Aim, Yardsticks
from oogway.store.database import Connection
from oogway.store.library_search import Match

# Two of this length fit the share of a 4,096-token window that reference gets.
_LONGEST_PASSAGE = 1800
# A longer key, such as a UUID, would tell a reader nothing.
_LONGEST_NUMBER = 20
# A second, wider search is begun only with this many times the first one's time to spare.
_TIME_FOR_MORE = 10


@dataclass
class _Link:
    connection: Connection
    plan: query.Plan | None = None


class Line:
    """What is kept of one library between questions: its embedder and its idle connections."""

    def __init__(self, ollama: Ollama, yardsticks: Yardsticks, library: Library) -> None:
        self.library, self.yardsticks = library, yardsticks
        self.embedder = attaching.embedder_of(ollama, library)
        self.idle: list[_Link] = []

    def take(self) -> _Link | None:
        with suppress(IndexError):
            return self.idle.pop()
        return None

    def close(self) -> None:
        while link := self.take():
            link.connection.close()


class Call:
    """One question to one library. It starts at once."""

    def __init__(
        self, threads: Executor, line: Line, question: Question, vector: QueryVector | None
    ) -> None:
        self.library = line.library
        self._line, self._question = line, question
        self._deadline = time.monotonic() + self.library.timeout_seconds
        self._lock = threading.Lock()
        self._in_use: Connection | None = None
        self._hung_up = False
        self._is_first = not line.yardsticks.has(self.library.space)
        self._aimed = threading.Event()
        self._answer = threads.submit(self._ask, vector)

    def result(self) -> list[Scored]:
        """An error completes "the library …". All owners see it, so it names no address."""
        if self._is_first and not self._aimed.is_set():
            # The time that it takes to measure its embedder is not the library's.
            self._aimed.wait(WAIT_SECONDS)
            self._deadline = time.monotonic() + self.library.timeout_seconds
        try:
            return self._answer.result(self._deadline - time.monotonic())
        except (TimeoutError, psycopg.errors.QueryCanceled) as error:
            self._hang_up()
            raise UnavailableError(f"took over {self.library.timeout_seconds:g} s") from error
        except psycopg.OperationalError as error:
            raise UnavailableError("cannot be reached") from error
        except (psycopg.Error, InvalidInputError) as error:
            raise UnavailableError("has changed: run oogway doctor") from error

    def _aim(self, vector: QueryVector | None) -> Aim:
        model = self.library.space.model
        if vector is None or vector.space != self.library.space:
            try:
                embedder, text = self._line.embedder, self._question.text
                vector = attaching.question_for(self.library, embedder, text)
            except (UnavailableError, TextRefusedError) as error:
                raise UnavailableError(f"lacks its embedder {model}") from error
        try:
            return self._line.yardsticks.aim(vector)
        except UnavailableError as error:
            raise UnavailableError(f"is waiting for its embedder {model}") from error

    def _ask(self, vector: QueryVector | None) -> list[Scored]:
        try:
            aim = self._aim(vector)
        finally:
            self._aimed.set()
        if link := self._line.take():
            try:
                # Nothing comes if the index has gone. A new connection finds out.
                if (fitting := self._over(link, aim)) is not None:
                    return fitting
            except psycopg.OperationalError as error:
                # Its server may have been restarted since the last question.
                if self._hung_up or isinstance(error, psycopg.errors.QueryCanceled):
                    raise
        try:
            connection = query.connect(self.library)
        except UnavailableError as error:
            raise UnavailableError("cannot be reached") from error
        return self._over(_Link(connection), aim) or []

    def _over(self, link: _Link, aim: Aim) -> list[Scored] | None:
        """None if no row came."""
        connection, rows = link.connection, []
        try:
            with self._lock:
                if self._hung_up:
                    raise TimeoutError
                self._in_use = connection
            link.plan = link.plan or query.plan_of(connection, self.library, aim.vector)
            if not link.plan:
                raise InvalidInputError("Its index is gone.")
            started = time.monotonic()
            rows = query.nearest(connection, self.library, aim.vector, link.plan)
            fitting, now = self._fitting(rows, aim, link.plan), time.monotonic()
            if rows and not fitting and _TIME_FOR_MORE * (now - started) < self._deadline - now:
                rows = query.nearest_of_more(connection, self.library, aim.vector, link.plan)
                fitting = self._fitting(rows, aim, link.plan)
        finally:
            with self._lock:
                self._in_use = None
                if not rows or self._hung_up:
                    connection.close()
                else:
                    self._line.idle.append(link)
        return fitting if rows else None

    def _fitting(self, rows: list[DictRow], aim: Aim, plan: query.Plan) -> list[Scored]:
        # A zero vector has no distance from anything.
        usable = (r for r in rows if r["text"] and r["distance"] is not None and r["distance"] <= 2)
        # Nothing says which words are rare there.
        alike = TermWeights(dict.fromkeys(self._question.terms, 1.0), 1.0)
        return gate.select([self._match(row) for row in usable], alike, aim, plan.rows)

    def _hang_up(self) -> None:
        """A frozen server does not even keep its own timeout, and would hold the thread."""
        self._answer.cancel()
        with self._lock, suppress(OSError, psycopg.OperationalError):
            self._hung_up = True
            if self._in_use:
                with socket.socket(fileno=os.dup(self._in_use.fileno())) as wire:
                    wire.shutdown(socket.SHUT_RDWR)

    def _match(self, row: DictRow) -> Match:
        library, terms = self.library, self._question.terms
        number = row["key"] if row["sequence"] is None else str(row["sequence"])
        path, title = row["document"] or (None, None)
        item = Item(
            "reference",
            f"{library.name}/{row['key']}",
            row["text"],
            library.attached_at,
            path=path,
            heading=title and one_line(title, 200),
            page=row["page"],
            library=library.name,
            chunk=number if len(number) <= _LONGEST_NUMBER else None,
        )
        if len(item.text) > _LONGEST_PASSAGE and (parts := passages(item.text)):
            start, text = max(parts, key=lambda part: len(present(terms, part[1])))
            item = replace(item, start=start, text=text)
        return Match(item, present(terms, item.text), 1 - row["distance"])
