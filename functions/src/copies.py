"""Takes what the owner erased in chat out of Open WebUI's own copy of his chats.

The service says what goes, from a record without words. So this can be done again at any time:
after an outage, or when a tab has written the words back.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import quote

from open_webui.env import DATA_DIR
from open_webui.internal.db import get_async_db_context
from open_webui.models.chat_messages import ChatMessage
from open_webui.models.chats import Chat, Chats
from open_webui.models.feedbacks import Feedback
from open_webui.models.shared_chats import SharedChat
from open_webui.socket.main import get_event_emitter

from functions.src.chats import forked_from, moment, words_of
from functions.src.client import (
    LONG_PATIENCE_SECONDS,
    Json,
    ServiceError,
    ServiceValves,
    call_service,
    log,
)
from functions.src.pieces import Piece, messages_in, pieces_in, reworded

# For each owner, the ids of the erasures that have reached all his chats.
REACHED = DATA_DIR / "oogway" / "erasures"
# The columns with text. A thumb keeps a snapshot of the whole chat, as sharing does.
_COLUMNS = {
    Chat: ("title", "chat", "summary", "tasks", "meta"),
    ChatMessage: (
        *("content", "output", "sources", "embeds", "meta"),
        *("status_history", "error", "context_summary"),
    ),
    SharedChat: ("title", "chat"),
    Feedback: ("data", "meta", "snapshot"),
}
_CHARACTERS_A_REQUEST = 1_000_000
_COMMAND_CHARACTERS = 300

# By erasures, so that trying again for one chat does not read all the others again.
_done_so_far: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)


class _Record(NamedTuple):
    table: Any
    id: str
    message_id: str | None
    columns: Json


async def reach_all_chats(valves: ServiceValves, owner: str, but_reload: str = "") -> int | None:
    """Applies the erasures that are still due. Returns how many chats changed; None without any."""
    erasures = await _erasures(valves, owner)
    note = REACHED / hashlib.sha256(owner.encode()).hexdigest()
    reached = note.read_text().split() if note.exists() else []
    if not (new := [id for id in erasures if id not in reached]):
        return None
    async with get_async_db_context() as session:
        ids = Chat.__table__.select().with_only_columns(Chat.id).where(Chat.user_id == owner)
        chat_ids = list(await session.scalars(ids.order_by(Chat.updated_at.desc())))
    thumbs = await _thumbs(owner)
    changed, failure, done = 0, None, _done_so_far[tuple(new)]
    # A thumb outlives its chat.
    for chat_id in [id for id in dict.fromkeys([*chat_ids, *thumbs]) if id not in done]:
        try:
            if await _reach(valves, owner, chat_id, new, thumbs[chat_id], with_names=True):
                changed += 1
                await show_anew(owner, chat_id, is_answering=chat_id == but_reload)
            done.add(chat_id)
        except Exception as error:
            if isinstance(error, ServiceError) and error.status is None:
                raise
            log.exception("Could not erase from the chat %s", chat_id)
            failure = error
    if failure:
        raise failure
    REACHED.mkdir(parents=True, exist_ok=True)
    note.write_text("\n".join(erasures))
    _done_so_far.pop(tuple(new), None)
    return changed


async def reach_again(valves: ServiceValves, owner: str, chat_id: str) -> None:
    """Applies the erasures again after a tab has saved a chat. Its title stays as it is."""
    if erasures := await _erasures(valves, owner):
        thumbs = (await _thumbs(owner))[chat_id]
        if await _reach(valves, owner, chat_id, erasures, thumbs, with_names=False):
            await show_anew(owner, chat_id)


async def show_anew(owner: str, chat_id: str, *, is_answering: bool = False) -> None:
    """Has the owner's open tabs read the chat and its title again."""
    for event in ("chat:list",) if is_answering else ("chat:list", "chat:reload"):
        await tell_tabs(owner, chat_id, None, {"type": event})


async def tell_tabs(owner: str, chat_id: str, message_id: str | None, event: Json) -> None:
    about = {"user_id": owner, "chat_id": chat_id, "message_id": message_id}
    emit = await get_event_emitter(about, update_db=False)
    await emit(event)


async def _erasures(valves: ServiceValves, owner: str) -> list[str]:
    return list((await call_service(valves, f"erasures?owner={quote(owner)}"))["ids"])


