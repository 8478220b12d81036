"""The background worker: threads that work off the job queue and outlive every failure."""

import logging
import threading
from collections.abc import Callable
from functools import cache
from typing import Self

from oogway.chat.runtime import Runtime
from oogway.domain.errors import UnavailableError
from oogway.growth import calibrating
from oogway.growth.curiosity import night as curiosity
from oogway.growth.nightly import NightlyWork, Task, last_nightfall
from oogway.growth.scaffolds import night as scaffolds
from oogway.review.chats import follow_all_quotations
from oogway.service.prompt_cache import PromptCache
from oogway.writeback.distil.work import DistillingWork
from oogway.writeback.embedding import EmbeddingWork

_IDLE_SECONDS = 0.5
_AFTER_FAILURE_SECONDS = 2

log = logging.getLogger(__name__)


class Worker:
    def __init__(self, runtime: Runtime) -> None:
        # Unforeseen failures of the last steps. An outage is reported by the part itself.
        self._failures: dict[str, str] = {}
        self._stopping = threading.Event()
        models = (runtime.distil_model, runtime.chat_model)

        keeper = PromptCache(runtime, self._stopping.is_set)

        def gives_way() -> bool:
            return self._stopping.is_set() or runtime.activity.is_busy()

        def purge() -> int:
            # An erasure may have come through another process, or another machine.
            runtime.purge_charts()
            return 0

        # Once it has succeeded, it is not done again.
        @cache
        def hide() -> int:
            follow_all_quotations(runtime.database)
            return 0

        self._distilling = DistillingWork(
            *(runtime.database, runtime.ollama, runtime.embedder, models),
            is_busy=keeper.must_wait_unless_hurried,
            past_must_wait=keeper.must_wait,
        )
        tasks = nightly_tasks(runtime, keeper.must_wait)
        self._nightly = NightlyWork(runtime.database, tasks, keeper.must_wait)
        embedding = EmbeddingWork(runtime.database, runtime.embedder, runtime.activity.is_busy)
        # Apart, so that a slow language model never holds up a vector.
        steps = {
            "embedding": embedding.step,
            "indexing": embedding.build_graphs,
            "distilling": self._distilling.step,
            "nightly": self._nightly.step,
            "caching": keeper.step,
            "purging": purge,
            "hiding": hide,
            "watching": lambda: runtime.watch.look(runtime.database),
        }
        runtime.watch.add(
            lambda: [runtime.database.problem, runtime.embedder.problem, *self._problems()]
        )
        if backups := runtime.backups:
            steps["backup"] = lambda: backups.step(lambda now: last_nightfall(now, None), gives_way)
            runtime.watch.add(lambda: [backups.problem])
        self._threads = [
            threading.Thread(target=self._work, args=(name, step), name=name, daemon=True)
            for name, step in steps.items()
        ]

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        # A job that is cut off stays in the queue.
        for thread in self._threads:
            thread.join(timeout=2)

    def _problems(self) -> list[str | None]:
        return [*self._failures.copy().values(), self._distilling.problem, *self._nightly.problems]

    def _work(self, name: str, step: Callable[[], int]) -> None:
        pause = 0.0
        while not self._stopping.wait(pause):
            try:
                pause = 0 if step() else _IDLE_SECONDS
                self._failures.pop(name, None)
            except UnavailableError:
                pause = _AFTER_FAILURE_SECONDS
            except Exception as error:
                if name not in self._failures:
                    log.exception("A background job failed")
                kind = type(error).__name__
                self._failures[name] = f"Background work fails ({kind}). See oogway.log."
                pause = _AFTER_FAILURE_SECONDS


def nightly_tasks(runtime: Runtime, cancelled: Callable[[], bool]) -> dict[str, Task]:
    """The names are stored, and shown when a task fails."""

    def recalibrate(owner: str) -> None:
        with runtime.database.transaction() as connection:
            calibrating.recalibrate(connection, owner)

    database, ollama = runtime.database, runtime.ollama
    models = (runtime.distil_model, runtime.chat_model)
    return {
        "calibration": recalibrate,
        "curiosity": lambda owner: curiosity.run(
            database, ollama, runtime.embedder, models, owner, cancelled
        ),
        "test of scaffolds": lambda owner: scaffolds.run(database, ollama, owner, cancelled),
    }
