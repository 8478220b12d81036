"""What curiosity and consolidation come up with, and on what grounds."""

from dataclasses import dataclass
from typing import Literal

from oogway.domain.edges import Node
from oogway.domain.memory import Evidence, Memory

IdeaRoute = Literal[
    "similarity", "analogy", "contradiction", "time", "weak_link", "uncertainty", "neglect",
    "chance",
]  # fmt: skip
TidyingRoute = Literal["merge", "state"]
Route = Literal[IdeaRoute, TidyingRoute, "reopening"]
# Something that the owner holds, or only said.
Statement = Memory | Evidence


@dataclass(frozen=True, kw_only=True)
class Grounds:
    route: Route
    # What speaks for it, what against, and what would show it to be wrong.
    support: str
    doubt: str
    falsifier: str
    # 0 repeats the words of a known statement or idea, and 1 shares none with any.
    novelty: float
    # A new statement with two of these words reopens it.
    cues: tuple[str, ...] = ()
    # The sources that are memories, by id and version. The others are the proposal's quotes.
    memories: tuple[tuple[str, int], ...] = ()
    # The id of the earlier proposal that this one brings back.
    reopens: str | None = None

    @property
    def reopening(self) -> str:
        if not self.cues:
            return "Nothing. It is not proposed again."
        return f"Something new from you with two of these words: {', '.join(self.cues)}."

    @property
    def texts(self) -> tuple[str, ...]:
        return (self.support, self.doubt, self.falsifier, *self.cues)


def node_of(statement: Statement) -> Node:
    if isinstance(statement, Memory):
        return Node("memory", statement.id)
    return Node("turn", statement.turn.turn_id, statement.turn.chat_id)
