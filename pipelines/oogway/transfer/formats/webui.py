"""Open WebUI's chats, with or without the row around them, and its built-in memories."""

import re

from oogway.transfer.formats.conversation import (
    BrokenError,
    Conversation,
    Json,
    Message,
    arranged,
    id_of,
    in_a_row,
    made_id,
    name_of,
    role_of,
    time_of,
)

# Before answers had an `output`, all this stood in their text.
NOT_SAID = re.compile(
    r'<details type="(?:reasoning|tool_calls|code_interpreter)".*?(?:</details>\s*|\Z)', re.DOTALL
)


def recognises(record: Json) -> bool:
    is_bare = "history" in record or {"messages", "models"} <= record.keys()
    return "chat" in record or is_bare or _is_a_memory(record)


def read(record: Json) -> Conversation:
    if _is_a_memory(record):
        return _memory(record)
    chat, account = record.get("chat", record), id_of(record.get("user_id"))
    history = chat.get("history") or {}
    # The flat list is often out of date, and serves only where there is no tree.
    if tree := history.get("messages"):
        messages = [_message(id, message, account) for id, message in tree.items()]
    elif history or isinstance(chat.get("messages"), list):
        flat = enumerate(chat.get("messages") or [])
        messages = in_a_row(_message(m.get("id") or str(n), m, account) for n, m in flat)
    else:
        raise BrokenError("it has no list of messages")
    begun = time_of(record.get("created_at") or chat.get("timestamp"))
    said = arranged(messages, history.get("currentId"), begun)
    copied_from = (record.get("meta") or {}).get("forked_from") or chat.get("originalChatId")
    return Conversation(
        id_of(record.get("id") or chat.get("id")) or made_id([(m.id, m.at) for m in said[:1]]),
        "webui",
        name_of(record.get("title") or chat.get("title")),
        said,
        forked_from=id_of(copied_from),
        account=account,
    )


def _message(key: str, message: Json, account: str | None) -> Message:
    role = role_of(message.get("role"))
    meta, output = message.get("meta") or {}, message.get("output") or []
    is_a_guest = role == "user" and account and message.get("user_id") not in (None, account)
    return Message(
        id_of(key) or made_id(key),
        id_of(message.get("parentId")),
        role,
        NOT_SAID.sub("", _words(message)) if role == "assistant" else _words(message),
        time_of(message.get("timestamp")),
        speaker=name_of((message.get("user") or {}).get("name")) or "a guest"
        if is_a_guest
        else None,
        model=name_of(message.get("model")) if role == "assistant" else None,
        finished=not (message.get("error") or any(o.get("status") == "incomplete" for o in output)),
        automated=bool(meta.get("internal") or meta.get("automation_id")),
    )


def _words(message: Json) -> str:
    """As the plugin reads a message, so that both give the same text."""
    spoken = [item for item in message.get("output") or [] if item.get("type") == "message"]
    texts = [text for item in spoken if (text := _joined(item.get("content"))).strip()]
    return "\n".join(texts) or _joined(message.get("content"))


def _joined(content: str | list[Json] | None) -> str:
    if isinstance(content, list):
        return "".join(part.get("text") or "" for part in content)
    return content or ""


def _is_a_memory(record: Json) -> bool:
    return {"id", "user_id", "content", "created_at", "updated_at"} <= record.keys()


def _memory(record: Json) -> Conversation:
    """A model may have written it unasked, so it comes in as a quotation and never as a belief."""
    is_typed = (record.get("meta") or {}).get("created_by") == "manual"
    id, at = id_of(record["id"]), time_of(record["updated_at"] or record["created_at"])
    message = Message("memory", None, "user" if is_typed else "unknown", record["content"], at)
    said = arranged([message])
    title, account = name_of(record.get("path")), id_of(record["user_id"])
    return Conversation(f"memory-{id}", "webui-memory", title, said, account=account)
