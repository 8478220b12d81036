"""Draws the whole chart, or brings an earlier one up to date."""

import numpy as np

from oogway.observatory.chart import FLAT, Chart, Numbers, rows_of
from oogway.observatory.geometry import pca, placing, regions
from oogway.observatory.geometry.neighbours import NEAR, Floats, Indices, nearest, ranked
from oogway.observatory.sketching import fidelity
from oogway.observatory.vectors import Starlight


def draw(light: Starlight, contents: list[int], before: Chart | None) -> Chart:
    """`before` is of the same space, and no sketch."""
    known, their_places = _all_places(before)
    rows = rows_of(light.numbers, known)
    places = np.full((len(rows), 5), np.nan, np.float32)
    places[rows >= 0] = their_places[rows[rows >= 0]]
    places, plain = placing.place(light.vectors, places), pca.project(light.vectors)
    near, cosines = _neighbours(light, before)
    absent = rows_of(known, light.numbers) < 0
    return Chart(
        contents,
        is_sketch=False,
        founders=before.founders if before else len(rows),
        fidelity=fidelity(light.vectors, places, plain),
        numbers=light.numbers,
        marks=light.marks,
        places=places,
        pca=plain,
        regions=regions.find(places[:, FLAT]),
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


def _neighbours(light: Starlight, before: Chart | None) -> tuple[Indices, Floats]:
    """A star whose nearest are all as they were need only be compared with the new ones."""
    vectors, count = light.vectors, len(light.numbers)
    if before is None or before.near.shape[1] < NEAR or count <= NEAR:
        return nearest(vectors, vectors, NEAR, np.arange(count))
    now = rows_of(before.numbers, light.numbers)
    now[light.marks[now] != before.marks] = -1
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
