"""Brings an idea back to review when the owner says something new that bears on it."""

from collections.abc import Iterator
from dataclasses import fields, replace

from oogway.domain.proposals import Draft
from oogway.growth.curiosity.thinking import checks, drafting, signs
from oogway.growth.curiosity.thinking.material import Candidate, Earlier, Material, Note
from oogway.language.negation import is_negated
from oogway.language.similarity import subject

_CUES_NEEDED = 2
# Each return adds a source. After two, an idea has had its say.
_MOST_SOURCES = 4


def candidates(material: Material) -> Iterator[Candidate]:
    """The latest ideas first, each with the newest statement that meets its condition."""
    said = [note for note in material.notes if not note.is_derived]
    said.sort(key=lambda note: note.known_at, reverse=True)
    for old in reversed(material.earlier):
        found = (Candidate("reopening", (note,), reopens=old) for note in _bearing_on(old, said))
        if candidate := next((one for one in found if one.key not in material.seen), None):
            yield candidate


def draft(material: Material, old: Earlier, note: Note) -> Draft | None:
    before, grounds = old.proposal, old.proposal.grounds
    if grounds is None:
        return None
    is_last = len(old.sources) + 1 >= _MOST_SOURCES
    grounds = replace(grounds, reopens=before.id, cues=() if is_last else grounds.cues)
    same = Draft(**{field.name: getattr(before, field.name) for field in fields(Draft)})
    return drafting.citing(
        replace(same, said_at=material.now), grounds, [*old.sources, note.source]
    )


def _bearing_on(old: Earlier, newest_first: list[Note]) -> Iterator[Note]:
    if not (old.closed_at and old.proposal.grounds):
        return
    cues = signs.weighty(" ".join(old.proposal.grounds.cues))
    known = [old.proposal.text, *(source.text for source in old.sources)]
    for note in newest_first:
        if note.known_at <= old.closed_at:
            return
        if len(cues & note.words) >= _CUES_NEEDED and not any(
            _adds_nothing(note, k) for k in known
        ):
            yield note


def _adds_nothing(note: Note, known: str) -> bool:
    """Saying a source or the idea again is no new evidence. Denying it is."""
    is_within = subject(note.text) <= subject(known) or checks.is_one(note.text, known)
    return is_within and is_negated(note.text) == is_negated(known)
