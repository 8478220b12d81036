"""The relevance gate: of all that ranks, what deserves a place in the prompt. Often nothing."""

import re
from collections.abc import Callable

from oogway.domain.items import Item, Scored
from oogway.domain.question import fit, is_personal
from oogway.domain.terms import content_terms
from oogway.recall.reading import Reading

MOST_ITEMS = 8
MOST_FROM_THE_ASSISTANT = 2
# The least fit. A question about the owner's own life gets the benefit of the doubt.
PERSONAL_FIT = 0.47
GENERAL_FIT = 0.62
# What scores far below the best is padding, even if it would have passed alone.
MOST_BEHIND_THE_BEST = 3.5
# The assistant's words must beat the owner's own statement by this much.
# Otherwise a model's embroidery on a fact comes back with the fact, and grows by repetition.
LEAST_LEAD_OVER_A_STATEMENT = 0.15
# The share of an assistant's terms that must be new. Below it, the turn is an echo.
LEAST_NEWS = 0.34

_STATEMENT = re.compile(r"\s*(?:i|my|we|our|the)\b(?! (?:need|want|would)\b)[^?]*\Z", re.IGNORECASE)
_ABOUT_THE_TALK = re.compile(r"\b(?:your|we|ask(?:ed)?)\b", re.IGNORECASE)
_CITATION = re.compile(r"\[[\d, ]{1,20}\]")


def select(
    ranked: list[Scored], reading: Reading, in_prompt: Callable[[str], bool]
) -> list[Scored]:
    least = PERSONAL_FIT if is_personal(reading.whole) or reading.speaker else GENERAL_FIT
    fitting = [s for s in ranked if _fit(s) >= least and _says_something(s, reading)]
    if not (reading.asks_both_sides or _ABOUT_THE_TALK.search(reading.text)):
        fitting = _without_hearsay(fitting)
    chosen: list[Scored] = []
    for scored in fitting:
        if len(chosen) == MOST_ITEMS or (
            chosen and scored.score < chosen[0].score - MOST_BEHIND_THE_BEST
        ):
            break
        if not (in_prompt(scored.item.text) or _repeats(scored, chosen)):
            chosen.append(scored)
    return chosen


def is_own_statement(item: Item) -> bool:
    """As opposed to a question, a request, or an automation's prompt."""
    is_owners = item.role == "user" and item.origin != "automation"
    return item.type == "memory" or (is_owners and _STATEMENT.match(item.text) is not None)


def _fit(scored: Scored) -> float:
    # Capped, so that one perfect match does not shut out a good one.
    found = scored.features
    by_meaning = {"meaning": found["closeness"]} if found["has_vector"] else {}
    return min(1.0, fit({"coverage": found["coverage"]} | by_meaning))


def _terms(scored: Scored) -> set[str]:
    return set(content_terms(_CITATION.sub("", scored.item.text)))


def _says_something(scored: Scored, reading: Reading) -> bool:
    """Small talk does not, and nor does an earlier asking of the same question."""
    return bool(_terms(scored) - set(reading.terms if scored.features["only_asks"] else ()))


def _without_hearsay(fitting: list[Scored]) -> list[Scored]:
    stated = max((_fit(s) for s in fitting if is_own_statement(s.item)), default=0)

    def stays(scored: Scored) -> bool:
        if scored.features["assistant"]:
            leads = _fit(scored) >= stated + LEAST_LEAD_OVER_A_STATEMENT
            return leads and not scored.features["secondhand"]
        return not (stated and scored.features["only_asks"])

    return list(filter(stays, fitting))


def _repeats(scored: Scored, chosen: list[Scored]) -> bool:
    if scored.item.role != "assistant":
        # Only the same words count: "is not open" has the same terms as "is open".
        words = scored.item.text.casefold().split()
        return any(words == other.item.text.casefold().split() for other in chosen)
    if sum(other.item.role == "assistant" for other in chosen) >= MOST_FROM_THE_ASSISTANT:
        return True
    said = _terms(scored)
    return len(said.difference(*map(_terms, chosen))) < LEAST_NEWS * len(said)
