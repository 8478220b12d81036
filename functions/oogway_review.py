"""
title: Review
description: Decide what Oogway should keep as memory.
"""

# Built from functions/src/action.py by functions/build.py. Edit the sources.
import asyncio
import json
import logging
import re
import ssl
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from urllib.parse import quote

import httpx
from pydantic import BaseModel, Field

Json = dict[str, Any]

log = logging.getLogger("oogway")
PIPE_ID, FILTER_ID, TOOLS_ID = "oogway", "oogway_memory", "oogway_tools"

# The same number as in the service's protocol.py.
PROTOCOL = 3
PATIENCE_SECONDS = 20
# For work that no chat waits for.
LONG_PATIENCE_SECONDS = 300
OLD_SERVICE = (
    "Oogway's service is older than the plugin. Update Oogway if you have not, and restart it."
)
RETRY_SECONDS = 3
_tasks: set[asyncio.Task[None]] = set()
# The service's limits.
MESSAGE_BYTES = 2_500_000
TURNS_A_REQUEST = 10_000
# Less than the service takes, so that it is done with them in time.
BYTES_OF_TURNS = 32_000_000
TOO_LONG = f"it is over the limit of {MESSAGE_BYTES / 1e6} MB"


class ServiceValves(BaseModel):
    service_url: str = Field(
        "http://127.0.0.1:8765", description="Where Open WebUI reaches the Oogway service."
    )
    token: str = Field(
        "",
        description="The service's token. `oogway install` fills it in.",
        json_schema_extra={"input": {"type": "password"}},
    )


class ServiceError(Exception):
    """The service gave no usable answer. The message says why, and what to do."""

    def __init__(self, message: str, status: int | None = None, *, was_sent: bool = True) -> None:
        super().__init__(message)
        self.status = status
        # Unless it was refused, or never arrived, the request may have been carried out.
        self.may_have_run = was_sent and (status is None or status >= 500)


@cache
def _tls() -> ssl.SSLContext:
    # Loading the certificates takes long enough to stall Open WebUI, so do it once.
    return ssl.create_default_context()


async def call_service(
    valves: ServiceValves, route: str, body: Json | None = None, patience: float = PATIENCE_SECONDS
) -> Json:
    headers = {
        "Authorization": f"Bearer {valves.token}".strip(),
        "Content-Type": "application/json",
        "Oogway-Protocol": str(PROTOCOL),
    }
    try:
        async with httpx.AsyncClient(
            timeout=httpx.Timeout(patience, connect=2), trust_env=False, verify=_tls()
        ) as http:
            response = await http.request(
                "GET" if body is None else "POST",
                f"{valves.service_url.rstrip('/')}/v1/{route}",
                # Escaped to ASCII, since a message can hold half of a surrogate pair.
                content=None if body is None else json.dumps(body, default=str),
                headers=headers,
            )
        answer: Json = response.json() if response.content else {}
        is_older = int(response.headers["Oogway-Protocol"]) < PROTOCOL
    # An answer without the header is some other program's, such as a proxy's.
    except (httpx.HTTPError, httpx.InvalidURL, KeyError, ValueError) as error:
        unsent = (httpx.ConnectError, httpx.ConnectTimeout, httpx.UnsupportedProtocol)
        raise ServiceError(
            f"Oogway does not answer at {valves.service_url}. Run `oogway doctor`.",
            was_sent=not isinstance(error, (*unsent, httpx.InvalidURL)),
        ) from error
    # This is how an older service refuses a route or a value that it does not know.
    if is_older and response.status_code in (404, 405, 422):
        raise ServiceError(f"{OLD_SERVICE} It said: {answer.get('detail')}", response.status_code)
    if not response.is_success:
        raise ServiceError(
            answer.get("detail") or f"HTTP {response.status_code}.", response.status_code
        )
    if is_older and route == "context":
        answer["notices"].insert(0, OLD_SERVICE)
    return answer


def in_background(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Runs work without holding Open WebUI up."""
    task = asyncio.create_task(work)
    # The event loop keeps only a weak reference.
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task


def is_too_long(text: str) -> bool:
    return len(text.encode(errors="replace")) > MESSAGE_BYTES


def fitting_a_request(turns: list[Json], missed: list[str]) -> list[Json]:
    """The turns that fit, in their order. The missed ones are chosen first, then the latest."""
    room, chosen = BYTES_OF_TURNS, set[str]()
    by_need = sorted(turns, key=lambda turn: turn["id"] in missed)
    for turn in reversed(by_need):
        if len(chosen) < TURNS_A_REQUEST and (size := len(json.dumps(turn))) <= room:
            room -= size
            chosen.add(turn["id"])
    return [turn for turn in turns if turn["id"] in chosen]


class Pictures:
    """Swaps a chat's pictures for numbers and back, since the service only counts them."""

    def __init__(self) -> None:
        self._held: list[Any] = []

    def left_out(self, messages: list[Json]) -> list[Json]:
        return [message | _swapped(message, self._number) for message in messages]

    def put_back(self, messages: list[Json]) -> list[Json]:
        return [message | _swapped(message, self._picture) for message in messages]

    def _number(self, picture: Any) -> Json:
        self._held.append(picture)
        return {"held": len(self._held) - 1}

    def _picture(self, number: Json) -> Any:
        return self._held[number["held"]]


def _swapped(message: Json, swap: Callable[[Any], Any]) -> Json:
    """The message's lists, with each part that is not text exchanged."""
    return {
        name: [part if _is_text(part) else swap(part) for part in message[name]]
        for name in ("content", "images")
        if isinstance(message.get(name), list)
    }


def _is_text(part: Any) -> bool:
    return isinstance(part, dict) and isinstance(part.get("text"), str)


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
