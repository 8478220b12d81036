"""The shapes that the owner can choose on the map for testing, and the verdicts in plain words."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from oogway.domain.errors import InvalidInputError, NotFoundError
from oogway.observatory.chart import DEEP, FLAT, NO_REGION, Chart
from oogway.observatory.geometry import Indices, nearest_on_map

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


@dataclass(frozen=True)
class Selection:
    """Numbers of stars. An island is one group. A bridge is two, with one end in each."""

    groups: list[list[int]]
    ends: list[int]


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
