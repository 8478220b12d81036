"""The ingestion of files into the library: each is recognised, read, and cut into chunks.

When a file changes, a chunk whose words stay keeps its vector.
"""

import hashlib
import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path
from typing import IO

from oogway.domain.errors import InvalidInputError
from oogway.domain.reference import Chunk
from oogway.language.files import Skipped, files_under, open_file
from oogway.language.text import passages, storable
from oogway.reference import text_files
from oogway.store import library
from oogway.store.database import Connection
from oogway.store.library import StoredChunk

_MARKDOWN = {".md", ".markdown"}
_HTML = {".html", ".htm", ".xhtml"}
_JSON_LINES = {".jsonl", ".ndjson"}
ENDINGS = _MARKDOWN | _HTML | _JSON_LINES | {".txt", ".text", ".pdf"}

_OPENS_AS_HTML = re.compile(rb"\W*<(?:!doctype html|html)\b", re.IGNORECASE)
# Mail programs and scanners put a few bytes before it.
_OPENS_AS_PDF = re.compile(rb"%PDF-\d")
_HEAD_BYTES = 1024

# Each is a transaction, so a command that is killed loses no more.
_BATCH = 2000
# Offsets are stored in 31 bits.
_LARGEST_BYTES = 2_000_000_000


@dataclass
class Listing:
    """The files under a path that can be added, and those that cannot."""

    files: list[Path] = field(default_factory=list)
    of_other_types: int = 0
    unreadable: list[Skipped] = field(default_factory=list)


@dataclass(frozen=True)
class Wanted:
    """The options with which files are added."""

    # None leaves a known document where it is.
    collection: str | None = None
    # The field of JSON Lines that holds the text.
    field: str | None = None


@dataclass
class Added:
    """What adding one file did."""

    is_changed: bool = False
    new_passages: int = 0
    # They tell of parts that were left out, or may be misread.
    notes: list[str] = field(default_factory=list)


def list_files(path: Path) -> Listing:
    """A file is taken whatever its ending. A folder gives the files that end like documents."""
    listing = Listing()
    every = files_under(path, listing.unreadable)
    # A browser saves a page's scripts and advertisements in a folder beside it.
    clutter = {f.with_name(f"{f.stem}_files") for f in every if f.suffix in (".html", ".htm")}
    listing.files = [
        file
        for file in every
        if file == path or (file.suffix.lower() in ENDINGS and file.parent not in clutter)
    ]
    listing.of_other_types = len(every) - len(listing.files)
    return listing


def add_file(
    connection: Connection, path: Path, wanted: Wanted, report: Callable[[int], None]
) -> Added:
    """Add or update a file, under the library's lock. `report` is told of the bytes read."""
    name, added = name_of(path), Added()
    try:
        with open_file(path) as file:
            digest = _digest(file, wanted)
            held = library.digest_of(connection, name)
            if held is None and _take_over(connection, name, digest):
                added.is_changed = True
            elif held != digest:
                chunks = read_chunks(file, path, wanted.field, added.notes.append)
                # A file that gives nothing fails here, before the library is touched.
                first = next(chunks)
                document_id = library.begin(connection, name, wanted.collection)
                batches = _batches(chain([first], chunks), file, report)
                _replace(connection, document_id, digest, batches, added)
    except OSError as error:
        raise InvalidInputError(f"{error.strerror}. Check the disk, and add it again") from error
    if wanted.collection and library.file_under(connection, name, wanted.collection):
        added.is_changed = True
    return added


def drop_vanished(connection: Connection, folder: Path) -> int:
    """Remove the documents of files that have left a folder. Returns how many there were."""
    names = library.paths_under(connection, name_of(folder))
    return sum(library.remove(connection, name) for name in names if _is_gone(name))


def name_of(path: Path) -> str:
    """The name under which a file is kept in the library."""
    return storable(os.path.realpath(path))


