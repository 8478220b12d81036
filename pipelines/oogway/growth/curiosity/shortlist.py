"""The shortlist of one pass: the candidates that are worth a model's time.

Making it writes nothing and calls no language model.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self

import numpy as np
from pgvector import Vector

from oogway.domain.errors import TextRefusedError, UnavailableError
from oogway.domain.vectors import QueryVector
from oogway.growth.curiosity import sample, tables
from oogway.growth.curiosity.sample import SampledNote
from oogway.growth.curiosity.thinking import consolidation, ideas, pairs
from oogway.growth.curiosity.thinking.material import Candidate, Material, Matrix
from oogway.inference.calibration import QUESTIONS, STATEMENTS
from oogway.inference.embedder import Embedder
from oogway.inference.generation import CancelledError
from oogway.store import candidates, edges, owners
from oogway.store.database import Connection, Database
from oogway.store.search import Within
from oogway.writeback.embedding import BATCH

# A note is embedded, but not stored, if its passage has no vector yet or is mostly other words.
_MOST_EMBEDDED = 320
_MOST_OF_A_PASSAGE = 0.5
# The index is asked for this many passages near each of this many of the newest.
_NEIGHBOURS, _ASKED_FOR = 6, 25


@dataclass(frozen=True)
class Shortlist:
    """The candidates of each sort, in the order in which to examine them."""

    material: Material
    reopened: list[Candidate]
    pairs: list[Candidate]
    consolidations: list[Candidate]
    # Why the notes were compared by their words alone, if so.
    by_words_only: str | None


def make(
    database: Database, embedder: Embedder, owner: str, seed: int, cancelled: Callable[[], bool]
) -> Shortlist:
    problem = None
    try:
        embedded = _VectorSpace.of(embedder, cancelled)
    except (UnavailableError, TextRefusedError) as error:
        embedded, problem = None, str(error)
    material = _material(database, embedded, owner, seed)
    if not material.notes:
        return Shortlist(material, [], [], [], problem)
    affinity = pairs.Affinity(material)
    return Shortlist(
        material,
        list(ideas.to_reopen(material)),
        pairs.draw(material, affinity),
        consolidation.candidates(material, affinity),
        problem,
    )


@dataclass(frozen=True)
class _VectorSpace:
    """The embedder's space, in which the closeness of notes is measured."""

    embedder: Embedder
    # The vector of any question. It is kept for its space and its scale.
    question: QueryVector
    cancelled: Callable[[], bool]

    @classmethod
    def of(cls, embedder: Embedder, cancelled: Callable[[], bool]) -> Self | None:
        """None if this embedder's vectors carry no meaning."""
        question = embedder.question(QUESTIONS[0])
        return cls(embedder, question, cancelled) if question else None

    def near_the_newest(self, connection: Connection, owner: str) -> list[int]:
        """The neighbours of the newest passages, which a random sample would seldom hold."""
        space, newest = self.question.space, sample.newest_passages(connection, owner, _ASKED_FOR)
        stored = sample.vectors(connection, owner, space, newest)
        found = []
        for held in (stored[id] for id in newest if id in stored):
            vector = QueryVector(held.to_list(), space, self.question.scale)
            found += candidates.by_meaning(connection, Within(owner), vector, False, _NEIGHBOURS)
        return found

    def closeness(self, found: list[SampledNote], stored: dict[int, Vector]) -> Matrix:
        """The cosine of each two notes, less their cosine with unrelated statements, scaled."""
        vectors = np.full((len(found), len(self.question.values)), np.nan, np.float32)
        for n, one in enumerate(found):
            if one.passage in stored:
                vectors[n] = stored[one.passage].to_numpy()
        lacking = [n for n, one in enumerate(found) if one.passage not in stored]
        lacking += [
            n
            for n, one in enumerate(found)
            if one.passage in stored and one.share < _MOST_OF_A_PASSAGE
        ]
        for n, vector in self._embedded({n: found[n].note.text for n in lacking[:_MOST_EMBEDDED]}):
            vectors[n] = vector
        unrelated = [vector for _, vector in self._embedded(dict(enumerate(STATEMENTS)))]
        if not unrelated:
            return _unknown(len(found))
        vectors = _unit(vectors)
        floor = np.median(vectors @ _unit(np.array(unrelated, np.float32)).T, axis=1)
        above: Matrix = vectors @ vectors.T - (floor[:, None] + floor) / 2
        return above / np.float32(self.question.scale.gap)

    def _embedded(self, texts: dict[int, str]) -> list[tuple[int, list[float]]]:
        places = list(texts)
        made: list[tuple[int, list[float] | TextRefusedError]] = []
        for first in range(0, len(places), BATCH):
            if self.cancelled():
                raise CancelledError("Curiosity was stopped, to let other work go first.")
            batch = places[first : first + BATCH]
            vectors = self.embedder.passages(self.question.space, [texts[n] for n in batch])
            made += zip(batch, vectors, strict=True)
        return [(n, vector) for n, vector in made if not isinstance(vector, TextRefusedError)]


def _material(database: Database, embedded: _VectorSpace | None, owner: str, seed: int) -> Material:
    with database.reading() as connection:
        near = embedded.near_the_newest(connection, owner) if embedded else []
    with database.snapshot() as connection:
        earlier = sample.earlier_proposals(connection, owner)
        found = sample.notes(connection, owner, seed, earlier, near)
        ids = [one.passage for one in found if one.passage]
        stored = sample.vectors(connection, owner, embedded.question.space, ids) if embedded else {}
        graph = (
            tuple(edges.every(connection, owner)),
            tuple(edges.things(connection, owner).items()),
        )
        seen = tables.seen(connection, owner)
        zone = owners.zone(connection, owner)
    closeness = embedded.closeness(found, stored) if embedded and found else _unknown(len(found))
    closeness.flags.writeable = False
    return Material(
        tuple(one.note for one in found),
        closeness,
        *graph,
        tuple(earlier),
        frozenset(key for key, outcome in seen.items() if outcome != "failed"),
        seed,
        datetime.now(UTC),
        zone,
    )


def _unknown(size: int) -> Matrix:
    return np.full((size, size), np.nan, np.float32)


def _unit(vectors: Matrix) -> Matrix:
    unit: Matrix = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return unit
