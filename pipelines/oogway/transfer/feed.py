"""The feed of an import: the conversations of all its files, whose formats are told by content."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import tzinfo
from functools import partial
from typing import IO

from oogway.domain.errors import InvalidInputError
from oogway.domain.limits import megabytes
from oogway.language import decoding
from oogway.language.files import Report, Skipped
from oogway.language.secrets import redact
from oogway.language.text import counted, one_line
from oogway.transfer import chat_exports, transcripts
from oogway.transfer.conversation import BrokenError, Conversation, Json
from oogway.transfer.json_stream import Damage, JsonStream, Record
from oogway.transfer.sources import (
    BACKUP_MANIFEST,
    JSON,
    UNREADABLE,
    SourceFile,
    Sources,
    reason_for,
)

_HEAD_CHARACTERS = 4096
_LARGEST_TEXT_BYTES = 20_000_000
# A file whose first so many records are all of an unknown kind is no export.
_MOST_STRANGERS = 100
_JSON = re.compile(r'\s*(?:\[\s*(?:\{|\]\s*\Z)|\{\s*")')
_OWN = re.compile(r'\s*\{[^{}]*"record":\s*"oogway_export"')
_PAGE = re.compile(r"\s*<(?:!doctype html|html)", re.IGNORECASE)
_PDF = b"%PDF-"
_A_DOCUMENT = (
    "it is a document or a web page. Import the export's zip, or copy the chat into a text file. "
    "Documents go in with `oogway reference add`"
)
_A_BACKUP = "it is part of a backup. Give the zip to `oogway restore`"
_NO_EXPORT = "it is JSON, but no export of ChatGPT, Claude, Open WebUI or Oogway"


@dataclass(frozen=True)
class Reader:
    """Reads one file of any supported format into conversations."""

    zone: tzinfo
    # Whether notes are the owner's own words.
    mine: bool = False

    def read(
        self, source: SourceFile, note: decoding.Note
    ) -> Iterator[tuple[Conversation | Skipped, int]]:
        """Each conversation or fault, with the number of the file's bytes that have been read."""
        try:
            with source.open() as file:
                if file.read(len(_PDF)) == _PDF:
                    raise InvalidInputError(_A_DOCUMENT)
                stream = decoding.stream(file, note)
                head = stream.read(_HEAD_CHARACTERS).lstrip("\ufeff")
                stream.seek(0)
                if _JSON.match(head) or (head.strip() and source.path.lower().endswith(JSON)):
                    for found in _conversations(source.path, stream):
                        yield found, file.tell()
                else:
                    yield self._text(source, file, head), source.size
        except (InvalidInputError, BrokenError) as error:
            yield Skipped(source.path, str(error)), source.size
        except UNREADABLE as error:
            yield Skipped(source.path, reason_for(error)), source.size

    def _text(self, source: SourceFile, file: IO[bytes], head: str) -> Conversation:
        if head.startswith("{\\rtf") or _PAGE.match(head):
            raise InvalidInputError(_A_DOCUMENT)
        file.seek(0)
        if source.size > _LARGEST_TEXT_BYTES:
            raise InvalidInputError(
                f"it is too long for a chat, whose limit is {megabytes(_LARGEST_TEXT_BYTES)}. "
                "Split it, or add it with `oogway reference add`"
            )
        words = decoding.decode(file.read(_LARGEST_TEXT_BYTES), decoding.unnoted)
        if not words.strip():
            raise InvalidInputError("it is empty")
        return transcripts.read(source.path, words, self.zone, mine=self.mine)


@dataclass
class Feed:
    """The conversations of all the files of one import, read anew for each pass over them."""

    found: Sources
    reader: Reader
    # Of the chats that name an account in Open WebUI, only this one's are given.
    account: str | None = None
    skipped: list[Skipped] = field(default_factory=list)
    accounts: Counter[str] = field(default_factory=Counter)
    # By path, for each file whose encoding had to be guessed.
    notes: dict[str, str] = field(default_factory=dict)

    def read(self, report: Report) -> Iterator[Conversation]:
        self.skipped, self.accounts = list(self.found.skipped), Counter()
        done, total = 0, sum(source.size for source in self.found.files)
        for source in self.found.files:
            for one, position in self.reader.read(source, partial(self._note, source)):
                report(done + position, total)
                if isinstance(one, Skipped):
                    self.skipped.append(one)
                    continue
                self.accounts.update([one.account] if one.account else [])
                if self.account is None or one.account in (None, self.account):
                    yield one
            done += source.size

    def _note(self, source: SourceFile, note: str) -> None:
        self.notes[source.path] = note

    def narrow_to(self, owner: str) -> bool:
        """Chooses one account if a pass found several, as in an admin's export. True if it did."""
        if self.account in self.accounts or (len(self.accounts) < 2 and not self.account):
            return False
        if not self.account and owner in self.accounts:
            self.account = owner
            return True
        listing = "".join(f"\n  {id}  {counted(n, 'chat')}" for id, n in self.accounts.items())
        cause = "No chat is of that account" if self.account else "These are several people's chats"
        raise InvalidInputError(f"{cause}. Pass --account with the one that is meant:{listing}")


def is_own_export(source: SourceFile) -> bool:
    try:
        with source.open() as file:
            head = decoding.decode(file.read(_HEAD_CHARACTERS), decoding.unnoted)
        return _OWN.match(head) is not None
    except (InvalidInputError, *UNREADABLE):
        # Reading it as any other file reports the fault.
        return False


def _conversations(path: str, stream: IO[str]) -> Iterator[Conversation | Skipped]:
    records, is_export, number = JsonStream(stream), False, 0
    # Held back until it is clear that the file is an export at all.
    faults: list[Skipped] = []
    for record in records:
        read = chat_exports.reader_of(record.value) if isinstance(record, Record) else None
        if isinstance(record, Record) and record.follows_damage and not read:
            continue
        where = f"conversation {(number := number + 1)} of {path} (line {record.line})"
        if isinstance(record, Damage):
            faults.append(Skipped(where, record.reason))
            is_export = True
        elif read:
            records.mark_recovered()
            is_export = True
            yield _read(read, record.value, where)
        else:
            faults.append(Skipped(where, "it has no messages in any form that Oogway knows"))
        if is_export:
            yield from faults
            faults.clear()
        elif len(faults) >= _MOST_STRANGERS:
            break
    if faults:
        yield Skipped(path, _A_BACKUP if path.endswith(BACKUP_MANIFEST) else _NO_EXPORT)


def _read(read: Callable[[Json], Conversation], record: Json, where: str) -> Conversation | Skipped:
    try:
        return read(record)
    except BrokenError as error:
        reason = str(error)
    # Checking each field first would cost more than the reading, and would say no more.
    except (AttributeError, KeyError, TypeError):
        reason = "a part of it is missing or of the wrong kind"
    title = record.get("title") or record.get("name")
    named = f"“{one_line(redact(title).text, 80)}”, " if isinstance(title, str) else ""
    return Skipped(named + where, reason)
