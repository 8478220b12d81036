"""Writes an idea up. What speaks for it, and how far to trust it, is never the model's word."""

from collections.abc import Sequence
from dataclasses import replace

from oogway.domain.ideas import Grounds, Route, Statement
from oogway.domain.memory import Evidence, Memory
from oogway.domain.proposals import Draft
from oogway.growth.curiosity.thinking import checks, signs
from oogway.growth.curiosity.thinking.material import Candidate, Material

_MOST_CUES = 6
# Beside a fact about the owner's life, an idea is seldom what most needs a look.
_IMPORTANCE = 0.3
# Below this confidence, an idea is kept as speculation.
_HYPOTHESIS = 0.35
_FAINT, _UNSURE = 0.6, 0.75
_WHY: dict[Route, str] = {
    "similarity": "The two are close in meaning.",
    "analogy": "Each tells how one thing leads to another.",
    "contradiction": "The two seem to answer one question in two ways.",
    "time": "The two were said within two days, or name the same time.",
    "weak_link": "A thread runs between the two, though you never joined them.",
    "uncertainty": "One is unsettled, and the other may bear on it.",
    "neglect": "The older one has not come up for a long time, and the other may bear on it.",
    "chance": "The two were drawn by chance.",
}


def connection(
    material: Material, candidate: Candidate, text: str, doubt: str, falsifier: str, trust: float
) -> Draft:
    notes = candidate.notes
    said = " ".join(note.text for note in notes)
    shared = notes[0].words & notes[1].words
    support, doubts = [_WHY[candidate.route]], [doubt]
    if shared:
        support.append(f"Both mention: {', '.join(signs.spelt(shared, said)[:_MOST_CUES])}.")
    if not candidate.is_firm:
        trust *= _FAINT
        doubts.append("Little but the model's word joins the two.")
    if any(note.is_unsure for note in notes):
        trust *= _UNSURE
        doubts.append("You were not sure of one of them.")
    if candidate.route != "contradiction" and any(note.is_contested for note in notes):
        trust *= _UNSURE
        doubts.append("One of them conflicts with something else that you said.")
    cues = signs.spelt(shared, said) + signs.spelt(signs.weighty(text) - shared, said)
    cues += [] if len(cues) > 1 else signs.spelt(signs.weighty(said) - shared, said)
    grounds = Grounds(
        route=candidate.route,
        support=" ".join(support),
        doubt=" ".join(doubts),
        falsifier=falsifier,
        novelty=novelty(material, text),
        cues=tuple(dict.fromkeys(cues))[:_MOST_CUES],
    )
    draft = Draft(
        type="connection",
        text=text,
        said_at=material.now,
        status="hypothesis" if trust >= _HYPOTHESIS else "speculation",
        confidence=round(trust, 2),
        importance=_IMPORTANCE,
        suggested_by="assistant",
    )
    return citing(draft, grounds, [note.source for note in notes])


def novelty(material: Material, text: str) -> float:
    known = [*(n.text for n in material.notes), *(e.proposal.text for e in material.earlier)]
    return checks.novelty(text, known)


def citing(draft: Draft, grounds: Grounds, sources: Sequence[Statement]) -> Draft:
    kept = tuple((source.id, source.version) for source in sources if isinstance(source, Memory))
    quotes = tuple(source for source in sources if isinstance(source, Evidence))
    return replace(draft, evidence=quotes, grounds=replace(grounds, memories=kept))
