"""How a newer statement stands to an older one. Rules go first, and then guard the model.

A false conflict or a false `same` costs more than no verdict, so in doubt there is none.
"""

from oogway.domain.claims import Verdict
from oogway.domain.terms import terms
from oogway.inference.generation import Generator
from oogway.writeback.distil import verdict_prompt
from oogway.writeback.distil.shape import Shape
from oogway.writeback.distil.wording import pattern

_LONGEST = 600
_OWNER = {"i", "we"}
# What has one value at a time. A person may keep bees and keep goats, but lives in one place.
_ONE_VALUE = [
    pattern(
        r"\A(.+?)(?:'ve| have| has| now| just)* (?:lives? in|moved to) (?P<value>(?-i:[A-Z]).*)"
    ),
    pattern(r"\A(.+?)(?:(?:'s)? name is| is called| is named) (?P<value>.+)"),
    pattern(r"\A(.+? favou?rite .+?) (?:is|are) (?P<value>.+)"),
    pattern(r"\A(.+?) was born in (?P<value>(?-i:[A-Z]).*)"),
]
_IS_A_DOER = pattern(r"\A(?:i am|i'm|\w+ is) an? (?P<doer>[\w -]+?)[eo]r\W*\Z")
_ADDS_DETAIL = {"in", "on", "at", "with", "for", "from", "near", "call", "name", "everi", "sinc"}


def compare(generator: Generator, old: str, new: str) -> Verdict | None:
    """None abstains."""
    if max(len(old), len(new)) > _LONGEST:
        return "same" if old == new else None
    first, second = Shape.of(old), Shape.of(new)
    if verdict := _by_rule(first, second):
        return verdict
    allowed = _credible(first, second)
    if not allowed:
        return None
    answer = generator.ask(verdict_prompt.PROMPT, {"old": old, "new": new}).verdict
    return next((verdict for verdict in (*allowed, "unrelated") if verdict == answer), None)


def _by_rule(old: Shape, new: Shape) -> Verdict | None:
    if _are_about_different_things(old, new):
        return "unrelated"
    if (old.certainty, old.is_future) != (new.certainty, new.is_future):
        return None
    if old.frame == new.frame:
        return _within_one_frame(old, new)
    if old.negated != new.negated:
        return None
    if _names_the_doer(old, new) or _names_the_doer(new, old):
        return "same"
    added = new.frame[len(old.frame) :]
    extends = new.frame[: len(old.frame)] == old.frame and added[0] in _ADDS_DETAIL
    if extends and _refines(old, new):
        return "refines"
    return None if old.negated else _within_one_slot(old, new)


def _are_about_different_things(old: Shape, new: Shape) -> bool:
    """Plot 17 and plot 18, Ivo and Mara, my sister and my brother."""
    if not (old.subject and new.subject) or _OWNER & (old.subject | new.subject):
        return False
    return not (old.subject <= set(terms(new.text)) or new.subject <= set(terms(old.text)))


def _within_one_frame(old: Shape, new: Shape) -> Verdict | None:
    if old.numbers == new.numbers:
        if old.negated != new.negated:
            return _conflict(new)
        return "same" if old.is_past == new.is_past else None
    # "I ran 5 km" and "I ran 8 km" are two runs, and one may own both a 12 and a 24 volt pump.
    is_one_value = not (old.is_past or new.is_past or _counts_one_of_many(old))
    one_differs = sum(a != b for a, b in zip(old.numbers, new.numbers, strict=True)) == 1
    if is_one_value and one_differs and not (old.negated or new.negated):
        return _conflict(new)
    return None


def _counts_one_of_many(statement: Shape) -> bool:
    return bool(_ONE_OF_MANY.search(statement.text))


_ONE_OF_MANY = pattern(r"\b(?:have|has|own|owns) an? \d|\(\d{4}|\(said on")


def _within_one_slot(old: Shape, new: Shape) -> Verdict | None:
    for slot in _ONE_VALUE:
        before, after = slot.match(old.text), slot.match(new.text)
        if before and after and terms(before[1]) == terms(after[1]):
            first, second = Shape.of(before["value"]), Shape.of(after["value"])
            if first.frame == second.frame and first.numbers == second.numbers:
                return None if new.tells_of_change else "same"
            if first.content.isdisjoint(second.content):
                return _conflict(new)
    return None


def _names_the_doer(doing: Shape, being: Shape) -> bool:
    """ "I keep bees" and "I'm a beekeeper": the object, the verb, and -er."""
    named = _IS_A_DOER.match(being.text)
    if not named or doing.subject != being.subject or doing.is_past or len(doing.frame) != 3:
        return False
    _, verb, thing = doing.frame
    doer = named["doer"].lower().replace(" ", "").replace("-", "")
    return doer.removeprefix(thing) in (verb, verb.removesuffix("e"), verb + verb[-1])


def _conflict(new: Shape) -> Verdict:
    return "replaces" if new.tells_of_change else "contradicts"


def _refines(old: Shape, new: Shape) -> bool:
    keeps_all = set(old.numbers) <= set(new.numbers) and old.names <= set(terms(new.text))
    # "I don't drink on Mondays" takes back most of "I don't drink".
    return keeps_all and not (old.negated or new.negated) and old.is_past == new.is_past


def _credible(old: Shape, new: Shape) -> list[Verdict]:
    """The verdicts for which the words themselves give some ground."""
    shared = (old.content & new.content) - old.subject - new.subject
    verdicts: list[Verdict] = []
    alike = ("numbers", "names", "negated", "certainty", "is_past", "is_future")
    if shared and all(getattr(old, part) == getattr(new, part) for part in alike):
        verdicts.append("same")
    if shared and _refines(old, new):
        verdicts.append("refines")
    if shared or new.tells_of_change:
        verdicts += ["replaces", "contradicts"]
    return verdicts
