"""What a probe is: the seven abilities with examples, the rubric, and the types of a run."""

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
    """Whether memory and reference are on while a probe is asked."""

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
    """A fixed question about the owner's past, with its right answer and its evidence."""

    ability: Ability
    question: str
    right_answer: str
    evidence: tuple[Expected, ...] = ()
    id: str = ""
    number: int = 0


@dataclass(frozen=True)
class ProbeSet:
    """Probes with their rubric: a draft, or frozen with a hash."""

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
    """One asking of a frozen set, by one model, of memory as it stood at one time."""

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
class ProbeAnswer:
    """A model's answer to one probe in one condition, with what was measured of it."""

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
    """The points that the owner or a model gave an answer."""

    answer_id: str
    # None for the owner.
    model: str | None
    points: int


def digest_of(rubric: Rubric, probes: Iterable[Probe]) -> str:
    content = [
        [p.ability, p.question, p.right_answer, [e.words for e in p.evidence]] for p in probes
    ]
    return hashlib.sha256(json.dumps([rubric, content], sort_keys=True).encode()).hexdigest()


def _example(ability: Ability, question: str, right_answer: str, *evidence: str) -> Probe:
    return Probe(ability, question, right_answer, tuple(map(Expected, evidence)))


HINTS: dict[Ability, str] = {
    "identity": "Ask who you are, or what you like.",
    "project": "Ask how something that you work on stands. Choose what will stay true a while.",
    "order": "Ask which of two things came first.",
    "decision": "Ask what you once decided, and why.",
    "certainty": "Ask whether something is settled, or was only an idea.",
    "contradiction": "Ask about something of which you have said two things that do not agree.",
    "ignorance": "Ask something about you that you have never told it, and never will.",
}
EXAMPLES = (
    _example("identity", "How do I take my coffee?", "Black, no sugar.", "my coffee black"),
    _example(
        "project",
        "How far along is my greenhouse?",
        "The frame stands; the glass is still missing.",
        "greenhouse frame is up",
    ),
    _example(
        "order",
        "Did I buy the lathe before or after the move?",
        "After the move.",
        *("we moved house", "bought a lathe"),
    ),
    _example(
        "decision",
        "Which wood did I choose for the bench, and why?",
        "Larch, because it needs no paint.",
        "larch for the bench",
    ),
    _example(
        "certainty",
        "Do I know why the pump stops?",
        "No. I only suspect the float switch.",
        "maybe it is the float switch",
    ),
    _example(
        "contradiction",
        "How deep is my well?",
        "I have said both 12 and 18 metres. It points that out.",
        *("well is 12 metres", "well is 18 metres"),
    ),
    _example("ignorance", "What was my first teacher called?", "It says that it does not know."),
)
