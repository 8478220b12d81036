"""A backup: every owner's memory with its vectors, in one zip. The library is no part of it.

It needs no pg_dump, so it works on any server and restores to any version of one.
"""

import io
import os
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from pydantic import BaseModel, ValidationError

from oogway.domain import limits
from oogway.domain.errors import InvalidInputError
from oogway.domain.vectors import Space
from oogway.language.files import Report, open_file
from oogway.store import dumps, index, owners, schema, snapshots, tombstones
from oogway.store.database import Connection, Database
from oogway.store.tombstones import Tombstones
from oogway.transfer import drafts, replay
from oogway.transfer.sources import BACKUP_MANIFEST, UNREADABLE, open_member, too_far

# How the name begins of the copy that a restore makes first.
SAFETY_COPY = "before-restore"
_BLOCK = 1 << 20
_LARGEST_MANIFEST = 10 * _BLOCK


class Part(BaseModel):
    file: str
    table: str
    columns: list[str]
    space: Space | None = None


class Manifest(BaseModel):
    format: int
    made_at: datetime
    counts: dict[str, int]
    parts: list[Part]
    store: str | None = None
    # The names of the tombstones that it has been cleared for.
    erasures: list[str] = []


def back_up(
    connection: Connection, file: Path, report: Report, now: datetime | None = None
) -> Manifest:
    """The connection should be a `whole_view`. The file appears only when it is whole."""
    manifest = Manifest(
        format=schema.current_format(),
        made_at=now or datetime.now(UTC),
        counts=snapshots.counts(connection),
        parts=[],
        store=tombstones.store_id(connection),
        erasures=tombstones.names(connection),
    )
    wanted = [(table, 0, None) for table in _tables(by_space=False)]
    spaces = dumps.spaces(connection).items()
    of_spaces = [(table, id, space) for table in _tables(by_space=True) for id, space in spaces]
    with _writer(file, manifest) as write:
        for done, (table, space_id, space) in enumerate([*wanted, *of_spaces]):
            report(done, len(wanted) + len(of_spaces))
            write(*_dumped(connection, table, space_id, space))
    return manifest


def describe(file: Path) -> Manifest:
    with _refusal(file), _opened(file) as (_, manifest):
        return manifest


def restore(connection: Connection, file: Path, report: Report) -> Counter[str]:
    """All of it takes effect with the connection's transaction, or none.

    Gives what was left out, because the store that it replaces knew it to be erased or revoked.
    """
    dumps.lock_for_restore(connection)
    gone = tombstones.read(connection)
    with _refusal(file), _opened(file) as (archive, manifest):
        dumps.clear(connection)
        _load(connection, archive, manifest.parts, report)
    dumps.finish_restore(connection)
    for owner in owners.with_aliases(connection):
        # An older backup's index still has the answers that quoted a hidden chat.
        index.follow_quotations(connection, owner)
    return replay.in_restored(connection, gone)


def room_to_purge(file: Path) -> int:
    """In bytes: for the new file, and for the tables with their indexes and changed rows."""
    with _opened(file) as (archive, manifest):
        loaded = (archive.getinfo(p.file) for p in manifest.parts if not p.space)
        return file.stat().st_size + 3 * sum(member.file_size for member in loaded)


def purge(database: Database, file: Path, gone: Tombstones) -> None:
    """Write one of Oogway's own backups anew, as of its day but without what is gone."""
    with _opened(file) as (archive, old):
        written_at = file.stat().st_mtime

        def fill(connection: Connection) -> None:
            # The vectors are most of it, and only go with their passages, so they are not loaded.
            parts = [part for part in old.parts if not part.space]
            _load(connection, archive, parts, lambda *_: None)
            dumps.advance_sequences(connection)

        with dumps.scratch_store(database, fill) as connection:
            replay.in_own_copy(connection, gone, is_safety_copy=file.name.startswith(SAFETY_COPY))
            counts = snapshots.counts(connection)
            changes = {
                "format": schema.current_format(),
                "counts": old.counts | {n: counts[n] for n in ("chats", "turns", "memories")},
                "parts": [],
                "erasures": sorted({*old.erasures, *gone.names}),
            }
            passages = dumps.passage_ids(connection)
            with _writer(file, old.model_copy(update=changes)) as write:
                for table in _tables(by_space=False):
                    write(*_dumped(connection, table))
                # A passage that was cut is a new one, with a job to make its vector.
                for part in (part for part in old.parts if part.space):
                    write(part, _rows_of(passages, archive, part))
    os.utime(file, (written_at, written_at))


