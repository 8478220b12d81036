"""
title: Oogway tools
description: Lets a model search your memory and propose to it. Needs a model with tool support.
"""

# Built from functions/src/toolkit.py by functions/build.py. Edit the sources.
import json
import socket
import ssl
import uuid
from datetime import UTC, datetime
from enum import IntEnum
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_network
from typing import Any, Literal, NamedTuple
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import httpx
from open_webui.models.access_grants import AccessGrants
from open_webui.models.chats import Chats
from open_webui.models.config import Config
from open_webui.models.folders import Folders
from pydantic import BaseModel, Field

Json = dict[str, Any]

# The same number as in the service's protocol.py. A service that sends none has 1.
PROTOCOL = 3
PATIENCE_SECONDS = 20
# For work that no chat waits for.
LONG_PATIENCE_SECONDS = 300
OLD_SERVICE = (
    "Oogway's service is older than the plugin. Update Oogway if you have not, and restart it."
)


class ServiceValves(BaseModel):
    service_url: str = Field(
        "http://127.0.0.1:8765", description="Where Open WebUI reaches the Oogway service."
    )
    token: str = Field(
        "",
        description="The service's token. `oogway install` fills it in.",
        json_schema_extra={"input": {"type": "password"}},
    )


class ServiceError(Exception):
    """The service gave no usable answer. The message says why, and what to do."""

    def __init__(self, message: str, status: int | None = None, *, was_sent: bool = True) -> None:
        super().__init__(message)
        self.status = status
        # Unless it was refused, or never arrived, the request may have been carried out.
        self.may_have_run = was_sent and (status is None or status >= 500)


@cache
def _tls() -> ssl.SSLContext:
    # Loading the certificates takes long enough to stall Open WebUI, so do it once.
    return ssl.create_default_context()


async def call_service(
    valves: ServiceValves, route: str, body: Json | None = None, patience: float = PATIENCE_SECONDS
) -> Json:
    headers = {
        "Authorization": f"Bearer {valves.token}".strip(),
        "Content-Type": "application/json",
        "Oogway-Protocol": str(PROTOCOL),
    }
    try:
        async with httpx.AsyncClient(
            timeout=httpx.Timeout(patience, connect=2), trust_env=False, verify=_tls()
        ) as http:
            response = await http.request(
                "GET" if body is None else "POST",
                f"{valves.service_url.rstrip('/')}/v1/{route}",
                # Escaped to ASCII, since a message can hold half of a surrogate pair.
                content=None if body is None else json.dumps(body, default=str),
                headers=headers,
            )
        answer: Json = response.json() if response.content else {}
        is_older = int(response.headers.get("Oogway-Protocol", 1)) < PROTOCOL
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        unsent = (httpx.ConnectError, httpx.ConnectTimeout, httpx.UnsupportedProtocol)
        raise ServiceError(
            f"Oogway does not answer at {valves.service_url}. Run `oogway doctor`.",
            was_sent=not isinstance(error, (*unsent, httpx.InvalidURL)),
        ) from error
    # This is how an older service refuses a route or a value that it does not know.
    if is_older and response.status_code in (404, 405, 422):
        raise ServiceError(f"{OLD_SERVICE} It said: {answer.get('detail')}", response.status_code)
    if not response.is_success:
        raise ServiceError(
            answer.get("detail") or f"HTTP {response.status_code}.", response.status_code
        )
    if is_older and route == "context":
        answer["notices"].insert(0, OLD_SERVICE)
    return answer


_OWN_NETWORKS = [
    ip_network(network)
    for network in (
        *("127.0.0.0/8", "0.0.0.0/32", "::1/128", "::/128", "169.254.0.0/16", "fe80::/10"),
        *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"),
        # Tailscale and its like.
        "100.64.0.0/10",
    )
]
# Those of home routers, Docker, Podman, Kubernetes and Tailscale.
_OWN_ENDINGS = (
    *(".localhost", ".local", ".localdomain", ".lan", ".home", ".home.arpa", ".internal"),
    *(".fritz.box", ".ts.net", ".svc"),
)


