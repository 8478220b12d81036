"""Recall's one entry: a message goes in, and the items that fit it come out.

A message becomes one or more queries. For each, `pool` gathers candidates, `ranking` orders them,
`router` judges whether memory holds an answer, and `gate` picks what deserves the prompt. Then
`standing` adds the statements that bear on it unasked, and `updates`, `links`, `pastes` and
`companions` add what must come with all those. No language model is called.
"""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from datetime import datetime, tzinfo
from functools import partial
from itertools import zip_longest
from typing import TypeVar

from oogway.domain.archive import Chat
from oogway.domain.errors import InvalidInputError
from oogway.domain.items import Item, Routing, Scored
from oogway.inference.embedder import Embedder
from oogway.language import subqueries
from oogway.language.markers import without_markers
from oogway.language.message import Message
from oogway.language.query import Overview, Query
from oogway.language.secrets import redact
from oogway.language.statements import to_read
from oogway.language.terms import content_terms
from oogway.recall import (
    chains,
    gate,
    links,
    overview,
    portrait,
    ranking,
    router,
    standing,
    updates,
)
from oogway.recall.companions import Companions, CompanionsCache
from oogway.recall.pastes import Pastes
from oogway.recall.pool import Vector
from oogway.recall.portrait import Line
from oogway.recall.query_vectors import QueryVectors, Readers
from oogway.recall.ranking import Experience, ExperienceCache, Ranked
from oogway.store import chats, vocabulary
from oogway.store.database import Connection, Database
from oogway.store.portraits import Place
from oogway.store.search import Within, as_it_stood

_T = TypeVar("_T")
# The ranking that counts, what is chosen of it, and the router's decision.
_Routed = tuple[Ranked, list[Scored], Routing | None]

BY_WORDS_ONLY = "Searched by words only, because embeddings are unavailable"
_EMBEDDING_THREADS = 8
# Of a longer message, the pieces in the middle are read by their words alone.
_MOST_PIECES = 8
# Each subject of a message on several gets so many items of its own.
_MOST_FOR_A_SUBJECT = 2


@dataclass(frozen=True)
class InPrompt:
    """What the model is shown anyway, without secrets, as the archive would hold it.

    Recall repeats none of it, reads a follow-up against it, and corrects what is outdated in it.
    """

    # The chat before the message, as (role, text).
    earlier: Sequence[tuple[str, str]] = ()
    # The message, and any rounds of tools that followed it.
    current: Sequence[str] = ()
    identity: str = ""
    portrait: Sequence[Item] = ()

    @property
    def texts(self) -> list[str]:
        return [*(text for _, text in self.earlier), *self.current]

    def has(self, passage: str) -> bool:
        # An earlier answer stands in the prompt without its markers.
        forms = {passage, without_markers(passage)}
        return any(form in text for form in forms for text in self.texts)

    def scope(
        self, connection: Connection, chat: Chat, message_id: str, as_of: datetime | None
    ) -> Within:
        """All of memory, but for this prompt, its abandoned branches and answers being redone."""
        tree = chats.tree(connection, chat)
        held = {hashlib.md5(t.encode(), usedforsecurity=False).hexdigest() for t in self.texts}
        skipped = {node.id for node in tree if node.text_md5 in held or not node.on_branch}
        children = defaultdict(list)
        for node in tree:
            children[node.parent_id].append(node.id)
        waiting = [message_id] if message_id else []
        while waiting:
            skipped.add(turn_id := waiting.pop())
            waiting += children.pop(turn_id, [])
        everything = as_it_stood(connection, chat.owner, as_of)
        return replace(everything, chat_id=chat.id, except_turns=list(skipped))


@dataclass(frozen=True)
class Recalled:
    """What recall found for a message."""

    # The search of reference goes on with these, so that no text is embedded twice.
    vectors: QueryVectors
    # Best first. The items of a group are supplied together or not at all.
    groups: list[list[Scored]] = field(default_factory=list)
    # What to ask the reference library, if the message asks about anything that it could hold.
    topic: str | None = None
    # For the query that memory is surest of. None if nothing was searched for.
    routing: Routing | None = None
    # Whether the groups are the steps by which beliefs changed.
    is_a_history: bool = False
    # For a question about the past: the time, and the items that were believed by then.
    as_of: datetime | None = None
    held_then: list[Item] = field(default_factory=list)

    @property
    def is_unsure(self) -> bool:
        """The message asks something of memory, and memory may well not hold it."""
        return self.routing is not None and self.routing.route in ("wider", "admit")


