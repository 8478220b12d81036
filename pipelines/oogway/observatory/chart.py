"""A chart: an owner's sky as it was last drawn, with its first sketch and its cache on disk.

A chart holds numbers only, and no word or vector.
"""

import hashlib
import json
import os
import tempfile
from dataclasses import dataclass, fields
from functools import lru_cache
from pathlib import Path
from typing import IO, Any, Self
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from oogway.observatory import geometry, stars
from oogway.observatory.geometry import Floats, Indices
from oogway.observatory.stars import Watermarks
from oogway.store.database import Connection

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
    """The stars' places, regions and nearest neighbours."""

    # `Watermarks.contents` when it was drawn.
    contents: list[int]
    # A sketch is PCA alone, perhaps of a sample, and has no regions and no neighbours.
    is_sketch: bool
    # The stars that were drawn together at first. Later ones had to fit in among them.
    founders: int
    # How well each map keeps the true neighbours.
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
    """The row of each wanted number among the sorted numbers, or -1."""
    if not len(numbers):
        return np.full(len(wanted), -1)
    rows = np.minimum(np.searchsorted(numbers, wanted), len(numbers) - 1)
    return np.where(numbers[rows] == wanted, rows, -1)


@dataclass(frozen=True)
class StarVectors:
    """One vector of length 1 for each star, in the order of their numbers."""

    numbers: Numbers
    marks: Numbers
    vectors: Floats


def read_vectors(
    connection: Connection, owner: str, watermarks: Watermarks, one_in: int = 1
) -> StarVectors:
    """Each star's vector, which is the mean of its passages'. `one_in` takes a sample."""
    rows: dict[int, int] = {}
    marks = np.zeros(watermarks.vectors, np.int64)
    sums = np.zeros((0, 1), np.float32)
    for number, passage, stored in stars.vectors(
        connection, owner, watermarks.space_id or 0, one_in
    ):
        vector = stored.to_numpy()
        if not rows:
            # Rows that are never written take no memory.
            sums = np.zeros((watermarks.vectors, len(vector)), np.float32)
        row = rows.setdefault(number, len(rows))
        sums[row] += vector
        marks[row] = max(marks[row], passage)
    numbers = np.fromiter(rows, np.int64)
    order = np.argsort(numbers)
    sums = sums[order]
    sums /= np.maximum(np.sqrt(np.einsum("sd,sd->s", sums, sums)), 1e-12)[:, None]
    return StarVectors(numbers[order], marks[order], sums)


def sketch(points: StarVectors, contents: list[int]) -> Chart:
    """A first chart by PCA alone, which takes only a moment."""
    count = len(points.numbers)
    plain = geometry.project_pca(points.vectors) if count else np.zeros((0, 3), np.float32)
    places = plain[:, FROM_PCA]
    return Chart(
        contents,
        is_sketch=True,
        founders=count,
        fidelity=fidelity_of_maps(points.vectors, places, plain),
        numbers=points.numbers,
        marks=points.marks,
        places=places,
        pca=plain,
        regions=np.full(count, NO_REGION),
        near=np.zeros((count, 0), np.intp),
        cosines=np.zeros((count, 0), np.float32),
        absent=points.numbers[:0],
        absent_places=places[:0],
    )


def fidelity_of_maps(vectors: Floats, places: Floats, plain: Floats) -> dict[str, dict[str, float]]:
    maps = {"tsne2": places[:, FLAT], "tsne3": places[:, DEEP], "pca2": plain[:, FLAT]}
    return geometry.fidelity(vectors, maps | {"pca3": plain})


class ChartCache:
    """The charts on disk, any of which can be deleted at any time.

    A file is named for its owner's last erasure, so that none from before an erasure is ever read.
    """

    def __init__(self, home: Path) -> None:
        self.home = home
        self._folder = home / "observatory"

    def load(self, owner: str, last_erasure: int) -> Chart | None:
        path = self._path(owner, last_erasure)
        try:
            status = path.stat()
            return _read(path, status.st_ino, status.st_mtime_ns)
        except (OSError, ValueError, KeyError, EOFError, BadZipFile):
            return None

    def save(self, owner: str, last_erasure: int, chart: Chart) -> None:
        path = self._path(owner, last_erasure)
        self._folder.mkdir(mode=0o700, exist_ok=True)
        handle, name = tempfile.mkstemp(prefix=f"{path.stem}.", dir=self._folder)
        try:
            with os.fdopen(handle, "wb") as file:
                chart.write(file)
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)

    def is_empty(self) -> bool:
        return not any(self._folder.glob("*"))

    def sweep(self, connection: Connection) -> None:
        """Delete what was drawn before an erasure."""
        current = {self._path(*last).stem for last in stars.last_erasures(connection).items()}
        self._delete([f for f in self._folder.glob("*") if f.name.partition(".")[0] not in current])

    def clear(self, owner: str | None = None) -> None:
        self._delete(list(self._folder.glob("*" if owner is None else f"{_key(owner)}-*")))

    def _delete(self, files: list[Path]) -> None:
        for file in files:
            file.unlink(missing_ok=True)
            _read.cache_clear()

    def _path(self, owner: str, last_erasure: int) -> Path:
        return self._folder / f"{_key(owner)}-{last_erasure}.npz"


def _key(owner: str) -> str:
    return hashlib.sha256(owner.encode()).hexdigest()[:32]


@lru_cache(maxsize=2)
def _read(path: Path, *_version: int) -> Chart:
    return Chart.read(path)
