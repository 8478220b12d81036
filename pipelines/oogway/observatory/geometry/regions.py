"""The islands of a map. They are what the eye sees there, and may not be real."""

import numpy as np
from sklearn.cluster import HDBSCAN
from sklearn.neighbors import KDTree

from oogway.observatory.chart import NO_REGION
from oogway.observatory.geometry.neighbours import Floats, Indices, spread

_MOST_CLUSTERED = 12_000
_SMALLEST = 5


def find(places: Floats) -> Indices:
    """The region of each star, with the largest as 0."""
    if len(places) < 2 * _SMALLEST:
        return np.full(len(places), NO_REGION)
    sample = places[spread(len(places), _MOST_CLUSTERED)]
    smallest = max(_SMALLEST, round(0.4 * len(sample) ** 0.5))
    found = HDBSCAN(
        smallest,
        min_samples=max(smallest // 2, 3),
        # Two continents with a name each would say little.
        max_cluster_size=max(len(sample) // 8, 200),
        copy=True,
    ).fit_predict(sample)
    found = np.maximum(found, NO_REGION)[KDTree(sample).query(places, return_distance=False)[:, 0]]
    by_size = np.argsort(np.argsort(-np.bincount(found[found != NO_REGION]), kind="stable"))
    regions: Indices = np.append(by_size, NO_REGION)[found]
    return regions
