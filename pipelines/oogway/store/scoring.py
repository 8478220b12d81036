"""Scoring that memory search and reference search share. Their tables stay apart."""

from oogway.language.retrieval import TermWeights

# BM25 with the usual k1 = 1.2 and b = 0.75, over a join with QUESTION_TERMS.
# Each product starts with a float, or PostgreSQL would work in slow decimals.
BM25 = """sum(rarity * occurrences * 2.2
              / (occurrences + (0.3 + 0.9 / %(mean_length)s::float8 * term_count)))"""
QUESTION_TERMS = "unnest(%(terms)s::text[], %(rarities)s::float8[]) AS question (term, rarity)"


def word_parameters(weights: TermWeights) -> dict[str, object]:
    return {
        "terms": list(weights.rarity),
        "rarities": list(weights.rarity.values()),
        "mean_length": weights.mean_length,
    }
