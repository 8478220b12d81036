"""The files that a path stands for: itself, or those in the folder or the zip."""

import os
import re
import zipfile
import zlib
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePath
from typing import IO

from oogway.domain import limits
from oogway.domain.errors import InvalidInputError, TooLargeError
from oogway.language.files import Skipped, files_under, open_file
from oogway.language.text import storable

OWN_EXPORT = "oogway.jsonl"
BACKUP_MANIFEST = "oogway-backup.json"
JSON = (".json", ".jsonl", ".ndjson")
# What reading a file or a zip's member can raise. A member with a password gives RuntimeError,
# and one whose name is damaged UnicodeDecodeError.
UNREADABLE = (OSError, EOFError, RuntimeError, UnicodeDecodeError, zipfile.BadZipFile, zlib.error)

_READABLE = {*JSON, ".txt", ".text", ".md", ".markdown", ".zip"}
_CONVERSATIONS = re.compile(r"conversations(?:[-_ ]?\(?\d+\)?)?\.json")
# Beside conversations.json, these mark a download whose other files are attachments.
_MARKS_OF_A_DOWNLOAD = {"chat.html", "user.json", "users.json"}
# A download may hold its conversations in a zip of their own.
_DEEPEST_ZIP = 2


@dataclass(frozen=True)
class SourceFile:
    """One file to import, on disk or inside a zip."""

    path: str
    size: int
    open: Callable[[], IO[bytes]]
    # For a member of a zip: the bytes on disk that it is unpacked from.
    packed: float | None = None

    @property
    def on_disk(self) -> float:
        return self.size if self.packed is None else self.packed


@dataclass
class Sources:
    """The files that a path stands for, and those that were passed over."""

    files: list[SourceFile] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    of_other_types: int = 0
    beside_exports: list[str] = field(default_factory=list)


def find(path: Path, closing: ExitStack) -> Sources:
    """The files at a path, whatever a named file's ending. Zips stay open until `closing` ends."""
    found, whole = Sources(), Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps its name)
    files = [_of_file(file) for file in files_under(whole, found.skipped)]
    is_folder = [source.path for source in files] != [storable(str(whole))]
    _gather(_wanted(files, found) if is_folder else files, found, closing, _DEEPEST_ZIP)
    return found


def of_open_file(name: str, file: IO[bytes]) -> SourceFile:
    """A source for a file that has just been written, and has no path."""

    def from_the_start() -> IO[bytes]:
        os.lseek(file.fileno(), 0, os.SEEK_SET)
        return os.fdopen(file.fileno(), "rb", closefd=False)

    file.flush()
    return SourceFile(name, file.tell(), from_the_start)


def open_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    """Opens a stored or deflated member. With other methods, one read could give gigabytes."""
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InvalidInputError("it is packed in an unusual way. Unzip it, and zip it again")
    return archive.open(info)


def too_far(unpacked: int) -> str:
    return (
        f"it would unpack to {limits.megabytes(unpacked)}, which is over the limit of "
        f"{limits.UNPACKED_TIMES} times its packed size"
    )


def reason_for(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}. Check that you can open it"
    if "encrypted" in str(error):
        return "it has a password. Unpack the zip, and import the folder"
    return "the zip is damaged or incomplete. Download it again, or import the unpacked folder"


def _of_file(file: Path) -> SourceFile:
    size = file.stat().st_size if os.path.isfile(file) else 0  # noqa: PTH113 (this never raises)
    return SourceFile(storable(str(file)), size, partial(open_file, file))


def _gather(sources: list[SourceFile], found: Sources, closing: ExitStack, depth: int) -> None:
    for source in sources:
        try:
            with source.open() as file:
                is_zip = file.read(4) == b"PK\x03\x04"
            if is_zip and depth:
                _unpack(source, found, closing, depth - 1)
            else:
                found.files.append(source)
        except InvalidInputError as error:
            found.skipped.append(Skipped(source.path, str(error)))
        except UNREADABLE as error:
            found.skipped.append(Skipped(source.path, reason_for(error)))


def _unpack(source: SourceFile, found: Sources, closing: ExitStack, depth: int) -> None:
    members = _wanted(_members(source, closing), found)
    _require_modest(source, members)
    # Zips within it can each be modest, and together a bomb.
    inner = replace(found, files=[])
    _gather(members, inner, closing, depth)
    _require_modest(source, inner.files)
    found.files += inner.files
    found.of_other_types = inner.of_other_types


def _require_modest(archive: SourceFile, members: list[SourceFile]) -> None:
    # Members can claim the same bytes.
    packed = min(archive.on_disk, sum(member.on_disk for member in members))
    if limits.unpacks_too_far(unpacked := sum(member.size for member in members), packed):
        raise TooLargeError(f"{too_far(unpacked)}. If you trust it, unzip it and import the folder")


def _members(source: SourceFile, closing: ExitStack) -> list[SourceFile]:
    """A zip's files. They are read in place, so no name in a zip can make a file anywhere."""
    archive = closing.enter_context(zipfile.ZipFile(closing.enter_context(source.open())))
    share = source.on_disk / max(source.size, 1)
    return [
        SourceFile(
            f"{source.path}/{storable(info.filename)}",
            info.file_size,
            partial(open_member, archive, info),
            info.compress_size * share,
        )
        for info in sorted(archive.infolist(), key=lambda info: info.filename)
        if not info.is_dir()
        and not any(part.startswith((".", "__MACOSX")) for part in PurePath(info.filename).parts)
    ]


def _is_part_of_an_export(path: PurePath, cores: set[PurePath]) -> bool:
    is_a_page = path.suffix == ".md" and any(up / OWN_EXPORT in cores for up in path.parents[:2])
    return is_a_page or path.suffix == ".json"


def _wanted(sources: list[SourceFile], found: Sources) -> list[SourceFile]:
    """The files worth reading. Of an export's folder, that is only the conversations."""
    paths = [PurePath(source.path) for source in sources]
    marked = {path.parent for path in paths if path.name in _MARKS_OF_A_DOWNLOAD}
    cores = {
        path
        for path in paths
        if path.name == OWN_EXPORT
        or (_CONVERSATIONS.fullmatch(path.name) and path.parent in marked)
    }
    exports = {core.parent for core in cores}
    wanted = []
    for source, path in zip(sources, paths, strict=True):
        if path in cores or (exports.isdisjoint(path.parents) and path.suffix.lower() in _READABLE):
            wanted.append(source)
        elif exports.isdisjoint(path.parents):
            found.of_other_types += 1
        elif path.suffix.lower() in _READABLE and not _is_part_of_an_export(path, cores):
            found.beside_exports.append(source.path)
    return wanted
