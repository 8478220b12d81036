"""The calibration of an embedder: a measurement of what its cosines mean.

One model gives unrelated texts 0.05 and another 0.75, so no fixed threshold serves both.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oogway.domain.vectors import QueryVector, Scale, Space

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


@dataclass(frozen=True)
class Calibration:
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


def calibrate(questions: list[list[float]], statements: list[list[float]]) -> Calibration | None:
    """Measure by the vectors of QUESTIONS and STATEMENTS. None if answers do not stand out."""
    cosines = unit(questions) @ unit(statements).T
    above = cosines - np.median(cosines, axis=1, keepdims=True)
    if (gap := float(above.diagonal().mean())) < _SMALLEST_USEFUL_GAP:
        return None
    noise = max(float(above[~np.eye(len(above), dtype=bool)].std()) / gap, 1e-9)
    # Twelve questions measure it roughly, so it is kept within bounds.
    clarity = min(max(_USUAL_NOISE / noise, 0.85), 1.5)
    return Calibration(unit(statements), gap, clarity)


def unit(values: ArrayLike) -> NDArray[np.float64]:
    vectors = np.asarray(values, dtype=np.float64)
    scaled: NDArray[np.float64] = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return scaled