def is_own_address(url: str) -> bool:
    try:
        # As a client reads it, to which "。" is a dot too.
        host = (urlsplit(url.strip()).hostname or "").encode("idna").decode().removesuffix(".")
    except ValueError:
        return False
    if number := _as_ip_address(host):
        return any(number in network for network in _OWN_NETWORKS)
    is_bare = host.replace("-", "").replace("_", "").isalnum()
    return is_bare or host.endswith(_OWN_ENDINGS)


def _as_ip_address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        if ":" in host:
            return IPv6Address(host).ipv4_mapped or IPv6Address(host)
        # Also one that is written as a single number, and would pass for a name without a dot.
        return IPv4Address(socket.inet_aton(host))
    except (OSError, ValueError):
        return None


# A status that is not shown. A temporary chat is only in the browser, which saves this with it.
UNSAVED_MARK = {"action": "oogway_temporary", "done": True, "hidden": True}


def _said(parts: list[Json]) -> str:
    return "".join(part.get("text") or "" for part in parts)


def _spoken_items(message: Json) -> list[Json]:
    """An answer's output without reasoning and tool calls."""
    items = [item for item in message.get("output") or [] if item.get("type") == "message"]
    return [item for item in items if _said(item.get("content") or []).strip()]


def words_of(message: Json) -> str:
    if items := _spoken_items(message):
        return "\n".join(_said(item["content"]) for item in items)
    content = message.get("content")
    return _said(content) if isinstance(content, list) else content or ""


def rewrite(answer: Json, text: str) -> None:
    """The browser shows the output. New markers leave the lines as they were, so go by lines."""
    answer["content"] = text
    lines, items = text.split("\n"), _spoken_items(answer)
    for item in items:
        count = len(lines) if item is items[-1] else _said(item["content"]).count("\n") + 1
        item["content"] = [{"type": "output_text", "text": "\n".join(lines[:count])}]
        lines = lines[count:]


def origin_of(message: Json) -> str:
    """Timers and subagents write user messages too."""
    meta = message.get("meta") or {}
    return "automation" if meta.get("internal") or meta.get("automation_id") else "browser"


def forked_from(chat: Any) -> str | None:
    return (chat.meta or {}).get("forked_from") or (chat.chat or {}).get("originalChatId") or None


async def saved_message(chat_id: str, message_id: str | None) -> Json:
    return await Chats.get_message_by_id_and_message_id(chat_id, message_id) or {}


def unsaved_answers(chat: Any) -> dict[str, Json]:
    """Those that Oogway gave while the chat was a temporary one."""
    messages = (chat.chat.get("history") or {}).get("messages") or {}
    return {
        id: message
        for id, message in messages.items()
        if message.get("parentId") in messages
        and UNSAVED_MARK in (message.get("statusHistory") or [])
    }


def cited_by_key(answer: Json) -> dict[str, bool]:
    """Oogway's sources under an answer."""
    named = [card.get("source") or {} for card in answer.get("sources") or []]
    return {
        about["id"]: str(about.get("name")).endswith("· cited")
        for about in named
        if str(about.get("id")).startswith("oogway:")
    }


def moment(stamp: object) -> str | None:
    if not isinstance(stamp, int | float) or not 0 < stamp < 1e14:
        return None
    # Imported chats may count in milliseconds.
    return datetime.fromtimestamp(stamp / 1000 if stamp > 1e11 else stamp, UTC).isoformat()


def as_turn(message_id: str, message: Json) -> Json:
    stopped = any(item.get("status") == "incomplete" for item in message.get("output") or [])
    return {
        "id": message_id,
        "role": message["role"],
        "text": words_of(message),
        "parent_id": message.get("parentId") or None,
        "at": moment(message.get("timestamp")),
        "model": message.get("model"),
        "finished": not (stopped or message.get("error")),
    }


SWITCH_ID = "oogway_reference"
_MOST_TABS = 1000


