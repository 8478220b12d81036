"""
title: Oogway tools
description: Lets a model search your memory and propose to it. Needs a model with tool support.
"""

from typing import Any

from pydantic import BaseModel, Field

from functions.src.chats import turn_facts
from functions.src.client import Json, ServiceError, ServiceValves, call_service
from functions.src.exposure import Exposure, note_exposure
from functions.src.models import model_facts


class Toolkit:
    """All of the class Tools but its verbs, which the build writes from the service's own."""

    class Valves(ServiceValves):
        pass

    class UserValves(BaseModel):
        allow_cloud_models: bool = Field(
            False, description="Also answer models that do not run on this machine."
        )

    def __init__(self) -> None:
        self.valves = self.Valves()

    async def _call(self, verb: str, arguments: Json, user: Json, about: Json, request: Any) -> str:
        facts = await turn_facts({"messages": []}, user, about, keep_api_calls=True)
        facts |= await _answerer(about, request)
        facts["allow_cloud"] = facts.get("allow_cloud") or user["valves"].allow_cloud_models
        try:
            answer = await call_service(
                self.valves, f"tools/{verb}", facts | {"arguments": arguments}
            )
        except ServiceError as error:
            return f"Not done. {error}"
        note_exposure(request, user["id"], facts["user_text"], Exposure.MEMORY)
        return str(answer["text"])


async def _answerer(metadata: Json, request: Any) -> Json:
    """Which model will read the result.

    `__model__` would not do: it is the task model. Nor would `metadata["model"]`, which is the
    first of the models that answer side by side.
    """
    turn = getattr(request.state, "oogway_turns", {}).get(metadata.get("message_id"))
    # Only the pipe knows which model it thinks with.
    if turn and "model" in turn.facts:
        return {name: turn.facts[name] for name in ("model", "model_is_local", "allow_cloud")}
    model = request.app.state.MODELS.get(metadata.get("model_id"))
    if model is None or getattr(request.state, "direct", False):
        return {"model": metadata.get("model_id"), "model_is_local": False}
    return await model_facts(model, request)
