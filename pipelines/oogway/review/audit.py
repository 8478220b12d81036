"""The audit of derived data against the ledger and the archive, and its rebuilding."""

from collections.abc import Iterator
from dataclasses import dataclass

from oogway.language.text import counted
from oogway.store import index, ledger, memories, owners, turns, vocabulary
from oogway.store.database import Connection


@dataclass(frozen=True)
class AuditReport:
    """What an audit found."""

    entries: int
    # What a rebuild mends, and what only a backup can.
    derived: list[str]
    damaged: list[str]


def verify(connection: Connection, owner: str) -> AuditReport:
    entries, gaps = ledger.entries_and_gaps(connection, owner)
    damaged = [f"the ledger lacks {counted(gaps, 'entry', 'entries')}"] if gaps else []
    damaged += [
        f"the text of {type} {id} does not match the ledger's entries"
        for type, id in ledger.with_texts_amiss(connection, owner)
    ]
    derived = [
        f"{type} {id} is not as the ledger has it"
        for type, id in ledger.differing_states(connection, owner)
    ]
    if stale := sum(not index.has(connection, wanted) for wanted in _index(connection, owner)):
        derived.append(f"the search index is wrong for {counted(stale, 'item')}")
    elif vocabulary.is_miscounted(connection, owner):
        derived.append("the search index has wrong counts")
    return AuditReport(entries, derived, damaged)


def rebuild(connection: Connection, owner: str) -> None:
    """Make the derived data again. Until the vectors are made anew, recall goes by words."""
    owners.lock(connection, owner)
    ledger.replay_states(connection, owner)
    index.clear(connection, owner)
    for memory in memories.latest(connection, owner):
        index.put_memory(connection, owner, memories.versions(connection, owner, memory.id))
    for turn in turns.every(connection, owner):
        index.put_turn(connection, owner, turn)


def _index(connection: Connection, owner: str) -> Iterator[index.Entries]:
    for memory in memories.latest(connection, owner):
        yield index.of_memory(owner, memories.versions(connection, owner, memory.id))
    for turn in turns.every(connection, owner):
        yield index.of_turn(connection, owner, turn)
