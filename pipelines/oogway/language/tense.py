"""The tense of the words around a place in a text, which tells which "Friday" is meant.

A dictated message runs several clauses together, so only the clause at that place is asked.
"""

from bisect import bisect_right
from functools import lru_cache
from typing import Literal, NamedTuple

from oogway.language.clauses import FIRST_PERSONS, THIRD_PERSONS, clauses_of
from oogway.language.wording import pattern

# -1 for the past and 1 for the future. 0 where the words do not show which.
Tense = Literal[-1, 0, 1]

# How far from a place its verb is looked for, and how much of a long text is split at once.
_REACH, _BLOCK = 200, 600
_LONGEST_OPENING = 2
# The present of "to be", with or without its apostrophe. "We're" then looks like "were".
_IS = r"""(?:\b(?:am|is|are|im|its|(?:s?he|that)s|(?:they|you)re)|'(?:m|re)|\b(?:it|s?he|that)'s
    |(?:\A|\b(?:and|but|so) )were)"""
_IS_ALSO = rf"{_IS}(?: (?:now|all|not|still|also|already|\w+ly))?"
_FUTURE = pattern(
    rf"""\b(?:will|won'?t|going to|gonna|plan(?:s|ned|ning)?|due|intend|(?:they|you|it)ll)\b|'ll\b
    |(?:\A|\b(?:and|but|so) )(?:ill \w|well be\b)|{_IS} \w+ing\b"""
)
_PAST = pattern(
    r"""\b(?:(?:was|were|had|did)(?:n'?t)?|went|got|made|took|bought|sold|met|left|began|ran|saw
    |came|gave|won|lost|built|broke|fell|wrote|quit|flew|drove|ate|paid|sent|spent|spoke|swam
    |felt|found|told|said|\w{2,}[^e\W]ed)\b"""
)
# A participle that tells how things are now: "it is booked", "I've got".
_STATE = pattern(rf"{_IS_ALSO} \w+ed\b|(?:\b(?:have|has|ive|weve)|'ve) got\b")
# "It is booked for" is said of what is still to come.
_ARRANGED = pattern(
    rf"""(?:{_IS_ALSO}|(?:\b(?:has|have|ive|its)|'s|'ve) been) \w+ed
    [ ](?:in )?(?:for|to|until) (?:the )?\Z"""
)
_IS_THEN = pattern(rf"{_IS_ALSO} (?:on |in )?(?:the )?\Z")
_VERB = pattern(r"will|had|\w+(?:s|ed)")
_RECURS = pattern(r"\b(?:every|each|always|usually|birthday|anniversary|born)\b")


class Surroundings:
    """The clause around one place in a text."""

    def __init__(self, text: str, place: int) -> None:
        start = max(place // _BLOCK * _BLOCK - _REACH, 0)
        self._text, self._place = text[start : start + _BLOCK + 2 * _REACH], place - start
        stretches = _stretches(self._text)
        index = max(bisect_right(stretches, self._place, key=lambda one: one.start) - 1, 0)
        self._own, self._next = stretches[index], stretches[index + 1 : index + 2]
        self._before = self._near(self._own.start, self._place)

    @property
    def tense(self) -> Tense:
        """The tense of the nearest words that show one, unless a new subject comes between."""
        if _ARRANGED.search(self._before):
            return 1
        if _IS_THEN.search(self._before):
            return 0
        if (shown := _shown(self._before)) or self._own.has_a_subject:
            return shown
        # "On Friday" belongs to the "I left" that follows it.
        opened = self._next if len(self._before.split()) <= _LONGEST_OPENING else []
        spans = [
            (self._place, self._own.end),
            *((one.start, one.end) for one in opened if one.has_a_subject),
            self._own.clause,
            (0, len(self._text)),
        ]
        return next(filter(None, (_shown(self._near(*span)) for span in spans)), 0)

    @property
    def follows_a_past_verb(self) -> bool:
        return _shown(self._before) == -1

    @property
    def recurs(self) -> bool:
        """Whether the clause tells of something that comes round, as a habit or a birthday does."""
        return bool(_RECURS.search(self._near(*self._own.clause)))

    def _near(self, start: int, end: int) -> str:
        return self._text[max(start, self._place - _REACH) : min(end, self._place + _REACH)]


class _Stretch(NamedTuple):
    """A part of a clause, with the parts after it that only add to it: "I sold | it on Friday"."""

    start: int
    end: int
    has_a_subject: bool
    clause: tuple[int, int]


@lru_cache(maxsize=8)
def _stretches(text: str) -> list[_Stretch]:
    found: list[_Stretch] = []
    for clause in clauses_of(text):
        for part in clause.parts:
            first, *rest = (word.plain for word in part.words)
            is_an_object = first == "it" and not (rest and _VERB.fullmatch(rest[0]))
            has_a_subject = first in FIRST_PERSONS | THIRD_PERSONS and not is_an_object
            if found and not (part.is_joined or part.opens_clause or has_a_subject):
                found[-1] = found[-1]._replace(end=part.end)
            else:
                span = (clause.start, clause.end)
                found.append(_Stretch(part.start, part.end, has_a_subject, span))
    return found


def _shown(words: str) -> Tense:
    return 1 if _FUTURE.search(words) else -1 if _PAST.search(_STATE.sub("", words)) else 0
