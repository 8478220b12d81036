"""
title: Oogway guard
description: Keeps answers that may quote your memory from cloud models, whichever you switch to.
"""

from typing import Any

from pydantic import BaseModel, Field

from functions.src.chats import base_prompt
from functions.src.client import PIPE_ID, Json
from functions.src.cloud import allows_cloud, exposure_given, mark_answer, screened
from functions.src.exposure import note_exposure
from functions.src.hooks import keep_tasks_local
from functions.src.models import runs_locally, underlying_id


class Filter:
    """It is global, since a chat can go on with a model that knows nothing of Oogway."""

    class Valves(BaseModel):
        priority: int = Field(200, description="Run after Oogway memory.")

    def __init__(self) -> None:
        self.valves = self.Valves()
        keep_tasks_local()

    async def request(
        self,
        body: Json,
        __user__: Json,
        __metadata__: Json,
        __model__: Json,
        __request__: Any,
        __event_emitter__: Any = None,
    ) -> Json:
        # The pipe does this itself, since only it knows the model that will answer.
        if underlying_id(__model__) == PIPE_ID or not body.get("messages"):
            return body
        user_id, notice = __user__["id"], ""
        turn = getattr(__request__.state, "oogway_turns", {}).get(__metadata__.get("message_id"))
        if not await runs_locally(__model__, __request__) and not (
            turn.facts.get("allow_cloud") if turn else await allows_cloud(user_id)
        ):
            body["messages"], notice = await screened(
                __request__, user_id, __metadata__, body["messages"]
            )
        question = turn.facts["user_text"] if turn else base_prompt(__metadata__, "user")
        exposure = exposure_given(turn.context if turn else {}, question, is_screened=bool(notice))
        note_exposure(__request__, user_id, question, exposure)
        if notice and turn:
            await turn.report([notice])
        # This runs again before every tool round.
        elif notice and __event_emitter__ and not __metadata__.get("oogway_told"):
            __metadata__["oogway_told"] = True
            line = f"{notice}, because {underlying_id(__model__)} is not a local model"
            await __event_emitter__({"type": "status", "data": {"description": line, "done": True}})
        if turn or notice:
            await mark_answer(__metadata__, __event_emitter__, exposure)
        return body
