"""The frozen data that the thinking is given, and the candidates that it picks from them."""

import hashlib
from dataclasses import dataclass
from datetime import datetime, tzinfo
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from oogway.domain.edges import Edge, Node
from oogway.domain.memory import Memory
from oogway.domain.proposals import Proposal, Route, Statement, node_of
from oogway.language import topics
from oogway.language.comparison import ParsedStatement
from oogway.language.wording import certainty

Matrix = NDArray[np.float32]


@dataclass(frozen=True)
class Note:
    """One statement of the owner's."""

    source: Statement
    # When Oogway learnt of it. An import arrives long after its words were said.
    known_at: datetime
    # It has been given to a model for an answer.
    was_supplied: bool = False
    # It is one side of an open conflict.
    is_contested: bool = False
    # A state that an earlier pass put together. It can be renewed, but is evidence of nothing.
    is_derived: bool = False

    @property
    def text(self) -> str:
        return self.source.text

    @property
    def at(self) -> datetime:
        return self.source.said_at

    @property
    def memory(self) -> Memory | None:
        return self.source if isinstance(self.source, Memory) else None

    @cached_property
    def node(self) -> Node:
        return node_of(self.source)

    @cached_property
    def key(self) -> str:
        """A key made of ids alone, so that it is the same in any store that imports it."""
        source = self.source
        if isinstance(source, Memory):
            return repr((source.id, source.version))
        return repr((source.turn.chat_id, source.turn.turn_id, source.turn.version, source.start))

    @cached_property
    def words(self) -> frozenset[str]:
        return topics.topic_terms(self.text)

    @cached_property
    def shape(self) -> ParsedStatement:
        return ParsedStatement.of(self.text)

    @cached_property
    def is_unsure(self) -> bool:
        is_marked = self.memory and self.memory.status not in ("durable", "established")
        return bool(is_marked) or certainty(self.text) != "durable"


@dataclass(frozen=True)
class EarlierProposal:
    """A proposal that was made before, with the statements that it cited."""

    proposal: Proposal
    sources: tuple[Statement, ...]
    # When it was last proposed or decided. None if it is not to be reopened.
    closed_at: datetime | None = None


@dataclass(frozen=True)
class Material:
    """All that one pass knows: the sampled notes, the graph, and what earlier passes did."""

    notes: tuple[Note, ...]
    # For each two notes, about 0 if unrelated and 1 if one could answer the other. NaN if unknown.
    closeness: Matrix
    edges: tuple[Edge, ...]
    things: tuple[tuple[Node, str], ...]
    earlier: tuple[EarlierProposal, ...]
    # The keys of the candidates that are done with.
    seen: frozenset[str]
    seed: int
    now: datetime
    zone: tzinfo


@dataclass(frozen=True)
class CandidateNotes:
    """Notes that may give a proposal, with the route by which they were found."""

    route: Route
    # Oldest first.
    notes: tuple[Note, ...]
    # Rules see a reason for these to belong together. Otherwise there is only a model's word.
    is_firm: bool = True
    # The proposal that the last note would reopen.
    reopens: EarlierProposal | None = None

    @property
    def is_consolidation(self) -> bool:
        return self.route in ("merge", "state")

    @cached_property
    def key(self) -> str:
        kind: str = self.route if self.is_consolidation else "idea"
        kind = self.reopens.proposal.id if self.reopens else kind
        named = repr((kind, sorted(note.key for note in self.notes)))
        return hashlib.sha256(named.encode()).hexdigest()[:32]
