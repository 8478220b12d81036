"""The graph's edges as recall reads them: asserted ones, implied ones, and a walk along them."""

from dataclasses import replace

from oogway.domain.edges import Edge, Node
from oogway.domain.items import Item, Scored
from oogway.domain.memory import Memory
from oogway.language.phrases import holds
from oogway.store import edges, evidence, memories, search, turns
from oogway.store.database import Connection
from oogway.store.search import Within

# The bounds of the walk: its steps, the edges that it takes at each, and the items that it adds.
STEPS = 2
EDGES_A_STEP = 8
MOST_LINKED = 2


def node_of(found: Item) -> Node:
    return (
        Node("memory", found.id)
        if found.type == "memory"
        else Node("turn", found.id, found.chat_id)
    )


def item(connection: Connection, owner: str, node: Node) -> Item | None:
    """The opening of a turn or a memory, unless that is out of recall."""
    return _first(connection, Within(owner), node)


def label(connection: Connection, owner: str, node: Node) -> str | None:
    if node.type == "thing":
        return edges.things(connection, owner).get(node)
    found = item(connection, owner, node)
    return found.text if found else None


def around(connection: Connection, owner: str, node: Node) -> list[Edge]:
    """Every edge of a node: the assertions in whatever state, and then the plain facts."""
    facts = {"memory": _of_memory, "turn": _of_turn, "thing": _of_thing}[node.type]
    return [
        *edges.touching(connection, owner, [node]),
        *dict.fromkeys(facts(connection, owner, node)),
    ]


def walk(connection: Connection, within: Within, question: str, found: list[Item]) -> list[Scored]:
    """What promoted edges lead to, from the found items and from the things that are named."""
    owner = within.owner
    if within.as_of or not edges.any_promoted(connection, owner):
        return []
    names = "\n".join([question, *(i.text for i in found if i.type == "memory")])
    frontier = [*map(node_of, found), *edges.things_in(connection, owner, names)]
    seen, reached = set(frontier), []
    for _ in range(STEPS):
        promoted = [e for e in edges.touching(connection, owner, frontier) if e.state == "promoted"]
        surest = sorted(promoted, key=lambda edge: edge.confidence, reverse=True)[:EDGES_A_STEP]
        ends = dict.fromkeys(node for edge in surest for node in (edge.source, edge.target))
        frontier = [node for node in ends if node not in seen]
        seen.update(frontier)
        reached += frontier
    linked: list[Item] = []
    for node in reached:
        about = (
            [e.source for e in _of_thing(connection, owner, node)]
            if node.type == "thing"
            else [node]
        )
        new = _first(connection, within, about[-1]) if about else None
        if new and node_of(new) not in map(node_of, [*found, *linked]):
            linked.append(replace(new, flag="linked"))
        if len(linked) == MOST_LINKED:
            break
    return [Scored(one, score=0) for one in linked]


def _first(connection: Connection, within: Within, node: Node) -> Item | None:
    ids = search.of_node(connection, within, node)[:1]
    return search.items(connection, within.owner, ids)[0] if ids else None


def _of_memory(connection: Connection, owner: str, node: Node) -> list[Edge]:
    versions = [v for v in memories.versions(connection, owner, node.id) if not v.undone]
    if not versions:
        return []
    latest, by_version = versions[-1], evidence.of_memories(connection, owner, [node.id])
    found = [
        Edge(node, "refers_to", thing) for thing in edges.things_in(connection, owner, latest.text)
    ]
    for version in versions:
        for span in by_version[node.id, version.version]:
            turn = Node("turn", span.turn.turn_id, span.turn.chat_id)
            if span.role == "supports":
                stands = span in by_version[node.id, latest.version]
                found.append(
                    Edge(turn, "supports", node) if stands else Edge(node, "revises", turn)
                )
    return found + _supersessions(memories.latest(connection, owner), node)


def _supersessions(every: list[Memory], node: Node) -> list[Edge]:
    return [
        Edge(Node("memory", memory.superseded_by), "supersedes", Node("memory", memory.id))
        for memory in every
        if memory.superseded_by and node.id in (memory.id, memory.superseded_by)
    ]


def _of_turn(connection: Connection, owner: str, node: Node) -> list[Edge]:
    turn = turns.find(connection, owner, [node.chat_id or ""], node.id)
    if turn is None:
        return []
    chat_id = turn.ref.chat_id
    found = (
        [Edge(Node("turn", turn.parent_id, chat_id), "initiates", node)] if turn.parent_id else []
    )
    found += [
        Edge(node, "initiates", t.node)
        for t in turns.following(connection, owner, chat_id, node.id)
    ]
    for id in dict.fromkeys(id for id, _ in evidence.in_turn(connection, owner, chat_id, node.id)):
        of_memory = _of_memory(connection, owner, Node("memory", id))
        found += [edge for edge in of_memory if node in (edge.source, edge.target)]
    return found


def _of_thing(connection: Connection, owner: str, node: Node) -> list[Edge]:
    name = edges.things(connection, owner).get(node)
    return [
        Edge(Node("memory", memory.id), "refers_to", node)
        for memory in memories.latest(connection, owner)
        if name and memory.is_current and holds(memory.text, name)
    ]
