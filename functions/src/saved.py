"""Reads chats as Open WebUI has saved them."""

from datetime import UTC, datetime
from typing import Any

from open_webui.models.chats import Chats

from functions.src.client import Json

# A status that is not shown. A temporary chat is only in the browser, which saves this with it.
UNSAVED_MARK = {"action": "oogway_temporary", "done": True, "hidden": True}


def _said(parts: list[Json]) -> str:
    return "".join(part.get("text") or "" for part in parts)


def _spoken_items(message: Json) -> list[Json]:
    """An answer's output without reasoning and tool calls."""
    items = [item for item in message.get("output") or [] if item.get("type") == "message"]
    return [item for item in items if _said(item.get("content") or []).strip()]


def words_of(message: Json) -> str:
    if items := _spoken_items(message):
        return "\n".join(_said(item["content"]) for item in items)
    content = message.get("content")
    return _said(content) if isinstance(content, list) else content or ""


def rewrite(answer: Json, text: str) -> None:
    """The browser shows the output. New markers leave the lines as they were, so go by lines."""
    answer["content"] = text
    lines, items = text.split("\n"), _spoken_items(answer)
    for item in items:
        count = len(lines) if item is items[-1] else _said(item["content"]).count("\n") + 1
        item["content"] = [{"type": "output_text", "text": "\n".join(lines[:count])}]
        lines = lines[count:]


def origin_of(message: Json) -> str:
    """Timers and subagents write user messages too."""
    meta = message.get("meta") or {}
    return "automation" if meta.get("internal") or meta.get("automation_id") else "browser"


def forked_from(chat: Any) -> str | None:
    return (chat.meta or {}).get("forked_from") or (chat.chat or {}).get("originalChatId") or None


async def saved_message(chat_id: str, message_id: str | None) -> Json:
    return await Chats.get_message_by_id_and_message_id(chat_id, message_id) or {}


def unsaved_answers(chat: Any) -> dict[str, Json]:
    """Those that Oogway gave while the chat was a temporary one."""
    messages = (chat.chat.get("history") or {}).get("messages") or {}
    return {
        id: message
        for id, message in messages.items()
        if message.get("parentId") in messages
        and UNSAVED_MARK in (message.get("statusHistory") or [])
    }


def cited_by_key(answer: Json) -> dict[str, bool]:
    """Oogway's sources under an answer."""
    named = [card.get("source") or {} for card in answer.get("sources") or []]
    return {
        about["id"]: str(about.get("name")).endswith("· cited")
        for about in named
        if str(about.get("id")).startswith("oogway:")
    }


def moment(stamp: object) -> str | None:
    if not isinstance(stamp, int | float) or not 0 < stamp < 1e14:
        return None
    # Imported chats may count in milliseconds.
    return datetime.fromtimestamp(stamp / 1000 if stamp > 1e11 else stamp, UTC).isoformat()


def as_turn(message_id: str, message: Json) -> Json:
    stopped = any(item.get("status") == "incomplete" for item in message.get("output") or [])
    return {
        "id": message_id,
        "role": message["role"],
        "text": words_of(message),
        "parent_id": message.get("parentId") or None,
        "at": moment(message.get("timestamp")),
        "model": message.get("model"),
        "finished": not (stopped or message.get("error")),
    }
