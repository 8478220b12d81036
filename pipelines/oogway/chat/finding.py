"""Finds what fits a message or a search, each item with all that must come with it."""

from dataclasses import dataclass, field, replace
from datetime import datetime, tzinfo
from itertools import zip_longest
from typing import TypeVar

from oogway.chat.in_prompt import InPrompt
from oogway.chat.runtime import Runtime
from oogway.chat.searching import BY_WORDS_ONLY, Searches
from oogway.domain.errors import InvalidInputError
from oogway.domain.items import Item, Routing, Scored
from oogway.language.retrieval import gist
from oogway.language.secrets import redact
from oogway.language.terms import content_terms
from oogway.recall import gate, links, overview, past, ranking, router, updates
from oogway.recall.chains import change_histories
from oogway.recall.companions import Companions
from oogway.recall.overview import Overview
from oogway.recall.ranking import Ranked
from oogway.recall.stance import is_small_talk
from oogway.store.search import Within

_T = TypeVar("_T")

_HOW_IT_CHANGED = "The notes show how a belief changed, step by step, with the reasons."


@dataclass(frozen=True)
class Asked:
    # The gist of the message, without secrets.
    text: str
    in_prompt: InPrompt
    within: Within
    reference_on: bool
    searches: Searches
    now: datetime
    zone: tzinfo


@dataclass
class Found:
    # Best first. The items of a group are supplied together or not at all.
    groups: list[list[Scored]] = field(default_factory=list)
    # What to ask the reference library, if the message asks about anything that it could hold.
    topic: str | None = None
    remarks: list[str] = field(default_factory=list)
    # For a question about the past: the time, and the items that were believed by then.
    as_of: datetime | None = None
    held_then: list[Item] = field(default_factory=list)
    # Of the part of the message that memory is surest of. None if nothing was searched for.
    routing: Routing | None = None

    @property
    def is_unsure(self) -> bool:
        """The message asks something of memory, and memory may well not hold it."""
        return self.routing is not None and self.routing.route in ("wider", "admit")


def for_message(runtime: Runtime, asked: Asked, identity: str) -> Found:
    found = _recall(runtime, asked)
    owner, as_of = asked.within.owner, asked.within.as_of
    with runtime.database.reading() as connection:
        companions = (
            Companions(connection, owner, as_of)
            if as_of
            else runtime.companions.of(connection, owner)
        )
    recalled = [
        [s for one in group if companions.admits(one.item) for s in companions.in_parts(one)]
        for group in found.groups
    ]
    # The chat itself may hold an old value, whose correction then outranks everything.
    needed = companions.for_texts([identity, *asked.in_prompt.texts])
    found.groups = [
        [s for s in group if s.item.type == "memory" or not asked.in_prompt.has(s.item.text)]
        for group in [*needed, *recalled]
    ]
    if found.remarks:
        # A chain that was asked for keeps its reasons, which the same items as companions lack.
        found.groups = [*found.groups[len(needed) :], *found.groups[: len(needed)]]
    return found


def search(
    runtime: Runtime, within: Within, query: str, limit: int, now: datetime, zone: tzinfo
) -> tuple[list[Item], list[str]]:
    """The ranking before its gate, and notices. A correction stands before what it corrects."""
    if not query.strip():
        raise InvalidInputError("query: must not be empty. Say what to search for.")
    searches = Searches(runtime, within.owner, now, zone)
    readings = searches.read(gist(redact(query).text))
    readings = [replace(reading, is_a_look_up=not reading.asks) for reading in readings]
    wanted = overview.asked_for(readings[-1])
    ranked = _by_turns([one.scored for one in searches.rank(readings, within, limit)])
    with runtime.database.reading() as connection:
        companions = runtime.companions.of(connection, within.owner)
        if wanted:
            ranked = [*overview.latest(connection, within, wanted, lambda _: False), *ranked]
    items: list[Item] = []
    for scored in ranking.best_of_each([s for s in ranked if companions.admits(s.item)]):
        if len(items) >= limit:
            break
        *brought, item = (one.item for one in companions.group(scored))
        # With `as_of`, what was believed then is the answer; its flag says that it no longer is.
        group = [item] if within.as_of else [item, *brought]
        group.sort(key=lambda one: one is item or one.flag != "correction")
        items += [one for one in group if not any(map(one.overlaps, items))]
    return items[:limit], [BY_WORDS_ONLY] if searches.embedding_failed else []


