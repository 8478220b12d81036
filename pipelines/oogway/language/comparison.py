"""The comparison of a newer statement with an older one, by rules.

Where the rules give no verdict, they limit those that a model may choose from, since a small model
calls any two statements that share a word the same. A false conflict or a false `same` costs more
than no verdict, so in doubt there is none.
"""

from dataclasses import dataclass
from typing import Self
from unicodedata import category

from oogway.domain.proposals import Verdict
from oogway.language import changes
from oogway.language.negation import split_at_negators, without_negators
from oogway.language.terms import content_terms, terms
from oogway.language.wording import (
    NUMBER,
    Certainty,
    certainty,
    name_terms,
    numbers,
    pattern,
    with_apostrophes,
    without_lead_in,
)

# "It runs on 24 volts, not 12" repeats the old value only to deny it.
_OLD_VALUE = pattern(r", not \d\S*(?: \w+)?\W*\Z")
_PAST = pattern(
    r"""\b(?:was|were|had|did|went|ran|swam|rode|drove|took|made|saw|met|won|ate|paid|spent|bought
    |sold|kept|taught|grew|built|wrote|(?!\w*eed\b)\w{3,}ed)\b"""
)
_STATE = pattern(r"\b(?:is|are|am|born)\b|'(?:m|s|re)\b")
_FUTURE = pattern(r"\b(?:will|won't|going to|plan|planning|want|hope)\b|'ll\b")
_LIKES = pattern(r"\b(?:like|love|enjoy|adore)s?\b")
_DISLIKES = pattern(r"\b(?:(?:dislike|hate|detest|loathe)s?|(?:can't|cannot) stand)\b")
_HAS = pattern(r"\b(?:has|(?<!my )(?<!our )owns?)\b")
_SHORT_FORM = pattern(r"\b(?:(do|does|is|are|was|were|has|have|did)n't|(can)(?:'t|not))\b")
_EMPTY = pattern(
    r"""\b(?:(?-i:a)|an|the|my|our|do|does|am|is|are|really|actually|still|also|just|very|too
    |currently)\b"""
)
_VERB = r"""(?:is|are|was|were|has|have|had|does|do|did|can|will|now|still|never|no|\w+n't
    |\w+[^s\W]s|\w+ed)"""
# "I", "my sister", "Ivo", "plot 17": all that stands before the verb.
_SUBJECT = pattern(
    rf"""\A(?:now,? )?+(?:(?:my|our|the) )?+
    (?!(?:it|he|she|they|that|this)\b)
    ((?:i|we)\b|\S+(?: \S+){{0,2}}?(?= {_VERB}\b(?! (?:is|are)\b)))"""
)
# Words that differ between two ways of saying one thing.
_LIGHT = frozenset(terms("keep look work earn living job name call use go thing person fan"))

_SHORTEST_ROOT = 3
# One can keep bees and keep goats, so another object is no conflict.
_TAKES_MANY = frozenset(
    terms(
        """have keep grow like play speak collect teach know read eat drink bake cook make build
        sell study learn visit use need want can allergic"""
    )
)
# These turn a meaning round, although a search would pass over them.
_TURNING = pattern(r"\b(?:before|after|above|below|over|under|more|less|only|all|from|up|off)\b")
# What has one value at a time. A person may keep bees and keep goats, but lives in one place.
_ONE_VALUE = [
    pattern(r"\A(.+?)(?:'ve| have| has| now| just)* (?:lives? in|moved to) ((?-i:[A-Z]).*)"),
    pattern(
        r"\A(?!my (?:friend|colleague|cousin))(.+?)(?:(?:'s)? name is| is called| is named) (.+)"
    ),
    pattern(r"\A(.+? favou?rite .+?) (?:is|are) (.+)"),
    pattern(r"\A(.+?) was born in ((?-i:[A-Z]).*)"),
]
# A number that picks one of several things or days: "a 12 volt pump", "in plot 17", a date.
_PICKS_ONE = pattern(
    r"""\b(?:have|has|owns?) an? \d|\((?:said on |week of )?\d{4}
    |\b(?:grow|keep|own|rent|use|teach|take)\w* .*\b(?!of |at |for |about )[a-z]+ \d+\W*\Z"""
)
_IS_A_DOER = pattern(r"\A(?:i am|i'm|\w+ is) an? (?P<doer>[\w -]+?)[eo]r\W*\Z")
_ADDS_DETAIL = frozenset(terms("in on at with for from near called named every since"))


