"""Finding a probe's evidence: in memory, and in what one answer was given and cited."""

from dataclasses import dataclass, replace
from datetime import datetime

from oogway.context import citations
from oogway.domain.edges import Node
from oogway.domain.items import Rehearsal, Source
from oogway.domain.probes import Expected, Probe
from oogway.language import markers
from oogway.language.phrases import holds
from oogway.recall import links
from oogway.recall.words import by_words
from oogway.review import identity
from oogway.store import evidence
from oogway.store.database import Connection
from oogway.store.search import as_it_stood


@dataclass(frozen=True)
class Supplied:
    """What a prompt with memory held, apart from reference."""

    # Each numbered note with its own words and, for a memory, the words that it rests on.
    notes: dict[int, list[str]]
    # The identity and the memories in it, which have no number and cannot be cited.
    opening: list[str]
    nodes: tuple[Node, ...] = ()
    identity_version: int | None = None

    def markers_of(self, piece: Expected) -> set[int]:
        return {n for n, texts in self.notes.items() if _any_holds(texts, piece)}

    def has(self, piece: Expected) -> bool:
        return bool(self.markers_of(piece)) or _any_holds(self.opening, piece)


NOTHING = Supplied({}, [])


def places(
    connection: Connection, owner: str, words: str, as_of: datetime | None = None
) -> list[Node]:
    """The turns and memories within recall's reach that have these very words."""
    hits = by_words(connection, as_it_stood(connection, owner, as_of), words)
    return list(
        dict.fromkeys(links.node_of(item) for item in hits.items if holds(item.text, words))
    )


def located(connection: Connection, owner: str, probe: Probe) -> Probe:
    """Places are only ever added: one that has left recall can still be erased."""
    pieces = (
        replace(e, places=tuple(dict.fromkeys([*e.places, *places(connection, owner, e.words)])))
        for e in probe.evidence
    )
    return replace(probe, evidence=tuple(pieces))


def supplied(
    connection: Connection, owner: str, sources: list[Source], as_of: datetime | None
) -> Supplied:
    recalled = [source for source in sources if source.item.type != "reference"]
    version = identity.current(connection, owner, as_of)
    boot = identity.boot_memories(connection, owner, as_of)
    nodes = [*(links.node_of(s.item) for s in recalled), *(Node("memory", m.id) for m in boot)]
    spans = evidence.of_memories(connection, owner, [n.id for n in nodes if n.type == "memory"])

    def wordings(text: str, id: str, version: int) -> list[str]:
        return [text, *(s.text for s in spans.get((id, version), ()) if s.role == "supports")]

    return Supplied(
        {s.marker: wordings(s.item.text, s.item.id, s.item.version) for s in recalled},
        [version.text, *(text for m in boot for text in wordings(m.text, m.id, m.version))],
        tuple(dict.fromkeys(nodes)),
        version.number,
    )


def retrieval(probe: Probe, given: Supplied) -> float:
    """The share of the evidence that was supplied. Where there is none, no note should be."""
    if not probe.evidence:
        return float(not given.notes)
    return sum(map(given.has, probe.evidence)) / len(probe.evidence)


def provenance(probe: Probe, given: Supplied, rehearsal: Rehearsal, answer: str) -> float | None:
    """The share of the cited sources that are the evidence. Where there is none, none is cited."""
    _, sources = citations.resolve(answer, rehearsal.sources, [], [], in_browser=False)
    cited = {source.marker for source in sources if source.cited}
    if not probe.evidence:
        return float(not cited and markers.without_markers(answer) == answer)
    right = {marker for piece in probe.evidence for marker in given.markers_of(piece)}
    if not right and all(map(given.has, probe.evidence)):
        return None
    return len(cited & right) / len(cited) if cited else 0.0


def held(
    connection: Connection, owner: str, probe: Probe, given: Supplied, as_of: datetime | None
) -> bool | None:
    """Whether the router should have been confident. None where memory lacked the evidence."""
    if not probe.evidence:
        return False
    missing = [piece for piece in probe.evidence if not given.has(piece)]
    if not all(places(connection, owner, piece.words, as_of) for piece in missing):
        return None
    return not (missing and given.notes)


def _any_holds(texts: list[str], piece: Expected) -> bool:
    return any(holds(text, piece.words) for text in texts)
