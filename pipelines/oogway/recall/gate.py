"""The gate, which decides what of a ranking deserves a place in the prompt. Often nothing does.

A fit is measured on the embedder's calibrated scale, so the bars hold for any embedder.
"""

import math
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from oogway.domain.items import Item, Scored
from oogway.language.acts import acts_of, is_bare, without_quiz
from oogway.language.query import Query, Stance, stance_of
from oogway.language.retrieval import fit
from oogway.language.terms import UNSPACED, content_terms
from oogway.recall.features import DOUBTFUL
from oogway.recall.ranking import Ranked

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
# These shares of its words do by themselves, whatever the embedder sees: all of them, most of them
# for a question about the owner, and half if they are an identifier or in an unspaced script.
_ALL, _MOST, _HALF = 0.99, 0.55, 0.45
# "When does the backup start?" needs only some of its words, in what clears the bar by this much.
_CLEARLY, _SOME = 0.15, 0.2
# Once one passage has passed, the bar is lower by this for the others.
_ONCE_IT_IS_OPEN = 0.15
# To be from the time that was asked about is a kind of fit too.
_FOR_THE_RIGHT_TIME = 0.1
# What fits far worse than the best is padding, and more so if it shares no word with the question.
MOST_FIT_BEHIND = 0.45
MOST_FIT_BEHIND_WITHOUT_A_WORD = 0.3
MOST_WITHOUT_A_WORD = 3
LEAST_FIT = 0.47
# A passage that scores within this of the best stays, since the ranking knows more than the fit.
_AS_GOOD_AS_THE_BEST = 2.5
# A reply such as "The Wolves!" fits only through the question before it, and gets this share of
# that fit. So much is also the fit of an identifier, which an embedder cannot read.
AT_ONE_REMOVE = 0.85
_LOOKED_AT_FOR_NAMES = 10
_LEAST_TERMS_OF_NEWS = 3
MOST_ITEMS = 10
MOST_FROM_THE_ASSISTANT = 2
# What scores far below the best is padding.
MOST_SCORE_BEHIND = 5
# The assistant's words must beat the owner's own statement by this much.
# Otherwise a model's embroidery on a fact comes back with the fact, and grows by repetition.
LEAST_LEAD_OVER_A_STATEMENT = 0.15
# The share of an assistant's terms that must be new. Below it, the turn is an echo.
LEAST_NEWS = 0.34
_UNSPACED = re.compile(f"[{UNSPACED}]")
_CITATION = re.compile(r"\[[\d, ]{1,20}\]")


def select(ranked: Ranked, in_prompt: Callable[[str], bool], leeway: float = 0) -> list[Scored]:
    """The items to supply, best first. `leeway` lowers the bars of relevance."""
    query = ranked.query
    passed = fitting(ranked, informative(ranked), leeway)
    most_answers = MOST_FROM_THE_ASSISTANT * (2 if query.asks_both_sides else 1)
    if not query.wants_what_was_answered:
        passed = _without_hearsay(passed, query)
    chosen: list[Scored] = []
    for scored in passed:
        standard = next((s for s in chosen if not is_doubtful(s)), scored)
        is_padding = scored.score < standard.score - MOST_SCORE_BEHIND
        is_its_reply = (
            chosen and scored.features["fit_of_its_question"] >= fit_of(chosen[0]) * AT_ONE_REMOVE
        )
        if is_padding and not (is_its_reply or _is_the_owners_best(scored, chosen)):
            continue
        is_new = not (_repeats(scored, chosen, most_answers) or in_prompt(scored.item.text))
        if is_new and says_something(scored, query):
            chosen.append(scored)
        if len(chosen) == MOST_ITEMS:
            break
    return chosen


def informative(ranked: Ranked) -> list[Scored]:
    """The ranking without earlier askings of the question, which fit well and show nothing."""
    query = ranked.query
    found = [s for s in ranked.scored if not s.features["only_asks"] or says_something(s, query)]
    return found if query.wants_what_was_answered else [_by_what_it_tells(s, query) for s in found]


def _by_what_it_tells(scored: Scored, query: Query) -> Scored:
    """Words count for nothing if the message has them only where it asks about the owner's life."""
    text = scored.item.text
    if not (scored.words and scored.features["may_ask"]) or (told := without_quiz(text)) == text:
        return scored
    asked = set(content_terms(query.whole))
    if asked.isdisjoint(content_terms(text)) or not asked.isdisjoint(content_terms(told)):
        return scored
    return replace(scored, words={}, features=scored.features | {"coverage": 0, "exact": 0})


