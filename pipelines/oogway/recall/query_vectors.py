"""The embeddings of one message's queries, each made once, while its search by words runs."""

import time
from concurrent.futures import CancelledError, Executor, Future

from oogway.domain.errors import TextRefusedError, UnavailableError
from oogway.domain.vectors import QueryVector
from oogway.inference.embedder import Embedder
from oogway.language.retrieval import Question

# Long enough for Ollama to load the embedder. After it, recall goes by words.
_EMBEDDING_WAIT_SECONDS = 5


class QueryVectors:
    """Embeds texts in the background. Once one has failed, no other is waited for."""

    def __init__(self, embedder: Embedder, threads: Executor) -> None:
        self.failed = False
        self._embedder, self._threads = embedder, threads
        self._vectors: dict[str, Future[QueryVector | None]] = {}
        # When each embedding began and, unless it is still awaited, when it ended.
        self._began: dict[str, float] = {}
        self._ended: dict[str, float] = {}

    def question(self, text: str) -> Question:
        """Start to embed a text. Only the question's `vector` waits for the result."""
        if text not in self._vectors:
            self._began[text] = time.perf_counter()
            self._vectors[text] = self._threads.submit(self._embed, text)
        return Question(text, lambda: self._wait_for(text))

    @property
    def milliseconds(self) -> float:
        """The time during which at least one embedding ran."""
        total, covered, now = 0.0, 0.0, time.perf_counter()
        for text, began in self._began.items():
            ended = max(self._ended.get(text, now), covered)
            total, covered = total + ended - max(began, covered), ended
        return total * 1000

    def _embed(self, text: str) -> QueryVector | None:
        try:
            return self._embedder.question(text)
        finally:
            self._ended.setdefault(text, time.perf_counter())

    def _wait_for(self, text: str) -> QueryVector | None:
        if self.failed:
            return None
        vector = self._vectors[text]
        try:
            return vector.result(_EMBEDDING_WAIT_SECONDS)
        except (TimeoutError, CancelledError, UnavailableError, TextRefusedError):
            vector.cancel()
            self._ended = dict.fromkeys(self._began, time.perf_counter()) | self._ended
            self.failed = True
            return None
