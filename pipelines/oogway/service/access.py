"""Checks the bearer token of every request under /v1, and to /mcp."""

import secrets
from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer

from oogway.chat.runtime import Runtime
from oogway.domain.access import Grant, Scope
from oogway.domain.errors import UnauthenticatedError
from oogway.store import tokens

bearer = HTTPBearer(auto_error=False)


class GuardedRoute(APIRoute):
    """Checks the token before the body is read, which a dependency could not."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            request.state.grant = await _authenticate(request)
            return await handle(request)

        return guarded


async def _authenticate(request: Request) -> Grant:
    presented = await bearer(request)
    if presented is None:
        raise UnauthenticatedError(
            "No token. Send `Authorization: Bearer TOKEN`; `oogway token create` makes one."
        )
    token, state = presented.credentials, request.app.state
    if secrets.compare_digest(token.encode(), state.token.encode()):
        return Grant(Scope.FULL)
    if secrets.compare_digest(token.encode(), tokens.tools_token(state.token).encode()):
        return Grant(Scope.PROPOSE)
    grant = await run_in_threadpool(_look_up, state.runtime, token)
    if grant is None:
        raise UnauthenticatedError(
            "Unknown token. For the plugin, run `oogway up` or `oogway install` again."
        )
    return grant


def _look_up(runtime: Runtime, token: str) -> Grant | None:
    with runtime.database.transaction() as connection:
        return tokens.grant_of(connection, token)


async def _grant(request: Request) -> Any:
    return request.state.grant


async def _runtime(request: Request) -> Any:
    return request.app.state.runtime


Granted = Annotated[Grant, Depends(_grant)]
Parts = Annotated[Runtime, Depends(_runtime)]
