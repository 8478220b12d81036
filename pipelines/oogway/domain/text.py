"""Making outside text safe to store, and cutting it into passages."""

import codecs
import re
from functools import cache

import charset_normalizer
from semantic_text_splitter import TextSplitter

from oogway.domain.errors import InvalidInputError

# Small enough for a 512-token embedder, and for several to share a 4,096-token window.
PASSAGE_CHARACTERS = 700

_SURROGATE = re.compile("[\ud800-\udfff]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
# A terminal would obey these.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
# A full stop after an initial or a title ends nothing.
_SENTENCE = re.compile(
    r"\S.*?(?:(?<!\b[A-Z])(?<!\b(?:Dr|Mr|Ms|St))(?<!\bMrs)[.!?]+[\"”')]*(?=\s)|[。！？]|$)",
    re.MULTILINE,
)
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def storable(text: str) -> str:
    """PostgreSQL holds neither NUL nor half of a surrogate pair."""
    return _SURROGATE.sub("\ufffd", text.replace("\x00", ""))


def one_line(text: str, limit: int) -> str:
    line = _UNPRINTABLE.sub("", " ".join(text.split()))
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def sentences(text: str) -> list[tuple[int, str]]:
    """Each sentence or line, with its offset."""
    return [(match.start(), match[0].rstrip()) for match in _SENTENCE.finditer(text)]


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def decode(data: bytes) -> str:
    """Read a text file as people save it: any common encoding, line ending or stray space."""
    text = _COLOUR_CODE.sub("", data.decode(_encoding(data), errors="replace"))
    if len(_CONTROL.findall(text[:4096].rstrip("\x00"))) > 0.02 * min(len(text), 4096) + 1:
        raise InvalidInputError("it is not a text file. Save it as plain text")
    text = storable(text.rstrip("\x1a")).replace("\ufeff", "").replace("\xa0", " ")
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
    if damaged < len(text) / 5:
        return "cp1252"
    guess = charset_normalizer.from_bytes(data[:1_000_000]).best()
    return guess.encoding if guess else "cp1252"


@cache
def _splitter() -> TextSplitter:
    return TextSplitter(PASSAGE_CHARACTERS)


def passages(text: str) -> list[tuple[int, str]]:
    """Split at the largest natural boundary that fits. Gives each passage with its offset."""
    return _splitter().chunk_indices(text)
