"""
title: Oogway guard
description: Keeps answers that may quote your memory from cloud models, whichever you switch to.
"""

# Built from functions/src/guard.py by functions/build.py. Edit the sources.
import asyncio
import json
import logging
import re
import socket
import ssl
import uuid
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import IntEnum
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_network
from types import ModuleType
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode, urlsplit
from zoneinfo import ZoneInfo

import httpx
from fastapi import Request, Response
from fastapi.responses import PlainTextResponse, RedirectResponse
from open_webui.internal.db import get_async_db_context
from open_webui.models.access_grants import AccessGrants
from open_webui.models.chats import Chats
from open_webui.models.config import Config
from open_webui.models.folders import Folders
from open_webui.models.functions import Functions
from open_webui.models.shared_chats import SharedChat
from open_webui.models.tools import Tools
from open_webui.routers import chats as chat_routes
from open_webui.routers import tasks as task_routes
from open_webui.utils import chat as chat_calls
from open_webui.utils import middleware
from open_webui.utils.auth import get_optional_verified_user_from_request
from open_webui.utils.misc import get_message_list
from open_webui.utils.models import get_filtered_models
from pydantic import BaseModel, Field

Json = dict[str, Any]

log = logging.getLogger("oogway")
PIPE_ID, FILTER_ID, TOOLS_ID = "oogway", "oogway_memory", "oogway_tools"

# The same number as in the service's protocol.py.
PROTOCOL = 3
PATIENCE_SECONDS = 20
# For work that no chat waits for.
LONG_PATIENCE_SECONDS = 300
OLD_SERVICE = (
    "Oogway's service is older than the plugin. Update Oogway if you have not, and restart it."
)
RETRY_SECONDS = 3
_tasks: set[asyncio.Task[None]] = set()
# The service's limits.
MESSAGE_BYTES = 2_500_000
TURNS_A_REQUEST = 10_000
# Less than the service takes, so that it is done with them in time.
BYTES_OF_TURNS = 32_000_000
TOO_LONG = f"it is over the limit of {MESSAGE_BYTES / 1e6} MB"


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
        is_older = int(response.headers["Oogway-Protocol"]) < PROTOCOL
    # An answer without the header is some other program's, such as a proxy's.
    except (httpx.HTTPError, httpx.InvalidURL, KeyError, ValueError) as error:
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


