"""The HTTP application, and how failures become responses."""

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from oogway import __version__
from oogway.chat.runtime import Runtime
from oogway.domain import errors
from oogway.observatory.dome import Observatory
from oogway.service import (
    chat_routes,
    edge_routes,
    lanes,
    mcp_routes,
    memory_routes,
    observatory_page,
    observatory_routes,
    outcome_routes,
    privacy_routes,
    review_routes,
    sign_in_routes,
    status,
    tool_routes,
    webui_routes,
)
from oogway.service.access import Parts, bearer
from oogway.service.fields import TOO_LARGE
from oogway.service.origins import OwnPagesOnly
from oogway.service.responses import HealthOut

_UNDER_V1 = (
    *(status, chat_routes, memory_routes, review_routes),
    *(edge_routes, outcome_routes, privacy_routes, sign_in_routes, tool_routes, webui_routes),
)
_CHECKS = [Depends(bearer), Depends(lanes.admit)]
_STATUS_CODES: dict[type[Exception], int] = {
    errors.UnauthenticatedError: 401,
    errors.ForbiddenError: 403,
    errors.NotFoundError: 404,
    errors.ConflictError: 409,
    errors.TooLargeError: 413,
    errors.InvalidInputError: 422,
}


def create_app(runtime: Runtime, token: str) -> FastAPI:
    # For its OpenAPI description alone, it can be made without a runtime.
    app = observatory_app(getattr(runtime, "observatory", None))
    app.state.runtime, app.state.token = runtime, token
    app.get("/health")(health)
    for routes in _UNDER_V1:
        app.include_router(routes.router, prefix="/v1", dependencies=_CHECKS)
    app.include_router(mcp_routes.router, dependencies=_CHECKS)
    return app


def observatory_app(observatory: Observatory | None) -> FastAPI:
    """Alone, it has no route that writes."""
    # The interactive pages are off because they load scripts from the internet.
    app = FastAPI(title="Oogway", version=__version__, docs_url=None, redoc_url=None)
    app.state.observatory, app.state.lanes = observatory, lanes.new_lanes()
    app.add_middleware(OwnPagesOnly, public_url=observatory.url if observatory else "")
    app.include_router(observatory_page.router)
    app.include_router(observatory_routes.router, dependencies=_CHECKS)
    app.exception_handler(errors.OogwayError)(_explain)
    app.exception_handler(RequestValidationError)(_name_the_fields)
    app.exception_handler(Exception)(_apologise)
    return app


def health(runtime: Parts) -> HealthOut:
    """200 when turns can be archived and recalled. Needs no token."""
    with runtime.database.transaction():
        return HealthOut(version=__version__)


async def _explain(_: Request, error: errors.OogwayError) -> JSONResponse:
    code = _STATUS_CODES.get(type(error), 503)
    headers = {"WWW-Authenticate": "Bearer"} if code == 401 else None
    return JSONResponse({"detail": str(error)}, code, headers)


async def _name_the_fields(_: Request, error: RequestValidationError) -> JSONResponse:
    # The input is not echoed: it may be huge, or hold a secret.
    faults, shown = [], error.errors()[:5]
    for fault in shown:
        field = ".".join(map(str, fault["loc"][1:]))
        if field and fault["type"] != "json_invalid":
            faults.append(f"{field}: {fault['msg'].removeprefix('Value error, ')}.")
        else:
            faults.append("body: must be a JSON object, sent as application/json.")
    is_too_large = any(fault["type"] == TOO_LARGE for fault in shown)
    return JSONResponse({"detail": " ".join(faults)}, 413 if is_too_large else 422)


async def _apologise(_: Request, error: Exception) -> JSONResponse:
    detail = f"Oogway failed on this request ({type(error).__name__}). See oogway.log."
    return JSONResponse({"detail": detail}, 500)
