"""Chat messages in the OpenAI form: reading, measuring and rewriting their text.

A message's content is a string or a list of parts. Earlier messages may also carry reasoning, tool
calls and tool results.
"""

import json
import re
from collections.abc import Callable
from typing import Any

ChatMessage = dict[str, Any]
Scrub = Callable[[str], str]

_IMAGE_TOKENS = 800
_FRAME_TOKENS = 5
# Each match stands for one token: up to seven letters, or any other visible character.
_TOKEN = re.compile(r"[A-Z]?[a-z]{1,7}|[A-Z]{1,2}|\s{2,8}|[^ ]")
_REASONING = ("thinking", "reasoning", "reasoning_content")


def tokens(text: str) -> int:
    """Estimate a text's tokens, since Ollama has no tokenizer. For English it errs high."""
    beyond_ascii = len(text.encode()) - len(text)
    return _TOKEN.subn("", text)[1] + beyond_ascii // 2


def text_of(message: ChatMessage) -> str:
    content = message.get("content")
    if isinstance(content, list):
        return "\n".join(part["text"] for part in content if _is_text(part))
    return content or ""


def size_of(message: ChatMessage) -> int:
    """Estimate a message's tokens, with its images and tool calls."""
    content = message.get("content")
    parts = content if isinstance(content, list) else []
    images = sum(not _is_text(part) for part in parts) + len(message.get("images") or [])
    calls = json.dumps(message["tool_calls"]) if message.get("tool_calls") else ""
    return tokens(text_of(message) + calls) + images * _IMAGE_TOKENS + _FRAME_TOKENS


def with_text(message: ChatMessage, text: str) -> ChatMessage:
    """The message with other text. Its images stay."""
    content = message.get("content")
    if not isinstance(content, list):
        return message | {"content": text}
    others = [part for part in content if not _is_text(part)]
    return message | {"content": [{"type": "text", "text": text}, *others]}


def last_from_user(messages: list[ChatMessage]) -> int:
    return max(i for i, message in enumerate(messages) if message["role"] == "user")


def scrub_history(messages: list[ChatMessage], scrub: Scrub) -> list[ChatMessage]:
    """Apply `scrub` to every message but the question and the tool rounds under way for it."""
    question = last_from_user(messages)
    # An answer that is being continued ends the list, and is as old as the rest.
    end = len(messages) if messages[-1]["role"] == "assistant" else question
    return [
        _scrub_message(message, scrub) if place < end and place != question else message
        for place, message in enumerate(messages)
    ]


def _is_text(part: dict[str, Any]) -> bool:
    return isinstance(part.get("text"), str)


def _scrub_message(message: ChatMessage, scrub: Scrub) -> ChatMessage:
    text = text_of(message)
    clean = _scrub_json(text, scrub) if message["role"] == "tool" else scrub(text)
    message = dict(message if clean == text else with_text(message, clean))
    message |= {name: _scrub_value(message[name], scrub) for name in _REASONING if name in message}
    if isinstance(message.get("tool_calls"), list):
        message["tool_calls"] = [_scrub_call(call, scrub) for call in message["tool_calls"]]
    # Its provider has signed it, and would refuse it with a change.
    if (details := message.get("reasoning_details")) != _scrub_value(details, scrub):
        del message["reasoning_details"]
    return message


def _scrub_call(call: Any, scrub: Scrub) -> Any:
    match call:
        case {"function": {"arguments": arguments} as function}:
            clean = _scrub_value(arguments, lambda text: _scrub_json(text, scrub))
            return call | {"function": function | {"arguments": clean}}
    return call


def _scrub_json(text: str, scrub: Scrub) -> str:
    """Scrub text that may be JSON. It is parsed first, since an escape would hide a word."""
    try:
        value = json.loads(text)
        clean = _scrub_value(value, scrub)
    except (ValueError, RecursionError):
        return scrub(text)
    return text if clean == value else json.dumps(clean, ensure_ascii=False)


def _scrub_value(value: Any, scrub: Scrub) -> Any:
    match value:
        case str():
            return scrub(value)
        case int() | float() if (clean := scrub(json.dumps(value))) != json.dumps(value):
            return clean
        case list():
            return [_scrub_value(one, scrub) for one in value]
        case dict():
            return {scrub(name): _scrub_value(one, scrub) for name, one in value.items()}
    return value
