"""Messages deleted in Open WebUI. Each gets a version without words, and keeps its others."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from oogway.domain.archive import Chat, Turn
from oogway.domain.errors import ConflictError
from oogway.domain.memory import Memory
from oogway.recall import chains
from oogway.review import chats, repetitions, revision, undoing
from oogway.review.decisions import Decision, id_for
from oogway.store import chats as chat_store
from oogway.store import evidence, index, ledger, memories, owners, turns
from oogway.store.database import Connection
from oogway.store.turns import Stored

_REASON = "The message that it came from was deleted."


@dataclass(frozen=True)
class Deleted:
    """The lasting memories that came from the deleted messages."""

    retired: list[Memory]
    staying: list[Memory]


def delete(connection: Connection, chat: Chat, ids: Iterable[str]) -> Deleted:
    owner = chat.owner
    # Taking the lock would create an owner for an account that never used Oogway.
    if chat_store.exists(connection, owner, chat.id):
        owners.lock(connection, owner)
    wanted = set(ids).intersection(turns.sent_from_webui(connection, owner, chat.id))
    doomed = [t for t in turns.of_chat(connection, owner, chat.id) if t.ref.turn_id in wanted]
    gone = [
        turns.save(connection, chat, Turn(t.ref.turn_id, t.role, "", t.at, is_command=t.is_command))
        for t in doomed
    ]
    deleted = Deleted([], [])
    for turn in gone:
        index.put(connection, index.of_turn(connection, owner, turn))
        decision = Decision(connection, owner, "api", id=id_for(turn.ref))
        for memory in memories_from(connection, owner, [turn]):
            if _has_no_other_ground(connection, owner, memory):
                deleted.retired.append(revision.retire(decision, memory, _REASON))
            elif memory not in deleted.staying:
                deleted.staying.append(memory)
    chats.follow_quotations(connection, owner, [chat.id] if gone else [])
    return deleted


def take_back(connection: Connection, owner: str, returning: Iterable[Stored]) -> None:
    """A memory returns with its message, unless the owner has decided about it since."""
    for turn in returning:
        if ledger.of_decision(connection, owner, retiring := id_for(turn.ref)):
            with suppress(ConflictError), connection.transaction():
                undoing.undo(Decision(connection, owner, "api"), retiring)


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


def _has_no_other_ground(connection: Connection, owner: str, memory: Memory) -> bool:
    """Retiring a correction, or what the owner also said elsewhere, would take more with it."""
    line = chains.behind(connection, owner, memory)
    places = repetitions.places(connection, owner, line)
    said = (turns.get(connection, owner, span.turn) for span in places)
    return len({version.text for version in line}) <= 1 and all(
        turn.is_deleted or turn.role != "user" for turn in said
    )
