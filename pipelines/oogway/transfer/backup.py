"""A backup: every owner's memory with its vectors, in one zip. The library is no part of it.

It needs no pg_dump, so it works on any server and restores to any version of one.
"""

import io
import os
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from pydantic import BaseModel, ValidationError

from oogway.domain import limits
from oogway.domain.errors import InvalidInputError
from oogway.domain.files import Report, open_file
from oogway.domain.vectors import Space
from oogway.store import backups, schema, snapshots
from oogway.store.database import Connection
from oogway.transfer.sources import BACKUP_MANIFEST, UNREADABLE, open_member, too_far

UNFINISHED = ".unfinished-"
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
    erasures: list[str] = []


def back_up(
    connection: Connection, file: Path, report: Report, now: datetime | None = None
) -> Manifest:
    """The connection should be a snapshot. The file appears only when it is whole."""
    store, erasures = backups.lineage(connection)
    manifest = Manifest(
        format=schema.current_format(),
        made_at=now or datetime.now(UTC),
        counts=snapshots.counts(connection),
        parts=[],
        store=store,
        erasures=erasures,
    )
    wanted = [(table, 0, None) for table in backups.TABLES if table != "vectors"]
    of_spaces = [("vectors", id, space) for id, space in backups.spaces(connection).items()]
    with tempfile.TemporaryDirectory(prefix=UNFINISHED, dir=file.parent) as scratch:
        draft = Path(scratch, "backup")
        draft.touch(0o600)
        with draft.open("wb") as raw:
            with zipfile.ZipFile(raw, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                for done, (table, space_id, space) in enumerate([*wanted, *of_spaces]):
                    report(done, len(wanted) + len(of_spaces))
                    name = f"{table}-{space_id}.tsv" if space else f"{table}.tsv"
                    member = archive.open(name, "w", force_zip64=True)
                    with io.BufferedWriter(member, _BLOCK) as buffered:
                        buffered.writelines(backups.dump(connection, table, space_id))
                    names = backups.columns(connection, table)
                    manifest.parts.append(Part(file=name, table=table, columns=names, space=space))
                archive.writestr(BACKUP_MANIFEST, manifest.model_dump_json(indent=1))
            raw.flush()
            os.fsync(raw.fileno())
        draft.replace(file)
    return manifest


def describe(file: Path) -> Manifest:
    with _opened(file) as (_, manifest):
        return manifest


def restore(connection: Connection, file: Path, report: Report) -> None:
    """All of it takes effect with the connection's transaction, or none."""
    with _opened(file) as (archive, manifest):
        backups.clear(connection)
        sizes = [archive.getinfo(part.file).file_size for part in manifest.parts]
        for done, part in enumerate(manifest.parts):
            report(sum(sizes[:done]), sum(sizes))
            with open_member(archive, archive.getinfo(part.file)) as member:
                blocks = iter(partial(member.read, _BLOCK), b"")
                backups.load(connection, part.table, part.columns, blocks, part.space)
        backups.settle(connection)


@contextmanager
def _opened(file: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    try:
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
            if not {part.table for part in manifest.parts} <= set(backups.TABLES):
                raise InvalidInputError("it has tables that are not Oogway's")
            unpacked = sum(archive.getinfo(part.file).file_size for part in manifest.parts)
            if limits.unpacks_too_far(unpacked, file.stat().st_size):
                raise InvalidInputError(f"{too_far(unpacked)}. Use one that `oogway backup` wrote")
            yield archive, manifest
    except InvalidInputError as error:
        raise InvalidInputError(f"Cannot restore {file}: {error}. Nothing was changed.") from error
    except (*UNREADABLE, KeyError, ValidationError) as error:
        raise InvalidInputError(
            f"Cannot restore {file}: it is damaged, or `oogway backup` did not write it. Nothing "
            "was changed. Take another backup; an export goes in with `oogway import`."
        ) from error
