"""What an erasure takes: how many of each kind of thing, and the first lines before and after."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from oogway.language.phrases import ERASED, Span, cut
from oogway.language.sentences import sentences

# In the order in which they are shown.
Kind = Literal["memory", "message", "proposal", "other"]

_MOST_LINES = 20
# A longer sentence is shown only around its cut.
_LONGEST_LINE = 240
_AROUND = 80


class Line(NamedTuple):
    kind: Kind
    before: str
    # Empty where all of it goes.
    after: str


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    _lines: dict[Kind, dict[str, str]] = field(
        default_factory=lambda: {kind: {} for kind in get_args(Kind)}
    )
    _overflows: bool = False

    @property
    def lines(self) -> list[Line]:
        return self._distinct()[:_MOST_LINES]

    @property
    def has_more(self) -> bool:
        return self._overflows or len(self._distinct()) > _MOST_LINES

    def show(self, kind: Kind, before: str, after: str = "") -> None:
        if before == ERASED:
            return
        # A memory that goes whole must not be crowded out by those that only lose a word.
        if len(self._lines[kind]) < _MOST_LINES or (kind == "memory" and not after):
            self._lines[kind][before] = after
        elif before not in self._lines[kind]:
            self._overflows = True

    def show_cuts(self, kind: Kind, text: str, cuts: list[Span]) -> None:
        """Each sentence that they touch."""
        if self._overflows and len(self._lines[kind]) >= _MOST_LINES:
            return
        bounds, waiting = [(at, at + len(s)) for at, s in sentences(text)], list(cuts)
        for _ in range(_MOST_LINES):
            if not waiting:
                return
            first, last = waiting[0]
            start = max((a for a, _ in bounds if a <= first), default=first)
            end = min((b for _, b in bounds if b >= last), default=last)
            opening = closing = ""
            if end - start > _LONGEST_LINE and start < first - _AROUND:
                start, opening = first - _AROUND, "…"
            if end - start > _LONGEST_LINE and end > last + _AROUND:
                end, closing = last + _AROUND, "…"
            within = [(max(a, start), b) for a, b in cuts if a < end and start < b]
            end, waiting = max(end, within[-1][1]), [span for span in waiting if span[0] >= end]
            after = cut(text[start:end], [(a - start, b - start) for a, b in within])
            self.show(kind, opening + text[start:end] + closing, opening + after + closing)
        self._overflows |= bool(waiting)

    def _distinct(self) -> list[Line]:
        """A proposal that only repeats a message or a memory adds nothing to see."""
        found: dict[tuple[str, str], Line] = {}
        for kind, lines in self._lines.items():
            for before, after in sorted(lines.items(), key=lambda line: bool(line[1])):
                found.setdefault((before, after), Line(kind, before, after))
        return list(found.values())
