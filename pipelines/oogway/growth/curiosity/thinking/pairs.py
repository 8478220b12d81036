"""The pairs of notes that may give an idea, drawn by eight routes from their affinity."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import timedelta
from difflib import SequenceMatcher
from itertools import combinations, islice, zip_longest

import numpy as np
from numpy.typing import NDArray

from oogway.domain.archive import UNDATED
from oogway.domain.edges import EdgeState, Node
from oogway.domain.proposals import CONFLICTS, IdeaRoute
from oogway.growth.curiosity.thinking.material import CandidateNotes, Material, Matrix, Note
from oogway.language import comparison, topics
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
_FIRM_PATH = 0.2
# Two notes with this share of their words in the same order follow one template.
_SAME_TEMPLATE = 0.6

MOST_OF_A_ROUTE = 4
_BY_CHANCE = 2
# Else one statement that is near to everything would fill the night.
_MOST_OF_A_NOTE = 2
# Below this strength, only chance or a path through the graph draws a pair.
_LEAST_STRENGTH = 0.45
# For each route, how many of the strongest pairs the slower rules look at.
_LOOKED_AT = 1000
_SAME_TIME = timedelta(days=2)
_LONG_AGO = timedelta(days=60)


class Affinity:
    """How strongly each two notes hang together: by meaning, by words and through the graph."""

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
        """The strongest pairs within the mask, each once, with the older note first."""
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
        """Whether rules see a reason to join the two. One shared word alone is not enough."""
        one, other = self.notes[i], self.notes[j]
        if self.graph[i, j] >= _FIRM_PATH:
            return True
        if self._closeness[i, j] >= _VERY_NEAR and all(
            topics.tells_of_a_cause(note.text) for note in (one, other)
        ):
            return True
        if not self.is_on_one_subject(i, j) or _share_a_template(one.text, other.text):
            return False
        shared = one.words & other.words
        named = (
            set(terms(" ".join(names_in(one.text) + names_in(other.text)))) - topics.CALENDAR_TERMS
        )
        is_open = topics.leaves_something_open(one.text) or topics.leaves_something_open(other.text)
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
        """The notes at each node: at their turn or memory, and at each linked thing they name."""
        ends = {end for edge in material.edges for end in (edge.source, edge.target)}
        linked = [(thing, f" {plain(name)} ") for thing, name in material.things if thing in ends]
        at = defaultdict(list)
        for n, note in enumerate(self.notes):
            text = f" {plain(note.text)} " if linked else ""
            for node in (note.node, *(thing for thing, name in linked if name in text)):
                at[node].append(n)
        return at


def draw(material: Material, affinity: Affinity) -> list[CandidateNotes]:
    """The pairs in the order in which to examine them: firm ones first, and the routes in turn."""
    drawing = _Drawing(material, affinity)
    # The particular routes choose first, or similarity would take all their best.
    by_route = [drawing.contradictions()]
    by_route += [drawing.by(route, mask) for route, mask in _masks(material, affinity)]
    by_route.append(drawing.by_chance())
    in_turn = (one for row in zip_longest(*by_route) for one in row if one)
    return sorted(in_turn, key=lambda candidate: not candidate.is_firm)


def clashes(old: Note, new: Note) -> bool:
    """Whether the words alone suggest that the two cannot both be true."""
    first, second = old.shape, new.shape
    if verdict := comparison.verdict_by_rule(first, second):
        return verdict in CONFLICTS
    is_denied = first.negated != second.negated and bool(old.words & new.words)
    is_one_slot = first.frame[:-1] == second.frame[:-1]
    return (is_denied or is_one_slot) and "contradicts" in comparison.plausible_verdicts(
        first, second
    )


def both(flags: list[bool]) -> Mask:
    row = np.array(flags, np.bool_)
    return row[:, None] & row


def _says_the_same(one: str, other: str) -> bool:
    """Whether nearly all the words of one are the other's, so that the pair shows nothing."""
    first, second = subject(one), subject(other)
    return 4 * len(first & second) >= 3 * min(len(first), len(second))


def _share_a_template(one: str, other: str) -> bool:
    """Whether they are worded alike, as two entries of a list are, and for no deeper reason."""
    return SequenceMatcher(None, terms(one), terms(other)).ratio() >= _SAME_TEMPLATE