class _Seen(NamedTuple):
    # The chat and its models.
    place: tuple[object, ...]
    question_id: object
    hold: bool | None


_last_seen: dict[str, _Seen] = {}


def switch_facts(metadata: Json) -> Json:
    """`hold_reference` is true while the switch is on, and false when it was just turned off."""
    is_on = SWITCH_ID in (metadata.get("filter_ids") or [])
    if not (tab := metadata.get("session_id")):
        return {"reference": is_on}
    place = (metadata.get("chat_id"), (metadata.get("user_message") or {}).get("models"))
    question_id, last = metadata.get("user_message_id"), _last_seen.pop(tab, None)
    hold = True if is_on else None
    if last and last.place == place and not is_on:
        # Models that answer side by side each bring the same question.
        was_on = last.hold or (last.hold is False and last.question_id == question_id)
        hold = False if was_on else None
    _last_seen[tab] = _Seen(place, question_id, hold)
    if len(_last_seen) > _MOST_TABS:
        del _last_seen[next(iter(_last_seen))]
    return {"reference": is_on, "hold_reference": hold}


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


_MOST_SIGHTS = 10_000


class Sight(IntEnum):
    # The chat, less the answers that may quote memory.
    SCREENED_CHAT = 0
    WHOLE_CHAT = 1
    MEMORY = 2


def note_sight(request: Any, user_id: str, question: str, sight: Sight) -> None:
    """If a question is asked again, the widest sight counts."""
    sights, key = _sights(request), hash((user_id, question.strip()))
    sights[key] = max(sight, sights.pop(key, sight))
    if len(sights) > _MOST_SIGHTS:
        del sights[next(iter(sights))]


def noted_sight(request: Any, user_id: str, question: str) -> Sight:
    return Sight(_sights(request).get(hash((user_id, question.strip())), Sight.WHOLE_CHAT))


def _sights(request: Any) -> dict[int, int]:
    """On the application, since each function has its own copy of this module."""
    if not hasattr(request.app.state, "oogway_sights"):
        request.app.state.oogway_sights = {}
    sights: dict[int, int] = request.app.state.oogway_sights
    return sights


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
        note_sight(request, user["id"], facts["user_text"], Sight.MEMORY)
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


