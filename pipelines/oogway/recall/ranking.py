"""The ranking of turns and memories: named features, times the weights of weights.toml.

Most features come from features.py. Two come from experience, which is computed from the outcomes
of past answers and stored nowhere. It moves a score, never a status.
"""

import math
import tomllib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cache
from importlib.resources import files

import numpy as np

from oogway.domain.items import Item, Scored, Signals
from oogway.language.query import Query
from oogway.language.similarity import subject
from oogway.language.terms import content_terms
from oogway.recall import features
from oogway.recall.companions import lies_in
from oogway.recall.features import Column, Features
from oogway.recall.pool import Pool, Vector, gather
from oogway.store import candidates, evidence, outcomes, search
from oogway.store.database import Connection, Database
from oogway.store.outcomes import Credit
from oogway.store.search import Within

# How many passages are read, and how many of them may be from one turn.
SHORTLIST = 50
_MOST_OF_A_TURN = 2
# So many of each doubtful kind keep their rank. The others follow all that surely tells.
_MOST_IN_FRONT = {"echoes": 1, "likely_question": 0, "may_ask": 3, "asks_too": 5}
# To lie next to a match is not enough.
_REASONS = ("clarity", "words", "answers_what_fits", "said_then", "said_soon_after")
# So many of the first places are reordered for diversity.
_DIVERSIFIED = 10
# In the units of a score, for the very words of an earlier pick.
# It starts to apply where half of the words are the same.
_COPY = 3.0
# For having all of the question's words, if no earlier pick has any of them.
_NEW_WORDS = 3.0
# A passage with no more words than these besides a memory's tells nothing else.
_WORDS_OF_CHATTER = 1
_OF_A_FIT = ("closeness", "coverage", "clarity")
HALF_LIFE = timedelta(days=90)
# Two questions that have no more of their words in common than this are on different paths.
_LEAST_LIKENESS = 0.4

_Key = tuple[str, str | None, str, int]


@dataclass(frozen=True)
class Ranked:
    """The ranked passages for one query."""

    # With the day of the event that it names, if that was found.
    query: Query
    # Best first.
    scored: list[Scored]
    # In the owner's archive, but for his questions and their echoes.
    passages: int
    # The passages that the filter of questions dropped.
    dropped: Sequence[int] = ()


@cache
def weights() -> dict[str, float]:
    tables = tomllib.loads((files(__package__) / "weights.toml").read_text(encoding="utf-8"))
    return dict(tables["fitted"] | tables["chosen"])


def rank(
    database: Database,
    query: Query,
    vector: Vector,
    within: Within,
    limit: int = 0,
    learnt: Callable[[list[Item]], Features] | None = None,
) -> Ranked:
    """The best passages: of at least `limit` turns or memories, if as many fit."""
    pool = gather(database, query, vector, within, limit)
    if not pool.passages:
        return Ranked(pool.query, [], 0)
    strengths = features.word_strengths(pool)
    columns = features.of_the_pool(pool, strengths)
    rows = _shortlist(pool, columns, max(_MOST_OF_A_TURN * limit, SHORTLIST))
    with database.reading() as connection:
        items = search.by_id(connection, within.owner, list(rows))
        typicality = candidates.typicality(connection, within.owner, list(items), pool.vector)
    kept = [rows[id] for id in items]
    columns = {name: column[kept] for name, column in columns.items()}
    columns |= features.of_the_texts(pool, list(items.values()), [*map(typicality.get, items)])
    columns |= learnt(list(items.values())) if learnt else {}
    scored = _scored(list(items.values()), columns, strengths[kept], pool.words.shares)
    if any(one.item.type == "memory" for one in scored):
        with database.reading() as connection:
            scored = _in_one_place(connection, within.owner, scored)
    scored = diversify(scored)
    scored = scored if query.asks_about_the_talk else _answers_first(scored, query)
    return Ranked(pool.query, scored, pool.words.counts.passages, pool.dropped)


def best_of_each(ranked: list[Scored]) -> list[Scored]:
    """Keep each turn's or memory's best passage."""
    best: dict[tuple[str, str | None, str], Scored] = {}
    for scored in ranked:
        best.setdefault((scored.item.type, scored.item.chat_id, scored.item.id), scored)
    return list(best.values())


def diversify(ranked: list[Scored]) -> list[Scored]:
    """Reorder the head of a ranking, so that its first places do not all say one thing."""
    words = cache(lambda n: frozenset(ranked[n].item.text.casefold().split()))
    left = list(range(len(ranked)))
    picked: list[Scored] = []
    picked_words: list[frozenset[str]] = []
    covered: set[int] = set()
    shares = {word: share for scored in ranked for word, share in scored.words.items()}
    while left and len(picked) < _DIVERSIFIED:
        uncovered = sum(shares[word] for word in shares.keys() - covered) if picked else 0
        best, best_score = left[0], float("-inf")
        for n in left:
            scored = ranked[n]
            if scored.score + _NEW_WORDS * uncovered <= best_score:
                break
            new = sum(share for word, share in scored.words.items() if word not in covered)
            score = scored.score + _NEW_WORDS * new * bool(picked)
            if score > best_score:
                score -= _COPY * max((_sameness(words(n), w) for w in picked_words), default=0)
                best, best_score = (n, score) if score > best_score else (best, best_score)
        left.remove(best)
        picked.append(ranked[best])
        picked_words.append(words(best))
        covered.update(ranked[best].words)
    return picked + [ranked[n] for n in left]


