"""One message's searches. Each question is embedded while its search by words runs."""

import time
from collections.abc import Sequence
from concurrent.futures import CancelledError, Future
from datetime import datetime, tzinfo
from functools import partial

from oogway.chat.runtime import Runtime
from oogway.domain.errors import TextRefusedError, UnavailableError
from oogway.domain.vectors import QueryVector
from oogway.language.retrieval import Question
from oogway.language.timeframe import Timeframe
from oogway.recall import parts, ranking
from oogway.recall.experience import Experience
from oogway.recall.ranking import Ranked
from oogway.recall.reading import Reading, named_in
from oogway.store import vocabulary
from oogway.store.search import Within

BY_WORDS_ONLY = "Searched by words only, because embeddings are unavailable"
# Long enough for Ollama to load the embedder. After it, recall goes by words.
_EMBEDDING_WAIT_SECONDS = 5


class Searches:
    def __init__(self, runtime: Runtime, owner: str, now: datetime, zone: tzinfo) -> None:
        self.embedding_failed = False
        self._runtime, self._owner, self._now, self._zone = runtime, owner, now, zone
        self._vectors: dict[str, Future[QueryVector | None]] = {}
        self._experience: dict[datetime | None, Experience] = {}
        # When each embedding began and, unless it is still awaited, when it ended.
        self._began: dict[str, float] = {}
        self._ended: dict[str, float] = {}

    @property
    def embed_ms(self) -> float:
        """The time during which at least one embedding ran."""
        total, covered, now = 0.0, 0.0, time.perf_counter()
        for text, began in self._began.items():
            ended = max(self._ended.get(text, now), covered)
            total, covered = total + ended - max(began, covered), ended
        return total * 1000

    def read(self, message: str, earlier: Sequence[tuple[str, str]] = ()) -> list[Reading]:
        """The questions in a message, which must be free of secrets."""
        with self._runtime.database.reading() as connection:
            speakers = vocabulary.speakers(connection, self._owner)
        readings = []
        for text, background in parts.of(message, earlier):
            when, before = (
                Timeframe.of(said, self._now, self._zone) for said in (text, background)
            )
            named = named_in(text, speakers) or named_in(background, speakers)
            readings.append(
                Reading(text, before.rest or background, named, when.after(before, text))
            )
        return readings

    def rank(self, readings: list[Reading], within: Within, limit: int = 0) -> list[Ranked]:
        questions = [self.question(reading.to_embed) for reading in readings]
        return [
            ranking.rank(
                self._runtime.database,
                reading,
                question.vector,
                within,
                limit,
                partial(self.experience(within).features, question=reading.whole, now=self._now),
            )
            for reading, question in zip(readings, questions, strict=True)
        ]

    def experience(self, within: Within) -> Experience:
        if (then := within.as_of) not in self._experience:
            with self._runtime.database.reading() as connection:
                self._experience[then] = (
                    Experience.of(connection, self._owner, then)
                    if then
                    else self._runtime.experience.of(connection, self._owner)
                )
        return self._experience[then]

    def question(self, text: str) -> Question:
        if text not in self._vectors:
            self._began[text] = time.perf_counter()
            self._vectors[text] = self._runtime.threads.submit(self._embed, text)
        return Question(text, lambda: self._wait_for(text))

    def _embed(self, text: str) -> QueryVector | None:
        try:
            return self._runtime.embedder.question(text)
        finally:
            self._ended.setdefault(text, time.perf_counter())

    def _wait_for(self, text: str) -> QueryVector | None:
        if self.embedding_failed:
            return None
        vector = self._vectors[text]
        try:
            return vector.result(_EMBEDDING_WAIT_SECONDS)
        except (TimeoutError, CancelledError, UnavailableError, TextRefusedError):
            vector.cancel()
            self._ended = dict.fromkeys(self._began, time.perf_counter()) | self._ended
            self.embedding_failed = True
            return None
