"""The owner's answer to a proposal, and what accepting each type of proposal does."""

from dataclasses import replace

from oogway.domain.errors import ConflictError, InvalidInputError, NotFoundError
from oogway.domain.memory import CONFIDENCE, Evidence, Memory, StartingStatus
from oogway.domain.proposals import CONFLICTS, Choice, Proposal, Statement, Verdict
from oogway.language.negation import is_negated
from oogway.language.phrases import holds
from oogway.language.similarity import alike, subject
from oogway.language.wording import without_lead_in
from oogway.recall import chains
from oogway.review import edges, proposals, revision
from oogway.review.decisions import Decision
from oogway.review.proposals import SourceCheck
from oogway.review.revision import carried, new_id, write
from oogway.store import edges as edge_store
from oogway.store import evidence, ledger, memories
from oogway.store import proposals as proposal_store
from oogway.store.database import Connection


def find(connection: Connection, owner: str, name: str) -> Proposal:
    """The proposal with this id or number."""
    entry = ledger.numbered(connection, owner, name)
    found = proposal_store.get(connection, owner, entry.subject_id if entry else name)
    if found is None:
        raise NotFoundError(
            "There is no such proposal. List those that wait, and take one of them."
        )
    return found


def choices(proposal: Proposal) -> tuple[Choice, ...]:
    if proposal.type == "edge" or (proposal.is_idea and proposal.successor_id):
        return ("accept", "reject", "later")
    if proposal.is_idea:
        return ("accept", "edit", "reject", "later")
    if proposal.successor_id:
        return ("accept", "dispute", "reject", "later")
    middle: Choice = "dispute" if proposal.type == "revision" else "hypothesis"
    return ("accept", "edit", middle, "reject", "later")


def decide(
    decision: Decision, proposal: Proposal, choice: Choice, text: str = "", reason: str = ""
) -> Memory | None:
    """Carry out the choice, and give the memory that came of it. A lapsed one can be decided."""
    if proposal.state != "pending":
        raise ConflictError(
            f"Proposal {proposal.number} is {proposal.state} already. Undo that to decide again."
        )
    allowed = choices(proposal)
    if choice not in allowed and not (choice == "hypothesis" and "edit" in allowed):
        raise InvalidInputError(f"decision: this one takes {', '.join(allowed)}.")
    if choice == "later":
        due = decision.at + proposals.LATER
        proposals.put(decision, replace(proposal, due=due, expires=due + proposals.WAITS), choice)
        return None
    closed = replace(proposal, state="rejected" if choice == "reject" else "accepted")
    proposals.put(decision, closed, choice)
    if proposal.edge_id:
        edges.decide(decision, proposal.edge_id, accepted=choice == "accept")
        return None
    if choice == "reject":
        return None
    if proposal.successor_id and not proposal.is_idea:
        return _between_memories(decision, proposal, choice, decision.remark(reason))
    text = decision.statement(text, proposal.text) if choice == "edit" else proposal.text
    keep = _take_up if proposal.is_idea else _promote
    return keep(decision, proposal, choice, text, decision.remark(reason))


def _accept_idea(
    decision: Decision, proposal: Proposal, text: str, status: StartingStatus, reason: str
) -> Memory:
    """Make a memory of an idea, a merge or a fresh state whose sources all stand."""
    given = proposals.sources_of(decision.connection, decision.owner, proposal)
    now = {m.id: m for m in memories.latest(decision.connection, decision.owner)}
    kept = [now[source.id] for source in given if isinstance(source, Memory)]
    new = Memory(
        *(new_id(), text, proposal.kind, status, decision.at, proposal.said_at),
        confidence=min(CONFIDENCE[status], proposal.confidence),
        importance=proposal.importance,
        suggested_by=proposal.suggested_by,
    )
    if proposal.type == "connection":
        twins = (m for m in now.values() if m.is_current and alike(m.text, text))
        return _keep(decision, next(twins, new), given, kept, reason)
    old = now.get(proposal.memory_id or "")
    if old and proposal.successor_id:
        return _merge(decision, proposal, old, now[proposal.successor_id], reason)
    quoted = [memory for memory in kept if memory is not old]
    spans = [*proposal.quotes, *(span for m in quoted for span in _said(decision, m))]
    new = write(decision, new, "accept", reason or "Put together from what you said.", spans)
    evidence.rest_on(decision.connection, decision.owner, new, quoted, "supports")
    # A hypothesis takes no belief's place.
    for memory in kept if status == "durable" else []:
        if memory.kind == "project_state":
            revision.supersede(decision, memory, new, f"#{new.number} is the fresher state.")
    return new


def _keep(
    decision: Decision, memory: Memory, given: list[Statement], kept: list[Memory], reason: str
) -> Memory:
    """Keep an idea. One that was reopened may be a memory already, and gains the new sources."""
    spans = [replace(source, role="suggests") for source in given if isinstance(source, Evidence)]
    if memory.version:
        evidence.attach(decision.connection, decision.owner, memory, spans)
    else:
        named = f", from {' and '.join(f'#{m.number}' for m in kept)}" if kept else ""
        reason = reason or f"Curiosity suggested it{named}. Accepted at review."
        memory = write(decision, memory, "accept", reason, spans)
    evidence.rest_on(decision.connection, decision.owner, memory, kept, "suggests")
    return memory


def _merge(decision: Decision, proposal: Proposal, old: Memory, new: Memory, reason: str) -> Memory:
    if proposal.type == "merge":
        # Otherwise the places that said the old one would count as outdated.
        evidence.attach(decision.connection, decision.owner, new, _said(decision, old))
    how = "says the same" if proposal.type == "merge" else "is the fresher state"
    revision.supersede(decision, old, new, reason or f"#{new.number} {how}.")
    return new


