"""The interface for embedding: one model turns texts into vectors, and its faults are caught.

Each model is calibrated, since one gives unrelated texts a cosine of 0.05 and another 0.75.
"""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oogway.domain.errors import TextRefusedError, UnavailableError
from oogway.domain.vectors import QueryVector, Scale, Space
from oogway.inference.model_facts import full_name
from oogway.inference.ollama import Ollama, OllamaRefusedError

# Each statement answers its own question, and has nothing to do with the others.
QUESTIONS, STATEMENTS = zip(
    ("Which instrument does my daughter play?", "My daughter has taken up the clarinet."),
    ("When is the dentist appointment?", "I booked the dentist for the ninth of May."),
    ("What colour did we paint the hallway?", "We painted the hallway pale yellow in the end."),
    ("Which food am I allergic to?", "I am allergic to walnuts, so I avoid them."),
    ("How far did I run on Sunday?", "On Sunday I ran eleven kilometres along the canal."),
    ("Where does my brother work?", "My brother works at a shipyard in Gdansk."),
    ("What was wrong with the car?", "The car would not start because the alternator failed."),
    ("Which novel was I reading?", "I am halfway through a novel about Arctic explorers."),
    ("How much rent do I pay?", "The landlord raised my rent to 940 a month."),
    ("What language am I learning?", "I started evening classes in Portuguese."),
    ("Which camera lens did I buy?", "I bought a used 50 mm lens for the camera."),
    ("Why did the backup script fail?", "The backup script stopped because the disk was full."),
    strict=True,
)

# Below this gap the embedder cannot tell an answer from noise.
_SMALLEST_USEFUL_GAP = 0.02
# How far unrelated cosines stray, as a share of the gap, for the embedder that set the gate's bars.
_USUAL_NOISE = 0.18

_SEARCH_INSTRUCTION = "Represent this sentence for searching relevant passages: "
# Ollama adds no prefix, though these models were trained with one: (question, passage).
PREFIXES = {
    "nomic-embed": ("search_query: ", "search_document: "),
    "e5-": ("query: ", "passage: "),
    "mxbai-embed": (_SEARCH_INSTRUCTION, ""),
    "embeddinggemma": ("task: search result | query: ", "title: none | text: "),
}
# Meant for other tasks, but a library may have been embedded with one.
OTHER_PREFIXES = ("clustering: ", "classification: ")
_DIGEST_LASTS_SECONDS = 30
_QUESTION_TIMEOUT = 10
_BATCH_TIMEOUT = 120
_SHORTEST_SPLIT = 64


@dataclass(frozen=True)
class _Calibration:
    """The cosines that one embedder gives to answers and to unrelated texts."""

    # The vectors of STATEMENTS, each of length 1.
    statements: NDArray[np.float64]
    # By how much an answer's cosine exceeds that of an unrelated text.
    gap: float
    clarity: float

    def query(self, values: list[float], space: Space) -> QueryVector:
        """A vague question is near to everything, so each is measured against the statements."""
        # A matrix product would wake threads, which then spin while the search needs the cores.
        unrelated = float(np.median((self.statements * unit(values)).sum(axis=1)))
        return QueryVector(values, space, Scale(unrelated, unrelated + self.gap, self.clarity))


@dataclass(frozen=True)
class _Identified:
    """What was last found out about the model, and when."""

    space: Space
    size: int
    calibration: _Calibration | None
    at: float


class _WrongSizeError(TextRefusedError):
    """A vector has another number of values than the model gave before."""


