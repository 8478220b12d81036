"""Routes for reading, asserting and retiring edges."""

from datetime import datetime
from typing import Annotated, Self

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from oogway.domain.access import Scope
from oogway.domain.edges import Edge, EdgeState, Node, NodeType, Relation
from oogway.domain.errors import InvalidInputError
from oogway.recall import links
from oogway.review import edges
from oogway.review.decisions import Decision
from oogway.service.access import Granted, GuardedRoute, Parts
from oogway.service.fields import Id, InPath, Name, OwnerInQuery
from oogway.service.requests import OwnerIn
from oogway.store.database import Connection

router = APIRouter(route_class=GuardedRoute)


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
