"""Decisions on edges. The owner's are promoted at once; a model's wait as proposals."""

import uuid
from dataclasses import replace

from oogway.domain.edges import Edge, Node
from oogway.domain.errors import ConflictError, InvalidInputError, NotFoundError
from oogway.domain.proposals import Draft, Proposal
from oogway.language.phrases import words
from oogway.recall import links
from oogway.review import proposals
from oogway.review.decisions import Decision
from oogway.store import edges

_FACTS = (
    *("source", "relation", "target", "state", "confidence", "evidence"),
    *("supersedes", "disputes"),
)
# Beside a fact about the owner's life, a link is seldom what most needs a look.
_IMPORTANCE = 0.3


def thing(decision: Decision, name: str) -> Node:
    if not words(name := decision.statement(name)):
        raise InvalidInputError("name: a thing needs a name with letters or digits.")
    return edges.thing_named(decision.connection, decision.owner, name)


def assert_edge(decision: Decision, edge: Edge) -> Edge:
    """Asserting a current edge again changes nothing."""
    if twins := [twin for twin in _twins(decision, edge) if twin.state == "promoted"]:
        return twins[0]
    return _promote(decision, replace(edge, id=str(uuid.uuid4())), "assert")


def propose(decision: Decision, edge: Edge, note: str, model: str | None) -> Proposal:
    waiting = {p.edge_id for p in proposals.queue(decision.connection, decision.owner)}
    for twin in _twins(decision, edge):
        if twin.id in waiting or twin.state not in ("proposed", "superseded"):
            raise ConflictError(f"This link is {twin.state} already. Do not propose it again.")
    edge = replace(edge, id=str(uuid.uuid4()), state="proposed")
    put(decision, edge, "propose")
    draft = Draft(type="edge", text="", said_at=decision.at, note=note, edge_id=edge.id)
    weights = replace(draft, confidence=edge.confidence, importance=_IMPORTANCE, model=model)
    return proposals.propose(decision, weights)


def decide(decision: Decision, edge_id: str, *, accepted: bool) -> None:
    edge = _known(decision, edge_id, "id")
    if accepted:
        _promote(decision, edge, "accept")
    else:
        put(decision, replace(edge, state="rejected"), "reject")


def retire(decision: Decision, edge_id: str) -> Edge:
    edge = _known(decision, edge_id, "id")
    if edge.state != "promoted":
        raise ConflictError(f"This link is {edge.state}, so there is nothing to retire.")
    return put(decision, replace(edge, state="retired"), "retire")


def put(decision: Decision, edge: Edge, action: str) -> Edge:
    decision.record(action, "edge", edge.id, {name: getattr(edge, name) for name in _FACTS})
    return _known(decision, edge.id, "id")


def _promote(decision: Decision, edge: Edge, action: str) -> Edge:
    old = edges.get(decision.connection, decision.owner, edge.supersedes or "")
    if old and old.state == "promoted":
        put(decision, replace(old, state="superseded"), "supersede")
    return put(decision, replace(edge, state="promoted"), action)


def _twins(decision: Decision, edge: Edge) -> list[Edge]:
    """Checks a new edge, and gives the earlier assertions of the very same."""
    if edge.source == edge.target:
        raise InvalidInputError("target: is the source too. Link two different things.")
    ends = [("source", edge.source), ("target", edge.target)]
    for field, node in [*ends, *(("evidence", node) for node in edge.evidence)]:
        if links.label(decision.connection, decision.owner, node) is None:
            raise NotFoundError(f"{field}: there is no such {node.type}. Search for its id first.")
    for field in ("supersedes", "disputes"):
        if other := getattr(edge, field):
            _known(decision, other, field)
    same = ("source", "relation", "target", "supersedes", "disputes")
    return [
        other
        for other in edges.touching(decision.connection, decision.owner, [edge.source])
        if all(getattr(other, name) == getattr(edge, name) for name in same)
    ]


def _known(decision: Decision, edge_id: str, field: str) -> Edge:
    edge = edges.get(decision.connection, decision.owner, edge_id)
    if edge is None:
        raise NotFoundError(f"{field}: there is no such edge. List the edges of one end first.")
    return edge
