"""The embeddings of one message, and what the quick reader makes of them."""

import time
from concurrent.futures import CancelledError, Executor, Future

from oogway.domain.errors import TextRefusedError, UnavailableError
from oogway.domain.vectors import QueryVector
from oogway.inference.embedder import Embedder
from oogway.language import reader
from oogway.language.labels import Reading, by_words
from oogway.language.reader import QuickReader
from oogway.language.retrieval import Question
from oogway.store import statements
from oogway.store.database import Database

# Long enough for Ollama to load the embedder. After it, recall goes by words.
_EMBEDDING_WAIT_SECONDS = 5


class Readers:
    """The fitted reader for a vector's embedder, once the worker has stored one."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._last: QuickReader | None = None

    def of(self, vector: QueryVector) -> QuickReader | None:
        id, found = reader.id_for(vector.space, len(vector.values)), self._last
        if not (found and found.id == id):
            with self._database.reading() as connection:
                self._last = found = statements.reader(connection, id)
        return found


class QueryVectors:
    """One message's embeddings, each made once, while its search by words runs.

    Once one has failed, no other is waited for.
    """

    def __init__(self, embedder: Embedder, threads: Executor, readers: Readers) -> None:
        self.failed = False
        self._embedder, self._threads, self._readers = embedder, threads, readers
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

    def read(self, text: str) -> Reading:
        """By the quick reader if the text is being embedded, and otherwise by its words."""
        vector = self._wait_for(text) if text in self._vectors else None
        fitted = vector and self._readers.of(vector)
        return fitted.read(text, vector.values) if vector and fitted else by_words(text)

    def subject(self, text: str) -> tuple[str, list[float]] | None:
        """The reader's id, and what the text is about in that reader's terms."""
        vector = self.question(text).vector()
        fitted = vector and self._readers.of(vector)
        return (fitted.id, fitted.subject(vector.values)) if vector and fitted else None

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
