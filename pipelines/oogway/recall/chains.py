"""Follows a belief through its versions, and through the memories that it superseded."""

from oogway.domain.memory import Evidence, Memory
from oogway.domain.proposals import Draft
from oogway.store import evidence, memories
from oogway.store.database import Connection

# The versions of memories, by id.
Histories = dict[str, list[Memory]]


def behind(connection: Connection, owner: str, memory: Memory) -> list[Memory]:
    own = {memory.id: memories.versions(connection, owner, memory.id)}
    return leading_to(memory.id, memories.revised(connection, owner) | own)


def leading_to(memory_id: str, histories: Histories) -> list[Memory]:
    """The versions that the owner has stood by, oldest first."""
    ids, waiting = set(), [memory_id]
    while waiting:
        ids.add(id := waiting.pop())
        waiting += [k for k, v in histories.items() if v[-1].superseded_by == id and k not in ids]
    versions = [version for id in ids for version in histories[id] if not version.undone]
    return sorted(versions, key=lambda version: (version.at, version.number, version.version))


def memory_behind(connection: Connection, owner: str, span: Evidence) -> Memory | None:
    """The memory that rests on this span, or that corrected or withdrew it."""
    for id, other in evidence.in_turn(connection, owner, span.turn.chat_id, span.turn.turn_id):
        if span.overlaps(other):
            return _successor(connection, owner, id)
    return None


def revised_by(connection: Connection, owner: str, proposal: Draft) -> Memory | Evidence | None:
    """What a revision would change, as that stands now."""
    if proposal.memory_id:
        return _successor(connection, owner, proposal.memory_id)
    span = proposal.outdated
    return span and (memory_behind(connection, owner, span) or span)


def _successor(connection: Connection, owner: str, memory_id: str) -> Memory | None:
    memory, seen = memories.get(connection, owner, memory_id), set()
    while memory and memory.superseded_by and memory.id not in seen:
        seen.add(memory.id)
        memory = memories.get(connection, owner, memory.superseded_by)
    return memory
