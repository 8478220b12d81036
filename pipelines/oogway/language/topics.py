"""The topic of a statement, and whether it tells of a cause, progress or something unsettled.

Curiosity goes by these signs to choose which statements to set side by side. The tables are for
English.
"""

import re
from functools import lru_cache

from oogway.language.dates import MONTHS, WEEKDAYS
from oogway.language.similarity import distinctive_terms
from oogway.language.terms import terms
from oogway.language.wording import certainty, pattern

# Any two statements may share these, and still have nothing to do with each other.
_GENERIC_TERMS = frozenset(
    terms(
        """every always never often sometimes usually whenever since until still nearly almost lot
        bit far near around right first morning evening night today yesterday week month buy bought
        order prefer favourite favorite dislike hate enjoy learn put took went made came gave small
        big little large two three four five red blue green black white yellow maybe perhaps
        probably suspect guess seem may someone everything nothing friend people"""
    )
)
# They only hold a sentence together.
FUNCTION_TERMS = frozenset(
    terms("i my me we our you your and also a an the is are am have has that")
)
CALENDAR_TERMS = frozenset(
    terms(" ".join([*MONTHS, *WEEKDAYS, "weekend spring summer autumn winter"]))
)
# One thing follows from another.
_CAUSE = pattern(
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
_PROGRESS = pattern(
    r"""\b(?:finished|completed|done|halfway|half-way|so far|next step|next is|left to do
    |still (?:needs?|ha(?:ve|s) to)|working on|waiting (?:for|on)|stuck on|installed|fitted|built
    |(?:is|are) (?:now|ready|up|in place)|now (?:works?|runs?|has))\b"""
)
_WORD = re.compile(r"[^\W_]+")


@lru_cache(maxsize=8192)
def topic_terms(text: str) -> frozenset[str]:
    """The terms by which two statements could be about one thing."""
    return frozenset(
        term for term in distinctive_terms(text) - _GENERIC_TERMS if not term.isdecimal()
    )


def tells_of_a_cause(text: str) -> bool:
    return _CAUSE.search(text) is not None


def tells_of_progress(text: str) -> bool:
    return _PROGRESS.search(text) is not None


def leaves_something_open(text: str) -> bool:
    """Whether it names a trouble, a want, a cause or a guess that another text might bear on."""
    return bool(_OPEN.search(text)) or tells_of_a_cause(text) or certainty(text) == "hypothesis"


def as_spelt(wanted: frozenset[str], text: str) -> list[str]:
    """These terms as the text spells them, in its order."""
    found: dict[str, str] = {}
    for word in _WORD.findall(text):
        for term in wanted.intersection(terms(word)):
            found.setdefault(term, word)
    return list(dict.fromkeys(found.values()))


def topic_overlap(one: str, other: str) -> float:
    """The share of their topic terms that both have."""
    first, second = topic_terms(one), topic_terms(other)
    return len(first & second) / max(len(first | second), 1)
