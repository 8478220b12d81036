"""Writes what is new in a batch of conversations."""

from collections.abc import Iterator
from dataclasses import dataclass

from oogway.domain.archive import UNDATED, Chat, Origin, TurnVersion
from oogway.store import chats, index, loading
from oogway.store.database import Connection
from oogway.store.loading import Row
from oogway.store.turns import Stored
from oogway.transfer.comparing import Difference
from oogway.transfer.formats.conversation import Message


@dataclass(frozen=True)
class Draft:
    """All the work that needs no lock: redacting, splitting and finding the terms."""

    differences: list[Difference]
    turns: list[tuple[Message, Stored]]
    index: list[index.Draft]


def draft(connection: Connection, owner: str, found: list[Difference]) -> Draft:
    turns = [pair for difference in found for pair in _turns(difference)]
    return Draft(found, turns, list(index.draft_turns(connection, owner, [t for _, t in turns])))


def write(connection: Connection, owner: str, import_id: int, origin: Origin, ready: Draft) -> None:
    """`origin` is for the chats of the owner's own account in Open WebUI."""
    found = [difference for difference in ready.differences if difference.adds_something]
    loading.add_chats(connection, [_chat(owner, origin, one) for one in found if one.is_new_chat])
    key = {"owner": owner, "import_id": import_id}
    rows = [vars(message) | vars(turn) | vars(turn.ref) | key for message, turn in ready.turns]
    loading.add_turns(connection, rows)
    index.add_turns(connection, owner, [turn for _, turn in ready.turns], "embed_past", ready.index)
    for difference in (one for one in found if not one.is_new_chat):
        loading.describe_chat(connection, _chat(owner, origin, difference))
        _mark_branch(connection, owner, difference)


def _chat(owner: str, origin: Origin, difference: Difference) -> Row:
    one = difference.conversation
    times = [message.at for message in one.messages if message.at != UNDATED]
    return vars(one) | {
        "owner": owner,
        "origin": origin if one.imported_from == "webui" and one.account == owner else "import",
        "created_at": min(times, default=UNDATED),
        "title": one.title and difference.clean(one.title),
    }


def _mark_branch(connection: Connection, owner: str, difference: Difference) -> None:
    """As the export has it, unless the chat has gone on since."""
    one = difference.conversation
    if difference.held.keys() <= {message.id for message in one.messages}:
        current = [message.id for message in one.messages if message.on_branch]
        loading.set_branch(connection, owner, one.id, current)
    else:
        chats.mark_current_branch(connection, Chat(owner, one.id))


def _turns(difference: Difference) -> Iterator[tuple[Message, Stored]]:
    chat_id = difference.conversation.id
    place = max((t.place for t in difference.held.values() if t.chat_id == chat_id), default=0)
    for message in difference.messages:
        held = difference.held.get(message.id)
        place += held is None
        yield (
            message,
            Stored(
                TurnVersion(chat_id, message.id, held.version + 1 if held else 1),
                role=message.role or "unknown",
                speaker=message.speaker and difference.eraser.scrub(message.speaker),
                origin="automation" if message.automated else "import",
                text=difference.clean(message.text),
                at=message.at,
                is_command=False,
                seq=0,
                parent_id=message.parent_id,
                on_branch=message.on_branch,
                place=held.place if held else place,
            ),
        )
