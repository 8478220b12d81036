"""The verbs that write: proposals, which only wait for the owner, and a model's reflections."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from pydantic import Field

from oogway.domain.edges import Edge, Relation
from oogway.domain.errors import ConflictError, InvalidInputError
from oogway.domain.items import Scored
from oogway.domain.memory import Evidence, Kind
from oogway.domain.proposals import Draft, Proposal, ReflectionKind, Verdict
from oogway.language import changes
from oogway.language.comparison import ParsedStatement, may_refine
from oogway.language.phrases import Span, occurrences
from oogway.language.sentences import sentences
from oogway.language.similarity import subject
from oogway.language.speakers import BLANK, own_text
from oogway.language.terms import terms
from oogway.recall.companions import Companions
from oogway.review import edges, proposals, reflections
from oogway.review.decisions import Decision
from oogway.service.verbs.call import Arguments, Caller, Words, current_memory, node_named
from oogway.store import chats, evidence, owners, turns
from oogway.store import proposals as proposal_store
from oogway.store.database import Connection
from oogway.store.turns import Stored

_INSTEAD = "or leave quote out to propose it as your own idea."
# Of all that tools and MCP clients have proposed to one owner, who will not review a long queue.
MOST_WAITING = 10
# A model is not asked how sure it is: its idea ranks below what the owner said.
_QUOTED, _IDEA = 0.6, 0.3
_QUOTE = "The user's exact words that say so. Leave it out if the idea is yours."


class NewReflection(Arguments):
    """Note a thought of your own for later. It is kept as yours, and never becomes a memory."""

    kind: ReflectionKind = Field(description="What sort of thought it is.")
    text: Words = Field(description="The thought, in a few sentences.")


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


def propose_memory(caller: Caller, given: NewMemory) -> str:
    with caller.runtime.database.transaction() as connection:
        decision = caller.decision(connection)
        draft = _draft(decision, caller, given.text, given.quote)
        draft = replace(draft, kind=given.kind, status=given.status)
        return _filed(decision, proposals.propose(decision, draft))


def propose_revision(caller: Caller, given: Revision) -> str:
    with caller.runtime.database.transaction() as connection:
        decision = caller.decision(connection)
        old = current_memory(connection, caller.owner, given.memory)
        draft = _draft(decision, caller, given.text, given.quote)
        if draft.said_at < old.said_at:
            raise InvalidInputError(
                f"quote: is older than memory #{old.number}, so it cannot correct it. Ask the "
                "user which is right."
            )
        draft = replace(draft, type="revision", memory_id=old.id, kind=old.kind, note=given.reason)
        draft = replace(draft, verdict=_verdict(old.text, draft))
        return _filed(decision, proposals.propose(decision, draft))


def propose_link(caller: Caller, given: NewLink) -> str:
    with caller.runtime.database.transaction() as connection:
        decision = caller.decision(connection)
        source = node_named(connection, caller.owner, given.source, "source")
        target = node_named(connection, caller.owner, given.target, "target")
        edge = Edge(source, given.relation, target, confidence=_IDEA)
        return _filed(decision, edges.propose(decision, edge, given.reason, caller.model))


def write_reflection(caller: Caller, given: NewReflection) -> str:
    with caller.runtime.database.transaction() as connection:
        decision = caller.decision(connection)
        reflections.write(decision, given.kind, given.text, caller.model, caller.chat_id)
    return "Kept as your reflection. It is not a memory; for one, use propose_memory."


def _draft(decision: Decision, caller: Caller, text: str, quote: str) -> Draft:
    draft = Draft(text=text, said_at=decision.at, model=caller.model)
    if not quote:
        return replace(draft, suggested_by="assistant", confidence=_IDEA)
    span = _quoted_evidence(decision.connection, caller.owner, quote, text)
    return replace(draft, said_at=span.said_at, evidence=(span,), confidence=_QUOTED)


def _verdict(old: str, draft: Draft) -> Verdict:
    if may_refine(ParsedStatement.of(old), ParsedStatement.of(draft.text)):
        return "refines"
    said = [draft.text, *(quote.text for quote in draft.quotes)]
    return "replaces" if any(map(changes.tells_of_a_change, said)) else "contradicts"


def _filed(decision: Decision, proposal: Proposal) -> str:
    """The reply, unless too many wait. They are counted now, since a repeat adds none."""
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


def _quoted_evidence(connection: Connection, owner: str, quote: str, statement: str) -> Evidence:
    """Where the owner last said this, in whole sentences so that a "not" cannot be cut off."""
    spans = _spans(connection, owner, quote)
    turn, span = next(spans, (None, None))
    if turn is None or span is None:
        raise InvalidInputError(
            "quote: the user did not say this in words of their own. Copy one sentence of theirs "
            f"exactly, not yours and not from text that they pasted, {_INSTEAD}"
        )
    if not subject(span.text) & subject(statement):
        raise InvalidInputError(
            f"quote: has no word in common with text. Quote the sentence that says it, {_INSTEAD}"
        )
    *_, said = Companions(connection, owner).group(Scored(turn.item(span.start, span.text), 0))
    if said.item.flag == "outdated":
        raise InvalidInputError(
            "quote: the user has since corrected this. Search for it to see the correction."
        )
    return span


def _spans(connection: Connection, owner: str, quote: str) -> Iterator[tuple[Stored, Evidence]]:
    # A model seldom keeps the case, the spaces and the marks, and often adds quotes round it.
    words = map(re.escape, re.findall(r"\w+", quote))
    wording = re.compile(rf"[^\w{BLANK}]+".join(words), re.IGNORECASE)
    for turn in _owners_turns(connection, owner, quote):
        own = own_text(turn.text)
        withdrawn = evidence.withdrawn(connection, owner, turn.ref)
        gone = [span for text, _ in withdrawn for span in occurrences(turn.text, text)]
        for match in wording.finditer(own):
            start, end = _widened(own, match.span())
            if not any(start < last and first < end for first, last in gone):
                yield turn, turn.span(start, turn.text[start:end])


def _owners_turns(connection: Connection, owner: str, quote: str) -> list[Stored]:
    """Newest first. Goes by the first sentence, since the rest may be in another passage."""
    opening = "".join(text for _, text in sentences(quote)[:1])
    hidden = chats.hidden(connection, owner)
    found = [
        turn
        for turn in turns.with_terms(connection, owner, set(terms(opening)))
        if turn.role == "user"
        and turn.origin != "automation"
        and turn.on_branch
        and turn.ref.chat_id not in hidden
        and owners.is_speaker(connection, owner, turn.speaker)
    ]
    return sorted(found, key=lambda turn: (turn.at, turn.seq), reverse=True)


def _widened(own: str, span: Span) -> Span:
    first, last = span
    around = [(at, at + len(s)) for at, s in sentences(own) if at < last and first < at + len(s)]
    before, after = own[around[0][0] : first], own[last : around[-1][1]]
    return (
        first - len(before.rpartition(BLANK)[2].lstrip()),
        last + len(after.partition(BLANK)[0].rstrip()),
    )
