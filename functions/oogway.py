"""
title: Oogway
description: A companion that remembers your chats, over whichever local model you pick.
"""

# Built from functions/src/pipe.py by functions/build.py. Edit the sources.
import asyncio
import hashlib
import json
import logging
import re
import socket
import ssl
import time
import uuid
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import IntEnum
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_network
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode, urlsplit
from zoneinfo import ZoneInfo

import httpx
from open_webui.env import DATA_DIR
from open_webui.internal.db import get_async_db_context
from open_webui.models.access_grants import AccessGrants
from open_webui.models.chat_messages import ChatMessage
from open_webui.models.chats import Chat, Chats
from open_webui.models.config import Config
from open_webui.models.feedbacks import Feedback, Feedbacks
from open_webui.models.folders import Folders
from open_webui.models.functions import Functions
from open_webui.models.shared_chats import SharedChat
from open_webui.models.tools import Tools
from open_webui.models.users import Users
from open_webui.socket.main import get_event_emitter
from open_webui.utils.chat import generate_chat_completion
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


ERASED = "[erased]"
# By field: what a message says, a name or an offer, and all else.
_KINDS = {
    **dict.fromkeys(("content", "text"), "said"),
    **dict.fromkeys(("title", "description", "followUps", "tags"), "label"),
    **dict.fromkeys(("originalContent", "reasoning", "thinking", "summary", "comment"), "aside"),
    **dict.fromkeys(("contextSummary", "context_summary", "output", "arguments"), "aside"),
    **dict.fromkeys(("document", "query", "queries", "code", "result", "embeds"), "aside"),
}
# Attached files and the chat's settings are not what was said.
_PASSED_OVER = ("files", "params", "user", "usage", "info")
# Half an offer or half a tag is of no use.
_WHOLE_OR_NOT_AT_ALL = ("followUps", "tags")
_STATUSES = ("statusHistory", "status_history")
_SPOKEN_TYPES = (None, "message", "text", "output_text")


class Piece(NamedTuple):
    message_id: str | None
    kind: str
    source: str | None
    text: str


class _Place(NamedTuple):
    message_id: str | None
    field: str = ""
    source: str | None = None
    is_aside: bool = False


def reworded(record: Json, reword: Callable[[Piece], str], message_id: str | None = None) -> Json:
    """The record with each of its texts passed through `reword`."""
    changed: Json = _reworded_value(record, reword, _Place(message_id))
    return changed


def pieces_in(record: Json, message_id: str | None = None) -> list[Piece]:
    found: list[Piece] = []

    def note(piece: Piece) -> str:
        found.append(piece)
        return piece.text

    reworded(record, note, message_id)
    return found


def messages_in(value: Any) -> Iterator[Json]:
    """Of the history, the flat list and any snapshot."""
    if isinstance(value, dict) and _is_a_message(value):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from messages_in(inner)


def _is_a_message(value: Json) -> bool:
    return "role" in value and isinstance(value.get("id"), str)


def _reworded_value(value: Any, reword: Callable[[Piece], str], place: _Place) -> Any:
    if isinstance(value, str):
        return _reworded_text(value, reword, place)
    if isinstance(value, list):
        pairs = [(old, _reworded_value(old, reword, place)) for old in value]
        is_brittle = place.field in _WHOLE_OR_NOT_AT_ALL or place.field in _STATUSES
        return [new for old, new in pairs if new == old or not is_brittle]
    if not isinstance(value, dict):
        return value
    if place.message_id is None and _is_a_message(value):
        place = _Place(value["id"])
    elif place.field == "sources":
        about = value.get("source")
        place = place._replace(source=str(about.get("id")) if isinstance(about, dict) else "")
    elif value.get("type") not in _SPOKEN_TYPES:
        place = place._replace(is_aside=True)
    return {
        field: inner
        if field in _PASSED_OVER
        else _reworded_value(inner, reword, place._replace(field=field))
        for field, inner in value.items()
    }


def _reworded_text(text: str, reword: Callable[[Piece], str], place: _Place) -> str:
    is_a_name = place.source is not None and place.field == "name"
    kind = "label" if is_a_name else _KINDS.get(place.field)
    if not (kind and text.strip()):
        return text
    kind = "aside" if kind == "said" and (place.is_aside or place.source is not None) else kind
    new = reword(Piece(place.message_id, kind, place.source, text))
    # A tool call is replayed to the model, and must stay JSON.
    return "{}" if place.field == "arguments" and new != text else new


