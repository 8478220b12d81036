"""The links between stars, each with the states that it has been through."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from oogway.domain.edges import Node
from oogway.domain.ideas import node_of
from oogway.domain.memory import Memory
from oogway.language.phrases import plain
from oogway.observatory import stars
from oogway.observatory.chart import Chart
from oogway.observatory.sky import minute
from oogway.store import edges, evidence, ledger, memories, proposals
from oogway.store.database import Connection

_ENDED = "ended"


@dataclass(frozen=True)
class Link:
    """A link between two stars or named things, with its history."""

    source: Node
    relation: str
    target: Node
    # From each time on: fact, promoted, proposed, or some way of having ended.
    states: list[tuple[datetime, str]]
    confidence: float = 1.0
    # The words of a connection that curiosity proposed.
    idea: str | None = None


def links(connection: Connection, owner: str) -> list[Link]:
    lives: dict[str, list[Memory]] = defaultdict(list)
    for version in memories.every_version(connection, owner):
        if not version.undone:
            lives[version.id].append(version)
    return [
        *_asserted(connection, owner),
        *_from_curiosity(connection, owner),
        *_from_evidence(connection, owner, lives),
        *_from_memories(edges.things(connection, owner), lives),
    ]


def view(connection: Connection, owner: str, chart: Chart) -> dict[str, Any]:
    """Every link for the page. An end is a star's number or, for a named thing, its name."""
    listed = links(connection, owner)
    numbers = stars.numbers(connection, owner, (n for k in listed for n in (k.source, k.target)))
    ends: dict[Node, int | str] = {**numbers, **edges.things(connection, owner)}
    rows = {number: chart.row_of(number) for number in numbers.values()}
    return {
        "links": [
            as_json(link) | {"source": ends[link.source], "target": ends[link.target]}
            for link in listed
            if link.source in ends and link.target in ends
        ],
        # For the page to measure its force layout as the maps are measured.
        "near": {
            n: chart.numbers[chart.near[row]].tolist() for n, row in rows.items() if row is not None
        },
    }


def as_json(link: Link) -> dict[str, Any]:
    return {
        "relation": link.relation,
        "states": [[minute(at), state] for at, state in link.states],
        "confidence": round(link.confidence, 2),
        "idea": link.idea,
    }


def _asserted(connection: Connection, owner: str) -> Iterator[Link]:
    states = defaultdict(list)
    for entry in ledger.of_type(connection, owner, "edge"):
        states[entry.subject_id].append((entry.at, entry.facts.get("state", _ENDED)))
    for edge in edges.every(connection, owner):
        yield Link(edge.source, edge.relation, edge.target, states[edge.id], edge.confidence)


def _from_curiosity(connection: Connection, owner: str) -> Iterator[Link]:
    for idea in proposals.waiting(connection, owner):
        if idea.type == "connection" and idea.grounds:
            ends = [
                *(Node("memory", id) for id, _ in idea.grounds.memories),
                *(node_of(span) for span in idea.quotes),
            ]
            since = ledger.of_subject(connection, owner, "proposal", idea.id)[0].at
            for other in ends[1:]:
                yield Link(
                    ends[0], "connection", other, [(since, "proposed")], idea.confidence, idea.text
                )


def _from_evidence(
    connection: Connection, owner: str, lives: dict[str, list[Memory]]
) -> Iterator[Link]:
    for (id, role, ground), versions in evidence.grounds(connection, owner).items():
        resting = [version for version in lives.get(id, []) if version.version in versions]
        if not resting:
            continue
        memory, states = Node("memory", id), [(resting[0].at, "fact")]
        later = [version for version in lives[id] if version.version > resting[-1].version]
        if role == "suggests":
            yield Link(memory, "derives_from", ground, states)
        elif later:
            yield Link(ground, "supports", memory, [*states, (later[0].at, _ENDED)])
            yield Link(memory, "revises", ground, [(later[0].at, "fact")])
        else:
            yield Link(ground, "supports", memory, states)


def _from_memories(things: dict[Node, str], lives: dict[str, list[Memory]]) -> Iterator[Link]:
    names = {thing: f" {plain(name)} " for thing, name in things.items()}
    for id, life in lives.items():
        memory, words = Node("memory", id), [f" {plain(version.text)} " for version in life]
        for thing, name in names.items():
            if any(name in text for text in words):
                yield Link(
                    memory, "refers_to", thing, _while(life, [name in text for text in words])
                )
        for heir in dict.fromkeys(filter(None, (version.superseded_by for version in life))):
            held = [version.superseded_by == heir for version in life]
            yield Link(Node("memory", heir), "supersedes", memory, _while(life, held))


def _while(life: list[Memory], held: list[bool]) -> list[tuple[datetime, str]]:
    """The states of a fact that held in some of a memory's versions."""
    steps = zip(life, held, [False, *held], strict=False)
    return [(version.at, "fact" if now else _ENDED) for version, now, was in steps if now != was]
