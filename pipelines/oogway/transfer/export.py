"""An export: all of one owner's data, as JSON Lines for programs and as Markdown pages for people.

This module writes both, and reads the JSON Lines again. Text in the pages is escaped, so that a
viewer fetches nothing.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime, tzinfo
from itertools import count, groupby, islice
from pathlib import Path

from oogway import __version__
from oogway.context import provenance
from oogway.context.provenance import literal, quotation
from oogway.domain.archive import UNDATED
from oogway.domain.errors import InvalidInputError
from oogway.domain.memory import Memory
from oogway.language import decoding
from oogway.language.files import Report
from oogway.language.text import one_line
from oogway.recall import links
from oogway.review import identity, reflections
from oogway.review.proposals import sources_of
from oogway.store import (
    chats,
    dumps,
    edges,
    evidence,
    memories,
    owners,
    proposals,
    records,
    schema,
    turns,
)
from oogway.store.chats import ListedChat
from oogway.store.database import Connection
from oogway.store.records import Row
from oogway.store.turns import Stored
from oogway.transfer import drafts
from oogway.transfer.json_stream import Damage, JsonStream
from oogway.transfer.sources import OWN_EXPORT, SourceFile

HEADER, END = "oogway_export", "end"
_PAGES = ("chats", "identity.md", "memories.md", "links.md", "proposals.md", "reflections.md")
_LONGEST_NAME = 50
_SPANS = {
    "supports": "Rests on",
    "outdates": "Corrects",
    "withdraws": "Withdraws",
    "suggests": "Came of",
}
_CONTENTS = {OWN_EXPORT, *_PAGES}
# JSON allows these inside a string, but some readers of lines break at them.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
_BATCH = 1000


def export(connection: Connection, owner: str, folder: Path) -> Counter[str]:
    """Write it, and count the rows of each table. The connection should be a `whole_snapshot`."""
    _require_free(folder, owner)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    counts: Counter[str] = Counter()
    with drafts.folder_in(folder) as draft:
        with (draft / OWN_EXPORT).open("w", encoding="utf-8") as file:
            for record in _records(connection, owner, counts):
                file.write(json.dumps(record, ensure_ascii=False).translate(_LINE_BREAKS) + "\n")
        _write_pages(connection, owner, draft)
        # The export's own file goes first, since it marks the folder as one that may be written to.
        for made in sorted(draft.iterdir(), key=lambda made: made.name != OWN_EXPORT):
            if made.is_dir() and (folder / made.name).exists():
                # What has been erased since must not stay behind in it.
                (folder / made.name).replace(draft / f"{made.name}.old")
            made.chmod(0o700 if made.is_dir() else 0o600)
            drafts.put_in_place(made, folder / made.name)
    return counts


def read_header(source: SourceFile) -> Row:
    header = next(_rows(source, lambda *_: None))
    if not (isinstance(header.get("format"), int) and isinstance(header.get("id"), str)):
        raise InvalidInputError("its first line is damaged")
    if header["format"] > schema.current_format():
        raise InvalidInputError("a newer Oogway wrote it. Update Oogway")
    return header


def read_batches(source: SourceFile, report: Report) -> Iterator[tuple[str, list[Row]]]:
    """The rows to merge, in batches, each with its table. The ledger comes as one batch."""
    seen, expected, exported = 0, None, dumps.exported()
    merged = {table.name for table in records.tables() if table.export and not table.state_of}
    for table, rows in groupby(_rows(source, report), key=lambda row: row.pop("record", None)):
        while batch := list(islice(rows, None if table == "ledger" else _BATCH)):
            if table == END:
                expected = batch[0].get("records")
            elif table in exported:
                seen += len(batch)
            if table in merged:
                yield table, batch
    if seen != expected:
        raise InvalidInputError("some of its lines are missing")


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
        **dumps.owner_row(connection, owner),
    }
    for table in dumps.exported():
        for row in dumps.export_rows(connection, owner, table):
            counts[table] += 1
            yield {"record": table, **row}
    yield {"record": END, "records": counts.total()}


def _rows(source: SourceFile, report: Report) -> Iterator[Row]:
    with source.open() as file:
        for record in JsonStream(decoding.stream(file, decoding.unnoted)):
            if isinstance(record, Damage):
                raise InvalidInputError(f"line {record.line} is damaged or cut off")
            report(file.tell(), source.size)
            yield record.value


def _write_pages(connection: Connection, owner: str, folder: Path) -> None:
    pages = _Pages(connection, owner, owners.zone(connection, owner))
    _save(folder / "identity.md", "Identity", pages.identity())
    _save(folder / "memories.md", "Memories", pages.memories())
    _save(folder / "links.md", "Links", pages.links())
    _save(folder / "proposals.md", "Proposals", pages.proposals())
    _save(folder / "reflections.md", "Reflections", pages.reflections())
    (folder / "chats").mkdir()
    taken: set[str] = set()
    for chat in chats.listed(connection, owner):
        if said := turns.of_chat(connection, owner, chat.id):
            title = one_line(chat.opening or said[0].text, 100)
            name = _file_name(title, said[0], pages.zone, taken)
            _save(folder / "chats" / name, title, pages.chat(chat, said))


def _save(file: Path, title: str, paragraphs: Iterator[str]) -> None:
    body = "\n\n".join(paragraphs) or "None."
    file.write_text(f"# {literal(title)}\n\n{body}\n", encoding="utf-8")


def _file_name(title: str, first: Stored, zone: tzinfo, taken: set[str]) -> str:
    """A name that any file system takes, and that differs from the others in more than case."""
    day = "undated" if first.at == UNDATED else first.at.astimezone(zone).date().isoformat()
    words = " ".join(re.findall(r"[^_\W]+", title))
    stem = f"{day} {words[:_LONGEST_NAME]}".strip()
    names = (f"{stem} ({n}).md" if n > 1 else f"{stem}.md" for n in count(1))
    name = next(name for name in names if name.casefold() not in taken)
    taken.add(name.casefold())
    return name


class _Pages:
    """The paragraphs of each Markdown page of one owner's export."""

    def __init__(self, connection: Connection, owner: str, zone: tzinfo) -> None:
        self._of = (connection, owner)
        self.zone = zone

    def identity(self) -> Iterator[str]:
        for version in reversed(identity.history(*self._of)):
            when = f", {provenance.day(version.at, self.zone)}" if version.number else ""
            yield from (f"## Version {version.number}{when}", quotation(version.text))
            yield literal(version.reason)

    def memories(self) -> Iterator[str]:
        for memory in sorted(memories.latest(*self._of), key=lambda memory: memory.number):
            yield f"## \\#{memory.number} {_line(memory.text)}"
            yield f"{memory.kind.replace('_', ' ').capitalize()}, {memory.status}."
            versions = memories.versions(*self._of, memory.id)
            yield "\n".join(line for version in versions for line in self._version(version))

    def links(self) -> Iterator[str]:
        for edge in edges.every(*self._of):
            source, target = (
                _line(links.label(*self._of, node) or "something out of recall")
                for node in (edge.source, edge.target)
            )
            yield f"- {source} → {edge.relation.replace('_', ' ')} → {target} ({edge.state})"

    def proposals(self) -> Iterator[str]:
        for one in proposals.every(*self._of):
            yield f"- \\#{one.number} {_line(one.text) or 'A link'} ({one.type}, {one.standing})"
            if grounds := one.grounds:
                yield from (f"  - From “{_line(s.text)}”" for s in sources_of(*self._of, one))
                yield f"  - For: {_line(grounds.support)} Against: {_line(grounds.doubt)}"
                yield f"  - Wrong if: {_line(grounds.falsifier)}"

    def reflections(self) -> Iterator[str]:
        for one in reflections.every(*self._of):
            yield f"- {provenance.day(one.at, self.zone)}, a model's own note: {_line(one.text)}"

    def chat(self, chat: ListedChat, said: list[Stored]) -> Iterator[str]:
        state = "private" if chat.state.private else chat.state.presence
        yield f"Chat {literal(chat.id)}. Origin: {chat.origin}. State: {state}."
        for turn in said:
            who = provenance.speaker(turn.item(0, ""), owner="You", assistant="The assistant")
            who = turn.role if turn.role in ("system", "tool") else who
            aside = "" if turn.on_branch else " (later edited or regenerated)"
            when = provenance.day(turn.at, self.zone)
            yield from (
                f"**{_line(who[:1].upper() + who[1:])}**, on {when}{aside}:",
                quotation(turn.text),
            )

    def _version(self, version: Memory) -> Iterator[str]:
        when = provenance.day(version.at, self.zone)
        yield f"- {when}, {version.status}: “{_line(version.text)}” {_line(version.reason)}"
        for span in evidence.of_version(*self._of, version):
            when = provenance.day(span.said_at, self.zone)
            yield f"  - {_SPANS[span.role]} what was said on {when}: “{_line(span.text)}”"


def _line(text: str) -> str:
    return literal(one_line(text, len(text) + 1))
