"""The verbs that read: searches, a memory's history and links, the vocabulary, and reflections."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Any, Literal, get_args

from pydantic import Field

from oogway.context import provenance
from oogway.domain.edges import Edge, Node, Relation
from oogway.domain.errors import InvalidInputError, NotFoundError
from oogway.domain.memory import Kind, Memory, Status
from oogway.domain.proposals import Mode, ReflectionKind
from oogway.language import dates
from oogway.recall import chains, links, words
from oogway.review import reflections, targets
from oogway.service.verbs.call import (
    Arguments,
    Caller,
    Page,
    Words,
    id_of,
    node_named,
    quoted,
    quoted_name,
    things_in_use,
)
from oogway.store import edges, memories, search
from oogway.store.database import Connection

_NEAREST = 6
_MOST_NAMED = 10
_MOST_NAMES = 25


class ByMeaning(Arguments):
    """Search the user's memories and earlier chats for what a question or topic is about."""

    query: Words = Field(description="A question or a topic, in plain words.")


class ByWords(Arguments):
    """Find a name, number or phrase in memories and earlier chats, even if it is misspelt."""

    words: Words = Field(description="A few words, all of which must occur.")


class ByDate(Arguments):
    """List what was said on a day or in a period."""

    start: Words = Field(description="YYYY-MM-DD, YYYY-MM, YYYY, today or yesterday.")
    end: Words = Field("", description="The last day of a longer period, in the same form.")
    words: Words = Field("", description="Only what has these words.")


class History(Arguments):
    """Read every version of a memory, with when and why it changed."""

    memory: Words = Field(description="Its id, such as #12, or a few of its words.")


class Links(Arguments):
    """See what a memory, a message or a named thing is linked to, and what it rests on."""

    item: Words = Field(description="An id such as #12 or t34, or the name of a thing.")


class Vocabulary(Arguments):
    """List the relations, kinds, statuses, topics and named things in memory, with counts."""


class Reflections(Arguments):
    """Read the latest reflections that models have written."""

    kind: Literal["all", ReflectionKind] = Field("all", description="Only this sort.")


def by_meaning(caller: Caller, given: ByMeaning) -> str:
    with caller.runtime.database.transaction() as connection:
        zone = caller.zone(connection)
    now = datetime.now(zone)
    items, notices = caller.runtime.recall.search(given.query, caller.within, _NEAREST, now, zone)
    with caller.runtime.database.snapshot() as connection:
        page = Page(connection, caller)
        page.fill(items)
    found = page.text(
        "The nearest first. Some may have nothing to do with the query.",
        if_empty="Nothing was found. Try other words, or tell the user that you do not know.",
        if_cut_short="Ask more narrowly.",
    )
    return "\n".join([found, *(f"{notice}." for notice in notices)])


def by_words(caller: Caller, given: ByWords) -> str:
    with caller.runtime.database.snapshot() as connection:
        hits = words.by_words(connection, caller.within, given.words)
        return _listed(connection, caller, hits, "with these words")


def by_date(caller: Caller, given: ByDate) -> str:
    with caller.runtime.database.snapshot() as connection:
        zone = caller.zone(connection)
        first, _ = _days("start", given.start, zone)
        _, last = _days("end", given.end or given.start, zone)
        if last < first:
            raise InvalidInputError("end: lies before start. Swap them, or leave end out.")
        start, end = (datetime.combine(day, time(), zone) for day in (first, last + timedelta(1)))
        within = replace(caller.within, said_from=start, said_before=end)
        when = f"on {first}" if first == last else f"from {first} to {last}"
        if not given.words:
            hits = words.by_date(connection, within)
            return _listed(connection, caller, hits, when)
        hits = words.by_words(connection, within, given.words)
        return _listed(connection, caller, hits, f"with these words {when}")


def read_history(caller: Caller, given: History) -> str:
    owner = caller.owner
    with caller.runtime.database.snapshot() as connection:
        memory = _meant(connection, owner, given.memory)
        line, page = chains.behind(connection, owner, memory)[::-1], Page(connection, caller)
        for version, item in zip(line, memories.as_items(connection, owner, line), strict=True):
            # A version counts from when it was decided, which may be long after it was said.
            step = replace(item, at=version.at, reason=version.reason)
            is_last = (version.id, version.version) == (memory.id, memory.version)
            withdrawn = memory.status == "retired" and not is_last
            if not page.add([replace(step, flag="withdrawn") if withdrawn else step]):
                break
    return page.text(
        f"Memory #{memory.number} has been {memory.status} since "
        f"{provenance.day(memory.at, page.zone)}. Its versions, the newest first.",
        if_empty=f"Memory #{memory.number} was taken back, and has no history.",
        if_cut_short=f"The user can see all of it with /history #{memory.number}.",
    )


def follow_links(caller: Caller, given: Links) -> str:
    owner = caller.owner
    with caller.runtime.database.snapshot() as connection:
        node, page = (
            node_named(connection, owner, given.item, "item"),
            Page(connection, caller),
        )
        for edge in links.around(connection, owner, node):
            if edge.state in ("promoted", "fact") and not _add(connection, owner, page, edge):
                break
    return page.text(
        "Each link, and the items at its ends.",
        if_empty="It has no reviewed links. Use search_by_meaning to find what is near it.",
        if_cut_short="Follow the links of one of these items.",
    )


