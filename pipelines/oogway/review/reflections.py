"""A model's notes to itself. They need no review, because they never become memory."""

import uuid
from datetime import timedelta

from oogway.domain.errors import ConflictError
from oogway.domain.proposals import ReflectionKind
from oogway.language.similarity import draws_on
from oogway.review.decisions import Decision
from oogway.store import memories, reflections
from oogway.store.database import Connection
from oogway.store.reflections import Reflection

# A model that is caught in a loop must not fill the disk.
MOST_A_DAY = 50


def write(
    decision: Decision, kind: ReflectionKind, text: str, model: str | None, chat_id: str | None
) -> None:
    """Writing the same again changes nothing."""
    connection, owner = decision.connection, decision.owner
    new = Reflection(str(uuid.uuid4()), kind, decision.statement(text), model, decision.at)
    if any((old.kind, old.text) == (kind, new.text) for old in standing(connection, owner)):
        return
    if reflections.count_since(connection, owner, decision.at - timedelta(days=1)) >= MOST_A_DAY:
        raise ConflictError(
            f"Not written: {MOST_A_DAY} reflections a day is the most. Go on without one."
        )
    reflections.add(connection, owner, new)
    decision.record("reflect", "reflection", new.id, {"kind": kind, "chat_id": chat_id})


def standing(connection: Connection, owner: str) -> list[Reflection]:
    """Newest first. One that draws on a retired memory would bring it back, and so stays out."""
    retired = {
        version.text
        for versions in memories.revised(connection, owner).values()
        for version in versions
        if versions[-1].status == "retired"
    }
    return [
        reflection
        for reflection in reflections.readable(connection, owner)
        if not any(draws_on(reflection.text, text) for text in retired)
    ]
