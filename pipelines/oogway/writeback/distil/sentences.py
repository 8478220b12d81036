"""Cuts a message into sentences, each of which knows where it stands."""

import re
from dataclasses import dataclass
from typing import Self

_END = re.compile(r"""[.!?…]+["'”’)]*(?=\s)|[。！？]+|\n""")
# A full stop after one of these ends no sentence. The last is the German "am 3. Mai".
_ABBREVIATION = re.compile(
    r"""(?:\b(?:mrs?|ms|dr|prof|st|mt|vs|approx|ca|e\.g|i\.e|z\.b|(?-i:[A-HJ-Z](?<!\d\ .)))
    |\b(?:am|den|dem|zum|vom)\ \d\d?)\.\Z""",
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST_ABBREVIATION = 10


@dataclass(frozen=True)
class Span:
    """A piece of a message, without space around it."""

    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def cut(self, start: int = 0, end: int | None = None) -> Self:
        piece = self.text[start:end]
        return type(self)(piece.strip(), self.start + start + len(piece) - len(piece.lstrip()))


def sentences(text: str) -> list[Span]:
    whole, found, start = Span(text, 0), [], 0
    for mark in _END.finditer(text):
        if not _ABBREVIATION.search(text, max(0, mark.end() - _LONGEST_ABBREVIATION), mark.end()):
            found.append(whole.cut(start, mark.end()))
            start = mark.end()
    return [sentence for sentence in [*found, whole.cut(start)] if sentence.text]
