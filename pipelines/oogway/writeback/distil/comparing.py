"""How a newer statement stands to an older one. Rules go first, and then guard the model.

A false conflict or a false `same` costs more than no verdict, so in doubt there is none.
"""

from oogway.domain.claims import Verdict
from oogway.domain.patterns import pattern
from oogway.domain.terms import terms
from oogway.inference.generation import Generator
from oogway.writeback.distil import grounds, verdict_prompt
from oogway.writeback.distil.shape import Shape

# Two of these fit a 2,048-token window.
_LONGEST = 600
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


def compare(generator: Generator, old: str, new: str) -> Verdict | None:
    """None abstains. The model is asked only where the words would bear out a verdict."""
    if max(len(old), len(new)) > _LONGEST:
        return "same" if old == new else None
    first, second = Shape.of(old), Shape.of(new)
    if verdict := by_rule(first, second):
        return verdict
    if not (credible := grounds.credible(first, second)):
        return None
    answer = generator.ask(verdict_prompt.PROMPT, {"old": old, "new": new}).verdict
    return answer if answer != "unsure" and answer in (*credible, "unrelated") else None


def by_rule(old: Shape, new: Shape) -> Verdict | None:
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
    if start == old.frame and rest[0] in _ADDS_DETAIL and grounds.may_refine(old, new):
        return "refines"
    return _within_one_slot(old, new)


def _are_about_different_things(old: Shape, new: Shape) -> bool:
    """Plot 17 and plot 18, Ivo and Mara, my sister and my brother."""
    if not (old.subject and new.subject) or old.is_about_the_owner or new.is_about_the_owner:
        return False
    return not (old.subject <= set(terms(new.text)) or new.subject <= set(terms(old.text)))


def _within_one_frame(old: Shape, new: Shape) -> Verdict | None:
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


def _within_one_slot(old: Shape, new: Shape) -> Verdict | None:
    for slot in _ONE_VALUE:
        before, after = slot.match(old.text), slot.match(new.text)
        if before and after and terms(before[1]) == terms(after[1]):
            first, second = Shape.of(before[2]), Shape.of(after[2])
            if (first.frame, first.numbers) == (second.frame, second.numbers):
                return None if new.tells_of_change else "same"
            if set(first.substance).isdisjoint(second.substance):
                return _conflict(new)
    return None


def _names_the_doer(doing: Shape, being: Shape) -> bool:
    """A beekeeper keeps bees: the object, the verb, and -er."""
    named = _IS_A_DOER.match(being.text)
    if not named or doing.subject != being.subject or doing.is_past or len(doing.frame) != 3:
        return False
    _, verb, thing = doing.frame
    doer = named["doer"].lower().replace(" ", "").replace("-", "")
    return doer in (thing + verb, thing + verb.removesuffix("e"), thing + verb + verb[-1])


def _conflict(new: Shape) -> Verdict:
    return "replaces" if new.tells_of_change else "contradicts"
