"""The relevance gate: of all that ranks, what deserves a place in the prompt. Often nothing."""

from collections.abc import Callable

from oogway.domain.items import Scored
from oogway.domain.question import Question, fit
from oogway.domain.terms import content_terms

MOST_ITEMS = 6
MOST_FROM_THE_ASSISTANT = 2
# The least fit. A question about the owner's own life gets the benefit of the doubt.
PERSONAL_FIT = 0.45
GENERAL_FIT = 0.66
# What is far behind the best is padding, even if it would have passed alone.
MOST_BEHIND_THE_BEST = 0.6


def select(
    ranked: list[Scored], question: Question, in_prompt: Callable[[str], bool]
) -> list[Scored]:
    least = PERSONAL_FIT if question.is_personal else GENERAL_FIT
    asked = set(question.terms)
    chosen: list[Scored] = []
    covered: list[set[str]] = []
    for scored in ranked:
        if len(chosen) == MOST_ITEMS or (
            chosen and scored.score < chosen[0].score - MOST_BEHIND_THE_BEST
        ):
            break
        if fit(scored.features) < least or in_prompt(scored.item.text):
            continue
        says = set(content_terms(scored.item.text))
        if not says or (scored.features["only_asks"] and says <= asked):
            continue
        if not _is_redundant(scored, says, chosen, covered):
            chosen.append(scored)
            covered.append(says)
    return chosen


def _is_redundant(
    scored: Scored, says: set[str], chosen: list[Scored], covered: list[set[str]]
) -> bool:
    item = scored.item
    if item.role != "assistant":
        # Only the same words count: "is not open" has the same terms as "is open".
        return any(_same(item.text, other.item.text) for other in chosen)
    spoken = sum(other.item.role == "assistant" for other in chosen)
    return spoken >= MOST_FROM_THE_ASSISTANT or any(says <= other for other in covered)


def _same(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()
