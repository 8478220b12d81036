"""The gate: which of a library's nearest passages bear on the question. Often none.

Closeness is about 0 for an unrelated passage and 1 for an answer, whichever the embedder. The
figures were chosen with benchmarks/reference_fit.py.
"""

import math

from oogway.domain.items import Scored
from oogway.language.retrieval import TermWeights
from oogway.reference.yardstick import Aim
from oogway.store.library import Match

# The bar is this much, and a share of how close the luckiest unrelated passage will come.
_LEAST_BAR = 0.37
_SHARE_OF_LUCK = 0.45
# For a weak embedder, with which luck alone would clear that.
_LEAST_SHARE_OF_LUCK = 0.9
# Passages resemble one another, so that luck stops growing with their number.
_MOST_DRAWS = 1000
# Times the share of the question again, since one shared word is often another sense of it.
_WORDS_WEIGHT = 0.4
# A longer message shares words with any passage.
_MOST_TERMS = 12
# For a passage without a vector: half of a question of two terms, or a third of one of four.
_LEAST_WORDS_ALONE = 0.65
# So close behind the best, a passage is as likely to be the answer.
_TIE = 0.1
# With less than this share of the best score, it is padding.
_PADDING = 0.6


def select(
    matches: list[Match], weights: TermWeights, aim: Aim | None, library_size: float
) -> list[Scored]:
    measured, fitting = [], []
    # Several shared terms say more than one does, even as the same share of the question.
    worth = math.sqrt(min(len(weights.rarity), _MOST_TERMS))
    for match in matches:
        coverage = weights.coverage(match.terms)
        signals = {"coverage": coverage, "words": coverage * worth}
        by_words = _WORDS_WEIGHT * coverage * signals["words"]
        if aim and match.cosine is not None:
            signals["meaning"] = aim.vector.scale.closeness(match.cosine)
            measured.append(Scored(match.item, signals["meaning"] + by_words, signals))
        elif signals["words"] >= _LEAST_WORDS_ALONE:
            fitting.append(Scored(match.item, coverage + by_words, signals))
    if aim and measured:
        fitting += _over_the_bar(measured, _bar(aim.noise, library_size))
    return fitting


def _bar(noise: float, library_size: float) -> float:
    draws = min(max(library_size, 1), _MOST_DRAWS)
    luck = noise * math.sqrt(2 * math.log(draws))
    return max(_LEAST_BAR + _SHARE_OF_LUCK * luck, _LEAST_SHARE_OF_LUCK * luck)


def _over_the_bar(measured: list[Scored], bar: float) -> list[Scored]:
    best = max(s.score for s in measured)
    least = max(min(bar, best - _TIE), _PADDING * best) if best >= bar else math.inf
    # An embedder sees little in a part number or a rare name, which its words find.
    return [s for s in measured if s.score >= least or math.isclose(s.features["coverage"], 1)]