class Experience:
    """What one owner's thumbs and corrections say about each item."""

    def __init__(self, credits: Iterable[Credit] = (), calibration: Signals | None = None) -> None:
        self.calibration = calibration
        self._credits: dict[_Key, list[Credit]] = defaultdict(list)
        for credit in credits:
            self._credits[credit.type, credit.chat_id, credit.item_id, credit.version].append(
                credit
            )

    @classmethod
    def of(cls, connection: Connection, owner: str, until: datetime | None = None) -> "Experience":
        key = (connection, owner, until)
        return cls(outcomes.credits(*key), outcomes.calibration(*key))

    def features(self, items: Sequence[Item], question: str, now: datetime) -> Features:
        """How much each item helped, from -1 to 1: for any question, and for ones like this."""
        helped, on_this_path = np.zeros(len(items)), np.zeros(len(items))
        for place, item in enumerate(items):
            chat_id = item.chat_id if item.type == "turn" else None
            for credit in self._credits.get((item.type, chat_id, item.id, item.version), ()):
                worth = credit.share * math.exp2(-max((now - credit.at) / HALF_LIFE, 0))
                helped[place] += worth
                on_this_path[place] += worth * _likeness(question, credit.query)
        return {"helped": np.tanh(helped), "helped_on_this_path": np.tanh(on_this_path)}


class ExperienceCache:
    """Each owner's experience, kept until an outcome or the ledger changes."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[object, Experience]] = {}

    def of(self, connection: Connection, owner: str) -> Experience:
        state, kept = outcomes.fingerprint(connection, owner), self._kept.get(owner)
        if kept is None or kept[0] != state:
            self._kept[owner] = kept = (state, Experience.of(connection, owner))
        return kept[1]


def _in_one_place(connection: Connection, owner: str, ranked: list[Scored]) -> list[Scored]:
    """A memory and its sentence take one place, which accepting a proposal does not move.

    It goes to the memory, unless the passage tells more.
    """
    held = {(s.item.id, s.item.version): s for s in ranked if s.item.type == "memory"}
    spans = evidence.of_memories(connection, owner, [id for id, _ in held])
    places = {id(s): s for s in ranked}
    for key, memory in held.items():
        said = subject(memory.item.text)
        quotes = [e for e in spans[key] if e.role == "supports" and subject(e.text) >= said]
        sources = [s for s in places.values() if any(lies_in(e, s.item) for e in quotes)]
        if key[1] > 1 or not quotes:
            continue
        if memory.item.confirmed:
            lead = weights()["memory"] * memory.features["memory"]
            places[id(memory)] = replace(memory, score=memory.score - lead)
        for source in sources[:1]:
            score = max(source.score, places[id(memory)].score)
            tells_more = len(subject(source.item.text) - said) > _WORDS_OF_CHATTER
            kept = source if tells_more else memory
            fits = {name: max(s.features[name] for s in (source, memory)) for name in _OF_A_FIT}
            key_of = next(key for key, one in places.items() if one is source)
            del places[id(memory)]
            places[key_of] = replace(kept, score=score, features=kept.features | fits)
    return sorted(places.values(), key=lambda s: (s.score, s.item.moment), reverse=True)


def _sameness(one: frozenset[str], other: frozenset[str]) -> float:
    shared = len(one & other)
    return max(2 * shared / (len(one) + len(other) - shared or 1) - 1, 0)


def _answers_first(ranked: list[Scored], query: Query) -> list[Scored]:
    places = _MOST_IN_FRONT | {"his_question": int(query.is_a_look_up)}

    def is_surplus(scored: Scored) -> bool:
        if not (kind := next((kind for kind in places if scored.features[kind]), None)):
            return False
        kind = "his_question" if scored.features["only_asks"] else kind
        places[kind] -= 1
        return places[kind] < 0

    return sorted(ranked, key=is_surplus)


def _scores(columns: Features) -> Column:
    factors = np.array([weights().get(name, 0) for name in columns])
    # Rounded, so that equals are equal whatever the order of adding.
    scores: Column = np.einsum("f,fp->p", factors, np.array(list(columns.values()))).round(4)
    return scores


def _scored(
    items: list[Item], columns: Features, strengths: Column, shares: list[float]
) -> list[Scored]:
    table = np.array(list(columns.values())).T.round(4).tolist()
    scored = [
        Scored(
            item,
            score,
            dict(zip(columns, row, strict=True)),
            {word: shares[word] for word, strength in enumerate(held) if strength},
        )
        for item, score, row, held in zip(
            items, _scores(columns).tolist(), table, strengths.tolist(), strict=True
        )
    ]
    return sorted(scored, key=lambda s: (s.score, s.item.moment), reverse=True)


def _shortlist(pool: Pool, columns: Features, size: int) -> dict[int, int]:
    """The row of each passage, by its id. Of equals, the later goes first."""
    order = np.argsort(_scores(columns), kind="stable")[::-1]
    has_a_reason = np.any([columns[name] for name in _REASONS], axis=0)
    rows: dict[int, int] = {}
    turns: Counter[tuple[str | int, int]] = Counter()
    # Each doubtful kind has places of its own, and takes none from what surely tells.
    places = {"": size} | dict.fromkeys(features.DOUBTFUL, size // 2)
    for row in order[has_a_reason[order]].tolist():
        passage = pool.passages[row]
        turns[turn := (passage.chat_id or passage.id, passage.place)] += 1
        kind = pool.kinds[passage.id] if pool.kinds[passage.id] in places else ""
        if turns[turn] <= _MOST_OF_A_TURN and places[kind]:
            rows[passage.id] = row
            places[kind] -= 1
        if not places[""]:
            break
    return rows


def _likeness(question: str, earlier: str) -> float:
    one, other = set(content_terms(question)), set(content_terms(earlier))
    shared = len(one & other) / (len(one | other) or 1)
    return max(shared - _LEAST_LIKENESS, 0) / (1 - _LEAST_LIKENESS)