async def _thumbs(owner: str) -> defaultdict[str, list[str]]:
    """Their ids, by chat."""
    found = defaultdict(list)
    query = Feedback.__table__.select().with_only_columns(Feedback.id, Feedback.meta)
    async with get_async_db_context() as session:
        for id, meta in await session.execute(query.where(Feedback.user_id == owner)):
            if isinstance(meta, dict) and isinstance(meta.get("chat_id"), str):
                found[meta["chat_id"]].append(id)
    return found


async def _reach(
    valves: ServiceValves,
    owner: str,
    chat_id: str,
    erasures: list[str],
    thumbs: list[str],
    *,
    with_names: bool,
) -> bool:
    """Whether anything changed."""
    own = (Chat.id == chat_id) & (Chat.user_id == owner)
    async with get_async_db_context() as session:
        chat = (await session.execute(Chat.__table__.select().where(own))).first()
        records = await _records(session, chat_id if chat else None, thumbs)
    about = {
        "owner": owner,
        "erasures": erasures,
        "chat_id": chat_id,
        "forked_from": forked_from(chat) if chat else None,
        "made_at": moment(chat.created_at if chat else None) or moment(1),
        "messages": _outline(records),
    }
    pieces = dict.fromkeys(p for r in records for p in pieces_in(r.columns, r.message_id))
    wanted = [p for p in pieces if with_names or p.message_id or p.kind != "label"]
    texts: dict[Piece, str] = {}
    for batch in _batches(wanted):
        body = about | {"pieces": [piece._asdict() for piece in batch]}
        left = (await call_service(valves, "erasures/copy", body, LONG_PATIENCE_SECONDS))["texts"]
        texts |= {piece: text for piece, text in zip(batch, left, strict=True) if text is not None}
    if not texts:
        return False
    async with get_async_db_context() as session:
        # This takes the chat's lock, so that an answer that is being saved is not overwritten.
        await session.execute(Chat.__table__.update().where(own).values(user_id=owner))
        for table, id, message_id, old in await _records(session, chat and chat_id, thumbs):
            new = reworded(old, lambda piece: texts.get(piece, piece.text), message_id)
            if values := {name: value for name, value in new.items() if value != old[name]}:
                await session.execute(table.__table__.update().where(table.id == id).values(values))
        await session.commit()
    if chat and with_names:
        await Chats.delete_orphan_tags_for_user((chat.meta or {}).get("tags") or [], owner)
    return True


async def _records(session: Any, chat_id: str | None, thumbs: list[str]) -> list[_Record]:
    conditions = {Feedback: Feedback.id.in_(thumbs)} if thumbs else {}
    if chat_id:
        of_chat = {table: table.chat_id == chat_id for table in (ChatMessage, SharedChat)}
        conditions = {Chat: Chat.id == chat_id} | of_chat | conditions
    found = []
    for table, condition in conditions.items():
        for row in (await session.execute(table.__table__.select().where(condition))).mappings():
            message_id = row["id"].removeprefix(f"{chat_id}-") if table is ChatMessage else None
            columns = {name: row[name] for name in _COLUMNS[table] if name in row}
            found.append(_Record(table, row["id"], message_id, columns))
    return found


def _outline(records: list[_Record]) -> list[Json]:
    outline: dict[str, Json] = {}
    whole = [record.columns for record in records if record.message_id is None]
    for message in messages_in(whole):
        said = words_of(message) if message["role"] == "user" else ""
        parent_id = message.get("parentId")
        # The flat list may lack what the history has.
        if not outline.get(message["id"], {}).get("parent_id"):
            outline[message["id"]] = {
                "id": message["id"],
                "parent_id": parent_id if isinstance(parent_id, str) else None,
                "at": moment(message.get("timestamp")),
                "opening": str(said)[:_COMMAND_CHARACTERS],
            }
    return list(outline.values())


def _batches(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """The texts of one message stay together, and those of the chat go with its first."""
    by_message = defaultdict(list)
    for piece in pieces:
        by_message[piece.message_id].append(piece)
    batch, size = by_message.pop(None, []), 0
    for some in by_message.values():
        if size > _CHARACTERS_A_REQUEST:
            yield batch
            batch, size = [], 0
        batch += some
        size += len(json.dumps(some))
    if batch:
        yield batch
