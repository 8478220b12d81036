"""The first picture of a sky. It needs only NumPy, and so is there in a moment."""

import numpy as np

from oogway.observatory.chart import DEEP, FLAT, FROM_PCA, NO_REGION, Chart
from oogway.observatory.geometry import neighbours, pca
from oogway.observatory.geometry.neighbours import Floats
from oogway.observatory.vectors import Starlight


def sketch(light: Starlight, contents: list[int]) -> Chart:
    count = len(light.numbers)
    plain = pca.project(light.vectors) if count else np.zeros((0, 3), np.float32)
    places = plain[:, FROM_PCA]
    return Chart(
        contents,
        is_sketch=True,
        founders=count,
        fidelity=fidelity(light.vectors, places, plain),
        numbers=light.numbers,
        marks=light.marks,
        places=places,
        pca=plain,
        regions=np.full(count, NO_REGION),
        near=np.zeros((count, 0), np.intp),
        cosines=np.zeros((count, 0), np.float32),
        absent=light.numbers[:0],
        absent_places=places[:0],
    )


def fidelity(vectors: Floats, places: Floats, plain: Floats) -> dict[str, dict[str, float]]:
    maps = {"tsne2": places[:, FLAT], "tsne3": places[:, DEEP], "pca2": plain[:, FLAT]}
    return neighbours.fidelity(vectors, maps | {"pca3": plain})
