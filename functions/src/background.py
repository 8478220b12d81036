"""Runs work without holding Open WebUI up."""

import asyncio
from collections.abc import Coroutine
from typing import Any

RETRY_SECONDS = 3

_tasks: set[asyncio.Task[None]] = set()


def in_background(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    task = asyncio.create_task(work)
    # The event loop keeps only a weak reference.
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task
