"""Turns a candidate into a draft, or into nothing.

A small model finds a link between any two sentences. So it has to pick the pair from beside an
invented third, and what it then writes is held against the pair.
"""

import random

from oogway.domain.proposals import CONFLICTS, Draft
from oogway.growth.curiosity.thinking import (
    checks,
    consolidating,
    drafting,
    link_prompt,
    reopening,
    signs,
)
from oogway.growth.curiosity.thinking.material import Candidate, Material
from oogway.inference.calibration import STATEMENTS
from oogway.inference.generation import Generator
from oogway.writeback.distil import verdicts

_TRUST_IN_A_CONFLICT, _TRUST_IN_A_LINK = 0.5, 0.4


def examine(generator: Generator, material: Material, candidate: Candidate) -> Draft | None:
    if candidate.reopens:
        return reopening.draft(material, candidate.reopens, candidate.notes[-1])
    if candidate.route == "merge":
        return consolidating.merge(generator, material, candidate)
    if candidate.route == "state":
        return consolidating.state(generator, material, candidate)
    if checks.were_cited(candidate.notes, material.earlier):
        return None
    if candidate.route == "contradiction":
        return _conflict(generator, material, candidate)
    draft = _link(generator, material, candidate)
    return None if draft is None or checks.repeats(draft.text, material.earlier) else draft


def can_say_no(generator: Generator) -> bool:
    """Only a model that sees nothing in the controls is asked about faint candidates."""
    return not any(
        generator.ask(link_prompt.PROMPT, link_prompt.shown(texts)).notes
        for texts in link_prompt.CONTROLS
    )


def _conflict(generator: Generator, material: Material, candidate: Candidate) -> Draft | None:
    old, new = (note.text for note in candidate.notes)
    if verdicts.compare(generator, old, new) not in CONFLICTS:
        return None
    return drafting.connection(
        material,
        candidate,
        f"“{old}” and “{new}” may not both be true.",
        "Things may have changed in between, or the two may be about different things.",
        "Each holds, of its own thing or its own time.",
        _TRUST_IN_A_CONFLICT,
    )


def _link(generator: Generator, material: Material, candidate: Candidate) -> Draft | None:
    one, other = notes = candidate.notes
    dice, theirs = random.Random(repr(sorted(note.text for note in notes))), one.words | other.words
    decoys = sorted(STATEMENTS, key=lambda text: (len(signs.weighty(text) & theirs), dice.random()))
    texts, place = [one.text, other.text], dice.randrange(3)
    texts.insert(place, decoys[0])
    link = generator.ask(link_prompt.PROMPT, link_prompt.shown(tuple(texts)))
    idea = checks.sentence(link.idea, notes)
    if set(link.notes) != {1, 2, 3} - {place + 1} or not idea or not checks.joins(idea, *notes):
        return None
    if signs.weighty(idea) & signs.weighty(decoys[0]) - theirs:
        return None

    def remark(text: str, otherwise: str) -> str:
        clean = checks.sentence(text, notes)
        return clean if clean and checks.is_about(clean, idea, notes) else otherwise

    doubt = remark(link.against, "It may be a coincidence.")
    falsifier = remark(link.wrong_if, "You change the one, and the other stays as it is.")
    doubt += " It rests on two statements only."
    return drafting.connection(material, candidate, idea, doubt, falsifier, _TRUST_IN_A_LINK)
