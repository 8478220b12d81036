"""The speech acts of a message: whether it tells, asks or both, and with which words.

A conditional random field parts each sentence into runs of words and labels each run, so it needs
neither punctuation nor an embedder. `benchmarks/acts.py` fits it and writes `acts.tsv`.
"""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import compress, pairwise

import numpy as np
from numpy.typing import NDArray

from oogway.language.sentences import sentences
from oogway.language.terms import UNSPACED

# A run tells; asks what is so in the owner's life; asks about the talk itself; asks something
# else; asks and tells on the way; or does neither. Its first word's label has a capital.
RUNS = ("tells", "quizzes", "talk", "asks", "both", "idle")
LABELS = (*RUNS, *(run.title() for run in RUNS))
# In `acts.tsv`, a cue of this form is the label of the word before.
AFTER = "after:"
# The runs that count towards each chance of `Acts`, in its order.
_COUNTED = (("tells", "both"), ("quizzes", "talk", "asks", "both"), ("quizzes",), ("talk",))

# A longer message tells something, whatever its wording.
LONGEST_QUESTION = 400
# So does a longer sentence.
_MOST_WORDS = 24
# To take a statement for a question would lose it, so these chances that it tells are enough.
_MAY_TELL, _MIGHT_TELL = 0.3, 0.03
_FEW_WORDS = 12
_MAY_ASK, _LIKELY, _PROBABLE, _SURE = 0.25, 0.5, 0.7, 0.9
_WORD = re.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+(?:['’]\w+)*")
_MARKS = {"?": "?", "？": "?", ".": ".", "。": "."}
_ENDINGS = ("ing", "ed", "ly", "s")


@dataclass(frozen=True)
class Acts:
    """The chances that a message does each thing, at the word where that is likeliest."""

    telling: float = 0
    asking: float = 0
    # That it asks what is so in the owner's life, and that it asks about the talk itself.
    quizzing: float = 0
    looking_back: float = 0
    # The message without the words that ask about the owner's life.
    unquizzed: str = ""

    @property
    def tells(self) -> bool:
        return self.telling >= _LIKELY

    @property
    def probably_tells(self) -> bool:
        return self.telling >= _PROBABLE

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


class Tagger:
    """The fitted model, from rows of a cue, a label and their weight."""

    def __init__(self, rows: Iterable[tuple[str, str, float]]) -> None:
        self._rows: dict[str, int] = {"": 0}
        cells = [
            (self._rows.setdefault(c, len(self._rows)), LABELS.index(a), w) for c, a, w in rows
        ]
        self._weights = np.zeros((len(self._rows), len(LABELS)))
        for row, column, weight in cells:
            self._weights[row, column] = weight
        before = [self._rows.get(AFTER + label, 0) for label in LABELS]
        # A run can be continued only by its own kind.
        may_follow = [[b.istitle() or b == a.lower() for b in LABELS] for a in LABELS]
        self._steps = np.exp(self._weights[before]) * may_follow
        self._openings = np.array([label.istitle() for label in LABELS])
        self._counted = np.array([[a.lower() in runs for runs in _COUNTED] for a in LABELS])

    def read(self, text: str) -> Acts:
        highest, kept = np.zeros(len(_COUNTED)), list[str]()
        for sentence in sentences(text):
            if not (starts := word_starts(sentence.text)):
                continue
            chances = self._marginals(cues(sentence.text, self._rows)) @ self._counted
            highest = np.maximum(highest, chances.max(axis=0))
            highest[0] = max(highest[0], (len(starts) > _MOST_WORDS) * _MAY_TELL)
            words = [f"{sentence.text} "[a:b] for a, b in pairwise([*starts, None])]
            kept += compress(words, chances[:, 2] < _PROBABLE)
        telling, asking, quizzing, looking_back = highest.tolist()
        return Acts(telling, asking, quizzing, looking_back, "".join(kept).strip())

    def _marginals(self, cued: list[list[str]]) -> NDArray[np.float64]:
        """The chance of each label for each word, by the forward-backward algorithm."""
        rows = [[self._rows.get(cue, 0) for cue in of_a_word] for of_a_word in cued]
        odds = np.exp(self._weights[rows].sum(axis=1))
        chances, ahead, behind = np.empty_like(odds), self._openings, np.ones(len(LABELS))
        for place, of_a_word in enumerate(odds):
            chances[place] = ahead * of_a_word / (ahead @ of_a_word)
            ahead = chances[place] @ self._steps
        for place in range(len(odds) - 1, 0, -1):
            behind = self._steps @ (odds[place] * behind)
            behind /= behind.sum()
            chances[place - 1] *= behind
        return np.asarray(chances / chances.sum(axis=1, keepdims=True))


def only_asks(text: str) -> bool:
    if len(text) > LONGEST_QUESTION:
        return False
    acts = acts_of(text)
    return acts.only_asks or (is_bare(text) and acts.telling < _PROBABLE <= acts.asking)


def without_quiz(text: str) -> str:
    """The rest of a message that both tells and asks about the owner's life. Any other, whole."""
    acts = acts_of(text) if len(text) <= LONGEST_QUESTION else Acts()
    does_both = acts.surely_quizzes and acts.probably_tells
    return (does_both and acts.unquizzed) or text


def is_bare(text: str) -> bool:
    """A few words with no number and no full stop, which leave little room for news."""
    has_a_mark = text.rstrip().endswith((".", "。")) or any(map(str.isdigit, text))
    return len(words_of(text)) <= _FEW_WORDS and not has_a_mark


@lru_cache(maxsize=4096)
def acts_of(text: str) -> Acts:
    return _shipped().read(text)


def words_of(sentence: str) -> list[str]:
    return [re.sub("['’]", "", word) for word in _WORD.findall(sentence.lower())]


def word_starts(sentence: str) -> list[int]:
    return [word.start() for word in _WORD.finditer(sentence)]


def cues(sentence: str, known: Container[str]) -> list[list[str]]:
    """For each word, the words around it. One that is not `known` stands for its shape alone."""
    found = list(_WORD.finditer(sentence))
    words = [_known(word[0], known) for word in found]
    mark = _MARKS.get(sentence.rstrip("!\"”') ")[-1:], "")
    line = ["<", "<", *words, ">", ">"]
    cued = []
    for place, word in enumerate(found):
        a, b, it, c, d = line[place : place + 5]
        left, pause = len(found) - place, sentence[max(word.start() - 2, 0) : word.start()]
        near = [it, f"{b} _", f"_ {c}", f"{a} _ _", f"_ _ {d}", f"{b} [{it}]", f"[{it}] {c}"]
        wide = [f"{a} {b} _", f"_ {c} {d}", f"{b} [{it}] {c}", f"[{it}] {c} {d}", f"[{it}] _ {d}"]
        where = [f"#{min(left, 6)}", f"@{min(place, 6)}", f"#{left}{mark}" * (left == 1)]
        cued.append([*near, *wide, *where, "," * (pause == ", ")])
    return cued


def _known(written: str, known: Container[str]) -> str:
    word = re.sub("['’]", "", written.lower())
    if word in known:
        return word
    if word[0].isdigit():
        return "*0"
    return "*" + next((end for end in _ENDINGS if word.endswith(end)), "")


@cache
def _shipped() -> Tagger:
    lines = (files(__package__) / "acts.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines)
    return Tagger((cue, label, float(weight)) for cue, label, weight in rows)