def _said(decision: Decision, memory: Memory) -> list[Evidence]:
    return [span for span in carried(decision, memory) if span.role == "supports"]


def _take_up(
    decision: Decision, proposal: Proposal, choice: Choice, text: str, reason: str
) -> Memory:
    if not SourceCheck(decision.connection, decision.owner).bears(proposal):
        raise ConflictError(
            f"Proposal {proposal.number} rests on something that has been changed or hidden "
            "since. Reject it, or leave it."
        )
    status: StartingStatus = "hypothesis" if choice == "hypothesis" else proposal.status
    return _accept_idea(decision, proposal, text, status, reason)


def _between_memories(
    decision: Decision, proposal: Proposal, choice: Choice, reason: str
) -> Memory:
    old = chains.revised_by(decision.connection, decision.owner, proposal)
    new = memories.get(decision.connection, decision.owner, proposal.successor_id or "")
    is_gone = isinstance(old, Memory) and (not old.is_current or old.id == proposal.successor_id)
    if old is None or new is None or is_gone or not new.is_current:
        raise ConflictError("One of the two has been changed since. Reject this proposal.")
    if choice == "dispute":
        return revision.dispute(decision, old, new, carried(decision, new))
    revision.supersede(decision, old, new, reason or f"#{new.number} took its place at review.")
    return new


def _promote(
    decision: Decision, proposal: Proposal, choice: Choice, text: str, reason: str
) -> Memory:
    connection, owner = decision.connection, decision.owner
    for name in proposal.things:
        if holds(text, name):
            edge_store.thing_named(connection, owner, name)
    status: StartingStatus = "hypothesis" if choice == "hypothesis" else proposal.status
    old = chains.revised_by(connection, owner, proposal)
    # A hypothesis takes no belief's place, and what was retired meanwhile has none to take.
    if choice == "hypothesis" or (isinstance(old, Memory) and not old.is_current):
        old = None
    reason = reason or _reason(proposal, choice)
    if choice == "edit" and _goes_against(proposal, text):
        return _put_right(decision, proposal, old, text, reason)
    if old and choice != "dispute":
        change = revision.Change(
            text,
            reason,
            proposal.verdict or "contradicts",
            proposal.quotes,
            [span for span in proposal.evidence if span.role == "outdates"],
            status,
            proposal.valid_from,
            proposal.valid_to,
            proposal.text,
        )
        return revision.correct(decision, old, change)
    if not old and (twin := _worded(decision, text)):
        evidence.attach(connection, owner, twin, proposal.quotes)
        return twin
    memory = _memory(decision, proposal, text, status)
    if old:
        return revision.dispute(decision, old, memory, proposal.quotes)
    return write(decision, memory, "accept", reason, proposal.quotes)


def _goes_against(proposal: Proposal, text: str) -> bool:
    """Whether the edit has another value than the owner's sentence, not just other words."""
    if proposal.suggested_by or not proposal.quotes:
        return False
    said = subject(" ".join(quote.text for quote in proposal.quotes))
    dropped, added = subject(proposal.text) & said - subject(text), subject(text) - said
    is_turned = is_negated(text) != is_negated(proposal.text) and subject(text) >= subject(
        proposal.text
    )
    return bool(dropped and added) or is_turned


def _put_right(
    decision: Decision, proposal: Proposal, old: revision.Target | None, text: str, reason: str
) -> Memory:
    """Keep the edit as a correction of the owner's sentence, which is no evidence for it."""
    outdated = [span for span in proposal.evidence if span.role == "outdates"]
    twin = None if old else _worded(decision, text)
    if old is None:
        said = _memory(
            decision, proposal, without_lead_in(proposal.quotes[-1].text), proposal.status
        )
        # Its dates were read from words that are now put right.
        said = replace(said, valid_from=None, valid_to=None)
        old = write(decision, said, "adopt", "Said in a chat.", proposal.quotes)
    if twin:
        revision.supersede(decision, old, twin, reason)
        return twin
    verdict: Verdict = "replaces" if proposal.verdict == "replaces" else "contradicts"
    change = revision.Change(
        text, reason, verdict, (), [*outdated, *proposal.quotes], proposal.status
    )
    return revision.correct(decision, old, replace(change, proposed=proposal.text))


def _worded(decision: Decision, text: str) -> Memory | None:
    kept = memories.latest(decision.connection, decision.owner)
    return next((m for m in kept if m.is_current and alike(m.text, text)), None)


def _memory(decision: Decision, proposal: Proposal, text: str, status: StartingStatus) -> Memory:
    return Memory(
        *(new_id(), text, proposal.kind, status, decision.at, proposal.said_at),
        valid_from=proposal.valid_from,
        valid_to=proposal.valid_to,
        confidence=CONFIDENCE[status],
        importance=proposal.importance,
        topics=proposal.topics,
        suggested_by=proposal.suggested_by,
    )


def _reason(proposal: Proposal, choice: Choice) -> str:
    done = {"edit": "Edited and accepted", "hypothesis": "Kept as a hypothesis"}.get(choice)
    if proposal.process not in ("rule", "distil"):
        cause = "A model suggested it."
    elif proposal.verdict in CONFLICTS:
        cause = (
            "Corrected in a chat."
            if proposal.process == "rule"
            else "A later message said otherwise."
        )
    else:
        cause = "Said in a chat."
    return f"{cause} {done or 'Accepted'} at review. {proposal.note}".strip()
