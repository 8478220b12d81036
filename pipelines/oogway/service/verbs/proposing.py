"""Propose a memory, a revision or a link. Each only waits for the owner."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from oogway.domain.claims import Verdict
from oogway.domain.edges import Edge, Relation
from oogway.domain.errors import ConflictError, InvalidInputError
from oogway.domain.memory import Kind
from oogway.domain.proposals import Draft, Proposal
from oogway.language import changes
from oogway.language.comparison import ParsedStatement, may_refine
from oogway.review import edges, proposals
from oogway.review.decisions import Decision
from oogway.service.verbs import ids, quotes
from oogway.service.verbs.call import Arguments, Caller, Words
from oogway.store import proposals as proposal_store

# Of all that tools and MCP clients have proposed to one owner, who will not review a long queue.
MOST_WAITING = 10

# A model is not asked how sure it is: its idea ranks below what the owner said.
_QUOTED, _IDEA = 0.6, 0.3
_QUOTE = "The user's exact words that say so. Leave it out if the idea is yours."


class NewMemory(Arguments):
    """Suggest something to remember. It is not saved unless the user accepts it."""

    text: Words = Field(description="One statement that stands alone, as the user would put it.")
    quote: Words = Field("", description=_QUOTE)
    kind: Kind = Field("fact", description="What sort of memory it is.")
    status: Literal["durable", "hypothesis", "speculation"] = Field(
        "durable", description="durable, unless it is uncertain."
    )


class Revision(Arguments):
    """Suggest new words for a memory that is wrong or out of date. The user decides."""

    memory: Words = Field(description="Its id, such as #12.")
    text: Words = Field(description="The whole new statement.")
    quote: Words = Field("", description=_QUOTE)
    reason: Words = Field("", description="Why it should change.")


class NewLink(Arguments):
    """Suggest a link between two memories, messages or named things. The user decides."""

    source: Words = Field(description="An id such as #12 or t34, or the name of a thing.")
    relation: Relation = Field(description="How source stands to target.")
    target: Words = Field(description="The other id or name.")
    reason: Words = Field("", description="Why they belong together.")


def memory(caller: Caller, given: NewMemory) -> str:
    with caller.runtime.database.transaction() as connection:
        decision = caller.decision(connection)
        draft = _draft(decision, caller, given.text, given.quote)
        draft = replace(draft, kind=given.kind, status=given.status)
        return _filed(decision, proposals.propose(decision, draft))


def revision(caller: Caller, given: Revision) -> str:
    with caller.runtime.database.transaction() as connection:
        decision = caller.decision(connection)
        old = ids.current_memory(connection, caller.owner, given.memory)
        draft = _draft(decision, caller, given.text, given.quote)
        if draft.said_at < old.said_at:
            raise InvalidInputError(
                f"quote: is older than memory #{old.number}, so it cannot correct it. Ask the "
                "user which is right."
            )
        draft = replace(draft, type="revision", memory_id=old.id, kind=old.kind, note=given.reason)
        draft = replace(draft, verdict=_verdict(old.text, draft))
        return _filed(decision, proposals.propose(decision, draft))


def link(caller: Caller, given: NewLink) -> str:
    with caller.runtime.database.transaction() as connection:
        decision = caller.decision(connection)
        source = ids.node(connection, caller.owner, given.source, "source")
        target = ids.node(connection, caller.owner, given.target, "target")
        edge = Edge(source, given.relation, target, confidence=_IDEA)
        return _filed(decision, edges.propose(decision, edge, given.reason, caller.model))


def _draft(decision: Decision, caller: Caller, text: str, quote: str) -> Draft:
    draft = Draft(text=text, said_at=decision.at, model=caller.model)
    if not quote:
        return replace(draft, suggested_by="assistant", confidence=_IDEA)
    span = quotes.find(decision.connection, caller.owner, quote, text)
    return replace(draft, said_at=span.said_at, evidence=(span,), confidence=_QUOTED)


def _verdict(old: str, draft: Draft) -> Verdict:
    if may_refine(ParsedStatement.of(old), ParsedStatement.of(draft.text)):
        return "refines"
    said = [draft.text, *(quote.text for quote in draft.quotes)]
    return "replaces" if any(map(changes.tells_of_a_change, said)) else "contradicts"


def _filed(decision: Decision, proposal: Proposal) -> str:
    """Counted afterwards, since a repeated proposal adds none. A refusal rolls it back."""
    waiting = proposal_store.waiting(decision.connection, decision.owner)
    if sum(one.process in ("tool", "mcp") for one in waiting) > MOST_WAITING:
        raise ConflictError(
            f"Not proposed: {MOST_WAITING} proposals from models are waiting already. Propose no "
            "more until the user has gone through them with /review."
        )
    whose = " as your own idea" if proposal.suggested_by else ""
    return (
        f"Proposal {proposal.number} waits for review{whose}. Memory has not changed, so do not "
        f"say that it has. The user can type /accept {proposal.number} or /review in Oogway."
    )
