"""All that is known of one star."""

from dataclasses import replace
from typing import Any

from oogway.context import provenance
from oogway.domain.edges import Node
from oogway.domain.errors import NotFoundError
from oogway.domain.ideas import node_of
from oogway.domain.memory import Memory
from oogway.observatory.chart import Chart
from oogway.observatory.views import finding, graph, lineage
from oogway.observatory.views.packing import known_minute
from oogway.store import chats, edges, evidence, ledger, memories, star_lookup, turns
from oogway.store.database import Connection
from oogway.store.turns import Stored

_GONE = "There is no such star. It may have been erased, or its chat hidden."
_LONGEST_TEXT = 20_000
_WAYS = {"browser": "in Open WebUI", "api": "through the API", "automation": "by an automation"}
_PROCESSES = {"chat": "in a chat", "api": "through the API", "cli": "in the terminal"}


def number_of(connection: Connection, owner: str, node: Node) -> int:
    if number := star_lookup.numbers(connection, owner, [node]).get(node):
        return number
    raise NotFoundError(_GONE)


def view(connection: Connection, owner: str, chart: Chart | None, number: int) -> dict[str, Any]:
    entry = ledger.numbered(connection, owner, str(-number))
    memory = entry and memories.get(connection, owner, entry.subject_id)
    turn = turns.by_seq(connection, owner, number)
    if memory and memory.number == -number:
        node, told, said = Node("memory", memory.id), _memory(connection, owner, memory), []
    elif turn and number_of(connection, owner, turn.node):
        node, told = turn.node, _turn(connection, owner, turn)
        said = _thread(connection, owner, turn)
    else:
        raise NotFoundError(_GONE)
    return told | {
        "number": number,
        "edges": _edges(connection, owner, node, said),
        "neighbours": _neighbours(connection, owner, chart, number),
    }


def _memory(connection: Connection, owner: str, memory: Memory) -> dict[str, Any]:
    (item,) = memories.as_items(connection, owner, [memory])
    who = provenance.speaker(item, owner="You", assistant="The assistant")
    hidden = chats.hidden(connection, owner)
    verb = provenance.verb(item, remembered="asked to remember")
    how = f"{who} {verb} this {_PROCESSES.get(memory.process, '')}".strip()
    spans = [
        s for s in evidence.of_version(connection, owner, memory) if s.turn.chat_id not in hidden
    ]
    nodes = [node_of(span) for span in spans]
    stars = star_lookup.numbers(connection, owner, nodes)
    return {
        "text": memory.text,
        "at": known_minute(memory.at),
        "provenance": "You retired this" if memory.status == "retired" else how,
        "kind": memory.kind,
        "status": memory.status,
        "confidence": round(memory.confidence, 2),
        "importance": round(memory.importance, 2),
        "topics": memory.topics,
        "valid": [known_minute(memory.valid_from), known_minute(memory.valid_to)],
        "evidence": [
            {
                "role": span.role,
                "text": span.text[:_LONGEST_TEXT],
                "at": known_minute(span.said_at),
                "star": stars.get(node),
            }
            for span, node in zip(spans, nodes, strict=True)
        ],
        "versions": lineage.of_memory(connection, owner, memory),
    }


def _turn(connection: Connection, owner: str, turn: Stored) -> dict[str, Any]:
    about = star_lookup.about_turn(connection, owner, turn.seq)
    item = replace(turn.item(0, ""), imported_from=about["imported_from"])
    who = provenance.speaker(item, owner="You", assistant="The assistant")
    where = (
        _WAYS.get(turn.origin) or f"in {provenance.SOURCES.get(item.imported_from, 'an import')}"
    )
    is_withdrawn = evidence.withdrawn(connection, owner, turn.ref)
    return {
        "text": turn.text[:_LONGEST_TEXT],
        "cut": len(turn.text) > _LONGEST_TEXT,
        "at": known_minute(turn.at),
        "provenance": f"{who[:1].upper()}{who[1:]} said this {where}",
        "kind": turn.role,
        "status": "withdrawn" if is_withdrawn else "unreviewed" if turn.on_branch else "replaced",
        "chat": about["title"],
        "model": about["model"],
        "mode": about["mode"],
        "evidence": [],
        "versions": lineage.of_turn(connection, owner, turn),
    }


def _thread(connection: Connection, owner: str, turn: Stored) -> list[graph.Link]:
    """Drawn for every turn, these would hide all other links."""
    chat_id = turn.ref.chat_id
    pairs = [
        (turn.node, after)
        for after in turns.following(connection, owner, chat_id, turn.ref.turn_id)
    ]
    pairs += [(Node("turn", turn.parent_id, chat_id), turn)] if turn.parent_id else []
    return [
        graph.Link(before, "initiates", after.node, [(after.at, "fact")]) for before, after in pairs
    ]


def _edges(
    connection: Connection, owner: str, node: Node, more: list[graph.Link]
) -> list[dict[str, Any]]:
    links = [k for k in [*graph.links(connection, owner), *more] if node in (k.source, k.target)]
    others = [link.target if link.source == node else link.source for link in links]
    stars, things = star_lookup.numbers(connection, owner, others), edges.things(connection, owner)
    texts = finding.openings(connection, owner, stars.values())
    return [
        graph.told(link)
        | {"outward": link.source == node, "star": stars.get(other)}
        | {"text": things.get(other) or texts[stars[other]]}
        for link, other in zip(links, others, strict=True)
        if other in things or stars.get(other) in texts
    ]


def _neighbours(
    connection: Connection, owner: str, chart: Chart | None, number: int
) -> list[dict[str, Any]]:
    if chart is None or (row := chart.row_of(number)) is None:
        return []
    numbers = chart.numbers[chart.near[row]].tolist()
    texts = finding.openings(connection, owner, numbers)
    return [
        {"star": star, "cosine": round(cosine, 3), "text": texts[star]}
        for star, cosine in zip(numbers, chart.cosines[row].tolist(), strict=True)
        if star in texts
    ]
