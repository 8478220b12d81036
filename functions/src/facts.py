"""Works out from Open WebUI what the service needs to know about a turn."""

import json
import uuid
from typing import Any
from zoneinfo import ZoneInfo

from open_webui.models.access_grants import AccessGrants
from open_webui.models.chats import Chats
from open_webui.models.config import Config
from open_webui.models.folders import Folders

from functions.src.client import Json
from functions.src.hosts import is_own_address
from functions.src.saved import forked_from, origin_of, saved_message, words_of
from functions.src.tabs import switch_facts

PIPE_ID, FILTER_ID, TOOLS_ID = "oogway", "oogway_memory", "oogway_tools"
# Where Open WebUI keeps the addresses of its connections, and the options of each.
_OLLAMA_SETTINGS = ("ollama.base_urls", "ollama.api_configs")
_OPENAI_SETTINGS = ("openai.api_base_urls", "openai.api_configs")


def underlying_id(model: Json) -> str:
    """A workspace model is a preset over another model."""
    return str((model.get("info") or {}).get("base_model_id") or model["id"])


async def model_facts(model: Json, request: Any) -> Json:
    return {"model": underlying_id(model), "model_is_local": await runs_locally(model, request)}


async def runs_locally(model: Json, request: Any) -> bool:
    """Open WebUI marks any Ollama connection as local, so the address has to agree."""
    name, state = underlying_id(model), request.app.state
    # The browser itself calls a direct connection, whose model may bear a local one's name.
    is_direct = getattr(request.state, "direct", False) and request.state.model["id"] == name
    base = state.MODELS.get(name) or {}
    if is_direct or base.get("connection_type") != "local" or name.endswith((":cloud", "-cloud")):
        return False
    if served := base.get("ollama"):
        # Each request goes to any one of the connections that have a model of this name.
        numbers = [*served["urls"], *(state.OLLAMA_MODELS.get(name) or {}).get("urls", [])]
        return not served.get("remote_host") and await _are_own(_OLLAMA_SETTINGS, numbers)
    return "urlIdx" in base and await _are_own(_OPENAI_SETTINGS, [base["urlIdx"]])


async def _are_own(settings: tuple[str, str], numbers: list[int]) -> bool:
    stored = await Config.get_many(*settings)
    urls, options = stored.get(settings[0]) or [], stored.get(settings[1]) or {}
    return all(
        number < len(urls)
        and is_own_address(urls[number])
        and (options.get(str(number)) or {}).get("connection_type") != "external"
        for number in numbers
    )


def reserved_tokens(body: Json, system_prompt: str = "") -> int:
    """Room for what reaches the model outside the messages."""
    return (len(json.dumps(body["tools"]) if body.get("tools") else "") + len(system_prompt)) // 3


def base_prompt(metadata: Json, role: str) -> str:
    """As it was before attached files were put in. Open WebUI 0.11 has it under another name."""
    return metadata.get(f"base_{role}_prompt") or metadata.get(f"{role}_prompt") or ""


def source_ids(sources: list[Json] | None) -> list[str]:
    """In the order in which Open WebUI numbers them."""
    ids = [
        (about or {}).get("source") or (source.get("source") or {}).get("id") or "N/A"
        for source in sources or []
        for about in (source.get("metadata") or [{}])[: len(source.get("document") or [])]
    ]
    return list(dict.fromkeys(ids))


async def turn_facts(body: Json, user: Json, metadata: Json, *, keep_api_calls: bool) -> Json:
    """`is_saved` tells whether Open WebUI holds the chat, so that it can be read again."""
    chat_id, question_id = metadata.get("chat_id") or "", metadata.get("user_message_id")
    facts = {
        "owner": user["id"],
        "owner_email": user.get("email"),
        "owner_name": user.get("name"),
        "chat_id": chat_id or f"api:{uuid.uuid4()}",
        **switch_facts(metadata),
        "timezone": _timezone(user, metadata),
        "shared": chat_id.startswith("channel:"),
        "signs_in": bool(chat_id),
        "is_saved": False,
    }
    question = metadata.get("user_message") or {}
    automated = metadata.get("automation_id") or metadata.get("internal")
    is_unsaved = not chat_id or chat_id.startswith(("temporary:", "local:", "channel:"))
    chat = None if is_unsaved else await Chats.get_chat_by_id(chat_id)
    if chat:
        facts["shared"] = await _others_can_read(chat, user["id"])
    if chat and question_id and metadata.get("message_id"):
        if question.get("id") != question_id:
            question = await saved_message(chat_id, question_id)
        return facts | {
            "is_saved": True,
            "origin": "automation" if automated else origin_of(question),
            "forked_from": forked_from(chat),
            "user_message_id": question_id,
            "parent_id": question.get("parentId") or None,
            "answer_id": metadata["message_id"],
            "user_text": words_of(question),
        }
    asked = [words_of(message) for message in body["messages"] if message.get("role") == "user"]
    facts["user_text"] = words_of(question) or base_prompt(metadata, "user") or "".join(asked[-1:])
    if not keep_api_calls or (chat_id and is_unsaved):
        return facts | {"temporary": True}
    return facts | {
        "origin": "automation" if automated else "api",
        "user_message_id": str(uuid.uuid4()),
        "answer_id": str(uuid.uuid4()),
    }


def _timezone(user: Json, metadata: Json) -> str | None:
    name = (metadata.get("variables") or {}).get("{{CURRENT_TIMEZONE}}") or user.get("timezone")
    try:
        return ZoneInfo(name).key if name else None
    except (KeyError, ValueError, OSError):
        return None


async def _others_can_read(chat: Any, user_id: str) -> bool:
    if chat.share_id or chat.user_id != user_id:
        return True
    folder_id, seen = chat.folder_id, set()
    while folder_id and folder_id not in seen:
        seen.add(folder_id)
        folder = await Folders.get_folder_by_id(folder_id)
        if folder is None:
            break
        grants = await AccessGrants.get_grants_by_resource("folder", folder_id)
        if grants or folder.user_id != user_id:
            return True
        folder_id = folder.parent_id
    return False
