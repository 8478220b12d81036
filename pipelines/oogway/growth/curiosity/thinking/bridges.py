"""How strongly each two notes hang together: by meaning, by words and through the graph."""

import math
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from oogway.domain.edges import EdgeState, Node
from oogway.growth.curiosity.thinking import signs
from oogway.growth.curiosity.thinking.material import Material, Matrix
from oogway.language.phrases import plain
from oogway.language.similarity import subject
from oogway.language.terms import terms
from oogway.language.wording import names_in

Mask = NDArray[np.bool_]

# Nobody has vouched for a link that was only proposed.
_WEIGHTS: dict[EdgeState, float] = {"promoted": 1, "proposed": 0.5}
# What a word adds that no third note has. Two such words are as much as counts.
_RARE_WORD, _MOST_WORDS = 0.3, 2
# Nine in ten unrelated pairs lie below this closeness, so a word that they share is an accident.
_NEAR = 0.3
# As near as an answer is to its question.
_VERY_NEAR = 1.0
# What was said in one sitting hangs together in a way that the owner knows.
_SITTING_SECONDS, _SAME_SITTING = 3600, 0.3
_LARGEST_HUB = 30
# A weaker path runs through a hub, or along two links that nobody has reviewed.
FIRM_PATH = 0.2
_ONE_MOULD = 0.6


class Bridges:
    def __init__(self, material: Material) -> None:
        self.notes = notes = material.notes
        self._closeness = material.closeness
        self._seconds = np.array([note.at.timestamp() for note in notes])
        self.words = self._by_words()
        self.graph, self.is_ruled_on = self._by_graph(material)
        by_words = _RARE_WORD * np.minimum(self.words, _MOST_WORDS)
        # Until there are vectors, words stand in for meaning.
        meaning = np.where(np.isnan(material.closeness), by_words, material.closeness)
        self.same_turn = _equal([note.node for note in notes])
        same_chat = _equal([note.node.chat_id or note.node for note in notes])
        self.same_sitting = same_chat & self.within(_SITTING_SECONDS)
        self.strength = meaning + by_words + self.graph
        self.strength[self.same_sitting] -= _SAME_SITTING

    def within(self, seconds: float) -> Mask:
        near: Mask = np.abs(self._seconds[:, None] - self._seconds) <= seconds
        return near

    def strongest(self, mask: Mask, most: int) -> Iterator[tuple[int, int]]:
        """Each pair once, the older note first."""
        rows, columns = np.nonzero(np.triu(mask, 1))
        for n in np.argsort(-self.strength[rows, columns], kind="stable")[:most]:
            yield self.in_order(int(rows[n]), int(columns[n]))

    def in_order(self, i: int, j: int) -> tuple[int, int]:
        return (i, j) if self.notes[i].at <= self.notes[j].at else (j, i)

    def is_on_one_subject(self, i: int, j: int) -> bool:
        # NaN is not below anything.
        is_far = self._closeness[i, j] < _NEAR
        return bool(self.notes[i].words & self.notes[j].words) and not is_far

    def is_firm(self, i: int, j: int) -> bool:
        """A shared word alone is none: there must be something to explain, or more in common."""
        one, other = self.notes[i], self.notes[j]
        if self.graph[i, j] >= FIRM_PATH:
            return True
        if self._closeness[i, j] >= _VERY_NEAR and all(
            signs.MECHANISM.search(note.text) for note in (one, other)
        ):
            return True
        if not self.is_on_one_subject(i, j) or _are_of_one_mould(one.text, other.text):
            return False
        shared = one.words & other.words
        named = set(terms(" ".join(names_in(one.text) + names_in(other.text)))) - signs.CALENDAR
        is_open = signs.is_open(one.text) or signs.is_open(other.text)
        return is_open or len(shared) > 1 or bool(shared & named)

    def _by_words(self) -> Matrix:
        size = len(self.notes)
        holders = defaultdict(list)
        for n, note in enumerate(self.notes):
            for term in note.words:
                holders[term].append(n)
        weights = np.zeros((size, size), np.float32)
        for held in (holders[term] for term in sorted(holders) if len(holders[term]) > 1):
            weights[np.ix_(held, held)] += 1 / math.log2(len(held))
        return weights

    def _by_graph(self, material: Material) -> tuple[Matrix, Mask]:
        """The weight of a path of one or two edges, and which pairs the owner has ruled on."""
        size = len(self.notes)
        weights, ruled = np.zeros((size, size), np.float32), np.zeros((size, size), np.bool_)
        at = self._at_nodes(material)
        reaching: dict[Node, dict[int, float]] = defaultdict(dict)
        for edge in material.edges:
            weight = edge.confidence * _WEIGHTS.get(edge.state, 0)
            ends = np.ix_(at[edge.source], at[edge.target])
            if "thing" in (edge.source.type, edge.target.type):
                # The more notes name a thing, the less its links say of any one of them.
                crowd = max(len(at[edge.source]) * len(at[edge.target]), 1)
                weights[ends] = np.maximum(weights[ends], weight / 2 / crowd)
            elif edge.state == "proposed":
                weights[ends] = np.maximum(weights[ends], weight)
            else:
                ruled[ends] = True
            for end in (edge.source, edge.target) if weight else ():
                reaching[edge.other_end(end)] |= dict.fromkeys(at[end], weight)
        for paths in (paths for paths in reaching.values() if len(paths) <= _LARGEST_HUB):
            for (i, first), (j, second) in combinations(paths.items(), 2):
                weights[i, j] = max(weights[i, j], first * second / len(paths))
        return np.maximum(weights, weights.T), ruled | ruled.T

    def _at_nodes(self, material: Material) -> dict[Node, list[int]]:
        """A note is at its turn or memory, and at each linked thing that it names."""
        ends = {end for edge in material.edges for end in (edge.source, edge.target)}
        linked = [(thing, f" {plain(name)} ") for thing, name in material.things if thing in ends]
        at = defaultdict(list)
        for n, note in enumerate(self.notes):
            text = f" {plain(note.text)} " if linked else ""
            for node in (note.node, *(thing for thing, name in linked if name in text)):
                at[node].append(n)
        return at


def says_the_same(one: str, other: str) -> bool:
    """Nearly all of one's words are the other's, so that together they show nothing."""
    first, second = subject(one), subject(other)
    return 4 * len(first & second) >= 3 * min(len(first), len(second))


def _are_of_one_mould(one: str, other: str) -> bool:
    """Such as two entries of a list, which share their words and nothing else."""
    return SequenceMatcher(None, terms(one), terms(other)).ratio() >= _ONE_MOULD


def either(flags: list[bool]) -> Mask:
    row = np.array(flags, np.bool_)
    return row[:, None] | row


def both(flags: list[bool]) -> Mask:
    row = np.array(flags, np.bool_)
    return row[:, None] & row


def _equal(values: list[object]) -> Mask:
    numbers: dict[object, int] = {}
    row = np.array([numbers.setdefault(value, len(numbers)) for value in values])
    equal: Mask = row[:, None] == row
    return equal
