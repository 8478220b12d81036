"""Follows a belief through its versions, and through the memories that it superseded."""

from datetime import datetime
from itertools import pairwise

from oogway.domain.memory import Evidence, Memory
from oogway.domain.proposals import Draft
from oogway.store import evidence, memories
from oogway.store.database import Connection

# The versions of memories, by id.
Histories = dict[str, list[Memory]]


def behind(connection: Connection, owner: str, memory: Memory) -> list[Memory]:
    own = {memory.id: memories.versions(connection, owner, memory.id)}
    return lines(memories.revised(connection, owner) | own)[memory.id]


def lines(histories: Histories) -> Histories:
    """For each memory, the versions that led to it and that the owner stood by, oldest first."""
    found: Histories = {id: [] for id in histories}
    for id, versions in histories.items():
        heir, seen = id, set()
        while heir in histories and heir not in seen:
            seen.add(heir)
            found[heir] += stood_by(versions)
            heir = histories[heir][-1].superseded_by or ""
    return {id: sorted(line, key=in_order) for id, line in found.items()}


def stood_by(versions: list[Memory]) -> list[Memory]:
    """Without a wording that was narrowed: nothing corrects it, and part of it is retired."""
    kept = [version for version in versions if not version.undone]
    wider = {before.text for before, after in pairwise(kept) if after.action == "narrow"}
    return [version for version in kept if version.text not in wider or version is kept[-1]]


def in_order(version: Memory) -> tuple[datetime, int, int]:
    return version.at, version.number, version.version


def memory_behind(connection: Connection, owner: str, span: Evidence) -> Memory | None:
    """The memory that rests on this span, or that corrected or withdrew it."""
    for id, other in evidence.in_turn(connection, owner, span.turn.chat_id, span.turn.turn_id):
        if span.overlaps(other):
            return successor_of(connection, owner, id)
    return None


def revised_by(connection: Connection, owner: str, proposal: Draft) -> Memory | Evidence | None:
    """What a revision would change, as that stands now."""
    if proposal.memory_id:
        return successor_of(connection, owner, proposal.memory_id)
    span = proposal.outdated
    return span and (memory_behind(connection, owner, span) or span)


def successor_of(connection: Connection, owner: str, memory_id: str) -> Memory | None:
    memory, seen = memories.get(connection, owner, memory_id), set()
    while memory and memory.superseded_by and memory.id not in seen:
        seen.add(memory.id)
        memory = memories.get(connection, owner, memory.superseded_by)
    return memory
