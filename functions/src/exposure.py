"""How much of the owner's memory each answer in a chat was exposed to, and so may quote.

A saved answer carries a mark. A temporary chat or an API call comes back as bare text, so recent
answers are also noted by a hash of their question.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from functions.src.client import Json
from functions.src.commands import SLASH_COMMAND

_MOST_NOTED = 10_000
# An item that was recalled, or a result of the tools where Open WebUI calls them for the model.
_MEMORY_SOURCES = ("oogway:", "oogway_tools/")
LEFT_OUT = "(This answer is left out, because it may quote the user's private memory.)"
# In an answer's status, which both Open WebUI and the browser keep with it.
EXPOSURE_MARK = "oogway_sight"
# Open WebUI ends the system message with this, once it has shortened a long chat.
_SUMMARY = "[CONVERSATION SUMMARY]"


class Exposure(IntEnum):
    """What the writer of an answer could read."""

    # The chat, less the answers that may quote memory.
    SCREENED_CHAT = 0
    WHOLE_CHAT = 1
    MEMORY = 2


@dataclass(frozen=True)
class Answer:
    exposure: Exposure
    words: str = ""
    call_ids: frozenset[str] = frozenset()


def note_exposure(request: Any, user_id: str, question: str, exposure: Exposure) -> None:
    """If a question is asked again, the widest exposure counts."""
    exposures, key = _exposures(request), hash((user_id, question.strip()))
    exposures[key] = max(exposure, exposures.pop(key, exposure))
    if len(exposures) > _MOST_NOTED:
        del exposures[next(iter(exposures))]


def noted_exposure(request: Any, user_id: str, question: str) -> Exposure:
    return Exposure(_exposures(request).get(hash((user_id, question.strip())), Exposure.WHOLE_CHAT))


def is_memory_source(card: Json) -> bool:
    source = card.get("source") or {}
    return str(source.get("id") or source.get("name")).startswith(_MEMORY_SOURCES)


def calls_in(answer: Json) -> dict[str, str]:
    """The names of the tools that a saved answer called, by the id of each call."""
    items = [item for item in answer.get("output") or [] if item.get("type") == "function_call"]
    return {item.get("call_id"): item.get("name") for item in items}


def exposure_of(answer: Json, memory_tools: set[str]) -> Exposure | None:
    """A saved answer's exposure, if what Open WebUI has saved with it tells."""
    if any(map(is_memory_source, answer.get("sources") or [])):
        return Exposure.MEMORY
    if memory_tools.intersection(calls_in(answer).values()):
        return Exposure.MEMORY
    statuses = answer.get("statusHistory") or []
    marks = [status.get(EXPOSURE_MARK) for status in statuses]
    # One that was continued has a mark for each part.
    return max((exposure for exposure in Exposure if exposure in marks), default=None)


def free_of_memory(answers: list[Answer]) -> list[Answer]:
    """The answers that cannot quote memory. Once one has had it, any that read that one may."""
    first = next(
        (i for i, one in enumerate(answers) if one.exposure == Exposure.MEMORY), len(answers)
    )
    return answers[:first] + [
        one for one in answers[first:] if one.exposure == Exposure.SCREENED_CHAT
    ]


def with_only(messages: list[Json], answers: list[Answer]) -> list[Json]:
    """The messages without what a model or a tool wrote, unless it is in one of these answers."""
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
        command := SLASH_COMMAND.match(_plain_text(last["content"]))
    ):
        kept[-1] = last | {"content": f"/{command['name']}"}
    if last.get("content") != LEFT_OUT:
        kept.append({"role": "assistant", "content": LEFT_OUT})


def _plain_text(content: str | list[Json]) -> str:
    if isinstance(content, str):
        return content
    return "".join(part.get("text") or "" for part in content)


def _exposures(request: Any) -> dict[int, int]:
    """The notes, kept on the application since each function has its own copy of this module."""
    if not hasattr(request.app.state, "oogway_sights"):
        request.app.state.oogway_sights = {}
    exposures: dict[int, int] = request.app.state.oogway_sights
    return exposures
