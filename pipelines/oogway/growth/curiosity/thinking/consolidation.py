"""Consolidation: drafts that merge memories which say the same, or renew the state of some work.

The model only picks. What is proposed is in the owner's own words.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from itertools import islice, zip_longest

from oogway.domain.archive import UNDATED
from oogway.domain.memory import CONFIDENCE, Memory
from oogway.domain.proposals import Draft, Grounds
from oogway.growth.curiosity.thinking import ideas, prompts
from oogway.growth.curiosity.thinking.material import CandidateNotes, Material, Note
from oogway.growth.curiosity.thinking.pairs import MOST_OF_A_ROUTE, Affinity, both, clashes
from oogway.inference.generation import Generator
from oogway.language import comparison, dates, topics
from oogway.language.similarity import alike
from oogway.writeback.distil import verdicts

_LOOKED_AT = 500
_MOST_UPDATES = 4
# Work that has no state yet gets one only while it is going on.
_LATELY = timedelta(days=30)
# A state opens every prompt, and shares 800 characters there.
_LONGEST_STATE = 400
_FIRMNESS = ("speculation", "hypothesis", "durable", "established")


def candidates(material: Material, affinity: Affinity) -> list[CandidateNotes]:
    by_route = [
        islice((one for one in found if one.key not in material.seen), MOST_OF_A_ROUTE)
        for found in (_states(material, affinity), _merges(material, affinity))
    ]
    return [one for row in zip_longest(*by_route) for one in row if one]


def examine(generator: Generator, material: Material, candidate: CandidateNotes) -> Draft | None:
    return (_merge if candidate.route == "merge" else _state)(generator, material, candidate)


def _merge(generator: Generator, material: Material, candidate: CandidateNotes) -> Draft | None:
    first, second = (note.text for note in candidate.notes)
    dropped, kept = sorted((n.memory for n in candidate.notes if n.memory), key=_worth)
    is_known = any(
        {old.proposal.memory_id, old.proposal.successor_id} == {dropped.id, kept.id}
        for old in material.earlier
    )
    if is_known or not (
        alike(first, second) or verdicts.compare(generator, first, second) == "same"
    ):
        return None
    draft = Draft(type="merge", text=kept.text, said_at=material.now, kind=kept.kind)
    draft = replace(draft, memory_id=dropped.id, successor_id=kept.id, confidence=0.8)
    reasons = Grounds(
        route="merge",
        support="They have the same numbers, names, negation and main words.",
        doubt="One may hold a shade of meaning that the other lacks.",
        falsifier="One of them could be true without the other.",
        novelty=0,
    )
    return ideas.citing(draft, reasons, [dropped, kept])


def _state(generator: Generator, material: Material, candidate: CandidateNotes) -> Draft | None:
    notes = candidate.notes
    old = notes[0].memory if _is_a_state(notes[0]) else None
    if _is_no_news(material, notes):
        return None
    numbers = generator.ask(prompts.STATE, prompts.numbered(tuple(n.text for n in notes))).current
    if not set(numbers) <= set(range(1, len(notes) + 1)):
        return None
    picked = [
        note
        for n, note in enumerate(notes, 1)
        if n in numbers and not (old and n == 1) and not any(clashes(note, x) for x in notes[n:])
    ]
    while len(text := " ".join(_dated(material, n) for n in picked)) > _LONGEST_STATE:
        picked.pop(0)
    if not any(_is_an_update(note, notes[0]) for note in picked):
        return None
    if ideas.repeats(text, (e for e in material.earlier if e.proposal.state != "accepted")):
        return None
    draft = Draft(type="state", text=text, said_at=picked[-1].at, kind="project_state")
    draft = replace(draft, memory_id=old.id if old else None, confidence=CONFIDENCE["durable"])
    if old and len(picked) == 1 and (fresher := picked[0].memory) and _is_a_state(picked[0]):
        draft = replace(draft, text=fresher.text, successor_id=fresher.id)
    reasons = Grounds(
        route="state",
        support="These are your latest words on this work.",
        doubt="They may leave out something that still holds, or be about other work.",
        falsifier="The work stands somewhere else now.",
        novelty=ideas.novelty(text, [old.text] if old else []),
    )
    sources = [note.source for note in picked]
    return ideas.citing(draft, reasons, [old, *sources] if old else sources)


def _merges(material: Material, affinity: Affinity) -> Iterator[CandidateNotes]:
    notes = material.notes
    # Two events in the same words are two events.
    may_merge = [
        note.memory is not None and note.memory.status in _FIRMNESS and note.memory.kind != "event"
        for note in notes
    ]
    taken: set[int] = set()
    for i, j in affinity.strongest(both(may_merge) & ~affinity.is_ruled_on, _LOOKED_AT):
        one = CandidateNotes("merge", (notes[i], notes[j]))
        if one.key not in material.seen and not taken & {i, j} and _may_be_one(*one.notes):
            taken |= {i, j}
            yield one


def _may_be_one(old: Note, new: Note) -> bool:
    if len({note.memory.valid_to for note in (old, new) if note.memory}) > 1:
        return False
    verdict = (
        "same" if alike(old.text, new.text) else comparison.verdict_by_rule(old.shape, new.shape)
    )
    return verdict == "same" or (
        not verdict and "same" in comparison.plausible_verdicts(old.shape, new.shape)
    )


def _worth(memory: Memory) -> tuple[int, bool, int]:
    """Ranks which memory stays: the more firmly held, one that opens prompts, or the newer."""
    opens_prompts = memory.kind in ("identity", "rule", "project_state")
    return _FIRMNESS.index(memory.status), opens_prompts, memory.number


def _states(material: Material, affinity: Affinity) -> Iterator[CandidateNotes]:
    notes = material.notes
    in_order = sorted(range(len(notes)), key=lambda n: notes[n].at)
    sure = [n for n in in_order if not (notes[n].is_unsure or notes[n].at == UNDATED)]
    states = [n for n in sure if _is_a_state(notes[n])]
    lately = [n for n in sure if material.now - notes[n].at < _LATELY and n not in states]
    taken: set[int] = set()
    for first in [*states, *(n for n in lately if topics.tells_of_progress(notes[n].text))]:
        if first in taken:
            continue
        related = [n for n in sure if n != first and affinity.is_on_one_subject(first, n)]
        later = [
            notes[n]
            for n in related
            if notes[n].at > notes[first].at and not notes[n].is_derived
            if _is_an_update(notes[n], notes[first]) and not alike(notes[n].text, notes[first].text)
        ]
        taken.update(n for n in related if n not in states)
        if later:
            yield CandidateNotes("state", (notes[first], *later[-_MOST_UPDATES:]))


def _is_a_state(note: Note) -> bool:
    return note.memory is not None and note.memory.kind == "project_state"


def _is_an_update(note: Note, before: Note) -> bool:
    return _is_a_state(note) or topics.tells_of_progress(note.text) or clashes(before, note)


def _is_no_news(material: Material, notes: tuple[Note, ...]) -> bool:
    """Whether the newest note has been part of a proposed state already."""
    return any(
        old.proposal.type == "state" and notes[-1].source in old.sources for old in material.earlier
    )


def _dated(material: Material, note: Note) -> str:
    """The note as a sentence, with "yesterday" and the like dated. A memory has that already."""
    day = note.at.astimezone(material.zone).date()
    text = note.text if note.memory else dates.anchored(note.text, day)
    return text if text.endswith((".", "!", "。")) else f"{text}."
