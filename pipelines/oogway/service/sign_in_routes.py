"""The route by which the plugin signs in a browser whose account Open WebUI has checked."""

import secrets

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from oogway.domain.errors import ForbiddenError, NotFoundError
from oogway.service.access import GuardedRoute, Parts
from oogway.service.fields import OwnerInQuery

router = APIRouter(route_class=GuardedRoute)


class SignInOut(BaseModel):
    link: str = Field(description="It holds a pass. Send the browser there, and save it nowhere.")


@router.get("/sign-in")
def sign_in(owner: OwnerInQuery, request: Request, response: Response, runtime: Parts) -> SignInOut:
    """A link that signs a browser in to the owner's observatory."""
    presented = request.headers["Authorization"].partition(" ")[2].strip()
    # A sign-in ends with the service's own token. It would outlive the revoking of any other.
    if not secrets.compare_digest(presented.encode(), request.app.state.token.encode()):
        raise ForbiddenError(
            "This takes the plugin's token. Use that, or run `oogway observatory`."
        )
    if runtime.observatory is None:
        raise NotFoundError("This service has no observatory. Run `oogway observatory`.")
    response.headers["Cache-Control"] = "no-store"
    return SignInOut(link=runtime.observatory.sign_in_link(owner))
