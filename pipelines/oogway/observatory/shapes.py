"""Shapes on the map: choosing one, testing whether it is real, and the verdict in plain words.

None of the three tests looks at that map. Each measures cohesion: of a member's nearest stars, the
share that are members too, scaled so that chance gives 0 and a perfect cluster 1.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np

from oogway.domain.errors import InvalidInputError, NotFoundError
from oogway.observatory import geometry
from oogway.observatory.chart import DEEP, FLAT, NO_REGION, Chart
from oogway.observatory.geometry import PERPLEXITY, Floats, Indices, nearest, nearest_on_map

Verdict = Literal["yes", "partly", "no"]

# The cohesion at which most of a member's neighbours are members.
_HOLDS = 0.5
FEWEST = 5

_CONCLUSIONS = {
    "real": "It is real: these stars belong together however they are looked at.",
    "doubtful": "It is doubtful: something is there, but the map makes more of it than there is.",
    "artefact": "The map drew its edge: these stars keep more company outside it than within.",
}
_OF_A_BRIDGE = {
    "real": "It is a real bridge: its ends stand on two shores that are truly apart.",
    "doubtful": "It is doubtful: the two shores are less apart than the map shows.",
    "artefact": "The map made the gap: the ends do not stand on two clear shores.",
}

_RERUNS = 5

_MOST_MEMBERS = 120
# A shape is redrawn among the stars that are most like it, from which it is hardest to tell.
_OUTSIDERS_A_MEMBER, _FEWEST_OUTSIDERS = 3, 100
_KEPT_IN_A_SUBSAMPLE = 0.8
_OTHER_PERPLEXITY = 50

# Given some rows and a count, the rows of the nearest of each.
Finder = Callable[[Indices, int], Indices]


@dataclass(frozen=True)
class Selection:
    """Numbers of stars. An island is one group. A bridge is two, with one end in each."""

    groups: list[list[int]]
    ends: list[int]


@dataclass(frozen=True)
class StarShape:
    """Rows of stars. An island is one group. A bridge is two, with one end in each."""

    groups: list[Indices]
    ends: list[int]

    def within(self, rows: Indices) -> "StarShape":
        """The shape renumbered for these sorted rows, which include its ends."""
        groups = [np.flatnonzero(np.isin(rows, group)) for group in self.groups]
        return StarShape(groups, np.searchsorted(rows, self.ends).tolist())


@dataclass(frozen=True)
class Figures:
    """A shape's cohesion under PCA, a new t-SNE, the original vectors, and other seeds."""

    pca: float
    tsne: float
    original: float
    reruns: list[float]


# Choosing


def region(chart: Chart, star: int) -> Selection:
    return _selection(chart, [_region_of(chart, star)], [])


def bridge(chart: Chart, one: int, other: int) -> Selection:
    groups = [_region_of(chart, one), _region_of(chart, other)]
    if groups[0][0] == groups[1][0]:
        raise InvalidInputError("Both ends lie in one region. Choose a link between two regions.")
    return _selection(chart, groups, [one, other])


def patch(chart: Chart, star: int, size: int, name: str) -> Selection:
    """A star, and those that lie closest to it on the map of this name."""
    deep, flat = (chart.pca, chart.pca) if "pca" in name else (chart.places[:, DEEP], chart.places)
    row, count = _row_of(chart, star), min(size, len(chart.numbers)) - 1
    near = nearest_on_map(deep if "3" in name else flat[:, FLAT], np.array([row]), count)
    return _selection(chart, [np.append(near, row)], [])


def _selection(chart: Chart, groups: list[Indices], ends: list[int]) -> Selection:
    if min(map(len, groups)) < FEWEST or len(chart.numbers) < 2 * max(map(len, groups)):
        raise InvalidInputError(
            f"A shape needs at least {FEWEST} stars, and as many again outside it to be told "
            "from. Choose another, or try again when there are more stars."
        )
    return Selection([chart.numbers[group].tolist() for group in groups], ends)


