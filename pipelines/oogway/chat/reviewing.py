"""Review by command: `/review`, the answers to it, and `/undo`."""

import re

from oogway.chat import telling
from oogway.chat.commands import LABEL
from oogway.chat.situation import Outcome, Situation, declined
from oogway.domain.proposals import Choice, Proposal
from oogway.language.corrections import is_fragment, reworded
from oogway.language.text import counted, one_line
from oogway.review import proposals, undoing, verdicts
from oogway.review.sources import Footing
from oogway.store import jobs
from oogway.store.database import Connection

MOST_OFFERED = 3

_HINTS: dict[Choice, str] = {
    "accept": "`/accept {}`",
    "edit": "`/edit {} your own words`",
    "hypothesis": "`/hypothesis {}` to keep it as unsure",
    "dispute": "`/dispute {}` to keep both",
    "reject": "`/reject {}`",
    "later": "`/later {}`",
}
_NUMBERS = re.compile(r"(?:#?\d{1,12}(?:[\s,.]+(?:and\s+)?|\Z))+")


def review(connection: Connection, situation: Situation, _: str) -> Outcome:
    items = proposals.due(connection, situation.owner)[:MOST_OFFERED]
    parts, offers = put_forward(connection, situation, items)
    if unread := jobs.backlog(connection, *jobs.DISTILLING, owner=situation.owner).waiting:
        parts.append(f"I am still reading {counted(unread, 'message')}. Look again in a moment.")
    return Outcome("\n\n".join(parts) or "Nothing waits for review.", offers=offers)


def put_forward(
    connection: Connection, situation: Situation, items: list[Proposal]
) -> tuple[list[str], tuple[str, ...]]:
    """A paragraph for each, and the answers that are offered for a click."""
    parts = [
        telling.proposal(connection, situation.owner, item, situation.zone)
        + "  \n"
        + " · ".join(_HINTS[choice].format(item.number) for choice in verdicts.choices(item))
        for item in items
    ]
    choices: tuple[Choice, ...] = ("accept", "reject")
    offers = [offer(connection, situation, item, choice) for item in items for choice in choices]
    return parts, tuple(offers)


def offer(connection: Connection, situation: Situation, item: Proposal, choice: Choice) -> str:
    label = one_line(telling.wording(connection, situation.owner, item), 90)
    return f"/{choice} {item.number}{LABEL}{label}"


def answer(choice: Choice, connection: Connection, situation: Situation, argument: str) -> Outcome:
    text = ""
    if choice == "edit":
        argument, text = [*argument.split(maxsplit=1), "", ""][:2]
        if not text:
            return declined("Give the number and your words, like this: `/edit 12 I keep ducks`.")
    if not _NUMBERS.fullmatch(argument.rstrip(":")):
        return declined(f"Which one? Add its number from `/review`: `/{choice} 12`.", "/review")
    names = re.findall(r"\d+", argument)
    old, arrow, new = text.rpartition("->")
    if arrow or (text and is_fragment(text)):
        # Such as "2011" or "2009 -> 2011", which mean nothing alone.
        proposed = verdicts.find(connection, situation.owner, names[0]).text
        wordings = reworded(proposed, old.strip(), new.strip())
        if wordings.sure is None:
            return declined(
                f"I cannot tell where {telling.quoted(text)} goes in {telling.quoted(proposed)} "
                "Nothing was changed. Give the whole sentence as it should be.",
                *(f"/edit {names[0]} {whole}" for whole in wordings.texts[:MOST_OFFERED]),
            )
        text = wordings.sure
    return decide(connection, situation, names, choice, text)


def decide(
    connection: Connection, situation: Situation, names: list[str], choice: Choice, text: str = ""
) -> Outcome:
    decision = situation.decide(connection)
    items = {p.id: p for p in (verdicts.find(connection, situation.owner, name) for name in names)}
    stood = list(filter(Footing(connection, situation.owner).bears, items.values()))
    # In the order in which they were said, so that a revision finds what it revises.
    for item in sorted(items.values(), key=lambda item: (item.said_at, item.number)):
        now = verdicts.find(connection, situation.owner, item.id)
        # An earlier one of these may have changed what an idea rests on.
        has_fallen = item in stood and not Footing(connection, situation.owner).bears(item)
        if now.state == item.state and not has_fallen:
            verdicts.decide(decision, now, choice, text)
    more = ["/review"] if proposals.due(connection, situation.owner) else []
    return telling.done(decision, situation, *more)


def undo(connection: Connection, situation: Situation, argument: str) -> Outcome:
    decision = situation.decide(connection)
    undoing.undo(
        decision, undoing.find(connection, situation.owner, argument or None, situation.chat.id)
    )
    return Outcome(telling.recap(connection, situation.owner, decision.id))
