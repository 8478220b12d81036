"""What a request must pass before its route runs: its origin, its token, its size and its lane."""

import asyncio
import ipaddress
import json
import secrets
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AbstractContextManager, AsyncExitStack, asynccontextmanager, suppress
from typing import Annotated, Any
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

from fastapi import Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Send
from starlette.types import Scope as AsgiScope

from oogway.chat.runtime import Runtime
from oogway.domain import limits
from oogway.domain.access import Grant, Scope
from oogway.domain.errors import (
    InvalidInputError,
    TooLargeError,
    UnauthenticatedError,
    UnavailableError,
)
from oogway.store import database, owners
from oogway.store.database import Connection

bearer = HTTPBearer(auto_error=False)
# Nobody on the internet can make a name with one of these endings point at this machine.
_PRIVATE_ENDINGS = (
    *(".localhost", ".local", ".localdomain", ".lan", ".home", ".home.arpa", ".internal"),
    *(".fritz.box", ".ts.net"),
)
_FOREIGN_PAGE = (
    "Oogway does not answer a web page from another address. Call it from a script; or, if this "
    "is its own page behind a proxy, set OOGWAY_PUBLIC_URL to the address that you opened."
)
_FOREIGN_NAME = (
    "Oogway does not answer a browser under this name. Open it by its IP address, or set "
    "OOGWAY_PUBLIC_URL to the address that you opened and start Oogway again."
)
# How many requests run at once, and how many of them for one owner. With the worker, they leave
# some of the database's pool and of the web framework's 40 threads free for /health.
_PLACES = {"chat": (8, 3), "command": (4, 2), "other": (5, 2), "observatory": (8, 4)}
# What an answer waits for.
_OF_A_CHAT = ("context", "exchanges", "citations", "tools", "status")
_WAIT_SECONDS = 120
_RUN_SECONDS = 300


class OwnPagesOnly:
    """Middleware that turns away what a browser sends for a page of another origin.

    A page cannot set or hide the headers that tell. Other programs send none of them, and pass.
    """

    def __init__(self, app: ASGIApp, public_url: str) -> None:
        self._app, self._public_url = app, public_url

    async def __call__(self, scope: AsgiScope, receive: Receive, send: Send) -> None:
        async def send_marked(message: Message) -> None:
            # Over plain HTTP on a LAN, a browser does not say which page wants an image or script.
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Cross-Origin-Resource-Policy"] = "same-origin"
            await send(message)

        reason = self._refusal(scope) if scope["type"] == "http" else None
        answer = JSONResponse({"detail": reason}, 403) if reason else self._app
        await answer(scope, receive, send_marked)

    def _refusal(self, scope: AsgiScope) -> str | None:
        headers = Headers(scope=scope)
        site, origin = headers.get("Sec-Fetch-Site"), headers.get("Origin")
        # Every browser claims kinship with Gecko.
        if site is None and origin is None and "Gecko" not in headers.get("User-Agent", ""):
            return None
        host = f"//{headers.get('Host', '')}"
        # A page whose own name has been pointed here counts as the same origin: DNS rebinding.
        if not self._is_own_name(_place(host)[0]):
            return _FOREIGN_NAME
        if site is None:
            is_own = origin is None or _place(origin) in (_place(host), _place(self._public_url))
        else:
            is_own = site in ("same-origin", "none") or _follows_a_link(scope, headers)
        return None if is_own else _FOREIGN_PAGE

    def _is_own_name(self, name: str) -> bool:
        try:
            ipaddress.ip_address(name)
        except ValueError:
            is_private = "." not in name or name.endswith(_PRIVATE_ENDINGS)
            return is_private or name == _place(self._public_url)[0]
        return True


