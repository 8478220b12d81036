"""The full layout of a chart: t-SNE places in two and three dimensions, regions and neighbours.

A star that has a place keeps it, and new ones fit in around it. scikit-learn and openTSNE are slow
to import, so only the computing process imports this.
"""

import logging

import numpy as np
from numpy.typing import NDArray
from openTSNE import TSNEEmbedding
from openTSNE.affinity import PerplexityBasedNN
from openTSNE.nearest_neighbors import PrecomputedNeighbors
from sklearn.cluster import HDBSCAN
from sklearn.neighbors import KDTree

from oogway.observatory import geometry
from oogway.observatory.chart import (
    DEEP,
    FLAT,
    FROM_PCA,
    NO_REGION,
    Chart,
    Numbers,
    StarVectors,
    fidelity_of_maps,
    rows_of,
)
from oogway.observatory.geometry import (
    NEAR,
    PERPLEXITY,
    Floats,
    Indices,
    nearest,
    ranked,
    sample_rows,
)

# Steps and their exaggeration: first the stars gather, then they spread out.
_FROM_NOTHING = ((150, 12.0), (350, 1.0))
_FROM_A_MAP = ((60, 2.0), (190, 1.0))

# t-SNE arranges this many stars at most. The others are put beside those that they are like.
_MOST_ARRANGED = 12_000
_FEWEST_ARRANGED = 8
# So many arrivals may hold a subject of their own, which needs room of its own.
_CROWD, _CROWD_SHARE = 20, 0.01
_GUIDES = 6
# A new star with this share of new stars among its nearest belongs to a new subject.
_AMONG_THEMSELVES = 0.7

_MOST_CLUSTERED = 12_000
_SMALLEST_REGION = 5


def draw(points: StarVectors, contents: list[int], before: Chart | None) -> Chart:
    """Draws a whole chart, or updates `before`, a full chart of the same embedding space."""
    known, their_places = _all_places(before)
    rows = rows_of(points.numbers, known)
    places = np.full((len(rows), 5), np.nan, np.float32)
    places[rows >= 0] = their_places[rows[rows >= 0]]
    places, plain = _place(points.vectors, places), geometry.project_pca(points.vectors)
    near, cosines = _neighbours(points, before)
    absent = rows_of(known, points.numbers) < 0
    return Chart(
        contents,
        is_sketch=False,
        founders=before.founders if before else len(rows),
        fidelity=fidelity_of_maps(points.vectors, places, plain),
        numbers=points.numbers,
        marks=points.marks,
        places=places,
        pca=plain,
        regions=find_regions(places[:, FLAT]),
        near=near,
        cosines=cosines,
        absent=known[absent],
        absent_places=their_places[absent],
    )


def _all_places(chart: Chart | None) -> tuple[Numbers, Floats]:
    if chart is None:
        return np.zeros(0, np.int64), np.zeros((0, 5), np.float32)
    numbers = np.concatenate([chart.numbers, chart.absent])
    order = np.argsort(numbers)
    return numbers[order], np.vstack([chart.places, chart.absent_places])[order]


def _neighbours(points: StarVectors, before: Chart | None) -> tuple[Indices, Floats]:
    """Each star's nearest. One whose nearest are unchanged is compared only with new stars."""
    vectors, count = points.vectors, len(points.numbers)
    if before is None or before.near.shape[1] < NEAR or count <= NEAR:
        return nearest(vectors, vectors, NEAR, np.arange(count))
    now = rows_of(before.numbers, points.numbers)
    now[points.marks[now] != before.marks] = -1
    was_intact = (now >= 0) & (now[before.near] >= 0).all(axis=1)
    intact, everyone = now[was_intact], np.arange(count)
    new, others = np.setdiff1d(everyone, now), np.setdiff1d(everyone, intact)

    near, cosines = np.zeros((count, NEAR), np.intp), np.zeros((count, NEAR), np.float32)
    near[others], cosines[others] = nearest(vectors[others], vectors, NEAR, others)
    among_new, their_cosines = nearest(vectors, vectors[new], NEAR)
    near[intact], cosines[intact] = ranked(
        np.hstack([now[before.near[was_intact]], new[among_new[intact]]]),
        np.hstack([before.cosines[was_intact], their_cosines[intact]]),
        NEAR,
    )
    return near, cosines


# Places


def _place(vectors: Floats, places: Floats) -> Floats:
    """Fills in the places of the new stars, which come as NaN."""
    places = places.copy()
    new = np.isnan(places[:, 0])
    if new.all() and len(new) < _FEWEST_ARRANGED:
        return geometry.project_pca(vectors)[:, FROM_PCA] / 4 + _scatter(len(new), len(new)) * 0.3
    if new.all() or new.sum() >= max(_CROWD, _CROWD_SHARE * len(new)):
        frame = sample_rows(len(vectors), _MOST_ARRANGED)
        places[frame] = _arrange(vectors[frame], places[frame])
        new = np.isnan(places[:, 0])
    if new.any():
        places[new] = _beside(vectors[new], vectors[~new], places[~new])
    return places


