"""Decisions that keep chats and deleted messages out of recall. Nothing here removes a word.

A message that was deleted in Open WebUI gets a version without words, and keeps its others.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from oogway.domain.archive import Chat, ChatState, Turn
from oogway.domain.errors import ConflictError, NotFoundError
from oogway.domain.memory import Memory
from oogway.recall import chains
from oogway.review import repetitions, revision, undo
from oogway.review.decisions import Decision, id_for
from oogway.store import chats, evidence, index, ledger, memories, owners, turns
from oogway.store.database import Connection, Database
from oogway.store.turns import Stored

_DELETED = "The message that it came from was deleted."


@dataclass(frozen=True)
class DeletedMemories:
    """The lasting memories that came from the deleted messages."""

    retired: list[Memory]
    staying: list[Memory]


def set_private(decision: Decision, chat: Chat, private: bool) -> None:
    chats.ensure(decision.connection, chat)
    state = _unless_erased(decision, chat)
    if state.private != private:
        put(decision, chat.id, replace(state, private=private), "close" if private else "open")
    index.follow_quotations(decision.connection, decision.owner, [chat.id])


def restore(decision: Decision, chat_id: str) -> None:
    """Bring a deleted or private chat back into recall, for good."""
    if not chats.exists(decision.connection, decision.owner, chat_id):
        raise NotFoundError("There is no such chat. `oogway chats list` shows them.")
    state = _unless_erased(decision, Chat(decision.owner, chat_id))
    restored = ChatState(presence="kept" if state.presence == "deleted" else state.presence)
    if restored != state:
        put(decision, chat_id, restored, "restore")
        index.follow_quotations(decision.connection, decision.owner, [chat_id])


def reconcile(decision: Decision, deleted: Iterable[str], present: Iterable[str]) -> int:
    """Take Open WebUI's word on which chats it has. Returns how many were hidden or shown."""
    moves = {(id, "present"): "deleted" for id in deleted}
    moves |= {(id, "deleted"): "present" for id in present}
    changed = 0
    for chat in chats.listed(decision.connection, decision.owner):
        presence = moves.get((chat.id, chat.state.presence))
        # Imported history was never Open WebUI's to delete.
        if presence and chat.origin != "import" and not chat.carried:
            private = state_of(decision, Chat(decision.owner, chat.id)).private
            gone = presence == "deleted"
            state = ChatState(private, "deleted" if gone else "present")
            put(decision, chat.id, state, "hide" if gone else "show")
            changed += 1
    index.follow_quotations(decision.connection, decision.owner, {id for id, _ in moves})
    return changed


def follow_all_quotations(database: Database) -> None:
    """Hide the answers that quote hidden chats, which an earlier release left in recall."""
    with database.transaction() as connection:
        known = [id for id in owners.with_aliases(connection) if chats.hidden(connection, id)]
    for owner in known:
        with database.transaction() as connection:
            owners.lock(connection, owner)
            index.follow_quotations(connection, owner)


def put(decision: Decision, chat_id: str, state: ChatState, action: str) -> None:
    decision.record(action, "chat", chat_id, vars(state))


def state_of(decision: Decision, chat: Chat) -> ChatState:
    return chats.state(decision.connection, chat.owner, chats.lineage(decision.connection, chat))


def delete_messages(connection: Connection, chat: Chat, ids: Iterable[str]) -> DeletedMemories:
    owner = chat.owner
    # Taking the lock would create an owner for an account that never used Oogway.
    if chats.exists(connection, owner, chat.id):
        owners.lock(connection, owner)
    wanted = set(ids).intersection(turns.sent_from_webui(connection, owner, chat.id))
    doomed = [t for t in turns.of_chat(connection, owner, chat.id) if t.ref.turn_id in wanted]
    gone = [
        turns.save(connection, chat, Turn(t.ref.turn_id, t.role, "", t.at, is_command=t.is_command))
        for t in doomed
    ]
    deleted = DeletedMemories([], [])
    for turn in gone:
        index.put_turn(connection, owner, turn)
        decision = Decision(connection, owner, "api", id=id_for(turn.ref))
        for memory in memories_from(connection, owner, [turn]):
            if _has_no_other_ground(connection, owner, memory):
                deleted.retired.append(revision.retire(decision, memory, _DELETED))
            elif memory not in deleted.staying:
                deleted.staying.append(memory)
    index.follow_quotations(connection, owner, [chat.id] if gone else [])
    return deleted


def restore_memories(connection: Connection, owner: str, returning: Iterable[Stored]) -> None:
    """A memory returns with its message, unless the owner has decided about it since."""
    for turn in returning:
        if ledger.of_decision(connection, owner, retiring := id_for(turn.ref)):
            with suppress(ConflictError), connection.transaction():
                undo.undo(Decision(connection, owner, "api"), retiring)


def memories_from(connection: Connection, owner: str, said: Iterable[Stored]) -> list[Memory]:
    """The current memories whose present words rest on one of these turns."""
    places = {(turn.ref.chat_id, turn.ref.turn_id) for turn in said}
    ids = {id for place in places for id, _ in evidence.in_turn(connection, owner, *place)}
    found = [
        memory
        for memory in filter(None, (memories.get(connection, owner, id) for id in ids))
        if memory.is_current
        and any(
            span.role == "supports" and (span.turn.chat_id, span.turn.turn_id) in places
            for span in evidence.of_version(connection, owner, memory)
        )
    ]
    return sorted(found, key=lambda memory: memory.number)


def _unless_erased(decision: Decision, chat: Chat) -> ChatState:
    state = state_of(decision, chat)
    if state.presence == "erased":
        raise ConflictError("This chat was erased, and stays out of memory. Start a new one.")
    return state


def _has_no_other_ground(connection: Connection, owner: str, memory: Memory) -> bool:
    """Retiring a correction, or what the owner also said elsewhere, would take more with it."""
    line = chains.behind(connection, owner, memory)
    places = repetitions.places(connection, owner, line)
    said = (turns.get(connection, owner, span.turn) for span in places)
    return len({version.text for version in line}) <= 1 and all(
        turn.is_deleted or turn.role != "user" for turn in said
    )
