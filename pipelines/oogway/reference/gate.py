"""The gate, which decides which of a library's nearest passages bear on a question. Often none do.

Each embedder is calibrated on shipped samples, so that closeness is about 0 for an unrelated
passage and 1 for an answer. Memory's scale does not serve, since any manual is nearer to any "how
do I" than a diary is. The bars were chosen with benchmarks/reference_fit.py.
"""

import math
import threading
import tomllib
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from oogway.domain.errors import UnavailableError
from oogway.domain.items import Scored
from oogway.domain.vectors import QueryVector, Scale, Space
from oogway.inference.embedder import unit
from oogway.inference.ollama import Ollama
from oogway.language import usage
from oogway.language.retrieval import TermWeights
from oogway.store.library import Match

# The first question in a space waits this long for the samples' vectors.
WAIT_SECONDS = 10
_EMBEDDING_SECONDS = 120
# Some passages are near to every question. So this share of what all questions have in common is
# taken out of each. With all of it, a question would stray from where an index expects one.
_COMMON_SHARE = 0.5
# Of memory's gap. An embedder that goes mostly by words sees too little in these samples.
_LEAST_GAP = 0.75


@dataclass(frozen=True)
class ScaledQuery:
    """The vector with which libraries are searched, on the scale of documents."""

    vector: QueryVector
    # How far unrelated passages stray, as a share of the way to an answer.
    noise: float


class Calibration:
    """What one embedder's cosines mean between a question and a document."""

    def __init__(self, questions: list[list[float]], passages: list[list[float]]) -> None:
        """Each passage answers the question in its place, and no other."""
        self._common = _COMMON_SHARE * unit(questions).mean(axis=0)
        self._passages = unit(passages)
        cosines = np.array([self._cosines(self._own_part(question)) for question in questions])
        above = cosines - np.median(cosines, axis=1, keepdims=True)
        self._gap = float(above.diagonal().mean())
        self._noise = float(above[~np.eye(len(above), dtype=bool)].std())

    def scaled(self, vector: QueryVector) -> ScaledQuery:
        own = self._own_part(vector.values)
        unrelated = float(np.median(self._cosines(own)))
        gap = max(self._gap, _LEAST_GAP * vector.scale.gap)
        scale = Scale(unrelated, unrelated + gap, vector.scale.clarity)
        return ScaledQuery(QueryVector(own.tolist(), vector.space, scale), self._noise / gap)

    def _own_part(self, question: list[float]) -> NDArray[np.float64]:
        return unit(unit(question) - self._common)

    def _cosines(self, question: NDArray[np.float64]) -> NDArray[np.float64]:
        # A matrix product would wake threads, which then spin while the search needs the cores.
        cosines: NDArray[np.float64] = (self._passages * question).sum(axis=1)
        return cosines


class Calibrations:
    """The calibration of each space, made when reference is first asked in it."""

    def __init__(self, ollama: Ollama, threads: Executor) -> None:
        self._ollama, self._threads = ollama, threads
        self._lock = threading.Lock()
        self._made: dict[tuple[Space, int], Future[Calibration]] = {}

    def has(self, space: Space) -> bool:
        with self._lock:
            return any(key[0] == space and made.done() for key, made in self._made.items())

    def scaled(self, vector: QueryVector) -> ScaledQuery:
        key = (vector.space, len(vector.values))
        with self._lock:
            made = self._made.get(key)
            if made is None or (made.done() and made.exception()):
                made = self._made[key] = self._threads.submit(self._measure, *key)
        try:
            return made.result(WAIT_SECONDS).scaled(vector)
        except TimeoutError as error:
            raise UnavailableError(f"{vector.space.model} is slow to answer.") from error

    def _measure(self, space: Space, size: int) -> Calibration:
        samples = files(__package__).joinpath("samples.toml").read_text(encoding="utf-8")
        pairs = tomllib.loads(samples)["pairs"]
        texts = [space.query_prefix + question for question, _ in pairs]
        texts += [space.passage_prefix + passage for _, passage in pairs]
        vectors = self._ollama.embed(space.model, texts, _EMBEDDING_SECONDS)
        if len(vectors) != len(texts) or not all(len(v) == size and any(v) for v in vectors):
            raise UnavailableError(f"{space.model} gave unusable vectors.")
        return Calibration(vectors[: len(pairs)], vectors[len(pairs) :])


# The bar is this much, and a share of how close the luckiest unrelated passage will come.
_LEAST_BAR = 0.47
_SHARE_OF_LUCK = 0.45
# For a weak embedder, with which luck alone would clear that.
_LEAST_SHARE_OF_LUCK = 0.9
# Passages resemble one another, so that luck stops growing with their number.
_MOST_DRAWS = 1000
# Times the share of the question again, since one shared word is often another sense of it.
_WORDS_WEIGHT = 0.4
# A small library cannot show that "descale" says more than "night", but English can.
_FOR_A_RARE_WORD, _MOST_RARE_WORDS = 0.25, 2
# A longer message shares words with any passage.
_MOST_TERMS = 12
# For a passage without a vector: half of a question of two terms, or a third of one of four.
_LEAST_WORDS_ALONE = 0.65
# So close behind the best, a passage is as likely to be the answer.
_TIE = 0.1
# With less than this share of the best score, it is padding.
_PADDING = 0.6


def select(
    matches: list[Match], weights: TermWeights, scaled: ScaledQuery | None, library_size: float
) -> list[Scored]:
    measured, fitting = [], []
    # Several shared terms say more than one does, even as the same share of the question.
    worth = math.sqrt(min(len(weights.rarity), _MOST_TERMS))
    for match in matches:
        coverage = weights.coverage(match.terms)
        signals = {"coverage": coverage, "words": coverage * worth}
        by_words = _WORDS_WEIGHT * coverage * signals["words"]
        if scaled and match.cosine is not None:
            signals["meaning"] = scaled.vector.scale.closeness(match.cosine)
            signals["rare_words"] = min(usage.weight_of(match.terms), _MOST_RARE_WORDS)
            score = signals["meaning"] + by_words + _FOR_A_RARE_WORD * signals["rare_words"]
            measured.append(Scored(match.item, score, signals))
        elif signals["words"] >= _LEAST_WORDS_ALONE:
            fitting.append(Scored(match.item, coverage + by_words, signals))
    if scaled and measured:
        fitting += _over_the_bar(measured, _bar(scaled.noise, library_size))
    return fitting


def _bar(noise: float, library_size: float) -> float:
    draws = min(max(library_size, 1), _MOST_DRAWS)
    luck = noise * math.sqrt(2 * math.log(draws))
    return max(_LEAST_BAR + _SHARE_OF_LUCK * luck, _LEAST_SHARE_OF_LUCK * luck)


def _over_the_bar(measured: list[Scored], bar: float) -> list[Scored]:
    best = max(s.score for s in measured)
    least = max(min(bar, best - _TIE), _PADDING * best) if best >= bar else math.inf
    # An embedder sees little in a part number or a rare name, which its words find.
    return [s for s in measured if s.score >= least or math.isclose(s.features["coverage"], 1)]
