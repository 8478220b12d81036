"""Cuts a message into sentences, each of which knows where it stands."""

import re
from dataclasses import dataclass
from typing import Self

_END = re.compile(r"""(?<![.!?…])[.!?…]+["'”’)]*(?=\s)|[。！？]+|\n""")
# A line that ends or begins like this was broken in the middle of a sentence.
_WRAPPED = re.compile(
    r"""(?:,|\b(?:an?|the|and|or|but|of|to|in|with|my|not|never))[ \r]{0,3}\n\ *\w
    |\w[ \r]{0,3}\n\ *(?:and|or|but|except|unless|because|if|when|only)\b""",
    re.VERBOSE,
)
# A full stop after one of these ends no sentence. The last is the German "am 3. Mai".
_ABBREVIATION = re.compile(
    r"""(?:\b(?:mrs?|ms|dr|prof|st|mt|vs|approx|ca|e\.g|i\.e|z\.b|(?-i:(?<![a-z\d]\ )[A-HJ-Z]))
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
    wraps = {text.index("\n", wrap.start()) for wrap in _WRAPPED.finditer(text)}
    for mark in _END.finditer(text):
        end = mark.end()
        is_short_form = _ABBREVIATION.search(text, max(0, end - _LONGEST_ABBREVIATION), end)
        if not is_short_form and mark.start() not in wraps:
            found.append(whole.cut(start, end))
            start = end
    return [sentence for sentence in [*found, whole.cut(start)] if sentence.text]
