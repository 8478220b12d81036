"""Claude's conversations.json. Older ones name no parents, and list messages in any order."""

import re

from oogway.domain.archive import UNDATED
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

# An artifact's content stays, since the assistant wrote it for the owner to read.
_NOT_SAID = re.compile(
    r"""<antThinking>.*?(?:</antThinking>\s*|\Z) | </?antArtifact\b[^>]*>
    | ```\s*This\ block\ is\ not\ supported\ on\ your\ current\ device\ yet\.\s*```\s*""",
    re.DOTALL | re.VERBOSE,
)


def recognises(record: Json) -> bool:
    return "chat_messages" in record


def read(record: Json) -> Conversation:
    listed = record["chat_messages"]
    if not isinstance(listed, list):
        raise BrokenError("its messages are not a list")
    model = name_of(record.get("model"))
    messages = [_message(message, place, model) for place, message in enumerate(listed)]
    if not any(message.parent_id for message in messages):
        messages = in_a_row(_in_order(messages))
    begun = time_of(record.get("created_at"))
    said = arranged(messages, record.get("current_leaf_message_uuid"), begun)
    id = id_of(record.get("uuid")) or made_id(begun, [message.id for message in said[:1]])
    return Conversation(id, "claude", name_of(record.get("name")), said)


def _in_order(messages: list[Message]) -> list[Message]:
    """A question and its answer often have the same time, and more than two never do."""
    times = [message.at for message in messages]
    if UNDATED in times or 2 * len(set(times)) < len(times):
        return sorted(messages, key=lambda m: UNDATED if UNDATED in times else m.at)
    return sorted(messages, key=lambda message: (message.at, message.role != "user"))


def _message(message: Json, place: int, model: str | None) -> Message:
    role, blocks = role_of(message["sender"]), message.get("content")
    # Where there are blocks, `text` may hold the reasoning too.
    text = (
        "\n\n".join(block.get("text") or "" for block in blocks if block.get("type") == "text")
        if blocks and isinstance(blocks, list)
        else message.get("text") or ""
    )
    return Message(
        id_of(message.get("uuid")) or made_id(place, message.get("created_at")),
        id_of(message.get("parent_message_uuid")),
        role,
        _NOT_SAID.sub("", text) if role == "assistant" else text,
        time_of(message.get("created_at")),
        model=name_of(message.get("model")) or model if role == "assistant" else None,
    )
