"""Write and read reflections."""

from typing import Literal

from pydantic import Field

from oogway.context import provenance
from oogway.domain.proposals import ReflectionKind
from oogway.review import reflections
from oogway.service.verbs.call import Arguments, Caller, Words
from oogway.service.verbs.page import Page, name, quoted


class Writing(Arguments):
    """Note a thought of your own for later. It is kept as yours, and never becomes a memory."""

    kind: ReflectionKind = Field(description="What sort of thought it is.")
    text: Words = Field(description="The thought, in a few sentences.")


class Reading(Arguments):
    """Read the latest reflections that models have written."""

    kind: Literal["all", ReflectionKind] = Field("all", description="Only this sort.")


def write(caller: Caller, given: Writing) -> str:
    with caller.runtime.database.transaction() as connection:
        decision = caller.decision(connection)
        reflections.write(decision, given.kind, given.text, caller.model, caller.chat_id)
    return "Kept as your reflection. It is not a memory; for one, use propose_memory."


def read(caller: Caller, given: Reading) -> str:
    with caller.runtime.database.snapshot() as connection:
        page = Page(connection, caller)
        for one in reflections.standing(connection, caller.owner):
            who = f"the model {name(one.model)}" if one.model else "a model"
            line = (
                f"On {provenance.day(one.at, page.zone)} {who} reflected "
                f"({one.kind}, not a memory): {quoted(one.text)}"
            )
            if given.kind in ("all", one.kind) and not page.add(line=line, texts=[one.text]):
                break
    return page.text(
        "Reflections, the newest first. They are a model's thoughts, not the user's.",
        if_empty="There are no such reflections. For what the user said, use search_by_meaning.",
        if_cut_short="Ask for one kind.",
    )
