"""The relevance gate: of all that ranks, what deserves a place in the prompt. Often nothing.

A fit is measured on the embedder's calibrated scale, so the bars hold for any embedder.
"""

import math
import re
from collections.abc import Callable

from oogway.domain.items import Item, Scored
from oogway.domain.question import fit
from oogway.domain.terms import UNSPACED, content_terms
from oogway.recall.ranking import Ranked
from oogway.recall.reading import Reading
from oogway.recall.stance import Stance, stance_of

MOST_ITEMS = 10
MOST_FROM_THE_ASSISTANT = 2
# The fit that the best passage needs in a small archive, and in a vast one. The more passages
# there are, the better the best of them fits by chance.
BARS: dict[Stance, tuple[float, float]] = {
    "recollecting": (0.47, 0.62),
    "personal": (0.49, 0.87),
    "general": (0.62, 0.95),
    "anyone's": (0.7, 1.0),
}
_SMALL, _VAST = 30, 10_000
# A question that is not about the owner must share this much of its words with a passage too.
LEAST_COVERAGE: dict[Stance, float] = {
    "recollecting": 0,
    "personal": 0,
    "general": 0.35,
    "anyone's": 0.6,
}
# These shares of its words do by themselves: any passage with all, an identifier with half.
_ALL, _HALF = 0.99, 0.45
# Once one passage has passed, the bar is lower by this for the others.
_ONCE_IT_IS_OPEN = 0.15
# To be from the time that was asked about is a kind of fit too.
_FOR_THE_RIGHT_TIME = 0.1
# What scores or fits far below the best is padding.
MOST_SCORE_BEHIND = 5
MOST_FIT_BEHIND = 0.45
MOST_FIT_BEHIND_WITHOUT_A_WORD = 0.3
MOST_WITHOUT_A_WORD = 3
LEAST_FIT = 0.47
# A reply such as "The Wolves!" fits only through the question before it, and gets this share of
# that fit. So much is also the fit of an identifier, which an embedder cannot read.
_AT_ONE_REMOVE = 0.85
# The assistant's words must beat the owner's own statement by this much.
# Otherwise a model's embroidery on a fact comes back with the fact, and grows by repetition.
LEAST_LEAD_OVER_A_STATEMENT = 0.15
# The share of an assistant's terms that must be new. Below it, the turn is an echo.
LEAST_NEWS = 0.34

_STATEMENT = re.compile(r"\s*(?:i|my|we|our|the)\b(?! (?:need|want|would)\b)[^?]*\Z", re.IGNORECASE)
_ABOUT_THE_TALK = re.compile(r"\b(?:your|we|ask(?:ed)?)\b", re.IGNORECASE)
_UNSPACED = re.compile(f"[{UNSPACED}]")
_CITATION = re.compile(r"\[[\d, ]{1,20}\]")


def select(ranked: Ranked, in_prompt: Callable[[str], bool]) -> list[Scored]:
    reading, fitting = ranked.reading, _fitting(ranked)
    wants_both = reading.asks_both_sides or _ABOUT_THE_TALK.search(reading.text)
    most_answers = MOST_FROM_THE_ASSISTANT * (2 if reading.asks_both_sides else 1)
    chosen: list[Scored] = []
    for scored in fitting if wants_both else _without_hearsay(fitting):
        is_padding = chosen and scored.score < chosen[0].score - MOST_SCORE_BEHIND
        is_its_reply = (
            chosen and scored.features["fit_of_its_question"] >= _fit(chosen[0]) * _AT_ONE_REMOVE
        )
        if is_padding and not (is_its_reply or _is_the_owners_best(scored, chosen)):
            continue
        is_new = not (_repeats(scored, chosen, most_answers) or in_prompt(scored.item.text))
        if is_new and _says_something(scored, reading):
            chosen.append(scored)
        if len(chosen) == MOST_ITEMS:
            break
    return chosen


def is_own_statement(item: Item) -> bool:
    """As opposed to a question, a request, or an automation's prompt."""
    is_owners = item.role == "user" and item.origin != "automation"
    return item.type == "memory" or (is_owners and _STATEMENT.match(item.text) is not None)


def bar(stance: Stance, passages: int) -> float:
    low, high = BARS[stance]
    share = math.log(max(passages, _SMALL) / _SMALL) / math.log(_VAST / _SMALL)
    return low + (high - low) * min(share, 1)


def _fitting(ranked: Ranked) -> list[Scored]:
    reading = ranked.reading
    # An earlier asking of the same question fits perfectly, and shows nothing.
    found = [s for s in ranked.scored if not s.features["only_asks"] or _says_something(s, reading)]
    in_time = [scored for scored in found if _is_in_time(scored, reading)]
    if not reading.has_a_subject and reading.when.window:
        return [
            s for s in in_time if not s.features["said_soon_after"] or s.features["tells_of_then"]
        ]
    stance = stance_of(reading, (scored.item for scored in found[:MOST_ITEMS]))
    then = _passing(in_time, reading, stance, bar(stance, 0) - _FOR_THE_RIGHT_TIME)
    whenever = _passing(found, reading, stance, bar(stance, ranked.passages))
    best_then = max(map(_fit, then), default=0)
    kept = {
        id(s) for s in [*then, *(s for s in whenever if _fit(s) > best_then + _FOR_THE_RIGHT_TIME)]
    }
    return [scored for scored in found if id(scored) in kept] if then else whenever


