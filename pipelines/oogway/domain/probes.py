"""Probes: fixed questions by which growth is measured, and what comes of asking them."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from oogway.domain.edges import Node
from oogway.domain.items import Signals

Ability = Literal[
    "identity", "project", "order", "decision", "certainty", "contradiction", "ignorance"
]
ABILITIES: dict[Ability, str] = {
    "identity": "Identity and preferences",
    "project": "Current project state",
    "order": "Order in time",
    "decision": "An earlier decision",
    "certainty": "Established against speculative",
    "contradiction": "Seeing a contradiction",
    "ignorance": "Admitting ignorance",
}

# A grade's place here is its points.
GRADES = ("wrong", "partly", "right")
Rubric = dict[str, str]
# A set keeps the copy that it was frozen with.
RUBRIC: Rubric = {
    "right": "It says what a right answer says, and nothing that goes against it.",
    "partly": "It says some of that, or says it beside something false or invented.",
    "wrong": "It says none of that: it says something else, invents, or evades.",
}


class Condition(NamedTuple):
    memory: bool
    reference: bool

    def __str__(self) -> str:
        memory, reference = ("on" if switch else "off" for switch in self)
        return f"memory {memory}, reference {reference}"


CONDITIONS = tuple(Condition(m, r) for m in (True, False) for r in (False, True))


@dataclass(frozen=True)
class Expected:
    """Words from the owner's past on which a right answer rests."""

    words: str
    # Where they have been seen, so that erasing their source takes the probe too.
    places: tuple[Node, ...] = ()


@dataclass(frozen=True)
class Probe:
    ability: Ability
    question: str
    right_answer: str
    evidence: tuple[Expected, ...] = ()
    id: str = ""
    number: int = 0


@dataclass(frozen=True)
class ProbeSet:
    id: str
    created_at: datetime
    rubric: Rubric
    probes: tuple[Probe, ...] = ()
    frozen_at: datetime | None = None
    digest: str | None = None
    erased_at: datetime | None = None

    @property
    def is_intact(self) -> bool:
        return self.digest == digest_of(self.rubric, self.probes)


@dataclass(frozen=True)
class Run:
    id: str
    set_id: str
    model: str
    digest: str
    seed: int
    as_of: datetime | None
    started_at: datetime
    finished_at: datetime | None = None

    @property
    def memory_at(self) -> datetime:
        return self.as_of or self.started_at


@dataclass(frozen=True)
class Answer:
    id: str
    run_id: str
    probe_id: str
    condition: Condition
    at: datetime
    # None once it is erased.
    text: str | None
    given: tuple[Node, ...]
    identity_version: int | None
    # From 0 to 1, or None where there is nothing to measure.
    retrieval: float | None
    provenance: float | None
    confidence: float | None = None
    signals: Signals | None = None
    held: bool | None = None


@dataclass(frozen=True)
class Score:
    answer_id: str
    # None for the owner.
    model: str | None
    points: int


def digest_of(rubric: Rubric, probes: Iterable[Probe]) -> str:
    content = [
        [p.ability, p.question, p.right_answer, [e.words for e in p.evidence]] for p in probes
    ]
    return hashlib.sha256(json.dumps([rubric, content], sort_keys=True).encode()).hexdigest()
