"""JSON Lines: one record to a line, each with a text and perhaps a title."""

import json
from collections.abc import Callable, Iterator
from typing import IO

from oogway.domain.errors import InvalidInputError
from oogway.domain.reference import Chunk
from oogway.language import decoding
from oogway.language.text import counted, one_line, storable
from oogway.reference.documents.text import LONGEST_HEADING

_TEXTS = ("text", "content", "body", "page_content", "contents", "passage", "chunk")
_TITLES = ("title", "heading", "name")
_MOST_FIELDS_NAMED = 12


def records(file: IO[bytes], field: str | None, note: Callable[[str], None]) -> Iterator[Chunk]:
    read, left_out, first_left_out = 0, 0, 0
    fields: list[str] = []
    for number, line in enumerate(decoding.lines(file), start=1):
        if not line.strip():
            continue
        record = _parse(line)
        if text := _first(record, (field,) if field else _TEXTS):
            read += 1
            title = one_line(_first(record, _TITLES), LONGEST_HEADING)
            yield Chunk(text, heading=title or None, line=number)
        else:
            left_out, first_left_out = left_out + 1, first_left_out or number
            fields = fields or [name for name, value in record.items() if isinstance(value, str)]
    if left_out and not read:
        raise InvalidInputError(_why_none(fields, field))
    if left_out:
        note(f"no readable text on {counted(left_out, 'line')}, first on line {first_left_out:,}")


def _parse(line: str) -> dict[str, object]:
    try:
        # A comma is left over where an array was cut into lines.
        value = json.loads(line.rstrip().removesuffix(","), strict=False)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {"text": value}


def _first(record: dict[str, object], names: tuple[str, ...]) -> str:
    lowered = {name.lower(): value for name, value in record.items()}
    for value in (record.get(name, lowered.get(name.lower())) for name in names):
        if isinstance(value, str) and (text := storable(value)).strip():
            return text
    return ""


def _why_none(fields: list[str], field: str | None) -> str:
    if not fields:
        return "it is not JSON Lines. Each line must be one JSON object with a text"
    names = ", ".join(one_line(storable(name), 40) for name in fields[:_MOST_FIELDS_NAMED])
    return f"no record has a text in “{field or 'text'}”. Pass --field with one of these: {names}"
