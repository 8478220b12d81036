"""The JSON exports of ChatGPT, Claude and Open WebUI, one conversation at a time."""

import re
from collections.abc import Callable

from oogway.domain.archive import UNDATED
from oogway.transfer.conversation import (
    BrokenError,
    Conversation,
    ForeignMessage,
    Json,
    arranged,
    id_of,
    in_a_row,
    made_id,
    name_of,
    role_of,
    time_of,
)

# ChatGPT draws what stands between these private characters as a citation, a picture or a link.
_ENTITY = re.compile('\ue200entity\ue202\\["[^"]*", ?"([^"]*)"[^\ue200\ue201]*\ue201')
_WIDGET = re.compile("\ue200[^\ue200\ue201]*\ue201|【[\\d:]+†[^【】]*】|[\ue200-\ue206]")
_CITATION = re.compile(r" ?\u200b?:contentReference\[oaicite:\d+\]\{index=\d+\}")

# Claude's markup. An artifact's content stays, since the assistant wrote it for the owner to read.
_CLAUDE_MARKUP = re.compile(
    r"""<antThinking>.*?(?:</antThinking>\s*|\Z) | </?antArtifact\b[^>]*>
    | ```\s*This\ block\ is\ not\ supported\ on\ your\ current\ device\ yet\.\s*```\s*""",
    re.DOTALL | re.VERBOSE,
)

# Before Open WebUI's answers had an `output`, all this stood in their text.
WEBUI_DETAILS = re.compile(
    r'<details type="(?:reasoning|tool_calls|code_interpreter)".*?(?:</details>\s*|\Z)', re.DOTALL
)


def reader_of(record: Json) -> Callable[[Json], Conversation] | None:
    """The reader for the program that wrote this record, if it is one that Oogway knows."""
    if "mapping" in record:
        return _chatgpt
    if "chat_messages" in record:
        return _claude
    if {"id", "user_id", "content", "created_at", "updated_at"} <= record.keys():
        return _webui_memory
    is_bare = "history" in record or {"messages", "models"} <= record.keys()
    return _webui if "chat" in record or is_bare else None


# ChatGPT


def _chatgpt(record: Json) -> Conversation:
    """Reads a conversation, which is a tree of nodes, most of them messages."""
    nodes = record["mapping"]
    messages = [_chatgpt_message(id, node) for id, node in nodes.items()]
    copied_from = (
        ((node.get("message") or {}).get("metadata") or {}).get("branching_from_conversation_id")
        for node in nodes.values()
    )
    said = arranged(messages, record.get("current_node"), time_of(record.get("create_time")))
    id = id_of(record.get("conversation_id") or record.get("id"))
    return Conversation(
        id or made_id(record.get("create_time"), [message.id for message in said[:1]]),
        "chatgpt",
        name_of(record.get("title")),
        said,
        forked_from=id_of(next(filter(None, copied_from), None)),
    )


def _chatgpt_message(key: str, node: Json) -> ForeignMessage:
    id, parent_id = id_of(key) or made_id(key), id_of(node.get("parent"))
    message = node.get("message")
    if not message or not _is_spoken(message):
        return ForeignMessage(id, parent_id, None)
    role, metadata = role_of(message["author"]["role"]), message.get("metadata") or {}
    text = "\n".join(filter(None, map(_chatgpt_words, message["content"].get("parts") or [])))
    return ForeignMessage(
        id,
        parent_id,
        role,
        text if role == "user" else _as_shown(text),
        time_of(message.get("create_time")),
        speaker=name_of(message["author"].get("name")) if role == "user" else None,
        model=name_of(metadata.get("model_slug")) if role == "assistant" else None,
        finished=message.get("status") not in ("in_progress", "finished_partial_completion"),
    )


def _as_shown(text: str) -> str:
    text = _CITATION.sub("", text) if "oaicite" in text else text
    return text if text.isascii() else _WIDGET.sub("", _ENTITY.sub(r"\1", text))


def _is_spoken(message: Json) -> bool:
    metadata = message.get("metadata") or {}
    return (
        role_of(message["author"]["role"]) is not None
        and (message.get("content") or {}).get("content_type") in ("text", "multimodal_text")
        and message.get("recipient") in (None, "all")
        and message.get("channel") in (None, "final")
        and not metadata.get("is_visually_hidden_from_conversation")
        and not metadata.get("is_user_system_message")
        and not metadata.get("is_thinking_preamble_message")
    )


def _chatgpt_words(part: object) -> str:
    if isinstance(part, dict) and part.get("content_type") == "audio_transcription":
        part = part.get("text")
    return part if isinstance(part, str) else ""


