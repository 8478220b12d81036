"""
title: Oogway
description: A companion that remembers your chats, over whichever local model you pick.
"""

import asyncio
import json
from collections.abc import AsyncIterator
from typing import Any

from open_webui.models.functions import Functions
from open_webui.models.users import Users
from open_webui.utils.chat import generate_chat_completion
from pydantic import Field

from functions.src.chats import reserved_tokens, turn_facts
from functions.src.client import (
    PIPE_ID,
    Json,
    ServiceError,
    ServiceValves,
    call_service,
    in_background,
)
from functions.src.cloud import exposure_given, mark_answer, screened
from functions.src.exposure import note_exposure
from functions.src.models import choose_base, model_facts, usable_models
from functions.src.outbox import OUTBOX, Courier
from functions.src.turn import CloudValves, Emitter, Turn, turns_of

DEFAULT_WINDOW = 8192
_NO_MODEL = {"model": "", "model_is_local": True}
# Open WebUI hands a pipe every model parameter beside these. Ollama wants them under "options".
NOT_OPTIONS = {
    *("model", "messages", "stream", "stream_options", "metadata", "options", "user", "files"),
    *("tools", "tool_choice", "response_format", "max_tokens", "stop", "reasoning_effort"),
}


class ModelError(Exception):
    """The base model gave no answer. Open WebUI shows the message in its place."""


class Pipe:
    class Valves(ServiceValves):
        base_model: str = Field("", description="The model to think with, unless a user picks one.")

    class UserValves(CloudValves):
        base_model: str = Field("", description="The model to think with. /models sets it too.")

    def __init__(self) -> None:
        self.valves = self.Valves()
        self.courier = Courier(lambda: self.valves)

    async def pipe(
        self,
        body: Json,
        __user__: Json,
        __metadata__: Json,
        __request__: Any,
        __task__: str | None = None,
        __event_emitter__: Emitter = None,
    ) -> Any:
        # For the uninstaller: how much waits to be delivered?
        if body.get("oogway_check") == "outbox":
            self.courier.wake()
            return str(len([*OUTBOX.glob("*.due"), *OUTBOX.glob("*.open")]))
        if body.get("oogway_check"):
            return await self._check()
        turns, answer_id = turns_of(__request__), __metadata__.get("message_id")
        if not __task__ and answer_id not in turns:
            facts = await turn_facts(body, __user__, __metadata__, keep_api_calls=True)
            turns[answer_id] = Turn(facts, self.valves, self.courier, __event_emitter__)
        user, mine = await Users.get_user_by_id(__user__["id"]), __user__["valves"]
        models = await usable_models(__request__, user)
        base, notices = await choose_base(
            __request__, models, mine.base_model, self.valves.base_model
        )
        payload = _payload(body, base or {"id": ""})
        if __task__:
            return await _ask(__request__, payload, user)

        turn = turns[answer_id]
        # Commands need no model, so they still work without one.
        about_model = await model_facts(base, __request__) if base else _NO_MODEL
        about_model = about_model | {
            "models": list(models),
            "num_ctx": payload.get("options", {}).get("num_ctx"),
            "reserved_tokens": reserved_tokens(body),
            "allow_cloud": mine.allow_cloud_models,
        }
        messages = await turn.prepare(body["messages"], __metadata__, about_model)
        payload["messages"] = await _for_its_model(
            turn, __request__, __metadata__, __event_emitter__, messages
        )
        if chosen := turn.context.get("chosen_model"):
            valves = mine.model_dump() | {"base_model": chosen}
            await Functions.update_user_valves_by_id_and_user_id(PIPE_ID, user.id, valves)
        if turn.reply is not None:
            return await turn.finish("")
        await turn.report(notices)
        return await _answer(turn, __request__, payload, user)

    async def _check(self) -> str:
        """For the installer: can the service be reached from where Open WebUI runs?"""
        try:
            await call_service(self.valves, "status")
        except ServiceError as error:
            return str(error)
        return "reachable"


