"""An older statement brings along a later one that may update it, though nobody reviewed either.

This goes by wording and errs towards yes, which costs one more note. It never judges either false.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from oogway.domain.items import Item, Scored
from oogway.domain.likeness import subject, telling, values_changed
from oogway.domain.patterns import numbers, pattern
from oogway.domain.text import sentences
from oogway.domain.wording import is_negated
from oogway.recall.reading import Reading
from oogway.store import candidates, search
from oogway.store.database import Connection
from oogway.store.search import Within

# A longer sentence speaks of several things, and is compared only through the question.
_MOST_TERMS_OF_A_STATEMENT = 10
_LATER_OF_EACH = 4
# A rival answer has this share of the question's words that the older one has, or of its meaning.
_RIVAL_WORDS = 0.6
_RIVAL_MEANING = 0.6
_CHANGE = pattern(
    r"""\b(?:now|nowadays|no longer|any ?more|these days|instead|actually|new|moved|switched|changed
    |stopped|quit|sold|replaced|swapped|updated|upgraded|renamed|rescheduled|postponed|extended
    |increased|raised|reduced|lowered|cancell?ed|jetzt|maintenant|ahora)\b|现在|改成|今は"""
)
_CODE = re.compile(r"```.*?(?:```|\Z)", re.DOTALL)


def groups(
    connection: Connection,
    within: Within,
    chosen: list[Scored],
    ranked: list[Scored],
    reading: Reading,
) -> list[list[Scored]]:
    """Each item after its updates. Those also stand alone before it, in case only they fit."""
    if not chosen or reading.when.window or within.as_of:
        return [[scored] for scored in chosen]
    wanted = [(s.item.at, sorted(set().union(*map(telling, _claims(s.item.text))))) for s in chosen]
    ids = candidates.later_with(connection, within, wanted, _LATER_OF_EACH)
    found = [Scored(item, score=0) for item in search.items(connection, within.owner, ids)]
    others = [s for s in [*ranked, *found] if _can_update(s.item)]
    grouped = []
    for scored in chosen:
        later = [_marked(new) for new in _updates_of(scored, others, reading)]
        grouped += [later, [*later, scored]] if later else [[scored]]
    return grouped


def _updates_of(old: Scored, others: Sequence[Scored], reading: Reading) -> list[Scored]:
    later = [new for new in others if _follows(new.item, old.item)]
    found = (
        [max(restating, key=lambda s: s.item.moment)]
        if (restating := [new for new in later if _restates(new.item.text, old.item.text)])
        else []
    )
    found += [new for new in later if _rivals(new, old, reading)][:1]
    return list({new.item.key: new for new in found}.values())


def _can_update(item: Item) -> bool:
    return item.role != "assistant" and item.on_branch and item.origin != "automation"


def _follows(new: Item, old: Item) -> bool:
    is_one_turn = (new.chat_id, new.id) == (old.chat_id, old.id)
    return new.moment > old.moment and new.speaker == old.speaker and not is_one_turn


def _restates(new: str, old: str) -> bool:
    return any(_revalues(b, a) for a in _claims(old) for b in _claims(new))


def _revalues(new: str, old: str) -> bool:
    """The same subject with another value, as in "My locker is 12" and "My locker is now 40"."""
    shared = _about(old) & _about(new)
    if not shared:
        return False
    if is_negated(old) != is_negated(new):
        return 2 * len(shared) > len(_about(old))
    if subject(old) <= subject(new) or subject(new) <= subject(old):
        return False
    is_mostly_shared = 2 * len(shared) >= min(len(_about(old)), len(_about(new)))
    if _CHANGE.search(new):
        return is_mostly_shared or len(_about(new)) <= 3
    if _has_other_numbers(new, old):
        return is_mostly_shared
    return is_mostly_shared and values_changed(old, new) == 1 and _frame(old) == _frame(new)


def _rivals(new: Scored, old: Scored, reading: Reading) -> bool:
    """It answers the same question later, with other numbers or with word of a change."""
    if not (new.features and old.features):
        return False
    ours, theirs = old.features, new.features
    by_words = theirs["coverage"] >= _RIVAL_WORDS * ours["coverage"] > 0
    by_meaning = theirs["closeness"] >= _RIVAL_MEANING * ours["closeness"]
    then, now = (_on_the_question(s.item.text, reading) for s in (old, new))
    return by_meaning and (
        (by_words and _has_other_numbers(now, then)) or (by_words and bool(_CHANGE.search(now)))
    )


def _on_the_question(text: str, reading: Reading) -> str:
    said = [sentence for _, sentence in sentences(_CODE.sub("", text))]
    return " ".join([s for s in said if not subject(s).isdisjoint(reading.terms)] or said)


@lru_cache(maxsize=1024)
def _claims(text: str) -> list[str]:
    said = (sentence for _, sentence in sentences(text))
    return [s for s in said if len(subject(s)) <= _MOST_TERMS_OF_A_STATEMENT and s[-1] not in "?？"]


def _about(sentence: str) -> frozenset[str]:
    return frozenset(term for term in subject(sentence) if not term.isdigit())


def _frame(sentence: str) -> list[str]:
    return sentence.casefold().split()[:3]


def _has_other_numbers(new: str, old: str) -> bool:
    return bool(set(numbers(old)) - set(numbers(new)) and set(numbers(new)) - set(numbers(old)))


def _marked(scored: Scored) -> Scored:
    return replace(scored, item=replace(scored.item, flag=scored.item.flag or "later"))
