"""What an embedder's cosines mean between a question and a document, measured on shipped samples.

Memory's scale does not serve here. Any manual is nearer to any "how do I" than a diary is.
"""

import threading
import tomllib
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from oogway.domain.errors import UnavailableError
from oogway.domain.vectors import QueryVector, Scale, Space
from oogway.inference.calibration import unit
from oogway.inference.ollama import Ollama

# The first question in a space waits this long for the samples' vectors.
WAIT_SECONDS = 10
_EMBEDDING_SECONDS = 120
# Some passages are near to every question. So this share of what all questions have in common is
# taken out of each. With all of it, a question would stray from where an index expects one.
_COMMON_SHARE = 0.5
# Of memory's gap. An embedder that goes mostly by words sees too little in these samples.
_LEAST_GAP = 0.75


@dataclass(frozen=True)
class Aim:
    """A question as libraries are searched with it."""

    vector: QueryVector
    # How far unrelated passages stray, as a share of the way to an answer.
    noise: float


class Yardstick:
    def __init__(self, questions: list[list[float]], passages: list[list[float]]) -> None:
        """Each passage answers the question in its place, and no other."""
        self._common = _COMMON_SHARE * unit(questions).mean(axis=0)
        self._passages = unit(passages)
        cosines = np.array([self._cosines(self._own_part(question)) for question in questions])
        above = cosines - np.median(cosines, axis=1, keepdims=True)
        self._gap = float(above.diagonal().mean())
        self._noise = float(above[~np.eye(len(above), dtype=bool)].std())

    def aim(self, vector: QueryVector) -> Aim:
        own = self._own_part(vector.values)
        unrelated = float(np.median(self._cosines(own)))
        gap = max(self._gap, _LEAST_GAP * vector.scale.gap)
        scale = Scale(unrelated, unrelated + gap, vector.scale.clarity)
        return Aim(QueryVector(own.tolist(), vector.space, scale), self._noise / gap)

    def _own_part(self, question: list[float]) -> NDArray[np.float64]:
        return unit(unit(question) - self._common)

    def _cosines(self, question: NDArray[np.float64]) -> NDArray[np.float64]:
        # A matrix product would wake threads, which then spin while the search needs the cores.
        cosines: NDArray[np.float64] = (self._passages * question).sum(axis=1)
        return cosines


class Yardsticks:
    """One for each space, made when reference is first asked in it."""

    def __init__(self, ollama: Ollama, threads: Executor) -> None:
        self._ollama, self._threads = ollama, threads
        self._lock = threading.Lock()
        self._made: dict[tuple[Space, int], Future[Yardstick]] = {}

    def has(self, space: Space) -> bool:
        with self._lock:
            return any(key[0] == space and made.done() for key, made in self._made.items())

    def aim(self, vector: QueryVector) -> Aim:
        key = (vector.space, len(vector.values))
        with self._lock:
            made = self._made.get(key)
            if made is None or (made.done() and made.exception()):
                made = self._made[key] = self._threads.submit(self._measure, *key)
        try:
            return made.result(WAIT_SECONDS).aim(vector)
        except TimeoutError as error:
            raise UnavailableError(f"{vector.space.model} is slow to answer.") from error

    def _measure(self, space: Space, size: int) -> Yardstick:
        samples = files(__package__).joinpath("samples.toml").read_text(encoding="utf-8")
        pairs = tomllib.loads(samples)["pairs"]
        texts = [space.query_prefix + question for question, _ in pairs]
        texts += [space.passage_prefix + passage for _, passage in pairs]
        vectors = self._ollama.embed(space.model, texts, _EMBEDDING_SECONDS)
        if len(vectors) != len(texts) or not all(len(v) == size and any(v) for v in vectors):
            raise UnavailableError(f"{space.model} gave unusable vectors.")
        return Yardstick(vectors[: len(pairs)], vectors[len(pairs) :])
