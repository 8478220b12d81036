"""A chat's portrait. It is drawn for the first prompt and then kept, for the model's cache.

Only a correction or an erasure has it drawn again. What matters and came later is given as notes.
"""

from dataclasses import dataclass, field

from oogway.chat.request import Request
from oogway.chat.runtime import Runtime
from oogway.context import prompt
from oogway.domain.archive import Chat
from oogway.domain.items import Item
from oogway.recall.portrait import Line
from oogway.store import portraits
from oogway.store.portraits import Kept

_URGENT = ("constraint", "style", "name", "change")
_MOST_MISSED = 4


@dataclass(frozen=True)
class ChatPortrait:
    """The portrait that opens a chat's prompts."""

    lines: list[Line] = field(default_factory=list)
    room: int = 0
    is_new: bool = False
    # What today's portrait would have besides, and must not wait for a new chat.
    missed: list[Item] = field(default_factory=list)

    @property
    def items(self) -> list[Item]:
        return [line.item for line in self.lines]


def for_request(runtime: Runtime, request: Request, room: int) -> ChatPortrait:
    chat, said_now = request.chat, (request.chat.id, request.turn.id)
    ranked = runtime.recall.portrait(chat.owner, request.as_of)
    others = [one for one in ranked if (one.item.chat_id, one.item.id) != said_now]
    today = prompt.lines_that_fit(others, room, request.zone)
    kept = _kept(runtime, request)
    lines = runtime.recall.portrait_again(chat.owner, kept.places) if kept else None
    if not kept or kept.room != room or lines is None:
        return ChatPortrait(today, room, is_new=True)
    urgent = (one.item for one in today if one.section in _URGENT or one.was_asked_for)
    missed = [item for item in urgent if not any(item.overlaps(one.item) for one in lines)]
    return ChatPortrait(lines, room, missed=missed[:_MOST_MISSED])


def keep(runtime: Runtime, request: Request, drawn: ChatPortrait) -> None:
    """Keep a new portrait for the chat's later prompts. Where nothing is saved, only in memory."""
    kept = Kept(drawn.room, [line.place for line in drawn.lines])
    if drawn.is_new and request.turn.id:
        with runtime.database.transaction() as connection:
            portraits.keep(connection, request.chat, kept)
    elif drawn.is_new and request.chat.id:
        runtime.unsaved_portraits.append((request.chat.owner, request.chat.id, kept))


def of_chat(runtime: Runtime, chat: Chat) -> list[Item]:
    """The portrait that the chat's last prompt had, unless it has been touched since."""
    with runtime.database.reading() as connection:
        kept = portraits.of_chat(connection, chat)
    lines = runtime.recall.portrait_again(chat.owner, kept.places) if kept else None
    return [line.item for line in lines or ()]


def _kept(runtime: Runtime, request: Request) -> Kept | None:
    # A script's single question belongs to no chat, whatever id it gives.
    if not (request.turn.id or any(message["role"] == "assistant" for message in request.messages)):
        return None
    key = [request.chat.owner, request.chat.id]
    latest = () if request.turn.id else reversed(runtime.unsaved_portraits.copy())
    unsaved = (kept for *of, kept in latest if of == key)
    with runtime.database.reading() as connection:
        return portraits.of_chat(connection, request.chat) or next(unsaved, None)
