"""Open WebUI's background tasks: titles, tags, follow-ups, search queries and summaries.

They send a chat's answers to a task model, and run no filter. Open WebUI takes any pipe for a cloud
model, and so picks the external task model for it.
"""

from typing import Any

from open_webui.models.config import Config
from open_webui.models.functions import Functions
from open_webui.routers import tasks as task_routes
from open_webui.utils import chat as chat_calls
from open_webui.utils import middleware

from functions.src.bases import choose_base, usable_models
from functions.src.client import Json
from functions.src.cloud import allows_cloud, earlier_answers, has_memory
from functions.src.facts import PIPE_ID, runs_locally, underlying_id
from functions.src.sights import Sight
from functions.src.wrapping import Step, wrap


class WithheldTaskError(Exception):
    """Open WebUI logs it and does without: the title is then the first message, for example."""


def keep_tasks_local() -> None:
    for module in (task_routes, middleware, chat_calls):
        wrap(module, "generate_chat_completion", _routed)


async def _routed(
    generate: Step, request: Any, form_data: Json, user: Any, *more: Any, **named: Any
) -> Any:
    about = getattr(request.state, "metadata", {}) | (form_data.get("metadata") or {})
    if about.get("task") and not await _may_read(request, user, form_data["model"], about):
        if not (model_id := await _local_stand_in(request, user, about)):
            raise WithheldTaskError(
                f"Oogway kept {about['task']} from {form_data['model']}, since the chat may quote "
                "memory. Choose a local task model in Admin Panel > Settings > Interface."
            )
        # Its other parameters were meant for the other model.
        kept = {k: form_data[k] for k in ("messages", "stream", "metadata") if k in form_data}
        form_data = kept | {"model": model_id}
    return await generate(request, form_data, user, *more, **named)


async def _may_read(request: Any, user: Any, model_id: str, about: Json) -> bool:
    if await _answers_locally(request, user, model_id) or await allows_cloud(user.id):
        return True
    # The answer that is under way has no sources yet, and its prompt may be among the messages.
    asker = request.app.state.MODELS.get(_asker_id(about))
    if asker and await has_memory(asker) and await _answers_locally(request, user, asker["id"]):
        return False
    asked = about.get("task_body") or {}
    # To merge answers that were given side by side, it sends only their question.
    merged: list[Json] = [{"role": "user", "content": asked.get("prompt")}, {"role": "assistant"}]
    messages = asked.get("messages") or merged
    answers = await earlier_answers(request, user.id, {"chat_id": about.get("chat_id")}, messages)
    return all(answer.sight != Sight.MEMORY for answer in answers)


async def _local_stand_in(request: Any, user: Any, about: Json) -> str | None:
    """No other is tried, since loading one would push the chat's model out."""
    for model_id in (await Config.get("task.model.default"), _asker_id(about)):
        if model_id and await _answers_locally(request, user, model_id):
            return str(model_id)
    return None


def _asker_id(about: Json) -> str | None:
    """The model of the chat that the task is about."""
    return (about.get("task_body") or {}).get("model") or (about.get("model") or {}).get("id")


async def _answers_locally(request: Any, user: Any, model_id: str) -> bool:
    model = request.app.state.MODELS.get(model_id)
    if model and underlying_id(model) == PIPE_ID:
        valves = (
            await Functions.get_user_valves_by_id_and_user_id(PIPE_ID, user.id),
            await Functions.get_function_valves_by_id(PIPE_ID),
        )
        wanted = [(one or {}).get("base_model") or "" for one in valves]
        model, _ = await choose_base(request, await usable_models(request, user), *wanted)
    return model is not None and await runs_locally(model, request)