class Recall:
    """The search of an owner's turns and memories. It keeps only disposable caches."""

    def __init__(self, database: Database, embedder: Embedder) -> None:
        self.database = database
        self._embedder, self._threads = embedder, ThreadPoolExecutor(_EMBEDDING_THREADS)
        self._companions, self._experience = CompanionsCache(), ExperienceCache()
        self._portraits: dict[str, tuple[object, list[Line]]] = {}
        self.readers = Readers(database)

    def for_message(
        self, message: Message, within: Within, in_prompt: InPrompt, now: datetime, zone: tzinfo
    ) -> Recalled:
        """The items that deserve a place in the prompt for a message. Often there are none."""
        search = _Search(self, in_prompt, now, zone)
        found = (
            search.history(message, within)
            or search.beliefs_then(message, within)
            or search.answers(message, within)
        )
        companions = self._companions_of(within.owner, within.as_of)
        with self.database.reading() as connection:
            pastes = Pastes(connection, within, (s.item for group in found.groups for s in group))
            parted = [[s for one in group for s in pastes.parted(one)] for group in found.groups]
        recalled = [
            [s for one in group if companions.admits(one.item) for s in companions.in_parts(one)]
            for group in parted
        ]
        # The chat itself may hold an old value, whose correction then outranks everything. Only a
        # history goes before it, to keep the reasons that the same items lack as companions.
        needed = companions.for_texts([in_prompt.identity, *in_prompt.texts])
        groups = [
            [s for s in group if s.item.type == "memory" or not in_prompt.has(s.item.text)]
            for group in ([*recalled, *needed] if found.is_a_history else [*needed, *recalled])
        ]
        return replace(found, groups=groups)

    def search(
        self, text: str, within: Within, limit: int, now: datetime, zone: tzinfo
    ) -> tuple[list[Item], list[str]]:
        """The ranking before its gate, and notices. A correction stands before what it corrects."""
        if not text.strip():
            raise InvalidInputError("query: must not be empty. Say what to search for.")
        search = _Search(self, InPrompt(), now, zone)
        queries = search.queries(Message(redact(text).text), within)
        queries = [replace(query, is_a_look_up=not query.asks) for query in queries]
        ranked = _by_turns([one.scored for one in search.rank(queries, within, limit)])
        if wanted := queries[-1].overview:
            ranked = [*search.latest(wanted, within), *ranked]
        companions = self._companions_of(within.owner, None)
        items: list[Item] = []
        for scored in ranking.best_of_each([s for s in ranked if companions.admits(s.item)]):
            if len(items) >= limit:
                break
            *brought, item = (one.item for one in companions.group(scored))
            # With `as_of`, what was believed then is the answer. Its flag says if it no longer is.
            group = [item] if within.as_of else [item, *brought]
            group.sort(key=lambda one: one is item or one.flag != "correction")
            items += [one for one in group if not any(map(one.overlaps, items))]
        with self.database.reading() as connection:
            items = list(map(Pastes(connection, within, items).marked, items[:limit]))
        return items, [BY_WORDS_ONLY] if search.vectors.failed else []

    def portrait(self, owner: str, as_of: datetime | None = None) -> list[Line]:
        """Every line that deserves a place in the owner's portrait, the most important first."""
        companions = self._companions_of(owner, as_of)
        with self.database.reading() as connection:
            within = as_it_stood(connection, owner, as_of)
            if as_of:
                return portrait.ranked(connection, within, companions)
            state, kept = portrait.fingerprint(connection, owner), self._portraits.get(owner)
            if kept is None or kept[0] != state:
                kept = (state, portrait.ranked(connection, within, companions))
                self._portraits[owner] = kept
        return kept[1]

    def portrait_again(self, owner: str, places: Sequence[Place]) -> list[Line] | None:
        """The lines of an earlier portrait, unless any was corrected, hidden or erased since."""
        companions = self._companions_of(owner, None)
        with self.database.reading() as connection:
            return portrait.again(connection, Within(owner), places, companions)

    def rank(self, text: str, within: Within, now: datetime, zone: tzinfo) -> Ranked:
        """The ranking for a text's first query, with the features of each passage."""
        search = _Search(self, InPrompt(), now, zone)
        return search.rank(search.queries(Message(text), within)[:1], within)[0]

    def new_vectors(self) -> QueryVectors:
        return QueryVectors(self._embedder, self._threads, self.readers)

    def experience_of(self, within: Within) -> Experience:
        with self.database.reading() as connection:
            if within.as_of:
                return Experience.of(connection, within.owner, within.as_of)
            return self._experience.of(connection, within.owner)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _companions_of(self, owner: str, as_of: datetime | None) -> Companions:
        with self.database.reading() as connection:
            if as_of:
                return Companions(connection, owner, as_of)
            return self._companions.of(connection, owner)


