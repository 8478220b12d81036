"""What goes with a memory: every wording that it has had, wherever that was said or repeated."""

from collections.abc import Iterable
from dataclasses import replace

from oogway.domain.errors import NotFoundError
from oogway.domain.memory import Evidence, Memory
from oogway.language import similarity
from oogway.language.clauses import clauses_of, parts_of, words_of
from oogway.language.phrases import Eraser, Span, cut, merged, words
from oogway.language.similarity import subject
from oogway.recall import chains
from oogway.review import repetitions
from oogway.review.phrase_erasure import plan_phrases
from oogway.review.plan import LEAST_TELLING_WORDS, Plan
from oogway.store import turns


def plan_memory(plan: Plan, memory_id: str) -> None:
    versions = _versions(plan, memory_id)
    line = [*chains.behind(plan.connection, plan.owner, versions[-1]), *versions]
    line = [_without_other_facts(plan, version, line) for version in line]
    wordings = sorted({version.text for version in line if words(version.text)})
    own, repeated = _places(plan, line)
    for id in dict.fromkeys(version.id for version in reversed(line)):
        plan.drop_memory(plan.histories[id][-1])
    plan.drop_reflections(lambda r: any(similarity.draws_on(r.text, text) for text in wordings))

    said = _cut_where_said(plan, wordings, own, repeated)
    # A command that made, changed or asked after it names it in the owner's own words.
    quoted = {span.turn for span in [*own, *repeated]}
    for turn in turns.commands(plan.connection, plan.owner):
        whole = turn.span(0, turn.text)
        is_about_it = turn.ref in quoted or any(_names(turn.text, text) for text in wordings)
        if is_about_it and not _others_on(plan, whole):
            plan.cut_out(whole)
    plan_phrases(plan, said)


def plan_fact(plan: Plan, memory_id: str, fact: str) -> None:
    """One clause of a memory, which stays with its others."""
    memory = _versions(plan, memory_id)[-1]
    own = [s for s in plan.evidence[memory.id, memory.version] if s.role == "supports"]
    every = repetitions.of(plan.connection, plan.owner, fact, memory_id, own)
    repeated = [span for span in every if not any(map(span.overlaps, own))]
    sources = [span for span in own if subject(span.text) & subject(fact)]
    plan_phrases(plan, sorted({fact, *_cut_where_said(plan, [fact], sources, repeated)}))


def _versions(plan: Plan, memory_id: str) -> list[Memory]:
    if memory_id not in plan.histories:
        raise NotFoundError("memory_id: this owner has no such memory.")
    return plan.histories[memory_id]


def _cut_where_said(
    plan: Plan, wordings: list[str], own: list[Evidence], repeated: list[Evidence]
) -> list[str]:
    """Returns the words that are telling enough to be looked for everywhere."""
    said = set(wordings)
    for span in dict.fromkeys([*own, *repeated]):
        parts = _saying(span.text, wordings, _others_on(plan, span), is_source=span in own)
        plan.cut_out(span, parts)
        said.update(span.text[start:end] for start, end in parts)
    for proposal in plan.proposals():
        if any(plan.left_of(span) != span.text for span in proposal.evidence):
            parts = _saying(proposal.text, wordings, set(), is_source=True)
            taken = [proposal.text[start:end] for start, end in parts]
            left = subject(" ".join(map(plan.left_of, proposal.quotes)))
            if any(_lacks_words_of(text, left, wordings) for text in taken):
                plan.cut_proposal(proposal, parts)
    return [text for text in sorted(said) if len(words(text)) >= LEAST_TELLING_WORDS]


def _without_other_facts(plan: Plan, version: Memory, line: list[Memory]) -> Memory:
    """An edit at review starts from the whole sentence, of which it may keep one clause."""
    kept = [other.text for other in line if other.action != "adopt"]
    said = [s for s in plan.evidence[version.id, version.version] if s.role == "supports"]
    most = max((len(clauses_of(text)) for text in kept), default=0)
    if version.action != "adopt" or not said or not 0 < most < len(clauses_of(version.text)):
        return version
    clauses = repetitions.bearing_on(said[-1], " ".join(kept))
    return replace(version, text=", ".join(clause.text for clause in clauses))


def _places(plan: Plan, line: list[Memory]) -> tuple[list[Evidence], list[Evidence]]:
    """Where it was said, and where it was repeated."""
    spans = [span for version in line for span in plan.evidence[version.id, version.version]]
    own = [span for span in spans if span.role == "supports"]
    every = repetitions.places(plan.connection, plan.owner, line)
    # Without the memory, what it withdrew would return to recall.
    withdrawn = [span for span in spans if span.role == "withdraws"]
    return own, [*withdrawn, *(span for span in every if not any(map(span.overlaps, own)))]


def _others_on(plan: Plan, span: Evidence) -> set[str]:
    """What the memories that stay, and that rest on these words too, are about."""
    return {
        term
        for versions in plan.histories.values()
        for version in versions
        if any(
            other.role == "supports" and other.overlaps(span)
            for other in plan.evidence[version.id, version.version]
        )
        for term in subject(version.text)
    }


def _saying(text: str, wordings: list[str], others: set[str], *, is_source: bool) -> list[Span]:
    """The parts of a sentence that say one of the wordings. All of it, if it says nothing else."""
    parts = [
        ((part.start, part.end), subject(text[part.start : part.end])) for part in parts_of(text)
    ]
    chosen: list[Span] = []
    for wording in wordings:
        wanted = subject(wording)
        if is_source and (as_worded := Eraser.of([wording]).spans(text)):
            chosen += as_worded
            continue
        missing = set(wanted)
        for span, terms in sorted(parts, key=lambda part: len(part[1] & wanted), reverse=True):
            # "my son is leo" does not take "my son plays chess", but an echo may say it twice.
            shared = terms & (wanted if not is_source else missing)
            if shared or 2 * len(terms & wanted) > len(terms):
                is_shared = bool(terms & others - wanted)
                chosen.append(_narrowed(text, span, wanted) if is_shared else span)
                missing -= terms
    # It was put in other words, so only what another memory says is known to be something else.
    chosen = merged(chosen or (span for span, terms in parts if not terms & others))
    return chosen if chosen and subject(cut(text, chosen)) else [(0, len(text))]


def _narrowed(text: str, span: Span, wanted: frozenset[str]) -> Span:
    found = [word for word in words_of(text[slice(*span)], span[0]) if subject(word.text) & wanted]
    return (found[0].start, found[-1].end) if found else span


def _lacks_words_of(text: str, left: frozenset[str], wordings: Iterable[str]) -> bool:
    """It says something of the memory that its quotes no longer do."""
    return any(subject(text) & subject(wording) - left for wording in wordings)


def _names(command: str, wording: str) -> bool:
    name, _, rest = command.strip().partition(" ")
    asked = subject(rest.partition(" because ")[0])
    return name.startswith("/") and bool(asked) and asked <= subject(wording)