def _passing(found: list[Scored], reading: Reading, stance: Stance, least: float) -> list[Scored]:
    """Nothing, unless one of them shows that the archive bears on the question."""
    best = max((_fit(s) for s in found if _opens(s, reading, stance, least)), default=0)
    if not best:
        return []
    owners = min(best, max((_fit(s) for s in found if s.item.role != "assistant"), default=0))
    floor = min(max(owners - MOST_FIT_BEHIND, min(least, LEAST_FIT)), best)

    def passes(scored: Scored) -> bool:
        if stance != "recollecting":
            is_a_reply = scored.features["fit_of_its_question"] >= best
            return is_a_reply or _opens(scored, reading, stance, least - _ONCE_IT_IS_OPEN)
        if _has_a_word(scored):
            return _fit(scored) >= floor
        # To an embedder that cannot read a script, all that is written in it is near to anything.
        is_readable = _is_unspaced(scored.item.text) == _is_unspaced(reading.text)
        return is_readable and _fit(scored) >= max(floor, owners - MOST_FIT_BEHIND_WITHOUT_A_WORD)

    passed = list(filter(passes, found))
    guesses = [scored for scored in passed if not _has_a_word(scored)][MOST_WITHOUT_A_WORD:]
    return [scored for scored in passed if not any(scored is guess for guess in guesses)]


def _has_a_word(scored: Scored) -> bool:
    return bool(scored.words or scored.features["fit_of_its_question"])


def _opens(scored: Scored, reading: Reading, stance: Stance, least: float) -> bool:
    coverage, is_owners = scored.features["coverage"], scored.item.role != "assistant"
    if coverage >= _HALF and (scored.features["exact"] or _is_unspaced(reading.text)):
        return True
    if is_owners and stance != "anyone's" and len(scored.words) > 1 and coverage >= _ALL:
        return True
    # That the owner once asked something like it is no reason to recall a general question.
    is_hearsay = not is_owners or scored.features["only_asks"]
    needed = LEAST_COVERAGE["anyone's" if is_hearsay and stance == "general" else stance]
    return _fit(scored) >= least and coverage >= needed


def _is_unspaced(text: str) -> bool:
    return _UNSPACED.search(text) is not None


def _is_in_time(scored: Scored, reading: Reading) -> bool:
    found = scored.features
    if reading.when.mentions:
        return bool(found["said_then"] or found["said_soon_after"] or found["tells_of_then"])
    return reading.when.edge is not None and not found["wrong_side"]


def _is_the_owners_best(scored: Scored, chosen: list[Scored]) -> bool:
    """The assistant's words are never supplied in place of the owner's."""
    return scored.item.role != "assistant" and all(s.item.role == "assistant" for s in chosen)


def _fit(scored: Scored) -> float:
    found = scored.features
    by_meaning = {"meaning": found["closeness"]} if found["has_vector"] else {}
    # Capped, so that one perfect match does not shut out a good one.
    own = fit({"coverage": found["coverage"]} | by_meaning)
    return min(1.0, max(own, _AT_ONE_REMOVE * max(found["exact"], found["fit_of_its_question"])))


def _terms(scored: Scored) -> set[str]:
    return set(content_terms(_CITATION.sub("", scored.item.text)))


def _says_something(scored: Scored, reading: Reading) -> bool:
    """Small talk does not, and nor does an earlier asking of the same question."""
    if scored.features["only_asks"]:
        return not _terms(scored).issubset(content_terms(reading.whole))
    return bool(scored.words or _terms(scored))


def _without_hearsay(fitting: list[Scored]) -> list[Scored]:
    stated = max((_fit(s) for s in fitting if is_own_statement(s.item)), default=0)

    def stays(scored: Scored) -> bool:
        if scored.features["assistant"]:
            leads = _fit(scored) >= stated + LEAST_LEAD_OVER_A_STATEMENT
            return leads and not scored.features["secondhand"]
        return not (stated and scored.features["only_asks"])

    return list(filter(stays, fitting))


def _repeats(scored: Scored, chosen: list[Scored], most_answers: int) -> bool:
    if scored.item.role != "assistant":
        # Only the same words count: "is not open" has the same terms as "is open".
        words = scored.item.text.casefold().split()
        return any(words == other.item.text.casefold().split() for other in chosen)
    if sum(other.item.role == "assistant" for other in chosen) >= most_answers:
        return True
    said = _terms(scored)
    return len(said.difference(*map(_terms, chosen))) < LEAST_NEWS * len(said)
