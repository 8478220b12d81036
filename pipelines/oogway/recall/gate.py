"""The relevance gate: of all that ranks, what deserves a place in the prompt. Often nothing."""

import re
from collections.abc import Callable

from oogway.domain.items import Item, Scored
from oogway.domain.question import Question, fit
from oogway.domain.terms import content_terms

MOST_ITEMS = 6
MOST_FROM_THE_ASSISTANT = 2
# The least fit. A question about the owner's own life gets the benefit of the doubt.
PERSONAL_FIT = 0.47
GENERAL_FIT = 0.62
# What fits far worse than the owner's best is padding, even if it would have passed alone.
MOST_BEHIND_THE_BEST = 0.3
# The share of an assistant's terms that must be new. Below it, the turn is an echo.
LEAST_NEWS = 0.34

_STATEMENT = re.compile(r"\s*(?:i|my|we|our|the)\b(?! (?:need|want|would)\b)[^?]*\Z", re.IGNORECASE)
_INVOLVES_THE_ASSISTANT = re.compile(r"\b(?:you|your|we)\b", re.IGNORECASE)
_CITATION = re.compile(r"\[[\d, ]{1,20}\]")


def select(
    ranked: list[Scored], question: Question, in_prompt: Callable[[str], bool]
) -> list[Scored]:
    least = PERSONAL_FIT if question.is_personal else GENERAL_FIT
    fitting = [
        scored
        for scored in ranked
        if fit(scored.features) >= least
        and not in_prompt(scored.item.text)
        and _says_something(scored, question)
    ]
    by_owner = [scored for scored in fitting if scored.item.role != "assistant"]
    # Fit can exceed 1, but one perfect match must not shut out a good one.
    best = min(1.0, max((fit(scored.features) for scored in by_owner), default=0))
    chosen: list[Scored] = []
    for scored in fitting:
        if fit(scored.features) < best - MOST_BEHIND_THE_BEST or _repeats(scored, chosen):
            continue
        if not _is_hearsay(scored, chosen, question):
            chosen.append(scored)
        if len(chosen) == MOST_ITEMS:
            break
    return chosen


def _terms(scored: Scored) -> set[str]:
    return set(content_terms(_CITATION.sub("", scored.item.text)))


def _says_something(scored: Scored, question: Question) -> bool:
    """Small talk does not, and nor does an earlier asking of the same question."""
    return bool(_terms(scored) - set(question.terms if scored.features["only_asks"] else ()))


def _repeats(scored: Scored, chosen: list[Scored]) -> bool:
    if scored.item.role != "assistant":
        # Only the same words count: "is not open" has the same terms as "is open".
        words = scored.item.text.casefold().split()
        return any(words == other.item.text.casefold().split() for other in chosen)
    if sum(other.item.role == "assistant" for other in chosen) >= MOST_FROM_THE_ASSISTANT:
        return True
    said = _terms(scored)
    return len(said.difference(*map(_terms, chosen))) < LEAST_NEWS * len(said)


def _is_hearsay(scored: Scored, chosen: list[Scored], question: Question) -> bool:
    """On the owner's own life, an assistant's reaction to a statement adds only its guesses."""
    return (
        scored.item.role == "assistant"
        and question.is_personal
        and not _INVOLVES_THE_ASSISTANT.search(question.text)
        and any(o.item.chat_id == scored.item.chat_id and is_own_statement(o.item) for o in chosen)
    )


def is_own_statement(item: Item) -> bool:
    """As opposed to a question, a request, or an automation's prompt."""
    return item.role == "user" and item.origin != "automation" and bool(_STATEMENT.match(item.text))