# For each owner, the ids of the erasures that have reached all his chats.
REACHED = DATA_DIR / "oogway" / "erasures"
# The columns with text. A thumb keeps a snapshot of the whole chat, as sharing does.
_COLUMNS = {
    Chat: ("title", "chat", "summary", "tasks", "meta"),
    ChatMessage: (
        *("content", "output", "sources", "embeds", "meta"),
        *("status_history", "error", "context_summary"),
    ),
    SharedChat: ("title", "chat"),
    Feedback: ("data", "meta", "snapshot"),
}
_CHARACTERS_A_REQUEST = 1_000_000
_COMMAND_CHARACTERS = 300

# By erasures, so that trying again for one chat does not read all the others again.
_done_so_far: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)


class _Record(NamedTuple):
    table: Any
    id: str
    message_id: str | None
    columns: Json


async def reach_all_chats(valves: ServiceValves, owner: str, but_reload: str = "") -> int | None:
    """Applies the erasures that are still due. Returns how many chats changed; None without any."""
    erasures = await _erasures(valves, owner)
    note = REACHED / hashlib.sha256(owner.encode()).hexdigest()
    reached = note.read_text().split() if note.exists() else []
    if not (new := [id for id in erasures if id not in reached]):
        return None
    async with get_async_db_context() as session:
        ids = Chat.__table__.select().with_only_columns(Chat.id).where(Chat.user_id == owner)
        chat_ids = list(await session.scalars(ids.order_by(Chat.updated_at.desc())))
    thumbs = await _thumbs(owner)
    changed, failure, done = 0, None, _done_so_far[tuple(new)]
    # A thumb outlives its chat.
    for chat_id in [id for id in dict.fromkeys([*chat_ids, *thumbs]) if id not in done]:
        try:
            if await _reach(valves, owner, chat_id, new, thumbs[chat_id], with_names=True):
                changed += 1
                await show_anew(owner, chat_id, is_answering=chat_id == but_reload)
            done.add(chat_id)
        except Exception as error:
            if isinstance(error, ServiceError) and error.status is None:
                raise
            log.exception("Could not erase from the chat %s", chat_id)
            failure = error
    if failure:
        raise failure
    REACHED.mkdir(parents=True, exist_ok=True)
    note.write_text("\n".join(erasures))
    _done_so_far.pop(tuple(new), None)
    return changed


async def reach_again(valves: ServiceValves, owner: str, chat_id: str) -> None:
    """Applies the erasures again after a tab has saved a chat. Its title stays as it is."""
    if erasures := await _erasures(valves, owner):
        thumbs = (await _thumbs(owner))[chat_id]
        if await _reach(valves, owner, chat_id, erasures, thumbs, with_names=False):
            await show_anew(owner, chat_id)


async def show_anew(owner: str, chat_id: str, *, is_answering: bool = False) -> None:
    """Has the owner's open tabs read the chat and its title again."""
    for event in ("chat:list",) if is_answering else ("chat:list", "chat:reload"):
        await tell_tabs(owner, chat_id, None, {"type": event})


async def tell_tabs(owner: str, chat_id: str, message_id: str | None, event: Json) -> None:
    about = {"user_id": owner, "chat_id": chat_id, "message_id": message_id}
    emit = await get_event_emitter(about, update_db=False)
    await emit(event)


async def _erasures(valves: ServiceValves, owner: str) -> list[str]:
    return list((await call_service(valves, f"erasures?owner={quote(owner)}"))["ids"])


async def _thumbs(owner: str) -> defaultdict[str, list[str]]:
    """Their ids, by chat."""
    found = defaultdict(list)
    query = Feedback.__table__.select().with_only_columns(Feedback.id, Feedback.meta)
    async with get_async_db_context() as session:
        for id, meta in await session.execute(query.where(Feedback.user_id == owner)):
            if isinstance(meta, dict) and isinstance(meta.get("chat_id"), str):
                found[meta["chat_id"]].append(id)
    return found


