"""
title: Review
description: Decide what Oogway should keep as memory.
"""

# Built from functions/src/action.py by functions/build.py. Edit the sources.
import json
import ssl
from functools import cache
from typing import Any

import httpx
from pydantic import BaseModel, Field

Json = dict[str, Any]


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


@cache
def _tls() -> ssl.SSLContext:
    # Loading the certificates takes long enough to stall Open WebUI, so do it once.
    return ssl.create_default_context()


async def call_service(valves: ServiceValves, route: str, body: Json | None = None) -> Json:
    headers = {
        "Authorization": f"Bearer {valves.token}".strip(),
        "Content-Type": "application/json",
    }
    try:
        async with httpx.AsyncClient(
            timeout=httpx.Timeout(20, connect=2), trust_env=False, verify=_tls()
        ) as http:
            response = await http.request(
                "GET" if body is None else "POST",
                f"{valves.service_url.rstrip('/')}/v1/{route}",
                # Escaped to ASCII, since a message can hold half of a surrogate pair.
                content=None if body is None else json.dumps(body, default=str),
                headers=headers,
            )
        answer: Json = response.json() if response.content else {}
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        raise ServiceError(
            f"Oogway does not answer at {valves.service_url}. Run `oogway doctor`."
        ) from error
    if not response.is_success:
        raise ServiceError(answer.get("detail") or f"HTTP {response.status_code}.")
    return answer


class Action:
    class Valves(ServiceValves):
        pass

    def __init__(self) -> None:
        self.valves = self.Valves()

    async def action(self, body: Json) -> None:
        return None
