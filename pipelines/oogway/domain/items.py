"""The types of what is put before a model: items, their sources, and how recall chose them."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from oogway.domain.archive import ImportedFrom, Origin, Role
from oogway.domain.memory import Status

ItemType = Literal["turn", "memory", "reference"]
# What the reader must know of an item, beyond its status. An `internalised` passage of reference is
# listed under an answer, but left out of its prompt.
Flag = Literal[
    "outdated", "correction", "conflict", "withdrawn", "linked", "later", "pasted", "internalised"
]
# Whether any answer has been given the item yet.
Stage = Literal["hidden", "discovered"]

_KEY = re.compile(r"oogway:(turn|memory|reference):(.*):(\d{1,9}):(\d{1,9})")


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
class SourceKey:
    """The parts of an `Item.key`."""

    type: str
    # Each (chat, id) that it can stand for, since either may hold a colon.
    places: list[tuple[str, str]]
    version: int
    start: int


def parse_key(key: str | None) -> SourceKey | None:
    """Read a key as `Item.key` writes it. None if it is not one of Oogway's."""
    if not (found := _KEY.fullmatch(key or "")):
        return None
    both = found[2]
    places = [(both[: colon.start()], both[colon.end() :]) for colon in re.finditer(":", both)]
    return SourceKey(found[1], places, int(found[3]), int(found[4]))


@dataclass(frozen=True)
class Scored:
    """An item with its score in a ranking, and the features behind the score."""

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
    # The answer has its marker, or draws on its words.
    cited: bool = False
    has_marker: bool = False

    @property
    def is_in_prompt(self) -> bool:
        return self.item.flag != "internalised"


# Answer without notes; supply them; search wider first; or say that nothing is remembered.
Route = Literal["direct", "supply", "wider", "admit"]
Signals = dict[str, float]


@dataclass(frozen=True)
class Routing:
    """What recall decided to do about a message, and how confident it was."""

    route: Route
    # The chance that memory holds what the message asks for.
    confidence: float
    # What the confidence was computed from.
    signals: Signals = field(default_factory=dict)


@dataclass(frozen=True)
class Rehearsal:
    """The prompt that a question would get in a new chat, made without writing anything."""

    messages: list[dict[str, object]]
    sources: list[Source]
    num_ctx: int
    notices: list[str]
    # None with memory off, and where nothing was searched for.
    routing: Routing | None
    portrait: list[Item]
