"""The background worker: threads that work off the job queue, and give way to the chat."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Self

from oogway.chat.activity import LastPrompt
from oogway.chat.runtime import Runtime
from oogway.context.messages import text_of
from oogway.domain.errors import UnavailableError
from oogway.growth import router_calibration
from oogway.growth.curiosity import passes
from oogway.growth.nightly import NightlyWork, Task, last_nightfall
from oogway.growth.scaffolds import run_nightly
from oogway.inference.ollama import OllamaRefusedError
from oogway.review.chats import follow_all_quotations
from oogway.store import ledger
from oogway.writeback.cues import CueWork
from oogway.writeback.distil.work import DistillingWork
from oogway.writeback.embedding import EmbeddingWork
from oogway.writeback.statements import ReadingWork

# So long after an answer, the chat is kept ready. Any longer would hold the GPU for nothing.
KEEP_SECONDS = 1800
# Jobs follow each other faster than this, so after it the work has ended.
_SETTLED_SECONDS = 2.0
_IDLE_SECONDS = 0.5
_AFTER_FAILURE_SECONDS = 2
log = logging.getLogger(__name__)


class Worker:
    """Runs each kind of background work in a thread of its own, which outlives every failure."""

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
        reading = ReadingWork(runtime.database, runtime.embedder, runtime.activity.is_busy)
        cues = CueWork(runtime.database, runtime.ollama, runtime.embedder, models, keeper.must_wait)
        # Apart, so that a slow language model never holds up a vector.
        steps = {
            "embedding": embedding.step,
            "indexing": embedding.build_indexes,
            "reading": reading.step,
            # In one thread, since the two prompts would push each other out of the model's cache.
            "distilling": lambda: self._distilling.step() or cues.step(),
            "nightly": self._nightly.step,
            "caching": keeper.step,
            "purging": purge,
            "hiding": hide,
            "watching": lambda: runtime.monitor.look(runtime.database),
        }
        runtime.monitor.add(
            lambda: [runtime.database.problem, runtime.embedder.problem, *self._problems()]
        )
        if backups := runtime.backups:
            steps["backup"] = lambda: backups.step(lambda now: last_nightfall(now, None), gives_way)
            runtime.monitor.add(lambda: [backups.problem])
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


class PromptCache:
    """Keeps the chat's prompt in Ollama's cache, and says when other work may use the model.

    Ollama has one cache for a model. Any other request empties it, and so does unloading the model,
    and the next answer then waits until the whole chat has been read again.
    """

    def __init__(self, runtime: Runtime, is_stopping: Callable[[], bool]) -> None:
        self._database, self._ollama = runtime.database, runtime.ollama
        self._activity, self._is_stopping = runtime.activity, is_stopping
        self._seen: LastPrompt | None = None
        # The same, if it was answered by a model of this Ollama.
        self._kept: LastPrompt | None = None
        # How many replies background work had asked for when the cache was last whole.
        self._whole_at = 0

    def must_wait(self) -> bool:
        """All work with a language model asks this before it starts, and while it runs."""
        return self._is_stopping() or self._activity.is_present()

    def must_wait_unless_hurried(self) -> bool:
        """The same, for what `/review` waits for."""
        return self._is_stopping() if self._activity.is_hurried() else self.must_wait()

    def step(self) -> int:
        """Returns 0, since it leaves nothing that could be done straight away."""
        prompt = self._activity.last_prompt
        if prompt is None or prompt.answered_at is None:
            return 0
        if (left := prompt.answered_at + KEEP_SECONDS - self._activity.clock()) <= 0:
            self._seen = self._kept = None
            return 0
        # A model that is gone, or refuses this, has no cache to keep.
        with suppress(OllamaRefusedError):
            if prompt is not self._seen:
                self._seen, self._kept, self._whole_at = prompt, None, self._ollama.usage.begun
                self._kept = prompt if self._ollama.keep_loaded(prompt.setup, left) else None
            elif self._kept and self._was_emptied() and self._put_back(prompt):
                self._ollama.keep_loaded(prompt.setup, left)
        return 0

    def _was_emptied(self) -> bool:
        usage = self._ollama.usage
        return usage.begun > self._whole_at and usage.has_rested(_SETTLED_SECONDS)

    def _put_back(self, prompt: LastPrompt) -> bool:
        with self._database.transaction() as connection:
            erasures = ledger.of_type(connection, prompt.owner, "erasure")
        if any(entry.at >= prompt.made_at for entry in erasures):
            self._kept = None
            return False
        said = [{"role": m["role"], "content": text_of(m)} for m in prompt.messages]
        self._whole_at = self._ollama.usage.begun + 1
        return self._ollama.prefill(
            prompt.setup,
            said,
            lambda: self._is_stopping() or self._activity.last_prompt is not prompt,
        )


def nightly_tasks(runtime: Runtime, cancelled: Callable[[], bool]) -> dict[str, Task]:
    """The names are stored, and shown when a task fails."""

    def recalibrate(owner: str) -> None:
        with runtime.database.transaction() as connection:
            router_calibration.recalibrate(connection, owner)

    database, ollama = runtime.database, runtime.ollama
    models = (runtime.distil_model, runtime.chat_model)
    return {
        "calibration": recalibrate,
        "curiosity": lambda owner: passes.run_nightly(
            database, ollama, runtime.embedder, models, owner, cancelled
        ),
        "test of scaffolds": lambda owner: run_nightly(database, ollama, owner, cancelled),
    }
