"""
title: Review
description: Decide what Oogway should keep as memory.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from urllib.parse import quote

from functions.src.asking import Caller, choice_on, own_words, plain
from functions.src.background import in_background
from functions.src.client import Json, ServiceError, ServiceValves, call_service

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
    """One press of the button."""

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
        while choice := await choice_on(self.call, item, place):
            text = await own_words(self.call, item) if choice == "edit" else ""
            if choice == "edit" and not text:
                continue
            verdict = {"owner": self.owner, "decision": choice, "text": text}
            done = await call_service(self.valves, f"proposals/{item['id']}/review", verdict)
            self.decided += 1
            await self._tell("success", f"{plain(done['markdown'])} /undo takes this back.")
            return True
        return False

    async def _tell(self, kind: str, text: str) -> None:
        """A toast reaches only the owner. A status line would be saved in the chat."""
        await self.emit({"type": "notification", "data": {"type": kind, "content": text}})
