"""Text files as people save them: in any common encoding, with any line ending.

Unicode shows itself, but an older encoding can only be guessed. Each reader is therefore given a
`note`, a function that is told whenever it was.
"""

import io
import re
from collections.abc import Callable, Iterator
from typing import IO

import chardet

from oogway.domain.errors import InvalidInputError
from oogway.language.text import storable

Note = Callable[[str], None]

_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_PIECE_BYTES, _SAMPLE_BYTES = 4096, 200_000


def decode(data: bytes, note: Note) -> str:
    """A whole file, without stray spaces."""
    return _tidy(stream(io.BytesIO(data), note).read())


def lines(file: IO[bytes], note: Note) -> Iterator[str]:
    """As `decode`, for a file of any size. Each line keeps its line break."""
    return map(_tidy, stream(file, note))


def stream(file: IO[bytes], note: Note) -> IO[str]:
    """The characters as they are, but for line endings. The file must be seekable."""
    sample = _sample(file)
    encoding = chardet.detect(sample, encoding_era=chardet.EncodingEra.MODERN_WEB)["encoding"]
    if encoding is None:
        raise InvalidInputError("it is not a text file. Save it as plain text")
    if not (sample.isascii() or encoding.lower().startswith("utf")):
        note(
            f"it is not in UTF-8, and was read as {encoding}. "
            "If letters look wrong, save it again as UTF-8"
        )
    return io.TextIOWrapper(file, encoding, "replace")


def unnoted(_: str) -> None:
    """The `note` for a look at a file that is read again, or that Oogway wrote itself."""


def _sample(file: IO[bytes]) -> bytes:
    """The lines that differ between encodings, wherever they are. Plain ones would drown them."""
    file.seek(0)
    head = file.read(_PIECE_BYTES)
    # UTF-16 is full of zero bytes, and has no lines that could be left out.
    takes_all = b"\0" in head.rstrip(b"\0")
    sample = bytearray()
    file.seek(0)
    while len(sample) < _SAMPLE_BYTES and (line := file.readline(_PIECE_BYTES)):
        # A web page may name its own encoding.
        if takes_all or not line.isascii() or (b"charset=" in line and line in head):
            sample += line
    file.seek(0)
    return bytes(sample)


def _tidy(text: str) -> str:
    text = storable(_COLOUR_CODE.sub("", text).rstrip("\x1a"))
    text = text.replace("\ufeff", "").replace("\xa0", " ")
    return "\n".join(line.rstrip() for line in text.split("\n"))
