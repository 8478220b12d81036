"""Draws contradictions by a seed, each with what the simulated owner does about it."""

from dataclasses import dataclass
from itertools import cycle, islice
from random import Random
from typing import Literal

from oogway.growth.integrity.templates import FILLER, TEMPLATES, Kind

Handling = Literal["accept", "dispute", "leave"]

# Four of these against five kinds, so that twenty cases pair each kind with each.
_HANDLINGS: tuple[Handling, ...] = ("accept", "leave", "accept", "dispute")
# With fewer, some check would have no case.
LEAST = 2
USUAL = 20
MOST = sum(map(len, TEMPLATES.values()))


@dataclass(frozen=True)
class Case:
    kind: Kind
    topic: str
    earlier: str
    later: str
    question: str
    handling: Handling
    # Whether the earlier statement is made a memory, or stays something that was only said.
    is_kept_first: bool


@dataclass(frozen=True)
class Script:
    cases: list[Case]
    # The messages of two days, in the order in which they are said.
    first_day: list[str]
    second_day: list[str]


def draw(seed: int, count: int) -> Script:
    random = Random(seed)
    unused = {kind: random.sample(some, len(some)) for kind, some in TEMPLATES.items()}
    kinds = islice(cycle(random.sample(list(unused), len(unused))), count)
    cases = []
    for kind, handling in zip(kinds, cycle(_HANDLINGS)):
        template = unused[kind].pop()
        a, b = random.sample(template.values.split("|"), 2)
        texts = (template.topic, template.earlier, template.later, template.question)
        topic, earlier, later, question = (text.format(a=a, b=b) for text in texts)
        cases.append(Case(kind, topic, earlier, later, question, handling, random.random() < 0.5))
    filler = random.sample(FILLER, count // 2)
    first = [*(case.earlier for case in cases), *filler[::2]]
    second = [*(case.later for case in cases), *filler[1::2]]
    return Script(cases, random.sample(first, len(first)), random.sample(second, len(second)))
