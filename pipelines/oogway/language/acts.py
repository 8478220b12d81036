"""Whether a message tells, asks or both, and what it asks about.

A small linear classifier reads each sentence by its runs of words, so it needs neither punctuation
nor an embedder. `benchmarks/acts.py` fits it from the examples beside it and writes `acts.tsv`.
"""

import math
import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

from oogway.language.sentences import sentences
from oogway.language.terms import UNSPACED

# A longer message tells something, whatever its wording.
LONGEST_QUESTION = 400
# So does a longer sentence.
_MOST_WORDS = 20
# To take a statement for a question would lose it, so these chances that it tells are enough.
_MAY_TELL, _MIGHT_TELL = 0.3, 0.02
_FEW_WORDS = 12
_MAY_ASK, _LIKELY, _PROBABLE, _SURE = 0.25, 0.5, 0.7, 0.9
_LONGEST_RUN = 3
_WORD = re.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+")
_MARKS = {"?": "?", "？": "?", ".": ".", "。": "."}
_ENDINGS = ("ing", "ed", "s")


@dataclass(frozen=True)
class Acts:
    """Chances, each of the sentence that has the highest."""

    telling: float = 0
    asking: float = 0
    # That it asks what is so in the owner's life, and that it asks about the talk itself.
    quizzing: float = 0
    looking_back: float = 0

    @property
    def tells(self) -> bool:
        return self.telling >= _LIKELY

    @property
    def surely_tells(self) -> bool:
        return self.telling >= _SURE

    @property
    def asks(self) -> bool:
        return self.asking >= _LIKELY

    @property
    def may_ask(self) -> bool:
        return self.asking >= _MAY_ASK

    @property
    def only_asks(self) -> bool:
        return self.asking >= _PROBABLE and self.telling < _MAY_TELL

    @property
    def surely_only_asks(self) -> bool:
        return self.asks and self.telling < _MIGHT_TELL

    @property
    def quizzes(self) -> bool:
        return self.quizzing >= _LIKELY

    @property
    def surely_quizzes(self) -> bool:
        return self.quizzing >= _SURE

    @property
    def is_about_the_talk(self) -> bool:
        return self.looking_back >= _LIKELY


@dataclass(frozen=True)
class Reader:
    # Of each cue, for each of the four chances.
    weights: Mapping[str, Sequence[float]]

    def read(self, text: str) -> Acts:
        chances = [self._chances(said) for _, said in sentences(text) if words_of(said)]
        return Acts(*map(max, zip(*chances, strict=True)))

    def _chances(self, sentence: str) -> tuple[float, ...]:
        held = [self.weights[c] for c in set(cues(sentence, self.weights)) if c in self.weights]
        odds = map(math.fsum, zip(*held, strict=True))
        tells, asks, quizzes, looks_back = (0.5 + math.tanh(one / 2) / 2 for one in odds)
        is_long = len(words_of(sentence)) > _MOST_WORDS
        return max(tells, is_long * _MAY_TELL), asks, asks * quizzes, asks * looks_back


def only_asks(text: str) -> bool:
    if len(text) > LONGEST_QUESTION:
        return False
    acts = acts_of(text)
    return acts.only_asks or (is_bare(text) and acts.telling < _PROBABLE <= acts.asking)


def is_bare(text: str) -> bool:
    """A few words without a number, which have little room for news beside a question."""
    return len(words_of(text)) <= _FEW_WORDS and not any(map(str.isdigit, text))


@lru_cache(maxsize=4096)
def acts_of(text: str) -> Acts:
    return _shipped().read(text)


def words_of(sentence: str) -> list[str]:
    return _WORD.findall(sentence.lower().replace("'", "").replace("’", ""))


def cues(sentence: str, known: Container[str]) -> Iterator[str]:
    """Its runs of words. A word that is not `known` stands for its shape alone."""
    words = [word if word in known else _shape(word) for word in words_of(sentence)]
    line = ["<", *words, ">"]
    for length in range(1, _LONGEST_RUN + 1):
        for start in range(len(line) - length + 1):
            yield " ".join(line[start : start + length])
    for first, last in zip(line, line[2:], strict=False):
        yield f"{first} _ {last}"
    yield from (f"#{length}" for length in range(2, min(len(words), _MOST_WORDS), 2))
    if mark := _MARKS.get(sentence.rstrip("!\"”') ")[-1:]):
        yield mark


def _shape(word: str) -> str:
    if word[0].isdigit():
        return "*0"
    return "*" + next((end for end in _ENDINGS if word.endswith(end)), "")


@cache
def _shipped() -> Reader:
    lines = (files(__package__) / "acts.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines)
    return Reader({cue: tuple(map(float, weights)) for cue, *weights in rows})