def _recall(runtime: Runtime, asked: Asked) -> Found:
    about = past.change_asked_about(asked.text)
    # A chain is read as it stands today.
    if (
        about is not None
        and not asked.within.as_of
        and (changes := _changes(runtime, asked, about))
    ):
        return changes
    if then := past.believed_then(asked.text, asked.now, asked.zone):
        as_of = min(then.as_of, asked.within.as_of or then.as_of)
        within = Within(asked.within.owner, as_of, except_chats=asked.within.except_chats)
        earlier = replace(asked, text=then.about, within=within)
        is_open = not content_terms(then.about)
        found = _latest(runtime, earlier, "the owner") if is_open else _search(runtime, earlier)
        found.as_of, found.held_then = then.as_of, [s.item for (s,) in found.groups]
        # "What did I think of my holiday in March?" may have been told in April.
        if found.groups or is_open:
            return found
    return _search(runtime, asked)


def _search(runtime: Runtime, asked: Asked) -> Found:
    readings = asked.searches.read(asked.text, asked.in_prompt.earlier)
    overviews = list(filter(None, map(overview.asked_for, readings)))
    searched = [r for r in readings if not (overview.asked_for(r) or is_small_talk(r))]
    rankings = asked.searches.rank(searched, asked.within)
    groups = [_latest(runtime, asked, wanted).groups for wanted in overviews[:1]]
    routed = [_follow_route(asked, ranked) for ranked in rankings]
    with runtime.database.reading() as connection:
        for ranked, chosen, _ in routed:
            chosen[1:1] = overview.how_it_stands(connection, asked.within, ranked.reading, chosen)
            groups.append(updates.groups(connection, asked.within, chosen, ranked))
        found = Found(_by_turns(groups))
        items = [scored.item for group in found.groups for scored in group]
        linked = links.walk(connection, asked.within, asked.text, items) if searched else []
        found.groups += updates.groups(connection, asked.within, linked)
    found.routing = max((r for *_, r in routed if r), key=lambda r: r.confidence, default=None)
    whole = readings[0].whole if readings[0].background else asked.text
    found.topic = whole if content_terms(whole) and (searched or not overviews) else None
    return found


def _follow_route(asked: Asked, ranked: Ranked) -> tuple[Ranked, list[Scored], Routing | None]:
    if ranked.reading.names_only_a_time:
        # What was said on Tuesday is looked up, and there is nothing to be unsure of.
        return ranked, gate.select(ranked, asked.in_prompt.has), None
    routing = router.route(ranked, asked.searches.experience(asked.within).calibration)
    if routing.route == "wider":
        (ranked,) = asked.searches.rank([ranked.reading], asked.within, router.WIDER)
        return ranked, gate.select(ranked, asked.in_prompt.has, router.LEEWAY), routing
    is_given = routing.route == "supply"
    return ranked, gate.select(ranked, asked.in_prompt.has) if is_given else [], routing


def _latest(runtime: Runtime, asked: Asked, wanted: Overview) -> Found:
    with runtime.database.reading() as connection:
        chosen = overview.latest(connection, asked.within, wanted, asked.in_prompt.has)
        return Found(updates.groups(connection, asked.within, chosen))


def _changes(runtime: Runtime, asked: Asked, about: str) -> Found | None:
    near = []
    if content_terms(about):
        readings = asked.searches.read(f"What did I say {about}")[:1]
        (ranked,) = asked.searches.rank(readings, asked.within)
        near = [s.item.id for s in gate.select(ranked, lambda _: False)]
    with runtime.database.reading() as connection:
        chains = change_histories(connection, asked.within.owner, about, near)
    return Found(chains, remarks=[_HOW_IT_CHANGED]) if chains else None


def _by_turns(lists: list[list[_T]]) -> list[_T]:
    """The first of each, then the second of each, so that every part of a question is served."""
    return [one for row in zip_longest(*lists) for one in row if one is not None]