class Embedder:
    """One embedding model, with its prefixes. It notices when the model is replaced."""

    def __init__(self, ollama: Ollama, model: str, prefixes: tuple[str, str] | None = None) -> None:
        self.model = full_name(model)
        usual = (pair for name, pair in PREFIXES.items() if name in self.model.lower())
        self._prefixes = prefixes or next(usual, ("", ""))
        # Why the last call failed, until one succeeds.
        self.problem: str | None = None
        self._ollama = ollama
        self._known: _Identified | None = None
        # Raises unless a store takes vectors of this space and size. It is also told the size that
        # Ollama declares, and whether the store is new to this embedder.
        self.admit: Callable[[Space, int, int | None, bool], None] | None = None
        self._has_checked_the_store = False
        # The prefix of the texts that last failed. The probe for recovery uses it too.
        self._probed_prefix = ""

    def space(self) -> Space:
        return self._identify().space

    def is_still(self, space: Space) -> bool:
        """Whether the model is unchanged. Ask after embedding, since a pull keeps its name."""
        return self._identify(afresh=True).space == space

    def check_the_store_again(self) -> None:
        """Have the next call compare sizes with the store, whose vectors may have been replaced."""
        self._has_checked_the_store = False

    def question(self, text: str) -> QueryVector | None:
        """A question's vector, or None if this model's vectors turned out to carry no meaning."""
        for _ in range(2):
            known = self._identify()
            if known.calibration is None:
                return None
            try:
                values = self._one(known.space.query_prefix, text, known.size, _QUESTION_TIMEOUT)
            except _WrongSizeError as error:
                # The next round finds out whether the model, or its size, has changed.
                self.problem, self._probed_prefix = str(error), known.space.query_prefix
                continue
            if self.is_still(known.space):
                return known.calibration.query(values, known.space)
        changing = f"Ollama's {self.model} keeps changing. Run `oogway doctor`."
        raise self._failure(self.problem or changing)

    def size(self) -> int | None:
        """The number of values in a vector, or None if they turned out to carry no meaning."""
        known = self._identify()
        return known.size if known.calibration else None

    def passages(self, space: Space, texts: list[str]) -> list[list[float] | TextRefusedError]:
        """A vector for each text, or why it has none. One bad text does not fail the others."""
        return self._each(space.passage_prefix, texts)

    def statements(self, space: Space, texts: list[str]) -> list[list[float] | TextRefusedError]:
        """The same, but embedded as questions are, so that one reader can label both."""
        return self._each(space.query_prefix, texts)

    def _each(self, prefix: str, texts: list[str]) -> list[list[float] | TextRefusedError]:
        size = self._identify().size
        try:
            if len(texts) == 1:
                return [self._one(prefix, texts[0], size, _BATCH_TIMEOUT)]
            return list(self._embed(prefix, texts, size, _BATCH_TIMEOUT))
        except TextRefusedError as refusal:
            if len(texts) == 1:
                # If a harmless text fails too, the fault is Ollama's and not this text's.
                self._must_embed("", ["hello"], self._identify(afresh=True).size)
                return [refusal]
        half = len(texts) // 2
        return self._each(prefix, texts[:half]) + self._each(prefix, texts[half:])

    def _identify(self, *, afresh: bool = False) -> _Identified:
        known, is_new = self._known, bool(self.admit) and not self._has_checked_the_store
        lasts = 0 if afresh or is_new or self.problem else _DIGEST_LASTS_SECONDS
        if known and time.monotonic() - known.at < lasts:
            return known
        try:
            space = self._installed()
            if not known or known.space != space or is_new or self.problem:
                known = self._examine(space, known, is_new=is_new)
        except UnavailableError as error:
            raise self._failure(str(error)) from error
        self._known = replace(known, at=time.monotonic())
        return self._known

    def _installed(self) -> Space:
        installed = self._ollama.find(self.model)
        return Space(self.model, installed.digest if installed else "", *self._prefixes)

    def _examine(self, space: Space, known: _Identified | None, *, is_new: bool) -> _Identified:
        size = len(self._must_embed(self._probed_prefix, ["hello"], None)[0])
        if not known or (known.space, known.size) != (space, size):
            questions = self._must_embed(space.query_prefix, list(QUESTIONS), None)
            statements = self._must_embed(space.passage_prefix, list(STATEMENTS), None)
            if len(sizes := {size, *map(len, questions + statements)}) > 1:
                raise UnavailableError(wrong_size(self.model, min(sizes), max(sizes)))
            known = _Identified(space, size, _calibrate(questions, statements), 0)
        if self.admit:
            facts = self._ollama.facts(self.model)
            self.admit(space, size, facts.dimensions if facts else None, is_new)
            self._has_checked_the_store = True
        self.problem, self._probed_prefix = None, ""
        return known

    def _one(self, prefix: str, text: str, size: int, timeout: float) -> list[float]:
        """A text with too many tokens for the model gets the mean of its halves."""
        try:
            return self._embed(prefix, [text], size, timeout)[0]
        except TextRefusedError as refusal:
            if "length" not in str(refusal) or len(text) < _SHORTEST_SPLIT:
                raise
        halves = text[: len(text) // 2], text[len(text) // 2 :]
        first, second = (self._one(prefix, part, size, timeout) for part in halves)
        return [(a + b) / 2 for a, b in zip(first, second, strict=True)]

    def _must_embed(self, prefix: str, texts: list[str], size: int | None) -> list[list[float]]:
        try:
            return self._embed(prefix, texts, size, _BATCH_TIMEOUT)
        except _WrongSizeError as refusal:
            raise self._failure(str(refusal)) from refusal
        except TextRefusedError as refusal:
            problem = f"Ollama cannot embed with {self.model}: {refusal}. Run `oogway doctor`."
            raise self._failure(problem) from refusal

    def _embed(
        self, prefix: str, texts: list[str], size: int | None, timeout: float
    ) -> list[list[float]]:
        try:
            vectors = self._ollama.embed(self.model, [prefix + text for text in texts], timeout)
        except OllamaRefusedError as error:
            if error.status != 404:
                raise TextRefusedError(error.reason) from error
            problem = f"Ollama lacks the embedder {self.model}. Restart Oogway to fetch it."
            raise self._failure(problem) from error
        except UnavailableError as error:
            raise self._failure(str(error)) from error
        # In pgvector a zero vector has a NaN distance, which passes every threshold.
        if len(vectors) != len(texts) or not all(0 < math.hypot(*v) < math.inf for v in vectors):
            raise TextRefusedError("the model gave no usable vector")
        if size and (other := {len(vector) for vector in vectors} - {size}):
            raise _WrongSizeError(wrong_size(self.model, min(other), size))
        return vectors

    def _failure(self, problem: str) -> UnavailableError:
        self.problem = problem
        return UnavailableError(problem)


def wrong_size(model: str, given: int, expected: int) -> str:
    return (
        f"Ollama's {model} gives vectors of {given:,} values in place of {expected:,}. "
        "They are refused, and searches go by words. If it lasts, restart Ollama."
    )


def unit(values: ArrayLike) -> NDArray[np.float64]:
    vectors = np.asarray(values, dtype=np.float64)
    scaled: NDArray[np.float64] = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return scaled


def _calibrate(questions: list[list[float]], statements: list[list[float]]) -> _Calibration | None:
    """Measure by the vectors of QUESTIONS and STATEMENTS. None if answers do not stand out."""
    cosines = unit(questions) @ unit(statements).T
    above = cosines - np.median(cosines, axis=1, keepdims=True)
    if (gap := float(above.diagonal().mean())) < _SMALLEST_USEFUL_GAP:
        return None
    noise = max(float(above[~np.eye(len(above), dtype=bool)].std()) / gap, 1e-9)
    # Twelve questions measure it roughly, so it is kept within bounds.
    clarity = min(max(_USUAL_NOISE / noise, 0.85), 1.5)
    return _Calibration(unit(statements), gap, clarity)
