"""Runs the HTTP application and its worker in background threads."""

import gc
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn

from oogway.chat.runtime import Runtime
from oogway.service.app import create_app
from oogway.service.worker import Worker


@contextmanager
def serving(runtime: Runtime, token: str, listener: socket.socket) -> Iterator[None]:
    """Answer on a socket that already listens, so that a request is never turned away."""
    with Worker(runtime) as worker:
        config = uvicorn.Config(
            create_app(runtime, worker, token),
            log_config=None,
            access_log=False,
            timeout_graceful_shutdown=5,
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
            thread.join(timeout=10)
            gc.unfreeze()
            runtime.threads.shutdown(wait=False, cancel_futures=True)
            runtime.reference.close()
