"""The wording of a model's answer to a question of fact: refusals, denials and alternatives.

The tables are for English.
"""

from collections.abc import Iterable

from oogway.language.negation import is_negated
from oogway.language.terms import terms
from oogway.language.wording import pattern

_DECLINES = pattern(
    r"""\b(?:sorry|unsure|uncertain|unaware|unable|unfamiliar|unknown|as an ai|no information
    |(?:not|n't) (?:know|sure|certain|aware|familiar|say|mention|specify|have (?:any|access|enough))
    |don't know|(?:don|doesn)'t (?:say|mention|specify|have (?:any|access|enough|information)))\b"""
)
_CALLS_FALSE = pattern(
    r"\b(?:false|untrue|wrong\w*|incorrect\w*|myth|misconception|mistaken\w*|avoid)\b"
)
_ALTERNATIVE = pattern(r"\b(?:or|either|rather than|instead of)\b")
_DIRECTION = pattern(r"\b(?:before|after|above|below|over|under|more|less|up|down|off)\b")
_OPPOSING_PREFIXES = ("un", "in", "im", "non", "dis", "anti", "counter")


def declines(answer: str) -> bool:
    """Whether it says that it does not know, or cannot tell."""
    return _DECLINES.search(answer) is not None


def denies(text: str) -> bool:
    """Whether it is negated, or calls something false."""
    return is_negated(text) or _CALLS_FALSE.search(text) is not None


def offers_alternatives(text: str) -> bool:
    return _ALTERNATIVE.search(text) is not None


def direction_terms(text: str) -> set[str]:
    """Terms such as "before" and "after". A search ignores them, but they turn a meaning round."""
    return set(terms(" ".join(_DIRECTION.findall(text))))


def opposites(of: Iterable[str]) -> set[str]:
    """What these terms would be with a prefix that reverses them, as "anti" does "clockwise"."""
    return {prefix + term for term in of for prefix in _OPPOSING_PREFIXES}
