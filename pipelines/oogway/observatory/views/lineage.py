"""A star's versions as a tree. Each names the one that it grew from, and comes after it."""

from typing import Any

from oogway.context import provenance
from oogway.domain.memory import Memory
from oogway.language.text import one_line
from oogway.observatory.views.packing import known_minute
from oogway.store import memories, star_lookup
from oogway.store.database import Connection
from oogway.store.turns import Stored

_LENGTH = 400


def of_memory(connection: Connection, owner: str, memory: Memory) -> list[dict[str, Any]]:
    """What was undone is a twig. A memory that was superseded is a branch that joins its heir."""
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
                    "joins": _standing_at(lives[heir], version)
                    if heir and heir in family
                    else None,
                    "star": -version.number,
                    "at": known_minute(version.at),
                    "text": one_line(version.text, _LENGTH),
                    "change": provenance.ACTIONS.get(version.action, version.action),
                    "reason": version.reason,
                    "status": version.status,
                    "abandoned": version.undone,
                }
            )
            parent = parent if version.undone else _key(version)
    return sorted(nodes, key=lambda node: node["at"] or 0)


def of_turn(connection: Connection, owner: str, turn: Stored) -> list[dict[str, Any]]:
    """An edit in place lengthens a branch. A message that was sent in its stead starts another."""
    rows = star_lookup.wordings(connection, owner, turn.seq, 2 * _LENGTH)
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
                "text": one_line(row["text"], _LENGTH),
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


def _standing_at(life: list[Memory], moment: Memory) -> str:
    return _key(next((version for version in reversed(life) if version.at <= moment.at), life[0]))


def _key(version: Memory) -> str:
    return f"{version.number}.{version.version}"
