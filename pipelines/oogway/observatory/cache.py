"""The charts on disk. Any of them can be deleted at any time.

A file is named for its owner's last erasure, so that none from before an erasure is ever read.
"""

import hashlib
import os
import tempfile
from functools import lru_cache
from pathlib import Path
from zipfile import BadZipFile

from oogway.observatory.chart import Chart
from oogway.store import stars
from oogway.store.database import Connection


class Cache:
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
