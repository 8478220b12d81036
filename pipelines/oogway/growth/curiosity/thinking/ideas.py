"""Ideas: drafts of a connection between two notes, and the return of old ones on new evidence.

A small model finds a link between any two sentences. So it has to pick the pair from beside an
invented third, and what it then writes is checked against the pair. What speaks for an idea, and
how far to trust it, is decided by code.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, replace

from oogway.domain.memory import Evidence, Memory
from oogway.domain.proposals import CONFLICTS, Draft, Grounds, Route, Statement
from oogway.growth.curiosity.thinking import prompts
from oogway.growth.curiosity.thinking.material import (
    CandidateNotes,
    EarlierProposal,
    Material,
    Note,
)
from oogway.inference.embedder import STATEMENTS
from oogway.inference.generation import Generator
from oogway.language import topics
from oogway.language.negation import is_negated
from oogway.language.secrets import redact
from oogway.language.similarity import alike, subject
from oogway.language.terms import terms
from oogway.language.text import one_line
from oogway.language.wording import names_in, numbers
from oogway.writeback.distil import verdicts

# The confidence with which each sort of idea starts.
_TRUST_IN_A_CONFLICT, _TRUST_IN_A_LINK = 0.5, 0.4

# A new statement with this many of an idea's cues reopens it.
_CUES_NEEDED = 2
# Each return adds a source. After two, an idea has had its say.
_MOST_SOURCES = 4

_MOST_CUES = 6
# Beside a fact about the owner's life, an idea is seldom what most needs a look.
_IMPORTANCE = 0.3
# Below this confidence, an idea is kept as speculation.
_HYPOTHESIS = 0.35
# Factors on the confidence, for a pair that no rule joins and for a note that is in doubt.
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

_LONGEST_SENTENCE = 240
_ENDINGS = (".", "?", "!", "。", "？")
# Two ideas with this share of their words in common are one.
_SAME_IDEA = 0.6


def examine(generator: Generator, material: Material, candidate: CandidateNotes) -> Draft | None:
    """The draft that a pair or a reopened idea gives, if any."""
    if candidate.reopens:
        return _reopened(material, candidate.reopens, candidate.notes[-1])
    if _were_cited(candidate.notes, material.earlier):
        return None
    if candidate.route == "contradiction":
        return _conflict(generator, material, candidate)
    draft = _link(generator, material, candidate)
    return None if draft is None or repeats(draft.text, material.earlier) else draft


def can_say_no(generator: Generator) -> bool:
    """Whether the model sees no link in the controls. Only then is it asked about faint pairs."""
    return not any(
        generator.ask(prompts.LINK, prompts.numbered(texts)).notes for texts in prompts.CONTROLS
    )


def to_reopen(material: Material) -> Iterator[CandidateNotes]:
    """The closed ideas that a new statement bears on, the latest first."""
    said = [note for note in material.notes if not note.is_derived]
    said.sort(key=lambda note: note.known_at, reverse=True)
    for old in reversed(material.earlier):
        found = (
            CandidateNotes("reopening", (note,), reopens=old) for note in _bearing_on(old, said)
        )
        if candidate := next((one for one in found if one.key not in material.seen), None):
            yield candidate


def citing(draft: Draft, grounds: Grounds, sources: Sequence[Statement]) -> Draft:
    """The draft with its grounds, and with these statements as its sources."""
    kept = tuple((source.id, source.version) for source in sources if isinstance(source, Memory))
    quotes = tuple(source for source in sources if isinstance(source, Evidence))
    return replace(draft, evidence=quotes, grounds=replace(grounds, memories=kept))


def repeats(text: str, earlier: Iterable[EarlierProposal]) -> bool:
    ideas = (old.proposal.text for old in earlier if old.proposal.is_idea)
    return any(_are_one_idea(text, idea) for idea in ideas)


def novelty(text: str, known: Iterable[str]) -> float:
    return round(1 - max((topics.topic_overlap(text, other) for other in known), default=0), 2)


def _conflict(generator: Generator, material: Material, candidate: CandidateNotes) -> Draft | None:
    old, new = (note.text for note in candidate.notes)
    if verdicts.compare(generator, old, new) not in CONFLICTS:
        return None
    return _connection(
        material,
        candidate,
        f"“{old}” and “{new}” may not both be true.",
        "Things may have changed in between, or the two may be about different things.",
        "Each holds, of its own thing or its own time.",
        _TRUST_IN_A_CONFLICT,
    )


def _link(generator: Generator, material: Material, candidate: CandidateNotes) -> Draft | None:
    one, other = notes = candidate.notes
    chance = random.Random(repr(sorted(note.text for note in notes)))
    theirs = one.words | other.words
    decoys = sorted(
        STATEMENTS, key=lambda text: (len(topics.topic_terms(text) & theirs), chance.random())
    )
    texts, place = [one.text, other.text], chance.randrange(3)
    texts.insert(place, decoys[0])
    link = generator.ask(prompts.LINK, prompts.numbered(tuple(texts)))
    idea = _faithful_sentence(link.idea, notes)
    if set(link.notes) != {1, 2, 3} - {place + 1} or not idea or not _joins(idea, *notes):
        return None
    if topics.topic_terms(idea) & topics.topic_terms(decoys[0]) - theirs:
        return None

    def remark(text: str, otherwise: str) -> str:
        clean = _faithful_sentence(text, notes)
        return clean if clean and _is_about(clean, idea, notes) else otherwise

    doubt = remark(link.against, "It may be a coincidence.")
    falsifier = remark(link.wrong_if, "You change the one, and the other stays as it is.")
    doubt += " It rests on two statements only."
    return _connection(material, candidate, idea, doubt, falsifier, _TRUST_IN_A_LINK)


def _connection(
    material: Material,
    candidate: CandidateNotes,
    text: str,
    doubt: str,
    falsifier: str,
    trust: float,
) -> Draft:
    """Write an idea up, with its grounds and the words that would reopen it."""
    notes = candidate.notes
    said = " ".join(note.text for note in notes)
    shared = notes[0].words & notes[1].words
    support, doubts = [_WHY[candidate.route]], [doubt]
    if shared:
        support.append(f"Both mention: {', '.join(topics.as_spelt(shared, said)[:_MOST_CUES])}.")
    if not candidate.is_firm:
        trust *= _FAINT
        doubts.append("Little but the model's word joins the two.")
    if any(note.is_unsure for note in notes):
        trust *= _UNSURE
        doubts.append("You were not sure of one of them.")
    if candidate.route != "contradiction" and any(note.is_contested for note in notes):
        trust *= _UNSURE
        doubts.append("One of them conflicts with something else that you said.")
    cues = topics.as_spelt(shared, said) + topics.as_spelt(topics.topic_terms(text) - shared, said)
    cues += [] if len(cues) > 1 else topics.as_spelt(topics.topic_terms(said) - shared, said)
    known = [*(n.text for n in material.notes), *(e.proposal.text for e in material.earlier)]
    grounds = Grounds(
        route=candidate.route,
        support=" ".join(support),
        doubt=" ".join(doubts),
        falsifier=falsifier,
        novelty=novelty(text, known),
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


def _reopened(material: Material, old: EarlierProposal, note: Note) -> Draft | None:
    before, grounds = old.proposal, old.proposal.grounds
    if grounds is None:
        return None
    is_last = len(old.sources) + 1 >= _MOST_SOURCES
    grounds = replace(grounds, reopens=before.id, cues=() if is_last else grounds.cues)
    same = Draft(**{field.name: getattr(before, field.name) for field in fields(Draft)})
    return citing(replace(same, said_at=material.now), grounds, [*old.sources, note.source])


def _bearing_on(old: EarlierProposal, newest_first: list[Note]) -> Iterator[Note]:
    if not (old.closed_at and old.proposal.grounds):
        return
    cues = topics.topic_terms(" ".join(old.proposal.grounds.cues))
    known = [old.proposal.text, *(source.text for source in old.sources)]
    for note in newest_first:
        if note.known_at <= old.closed_at:
            return
        if len(cues & note.words) >= _CUES_NEEDED and not any(
            _adds_nothing(note, k) for k in known
        ):
            yield note


def _adds_nothing(note: Note, known: str) -> bool:
    """Whether the note only repeats what is known. To deny it is new evidence."""
    is_within = subject(note.text) <= subject(known) or _are_one_idea(note.text, known)
    return is_within and is_negated(note.text) == is_negated(known)


def _faithful_sentence(text: str, notes: Sequence[Note]) -> str | None:
    """The text on one line, if it is whole and brings in no name, number or secret of its own."""
    text, said = one_line(text, _LONGEST_SENTENCE), " ".join(note.text for note in notes)
    is_faithful = (
        set(terms(" ".join(names_in(text)))) <= set(terms(said)) | topics.FUNCTION_TERMS
        and set(numbers(text)) <= {*numbers(said), "1", "2"}
        and redact(text).text == text
    )
    return text if text.endswith(_ENDINGS) and is_faithful else None


def _joins(idea: str, one: Note, other: Note) -> bool:
    """Whether the idea takes words from each note, is mostly theirs, and adds a thought."""
    words, theirs = topics.topic_terms(idea), one.words | other.words
    takes_from_each = words & (one.words - other.words) and words & (other.words - one.words)
    added = set(terms(idea)) - set(terms(f"{one.text} {other.text}")) - topics.FUNCTION_TERMS
    return bool(takes_from_each and added) and 2 * len(words & theirs) >= len(words)


def _is_about(remark: str, idea: str, notes: Sequence[Note]) -> bool:
    """Whether the remark is on the subject, and repeats neither the idea nor a note."""
    known = [idea, *(note.text for note in notes)]
    is_on_topic = topics.topic_terms(remark) & topics.topic_terms(" ".join(known))
    return bool(is_on_topic) and all(
        topics.topic_overlap(remark, text) < _SAME_IDEA for text in known
    )


def _were_cited(notes: Sequence[Note], earlier: Iterable[EarlierProposal]) -> bool:
    """Whether any earlier proposal cited these notes together, in nearly these words."""
    return any(
        all(any(_are_one_idea(note.text, source.text) for source in old.sources) for note in notes)
        for old in earlier
    )


def _are_one_idea(one: str, other: str) -> bool:
    is_near = topics.topic_overlap(one, other) >= _SAME_IDEA and set(numbers(one)) == set(
        numbers(other)
    )
    return is_near or alike(one, other)
