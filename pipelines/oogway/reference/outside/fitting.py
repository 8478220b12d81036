"""Finds the model and the prefix that made a library's vectors, by making a few of them again."""

import math
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median

from oogway.domain.errors import InvalidInputError, TextRefusedError, UnavailableError
from oogway.domain.reference import Layout
from oogway.domain.vectors import Space
from oogway.inference.embedder import OTHER_PREFIXES, PREFIXES, Embedder
from oogway.inference.ollama import Ollama
from oogway.reference.outside.query import LONGEST_TEXT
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
_PAGES_SAMPLED = 100
_ROWS_READ = 400
_SHORTEST_TEXT = 40


@dataclass(frozen=True)
class Sample:
    text: str
    vector: list[float]


@dataclass(frozen=True)
class Prefixes:
    """None is to be found out."""

    passage: str | None = None
    query: str | None = None


@dataclass(frozen=True)
class Fit:
    space: Space
    # The median cosine between a stored vector and the one made again.
    likeness: float


def spread_over(pages: int) -> str:
    """Reads a few pages from all over a table."""
    share = 100 * _PAGES_SAMPLED / max(pages, _PAGES_SAMPLED)
    return f"TABLESAMPLE SYSTEM ({share:.8f}) REPEATABLE (0)"


def samples(connection: Connection, layout: Layout) -> list[Sample]:
    """Plain and short ones: in those a prefix shows most, and no program has cut the text."""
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


def describe_prefix(prefix: str) -> str:
    return f"the prefix “{prefix}”" if prefix else "no prefix"


def _fits(embedder: Embedder, stored: list[Sample], given: Prefixes) -> Iterator[Fit]:
    usual = embedder.space()
    for query, passage in _pairs(usual, given):
        space = Space(usual.model, usual.digest, query, passage)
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
    query_for = {passage: query for query, passage in reversed(pairs)}
    passages = dict.fromkeys(p for _, p in pairs) if given.passage is None else [given.passage]
    return [
        (
            query_for.get(passage, usual.query_prefix) if given.query is None else given.query,
            passage,
        )
        for passage in passages
    ]
