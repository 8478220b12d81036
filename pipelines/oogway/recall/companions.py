"""Companions: the items that must reach a model together with another.

An old value never comes without its correction, nor one side of a conflict without the other.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from oogway.domain.edges import Node
from oogway.domain.items import Flag, Item, Scored
from oogway.domain.memory import Evidence, Memory
from oogway.language.clauses import CONNECTIVES, words_of
from oogway.language.phrases import merged
from oogway.language.sentences import sentences
from oogway.language.similarity import alike, echoes, has_old_value, subject
from oogway.recall import chains, links
from oogway.store import chats, database, edges, evidence, ledger, memories, proposals, turns
from oogway.store.database import Connection

_EVER = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True)
class _Correction:
    """A memory as it now stands, and the wordings that it outdates."""

    current: Item
    # The earlier versions with other words, and the spans that said them.
    old: list[Memory]
    spans: list[Evidence]

    def outdates(self, item: Item) -> bool:
        if item.type == "memory":
            return any((item.id, item.version) == (m.id, m.version) for m in self.old)
        return any(lies_in(span, item) for span in self.spans)


@dataclass(frozen=True)
class _Conflict:
    """Two items that contradict each other, and that the owner has not decided between."""

    one: Item
    other: Item

    def involves(self, item: Item) -> bool:
        return item.overlaps(self.one) or item.overlaps(self.other)


class Companions:
    """An owner's corrections and open conflicts, as they stand now or stood at a time."""

    def __init__(self, connection: Connection, owner: str, as_of: datetime = _EVER) -> None:
        self._corrections = _corrections(connection, owner, as_of)
        conflicts = _conflicts(connection, owner)
        self._conflicts = [c for c in conflicts if max(c.one.at, c.other.at) <= as_of]
        # Old wordings by their terms, each with what must then be supplied.
        self._by_term: dict[str, list[tuple[str, Item]]] = defaultdict(list)
        # What was retired is given only to explain its own earlier versions.
        live = [c for c in self._corrections if c.current.status != "retired"]
        pairs = [(memory.text, c.current) for c in live for memory in c.old]
        for old, new in [*pairs, *((c.one.text, c.other) for c in self._conflicts)]:
            for term in subject(old):
                self._by_term[term].append((old, new))
        # Sentences that are known to hold an old value, though in other words.
        self._by_sentence: dict[frozenset[str], list[Item]] = defaultdict(list)
        for correction in live:
            for terms in filter(None, {subject(span.text) for span in correction.spans}):
                self._by_sentence[terms].append(correction.current)

    def admits(self, item: Item) -> bool:
        """Whether an item may be recalled. An answer that repeats a retired memory may not."""
        if item.role != "assistant" or item.flag == "withdrawn":
            return True
        retired = (
            m.text for c in self._corrections if c.current.status == "retired" for m in c.old
        )
        return not any(echoes(said, text) for text in retired for _, said in sentences(item.text))

    def parted(self, scored: Scored) -> list[Scored]:
        """Split the owner's message into what was corrected and the other facts, which stand."""
        item = scored.item
        if item.type != "turn" or item.role == "assistant":
            return [scored]
        spans = (span for c in self._corrections for span in c.spans if lies_in(span, item))
        cuts = merged((max(s.start - item.start, 0), s.end - item.start) for s in spans)
        if not cuts:
            return [scored]
        bounds = [0, *(edge for cut in cuts for edge in cut), len(item.text)]
        standing = [
            (start + opening.start, start + len(between.rstrip()))
            for start, end in zip(bounds[::2], bounds[1::2], strict=True)
            if subject(between := item.text[start:end])
            for opening in [w for w in words_of(between) if w.plain not in CONNECTIVES][:1]
        ]
        flag = None if item.flag == "outdated" else item.flag
        pieces = (
            replace(item, start=item.start + start, text=item.text[start:end], flag=flag)
            for start, end in sorted([*cuts, *standing])
        )
        return [replace(scored, item=piece) for piece in pieces] if standing else [scored]

    def in_parts(self, scored: Scored) -> list[Scored]:
        """As `group`, where only the corrected words of a message are marked as outdated."""
        return [one for part in self.parted(scored) for one in self.group(part)]

    def group(self, scored: Scored) -> list[Scored]:
        """The item last, after all that must come with it. They are supplied together or not."""
        if not (self._corrections or self._conflicts):
            return [scored]
        group = [scored.item]
        for item in group:
            # A generator, so that each is checked against those just added too.
            group.extend(new for new in self._needed(item) if not any(map(new.overlaps, group)))
        brought = [Scored(self._flagged(item), scored.score) for item in group[1:]]
        return [*brought, replace(scored, item=self._flagged(scored.item))]

    def for_texts(self, texts: Iterable[str]) -> list[list[Scored]]:
        """The corrections of what the model is shown anyway, such as the chat so far."""
        if not self._by_term:
            return []
        said = [sentence for text in texts for _, sentence in sentences(text)]
        return [self.group(Scored(item, score=0)) for item in self._called_for(said)]

    def _needed(self, item: Item) -> list[Item]:
        outdating = (c.current for c in self._corrections if c.outdates(item))
        # Where it was only retired, its flag says all that there is to say.
        needed = [current for current in outdating if current.text != item.text]
        needed += [s for c in self._conflicts if c.involves(item) for s in (c.one, c.other)]
        return needed + self._called_for([sentence for _, sentence in sentences(item.text)])

    def _called_for(self, said: Sequence[str]) -> list[Item]:
        needed: list[Item] = []
        for sentence in said:
            database.check_cancelled()
            needed += self._by_sentence.get(subject(sentence), ())
            near = (
                pair for term in sorted(subject(sentence)) for pair in self._by_term.get(term, ())
            )
            needed += [new for old, new in near if has_old_value(sentence, old, new.text)]
        return list(dict.fromkeys(needed))

    def _flagged(self, item: Item) -> Item:
        flag: Flag | None = item.flag
        if outdating := [c for c in self._corrections if c.outdates(item)]:
            flag = "withdrawn" if outdating[0].current.status == "retired" else "outdated"
        elif any(conflict.involves(item) for conflict in self._conflicts):
            flag = "conflict"
        elif any(item.overlaps(c.current) for c in self._corrections):
            flag = None if item.status == "retired" else "correction"
        return replace(item, flag=flag)