def _either(flags: list[bool]) -> Mask:
    row = np.array(flags, np.bool_)
    return row[:, None] | row


def _equal(values: list[object]) -> Mask:
    numbers: dict[object, int] = {}
    row = np.array([numbers.setdefault(value, len(numbers)) for value in values])
    equal: Mask = row[:, None] == row
    return equal


def _masks(material: Material, affinity: Affinity) -> Iterator[tuple[IdeaRoute, Mask]]:
    notes = material.notes
    yield "uncertainty", _either([note.is_unsure or note.is_contested for note in notes])
    mechanisms = both([topics.tells_of_a_cause(note.text) for note in notes])
    yield "analogy", mechanisms & (affinity.words <= 1)
    at_once = affinity.within(_SAME_TIME.total_seconds()) & both([n.at != UNDATED for n in notes])
    at_once &= ~affinity.same_sitting
    for day in topics.CALENDAR_TERMS.intersection(term for note in notes for term in note.words):
        at_once |= both([day in note.words for note in notes])
    yield "time", at_once
    # A path through the graph, or else one word that no third note has.
    yield "weak_link", (affinity.graph > 0) | (affinity.words == 1)
    last = max(note.at for note in notes)
    forgotten = [last - note.at > _LONG_AGO and not note.was_supplied for note in notes]
    yield "neglect", _either(forgotten) & ~affinity.within(_LONG_AGO.total_seconds())
    yield "similarity", np.ones_like(at_once)


class _Drawing:
    """Hands out each pair to one route only, and limits how often a note is used."""

    def __init__(self, material: Material, affinity: Affinity) -> None:
        self._material, self._affinity, self._notes = material, affinity, material.notes
        derived = _either([note.is_derived for note in self._notes])
        self._is_free = ~(affinity.same_turn | affinity.is_ruled_on | derived)
        self._is_strong = (affinity.strength >= _LEAST_STRENGTH) | (affinity.graph >= _FIRM_PATH)
        self._uses: Counter[int] = Counter()

    def contradictions(self) -> list[CandidateNotes]:
        pairs = self._affinity.strongest(self._is_free & self._is_strong, _LOOKED_AT)
        clashing = ((i, j) for i, j in pairs if clashes(self._notes[i], self._notes[j]))
        return self._take("contradiction", clashing, MOST_OF_A_ROUTE)

    def by(self, route: IdeaRoute, mask: Mask) -> list[CandidateNotes]:
        pairs = self._affinity.strongest(mask & self._is_free & self._is_strong, _LOOKED_AT)
        ranked = sorted(pairs, key=lambda pair: not self._affinity.is_firm(*pair))
        return self._take(route, filter(self._differ, ranked), MOST_OF_A_ROUTE)

    def by_chance(self) -> list[CandidateNotes]:
        chance, size = random.Random(self._material.seed), len(self._notes)
        thrown = ((chance.randrange(size), chance.randrange(size)) for _ in range(50))
        pairs = (self._affinity.in_order(i, j) for i, j in thrown if self._is_free[i, j])
        return self._take("chance", filter(self._differ, pairs), _BY_CHANCE)

    def _differ(self, pair: tuple[int, int]) -> bool:
        old, new = (self._notes[n] for n in pair)
        return not (_says_the_same(old.text, new.text) or clashes(old, new))

    def _take(
        self, route: IdeaRoute, pairs: Iterator[tuple[int, int]], most: int
    ) -> list[CandidateNotes]:
        return list(islice(self._claimed(route, pairs), most))

    def _claimed(
        self, route: IdeaRoute, pairs: Iterator[tuple[int, int]]
    ) -> Iterator[CandidateNotes]:
        for i, j in pairs:
            is_firm = route == "contradiction" or self._affinity.is_firm(i, j)
            candidate = CandidateNotes(route, (self._notes[i], self._notes[j]), is_firm)
            # A faint pair must not use up a note that a later route has a firm one for.
            is_used_up = max(self._uses[i], self._uses[j]) >= _MOST_OF_A_NOTE
            if not is_used_up and candidate.key not in self._material.seen:
                self._is_free[i, j] = self._is_free[j, i] = False
                self._uses.update((i, j) if is_firm else ())
                yield candidate
