"""Open WebUI's chats and messages, read into the facts that the service needs."""

import json
import uuid
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from open_webui.models.access_grants import AccessGrants
from open_webui.models.chats import Chats
from open_webui.models.folders import Folders

from functions.src.client import Json
from functions.src.commands import Typed
from functions.src.tabs import switch_facts

# A status that is not shown. A temporary chat is only in the browser, which saves this with it.
_TICK = "✓"
UNSAVED_MARK = {"action": "oogway_temporary", "done": True, "hidden": True}


async def turn_facts(body: Json, user: Json, metadata: Json, *, keep_api_calls: bool) -> Json:
    """Who asks what, in which chat. `is_saved` tells whether Open WebUI holds the chat."""
    chat_id, question_id = metadata.get("chat_id") or "", metadata.get("user_message_id")
    facts = {
        "owner": user["id"],
        "owner_email": user.get("email"),
        "owner_name": user.get("name"),
        "chat_id": chat_id or f"api:{uuid.uuid4()}",
        **switch_facts(metadata),
        "timezone": _timezone(user, metadata),
        "shared": chat_id.startswith("channel:"),
        "signs_in": bool(chat_id),
        "is_saved": False,
    }
    question = metadata.get("user_message") or {}
    automated = metadata.get("automation_id") or metadata.get("internal")
    is_unsaved = not chat_id or chat_id.startswith(("temporary:", "local:", "channel:"))
    chat = None if is_unsaved else await Chats.get_chat_by_id(chat_id)
    if chat:
        facts["shared"] = await _others_can_read(chat, user["id"])
    if chat and question_id and metadata.get("message_id"):
        if question.get("id") != question_id:
            question = await saved_message(chat_id, question_id)
        return facts | {
            "is_saved": True,
            "origin": "automation" if automated else origin_of(question),
            "forked_from": forked_from(chat),
            "user_message_id": question_id,
            "parent_id": question.get("parentId") or None,
            "answer_id": metadata["message_id"],
            "user_text": words_of(question),
        }
    asked = [words_of(message) for message in body["messages"] if message.get("role") == "user"]
    facts["user_text"] = words_of(question) or base_prompt(metadata, "user") or "".join(asked[-1:])
    if not keep_api_calls or (chat_id and is_unsaved):
        return facts | {"temporary": True}
    return facts | {
        "origin": "automation" if automated else "api",
        "user_message_id": str(uuid.uuid4()),
        "answer_id": str(uuid.uuid4()),
    }


def follows_private(messages: dict[str, Json], message_id: str) -> bool:
    """Whether the last `/private` before this message, on any branch, asked for privacy."""
    line: list[str] = []
    id: str | None = message_id
    while id and id in messages and id not in line:
        line.insert(0, id)
        id = messages[id].get("parentId")
    if not line:
        return False
    # Times are whole seconds, so along its own branch the order counts instead.
    sent = _time_of(messages[message_id])
    before = [m for other, m in messages.items() if other not in line and _time_of(m) < sent]
    before = sorted([*before, *(messages[id] for id in line)], key=_time_of)
    wishes = [Typed(words_of(m)).makes_private for m in before if m.get("role") == "user"]
    return next((wish for wish in reversed(wishes) if wish is not None), False)


def words_of(message: Json) -> str:
    if items := _spoken_items(message):
        return "\n".join(_said(item["content"]) for item in items)
    content = message.get("content")
    return _said(content) if isinstance(content, list) else content or ""


def rewrite(answer: Json, text: str) -> None:
    """Gives an answer new text. The browser shows its output, which is refilled line by line."""
    answer["content"] = text
    lines, items = text.split("\n"), _spoken_items(answer)
    for item in items:
        count = len(lines) if item is items[-1] else _said(item["content"]).count("\n") + 1
        item["content"] = [{"type": "output_text", "text": "\n".join(lines[:count])}]
        lines = lines[count:]


def origin_of(message: Json) -> str:
    """Who wrote a user message: timers and subagents write them too."""
    meta = message.get("meta") or {}
    return "automation" if meta.get("internal") or meta.get("automation_id") else "browser"


def forked_from(chat: Any) -> str | None:
    return (chat.meta or {}).get("forked_from") or (chat.chat or {}).get("originalChatId") or None


async def saved_message(chat_id: str, message_id: str | None) -> Json:
    return await Chats.get_message_by_id_and_message_id(chat_id, message_id) or {}


def unsaved_answers(chat: Any) -> dict[str, Json]:
    """The answers that Oogway gave while the chat was a temporary one."""
    messages = (chat.chat.get("history") or {}).get("messages") or {}
    return {
        id: message
        for id, message in messages.items()
        if message.get("parentId") in messages
        and UNSAVED_MARK in (message.get("statusHistory") or [])
    }


def source_name(source: Json) -> str:
    """Its name in the list under an answer. A tick opens it, since a phone shows only the start.

    Open WebUI draws a marker from a name's first 15 and last 10 characters. The spaces, which a
    page does not show, leave only the tick and the number there.
    """
    if not source["cited"]:
        return str(source["title"])
    number = f"source {source['marker']}"
    return f"{_TICK:<15}{source['title'].removesuffix(' · used')} ·{number:>10}"


def cited_by_key(answer: Json) -> dict[str, bool]:
    """Oogway's sources under an answer."""
    named = [card.get("source") or {} for card in answer.get("sources") or []]
    return {
        # Answers that were saved by an earlier release have a word in place of the tick.
        about["id"]: (name := str(about.get("name"))).startswith(_TICK) or name.endswith("· cited")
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


def reserved_tokens(body: Json, system_prompt: str = "") -> int:
    """Room for what reaches the model outside the messages."""
    return (len(json.dumps(body["tools"]) if body.get("tools") else "") + len(system_prompt)) // 3


def base_prompt(metadata: Json, role: str) -> str:
    """A prompt before attached files were put in. Open WebUI 0.11 has it under another name."""
    return metadata.get(f"base_{role}_prompt") or metadata.get(f"{role}_prompt") or ""


def source_ids(sources: list[Json] | None) -> list[str]:
    """The sources' ids, in the order in which Open WebUI numbers them."""
    ids = [
        (about or {}).get("source") or (source.get("source") or {}).get("id") or "N/A"
        for source in sources or []
        for about in (source.get("metadata") or [{}])[: len(source.get("document") or [])]
    ]
    return list(dict.fromkeys(ids))


def _timezone(user: Json, metadata: Json) -> str | None:
    name = (metadata.get("variables") or {}).get("{{CURRENT_TIMEZONE}}") or user.get("timezone")
    try:
        return ZoneInfo(name).key if name else None
    except (KeyError, ValueError, OSError):
        return None


async def _others_can_read(chat: Any, user_id: str) -> bool:
    if chat.share_id or chat.user_id != user_id:
        return True
    folder_id, seen = chat.folder_id, set()
    while folder_id and folder_id not in seen:
        seen.add(folder_id)
        folder = await Folders.get_folder_by_id(folder_id)
        if folder is None:
            break
        grants = await AccessGrants.get_grants_by_resource("folder", folder_id)
        if grants or folder.user_id != user_id:
            return True
        folder_id = folder.parent_id
    return False


def _time_of(message: Json) -> float:
    return message.get("timestamp") or 0


def _said(parts: list[Json]) -> str:
    return "".join(part.get("text") or "" for part in parts)


def _spoken_items(message: Json) -> list[Json]:
    """An answer's output without reasoning and tool calls."""
    items = [item for item in message.get("output") or [] if item.get("type") == "message"]
    return [item for item in items if _said(item.get("content") or []).strip()]
