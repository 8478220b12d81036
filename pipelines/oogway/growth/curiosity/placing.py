"""Places notes in the embedder's own space, and measures how close they are on its scale."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from pgvector import Vector

from oogway.domain.errors import TextRefusedError
from oogway.domain.vectors import QueryVector
from oogway.growth.curiosity.gathering import Found
from oogway.growth.curiosity.thinking.material import Matrix
from oogway.inference.calibration import QUESTIONS, STATEMENTS
from oogway.inference.embedder import Embedder
from oogway.inference.generation import CancelledError
from oogway.store import candidates
from oogway.store import curiosity_sampling as sampling
from oogway.store.database import Connection
from oogway.store.search import Within
from oogway.writeback.embedding import BATCH

# For notes whose passage has no vector yet, or is mostly other words. They are not stored.
_MOST_EMBEDDED = 320
_MOST_OF_A_PASSAGE = 0.5
# The index is asked for this many passages near each of this many of the newest.
_NEIGHBOURS, _ASKED_FOR = 6, 25


@dataclass(frozen=True)
class Placing:
    embedder: Embedder
    # Any question's: it carries the space and the scale.
    gauge: QueryVector
    cancelled: Callable[[], bool]

    @classmethod
    def by(cls, embedder: Embedder, cancelled: Callable[[], bool]) -> Self | None:
        """None if this embedder's vectors carry no meaning."""
        gauge = embedder.question(QUESTIONS[0])
        return cls(embedder, gauge, cancelled) if gauge else None

    def near_the_newest(self, connection: Connection, owner: str) -> list[int]:
        """A sample of a large archive would seldom hold the one old passage that fits."""
        space, newest = self.gauge.space, sampling.newest(connection, owner, _ASKED_FOR)
        stored = sampling.vectors(connection, owner, space, newest)
        found = []
        for held in (stored[id] for id in newest if id in stored):
            vector = QueryVector(held.to_list(), space, self.gauge.scale)
            found += candidates.by_meaning(connection, Within(owner), vector, False, _NEIGHBOURS)
        return found

    def closeness(self, found: list[Found], stored: dict[int, Vector]) -> Matrix:
        """As for a question, each note is measured against statements that are unrelated to it."""
        vectors = np.full((len(found), len(self.gauge.values)), np.nan, np.float32)
        for n, one in enumerate(found):
            if one.passage in stored:
                vectors[n] = stored[one.passage].to_numpy()
        lacking = [n for n, one in enumerate(found) if one.passage not in stored]
        lacking += [
            n
            for n, one in enumerate(found)
            if one.passage in stored and one.share < _MOST_OF_A_PASSAGE
        ]
        for n, vector in self._embedded({n: found[n].note.text for n in lacking[:_MOST_EMBEDDED]}):
            vectors[n] = vector
        unrelated = [vector for _, vector in self._embedded(dict(enumerate(STATEMENTS)))]
        if not unrelated:
            return unknown(len(found))
        vectors = _unit(vectors)
        floor = np.median(vectors @ _unit(np.array(unrelated, np.float32)).T, axis=1)
        above: Matrix = vectors @ vectors.T - (floor[:, None] + floor) / 2
        return above / np.float32(self.gauge.scale.gap)

    def _embedded(self, texts: dict[int, str]) -> list[tuple[int, list[float]]]:
        places = list(texts)
        made: list[tuple[int, list[float] | TextRefusedError]] = []
        for first in range(0, len(places), BATCH):
            if self.cancelled():
                raise CancelledError("Curiosity was stopped, to let other work go first.")
            batch = places[first : first + BATCH]
            vectors = self.embedder.passages(self.gauge.space, [texts[n] for n in batch])
            made += zip(batch, vectors, strict=True)
        return [(n, vector) for n, vector in made if not isinstance(vector, TextRefusedError)]


def unknown(size: int) -> Matrix:
    return np.full((size, size), np.nan, np.float32)


def _unit(vectors: Matrix) -> Matrix:
    unit: Matrix = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return unit
