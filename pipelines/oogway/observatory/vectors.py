"""Reads one vector for each star: the mean of its passages'."""

from dataclasses import dataclass

import numpy as np

from oogway.observatory.chart import Numbers
from oogway.observatory.geometry.neighbours import Floats
from oogway.store import stars
from oogway.store.database import Connection
from oogway.store.stars import Standing


@dataclass(frozen=True)
class Starlight:
    """In the order of the numbers. The vectors have length 1."""

    numbers: Numbers
    marks: Numbers
    vectors: Floats


def read(connection: Connection, owner: str, standing: Standing, one_in: int = 1) -> Starlight:
    rows: dict[int, int] = {}
    marks = np.zeros(standing.vectors, np.int64)
    sums = np.zeros((0, 1), np.float32)
    for number, passage, stored in stars.vectors(connection, owner, standing.space_id or 0, one_in):
        vector = stored.to_numpy()
        if not rows:
            # Rows that are never written take no memory.
            sums = np.zeros((standing.vectors, len(vector)), np.float32)
        row = rows.setdefault(number, len(rows))
        sums[row] += vector
        marks[row] = max(marks[row], passage)
    numbers = np.fromiter(rows, np.int64)
    order = np.argsort(numbers)
    sums = sums[order]
    sums /= np.maximum(np.sqrt(np.einsum("sd,sd->s", sums, sums)), 1e-12)[:, None]
    return Starlight(numbers[order], marks[order], sums)
