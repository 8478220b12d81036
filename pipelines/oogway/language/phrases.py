"""Phrases to erase, and where they stand in a text.

A phrase is found however it is cased, accented or punctuated, and also by its keyed hash alone. In
another copy of a text it may be escaped, cut short or unmarked.
"""

import hmac
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from oogway.language.terms import UNSPACED

ERASED = "[erased]"

Span = tuple[int, int]

_WORD = re.compile(
    rf"""{re.escape(ERASED)} | [{UNSPACED}] | \d+
    | (?:[^\W\d_{UNSPACED}]|[\u0300-\u036f\u0900-\u0963])+(?:\+\+)? | [\U0001f300-\U0001faff]""",
    re.VERBOSE,
)
# The same for plain ASCII, where it is several times as fast.
_ASCII_WORD = re.compile(rf"[A-Za-z]+(?:\+\+)?|[0-9]+|{re.escape(ERASED)}")
_ACCENT = re.compile("[\u0300-\u036f]")
_SIGNED = 256
# It makes another name of a single letter: C# is not C, and A+ is not "a".
_NAMING_SIGN = re.compile(r"(?<=[A-Za-z])(?:#|\+(?![\w+]))")
# These count only in a phrase that has them: "500" is in "$500", but "$500" is not in "500 miles".
_SIGN_BEFORE = re.compile(r"[$€£¥₹]|(?<!\w)[#@]|(?<![\w.])\.(?=[^\W\d])|(?<![\w-])-(?=\d)")
_SIGN_AFTER = re.compile(
    r"(?<=\d)%|(?<=[^\W\d])[#+](?![\w+])|(?:(?<=\b[A-Za-z])|(?<=\b[A-Za-z]{2}))-(?![\w-])"
)
# One word or number, though a mark parts it: "don" is not in "don't", nor "12" in "12.5".
_CLITIC = re.compile(r"(?<=[^\W\d]['’])(?:[stmd]|re|ve|ll)\b", re.IGNORECASE)
_NEGATED = re.compile(r"(?<=n)['’]t\b", re.IGNORECASE)
_NUMBER = re.compile(r"(?<!\d)(?<!\d[.,])(?:\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+\.\d\d?)(?![.,]?\d)")
_LONGEST_NUMBER = 24
# The escapes of Markdown, and of the JSON in which tools answer.
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|([nrt])|([^\w\s]|_))")
_GAP = re.compile(rf"({re.escape(ERASED)}|\[redacted [A-Za-z ]+\])")
# Open WebUI may cut a long title without a mark.
_CUT_SHORT = re.compile(r"…|\.\.\.|(?<=.{50})\Z")
_SHORTEST_TRUNCATION = 3


def words(text: str) -> tuple[str, ...]:
    """The words, without case or accents. `plot17` and `Plot-17` both give `plot` and `17`."""
    return tuple(map(_fold, _WORD.findall(unicodedata.normalize("NFC", text))))


def plain(text: str) -> str:
    return " ".join(words(text))


def holds(text: str, phrase: str) -> bool:
    return f" {plain(phrase)} " in f" {plain(text)} "


class Mark(NamedTuple):
    """The keyed hash of a phrase, by which it is recognised without being stored."""

    digest: bytes
    length: int
    # One byte of the first word's hash: enough to skip most places, too little to name the word.
    # Below `_SIGNED`, the mark is of an earlier format, which knew a phrase by its words alone.
    head: int

    @classmethod
    def of(cls, key: bytes, phrase: str) -> "Mark":
        text = unicodedata.normalize("NFC", phrase)
        found = list(_WORD.finditer(text))
        _, fullest = _spellings(text, found)[-1]
        return cls(_hash(key, fullest), len(found), _SIGNED + _hash(key, _fold(found[0][0]))[0])


class Eraser:
    """A finder of the phrases that some marks stand for."""

    def __init__(self, key: bytes, marks: Iterable[Mark]) -> None:
        self._key = key
        self._by_head: dict[int, list[Mark]] = defaultdict(list)
        for mark in marks:
            self._by_head[mark.head % _SIGNED].append(mark)
        self._by_word: dict[str, list[Mark]] = {}

    @classmethod
    def of(cls, phrases: Iterable[str]) -> "Eraser":
        """An eraser of phrases that are at hand, and so need no secret key."""
        return cls(b"", [Mark.of(b"", phrase) for phrase in phrases])

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Eraser)
            and self._key == other._key
            and self._by_head == other._by_head
        )

    def spans(self, text: str) -> list[Span]:
        if not self._by_head:
            return []
        pattern, marks = _ASCII_WORD if text.isascii() else _WORD, self._by_word
        said = pattern.findall(text)
        for word in set(said).difference(marks):
            marks[word] = self._by_head.get(_hash(self._key, _fold(word))[0], [])
        if not (starts := [i for i, word in enumerate(said) if marks[word]]):
            return []
        found = list(pattern.finditer(text))
        return merged(
            span
            for i in starts
            for mark in marks[said[i]]
            if i + mark.length <= len(found)
            for span, spelling in _known_to(mark, text, found[i : i + mark.length])
            if _hash(self._key, spelling) == mark.digest
        )

    def scrub(self, text: str) -> str:
        return cut(text, self.spans(text))


