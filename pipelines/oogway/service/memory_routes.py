"""Routes for searching, and for reading and changing memories and the edges between them."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Annotated, Self
from zoneinfo import ZoneInfo

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from oogway.chat import transcript
from oogway.context import window
from oogway.domain.access import Scope
from oogway.domain.edges import Edge, EdgeState, Node, NodeType, Relation
from oogway.domain.errors import InvalidInputError, NotFoundError
from oogway.domain.memory import Memory
from oogway.language.secrets import redact
from oogway.recall import links
from oogway.review import edges, identity, revision
from oogway.review.decisions import Decision
from oogway.review.revision import remember
from oogway.service.access import Granted, GuardedRoute, Parts
from oogway.service.schemas import (
    CreatedOut,
    EvidenceOut,
    Id,
    InPath,
    ItemOut,
    MemoriesOut,
    MemoryHistoryOut,
    MemoryIn,
    MemoryOut,
    Name,
    OwnerIn,
    OwnerInQuery,
    PortraitOut,
    ReasonIn,
    RevisionIn,
    SearchIn,
    SearchOut,
    Time,
    VersionOut,
)
from oogway.store import evidence, memories, owners, trails
from oogway.store.database import Connection
from oogway.store.search import Within

router = APIRouter(route_class=GuardedRoute)

_GROUNDS = ("supports", "suggests")


class NodeIn(BaseModel):
    type: NodeType
    id: Id | None = None
    chat_id: Id | None = Field(None, description="Only for a turn.")
    name: Name | None = Field(None, description="For a thing, in place of its id.")

    def node(self, decision: Decision, field: str) -> Node:
        if self.type == "thing" and self.name:
            return edges.thing(decision, self.name)
        if not self.id or (self.type == "turn" and not self.chat_id):
            raise InvalidInputError(
                f"{field}: give a memory's id, a turn's id and chat_id, or a thing's name."
            )
        return Node(self.type, self.id, self.chat_id if self.type == "turn" else None)


class EdgeIn(OwnerIn):
    source: NodeIn
    relation: Relation
    target: NodeIn
    confidence: float = Field(0.9, ge=0, le=1)
    evidence: list[NodeIn] = Field([], max_length=20)
    supersedes: Id | None = Field(None, description="An edge that this one takes the place of.")
    disputes: Id | None = Field(None, description="An edge that this one competes with.")

    def edge(self, decision: Decision) -> Edge:
        return Edge(
            self.source.node(decision, "source"),
            self.relation,
            self.target.node(decision, "target"),
            confidence=self.confidence,
            evidence=tuple(node.node(decision, "evidence") for node in self.evidence),
            supersedes=self.supersedes,
            disputes=self.disputes,
        )


class NodeOut(BaseModel):
    type: NodeType
    id: str
    chat_id: str | None
    text: str | None = Field(description="None while it is out of recall.")


class EdgeOut(BaseModel):
    id: str = Field(description="Empty for a plain fact.")
    source: NodeOut
    relation: Relation
    target: NodeOut
    state: EdgeState
    confidence: float
    evidence: list[NodeOut]
    supersedes: str | None
    disputes: str | None
    actor: str | None
    process: str | None
    at: datetime | None

    @classmethod
    def of(cls, connection: Connection, owner: str, edge: Edge) -> Self:
        def out(node: Node) -> NodeOut:
            return NodeOut(**vars(node), text=links.label(connection, owner, node))

        ends = {"source": out(edge.source), "target": out(edge.target)}
        return cls.model_validate(vars(edge) | ends | {"evidence": list(map(out, edge.evidence))})


class EdgesOut(BaseModel):
    items: list[EdgeOut]


@router.get("/portrait")
def read_portrait(owner: OwnerInQuery, grant: Granted, runtime: Parts) -> PortraitOut:
    """What opens a new chat's prompt besides the identity. A small window gets fewer items."""
    grant.require(Scope.READ, owner)
    with runtime.database.reading() as connection:
        opening, zone = identity.current(connection, owner).text, owners.zone(connection, owner)
    lines = window.whole_portrait(runtime.recall.portrait(owner), opening, zone)
    return PortraitOut(items=[ItemOut(**vars(line.item)) for line in lines])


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


@router.get("/edges")
def list_edges(
    owner: OwnerInQuery,
    type: NodeType,
    id: Annotated[Id, Query()],
    grant: Granted,
    runtime: Parts,
    chat_id: Annotated[Id | None, Query()] = None,
) -> EdgesOut:
    """The edges of a memory, a turn or a thing: every assertion, and then the plain facts."""
    grant.require(Scope.READ, owner)
    node = Node(type, id, chat_id if type == "turn" else None)
    with runtime.database.transaction() as connection:
        found = links.around(connection, owner, node)
        return EdgesOut(items=[EdgeOut.of(connection, owner, edge) for edge in found])


@router.post("/edges")
def assert_edge(body: EdgeIn, grant: Granted, runtime: Parts) -> EdgeOut:
    """Assert an edge with the owner's authority."""
    grant.require(Scope.FULL, body.owner)
    with runtime.database.transaction() as connection:
        decision = Decision(connection, body.owner, "api")
        return EdgeOut.of(connection, body.owner, edges.assert_edge(decision, body.edge(decision)))


@router.post("/edges/{id}/retire")
def retire_edge(id: InPath, body: OwnerIn, grant: Granted, runtime: Parts) -> EdgeOut:
    """It is no longer current, and stays on record."""
    grant.require(Scope.FULL, body.owner)
    with runtime.database.transaction() as connection:
        retired = edges.retire(Decision(connection, body.owner, "api"), id)
        return EdgeOut.of(connection, body.owner, retired)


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
    notices = transcript.redaction_notices(redact(text).kinds)
    stage = trails.stage(decision.connection, decision.owner, memory.id)
    return CreatedOut(**vars(memory), stage=stage, notices=notices, decision_id=decision.id)
