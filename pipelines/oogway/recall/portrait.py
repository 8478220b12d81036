"""The portrait: the owner's memories and standing statements, in the order in which they matter.

It holds only his own words, and is chosen with no language model. What was corrected stays out, and
what he has said again or changed is given as he last said it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache

import numpy as np
from numpy.typing import NDArray

from oogway.domain.items import Item, Scored
from oogway.domain.memory import Evidence, Kind, Memory
from oogway.language import changes
from oogway.language.labels import LASTING, STANDING, Label, by_words
from oogway.language.negation import is_negated
from oogway.language.similarity import alike, subject
from oogway.language.wording import is_technical, numbers
from oogway.recall.companions import Companions, lies_in
from oogway.store import evidence, ledger, memories, statements
from oogway.store.database import Connection
from oogway.store.portraits import Place
from oogway.store.search import Within
from oogway.store.statements import StoredStatement

# What a sure statement of each label is worth. With each line that a label has, its next is worth
# less, so that none fills the portrait; after so many lines, half as much.
_WORTH: dict[Label, tuple[float, int]] = {
    "constraint": (2.6, 12),
    "name": (4.0, 1),
    "style": (2.8, 5),
    "identity": (2.1, 8),
    "preference": (1.2, 60),
    "change": (1.1, 8),
    "fact": (0.9, 4),
}
# What he asked to have remembered is worth at least this, and twice as much if it is a constraint.
_ASKED_FOR, _OF_THOSE_ASKED_FOR = 2.2, 20
# A memory of these kinds belongs under this label, however it reads.
_KINDS: dict[Kind, Label] = {"identity": "identity", "rule": "style", "project_state": "fact"}
_LOOKED_AT = 150
_LEAST_LASTING, _LEAST_WORTH, _SURE = 0.5, 0.3, 0.35
# A line of more characters costs more than it tells, and a longer memory is left to recall.
_USUAL_LENGTH, _LONGEST = 110, 600
_FEWEST_TERMS = 2
# Cosines of two subjects: from the first they are about one thing, and from the second the same.
_RELATED, _SAME = 0.3, 0.7
# The mean of fewer subjects than this says little of his manner.
_FEW = 30


@dataclass(frozen=True)
class Line:
    """One line of a portrait."""

    item: Item
    section: Label
    # The number of its statement, or the id of its memory.
    source: int | str
    worth: float = 0
    # The sources of the later lines that may change it, and without which it is not given.
    needs: frozenset[int | str] = frozenset()

    @property
    def place(self) -> Place:
        item = self.item
        return Place(self.source, item.version, item.start, len(item.text), self.section)

    @property
    def was_asked_for(self) -> bool:
        return self.item.type == "memory" and not self.item.confirmed


def ranked(connection: Connection, within: Within, companions: Companions) -> list[Line]:
    """Every line that deserves a place, the most important first."""
    read = statements.most_lasting(connection, within, STANDING, _LOOKED_AT)
    believed = _believed(connection, within)
    of_memories = {s.item.id: s for s in read if s.item.type == "memory"}
    items = memories.as_items(connection, within.owner, believed)
    remembered = [
        _of_memory(memory, item, of_memories.get(memory.id))
        for memory, item in zip(believed, items, strict=True)
        # Recall gives the others, with a word on the edit.
        if item.on_branch
    ]
    said = _as_they_stand(
        (_of_statement(s) for s in read if s.item.type == "turn" and s.lasting >= _LEAST_LASTING),
        companions,
    )
    spans = evidence.of_memories(connection, within.owner, [m.id for m in believed])
    lines = [n for n in _in_one_place(remembered, said, spans) if n.worth >= _LEAST_WORTH]
    subjects = {s.item.id if s.item.type == "memory" else s.id: s for s in read}
    # A heading claims something too, so a line whose label is in doubt gets the plainest.
    doubtful = {s.id for s in read if s.sureness < _SURE}
    return [
        replace(line, section="fact") if line.source in doubtful else line
        for line in _with_changes(_interleaved(lines), subjects)
    ]


def again(
    connection: Connection, within: Within, places: Sequence[Place], companions: Companions
) -> list[Line] | None:
    """The lines of an earlier portrait. None if any has been corrected, hidden or erased since."""
    numbered = {place.source for place in places if isinstance(place.source, int)}
    lines = [_of_statement(s) for s in statements.by_id(connection, within, numbered)]
    items = {
        (line.source, line.item.start): line.item for line in _as_they_stand(lines, companions)
    }
    if ids := [place.source for place in places if isinstance(place.source, str)]:
        held = [m for m in memories.latest_of(connection, within.owner, ids) if _is_believed(m)]
        items |= {(i.id, 0): i for i in memories.as_items(connection, within.owner, held)}
    found = [
        Line(item, place.section, place.source)
        for place in places
        if (item := items.get((place.source, place.start)))
    ]
    return found if [line.place for line in found] == list(places) else None


def fingerprint(connection: Connection, owner: str) -> tuple[object, ...]:
    """Changes with whatever the portrait is drawn from. A memory may also run out by the hour."""
    hour = datetime.now(UTC).replace(minute=0, second=0, microsecond=0)
    return *ledger.fingerprint(connection, owner), *statements.fingerprint(connection, owner), hour


def _believed(connection: Connection, within: Within) -> list[Memory]:
    if within.as_of:
        held = memories.as_of(connection, within.owner, within.as_of)
    else:
        held = memories.latest(connection, within.owner)
    now = within.as_of or datetime.now(UTC)
    return [m for m in held if _is_believed(m) and not (m.valid_to and m.valid_to <= now)]


def _is_believed(memory: Memory) -> bool:
    is_firm = memory.status in ("durable", "established") and not memory.suggested_by
    return is_firm and len(memory.text) <= _LONGEST


def _of_memory(memory: Memory, item: Item, read: StoredStatement | None) -> Line:
    if read:
        label, chance = read.label, read.lasting * _sure(read.sureness)
    else:
        label = (reading := by_words(memory.text)).best()
        chance = reading.chance(*LASTING) * _sure(reading.chance(label))
    section = label if label in ("constraint", "name") else _KINDS.get(memory.kind, label)
    if memory.action != "accept":
        worth = _ASKED_FOR * (1 + (section == "constraint")) * (0.6 + memory.importance / 2)
        worth *= 1.1 if memory.status == "established" else 1
        return Line(item, section if section in STANDING else "fact", memory.id, worth)
    # To accept a proposal says that it is true, not that it should open every chat.
    worth = _worth(label, chance, memory.text) if label in STANDING else 0
    return Line(item, section, memory.id, max(worth, _LEAST_WORTH * (memory.kind in _KINDS)))


def _in_one_place(
    remembered: list[Line], said: list[Line], spans: Mapping[tuple[str, int], list[Evidence]]
) -> list[Line]:
    """A memory and its sentence take one place. It is the memory's, unless that tells less."""
    of_turn, spare, lines = defaultdict(list), set[str](), []
    for line in said:
        of_turn[line.item.chat_id, line.item.id].append(line)
    for memory in remembered:
        sources = [
            line
            for span in spans[memory.item.id, memory.item.version]
            for line in of_turn[span.turn.chat_id, span.turn.turn_id]
            if span.role == "supports" and lies_in(span, line.item)
        ]
        same = [n for n in sources if len(subject(n.item.text) - subject(memory.item.text)) <= 1]
        spare.update(line.item.key for line in same)
        if memory.was_asked_for or memory.item.version > 1 or not sources:
            lines.append(memory)
        elif same:
            best = max(same, key=lambda line: line.worth)
            lines.append(replace(memory, section=best.section, worth=best.worth))
    return [*lines, *(line for line in said if line.item.key not in spare)]


