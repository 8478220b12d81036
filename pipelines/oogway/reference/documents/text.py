"""Plain text and Markdown of any size, a section at a time."""

import re
from collections.abc import Iterator
from typing import IO

from oogway.domain import decoding
from oogway.domain.reference import Chunk
from oogway.domain.text import one_line

LONGEST_HEADING = 200
# The splitter gets no more than twice this at once.
_BLOCK = 100_000
_FENCE_OR_HEADING = re.compile(r"(```|~~~)|#{1,6}[ \t]+\S")
_HEADING_MARKS = re.compile(r"^#{1,6}[ \t]+|[ \t](?:#+|¶)$")


def sections(file: IO[bytes], *, markdown: bool) -> Iterator[Chunk]:
    """One ends at a heading or, if it has grown long, at a paragraph."""
    lines: list[str] = []
    start = size = 0
    heading = open_fence = None
    for line in decoding.lines(file):
        mark = _FENCE_OR_HEADING.match(line) if markdown else None
        if mark and mark[1] and open_fence in (None, mark[1]):
            open_fence = None if open_fence else mark[1]
        title = heading_in(line) if mark and not (mark[1] or open_fence) else None
        if title or size > (_BLOCK if line == "\n" else 1.5 * _BLOCK):
            yield Chunk("".join(lines), start, heading)
            lines, start, size = [], start + size, 0
        heading = title or heading
        lines.append(line)
        size += len(line)
    yield Chunk("".join(lines), start, heading)


def heading_in(line: str) -> str | None:
    """Without Markdown's marks, or the sign by which a web page links to it."""
    return one_line(_HEADING_MARKS.sub("", line.strip()), LONGEST_HEADING) or None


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
