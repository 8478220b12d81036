"""The pieces of a message that each say one thing, however it is punctuated.

A sentence always ends a piece. Within one, a small model gives each gap between two words the
chance that something new begins there. `benchmarks/reader.py` fits it and writes `gaps.tsv`.
"""

import math
from bisect import bisect
from collections.abc import Container, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from oogway.language import acts, labels
from oogway.language.questions import before_asking
from oogway.language.sentences import Sentence, sentences

_LIKELY, _SURE = 0.4, 0.55
_FEWEST_WORDS = 3
# A longer piece is cut at its likeliest gap, however unlikely that is.
_MOST_WORDS = 40
# So much of one sentence is parted at once, so that the time stays linear.
_WINDOW = 2000


class Piece(NamedTuple):
    """A stretch of a message. It may be only a part of a statement, if a cut is doubtful."""

    said: Sentence
    # Whether it surely does not go on from the piece before it.
    is_apart: bool = True


def pieces(text: str) -> list[Piece]:
    parted = (piece for sentence in sentences(text) for piece in _parted(sentence))
    return [part for piece in parted for part in _apart_from_a_question(piece)]


def gaps(sentence: str, known: Container[str]) -> list[list[str]]:
    """For each word, what shows whether a statement begins with it."""
    stopped = "stopped" * sentence.endswith((".", "?", "!"))
    return [list(filter(None, [*cued, stopped])) for cued in acts.cues(sentence, known)]


def _apart_from_a_question(piece: Piece) -> list[Piece]:
    """The order of words may show where a question begins, though the model has not seen it."""
    told = before_asking(piece.said)
    asked = piece.said.cut(len(told.text))
    asked = asked.cut(len(asked.text) - len(asked.text.lstrip(",;-–— ")))
    has_room = asked.text and len(told.text.split()) >= _FEWEST_WORDS
    return [Piece(told, piece.is_apart), Piece(asked)] if has_room else [piece]


def _parted(sentence: Sentence) -> Iterator[Piece]:
    is_apart = True
    while len(sentence.text) > _WINDOW:
        *whole, rest = _cut(sentence.cut(0, _WINDOW), is_apart=is_apart)
        yield from whole or [rest]
        is_apart = bool(whole) and rest.is_apart
        sentence = sentence.cut((rest.said.start if whole else rest.said.end) - sentence.start)
    yield from _cut(sentence, is_apart=is_apart)


def _cut(sentence: Sentence, *, is_apart: bool) -> list[Piece]:
    weights, starts = _weights(), acts.word_starts(sentence.text)
    chances = [
        1 / (1 + math.exp(-weights[labels.ALWAYS] - sum(weights.get(cue, 0) for cue in cued)))
        for cued in gaps(sentence.text, weights)
    ]
    cuts = [0, len(starts)]
    # Whoever writes capitals and full stops has already said where his statements end.
    is_tidy = sentence.text[0].isupper() and sentence.text.endswith((".", "?", "!", ":"))
    least, most = (_SURE, 3 * _MOST_WORDS) if is_tidy else (_LIKELY, _MOST_WORDS)
    for word in sorted(range(1, len(starts)), key=lambda word: -chances[word]):
        place = bisect(cuts, word)
        first, last = cuts[place - 1], cuts[place]
        # "morning" and "ok thanks" are statements too, but a doubtful cut may leave no scrap.
        fewest = 1 if chances[word] >= _SURE else _FEWEST_WORDS
        has_room = word - first >= fewest and last - word >= max(fewest, 2)
        is_apart_from_space = sentence.text[starts[word] - 1].isspace()
        is_wanted = chances[word] >= least or last - first > most
        if has_room and is_apart_from_space and is_wanted:
            cuts.insert(place, word)
    offsets = [0, *(starts[word] for word in cuts[1:-1]), None]
    return [
        Piece(sentence.cut(start or 0, end), chances[word] >= _SURE if word else is_apart)
        for word, (start, end) in zip(cuts, pairwise(offsets), strict=False)
    ]


@cache
def _weights() -> dict[str, float]:
    rows = (line.split("\t") for line in labels.shipped_text("gaps.tsv").splitlines())
    return {cue: float(weight) for cue, weight in rows}
