"""Routes for the Lotus Point: the proposals that wait, the owner's answers, and undoing."""

from datetime import datetime
from typing import Annotated, Self

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from oogway.chat.commands import replies
from oogway.chat.commands.review import MOST_OFFERED
from oogway.domain.access import Scope
from oogway.domain.memory import Kind, Memory, StartingStatus
from oogway.domain.proposals import Choice, Proposal, ProposalType, Route, Standing, Verdict
from oogway.recall import chains
from oogway.review import proposals, verdicts
from oogway.review import undo as review_undo
from oogway.review.decisions import Decision
from oogway.review.undo import find_decision
from oogway.service.access import Granted, GuardedRoute, Parts
from oogway.service.schemas import EvidenceOut, Id, InPath, MemoryOut, OwnerInQuery, ReasonIn, Text
from oogway.store import jobs, owners, trails
from oogway.store import proposals as proposal_store
from oogway.store.database import Connection

router = APIRouter(route_class=GuardedRoute)


class GroundsOut(BaseModel):
    route: Route
    sources: list[str] = Field(description="The statements and memories that it cites.")
    support: str
    doubt: str
    falsifier: str
    reopening: str
    novelty: float
    reopens: str | None = Field(description="The id of the proposal that this one brings back.")

    @classmethod
    def of(cls, connection: Connection, owner: str, proposal: Proposal) -> Self | None:
        if (grounds := proposal.grounds) is None:
            return None
        cited = [source.text for source in proposals.sources_of(connection, owner, proposal)]
        derived = {"sources": cited, "reopening": grounds.reopening}
        return cls.model_validate(vars(grounds) | derived)


class ProposalOut(BaseModel):
    id: str
    number: int = Field(description="What the owner calls it, as in /accept 12.")
    type: ProposalType
    text: str
    state: Standing
    kind: Kind
    status: StartingStatus = Field(description="The status that it would have as a memory.")
    confidence: float
    importance: float
    topics: list[str]
    things: list[str]
    valid_from: datetime | None
    valid_to: datetime | None
    suggested_by: str | None
    note: str
    evidence: list[EvidenceOut]
    verdict: Verdict | None
    old_text: str | None = Field(description="For a revision, the words that it would change.")
    memory_id: str | None
    successor_id: str | None = Field(description="Set if the new words are a memory already.")
    edge_id: str | None
    process: str
    model: str | None
    digest: str | None
    prompt_version: int | None
    grounds: GroundsOut | None = Field(description="For a connection, a merge or a state.")
    choices: list[Choice]
    markdown: str = Field(description="The proposal with its quotes, to show to the owner.")

    @classmethod
    def of(cls, connection: Connection, owner: str, proposal: Proposal) -> Self:
        old = chains.revised_by(connection, owner, proposal)
        derived = {
            "text": replies.proposal_text(connection, owner, proposal),
            "state": proposal.standing,
            "evidence": [EvidenceOut.of(quote) for quote in proposal.quotes],
            "old_text": old and old.text,
            "memory_id": old.id if isinstance(old, Memory) else None,
            "grounds": GroundsOut.of(connection, owner, proposal),
            "choices": verdicts.choices(proposal),
            "markdown": replies.proposal_card(
                connection, owner, proposal, owners.zone(connection, owner)
            ),
        }
        return cls.model_validate(vars(proposal) | derived)


class ProposalsOut(BaseModel):
    items: list[ProposalOut]
    unread: int = Field(description="This owner's messages that wait to be distilled.")


class ReviewIn(ReasonIn):
    decision: Choice
    text: Text = Field("", description="For edit, the owner's own words.")


class UndoIn(BaseModel):
    owner: Id
    decision_id: Id | None = Field(None, description="Default: the last decision that stands.")


class DecidedOut(BaseModel):
    decision_id: str
    markdown: str = Field(description="What was done, to show to the owner.")
    memory: MemoryOut | None = None


@router.get("/proposals")
def list_proposals(
    owner: OwnerInQuery,
    grant: Granted,
    runtime: Parts,
    all: Annotated[bool, Query(description="Also the decided and the lapsed.")] = False,
    offer: Annotated[bool, Query(description="Only the few to put before the owner now.")] = False,
) -> ProposalsOut:
    """The pending proposals, the most useful first."""
    grant.require(Scope.READ, owner)
    with runtime.database.transaction() as connection:
        if offer:
            runtime.activity.hurry(owner)
            found = proposals.due(connection, owner)[:MOST_OFFERED]
        else:
            found = (proposal_store.every if all else proposals.queue)(connection, owner)
        return ProposalsOut(
            items=[ProposalOut.of(connection, owner, proposal) for proposal in found],
            unread=jobs.backlog(connection, *jobs.DISTILLING, owner=owner).waiting,
        )


@router.post("/proposals/{id}/review")
def review_proposal(id: InPath, body: ReviewIn, grant: Granted, runtime: Parts) -> DecidedOut:
    """Decide a proposal with the owner's authority."""
    grant.require(Scope.FULL, body.owner)
    with runtime.database.transaction() as connection:
        decision = Decision(connection, body.owner, "api")
        proposal = verdicts.find(connection, body.owner, id)
        memory = verdicts.decide(decision, proposal, body.decision, body.text, body.reason)
        return _decided(decision, memory)


@router.post("/undo")
def undo(body: UndoIn, grant: Granted, runtime: Parts) -> DecidedOut:
    """Restore what stood before a decision, by new entries in the ledger."""
    grant.require(Scope.FULL, body.owner)
    with runtime.database.transaction() as connection:
        decision = Decision(connection, body.owner, "api")
        review_undo.undo(decision, find_decision(connection, body.owner, body.decision_id))
        return _decided(decision, None)


def _decided(decision: Decision, memory: Memory | None) -> DecidedOut:
    of = (decision.connection, decision.owner)
    return DecidedOut(
        decision_id=decision.id,
        markdown=replies.recap(*of, decision.id),
        memory=MemoryOut(**vars(memory), stage=trails.stage(*of, memory.id)) if memory else None,
    )
