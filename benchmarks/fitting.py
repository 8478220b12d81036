"""Fits linear weights so that evidence lands among the first results."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

# Evidence is at ease once all else together is no more than this many times as likely.
_PLACES = 5
_SHRINKAGE = 0.0003
_MOST_STEPS = 40
ABSENT = -1e4


@dataclass(frozen=True)
class Lists:
    """One ranking problem for each question, padded to one length."""

    # By question, candidate and feature.
    features: Array
    # The part of each score that is not fitted. Padding has `ABSENT`.
    offsets: Array
    # Candidates of one turn have one number, and the turn is as good as its best.
    turns: NDArray[np.int64]
    # How much finding each candidate's turn is worth; 0 if it is no evidence.
    worth: Array

    def only(self, questions: NDArray[np.bool_]) -> "Lists":
        return Lists(*(array[questions] for array in vars(self).values()))

    def scores(self, weights: Array) -> Array:
        """Only the best candidate of each turn keeps its score."""
        scores = self.features @ weights + self.offsets
        rows = np.arange(len(scores))[:, None]
        best = np.full(scores.shape, -np.inf)
        np.maximum.at(best, (rows, self.turns), scores)
        return np.where(scores == best[rows, self.turns], scores, ABSENT)


def fit(lists: Lists, start: Array) -> Array:
    """Newton's method on a logistic loss of each piece of evidence against all that is none."""
    weights, step, last = start.copy(), np.zeros_like(start), np.inf
    for _ in range(_MOST_STEPS):
        loss, gradient, curvature = _loss(lists, weights)
        if abs(last - loss) < 1e-4:
            break
        if loss > last:
            step /= 2
            weights += step
        else:
            step, last = np.linalg.solve(curvature, gradient).astype(float), loss
            weights -= step
    return weights


def _loss(lists: Lists, weights: Array) -> tuple[float, Array, Array]:
    features, scores = lists.features, lists.scores(weights)
    questions, places = np.nonzero((lists.worth > 0) & (scores > ABSENT / 2))
    worth = lists.worth[questions, places] / lists.worth[questions, places].sum()
    others = np.where(lists.worth > 0, ABSENT, scores)
    together = np.logaddexp.reduce(others, axis=1)
    shares = np.exp(others - together[:, None])
    expected = np.einsum("qc,qcf->qf", shares, features)

    behind = together[questions] - scores[questions, places] - np.log(_PLACES)
    pull = np.exp(-np.logaddexp(0, -behind))
    gaps = expected[questions] - features[questions, places]
    pulls = np.bincount(questions, worth * pull, len(scores))
    flat = features.reshape(-1, len(weights))
    curvature = (
        (flat.T * (shares * pulls[:, None]).ravel()) @ flat
        - (expected.T * pulls) @ expected
        + (gaps.T * worth * pull * (1 - pull)) @ gaps
    )
    return (
        float(worth @ np.logaddexp(0, behind) + _SHRINKAGE / 2 * weights @ weights),
        (worth * pull) @ gaps + _SHRINKAGE * weights,
        curvature + _SHRINKAGE * np.eye(len(weights)),
    )