def read_chunks(
    file: IO[bytes], path: Path, field: str | None, note: Callable[[str], None]
) -> Iterator[Chunk]:
    """A file's chunks. `note` is told of parts that were left out, or may be misread."""
    lone_headings, is_empty = [], True
    for chunk, is_heading in _cut(_sections(file, path.suffix.lower(), field, note)):
        # A heading alone would match questions and answer none, unless it is all there is.
        if not is_heading:
            is_empty = False
            yield chunk
        elif is_empty:
            lone_headings.append(chunk)
    if is_empty and not lone_headings:
        raise InvalidInputError("it is empty")
    if is_empty:
        yield from lone_headings


def _sections(
    file: IO[bytes], ending: str, field: str | None, note: Callable[[str], None]
) -> Iterable[Chunk]:
    head = file.read(_HEAD_BYTES)
    file.seek(0)
    if not head:
        return []
    # Their libraries take long to load, so they are imported only for a file that needs them.
    if _OPENS_AS_PDF.match(head) or (ending == ".pdf" and _OPENS_AS_PDF.search(head)):
        from oogway.reference import pdf

        return pdf.pages(file, note)
    if ending == ".pdf":
        raise InvalidInputError("it is not a PDF, despite its name. Download it again")
    if head.startswith((b"{\\rtf", b"PK\x03\x04")):
        raise InvalidInputError("it is not a text file. Save it as plain text or as a PDF")
    if ending in _HTML or (ending not in ENDINGS and _OPENS_AS_HTML.match(head)):
        from oogway.reference import web_pages

        return web_pages.sections(file, note)
    if ending in _JSON_LINES or (field and ending not in ENDINGS):
        return text_files.json_lines(file, field, note)
    return text_files.sections(file, note, markdown=ending in _MARKDOWN)


def _cut(sections: Iterable[Chunk]) -> Iterator[tuple[Chunk, bool]]:
    for section in sections:
        for start, block in text_files.blocks(section.text):
            for offset, passage in passages(block):
                opens = not (start + offset or section.line)
                is_heading = opens and text_files.is_only(passage, section.heading)
                yield (
                    replace(section, text=passage, start=section.start + start + offset),
                    is_heading,
                )


def _take_over(connection: Connection, name: str, digest: bytes) -> bool:
    """A file that has moved keeps its passages and its collection."""
    for old in library.paths_with(connection, digest):
        if Path(old).suffix == Path(name).suffix and _is_gone(old):
            library.rename(connection, old, name)
            return True
    return False


def _is_gone(name: str) -> bool:
    try:
        # A name that is not valid Unicode was stored inexactly, and cannot be looked up.
        return "\ufffd" not in name and not Path(name).exists()
    except OSError:
        return False


def _digest(file: IO[bytes], wanted: Wanted) -> bytes:
    if os.fstat(file.fileno()).st_size > _LARGEST_BYTES:
        raise InvalidInputError("it is over 2 GB. Split it into smaller files")
    digest = hashlib.sha256(f"{storable(wanted.field or '')}\n".encode())
    while block := file.read(1 << 20):
        digest.update(block)
    file.seek(0)
    return digest.digest()


def _batches(
    chunks: Iterator[Chunk], file: IO[bytes], report: Callable[[int], None]
) -> Iterator[list[Chunk]]:
    while batch := list(islice(chunks, _BATCH)):
        yield batch
        # A reader closes the file when it has read all of it.
        if not file.closed:
            report(file.tell())


def _replace(
    connection: Connection,
    document_id: int,
    digest: bytes,
    batches: Iterator[list[Chunk]],
    added: Added,
) -> None:
    held = library.stored_chunks(connection, document_id)
    for batch in batches:
        new, moved = [], []
        for chunk in batch:
            if same := held.get(library.fingerprint(chunk)):
                old = same.pop()
                if old != (place := StoredChunk(old.id, chunk.start, chunk.page, chunk.line)):
                    moved.append(place)
            else:
                new.append(chunk)
        with connection.transaction():
            library.move_chunks(connection, moved)
            if new:
                library.add_chunks(connection, document_id, new)
        added.new_passages += len(new)
        added.is_changed |= bool(new or moved)
    stale = [old.id for same in held.values() for old in same]
    with connection.transaction():
        library.finish(connection, document_id, digest, stale)
    added.is_changed |= bool(stale)
