"""Proposals, and what they are made from: the claims read in a turn, and the grounds of an idea.

None of it has any authority until the owner reviews it.
"""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from oogway.domain.edges import Node
from oogway.domain.memory import Evidence, Kind, Memory, StartingStatus

Mode = Literal["logical", "philosophical", "emotional", "structural", "unsure"]
# How a new statement stands to an older one. `replaces`: the old one was true, and no longer is.
Verdict = Literal["same", "refines", "contradicts", "replaces", "unrelated"]


IdeaRoute = Literal[
    "similarity", "analogy", "contradiction", "time", "weak_link", "uncertainty", "neglect",
    "chance",
]  # fmt: skip
TidyingRoute = Literal["merge", "state"]
Route = Literal[IdeaRoute, TidyingRoute, "reopening"]
# Something that the owner holds, or only said.
Statement = Memory | Evidence


ProposalType = Literal["memory", "revision", "edge", "connection", "merge", "state"]
# `overtaken`: another decision has dealt with the same words.
ProposalState = Literal["pending", "accepted", "rejected", "overtaken"]
# `lapsed` is never stored. It is what pending becomes with time.
Standing = Literal[ProposalState, "lapsed"]
Choice = Literal["accept", "edit", "hypothesis", "dispute", "reject", "later"]
ReflectionKind = Literal["inner_thought", "curiosity_hook", "evaluation", "memory_write"]


CONFLICTS: tuple[Verdict, ...] = ("contradicts", "replaces")


@dataclass(frozen=True)
class Claim:
    """A statement that might deserve to be a memory."""

    text: str
    # Where its quote stands in the turn, in characters.
    start: int
    end: int
    kind: Kind
    status: StartingStatus
    confidence: float
    importance: float
    topics: tuple[str, ...] = ()
    # The people and things that the quote names, as it spells them.
    things: tuple[str, ...] = ()
    valid_from: datetime | None = None
    valid_to: datetime | None = None


@dataclass(frozen=True)
class Extraction:
    """The claims in one turn, and the manner in which it speaks."""

    mode: Mode
    claims: tuple[Claim, ...]


@dataclass(frozen=True, kw_only=True)
class Grounds:
    """Why curiosity or consolidation proposes an idea, and what would bring it up again."""

    route: Route
    # What speaks for it, what against, and what would show it to be wrong.
    support: str
    doubt: str
    falsifier: str
    # 0 repeats the words of a known statement or idea, and 1 shares none with any.
    novelty: float
    # A new statement with two of these words reopens it.
    cues: tuple[str, ...] = ()
    # The sources that are memories, by id and version. The others are the proposal's quotes.
    memories: tuple[tuple[str, int], ...] = ()
    # The id of the earlier proposal that this one brings back.
    reopens: str | None = None

    @property
    def reopening(self) -> str:
        if not self.cues:
            return "Nothing. It is not proposed again."
        return f"Something new from you with two of these words: {', '.join(self.cues)}."

    @property
    def texts(self) -> tuple[str, ...]:
        return (self.support, self.doubt, self.falsifier, *self.cues)


@dataclass(frozen=True, kw_only=True)
class Draft:
    """A proposal before it is filed."""

    type: ProposalType = "memory"
    text: str
    said_at: datetime
    # Why it is suggested.
    note: str = ""
    kind: Kind = "fact"
    status: StartingStatus = "durable"
    confidence: float = 0.5
    importance: float = 0.5
    topics: tuple[str, ...] = ()
    things: tuple[str, ...] = ()
    valid_from: datetime | None = None
    valid_to: datetime | None = None
    suggested_by: Literal["assistant"] | None = None
    evidence: tuple[Evidence, ...] = ()
    # A revision is of a memory or, without one, of the span that its evidence outdates.
    verdict: Verdict | None = None
    memory_id: str | None = None
    # Set where the new words are a memory already, which would take the old one's place.
    successor_id: str | None = None
    edge_id: str | None = None
    model: str | None = None
    digest: str | None = None
    prompt_version: int | None = None
    grounds: Grounds | None = None

    @property
    def is_idea(self) -> bool:
        """Whether it came of thinking about statements, and so is no reading of any one of them."""
        return self.type in ("connection", "merge", "state")

    @property
    def texts(self) -> tuple[str, ...]:
        """All its texts. If one of them holds an erased phrase, the proposal goes."""
        return (self.text, *(self.grounds.texts if self.grounds else ()))

    @property
    def quotes(self) -> list[Evidence]:
        return [evidence for evidence in self.evidence if evidence.role == "supports"]

    @property
    def outdated(self) -> Evidence | None:
        return next((e for e in self.evidence if e.role == "outdates"), None)


@dataclass(frozen=True, kw_only=True)
class Proposal(Draft):
    """A filed suggestion of a memory, a revision, a link or an idea."""

    id: str
    # What the owner calls it: the place of its first entry in the ledger.
    number: int = 0
    state: ProposalState = "pending"
    process: str
    # It is offered between these two times.
    due: datetime
    expires: datetime

    @property
    def standing(self) -> Standing:
        has_lapsed = self.state == "pending" and self.expires <= datetime.now(UTC)
        return "lapsed" if has_lapsed else self.state


def node_of(statement: Statement) -> Node:
    if isinstance(statement, Memory):
        return Node("memory", statement.id)
    return Node("turn", statement.turn.turn_id, statement.turn.chat_id)