def in_background(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Runs work without holding Open WebUI up."""
    task = asyncio.create_task(work)
    # The event loop keeps only a weak reference.
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task


def is_too_long(text: str) -> bool:
    return len(text.encode(errors="replace")) > MESSAGE_BYTES


def fitting_a_request(turns: list[Json], missed: list[str]) -> list[Json]:
    """The turns that fit, in their order. The missed ones are chosen first, then the latest."""
    room, chosen = BYTES_OF_TURNS, set[str]()
    by_need = sorted(turns, key=lambda turn: turn["id"] in missed)
    for turn in reversed(by_need):
        if len(chosen) < TURNS_A_REQUEST and (size := len(json.dumps(turn))) <= room:
            room -= size
            chosen.add(turn["id"])
    return [turn for turn in turns if turn["id"] in chosen]


class Pictures:
    """Swaps a chat's pictures for numbers and back, since the service only counts them."""

    def __init__(self) -> None:
        self._held: list[Any] = []

    def left_out(self, messages: list[Json]) -> list[Json]:
        return [message | _swapped(message, self._number) for message in messages]

    def put_back(self, messages: list[Json]) -> list[Json]:
        return [message | _swapped(message, self._picture) for message in messages]

    def _number(self, picture: Any) -> Json:
        self._held.append(picture)
        return {"held": len(self._held) - 1}

    def _picture(self, number: Json) -> Any:
        return self._held[number["held"]]


def _swapped(message: Json, swap: Callable[[Any], Any]) -> Json:
    """The message's lists, with each part that is not text exchanged."""
    return {
        name: [part if _is_text(part) else swap(part) for part in message[name]]
        for name in ("content", "images")
        if isinstance(message.get(name), list)
    }


def _is_text(part: Any) -> bool:
    return isinstance(part, dict) and isinstance(part.get("text"), str)


@dataclass(frozen=True)
class PluginPolicy:
    """What the plugin must know of a command, also while the service is down.

    functions/build.py copies this class, and every policy but the default, into the plugin.
    """

    # Its reply may quote memory, and so is kept from cloud models.
    shows_memory: bool = True
    # If the service missed it, it is run when the service is back.
    runs_late: bool = False
    # It may take minutes.
    is_slow: bool = False
    # What the plugin replies while the service is down. A model would claim to have obeyed.
    when_down: str | None = None
    # It makes the chat private, unless its argument matches this pattern.
    private_unless: str | None = None
    # It erases if its argument matches this pattern, and the plugin then erases Open WebUI's copy.
    erases_if: str | None = None


POLICIES = {
    "erase": PluginPolicy(
        is_slow=True, when_down="Nothing was erased.", erases_if="(?:confirm|yes)[.!]?"
    ),
    "help": PluginPolicy(shows_memory=False),
    "model": PluginPolicy(shows_memory=False),
    "models": PluginPolicy(shows_memory=False),
    "observatory": PluginPolicy(shows_memory=False),
    "private": PluginPolicy(when_down="", private_unless="off[.!]*"),
    "reference": PluginPolicy(shows_memory=False),
    "remember": PluginPolicy(runs_late=True),
}

SLASH_COMMAND = re.compile(r"\s*/(?P<name>[A-Za-z]+)(?:[:\s]|\Z)")
_AGAIN = "Type it again once memory is back."


class Typed:
    """A message of the owner's, read as a command. Any word after a slash is taken for one."""

    def __init__(self, text: str) -> None:
        slash = SLASH_COMMAND.match(text)
        self._name = slash["name"].lower() if slash else ""
        self._argument = text[slash.end() :].strip() if slash else ""
        self.policy = POLICIES.get(self._name, PluginPolicy())

    @property
    def may_show_memory(self) -> bool:
        return bool(self._name) and self.policy.shows_memory

    @property
    def is_lost_if_missed(self) -> bool:
        """Whether it is a command that the service will not run later."""
        return bool(self._name) and not self.policy.runs_late

    @property
    def erases(self) -> bool:
        return self.policy.erases_if is not None and self._matches(self.policy.erases_if)

    @property
    def makes_private(self) -> bool | None:
        """False if it ends privacy, and None if it has nothing to do with that."""
        unless = self.policy.private_unless
        return None if unless is None else not self._matches(unless)

    def reply_while_down(self, *, may_have_run: bool) -> str | None:
        """None if the model is to answer."""
        if self.erases and may_have_run:
            return (
                "I lost touch with my memory while it was erasing, so I cannot tell whether it "
                f"finished. It erases all or nothing. Send the same `/{self._name}` again: the "
                "preview shows what is still there."
            )
        if self.policy.when_down is None:
            return None
        not_run = f"`/{self._name}` was not run, because my memory is unavailable."
        not_private = (
            "What you say here while it is down will not be saved, but the chat is "
            "**not private yet**."
        )
        said = [not_run, self.policy.when_down, not_private if self.makes_private else "", _AGAIN]
        return " ".join(filter(None, said))

    def _matches(self, pattern: str) -> bool:
        return re.fullmatch(pattern, self._argument, re.IGNORECASE) is not None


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


# A status that is not shown. A temporary chat is only in the browser, which saves this with it.
_TICK = "✓"
UNSAVED_MARK = {"action": "oogway_temporary", "done": True, "hidden": True}


async def turn_facts(body: Json, user: Json, metadata: Json, *, keep_api_calls: bool) -> Json:
    """Who asks what, in which chat. `is_saved` tells whether Open WebUI holds the chat."""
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


def follows_private(messages: dict[str, Json], message_id: str) -> bool:
    """Whether the last `/private` before this message, on any branch, asked for privacy."""
    line: list[str] = []
    id: str | None = message_id
    while id and id in messages and id not in line:
        line.insert(0, id)
        id = messages[id].get("parentId")
    if not line:
        return False
    # Times are whole seconds, so along its own branch the order counts instead.
    sent = _time_of(messages[message_id])
    before = [m for other, m in messages.items() if other not in line and _time_of(m) < sent]
    before = sorted([*before, *(messages[id] for id in line)], key=_time_of)
    wishes = [Typed(words_of(m)).makes_private for m in before if m.get("role") == "user"]
    return next((wish for wish in reversed(wishes) if wish is not None), False)


def words_of(message: Json) -> str:
    if items := _spoken_items(message):
        return "\n".join(_said(item["content"]) for item in items)
    content = message.get("content")
    return _said(content) if isinstance(content, list) else content or ""


def rewrite(answer: Json, text: str) -> None:
    """Gives an answer new text. The browser shows its output, which is refilled line by line."""
    answer["content"] = text
    lines, items = text.split("\n"), _spoken_items(answer)
    for item in items:
        count = len(lines) if item is items[-1] else _said(item["content"]).count("\n") + 1
        item["content"] = [{"type": "output_text", "text": "\n".join(lines[:count])}]
        lines = lines[count:]


def origin_of(message: Json) -> str:
    """Who wrote a user message: timers and subagents write them too."""
    meta = message.get("meta") or {}
    return "automation" if meta.get("internal") or meta.get("automation_id") else "browser"


def forked_from(chat: Any) -> str | None:
    return (chat.meta or {}).get("forked_from") or (chat.chat or {}).get("originalChatId") or None


async def saved_message(chat_id: str, message_id: str | None) -> Json:
    return await Chats.get_message_by_id_and_message_id(chat_id, message_id) or {}


def unsaved_answers(chat: Any) -> dict[str, Json]:
    """The answers that Oogway gave while the chat was a temporary one."""
    messages = (chat.chat.get("history") or {}).get("messages") or {}
    return {
        id: message
        for id, message in messages.items()
        if message.get("parentId") in messages
        and UNSAVED_MARK in (message.get("statusHistory") or [])
    }


def source_name(source: Json) -> str:
    """Its name in the list under an answer. A tick opens it, since a phone shows only the start.

    Open WebUI draws a marker from a name's first 15 and last 10 characters. The spaces, which a
    page does not show, leave only the tick and the number there.
    """
    if not source["cited"]:
        return str(source["title"])
    number = f"source {source['marker']}"
    return f"{_TICK:<15}{source['title'].removesuffix(' · used')} ·{number:>10}"


def cited_by_key(answer: Json) -> dict[str, bool]:
    """Oogway's sources under an answer."""
    named = [card.get("source") or {} for card in answer.get("sources") or []]
    return {
        # Answers that were saved by an earlier release have a word in place of the tick.
        about["id"]: (name := str(about.get("name"))).startswith(_TICK) or name.endswith("· cited")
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


def reserved_tokens(body: Json, system_prompt: str = "") -> int:
    """Room for what reaches the model outside the messages."""
    return (len(json.dumps(body["tools"]) if body.get("tools") else "") + len(system_prompt)) // 3


def base_prompt(metadata: Json, role: str) -> str:
    """A prompt before attached files were put in. Open WebUI 0.11 has it under another name."""
    return metadata.get(f"base_{role}_prompt") or metadata.get(f"{role}_prompt") or ""


def source_ids(sources: list[Json] | None) -> list[str]:
    """The sources' ids, in the order in which Open WebUI numbers them."""
    ids = [
        (about or {}).get("source") or (source.get("source") or {}).get("id") or "N/A"
        for source in sources or []
        for about in (source.get("metadata") or [{}])[: len(source.get("document") or [])]
    ]
    return list(dict.fromkeys(ids))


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


def _time_of(message: Json) -> float:
    return message.get("timestamp") or 0


def _said(parts: list[Json]) -> str:
    return "".join(part.get("text") or "" for part in parts)


def _spoken_items(message: Json) -> list[Json]:
    """An answer's output without reasoning and tool calls."""
    items = [item for item in message.get("output") or [] if item.get("type") == "message"]
    return [item for item in items if _said(item.get("content") or []).strip()]


_MOST_NOTED = 10_000
# An item that was recalled, or a result of the tools where Open WebUI calls them for the model.
_MEMORY_SOURCES = ("oogway:", "oogway_tools/")
LEFT_OUT = "(This answer is left out, because it may quote the user's private memory.)"
# In an answer's status, which both Open WebUI and the browser keep with it.
EXPOSURE_MARK = "oogway_sight"
# Open WebUI ends the system message with this, once it has shortened a long chat.
_SUMMARY = "[CONVERSATION SUMMARY]"


class Exposure(IntEnum):
    """What the writer of an answer could read."""

    # The chat, less the answers that may quote memory.
    SCREENED_CHAT = 0
    WHOLE_CHAT = 1
    MEMORY = 2


@dataclass(frozen=True)
class Answer:
    exposure: Exposure
    words: str = ""
    call_ids: frozenset[str] = frozenset()


def note_exposure(request: Any, user_id: str, question: str, exposure: Exposure) -> None:
    """If a question is asked again, the widest exposure counts."""
    exposures, key = _exposures(request), hash((user_id, question.strip()))
    exposures[key] = max(exposure, exposures.pop(key, exposure))
    if len(exposures) > _MOST_NOTED:
        del exposures[next(iter(exposures))]


def noted_exposure(request: Any, user_id: str, question: str) -> Exposure:
    return Exposure(_exposures(request).get(hash((user_id, question.strip())), Exposure.WHOLE_CHAT))


def is_memory_source(card: Json) -> bool:
    source = card.get("source") or {}
    return str(source.get("id") or source.get("name")).startswith(_MEMORY_SOURCES)


def calls_in(answer: Json) -> dict[str, str]:
    """The names of the tools that a saved answer called, by the id of each call."""
    items = [item for item in answer.get("output") or [] if item.get("type") == "function_call"]
    return {item.get("call_id"): item.get("name") for item in items}


def exposure_of(answer: Json, memory_tools: set[str]) -> Exposure | None:
    """A saved answer's exposure, if what Open WebUI has saved with it tells."""
    if any(map(is_memory_source, answer.get("sources") or [])):
        return Exposure.MEMORY
    if memory_tools.intersection(calls_in(answer).values()):
        return Exposure.MEMORY
    statuses = answer.get("statusHistory") or []
    marks = [status.get(EXPOSURE_MARK) for status in statuses]
    # One that was continued has a mark for each part.
    return max((exposure for exposure in Exposure if exposure in marks), default=None)


def free_of_memory(answers: list[Answer]) -> list[Answer]:
    """The answers that cannot quote memory. Once one has had it, any that read that one may."""
    first = next(
        (i for i, one in enumerate(answers) if one.exposure == Exposure.MEMORY), len(answers)
    )
    return answers[:first] + [
        one for one in answers[first:] if one.exposure == Exposure.SCREENED_CHAT
    ]


def with_only(messages: list[Json], answers: list[Answer]) -> list[Json]:
    """The messages without what a model or a tool wrote, unless it is in one of these answers."""
    texts = [" ".join(answer.words.split()) for answer in answers]
    known_calls = {id for answer in answers for id in answer.call_ids}
    kept: list[Json] = []
    kept_calls: set[str] = set()
    for message in messages:
        content = message.get("content") or ""
        if message.get("role") == "assistant":
            calls = {call.get("id") for call in message.get("tool_calls") or []}
            words = " ".join(_plain_text(content).split())
            if calls <= known_calls and any(words in text for text in texts):
                kept_calls |= calls
                kept.append(
                    {k: message[k] for k in ("role", "content", "tool_calls") if k in message}
                )
            else:
                _mark_gap(kept)
        elif message.get("role") == "system" and _SUMMARY in (text := _plain_text(content)):
            kept.append(message | {"content": text.partition(_SUMMARY)[0]})
        elif message.get("role") != "tool" or message.get("tool_call_id") in kept_calls:
            kept.append(message)
    return kept


def _mark_gap(kept: list[Json]) -> None:
    last = kept[-1] if kept else {}
    # A command that he clicked was worded by Oogway, from memory.
    if last.get("role") == "user" and (
        command := SLASH_COMMAND.match(_plain_text(last["content"]))
    ):
        kept[-1] = last | {"content": f"/{command['name']}"}
    if last.get("content") != LEFT_OUT:
        kept.append({"role": "assistant", "content": LEFT_OUT})


def _plain_text(content: str | list[Json]) -> str:
    if isinstance(content, str):
        return content
    return "".join(part.get("text") or "" for part in content)


def _exposures(request: Any) -> dict[int, int]:
    """The notes, kept on the application since each function has its own copy of this module."""
    if not hasattr(request.app.state, "oogway_sights"):
        request.app.state.oogway_sights = {}
    exposures: dict[int, int] = request.app.state.oogway_sights
    return exposures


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


# Where Open WebUI keeps the addresses of its connections, and the options of each.
_OLLAMA_SETTINGS = ("ollama.base_urls", "ollama.api_configs")
_OPENAI_SETTINGS = ("openai.api_base_urls", "openai.api_configs")


def underlying_id(model: Json) -> str:
    """The id of the model that answers, since a workspace model is a preset over another."""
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


async def usable_models(request: Any, user: Any) -> dict[str, Json]:
    models = [
        model
        for model in request.app.state.MODELS.values()
        if not (model.get("pipe") or model.get("arena") or _only_embeds(model))
    ]
    return {model["id"]: model for model in await get_filtered_models(models, user)}


async def choose_base(
    request: Any, models: dict[str, Json], *preferred: str
) -> tuple[Json | None, list[str]]:
    """The first preferred model that exists, else a local one. Never a cloud model unasked."""
    wanted = [name for name in preferred if name]
    spare = [name for name, model in models.items() if model.get("owned_by") == "ollama"]
    for position, name in enumerate([*wanted, *spare]):
        model = models.get(name) or models.get(f"{name}:latest")
        if model and (position < len(wanted) or await runs_locally(model, request)):
            missing = position > 0 and wanted
            return model, [f"{wanted[0]} is not available, so {name} answers"] if missing else []
    return None, []


def _only_embeds(model: Json) -> bool:
    family = ((model.get("ollama") or {}).get("details") or {}).get("family") or ""
    return "bert" in family or "embed" in model["id"].lower()


async def _are_own(settings: tuple[str, str], numbers: list[int]) -> bool:
    stored = await Config.get_many(*settings)
    urls, options = stored.get(settings[0]) or [], stored.get(settings[1]) or {}
    return all(
        number < len(urls)
        and is_own_address(urls[number])
        and (options.get(str(number)) or {}).get("connection_type") != "external"
        for number in numbers
    )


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
