"""What a request must pass before its route runs: its origin, its token and its size."""

import ipaddress
import json
import secrets
from collections.abc import Callable, Coroutine
from contextlib import AbstractContextManager
from typing import Annotated, Any
from urllib.parse import urlsplit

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
from oogway.domain.errors import InvalidInputError, TooLargeError, UnauthenticatedError
from oogway.store import owners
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


async def _grant(request: Request) -> Any:
    return request.state.grant


async def _runtime(request: Request) -> Any:
    return request.app.state.runtime


Granted = Annotated[Grant, Depends(_grant)]
Parts = Annotated[Runtime, Depends(_runtime)]
