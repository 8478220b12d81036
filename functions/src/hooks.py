"""What the plugin adds to Open WebUI itself, in the places that run no filter.

Background tasks are kept from cloud models, shared chats lose the memory under their answers, and
a route signs the owner in to the observatory.
"""

from collections.abc import Awaitable, Callable
from functools import cache
from types import ModuleType
from typing import Any
from urllib.parse import quote, urlencode

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse, RedirectResponse
from open_webui.internal.db import get_async_db_context
from open_webui.models.config import Config
from open_webui.models.functions import Functions
from open_webui.models.shared_chats import SharedChat
from open_webui.routers import chats as chat_routes
from open_webui.routers import tasks as task_routes
from open_webui.utils import chat as chat_calls
from open_webui.utils import middleware
from open_webui.utils.auth import get_optional_verified_user_from_request

from functions.src.client import PIPE_ID, Json, ServiceError, ServiceValves, call_service
from functions.src.cloud import allows_cloud, earlier_answers, has_memory, memory_tools
from functions.src.exposure import Exposure, calls_in, is_memory_source
from functions.src.models import choose_base, runs_locally, underlying_id, usable_models

Step = Callable[..., Awaitable[Any]]
_HIDDEN = [{"type": "input_text", "text": "Only the owner of this memory sees the result."}]
# The service writes the same path into its links.
SIGN_IN_PATH = "/oogway/observatory"


class WithheldTaskError(Exception):
    """A task may not run. Open WebUI logs it and does without: a title is the first message."""


def keep_tasks_local() -> None:
    """Keeps a chat with memory from a cloud model that writes titles, tags or follow-ups.

    Open WebUI takes any pipe for a cloud model, and so picks the external task model for it.
    """
    for module in (task_routes, middleware, chat_calls):
        _wrap(module, "generate_chat_completion", _routed)


def hide_sources_from_readers() -> None:
    """Hides memory from those who read a shared folder. Open WebUI 0.11 has no such step."""
    if hasattr(chat_routes, "shared_chat_response"):
        _wrap(chat_routes, "shared_chat_response", _for_reader)


async def clear_new_snapshot(event: Json) -> None:
    """Takes memory out of the copy that a link shows. The owner's own chat keeps its sources."""
    if event.get("event") != "chat.shared":
        return
    tools = await memory_tools()
    async with get_async_db_context() as session:
        if snapshot := await session.get(SharedChat, event["data"]["share_id"]):
            snapshot.chat = _bare_chat(snapshot.chat, tools)
            await session.commit()


@cache
def offer_sign_in(app: Any) -> None:
    """Adds the route that links to the observatory lead to, in place of any earlier one.

    A link holds no credential. Open WebUI knows who follows it, and only its owner gets a pass.
    """
    app.add_route(SIGN_IN_PATH, _send_on, include_in_schema=False)
    *others, added = app.router.routes
    # First, since Open WebUI's own page answers every path.
    app.router.routes = [added, *(one for one in others if getattr(one, "path", "") != added.path)]


def _wrap(module: ModuleType, name: str, around: Step) -> None:
    """Has `around` called with the original. Wrapping again replaces it, as an update must."""
    present = getattr(module, name)
    original = getattr(present, "oogway_original", present)

    async def wrapped(*arguments: Any, **named: Any) -> Any:
        # It stays until Open WebUI stops, and so may outlive an uninstall.
        if await Functions.get_function_by_id(PIPE_ID) is None:
            return await original(*arguments, **named)
        return await around(original, *arguments, **named)

    vars(wrapped)["oogway_original"] = original
    setattr(module, name, wrapped)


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
    return all(answer.exposure != Exposure.MEMORY for answer in answers)


async def _local_stand_in(request: Any, user: Any, about: Json) -> str | None:
    """The task model or the chat's, if local. Loading any other would push the chat's out."""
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


async def _for_reader(respond: Step, chat: Any, user: Any = None, **named: Any) -> Any:
    response = await respond(chat, user, **named)
    if user is None or user.id != chat.user_id:
        response["chat"] = _bare_chat(response["chat"], await memory_tools())
    return response


def _bare_chat(chat: Json, tools: set[str]) -> Json:
    history = chat.get("history") or {}
    by_id = {id: _bare(one, tools) for id, one in (history.get("messages") or {}).items()}
    listed = [_bare(one, tools) for one in chat.get("messages") or []]
    return chat | {"history": history | {"messages": by_id}, "messages": listed}


def _bare(message: Json, tools: set[str]) -> Json:
    ours = {id for id, name in calls_in(message).items() if name in tools}
    parts = {
        "sources": [card for card in message.get("sources") or [] if not is_memory_source(card)],
        # A command that is offered for a click says what it is about.
        "followUps": [text for text in message.get("followUps") or [] if str(text)[:1] != "/"],
        "output": [
            item | {"output": _HIDDEN} if "output" in item and item.get("call_id") in ours else item
            for item in message.get("output") or []
        ],
    }
    return message | {name: part for name, part in parts.items() if message.get(name)}


async def _send_on(request: Request) -> Response:
    user, asked = await get_optional_verified_user_from_request(request), request.query_params
    if user is None:
        return _in_words(401, "Sign in to Open WebUI in this browser, then open this link again.")
    if asked.get("owner", user.id) != user.id:
        return _in_words(
            403, "This link is for another account. Type /observatory in a chat to see your own."
        )
    if not (valves := await Functions.get_function_valves_by_id(PIPE_ID)):
        return _in_words(404, "Oogway is not installed here. Run `oogway install`.")
    try:
        signed = await call_service(ServiceValves(**valves), f"sign-in?owner={quote(user.id)}")
    except ServiceError as error:
        return _in_words(503, f"The observatory cannot be opened. {error}")
    star = urlencode({name: asked[name] for name in ("memory", "chat", "turn") if name in asked})
    return RedirectResponse(f"{signed['link']}&{star}", 303, {"Cache-Control": "no-store"})


def _in_words(status: int, text: str) -> Response:
    return PlainTextResponse(text, status, {"Cache-Control": "no-store"})
