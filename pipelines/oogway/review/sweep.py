"""The steps of one erasure, and the tally of what they take."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial

from oogway.domain.archive import ChatState, TurnVersion
from oogway.domain.edges import Node
from oogway.domain.ideas import node_of
from oogway.domain.likeness import subject
from oogway.domain.memory import Evidence, Memory
from oogway.domain.phrases import ERASED, Span, merged, occurrences
from oogway.domain.proposals import Proposal
from oogway.recall import chains
from oogway.review import chats, revision, sources
from oogway.review.decisions import Decision
from oogway.store import (
    attached,
    curiosity_erasing,
    curiosity_grounds,
    edges,
    erasing,
    evidence,
    index,
    memories,
    probe_erasing,
    proposals,
    reflections,
    scaffold_erasing,
    turns,
)
from oogway.store.reflections import Reflection

# A shorter sentence is cut where it stands, but is too common to be looked for everywhere.
LEAST_TELLING_WORDS = 3
_MOST_SAMPLES = 12
_UNOPPOSED = "What it was in dispute with was erased."
_UNFOUNDED = "What gave rise to it was erased."


@dataclass
class Tally:
    """How many of each kind of thing, and the words of the first few."""

    counts: Counter[str] = field(default_factory=Counter)
    samples: list[str] = field(default_factory=list)
    unshown: int = 0

    def sample(self, text: str) -> None:
        if text in (*self.samples, ERASED):
            return
        if len(self.samples) < _MOST_SAMPLES:
            self.samples.append(text)
        else:
            self.unshown += 1


class Sweep:
    def __init__(self, decision: Decision) -> None:
        self.decision, self.connection, self.owner = decision, decision.connection, decision.owner
        self.tally = Tally()
        self.gone: set[Node] = set()
        self._cut: set[Node] = set()
        self._to_index: set[TurnVersion] = set()

    def resting_on(self, test: Callable[[Evidence], bool]) -> list[Memory]:
        """The versions whose words have no support but spans that pass the test."""
        connection, owner = self.connection, self.owner
        ids = [memory.id for memory in memories.latest(connection, owner)]
        found = []
        for (id, number), spans in evidence.of_memories(connection, owner, ids).items():
            support = [span for span in spans if span.role == "supports"]
            if lost := list(filter(test, support)):
                version = memories.versions(connection, owner, id)[number - 1]
                rest = [span for span in support if span not in lost]
                if not rest or _is_partly_from(version, lost, rest):
                    found.append(version)
        return found

    def holds_nothing_back(self, memory: Memory) -> bool:
        """If it corrects or withdraws something, then taking it alone would let that return."""
        line = chains.behind(self.connection, self.owner, memory)
        return len({v.text for v in line}) <= 1 and (memory.is_current or len(line) <= 1)

    def cut_turn(
        self, turn: TurnVersion, find: Callable[[str], list[Span]], shown: list[str]
    ) -> None:
        erasing.cut_turn(self.connection, self.owner, turn, find)
        self.note_cut(turn)
        for text in shown:
            self.tally.sample(text)

    def cut_out(self, spans: Iterable[Evidence]) -> None:
        quotes: dict[TurnVersion, list[str]] = {}
        for span in spans:
            quotes.setdefault(span.turn, []).append(span.text)
        for turn, texts in quotes.items():
            self.cut_turn(turn, partial(_places, texts), texts)

    def note_cut(self, turn: TurnVersion) -> None:
        self._to_index.add(turn)
        self._cut.add(Node("turn", turn.turn_id, turn.chat_id))

    def drop_memory(self, memory: Memory) -> None:
        if (node := Node("memory", memory.id)) in self.gone:
            return
        for spans in evidence.of_memories(self.connection, self.owner, [memory.id]).values():
            self._to_index.update(span.turn for span in spans if span.role == "withdraws")
        erasing.memory(self.connection, self.owner, memory.id)
        self.decision.record("erase", "memory", memory.id, {})
        self.gone.add(node)
        self.tally.counts["memory"] += 1
        self.tally.sample(memory.text)

    def take_wordings(self, id: str, wordings: set[str], reason: str) -> None:
        """A memory with a history keeps its other versions, and what it held back stays back."""
        connection, owner = self.connection, self.owner
        memory = memories.versions(connection, owner, id)[-1]
        if self.holds_nothing_back(memory):
            self.drop_memory(memory)
            return
        if memory.text in wordings and memory.is_current:
            revision.retire(self.decision, memory, reason)
        for text in wordings:
            erasing.wording(connection, owner, id, text)
            self.tally.counts["wording of a memory"] += 1
            self.tally.sample(text)
        index.put(connection, index.of_memory(owner, memories.versions(connection, owner, id)))

    def drop_proposals(self, test: Callable[[Proposal], bool]) -> None:
        for proposal in filter(test, proposals.every(self.connection, self.owner)):
            erasing.row(self.connection, self.owner, "proposal_texts", proposal.id)
            self.decision.record("erase", "proposal", proposal.id, {})
            self.tally.counts["proposal"] += 1
            # One that was reopened only repeats the words of the first.
            if proposal.type == "connection" and not (
                proposal.grounds and proposal.grounds.reopens
            ):
                self._take_back(proposal)

    def drop_reflections(self, test: Callable[[Reflection], bool]) -> None:
        for reflection in filter(test, reflections.every(self.connection, self.owner)):
            erasing.row(self.connection, self.owner, "reflections", reflection.id)
            self.decision.record("erase", "reflection", reflection.id, {})
            self.tally.counts["reflection"] += 1

    def drop_link(self, edge_id: str) -> None:
        self.decision.record("erase", "edge", edge_id, {})
        self.tally.counts["link"] += 1

    def drop_chat(self, chat_id: str) -> None:
        self.gone.update(turn.node for turn in turns.of_chat(self.connection, self.owner, chat_id))
        erasing.chat(self.connection, self.owner, chat_id)
        chats.put(self.decision, chat_id, ChatState(presence="erased"), "erase")
        self.tally.counts["chat"] += 1

    def finish(self, scope: str) -> None:
        """Take what hung on the things that are gone, and leave the record."""
        connection, owner = self.connection, self.owner
        self.drop_proposals(self._has_lost_a_source)
        self._drop_links()
        # They show what was asked about, and may hold the very words.
        attached.drop_excerpts(connection, owner)
        lost = self.gone | self._cut
        for of in (curiosity_erasing, probe_erasing, scaffold_erasing):
            self.tally.counts += of.sweep(connection, owner, lost, everything=scope == "owner")
        for turn in self._to_index:
            if stored := turns.find(connection, owner, [turn.chat_id], turn.turn_id):
                index.put(connection, index.of_turn(connection, owner, stored))
        messages = self._cut | {node for node in self.gone if node.type == "turn"}
        self.tally.counts = Counter(message=len(messages)) + self.tally.counts
        facts = {"scope": scope, **self.tally.counts}
        self.decision.record("erase", "erasure", self.decision.id, facts)

    def _has_lost_a_source(self, proposal: Proposal) -> bool:
        if proposal.grounds is None:
            return False
        return any(Node("memory", id) in self.gone for id, _ in proposal.grounds.memories) or any(
            node_of(source) in self.gone or ERASED in source.text
            for source in sources.of(self.connection, self.owner, proposal)
        )

    def _take_back(self, idea: Proposal) -> None:
        """An idea is made of its sources' words, also once it has been accepted."""
        for id in curiosity_grounds.memories_worded(self.connection, self.owner, idea.text):
            self.take_wordings(id, {idea.text}, _UNFOUNDED)

    def _drop_links(self) -> None:
        connection, owner = self.connection, self.owner
        every = edges.every(connection, owner)
        doomed = {edge.id for edge in every if self.gone & {edge.source, edge.target}}
        lost = {node.id for node in self.gone if node.type == "memory"}
        self.drop_proposals(
            lambda p: p.edge_id in doomed or not lost.isdisjoint([p.memory_id, p.successor_id])
        )
        for edge_id in doomed:
            self.drop_link(edge_id)
        for edge in every:
            if edge.id in doomed and edge.relation == "contradicts":
                for end in {edge.source, edge.target} - self.gone:
                    revision.reinstate(self.decision, end.id, _UNOPPOSED)
        kept = "\n".join(memory.text for memory in memories.latest(connection, owner))
        used = {node for e in every if e.id not in doomed for node in (e.source, e.target)}
        used.update(edges.things_in(connection, owner, kept))
        for thing in edges.things(connection, owner).keys() - (used - self.gone):
            erasing.row(connection, owner, "things", thing.id)


def _is_partly_from(version: Memory, lost: list[Evidence], rest: list[Evidence]) -> bool:
    """A current state may be put together from several sentences."""
    elsewhere = frozenset().union(*(subject(span.text) for span in rest))
    return version.kind == "project_state" and any(
        subject(span.text) <= subject(version.text) and subject(span.text) - elsewhere
        for span in lost
    )


def _places(quotes: list[str], text: str) -> list[Span]:
    return merged(span for quote in quotes for span in occurrences(text, quote))
