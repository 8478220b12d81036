"""Chat messages in the OpenAI form, whose content is a string or a list of parts."""

import json
import re
from typing import Any

Message = dict[str, Any]

_IMAGE_TOKENS = 800
_FRAME_TOKENS = 5
# Each match stands for one token: up to seven letters, or any other visible character.
_TOKEN = re.compile(r"[A-Z]?[a-z]{1,7}|[A-Z]{1,2}|\s{2,8}|[^ ]")


def tokens(text: str) -> int:
    """An estimate, since Ollama offers no tokenizer. For English it errs on the high side."""
    beyond_ascii = len(text.encode()) - len(text)
    return _TOKEN.subn("", text)[1] + beyond_ascii // 2


def text_of(message: Message) -> str:
    content = message.get("content")
    if isinstance(content, list):
        return "\n".join(part["text"] for part in content if _is_text(part))
    return content or ""


def size_of(message: Message) -> int:
    content = message.get("content")
    parts = content if isinstance(content, list) else []
    images = sum(not _is_text(part) for part in parts) + len(message.get("images") or [])
    calls = json.dumps(message["tool_calls"]) if message.get("tool_calls") else ""
    return tokens(text_of(message) + calls) + images * _IMAGE_TOKENS + _FRAME_TOKENS


def with_text(message: Message, text: str) -> Message:
    """The message with other text. Its images stay."""
    content = message.get("content")
    if not isinstance(content, list):
        return message | {"content": text}
    others = [part for part in content if not _is_text(part)]
    return message | {"content": [{"type": "text", "text": text}, *others]}


def last_from_user(messages: list[Message]) -> int:
    return max(i for i, message in enumerate(messages) if message["role"] == "user")


def _is_text(part: dict[str, Any]) -> bool:
    return isinstance(part.get("text"), str)
