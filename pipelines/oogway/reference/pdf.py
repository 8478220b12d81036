"""The reader of PDFs: their text, page by page."""

import logging
import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import IO

from pypdf import PageObject, PdfReader

from oogway.domain.errors import InvalidInputError
from oogway.domain.reference import Chunk
from oogway.language.text import counted, storable

_BROKEN_WORD = re.compile(r"(?<=[a-zß-ÿ])[-\xad]\n(?=[a-zß-ÿ])")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
# A scanner may stamp a page number on a picture.
_WORD = re.compile(r"[^\W\d_]{2}")
_OCR = "Run it through an OCR program such as ocrmypdf, and add the result"


def pages(file: IO[bytes], note: Callable[[str], None]) -> Iterator[Chunk]:
    # Its complaints quote the document, and the log holds nobody's words.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    every = _open(file)
    blank = damaged = 0
    for number, page in enumerate(every, start=1):
        text = _text(page)
        if text is None:
            damaged += 1
        elif _WORD.search(text):
            yield Chunk(text, page=number)
        else:
            blank += 1
    if damaged == len(every):
        raise InvalidInputError("it is damaged: no page can be read. Download it again")
    if blank + damaged == len(every):
        raise InvalidInputError(f"it has no text, so it is probably scanned. {_OCR}")
    of_all = f"of {counted(len(every), 'page')}"
    if blank:
        note(f"no text on {blank:,} {of_all}. If they are scanned: {_OCR[0].lower()}{_OCR[1:]}")
    if damaged:
        note(f"{damaged:,} {of_all} cannot be read. Download it again")


def _open(file: IO[bytes]) -> list[PageObject]:
    try:
        reader = PdfReader(file)
        # Many manuals are encrypted only to forbid printing, and open without a password.
        if not reader.is_encrypted or reader.decrypt(""):
            return list(reader.pages)
    except Exception as error:  # a damaged file makes pypdf raise errors of every kind
        raise InvalidInputError("it is damaged or cut off. Download it again") from error
    raise InvalidInputError("it needs a password. Open it, and print it to a new PDF")


def _text(page: PageObject) -> str | None:
    try:
        text = storable(page.extract_text())
    except Exception:  # noqa: BLE001 (as above; the caller reports the page)
        return None
    text = "\n".join(" ".join(line.split()) for line in text.splitlines())
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return _BROKEN_WORD.sub("", text)
