"""Chains: a belief's versions in order, with those of the memories that it superseded."""

from dataclasses import replace
from datetime import datetime
from itertools import pairwise

from oogway.domain.items import Scored
from oogway.domain.memory import Evidence, Memory
from oogway.domain.proposals import Draft
from oogway.language.similarity import subject
from oogway.store import evidence, memories
from oogway.store.database import Connection

# The versions of memories, by id.
Histories = dict[str, list[Memory]]

_MOST_BELIEFS = 2
_MOST_VERSIONS = 6


def behind(connection: Connection, owner: str, memory: Memory) -> list[Memory]:
    """The chain that led to a memory, oldest first."""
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
    """The versions that the owner stood by: none that was undone, or that was later narrowed."""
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


def change_histories(
    connection: Connection, owner: str, about: str, near: list[str]
) -> list[list[Scored]]:
    """The chains of the beliefs that fit, or of those last changed. `near` are ids, best first."""
    histories = memories.revised(connection, owner)
    changed = [
        line
        for id, versions in lines(histories).items()
        if histories[id][-1].is_current and len(line := _steps(versions)) > 1
    ]

    def fit(line: list[Memory]) -> int:
        shared = max(len(subject(about) & subject(version.text)) for version in line)
        return shared + any(version.id in near for version in line)

    changed = [line for line in changed if fit(line) or not subject(about)]
    changed.sort(key=lambda line: (fit(line), line[-1].at), reverse=True)
    return [
        [
            Scored(replace(item, reason=version.reason), score=0)
            for version, item in zip(line, memories.as_items(connection, owner, line), strict=True)
        ]
        for line in (line[-_MOST_VERSIONS:] for line in changed[:_MOST_BELIEFS])
    ]


def _steps(versions: list[Memory]) -> list[Memory]:
    moved = [b for a, b in pairwise(versions) if (a.text, a.status) != (b.text, b.status)]
    return [*versions[:1], *moved]
