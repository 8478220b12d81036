"""What can be put before a model: remembered items and reference passages."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from oogway.domain.archive import ImportedFrom, Origin, Role
from oogway.domain.memory import Status

ItemType = Literal["turn", "memory", "reference"]
# What the reader must know of an item, beyond its status. An `internalised` passage of reference is
# listed under an answer, but left out of its prompt.
Flag = Literal["outdated", "correction", "conflict", "withdrawn", "linked", "later", "internalised"]
# Whether any answer has been given the item yet.
Stage = Literal["hidden", "discovered"]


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
    # Of reference: its place in a document of a collection, or in an attached library.
    path: str | None = None
    heading: str | None = None
    page: int | None = None
    line: int | None = None
    collection: str | None = None
    library: str | None = None
    chunk: str | None = None
    # Of an imported turn.
    imported_from: ImportedFrom | None = field(default=None, compare=False)
    chat_title: str | None = field(default=None, compare=False)
    flag: Flag | None = None
    # A version of a memory that the owner agreed to, as opposed to asked for.
    confirmed: bool = False
    suggested_by: Literal["assistant"] | None = None
    # Why this version was made. Only for a question about how a belief changed.
    reason: str | None = None
    # An answer that cited what it was given, or was given reference.
    secondhand: bool = field(default=False, compare=False)
    # Of a turn. It breaks ties in time.
    arrival: int = field(default=0, compare=False)

    @property
    def moment(self) -> tuple[datetime, int, int, int]:
        """Sorts items in the order in which they were said."""
        return self.at, self.arrival, self.version, self.start

    @property
    def key(self) -> str:
        """Names the item among the sources of an answer."""
        return f"oogway:{self.type}:{self.chat_id or ''}:{self.id}:{self.version}:{self.start}"

    def overlaps(self, other: "Item") -> bool:
        if (self.type, self.id, self.version) != (other.type, other.id, other.version):
            return False
        return self.type == "memory" or (
            self.chat_id == other.chat_id
            and self.start < other.start + len(other.text)
            and other.start < self.start + len(self.text)
        )


@dataclass(frozen=True)
class Scored:
    item: Item
    score: float
    features: dict[str, float] = field(default_factory=dict)
    # The question's words that it has: each by its number, with its share of the question.
    words: dict[int, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Source:
    """An item as one answer was given it. `marker` is the n of its [n]."""

    item: Item
    marker: int
    cited: bool = False

    @property
    def is_in_prompt(self) -> bool:
        return self.item.flag != "internalised"
