"""The client of the Oogway service, and what keeps its requests within the service's limits."""

import asyncio
import json
import logging
import ssl
from collections.abc import Callable, Coroutine
from functools import cache
from typing import Any

import httpx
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
