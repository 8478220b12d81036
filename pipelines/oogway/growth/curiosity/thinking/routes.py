"""Draws the pairs that are worth a thought, by eight routes."""

import random
from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from itertools import islice, zip_longest

import numpy as np

from oogway.domain.archive import UNDATED
from oogway.domain.ideas import IdeaRoute
from oogway.domain.proposals import CONFLICTS
from oogway.growth.curiosity.thinking import signs
from oogway.growth.curiosity.thinking.bridges import (
    FIRM_PATH,
    Bridges,
    Mask,
    both,
    either,
    says_the_same,
)
from oogway.growth.curiosity.thinking.material import Candidate, Material, Note
from oogway.language import comparison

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


def draw(material: Material, bridges: Bridges) -> list[Candidate]:
    """In the order in which to examine them: the firm ones first, and the routes in turn."""
    drawing = _Drawing(material, bridges)
    # The particular routes choose first, or similarity would take all their best.
    by_route = [drawing.contradictions()]
    by_route += [drawing.by(route, mask) for route, mask in _masks(material, bridges)]
    by_route.append(drawing.by_chance())
    in_turn = (one for row in zip_longest(*by_route) for one in row if one)
    return sorted(in_turn, key=lambda candidate: not candidate.is_firm)


def clashes(old: Note, new: Note) -> bool:
    """The words alone suggest that the two cannot both be true."""
    first, second = old.shape, new.shape
    if verdict := comparison.verdict_by_rule(first, second):
        return verdict in CONFLICTS
    is_denied = first.negated != second.negated and bool(old.words & new.words)
    is_one_slot = first.frame[:-1] == second.frame[:-1]
    return (is_denied or is_one_slot) and "contradicts" in comparison.plausible_verdicts(
        first, second
    )


def _masks(material: Material, bridges: Bridges) -> Iterator[tuple[IdeaRoute, Mask]]:
    notes = material.notes
    yield "uncertainty", either([note.is_unsure or note.is_contested for note in notes])
    mechanisms = both([bool(signs.MECHANISM.search(note.text)) for note in notes])
    yield "analogy", mechanisms & (bridges.words <= 1)
    at_once = bridges.within(_SAME_TIME.total_seconds()) & both([n.at != UNDATED for n in notes])
    at_once &= ~bridges.same_sitting
    for day in signs.CALENDAR.intersection(term for note in notes for term in note.words):
        at_once |= both([day in note.words for note in notes])
    yield "time", at_once
    # A path through the graph, or else one word that no third note has.
    yield "weak_link", (bridges.graph > 0) | (bridges.words == 1)
    last = max(note.at for note in notes)
    forgotten = [last - note.at > _LONG_AGO and not note.was_supplied for note in notes]
    yield "neglect", either(forgotten) & ~bridges.within(_LONG_AGO.total_seconds())
    yield "similarity", np.ones_like(at_once)


class _Drawing:
    def __init__(self, material: Material, bridges: Bridges) -> None:
        self._material, self._bridges, self._notes = material, bridges, material.notes
        derived = either([note.is_derived for note in self._notes])
        self._is_free = ~(bridges.same_turn | bridges.is_ruled_on | derived)
        self._is_strong = (bridges.strength >= _LEAST_STRENGTH) | (bridges.graph >= FIRM_PATH)
        self._uses: Counter[int] = Counter()

    def contradictions(self) -> list[Candidate]:
        pairs = self._bridges.strongest(self._is_free & self._is_strong, _LOOKED_AT)
        clashing = ((i, j) for i, j in pairs if clashes(self._notes[i], self._notes[j]))
        return self._take("contradiction", clashing, MOST_OF_A_ROUTE)

    def by(self, route: IdeaRoute, mask: Mask) -> list[Candidate]:
        pairs = self._bridges.strongest(mask & self._is_free & self._is_strong, _LOOKED_AT)
        ranked = sorted(pairs, key=lambda pair: not self._bridges.is_firm(*pair))
        return self._take(route, filter(self._differ, ranked), MOST_OF_A_ROUTE)

    def by_chance(self) -> list[Candidate]:
        dice, size = random.Random(self._material.seed), len(self._notes)
        thrown = ((dice.randrange(size), dice.randrange(size)) for _ in range(50))
        pairs = (self._bridges.in_order(i, j) for i, j in thrown if self._is_free[i, j])
        return self._take("chance", filter(self._differ, pairs), _BY_CHANCE)

    def _differ(self, pair: tuple[int, int]) -> bool:
        old, new = (self._notes[n] for n in pair)
        return not (says_the_same(old.text, new.text) or clashes(old, new))

    def _take(
        self, route: IdeaRoute, pairs: Iterator[tuple[int, int]], most: int
    ) -> list[Candidate]:
        return list(islice(self._claimed(route, pairs), most))

    def _claimed(self, route: IdeaRoute, pairs: Iterator[tuple[int, int]]) -> Iterator[Candidate]:
        for i, j in pairs:
            is_firm = route == "contradiction" or self._bridges.is_firm(i, j)
            candidate = Candidate(route, (self._notes[i], self._notes[j]), is_firm)
            # A faint pair must not use up a note that a later route has a firm one for.
            is_used_up = max(self._uses[i], self._uses[j]) >= _MOST_OF_A_NOTE
            if not is_used_up and candidate.key not in self._material.seen:
                self._is_free[i, j] = self._is_free[j, i] = False
                self._uses.update((i, j) if is_firm else ())
                yield candidate
