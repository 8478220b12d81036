"""Finds what fits a message or a search, each item with all that must come with it."""

from dataclasses import dataclass, field
from datetime import datetime, tzinfo

from oogway.chat.in_prompt import InPrompt
from oogway.chat.runtime import BY_WORDS_ONLY, Asking, Runtime
from oogway.domain.errors import InvalidInputError
from oogway.domain.items import Item, Scored
from oogway.domain.question import gist
from oogway.domain.redaction import Known
from oogway.domain.terms import content_terms
from oogway.recall import gate, links, overview, past, ranking
from oogway.recall.companions import Companions
from oogway.reference import search as reference
from oogway.store.search import Within

_HOW_IT_CHANGED = "The notes show how a belief changed, step by step, with the reasons."


@dataclass(frozen=True)
class Asked:
    text: str
    secrets: Known
    in_prompt: InPrompt
    within: Within
    reference_on: bool
    now: datetime
    zone: tzinfo


@dataclass
class Found:
    # Best first. The items of a group are supplied together or not at all.
    groups: list[list[Scored]] = field(default_factory=list)
    passages: list[Scored] = field(default_factory=list)
    asking: Asking | None = None
    remarks: list[str] = field(default_factory=list)
    # For a question about the past: the time, and the items that were believed by then.
    as_of: datetime | None = None
    held_then: list[Item] = field(default_factory=list)


def for_message(runtime: Runtime, asked: Asked, identity: str) -> Found:
    found = _recall(runtime, asked)
    with runtime.database.transaction() as connection:
        companions = Companions(connection, asked.within.owner)
    recalled = [
        [s for one in group if companions.admits(one.item) for s in companions.group(one)]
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
    runtime: Runtime, within: Within, query: str, limit: int
) -> tuple[list[Item], list[str]]:
    """The ranking before its gate, and notices. A correction stands before what it corrects."""
    if not query.strip():
        raise InvalidInputError("query: must not be empty. Say what to search for.")
    asking = Asking(runtime, query)
    ranked = ranking.rank(runtime.database, asking.question, within, max(limit, ranking.CANDIDATES))
    with runtime.database.transaction() as connection:
        companions = Companions(connection, within.owner)
    items: list[Item] = []
    for scored in ranking.best_of_each([s for s in ranked if companions.admits(s.item)]):
        if len(items) >= limit:
            break
        *brought, item = (one.item for one in companions.group(scored))
        # With `as_of`, what was believed then is the answer; its flag says that it no longer is.
        group = [item] if within.as_of else [item, *brought]
        group.sort(key=lambda one: one is item or one.flag != "correction")
        items += [one for one in group if not any(map(one.overlaps, items))]
    return items[:limit], [BY_WORDS_ONLY] if asking.embedding_failed else []


def _recall(runtime: Runtime, asked: Asked) -> Found:
    text = gist(asked.text)
    about = past.change_asked_about(text)
    if about is not None and (changes := _changes(runtime, asked, about)):
        return changes
    if then := past.believed_then(text, asked.now, asked.zone):
        within, is_open = Within(asked.within.owner, then.as_of), not content_terms(then.about)
        found = _search(runtime, asked, then.about, within, wants_overview=is_open)
        found.as_of, found.held_then = then.as_of, [s.item for (s,) in found.groups]
        # "What did I think of my holiday in March?" may have been told in April.
        if found.groups or is_open:
            return found
    wants_overview = overview.is_asked_for(text)
    return _search(runtime, asked, asked.text, asked.within, wants_overview=wants_overview)


def _search(
    runtime: Runtime, asked: Asked, words: str, within: Within, *, wants_overview: bool
) -> Found:
    found = Found()
    if not (wants_overview or content_terms(gist(words))):
        return found
    found.asking = Asking(runtime, words, asked.secrets)
    question = found.asking.question
    if wants_overview:
        chosen = overview.latest(runtime.database, within, asked.in_prompt.has)
    else:
        ranked = ranking.rank(runtime.database, question, within)
        chosen = gate.select(ranked, question, asked.in_prompt.has)
        with runtime.database.transaction() as connection:
            chosen += links.walk(connection, within, question.text, [s.item for s in chosen])
        found.passages = reference.search(runtime.database, question) if asked.reference_on else []
    found.groups = [[scored] for scored in chosen]
    return found


def _changes(runtime: Runtime, asked: Asked, about: str) -> Found | None:
    near, asking = [], None
    if content_terms(about):
        asking = Asking(runtime, f"What did I say {about}", asked.secrets)
        ranked = ranking.rank(runtime.database, asking.question, asked.within)
        near = [s.item.id for s in gate.select(ranked, asking.question, lambda _: False)]
    with runtime.database.transaction() as connection:
        chains = past.changes(connection, asked.within.owner, about, near)
    return Found(chains, asking=asking, remarks=[_HOW_IT_CHANGED]) if chains else None
