"""The background worker: a thread that works off the job queue and outlives every failure."""

import logging
import threading
from typing import Self

from oogway.chat.runtime import Runtime
from oogway.domain.errors import UnavailableError
from oogway.writeback.embedding import EmbeddingWork

_IDLE_SECONDS = 0.5
_AFTER_FAILURE_SECONDS = 2

log = logging.getLogger(__name__)


class Worker:
    def __init__(self, runtime: Runtime) -> None:
        # An unforeseen failure of the last step. An outage is reported by the part itself.
        self.problem: str | None = None
        self._embedding = EmbeddingWork(runtime.database, runtime.embedder)
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._work, name="worker", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        # A batch that is cut off stays in the queue.
        self._thread.join(timeout=2)

    def _work(self) -> None:
        pause = 0.0
        while not self._stopping.wait(pause):
            try:
                pause = 0 if self._embedding.step() else _IDLE_SECONDS
                self.problem = None
            except UnavailableError:
                pause = _AFTER_FAILURE_SECONDS
            except Exception as error:
                if self.problem is None:
                    log.exception("A background job failed")
                self.problem = f"Background work fails ({type(error).__name__}). See oogway.log."
                pause = _AFTER_FAILURE_SECONDS
