"""What a cloud model may read of a chat in which memory was used."""

from typing import Any

from open_webui.models.chats import Chats
from open_webui.models.functions import Functions
from open_webui.models.tools import Tools
from open_webui.utils.misc import get_message_list

from functions.src.chats import saved_message, words_of
from functions.src.client import FILTER_ID, PIPE_ID, TOOLS_ID, Json
from functions.src.commands import Typed
from functions.src.exposure import (
    EXPOSURE_MARK,
    Answer,
    Exposure,
    calls_in,
    exposure_of,
    free_of_memory,
    noted_exposure,
    with_only,
)
from functions.src.models import runs_locally, underlying_id


async def allows_cloud(user_id: str) -> bool:
    """Whether "Allow Cloud Models" is on anywhere."""
    valves = [
        await Functions.get_user_valves_by_id_and_user_id(PIPE_ID, user_id),
        await Functions.get_user_valves_by_id_and_user_id(FILTER_ID, user_id),
        await Tools.get_user_valves_by_id_and_user_id(TOOLS_ID, user_id),
    ]
    return any((one or {}).get("allow_cloud_models") for one in valves)


async def has_memory(model: Json) -> bool:
    """Whether it is the pipe, or has the filter."""
    filter_ids = ((model.get("info") or {}).get("meta") or {}).get("filterIds") or []
    if underlying_id(model) == PIPE_ID or FILTER_ID in filter_ids:
        return True
    return (FILTER_ID, True) in map(tuple, await Functions.get_active_filter_ids())


async def memory_tools() -> set[str]:
    tools = await Tools.get_tool_by_id(TOOLS_ID)
    return {spec["name"] for spec in tools.specs} if tools else set()


def exposure_given(context: Json, question: str, *, is_screened: bool) -> Exposure:
    """An answer's exposure, by what the service gave. Memory is assumed if it does not say."""
    if context and context.get("holds_memory", True):
        return Exposure.MEMORY
    if context.get("reply") and Typed(question).may_show_memory:
        return Exposure.MEMORY
    return Exposure.SCREENED_CHAT if is_screened else Exposure.WHOLE_CHAT


async def mark_answer(metadata: Json, emit: Any, exposure: Exposure) -> None:
    """Marks a saved answer. Only the last status is shown, so the mark goes on a copy of that."""
    if not (emit and metadata.get("chat_id") and metadata.get("message_id")):
        return
    answer = await saved_message(metadata["chat_id"], metadata["message_id"])
    statuses = answer.get("statusHistory") or [{"done": True, "hidden": True}]
    if answer and all(status.get(EXPOSURE_MARK) != exposure for status in statuses):
        await emit({"type": "status", "data": statuses[-1] | {EXPOSURE_MARK: int(exposure)}})


async def screened(
    request: Any, user_id: str, metadata: Json, messages: list[Json]
) -> tuple[list[Json], str]:
    """The messages for a cloud model, and what to tell the owner if any is left out."""
    last = max((i for i, m in enumerate(messages) if m.get("role") == "user"), default=0)
    # After the question come this answer's own tool rounds, unless an older one is continued.
    is_continued = metadata.get("assistant_message_id") or messages[-1].get("role") == "assistant"
    end = len(messages) if is_continued else last
    answers = await earlier_answers(request, user_id, metadata, messages[:end])
    free = free_of_memory(answers)
    if not (count := len(answers) - len(free)):
        return messages, ""
    notice = f"Left out {count} earlier answer{'s' * (count > 1)} that may quote your memory"
    return with_only(messages[:end], free) + messages[end:], notice


async def earlier_answers(
    request: Any, user_id: str, metadata: Json, messages: list[Json]
) -> list[Answer]:
    chat_id = metadata.get("chat_id")
    if saved := chat_id and await Chats.get_messages_map_by_chat_id(chat_id):
        return await _saved_answers(request, saved, metadata)
    answers: list[Answer] = []
    question = ""
    for message in messages:
        if message.get("role") == "user":
            question = words_of(message)
        elif message.get("role") == "assistant":
            exposure = noted_exposure(request, user_id, question)
            calls = frozenset(call.get("id") for call in message.get("tool_calls") or [])
            answers.append(Answer(exposure, words_of(message), calls))
    return answers


async def _saved_answers(request: Any, saved: dict[str, Json], metadata: Json) -> list[Answer]:
    """The answers that lead to the question. Without a question, all."""
    chain = get_message_list(saved, metadata.get("user_message_id")) or list(saved.values())
    for name in ("regeneration_message_id", "assistant_message_id"):
        chain += [saved[metadata[name]]] if metadata.get(name) in saved else []
    tools, answers = await memory_tools(), []
    for message in chain:
        if message.get("role") != "assistant" or not (words_of(message) or message.get("output")):
            continue
        exposure = exposure_of(message, tools)
        if exposure is None:
            exposure = await _usual_exposure(request, message.get("model") or "")
        answers.append(Answer(exposure, words_of(message), frozenset(calls_in(message))))
    return answers


async def _usual_exposure(request: Any, model_id: str) -> Exposure:
    """The exposure of an unmarked answer, whose system message may have held memories."""
    model = request.app.state.MODELS.get(model_id) or {"id": model_id}
    is_given_memory = underlying_id(model) == PIPE_ID or (
        await has_memory(model) and await runs_locally(model, request)
    )
    return Exposure.MEMORY if is_given_memory else Exposure.WHOLE_CHAT
