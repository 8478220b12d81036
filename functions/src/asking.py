"""Puts a proposal before the owner. All of it is shown as plain text, and none of it is saved."""

import re
from collections.abc import Awaitable, Callable
from typing import Any

from functions.src.client import Json

Caller = Callable[[Json], Awaitable[Any]]

# The longest that Open WebUI keeps such a question open.
_PATIENCE_MS = 240_000
_MOST_QUOTES = 3
_OPTIONS = {
    "accept": ("Accept", "Keep it as a lasting memory"),
    "edit": ("Edit", "Keep it in your own words"),
    "hypothesis": ("Keep as hypothesis", "Keep it, marked as unsure"),
    "dispute": ("Keep both", "Leave the two in dispute"),
    "reject": ("Reject", "Do not propose it again"),
    "later": ("Later", "Put it off for a few days"),
}
_ACCEPTING = {
    "revision": "Believe the new one; the old one stays in the history",
    "edge": "Let each bring the other to mind",
    "connection": "Keep it, marked as Oogway's own idea",
    "merge": "Keep this one; the other stays in the history",
    "state": "Keep it as the way things stand",
}


async def choice_on(call: Caller, item: Json, place: str) -> str | None:
    """None if the owner cancels, leaves the chat or does not answer."""
    choices = [choice for choice in item["choices"] if choice in _OPTIONS]
    question = {
        "id": item["id"],
        "header": _heading(item),
        "question": f"{_grounds(item)} {place}".strip(),
        "options": [_option(item, choice) for choice in choices],
    }
    # No free text, since a typed "no" would become the memory.
    card = {"questions": [question], "allow_other": False, "timeout_ms": _PATIENCE_MS}
    match await call({"type": "request:user_input", "data": card}):
        case {"status": "answered", "answers": dict(answers)}:
            label = answers.get(item["id"], {}).get("label")
            return next((choice for choice in choices if _OPTIONS[choice][0] == label), None)
    return None


async def own_words(call: Caller, item: Json) -> str | None:
    # This dialog renders its message as Markdown, so remembered text goes only into the box.
    dialog = {
        "title": "In your own words",
        "message": "Oogway will remember exactly this.",
        "placeholder": "What should Oogway remember?",
        "value": item["text"],
    }
    words = await call({"type": "input", "data": dialog})
    return words.strip() if isinstance(words, str) else None


def plain(markdown: str) -> str:
    """The service escapes all that it quotes, and uses no other markup in telling what it did."""
    return " ".join(re.sub(r"\\([^\w\s]|_)", r"\1", markdown).split())


def _heading(item: Json) -> str:
    if item["old_text"]:
        return f"Change “{item['old_text']}” to “{item['text']}”?"
    if item["type"] == "edge":
        return f"Link these? {item['text']}"
    as_what = "" if item["status"] == "durable" else f" as a {item['status']}"
    return f"Remember this{as_what}? “{item['text']}”"


def _grounds(item: Json) -> str:
    if idea := item.get("grounds"):
        cited = " and ".join(f"“{text}”" for text in idea["sources"])
        sides = f"For: {idea['support']} Against: {idea['doubt']} Wrong if: {idea['falsifier']}"
        return f"From {cited} {sides}"
    if item["successor_id"]:
        return "You asked me to remember the new one, and it does not go with the old."
    quotes = " and ".join(f"“{quote['text']}”" for quote in item["evidence"][-_MOST_QUOTES:])
    who = "The assistant" if item["suggested_by"] else "You"
    said = f"{who} said: {quotes}" if quotes else "A model suggests this, and quotes nothing."
    return f"{said} Its reason: “{item['note']}”" if item["note"] else said


def _option(item: Json, choice: str) -> Json:
    label, description = _OPTIONS[choice]
    if choice == "accept":
        description = _ACCEPTING.get(item["type"], description)
    return {"label": label, "description": description}
