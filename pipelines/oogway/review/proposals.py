"""The queue of proposals, and the check that an idea's sources still stand.

The queue never grows into a debt: what nobody looks at leaves it.
"""

import uuid
from dataclasses import fields, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property

from oogway.domain.errors import ConflictError
from oogway.domain.items import Item, Scored
from oogway.domain.memory import Evidence, Memory
from oogway.domain.proposals import CONFLICTS, Draft, Grounds, Proposal, Statement
from oogway.language.phrases import ERASED
from oogway.language.similarity import alike
from oogway.recall import chains
from oogway.recall.companions import Companions
from oogway.review.decisions import Decision
from oogway.store import chats, evidence, memories, proposals, turns
from oogway.store.database import Connection

WAITS = timedelta(days=14)
LATER = timedelta(days=3)
_NOT_FACTS = ("id", "number", "text", "note", "topics", "things", "evidence", "grounds")


class SourceCheck:
    """The check that the owner still stands by an idea's sources.

    Its answer is never stored, so that undoing a change brings an idea back.
    """

    def __init__(self, connection: Connection, owner: str) -> None:
        self._of = (connection, owner)

    def bears(self, draft: Draft) -> bool:
        if not draft.is_idea:
            return True
        sources = sources_of(*self._of, draft)
        # An import may have brought it without its sources.
        is_whole = draft.grounds and len(sources) >= (1 if draft.type == "state" else 2)
        return bool(is_whole) and all(map(self.stands, sources))

    def stands(self, statement: Statement) -> bool:
        is_there = (
            self._is_held(statement)
            if isinstance(statement, Memory)
            else self._is_in_recall(statement)
        )
        return is_there and ERASED not in statement.text and not self.is_corrected(statement)

    def is_corrected(self, statement: Statement) -> bool:
        """Recall would not give it to a model without a correction."""
        *brought, own = self._group(statement)
        if own.flag in ("outdated", "withdrawn"):
            return True
        is_the_correction = own.flag == "correction"
        return not is_the_correction and any(item.flag == "correction" for item in brought)

    def is_contested(self, statement: Statement) -> bool:
        return self._group(statement)[-1].flag == "conflict"

    def _group(self, statement: Statement) -> list[Item]:
        text, at = statement.text, statement.said_at
        if isinstance(statement, Memory):
            item = Item("memory", statement.id, text, at, statement.version)
        else:
            turn = statement.turn
            item = Item("turn", turn.turn_id, text, at, turn.version, statement.start, turn.chat_id)
        return [scored.item for scored in self._companions.group(Scored(item, 0))]

    def _is_held(self, memory: Memory) -> bool:
        now = memories.get(*self._of, memory.id)
        return now is not None and now.is_current and now.text == memory.text

    def _is_in_recall(self, span: Evidence) -> bool:
        turn = turns.find(*self._of, [span.turn.chat_id], span.turn.turn_id)
        if turn is None or turn.ref != span.turn or span.turn.chat_id in self._hidden:
            return False
        gone = (quote for quote, _ in evidence.withdrawn(*self._of, span.turn))
        is_withdrawn = any(quote in span.text or span.text in quote for quote in gone)
        return turn.on_branch and turn.text[span.start : span.end] == span.text and not is_withdrawn

    @cached_property
    def _companions(self) -> Companions:
        return Companions(*self._of)

    @cached_property
    def _hidden(self) -> set[str]:
        return set(chats.hidden(*self._of))


def sources_of(connection: Connection, owner: str, draft: Draft) -> list[Statement]:
    """The sources of an idea as they were when it was proposed, oldest first."""
    kept = [
        version
        for id, number in (draft.grounds.memories if draft.grounds else ())
        for version in memories.versions(connection, owner, id)[number - 1 : number]
    ]
    found: list[Statement] = [*kept, *draft.quotes]
    return sorted(found, key=lambda source: source.said_at)


def propose(decision: Decision, draft: Draft) -> Proposal:
    """File a proposal. If the same is waiting already, that one only gains the evidence."""
    connection, owner = decision.connection, decision.owner
    if draft.grounds:
        # Curiosity has its own rules on repeats, by which a rejected idea may come back.
        grounds = _without_secrets(decision, draft.grounds)
        draft = replace(draft, text=decision.statement(draft.text), grounds=grounds)
    elif draft.type != "edge":
        draft = replace(draft, text=decision.statement(draft.text))
        _refuse_the_settled(connection, owner, draft)
        for twin in proposals.waiting(connection, owner):
            same = ("type", "memory_id", "suggested_by")
            if _is_twin(twin, draft) and all(getattr(twin, n) == getattr(draft, n) for n in same):
                return merge(decision, twin, draft.quotes)
    draft = replace(draft, topics=_names(decision, draft.topics), note=decision.remark(draft.note))
    draft = replace(draft, things=_names(decision, draft.things))
    proposal = Proposal(
        **vars(draft),
        id=str(uuid.uuid4()),
        process=decision.process,
        due=decision.at,
        expires=decision.at + WAITS,
    )
    proposals.add_text(connection, owner, proposal)
    proposals.attach(connection, owner, proposal.id, proposal.evidence)
    return replace(proposal, number=put(decision, proposal, "propose"))