def nearest(database: Database, statement: str, vector: Vector, within: Within) -> list[Item]:
    """The passages most like a statement, for work that embeds by its own rules."""
    return [s.item for s in ranking.rank(database, Query.of(statement), vector, within).scored]


class _Search:
    """The searches for one message, and the embeddings and experience that they share."""

    def __init__(self, recall: Recall, in_prompt: InPrompt, now: datetime, zone: tzinfo) -> None:
        self.vectors = recall.new_vectors()
        self._recall, self._database = recall, recall.database
        self._statements = standing.StatementSearch(recall.database, self.vectors)
        self._in_prompt, self._now, self._zone = in_prompt, now, zone
        self._experience: dict[datetime | None, Experience] = {}

    def answers(self, message: Message, within: Within) -> Recalled:
        """The ordinary search, in which each query is ranked, routed and gated."""
        queries = self.queries(message, within, self._in_prompt.earlier)
        overviews = [query.overview for query in queries if query.overview]
        searched = [q for q in queries if not (q.overview or q.is_small_talk)]
        rankings = self.rank(searched, within)
        of_each = [self._overview(wanted, within) for wanted in overviews[:1]]
        routed = [self._choose(ranked, within) for ranked in rankings]
        of_subjects = self._by_subject(searched, within)
        unasked = self._statements.unasked(
            searched, within, self._in_prompt.has, self._in_prompt.portrait
        )
        with self._database.reading() as connection:
            for ranked, chosen, _ in routed:
                state = overview.how_it_stands(connection, within, ranked.query, chosen)
                chosen = [*chosen[:1], *state, *chosen[1:]]
                of_each.append(updates.groups(connection, within, chosen, ranked))
            of_each += [updates.groups(connection, within, one) for one in of_subjects]
            items = [scored.item for groups in of_each for group in groups for scored in group]
            unasked = standing.beside_memories(unasked, [*items, *self._in_prompt.portrait])
            groups = _by_turns([_by_turns(of_each), updates.groups(connection, within, unasked)])
            linked = links.walk(connection, within, message.gist, items) if searched else []
            groups += updates.groups(connection, within, linked)
        routing = max((r for *_, r in routed if r), key=lambda r: r.confidence, default=None)
        whole = queries[0].whole if queries[0].background else message.gist
        topic = whole if content_terms(whole) and searched else None
        return Recalled(self.vectors, groups, topic, routing)

    def history(self, message: Message, within: Within) -> Recalled | None:
        """The steps by which a belief changed, if the message asks for them and there are any."""
        about = subqueries.change_asked_about(message.gist)
        # A chain can only be read as it stands today.
        if about is None or within.as_of:
            return None
        near = []
        if content_terms(about):
            question = Message(f"What did I say {about}")
            (ranked,) = self.rank(self.queries(question, within)[:1], within)
            near = [s.item.id for s in gate.select(ranked, lambda _: False)]
        with self._database.reading() as connection:
            steps = chains.change_histories(connection, within.owner, about, near)
        return Recalled(self.vectors, steps, is_a_history=True) if steps else None

    def beliefs_then(self, message: Message, within: Within) -> Recalled | None:
        """What was believed at the time that the message names, if it asks for that."""
        if not (then := subqueries.believed_then(message.gist, self._now, self._zone)):
            return None
        as_of = min(then.as_of, within.as_of or then.as_of)
        earlier = Within(within.owner, as_of, except_chats=within.except_chats)
        if not content_terms(then.about):
            found = Recalled(self.vectors, self._overview("the owner", earlier))
        elif not (found := self.answers(Message(then.about), earlier)).groups:
            # "What did I think of my holiday in March?" may have been told in April.
            return None
        return replace(found, as_of=then.as_of, held_then=[s.item for (s,) in found.groups])

    def queries(
        self, message: Message, within: Within, earlier: Sequence[tuple[str, str]] = ()
    ) -> list[Query]:
        with self._database.reading() as connection:
            speakers = vocabulary.speakers(connection, within.owner)
        queries = subqueries.queries_in(message, self._now, self._zone, earlier, speakers)
        for query in queries:
            pieces = to_read(query.unquoted)
            del pieces[_MOST_PIECES // 2 : -_MOST_PIECES // 2]
            # The query's own embedding comes first, since the search waits for it.
            for text in [query.to_embed, *pieces] if content_terms(query.whole) else ():
                self.vectors.question(text)
        return [replace(query, read=self.vectors.read) for query in queries]

    def rank(self, queries: list[Query], within: Within, limit: int = 0) -> list[Ranked]:
        # All are being embedded before the first is searched for.
        vectors = [self.vectors.question(query.to_embed).vector for query in queries]
        rankings = []
        for query, vector in zip(queries, vectors, strict=True):
            features = self._experience_of(within).features
            learnt = partial(features, question=query.whole, now=self._now)
            rankings.append(ranking.rank(self._database, query, vector, within, limit, learnt))
        return rankings

    def latest(self, wanted: Overview, within: Within) -> list[Scored]:
        if wanted == "the owner" and (lines := self._recall.portrait(within.owner, within.as_of)):
            return overview.of_the_owner([n for n in lines if not self._in_prompt.has(n.item.text)])
        with self._database.reading() as connection:
            return overview.latest(connection, within, wanted, self._in_prompt.has)

    def _overview(self, wanted: Overview, within: Within) -> list[list[Scored]]:
        chosen = self.latest(wanted, within)
        with self._database.reading() as connection:
            return updates.groups(connection, within, chosen)

    def _by_subject(self, queries: list[Query], within: Within) -> list[list[Scored]]:
        """For a message that runs several subjects together, what fits each of them."""
        parts = subqueries.subjects_in(queries, self._now, self._zone)[-standing.MOST_SUBJECTS :]
        routed = (self._choose(ranked, within) for ranked in self.rank(parts, within))
        return [chosen[:_MOST_FOR_A_SUBJECT] for _, chosen, _ in routed]

    def _choose(self, ranked: Ranked, within: Within) -> _Routed:
        """As `_route`, but without the padding that the gate lets through."""
        ranked, chosen, routing = self._route(ranked, within)
        is_asked_for = bool(routing and routing.signals["asks_memory"])
        kept = self._statements.without_padding(
            ranked.query, within.owner, chosen, is_asked_for=is_asked_for
        )
        return ranked, kept, routing

    def _route(self, ranked: Ranked, within: Within) -> _Routed:
        is_shown = self._in_prompt.has
        if ranked.query.names_only_a_time:
            # What was said on Tuesday is looked up, and there is nothing to be unsure of.
            return ranked, gate.select(ranked, is_shown), None
        routing = router.route(ranked, self._experience_of(within).calibration)
        if routing.route == "wider":
            (wider,) = self.rank([ranked.query], within, router.WIDER)
            return wider, gate.select(wider, is_shown, router.LEEWAY), routing
        return ranked, gate.select(ranked, is_shown) if routing.route == "supply" else [], routing

    def _experience_of(self, within: Within) -> Experience:
        if within.as_of not in self._experience:
            self._experience[within.as_of] = self._recall.experience_of(within)
        return self._experience[within.as_of]


def _by_turns(lists: list[list[_T]]) -> list[_T]:
    """The first of each, then the second of each, so that every query of a message is served."""
    return [one for row in zip_longest(*lists) for one in row if one is not None]
