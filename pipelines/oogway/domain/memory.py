"""Memories and the evidence for them."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from oogway.domain.archive import TurnVersion

Kind = Literal[
    "fact", "rule", "plan", "preference", "identity", "event", "decision", "project_state"
]
StartingStatus = Literal["durable", "established", "hypothesis", "speculation"]
Status = Literal[StartingStatus, "disputed", "superseded", "retired"]
# What a version does to a span: rests on it, corrects it, or takes it out of recall. An idea is
# only suggested by its spans, which do not say it.
EvidenceRole = Literal["supports", "outdates", "withdraws", "suggests"]

CONFIDENCE: dict[Status, float] = {
    "established": 1.0,
    "durable": 0.9,
    "hypothesis": 0.5,
    "disputed": 0.5,
    "speculation": 0.25,
}


@dataclass(frozen=True)
class Evidence:
    """A span of a turn, in characters."""

    turn: TurnVersion
    said_at: datetime
    start: int
    end: int
    text: str = ""
    role: EvidenceRole = "supports"

    def overlaps(self, other: "Evidence") -> bool:
        return self.turn == other.turn and self.start < other.end and other.start < self.end

    def part(self, start: int, end: int) -> "Evidence":
        """A part of the span, by offsets into its text."""
        text = self.text[start:end]
        return replace(self, start=self.start + start, end=self.start + end, text=text)


@dataclass(frozen=True)
class Version:
    """One version of the identity."""

    number: int
    text: str
    at: datetime
    reason: str


@dataclass(frozen=True)
class Memory:
    """One version of a memory."""

    id: str
    text: str
    kind: Kind
    status: Status
    # When it came to be believed, when its words were said, and when it was true.
    at: datetime
    said_at: datetime
    valid_from: datetime | None = None
    valid_to: datetime | None = None
    confidence: float = CONFIDENCE["durable"]
    # Unless told otherwise: the owner took the trouble to ask for it.
    importance: float = 0.8
    topics: tuple[str, ...] = ()
    suggested_by: Literal["assistant"] | None = None
    superseded_by: str | None = None
    # What the owner calls it: the place of its first entry in the ledger.
    number: int = 0
    version: int = 0
    action: str = "assert"
    process: str = ""
    reason: str = ""
    undone: bool = False

    @property
    def is_current(self) -> bool:
        return self.status not in ("superseded", "retired")
