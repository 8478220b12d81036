"""The attachment of a library: its database is examined, its embedder found, and a search timed.

The model and the prefix that made its vectors are found by making a few of those again.
"""

import math
import shlex
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from statistics import median

import psycopg

from oogway.domain.errors import InvalidInputError, TextRefusedError, UnavailableError
from oogway.domain.reference import Layout, Library
from oogway.domain.vectors import Space
from oogway.inference.embedder import OTHER_PREFIXES, PREFIXES, Embedder
from oogway.inference.ollama import Ollama
from oogway.reference import connections, layout, library_query
from oogway.reference.layout import Overrides, spread_over
from oogway.reference.library_query import LONGEST_TEXT, embedder_of, question_for
from oogway.store.database import Connection, one

# One model in two programs agrees this well on plain text, but seldom with a wrong prefix.
LEAST_LIKENESS = 0.99
# This much shows the model, but not the prefix. Other models give about 0.1.
_LEAST_WITH_A_NAMED_PREFIX = 0.9
_HOPELESS = 0.5
# A prefix that agrees this well is the one, and no other is tried.
_SURE = 0.9999
# Ollama cuts accents, curly quotes and symbols into other tokens than other programs do.
_NOT_PLAIN = r"[^A-Za-z0-9\s.,;:!?()\x22\x27-]"
_SAMPLES = 5
_ROWS_READ = 400
_SHORTEST_TEXT = 40

# Nobody's chat waits for this, and a large disk may be cold.
_EXAMINING_SECONDS = 60
MORE_TIME = "If that is so on a warm disk too, attach it again with a longer --timeout."


@dataclass(frozen=True)
class Sample:
    """A row's text, with its stored vector."""

    text: str
    vector: list[float]


@dataclass(frozen=True)
class Prefixes:
    """The prefixes that the owner named. One that is None has to be found out."""

    passage: str | None = None
    query: str | None = None


@dataclass(frozen=True)
class Fit:
    """A space, and how well it reproduces a library's vectors."""

    space: Space
    # The median cosine between a stored vector and the one made again.
    likeness: float


@dataclass(frozen=True)
class Examined:
    """What a look at a database found: the table to search, and samples of it."""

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
    with _refusals(url), connections.connect(url, _EXAMINING_SECONDS, **settings) as connection:
        found, others = layout.discover(connection, given)
        samples = _samples(connection, found)
        return Examined(url, connection.info.dbname, found, others, samples)


def local_embedders(ollama: Ollama, first: str) -> list[str]:
    names = [model.name for model in ollama.local_models(embeds=True)]
    return sorted(names, key=lambda name: name != first)


def best_fit(ollama: Ollama, models: list[str], stored: list[Sample], given: Prefixes) -> Fit:
    fits: list[Fit] = []
    misfits = []
    for model in models:
        try:
            for fit in _fits(Embedder(ollama, model), stored, given):
                if fit.likeness >= _SURE:
                    return fit
                fits.append(fit)
                if fit.likeness < _HOPELESS:
                    break
        except (TextRefusedError, UnavailableError) as reason:
            misfits.append(f"{model}: {str(reason).rstrip('.')}")
    # Rounded, so that noise does not outweigh the order of likelihood.
    fits.sort(key=lambda fit: -round(fit.likeness, 4))
    if fits and fits[0].likeness >= _least(given):
        return fits[0]
    for model in dict.fromkeys(fit.space.model for fit in fits):
        best = next(fit for fit in fits if fit.space.model == model)
        how = describe_prefix(best.space.passage_prefix)
        misfits.append(f"{model}: a likeness of {best.likeness:.3f} at best, with {how}")
    raise InvalidInputError(
        f"No model here makes the library's vectors, which have {len(stored[0].vector):,} "
        f"dimensions, so nothing was attached. A fit needs a likeness of {_least(given)}."
        + "".join(f"\n  {line}" for line in misfits)
        + f"\n{_remedy(fits)}"
    )


def time_search(ollama: Ollama, library: Library, text: str) -> float | None:
    """Check the plan, then search once. Returns the seconds, or None if it timed out."""
    vector = question_for(library, embedder_of(ollama, library), text)
    with _refusals(library.url), library_query.connect(library) as connection:
        if not (plan := library_query.plan_of(connection, library, vector)):
            raise InvalidInputError(
                f"PostgreSQL would not use the index {library.layout.index}, and would read all of "
                f"{library.layout.table} for each question. "
                "`oogway inspect` shows its indexes."
            )
        started = time.perf_counter()
        try:
            library_query.nearest(connection, library, vector, plan)
        except psycopg.errors.QueryCanceled:
            return None
        return time.perf_counter() - started


