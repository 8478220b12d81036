"""Plain text: made safe to store or to show in one line, and cut into passages."""

import re
from functools import cache

from semantic_text_splitter import TextSplitter

# Small enough for a 512-token embedder, and for several to share a 4,096-token window.
PASSAGE_CHARACTERS = 700
# The splitter's time grows with the square of a text without breaks, so it gets this much at once.
_WINDOW = 4 * PASSAGE_CHARACTERS

_SURROGATE = re.compile("[\ud800-\udfff]")
# A terminal would obey these.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f]")


def storable(text: str) -> str:
    """PostgreSQL holds neither NUL nor half of a surrogate pair."""
    text = text.replace("\x00", "")
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def one_line(text: str, limit: int) -> str:
    line = _UNPRINTABLE.sub("", " ".join(text.split()))
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


@cache
def _splitter() -> TextSplitter:
    return TextSplitter(PASSAGE_CHARACTERS)


def passages(text: str) -> list[tuple[int, str]]:
    """Split at the largest natural boundary that fits. Gives each passage with its offset."""
    found: list[tuple[int, str]] = []
    at = 0
    while len(text) - at > _WINDOW:
        near = _splitter().chunk_indices(text[at : at + _WINDOW])
        # One that starts in the second half might end elsewhere, if the splitter saw what follows.
        if sure := [(at + start, part) for start, part in near if start <= _WINDOW // 2]:
            found += sure
            at = sure[-1][0] + len(sure[-1][1])
        else:
            at += _WINDOW // 2
    return found + [(at + start, part) for start, part in _splitter().chunk_indices(text[at:])]
