"""Vectors, and the space that gives them meaning."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Space:
    """An embedder with its prefixes. Vectors can be compared only within one space."""

    model: str
    digest: str
    query_prefix: str
    passage_prefix: str


@dataclass(frozen=True)
class Scale:
    """The cosines to expect between a question and an unrelated text, or its answer."""

    unrelated: float
    related: float
    # Above 1 for an embedder whose unrelated texts stray less than usual, so that less shows more.
    clarity: float

    @property
    def gap(self) -> float:
        return self.related - self.unrelated

    def closeness(self, cosine: float) -> float:
        """About 0 for an unrelated text and 1 for an answer, whichever the embedder."""
        return (cosine - self.unrelated) / self.gap


@dataclass(frozen=True)
class QueryVector:
    """A question's vector, with what is needed to compare it with others."""

    values: list[float]
    space: Space
    scale: Scale
