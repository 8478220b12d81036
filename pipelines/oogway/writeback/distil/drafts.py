"""Drafts of proposals: each claim is set beside what is known or proposed, and filed if new."""

from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass, replace

from oogway.domain.archive import Origin
from oogway.domain.errors import ConflictError, InvalidInputError
from oogway.domain.items import Item
from oogway.domain.memory import Evidence, Memory
from oogway.domain.proposals import CONFLICTS, Claim, Draft, Proposal, Verdict
from oogway.language.claims import worth_reading
from oogway.language.sentences import sentences
from oogway.language.wording import without_lead_in
from oogway.recall import chains
from oogway.review import proposals
from oogway.review.decisions import Decision
from oogway.store import memories
from oogway.store import proposals as proposal_store
from oogway.store.database import Connection
from oogway.store.turns import Stored

# Each comparison may cost a call of the model.
MOST_NEIGHBOURS = 4
# An automation does not speak for the owner, and an import brings no chores unless asked.
LIVE: tuple[Origin, ...] = ("browser", "api")

Neighbour = Memory | Proposal
Verdicts = list[tuple[Neighbour, Verdict | None]]


@dataclass(frozen=True)
class Compared:
    """A claim, with the verdict on each of its neighbours."""

    claim: Claim
    verdicts: Verdicts


def is_to_be_read(turn: Stored, origins: Container[str] = LIVE) -> bool:
    return (
        turn.role in ("user", "assistant")
        and turn.origin in origins
        and not turn.is_command
        and worth_reading(turn.text, by_assistant=turn.role == "assistant")
    )


def quote_of(turn: Stored, claim: Claim) -> Evidence:
    return turn.span(claim.start, turn.text[claim.start : claim.end])


def is_dealt_with(connection: Connection, owner: str, turn: Stored, claim: Claim) -> bool:
    """Whether these words were proposed or remembered before, however a model words them now."""
    quote = quote_of(turn, claim)
    earlier = proposal_store.on_turn(connection, owner, turn.ref.chat_id, turn.ref.turn_id)
    # By its last character, since a claim about "she" quotes the sentence before it too.
    ending = replace(quote, start=quote.end - 1)
    # One of its clauses may have been corrected or retired, which a proposal would bring back.
    last = quote.part(sentences(quote.text)[-1][0], len(quote.text))
    return chains.memory_behind(connection, owner, last) is not None or any(
        other.overlaps(ending) or (other.turn.turn_id, other.text) == (turn.ref.turn_id, quote.text)
        for proposal in earlier
        for other in proposal.quotes
    )


def neighbours(connection: Connection, owner: str, near: list[Item]) -> list[Neighbour]:
    """The memories among these items, and the owner's proposals that quote the others."""
    found: dict[str, Neighbour] = {}
    for item in near:
        if item.type == "memory" and (memory := memories.get(connection, owner, item.id)):
            found[memory.id] = memory
        elif item.role == "user":
            quoting = proposal_store.on_turn(connection, owner, item.chat_id or "", item.id)
            found |= {p.id: p for p in quoting if p.state in ("pending", "rejected") and p.quotes}
        if len(found) >= MOST_NEIGHBOURS:
            break
    return list(found.values())[:MOST_NEIGHBOURS]


def file(decision: Decision, turn: Stored, compared: Compared, maker: Draft) -> None:
    """Proposes a claim. `maker` carries the model's name, digest and prompt version."""
    claim, connection, owner = compared.claim, decision.connection, decision.owner
    if is_dealt_with(connection, owner, turn, claim):
        return
    quote = quote_of(turn, claim)
    # The owner may have decided, or erased, while the model was at work.
    verdicts = [(n, v) for n, v in compared.verdicts if _is_unchanged(connection, owner, n)]
    for same in (neighbour for neighbour, verdict in verdicts if verdict == "same"):
        if isinstance(same, Memory) or same.state == "rejected":
            return
        if same.standing == "pending":
            proposals.merge(decision, same, [quote])
            return
    facts = {name: value for name, value in vars(claim).items() if name not in ("start", "end")}
    draft = replace(replace(maker, **facts), text=without_lead_in(claim.text), evidence=(quote,))
    draft = replace(draft, suggested_by="assistant" if turn.role == "assistant" else None)
    with suppress(ConflictError, InvalidInputError):
        proposals.propose(decision, _as_revision(draft, verdicts))


def file_conflict(decision: Decision, memory: Memory, verdicts: Verdicts, maker: Draft) -> None:
    """Proposes a revision, if a memory that the owner asked for conflicts with an earlier one."""
    connection, owner = decision.connection, decision.owner
    conflicts: Verdicts = [
        (n, v) for n, v in verdicts if v in CONFLICTS and _is_unchanged(connection, owner, n)
    ]
    if conflicts and _is_unchanged(connection, owner, memory):
        draft = replace(maker, text=memory.text, kind=memory.kind, successor_id=memory.id)
        draft = _as_revision(replace(draft, importance=memory.importance), conflicts)
        with suppress(ConflictError, InvalidInputError):
            if draft.type == "revision":
                proposals.propose(decision, draft)


def _as_revision(draft: Draft, verdicts: Verdicts) -> Draft:
    """The draft as a revision of a memory if one fits, or else of an unreviewed statement."""
    earlier = [(old, verdict) for old, verdict in verdicts if old.said_at <= draft.said_at]
    for old, verdict in sorted(earlier, key=lambda pair: pair[1] not in CONFLICTS):
        if isinstance(old, Memory) and verdict in (*CONFLICTS, "refines"):
            return replace(draft, type="revision", verdict=verdict, memory_id=old.id)
    for old, verdict in sorted(earlier, key=lambda pair: pair[0].said_at, reverse=True):
        if isinstance(old, Proposal) and old.state == "pending" and verdict in CONFLICTS:
            outdated = [replace(quote, role="outdates") for quote in old.quotes]
            evidence = (*draft.evidence, *outdated)
            return replace(draft, type="revision", verdict=verdict, evidence=evidence)
    return draft


def _is_unchanged(connection: Connection, owner: str, neighbour: Neighbour) -> bool:
    if isinstance(neighbour, Memory):
        return memories.get(connection, owner, neighbour.id) == neighbour
    now = proposal_store.get(connection, owner, neighbour.id)
    return now is not None and now.state == neighbour.state
