"""What a model or a rule suggests. It has no authority until the owner reviews it."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from oogway.domain.claims import Verdict
from oogway.domain.ideas import Grounds
from oogway.domain.memory import Evidence, Kind, StartingStatus

ProposalType = Literal["memory", "revision", "edge", "connection", "merge", "state"]
# `overtaken`: another decision has dealt with the same words.
ProposalState = Literal["pending", "accepted", "rejected", "overtaken"]
# `lapsed` is never stored. It is what pending becomes with time.
Standing = Literal[ProposalState, "lapsed"]
Choice = Literal["accept", "edit", "hypothesis", "dispute", "reject", "later"]
ReflectionKind = Literal["inner_thought", "curiosity_hook", "evaluation", "memory_write"]

CONFLICTS: tuple[Verdict, ...] = ("contradicts", "replaces")


@dataclass(frozen=True, kw_only=True)
class Draft:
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
    def is_wondered(self) -> bool:
        """It came of thinking about statements, and so is no reading of any one of them."""
        return self.type in ("connection", "merge", "state")

    @property
    def texts(self) -> tuple[str, ...]:
        """If one of them holds an erased phrase, the proposal goes."""
        return (self.text, *(self.grounds.texts if self.grounds else ()))

    @property
    def quotes(self) -> list[Evidence]:
        return [evidence for evidence in self.evidence if evidence.role == "supports"]

    @property
    def outdated(self) -> Evidence | None:
        return next((e for e in self.evidence if e.role == "outdates"), None)


@dataclass(frozen=True, kw_only=True)
class Proposal(Draft):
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
