"""The lanes in which requests run, so that no kind of request, and no owner, can stop the others.

A request waits for its place without a thread or a connection. It is cancelled when its client
leaves, or when it has run for too long.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any
from weakref import WeakValueDictionary

from fastapi import Request
from fastapi.concurrency import run_in_threadpool

from oogway.domain.errors import UnavailableError
from oogway.store import database

# How many requests run at once, and how many of them for one owner. With the worker, they leave
# some of the database's pool and of the web framework's 40 threads free for /health.
_PLACES = {"chat": (8, 3), "command": (4, 2), "other": (5, 2), "observatory": (8, 4)}
# What an answer waits for.
_OF_A_CHAT = ("context", "exchanges", "citations", "tools", "status")
_WAIT_SECONDS = 120
_RUN_SECONDS = 300


class Lane:
    def __init__(self, places: int, places_of_one: int) -> None:
        self._all, self._places_of_one = asyncio.Semaphore(places), places_of_one
        self._by_owner: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    @asynccontextmanager
    async def place(self, owner: str) -> AsyncIterator[None]:
        own = self._by_owner.setdefault(owner, asyncio.Semaphore(self._places_of_one))
        async with AsyncExitStack() as taken:
            try:
                async with asyncio.timeout(_WAIT_SECONDS):
                    await taken.enter_async_context(own)
                    await taken.enter_async_context(self._all)
            except TimeoutError:
                raise UnavailableError(
                    "Oogway is busy with other requests, and did not start this one. Send it again."
                ) from None
            yield


def new_lanes() -> dict[str, Lane]:
    return {name: Lane(*places) for name, places in _PLACES.items()}


async def admit(request: Request) -> AsyncIterator[None]:
    """A dependency of every route but /health."""
    body: Any = None
    if request.method == "POST":
        # The route says what is wrong with it.
        with suppress(ValueError):
            body = await request.json()
    body = body if isinstance(body, dict) else {}
    owner = str(body.get("owner") or request.query_params.get("owner"))
    work = database.CancellableWork()
    watching = asyncio.create_task(_watch(request, work))
    try:
        async with request.app.state.lanes[_lane_of(request.url.path, body)].place(owner):
            database.current_work.set(work)
            yield
    finally:
        watching.cancel()


def _lane_of(path: str, body: dict[str, Any]) -> str:
    top, route, *_ = [*path.strip("/").split("/"), ""]
    if top == "observatory":
        return top
    if route not in _OF_A_CHAT:
        return "other"
    return "command" if route == "context" and _typed(body).lstrip().startswith("/") else "chat"


def _typed(body: dict[str, Any]) -> str:
    match body:
        case {"user_text": str(text)} | {"messages": [*_, {"content": str(text)}]}:
            return text
    return ""


async def _watch(request: Request, work: database.CancellableWork) -> None:
    reason = "The request was stopped, because its client left."
    try:
        async with asyncio.timeout(_RUN_SECONDS):
            while (await request.receive())["type"] != "http.disconnect":
                pass
    except TimeoutError:
        reason = (
            f"The request was stopped after {_RUN_SECONDS // 60} minutes, and its unfinished work "
            "undone. Ask for less at once, or use the `oogway` command, which has no such limit."
        )
    while True:
        await run_in_threadpool(work.cancel, reason)
        await asyncio.sleep(0.5)
