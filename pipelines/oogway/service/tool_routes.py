"""The route that Open WebUI's tools call."""

from typing import Annotated, Any

from fastapi import APIRouter, Path
from pydantic import BaseModel, Field

from oogway.chat import models
from oogway.chat.runtime import Runtime
from oogway.domain.access import Scope
from oogway.domain.errors import ForbiddenError
from oogway.service.access import Granted, GuardedRoute, Parts
from oogway.service.fields import Id, Name
from oogway.service.requests import OwnerIn, Zoned
from oogway.service.verbs import catalogue
from oogway.service.verbs.call import Caller

router = APIRouter(route_class=GuardedRoute)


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


def _why_withheld(runtime: Runtime, body: ToolIn) -> str | None:
    if body.shared:
        return "others can read this shared chat or channel."
    model = body.model or runtime.chat_model
    if body.allow_cloud or models.describe(runtime, model, body.model_is_local, None).is_local:
        return None
    return f"{model} is not known to be a local model, and the user has not allowed cloud models."
