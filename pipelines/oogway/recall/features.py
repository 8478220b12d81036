"""The named features by which passages are ranked. Most lie between 0 and 1.

`of_the_pool` needs no text and covers every candidate. `of_the_texts` reads only the best.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from oogway.domain.items import Item
from oogway.language import dates
from oogway.language.acts import only_asks
from oogway.language.questions import has_the_mark
from oogway.language.retrieval import MEANING
from oogway.language.terms import terms
from oogway.language.wording import states_a_wish
from oogway.recall.pool import Pool
from oogway.recall.question_filter import KINDS
from oogway.store.candidates import Candidate

# A value for each passage, or a row of them. No value is negative.
Column = NDArray[np.float64]


Features = dict[str, Column]
# A passage with one of these may fit a question only because it is one, or repeats one.
DOUBTFUL = ("his_question", "likely_question", "may_ask", "asks_too", "echoes")

# A word counts for this much in the owner's turn that lies so many turns away.
_WORDS_NEARBY = {-2: 0.4, -1: 0.6, 1: 0.4, 2: 0.4}
_STRETCH = range(-5, 6)
# At this turn of a chat, half of its opening is over.
_OPENING_TURNS = 8
# Closeness above an answer's mostly shows the same wording, and would drown the other features.
_BEYOND_AN_ANSWER = 0.5
_COVERAGE_OF_AN_ECHO = 0.99
_TERMS_OF_A_BRIEF_REPLY = 10
_TO_THE_NEXT_WORD = re.compile(r"\w*\W+")
_NAME = re.compile(r" [a-z]+ [A-Z][a-z]")
# No feature looks further than this many turns.
_REACH = 5
_PLACES_IN_A_CHAT = 2**32


def of_the_pool(pool: Pool, strength: Column) -> Features:
    query, passages, layout = pool.query, pool.passages, _Layout(pool.passages)
    assistant = _column(p.by_assistant for p in passages)
    owner = 1 - assistant
    weights = _column(word.weight for word in pool.words.known)
    has, known = (strength > 0).astype(float), weights.sum() or 1.0
    coverage = np.minimum(has @ _column(pool.words.shares), 1)

    kinds = {kind: _column(pool.kinds[p.id] == kind for p in passages) for kind in KINDS[1:]}
    asks = owner * np.maximum(_column(p.has_a_question for p in passages), kinds["his_question"])
    lengths = _column(p.term_count for p in passages)
    is_as_short = lengths <= len(terms(query.text)) + 1
    echo = asks * is_as_short * (coverage >= _COVERAGE_OF_AN_ECHO) * query.asks
    words = _over_the_best(strength @ weights, assistant)
    closeness, meaning = _by_meaning(pool, assistant, coverage, words)
    has_vector = _column(p.cosine is not None for p in passages)
    fit = (words + meaning) / 2
    owners_strength, owners_words = strength * owner[:, None], has * owner[:, None]
    nearby = layout.around(owners_strength, _WORDS_NEARBY)
    with_neighbours = _over_the_best(np.maximum(strength, nearby) @ weights)
    stretch = layout.around(owners_words, dict.fromkeys(_STRETCH, 1))
    # After the assistant, only a short turn is a reply. Its answers often end in an idle question.
    is_brief = owner * (lengths <= _TERMS_OF_A_BRIEF_REPLY)
    assistant_asks = assistant * _column(p.has_a_question for p in passages)
    clarity = np.where(has_vector, pool.vector.scale.clarity if pool.vector else 1, 0)
    sureness = (
        MEANING * closeness * np.where(has_vector, clarity, 1) + (1 - MEANING) * coverage
    ).clip(0) * (coverage > 0)
    # An answer is wanted for what it answered, if that was a question or if answers are asked for.
    answered = assistant * layout.around(
        sureness * (owner if query.asks_both_sides else asks), {-1: 1}
    )

    def of_its_question(values: Column, others_ask: Column) -> Column:
        return np.maximum(
            owner * layout.around(values * others_ask, {-1: 1}),
            is_brief * layout.around(values * assistant_asks, {-1: 1}),
        )

    days = [query.when.day(p.at) for p in passages] if query.when.window else []
    survey = float(query.asks_for_a_survey)
    opening = 1 / (1 + (layout.places - 1).clip(0) / _OPENING_TURNS)

    def by_day(test: Callable[..., float]) -> Column:
        values = {day: test(day) for day in set(days)}
        return _column(map(values.__getitem__, days)) if days else 0 * fit

    return {
        "closeness": np.minimum(closeness, 1 + _BEYOND_AN_ANSWER * (closeness - 1)),
        # 0 until the passage has a vector.
        "clarity": clarity,
        "meaning": meaning,
        "coverage": coverage,
        "words": words,
        "words_with_neighbours": with_neighbours,
        "words_in_the_stretch": np.maximum(has, stretch) @ weights / known,
        "words_new_to_the_chat": layout.first(owners_words) @ weights / known,
        "chat_meaning": layout.of_chat(meaning * owner) * (1 - survey),
        "chat_words": layout.of_chat(words * owner) * (1 - survey),
        "answers_what_fits": of_its_question(fit, asks),
        "fit_of_its_question": answered + of_its_question(sureness, asks * bool(query.speakers)),
        "its_answer_fits": layout.around(fit * assistant, {1: 1}),
        "echo": echo,
        **{str(kind): column for kind, column in kinds.items()},
        "other_speaker": _column(
            bool(query.speaker and p.speaker and p.speaker != query.speaker) for p in passages
        ),
        "said_then": by_day(query.when.holds),
        "said_soon_after": by_day(query.when.just_precedes),
        "wrong_side": by_day(query.when.rules_out),
        "assistant": assistant,
        "assistant_wanted": assistant * query.asks_both_sides,
        "assistant_asked": assistant * query.asks_the_assistant,
        "assistant_words": assistant * with_neighbours,
        "assistant_was_asked_it": assistant * layout.around(fit, {-1: 1}),
        "survey_opening": survey * opening,
        "survey_meaning": survey * meaning,
        "memory": _column(not p.chat_id for p in passages) * fit,
    }


def of_the_texts(pool: Pool, items: Sequence[Item], typicality: Sequence[float | None]) -> Features:
    query, when = pool.query, pool.query.when
    known = set(pool.words.forms)
    exact, pairs = query.exact, set(filter(known.issuperset, pairwise(terms(query.text))))
    folded = [item.text.casefold() for item in items]

    def owners(test: Callable[[str], object], asked: bool = True) -> Column:
        return _column(asked and i.role != "assistant" and bool(test(i.text)) for i in items)

    return {
        "commonplace": _commonplace(pool, typicality),
        "tells_of_then": _column(when.is_told_of(i.text, when.day(i.at)) for i in items),
        "gives_a_time": owners(dates.names_a_time, query.asks_when),
        "names_something": owners(_NAME.search),
        "phrase": _column(min(sum(_has_pair(text, *p) for p in pairs), 2) / 2 for text in folded),
        "exact": _column(
            sum(_holds(text, e) for e in exact) / (len(exact) or 1) for text in folded
        ),
        "standing_wish": owners(states_a_wish),
        "ends_in_a_question": owners(has_the_mark),
        "only_asks": _column(i.type == "turn" and only_asks(i.text) for i in items),
        "secondhand": _column(item.secondhand for item in items),
        "off_branch": _column(not item.on_branch for item in items),
    }


def word_strengths(pool: Pool) -> Column:
    """BM25 without the rarities: a row for each passage, and a column for each word."""
    rows = {passage.id: row for row, passage in enumerate(pool.passages)}
    columns = {form: n for n, word in enumerate(pool.words.known) for form in word.forms}
    counts = np.zeros((len(rows), len(pool.words.known)))
    for term, id, count in pool.occurrences:
        counts[rows[id], columns[term]] += count
    lengths = _column(p.term_count for p in pool.passages) / pool.words.counts.mean_length
    return counts * 2.2 / (counts + 1.2 * (0.5 + 0.5 * lengths[:, None]))


def _column(values: Iterable[float]) -> Column:
    return np.fromiter(values, dtype=float)


def _over_the_best(values: Column, assistant: Column | None = None) -> Column:
    """Scale so that the best is 1. With `assistant`, its passages are scaled apart."""
    if assistant is None:
        return values / (values.max() or 1)
    return _over_the_best(values * assistant) + _over_the_best(values * (1 - assistant))


def _by_meaning(
    pool: Pool, assistant: Column, coverage: Column, words: Column
) -> tuple[Column, Column]:
    """Closeness on the embedder's own scale, and from a speaker's last candidate to the best.

    Until a passage has its vector, its words stand in, so that the newest are not buried.
    """
    if pool.vector is None:
        return coverage, words
    scale = pool.vector.scale
    cosines = _column(np.nan if p.cosine is None else p.cosine for p in pool.passages)
    floors = _column(pool.floors.get(p.by_assistant, scale.unrelated) for p in pool.passages)
    meaning = _over_the_best(np.nan_to_num(cosines - floors).clip(0), assistant)
    waits = np.isnan(cosines)
    closeness = (cosines - scale.unrelated) / scale.gap
    return np.where(waits, coverage, closeness), np.where(waits, words, meaning)


def _commonplace(pool: Pool, typicality: Sequence[float | None]) -> Column:
    """How much more than the others each is like all of them. Chatter is near to everything."""
    mean = fmean([value for value in typicality if value is not None] or [0])
    gap = pool.vector.scale.gap if pool.vector else 1
    return _column(0 if value is None else (value - mean) / gap for value in typicality)


def _has_pair(folded: str, first: str, second: str) -> bool:
    """Whether words that start with these terms stand side by side."""
    start = folded.find(first) if second in folded else -1
    while start >= 0:
        gap = _TO_THE_NEXT_WORD.match(folded, start)
        if gap and folded.startswith(second, gap.end()):
            return True
        start = folded.find(first, start + 1)
    return False


def _holds(folded: str, exact: str) -> bool:
    return exact in folded and bool(re.search(rf"(?<!\w){re.escape(exact)}(?![.-]?\w)", folded))


class _Layout:
    """Lays all turns on one line, with empty slots between chats and for turns not gathered."""

    def __init__(self, passages: Sequence[Candidate]) -> None:
        numbers: dict[str | int, int] = {}
        # A memory is a chat of its own.
        self._chats = np.array(
            [numbers.setdefault(p.chat_id or p.id, len(numbers)) for p in passages]
        )
        self.places = np.array([passage.place for passage in passages])
        turns, turn = np.unique(self._chats * _PLACES_IN_A_CHAT + self.places, return_inverse=True)
        self._slots = np.diff(turns, prepend=-_PLACES_IN_A_CHAT).clip(max=_REACH + 1).cumsum()[turn]

    def around(self, values: Column, shares: Mapping[int, float]) -> Column:
        """The best of the turns at these distances, each times its share. Earlier is negative."""
        line = _best(values, self._slots)
        best: Column = np.max(
            [line[self._slots + k] * share for k, share in shares.items()], axis=0
        )
        return best

    def of_chat(self, values: Column) -> Column:
        best: Column = _best(values, self._chats)[self._chats]
        return best

    def first(self, flags: Column) -> Column:
        """The flags that no earlier turn of the chat has."""
        earliness = flags * (self.places.max() + 1 - self.places)[:, None]
        return np.where(earliness == self.of_chat(earliness), flags, 0)


def _best(values: Column, groups: NDArray[np.int64]) -> Column:
    best = np.zeros((groups.max() + _REACH + 1, *values.shape[1:]))
    held = values.nonzero()
    np.maximum.at(best, (groups[held[0]], *held[1:]), values[held])
    return best
