"""The short ids by which a model names things: #12 for a memory, t34 for a turn."""

import re

from oogway.domain.edges import Node
from oogway.domain.errors import NotFoundError
from oogway.domain.items import Item
from oogway.domain.memory import Memory
from oogway.language.phrases import plain
from oogway.recall import links
from oogway.review import targets
from oogway.store import edges, memories, turns
from oogway.store.database import Connection

_TURN = re.compile(r"t(\d{1,18})", re.IGNORECASE)


def of(connection: Connection, owner: str, item: Item) -> str:
    if item.type == "memory":
        kept = memories.get(connection, owner, item.id)
        return f"#{kept.number}" if kept else ""
    turn = turns.find(connection, owner, [item.chat_id or ""], item.id)
    return f"t{turn.seq}" if turn else ""


def current_memory(connection: Connection, owner: str, name: str) -> Memory:
    memory = targets.numbered(connection, owner, name)
    if memory is None or not memory.is_current:
        raise NotFoundError(
            "memory: no current memory has this id. Search first, and pass an id such as #12. "
            "For something that is not a memory yet, use propose_memory."
        )
    return memory


def node(connection: Connection, owner: str, name: str, field: str) -> Node:
    """Only what is in recall."""
    found = None
    if number := _TURN.fullmatch(name):
        turn = turns.by_seq(connection, owner, int(number[1]))
        found = turn.node if turn else None
    elif memory := targets.numbered(connection, owner, name):
        found = Node("memory", memory.id)
    if found and links.item(connection, owner, found):
        return found
    for thing, (known, _) in things(connection, owner).items():
        if plain(known) == plain(name):
            return thing
    raise NotFoundError(
        f"{field}: nothing in memory has this id or name. Search first, and pass an id such as "
        "#12 or t34, or the name of a thing from list_vocabulary."
    )


def things(connection: Connection, owner: str) -> dict[Node, tuple[str, int]]:
    """The name of each thing, and how many current memories and reviewed links it is in.

    One that is in none is known only through what was retired or is unreviewed, and stays out.
    """
    texts = [f" {plain(m.text)} " for m in memories.latest(connection, owner) if m.is_current]
    promoted = [edge for edge in edges.every(connection, owner) if edge.state == "promoted"]
    ends = [end for edge in promoted for end in (edge.source, edge.target)]
    found = {}
    for thing, name in edges.things(connection, owner).items():
        phrase = f" {plain(name)} "
        if uses := sum(phrase in text for text in texts) + ends.count(thing):
            found[thing] = (name, uses)
    return found
