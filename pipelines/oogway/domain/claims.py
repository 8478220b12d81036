"""Claims: what a model reads in a turn. None of it has any authority."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from oogway.domain.memory import Kind, StartingStatus

Mode = Literal["logical", "philosophical", "emotional", "structural", "unsure"]
# How a new statement stands to an older one. `replaces`: the old one was true, and no longer is.
Verdict = Literal["same", "refines", "contradicts", "replaces", "unrelated"]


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
