"""The plan of one erasure: all that would go, worked out by reading alone, and then written.

A preview shows the plan and an erasure carries it out, so the two cannot differ.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Literal

from oogway.domain.archive import ChatState, TurnVersion
from oogway.domain.edges import Node
from oogway.domain.memory import Evidence, Memory
from oogway.domain.proposals import Proposal, node_of
from oogway.language.phrases import ERASED, Span, cut, merged, occurrences
from oogway.language.similarity import subject
from oogway.recall import chains
from oogway.review import chats, reflections, revision
from oogway.review.decisions import Decision
from oogway.review.erasure_preview import Tally
from oogway.review.reflections import Reflection
from oogway.store import (
    edges,
    erasure,
    evidence,
    imports,
    index,
    memories,
    proposals,
    records,
    turns,
)
from oogway.store.database import Connection
from oogway.store.erasure import PhraseSearch
from oogway.store.ledger import SubjectType
from oogway.store.records import Loss, Share

Step = Callable[[Decision], object]

# A shorter sentence is cut where it stands, but is too common to be looked for everywhere.
FEWEST_DISTINCTIVE_WORDS = 3
_UNOPPOSED = "What it was in dispute with was erased."
_UNFOUNDED = "What gave rise to it was erased."
# So many turns are indexed one by one, which lets their untouched passages keep their vectors.
_FEW = 200


class Plan:
    """All that one erasure takes. Its methods add to it, and write nothing."""

    def __init__(self, connection: Connection, owner: str) -> None:
        self.connection, self.owner = connection, owner
        self.tally = Tally()
        # Every memory that stays so far, in the words that it will have.
        self.histories: chains.Histories = {}
        for version in memories.every_version(connection, owner):
            self.histories.setdefault(version.id, []).append(version)
        self.evidence = evidence.of_memories(connection, owner, self.histories)
        self._as_stored = {id: versions[-1] for id, versions in self.histories.items()}
        self._lines = chains.lines(self.histories)
        self._proposals = proposals.every(connection, owner)
        # What goes whole, and the turns and memories that stay without some of their words.
        self.gone: set[Node] = set()
        self.changed: set[Node] = set()
        self.changed_identities: set[int] = set()
        self.reworded_memories: set[str] = set()
        self.reworded_proposals: set[str] = set()
        # What is to be written.
        self.cuts: dict[TurnVersion, list[Span]] = {}
        self.steps: list[Step] = []
        self.searches: list[PhraseSearch] = []
        self.phrases: list[str] = []
        self.shares: list[Share] = []
        # Turns that keep their words but are indexed again; and those whose speaker is renamed.
        self.reindexed: set[Node] = set()
        self.renamed: set[Node] = set()
        self._chats: set[str] = set()
        self._dropped: set[tuple[str, str]] = set()

    def then(self, step: Step) -> None:
        self.steps.append(step)

    def proposals(self) -> list[Proposal]:
        """The proposals that stay so far."""
        return [p for p in self._proposals if not self.is_dropped("proposal", p.id)]

    def is_dropped(self, type: str, id: str) -> bool:
        return (type, id) in self._dropped

    def left_of(self, span: Evidence) -> str:
        """The words of a span after the cuts."""
        cuts = self.cuts.get(span.turn, [])
        within = [(a, b) for a, b in cuts if a < span.end and span.start < b]
        return cut(span.text, [(max(a - span.start, 0), b - span.start) for a, b in within])

    def empties(self, span: Evidence) -> bool:
        """Whether the cuts leave nothing of what a span said."""
        return (left := self.left_of(span)) != span.text and not subject(left)

    def resting_on(self, test: Callable[[Evidence], bool]) -> list[Memory]:
        """The versions whose words have no support but spans that pass the test."""
        found = []
        for version in (v for versions in self.histories.values() for v in versions):
            support = [
                s for s in self.evidence[version.id, version.version] if s.role == "supports"
            ]
            if lost := list(filter(test, support)):
                rest = [span for span in support if span not in lost]
                if not rest or _is_partly_from(version, lost, rest):
                    found.append(version)
        return found

    def holds_nothing_back(self, memory: Memory) -> bool:
        """Whether it can go alone. If it corrects or withdraws something, that would return."""
        line = [version for version in self._lines[memory.id] if version.id in self.histories]
        return len({v.text for v in line}) <= 1 and (memory.is_current or len(line) <= 1)

    def cut(self, turn: TurnVersion, text: str, spans: list[Span]) -> None:
        earlier = self.cuts.get(turn)
        self.cuts[turn] = merged([*earlier, *spans]) if earlier else spans
        self.changed.add(Node("turn", turn.turn_id, turn.chat_id))
        if self.cuts[turn] != earlier:
            self.tally.show_cuts("message", text, self.cuts[turn])

    def cut_turn(self, turn: TurnVersion, find: Callable[[str], list[Span]]) -> None:
        """Cut what `find` finds from every wording that the turn has had."""
        node = Node("turn", turn.turn_id, turn.chat_id)
        for version, text in erasure.wordings(self.connection, self.owner, node).items():
            if spans := merged(find(text)):
                self.cut(version, text, spans)

    def cut_out(self, span: Evidence, parts: list[Span] | None = None) -> None:
        """Cut a span from its turn: all of it, or these parts of its text."""
        wanted = parts or [(0, len(span.text))]
        self.cut_turn(
            span.turn,
            lambda text: [
                (at + a, at + b) for at, _ in occurrences(text, span.text) for a, b in wanted
            ],
        )

    def note_cut(self, turn: TurnVersion) -> None:
        """Note a turn whose words the caller has changed."""
        self.changed.add(Node("turn", turn.turn_id, turn.chat_id))

    def drop_memory(self, memory: Memory) -> None:
        if (node := Node("memory", memory.id)) in self.gone:
            return
        for version in self.histories[memory.id]:
            spans = self.evidence[version.id, version.version]
            self.reindexed.update(node_of(span) for span in spans if span.role == "withdraws")
        del self.histories[memory.id]
        self.gone.add(node)
        self.tally.show("memory", memory.text)
        self.then(lambda _: erasure.erase_rows(self.connection, self.owner, "memory", [memory.id]))
        self._record("memory", "memory", [memory.id])

    def reword_memory(self, id: str, reword: Callable[[str], str]) -> None:
        """Note the words that a memory will have. The caller sees to the writing."""
        self.histories[id] = [replace(v, text=reword(v.text)) for v in self.histories[id]]
        self.changed.add(Node("memory", id))

    def take_wordings(self, id: str, wordings: set[str], reason: str) -> None:
        """Erase these wordings of a memory. Its other versions stay, and keep their effect."""
        if id not in self.histories:
            return
        if self.holds_nothing_back(memory := self._as_stored[id]):
            self.drop_memory(memory)
            return

        def take(decision: Decision) -> None:
            now = memories.versions(self.connection, self.owner, id)[-1]
            if now.text in wordings and now.is_current:
                revision.retire(decision, now, reason)
            for text in wordings:
                memories.erase_wording(self.connection, self.owner, id, text)

        self.reword_memory(id, lambda text: ERASED if text in wordings else text)
        self.tally.counts["wording of a memory"] += len(wordings)
        for text in wordings:
            self.tally.show("memory", text)
        self.then(take)

    def drop_proposals(self, test: Callable[[Proposal], bool]) -> None:
        doomed = list(filter(test, self.proposals()))
        self._drop("proposal", [proposal.id for proposal in doomed])
        for proposal in doomed:
            if proposal.text and proposal.state == "pending":
                self.tally.show("proposal", proposal.text)
            # One that was reopened only repeats the words of the first.
            if proposal.type == "connection" and not (
                proposal.grounds and proposal.grounds.reopens
            ):
                self._take_back(proposal)

    def cut_proposal(self, proposal: Proposal, spans: list[Span]) -> None:
        """Cut the spans from a proposal. It goes whole if it says nothing else."""
        rest = cut(proposal.text, spans)
        if proposal.grounds or not subject(rest):
            self.drop_proposals(lambda other: other is proposal)
            return
        self.reworded_proposals.add(proposal.id)
        self.tally.show("proposal", proposal.text, rest)
        self.then(lambda _: proposals.erase_part(self.connection, self.owner, proposal.id, rest))

    def drop_reflections(self, test: Callable[[Reflection], bool]) -> None:
        every = reflections.every(self.connection, self.owner)
        doomed = [r.id for r in every if test(r) and not self.is_dropped("reflection", r.id)]
        self._drop("reflection", doomed)

    def drop_link(self, edge_id: str) -> None:
        self._record("edge", "link", [edge_id])

    def drop_chats(self, ids: list[str]) -> None:
        def take(decision: Decision) -> None:
            erasure.erase_rows(self.connection, self.owner, "chat", ids)
            for id in ids:
                chats.put(decision, id, ChatState(presence="erased"), "erase")

        self.gone.update(erasure.turns_in(self.connection, self.owner, ids))
        self._chats.update(ids)
        self.tally.counts["chat"] += len(ids)
        self.then(take)

    def conclude(self, scope: str) -> None:
        """Add what hangs on the things that go, and count it all."""
        self.drop_proposals(lambda p: bool(p.quotes) and all(map(self.empties, p.quotes)))
        self.drop_proposals(lambda p: p.outdated is not None and self.empties(p.outdated))
        self.drop_proposals(self._has_lost_a_source)
        self._drop_links()
        erasers = [search.eraser for search in self.searches]
        lost = (self.gone | self.changed, self._chats, self.changed_identities)
        loss = Loss(*lost, erasers, self._texts_left, everything=scope == "owner")
        own_ways = [kind.erase for kind in records.kinds() if kind.erase]
        self.shares = [erase(self.connection, self.owner, loss) for erase in own_ways]
        counts = Counter(message=sum(node.type == "turn" for node in loss.nodes))
        counts["cut memory"] = len(self.reworded_memories & self.histories.keys())
        counts["cut proposal"] = sum(p.id in self.reworded_proposals for p in self.proposals())
        self.tally.counts = sum((s.counts for s in self.shares), counts + self.tally.counts)

    def _drop(self, type: Literal["proposal", "reflection"], ids: list[str]) -> None:
        if ids:
            self.then(lambda _: erasure.erase_rows(self.connection, self.owner, type, ids))
            self._record(type, type, ids)

    def _record(self, type: SubjectType, counted_as: str, ids: Iterable[str]) -> None:
        for id in ids:
            self._dropped.add((type, id))
            self.tally.counts[counted_as] += 1
            self.then(partial(Decision.record, action="erase", type=type, id=id, facts={}))

    def _texts_left(self, node: Node) -> list[str]:
        if node.type == "memory":
            return [version.text for version in self.histories.get(node.id, [])]
        said = {} if node in self.gone else erasure.wordings(self.connection, self.owner, node)
        return [cut(text, self.cuts.get(turn, [])) for turn, text in said.items()]

    def _has_lost_a_source(self, idea: Proposal) -> bool:
        """A model worded it, and may have put the erased words in others."""
        if idea.grounds is None:
            return False
        return any(
            Node("memory", id) in self.gone
            or any(ERASED in v.text for v in self.histories.get(id, [])[number - 1 : number])
            for id, number in idea.grounds.memories
        ) or any(node_of(s) in self.gone or ERASED in self.left_of(s) for s in idea.quotes)

    def _take_back(self, idea: Proposal) -> None:
        """An idea is made of its sources' words, also once it has been accepted."""
        for id in memories.suggested_as(self.connection, self.owner, idea.text):
            self.take_wordings(id, {idea.text}, _UNFOUNDED)

    def _drop_links(self) -> None:
        connection, owner = self.connection, self.owner
        every = [e for e in edges.every(connection, owner) if not self.is_dropped("edge", e.id)]
        doomed = {edge.id: edge for edge in every if self.gone & {edge.source, edge.target}}
        lost = {node.id for node in self.gone if node.type == "memory"}
        self.drop_proposals(
            lambda p: p.edge_id in doomed or not lost.isdisjoint([p.memory_id, p.successor_id])
        )
        self._record("edge", "link", doomed)
        for edge in (edge for edge in doomed.values() if edge.relation == "contradicts"):
            for end in {edge.source, edge.target} - self.gone:
                self.then(partial(revision.reinstate, memory_id=end.id, reason=_UNOPPOSED))
        kept = "\n".join(versions[-1].text for versions in self.histories.values())
        used = {node for e in every if e.id not in doomed for node in (e.source, e.target)}
        used.update(edges.things_in(connection, owner, kept))
        unused = [thing.id for thing in edges.things(connection, owner).keys() - (used - self.gone)]
        self.then(lambda _: erasure.erase_rows(connection, owner, "thing", unused))


