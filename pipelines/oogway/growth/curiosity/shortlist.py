"""The shortlist of one pass: a sample of the owner's statements, and the candidates among them.

Whatever is no evidence of what the owner believes is left out here. Making it writes nothing and
calls no language model.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Self

import numpy as np
from pgvector import Vector

from oogway.domain.archive import TurnVersion
from oogway.domain.edges import Node
from oogway.domain.errors import TextRefusedError, UnavailableError
from oogway.domain.memory import Evidence, Memory
from oogway.domain.vectors import QueryVector, Space
from oogway.growth.curiosity import tables
from oogway.growth.curiosity.thinking import consolidation, ideas, pairs
from oogway.growth.curiosity.thinking.material import (
    CandidateNotes,
    EarlierProposal,
    Material,
    Matrix,
    Note,
)
from oogway.inference.embedder import QUESTIONS, STATEMENTS, Embedder
from oogway.inference.generation import CancelledError
from oogway.language import claims
from oogway.language.phrases import ERASED, plain
from oogway.language.similarity import subject
from oogway.language.terms import content_terms
from oogway.language.text import PASSAGE_CHARACTERS
from oogway.review.proposals import SourceCheck, sources_of
from oogway.store import candidates, edges, evidence, ledger, memories, owners, proposals
from oogway.store.chats import HIDDEN
from oogway.store.database import Connection, Database, id_list
from oogway.store.search import Within
from oogway.store.vectors import SPACE_ID
from oogway.writeback.embedding import BATCH

# The bounds of a pass: memories, passages of each sort, and the statements that come of them.
_MEMORIES = 400
_NEWEST, _LINKED, _SHARING, _AT_RANDOM = 200, 100, 200, 400
MOST_NOTES = 1200
# A word in more passages than this picks out none of them.
_RARE_HOLDERS = 12
_LONGEST_MEMORY = 400
# One character more than distilling reads, so that it sees that the message goes on.
_READ = claims.LONGEST_MESSAGE + 1

# The passages of messages that are in recall and not the assistant's. Commands have none.
_SAID = f"""p.owner = %(owner)s AND NOT p.by_assistant AND p.turn_id IS NOT NULL
    AND p.until IS NULL AND p.chat_id NOT IN {HIDDEN}"""


# A note is embedded, but not stored, if its passage has no vector yet or is mostly other words.
_MOST_EMBEDDED = 320
_MOST_OF_A_PASSAGE = 0.5
# The index is asked for this many passages near each of this many of the newest.
_NEIGHBOURS, _ASKED_FOR = 6, 25


@dataclass(frozen=True)
class Shortlist:
    """The candidates of each sort, in the order in which to examine them."""

    material: Material
    reopened: list[CandidateNotes]
    pairs: list[CandidateNotes]
    consolidations: list[CandidateNotes]
    # Why the notes were compared by their words alone, if so.
    by_words_only: str | None


def make(
    database: Database, embedder: Embedder, owner: str, seed: int, cancelled: Callable[[], bool]
) -> Shortlist:
    problem = None
    try:
        space = _VectorSpace.of(embedder, cancelled)
    except (UnavailableError, TextRefusedError) as error:
        space, problem = None, str(error)
    material = _material(database, space, owner, seed)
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
class _SampledNote:
    """A note, with its place in the index."""

    note: Note
    # The id of the passage that holds it, and its share of that passage.
    passage: int | None
    share: float


@dataclass(frozen=True)
class _Passage:
    """A passage of a message, by its place in that message."""

    id: int
    start: int
    end: int
    turn: TurnVersion
    speaker: str | None
    said_at: datetime
    recorded_at: datetime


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
        space, newest = self.question.space, _newest_passages(connection, owner, _ASKED_FOR)
        stored = _stored_vectors(connection, owner, space, newest)
        found = []
        for held in (stored[id] for id in newest if id in stored):
            vector = QueryVector(held.to_list(), space, self.question.scale)
            found += candidates.by_meaning(connection, Within(owner), vector, False, _NEIGHBOURS)
        return found

    def closeness(self, found: list[_SampledNote], stored: dict[int, Vector]) -> Matrix:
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


def _material(database: Database, space: _VectorSpace | None, owner: str, seed: int) -> Material:
    with database.reading() as connection:
        near = space.near_the_newest(connection, owner) if space else []
    with database.snapshot() as connection:
        earlier = _earlier_proposals(connection, owner)
        found = _sample(connection, owner, seed, earlier, near)
        ids = [one.passage for one in found if one.passage]
        stored = _stored_vectors(connection, owner, space.question.space, ids) if space else {}
        graph = (
            tuple(edges.every(connection, owner)),
            tuple(edges.things(connection, owner).items()),
        )
        seen = tables.seen(connection, owner)
        zone = owners.zone(connection, owner)
    closeness = space.closeness(found, stored) if space and found else _unknown(len(found))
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


def _sample(
    connection: Connection, owner: str, seed: int, earlier: list[EarlierProposal], near: list[int]
) -> list[_SampledNote]:
    """Memories first, and then the newest statements. `near` names more passages to look at."""
    sources = SourceCheck(connection, owner)
    every = memories.latest(connection, owner)
    own = {plain(old.proposal.text): old.proposal for old in earlier if old.proposal.is_idea}
    held = _memories(connection, owner, every, seed)
    derived = {text for text, one in own.items() if one.type == "state" and not one.successor_id}
    for n, one in enumerate(held):
        held[n] = replace(one, note=replace(one.note, is_derived=plain(one.note.text) in derived))
    speaking = [one.note.source for one in held if not one.note.is_derived]
    covered = _spans_of(connection, owner, [m for m in speaking if isinstance(m, Memory)])
    # An idea that the owner typed back is still the pass's own.
    worded = {plain(m.text) for m in speaking} | {t for t, p in own.items() if p.suggested_by}
    said = []
    for one in _sentences(connection, owner, _passages(connection, owner, seed, near)):
        span = one.note.source
        is_held = isinstance(span, Evidence) and any(map(span.overlaps, covered[span.turn.turn_id]))
        if not is_held and plain(span.text) not in worded:
            worded.add(plain(span.text))
            said.append(one)
    usable = [x for x in [*held, *said][:MOST_NOTES] if not sources.is_corrected(x.note.source)]
    supplied = _ever_supplied(connection, owner, [one.note.node for one in usable])
    return [
        replace(
            one,
            note=replace(
                one.note,
                was_supplied=one.note.node in supplied,
                is_contested=sources.is_contested(one.note.source),
            ),
        )
        for one in usable
    ]


def _earlier_proposals(connection: Connection, owner: str) -> list[EarlierProposal]:
    """The pass's own proposals, and the conflicts that distilling has raised."""
    sources, ideas = SourceCheck(connection, owner), proposals.ideas(connection, owner)
    latest = {memory.id: memory for memory in memories.latest(connection, owner)}
    unsettled = {m.text for m in latest.values() if m.status in ("hypothesis", "speculation")}
    reopened = {idea.grounds.reopens for idea in ideas if idea.grounds}
    found = []
    for idea in ideas:
        is_closed = idea.standing in ("rejected", "lapsed") or (
            idea.state == "accepted" and idea.text in unsettled
        )
        may_return = idea.grounds and idea.grounds.cues and idea.id not in reopened and is_closed
        at = (
            ledger.of_subject(connection, owner, "proposal", idea.id)[-1].at if may_return else None
        )
        cited = tuple(sources_of(connection, owner, idea))
        found.append(EarlierProposal(idea, cited, at if at and sources.bears(idea) else None))
    for revision in proposals.revisions(connection, owner):
        named = (latest.get(id or "") for id in (revision.memory_id, revision.successor_id))
        found.append(EarlierProposal(revision, (*revision.evidence, *filter(None, named))))
    return found


