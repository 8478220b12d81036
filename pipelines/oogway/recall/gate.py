"""The gate: of all that ranks, what deserves a place in the prompt. Often nothing."""

import re
from collections.abc import Callable

from oogway.domain.items import Item, Scored
from oogway.language.acts import only_asks
from oogway.language.query import Query
from oogway.recall import relevance
from oogway.recall.ranking import Ranked
from oogway.recall.relevance import AT_ONE_REMOVE, fit_of, is_an_asking, terms_of

MOST_ITEMS = 10
MOST_FROM_THE_ASSISTANT = 2
# What scores far below the best is padding.
MOST_SCORE_BEHIND = 5
# The assistant's words must beat the owner's own statement by this much.
# Otherwise a model's embroidery on a fact comes back with the fact, and grows by repetition.
LEAST_LEAD_OVER_A_STATEMENT = 0.15
# The share of an assistant's terms that must be new. Below it, the turn is an echo.
LEAST_NEWS = 0.34

_STATEMENT = re.compile(r"\s*(?:i|my|we|our|the)\b(?! (?:need|want|would)\b)[^?]*\Z", re.IGNORECASE)
# The assistant may have had a part in it.
_OF_BOTH = re.compile(r"\b(?:your|we|was that)\b", re.IGNORECASE)


def select(ranked: Ranked, in_prompt: Callable[[str], bool], leeway: float = 0) -> list[Scored]:
    """`leeway` lowers the bars of relevance."""
    query = ranked.query
    fitting = relevance.fitting(ranked, relevance.telling(ranked), leeway)
    most_answers = MOST_FROM_THE_ASSISTANT * (2 if query.asks_both_sides else 1)
    if not query.wants_what_was_answered:
        fitting = _without_hearsay(fitting, query)
    chosen: list[Scored] = []
    for scored in fitting:
        standard = next((s for s in chosen if not relevance.is_doubtful(s)), scored)
        is_padding = scored.score < standard.score - MOST_SCORE_BEHIND
        is_its_reply = (
            chosen and scored.features["fit_of_its_question"] >= fit_of(chosen[0]) * AT_ONE_REMOVE
        )
        if is_padding and not (is_its_reply or _is_the_owners_best(scored, chosen)):
            continue
        is_new = not (_repeats(scored, chosen, most_answers) or in_prompt(scored.item.text))
        if is_new and relevance.says_something(scored, query):
            chosen.append(scored)
        if len(chosen) == MOST_ITEMS:
            break
    return chosen


def is_own_statement(item: Item) -> bool:
    """As opposed to a question, a request, or an automation's prompt."""
    opens_as_one = _STATEMENT.match(item.text) and not only_asks(item.text)
    return item.type == "memory" or bool(_is_the_owners(item) and opens_as_one)


def _is_the_owners(item: Item) -> bool:
    return item.type == "memory" or (item.role == "user" and item.origin != "automation")


def _is_the_owners_best(scored: Scored, chosen: list[Scored]) -> bool:
    """The assistant's words are never supplied in place of the owner's."""
    return scored.item.role != "assistant" and all(s.item.role == "assistant" for s in chosen)


def _without_hearsay(fitting: list[Scored], query: Query) -> list[Scored]:
    told = (s for s in fitting if _is_the_owners(s.item) and not is_an_asking(s))
    stated = max(map(fit_of, told), default=0)

    def stays(scored: Scored) -> bool:
        if not scored.features["assistant"]:
            return not (stated and is_an_asking(scored))
        is_an_echo = stated and scored.features["brief_reply"]
        if _OF_BOTH.search(query.text):
            return not is_an_echo or bool(scored.words)
        leads = fit_of(scored) >= stated + LEAST_LEAD_OVER_A_STATEMENT
        return leads and not (is_an_echo or scored.features["secondhand"])

    return list(filter(stays, fitting))


def _repeats(scored: Scored, chosen: list[Scored], most_answers: int) -> bool:
    if scored.item.role != "assistant":
        # Only the same words count: "is not open" has the same terms as "is open".
        words = scored.item.text.casefold().split()
        return any(words == other.item.text.casefold().split() for other in chosen)
    if sum(other.item.role == "assistant" for other in chosen) >= most_answers:
        return True
    said = terms_of(scored)
    return len(said.difference(*map(terms_of, chosen))) < LEAST_NEWS * len(said)
