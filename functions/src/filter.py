"""
title: Oogway memory
description: Gives Oogway's memory to any model that it is attached to.
"""

from typing import Any

from pydantic import Field

from functions.src.chats import base_prompt, reserved_tokens, rewrite, turn_facts, words_of
from functions.src.client import PIPE_ID, Json, ServiceValves
from functions.src.models import model_facts, underlying_id
from functions.src.outbox import Courier
from functions.src.turn import CloudValves, Emitter, Turn, turns_of


class Filter:
    class Valves(ServiceValves):
        priority: int = Field(100, description="Run after other filters, to see the whole prompt.")

    class UserValves(CloudValves):
        pass

    def __init__(self) -> None:
        self.valves = self.Valves()
        self.courier = Courier(lambda: self.valves)

    async def inlet(
        self,
        body: Json,
        __user__: Json,
        __metadata__: Json,
        __model__: Json,
        __request__: Any,
        __event_emitter__: Emitter = None,
    ) -> Json:
        # Open WebUI's own memory would be a second store, which models may rewrite unreviewed.
        body["features"] = (body.get("features") or {}) | {"memory": False}
        is_oogway = underlying_id(__model__) == PIPE_ID
        facts = await turn_facts(body, __user__, __metadata__, keep_api_calls=is_oogway)
        turn = Turn(facts, self.valves, self.courier, __event_emitter__)
        # An API client has its answer before the outlet runs.
        turn.has_outlet = bool(__metadata__.get("session_id"))
        turns_of(__request__)[__metadata__.get("message_id")] = turn
        return body

    async def request(
        self, body: Json, __user__: Json, __metadata__: Json, __model__: Json, __request__: Any
    ) -> Json:
        turn = turns_of(__request__).get(__metadata__.get("message_id"))
        # The pipe prepares its own prompt, since only it knows the model that will answer.
        if turn is None or underlying_id(__model__) == PIPE_ID:
            return body
        options = body.get("options") or {}
        about_model = await model_facts(__model__, __request__) | {
            "num_ctx": options.get("num_ctx") or body.get("num_ctx"),
            "reserved_tokens": reserved_tokens(body, _added_later(body, __metadata__)),
            "allow_cloud": __user__["valves"].allow_cloud_models,
        }
        body["messages"] = await turn.prepare(body["messages"], __metadata__, about_model)
        if turn.reply is not None:
            body.pop("tools", None)
        return body

    async def outlet(self, body: Json, __metadata__: Json, __request__: Any) -> Json:
        turn = turns_of(__request__).get(__metadata__.get("message_id"))
        answer = body["messages"][-1] if body.get("messages") else {}
        if turn is not None and answer.get("role") == "assistant":
            text = words_of(answer)
            final = await turn.finish(text)
            if final != text:
                rewrite(answer, final)
            # The browser would take this list, which lacks the sources just added, for its own.
            answer.pop("sources", None)
        return body


def _added_later(body: Json, metadata: Json) -> str:
    """The model's own system prompt, which Open WebUI adds after this filter."""
    present = "".join(words_of(m) for m in body["messages"] if m.get("role") == "system")
    lines = base_prompt(metadata, "system").splitlines()
    return "\n".join(line for line in lines if line not in present)
