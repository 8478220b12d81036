"""Reads what a pass may think about. This is where everything that is no evidence stays out."""

import random
from collections import defaultdict
from dataclasses import dataclass, replace

from oogway.domain.memory import Evidence, Memory
from oogway.growth.curiosity.thinking.material import Earlier, Note
from oogway.language import statements
from oogway.language.phrases import ERASED, plain
from oogway.language.similarity import subject
from oogway.language.terms import content_terms
from oogway.language.text import PASSAGE_CHARACTERS
from oogway.review import sources
from oogway.review.sources import Footing
from oogway.store import curiosity_sampling as sampling
from oogway.store import edges, evidence, ledger, memories, owners, proposals
from oogway.store.database import Connection

# The bounds of a pass: memories, passages of each sort, and the statements that come of them.
_MEMORIES = 400
_NEWEST, _LINKED, _SHARING, _AT_RANDOM = 200, 100, 200, 400
MOST_NOTES = 1200
# A word in more passages than this picks out none of them.
_RARE_HOLDERS = 12
_LONGEST_MEMORY = 400
# One character more than distilling reads, so that it sees that the message goes on.
_READ = statements.LONGEST_MESSAGE + 1


@dataclass(frozen=True)
class Found:
    note: Note
    # The passage that it stands in, and how much of that it is.
    passage: int | None
    share: float


def notes(
    connection: Connection, owner: str, seed: int, earlier: list[Earlier], near: list[int]
) -> list[Found]:
    """Memories first, and then the newest. `near` are more passages to look at."""
    footing = Footing(connection, owner)
    every = memories.latest(connection, owner)
    own = {plain(old.proposal.text): old.proposal for old in earlier if old.proposal.is_wondered}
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
    usable = [x for x in [*held, *said][:MOST_NOTES] if not footing.is_corrected(x.note.source)]
    supplied = sampling.ever_supplied(connection, owner, [one.note.node for one in usable])
    return [
        replace(
            one,
            note=replace(
                one.note,
                was_supplied=one.note.node in supplied,
                is_contested=footing.is_contested(one.note.source),
            ),
        )
        for one in usable
    ]


def earlier(connection: Connection, owner: str) -> list[Earlier]:
    """The pass's own proposals, and the conflicts that distilling has raised."""
    footing, ideas = Footing(connection, owner), proposals.wondered(connection, owner)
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
        cited = tuple(sources.of(connection, owner, idea))
        found.append(Earlier(idea, cited, at if at and footing.bears(idea) else None))
    for revision in proposals.revisions(connection, owner):
        named = (latest.get(id or "") for id in (revision.memory_id, revision.successor_id))
        found.append(Earlier(revision, (*revision.evidence, *filter(None, named))))
    return found


def _memories(connection: Connection, owner: str, every: list[Memory], seed: int) -> list[Found]:
    """Half of them the newest. What the assistant suggested is never the owner's word."""
    fit = [
        memory
        for memory in reversed(every)
        if memory.is_current and not memory.suggested_by and subject(memory.text)
        if len(memory.text) <= _LONGEST_MEMORY and ERASED not in memory.text
    ]
    fit.sort(key=lambda memory: memory.kind != "project_state")
    newest, rest = fit[: _MEMORIES // 2], fit[_MEMORIES // 2 :]
    chosen = newest + random.Random(seed).sample(rest, min(len(rest), _MEMORIES // 2))
    passages = sampling.of_memories(connection, owner, [memory.id for memory in chosen])
    return [Found(Note(memory, memory.at), passages.get(memory.id), 1) for memory in chosen]


def _spans_of(connection: Connection, owner: str, held: list[Memory]) -> dict[str, list[Evidence]]:
    """By the id of their turn: where these memories were said."""
    found = defaultdict(list)
    for spans in evidence.of_memories(connection, owner, [m.id for m in held]).values():
        for span in (span for span in spans if span.role == "supports"):
            found[span.turn.turn_id].append(span)
    return found


def _passages(
    connection: Connection, owner: str, seed: int, near: list[int]
) -> list[sampling.Passage]:
    newest = sampling.passages(connection, owner, sampling.newest(connection, owner, _NEWEST))
    texts = (sampling.opening(connection, owner, one.turn, PASSAGE_CHARACTERS) for one in newest)
    terms = content_terms(" ".join(texts))
    ends = (end for edge in edges.every(connection, owner) for end in (edge.source, edge.target))
    ids = [
        *sampling.of_turns(connection, owner, [end for end in ends if end.chat_id], _LINKED),
        *near,
        *sampling.with_rare_terms(connection, owner, terms, _RARE_HOLDERS, _NEWEST + _SHARING),
        *sampling.at_random(connection, owner, seed, _AT_RANDOM),
    ]
    found = list(dict.fromkeys([*newest, *sampling.passages(connection, owner, ids)]))
    speakers = {one.speaker for one in found}
    own = {speaker for speaker in speakers if owners.is_speaker(connection, owner, speaker)}
    return [one for one in found if one.speaker in own]


def _sentences(connection: Connection, owner: str, passages: list[sampling.Passage]) -> list[Found]:
    """The rules read the whole message, since a paste is known by what came before it."""
    found, read = [], {}
    for passage in passages:
        if (turn := passage.turn) not in read:
            text = sampling.opening(connection, owner, turn, _READ)
            read[turn] = statements.candidates(text, by_assistant=False)
        for said in (one.sentence for one in read[turn] if not one.leans_on):
            if passage.start <= said.start and said.end <= passage.end:
                span = Evidence(turn, passage.said_at, said.start, said.end, said.text)
                share = len(said.text) / (passage.end - passage.start)
                found.append(Found(Note(span, passage.recorded_at), passage.id, share))
        if len(found) >= 2 * MOST_NOTES:
            break
    return found
