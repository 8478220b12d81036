"""`oogway mcp`."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial

from oogway.chat.runtime import Runtime
from oogway.cli.common import OwnerOption, load_settings, resolve_owner
from oogway.domain.access import Grant, Scope
from oogway.domain.errors import UnavailableError
from oogway.inference.embedder import Embedder
from oogway.launch import models, ollama, stack
from oogway.service.verbs.call import Caller


def mcp(owner: OwnerOption = None) -> None:
    """Serve the tools to an MCP client, over standard input and output."""
    from oogway.service import mcp_server

    settings = load_settings()
    with suppress(KeyboardInterrupt), stack.database(settings) as database:
        with database.transaction() as connection:
            owner = resolve_owner(connection, owner)
        with ollama.running(settings) as client:
            embedder = Embedder(client, models.name_in_use(settings, "embed"))
            threading.Thread(target=_warm_up, args=(embedder,), daemon=True).start()
            runtime = Runtime(database, client, embedder, models.name_in_use(settings, "chat"))
            caller = Caller(runtime, owner, Grant(Scope.PROPOSE, owner), "mcp")
            _interruptibly(partial(mcp_server.over_stdio, caller))


def _warm_up(embedder: Embedder) -> None:
    """Its first use can take longer than a search waits, and a client expects a quick start."""
    # A search reports an Ollama that is down. httpx raises the other if the client has left.
    with suppress(UnavailableError, RuntimeError):
        embedder.space()


def _interruptibly(serve: Callable[[], None]) -> None:
    """The server cannot be cancelled while it waits for input, so a signal leaves it behind."""
    ended: Future[None] = Future()

    def run() -> None:
        try:
            serve()
            ended.set_result(None)
        except Exception as error:  # noqa: BLE001 (raised again below)
            ended.set_exception(error)

    threading.Thread(target=run, name="mcp", daemon=True).start()
    ended.result()
