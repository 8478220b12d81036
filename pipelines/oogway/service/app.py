"""The HTTP application: its routes, how failures become responses, and the server that runs it."""

import gc
import socket
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

import uvicorn
from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from oogway import __version__
from oogway.chat.runtime import Runtime
from oogway.domain import errors
from oogway.observatory.observatory import Observatory
from oogway.service import (
    access,
    chat_routes,
    memory_routes,
    observatory_routes,
    privacy_routes,
    review_routes,
    tool_routes,
)
from oogway.service.access import OwnPagesOnly, Parts, bearer
from oogway.service.schemas import HEADER, TOO_LARGE, HealthOut
from oogway.service.worker import Worker
from oogway.store import trails

_UNDER_V1 = (
    chat_routes.router,
    memory_routes.router,
    review_routes.router,
    privacy_routes.router,
    tool_routes.router,
    observatory_routes.sign_in_router,
)
_CHECKS = [Depends(bearer), Depends(access.admit)]
_STATUS_CODES: dict[type[Exception], int] = {
    errors.UnauthenticatedError: 401,
    errors.ForbiddenError: 403,
    errors.NotFoundError: 404,
    errors.ConflictError: 409,
    errors.TooLargeError: 413,
    errors.InvalidInputError: 422,
}
# How long a stop waits for running requests. It outlasts a turn's wait for an embedding.
_LAST_REQUESTS_SECONDS = 10


@contextmanager
def serving(runtime: Runtime, token: str, listener: socket.socket) -> Iterator[None]:
    """Runs the service on a socket that already listens, so that no request is turned away."""
    with runtime.database.transaction() as connection:
        # Ollama outlives a restart of the service, and its cache with it.
        if (age := trails.seconds_since_newest(connection)) is not None:
            runtime.activity.chatted(age)
    with Worker(runtime):
        try:
            with _answering(create_app(runtime, token), listener):
                yield
        finally:
            runtime.recall.close()
            runtime.reference.close()


def watching(observatory: Observatory, listener: socket.socket) -> AbstractContextManager[None]:
    """Runs the observatory alone, without a worker."""
    return _answering(observatory_app(observatory), listener)


def create_app(runtime: Runtime, token: str) -> FastAPI:
    # For its OpenAPI description alone, it can be made without a runtime.
    app = observatory_app(getattr(runtime, "observatory", None))
    app.state.runtime, app.state.token = runtime, token
    app.get("/health")(health)
    for router in _UNDER_V1:
        app.include_router(router, prefix="/v1", dependencies=_CHECKS)
    app.include_router(tool_routes.mcp_router, dependencies=_CHECKS)
    return app


def observatory_app(observatory: Observatory | None) -> FastAPI:
    """The application with only the observatory's routes, of which none writes."""
    # The interactive pages are off because they load scripts from the internet.
    app = FastAPI(title="Oogway", version=__version__, docs_url=None, redoc_url=None)
    app.state.observatory, app.state.lanes = observatory, access.new_lanes()
    app.add_middleware(OwnPagesOnly, public_url=observatory.url if observatory else "")
    app.include_router(observatory_routes.page_router)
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


@contextmanager
def _answering(app: FastAPI, listener: socket.socket) -> Iterator[None]:
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        timeout_graceful_shutdown=_LAST_REQUESTS_SECONDS,
        headers=[HEADER],
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), name="http", daemon=True)
    thread.start()
    # All that start-up made is here to stay. Sweeping it again and again would stall a turn.
    gc.freeze()
    try:
        yield
    finally:
        server.should_exit = True
        if app.state.observatory:
            app.state.observatory.close()
        thread.join(timeout=_LAST_REQUESTS_SECONDS + 5)
        gc.unfreeze()
