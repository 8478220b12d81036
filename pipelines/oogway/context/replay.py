"""A chat's earlier messages as they are sent again, with reasoning, tool calls and results."""

import json
from collections.abc import Callable
from typing import Any

from oogway.context.messages import Message, last_from_user, text_of, with_text

Scrub = Callable[[str], str]

_REASONING = ("thinking", "reasoning", "reasoning_content")


def scrubbed(messages: list[Message], scrub: Scrub) -> list[Message]:
    """All but the question and the tool rounds that are under way for it."""
    question = last_from_user(messages)
    # An answer that is being continued ends the list, and is as old as the rest.
    end = len(messages) if messages[-1]["role"] == "assistant" else question
    return [
        _message(message, scrub) if place < end and place != question else message
        for place, message in enumerate(messages)
    ]


def _message(message: Message, scrub: Scrub) -> Message:
    text = text_of(message)
    clean = _perhaps_json(text, scrub) if message["role"] == "tool" else scrub(text)
    message = dict(message if clean == text else with_text(message, clean))
    message |= {name: _texts(message[name], scrub) for name in _REASONING if name in message}
    if isinstance(message.get("tool_calls"), list):
        message["tool_calls"] = [_call(call, scrub) for call in message["tool_calls"]]
    # Its provider has signed it, and would refuse it with a change.
    if (details := message.get("reasoning_details")) != _texts(details, scrub):
        del message["reasoning_details"]
    return message


def _call(call: Any, scrub: Scrub) -> Any:
    match call:
        case {"function": {"arguments": arguments} as function}:
            clean = _texts(arguments, lambda text: _perhaps_json(text, scrub))
            return call | {"function": function | {"arguments": clean}}
    return call


def _perhaps_json(text: str, scrub: Scrub) -> str:
    """An escape such as \\n or \\u00e9 would hide a word, so JSON is read first."""
    try:
        value = json.loads(text)
        clean = _texts(value, scrub)
    except (ValueError, RecursionError):
        return scrub(text)
    return text if clean == value else json.dumps(clean, ensure_ascii=False)


def _texts(value: Any, scrub: Scrub) -> Any:
    match value:
        case str():
            return scrub(value)
        case int() | float() if (clean := scrub(json.dumps(value))) != json.dumps(value):
            return clean
        case list():
            return [_texts(one, scrub) for one in value]
        case dict():
            return {scrub(name): _texts(one, scrub) for name, one in value.items()}
    return value
