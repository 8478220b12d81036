"""Vectors, and the space that gives them meaning."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Space:
    """Vectors can be compared only when all of these are equal."""

    model: str
    digest: str
    query_prefix: str
    passage_prefix: str


@dataclass(frozen=True)
class Scale:
    """The cosines to expect between a question and an unrelated text, or its answer."""

    unrelated: float
    related: float

    def closeness(self, cosine: float) -> float:
        """About 0 for an unrelated text and 1 for an answer, whichever the embedder."""
        return (cosine - self.unrelated) / (self.related - self.unrelated)


@dataclass(frozen=True)
class QueryVector:
    values: list[float]
    space: Space
    scale: Scale
