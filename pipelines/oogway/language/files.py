"""The files under a path that an owner names, and the record of those that had to be skipped."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from oogway.domain.errors import InvalidInputError
from oogway.language.text import one_line, storable

# A progress callback, given the amount done and the total.
Report = Callable[[float, float], None]


@dataclass(frozen=True)
class Skipped:
    """A file, or a part of one, that could not be read, and why."""

    what: str
    reason: str

    def __str__(self) -> str:
        return f"Skipped {one_line(storable(self.what), 1000)}: {self.reason}."


def files_under(path: Path, skipped: list[Skipped]) -> list[Path]:
    """A file itself, or a folder's files without the hidden ones, in order."""
    if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises in a forbidden folder)
        return [path]
    if not os.path.isdir(path):  # noqa: PTH112
        raise InvalidInputError(f"There is no readable file or folder at {path}. Check the path.")

    def note(error: OSError) -> None:
        skipped.append(Skipped(str(error.filename), "it cannot be opened. Check its permissions"))

    files = []
    for folder, subfolders, names in os.walk(path, onerror=note):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        links = (link for name in subfolders if (link := Path(folder, name)).is_symlink())
        skipped += [Skipped(str(link), "it links to a folder. Name it by itself") for link in links]
        files += [Path(folder, name) for name in sorted(names) if not name.startswith(".")]
    return files


def open_file(path: Path) -> IO[bytes]:
    try:
        # Opening a named pipe would wait for ever.
        if not path.is_file():
            raise InvalidInputError("it is not an ordinary file. Check where it links to")
        return path.open("rb")
    except OSError as error:
        raise InvalidInputError(f"{error.strerror}. Check that you can open it") from error
