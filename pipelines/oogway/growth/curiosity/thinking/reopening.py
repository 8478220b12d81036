"""Brings an idea back to review when the owner says something new that bears on it."""

from collections.abc import Iterator
from dataclasses import fields, replace

from oogway.domain.likeness import alike, subject
from oogway.domain.proposals import Draft
from oogway.growth.curiosity.thinking import drafting, signs
from oogway.growth.curiosity.thinking.material import Candidate, Earlier, Material, Note

_CUES_NEEDED = 2
# Each return adds a source. After two, an idea has had its say.
_MOST_SOURCES = 4


def candidates(material: Material) -> Iterator[Candidate]:
    newest_first = sorted(material.notes, key=lambda note: note.known_at, reverse=True)
    for old in material.earlier:
        fitting = (note for note in newest_first if old.closed_at and _bears_on(note, old))
        found = (Candidate("reopening", (note,), reopens=old) for note in fitting)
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


def _bears_on(note: Note, old: Earlier) -> bool:
    """Saying a source or the idea again is no new evidence."""
    if not (old.closed_at and old.proposal.grounds) or note.known_at <= old.closed_at:
        return False
    cues = signs.weighty(" ".join(old.proposal.grounds.cues))
    if note.is_derived or len(cues & note.words) < _CUES_NEEDED:
        return False
    known = [old.proposal.text, *(source.text for source in old.sources)]
    return not any(
        alike(note.text, text) or (subject(note.text) <= subject(text) and not note.shape.negated)
        for text in known
    )