async def _reach(
    valves: ServiceValves,
    owner: str,
    chat_id: str,
    erasures: list[str],
    thumbs: list[str],
    *,
    with_names: bool,
) -> bool:
    """Whether anything changed."""
    own = (Chat.id == chat_id) & (Chat.user_id == owner)
    async with get_async_db_context() as session:
        chat = (await session.execute(Chat.__table__.select().where(own))).first()
        records = await _records(session, chat_id if chat else None, thumbs)
    about = {
        "owner": owner,
        "erasures": erasures,
        "chat_id": chat_id,
        "forked_from": forked_from(chat) if chat else None,
        "made_at": moment(chat.created_at if chat else None) or moment(1),
        "messages": _outline(records),
    }
    pieces = dict.fromkeys(p for r in records for p in pieces_in(r.columns, r.message_id))
    wanted = [p for p in pieces if with_names or p.message_id or p.kind != "label"]
    texts: dict[Piece, str] = {}
    for batch in _batches(wanted):
        body = about | {"pieces": [piece._asdict() for piece in batch]}
        left = (await call_service(valves, "erasures/copy", body, LONG_PATIENCE_SECONDS))["texts"]
        texts |= {piece: text for piece, text in zip(batch, left, strict=True) if text is not None}
    if not texts:
        return False
    async with get_async_db_context() as session:
        # This takes the chat's lock, so that an answer that is being saved is not overwritten.
        await session.execute(Chat.__table__.update().where(own).values(user_id=owner))
        for table, id, message_id, old in await _records(session, chat and chat_id, thumbs):
            new = reworded(old, lambda piece: texts.get(piece, piece.text), message_id)
            if values := {name: value for name, value in new.items() if value != old[name]}:
                await session.execute(table.__table__.update().where(table.id == id).values(values))
        await session.commit()
    if chat and with_names:
        await Chats.delete_orphan_tags_for_user((chat.meta or {}).get("tags") or [], owner)
    return True


async def _records(session: Any, chat_id: str | None, thumbs: list[str]) -> list[_Record]:
    conditions = {Feedback: Feedback.id.in_(thumbs)} if thumbs else {}
    if chat_id:
        of_chat = {table: table.chat_id == chat_id for table in (ChatMessage, SharedChat)}
        conditions = {Chat: Chat.id == chat_id} | of_chat | conditions
    found = []
    for table, condition in conditions.items():
        for row in (await session.execute(table.__table__.select().where(condition))).mappings():
            message_id = row["id"].removeprefix(f"{chat_id}-") if table is ChatMessage else None
            columns = {name: row[name] for name in _COLUMNS[table] if name in row}
            found.append(_Record(table, row["id"], message_id, columns))
    return found


def _outline(records: list[_Record]) -> list[Json]:
    outline: dict[str, Json] = {}
    whole = [record.columns for record in records if record.message_id is None]
    for message in messages_in(whole):
        said = words_of(message) if message["role"] == "user" else ""
        parent_id = message.get("parentId")
        # The flat list may lack what the history has.
        if not outline.get(message["id"], {}).get("parent_id"):
            outline[message["id"]] = {
                "id": message["id"],
                "parent_id": parent_id if isinstance(parent_id, str) else None,
                "at": moment(message.get("timestamp")),
                "opening": str(said)[:_COMMAND_CHARACTERS],
            }
    return list(outline.values())


