"""
title: Review
description: Decide what Oogway should keep as memory.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from functions.src.client import Json, ServiceError, ServiceValves, call_service, in_background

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
LOTUS = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="none" stroke="#676767" '
    'stroke-width="1.5" stroke-linejoin="round">'
    '<path d="M12 19.5C7 16 7 9 12 4c5 5 5 12 0 15.5Z"/>'
    '<path d="M8.7 10Q6 8 2.5 8C2.5 15 6 19.5 12 19.5S21.5 15 21.5 8Q18 8 15.3 10"/>'
    "</svg>"
)
MOST_ASKED = 3
# Long enough for a small model to load and read a message or two.
READING_SECONDS = 20
POLL_SECONDS = 0.5
NOTHING_WAITS = "Nothing waits for review."


class Action:
    """The Review button. It shows proposals as plain text, and saves none of that in the chat."""

    class Valves(ServiceValves):
        pass

    def __init__(self) -> None:
        self.valves = self.Valves()
        self.icon = f"data:image/svg+xml,{quote(LOTUS)}"
        self._open_in: set[str] = set()

    async def action(
        self,
        body: Json,
        __user__: Json,
        __event_emitter__: Callable[[Json], Awaitable[None]],
        __event_call__: Caller,
    ) -> None:
        tab = body["session_id"]
        if tab in self._open_in:
            return
        self._open_in.add(tab)
        review = Review(self.valves, __user__["id"], __event_emitter__, __event_call__)
        # A proxy may cut a request that waits for a person, and the answer would be marked failed.
        in_background(review.run()).add_done_callback(lambda _: self._open_in.discard(tab))


@dataclass
class Review:
    """One press of the button: up to three proposals, each put as a question."""

    valves: ServiceValves
    owner: str
    emit: Callable[[Json], Awaitable[None]]
    call: Caller
    decided: int = field(default=0, init=False)

    async def run(self) -> None:
        try:
            items = await self._first_items()
            while items and await self._decide(items[0], len(items)) and self.decided < MOST_ASKED:
                # A decision can settle or change the proposals behind it.
                items = (await self._waiting())["items"]
        except ServiceError as error:
            stopped = "The review stopped." if self.decided else "Nothing was reviewed."
            await self._tell("error", f"{stopped} {error}".replace("`", ""))

    async def _waiting(self) -> Json:
        return await call_service(self.valves, f"proposals?owner={quote(self.owner)}&offer=true")

    async def _first_items(self) -> list[Json]:
        waiting = await self._waiting()
        for attempt in range(round(READING_SECONDS / POLL_SECONDS)):
            if waiting["items"] or not waiting["unread"]:
                break
            if attempt == 2:
                await self._tell("info", "Reading your latest messages…")
            await asyncio.sleep(POLL_SECONDS)
            waiting = await self._waiting()
        if not waiting["items"]:
            still_reading = "I am still reading your messages. Try again in a minute."
            await self._tell("info", still_reading if waiting["unread"] else NOTHING_WAITS)
        return list(waiting["items"])

    async def _decide(self, item: Json, waiting: int) -> bool:
        """False if the owner walks away from it."""
        total = min(self.decided + waiting, MOST_ASKED)
        place = f"({self.decided + 1} of {total})" if total > 1 else ""
        while choice := await _choice_on(self.call, item, place):
            text = await _own_words(self.call, item) if choice == "edit" else ""
            if choice == "edit" and not text:
                continue
            verdict = {"owner": self.owner, "decision": choice, "text": text}
            done = await call_service(self.valves, f"proposals/{item['id']}/review", verdict)
            self.decided += 1
            await self._tell("success", f"{_plain(done['markdown'])} /undo takes this back.")
            return True
        return False

    async def _tell(self, kind: str, text: str) -> None:
        """A toast reaches only the owner. A status line would be saved in the chat."""
        await self.emit({"type": "notification", "data": {"type": kind, "content": text}})


async def _choice_on(call: Caller, item: Json, place: str) -> str | None:
    """Asks the owner. None if they cancel, leave the chat or do not answer."""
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


async def _own_words(call: Caller, item: Json) -> str | None:
    # This dialog renders its message as Markdown, so remembered text goes only into the box.
    dialog = {
        "title": "In your own words",
        "message": "Oogway will remember exactly this.",
        "placeholder": "What should Oogway remember?",
        "value": item["text"],
    }
    words = await call({"type": "input", "data": dialog})
    return words.strip() if isinstance(words, str) else None


def _plain(markdown: str) -> str:
    """Takes out the escapes, which are the only markup in the service's report of a decision."""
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
