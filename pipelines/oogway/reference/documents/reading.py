"""Recognises a file's kind, and cuts what its reader gives into passages."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO

from oogway.domain.errors import InvalidInputError
from oogway.domain.reference import Chunk
from oogway.language.text import passages
from oogway.reference.documents import jsonl, text

_MARKDOWN = {".md", ".markdown"}
_HTML = {".html", ".htm", ".xhtml"}
_JSON_LINES = {".jsonl", ".ndjson"}
ENDINGS = _MARKDOWN | _HTML | _JSON_LINES | {".txt", ".text", ".pdf"}

_OPENS_AS_HTML = re.compile(rb"\W*<(?:!doctype html|html)\b", re.IGNORECASE)
# Mail programs and scanners put a few bytes before it.
_OPENS_AS_PDF = re.compile(rb"%PDF-\d")
_HEAD_BYTES = 1024


def chunks(
    file: IO[bytes], path: Path, field: str | None, note: Callable[[str], None]
) -> Iterator[Chunk]:
    """`note` is told of parts that had to be left out."""
    lone_headings, is_empty = [], True
    for chunk, is_heading in _cut(_sections(file, path.suffix.lower(), field, note)):
        # A heading alone would match questions and answer none, unless it is all there is.
        if not is_heading:
            is_empty = False
            yield chunk
        elif is_empty:
            lone_headings.append(chunk)
    if is_empty and not lone_headings:
        raise InvalidInputError("it is empty")
    if is_empty:
        yield from lone_headings


def _sections(
    file: IO[bytes], ending: str, field: str | None, note: Callable[[str], None]
) -> Iterable[Chunk]:
    head = file.read(_HEAD_BYTES)
    file.seek(0)
    if not head:
        return []
    # Their libraries take long to load, so they are imported only for a file that needs them.
    if _OPENS_AS_PDF.match(head) or (ending == ".pdf" and _OPENS_AS_PDF.search(head)):
        from oogway.reference.documents import pdf

        return pdf.pages(file, note)
    if ending == ".pdf":
        raise InvalidInputError("it is not a PDF, despite its name. Download it again")
    if head.startswith((b"{\\rtf", b"PK\x03\x04")):
        raise InvalidInputError("it is not a text file. Save it as plain text or as a PDF")
    if ending in _HTML or (ending not in ENDINGS and _OPENS_AS_HTML.match(head)):
        from oogway.reference.documents import html

        return html.sections(file)
    if ending in _JSON_LINES or (field and ending not in ENDINGS):
        return jsonl.records(file, field, note)
    return text.sections(file, markdown=ending in _MARKDOWN)


def _cut(sections: Iterable[Chunk]) -> Iterator[tuple[Chunk, bool]]:
    for section in sections:
        for start, block in text.blocks(section.text):
            for offset, passage in passages(block):
                opens = not (start + offset or section.line)
                is_heading = opens and text.is_only(passage, section.heading)
                yield (
                    replace(section, text=passage, start=section.start + start + offset),
                    is_heading,
                )
