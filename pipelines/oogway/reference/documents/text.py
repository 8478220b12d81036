"""Plain text and Markdown of any size, a section at a time."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import IO

from oogway.domain.reference import Chunk
from oogway.language import decoding
from oogway.language.text import one_line

LONGEST_HEADING = 200
# The splitter gets no more than twice this at once.
_BLOCK = 100_000
_FENCE = re.compile(r"```+(?!.*`)|~~~+")
_HEADING = re.compile(r"#{1,6}[ \t]+\S")
_UNDERLINE = re.compile(r"(?:===+|---+)$")
_HEADING_MARKS = re.compile(r"^#{1,6}[ \t]+|[ \t](?:#+|¶)$|\n(?:===+|---+)$")


def sections(file: IO[bytes], *, markdown: bool) -> Iterator[Chunk]:
    """One ends at a heading or, if it has grown long, at a paragraph."""
    parts: list[str] = []
    start = size = 0
    heading = None
    lines = decoding.lines(file)
    for part, title in _with_headings(lines) if markdown else ((line, None) for line in lines):
        if title or size > (_BLOCK if part == "\n" else 1.5 * _BLOCK):
            yield Chunk("".join(parts), start, heading)
            parts, start, size = [], start + size, 0
        heading = title or heading
        parts.append(part)
        size += len(part)
    yield Chunk("".join(parts), start, heading)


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


def heading_in(line: str) -> str | None:
    """Without Markdown's marks, or the sign by which a web page links to it."""
    return one_line(_HEADING_MARKS.sub("", line.strip()), LONGEST_HEADING) or None


def is_only(passage: str, heading: str | None) -> bool:
    return "\n" not in _HEADING_MARKS.sub("", passage) and heading_in(passage) == (heading or "")


def blocks(text: str) -> Iterator[tuple[int, str]]:
    """Each with its offset. The splitter is slow on a long text without paragraphs."""
    start = 0
    while len(text) - start > 2 * _BLOCK:
        breaks = (
            text.rfind(mark, start + _BLOCK // 2, start + _BLOCK) for mark in ("\n", ". ", " ")
        )
        end = next((found + 1 for found in breaks if found > 0), start + _BLOCK)
        yield start, text[start:end]
        start = end
    yield start, text[start:]
