"""Erased words in another copy of a text, where they may be escaped, cut short or unmarked."""

import re
from collections.abc import Iterable

from oogway.domain.phrases import ERASED, Eraser, Span

# Of Markdown, and of the JSON in which tools answer.
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|([nrt])|([^\w\s]|_))")
_GAP = re.compile(rf"({re.escape(ERASED)}|\[redacted [A-Za-z ]+\])")
# Open WebUI may cut a long title without a mark.
_CUT_SHORT = re.compile(r"…|\.\.\.|(?<=.{50})\Z")
_SHORTEST_STUMP = 3


def unescaped(text: str) -> str:
    return _ESCAPE.sub(_meant, text)


def spans(eraser: Eraser, text: str) -> list[Span]:
    """Where its phrases stand, with or without escapes in them."""
    found = eraser.spans(text)
    if "\\" not in text or not (hidden := eraser.spans(unescaped(text))):
        return found
    inside = {at for escape in _ESCAPE.finditer(text) for at in range(*escape.span())[1:]}
    places = [at for at in range(len(text) + 1) if at not in inside]
    return found + [(places[start], places[end]) for start, end in hidden]


def stumps(label: str, phrases: Iterable[str]) -> list[Span]:
    """Where a label was cut short in the middle of one of these phrases."""
    ends = [mark.start() for mark in _CUT_SHORT.finditer(label)]
    lines = {" ".join(form.split()) for p in phrases if ends for form in (p, unescaped(p))}
    return [
        (opening.start(), end)
        for line in lines
        for opening in re.finditer(rf"(?<!\w){re.escape(line[:_SHORTEST_STUMP])}", label)
        for end in ends
        if end >= opening.end() and line.startswith(label[opening.start() : end])
    ]


def gaps(erased: str, whole: str) -> list[Span]:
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


def _meant(escape: re.Match[str]) -> str:
    code, blank, sign = escape.groups()
    return " " if blank else sign or chr(int(code, 16))
