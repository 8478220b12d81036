"""The pool: the few hundred passages, found by words and by meaning, that are worth ranking."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, partial
from threading import Lock

from oogway.domain.items import Item
from oogway.domain.vectors import QueryVector
from oogway.language import dates
from oogway.language.query import Query
from oogway.language.sentences import sentences
from oogway.language.terms import terms
from oogway.language.timeframe import Timeframe
from oogway.recall import question_filter
from oogway.recall.question_filter import Kind, QuestionFilter, telling_count
from oogway.recall.words import Words, look_up
from oogway.store import candidates, search
from oogway.store.candidates import Candidate, Hits, Limits
from oogway.store.database import Connection, Database
from oogway.store.search import Within

# For each of words and meaning. The assistant gets fewer, unless the question asks for it.
CANDIDATES = 40
_OF_THE_ASSISTANT = 10
# And these in addition, from the time that the question names.
_OF_A_TIME = 20
# Of those, the best bring the turns around them. Fewer do so for the assistant.
_CENTRES = {False: 12, True: 3}
# A time with no more passages than this is searched whole.
_MOST_IN_A_WINDOW = 4000
_MENTIONS_OF_AN_EVENT = 10
# The question itself is in the archive by now, and its words must not count as known.
_OF_THE_CHAT_IN_HAND = 20

# Waits for the embedder, so that the search by words can run first. None if it is down.
Vector = Callable[[], QueryVector | None]


@dataclass(frozen=True)
class Pool:
    """The candidates for one query, with all that their features are computed from."""

    query: Query
    words: Words
    vector: QueryVector | None
    passages: list[Candidate]
    # As (term, passage, count).
    occurrences: list[tuple[str, int, int]]
    # For each side of the chat, the cosine of its last candidate by meaning, if it had enough.
    floors: dict[bool, float]
    # Of every passage that was looked at, and the ids of the questions that were dropped.
    kinds: dict[int, Kind]
    dropped: list[int]


@dataclass(frozen=True)
class _Scope:
    """One search: where to look, and how many passages to take of each speaker."""

    within: Within
    limits: Limits
    # All its passages, if they are few.
    among: list[int] | None = None


def gather(database: Database, query: Query, embedded: Vector, within: Within, limit: int) -> Pool:
    wide = max(limit, CANDIDATES)
    limits = {False: wide, True: wide if query.asks_both_sides else max(limit, _OF_THE_ASSISTANT)}
    scopes = [_Scope(within, limits)]
    if query.when.event or query.when.window:
        with database.reading() as connection:
            query = replace(query, when=_with_its_event(connection, within, query.when))
            then = _in_its_time(connection, within, query, limit)
        # "What did I do on Tuesday?" has nothing to be near to but that day.
        is_all = not query.has_a_subject and any(scope.among != [] for scope in then)
        scopes = then if is_all else [*scopes, *then]

    embedded = _once(embedded)
    keeps_all = query.wants_what_was_answered or query.is_a_look_up
    questions = QuestionFilter(within.owner, query.whole, keeps_all=keeps_all)
    asked = (query.terms, query.lesser_terms)
    # The walk among the owner's vectors takes as long as the other three searches together.
    with ThreadPoolExecutor(1) as thread:
        by_meaning = partial(_by_meaning, database, questions, embedded, scopes)
        meanwhile = thread.submit(by_meaning, by_assistant=False)
        with database.reading() as connection:
            in_hand = question_filter.passed_over(connection, within, _OF_THE_CHAT_IN_HAND)
            words = look_up(connection, within.owner, *asked, in_hand)
            found = _by_words(connection, questions, words, scopes)
        assistants = by_meaning(by_assistant=True)
        nearest = [one | other for one, other in zip(meanwhile.result(), assistants, strict=False)]
    vector = embedded()

    # Asking makes no word common, and no misspelling known.
    size = telling_count(database, within.owner, words.counts.passages)
    if questions.dropped or size != words.counts.passages:
        with database.reading() as connection:
            searched = set(words.to_search.rarity)
            words = look_up(connection, within.owner, *asked, [*in_hand, *questions.dropped], size)
            if not searched.issuperset(words.to_search.rarity):
                found = _by_words(connection, questions, words, scopes)

    lists = [(side, ids) for hits in [*found, *nearest] for side, ids in hits.items()]
    centres = [id for side, ids in lists for id in ids[: _CENTRES[side]]]
    wanted = [id for _, ids in lists for id in ids]
    with database.reading() as connection:
        # Without a vector, or before theirs is made, this is all that finds a day's turns.
        for among in filter(None, (scope.among for scope in scopes)):
            wanted += questions.first(connection, among, wide)
        passages = candidates.around(
            connection, within, wanted, centres, vector, with_speakers=bool(query.speaker)
        )
        ids = questions.kept(connection, [passage.id for passage in passages])
        passages = [passage for passage in passages if questions.keeps(passage.id)]
        counts = candidates.occurrences(connection, within.owner, ids, words.forms)
    cosines = {passage.id: passage.cosine for passage in passages}
    floors = {
        side: cosine
        for side, ids in (nearest[0] if nearest else {}).items()
        if len(ids) >= limits[side] and (cosine := cosines.get(ids[:CANDIDATES][-1]))
    }
    return Pool(query, words, vector, passages, counts, floors, questions.kinds, questions.dropped)


def _once(embedded: Vector) -> Vector:
    lock, kept = Lock(), cache(embedded)

    def vector() -> QueryVector | None:
        with lock:
            return kept()

    return vector


def _by_words(
    connection: Connection, questions: QuestionFilter, words: Words, scopes: list[_Scope]
) -> list[Hits]:
    def find(scope: _Scope, limits: Limits) -> Hits:
        return candidates.by_words(connection, scope.within, words.to_search, limits, scope.among)

    return [questions.search(connection, partial(find, scope), scope.limits) for scope in scopes]


def _by_meaning(
    database: Database,
    questions: QuestionFilter,
    embedded: Vector,
    scopes: list[_Scope],
    *,
    by_assistant: bool,
) -> list[Hits]:
    if not (vector := embedded()):
        return []

    def find(scope: _Scope, limits: Limits) -> Hits:
        wanted = (by_assistant, limits[by_assistant], scope.among)
        return {by_assistant: candidates.by_meaning(connection, scope.within, vector, *wanted)}

    with database.reading() as connection:
        return [
            questions.search(connection, partial(find, s), {by_assistant: limit})
            if (limit := s.limits.get(by_assistant))
            else {}
            for s in scopes
        ]


def _in_its_time(connection: Connection, within: Within, query: Query, limit: int) -> list[_Scope]:
    if not (window := query.when.window):
        return []
    then = replace(within, said_from=window[0], said_before=window[1])
    sides = (False, True) if query.asks_both_sides else (False,)
    limits = dict.fromkeys(sides, max(limit, _OF_A_TIME))
    return [_Scope(then, limits, candidates.said_within(connection, then, _MOST_IN_A_WINDOW))]


def _with_its_event(connection: Connection, within: Within, when: Timeframe) -> Timeframe:
    """Date an event such as "the move": by the first statement with a time, else by the first."""
    if not when.event:
        return when
    words = look_up(connection, within.owner, when.event)
    scope = _Scope(within, {False: _MENTIONS_OF_AN_EVENT})
    (hits,) = _by_words(connection, QuestionFilter(within.owner), words, [scope])
    items = search.items(connection, within.owner, hits[False])

    def tells_of_it(sentence: str) -> bool:
        said = set(terms(sentence))
        has_all = sum(not said.isdisjoint(w.forms) for w in words.known) >= len(when.event)
        return has_all and when.may_tell_its_event(sentence)

    def days(item: Item) -> list[tuple[bool, date]]:
        said_on = when.day(item.at)
        told = [
            dates.told_of(s, said_on, when.zone) for _, s in sentences(item.text) if tells_of_it(s)
        ]
        return [(not times, times[0][1].period.start if times else said_on) for times in told]

    dated = [day for item in items for day in days(item)]
    return replace(when, edge=min(dated)[1]) if dated else when
