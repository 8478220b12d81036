"""The query of an attached library: one statement, which is proved to use the index.

It runs on another thread, so that a chat can give up on it.
"""

import math
import os
import socket
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import psycopg
from pgvector import Vector
from psycopg import sql
from psycopg.rows import DictRow

from oogway.domain.errors import InvalidInputError, TextRefusedError, UnavailableError
from oogway.domain.items import Item, Scored
from oogway.domain.reference import Layout, Library
from oogway.domain.vectors import QueryVector
from oogway.inference.embedder import Embedder
from oogway.inference.ollama import Ollama
from oogway.language.retrieval import Question, TermWeights
from oogway.language.terms import present
from oogway.language.text import one_line, passages
from oogway.reference import connections, gate
from oogway.reference.gate import WAIT_SECONDS, Calibrations, ScaledQuery
from oogway.store.database import Connection, one
from oogway.store.library import Match

NEAREST = 8
# A row can be a whole book. What its vector stands for is its beginning.
LONGEST_TEXT = 8000
# With these the planner takes the index if it can be taken at all, and plans once.
_SETTINGS = {
    "enable_seqscan": "off",
    "enable_sort": "off",
    "plan_cache_mode": "force_generic_plan",
    "max_parallel_workers_per_gather": "0",
    # The default of one list misses most neighbours.
    "ivfflat.probes": "10",
}
# The usual search of an index can miss a few passages that lie apart from all the others.
_WIDER = "SET LOCAL hnsw.ef_search = 200; SET LOCAL ivfflat.probes = 40"

# Two of this length fit the share of a 4,096-token window that reference gets.
_LONGEST_PASSAGE = 1800
# A longer key, such as a UUID, would tell a reader nothing.
_LONGEST_NUMBER = 20
# A second, wider search is begun only with this many times the first one's time to spare.
_TIME_FOR_MORE = 10


class QueryPlan(NamedTuple):
    """How PostgreSQL would run the statement."""

    # The indexes that give the order.
    indexes: list[str]
    # How many rows the table has, by the planner's estimate.
    rows: float


@dataclass
class _PlannedConnection:
    """A connection, with the plan that was checked on it."""

    connection: Connection
    plan: QueryPlan | None = None


class LibraryPool:
    """What is kept of one library between questions: its embedder and its idle connections."""

    def __init__(self, ollama: Ollama, calibrations: Calibrations, library: Library) -> None:
        self.library, self.calibrations = library, calibrations
        self.embedder = embedder_of(ollama, library)
        self.idle: list[_PlannedConnection] = []

    def take(self) -> _PlannedConnection | None:
        with suppress(IndexError):
            return self.idle.pop()
        return None

    def close(self) -> None:
        while planned := self.take():
            planned.connection.close()


class LibraryQuery:
    """One question to one library. It starts at once."""

    def __init__(
        self, threads: Executor, pool: LibraryPool, question: Question, vector: QueryVector | None
    ) -> None:
        self.library = pool.library
        self._pool, self._question = pool, question
        self._deadline = time.monotonic() + self.library.timeout_seconds
        self._lock = threading.Lock()
        self._in_use: Connection | None = None
        self._hung_up = False
        self._is_first = not pool.calibrations.has(self.library.space)
        self._is_scaled = threading.Event()
        self._answer = threads.submit(self._ask, vector)

    def result(self) -> list[Scored]:
        """The passages that fit. An error completes "the library …", and names no address."""
        if self._is_first and not self._is_scaled.is_set():
            # The time that it takes to measure its embedder is not the library's.
            self._is_scaled.wait(WAIT_SECONDS)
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

    def _scaled(self, vector: QueryVector | None) -> ScaledQuery:
        model = self.library.space.model
        if vector is None or vector.space != self.library.space:
            try:
                embedder, text = self._pool.embedder, self._question.text
                vector = question_for(self.library, embedder, text)
            except (UnavailableError, TextRefusedError) as error:
                raise UnavailableError(f"lacks its embedder {model}") from error
        try:
            return self._pool.calibrations.scaled(vector)
        except UnavailableError as error:
            raise UnavailableError(f"is waiting for its embedder {model}") from error

    def _ask(self, vector: QueryVector | None) -> list[Scored]:
        try:
            scaled = self._scaled(vector)
        finally:
            self._is_scaled.set()
        if planned := self._pool.take():
            try:
                # Nothing comes if the index has gone. A new connection finds out.
                if (fitting := self._search(planned, scaled)) is not None:
                    return fitting
            except psycopg.OperationalError as error:
                # Its server may have been restarted since the last question.
                if self._hung_up or isinstance(error, psycopg.errors.QueryCanceled):
                    raise
        try:
            connection = connect(self.library)
        except UnavailableError as error:
            raise UnavailableError("cannot be reached") from error
        return self._search(_PlannedConnection(connection), scaled) or []

    def _search(self, planned: _PlannedConnection, scaled: ScaledQuery) -> list[Scored] | None:
        """The passages that fit, or None if no row came at all."""
        connection, rows = planned.connection, []
        try:
            with self._lock:
                if self._hung_up:
                    raise TimeoutError
                self._in_use = connection
            planned.plan = planned.plan or plan_of(connection, self.library, scaled.vector)
            if not planned.plan:
                raise InvalidInputError("Its index is gone.")
            started = time.monotonic()
            rows = nearest(connection, self.library, scaled.vector, planned.plan)
            fitting, now = self._fitting(rows, scaled, planned.plan), time.monotonic()
            if rows and not fitting and _TIME_FOR_MORE * (now - started) < self._deadline - now:
                rows = _nearest_wider(connection, self.library, scaled.vector, planned.plan)
                fitting = self._fitting(rows, scaled, planned.plan)
        finally:
            with self._lock:
                self._in_use = None
                if not rows or self._hung_up:
                    connection.close()
                else:
                    self._pool.idle.append(planned)
        return fitting if rows else None

    def _fitting(self, rows: list[DictRow], scaled: ScaledQuery, plan: QueryPlan) -> list[Scored]:
        # A zero vector has no distance from anything.
        usable = (r for r in rows if r["text"] and r["distance"] is not None and r["distance"] <= 2)
        # Nothing says which words are rare there.
        alike = TermWeights(dict.fromkeys(self._question.terms, 1.0), 1.0)
        return gate.select([self._match(row) for row in usable], alike, scaled, plan.rows)

    def _hang_up(self) -> None:
        """Cut the connection. A frozen server ignores its timeout, and would hold the thread."""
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


