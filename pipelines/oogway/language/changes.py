"""Change: whether a statement tells of one, and whether a later text updates an earlier one.

It goes by wording alone.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from string import ascii_letters

from oogway.language.acts import only_asks, without_quiz
from oogway.language.clauses import clauses_of
from oogway.language.dates import MONTHS
from oogway.language.negation import is_negated
from oogway.language.pieces import pieces
from oogway.language.questions import is_question
from oogway.language.sentences import sentences
from oogway.language.similarity import distinctive_terms, subject, values_changed
from oogway.language.terms import content_terms
from oogway.language.usage import weight_of
from oogway.language.wording import numbers, pattern, with_apostrophes

# A longer sentence speaks of several things, and is compared only as an answer to a question.
_MOST_TERMS_OF_AN_ASSERTION = 8
_MOST_ASSERTIONS = 3
_LONGEST_WHOLE = 120

# Words that only date a statement. Without them, it says what is so.
_ADVERB = pattern(
    r"""\b(?:(?<!what )now|nowadays|these days|any ?more|(?<=no )longer|again|instead|jetzt
    |inzwischen|maintenant|ahora|mehr(?=\W*\Z))\b|现在|今は"""
)
_ENDING = r"(?:stopped|quit|g[ai]ven? up|(?<!am )(?<!is )(?<!are )(?<!'m )(?<!\bim )used to)"
_ENDED = pattern(rf"(?:\b(?:have|has) )?\b{_ENDING}\b")
_EVENT = pattern(
    rf"""(?P<denied>(?:\bnever|\bnot|n't) )?(?:\b(?:{_ENDING}|moved|switched|changed|became|sold
    |ditched|retired|replaced|swapped|updated|upgraded|renamed|rescheduled|postponed|extended
    |increased|raised|reduced|lowered|cancell?ed|shifted|doubled|halved|got rid
    |(?:i|we|he|she|they|has|have|\w+'ve|just) left|left (?:the|my|our|his|her|their|(?-i:[A-Z])\w+)
    |since(?! (?:i|we|you|it|he|she|they|my)\b)|(?:a|my|our|the) (?-i:new))\b
    |\b(?:\w+ed|up|down|grew|rose|fell) to [$€£]?\d|改成)"""
)
_CORRECTS = pattern(r"\bactually\b")
# Changes of life that share no word with what they end. Each row has the wording of the old state,
# the wording of the change, the terms that find the change, and the terms that find the old state.
_LIFE_CHANGES = (
    (
        pattern(r"\b(?:i|we) live\b|\bmy (?:address|home|flat|house)\b"),
        pattern(
            r"\b(?:i|we|ive|weve|im)\b[^.]* (?:moved|moving|relocated) (?:to|house|into|back)\b"
        ),
        ("move", "reloc"),
        ("live", "address"),
    ),
    (
        pattern(r"\bi work\b|\bmy job\b"),
        pattern(r"\bi\b[^.]* (?:new job|retired|made redundant|laid off|(?:quit|lost) my job)\b"),
        ("job", "retir", "redund"),
        ("work", "job"),
    ),
)
_AMOUNT = re.compile(
    r"(?:\b(?P<before>[A-Z][a-z]+) )?(?P<sign>[$€£])?(?P<number>\d[\d,.:]*(?<![,.:]))"
    r"[ -]?(?P<after>%|[^\W\d]+)?"
)
_CODE = re.compile(r"```.*?(?:```|\Z)", re.DOTALL)


def tells_of_a_change(statement: str) -> bool:
    """Whether it says that things have changed, so that the old words were true in their time.

    "I never sold the boat" does not: it says that they were a mistake.
    """
    events = _EVENT.finditer(with_apostrophes(statement))
    return bool(_ADVERB.search(statement)) or any(not event["denied"] for event in events)


def as_present_state(statement: str) -> str:
    """What is so after the change: "I have stopped rowing now" becomes "I not rowing"."""
    return _ENDED.sub("not", _ADVERB.sub("", statement))


@dataclass(frozen=True)
class Assertion:
    """A sentence of a recalled text, with what shows whether a later one updates it."""

    text: str
    terms: frozenset[str]

    @cached_property
    def is_negated(self) -> bool:
        return is_negated(self.text)

    @cached_property
    def states(self) -> bool:
        return bool(self.terms) and not (is_question(self.text) or only_asks(self.text))

    @property
    def is_short(self) -> bool:
        return len(self.terms) <= _MOST_TERMS_OF_AN_ASSERTION

    @cached_property
    def about(self) -> frozenset[str]:
        return frozenset(term for term in self.terms if not term.isdigit())

    @cached_property
    def numbers(self) -> frozenset[str]:
        return frozenset(numbers(self.text))

    @cached_property
    def tells_a_change(self) -> bool:
        """Whether it tells of a change or of a mistake, since either is an update."""
        return tells_of_a_change(self.text) or _CORRECTS.search(self.text) is not None

    @cached_property
    def life_changes(self) -> list[tuple[re.Pattern[str], tuple[str, ...]]]:
        return [(new, terms) for old, new, terms, _ in _LIFE_CHANGES if old.search(self.text)]

    @cached_property
    def searched_by(self) -> list[Iterable[str]]:
        """Groups of terms, such that any update of it has a term from one of them."""
        return [
            distinctive_terms(self.text) or self.about,
            *(terms for _, terms in self.life_changes),
        ]

    @cached_property
    def amounts(self) -> dict[str, set[str]]:
        """Its numbers, by what they count."""
        found = defaultdict(set)
        for amount in _AMOUNT.finditer(self.text):
            is_a_date = (amount["before"] or "").lower() in MONTHS
            unit = "date" if is_a_date else amount["sign"] or amount["after"] or ""
            found["".join(content_terms(unit)) or unit.strip(ascii_letters)].add(amount["number"])
        return dict(found)


@lru_cache(maxsize=512)
def assertions_in(text: str, asked: frozenset[str]) -> list[Assertion]:
    """The short statements that bear on the question or hold a number; of a short text, any."""
    said = _read(text)
    short = [s for s in said if len(s.terms) > 1 and s.is_short and s.states]
    kept = [s for s in short if len(said) <= 2 or s.terms & asked or s.terms != s.about]
    return sorted(kept, key=lambda s: -len(s.terms & asked))[:_MOST_ASSERTIONS]


def revalues(text: str, older: Iterable[Assertion]) -> bool:
    """Whether the text gives one of the older assertions another value."""
    terms = _terms(text)
    near = (old for old in older if old.life_changes or not terms.isdisjoint(old.about))
    return any(_revalues(new, old) for old in near for new in _read(text) if new.states)


def may_update(new: str, old: str) -> bool:
    """For two statements on one subject: whether the later has any sign of changing the earlier."""
    has_other_numbers = bool(numbers(old) and set(numbers(new)) - set(numbers(old)))
    return has_other_numbers or tells_of_a_change(new) or is_negated(new) != is_negated(old)


def ends(new: str, old: str) -> bool:
    """Whether the later statement gives another value to the one thing that the earlier says."""
    said = _read(old)
    is_one_thing = len(said) == 1 and said[0].is_short and len(clauses_of(old)) == 1
    return is_one_thing and revalues(new, said)


def ended_by_life_change(text: str) -> list[tuple[re.Pattern[str], tuple[str, ...]]]:
    """The wording and the terms of the states that a text such as "We moved to York" may end."""
    return [(old, terms) for old, new, _, terms in _LIFE_CHANGES if new.search(text)]


def speaks_of(text: str, terms: frozenset[str]) -> bool:
    """Whether a short statement in the text has one of these terms, and no common one will do."""
    return any(
        new.states and weight_of(terms & new.terms) >= 1 and (new.is_short or new.tells_a_change)
        for new in _read(text)
    )


@lru_cache(maxsize=512)
def on_the_question(text: str, asked: frozenset[str]) -> Assertion:
    """The sentences of the text that bear on the question, taken as one."""
    said = _read(text)
    kept = [s for s in said if s.terms & asked] or said
    return Assertion(" ".join(s.text for s in kept), frozenset().union(*(s.terms for s in kept)))


def are_on_one_matter(old: Assertion, new: Assertion) -> bool:
    """Whether they share more than the odd common word, or the unit of a number."""
    shared, (fewer, more) = old.about & new.about, sorted(map(len, (old.about, new.about)))
    named = shared.difference(old.amounts, new.amounts)
    is_most = bool(shared) and 2 * len(shared) >= fewer and 3 * len(shared) >= more
    return bool(is_most and (named or len(shared) == fewer)) or weight_of(named) >= more**0.5 / 3


def _revalues(new: Assertion, old: Assertion) -> bool:
    """The same subject with another value, as in "My locker is 12" and "My locker is now 40"."""
    if old.life_changes and any(change.search(new.text) for change, _ in old.life_changes):
        return True
    if not (shared := len(old.about & new.about)):
        return False
    fewer = min(len(old.about), len(new.about))
    if 3 * shared < fewer or not are_on_one_matter(old, new):
        return False
    if old.is_negated != new.is_negated:
        return 2 * shared > len(old.about)
    if new.tells_a_change:
        return 2 * shared >= fewer or not new.about.isdisjoint(old.searched_by[0])
    if new.terms <= old.terms:
        return False
    if old.numbers - new.numbers and new.numbers:
        return 2 * shared >= fewer
    opens_alike = old.text.casefold().split()[:3] == new.text.casefold().split()[:3]
    return opens_alike and values_changed(old.text, new.text) == 1


@lru_cache(maxsize=512)
def _read(text: str) -> tuple[Assertion, ...]:
    told = without_quiz(_CODE.sub("", text))
    # In a dictated run of words, any number would seem to belong to any subject.
    parts = (
        [piece.said.text for piece in pieces(said)] if len(said) > _LONGEST_WHOLE else [said]
        for _, said in sentences(told)
    )
    return tuple(Assertion(said, subject(said)) for of_one in parts for said in of_one)


@lru_cache(maxsize=512)
def _terms(text: str) -> frozenset[str]:
    return frozenset[str]().union(*(sentence.terms for sentence in _read(text)))