class Tools(Toolkit):
    async def search_by_meaning(
        self, query: str, __user__: Any = None, __metadata__: Any = None, __request__: Any = None
    ) -> str:
        """
        Search the user's memories and earlier chats for what a question or topic is about.
        :param query: A question or a topic, in plain words.
        """
        return await self._call(
            "search_by_meaning", {"query": query}, __user__, __metadata__, __request__
        )

    async def search_by_words(
        self, words: str, __user__: Any = None, __metadata__: Any = None, __request__: Any = None
    ) -> str:
        """
        Find a name, number or phrase in memories and earlier chats, even if it is misspelt.
        :param words: A few words, all of which must occur.
        """
        return await self._call(
            "search_by_words", {"words": words}, __user__, __metadata__, __request__
        )

    async def search_by_date(
        self,
        start: str,
        end: str = "",
        words: str = "",
        __user__: Any = None,
        __metadata__: Any = None,
        __request__: Any = None,
    ) -> str:
        """
        List what was said on a day or in a period.
        :param start: YYYY-MM-DD, YYYY-MM, YYYY, today or yesterday.
        :param end: The last day of a longer period, in the same form.
        :param words: Only what has these words.
        """
        return await self._call(
            "search_by_date",
            {"start": start, "end": end, "words": words},
            __user__,
            __metadata__,
            __request__,
        )

    async def read_history(
        self, memory: str, __user__: Any = None, __metadata__: Any = None, __request__: Any = None
    ) -> str:
        """
        Read every version of a memory, with when and why it changed.
        :param memory: Its id, such as #12, or a few of its words.
        """
        return await self._call(
            "read_history", {"memory": memory}, __user__, __metadata__, __request__
        )

    async def follow_links(
        self, item: str, __user__: Any = None, __metadata__: Any = None, __request__: Any = None
    ) -> str:
        """
        See what a memory, a message or a named thing is linked to, and what it rests on.
        :param item: An id such as #12 or t34, or the name of a thing.
        """
        return await self._call("follow_links", {"item": item}, __user__, __metadata__, __request__)

    async def list_vocabulary(
        self, __user__: Any = None, __metadata__: Any = None, __request__: Any = None
    ) -> str:
        """
        List the relations, kinds, statuses, topics and named things in memory, with counts.
        """
        return await self._call("list_vocabulary", {}, __user__, __metadata__, __request__)

    async def read_reflections(
        self,
        kind: Literal[
            "all", "inner_thought", "curiosity_hook", "evaluation", "memory_write"
        ] = "all",
        __user__: Any = None,
        __metadata__: Any = None,
        __request__: Any = None,
    ) -> str:
        """
        Read the latest reflections that models have written.
        :param kind: Only this sort.
        """
        return await self._call(
            "read_reflections", {"kind": kind}, __user__, __metadata__, __request__
        )

    async def write_reflection(
        self,
        kind: Literal["inner_thought", "curiosity_hook", "evaluation", "memory_write"],
        text: str,
        __user__: Any = None,
        __metadata__: Any = None,
        __request__: Any = None,
    ) -> str:
        """
        Note a thought of your own for later. It is kept as yours, and never becomes a memory.
        :param kind: What sort of thought it is.
        :param text: The thought, in a few sentences.
        """
        return await self._call(
            "write_reflection", {"kind": kind, "text": text}, __user__, __metadata__, __request__
        )

    async def propose_memory(
        self,
        text: str,
        quote: str = "",
        kind: Literal[
            "fact", "rule", "plan", "preference", "identity", "event", "decision", "project_state"
        ] = "fact",
        status: Literal["durable", "hypothesis", "speculation"] = "durable",
        __user__: Any = None,
        __metadata__: Any = None,
        __request__: Any = None,
    ) -> str:
        """
        Suggest something to remember. It is not saved unless the user accepts it.
        :param text: One statement that stands alone, as the user would put it.
        :param quote: The user's exact words that say so. Leave it out if the idea is yours.
        :param kind: What sort of memory it is.
        :param status: durable, unless it is uncertain.
        """
        return await self._call(
            "propose_memory",
            {"text": text, "quote": quote, "kind": kind, "status": status},
            __user__,
            __metadata__,
            __request__,
        )

    async def propose_revision(
        self,
        memory: str,
        text: str,
        quote: str = "",
        reason: str = "",
        __user__: Any = None,
        __metadata__: Any = None,
        __request__: Any = None,
    ) -> str:
        """
        Suggest new words for a memory that is wrong or out of date. The user decides.
        :param memory: Its id, such as #12.
        :param text: The whole new statement.
        :param quote: The user's exact words that say so. Leave it out if the idea is yours.
        :param reason: Why it should change.
        """
        return await self._call(
            "propose_revision",
            {"memory": memory, "text": text, "quote": quote, "reason": reason},
            __user__,
            __metadata__,
            __request__,
        )

    async def propose_link(
        self,
        source: str,
        relation: Literal[
            "cooccurs",
            "synonym",
            "antonym",
            "entails",
            "evokes",
            "refers_to",
            "supports",
            "contradicts",
            "quotes",
            "hyperlink",
            "derives_from",
            "initiates",
            "stabilizes",
            "closes",
            "revises",
            "supersedes",
        ],
        target: str,
        reason: str = "",
        __user__: Any = None,
        __metadata__: Any = None,
        __request__: Any = None,
    ) -> str:
        """
        Suggest a link between two memories, messages or named things. The user decides.
        :param source: An id such as #12 or t34, or the name of a thing.
        :param relation: How source stands to target.
        :param target: The other id or name.
        :param reason: Why they belong together.
        """
        return await self._call(
            "propose_link",
            {"source": source, "relation": relation, "target": target, "reason": reason},
            __user__,
            __metadata__,
            __request__,
        )
