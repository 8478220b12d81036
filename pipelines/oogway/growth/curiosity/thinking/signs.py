"""What the words of a statement show of its worth for an idea. The tables are for English."""

import re
from functools import lru_cache

from oogway.domain.weekdays import WEEKDAYS
from oogway.language.dates import MONTHS
from oogway.language.similarity import distinctive_terms
from oogway.language.terms import terms
from oogway.language.wording import certainty, pattern

# Any two statements may share these, and still have nothing to do with each other.
_EMPTY = frozenset(
    terms(
        """every always never often sometimes usually whenever since until still nearly almost lot
        bit far near around right first morning evening night today yesterday week month buy bought
        order prefer favourite favorite dislike hate enjoy learn put took went made came gave small
        big little large two three four five red blue green black white yellow maybe perhaps
        probably suspect guess seem may someone everything nothing friend people"""
    )
)
CALENDAR = frozenset(terms(" ".join([*MONTHS, *WEEKDAYS, "weekend spring summer autumn winter"])))
# One thing follows from another.
MECHANISM = pattern(
    r"\b(?:because|whenever|every time|each time|as soon as|causes?|leads? to|due to|so that)\b"
)
# A trouble, a want or a change, which something else that was said might explain or meet.
_OPEN = pattern(
    r"""\b(?:needs?|wants?|looking for|get rid of|spare(?= \w+ (?:to|that))|wish|lacks?|can't|cannot
    |won't|keeps? (?!\w*thing)\w+ing|since|after|worse|worst|bad|badly|poorly|trouble|problem|wrong
    |fail\w*|broken?|breaks?|leak\w*|crash\w*|drops?|dies?|died|dying|dead|stall\w*|stuck|slow\w*
    |\w*aches?|hurts?|pain\w*|itch\w*|sick|ill|tired|allergic|too \w+|fewer|no idea|why)\b"""
)
# How far some work has come.
PROGRESS = pattern(
    r"""\b(?:finished|completed|done|halfway|half-way|so far|next step|next is|left to do
    |still (?:needs?|ha(?:ve|s) to)|working on|waiting (?:for|on)|stuck on|installed|fitted|built
    |(?:is|are) (?:now|ready|up|in place)|now (?:works?|runs?|has))\b"""
)
_WORD = re.compile(r"[^\W_]+")


@lru_cache(maxsize=8192)
def weighty(text: str) -> frozenset[str]:
    """The terms by which two statements could be about one thing."""
    return frozenset(term for term in distinctive_terms(text) - _EMPTY if not term.isdecimal())


def is_hedged(text: str) -> bool:
    return certainty(text) != "durable"


def is_open(text: str) -> bool:
    return bool(_OPEN.search(text) or MECHANISM.search(text)) or certainty(text) == "hypothesis"


def spelt(wanted: frozenset[str], text: str) -> list[str]:
    """These terms as the text spells them, in its order."""
    found: dict[str, str] = {}
    for word in _WORD.findall(text):
        for term in wanted.intersection(terms(word)):
            found.setdefault(term, word)
    return list(dict.fromkeys(found.values()))


def overlap(one: str, other: str) -> float:
    """The share of their weighty words that both have."""
    first, second = weighty(one), weighty(other)
    return len(first & second) / max(len(first | second), 1)
