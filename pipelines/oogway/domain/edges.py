"""Typed, directed links. Nearness of vectors is never one."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

Relation = Literal[
    "cooccurs", "synonym", "antonym", "entails", "evokes", "refers_to", "supports", "contradicts",
    "quotes", "hyperlink", "derives_from", "initiates", "stabilizes", "closes", "revises",
    "supersedes",
]  # fmt: skip
NodeType = Literal["memory", "turn", "thing"]
# `fact` is for a link that is read off the record, and so needs no review.
EdgeState = Literal["proposed", "promoted", "rejected", "superseded", "retired", "fact"]


@dataclass(frozen=True)
class Node:
    """The name of a memory, a turn or a thing, which may be an end of a link."""

    type: NodeType
    id: str
    # Only for a turn.
    chat_id: str | None = None


@dataclass(frozen=True)
class Edge:
    """One assertion of a link. Several may compete."""

    source: Node
    relation: Relation
    target: Node
    state: EdgeState = "fact"
    confidence: float = 1.0
    evidence: tuple[Node, ...] = ()
    # Ids of other edges.
    supersedes: str | None = None
    disputes: str | None = None
    id: str = ""
    # Who first asserted it, through what, and when.
    actor: str | None = None
    process: str | None = None
    at: datetime | None = None

    def other_end(self, node: Node) -> Node:
        return self.target if self.source == node else self.source
