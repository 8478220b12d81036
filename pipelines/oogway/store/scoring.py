"""Scoring that memory search and reference search share. Their tables stay apart."""

from dataclasses import dataclass

from oogway.domain.items import Item
from oogway.domain.question import TermWeights
from oogway.domain.vectors import QueryVector

# BM25 with the usual k1 = 1.2 and b = 0.75, over a join with QUESTION_TERMS.
# Each product starts with a float, or PostgreSQL would work in slow decimals.
BM25 = """sum(rarity * occurrences * 2.2
              / (occurrences + (0.3 + 0.9 / %(mean_length)s::float8 * term_count)))"""
QUESTION_TERMS = "unnest(%(terms)s::text[], %(rarities)s::float8[]) AS question (term, rarity)"
COSINE = "1 - (embedding <=> %(vector)s::vector)"
SPACE_ID = """(SELECT id FROM spaces WHERE (model, digest, query_prefix, passage_prefix)
               = (%(model)s, %(digest)s, %(query_prefix)s, %(passage_prefix)s))"""


@dataclass(frozen=True)
class Match:
    """A candidate, with how it compares with the question by words and by meaning."""

    item: Item
    bm25: float
    terms: list[str]
    # None until the passage has a vector in the question's space.
    cosine: float | None


def word_parameters(weights: TermWeights) -> dict[str, object]:
    return {
        "terms": list(weights.rarity),
        "rarities": list(weights.rarity.values()),
        "mean_length": weights.mean_length,
    }


def vector_parameters(vector: QueryVector | None) -> dict[str, object]:
    if vector is None:
        return dict.fromkeys(("vector", "model", "digest", "query_prefix", "passage_prefix"))
    return vars(vector.space) | {"vector": vector.literal}


def signals(
    matches: list[Match], weights: TermWeights, vector: QueryVector | None
) -> list[dict[str, float]]:
    """How well each match fits the question, in figures that mean the same in any store.

    `words` is BM25 over the best BM25, and `coverage` the share of the question's terms that the
    passage has. `meaning` is closeness on the embedder's own scale; it is absent without a vector.
    """
    best = max((match.bm25 for match in matches), default=0) or 1
    return [
        {"words": match.bm25 / best, "coverage": weights.coverage(match.terms)}
        | (
            {"meaning": vector.scale.closeness(match.cosine)}
            if vector and match.cosine is not None
            else {}
        )
        for match in matches
    ]