def _arrange(vectors: Floats, places: Floats) -> Floats:
    new, affinity = np.isnan(places[:, 0]), affinities(vectors)
    held = np.flatnonzero(~new)
    start = places.copy()
    if new.all():
        start[:, FLAT] = (
            geometry.project_pca(vectors)[:, FLAT] * 1e-5 + random_start(len(new), 2, 0) / 10
        )
    else:
        start[new] = _beside(vectors[new], vectors[held], places[held])
    if new.all():
        start[:, FLAT] = _landscape(fit_tsne(affinity, start[:, FLAT]))
    else:
        gathering, spreading = _FROM_NOTHING
        gathered = fit_tsne(affinity, start[:, FLAT], (gathering,), held)
        start[:, FLAT] = fit_tsne(affinity, _with_room(vectors, gathered, new), (spreading,), held)
    # Begun from the flat map, the deep one has each region in about the same quarter of the sky.
    depth = geometry.project_pca(vectors)[:, 2:]
    depth *= start[:, FLAT].std() / max(float(depth.std()), 1e-6)
    start[new, DEEP] = (np.hstack([start[:, FLAT], depth]) * 0.6 + random_start(len(new), 3, 0))[
        new
    ]
    if not new.all():
        start[:, DEEP] = _with_room(vectors, start[:, DEEP], new)
    start[:, DEEP] = fit_tsne(affinity, start[:, DEEP], _FROM_A_MAP, held)
    return start


def _with_room(vectors: Floats, places: Floats, new: NDArray[np.bool_]) -> Floats:
    """Moves new subjects past the rim. The old stars cannot make way for one that lies on them."""
    rows = np.flatnonzero(new)
    near, _ = nearest(vectors[rows], vectors, NEAR, rows)
    apart = rows[new[near].mean(axis=1) >= _AMONG_THEMSELVES]
    middle = places[~new].mean(axis=0)
    rim = np.linalg.norm(places[~new] - middle, axis=1).max()
    outwards = places[apart] - middle
    radii = np.linalg.norm(outwards, axis=1, keepdims=True).clip(1e-9)
    moved = places.copy()
    moved[apart] = middle + outwards / radii * np.hypot(radii, rim)
    return moved


def _landscape(places: Floats) -> Floats:
    """The map turned so that it is wider than it is high, as screens are."""
    turned: Floats = places @ np.linalg.svd(places - places.mean(axis=0), False).Vh.T
    return turned


def _beside(vectors: Floats, others: Floats, their_places: Floats) -> Floats:
    guides, _ = nearest(vectors, others, _GUIDES)
    scatter = _scatter(len(vectors), len(others))
    return np.hstack(
        [_among(their_places[:, part], guides, scatter[:, part]) for part in (FLAT, DEEP)]
    )


def _among(places: Floats, guides: Indices, scatter: Floats) -> Floats:
    """The mean place of the guides around the nearest one. That of all could fall in a gap."""
    theirs = places[guides]
    apart = np.linalg.norm(theirs - theirs[:, :1], axis=2)
    weights = np.exp(-apart / 3) / np.arange(1, guides.shape[1] + 1)
    middle = np.einsum("sg,sgd->sd", weights, theirs) / weights.sum(axis=1, keepdims=True)
    return np.array(middle + scatter * 0.45, np.float32)


def _scatter(count: int, seed: int) -> Floats:
    """Random offsets, without which equal texts would show as one star."""
    return np.random.default_rng(seed).standard_normal((count, 5), np.float32)


# Regions


def find_regions(places: Floats) -> Indices:
    """The region (cluster on the map) of each star. The largest is 0."""
    if len(places) < 2 * _SMALLEST_REGION:
        return np.full(len(places), NO_REGION)
    sample = places[sample_rows(len(places), _MOST_CLUSTERED)]
    smallest = max(_SMALLEST_REGION, round(0.4 * len(sample) ** 0.5))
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


# t-SNE


def affinities(vectors: Floats, perplexity: float = PERPLEXITY) -> PerplexityBasedNN:
    logging.getLogger("openTSNE").setLevel(logging.ERROR)
    rows, cosines = nearest(vectors, vectors, int(3 * perplexity), np.arange(len(vectors)))
    distances = np.sqrt(np.maximum(2 - 2 * cosines.astype(float), 0))
    # In a small sky, a star should not be drawn to every other one alike.
    perplexity = min(perplexity, max(len(vectors) / 6, 1.5), rows.shape[1] / 3)
    return PerplexityBasedNN(perplexity=perplexity, knn_index=PrecomputedNeighbors(rows, distances))


def random_start(count: int, dimensions: int, seed: int) -> Floats:
    """A random start, small enough to carry no shape of its own."""
    return np.random.default_rng(seed).normal(0, 1e-4, (count, dimensions)).astype(np.float32)


def fit_tsne(
    affinity: PerplexityBasedNN,
    start: Floats,
    stages: tuple[tuple[int, float], ...] = _FROM_NOTHING,
    held: Indices | None = None,
) -> Floats:
    """Runs t-SNE from a start. The rows in `held` stay where they are."""

    def hold(_step: int, _error: float, places: Floats) -> None:
        if held is not None and len(held):
            # The optimiser keeps moving the whole map back to the middle.
            places -= (places[held] - start[held]).mean(axis=0)
            places[held] = start[held]

    # Without callbacks, a step is a third quicker.
    calls = (
        {"callbacks": hold, "callbacks_every_iters": 1} if held is not None and len(held) else {}
    )
    places = TSNEEmbedding(
        start.astype(float), affinity, negative_gradient_method="bh", random_state=0
    )
    for steps, exaggeration in stages:
        places.optimize(steps, exaggeration=exaggeration, inplace=True, **calls)
    settled = np.array(places, np.float32)
    hold(0, 0, settled)
    return settled
