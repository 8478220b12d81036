"""Memories and the evidence for them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from oogway.domain.archive import TurnVersion

Kind = Literal[
    "fact", "rule", "plan", "preference", "identity", "event", "decision", "project_state"
]
StartingStatus = Literal["durable", "established", "hypothesis", "speculation"]
Status = Literal[StartingStatus, "disputed", "superseded", "retired"]


@dataclass(frozen=True)
class Evidence:
    """A span of a turn, in characters."""

    turn: TurnVersion
    said_at: datetime
    start: int
    end: int


@dataclass(frozen=True)
class Version:
    number: int
    text: str
    at: datetime
    reason: str


@dataclass(frozen=True)
class Memory:
    id: str
    text: str
    kind: Kind
    status: Status
    at: datetime
