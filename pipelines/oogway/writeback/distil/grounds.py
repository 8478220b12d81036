"""Which verdicts the words of two statements give ground for. A model may choose among these.

Left to itself, a small model calls any two statements that share a word the same.
"""

from oogway.domain.claims import Verdict
from oogway.domain.patterns import pattern
from oogway.domain.terms import terms
from oogway.writeback.distil.shape import Shape
from oogway.writeback.distil.wording import names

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


def credible(old: Shape, new: Shape) -> list[Verdict]:
    checks: dict[Verdict, bool] = {
        "same": _may_be_the_same(old, new),
        "refines": may_refine(old, new),
        "replaces": _may_conflict(old, new),
        "contradicts": _may_conflict(old, new),
    }
    return [verdict for verdict, holds in checks.items() if holds]


def may_refine(old: Shape, new: Shape) -> bool:
    # "I don't drink on Mondays" takes back most of "I don't drink".
    return (
        not old.negated
        and _keeps_all(old, new)
        and not _keeps_all(new, old)
        and (old.is_about_the_owner or old.subject <= new.subject)
        and (old.is_about_the_owner == new.is_about_the_owner)
    )


def _may_be_the_same(old: Shape, new: Shape) -> bool:
    return _keeps_all(old, new) and _keeps_all(new, old) and old.numbers == new.numbers


def _keeps_all(first: Shape, second: Shape) -> bool:
    """Whether the second has the stance of the first, and each of its weighty words."""
    stance = ("negated", "certainty", "is_past", "is_future")
    named, order = names(first.text), terms(second.text)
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


def _turns(statement: Shape) -> set[str]:
    return set(_TURNING.findall(statement.text.lower().replace("look after", "keep")))


def _share_a_root(first: str, second: str) -> bool:
    shorter, longer = sorted((first, second), key=len)
    return shorter == longer or (len(shorter) >= _SHORTEST_ROOT and longer.startswith(shorter))


def _may_conflict(old: Shape, new: Shape) -> bool:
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
