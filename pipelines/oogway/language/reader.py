"""The quick reader: a small classifier over embeddings, which labels statements at once.

It is fitted to the shipped examples for the embedder in use, and weighed with the reading by words.
"""

import hashlib
import zlib
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oogway.domain.vectors import Space
from oogway.language import labels
from oogway.language.labels import LABELS, Label, Reading

Matrix = NDArray[np.float64]

# Raise it with any change to the code that would give other statements. Turns are then read anew.
_REVISION = 2
# Each is embedded once for every embedder, which on a CPU takes a minute or two.
_MOST_EXAMPLES = 4000
_FREEDOM = 10
# Each half has already allowed for how common a label is, so that is partly taken off again.
_OF_WORDS, _OF_MEANING, _OF_THE_PRIOR = 0.6, 0.7, 0.3


def examples() -> list[tuple[Label, str]]:
    """The statements to embed. The reading by words has been fitted to all that there are."""
    every = [
        one for said in labels.examples_in(labels.shipped_text("examples.txt")) for one in said
    ]
    # By a hash, so that one more example leaves the others as they were.
    every.sort(key=lambda one: zlib.crc32(one[1].encode()))
    # A rare label that the sample missed could not be fitted.
    firsts = [next(one for one in every if one[0] == label) for label in LABELS]
    return list(dict.fromkeys([*every[:_MOST_EXAMPLES], *firsts]))


def id_for(space: Space, size: int) -> str:
    """Names the reader for an embedder. It changes with whatever would change a reading."""
    return hashlib.sha256(repr((_edition(), astuple(space), size)).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class QuickReader:
    """The fitted classifier. All of its numbers are in one table, with a column for each label."""

    id: str
    # The weights, then each label's mean vector, and last a row for the bias and one for the prior.
    table: Matrix

    @classmethod
    def fit(cls, id: str, given: Sequence[Label], vectors: ArrayLike) -> "QuickReader":
        # Imported here because it is slow to load, and is needed once for an embedder.
        from sklearn.linear_model import LogisticRegression

        points, answers = _unit(np.asarray(vectors)), np.array([LABELS.index(a) for a in given])
        means = np.array([points[answers == n].mean(axis=0) for n in range(len(LABELS))])
        model = LogisticRegression(C=_FREEDOM, max_iter=300, tol=1e-3)
        model.fit(_unit(points - means.mean(axis=0)), answers)
        prior = np.log(np.bincount(answers) / len(answers))
        return cls(id, np.vstack([model.coef_.T, means.T, model.intercept_, prior]))

    @classmethod
    def from_bytes(cls, id: str, numbers: bytes) -> "QuickReader":
        return cls(id, np.frombuffer(numbers, "<f8").reshape(-1, len(LABELS)))

    def to_bytes(self) -> bytes:
        return self.table.astype("<f8").tobytes()

    def read(self, text: str, vector: ArrayLike) -> Reading:
        point = self._centred(vector)
        # A matrix product would wake threads, which then spin while the search needs the cores.
        meaning = np.einsum("d,dl->l", point, self.table[: len(point)]) + self.table[-2]
        words = labels.scores_by_words(text)
        return Reading.of(
            _OF_WORDS * words + _OF_MEANING * meaning - _OF_THE_PRIOR * self.table[-1]
        )

    def subject(self, vector: ArrayLike) -> list[float]:
        """The vector without the directions in which labels differ, which leaves its subject.

        Otherwise a request is nearest to other requests, and any dislike to any other.
        """
        point = self._centred(vector)
        manner = np.einsum("dl,l->d", self._manners, np.einsum("d,dl->l", point, self._manners))
        values: list[float] = _unit(point - manner).tolist()
        return values

    def _centred(self, vector: ArrayLike) -> Matrix:
        return _unit(_unit(np.asarray(vector)) - self._means.mean(axis=1))

    @property
    def _means(self) -> Matrix:
        return self.table[len(self.table) // 2 - 1 : -2]

    @cached_property
    def _manners(self) -> Matrix:
        apart = self._means - self._means.mean(axis=1, keepdims=True)
        return np.asarray(np.linalg.qr(apart[:, 1:])[0])


@cache
def _edition() -> str:
    shipped = "".join(map(labels.shipped_text, ("examples.txt", "labels.tsv", "gaps.tsv")))
    return hashlib.sha256(f"{_REVISION}{shipped}".encode()).hexdigest()


def _unit(points: Matrix) -> Matrix:
    scaled: Matrix = points / np.linalg.norm(points, axis=-1, keepdims=True).clip(1e-9)
    return scaled
