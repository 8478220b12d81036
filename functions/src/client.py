"""Talks to the Oogway service."""

import json
import ssl
from functools import cache
from typing import Any

import httpx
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
