"""Examines another database, and says how to search it or why it cannot be."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from statistics import median

import psycopg

from oogway.domain.errors import InvalidInputError, UnavailableError
from oogway.domain.reference import Layout, Library
from oogway.domain.vectors import QueryVector, Space
from oogway.inference.embedder import Embedder
from oogway.inference.ollama import Ollama
from oogway.reference.outside import connecting, fitting, layout, query
from oogway.reference.outside.fitting import Sample
from oogway.reference.outside.layout import Overrides

# Nobody's chat waits for this, and a large disk may be cold.
_EXAMINING_SECONDS = 60
MORE_TIME = "If that is so on a warm disk too, attach it again with a longer --timeout."


@dataclass(frozen=True)
class Examined:
    url: str
    database: str
    layout: Layout
    other_tables: list[str]
    samples: list[Sample]

    def library(self, name: str, space: Space, timeout_seconds: float) -> Library:
        length = median(math.hypot(*sample.vector) for sample in self.samples)
        size, now = len(self.samples[0].vector), datetime.now(UTC)
        return Library(name, self.url, self.layout, space, size, length, timeout_seconds, now)


def examine(url: str, given: Overrides) -> Examined:
    # With this search path, the catalogue spells every name in full.
    settings = {"search_path": "pg_catalog", "lock_timeout": "5s"}
    with _refusals(url), connecting.connect(url, _EXAMINING_SECONDS, **settings) as connection:
        found, others = layout.discover(connection, given)
        samples = fitting.samples(connection, found)
        return Examined(url, connection.info.dbname, found, others, samples)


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


def try_out(ollama: Ollama, library: Library, text: str) -> float | None:
    """Check the plan, then search once. Gives the seconds it took, or None if it took too long."""
    vector = question_for(library, embedder_of(ollama, library), text)
    with _refusals(library.url), query.connect(library) as connection:
        if not (plan := query.plan_of(connection, library, vector)):
            raise InvalidInputError(
                f"PostgreSQL would not use the index {library.layout.index}, and would read all of "
                f"{library.layout.table} for each question. `oogway inspect` shows its indexes."
            )
        started = time.perf_counter()
        try:
            query.nearest(connection, library, vector, plan)
        except psycopg.errors.QueryCanceled:
            return None
        return time.perf_counter() - started


@contextmanager
def _refusals(url: str) -> Iterator[None]:
    try:
        yield
    except psycopg.Error as error:
        raise UnavailableError(
            f"Cannot read {connecting.place_of(url)}: {connecting.reason_of(error)}. Nothing there "
            "was changed. `oogway inspect` shows what this user can see."
        ) from error
