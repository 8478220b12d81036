"""Means with intervals that stay honest on a handful of values."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

_DRAWS = 20_000
_TAIL = 0.025


@dataclass(frozen=True)
class Estimate:
    mean: float
    low: float
    high: float
    count: int


def estimate(values: Sequence[float], least: float = 0) -> Estimate | None:
    """The mean with Gaffke's 95% interval, by a seeded Bayesian bootstrap.

    A plain bootstrap of two equal values claims certainty. This one adds the worst possible value
    for the lower end and the best for the upper. On yes and no, it is Clopper and Pearson's.
    """
    if not values:
        return None
    distinct, counts = zip(*sorted(Counter(values).items()), strict=True)
    weights = np.random.default_rng(0).dirichlet([*counts, 1], _DRAWS)
    low = np.quantile(weights @ [*distinct, least], _TAIL)
    high = np.quantile(weights @ [*distinct, 1], 1 - _TAIL)
    return Estimate(fmean(values), float(low), float(high), len(values))