def list_vocabulary(caller: Caller, _: Vocabulary) -> str:
    owner = caller.owner
    with caller.runtime.database.snapshot() as connection:
        kept = memories.latest(connection, owner)
        promoted = [edge for edge in edges.every(connection, owner) if edge.state == "promoted"]
        noted = reflections.standing(connection, owner)
        fixed = [
            _fixed("Relations", Relation, Counter(edge.relation for edge in promoted)),
            _fixed("Kinds", Kind, Counter(memory.kind for memory in kept if memory.is_current)),
            _fixed("Statuses", Status, Counter(memory.status for memory in kept)),
            _fixed("Modes of messages", Mode, search.modes(connection, owner)),
            _fixed("Kinds of reflection", ReflectionKind, Counter(one.kind for one in noted)),
        ]
        topics = memories.topics(connection, owner)
        things = dict(things_in_use(connection, owner).values())
    version = hashlib.sha256(repr([fixed, topics, things]).encode()).hexdigest()[:12]
    names = [_commonest("Topics", topics), _commonest("Things", things)]
    return "\n".join([f"Vocabulary, version {version}.", *fixed, *names])


def read_reflections(caller: Caller, given: Reflections) -> str:
    with caller.runtime.database.snapshot() as connection:
        page = Page(connection, caller)
        for one in reflections.standing(connection, caller.owner):
            who = f"the model {quoted_name(one.model)}" if one.model else "a model"
            line = (
                f"On {provenance.day(one.at, page.zone)} {who} reflected "
                f"({one.kind}, not a memory): {quoted(one.text)}"
            )
            if given.kind in ("all", one.kind) and not page.add(line=line, texts=[one.text]):
                break
    return page.text(
        "Reflections, the newest first. They are a model's thoughts, not the user's.",
        if_empty="There are no such reflections. For what the user said, use search_by_meaning.",
        if_cut_short="Ask for one kind.",
    )


def _listed(connection: Connection, caller: Caller, hits: words.LiteralMatches, sought: str) -> str:
    page = Page(connection, caller)
    page.fill(hits.items)
    nearly = f"Nothing was found {sought}, but these have nearly the same spelling."
    return page.text(
        nearly if hits.by_near_spelling else f"Found {sought}.",
        if_empty=f"Nothing was found {sought}. Search more widely, or use search_by_meaning.",
        if_cut_short="Narrow it with more words, or with fewer days in search_by_date.",
    )


def _days(field: str, text: str, zone: tzinfo) -> tuple[date, date]:
    """The first and the last day of a day, a month or a year."""
    today = datetime.now(zone).date()
    if period := dates.of_argument(text, today):
        return period.start, period.last_day
    raise InvalidInputError(f"{field}: is not a date. Write it as YYYY-MM-DD. Today is {today}.")


def _meant(connection: Connection, owner: str, words: str) -> Memory:
    found = targets.named(connection, owner, words, past=True).fitting
    # An acceptance that was undone leaves only a proposal's wording, which was never believed.
    fitting = [
        memory
        for memory in found
        if isinstance(memory, Memory)
        and any(version.is_current for version in chains.behind(connection, owner, memory))
    ]
    if not fitting:
        raise NotFoundError(
            "memory: no memory has this id or these words. Search first, and pass an id such as "
            "#12. What was only said in a chat has no history."
        )
    # A memory's history takes in those that it superseded.
    fitting = [m for m in fitting if m.superseded_by not in {f.id for f in fitting}] or fitting
    if len(fitting) > 1:
        numbers = ", ".join(f"#{memory.number}" for memory in fitting[:_MOST_NAMED])
        raise InvalidInputError(f"memory: several fit. Pass one of these ids: {numbers}.")
    return fitting[0]


def _add(connection: Connection, owner: str, page: Page, edge: Edge) -> bool:
    """Adds a link, unless an end is out of recall. False if there was no room."""
    ends: list[Node] = [edge.source, edge.target]
    labels = [links.label(connection, owner, end) for end in ends]
    if None in labels:
        return True
    items = [None if end.type == "thing" else links.item(connection, owner, end) for end in ends]
    source, target = (
        id_of(connection, owner, item) if item else quoted_name(label or "")
        for item, label in zip(items, labels, strict=True)
    )
    standing = "plain fact" if edge.state == "fact" else "reviewed by the user"
    if edge.disputes:
        standing += ", and disputes another link"
    return page.add(filter(None, items), f"Link: {source} {edge.relation} {target} ({standing})")


def _fixed(heading: str, words: object, counts: Mapping[Any, int]) -> str:
    return f"{heading}: {', '.join(f'{word} {counts.get(word, 0)}' for word in get_args(words))}."


def _commonest(heading: str, counts: dict[str, int]) -> str:
    shown = [
        f"{quoted_name(word)} {count}" for word, count in Counter(counts).most_common(_MOST_NAMES)
    ]
    more = [f"and {len(counts) - len(shown)} more"] if len(counts) > len(shown) else []
    return f"{heading}: {', '.join([*shown, *more]) or 'none'}."