class EagerPlan(Plan):
    """A plan that drops things at once, for a caller who works on the store between its steps.

    Words are still cut only by `finish`.
    """

    def __init__(self, decision: Decision) -> None:
        super().__init__(decision.connection, decision.owner)
        self.decision = decision

    def then(self, step: Step) -> None:
        step(self.decision)

    def finish(self, scope: str) -> None:
        self.conclude(scope)
        carry_out(self, self.decision, scope)


def carry_out(plan: Plan, decision: Decision, scope: str) -> None:
    """Write a plan that was made and concluded under this decision's lock."""
    connection, owner = decision.connection, decision.owner
    if len(plan.gone) + len(plan.changed) > _FEW:
        # After an import, a look-up by key may be planned to read the whole archive.
        imports.analyse(connection)
    erasure.cut_turns(connection, owner, plan.cuts)
    for step in plan.steps:
        step(decision)
    for search in plan.searches:
        erasure.scrub_other_texts(connection, owner, search)
    for share in plan.shares:
        share.take()
    erasure.erase_rows(connection, owner, "anything")
    changed = (plan.changed | plan.reindexed) - plan.gone
    for id in {node.id for node in changed if node.type == "memory"} & plan.histories.keys():
        index.put_memory(connection, owner, memories.versions(connection, owner, id))
    # A speaker is in the terms and the vector of every passage.
    erasure.drop_turns(connection, owner, plan.renamed)
    _index_anew(decision, {node for node in changed if node.type == "turn"})
    decision.record("erase", "erasure", decision.id, {"scope": scope, **plan.tally.counts})


def _is_partly_from(version: Memory, lost: list[Evidence], rest: list[Evidence]) -> bool:
    """A current state may be put together from several sentences."""
    elsewhere = frozenset().union(*(subject(span.text) for span in rest))
    return version.kind == "project_state" and any(
        subject(span.text) <= subject(version.text) and subject(span.text) - elsewhere
        for span in lost
    )


def _index_anew(decision: Decision, changed: set[Node]) -> None:
    connection, owner = decision.connection, decision.owner
    if len(changed) > _FEW:
        plain = changed - evidence.turns_with_withdrawals(connection, owner)
        erasure.drop_turns(connection, owner, plain)
        wanted = (turn for turn in turns.every(connection, owner) if turn.node in plain)
        while batch := list(islice(wanted, erasure.BATCH)):
            index.add_turns(connection, owner, batch, "embed_past")
        changed = changed - plain
    for node in changed:
        if stored := turns.find(connection, owner, [str(node.chat_id)], node.id):
            index.put_turn(connection, owner, stored)