def describe_prefix(prefix: str) -> str:
    return f"the prefix “{prefix}”" if prefix else "no prefix"


def _samples(connection: Connection, layout: Layout) -> list[Sample]:
    """A few plain, short rows. In those a prefix shows most, and no program has cut the text."""
    size = "SELECT sum(relpages) FROM pg_class WHERE oid = $1::regclass OR oid IN ({})"
    parts = "SELECT relid FROM pg_partition_tree($1::regclass)"
    pages = one(connection, size.format(parts), [layout.table])["sum"]
    found: list[Sample] = []
    # From all over the table or, if that finds too few, from its beginning.
    for spread in (spread_over(pages), ""):
        rows = connection.execute(
            f"""SELECT text, vector::real[] FROM (
                    SELECT left({layout.text}, {LONGEST_TEXT}) AS text, {layout.indexed} AS vector
                    FROM {layout.table} {spread} WHERE {layout.vector} IS NOT NULL
                      AND {layout.text} <> '' AND {layout.condition or "true"}
                    LIMIT {_ROWS_READ}) some_rows
                ORDER BY octet_length(text) < {_SHORTEST_TEXT},
                         (SELECT count(*) FROM regexp_matches(text, $1, 'g')), length(text)
                LIMIT {_SAMPLES}""",
            [_NOT_PLAIN],
        )
        found = [Sample(**row) for row in rows if any(row["vector"])]
        if len(found) == _SAMPLES:
            break
    if not found:
        raise InvalidInputError(
            f"No row of {layout.table} has both a text in {layout.text} and a vector in "
            f"{layout.vector}. Name the right ones with --table, --text-column and "
            "--vector-column."
        )
    return found


def _least(given: Prefixes) -> float:
    return LEAST_LIKENESS if given.passage is None else _LEAST_WITH_A_NAMED_PREFIX


def _remedy(fits: list[Fit]) -> str:
    if fits and fits[0].likeness >= _LEAST_WITH_A_NAMED_PREFIX:
        return (
            f"{fits[0].space.model} is very likely the model, but what stood before each text is "
            "unsure. Name it, or take the best guess with: "
            f"--passage-prefix {shlex.quote(fits[0].space.passage_prefix)}"
        )
    return (
        "Name the model that made them, as in --model nomic-embed-text, and Oogway fetches it. "
        "If it is among these, name what stood before each text with --passage-prefix, or the "
        "text that was embedded with --text-column."
    )


def _fits(embedder: Embedder, stored: list[Sample], given: Prefixes) -> Iterator[Fit]:
    usual = embedder.space()
    for prefixes in _pairs(usual, given):
        space = Space(usual.model, usual.digest, *prefixes)
        cosines = []
        for sample, made in zip(
            stored, embedder.passages(space, [sample.text for sample in stored]), strict=True
        ):
            if isinstance(made, TextRefusedError):
                raise made
            if len(made) > len(sample.vector) or any(sample.vector[len(made) :]):
                raise TextRefusedError(f"its vectors have {len(made):,} dimensions")
            product = sum(a * b for a, b in zip(made, sample.vector, strict=False))
            cosines.append(product / math.hypot(*made) / math.hypot(*sample.vector))
        yield Fit(space, median(cosines))


def _pairs(usual: Space, given: Prefixes) -> list[tuple[str, str]]:
    """Prefixes for a question and for a passage, the likeliest first.

    Passages without their usual prefix are best found by a question that is treated as they were.
    """
    pairs = [(usual.query_prefix, usual.passage_prefix), ("", ""), *PREFIXES.values()]
    pairs += [(prefix, prefix) for prefix in (*(q for q, _ in PREFIXES.values()), *OTHER_PREFIXES)]
    query_for = {passage: question for question, passage in reversed(pairs)}
    passages = dict.fromkeys(p for _, p in pairs) if given.passage is None else [given.passage]
    return [
        (
            query_for.get(passage, usual.query_prefix) if given.query is None else given.query,
            passage,
        )
        for passage in passages
    ]


@contextmanager
def _refusals(url: str) -> Iterator[None]:
    try:
        yield
    except psycopg.Error as error:
        raise UnavailableError(
            f"Cannot read {connections.place_of(url)}: {connections.reason_of(error)}. "
            "Nothing there was changed. `oogway inspect` shows what this user can see."
        ) from error
