"""Gives new stars a place on the flat map and on the deep one. Those that have one keep it."""

import numpy as np
from numpy.typing import NDArray

from oogway.observatory.chart import DEEP, FLAT, FROM_PCA
from oogway.observatory.geometry import pca, tsne
from oogway.observatory.geometry.neighbours import NEAR, Floats, Indices, nearest, spread

# t-SNE arranges this many stars at most. The others are put beside those that they are like.
_MOST_ARRANGED = 12_000
_FEWEST_ARRANGED = 8
# So many arrivals may hold a subject of their own, which needs room of its own.
_CROWD, _CROWD_SHARE = 20, 0.01
_GUIDES = 6
# A new star with this share of new stars among its nearest belongs to a new subject.
_AMONG_THEMSELVES = 0.7


def place(vectors: Floats, places: Floats) -> Floats:
    """`places` is NaN for the new stars."""
    places = places.copy()
    new = np.isnan(places[:, 0])
    if new.all() and len(new) < _FEWEST_ARRANGED:
        return pca.project(vectors)[:, FROM_PCA] / 4 + _scatter(len(new), len(new)) * 0.3
    if new.all() or new.sum() >= max(_CROWD, _CROWD_SHARE * len(new)):
        frame = spread(len(vectors), _MOST_ARRANGED)
        places[frame] = _arrange(vectors[frame], places[frame])
        new = np.isnan(places[:, 0])
    if new.any():
        places[new] = _beside(vectors[new], vectors[~new], places[~new])
    return places


def _arrange(vectors: Floats, places: Floats) -> Floats:
    new, pull = np.isnan(places[:, 0]), tsne.affinities(vectors)
    held = np.flatnonzero(~new)
    start = places.copy()
    if new.all():
        start[:, FLAT] = pca.project(vectors)[:, FLAT] * 1e-5 + tsne.seeds(len(new), 2, 0) / 10
    else:
        start[new] = _beside(vectors[new], vectors[held], places[held])
    if new.all():
        start[:, FLAT] = _lying_down(tsne.settle(pull, start[:, FLAT]))
    else:
        gathering, spreading = tsne.FROM_NOTHING
        gathered = tsne.settle(pull, start[:, FLAT], (gathering,), held)
        start[:, FLAT] = tsne.settle(pull, _with_room(vectors, gathered, new), (spreading,), held)
    # Begun from the flat map, the deep one has each region in about the same quarter of the sky.
    depth = pca.project(vectors)[:, 2:]
    depth *= start[:, FLAT].std() / max(float(depth.std()), 1e-6)
    start[new, DEEP] = (np.hstack([start[:, FLAT], depth]) * 0.6 + tsne.seeds(len(new), 3, 0))[new]
    if not new.all():
        start[:, DEEP] = _with_room(vectors, start[:, DEEP], new)
    start[:, DEEP] = tsne.settle(pull, start[:, DEEP], tsne.FROM_A_MAP, held)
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


def _lying_down(places: Floats) -> Floats:
    """Turned, so that it is wider than it is high, as screens are."""
    turned: Floats = places @ np.linalg.svd(places - places.mean(axis=0), False).Vh.T
    return turned


def _beside(vectors: Floats, others: Floats, their_places: Floats) -> Floats:
    guides, _ = nearest(vectors, others, _GUIDES)
    scatter = _scatter(len(vectors), len(others))
    return np.hstack(
        [_among(their_places[:, part], guides, scatter[:, part]) for part in (FLAT, DEEP)]
    )


def _among(places: Floats, guides: Indices, scatter: Floats) -> Floats:
    """With those guides that lie by the likest. The mean of all could fall between two islands."""
    theirs = places[guides]
    apart = np.linalg.norm(theirs - theirs[:, :1], axis=2)
    weights = np.exp(-apart / 3) / np.arange(1, guides.shape[1] + 1)
    middle = np.einsum("sg,sgd->sd", weights, theirs) / weights.sum(axis=1, keepdims=True)
    return np.array(middle + scatter * 0.45, np.float32)


def _scatter(count: int, seed: int) -> Floats:
    """Without it, equal texts would be one star."""
    return np.random.default_rng(seed).standard_normal((count, 5), np.float32)
