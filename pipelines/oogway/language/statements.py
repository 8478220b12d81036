"""Statements: the spans of a message that each say one thing, with their labels.

Pastes are set apart first. The rest is cut into pieces, each piece is read, and those that cannot
be understood alone are joined to their neighbours.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from oogway.domain.memory import Kind
from oogway.language import pastes
from oogway.language.clauses import CONNECTIVES, SUBORDINATORS, THIRD_PERSONS, words_of
from oogway.language.labels import (
    LABELS,
    LASTING,
    TELLING,
    Label,
    Reading,
    by_words,
)
from oogway.language.pastes import Borrowed
from oogway.language.pieces import Piece, pieces
from oogway.language.sentences import Sentence

Read = Callable[[str], Reading]

# Of a longer stretch of his own, only the two ends are read. The rest is still recalled by search.
LONGEST_READ = 12_000
_LONGEST_JOINED = 240
# A confession or a story seldom ends with one piece, so it makes its neighbours likelier the same.
_CONTAGIOUS: tuple[Label, ...] = ("private", "unreal")
_CONTAGION = 3
_LIKELY, _SURE = 0.5, 0.85
# To overlook an allergy or his name is worse than to take something else for one.
_MAY_BE_FOREMOST = 0.3
_POINTERS = THIRD_PERSONS | {"his", "her", "their", "them", "him", "that", "thats", "this", "those"}
_REACH_OF_A_POINTER = 4
_KINDS: dict[Label, Kind] = {
    "style": "rule",
    "name": "identity",
    "identity": "identity",
    "preference": "preference",
    "decision": "decision",
    "plan": "plan",
}


@dataclass(frozen=True)
class Statement:
    """A span that says one thing, with the words around it that it needs to be understood."""

    said: Sentence
    reading: Reading
    # The piece that the reading is of.
    core: Sentence

    @property
    def label(self) -> Label:
        """Several lasting labels may share their chance, and still outweigh any other."""
        foremost = self.reading.best(("constraint", "name"))
        if self.lasts and self.reading.chance(foremost) >= _MAY_BE_FOREMOST:
            return foremost
        return self.reading.best(LASTING if self.lasts else LABELS)

    @property
    def lasts(self) -> bool:
        return self.reading.chance(*LASTING) >= _LIKELY


def statements_of(
    text: str, read: Read = by_words, *, usually_dictates: bool = False
) -> list[Statement]:
    """All statements of a message, in order. `read` is asked about the texts of `to_read`."""
    found = []
    for stretch, borrowed in _stretches(Sentence(0, text), pastes.announced(text)):
        more = (
            []
            if borrowed
            else pastes.unannounced(
                stretch.cut(0, LONGEST_READ), read, usually_dictates=usually_dictates
            )
        )
        for said, other in [(stretch, borrowed)] if borrowed else _stretches(stretch, list(more)):
            if other is None:
                found += _joined(said, _pieces(said), read)
            elif other.label:
                found.append(Statement(said, Reading.sure(other.label), said))
    return found


def to_read(text: str) -> list[str]:
    """The texts whose meaning `statements_of` goes by, so that they can be embedded at once."""
    stretches = _stretches(Sentence(0, text), pastes.announced(text))
    own = (stretch for stretch, borrowed in stretches if not borrowed)
    return list(dict.fromkeys(piece.said.text for stretch in own for piece in _pieces(stretch)))


def kind_of(text: str) -> Kind:
    """The kind of memory that a text makes. Where nothing in it clearly lasts, a plain fact."""
    lasting = [one for one in statements_of(text) if one.lasts]
    return _KINDS.get(max(lasting, key=_weight).label, "fact") if lasting else "fact"


def _stretches(
    whole: Sentence, borrowed: list[Borrowed]
) -> Iterator[tuple[Sentence, Borrowed | None]]:
    """The whole in stretches: those that are borrowed, and his own between them."""
    at = 0
    for one in [*borrowed, None]:
        own = whole.cut(at, one.said.start - whole.start if one else None)
        if own.text:
            yield own, None
        if one:
            yield one.said, one
            at = one.said.end - whole.start


def _pieces(own: Sentence) -> list[Piece]:
    if len(own.text) > LONGEST_READ:
        half = LONGEST_READ // 2
        # The two that are cut may have lost a "not".
        return _pieces(own.cut(0, half))[:-1] + _pieces(own.cut(len(own.text) - half))[1:]
    return [
        Piece(Sentence(own.start + said.start, said.text), is_apart)
        for said, is_apart in pieces(own.text)
    ]


def _joined(own: Sentence, parts: list[Piece], read: Read) -> list[Statement]:
    found: list[Statement] = []
    for piece, reading in zip(parts, _in_context([read(p.said.text) for p in parts]), strict=True):
        new = Statement(piece.said, reading, piece.said)
        if not found or not _belong_together(found[-1], new, is_apart=piece.is_apart):
            found.append(new)
            continue
        said = own.cut(found[-1].said.start - own.start, new.said.end - own.start)
        found[-1] = replace(max(found[-1], new, key=_weight), said=said)
    return found


def _in_context(readings: list[Reading]) -> Iterator[Reading]:
    for place, reading in enumerate(readings):
        near = [*readings[max(place - 2, 0) : place], *readings[place + 1 : place + 3]]
        scores = np.log(np.array(reading.chances) + 1e-9)
        for label in _CONTAGIOUS:
            chance = max((other.chance(label) for other in near), default=0)
            scores[LABELS.index(label)] += _CONTAGION * chance**2
        # A paste is more than one sentence, and this stretch was found to hold none.
        scores[LABELS.index("pasted")] = -math.inf
        yield Reading.of(scores)


def _belong_together(first: Statement, second: Statement, *, is_apart: bool) -> bool:
    if second.said.end - first.said.start > _LONGEST_JOINED:
        return False
    if first.label in _CONTAGIOUS or second.label in _CONTAGIOUS:
        return first.label == second.label and not is_apart
    words = [word.plain for word in words_of(second.said.text) if word.plain not in CONNECTIVES]
    if first.label in TELLING and second.label in TELLING and words:
        leans = words[0] in THIRD_PERSONS | SUBORDINATORS and (first.lasts or second.lasts)
        points_back = not _POINTERS.isdisjoint(words[:_REACH_OF_A_POINTER])
        is_tidy = first.said.text.endswith((".", "!"))
        if leans or (points_back and is_tidy and first.lasts):
            return True
    if is_apart:
        return False
    # Across a doubtful cut, a piece stays alone only if it is plainly something else.
    weaker = min(first, second, key=_weight)
    return first.label == second.label or weaker.reading.chance(weaker.label) < _SURE


def _weight(statement: Statement) -> tuple[bool, float]:
    """Which of two gives the joined statement its label."""
    reading = statement.reading
    if statement.lasts:
        return True, reading.chance(*LASTING) + reading.chance("constraint")
    return False, reading.chance(statement.label) * len(statement.core.text)