def _of_statement(statement: StoredStatement) -> Line:
    item, label = statement.item, statement.label
    chance = statement.lasting * _sure(statement.sureness)
    is_fit = label in _WORTH and not is_technical(item.text)
    return Line(item, label, statement.id, _worth(label, chance, item.text) if is_fit else 0)


def _sure(sureness: float) -> float:
    """One that lasts deserves a place even where its label is in doubt."""
    return 0.35 + 0.65 * sureness


def _worth(label: Label, chance: float, text: str) -> float:
    brevity: float = min(_USUAL_LENGTH / len(text), 1) ** 0.25
    return _WORTH[label][0] * chance * brevity


def _as_they_stand(lines: Iterable[Line], companions: Companions) -> list[Line]:
    """The lines without what has been corrected in them, and without scraps."""

    def stands(line: Line, part: Scored) -> bool:
        fewest = 1 if line.section in ("constraint", "name", "identity") else _FEWEST_TERMS
        flags = {one.item.flag for one in companions.group(part)}
        is_corrected = not flags.isdisjoint(("outdated", "withdrawn", "correction"))
        return len(subject(part.item.text)) >= fewest and not is_corrected

    parts = ((line, part) for line in lines for part in companions.parted(Scored(line.item, 0)))
    return [replace(line, item=part.item) for line, part in parts if stands(line, part)]