def occurrences(text: str, quote: str) -> list[Span]:
    return [match.span() for match in re.finditer(re.escape(quote), text)] if quote else []


def merged(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined


def cut(text: str, spans: list[Span]) -> str:
    """The text with a label in place of each span. They must be as `merged` gives them."""
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return ERASED.join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def moved(span: Span, cuts: list[Span]) -> Span:
    """Where a span lies after the cuts. One that reaches into a cut takes in its whole label."""
    start, end = span
    for first, last in reversed(cuts):
        growth = len(ERASED) - (last - first)
        start = start + growth if start >= last else min(start, first)
        end = max(end, last) + growth if end > first else end
    return start, end


def unescaped(text: str) -> str:
    return _ESCAPE.sub(_meant, text)


def spans_despite_escapes(eraser: Eraser, text: str) -> list[Span]:
    """Where the eraser's phrases stand, with or without escapes in them."""
    found = eraser.spans(text)
    if "\\" not in text or not (hidden := eraser.spans(unescaped(text))):
        return found
    inside = {at for escape in _ESCAPE.finditer(text) for at in range(*escape.span())[1:]}
    places = [at for at in range(len(text) + 1) if at not in inside]
    return found + [(places[start], places[end]) for start, end in hidden]


def truncated_spans(label: str, phrases: Iterable[str]) -> list[Span]:
    """Where a label was cut short in the middle of one of these phrases."""
    ends = [mark.start() for mark in _CUT_SHORT.finditer(label)]
    lines = {" ".join(form.split()) for p in phrases if ends for form in (p, unescaped(p))}
    return [
        (opening.start(), end)
        for line in lines
        for opening in re.finditer(rf"(?<!\w){re.escape(line[:_SHORTEST_TRUNCATION])}", label)
        for end in ends
        if end >= opening.end() and line.startswith(label[opening.start() : end])
    ]


def erased_spans(erased: str, whole: str) -> list[Span]:
    """Where `whole` has what `erased` has lost. Empty unless it is otherwise the same text."""
    first, *rest = _GAP.split(erased)
    if not whole.startswith(first):
        return []
    found, at = [], len(first)
    for place in range(0, len(rest), 2):
        gap, kept = rest[place : place + 2]
        is_last = place + 2 == len(rest)
        end = len(whole) - len(kept) if is_last else whole.find(kept, at + 1)
        if end <= at or not whole.startswith(kept, end):
            return []
        found += [(at, end)] if gap == ERASED else []
        at = end + len(kept)
    return found


def _known_to(mark: Mark, text: str, found: list[re.Match[str]]) -> list[tuple[Span, str]]:
    if mark.head < _SIGNED:
        return [((found[0].start(), found[-1].end()), " ".join(_fold(word[0]) for word in found))]
    return (
        [] if len(found) == 1 and _is_a_piece(text, *found[0].span()) else _spellings(text, found)
    )


def _spellings(text: str, found: list[re.Match[str]]) -> list[tuple[Span, str]]:
    """These words without the signs around them, with either, and last with both."""
    # The empty first word keeps these hashes apart from those of the earlier format.
    signed, start, end = [""], found[0].start(), 0
    for word in found:
        sign = _NAMING_SIGN.match(text, word.end()) if len(word[0]) == 1 else None
        signed.append(_fold(word[0]) + (sign[0] if sign else ""))
        end = (sign or word).end()
    starts = [start, start - 1] if start and _SIGN_BEFORE.match(text, start - 1) else [start]
    ends = [end, end + 1] if _SIGN_AFTER.match(text, end) else [end]
    middle = " ".join(signed)
    return [((a, b), text[a:start] + middle + text[end:b]) for a in starts for b in ends]


def _is_a_piece(text: str, start: int, end: int) -> bool:
    if not text[start].isdigit():
        return bool(_CLITIC.match(text, start) or _NEGATED.match(text, end))
    around = _NUMBER.finditer(text, max(start - _LONGEST_NUMBER, 0), end + _LONGEST_NUMBER)
    return any(number.start() <= start and end <= number.end() for number in around)


def _meant(escape: re.Match[str]) -> str:
    code, blank, sign = escape.groups()
    return " " if blank else sign or chr(int(code, 16))


@lru_cache(maxsize=4096)
def _fold(word: str) -> str:
    return _ACCENT.sub("", unicodedata.normalize("NFKD", word).casefold())


def _hash(key: bytes, text: str) -> bytes:
    return hmac.digest(key, text.encode(), "sha256")
