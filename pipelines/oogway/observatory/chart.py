"""An owner's sky as it was last drawn. It holds numbers only: no word, and no vector."""

import json
from dataclasses import dataclass, fields
from pathlib import Path
from typing import IO, Any, Self

import numpy as np
from numpy.typing import NDArray

from oogway.observatory.geometry.neighbours import Floats, Indices

Numbers = NDArray[np.int64]

# A star's places are one row: the flat map's two columns, then the deep one's three.
FLAT, DEEP = slice(0, 2), slice(2, 5)
# The columns of a PCA that make such a row.
FROM_PCA = [0, 1, 0, 1, 2]
NO_REGION = -1
# Raise it when the fields change. A chart of another format is drawn anew.
_FORMAT = 1


@dataclass(frozen=True)
class Chart:
    # `Standing.contents` when it was drawn.
    contents: list[int]
    # A sketch is PCA alone, perhaps of a sample, and has no regions and no neighbours.
    is_sketch: bool
    # The stars that were drawn together at first. Later ones had to fit in among them.
    founders: int
    # By map.
    fidelity: dict[str, dict[str, float]]
    # These have a row for each star, in the order of the numbers.
    numbers: Numbers
    # The newest passage of each, by which a change of its words is seen.
    marks: Numbers
    places: Floats
    pca: Floats
    regions: Indices
    # Rows of the true nearest, and their cosines.
    near: Indices
    cosines: Floats
    # Stars that have left, say with a hidden chat, and the places that wait for them.
    absent: Numbers
    absent_places: Floats

    def row_of(self, number: int) -> int | None:
        row = int(rows_of(np.array([number]), self.numbers)[0])
        return None if row < 0 else row

    def write(self, file: IO[bytes]) -> None:
        arrays: dict[str, Any] = {k: v for k, v in vars(self).items() if isinstance(v, np.ndarray)}
        rest = {name: value for name, value in vars(self).items() if name not in arrays}
        np.savez(file, rest=json.dumps(rest | {"format": _FORMAT}), **arrays)

    @classmethod
    def read(cls, path: Path) -> Self:
        with path.open("rb") as file, np.load(file) as held:
            values = dict(held) | json.loads(str(held["rest"]))
        if values["format"] != _FORMAT:
            raise ValueError("another format")
        return cls(**{field.name: values[field.name] for field in fields(cls)})


def rows_of(wanted: Numbers, numbers: Numbers) -> Indices:
    """Where each stands among the sorted numbers, or -1."""
    if not len(numbers):
        return np.full(len(wanted), -1)
    rows = np.minimum(np.searchsorted(numbers, wanted), len(numbers) - 1)
    return np.where(numbers[rows] == wanted, rows, -1)
