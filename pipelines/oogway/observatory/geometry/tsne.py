"""t-SNE, with the option of holding some stars where they are."""

import logging

import numpy as np
from openTSNE import TSNEEmbedding
from openTSNE.affinity import PerplexityBasedNN
from openTSNE.nearest_neighbors import PrecomputedNeighbors

from oogway.observatory.geometry.neighbours import Floats, Indices, nearest

PERPLEXITY = 30
# Steps and their exaggeration: first the stars gather, then they spread out.
FROM_NOTHING = ((150, 12.0), (350, 1.0))
FROM_A_MAP = ((60, 2.0), (190, 1.0))

logging.getLogger("openTSNE").setLevel(logging.ERROR)


def affinities(vectors: Floats, perplexity: float = PERPLEXITY) -> PerplexityBasedNN:
    rows, cosines = nearest(vectors, vectors, int(3 * perplexity), np.arange(len(vectors)))
    distances = np.sqrt(np.maximum(2 - 2 * cosines.astype(float), 0))
    # In a small sky, a star should not be drawn to every other one alike.
    perplexity = min(perplexity, max(len(vectors) / 6, 1.5), rows.shape[1] / 3)
    return PerplexityBasedNN(perplexity=perplexity, knn_index=PrecomputedNeighbors(rows, distances))


def seeds(count: int, dimensions: int, seed: int) -> Floats:
    """A random start, small enough to carry no shape of its own."""
    return np.random.default_rng(seed).normal(0, 1e-4, (count, dimensions)).astype(np.float32)


def settle(
    pull: PerplexityBasedNN,
    start: Floats,
    stages: tuple[tuple[int, float], ...] = FROM_NOTHING,
    held: Indices | None = None,
) -> Floats:
    def hold(_step: int, _error: float, places: Floats) -> None:
        if held is not None and len(held):
            # The optimiser keeps moving the whole map back to the middle.
            places -= (places[held] - start[held]).mean(axis=0)
            places[held] = start[held]

    # Without callbacks, a step is a third quicker.
    calls = (
        {"callbacks": hold, "callbacks_every_iters": 1} if held is not None and len(held) else {}
    )
    places = TSNEEmbedding(start.astype(float), pull, negative_gradient_method="bh", random_state=0)
    for steps, exaggeration in stages:
        places.optimize(steps, exaggeration=exaggeration, inplace=True, **calls)
    settled = np.array(places, np.float32)
    hold(0, 0, settled)
    return settled
