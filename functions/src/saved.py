"""Reads chats as Open WebUI has saved them."""

from datetime import UTC, datetime
from typing import Any

from open_webui.models.chats import Chats

from functions.src.client import Json


def text_parts(message: Json) -> list[Json]:
    """The parts of a message that hold what was said, without reasoning and tool calls."""
    items = [item for item in message.get("output") or [] if item.get("type") == "message"]
    parts = [part for item in items for part in item.get("content") or []]
    return [part for part in parts if (part.get("text") or "").strip()]


def words_of(message: Json) -> str:
    content = message.get("content")
    parts = content if isinstance(content, list) else text_parts(message)
    return "\n".join(part["text"] for part in parts if part.get("text")) if parts else content or ""


def origin_of(message: Json) -> str:
    """Timers and subagents write user messages too."""
    meta = message.get("meta") or {}
    return "automation" if meta.get("internal") or meta.get("automation_id") else "browser"


def forked_from(chat: Any) -> str | None:
    return (chat.meta or {}).get("forked_from") or chat.chat.get("originalChatId") or None


async def saved_message(chat_id: str, message_id: str | None) -> Json:
    return await Chats.get_message_by_id_and_message_id(chat_id, message_id) or {}


def as_turn(message_id: str, message: Json) -> Json:
    stamp = message.get("timestamp")
    # Imported chats may count in milliseconds.
    seconds = stamp / 1000 if stamp and stamp > 1e11 else stamp
    stopped = any(item.get("status") == "incomplete" for item in message.get("output") or [])
    return {
        "id": message_id,
        "role": message["role"],
        "text": words_of(message),
        "parent_id": message.get("parentId") or None,
        "at": datetime.fromtimestamp(seconds, UTC).isoformat() if seconds else None,
        "model": message.get("model"),
        "finished": not (stopped or message.get("error")),
    }
