"""The owner asserts a memory."""

import uuid
from dataclasses import dataclass
from datetime import UTC, datetime

from oogway.domain.errors import InvalidInputError
from oogway.domain.memory import Evidence, Kind, Memory, StartingStatus
from oogway.domain.redaction import redact
from oogway.store import index, ledger, memories, owners
from oogway.store.database import Connection
from oogway.store.ledger import Entry, Process

_CONFIDENCE: dict[StartingStatus, float] = {
    "established": 1.0,
    "durable": 0.9,
    "hypothesis": 0.5,
    "speculation": 0.25,
}
# The owner took the trouble to ask for it.
_IMPORTANCE = 0.8
_REASON = "The owner asked for this to be remembered."


@dataclass(frozen=True)
class Remembered:
    memory: Memory
    redacted: tuple[str, ...]


def remember(
    connection: Connection,
    owner: str,
    text: str,
    *,
    process: Process,
    kind: Kind = "fact",
    status: StartingStatus = "durable",
    evidence: Evidence | None = None,
) -> Remembered:
    """Saying the same again adds evidence to the memory, and makes no second one."""
    clean = redact(text.strip())
    if not clean.text:
        raise InvalidInputError("text: a memory cannot be empty. Say what to remember.")
    owners.lock(connection, owner)
    alike = memories.worded(connection, owner, clean.text)
    memory = next((m for m in alike if (m.kind, m.status) == (kind, status)), None)
    if memory is None:
        at = evidence.said_at if evidence else datetime.now(UTC)
        memory = Memory(str(uuid.uuid4()), clean.text, kind, status, at)
        facts: dict[str, str | float] = {
            "kind": kind,
            "status": status,
            "confidence": _CONFIDENCE[status],
            "importance": _IMPORTANCE,
        }
        entry = Entry(owner, at, "assert", "memory", memory.id, 1, process, facts=facts)
        ledger.append(connection, entry)
        memories.add_version(connection, entry, memory.text, _REASON)
        memories.derive(connection, entry)
        index.put_memory(connection, owner, memory)
    if evidence:
        memories.add_evidence(connection, owner, memory.id, evidence)
    return Remembered(memory, clean.kinds)