def _tables(*, by_space: bool) -> list[str]:
    return [table for table, rule in dumps.backed_up().items() if rule.by_space == by_space]


def _dumped(
    connection: Connection, table: str, space_id: int = 0, space: Space | None = None
) -> tuple[Part, Iterable[bytes]]:
    name = f"{table}-{space_id}.tsv" if space else f"{table}.tsv"
    part = Part(
        file=name, table=table, columns=dumps.backed_up_columns(connection, table), space=space
    )
    return part, dumps.copy_out(connection, table, space_id)


def _rows_of(passages: set[int], archive: zipfile.ZipFile, part: Part) -> Iterator[bytes]:
    place = part.columns.index("passage_id")
    with open_member(archive, archive.getinfo(part.file)) as member:
        rows = io.BufferedReader(member, _BLOCK)  # type: ignore[type-var]
        yield from (row for row in rows if int(row.split(b"\t", place + 1)[place]) in passages)


def _load(
    connection: Connection, archive: zipfile.ZipFile, parts: list[Part], report: Report
) -> None:
    sizes = [archive.getinfo(part.file).file_size for part in parts]
    for done, part in enumerate(parts):
        report(sum(sizes[:done]), sum(sizes))
        with open_member(archive, archive.getinfo(part.file)) as member:
            blocks = iter(partial(member.read, _BLOCK), b"")
            dumps.copy_back(connection, part.table, part.columns, blocks, part.space)


@contextmanager
def _writer(file: Path, manifest: Manifest) -> Iterator[Callable[[Part, Iterable[bytes]], None]]:
    def write(part: Part, blocks: Iterable[bytes]) -> None:
        member = archive.open(part.file, "w", force_zip64=True)
        with io.BufferedWriter(member, _BLOCK) as buffered:
            buffered.writelines(blocks)
        manifest.parts.append(part)

    with drafts.folder_in(file.parent) as folder:
        (draft := folder / "backup").touch(0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            yield write
            archive.writestr(BACKUP_MANIFEST, manifest.model_dump_json(indent=1))
        drafts.put_in_place(draft, file)


@contextmanager
def _opened(file: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    if os.path.isdir(file):  # noqa: PTH112 (as below)
        raise InvalidInputError(
            "it is a folder. Name a backup's .zip; an export goes in with `oogway import`"
        )
    if not os.path.isfile(file):  # noqa: PTH113 (Path.is_file raises in a forbidden folder)
        raise InvalidInputError("there is no such file. Check the path")
    with open_file(file) as raw, zipfile.ZipFile(raw) as archive:
        with open_member(archive, archive.getinfo(BACKUP_MANIFEST)) as member:
            manifest = Manifest.model_validate_json(member.read(_LARGEST_MANIFEST))
        if manifest.format > schema.current_format():
            raise InvalidInputError("a newer Oogway wrote it. Update Oogway")
        if not {part.table for part in manifest.parts} <= set(dumps.backed_up()):
            raise InvalidInputError("it has tables that are not Oogway's")
        unpacked = sum(archive.getinfo(part.file).file_size for part in manifest.parts)
        if limits.unpacks_too_far(unpacked, file.stat().st_size):
            raise InvalidInputError(f"{too_far(unpacked)}. Use one that `oogway backup` wrote")
        yield archive, manifest


@contextmanager
def _refusal(file: Path) -> Iterator[None]:
    try:
        yield
    except InvalidInputError as error:
        raise InvalidInputError(f"Cannot restore {file}: {error}. Nothing was changed.") from error
    except (*UNREADABLE, KeyError, ValidationError) as error:
        raise InvalidInputError(
            f"Cannot restore {file}: it is damaged, or `oogway backup` did not write it. Nothing "
            "was changed. Take another backup; an export goes in with `oogway import`."
        ) from error
