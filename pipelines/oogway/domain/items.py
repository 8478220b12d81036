"""What can be put before a model: remembered items and reference passages."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from oogway.domain.archive import Origin, Role
from oogway.domain.memory import Status

ItemType = Literal["turn", "memory", "reference"]


@dataclass(frozen=True)
class Item:
    """A passage of a turn, of a memory or of a document, with its provenance."""

    type: ItemType
    id: str
    text: str
    at: datetime
    version: int = 1
    start: int = 0
    # For a memory, the chat of its first evidence.
    chat_id: str | None = None
    origin: Origin | None = None
    role: Role | None = None
    speaker: str | None = None
    status: Status | None = None
    on_branch: bool = True
    path: str | None = None
    heading: str | None = None

    @property
    def key(self) -> str:
        """Names the item among the sources of an answer."""
        return f"oogway:{self.type}:{self.chat_id or ''}:{self.id}:{self.version}:{self.start}"


@dataclass(frozen=True)
class Scored:
    item: Item
    score: float
    features: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Source:
    """An item as one answer was given it. `marker` is the n of its [n]."""

    item: Item
    marker: int
    cited: bool = False
