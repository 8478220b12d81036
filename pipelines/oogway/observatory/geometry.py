"""Arithmetic on vectors and maps: exact nearest neighbours, PCA, and a map's fidelity.

It needs only NumPy, so the service can import it. `layout` has what needs more.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]

NEAR = 10
# About how many neighbours t-SNE keeps together on the map.
PERPLEXITY = 30
# Similarities that are held at once: 80 MB of them.
_BLOCK = 20_000_000
_STARS_SAMPLED = 1000
# "Nearby" on a map is among this share of the sky, or this many stars if that is more.
_NEARBY_SHARE, _NEARBY_LEAST = 0.01, 30

_FITTED_ON = 10_000
# Subspace iteration, which at 4,000 dimensions is far quicker than a whole decomposition.
_DIRECTIONS, _ROUNDS = 16, 8
# About as wide as a small t-SNE map.
_PCA_WIDTH = 15


def nearest(
    asking: Floats, among: Floats, count: int, own: Indices | None = None
) -> tuple[Indices, Floats]:
    """Rows of `among` and their cosines, nearest first. `own` are the askers' own rows there."""
    count = min(count, len(among) - (own is not None))
    rows = np.zeros((len(asking), count), np.intp)
    cosines = np.zeros((len(asking), count), np.float32)
    step = max(_BLOCK // max(len(among), 1), 1)
    for first in range(0, len(asking) if count else 0, step):
        block = slice(first, first + step)
        alike = asking[block] @ among.T
        if own is not None:
            alike[np.arange(len(alike)), own[block]] = -np.inf
        best = np.argpartition(alike, -count, axis=1)[:, -count:]
        rows[block], cosines[block] = ranked(best, np.take_along_axis(alike, best, 1), count)
    return rows, cosines


def ranked(rows: Indices, cosines: Floats, count: int) -> tuple[Indices, Floats]:
    order = np.argsort(-cosines, axis=1, kind="stable")[:, :count]
    return np.take_along_axis(rows, order, 1), np.take_along_axis(cosines, order, 1)


def nearest_on_map(places: Floats, asking: Indices, count: int) -> Indices:
    """The rows that lie nearest on a map to each asking row, in no order and without itself."""
    found = np.zeros((len(asking), count), np.intp)
    axes = np.ascontiguousarray(places.T)
    for row, star in enumerate(asking):
        apart = np.square(axes - axes[:, star, None]).sum(axis=0)
        apart[star] = np.inf
        found[row] = np.argpartition(apart, count - 1)[:count]
    return found


def sample_rows(total: int, most: int) -> Indices:
    """A sample of rows, the same each time."""
    return np.sort(np.random.default_rng(0).permutation(total)[:most])


def project_pca(vectors: Floats) -> Floats:
    """The vectors projected onto the three directions in which they differ most."""
    sample = vectors[sample_rows(len(vectors), _FITTED_ON)]
    centre = sample.mean(axis=0)
    sample -= centre
    basis = np.random.default_rng(0).standard_normal((sample.shape[1], _DIRECTIONS), np.float32)
    for _ in range(_ROUNDS):
        basis = np.linalg.qr(sample.T @ (sample @ basis)).Q
    axes = basis @ np.linalg.svd(sample @ basis, full_matrices=False).Vh[:3].T
    # A direction's sign is arbitrary, and should not flip when a star is added.
    axes *= np.where(axes.sum(axis=0) < 0, -1, 1)
    places = np.zeros((len(vectors), 3), np.float32)
    places[:, : axes.shape[1]] = vectors @ axes - centre @ axes
    width = float(places[:, 0].std())
    return places * np.float32(_PCA_WIDTH / width if width > 1e-5 else 0)


def fidelity(vectors: Floats, maps: dict[str, Floats]) -> dict[str, dict[str, float]]:
    """For each map, the share of stars' true nearest that are nearest there too, or nearby.

    Empty for so few stars that every map would keep them all.
    """
    if len(vectors) <= NEAR + 1:
        return {}
    sample = sample_rows(len(vectors), _STARS_SAMPLED)
    true, _ = nearest(vectors[sample], vectors, NEAR, sample)
    reach = min(max(round(len(vectors) * _NEARBY_SHARE), _NEARBY_LEAST), len(vectors) - 1)

    def kept(places: Floats, count: int) -> float:
        shown = nearest_on_map(places, sample, count)
        return round(float((true[:, :, None] == shown[:, None, :]).any(axis=2).mean()), 3)

    return {
        name: {"kept": kept(places, NEAR), "nearby": kept(places, reach), "reach": reach}
        for name, places in maps.items()
    }