def embedder_of(ollama: Ollama, library: Library) -> Embedder:
    space = library.space
    return Embedder(ollama, space.model, (space.query_prefix, space.passage_prefix))


def question_for(library: Library, embedder: Embedder, text: str) -> QueryVector:
    model = library.space.model
    vector = embedder.question(text)
    if vector is None:
        raise InvalidInputError(
            f"{model} cannot tell an answer from noise. Embed the library anew."
        )
    if vector.space != library.space:
        raise InvalidInputError(f"Its embedder {model} has changed. Attach it again.")
    return vector


def connect(library: Library) -> Connection:
    return connections.connect(library.url, library.timeout_seconds, **_SETTINGS)


def plan_of(connection: Connection, library: Library, vector: QueryVector) -> QueryPlan | None:
    """The statement's plan, without running it. None if any table is read whole."""
    explained = f"EXPLAIN (VERBOSE, FORMAT JSON) {statement(library.layout)}"
    given = [_parameter(library, vector), "{}", None]
    [plan] = one(connection, explained, given)["QUERY PLAN"]
    steps = list(_steps(plan["Plan"]))
    ordering = [step for step in steps if "Order By" in step]
    if not ordering or any(step["Node Type"] in ("Seq Scan", "Sort") for step in steps):
        return None
    names = [sql.Identifier(step["Schema"], step["Index Name"]).as_string() for step in ordering]
    return QueryPlan(names, sum(step["Plan Rows"] for step in ordering))


def nearest(
    connection: Connection, library: Library, vector: QueryVector, plan: QueryPlan
) -> list[DictRow]:
    size = len(vector.values)
    zeros_from = size + 1 if size < library.dimensions else None
    given = [_parameter(library, vector), plan.indexes, zeros_from]
    rows = connection.execute(statement(library.layout), given, prepare=True).fetchall()
    if any(row["is_longer"] for row in rows):
        raise _wrong_size(library)
    return rows


def statement(layout: Layout) -> str:
    """The search, for the vector $1. Nothing is read unless the indexes in $2 are still there.

    If the question was filled up with zeros, they begin at $3, and so must the stored vectors'.
    """
    question = f"$1::{layout.question_type}"
    return f"""
        SELECT {layout.key} AS key, left({layout.text}, {LONGEST_TEXT}) AS text,
               {layout.indexed} OPERATOR({layout.extension}.<=>) {question} AS distance,
               {layout.document or "NULL::text[]"} AS document, {layout.page or "NULL"} AS page,
               {layout.sequence or "NULL"} AS sequence,
               $3::int IS NOT NULL AND 0 <> ANY (({layout.indexed}::real[])[$3:]) AS is_longer
        FROM {layout.table} chunk WHERE {layout.condition or "true"}
          AND NOT EXISTS (SELECT FROM unnest($2::text[]) AS name WHERE to_regclass(name) IS NULL)
        ORDER BY {layout.indexed} {layout.operator} {question} LIMIT {NEAREST}"""


def _nearest_wider(
    connection: Connection, library: Library, vector: QueryVector, plan: QueryPlan
) -> list[DictRow]:
    """As `nearest`, through more of the index. It takes about four times as long."""
    with connection.transaction():
        connection.execute(_WIDER)
        return nearest(connection, library, vector, plan)


def _wrong_size(library: Library) -> UnavailableError:
    return UnavailableError(f"gets vectors of the wrong size from {library.space.model}")


def _parameter(library: Library, vector: QueryVector) -> str:
    if len(vector.values) > library.dimensions:
        raise _wrong_size(library)
    # Only a distance between points depends on the question's length.
    is_by_angle = library.layout.operator.endswith(("<=>)", "<#>)"))
    factor = 1.0 if is_by_angle else library.vector_length / math.hypot(*vector.values)
    padding = [0.0] * (library.dimensions - len(vector.values))
    # As text, which the server reads as a vector or a halfvec, in whichever schema has them.
    return Vector([value * factor for value in vector.values] + padding).to_text()


def _steps(step: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield step
    for below in step.get("Plans", []):
        yield from _steps(below)
