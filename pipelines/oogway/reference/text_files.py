"""The readers of plain text, Markdown and JSON Lines, which take a file of any size in parts."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import chain, pairwise
from typing import IO

from oogway.domain.errors import InvalidInputError
from oogway.domain.reference import Chunk
from oogway.language import decoding
from oogway.language.text import counted, one_line, storable

LONGEST_HEADING = 200
# The splitter gets no more than twice this at once.
_BLOCK = 100_000
_FENCE = re.compile(r"```+(?!.*`)|~~~+")
_HEADING = re.compile(r"#{1,6}[ \t]+\S")
_UNDERLINE = re.compile(r"(?:===+|---+)$")
_HEADING_MARKS = re.compile(r"^#{1,6}[ \t]+|[ \t](?:#+|¶)$|\n(?:===+|---+)$")

_TEXTS = ("text", "content", "body", "page_content", "contents", "passage", "chunk")
_TITLES = ("title", "heading", "name")
_MOST_FIELDS_NAMED = 12


def sections(file: IO[bytes], note: decoding.Note, *, markdown: bool) -> Iterator[Chunk]:
    """A file's sections. Each ends at a heading or, if it has grown long, at a paragraph."""
    parts: list[str] = []
    start = size = 0
    heading = None
    lines = decoding.lines(file, note)
    for part, title in _with_headings(lines) if markdown else ((line, None) for line in lines):
        if title or size > (_BLOCK if part == "\n" else 1.5 * _BLOCK):
            yield Chunk("".join(parts), start, heading)
            parts, start, size = [], start + size, 0
        heading = title or heading
        parts.append(part)
        size += len(part)
    yield Chunk("".join(parts), start, heading)


def json_lines(file: IO[bytes], field: str | None, note: Callable[[str], None]) -> Iterator[Chunk]:
    read, left_out, first_left_out = 0, 0, 0
    fields: list[str] = []
    for number, line in enumerate(decoding.lines(file, note), start=1):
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


def heading_in(line: str) -> str | None:
    """A heading's words, without Markdown's marks or the sign by which a page links to it."""
    return one_line(_HEADING_MARKS.sub("", line.strip()), LONGEST_HEADING) or None


def is_only(passage: str, heading: str | None) -> bool:
    return "\n" not in _HEADING_MARKS.sub("", passage) and heading_in(passage) == (heading or "")


def blocks(text: str) -> Iterator[tuple[int, str]]:
    """A long text in blocks, with their offsets. The splitter is slow without paragraphs."""
    start = 0
    while len(text) - start > 2 * _BLOCK:
        breaks = (
            text.rfind(mark, start + _BLOCK // 2, start + _BLOCK) for mark in ("\n", ". ", " ")
        )
        end = next((found + 1 for found in breaks if found > 0), start + _BLOCK)
        yield start, text[start:end]
        start = end
    yield start, text[start:]


def _with_headings(lines: Iterator[str]) -> Iterator[tuple[str, str | None]]:
    open_fence, before = "", ""
    for line, following in pairwise(chain(lines, [""])):
        fence = _FENCE.match(line)
        is_underlined = not before.strip() and _UNDERLINE.match(following)
        is_heading = not (fence or open_fence) and (_HEADING.match(line) or is_underlined)
        yield line, heading_in(line) if is_heading else None
        if fence and not open_fence:
            open_fence = fence[0]
        elif fence and fence[0].startswith(open_fence) and fence[0] == line.strip():
            open_fence = ""
        before = line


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
