"""The verdict on a passage: whether the answer without it is as good as the answer with it.

No model judges. A wrong pass costs the owner a right answer, and a wrong failure only some room in
the prompt, so each rule errs towards failing.
"""

import re
from collections.abc import Sequence
from typing import Literal

from oogway.language.answers import (
    declines,
    denies,
    direction_terms,
    offers_alternatives,
    opposites,
)
from oogway.language.negation import denial_scopes, without_negators
from oogway.language.terms import content_terms
from oogway.language.wording import NUMBER, certainty, name_terms, numbers

Verdict = Literal["internalised", "needed", "inconclusive"]


# The share of the words taken from the passage that must recur. Two right answers differ a little.
_LEAST_SHARE = 0.8
# With no name or figure among them, fewer may be shared by chance.
_LEAST_WORDS = 2
_ASIDE = re.compile(r"\([^()]*\)")
_LIST_NUMBER = re.compile(r"^[ \t]*\d{1,2}[.)] ", re.MULTILINE)


def judge(passage: str, question: str, helped: str, alone: str) -> Verdict:
    """The verdict on one question. `helped` was answered with the passage, `alone` without."""
    helped, alone = (_LIST_NUMBER.sub("", answer) for answer in (helped, alone))
    taken = _words(helped) & _words(passage) - _words(question)
    figures = [
        n for n in _figures(helped) if n in _figures(passage) and n not in _figures(question)
    ]
    if not (taken or figures) or declines(helped):
        return "inconclusive"
    essential = taken & (name_terms(helped) & name_terms(passage) | direction_terms(passage))
    grounded = {*_figures(passage), *_figures(question)}
    is_as_good = (
        essential <= _words(alone)
        and len(taken & _words(alone)) >= _LEAST_SHARE * len(taken)
        and _has_the_figures(alone, figures, grounded)
        and not _wavers(helped, alone, essential | set(figures) or taken)
        and not _opposes(helped, alone, taken | set(figures))
    )
    if not is_as_good:
        return "needed"
    # Two answers may agree because the model paid no heed to the passage either time.
    affirmed, denied = _stance(passage)
    strays = (
        (not figures and not grounded.issuperset(_figures(helped)))
        or (_stance(helped)[1] - denied) & affirmed & {*essential, *figures}
        or (_stance(helped)[0] - affirmed) & denied & {*taken, *figures}
    )
    is_evidence = essential or figures or len(taken) >= _LEAST_WORDS
    return "internalised" if is_evidence and not strays else "inconclusive"


def overall(verdicts: Sequence[Verdict]) -> Verdict:
    """The verdict on all questions. One failure is enough, and most must have passed."""
    if "needed" in verdicts:
        return "needed"
    return "internalised" if 2 * verdicts.count("internalised") > len(verdicts) else "inconclusive"


def _words(text: str) -> set[str]:
    return {*content_terms(NUMBER.sub(" ", without_negators(text))), *direction_terms(text)}


def _figures(text: str) -> list[str]:
    return list(dict.fromkeys(numbers(text)))


def _has_the_figures(alone: str, wanted: list[str], grounded: set[str]) -> bool:
    """Whether it has the figures in the same order, and not as one guess among several."""
    beside = [_figures(_ASIDE.sub("", clause)) for clause in denial_scopes(alone)]
    return [n for n in _figures(alone) if n in wanted] == wanted and all(
        set(some) <= grounded for some in beside if not set(some).isdisjoint(wanted)
    )


def _wavers(helped: str, alone: str, facts: set[str]) -> bool:
    def offers_a_choice(answer: str) -> bool:
        return any(offers_alternatives(c) and facts & _all_of(c) for c in denial_scopes(answer))

    return (
        declines(alone)
        or certainty(alone) not in ("durable", certainty(helped))
        or (offers_a_choice(alone) and not offers_a_choice(helped))
    )


def _opposes(helped: str, alone: str, facts: set[str]) -> bool:
    (affirmed, denied), (affirmed_alone, denied_alone) = _stance(helped), _stance(alone)
    return bool(
        denies(helped) != denies(alone)
        or (denied_alone - denied) & affirmed
        or (affirmed_alone - affirmed) & denied
        or opposites(facts) & (_words(alone) - _words(helped))
    )


def _stance(answer: str) -> tuple[set[str], set[str]]:
    """The words and figures of the clauses that affirm, and of those that deny."""
    affirmed, denied = set[str](), set[str]()
    for clause in denial_scopes(answer):
        (denied if denies(clause) else affirmed).update(_all_of(clause))
    return affirmed, denied


def _all_of(text: str) -> set[str]:
    return _words(text) | set(_figures(text))