def _interleaved(lines: list[Line]) -> list[Line]:
    taken: Counter[str] = Counter()
    weighed = []
    for line in sorted(lines, key=lambda line: (line.worth, line.item.moment), reverse=True):
        is_asked = line.was_asked_for and line.section != "constraint"
        kind, half = (
            ("", _OF_THOSE_ASKED_FOR) if is_asked else (line.section, _WORTH[line.section][1])
        )
        weighed.append(replace(line, worth=line.worth / (1 + taken[kind] / half)))
        taken[kind] += 1
    return sorted(weighed, key=lambda line: -line.worth)[: 2 * _LOOKED_AT]


def _with_changes(lines: list[Line], read: dict[int | str, StoredStatement]) -> list[Line]:
    """A line gives way to one that repeats or replaces it, and follows any that may change it."""
    near = _cosines([read.get(line.source) for line in lines]).tolist()
    terms = [subject(line.item.text) for line in lines]
    of_change = {m for m, line in enumerate(lines) if changes.tells_of_a_change(line.item.text)}
    order: dict[int, Line] = {}

    @cache
    def place(n: int) -> None:
        old, stays, later = lines[n].item, True, set[int]()
        # Only a review replaces a memory, and to drop a limit in error could harm him.
        is_firm = old.type == "memory" or lines[n].section == "constraint"
        for m, new in enumerate(lines):
            is_related = near[n][m] >= _RELATED or terms[n] == terms[m]
            if is_related and m in order and _repeats(old, new.item, near[n][m]):
                stays &= old.type == "memory" and new.item.type != "memory"
            elif (is_related or m in of_change) and new.item.moment > old.moment:
                ends = m in of_change and changes.ends(new.item.text, old.text)
                if ends or (is_related and _may_change(new, old)):
                    place(m)
                    later.add(m)
                stays &= is_firm or not ends
        if stays:
            needs = (lines[m].source for m in later if m in order and not is_firm)
            order[n] = replace(lines[n], needs=frozenset(needs))

    for n in range(len(lines)):
        place(n)
    return list(order.values())


def _cosines(read: list[StoredStatement | None]) -> NDArray[np.float32]:
    """Between all subjects. One that has no vector from the usual reader is near to none."""
    usual = Counter(s.reader_id for s in read if s and s.subject).most_common(1)
    has = [n for n, s in enumerate(read) if s and s.subject and s.reader_id == usual[0][0]]
    near = np.zeros((len(read), len(read)), np.float32)
    if has:
        points = np.array([s.subject.to_numpy() for n in has if (s := read[n]) and s.subject])
        # What they all share is his manner.
        points -= points.sum(axis=0) / (len(points) + _FEW)
        near[np.ix_(has, has)] = np.einsum("ad,bd->ab", points, points)
    np.fill_diagonal(near, 0)
    return near


def _repeats(one: Item, other: Item, cosine: float) -> bool:
    agree = is_negated(one.text) == is_negated(other.text)
    agree &= numbers(one.text) == numbers(other.text)
    is_within = subject(one.text) <= subject(other.text)
    return alike(one.text, other.text) or (cosine >= _SAME and agree and is_within)


def _may_change(new: Line, old: Item) -> bool:
    return new.section == "change" or changes.may_update(new.item.text, old.text)