def _batches(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """The texts of one message stay together, and those of the chat go with its first."""
    by_message = defaultdict(list)
    for piece in pieces:
        by_message[piece.message_id].append(piece)
    batch, size = by_message.pop(None, []), 0
    for some in by_message.values():
        if size > _CHARACTERS_A_REQUEST:
            yield batch
            batch, size = [], 0
        batch += some
        size += len(json.dumps(some))
    if batch:
        yield batch


OUTBOX = Path(DATA_DIR) / "oogway" / "outbox"
# A turn that has been open for longer was abandoned.
LONGEST_TURN_SECONDS = 6 * 3600
_SPEAKERS = ("user", "assistant")


def open_ticket(order: Json) -> Path | None:
    ticket = OUTBOX / f"{time.time_ns()}-{uuid.uuid4().hex}.open"
    try:
        OUTBOX.mkdir(parents=True, exist_ok=True)
        ticket.touch(mode=0o600)
        ticket.write_text(json.dumps(order))
    except OSError:
        log.exception("Cannot write to the outbox")
        return None
    return ticket


def make_due(ticket: Path) -> None:
    with suppress(FileNotFoundError):
        ticket.rename(ticket.with_suffix(".due"))


def post_ticket(order: Json) -> bool:
    """Writes a ticket that is due at once. False if it could not be written."""
    if ticket := open_ticket(order):
        make_due(ticket)
    return ticket is not None


def note_change(chat_id: str | None, **more: object) -> None:
    if chat_id:
        post_ticket({"chat_id": chat_id, "owner": None, "missed": [], "origin": "browser"} | more)


def read_ticket(ticket: Path) -> Json:
    """Empty if another courier took it, or a crash cut it short."""
    try:
        return dict(json.loads(ticket.read_text()))
    except (FileNotFoundError, ValueError):
        return {}


def answering_chats() -> set[str]:
    found = set()
    for ticket in OUTBOX.glob("*.open"):
        if abs(time.time() - int(ticket.name.partition("-")[0]) / 1e9) > LONGEST_TURN_SECONDS:
            make_due(ticket)
        elif chat_id := read_ticket(ticket).get("chat_id"):
            found.add(chat_id)
    return found


def has_erasure_waiting(owner: str) -> bool:
    return any(read_ticket(ticket).get("erasures_of") == owner for ticket in OUTBOX.glob("*.due"))


def rated_answer(meta: Json | None) -> Json | None:
    """The ids of a rated answer. None if a script wrote ids that the service would refuse."""
    ids = {"chat_id": (meta or {}).get("chat_id"), "answer_id": (meta or {}).get("message_id")}
    are_ids = all(isinstance(id, str) and re.fullmatch(r"[!-~]{1,200}", id) for id in ids.values())
    return ids if are_ids else None


class Courier:
    """Tries the due tickets, oldest first, until none is left."""

    def __init__(self, valves: Callable[[], ServiceValves]) -> None:
        self._valves = valves
        self._task: asyncio.Task[None] | None = None

    def wake(self) -> None:
        if self._task is None or self._task.done():
            self._task = in_background(self._run())

    async def _run(self) -> None:
        while due := sorted(OUTBOX.glob("*.due")):
            try:
                await call_service(self._valves(), "status")
            except ServiceError:
                await asyncio.sleep(RETRY_SECONDS)
                continue
            if not all([await self._try(ticket) for ticket in due]):
                await asyncio.sleep(RETRY_SECONDS)

    async def _try(self, ticket: Path) -> bool:
        order = read_ticket(ticket)
        # An edit waits for the chat's running answer, whose markers are not final yet.
        if order.get("missed") == [] and order["chat_id"] in answering_chats():
            return False
        try:
            if order.get("feedback_id"):
                await self._deliver_thumb(order["feedback_id"])
            elif "erasures_of" in order:
                await reach_all_chats(self._valves(), order["erasures_of"])
            elif "exchange" in order:
                await call_service(self._valves(), "catch-up", order["exchange"])
            elif order:
                await self._deliver(order)
        except Exception:
            log.exception("Could not deliver %s; it stays in the outbox", ticket.name)
            return False
        ticket.unlink(missing_ok=True)
        return True

    async def _deliver_thumb(self, feedback_id: str) -> None:
        """It is read only now, so that the last of several is the one that counts."""
        feedback = await Feedbacks.get_feedback_by_id(feedback_id)
        if not feedback or not (rated := rated_answer(feedback.meta)):
            return
        thumb = {"1": "up", "-1": "down"}.get(str((feedback.data or {}).get("rating")))
        body = {"owner": feedback.user_id, "thumb": thumb}
        await call_service(self._valves(), "outcomes", body | rated)
        await reach_again(self._valves(), feedback.user_id, rated["chat_id"])

    async def _deliver(self, order: Json) -> None:
        chat = await Chats.get_chat_by_id(order["chat_id"])
        user = chat and await Users.get_user_by_id(order["owner"] or chat.user_id)
        if not user:
            return
        where = {"owner": user.id, "chat_id": chat.id}
        if not order["missed"]:
            await reach_again(self._valves(), chat.user_id, chat.id)
        messages = await Chats.get_messages_map_by_chat_id(chat.id) or {}
        if order["missed"] and follows_private(messages, order["missed"][0]):
            return
        unsaved = unsaved_answers(chat) if order.get("was_temporary") else {}
        # A `/private` that still stood when the chat was saved holds for all of it.
        if unsaved and follows_private(messages, chat.chat["history"].get("currentId")):
            await _toast(chat, "Oogway has not saved this chat, because of /private.")
            return
        unsaved = {id: a for id, a in unsaved.items() if not follows_private(messages, id)}
        missed = order["missed"] or [i for id, a in unsaved.items() for i in (a["parentId"], id)]
        # The whole chat goes along, so that a secret from one message is found in the others.
        in_order = _parents_first(messages)
        turns = [as_turn(*pair) for pair in in_order if pair[1].get("role") in _SPEAKERS]
        body = where | {"owner_email": user.email, "owner_name": user.name, "missed": missed}
        body |= {"forked_from": forked_from(chat), "origin": order["origin"]}
        body["turns"] = fitting_a_request(turns, missed)
        await call_service(self._valves(), "catch-up", body)
        for id, answer in unsaved.items():
            if sources := cited_by_key(answer):
                given = where | {"answer_id": id, "sources": sources}
                await call_service(self._valves(), "chats/turns/sources", given)
        if unsaved:
            await _toast(chat, "Oogway has saved this chat too.")
        if order.get("may_have_lost"):
            await self._deliver_deletions(where)

    async def _deliver_deletions(self, where: Json) -> None:
        """The archive is asked first, so that a message sent meanwhile is not taken for lost."""
        archived = (await call_service(self._valves(), f"chats/turns?{urlencode(where)}"))["ids"]
        chat = await Chats.get_chat_by_id(where["chat_id"]) if archived else None
        held = ((chat.chat.get("history") if chat else None) or {}).get("messages")
        if held is not None and (ids := [id for id in archived if id not in held]):
            told = await call_service(self._valves(), "chats/turns/deleted", where | {"ids": ids})
            for notice in told["notices"]:
                await _toast(chat, notice)


def _parents_first(messages: dict[str, Json]) -> list[tuple[str, Json]]:
    """Orders the messages: Open WebUI gives no order, and times of whole seconds may tie."""
    ordered: dict[str, Json] = {}
    for id in sorted(messages, key=lambda id: moment(messages[id].get("timestamp")) or ""):
        line: dict[str, Json] = {}
        at: str | None = id
        while at and at in messages and at not in ordered and at not in line:
            line[at] = messages[at]
            at = messages[at].get("parentId")
        ordered |= reversed(line.items())
    return list(ordered.items())


async def _toast(chat: Any, text: str) -> None:
    """Open WebUI shows one only for a message of the chat that is open."""
    last = (chat.chat.get("history") or {}).get("currentId")
    event = {"type": "notification", "data": {"type": "info", "content": text}}
    await tell_tabs(chat.user_id, chat.id, last, event)


Emitter = Callable[[Json], Awaitable[None]] | None
UNAVAILABLE = (
    "(Your long-term memory is unavailable right now. If asked about earlier chats, or to "
    "remember something, say so. Do not guess.)"
)
_COPY_WAITS = "Open WebUI's own copy of your chats still holds what you erased"
_SLOW_COMMAND_SECONDS = 3600


class CloudValves(BaseModel):
    allow_cloud_models: bool = Field(
        False, description="Also send my memory to models that do not run on this machine."
    )


def turns_of(request: Any) -> dict[str | None, "Turn"]:
    """The request's turns by answer id. Metadata would not do: each tool round gets a new copy."""
    if not hasattr(request.state, "oogway_turns"):
        request.state.oogway_turns = {}
    turns: dict[str | None, Turn] = request.state.oogway_turns
    return turns


class Turn:
    def __init__(self, facts: Json, valves: ServiceValves, courier: Courier, emit: Emitter) -> None:
        self.is_saved: bool = facts.pop("is_saved")
        self.facts = facts
        # What the service last gave; empty if it could not be reached.
        self.context: Json = {}
        # The answer to a command, which takes the place of the model's.
        self.reply: str | None = None
        # Set by the filter, whose outlet can change the text that is shown.
        self.has_outlet = False
        # What the model has said in all tool rounds so far.
        self.spoken: list[str] = []
        self._valves, self._courier, self._emit = valves, courier, emit
        self._notes = ""
        self._shown: list[str] = []
        self.notices: list[str] = []
        self._final_text: str | None = None
        self._ticket: Path | None = None
        if self.is_saved:
            ids = [facts["user_message_id"], facts["answer_id"]]
            order = {name: facts[name] for name in ("chat_id", "owner", "origin")}
            self._ticket = open_ticket(order | {"missed": ids})
        # Open WebUI keeps nothing of an exchange over the API. The installer's check is none.
        self._is_only_here = False
        self._asked_at = datetime.now(UTC).isoformat()
        self._is_marked = self._is_delivered = False
        self._erasure: _Erasure | None = None
        self._typed = Typed(facts["user_text"])
        if self._typed.erases:
            self._erasure = _Erasure(
                valves, facts["owner"], facts["chat_id"] if self.is_saved else ""
            )
        # Stop and a model's failure skip every later hook, but they do end this task.
        if task := asyncio.current_task():
            task.add_done_callback(lambda _: in_background(self._after_all()))

    async def prepare(self, messages: list[Json], metadata: Json, about_model: Json) -> list[Json]:
        """The messages with identity and memory. Runs again before every tool round."""
        messages = [_without(message, self._notes) for message in messages]
        self.facts |= about_model
        self._is_only_here = not (self.is_saved or self.facts.get("temporary"))
        saved = await self._saved_answer()
        self._shown = source_ids([*(metadata.get("sources") or []), *(saved.get("sources") or [])])
        pictures = Pictures()
        request = self.facts | {"messages": pictures.left_out(messages), "shown": self._shown}
        await self._announce()
        patience = _SLOW_COMMAND_SECONDS if self._typed.policy.is_slow else PATIENCE_SECONDS
        try:
            self.context = await call_service(self._valves, "context", request, patience)
        except ServiceError as error:
            self.context, self._notes = {}, UNAVAILABLE
            # What the service refuses now, it would refuse later.
            self._is_only_here &= error.status not in (413, 422)
            is_in_doubt = self._erasure is not None and error.may_have_run
            self.reply = self._typed.reply_while_down(may_have_run=error.may_have_run)
            fate = "" if is_in_doubt else await self._fate()
            await self.report([f"Memory is unavailable.{fate} {error}"])
            return _with_note(messages, UNAVAILABLE)
        self._notes, self.reply = self.context["notes"], self.context["reply"]
        if self._erasure and self.reply is not None:
            self.reply += await self._erasure.reach_the_copy()
        waits = [_COPY_WAITS] if has_erasure_waiting(self.facts["owner"]) else []
        await self.report([*self.context["notices"], *waits])
        if self._erasure and not self.notices and self._emit:
            await self._emit({"type": "status", "data": {"done": True, "hidden": True}})
        return pictures.put_back(self.context["messages"])

    async def finish(self, text: str, *, finished: bool = True) -> str:
        """Archive the answer, show its sources, and return it with its final markers."""
        if self._final_text is None:
            self._final_text = text
            try:
                self._is_delivered = await self._settle(text, finished)
            finally:
                self._close_ticket()
            await self._offer()
        return self._final_text

    async def before_the_end(self, chunk: str | bytes) -> str:
        """An API client has no status line, so a chunk tells it of an exchange that was missed."""
        is_last = chunk.strip() in ("data: [DONE]", b"data: [DONE]")
        if not is_last or self.facts.get("origin") != "api":
            return ""
        await asyncio.shield(in_background(self._finish_spoken()))
        told = {"id": self.facts["answer_id"], "object": "chat.completion.chunk"}
        told |= {"created": int(time.time()), "model": self.facts["model"]}
        told |= {"choices": [{"index": 0, "delta": {}}], "oogway_notices": self.notices}
        return "" if self._is_delivered else f"data: {json.dumps(told)}\n\n"

    async def _finish_spoken(self) -> None:
        await self.finish("".join(self.spoken))

    async def report(self, notices: list[str]) -> None:
        """Open WebUI shows only the latest status, so each one repeats those before it."""
        new = [notice for notice in notices if notice not in self.notices]
        self.notices += new
        if new and self._emit:
            status = {"description": " · ".join(self.notices), "done": True}
            await self._emit({"type": "status", "data": status})

    async def _announce(self) -> None:
        if self._emit and self.facts.get("temporary") and not self._is_marked:
            self._is_marked = self.facts["chat_id"].startswith(("temporary:", "local:"))
            if self._is_marked:
                await self._emit({"type": "status", "data": UNSAVED_MARK})
        if self._emit and self._erasure:
            status = {"description": "Erasing. This can take a few minutes", "done": False}
            await self._emit({"type": "status", "data": status})

    def _keep_for_later(self, answer: Json | None = None) -> bool:
        """Puts an exchange over the API into the outbox. False if it cannot be kept."""
        facts, question_id = self.facts, self.facts["user_message_id"]
        turns = [{"id": question_id, "role": "user", "text": facts["user_text"]}]
        turns[0]["at"] = self._asked_at
        if any(is_too_long(turn["text"]) for turn in (turns[0], answer) if turn):
            return False
        if answer:
            about = {"id": facts["answer_id"], "role": "assistant", "parent_id": question_id}
            about |= {"model": facts.get("model"), "at": datetime.now(UTC).isoformat()}
            turns.append(about | answer)
        names = ("owner", "owner_email", "owner_name", "chat_id", "origin")
        exchange = {name: facts[name] for name in names} | {"turns": turns}
        is_kept = post_ticket({"exchange": exchange | {"missed": [turn["id"] for turn in turns]}})
        self._courier.wake()
        return is_kept

    def _is_a_command(self) -> bool:
        return bool(self.reply) or self._typed.is_lost_if_missed

    async def _fate(self) -> str:
        """What becomes of a message that the service has missed."""
        if self._is_a_command():
            return " The command was not run."
        if self.facts.get("temporary"):
            return ""
        messages = await Chats.get_messages_map_by_chat_id(self.facts["chat_id"]) or {}
        if follows_private(messages, self.facts["user_message_id"]):
            return " This exchange will not be saved, because of /private."
        if is_too_long(self.facts["user_text"]):
            return f" This message will not be saved: {TOO_LONG}."
        # The question goes in at once, since the model may fail too.
        if self._ticket or (self._is_only_here and self._keep_for_later()):
            return " This exchange will be saved later."
        return " This exchange will not be saved."

    async def _settle(self, text: str, finished: bool) -> bool:
        if self.reply is not None:
            self._final_text = self.reply
            return True
        answer = {"text": text, "finished": finished}
        if not self.context:
            if self._is_only_here and not self._is_a_command() and not self._keep_for_later(answer):
                await self.report(["This answer was not saved"])
            return False
        if self.is_saved:
            self._shown = source_ids((await self._saved_answer()).get("sources"))
        request = self.facts | answer | {"shown": self._shown}
        request |= {"trail_id": self.context["trail_id"], "sources": self.context["sources"]}
        request["portrait"] = self.context.get("portrait", [])
        route = "citations" if self.facts.get("temporary") else "exchanges"
        try:
            settled = await call_service(self._valves, route, request)
        except ServiceError as error:
            await self._show(self.context["sources"])
            if is_too_long(text) and route == "exchanges":
                await self.report([f"This answer was not saved: {TOO_LONG}"])
            elif self._ticket or (self._is_only_here and self._keep_for_later(answer)):
                await self.report([f"This answer will be saved later. {error}"])
            elif route == "exchanges" and self.facts.get("user_message_id"):
                await self.report([f"This answer was not saved. {error}"])
            return False
        self._final_text = settled["text"]
        await self._show(settled["sources"])
        await self.report(settled["notices"])
        return True

    async def _after_all(self) -> None:
        if self.is_saved and self._final_text is None:
            await self._finish_from_saved()
        else:
            # Open WebUI's own follow-ups, where they are on, have just taken the offers' place.
            await self._offer()
        if self._erasure:
            await self._erasure.end()
            self._courier.wake()

    async def _offer(self) -> None:
        """Show the messages that the owner can send with one click."""
        if not (offers := self.context.get("offers")):
            return
        if self.is_saved and (await self._saved_answer()).get("followUps") != offers:
            await self._change_saved_answer({"followUps": offers})
        if self._emit:
            await self._emit({"type": "chat:message:follow_ups", "data": {"follow_ups": offers}})

    async def _finish_from_saved(self) -> None:
        answer = {"role": "assistant"} | await self._saved_answer()
        said = as_turn("", answer)
        final = await self.finish(said["text"], finished=said["finished"])
        if final != said["text"] and self._emit:
            rewrite(answer, final)
            change: Json = {name: answer[name] for name in ("content", "output") if name in answer}
            await self._change_saved_answer(change)
            shown = {"messages": [change | {"id": self.facts["answer_id"]}]}
            await self._emit({"type": "chat:outlet", "data": shown})

    async def _change_saved_answer(self, change: Json) -> None:
        await Chats.upsert_message_to_chat_by_id_and_message_id(
            self.facts["chat_id"], self.facts["answer_id"], change
        )

    async def _saved_answer(self) -> Json:
        if not self.is_saved:
            return {}
        return await saved_message(self.facts["chat_id"], self.facts["answer_id"])

    async def _show(self, sources: list[Json]) -> None:
        cards = {
            source["key"]: {
                "source": {"id": source["key"], "name": source_name(source)},
                "document": [source["markdown"]],
                "metadata": [{"source": source["key"]}],
            }
            # Open WebUI numbers them as they come.
            for source in sorted(sources, key=lambda source: source["marker"])
        }
        if cards.keys() & self._shown and self.is_saved:
            # A continued answer has these already, and may only now have cited them.
            old = (await self._saved_answer()).get("sources") or []
            new = [cards.get((card.get("source") or {}).get("id"), card) for card in old]
            await self._change_saved_answer({"sources": new})
        for key, card in cards.items():
            if self._emit and key not in self._shown:
                await self._emit({"type": "source", "data": card})

    def _close_ticket(self) -> None:
        if self._ticket and self._is_delivered:
            self._ticket.unlink(missing_ok=True)
        elif self._ticket:
            make_due(self._ticket)
        self._courier.wake()


class _Erasure:
    """The plugin's part in a confirmed erasure: Open WebUI's own copy, and the report on it."""

    def __init__(self, valves: ServiceValves, owner: str, chat_id: str) -> None:
        """`chat_id` is empty where Open WebUI has not saved the chat."""
        self._valves, self._owner, self._chat_id = valves, owner, chat_id
        # Written before the service is asked, so that no outage or restart can come between.
        self._ticket = open_ticket({"erasures_of": owner})
        self._was_tried = False

    async def reach_the_copy(self) -> str:
        """Returns what the reply is to say of it."""
        try:
            changed = await reach_all_chats(self._valves, self._owner, self._chat_id)
        except Exception as error:
            log.exception("Could not erase from Open WebUI's copy")
            self._was_tried = True
            post_ticket({"erasures_of": self._owner})
            # The database's own message may quote the very words.
            why = error if isinstance(error, ServiceError) else "Open WebUI's log says why."
            return f"\n\n**Open WebUI's own copy is not erased yet.** I keep trying. {why}"
        self._was_tried = True
        if changed is None:
            return ""
        # An answer that is being written may still repeat the words.
        for chat_id in answering_chats():
            note_change(chat_id)
        chats = "1 chat" if changed == 1 else f"{changed:,} chats"
        return f"\n\nIt is gone from Open WebUI's own copy too: {chats} changed."

    async def end(self) -> None:
        """Once the reply is complete, whatever became of it."""
        if self._ticket and self._was_tried:
            self._ticket.unlink(missing_ok=True)
        elif self._ticket:
            make_due(self._ticket)
        # A temporary chat would be lost by loading it again.
        if self._was_tried and self._chat_id:
            await show_anew(self._owner, self._chat_id)


def _reworded(message: Json, text: str) -> Json:
    content = message.get("content")
    if not isinstance(content, list):
        return message | {"content": text}
    others = [part for part in content if part.get("type") != "text"]
    return message | {"content": [{"type": "text", "text": text}, *others]}


def _without(message: Json, notes: str) -> Json:
    """Take out what an earlier tool round put in."""
    if notes and message.get("role") == "user" and notes in (words := words_of(message)):
        return _reworded(message, words.replace(f"{notes}\n\n", "", 1))
    return message


def _with_note(messages: list[Json], note: str) -> list[Json]:
    last = max((i for i, m in enumerate(messages) if m.get("role") == "user"), default=None)
    return [
        _reworded(message, f"{note}\n\n{words_of(message)}") if i == last else message
        for i, message in enumerate(messages)
    ]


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