class GuardedRoute(APIRoute):
    """A route that checks the token before it reads the body, which a dependency could not."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            request.state.grant = await _authenticate(request)
            return await handle(await _read_body(request))

        return guarded


def grant_of(
    presented: HTTPAuthorizationCredentials | None,
    full_token: str,
    connect: Callable[[], AbstractContextManager[Connection]],
) -> Grant:
    if presented is None:
        raise UnauthenticatedError(
            "No token. Send `Authorization: Bearer TOKEN`; `oogway token create` makes one."
        )
    grant = _of_own_token(presented, full_token)
    if grant is None:
        with connect() as connection:
            grant = owners.grant_of(connection, presented.credentials)
    if grant is None:
        raise UnauthenticatedError(
            "Unknown token. For the plugin, run `oogway up` or `oogway install` again."
        )
    return grant


class Lane:
    """The places for one kind of request, so that no kind, and no owner, can stop the others.

    A request waits for its place without a thread or a connection.
    """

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
    """Runs a request in its lane, and cancels it if its client leaves or it runs too long."""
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


class _ParsedRequest(Request):
    """A request whose body has been read and parsed, so that no handler does it again."""

    def __init__(self, request: Request, content: bytes) -> None:
        super().__init__(request.scope, request.receive)
        self._content = content
        self._value: Any = None
        self._fault: ValueError | None = None
        try:
            self._value = json.loads(content)
        except ValueError as fault:
            # It is for the route to say that it wanted JSON.
            self._fault = fault
        except RecursionError:
            raise _too_deep() from None
        if limits.is_too_deep(self._value):
            raise _too_deep()

    async def body(self) -> bytes:
        return self._content

    async def json(self) -> Any:
        if self._fault:
            raise json.JSONDecodeError(str(self._fault), "", 0)
        return self._value


async def _read_body(request: Request) -> _ParsedRequest:
    """Reads the body, and refuses one that is too large or too deeply nested."""
    # Said beforehand, it is refused unread. A body in chunks says nothing, and is counted.
    _require_fitting(int(request.headers.get("Content-Length", 0)))
    chunks, size = [], 0
    try:
        async for chunk in request.stream():
            _require_fitting(size := size + len(chunk))
            chunks.append(chunk)
    except ClientDisconnect:
        raise InvalidInputError("body: was cut off. Send it again.") from None
    return _ParsedRequest(request, b"".join(chunks))


def _require_fitting(size: int) -> None:
    if size > limits.REQUEST_BYTES:
        raise TooLargeError(
            f"body: is over the limit of {limits.megabytes(limits.REQUEST_BYTES)} for a request. "
            "Send fewer messages or pictures at once, or start a new chat."
        )


def _too_deep() -> InvalidInputError:
    return InvalidInputError(
        f"body: its JSON is nested over the limit of {limits.JSON_DEPTH} levels. Flatten it."
    )


async def _authenticate(request: Request) -> Grant:
    presented, state = await bearer(request), request.app.state
    # The plugin's token needs no look-up, and so no thread.
    return _of_own_token(presented, state.token) or await run_in_threadpool(
        grant_of, presented, state.token, state.runtime.database.transaction
    )


def _of_own_token(presented: HTTPAuthorizationCredentials | None, full_token: str) -> Grant | None:
    for token, scope in ((full_token, Scope.FULL), (owners.tools_token(full_token), Scope.PROPOSE)):
        if presented and secrets.compare_digest(presented.credentials.encode(), token.encode()):
            return Grant(scope)
    return None


def _follows_a_link(scope: AsgiScope, headers: Headers) -> bool:
    """Whether it opens the observatory's empty page, in a tab of its own and not in a frame."""
    wanted = (scope["method"], scope["path"].rstrip("/"), headers.get("Sec-Fetch-Dest"))
    return wanted == ("GET", "/observatory", "document")


def _place(address: str) -> tuple[str, int | None]:
    """An address's host and port. What is no address gets a host that matches none."""
    try:
        parts = urlsplit(address)
        return parts.hostname or f"{address}.", None if parts.port in (80, 443) else parts.port
    except ValueError:
        return f"{address}.", None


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


async def _grant(request: Request) -> Any:
    return request.state.grant


async def _runtime(request: Request) -> Any:
    return request.app.state.runtime


Granted = Annotated[Grant, Depends(_grant)]
Parts = Annotated[Runtime, Depends(_runtime)]
