"""The address in Open WebUI that a chat's links to the observatory lead to.

A link holds no credential. Open WebUI knows who follows it, and only its owner gets a pass.
"""

from functools import cache
from typing import Any
from urllib.parse import quote, urlencode

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse, RedirectResponse
from open_webui.models.functions import Functions
from open_webui.utils.auth import get_optional_verified_user_from_request

from functions.src.client import ServiceError, ServiceValves, call_service
from functions.src.facts import PIPE_ID

# As in the service's dome.py.
SIGN_IN_PATH = "/oogway/observatory"


@cache
def offer_sign_in(app: Any) -> None:
    """In the place of the one that an earlier version of this function added."""
    app.add_route(SIGN_IN_PATH, _send_on, include_in_schema=False)
    *others, added = app.router.routes
    # First, since Open WebUI's own page answers every path.
    app.router.routes = [added, *(one for one in others if getattr(one, "path", "") != added.path)]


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