def merge(decision: Decision, proposal: Proposal, quotes: list[Evidence]) -> Proposal:
    new = [quote for quote in quotes if not any(map(quote.overlaps, proposal.evidence))]
    proposals.attach(decision.connection, decision.owner, proposal.id, new)
    return replace(proposal, evidence=(*proposal.evidence, *new))


def put(decision: Decision, proposal: Proposal, action: str) -> int:
    facts = {
        f.name: getattr(proposal, f.name) for f in fields(proposal) if f.name not in _NOT_FACTS
    }
    return decision.record(action, "proposal", proposal.id, facts).seq


def queue(connection: Connection, owner: str) -> list[Proposal]:
    """The pending ones, the most useful first. Age and repetition count for nothing."""
    standing = filter(SourceCheck(connection, owner).bears, proposals.waiting(connection, owner))
    return sorted(standing, key=_usefulness, reverse=True)


def due(connection: Connection, owner: str) -> list[Proposal]:
    """The queue without what the owner has put off, or what a revision in it would change."""
    now, waiting = datetime.now(UTC), queue(connection, owner)
    outdated = [proposal.outdated for proposal in waiting if proposal.outdated]
    return [
        proposal
        for proposal in waiting
        if proposal.due <= now
        and not (
            proposal.type == "memory"
            and any(q.overlaps(o) for q in proposal.quotes for o in outdated)
        )
    ]


def overtake(decision: Decision, memory: Memory, spans: list[Evidence]) -> None:
    """Close the proposals that a decision on this memory and these spans has made pointless.

    An idea is never closed here. It is out of the queue for as long as a source does not stand.
    """
    connection, owner = decision.connection, decision.owner
    twins = [p for p in proposals.waiting(connection, owner) if alike(p.text, memory.text)]
    near = [*twins, *proposals.revising(connection, owner, memory.id)]
    for turn in {span.turn for span in spans}:
        near += proposals.on_turn(connection, owner, turn.chat_id, turn.turn_id)
    near = [proposal for proposal in near if not proposal.is_idea]
    for proposal in {p.id: p for p in near if p.state == "pending" and p.type != "edge"}.values():
        old = chains.revised_by(connection, owner, proposal)
        is_stale = (
            proposal.successor_id == memory.id
            or (proposal in twins and proposal.type == "memory")
            or (
                isinstance(old, Memory)
                and old.id == memory.id
                and (not memory.is_current or proposal.said_at <= memory.said_at)
            )
        )
        if is_stale or any(quote.overlaps(span) for quote in proposal.quotes for span in spans):
            put(decision, replace(proposal, state="overtaken"), "overtake")


def _usefulness(proposal: Proposal) -> tuple[bool, bool, float, int]:
    weight = round(proposal.importance * proposal.confidence, 3)
    return proposal.verdict in CONFLICTS, not proposal.is_idea, weight, proposal.number


def _without_secrets(decision: Decision, grounds: Grounds) -> Grounds:
    support, doubt, falsifier = map(decision.statement, grounds.texts[:3])
    cues = tuple(cue for cue in grounds.cues if decision.remark(cue) == cue)
    return replace(grounds, support=support, doubt=doubt, falsifier=falsifier, cues=cues)


def _refuse_the_settled(connection: Connection, owner: str, draft: Draft) -> None:
    for rejected in proposals.rejected(connection, owner):
        if _is_twin(rejected, draft):
            raise ConflictError("The owner has rejected this already. Do not propose it again.")
    for memory in [] if draft.successor_id else memories.latest(connection, owner):
        is_news = not memory.is_current and draft.quotes and draft.said_at > memory.at
        if alike(memory.text, draft.text) and not is_news:
            raise ConflictError(
                f"Memory #{memory.number} says this already, and is {memory.status}. "
                "There is no need to propose it."
            )


def _is_twin(proposal: Proposal, draft: Draft) -> bool:
    if proposal.type == "edge" or proposal.successor_id != draft.successor_id:
        return False
    # What the owner says is no repeat of an idea, even in the same words.
    if proposal.is_idea and not draft.suggested_by:
        return False
    return alike(proposal.text, draft.text)


def _names(decision: Decision, names: tuple[str, ...]) -> tuple[str, ...]:
    clean = dict.fromkeys(decision.remark(name) for name in names)
    return tuple(name for name in clean if name and ERASED not in name)
