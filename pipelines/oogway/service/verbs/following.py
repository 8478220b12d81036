"""Follow a belief back through its versions, or an item along its links."""

from dataclasses import replace

from pydantic import Field

from oogway.context import provenance
from oogway.domain.edges import Edge, Node
from oogway.domain.errors import InvalidInputError, NotFoundError
from oogway.domain.memory import Memory
from oogway.recall import chains, links
from oogway.review import targets
from oogway.service.verbs import ids
from oogway.service.verbs.call import Arguments, Caller, Words
from oogway.service.verbs.page import Page, name
from oogway.store import memories
from oogway.store.database import Connection

_MOST_NAMED = 10


class History(Arguments):
    """Read every version of a memory, with when and why it changed."""

    memory: Words = Field(description="Its id, such as #12, or a few of its words.")


class Links(Arguments):
    """See what a memory, a message or a named thing is linked to, and what it rests on."""

    item: Words = Field(description="An id such as #12 or t34, or the name of a thing.")


def history(caller: Caller, given: History) -> str:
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


def follow(caller: Caller, given: Links) -> str:
    owner = caller.owner
    with caller.runtime.database.snapshot() as connection:
        node, page = ids.node(connection, owner, given.item, "item"), Page(connection, caller)
        for edge in links.around(connection, owner, node):
            if edge.state in ("promoted", "fact") and not _add(connection, owner, page, edge):
                break
    return page.text(
        "Each link, and the items at its ends.",
        if_empty="It has no reviewed links. Use search_by_meaning to find what is near it.",
        if_cut_short="Follow the links of one of these items.",
    )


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
    """Whether there was room. A link with an end that is out of recall is passed over."""
    ends: list[Node] = [edge.source, edge.target]
    labels = [links.label(connection, owner, end) for end in ends]
    if None in labels:
        return True
    items = [None if end.type == "thing" else links.item(connection, owner, end) for end in ends]
    source, target = (
        ids.of(connection, owner, item) if item else name(label or "")
        for item, label in zip(items, labels, strict=True)
    )
    standing = "plain fact" if edge.state == "fact" else "reviewed by the user"
    if edge.disputes:
        standing += ", and disputes another link"
    return page.add(filter(None, items), f"Link: {source} {edge.relation} {target} ({standing})")