class CompanionsCache:
    """Each owner's companions, kept until the ledger changes, since they are slow to read."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[object, Companions]] = {}

    def of(self, connection: Connection, owner: str) -> Companions:
        state, kept = ledger.fingerprint(connection, owner), self._kept.get(owner)
        if kept is None or kept[0] != state:
            self._kept[owner] = kept = (state, Companions(connection, owner))
        return kept[1]


def _corrections(connection: Connection, owner: str, as_of: datetime) -> list[_Correction]:
    histories = {
        id: known
        for id, versions in memories.revised(connection, owner).items()
        if (known := [version for version in versions if version.at <= as_of])
    }
    changed = {}
    for id, line in chains.lines(histories).items():
        latest = histories[id][-1]
        earlier = [m for m in line if m is not latest]
        old = [m for m in earlier if not (latest.is_current and alike(m.text, latest.text))]
        if old and latest.status != "superseded":
            changed[latest] = (old, [*earlier, latest])
    if not changed:
        return []
    by_version = evidence.of_memories(connection, owner, histories)
    found = []
    for item, (latest, (old, line)) in zip(
        memories.as_items(connection, owner, changed), changed.items(), strict=True
    ):
        standing = [s for s in by_version[latest.id, latest.version] if s.role == "supports"]
        spans = [
            span
            for version in line
            for span in by_version[version.id, version.version]
            if latest.is_current
            and (span.role == "outdates" or (span.role == "supports" and version in old))
            and not (any(map(span.overlaps, standing)) or alike(span.text, latest.text))
        ]
        found.append(_Correction(item, old, spans))
    return found


def _conflicts(connection: Connection, owner: str) -> list[_Conflict]:
    pairs: list[tuple[Item | None, Item | None]] = []
    proposed = proposals.in_conflict(connection, owner)
    hidden = chats.hidden(connection, owner) if proposed else set()

    def side(of: Memory | Evidence | None) -> Item | None:
        if isinstance(of, Memory):
            return memories.as_items(connection, owner, [of])[0] if of.is_current else None
        if of is None or of.turn.chat_id in hidden:
            return None
        turn = turns.get(connection, owner, of.turn)
        return turn.item(of.start, of.text) if turn.ref == of.turn else None

    # A proposal's own wording is never supplied, only the words that it quotes.
    for proposal in proposed:
        successor = (
            memories.get(connection, owner, proposal.successor_id)
            if proposal.successor_id
            else None
        )
        new = side(successor) or next(filter(None, map(side, reversed(proposal.quotes))), None)
        pairs.append((side(chains.revised_by(connection, owner, proposal)), new))
    for edge in edges.contradictions(connection, owner):
        pairs.append((_item(connection, owner, edge.target), _item(connection, owner, edge.source)))
    return [_Conflict(one, other) for one, other in pairs if one and other]


def _item(connection: Connection, owner: str, node: Node) -> Item | None:
    return None if node.type == "thing" else links.item(connection, owner, node)


def lies_in(span: Evidence, item: Item) -> bool:
    turn = (item.chat_id, item.id, item.version)
    return (span.turn.chat_id, span.turn.turn_id, span.turn.version) == turn and (
        span.start < item.start + len(item.text) and item.start < span.end
    )
