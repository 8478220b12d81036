"""The undoing of an import. Unlike erasure, it leaves the same files free to come back."""

from collections import Counter
from dataclasses import dataclass

from oogway.domain.archive import Chat
from oogway.domain.edges import Node
from oogway.domain.errors import ConflictError, NotFoundError
from oogway.review import identity
from oogway.review.decisions import Decision
from oogway.review.erasure_plan import EagerPlan
from oogway.store import chats, edges, imports, memories
from oogway.store.database import Connection
from oogway.store.imports import Import
from oogway.store.ledger import Entry
from oogway.store.tombstones import UNDOING

REASON = "An import was undone."


@dataclass(frozen=True)
class Undone:
    """What the undoing of an import removed, and what it had to keep."""

    counts: Counter[str]
    # Messages that stay, because a memory or a link of the owner's rests on them.
    kept: int


def find(connection: Connection, owner: str, number: int) -> Import:
    found = next((one for one in imports.listed(connection, owner) if one.id == number), None)
    if found is None:
        raise NotFoundError(f"There is no import {number}. `oogway imports list` shows them.")
    if found.state == "undone":
        raise ConflictError(f"Import {number} has been undone already.")
    return found


def undo(decision: Decision, number: int) -> Undone:
    connection, owner, sweep = decision.connection, decision.owner, EagerPlan(decision)
    find(connection, owner, number)
    # An import that was cut off has left the statistics far behind.
    imports.analyse(connection)
    entries = imports.entries(connection, owner, number)
    begun = {entry.subject_id for entry in entries if entry.version == 1}
    _drop_beliefs(sweep, begun)
    _put_back_identity(decision, [entry for entry in entries if entry.subject_type == "identity"])

    brought = imports.versions(connection, owner, number)
    linked = {
        node
        for edge in edges.every(connection, owner)
        if edge.state == "promoted"
        for node in (edge.source, edge.target, *edge.evidence)
    }
    doomed = {
        turn
        for turn in brought - imports.quoted_by_memories(connection, owner)
        if Node("turn", turn.turn_id, turn.chat_id) not in linked
    }
    sweep.drop_proposals(lambda proposal: any(span.turn in doomed for span in proposal.evidence))
    sweep.gone.update(Node("turn", turn.turn_id, turn.chat_id) for turn in doomed)
    for turn in imports.remove(connection, owner, doomed):
        sweep.gone.discard(Node("turn", turn.turn_id, turn.chat_id))
        sweep.note_cut(turn)
    for chat_id in imports.remove_empty_chats(connection, owner, {t.chat_id for t in doomed}):
        chats.mark_current_branch(connection, Chat(owner, chat_id))
    sweep.finish(UNDOING)
    imports.end(connection, owner, number, "undone")
    return Undone(sweep.tally.counts, len(brought) - len(doomed))


def _drop_beliefs(sweep: EagerPlan, ids: set[str]) -> None:
    """Drops the memories, proposals and links that one of Oogway's own exports brought."""
    for memory in memories.latest(sweep.connection, sweep.owner):
        if memory.id in ids:
            sweep.drop_memory(memory)
    sweep.drop_proposals(lambda proposal: proposal.id in ids)
    sweep.drop_reflections(lambda reflection: reflection.id in ids)
    for edge in edges.every(sweep.connection, sweep.owner):
        if edge.id in ids:
            sweep.drop_link(edge.id)


def _put_back_identity(decision: Decision, brought: list[Entry]) -> None:
    history = identity.history(decision.connection, decision.owner)
    if brought and history[-1].number == brought[-1].version:
        before = [version for version in history if version.number < brought[0].version]
        identity.revise(decision, before[-1].text, REASON, "undo")
