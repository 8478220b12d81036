"""The types of reference: chunks of the owner's documents, and tables in other databases."""

from dataclasses import dataclass, field
from datetime import datetime

from oogway.domain.vectors import Space

DEFAULT_COLLECTION = "general"


@dataclass(frozen=True)
class Chunk:
    """A stretch of a document's text, and where it stands."""

    text: str
    # In characters, from the beginning of the page or line if there is one.
    start: int = 0
    heading: str | None = None
    page: int | None = None
    line: int | None = None

    @property
    def with_heading(self) -> str:
        return f"{self.heading or ''}\n{self.text}"


@dataclass(frozen=True)
class Layout:
    """Where an attached table keeps what. Names are SQL, as that database itself spells them."""

    table: str
    text: str
    key: str
    vector: str
    index: str
    operator_class: str
    # What the index orders by: `indexed operator question::question_type`.
    indexed: str
    operator: str
    question_type: str
    # The schema of pgvector.
    extension: str
    # Of a partial index.
    condition: str | None = None
    # Provenance. `document` gives an array of a path and a title.
    document: str | None = None
    page: str | None = None
    sequence: str | None = None


@dataclass(frozen=True)
class Library:
    """A table of chunks in another database, and the embedder that made its vectors."""

    name: str
    url: str = field(repr=False)
    layout: Layout
    space: Space
    # Some programs fill a vector up with zeros, so these can be more than the embedder gives.
    dimensions: int
    # The usual length of its vectors.
    vector_length: float
    timeout_seconds: float
    attached_at: datetime
