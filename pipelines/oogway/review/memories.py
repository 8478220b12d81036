"""Writes versions of memories."""

import uuid
from collections.abc import Iterable
from dataclasses import replace

from oogway.domain.memory import CONFIDENCE, Evidence, Kind, Memory, StartingStatus
from oogway.review.decisions import Decision
from oogway.store import evidence, index, jobs, memories, turns

_FACTS = (
    *("kind", "status", "confidence", "importance", "valid_from", "valid_to"),
    *("suggested_by", "superseded_by"),
)


def remember(
    decision: Decision,
    text: str,
    *,
    kind: Kind = "fact",
    status: StartingStatus = "durable",
    said: Evidence | None = None,
) -> Memory:
    """Saying the same again adds evidence to the memory, and makes no second one."""
    connection, owner = decision.connection, decision.owner
    text, spans = decision.statement(text), [said] if said else []
    for memory in memories.worded(connection, owner, text):
        # Asking again for what has been settled does not unsettle it.
        was = "durable" if (memory.status, status) == ("established", "durable") else memory.status
        if (memory.kind, was) == (kind, status):
            evidence.attach(connection, owner, memory, spans)
            return memory
    at = decision.at
    memory = Memory(new_id(), text, kind, status, at, at, confidence=CONFIDENCE[status])
    memory = write(decision, memory, "assert", "The owner asked for this to be remembered.", spans)
    jobs.add(connection, "compare", owner, memory.number)
    return memory


def new_id() -> str:
    return str(uuid.uuid4())


def write(
    decision: Decision, memory: Memory, action: str, reason: str, spans: Iterable[Evidence]
) -> Memory:
    """Add this as the memory's next version, with all the spans that the version points to."""
    connection, owner = decision.connection, decision.owner
    before = memories.get(connection, owner, memory.id)
    entry = decision.record(action, "memory", memory.id, _facts_of(memory))
    # A caller's clock may be behind, and versions must not overlap.
    at = max(decision.at, before.at) if before else decision.at
    memory = replace(memory, version=entry.version, at=at, reason=reason)
    memories.add_version(connection, owner, memory)
    evidence.attach(connection, owner, memory, spans := list(spans))

    versions = memories.versions(connection, owner, memory.id)
    index.put(connection, index.of_memory(owner, versions))
    spans += evidence.of_version(connection, owner, before) if before else []
    for turn in {span.turn for span in spans if span.role == "withdraws"}:
        index.put(connection, index.of_turn(connection, owner, turns.get(connection, owner, turn)))
    return versions[-1]


def carried(decision: Decision, memory: Memory) -> list[Evidence]:
    """The spans that a version hands on to one with the same words."""
    spans = evidence.of_version(decision.connection, decision.owner, memory)
    return [span for span in spans if span.role != "withdraws"]


def _facts_of(memory: Memory) -> dict[str, object]:
    return {name: getattr(memory, name) for name in _FACTS}
