"""The objects of a JSON array or of JSON Lines, one at a time, going on past a damaged one.

A parser of events, such as ijson's, gives up at the first damage and garbles half an emoji.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

from oogway.domain import limits
from oogway.transfer.conversation import Json

_CHUNK = 1 << 20
# A number, a word or an escape that the end of the buffer cuts gives an error this near to it.
_LONGEST_TOKEN = 16
_NOT_BETWEEN = re.compile(r"[^\s\[\],\ufeff\x00\x1a]")
_OBJECT = re.compile(r'\{\s*(?:"|\Z)')
_LEVELS = re.compile(rf"(?:[^\[{{]*+.){{{limits.JSON_DEPTH}}}")
_REMEDY = "Download the export again"


@dataclass(frozen=True)
class Record:
    """One object of the file, and the line on which it begins."""

    line: int
    value: Json
    # After damage, it may be a piece of the damaged object and not the next whole one.
    follows_damage: bool


@dataclass(frozen=True)
class Damage:
    """A place where the file cannot be read."""

    line: int
    # It names the remedy too.
    reason: str


class _PastALimitError(Exception):
    """An object is too large or too deeply nested."""

    def __init__(self, reason: str, go_on_at: int) -> None:
        super().__init__(reason)
        self.go_on_at = go_on_at


class JsonStream:
    """Iterates over a file's objects, holding only one in memory."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self._buffer, self._at, self._line = "", 0, 1
        self._open_arrays = 0
        self._is_lost = False
        self._decoder = json.JSONDecoder(strict=False)

    def __iter__(self) -> Iterator[Record | Damage]:
        while self._find(_OBJECT if self._is_lost else _NOT_BETWEEN):
            try:
                yield Record(self._line, self._object(), self._is_lost)
            except ValueError:
                yield from self._lose(f"its JSON is damaged or cut off. {_REMEDY}", self._at + 1)
            except _PastALimitError as error:
                yield from self._lose(str(error), error.go_on_at)
        if self._open_arrays > 0 and not self._is_lost:
            yield Damage(self._line, f"the file ends too early. {_REMEDY}")

    def mark_recovered(self) -> None:
        """Notes that the last record was a whole one, so that the next begins where it ends."""
        self._is_lost = False

    def _lose(self, reason: str, go_on_at: int) -> Iterator[Damage]:
        if not self._is_lost:
            yield Damage(self._line, reason)
        self._is_lost = True
        self._advance(go_on_at)

    def _find(self, pattern: re.Pattern[str]) -> bool:
        while True:
            found = pattern.search(self._buffer, self._at)
            end = found.start() if found else len(self._buffer)
            if not self._is_lost:
                passed = self._buffer[self._at : end]
                self._open_arrays += passed.count("[") - passed.count("]")
            self._advance(end)
            if found or not self._read():
                return found is not None

    def _object(self) -> Json:
        while True:
            try:
                value, end = self._decoder.raw_decode(self._buffer, self._at)
            except json.JSONDecodeError as error:
                is_cut = error.pos > len(self._buffer) - _LONGEST_TOKEN
                if not ((is_cut or error.msg.startswith("Unterminated")) and self._read_on()):
                    raise
            except RecursionError:
                # Going on at the very next object would overflow again, for each of its levels.
                passed = _LEVELS.match(self._buffer, self._at)
                raise _too_deep(passed.end() if passed else self._at + 1) from None
            else:
                if not isinstance(value, dict):
                    raise ValueError("not an object")
                if limits.is_too_deep(value):
                    raise _too_deep(end)
                self._advance(end)
                return value

    def _read_on(self) -> bool:
        if len(self._buffer) - self._at >= limits.CONVERSATION_CHARACTERS:
            raise _PastALimitError(
                f"it is over the limit of {limits.megabytes(limits.CONVERSATION_CHARACTERS)} for "
                "one conversation. Copy its text into a file, and import that",
                len(self._buffer),
            )
        return self._read()

    def _advance(self, to: int) -> None:
        self._line += self._buffer.count("\n", self._at, to)
        self._at = to

    def _read(self) -> bool:
        """Doubles the buffer, so that a large object is parsed only a few times."""
        held = len(self._buffer) - self._at
        more = self._text.read(min(max(_CHUNK, held), limits.CONVERSATION_CHARACTERS - held))
        self._buffer, self._at = self._buffer[self._at :] + more, 0
        return bool(more)


def _too_deep(go_on_at: int) -> _PastALimitError:
    return _PastALimitError(
        f"its JSON is nested over the limit of {limits.JSON_DEPTH} levels. {_REMEDY}", go_on_at
    )
