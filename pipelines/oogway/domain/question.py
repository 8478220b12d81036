"""A question, as both recall and reference search for it."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from oogway.domain.terms import content_terms, terms
from oogway.domain.text import PASSAGE_CHARACTERS
from oogway.domain.vectors import QueryVector

_TRUST_IN_MEANING = 0.7
_PERSONAL = re.compile(
    r"\b(?:i|my|mine|we|our|remember|remind|recall|earlier|last time"
    r"|you (?:said|told|suggested|recommended|mentioned)|did you)\b",
    re.IGNORECASE,
)


def gist(message: str) -> str:
    """The start and the end of a long message, where people put the question about a paste."""
    if len(message) <= PASSAGE_CHARACTERS:
        return message
    half = PASSAGE_CHARACTERS // 2
    return f"{message[:half]}\n{message[-half:]}"


@dataclass(frozen=True)
class Question:
    text: str
    # Waits for the embedder, so that the search by words can run first. None if it is down.
    vector: Callable[[], QueryVector | None]

    @cached_property
    def terms(self) -> list[str]:
        return content_terms(self.text) or list(dict.fromkeys(terms(self.text)))

    @property
    def is_personal(self) -> bool:
        return _PERSONAL.search(self.text) is not None


@dataclass(frozen=True)
class TermWeights:
    """How rare each of a question's terms is in one collection of passages."""

    rarity: dict[str, float]
    mean_length: float

    @classmethod
    def of(cls, holders: dict[str, int], passages: int, mean_length: float) -> "TermWeights":
        # An unseen term counts as seen once: in a small store it would outweigh all the others.
        seen = {term: max(count, 1) for term, count in holders.items()}
        return cls(
            {t: math.log(1 + (max(passages, n) - n + 0.5) / (n + 0.5)) for t, n in seen.items()},
            max(mean_length, 1.0),
        )

    def coverage(self, found: Iterable[str]) -> float:
        """The share of the question that these terms cover, rare terms counting for more."""
        total = sum(self.rarity.values())
        return sum(self.rarity.get(term, 0) for term in set(found)) / total if total else 0.0


def fit(signals: dict[str, float]) -> float:
    """How surely a passage bears on a question: about 0 if unrelated, about 1 for an answer."""
    if "meaning" not in signals:
        return signals["coverage"]
    return _TRUST_IN_MEANING * signals["meaning"] + (1 - _TRUST_IN_MEANING) * signals["coverage"]