@dataclass(frozen=True)
class ParsedStatement:
    """A short statement taken apart, so that two can be compared piece by piece."""

    text: str
    # Its terms in order, without negation and words of change, and with # for each number.
    frame: tuple[str, ...]
    # The terms that carry its meaning, in order.
    substance: tuple[str, ...]
    subject: frozenset[str]
    numbers: tuple[str, ...]
    # "I dislike" and "I stopped" count as negated.
    negated: bool
    # What each negation bears on, and signs such as $ or %: what terms leave out.
    marks: tuple[str, ...]
    certainty: Certainty
    is_past: bool
    is_future: bool
    tells_of_change: bool

    @classmethod
    def of(cls, text: str) -> Self:
        text = _OLD_VALUE.sub("", with_apostrophes(without_lead_in(text)))
        plain = _SHORT_FORM.sub(r"\1\2 not", _DISLIKES.sub("not like", text))
        plain = changes.as_present_state(_LIKES.sub("like", plain))
        bare = _EMPTY.sub("", _HAS.sub("have", without_negators(plain)))
        pieces = [terms(piece) for piece in NUMBER.split(bare)]
        content = content_terms(NUMBER.sub(" ", bare))
        _, *after_negators = split_at_negators(plain)
        denied = (t for rest in after_negators for t in content_terms(rest)[:1])
        subject = _SUBJECT.match(text)
        return cls(
            text=text,
            frame=tuple(term for piece in pieces for term in ["#", *piece])[1:],
            substance=tuple(term for term in content if term not in _LIGHT),
            subject=frozenset(terms(subject[1]) if subject else ()),
            numbers=tuple(numbers(text)),
            negated=len(after_negators) % 2 == 1,
            marks=(*denied, *(sign for sign in text if category(sign)[0] == "S" or sign == "%")),
            certainty=certainty(text),
            is_past=bool(_PAST.search(text)) and not _STATE.search(text),
            is_future=bool(_FUTURE.search(text)),
            tells_of_change=changes.tells_of_a_change(text),
        )

    @property
    def is_about_the_owner(self) -> bool:
        return bool(self.subject & {"i", "we"})

    @property
    def predicate(self) -> set[str]:
        return set(self.substance) - self.subject


def verdict_by_rule(old: ParsedStatement, new: ParsedStatement) -> Verdict | None:
    """The verdict, where the words alone settle it."""
    if _are_about_different_things(old, new):
        return "unrelated"
    if (old.certainty, old.is_future) != (new.certainty, new.is_future):
        return None
    if old.frame == new.frame:
        return _within_one_frame(old, new)
    if old.negated or new.negated:
        return None
    if _names_the_doer(old, new) or _names_the_doer(new, old):
        return "same"
    start, rest = new.frame[: len(old.frame)], new.frame[len(old.frame) :]
    if start == old.frame and rest[0] in _ADDS_DETAIL and may_refine(old, new):
        return "refines"
    return _within_one_slot(old, new)


def plausible_verdicts(old: ParsedStatement, new: ParsedStatement) -> list[Verdict]:
    """The verdicts for which the words give ground. A model may choose only among these."""
    checks: dict[Verdict, bool] = {
        "same": _may_be_the_same(old, new),
        "refines": may_refine(old, new),
        "replaces": _may_conflict(old, new),
        "contradicts": _may_conflict(old, new),
    }
    return [verdict for verdict, holds in checks.items() if holds]


def may_refine(old: ParsedStatement, new: ParsedStatement) -> bool:
    # "I don't drink on Mondays" takes back most of "I don't drink".
    return (
        not old.negated
        and _keeps_all(old, new)
        and not _keeps_all(new, old)
        and (old.is_about_the_owner or old.subject <= new.subject)
        and (old.is_about_the_owner == new.is_about_the_owner)
    )


