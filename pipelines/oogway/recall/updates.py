"""An older statement brings along a later one that may update it, though nobody reviewed either.

This goes by wording and errs towards yes, which costs one more note. It never judges either false.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice
from string import ascii_letters

from oogway.domain.dates import MONTHS
from oogway.domain.items import Item, Scored
from oogway.domain.likeness import subject, telling, values_changed
from oogway.domain.patterns import numbers, pattern
from oogway.domain.terms import content_terms
from oogway.domain.text import sentences
from oogway.domain.wording import is_negated
from oogway.recall.ranking import Ranked, best_of_each
from oogway.store import candidates, search
from oogway.store.database import Connection
from oogway.store.search import Within

# A longer sentence speaks of several things, and is compared only as an answer to the question.
_MOST_TERMS_OF_A_CLAIM = 8
_MOST_CLAIMS = 3
# Updates are looked for among so many of the ranking, and so many later passages for each item.
_OF_THE_RANKING = 20
_LATER_OF_EACH = 3
_MOST_LOOKED_UP = 12
# A rival answer is at least this share as close to the question as the older one.
_RIVAL_MEANING = 0.65
# What each sign of an update counts for, beside shares of words that run from 0 to 1.
_SIGN = 0.6
# To score this far below the older one costs a sign.
_FAR_BEHIND = 8
_LEAST_RIVALRY = 0.9
_CHANGE = pattern(
    r"""\b(?:now|nowadays|no longer|any ?more|these days|instead|actually|moved|switched|changed
    |stopped|quit|sold|replaced|swapped|updated|upgraded|renamed|rescheduled|postponed|extended
    |increased|raised|reduced|lowered|cancell?ed|(?:a|my|our|the) new|jetzt|maintenant|ahora)\b
    |\b(?:\w+ed|up|down|grew|rose|fell) to [$€£]?\d|现在|改成|今は"""
)
_AMOUNT = re.compile(
    r"(?:\b(?P<before>[A-Z][a-z]+) )?(?P<sign>[$€£])?(?P<number>\d[\d,.:]*(?<![,.:]))"
    r"[ -]?(?P<after>%|[^\W\d]+)?"
)
_CODE = re.compile(r"```.*?(?:```|\Z)", re.DOTALL)


@dataclass(frozen=True)
class _Sentence:
    text: str
    terms: frozenset[str]

    @cached_property
    def about(self) -> frozenset[str]:
        return frozenset(term for term in self.terms if not term.isdigit())

    @cached_property
    def numbers(self) -> frozenset[str]:
        return frozenset(numbers(self.text))

    @cached_property
    def is_negated(self) -> bool:
        return is_negated(self.text)

    @cached_property
    def tells_a_change(self) -> bool:
        return _CHANGE.search(self.text) is not None

    @cached_property
    def amounts(self) -> dict[str, set[str]]:
        """Its numbers, by what they count."""
        found = defaultdict(set)
        for amount in _AMOUNT.finditer(self.text):
            before = (amount["before"] or "").lower()
            unit = "date" if before in MONTHS else amount["sign"] or amount["after"] or ""
            found["".join(content_terms(unit)) or unit.strip(ascii_letters)].add(amount["number"])
        return dict(found)


def groups(
    connection: Connection, within: Within, chosen: list[Scored], ranked: Ranked | None = None
) -> list[list[Scored]]:
    """Each item after its updates. Those also stand alone before it, in case only they fit."""
    if not chosen or within.as_of:
        return [[scored] for scored in chosen]
    asked = frozenset(ranked.reading.terms if ranked else ())
    claims = [(n, s.item.at, c) for s in chosen for n, c in enumerate(_claims(s.item.text, asked))]
    claims.sort(key=lambda claim: claim[0])
    wanted = [(at, sorted(telling(claim.text))) for _, at, claim in claims[:_MOST_LOOKED_UP]]
    ids = candidates.later_with(connection, within, wanted, _LATER_OF_EACH)
    found = [Scored(item, score=0) for item in search.items(connection, within.owner, ids)]
    known = [*chosen, *(ranked.scored[:_OF_THE_RANKING] if ranked else ()), *found]
    by_key = {s.item.key: s for s in reversed(known)}
    others = [s for s in by_key.values() if _can_update(s.item)]
    others.sort(key=lambda s: s.item.moment, reverse=True)

    def latest_wording(old: Scored) -> list[Scored]:
        said = _claims(old.item.text, asked)
        terms = frozenset[str]().union(*(claim.about for claim in said))
        near = (new for new in others if terms and not terms.isdisjoint(_terms(new.item.text)))
        later = (new for new in near if _follows(new.item, old.item))
        return list(islice((new for new in later if _revalues(new.item.text, said)), 1))

    def updates_of(old: Scored) -> list[Scored]:
        rivalry = [(_rivalry(n, old, asked), n) for n in others if _follows(n.item, old.item)]
        rivalry.sort(key=lambda pair: pair[0], reverse=True)
        # A model answers from the best item, so that one gets a second chance.
        strong = [rival for strength, rival in rivalry if strength >= _LEAST_RIVALRY]
        strong = best_of_each(strong)[: 2 if old is chosen[0] else 1]
        # A rival may have been updated in turn.
        rivals = [new for rival in strong for new in (*latest_wording(rival), rival)]
        return list({s.item.key: s for s in [*latest_wording(old), *rivals]}.values())

    grouped = []
    for scored in chosen:
        later = [replace(s, item=replace(s.item, flag="later")) for s in updates_of(scored)]
        grouped += [later, [*later, scored]] if later else [[scored]]
    return grouped


def _can_update(item: Item) -> bool:
    return item.role != "assistant" and item.on_branch and item.origin != "automation"


def _follows(new: Item, old: Item) -> bool:
    is_one_turn = (new.chat_id, new.id) == (old.chat_id, old.id)
    return new.moment > old.moment and new.speaker == old.speaker and not is_one_turn


def _claims(text: str, asked: frozenset[str]) -> list[_Sentence]:
    """Its short statements that bear on the question or hold a number. Of a short text, any."""
    said = _read(text)
    short = [s for s in said if 1 < len(s.terms) <= _MOST_TERMS_OF_A_CLAIM and _states(s)]
    kept = [s for s in short if len(said) <= 2 or s.terms & asked or s.terms != s.about]
    return sorted(kept, key=lambda s: -len(s.terms & asked))[:_MOST_CLAIMS]


def _revalues(text: str, claims: list[_Sentence]) -> bool:
    return any(
        _has_another_value(new, old)
        for old in claims
        for new in _read(text)
        if not old.about.isdisjoint(new.about) and _states(new)
    )


def _has_another_value(new: _Sentence, old: _Sentence) -> bool:
    """As in "My locker is 12" and "My locker is now 40"."""
    shared = len(old.about & new.about)
    if 3 * shared < min(len(old.about), len(new.about)):
        return False
    if old.is_negated != new.is_negated:
        return 2 * shared > len(old.about)
    if new.terms <= old.terms and not new.tells_a_change:
        return False
    is_mostly_shared = 2 * shared >= min(len(old.about), len(new.about))
    if new.tells_a_change:
        return is_mostly_shared or bool(
            telling(old.text) & new.about and shared * 3 >= len(old.about)
        )
    if old.numbers - new.numbers and new.numbers:
        return is_mostly_shared
    opens_alike = old.text.casefold().split()[:3] == new.text.casefold().split()[:3]
    return opens_alike and values_changed(old.text, new.text) == 1


def _rivalry(new: Scored, old: Scored, asked: frozenset[str]) -> float:
    """How much it looks like a later answer to the same question."""
    if not (new.features and old.features):
        return 0
    if new.features["closeness"] < _RIVAL_MEANING * old.features["closeness"]:
        return 0
    then, now = (_on_the_question(s.item.text, asked) for s in (old, new))
    units = {u for u, values in now.amounts.items() if then.amounts.get(u, values) != values}
    tells_a_change = now.tells_a_change
    if not (units or tells_a_change):
        return 0
    shared = len(then.about & now.about) / (min(len(then.about), len(now.about)) or 1)
    as_good = min(new.features["coverage"] / (old.features["coverage"] or 1), 1)
    # Two short sentences may share no word: "I live in Leeds" and "We moved to York".
    are_plain = max(len(then.terms), len(now.terms)) <= _MOST_TERMS_OF_A_CLAIM
    signs = (bool(units), bool(units & asked), tells_a_change, tells_a_change and are_plain)
    behind = min(max(old.score - new.score, 0) / _FAR_BEHIND, 1)
    return _SIGN * (sum(signs) - behind) + shared + as_good


@lru_cache(maxsize=512)
def _on_the_question(text: str, asked: frozenset[str]) -> _Sentence:
    said = _read(text)
    kept = [s for s in said if s.terms & asked] or said
    return _Sentence(" ".join(s.text for s in kept), frozenset().union(*(s.terms for s in kept)))


@lru_cache(maxsize=512)
def _read(text: str) -> tuple[_Sentence, ...]:
    return tuple(_Sentence(said, subject(said)) for _, said in sentences(_CODE.sub("", text)))


@lru_cache(maxsize=512)
def _terms(text: str) -> frozenset[str]:
    return frozenset[str]().union(*(sentence.terms for sentence in _read(text)))


def _states(sentence: _Sentence) -> bool:
    return bool(sentence.terms) and not sentence.text.endswith(("?", "？"))
