"""Is a shape on the map real? Three tests, of which none looks at that map.

Each measures togetherness: of a member's nearest stars, the share that are members too, scaled so
that chance gives 0 and a perfect island 1.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from oogway.observatory.geometry import pca, tsne
from oogway.observatory.geometry.neighbours import Floats, Indices, nearest, nearest_on_map

RERUNS = 5

_MOST_MEMBERS = 120
# A shape is redrawn among the stars that are most like it, from which it is hardest to tell.
_OUTSIDERS_A_MEMBER, _FEWEST_OUTSIDERS = 3, 100
_KEPT_IN_A_SUBSAMPLE = 0.8
_OTHER_PERPLEXITY = 50

# Given some rows and a count, the rows of the nearest of each.
Finder = Callable[[Indices, int], Indices]


@dataclass(frozen=True)
class Shape:
    """An island is one shore. A bridge is two, with one end on each."""

    shores: list[Indices]
    ends: list[int]

    def within(self, rows: Indices) -> "Shape":
        """Renumbered for these sorted rows, which hold the ends."""
        shores = [np.flatnonzero(np.isin(rows, shore)) for shore in self.shores]
        return Shape(shores, np.searchsorted(rows, self.ends).tolist())


@dataclass(frozen=True)
class Figures:
    pca: float
    tsne: float
    original: float
    reruns: list[float]


def measure(vectors: Floats, shape: Shape) -> Figures:
    original = _figure(shape, len(vectors), partial(_by_cosine, vectors))
    rows = _surroundings(vectors, shape)
    vectors, shape = vectors[rows], shape.within(rows)
    return Figures(
        pca=_on_map(shape, pca.project(vectors)),
        tsne=_on_map(shape, _redrawn(vectors, _OTHER_PERPLEXITY, 0)),
        original=original,
        reruns=[_rerun(vectors, shape, seed) for seed in range(1, RERUNS + 1)],
    )


def _surroundings(vectors: Floats, shape: Shape) -> Indices:
    """A large shape is thinned, and the rest of the sky just as much."""
    dice, members = np.random.default_rng(0), np.concatenate(shape.shores)
    share = min(_MOST_MEMBERS / len(members), 1)
    kept = [_thinned(shore, share, dice) for shore in shape.shores]
    others = _thinned(np.setdiff1d(np.arange(len(vectors)), members), share, dice)
    middles = np.stack([vectors[shore].mean(axis=0) for shore in shape.shores])
    likest = np.argsort(-(vectors @ middles.T).max(axis=1)[others])
    wanted = max(_OUTSIDERS_A_MEMBER * sum(map(len, kept)), _FEWEST_OUTSIDERS)
    return np.unique(
        np.concatenate([*kept, others[likest[:wanted]], np.array(shape.ends, np.intp)])
    )


def _thinned(rows: Indices, share: float, dice: np.random.Generator) -> Indices:
    return dice.permutation(rows)[: max(round(len(rows) * share), 4)]


def _rerun(vectors: Floats, shape: Shape, seed: int) -> float:
    dice = np.random.default_rng(seed)
    others = np.setdiff1d(np.arange(len(vectors)), np.concatenate(shape.shores))
    kept = [_thinned(rows, _KEPT_IN_A_SUBSAMPLE, dice) for rows in (*shape.shores, others)]
    rows = np.unique(np.concatenate([*kept, np.array(shape.ends, np.intp)]))
    return _on_map(shape.within(rows), _redrawn(vectors[rows], tsne.PERPLEXITY, seed))


def _redrawn(vectors: Floats, perplexity: float, seed: int) -> Floats:
    return tsne.settle(tsne.affinities(vectors, perplexity), tsne.seeds(len(vectors), 2, seed))


def _by_cosine(vectors: Floats, asking: Indices, count: int) -> Indices:
    return nearest(vectors[asking], vectors, count, asking)[0]


def _on_map(shape: Shape, places: Floats) -> float:
    return _figure(shape, len(places), partial(nearest_on_map, places))


def _figure(shape: Shape, total: int, find: Finder) -> float:
    """A bridge is as real as the least of its shores, and of its ends' hold on their own shore."""
    dice = np.random.default_rng(0)
    askers = [(dice.permutation(shore)[:_MOST_MEMBERS], shore) for shore in shape.shores]
    askers += [(np.array([end]), shape.shores[side]) for side, end in enumerate(shape.ends)]
    figures = []
    for asking, shore in askers:
        # A few nearest are members even in a chain of chance neighbours, so it asks for many.
        share = np.isin(find(asking, max(len(shore) * 2 // 3, 2)), shore).mean()
        chance = (len(shore) - 1) / (total - 1)
        figures.append(float((share - chance) / (1 - chance)))
    return round(max(min(figures), 0), 2)