def _memories(
    connection: Connection, owner: str, every: list[Memory], seed: int
) -> list[_SampledNote]:
    """The newest memories and as many at random, without those that the assistant suggested."""
    fit = [
        memory
        for memory in reversed(every)
        if memory.is_current and not memory.suggested_by and subject(memory.text)
        if len(memory.text) <= _LONGEST_MEMORY and ERASED not in memory.text
    ]
    fit.sort(key=lambda memory: memory.kind != "project_state")
    newest, rest = fit[: _MEMORIES // 2], fit[_MEMORIES // 2 :]
    chosen = newest + random.Random(seed).sample(rest, min(len(rest), _MEMORIES // 2))
    passages = _first_passages(connection, owner, [memory.id for memory in chosen])
    return [_SampledNote(Note(memory, memory.at), passages.get(memory.id), 1) for memory in chosen]


def _spans_of(connection: Connection, owner: str, held: list[Memory]) -> dict[str, list[Evidence]]:
    """The spans in which these memories were said, by the id of their turn."""
    found = defaultdict(list)
    for spans in evidence.of_memories(connection, owner, [m.id for m in held]).values():
        for span in (span for span in spans if span.role == "supports"):
            found[span.turn.turn_id].append(span)
    return found


def _passages(connection: Connection, owner: str, seed: int, near: list[int]) -> list[_Passage]:
    newest = _typed_passages(connection, owner, _newest_passages(connection, owner, _NEWEST))
    texts = (_start_of(connection, owner, one.turn, PASSAGE_CHARACTERS) for one in newest)
    terms = content_terms(" ".join(texts))
    ends = (end for edge in edges.every(connection, owner) for end in (edge.source, edge.target))
    ids = [
        *_of_turns(connection, owner, [end for end in ends if end.chat_id], _LINKED),
        *near,
        *_with_rare_terms(connection, owner, terms, _RARE_HOLDERS, _NEWEST + _SHARING),
        *_at_random(connection, owner, seed, _AT_RANDOM),
    ]
    found = list(dict.fromkeys([*newest, *_typed_passages(connection, owner, ids)]))
    speakers = {one.speaker for one in found}
    own = {speaker for speaker in speakers if owners.is_speaker(connection, owner, speaker)}
    return [one for one in found if one.speaker in own]


def _sentences(connection: Connection, owner: str, passages: list[_Passage]) -> list[_SampledNote]:
    """The statements in the passages. A paste shows only in the whole message, which is read."""
    found, read = [], {}
    for passage in passages:
        if (turn := passage.turn) not in read:
            text = _start_of(connection, owner, turn, _READ)
            read[turn] = claims.candidates(text, by_assistant=False)
        for said in (one.sentence for one in read[turn] if not one.leans_on):
            if passage.start <= said.start and said.end <= passage.end:
                span = Evidence(turn, passage.said_at, said.start, said.end, said.text)
                share = len(said.text) / (passage.end - passage.start)
                found.append(_SampledNote(Note(span, passage.recorded_at), passage.id, share))
        if len(found) >= 2 * MOST_NOTES:
            break
    return found


def _newest_passages(connection: Connection, owner: str, limit: int) -> list[int]:
    return _ids(connection, owner, "true", "p.at DESC, p.id DESC", limit)


def _stored_vectors(
    connection: Connection, owner: str, space: Space, ids: Iterable[int]
) -> dict[int, Vector]:
    """By passage."""
    rows = connection.execute(
        f"""SELECT passage_id, embedding FROM vectors
            WHERE owner = %(owner)s AND passage_id = ANY (%(ids)s::bigint[])
              AND space_id = {SPACE_ID}""",
        vars(space) | {"owner": owner, "ids": id_list(ids)},
        binary=True,
    )
    return {row["passage_id"]: row["embedding"] for row in rows}


def _at_random(connection: Connection, owner: str, seed: int, limit: int) -> list[int]:
    order = "md5(concat(%(seed)s::int, p.chat_id, p.turn_id, p.start))"
    return _ids(connection, owner, "true", order, limit, seed=seed)


def _of_turns(connection: Connection, owner: str, turns: list[Node], limit: int) -> list[int]:
    condition = "(p.chat_id, p.turn_id) IN (SELECT * FROM unnest(%(c)s::text[], %(t)s::text[]))"
    named = {"c": [turn.chat_id for turn in turns], "t": [turn.id for turn in turns]}
    return _ids(connection, owner, condition, "p.at DESC, p.id", limit, **named)


def _with_rare_terms(
    connection: Connection, owner: str, terms: Iterable[str], most_holders: int, limit: int
) -> list[int]:
    """The passages that hold these terms, those with the rarest first."""
    rows = connection.execute(
        """SELECT w.passage_id AS id FROM terms t JOIN postings w USING (owner, term)
           WHERE owner = %s AND term = ANY (%s) AND t.holders BETWEEN 2 AND %s
             AND NOT w.by_assistant
           GROUP BY w.passage_id ORDER BY sum(1.0 / t.holders) DESC, w.passage_id LIMIT %s""",
        [owner, list(terms), most_holders, limit],
    )
    return [row["id"] for row in rows]


def _typed_passages(connection: Connection, owner: str, ids: list[int]) -> list[_Passage]:
    """The passages that a person typed, in a message that still stands, in the order given."""
    rows = connection.execute(
        f"""SELECT p.id, p.start, p.start + length(p.text) AS end, t.chat_id, t.id AS turn_id,
                   t.version, t.speaker, t.at AS said_at, v.recorded_at
            FROM unnest(%(ids)s::bigint[]) WITH ORDINALITY AS wanted (id, place)
            JOIN passages p ON p.id = wanted.id
            JOIN turns t ON (t.owner, t.chat_id, t.id) = (p.owner, p.chat_id, p.turn_id)
            JOIN turn_versions v ON (v.owner, v.chat_id, v.turn_id, v.version)
                                    = (t.owner, t.chat_id, t.id, t.version)
            WHERE {_SAID} AND t.role = 'user' AND t.origin <> 'automation' AND t.on_branch
              AND NOT t.is_command ORDER BY wanted.place""",
        {"owner": owner, "ids": id_list(ids)},
    )
    return [
        _Passage(
            turn=TurnVersion(row.pop("chat_id"), row.pop("turn_id"), row.pop("version")), **row
        )
        for row in rows
    ]


def _start_of(connection: Connection, owner: str, turn: TurnVersion, characters: int) -> str:
    row = connection.execute(
        """SELECT left(text, %s) AS text FROM turn_versions
           WHERE (owner, chat_id, turn_id, version) = (%s, %s, %s, %s)""",
        [characters, owner, turn.chat_id, turn.turn_id, turn.version],
    ).fetchone()
    return row["text"] if row else ""


def _first_passages(connection: Connection, owner: str, ids: list[str]) -> dict[str, int]:
    """The id of the first passage of each memory's current version."""
    rows = connection.execute(
        """SELECT memory_id, id FROM passages
           WHERE owner = %s AND memory_id = ANY (%s) AND start = 0 AND until IS NULL""",
        [owner, ids],
    )
    return {row["memory_id"]: row["id"] for row in rows}


def _ever_supplied(connection: Connection, owner: str, nodes: list[Node]) -> set[Node]:
    rows = connection.execute(
        """SELECT DISTINCT type, item_id AS id, CASE type WHEN 'turn' THEN chat_id END AS chat_id
           FROM trail_items WHERE owner = %s AND item_id = ANY (%s) AND type <> 'reference'""",
        [owner, [node.id for node in nodes]],
    )
    return {Node(**row) for row in rows}


def _ids(
    connection: Connection, owner: str, condition: str, order: str, limit: int, **values: object
) -> list[int]:
    rows = connection.execute(
        f"""SELECT p.id FROM passages p WHERE {_SAID} AND {condition}
            ORDER BY {order} LIMIT {limit:d}""",
        values | {"owner": owner},
    )
    return [row["id"] for row in rows]


def _unknown(size: int) -> Matrix:
    return np.full((size, size), np.nan, np.float32)


def _unit(vectors: Matrix) -> Matrix:
    unit: Matrix = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return unit