def says_something(scored: Scored, query: Query) -> bool:
    """Whether it is more than small talk, or than an earlier asking of the same question."""
    if not scored.features["only_asks"]:
        return bool(scored.words or terms_of(scored))
    if query.asks_about_the_talk:
        return not Query.of(scored.item.text).asks_about_the_talk
    # If it was misread and does tell something, it has words of its own to tell it with.
    own = terms_of(scored).difference(content_terms(query.whole))
    return len(own) >= (1 if query.asks_both_sides else _LEAST_TERMS_OF_NEWS)


def is_a_question(scored: Scored) -> bool:
    """Whether it is a question, or a few of this question's words that hardly tell anything."""
    is_a_fragment = scored.features["may_ask"] and scored.words and is_bare(scored.item.text)
    return bool(
        scored.features["only_asks"]
        or (is_a_fragment and not acts_of(scored.item.text).probably_tells)
    )


def is_doubtful(scored: Scored) -> bool:
    return any(scored.features[name] for name in DOUBTFUL)


def surely_tells(scored: Scored) -> bool:
    """Whether the owner surely tells in it. Only such a passage sets the bar for others."""
    return scored.item.role != "assistant" and not is_doubtful(scored)


def terms_of(scored: Scored) -> set[str]:
    return set(content_terms(_CITATION.sub("", scored.item.text)))


def stance(ranked: Ranked, found: list[Scored]) -> Stance:
    return stance_of(ranked.query, (scored.item for scored in found[:_LOOKED_AT_FOR_NAMES]))


def fitting(ranked: Ranked, found: list[Scored], leeway: float = 0) -> list[Scored]:
    """Those of `found` that fit, in order. One from outside the time asked must fit better."""
    query = ranked.query
    in_time = [scored for scored in found if _is_in_time(scored, query)]
    if query.names_only_a_time:
        return [
            s for s in in_time if not s.features["said_soon_after"] or s.features["tells_of_then"]
        ]
    kind = stance(ranked, found)
    then = _passing(in_time, query, kind, bar(kind, 0) - _FOR_THE_RIGHT_TIME - leeway)
    whenever = _passing(found, query, kind, bar(kind, ranked.passages) - leeway)
    best_then = max(map(fit_of, then), default=0)
    kept = {
        id(s)
        for s in [*then, *(s for s in whenever if fit_of(s) > best_then + _FOR_THE_RIGHT_TIME)]
    }
    return [scored for scored in found if id(scored) in kept] if then else whenever


def fit_of(scored: Scored) -> float:
    found = scored.features
    by_meaning = {"meaning": found["closeness"] * found["clarity"]} if found["clarity"] else {}
    # Capped, so that one perfect match does not shut out a good one.
    own = fit({"coverage": found["coverage"]} | by_meaning)
    return min(1.0, max(own, AT_ONE_REMOVE * max(found["exact"], found["fit_of_its_question"])))


def bar(stance: Stance, passages: int) -> float:
    low, high = BARS[stance]
    share = math.log(max(passages, _SMALL) / _SMALL) / math.log(_VAST / _SMALL)
    return low + (high - low) * min(share, 1)


def _passing(found: list[Scored], query: Query, stance: Stance, least: float) -> list[Scored]:
    """Nothing, unless one of them shows that the archive bears on the question."""
    best = max((fit_of(s) for s in found if _opens(s, query, stance, least)), default=0)
    if not best:
        return []
    owners = min(best, max((fit_of(s) for s in found if surely_tells(s)), default=0))
    first = next((s for s in found if not is_doubtful(s)), found[0])
    floor = min(max(owners - MOST_FIT_BEHIND, min(least, LEAST_FIT)), best)

    def passes(scored: Scored) -> bool:
        if stance != "recollecting":
            is_a_reply = scored.features["fit_of_its_question"] >= best
            return is_a_reply or _opens(scored, query, stance, least - _ONCE_IT_IS_OPEN)
        if _has_a_word(scored):
            return fit_of(scored) >= floor or scored.score >= first.score - _AS_GOOD_AS_THE_BEST
        # To an embedder that cannot read a script, all that is written in it is near to anything.
        is_readable = _is_unspaced(scored.item.text) == _is_unspaced(query.text)
        return is_readable and fit_of(scored) >= max(floor, owners - MOST_FIT_BEHIND_WITHOUT_A_WORD)

    guesses: Counter[tuple[float, ...]] = Counter()

    def has_a_place(scored: Scored) -> bool:
        kind = tuple(scored.features[name] for name in ("assistant", *DOUBTFUL))
        guesses[kind] += not _has_a_word(scored)
        return _has_a_word(scored) or guesses[kind] <= MOST_WITHOUT_A_WORD

    def is_wanted(scored: Scored) -> bool:
        """To an embedder, any question about the owner is near to any other."""
        return _has_a_word(scored) or query.asks_about_the_talk or not _mostly_quizzes(scored)

    return [s for s in found if passes(s) and is_wanted(s) and has_a_place(s)]


