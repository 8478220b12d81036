"""Writes all of one owner's data: as JSON Lines for programs, and as Markdown for people."""

import json
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from oogway import __version__
from oogway.domain.errors import InvalidInputError
from oogway.store import portable, schema
from oogway.store.database import Connection
from oogway.store.portable import Row
from oogway.transfer import drafts, markdown
from oogway.transfer.sources import OWN_EXPORT

HEADER, END = "oogway_export", "end"

_CONTENTS = {OWN_EXPORT, *markdown.CONTENTS}
# JSON allows these inside a string, but some readers of lines break at them.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def export(connection: Connection, owner: str, folder: Path) -> Counter[str]:
    """The connection should be a `whole_view`. Returns how many rows each table gave."""
    _require_free(folder, owner)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    counts: Counter[str] = Counter()
    with drafts.folder_in(folder) as draft:
        with (draft / OWN_EXPORT).open("w", encoding="utf-8") as file:
            for record in _records(connection, owner, counts):
                file.write(json.dumps(record, ensure_ascii=False).translate(_LINE_BREAKS) + "\n")
        markdown.write(connection, owner, draft)
        # The export's own file goes first, since it marks the folder as one that may be written to.
        for made in sorted(draft.iterdir(), key=lambda made: made.name != OWN_EXPORT):
            if made.is_dir() and (folder / made.name).exists():
                # What has been erased since must not stay behind in it.
                (folder / made.name).replace(draft / f"{made.name}.old")
            made.chmod(0o700 if made.is_dir() else 0o600)
            drafts.put_in_place(made, folder / made.name)
    return counts


def _require_free(folder: Path, owner: str) -> None:
    if folder.exists() and not folder.is_dir():
        raise InvalidInputError(f"--out: {folder} is a file. Name a folder.")
    names = {path.name for path in folder.iterdir()} if folder.exists() else set()
    if OWN_EXPORT not in names and (taken := names & _CONTENTS):
        raise InvalidInputError(
            f"--out: {folder} has a “{min(taken)}” that no export wrote. Name a new folder."
        )
    if OWN_EXPORT in names:
        with (folder / OWN_EXPORT).open(encoding="utf-8", errors="replace") as earlier:
            if f'"id": {json.dumps(owner, ensure_ascii=False)}' not in earlier.readline():
                raise InvalidInputError(
                    f"--out: {folder} holds the export of another owner. Name a new folder."
                )


def _records(connection: Connection, owner: str, counts: Counter[str]) -> Iterator[Row]:
    yield {
        "record": HEADER,
        "format": schema.current_format(),
        "oogway": __version__,
        "exported_at": datetime.now(UTC).isoformat(),
        **portable.owner_row(connection, owner),
    }
    for table in (*portable.TABLES, *portable.DERIVED):
        for row in portable.rows(connection, owner, table):
            counts[table] += 1
            yield {"record": table, **row}
    yield {"record": END, "records": counts.total()}
