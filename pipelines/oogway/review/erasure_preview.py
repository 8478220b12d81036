"""What the preview of an erasure shows: counts, sample lines, and warnings about a phrase.

A phrase may be common, or may have other spellings that would stay.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple, get_args

from oogway.language import similarity
from oogway.language.phrases import ERASED, Eraser, Span, cut, words
from oogway.language.sentences import sentences
from oogway.language.terms import content_terms, terms
from oogway.store import erasure, memories, vocabulary
from oogway.store.database import Connection

# In the order in which they are shown.
LineKind = Literal["memory", "message", "proposal", "other"]
_MOST_LINES = 20
# A longer sentence is shown only around its cut.
_LONGEST_LINE = 240
_AROUND = 80
_MOST_FORMS = 4
# So few letters stand for many things, and one slip from them is another word.
_SHORT = 2
# A phrase is common in a tenth of the messages, if those are enough to go by, or in very many.
_COMMON_SHARE, _FEWEST, _VERY_MANY = 0.1, 5, 300
# In a new archive, a word of three letters is taken for common in a third of the messages.
_SMALL, _SHARE_IF_SMALL = 3, 1 / 3
# A word this long is hardly part of another by chance.
_DISTINCTIVE = 5
_FORM = re.compile(rf"{re.escape(ERASED)}|[^\W_]+(?:(?:['’]|(?<=\d)[.,](?=\d))[^\W_]+)*")


class Line(NamedTuple):
    """A text as it is and as it would be."""

    kind: LineKind
    before: str
    # Empty where all of it goes.
    after: str


@dataclass
class Tally:
    """How many of each kind of thing an erasure takes, and the first lines before and after."""

    counts: Counter[str] = field(default_factory=Counter)
    _lines: dict[LineKind, dict[str, str]] = field(
        default_factory=lambda: {kind: {} for kind in get_args(LineKind)}
    )
    _overflows: bool = False

    @property
    def lines(self) -> list[Line]:
        return self._distinct()[:_MOST_LINES]

    @property
    def has_more(self) -> bool:
        return self._overflows or len(self._distinct()) > _MOST_LINES

    def show(self, kind: LineKind, before: str, after: str = "") -> None:
        if before == ERASED:
            return
        # A memory that goes whole must not be crowded out by those that only lose a word.
        if len(self._lines[kind]) < _MOST_LINES or (kind == "memory" and not after):
            self._lines[kind][before] = after
        elif before not in self._lines[kind]:
            self._overflows = True

    def show_cuts(self, kind: LineKind, text: str, cuts: list[Span]) -> None:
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


def is_short(phrase: str) -> bool:
    """Whether a phrase is a letter or two. A sign, as in C#, makes it a name."""
    bare = phrase.strip(" .,!?'\"")
    return len(words(bare)) == 1 and len(bare) <= _SHORT and bare.isalnum()


def is_common(phrase: str, holders: int, messages: int) -> bool:
    if len(phrase) <= _SMALL and phrase.isalpha() and holders >= max(2, _SHARE_IF_SMALL * messages):
        return True
    return holders >= min(max(_FEWEST, _COMMON_SHARE * messages), _VERY_MANY)


def other_spellings(
    connection: Connection, owner: str, phrase: str, *, is_held: bool
) -> dict[str, int]:
    """Other spellings, which erasing the phrase leaves, each with the number of texts that have it.

    If the phrase itself is nowhere, it may be the slip, and so more is taken to be near.
    """
    wanted = [_letters(form) for form in _FORM.findall(phrase) if form != ERASED]
    if len(whole := "".join(wanted)) <= _SHORT:
        return {}
    anchor, eraser = max(wanted, key=len), Eraser.of([phrase])
    place, is_taken = wanted.index(anchor), cache(eraser.spans)

    @cache
    def is_near(word: str, form: str) -> bool:
        return _is_near(word, form, is_held=is_held)

    def forms_in(text: str) -> Iterator[str]:
        said = _FORM.findall(text)
        if not (hits := {f for f in set(said) if is_near(anchor, f) or is_near(whole, f)}):
            return
        found = list(_FORM.finditer(text)) if len(wanted) > 1 else []
        yield from (form for form in hits if is_near(whole, form))
        for first in range(len(found) - len(wanted) + 1):
            run = said[first : first + len(wanted)]
            if run[place] in hits and all(map(is_near, wanted, run)):
                yield text[found[first].start() : found[first + len(wanted) - 1].end()]

    counts: Counter[str] = Counter()
    for text in _texts(connection, owner, {anchor, whole}):
        # Most texts have only the phrase itself, and are spared the slower look.
        if not all(map(is_taken, forms_in(text))):
            counts.update({" ".join(f.lower().split()) for f in forms_in(eraser.scrub(text))})
    # The nearest first, and of those the rarest: a slip is rarer than an ordinary word.
    ranked = sorted(counts, key=lambda f: (not _letters(f).startswith(whole), counts[f], f))
    if not (ranked or is_held) and len(wanted) > 1:
        return _parts(connection, owner, phrase)
    return {form: counts[form] for form in ranked[:_MOST_FORMS]}


def _parts(connection: Connection, owner: str, phrase: str) -> dict[str, int]:
    """He may have described the thing, or named several: its words that are held, rarest first."""
    stems = {form.lower(): content_terms(form) for form in _FORM.findall(phrase) if form != ERASED}
    holders = vocabulary.term_counts(connection, owner, content_terms(phrase)).holders
    held = {form: holders[own[0]] for form, own in stems.items() if own and own[0] in holders}
    return dict(sorted(held.items(), key=lambda item: item[1])[:_MOST_FORMS])


def _is_near(word: str, form: str, *, is_held: bool) -> bool:
    if form.isascii() and len(set(word).difference(form.lower())) > min(len(word) // 3, 3):
        return False
    if form == ERASED or not (letters := _letters(form)):
        return False
    if word in (letters, words(form)[0]) or terms(word) == terms(letters):
        return True
    if len(word) <= _SHORT or not word.isalpha():
        return False
    if (
        f"{word}s" == letters
        or word == f"{letters}s"
        or (len(word) >= _DISTINCTIVE and word in letters)
    ):
        return True
    # Recall's own filler, such as "great" beside "greta", is no slip of the finger.
    if not (similarity.near_spellings(word, [letters]) and content_terms(form)):
        return False
    return not is_held or similarity.is_surely_meant(word, letters)


def _texts(connection: Connection, owner: str, wanted: set[str]) -> Iterator[str]:
    """The index holds only stems, but tells how the forms worth reading for begin."""
    known, stems = vocabulary.terms(connection, owner), set(terms(" ".join(wanted)))
    near = stems.union(*(similarity.near_spellings(word, known) for word in wanted | stems))
    openings = {stem[: max(len(stem) - 1, _SHORT + 1)] for stem in near}
    # A number may be written with marks between its digits.
    openings |= {word[-_SHORT - 1 :] for word in wanted if word.isdigit()}
    yield from (versions.text for versions in memories.latest(connection, owner))
    yield from (text for _, text in erasure.turns_that_may_hold(connection, owner, [*openings]))


def _letters(form: str) -> str:
    return "".join(words(form))
