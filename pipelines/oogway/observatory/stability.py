"""Three stability tests of a shape on the map, none of which looks at that map.

Each measures cohesion: of a member's nearest stars, the share that are members too, scaled so
that chance gives 0 and a perfect cluster 1.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from oogway.observatory import geometry, layout
from oogway.observatory.geometry import Floats, Indices, nearest, nearest_on_map

_RERUNS = 5

_MOST_MEMBERS = 120
# A shape is redrawn among the stars that are most like it, from which it is hardest to tell.
_OUTSIDERS_A_MEMBER, _FEWEST_OUTSIDERS = 3, 100
_KEPT_IN_A_SUBSAMPLE = 0.8
_OTHER_PERPLEXITY = 50

# Given some rows and a count, the rows of the nearest of each.
Finder = Callable[[Indices, int], Indices]


@dataclass(frozen=True)
class Shape:
    """Rows of stars. An island is one group. A bridge is two, with one end in each."""

    groups: list[Indices]
    ends: list[int]

    def within(self, rows: Indices) -> "Shape":
        """The shape renumbered for these sorted rows, which include its ends."""
        groups = [np.flatnonzero(np.isin(rows, group)) for group in self.groups]
        return Shape(groups, np.searchsorted(rows, self.ends).tolist())


@dataclass(frozen=True)
class Figures:
    """A shape's cohesion under PCA, a new t-SNE, the original vectors, and other seeds."""

    pca: float
    tsne: float
    original: float
    reruns: list[float]


def measure(vectors: Floats, shape: Shape) -> Figures:
    original = _figure(shape, len(vectors), partial(_by_cosine, vectors))
    rows = _surroundings(vectors, shape)
    vectors, shape = vectors[rows], shape.within(rows)
    return Figures(
        pca=_on_map(shape, geometry.project_pca(vectors)),
        tsne=_on_map(shape, _redrawn(vectors, _OTHER_PERPLEXITY, 0)),
        original=original,
        reruns=[_rerun(vectors, shape, seed) for seed in range(1, _RERUNS + 1)],
    )


def _surroundings(vectors: Floats, shape: Shape) -> Indices:
    """The rows of a shape and of the stars most like it. A large one is thinned, as are they."""
    random, members = np.random.default_rng(0), np.concatenate(shape.groups)
    share = min(_MOST_MEMBERS / len(members), 1)
    kept = [_thinned(group, share, random) for group in shape.groups]
    others = _thinned(np.setdiff1d(np.arange(len(vectors)), members), share, random)
    middles = np.stack([vectors[group].mean(axis=0) for group in shape.groups])
    closest = np.argsort(-(vectors @ middles.T).max(axis=1)[others])
    wanted = max(_OUTSIDERS_A_MEMBER * sum(map(len, kept)), _FEWEST_OUTSIDERS)
    return np.unique(
        np.concatenate([*kept, others[closest[:wanted]], np.array(shape.ends, np.intp)])
    )


def _thinned(rows: Indices, share: float, random: np.random.Generator) -> Indices:
    return random.permutation(rows)[: max(round(len(rows) * share), 4)]


def _rerun(vectors: Floats, shape: Shape, seed: int) -> float:
    random = np.random.default_rng(seed)
    others = np.setdiff1d(np.arange(len(vectors)), np.concatenate(shape.groups))
    kept = [_thinned(rows, _KEPT_IN_A_SUBSAMPLE, random) for rows in (*shape.groups, others)]
    rows = np.unique(np.concatenate([*kept, np.array(shape.ends, np.intp)]))
    return _on_map(shape.within(rows), _redrawn(vectors[rows], layout.PERPLEXITY, seed))


def _redrawn(vectors: Floats, perplexity: float, seed: int) -> Floats:
    return layout.fit_tsne(
        layout.affinities(vectors, perplexity), layout.random_start(len(vectors), 2, seed)
    )


def _by_cosine(vectors: Floats, asking: Indices, count: int) -> Indices:
    return nearest(vectors[asking], vectors, count, asking)[0]


def _on_map(shape: Shape, places: Floats) -> float:
    return _figure(shape, len(places), partial(nearest_on_map, places))


def _figure(shape: Shape, total: int, find: Finder) -> float:
    """A shape's cohesion. For a bridge, the least of its groups' and of each end's with its own."""
    random = np.random.default_rng(0)
    askers = [(random.permutation(group)[:_MOST_MEMBERS], group) for group in shape.groups]
    askers += [(np.array([end]), shape.groups[side]) for side, end in enumerate(shape.ends)]
    figures = []
    for asking, group in askers:
        # A few nearest are members even in a chain of chance neighbours, so it asks for many.
        share = np.isin(find(asking, max(len(group) * 2 // 3, 2)), group).mean()
        chance = (len(group) - 1) / (total - 1)
        figures.append(float((share - chance) / (1 - chance)))
    return round(max(min(figures), 0), 2)
