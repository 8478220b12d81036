"""Keeping chats out of recall. Nothing here removes a word."""

from collections.abc import Iterable
from dataclasses import replace

from oogway.domain.archive import Chat, ChatState
from oogway.domain.errors import ConflictError, NotFoundError
from oogway.review.decisions import Decision
from oogway.store import chats, index, owners, quotations, turns
from oogway.store.database import Connection, Database


def set_private(decision: Decision, chat: Chat, private: bool) -> None:
    chats.ensure(decision.connection, chat)
    state = _unless_erased(decision, chat)
    if state.private != private:
        put(decision, chat.id, replace(state, private=private), "close" if private else "open")
    follow_quotations(decision.connection, decision.owner, [chat.id])


def restore(decision: Decision, chat_id: str) -> None:
    """Bring a deleted or private chat back into recall, for good."""
    if not chats.exists(decision.connection, decision.owner, chat_id):
        raise NotFoundError("There is no such chat. `oogway chats list` shows them.")
    state = _unless_erased(decision, Chat(decision.owner, chat_id))
    restored = ChatState(presence="kept" if state.presence == "deleted" else state.presence)
    if restored != state:
        put(decision, chat_id, restored, "restore")
        follow_quotations(decision.connection, decision.owner, [chat_id])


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
    follow_quotations(decision.connection, decision.owner, {id for id, _ in moves})
    return changed


def follow_quotations(
    connection: Connection, owner: str, chat_ids: Iterable[str] | None = None
) -> None:
    """Answers that quoted these chats leave recall with them, or return. Default: all chats."""
    if chat_ids is None:
        waiting = quotations.all_concerned(connection, owner)
    else:
        waiting = quotations.concerned(connection, owner, chat_ids) if chat_ids else []
    while waiting:
        changed = []
        for answer in filter(None, (turns.by_seq(connection, owner, seq) for seq in waiting)):
            wanted = index.of_turn(connection, owner, answer)
            if not index.has(connection, wanted):
                index.put(connection, wanted)
                changed.append(answer.seq)
        # They may in turn have been quoted.
        waiting = quotations.concerned(connection, owner, [], changed) if changed else []


def follow_all_quotations(database: Database) -> None:
    """For a store that an earlier release wrote, in which such answers are still in recall."""
    with database.transaction() as connection:
        known = [id for id in owners.with_aliases(connection) if chats.hidden(connection, id)]
    for owner in known:
        with database.transaction() as connection:
            owners.lock(connection, owner)
            follow_quotations(connection, owner)


def put(decision: Decision, chat_id: str, state: ChatState, action: str) -> None:
    decision.record(action, "chat", chat_id, vars(state))


def state_of(decision: Decision, chat: Chat) -> ChatState:
    return chats.state(decision.connection, chat.owner, chats.lineage(decision.connection, chat))


def _unless_erased(decision: Decision, chat: Chat) -> ChatState:
    state = state_of(decision, chat)
    if state.presence == "erased":
        raise ConflictError("This chat was erased, and stays out of memory. Start a new one.")
    return state
