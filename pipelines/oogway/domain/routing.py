"""What is done with a message before the model sees it, and how sure of that recall is."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from oogway.domain.items import Source

# Answer without notes; supply them; search wider first; or say that nothing is remembered.
Route = Literal["direct", "supply", "wider", "admit"]
Signals = dict[str, float]


@dataclass(frozen=True)
class Routing:
    route: Route
    # The chance that memory holds what the message asks for.
    confidence: float
    # What the confidence was reckoned from.
    signals: Signals = field(default_factory=dict)


@dataclass(frozen=True)
class Judged:
    """A confidence that has met the facts."""

    at: datetime
    confidence: float
    signals: Signals
    held: bool
    source: Literal["probe", "outcome"]


@dataclass(frozen=True)
class Rehearsal:
    """The prompt that a question would get. Nothing was written."""

    messages: list[dict[str, object]]
    sources: list[Source]
    num_ctx: int
    notices: list[str]
    # None with memory off, and where nothing was searched for.
    routing: Routing | None
