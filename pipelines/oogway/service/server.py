"""Runs the HTTP application and its worker in background threads."""

import gc
import socket
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

import uvicorn
from fastapi import FastAPI

from oogway.chat.runtime import Runtime
from oogway.observatory.dome import Observatory
from oogway.service.app import create_app, observatory_app
from oogway.service.protocol import HEADER
from oogway.service.worker import Worker
from oogway.store import trails

# At a stop. It outlasts a turn's wait for an embedding.
_LAST_REQUESTS_SECONDS = 10


@contextmanager
def serving(runtime: Runtime, token: str, listener: socket.socket) -> Iterator[None]:
    """Answer on a socket that already listens, so that a request is never turned away."""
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
    """The observatory alone, without a worker."""
    return _answering(observatory_app(observatory), listener)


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
