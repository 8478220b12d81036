"""A shared chat as others get it: its messages, without the memory that lies under its answers."""

from typing import Any

from open_webui.internal.db import get_async_db_context
from open_webui.models.shared_chats import SharedChat
from open_webui.routers import chats as chat_routes

from functions.src.client import Json
from functions.src.cloud import memory_tools
from functions.src.history import calls_in, is_memory_source
from functions.src.wrapping import Step, wrap

_HIDDEN = [{"type": "input_text", "text": "Only the owner of this memory sees the result."}]


def hide_sources_from_readers() -> None:
    """For a shared folder or a chat that others may continue. Open WebUI 0.11 has no such step."""
    if hasattr(chat_routes, "shared_chat_response"):
        wrap(chat_routes, "shared_chat_response", _for_reader)


async def clear_new_snapshot(event: Json) -> None:
    """The copy that a link shows. The owner's own chat keeps its sources."""
    if event.get("event") != "chat.shared":
        return
    tools = await memory_tools()
    async with get_async_db_context() as session:
        if snapshot := await session.get(SharedChat, event["data"]["share_id"]):
            snapshot.chat = _bare_chat(snapshot.chat, tools)
            await session.commit()


async def _for_reader(respond: Step, chat: Any, user: Any = None, **named: Any) -> Any:
    response = await respond(chat, user, **named)
    if user is None or user.id != chat.user_id:
        response["chat"] = _bare_chat(response["chat"], await memory_tools())
    return response


def _bare_chat(chat: Json, tools: set[str]) -> Json:
    history = chat.get("history") or {}
    by_id = {id: _bare(one, tools) for id, one in (history.get("messages") or {}).items()}
    listed = [_bare(one, tools) for one in chat.get("messages") or []]
    return chat | {"history": history | {"messages": by_id}, "messages": listed}


def _bare(message: Json, tools: set[str]) -> Json:
    ours = {id for id, name in calls_in(message).items() if name in tools}
    parts = {
        "sources": [card for card in message.get("sources") or [] if not is_memory_source(card)],
        # A command that is offered for a click says what it is about.
        "followUps": [text for text in message.get("followUps") or [] if str(text)[:1] != "/"],
        "output": [
            item | {"output": _HIDDEN} if "output" in item and item.get("call_id") in ours else item
            for item in message.get("output") or []
        ],
    }
    return message | {name: part for name, part in parts.items() if message.get(name)}
