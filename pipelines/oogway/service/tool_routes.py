"""The two routes by which a model calls the verbs: Open WebUI's tools, and MCP over HTTP."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Request, Response
from pydantic import BaseModel, Field
from starlette.types import Message, Receive, Send
from starlette.types import Scope as AsgiScope

from oogway.chat.runtime import Runtime, describe_model
from oogway.domain.access import Grant, Scope
from oogway.domain.errors import ForbiddenError, InvalidInputError, NotFoundError
from oogway.service.access import Granted, GuardedRoute, Parts
from oogway.service.schemas import Id, Name, OwnerIn, Zoned
from oogway.service.verbs import catalogue
from oogway.service.verbs.call import Caller
from oogway.store import owners

router = APIRouter(route_class=GuardedRoute)
# Not under /v1.
mcp_router = APIRouter(route_class=GuardedRoute)


class ToolIn(OwnerIn, Zoned):
    arguments: dict[str, Any] = Field({}, description="What the model passed, and nothing else.")
    chat_id: Id | None = None
    user_message_id: Id | None = Field(None, description="Is left out of what a search finds.")
    temporary: bool = Field(False, description="Nothing may be written.")
    shared: bool = Field(False, description="Others can read the chat, so it gets no memory.")
    model: Name | None = Field(None, description="Default: the configured chat model.")
    model_is_local: bool | None = None
    allow_cloud: bool = False


class ToolOut(BaseModel):
    text: str = Field(description="For the model to read. So is the detail of a refusal.")


class _HandedOver(Response):
    """A response that another application gives. It is handed the body, which was read already."""

    def __init__(
        self, application: Callable[[AsgiScope, Receive, Send], Awaitable[None]], request: Request
    ) -> None:
        super().__init__()
        self._application, self._request = application, request

    async def __call__(self, scope: AsgiScope, receive: Receive, send: Send) -> None:
        waiting: list[Message] = [{"type": "http.request", "body": await self._request.body()}]

        async def receive_again() -> Message:
            return waiting.pop() if waiting else await receive()

        await self._application(scope, receive_again, send)


@router.post("/tools/{name}")
def call_tool(
    name: Annotated[str, Path()], body: ToolIn, grant: Granted, runtime: Parts
) -> ToolOut:
    """Run one of the verbs that a model may use."""
    grant.require(Scope.READ, body.owner)
    if reason := _why_withheld(runtime, body):
        raise ForbiddenError(f"Memory is off here, because {reason} Tell the user so.")
    caller = Caller(
        *(runtime, body.owner, grant, "tool"),
        model=body.model,
        chat_id=body.chat_id,
        message_id=body.user_message_id,
        temporary=body.temporary,
        known_zone=body.zone if body.timezone else None,
    )
    return ToolOut(text=catalogue.call(caller, name, body.arguments))


@mcp_router.post("/mcp")
def speak_mcp(
    request: Request,
    grant: Granted,
    runtime: Parts,
    owner: Annotated[Id | None, Query(description="An id or alias. Default: the token's.")] = None,
) -> Response:
    """The tools, for an MCP client."""
    from oogway.service import mcp_server

    caller = Caller(runtime, _owner(runtime, grant, owner), grant, "mcp")
    return _HandedOver(partial(mcp_server.over_http, caller), request)


def _why_withheld(runtime: Runtime, body: ToolIn) -> str | None:
    if body.shared:
        return "others can read this shared chat or channel."
    model = body.model or runtime.chat_model
    if body.allow_cloud or describe_model(runtime, model, body.model_is_local, None).is_local:
        return None
    return f"{model} is not known to be a local model, and the user has not allowed cloud models."


def _owner(runtime: Runtime, grant: Grant, given: str | None) -> str:
    if given is None or given == grant.owner:
        if grant.owner is None:
            raise InvalidInputError(
                "owner: this token is bound to nobody. Add ?owner=EMAIL to the address, or make "
                "a token with `oogway token create --owner EMAIL`."
            )
        return grant.owner
    with runtime.database.transaction() as connection:
        fitting = owners.called(owners.with_aliases(connection), given)
    if grant.owner in fitting:
        return str(grant.owner)
    if grant.owner:
        raise ForbiddenError("owner: this token is bound to another. Take ?owner= off the address.")
    # A mistyped name must not look like an empty memory.
    if len(fitting) != 1:
        raise NotFoundError("owner: names none or several. Take an id from `oogway owners`.")
    return fitting[0]
