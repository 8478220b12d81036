"""The parts that a turn needs. They hold no state but disposable caches."""

import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from oogway.chat.activity import Activity
from oogway.domain.archive import Chat
from oogway.domain.errors import TextRefusedError, UnavailableError
from oogway.domain.question import Question, gist
from oogway.domain.redaction import Known, redact
from oogway.domain.vectors import QueryVector
from oogway.inference.embedder import Embedder
from oogway.inference.ollama import Ollama
from oogway.store.database import Database

BY_WORDS_ONLY = "Searched by words only, because embeddings are unavailable"
# Long enough for Ollama to load the embedder. After it, recall goes by words.
_EMBEDDING_WAIT_SECONDS = 5


class RecentSecrets:
    """The secrets in the latest prompts, to be found again in their answers. Never stored."""

    def __init__(self) -> None:
        self._entries: deque[tuple[str, str, Known]] = deque(maxlen=256)

    def note(self, chat: Chat, secrets: Known) -> None:
        if secrets:
            self._entries.append((chat.owner, chat.id, secrets))

    def of(self, chat: Chat) -> Known:
        fitting = [known for *key, known in self._entries.copy() if key == [chat.owner, chat.id]]
        return {value: kind for known in fitting for value, kind in known.items()}


@dataclass(frozen=True)
class Runtime:
    database: Database
    ollama: Ollama
    embedder: Embedder
    chat_model: str
    # None means the model that was last chatted with, and "none" that nothing is distilled.
    distil_model: str | None = None
    activity: Activity = field(default_factory=Activity)
    secrets: RecentSecrets = field(default_factory=RecentSecrets)
    threads: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(8))


class Asking:
    """A question whose vector is being made while the search by words runs."""

    def __init__(self, runtime: Runtime, message: str, secrets: Known | None = None) -> None:
        self.question = Question(gist(redact(message, secrets).text), self._vector)
        self.embed_ms = 0.0
        self.embedding_failed = False
        self._started = time.perf_counter()
        self._future = runtime.threads.submit(self._embed, runtime.embedder)

    def _embed(self, embedder: Embedder) -> QueryVector | None:
        try:
            return embedder.question(self.question.text)
        finally:
            self._stop_clock()

    def _vector(self) -> QueryVector | None:
        if self.embedding_failed:
            return None
        try:
            return self._future.result(_EMBEDDING_WAIT_SECONDS)
        except (TimeoutError, UnavailableError, TextRefusedError):
            self._future.cancel()
            self._stop_clock()
            self.embedding_failed = True
            return None

    def _stop_clock(self) -> None:
        self.embed_ms = self.embed_ms or (time.perf_counter() - self._started) * 1000
