"""The labels of statements, the shipped examples of each, and a first reading by words alone.

`benchmarks/reader.py` fits `labels.tsv` to `examples.txt`. `reader` adds what an embedder sees.
"""

import math
import re
from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from oogway.language.acts import words_of
from oogway.language.terms import terms
from oogway.language.wording import without_lead_in

# The head of examples.txt says what each means.
Standing = Literal["constraint", "style", "name", "identity", "fact", "preference", "change"]
Ongoing = Literal["decision", "plan", "open"]
Asking = Literal["recollect", "profile", "resume", "advice", "general"]
Label = Literal[Standing, Ongoing, "passing", "private", "unreal", "pasted", Asking, "chatter"]
LABELS: tuple[Label, ...] = get_args(Label)
STANDING: tuple[Label, ...] = get_args(Standing)
LASTING: tuple[Label, ...] = (*STANDING, *get_args(Ongoing))
TELLING: tuple[Label, ...] = (*LASTING, "passing")
ASKING: tuple[Label, ...] = get_args(Asking)

# A message, as the label and the words of each of its statements.
Example = list[tuple[Label, str]]
Chances = NDArray[np.float64]

# The row of `labels.tsv` that counts for every text.
ALWAYS = "*"
# In words: the texts that are also read in stretches, and how long and far apart those are.
_SHORT, _LONG, _STRETCH, _STEP = 12, 80, 9, 3
_FOREMOST: tuple[Label, ...] = ("constraint", "style", "name", "identity", "preference")
_TELLING = 0.7
_LABELLED = re.compile(r"\[(\w+)\]([^\[]*)")


@dataclass(frozen=True)
class Reading:
    """The chance of each label for one statement, in the order of LABELS."""

    chances: tuple[float, ...]

    @classmethod
    def of(cls, scores: Chances) -> "Reading":
        odds = np.exp(scores - scores.max())
        return cls(tuple((odds / odds.sum()).tolist()))

    @classmethod
    def sure(cls, label: Label) -> "Reading":
        return cls(tuple(float(one == label) for one in LABELS))

    def chance(self, *labels: Label) -> float:
        return sum(self.chances[LABELS.index(label)] for label in labels)

    def best(self, among: Iterable[Label] = LABELS) -> Label:
        return max(among, key=self.chance)


def examples_in(text: str) -> list[Example]:
    lines = (line for line in text.splitlines() if line.startswith("["))
    return [
        [(LABELS[LABELS.index(label)], said.strip()) for label, said in _LABELLED.findall(line)]
        for line in lines
    ]


def shipped_text(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")


def features(text: str, known: Container[str]) -> set[str]:
    """Words, pairs of words, stems and the length. Case, apostrophes and "oh and" do not count.

    A word that is not `known`, as most names are not, stands for any such word.
    """
    typed = words_of(without_lead_in(text))
    words = ["0" if word[0].isdigit() else word if word in known else "_" for word in typed]
    pairs = (f"{a} {b}" for a, b in pairwise(["<", *words, ">"]))
    stems = (f"~{term}" for term in terms(" ".join(typed)))
    length = f"#{min(int(1.5 * math.log2(len(words) + 1)), 7)}"
    return {*words, *pairs, *stems, length, *("?" * text.rstrip().endswith(("?", "？")))}


def scores_by_words(text: str) -> Chances:
    """A few words can make a long anecdote last, so its most telling stretch counts too."""
    words, whole = text.split(), _scores(text)
    if not _SHORT < len(words) <= _LONG:
        return whole
    starts = range(0, len(words) - _STRETCH + _STEP, _STEP)
    stretches = (_scores(" ".join(words[at : at + _STRETCH])) for at in starts)
    peak = max(stretches, key=lambda scores: Reading.of(scores).chance(*_FOREMOST))
    return (whole + peak) / 2 if Reading.of(peak).chance(*_FOREMOST) >= _TELLING else whole


def _scores(text: str) -> Chances:
    rows, weights = _weights()
    found = features(text, rows)
    known = sorted(rows[feature] for feature in found if feature in rows)
    scores: Chances = weights[rows[ALWAYS]] + weights[known].sum(axis=0) / math.sqrt(len(found))
    return scores


@lru_cache(maxsize=4096)
def by_words(text: str) -> Reading:
    return Reading.of(scores_by_words(text))


@cache
def _weights() -> tuple[dict[str, int], Chances]:
    names, tenths = zip(
        *(line.split("\t") for line in shipped_text("labels.tsv").splitlines()), strict=True
    )
    return {name: row for row, name in enumerate(names)}, np.loadtxt(tenths) / 10
