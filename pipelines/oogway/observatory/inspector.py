"""What the page's inspector shows of one star: its text, source, versions, links and neighbours."""

from dataclasses import replace
from typing import Any

from oogway.context import provenance
from oogway.domain.edges import Node
from oogway.domain.errors import NotFoundError
from oogway.domain.memory import Memory
from oogway.domain.proposals import node_of
from oogway.language.text import one_line
from oogway.observatory import sky, stars
from oogway.observatory.chart import Chart
from oogway.observatory.sky import known_minute
from oogway.store import chats, edges, evidence, ledger, memories, turns
from oogway.store.database import Connection
from oogway.store.turns import Stored

_LONGEST_VERSION = 400

_GONE = "There is no such star. It may have been erased, or its chat hidden."
_LONGEST_TEXT = 20_000
_WAYS = {"browser": "in Open WebUI", "api": "through the API", "automation": "by an automation"}
_PROCESSES = {"chat": "in a chat", "api": "through the API", "cli": "in the terminal"}


def number_of(connection: Connection, owner: str, node: Node) -> int:
    if number := stars.numbers(connection, owner, [node]).get(node):
        return number
    raise NotFoundError(_GONE)


def view(connection: Connection, owner: str, chart: Chart | None, number: int) -> dict[str, Any]:
    entry = ledger.numbered(connection, owner, str(-number))
    memory = entry and memories.get(connection, owner, entry.subject_id)
    turn = turns.by_seq(connection, owner, number)
    if memory and memory.number == -number:
        node, details, said = Node("memory", memory.id), _memory(connection, owner, memory), []
    elif turn and number_of(connection, owner, turn.node):
        node, details = turn.node, _turn(connection, owner, turn)
        said = _thread(connection, owner, turn)
    else:
        raise NotFoundError(_GONE)
    return details | {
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
    numbers = stars.numbers(connection, owner, nodes)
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
                "star": numbers.get(node),
            }
            for span, node in zip(spans, nodes, strict=True)
        ],
        "versions": _versions_of_memory(connection, owner, memory),
    }


def _turn(connection: Connection, owner: str, turn: Stored) -> dict[str, Any]:
    about = stars.about_turn(connection, owner, turn.seq)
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
        "versions": _versions_of_turn(connection, owner, turn),
    }


def _thread(connection: Connection, owner: str, turn: Stored) -> list[sky.Link]:
    """The links to the turns before and after. On the map they would hide all other links."""
    chat_id = turn.ref.chat_id
    pairs = [
        (turn.node, after)
        for after in turns.following(connection, owner, chat_id, turn.ref.turn_id)
    ]
    pairs += [(Node("turn", turn.parent_id, chat_id), turn)] if turn.parent_id else []
    return [
        sky.Link(before, "initiates", after.node, [(after.at, "fact")]) for before, after in pairs
    ]


def _edges(
    connection: Connection, owner: str, node: Node, more: list[sky.Link]
) -> list[dict[str, Any]]:
    links = [k for k in [*sky.links(connection, owner), *more] if node in (k.source, k.target)]
    others = [link.target if link.source == node else link.source for link in links]
    numbers, things = stars.numbers(connection, owner, others), edges.things(connection, owner)
    texts = sky.openings(connection, owner, numbers.values())
    return [
        sky.link_as_json(link)
        | {"outward": link.source == node, "star": numbers.get(other)}
        | {"text": things.get(other) or texts[numbers[other]]}
        for link, other in zip(links, others, strict=True)
        if other in things or numbers.get(other) in texts
    ]


def _neighbours(
    connection: Connection, owner: str, chart: Chart | None, number: int
) -> list[dict[str, Any]]:
    if chart is None or (row := chart.row_of(number)) is None:
        return []
    numbers = chart.numbers[chart.near[row]].tolist()
    texts = sky.openings(connection, owner, numbers)
    return [
        {"star": star, "cosine": round(cosine, 3), "text": texts[star]}
        for star, cosine in zip(numbers, chart.cosines[row].tolist(), strict=True)
        if star in texts
    ]


def _versions_of_memory(connection: Connection, owner: str, memory: Memory) -> list[dict[str, Any]]:
    """A memory's versions as a tree. A superseded memory is a branch that joins its successor."""
    lives = memories.revised(connection, owner) | {
        memory.id: memories.versions(connection, owner, memory.id)
    }
    family = _family(lives, memory.id)
    nodes = []
    for id in family:
        parent = None
        for version in lives[id]:
            heir = version.superseded_by
            nodes.append(
                {
                    "id": _key(version),
                    "parent": parent,
                    "joins": _version_at(lives[heir], version) if heir and heir in family else None,
                    "star": -version.number,
                    "at": known_minute(version.at),
                    "text": one_line(version.text, _LONGEST_VERSION),
                    "change": provenance.ACTIONS.get(version.action, version.action),
                    "reason": version.reason,
                    "status": version.status,
                    "abandoned": version.undone,
                }
            )
            parent = parent if version.undone else _key(version)
    return sorted(nodes, key=lambda node: node["at"] or 0)


def _versions_of_turn(connection: Connection, owner: str, turn: Stored) -> list[dict[str, Any]]:
    """A turn's versions as a tree. An edit lengthens a branch, and a resent message starts one."""
    rows = stars.wordings(connection, owner, turn.seq, 2 * _LONGEST_VERSION)
    first = f"{rows[0]['seq']}.{rows[0]['version']}"
    nodes: list[dict[str, Any]] = []
    for row in rows:
        is_edit = bool(nodes) and nodes[-1]["star"] == row["seq"]
        nodes.append(
            {
                "id": f"{row['seq']}.{row['version']}",
                "parent": nodes[-1]["id"] if is_edit else first if nodes else None,
                "joins": None,
                "star": row["seq"],
                "at": known_minute(row["recorded_at"] if is_edit else row["at"]),
                "text": one_line(row["text"], _LONGEST_VERSION),
                "change": "edited" if is_edit else "said instead" if nodes else "said",
                "abandoned": not row["on_branch"],
            }
        )
    return nodes


def _family(lives: dict[str, list[Memory]], id: str) -> list[str]:
    ties = {(v.id, v.superseded_by) for life in lives.values() for v in life if v.superseded_by}
    family = [id]
    for member in family:
        kin = {other for tie in ties if member in tie for other in tie if other in lives}
        family += sorted(kin.difference(family))
    return sorted(family, key=lambda member: lives[member][0].number)


def _version_at(life: list[Memory], moment: Memory) -> str:
    return _key(next((version for version in reversed(life) if version.at <= moment.at), life[0]))


def _key(version: Memory) -> str:
    return f"{version.number}.{version.version}"