async def _for_its_model(
    turn: Turn, request: Any, metadata: Json, emit: Emitter, messages: list[Json]
) -> list[Json]:
    """What the guard does for any other model."""
    owner, question, notice = turn.facts["owner"], turn.facts["user_text"], ""
    if turn.reply is None and not (turn.facts["model_is_local"] or turn.facts["allow_cloud"]):
        messages, notice = await screened(request, owner, metadata, messages)
    if notice:
        await turn.report([notice])
    exposure = exposure_given(turn.context, question, is_screened=bool(notice))
    note_exposure(request, owner, question, exposure)
    await mark_answer(metadata, emit, exposure)
    return messages


def _payload(body: Json, base: Json) -> Json:
    payload = body | {"model": base["id"]}
    if base.get("owned_by") != "ollama":
        return {key: value for key, value in payload.items() if key != "num_ctx"}
    options = {key: payload.pop(key) for key in body.keys() - NOT_OPTIONS}
    # Background tasks get the same window, since another one would reload the model.
    return payload | {"options": {"num_ctx": DEFAULT_WINDOW, **options, **body.get("options", {})}}


async def _ask(request: Any, payload: Json, user: Any) -> Any:
    if not payload["model"]:
        raise ModelError(
            "Oogway has no local model to think with. Check that Ollama is running and that your "
            "account may use one of its models, then reload this page. `oogway doctor` can help."
        )
    try:
        # One persona: a system prompt of the base model's own stays out.
        response = await generate_chat_completion(
            request, dict(payload), user, bypass_system_prompt=True
        )
    except Exception as error:
        reason = getattr(error, "detail", error)
        raise ModelError(f"{payload['model']} did not answer: {reason}") from error
    if getattr(response, "status_code", 200) >= 400:
        reason = response.body.decode(errors="replace")[:300]
        raise ModelError(f"{payload['model']} did not answer: {reason}")
    return response


async def _answer(turn: Turn, request: Any, payload: Json, user: Any) -> Any:
    try:
        response = await _ask(request, payload, user)
    except ModelError as error:
        if "does not support tools" not in str(error):
            raise
        await turn.report([f"{payload['model']} cannot use tools"])
        response = await _ask(request, {k: v for k, v in payload.items() if k != "tools"}, user)
    if not isinstance(response, dict):
        response.body_iterator = _relay(turn, response.body_iterator)
    elif response.get("choices") and not turn.has_outlet:
        message = response["choices"][0]["message"]
        if message.get("content"):
            message["content"] = await turn.finish(message["content"])
        # An API client has no status line.
        response["oogway_notices"] = turn.notices
    return response


async def _relay(turn: Turn, stream: Any) -> AsyncIterator[str | bytes]:
    """Pass the stream on untouched, and keep what was said in case no outlet will see it."""
    calls_tools = finished = False
    try:
        async for chunk in stream:
            for choice in _choices(chunk):
                delta = choice.get("delta") or {}
                turn.spoken.append(delta.get("content") or "")
                calls_tools = calls_tools or bool(delta.get("tool_calls"))
                finished = finished or bool(choice.get("finish_reason"))
            if not calls_tools and (told := await turn.before_the_end(chunk)):
                yield told
            yield chunk
    finally:
        # A saved chat is finished by its outlet or, failing that, from what Open WebUI saved.
        if not (turn.has_outlet or turn.is_saved or calls_tools):
            await asyncio.shield(in_background(_finish(turn, finished)))
        await stream.aclose()


async def _finish(turn: Turn, finished: bool) -> None:
    await turn.finish("".join(turn.spoken), finished=finished)


def _choices(chunk: str | bytes) -> list[Json]:
    text = chunk if isinstance(chunk, str) else chunk.decode(errors="replace")
    try:
        return list(json.loads(text.removeprefix("data:")).get("choices") or [])
    except ValueError:
        return []