# Claude


def _claude(record: Json) -> Conversation:
    """Reads a conversation. Older ones name no parents, and list messages in any order."""
    listed = record["chat_messages"]
    if not isinstance(listed, list):
        raise BrokenError("its messages are not a list")
    model = name_of(record.get("model"))
    messages = [_claude_message(message, place, model) for place, message in enumerate(listed)]
    if not any(message.parent_id for message in messages):
        messages = in_a_row(_in_order(messages))
    begun = time_of(record.get("created_at"))
    said = arranged(messages, record.get("current_leaf_message_uuid"), begun)
    id = id_of(record.get("uuid")) or made_id(begun, [message.id for message in said[:1]])
    return Conversation(id, "claude", name_of(record.get("name")), said)


def _in_order(messages: list[ForeignMessage]) -> list[ForeignMessage]:
    """Sorts messages by time. A question and its answer often share one, but three never do."""
    times = [message.at for message in messages]
    if UNDATED in times or 2 * len(set(times)) < len(times):
        return sorted(messages, key=lambda m: UNDATED if UNDATED in times else m.at)
    return sorted(messages, key=lambda message: (message.at, message.role != "user"))


def _claude_message(message: Json, place: int, model: str | None) -> ForeignMessage:
    role, blocks = role_of(message["sender"]), message.get("content")
    # Where there are blocks, `text` may hold the reasoning too.
    text = (
        "\n\n".join(block.get("text") or "" for block in blocks if block.get("type") == "text")
        if blocks and isinstance(blocks, list)
        else message.get("text") or ""
    )
    return ForeignMessage(
        id_of(message.get("uuid")) or made_id(place, message.get("created_at")),
        id_of(message.get("parent_message_uuid")),
        role,
        _CLAUDE_MARKUP.sub("", text) if role == "assistant" else text,
        time_of(message.get("created_at")),
        model=name_of(message.get("model")) or model if role == "assistant" else None,
    )


# Open WebUI


def _webui(record: Json) -> Conversation:
    """Reads a chat, with or without the database row around it."""
    chat, account = record.get("chat", record), id_of(record.get("user_id"))
    history = chat.get("history") or {}
    # The flat list is often out of date, and serves only where there is no tree.
    if tree := history.get("messages"):
        messages = [_webui_message(id, message, account) for id, message in tree.items()]
    elif history or isinstance(chat.get("messages"), list):
        flat = enumerate(chat.get("messages") or [])
        messages = in_a_row(_webui_message(m.get("id") or str(n), m, account) for n, m in flat)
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


def _webui_message(key: str, message: Json, account: str | None) -> ForeignMessage:
    role = role_of(message.get("role"))
    meta, output = message.get("meta") or {}, message.get("output") or []
    is_a_guest = role == "user" and account and message.get("user_id") not in (None, account)
    return ForeignMessage(
        id_of(key) or made_id(key),
        id_of(message.get("parentId")),
        role,
        WEBUI_DETAILS.sub("", _webui_words(message))
        if role == "assistant"
        else _webui_words(message),
        time_of(message.get("timestamp")),
        speaker=name_of((message.get("user") or {}).get("name")) or "a guest"
        if is_a_guest
        else None,
        model=name_of(message.get("model")) if role == "assistant" else None,
        finished=not (message.get("error") or any(o.get("status") == "incomplete" for o in output)),
        automated=bool(meta.get("internal") or meta.get("automation_id")),
    )


def _webui_words(message: Json) -> str:
    """A message's text as the plugin reads it, so that both give the same."""
    spoken = [item for item in message.get("output") or [] if item.get("type") == "message"]
    texts = [text for item in spoken if (text := _joined(item.get("content"))).strip()]
    return "\n".join(texts) or _joined(message.get("content"))


def _joined(content: str | list[Json] | None) -> str:
    if isinstance(content, list):
        return "".join(part.get("text") or "" for part in content)
    return content or ""


def _webui_memory(record: Json) -> Conversation:
    """Reads a built-in memory as a quotation, never a belief, since a model may have written it."""
    is_typed = (record.get("meta") or {}).get("created_by") == "manual"
    id, at = id_of(record["id"]), time_of(record["updated_at"] or record["created_at"])
    message = ForeignMessage(
        "memory", None, "user" if is_typed else "unknown", record["content"], at
    )
    said = arranged([message])
    title, account = name_of(record.get("path")), id_of(record["user_id"])
    return Conversation(f"memory-{id}", "webui-memory", title, said, account=account)
