"""`/wonder`: the latest ideas, and what came of the last pass."""

from oogway.chat import reviewing, telling
from oogway.chat.situation import Outcome, Situation
from oogway.growth.curiosity import tables
from oogway.language.text import counted
from oogway.review import proposals
from oogway.store.database import Connection

_NEVER = (
    "I have not wondered yet. I do that at night, unless distilling is off. "
    "To have me do it now, run `oogway curiosity run` in a terminal."
)


def wonder(connection: Connection, situation: Situation, _: str) -> Outcome:
    waiting = [item for item in proposals.due(connection, situation.owner) if item.is_wondered]
    items = sorted(waiting, key=lambda item: item.number)[-reviewing.MOST_OFFERED :]
    parts, offers = reviewing.put_forward(connection, situation, items)
    if more := len(waiting) - len(items):
        parts.append(f"Waiting behind these: {more:,} more.")
    return Outcome("\n\n".join([_last_pass(connection, situation), *parts]), offers=offers)


def _last_pass(connection: Connection, situation: Situation) -> str:
    last = tables.latest(connection, situation.owner)
    if last is None:
        return _NEVER
    outcomes = [outcome for _, outcome in tables.examined(connection, situation.owner, last.id)]
    day, proposed = telling.day(last.at, situation.zone), outcomes.count("proposed")
    if last.finished:
        found = f"came up with {counted(proposed, 'thing')}" if proposed else ""
        told = f"I last wondered on {day}, and {found or 'found nothing worthwhile'}."
    else:
        told = f"I began to wonder on {day}, and have not finished."
    if failed := outcomes.count("failed"):
        told += f" The model gave no usable answer on {counted(failed, 'candidate')}."
    return told