def _row_of(chart: Chart, star: int) -> int:
    row = chart.row_of(star)
    if row is None:
        raise NotFoundError("That star is not on the map. Choose one that is.")
    return row


def _region_of(chart: Chart, star: int) -> Indices:
    found = chart.regions[_row_of(chart, star)]
    if found == NO_REGION:
        raise InvalidInputError("That star lies in no region. Test the patch around it instead.")
    return np.flatnonzero(chart.regions == found)


# Measuring


def measure(vectors: Floats, shape: StarShape) -> Figures:
    original = _figure(shape, len(vectors), partial(_by_cosine, vectors))
    rows = _surroundings(vectors, shape)
    vectors, shape = vectors[rows], shape.within(rows)
    return Figures(
        pca=_on_map(shape, geometry.project_pca(vectors)),
        tsne=_on_map(shape, _redrawn(vectors, _OTHER_PERPLEXITY, 0)),
        original=original,
        reruns=[_rerun(vectors, shape, seed) for seed in range(1, _RERUNS + 1)],
    )


def _surroundings(vectors: Floats, shape: StarShape) -> Indices:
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


def _rerun(vectors: Floats, shape: StarShape, seed: int) -> float:
    random = np.random.default_rng(seed)
    others = np.setdiff1d(np.arange(len(vectors)), np.concatenate(shape.groups))
    kept = [_thinned(rows, _KEPT_IN_A_SUBSAMPLE, random) for rows in (*shape.groups, others)]
    rows = np.unique(np.concatenate([*kept, np.array(shape.ends, np.intp)]))
    return _on_map(shape.within(rows), _redrawn(vectors[rows], PERPLEXITY, seed))


def _redrawn(vectors: Floats, perplexity: float, seed: int) -> Floats:
    # Only the computing process gets here, and the service is spared its slow imports.
    from oogway.observatory import layout

    return layout.fit_tsne(
        layout.affinities(vectors, perplexity), layout.random_start(len(vectors), 2, seed)
    )


def _by_cosine(vectors: Floats, asking: Indices, count: int) -> Indices:
    return nearest(vectors[asking], vectors, count, asking)[0]


def _on_map(shape: StarShape, places: Floats) -> float:
    return _figure(shape, len(places), partial(nearest_on_map, places))


def _figure(shape: StarShape, total: int, find: Finder) -> float:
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


# The verdict


def report(selection: Selection, figures: dict[str, Any]) -> dict[str, Any]:
    maps, reruns = [figures["pca"], figures["tsne"]], figures["reruns"]
    survived = sum(figure >= _HOLDS for figure in reruns)
    tests = [
        _test("Does it appear under other projections?", maps, "PCA {:.2f}, a new t-SNE {:.2f}"),
        _test("Does it hold in the original dimensions?", [figures["original"]], "{:.2f}"),
        _test(
            "Does it survive other seeds and subsamples?",
            reruns,
            f"in {survived} of {len(reruns)}, from {min(reruns):.2f} to {max(reruns):.2f}",
        ),
    ]
    verdicts = [test["verdict"] for test in tests]
    outcome = "artefact" if set(verdicts) == {"no"} else "doubtful"
    # PCA has three directions for everything, and so misses real shapes too.
    if verdicts[1:] == ["yes", "yes"] and verdicts[0] != "no":
        outcome = "real"
    return {
        "stars": [star for group in selection.groups for star in group],
        "tests": tests,
        "outcome": outcome,
        "conclusion": (_OF_A_BRIDGE if selection.ends else _CONCLUSIONS)[outcome],
    }


def _test(question: str, figures: list[float], pattern: str) -> dict[str, Any]:
    # One rerun in five may go either way by luck.
    held = sum(figure >= _HOLDS for figure in figures) / len(figures)
    verdict: Verdict = "yes" if held >= 0.8 else "partly" if held > 0.2 else "no"
    told = pattern.format(*figures)
    return {"question": question, "figures": figures, "told": told, "verdict": verdict}
