"""Adding text and Markdown files to the library."""

import hashlib
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from oogway.domain.decoding import decode
from oogway.domain.errors import InvalidInputError
from oogway.domain.text import one_line, passages, storable
from oogway.store import library
from oogway.store.database import Database
from oogway.store.library import Chunk

_MARKDOWN = {".md", ".markdown"}
_READABLE = _MARKDOWN | {".txt", ".text"}
_FENCE_OR_HEADING = re.compile(r"^(?:(```|~~~).*|#{1,6}[ \t]+(\S.*))$", re.MULTILINE)


@dataclass
class Listing:
    files: list[Path] = field(default_factory=list)
    of_other_types: int = 0
    unreadable: list[str] = field(default_factory=list)


def name_of(path: Path) -> str:
    """The name under which a file is kept in the library."""
    return storable(os.path.realpath(path))


def list_files(path: Path) -> Listing:
    """A file is taken whatever its ending. A folder gives its text and Markdown files."""
    if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises in a forbidden folder)
        return Listing([path])
    if not os.path.isdir(path):  # noqa: PTH112
        raise InvalidInputError(f"There is no readable file or folder at {path}. Check the path.")
    listing = Listing()
    for folder, subfolders, names in os.walk(
        path, onerror=lambda error: listing.unreadable.append(str(error.filename))
    ):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        for file in (Path(folder, name) for name in sorted(names) if not name.startswith(".")):
            if file.suffix.lower() in _READABLE:
                listing.files.append(file)
            else:
                listing.of_other_types += 1
    return listing


def add_file(database: Database, path: Path) -> int | None:
    """Returns how many passages the file gave, or None if the library has it as it is."""
    text = _read(path)
    name, digest = name_of(path), hashlib.sha256(text.encode()).digest()
    with database.transaction() as connection:
        if library.digest_of(connection, name) == digest:
            return None
        chunks = list(_chunks(text, markdown=path.suffix.lower() in _MARKDOWN))
        library.put(connection, name, digest, chunks)
    return len(chunks)


def drop_vanished(database: Database, folder: Path) -> int:
    """Remove the documents of files that have left a folder. Returns how many there were."""
    with database.transaction() as connection:
        names = library.paths_under(connection, name_of(folder))
        # A name that is not valid Unicode was stored inexactly, and cannot be looked up.
        gone = [name for name in names if "\ufffd" not in name and _is_gone(Path(name))]
        return sum(library.remove(connection, name) for name in gone)


def _is_gone(path: Path) -> bool:
    try:
        return not path.exists()
    except OSError:
        return False


def _read(path: Path) -> str:
    try:
        if not path.is_file():
            raise InvalidInputError("it is not an ordinary file. Check where it links to")
        data = path.read_bytes()
    except OSError as error:
        raise InvalidInputError(f"{error.strerror}. Check that you can open it") from error
    if data.startswith((b"%PDF-", b"{\\rtf", b"PK\x03\x04")):
        raise InvalidInputError("it is not a text file. Save it as plain text")
    text = decode(data)
    if not text.strip():
        raise InvalidInputError("it is empty")
    return text


def _chunks(text: str, *, markdown: bool) -> Iterator[Chunk]:
    sections: dict[int, str | None] = {0: None}
    if markdown:
        sections.update(_headings(text))
    ends = [*list(sections)[1:], len(text)]
    for (start, heading), end in zip(sections.items(), ends, strict=True):
        for offset, passage in passages(text[start:end]):
            # A heading alone would match questions and answer none, unless it is all there is.
            if not (heading and offset == 0 and "\n" not in passage) or passage == text.strip():
                yield Chunk(start + offset, heading, passage)


def _headings(text: str) -> Iterator[tuple[int, str]]:
    open_fence = None
    for line in _FENCE_OR_HEADING.finditer(text):
        if line[1] and open_fence in (None, line[1]):
            open_fence = None if open_fence else line[1]
        elif line[2] and not open_fence:
            yield line.start(), one_line(line[2].rstrip("# \t"), 200)
