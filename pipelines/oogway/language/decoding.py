"""Reading text files as people save them: in any common encoding, with any line ending."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO

import charset_normalizer

from oogway.domain.errors import InvalidInputError
from oogway.language.text import storable

_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_HEAD_BYTES = 1_000_000
# In a few words of a Western language, accents can abound, but seldom stand four in a row.
_SHORT = 400
_WORD_OF_A_SCRIPT = re.compile(rb"[\x80-\xff]{4}")
_AS_WINDOWS = "oogway.windows-1252"


def decode(data: bytes) -> str:
    """A whole file, without stray spaces."""
    text = data.decode(_encoding(data), errors="replace")
    _require_text(text)
    return _tidy(text)


def lines(file: IO[bytes]) -> Iterator[str]:
    """As `decode`, for a file of any size. Each line keeps its line break."""
    text = stream(file)
    _require_text(text.read(4096))
    text.seek(0)
    return map(_tidy, text)


def stream(file: IO[bytes]) -> IO[str]:
    """The characters as they are, but for line endings. The file must be seekable."""
    encoding = _encoding(file.read(_HEAD_BYTES))
    file.seek(0)
    if encoding in ("utf-8", "utf-8-sig", "cp1252"):
        # The first byte that tells the two apart may lie far beyond the head.
        codecs.register_error(_AS_WINDOWS, _as_windows)
        return io.TextIOWrapper(file, "utf-8-sig", _AS_WINDOWS)
    return io.TextIOWrapper(file, encoding, "replace")


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


def _require_text(text: str) -> None:
    head = _COLOUR_CODE.sub("", text[:4096])
    if len(_CONTROL.findall(head.rstrip("\x00"))) > 0.02 * len(head) + 1:
        raise InvalidInputError("it is not a text file. Save it as plain text")


def _tidy(text: str) -> str:
    text = storable(_COLOUR_CODE.sub("", text).rstrip("\x1a"))
    text = text.replace("\ufeff", "").replace("\xa0", " ")
    return "\n".join(line.rstrip() for line in re.split(r"\r\n?|\n", text))


def _encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:4096]
    for zeros, others, encoding in (
        (head[1::2], head[::2], "utf-16-le"),
        (head[::2], head[1::2], "utf-16-be"),
    ):
        if zeros.count(0) > len(zeros) / 2 and others.count(0) < len(others) / 20:
            return encoding
    text = data.decode("utf-8", errors="replace")
    damaged = text.count("\ufffd")
    intact = len(text) - len(text.encode("ascii", errors="ignore")) - damaged
    if damaged <= intact:
        return "utf-8"
    # Detectors misjudge mostly-ASCII text, where Windows-1252 is by far the likeliest.
    if damaged < len(text) / 5 or (len(data) < _SHORT and not _WORD_OF_A_SCRIPT.search(data)):
        return "cp1252"
    guess = charset_normalizer.from_bytes(data[:_HEAD_BYTES]).best()
    return guess.encoding if guess else "cp1252"
