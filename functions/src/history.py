"""A chat's earlier answers: which of them may quote memory, and the chat without those."""

import re
from dataclasses import dataclass

from functions.src.client import Json
from functions.src.sights import Sight

# An item that was recalled, or a result of the tools where Open WebUI calls them for the model.
_MEMORY_SOURCES = ("oogway:", "oogway_tools/")
LEFT_OUT = "(This answer is left out, because it may quote the user's private memory.)"
# In an answer's status, which both Open WebUI and the browser keep with it.
SIGHT_MARK = "oogway_sight"
# Open WebUI ends the system message with this, once it has shortened a long chat.
_SUMMARY = "[CONVERSATION SUMMARY]"
_SLASH_COMMAND = re.compile(r"\s*(/[A-Za-z]+)(?:[:\s]|\Z)")
_SHOWING_NO_MEMORY = ("/model", "/models", "/help", "/reference", "/observatory")


@dataclass(frozen=True)
class Answer:
    sight: Sight
    words: str = ""
    call_ids: frozenset[str] = frozenset()


def may_show_memory(question: str) -> bool:
    """Whether it is a command whose reply can."""
    command = _SLASH_COMMAND.match(question)
    return bool(command and command[1].lower() not in _SHOWING_NO_MEMORY)


def is_memory_source(card: Json) -> bool:
    source = card.get("source") or {}
    return str(source.get("id") or source.get("name")).startswith(_MEMORY_SOURCES)


def calls_in(answer: Json) -> dict[str, str]:
    """The names of the tools that a saved answer called, by the id of each call."""
    items = [item for item in answer.get("output") or [] if item.get("type") == "function_call"]
    return {item.get("call_id"): item.get("name") for item in items}


def sight_of(answer: Json, memory_tools: set[str]) -> Sight | None:
    """By what Open WebUI has saved with it, if that tells."""
    if any(map(is_memory_source, answer.get("sources") or [])):
        return Sight.MEMORY
    if memory_tools.intersection(calls_in(answer).values()):
        return Sight.MEMORY
    statuses = answer.get("statusHistory") or []
    marks = [status.get(SIGHT_MARK) for status in statuses]
    # One that was continued has a mark for each part.
    return max((sight for sight in Sight if sight in marks), default=None)


def free_of_memory(answers: list[Answer]) -> list[Answer]:
    """Once an answer has had memory, any that could read it may repeat it."""
    first = next((i for i, one in enumerate(answers) if one.sight == Sight.MEMORY), len(answers))
    return answers[:first] + [one for one in answers[first:] if one.sight == Sight.SCREENED_CHAT]


def with_only(messages: list[Json], answers: list[Answer]) -> list[Json]:
    """Whatever a model or a tool wrote is left out, unless it is found in one of these answers."""
    texts = [" ".join(answer.words.split()) for answer in answers]
    known_calls = {id for answer in answers for id in answer.call_ids}
    kept: list[Json] = []
    kept_calls: set[str] = set()
    for message in messages:
        content = message.get("content") or ""
        if message.get("role") == "assistant":
            calls = {call.get("id") for call in message.get("tool_calls") or []}
            words = " ".join(_plain_text(content).split())
            if calls <= known_calls and any(words in text for text in texts):
                kept_calls |= calls
                kept.append(
                    {k: message[k] for k in ("role", "content", "tool_calls") if k in message}
                )
            else:
                _mark_gap(kept)
        elif message.get("role") == "system" and _SUMMARY in (text := _plain_text(content)):
            kept.append(message | {"content": text.partition(_SUMMARY)[0]})
        elif message.get("role") != "tool" or message.get("tool_call_id") in kept_calls:
            kept.append(message)
    return kept


def _mark_gap(kept: list[Json]) -> None:
    last = kept[-1] if kept else {}
    # A command that he clicked was worded by Oogway, from memory.
    if last.get("role") == "user" and (
        command := _SLASH_COMMAND.match(_plain_text(last["content"]))
    ):
        kept[-1] = last | {"content": command[1]}
    if last.get("content") != LEFT_OUT:
        kept.append({"role": "assistant", "content": LEFT_OUT})


def _plain_text(content: str | list[Json]) -> str:
    if isinstance(content, str):
        return content
    return "".join(part.get("text") or "" for part in content)
