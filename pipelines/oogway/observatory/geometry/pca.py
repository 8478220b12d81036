"""The plainest projection: onto the three directions in which the vectors differ most."""

import numpy as np

from oogway.observatory.geometry.neighbours import Floats, spread

_FITTED_ON = 10_000
# Subspace iteration, which at 4,000 dimensions is far quicker than a whole decomposition.
_DIRECTIONS, _ROUNDS = 16, 8
# About as wide as a small t-SNE map.
_SPREAD = 15


def project(vectors: Floats) -> Floats:
    sample = vectors[spread(len(vectors), _FITTED_ON)]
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
    return places * np.float32(_SPREAD / width if width > 1e-5 else 0)
