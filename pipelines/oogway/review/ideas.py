"""What accepting an idea, a merge or a fresh state does."""

from dataclasses import replace

from oogway.domain.ideas import Statement
from oogway.domain.memory import CONFIDENCE, Evidence, Memory, StartingStatus
from oogway.domain.proposals import Proposal
from oogway.language.similarity import alike
from oogway.review import revision, sources
from oogway.review.decisions import Decision
from oogway.review.memories import carried, new_id, write
from oogway.store import curiosity_grounds, evidence, memories


def accept(
    decision: Decision, proposal: Proposal, text: str, status: StartingStatus, reason: str
) -> Memory:
    """All its sources stand."""
    given = sources.of(decision.connection, decision.owner, proposal)
    now = {m.id: m for m in memories.latest(decision.connection, decision.owner)}
    kept = [now[source.id] for source in given if isinstance(source, Memory)]
    new = Memory(
        *(new_id(), text, proposal.kind, status, decision.at, proposal.said_at),
        confidence=min(CONFIDENCE[status], proposal.confidence),
        importance=proposal.importance,
        suggested_by=proposal.suggested_by,
    )
    if proposal.type == "connection":
        twins = (m for m in now.values() if m.is_current and alike(m.text, text))
        return _keep(decision, next(twins, new), given, kept, reason)
    old = now.get(proposal.memory_id or "")
    if old and proposal.successor_id:
        return _merge(decision, proposal, old, now[proposal.successor_id], reason)
    quoted = [memory for memory in kept if memory is not old]
    spans = [*proposal.quotes, *(span for m in quoted for span in _said(decision, m))]
    new = write(decision, new, "accept", reason or "Put together from what you said.", spans)
    curiosity_grounds.rest_on(decision.connection, decision.owner, new, quoted, "supports")
    # A hypothesis takes no belief's place.
    for memory in kept if status == "durable" else []:
        if memory.kind == "project_state":
            revision.supersede(decision, memory, new, f"#{new.number} is the fresher state.")
    return new


def _keep(
    decision: Decision, memory: Memory, given: list[Statement], kept: list[Memory], reason: str
) -> Memory:
    """One that was reopened may be a memory already, which then gains the new sources."""
    spans = [replace(source, role="suggests") for source in given if isinstance(source, Evidence)]
    if memory.version:
        evidence.attach(decision.connection, decision.owner, memory, spans)
    else:
        named = f", from {' and '.join(f'#{m.number}' for m in kept)}" if kept else ""
        reason = reason or f"Curiosity suggested it{named}. Accepted at review."
        memory = write(decision, memory, "accept", reason, spans)
    curiosity_grounds.rest_on(decision.connection, decision.owner, memory, kept, "suggests")
    return memory


def _merge(decision: Decision, proposal: Proposal, old: Memory, new: Memory, reason: str) -> Memory:
    if proposal.type == "merge":
        # Otherwise the places that said the old one would count as outdated.
        evidence.attach(decision.connection, decision.owner, new, _said(decision, old))
    how = "says the same" if proposal.type == "merge" else "is the fresher state"
    revision.supersede(decision, old, new, reason or f"#{new.number} {how}.")
    return new


def _said(decision: Decision, memory: Memory) -> list[Evidence]:
    return [span for span in carried(decision, memory) if span.role == "supports"]