def _mostly_quizzes(scored: Scored) -> bool:
    if not (scored.features["may_ask"] or scored.features["likely_question"]):
        return False
    acts = acts_of(scored.item.text)
    is_a_fragment = is_bare(scored.item.text) and acts.may_ask and not acts.probably_tells
    return is_a_fragment or (acts.quizzes and not acts.surely_tells)


def _has_a_word(scored: Scored) -> bool:
    return bool(scored.words or scored.features["fit_of_its_question"])


def _opens(scored: Scored, query: Query, stance: Stance, least: float) -> bool:
    coverage, is_owners = scored.features["coverage"], scored.item.role != "assistant"
    # A model can give a brief answer again, and it may have been "I don't know".
    if scored.features["brief_reply"] and stance != "recollecting":
        return False
    if coverage >= _HALF and (scored.features["exact"] or _is_unspaced(query.text)):
        return True
    if is_owners and stance == "recollecting" and coverage >= _MOST:
        return True
    if is_owners and stance != "anyone's" and len(scored.words) > 1 and coverage >= _ALL:
        return True
    # That the owner once asked something like it is no reason to recall a general question.
    is_hearsay = not is_owners or scored.features["only_asks"]
    needed = LEAST_COVERAGE["anyone's" if is_hearsay and stance == "general" else stance]
    if is_owners and stance == "general" and fit_of(scored) >= least + _CLEARLY:
        needed = min(needed, _SOME)
    return fit_of(scored) >= least and coverage >= needed


def _is_unspaced(text: str) -> bool:
    return _UNSPACED.search(text) is not None


def _is_in_time(scored: Scored, query: Query) -> bool:
    found = scored.features
    if query.when.mentions:
        return bool(found["said_then"] or found["said_soon_after"] or found["tells_of_then"])
    return query.when.edge is not None and not found["wrong_side"]


def _is_the_owners(item: Item) -> bool:
    return item.type == "memory" or (item.role == "user" and item.origin != "automation")


def _is_the_owners_best(scored: Scored, chosen: list[Scored]) -> bool:
    """The assistant's words are never supplied in place of the owner's."""
    return scored.item.role != "assistant" and all(s.item.role == "assistant" for s in chosen)


def _without_hearsay(passed: list[Scored], query: Query) -> list[Scored]:
    told = (s for s in passed if _is_the_owners(s.item) and not is_a_question(s))
    stated = max(map(fit_of, told), default=0)

    def stays(scored: Scored) -> bool:
        if not scored.features["assistant"]:
            return not (stated and is_a_question(scored))
        is_an_echo = stated and scored.features["brief_reply"]
        if query.may_involve_the_assistant:
            return not is_an_echo or bool(scored.words)
        leads = fit_of(scored) >= stated + LEAST_LEAD_OVER_A_STATEMENT
        return leads and not (is_an_echo or scored.features["secondhand"])

    return list(filter(stays, passed))


def _repeats(scored: Scored, chosen: list[Scored], most_answers: int) -> bool:
    if scored.item.role != "assistant":
        # Only the same words count: "is not open" has the same terms as "is open".
        words = scored.item.text.casefold().split()
        return any(words == other.item.text.casefold().split() for other in chosen)
    if sum(other.item.role == "assistant" for other in chosen) >= most_answers:
        return True
    said = terms_of(scored)
    return len(said.difference(*map(terms_of, chosen))) < LEAST_NEWS * len(said)
