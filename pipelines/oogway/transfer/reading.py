"""Tells a file's format by its content, and gives its conversations one by one."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import tzinfo
from typing import IO

from oogway.domain.errors import InvalidInputError
from oogway.domain.limits import megabytes
from oogway.language import decoding
from oogway.language.files import Skipped
from oogway.language.secrets import redact
from oogway.language.text import one_line
from oogway.transfer.formats import chatgpt, claude, text, webui
from oogway.transfer.formats.conversation import BrokenError, Conversation, Json
from oogway.transfer.formats.records import Damage, Record, Records
from oogway.transfer.sources import BACKUP_MANIFEST, JSON, UNREADABLE, Source, reason_for

_HEAD_CHARACTERS = 4096
_LARGEST_TEXT_BYTES = 20_000_000
# A file whose first so many records are all of an unknown kind is no export.
_MOST_STRANGERS = 100
_JSON = re.compile(r'\s*(?:\[\s*(?:\{|\]\s*\Z)|\{\s*")')
_OWN = re.compile(r'\s*\{[^{}]*"record":\s*"oogway_export"')
_PAGE = re.compile(r"\s*<(?:!doctype html|html)", re.IGNORECASE)
_A_BACKUP = "it is part of a backup. Give the zip to `oogway restore`"
_NO_EXPORT = "it is JSON, but no export of ChatGPT, Claude, Open WebUI or Oogway"


@dataclass(frozen=True)
class Reader:
    zone: tzinfo
    # Whether notes are the owner's own words.
    mine: bool = False

    def read(self, source: Source) -> Iterator[tuple[Conversation | Skipped, int]]:
        """Each with the number of the file's bytes that have been read."""
        try:
            with source.open() as file:
                stream = decoding.stream(file)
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

    def _text(self, source: Source, file: IO[bytes], head: str) -> Conversation:
        if head.startswith(("%PDF-", "{\\rtf")) or _PAGE.match(head):
            raise InvalidInputError(
                "it is a document or a web page. Import the export's zip, or copy the chat into a "
                "text file. Documents go in with `oogway reference add`"
            )
        file.seek(0)
        if source.size > _LARGEST_TEXT_BYTES:
            # A large picture or program is still to be named for what it is.
            decoding.decode(file.read(_HEAD_CHARACTERS))
            raise InvalidInputError(
                f"it is too long for a chat, whose limit is {megabytes(_LARGEST_TEXT_BYTES)}. "
                "Split it, or add it with `oogway reference add`"
            )
        words = decoding.decode(file.read(_LARGEST_TEXT_BYTES))
        if not words.strip():
            raise InvalidInputError("it is empty")
        return text.read(source.path, words, self.zone, mine=self.mine)


def is_own_export(source: Source) -> bool:
    try:
        with source.open() as file:
            return _OWN.match(decoding.stream(file).read(_HEAD_CHARACTERS)) is not None
    except UNREADABLE:
        # Reading it as any other file reports the fault.
        return False


def _conversations(path: str, stream: IO[str]) -> Iterator[Conversation | Skipped]:
    records, is_export, number = Records(stream), False, 0
    # Held back until it is clear that the file is an export at all.
    faults: list[Skipped] = []
    for record in records:
        read = _reader_of(record.value) if isinstance(record, Record) else None
        if isinstance(record, Record) and record.follows_damage and not read:
            continue
        where = f"conversation {(number := number + 1)} of {path} (line {record.line})"
        if isinstance(record, Damage):
            faults.append(Skipped(where, record.reason))
            is_export = True
        elif read:
            records.found_the_way()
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


def _reader_of(record: Json) -> Callable[[Json], Conversation] | None:
    return next((f.read for f in (chatgpt, claude, webui) if f.recognises(record)), None)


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
