"""The sentences of a text, each with its place in it.

A sentence ends at a stop or a line break, but not after an abbreviation or where a line was only
wrapped. A capital letter is never required, since the owner seldom types one.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

_END = re.compile(r"""(?<![.!?…])[.!?…]++["'”’)]*+(?=\s)|[。！？]+|\n""")
# A line that ends, or is followed, like this was broken in the middle of a sentence.
_BEFORE_A_WRAP = re.compile(
    r"(?:,|\b(?:an?|the|and|or|but|of|to|in|with|my|not|never))[ \r]{0,3}\Z"
)
_AFTER_A_WRAP = re.compile(r" *(?:and|or|but|except|unless|because|if|when|only)\b")
_END_OF_A_WORD = re.compile(r"\w[ \r]{0,3}\Z")
_NEXT_LINE = re.compile(r" *\w")

_FLAGS = re.IGNORECASE | re.VERBOSE
# The name of each group says what must follow for the full stop to end a sentence after all.
_ABBREVIATION = re.compile(
    r"""(?<![\w.'’])(?:
      (?P<nothing> e\.?g|i\.?e|cf|vs|viz|z\.\ ?b|bzw|(?:am|den|dem|zum|vom)\ \d\d?)
    | (?P<capital> etc|ltd|inc|co|corp|dept|univ|ave|rd|jr|sr|al|usw|oz|lbs?|tsp|tbsp|ft|hrs?|mins?
        |(?<=\d\ )[a-z]|(?:\d\d?)?[ap]\.m)
    | (?P<opener> mrs?|ms|mx|dr|prof|rev|fr|sgt|capt|col|lt|hon|st|mt|approx|appx|ca|est|incl
        |excl|esp|[a-hj-z]|(?:[a-z]{1,2}\.)+[a-z])
    | (?P<no_number> nos?|nr|fig|vol|pp|ch|sec|art|ref|ext|tel|apt|min|max|avg
        |jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|mon|tues?|wed|thu|thurs?|fri)
    )\Z""",
    _FLAGS,
)
# Words that open a sentence, and that no title or initial stands before.
_OPENER = re.compile(
    r"""(?:i|im|ive|my|we|our|you|your|it|its|he|she|they|his|her|their|this|that|thats|there|then
    |what|whats|how|why|please|(?-i:A|An|The|But|So|Can|Could|Should|Is|Do|When|Where|Who|Which))
    \b(?!\.)""",
    _FLAGS,
)
_NEXT_WORD = re.compile(r"\s*[\"“'‘(]?")
_LOOKED_BACK = 12


class Sentence(NamedTuple):
    """A sentence or a piece of one, without the space around it."""

    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def cut(self, start: int = 0, end: int | None = None) -> "Sentence":
        """The piece between two offsets in its own text."""
        piece = self.text[start:end]
        return Sentence(self.start + start + len(piece) - len(piece.lstrip()), piece.strip())


def sentences(text: str) -> list[Sentence]:
    whole = Sentence(0, text)
    found = (whole.cut(start, end) for start, end in pairwise([0, *_ends(text), len(text)]))
    return [sentence for sentence in found if sentence.text]


def first_sentence(text: str) -> str:
    """The text up to the first end of a sentence."""
    return text[: next(_ends(text), len(text))]


def open_sentence(text: str) -> str:
    """The sentence that is still under way where the text breaks off, if there is one."""
    return text[max(_ends(text), default=0) :]


def _ends(text: str) -> Iterator[int]:
    return (mark.end() for mark in _END.finditer(text) if not _goes_on(text, mark))


def _goes_on(text: str, mark: re.Match[str]) -> bool:
    """Whether the sentence goes on after this stop or line break."""
    before = (max(0, mark.start() - _LOOKED_BACK), mark.start())
    if mark[0] == "\n":
        if _AFTER_A_WRAP.match(text, mark.end()) and _END_OF_A_WORD.search(text, *before):
            return True
        return bool(_BEFORE_A_WRAP.search(text, *before) and _NEXT_LINE.match(text, mark.end()))
    short = _ABBREVIATION.search(text, *before) if mark[0] in (".", ".)") else None
    if not short or not (gap := _NEXT_WORD.match(text, mark.end())):
        return False
    following = text[gap.end() : gap.end() + 1]
    if short["no_number"]:
        return following.isdigit()
    if short["capital"] and following.isupper():
        return False
    return bool(short["nothing"]) or not _OPENER.match(text, gap.end())