def _are_about_different_things(old: ParsedStatement, new: ParsedStatement) -> bool:
    """Whether the subjects differ, as do plot 17 and plot 18, or my sister and my brother."""
    if not (old.subject and new.subject) or old.is_about_the_owner or new.is_about_the_owner:
        return False
    return not (old.subject <= set(terms(new.text)) or new.subject <= set(terms(old.text)))


def _within_one_frame(old: ParsedStatement, new: ParsedStatement) -> Verdict | None:
    if old.numbers == new.numbers:
        if old.negated != new.negated:
            return _conflict(new)
        return "same" if (old.is_past, old.marks) == (new.is_past, new.marks) else None
    # "I ran 5 km" and "I ran 8 km" are two runs.
    if old.is_past or new.is_past or old.negated or new.negated:
        return None
    if _PICKS_ONE.search(old.text) and not new.tells_of_change:
        return None
    differing = sum(a != b for a, b in zip(old.numbers, new.numbers, strict=True))
    return _conflict(new) if differing == 1 else None


def _within_one_slot(old: ParsedStatement, new: ParsedStatement) -> Verdict | None:
    for slot in _ONE_VALUE:
        before, after = slot.match(old.text), slot.match(new.text)
        if before and after and terms(before[1]) == terms(after[1]):
            first, second = ParsedStatement.of(before[2]), ParsedStatement.of(after[2])
            if (first.frame, first.numbers) == (second.frame, second.numbers):
                return None if new.tells_of_change else "same"
            if set(first.substance).isdisjoint(second.substance):
                return _conflict(new)
    return None


def _names_the_doer(doing: ParsedStatement, being: ParsedStatement) -> bool:
    """Whether one says "I keep bees" and the other "I am a beekeeper": object, verb and -er."""
    named = _IS_A_DOER.match(being.text)
    if not named or doing.subject != being.subject or doing.is_past or len(doing.frame) != 3:
        return False
    _, verb, thing = doing.frame
    doer = named["doer"].lower().replace(" ", "").replace("-", "")
    return doer in (thing + verb, thing + verb.removesuffix("e"), thing + verb + verb[-1])


def _conflict(new: ParsedStatement) -> Verdict:
    return "replaces" if new.tells_of_change else "contradicts"


def _may_be_the_same(old: ParsedStatement, new: ParsedStatement) -> bool:
    return _keeps_all(old, new) and _keeps_all(new, old) and old.numbers == new.numbers


def _may_conflict(old: ParsedStatement, new: ParsedStatement) -> bool:
    if old.certainty != "durable" or new.certainty != "durable":
        return False
    shared = set(old.frame) & set(new.frame) - old.subject - new.subject
    shares_substance = bool((old.predicate & new.predicate) - _TAKES_MANY)
    if new.tells_of_change:
        return old.subject == new.subject or shares_substance
    if old.negated != new.negated:
        return shares_substance
    if old.negated or (old.is_past and new.is_past) or _TAKES_MANY & shared:
        return False
    # What is left must give one thing two values: "My shed is green", "My shed is red".
    if old.subject != new.subject or _keeps_all(old, new) or _keeps_all(new, old):
        return False
    return old.frame[:-1] == new.frame[:-1] or shares_substance


def _keeps_all(first: ParsedStatement, second: ParsedStatement) -> bool:
    """Whether the second has the stance of the first, and each of its weighty words."""
    stance = ("negated", "certainty", "is_past", "is_future")
    named, order = name_terms(first.text), terms(second.text)
    return (
        bool(first.substance)
        and all(getattr(first, part) == getattr(second, part) for part in stance)
        and all(any(_share_a_root(a, b) for b in second.substance) for a in first.substance)
        and set(first.numbers) <= set(second.numbers)
        and set(first.marks) <= set(second.marks)
        and _turns(first) <= _turns(second)
        # "Ivo teaches Mara" is not "Mara teaches Ivo".
        and [t for t in terms(first.text) if t in named] == [t for t in order if t in named]
    )


def _turns(statement: ParsedStatement) -> set[str]:
    return set(_TURNING.findall(statement.text.lower().replace("look after", "keep")))


def _share_a_root(first: str, second: str) -> bool:
    shorter, longer = sorted((first, second), key=len)
    return shorter == longer or (len(shorter) >= _SHORTEST_ROOT and longer.startswith(shorter))
