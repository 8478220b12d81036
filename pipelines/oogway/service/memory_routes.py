"""Routes for searching, and for creating, reading and revising memories."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Annotated
from zoneinfo import ZoneInfo

from fastapi import APIRouter, Query

from oogway.chat import recording
from oogway.domain.access import Scope
from oogway.domain.errors import NotFoundError
from oogway.domain.memory import Memory
from oogway.language.secrets import redact
from oogway.review import revision
from oogway.review.decisions import Decision
from oogway.review.memories import remember
from oogway.service.access import Granted, GuardedRoute, Parts
from oogway.service.fields import InPath, OwnerInQuery, Time
from oogway.service.requests import MemoryIn, ReasonIn, RevisionIn, SearchIn
from oogway.service.responses import (
    CreatedOut,
    EvidenceOut,
    ItemOut,
    MemoriesOut,
    MemoryHistoryOut,
    MemoryOut,
    SearchOut,
    VersionOut,
)
from oogway.store import evidence, memories, owners, trails
from oogway.store.database import Connection
from oogway.store.search import Within

router = APIRouter(route_class=GuardedRoute)

_GROUNDS = ("supports", "suggests")


@router.post("/search")
def search(body: SearchIn, grant: Granted, runtime: Parts) -> SearchOut:
    """Turns and memories, best first: the ranking that `context` uses, before its gate."""
    grant.require(Scope.READ, body.owner)
    within = Within(body.owner, body.as_of)
    with runtime.database.reading() as connection:
        zone = ZoneInfo(body.timezone) if body.timezone else owners.zone(connection, body.owner)
    now = body.now or datetime.now(UTC)
    items, notices = runtime.recall.search(body.query, within, body.limit or 10, now, zone)
    return SearchOut(items=[ItemOut(**vars(item)) for item in items], notices=notices)


@router.post("/memories")
def create_memory(body: MemoryIn, grant: Granted, runtime: Parts) -> CreatedOut:
    """Assert a memory with the owner's authority."""
    grant.require(Scope.FULL, body.owner)
    with runtime.database.transaction() as connection:
        decision = Decision(connection, body.owner, "api")
        made = remember(
            decision, body.text, kind=body.kind or "fact", status=body.status or "durable"
        )
        return _decided(decision, made, body.text)


@router.get("/memories")
def list_memories(
    owner: OwnerInQuery,
    grant: Granted,
    runtime: Parts,
    all: Annotated[bool, Query(description="Also the retired and the superseded.")] = False,
    as_of: Annotated[Time | None, Query(description="As they were believed then.")] = None,
) -> MemoriesOut:
    """An owner's memories, oldest first."""
    grant.require(Scope.READ, owner)
    with runtime.database.transaction() as connection:
        found = (
            memories.as_of(connection, owner, as_of)
            if as_of
            else memories.latest(connection, owner)
        )
        stages = trails.stages(connection, owner, [memory.id for memory in found], as_of)
    return MemoriesOut(
        items=[MemoryOut(**vars(m), stage=stages[m.id]) for m in found if all or m.is_current]
    )


@router.get("/memories/{id}")
def read_memory(
    id: InPath, owner: OwnerInQuery, grant: Granted, runtime: Parts
) -> MemoryHistoryOut:
    """One memory, with its versions and the evidence for them."""
    grant.require(Scope.READ, owner)
    with runtime.database.transaction() as connection:
        memory = _known(connection, owner, id)
        versions = memories.versions(connection, owner, id)
        spans = [s for of in evidence.of_memories(connection, owner, [id]).values() for s in of]
        stage = trails.stage(connection, owner, id)
    return MemoryHistoryOut(
        **vars(memory),
        stage=stage,
        versions=[VersionOut(**vars(v) | {"number": v.version}) for v in versions],
        evidence=[EvidenceOut.of(span) for span in dict.fromkeys(spans) if span.role in _GROUNDS],
    )


@router.post("/memories/{id}/revisions")
def revise_memory(id: InPath, body: RevisionIn, grant: Granted, runtime: Parts) -> CreatedOut:
    """Add a version with other words. The old ones stay in its history."""
    change = revision.Change(
        body.text,
        body.reason,
        "replaces" if body.was_true else "contradicts",
        valid_from=body.valid_from,
        valid_to=body.valid_to,
    )
    return _change(
        id, body, grant, runtime, lambda d, m, _: revision.correct(d, m, change), body.text
    )


@router.post("/memories/{id}/settle")
def settle_memory(id: InPath, body: ReasonIn, grant: Granted, runtime: Parts) -> CreatedOut:
    """Make it established. That ends a dispute in its favour, and brings back a retired one."""
    return _change(id, body, grant, runtime, revision.settle)


@router.post("/memories/{id}/retire")
def retire_memory(id: InPath, body: ReasonIn, grant: Granted, runtime: Parts) -> CreatedOut:
    """Take it out of recall, with its evidence. Its history stays."""
    return _change(id, body, grant, runtime, revision.retire)


def _change(
    id: str,
    body: ReasonIn,
    grant: Granted,
    runtime: Parts,
    act: Callable[[Decision, Memory, str], Memory],
    text: str = "",
) -> CreatedOut:
    grant.require(Scope.FULL, body.owner)
    with runtime.database.transaction() as connection:
        decision = Decision(connection, body.owner, "api")
        changed = act(decision, _known(connection, body.owner, id), body.reason)
        return _decided(decision, changed, text)


def _known(connection: Connection, owner: str, id: str) -> Memory:
    memory = memories.get(connection, owner, id)
    if memory is None:
        raise NotFoundError("id: this owner has no such memory. GET /v1/memories lists them.")
    return memory


def _decided(decision: Decision, memory: Memory, text: str) -> CreatedOut:
    notices = recording.redaction_notices(redact(text).kinds)
    stage = trails.stage(decision.connection, decision.owner, memory.id)
    return CreatedOut(**vars(memory), stage=stage, notices=notices, decision_id=decision.id)
