"""A question as both recall and reference search for it, and how well a passage fits it."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from oogway.domain.vectors import QueryVector
from oogway.language.terms import content_terms, terms
from oogway.language.text import PASSAGE_CHARACTERS

# The share of a fit that comes from meaning; the rest comes from words.
MEANING = 0.7
# The fit of a passage with every word of the question, however little the embedder sees in it.
_ALL_WORDS = 0.65
# An answer seldom has more than two thirds of its question's words.
_WORDS_ALONE = 1.5
_IMAGINED_PASSAGES = 200


def gist(message: str) -> str:
    """The start and the end of a long message, where people put the question about a paste."""
    if len(message) <= PASSAGE_CHARACTERS:
        return message
    half = PASSAGE_CHARACTERS // 2
    return f"{message[:half]}\n{message[-half:]}"


@dataclass(frozen=True)
class Question:
    """The text to search for, with its terms and its embedding."""

    text: str
    # Waits for the embedder, so that the search by words can run first. None if it is down.
    vector: Callable[[], QueryVector | None]

    @cached_property
    def terms(self) -> list[str]:
        return content_terms(self.text) or list(dict.fromkeys(terms(self.text)))


@dataclass(frozen=True)
class TermWeights:
    """How rare each of a question's terms is in one collection of passages."""

    rarity: dict[str, float]
    mean_length: float

    @classmethod
    def of(cls, holders: dict[str, int], passages: int, mean_length: float) -> "TermWeights":
        rarity = {term: rarity_of(count, passages) for term, count in holders.items()}
        return cls(rarity, max(mean_length, 1.0))

    def coverage(self, found: Iterable[str]) -> float:
        """The share of the question that these terms cover, rare terms counting for more."""
        total = sum(self.rarity.values())
        return sum(self.rarity.get(term, 0) for term in set(found)) / total if total else 0.0


def rarity_of(holders: int, passages: int) -> float:
    # A few passages say little about what is rare, so they count as part of a larger store.
    return math.log(1 + (passages + _IMAGINED_PASSAGES) / (holders + 1))


def fit(signals: dict[str, float]) -> float:
    """How surely a passage bears on a question: about 0 if unrelated, about 1 for an answer."""
    coverage = signals["coverage"]
    if "meaning" not in signals:
        return min(1.0, _WORDS_ALONE * coverage)
    return max(MEANING * signals["meaning"] + (1 - MEANING) * coverage, _ALL_WORDS * coverage)
