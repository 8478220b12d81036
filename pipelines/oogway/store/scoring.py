"""Scoring that memory search and reference search share. Their tables stay apart."""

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
