"""`/review` and `/wonder`, which show proposals; the commands that answer one; and `/undo`."""

import re
from functools import partial

from oogway.chat.commands import replies
from oogway.chat.commands.command import (
    LABEL,
    Command,
    Outcome,
    Situation,
    always,
    declined,
)
from oogway.domain.proposals import Choice, Proposal
from oogway.growth.curiosity import tables
from oogway.language.corrections import is_fragment, reworded
from oogway.language.text import counted, one_line
from oogway.review import proposals, verdicts
from oogway.review import undo as review_undo
from oogway.review.proposals import SourceCheck
from oogway.review.undo import find_decision
from oogway.store import jobs
from oogway.store.database import Connection

MOST_OFFERED = 3

_NUMBERS = re.compile(r"(?:#?\d{1,12}(?:[\s,.]+(?:and\s+)?|\Z))+")
_NEVER = (
    "I have not wondered yet. I do that at night, unless distilling is off. "
    "To have me do it now, run `oogway curiosity run` in a terminal."
)


def review(connection: Connection, situation: Situation, _: str) -> Outcome:
    items = proposals.due(connection, situation.owner)[:MOST_OFFERED]
    parts, offers = _cards(connection, situation, items)
    if unread := jobs.backlog(connection, *jobs.DISTILLING, owner=situation.owner).waiting:
        parts.append(f"I am still reading {counted(unread, 'message')}. Look again in a moment.")
    return Outcome("\n\n".join(parts) or "Nothing waits for review.", offers=offers)


def wonder(connection: Connection, situation: Situation, _: str) -> Outcome:
    waiting = [item for item in proposals.due(connection, situation.owner) if item.is_idea]
    items = sorted(waiting, key=lambda item: item.number)[-MOST_OFFERED:]
    parts, offers = _cards(connection, situation, items)
    if more := len(waiting) - len(items):
        parts.append(f"Waiting behind these: {more:,} more.")
    return Outcome("\n\n".join([_last_pass(connection, situation), *parts]), offers=offers)


def offer(connection: Connection, situation: Situation, item: Proposal, choice: Choice) -> str:
    label = one_line(replies.proposal_text(connection, situation.owner, item), 90)
    return f"/{choice} {item.number}{LABEL}{label}"


def answer(choice: Choice, connection: Connection, situation: Situation, argument: str) -> Outcome:
    if not _NUMBERS.fullmatch(argument.rstrip(":")):
        return _which_one(choice)
    return decide(connection, situation, re.findall(r"\d+", argument), choice)


def edit(connection: Connection, situation: Situation, argument: str) -> Outcome:
    number, text = [*argument.split(maxsplit=1), "", ""][:2]
    if not text:
        return declined("Give the number and your words, like this: `/edit 12 I keep ducks`.")
    if not _NUMBERS.fullmatch(number.rstrip(":")):
        return _which_one("edit")
    names = re.findall(r"\d+", number)
    old, arrow, new = text.rpartition("->")
    if arrow or is_fragment(text):
        # Such as "2011" or "2009 -> 2011", which mean nothing alone.
        proposed = verdicts.find(connection, situation.owner, names[0]).text
        wordings = reworded(proposed, old.strip(), new.strip())
        if wordings.sure is None:
            return declined(
                f"I cannot tell where {replies.quoted(text)} goes in {replies.quoted(proposed)} "
                "Nothing was changed. Give the whole sentence as it should be.",
                *(f"/edit {names[0]} {whole}" for whole in wordings.texts[:MOST_OFFERED]),
            )
        text = wordings.sure
    return decide(connection, situation, names, "edit", text)


def decide(
    connection: Connection, situation: Situation, names: list[str], choice: Choice, text: str = ""
) -> Outcome:
    decision = situation.decide(connection)
    items = {p.id: p for p in (verdicts.find(connection, situation.owner, name) for name in names)}
    stood = list(filter(SourceCheck(connection, situation.owner).bears, items.values()))
    # In the order in which they were said, so that a revision finds what it revises.
    for item in sorted(items.values(), key=lambda item: (item.said_at, item.number)):
        now = verdicts.find(connection, situation.owner, item.id)
        # An earlier one of these may have changed what an idea rests on.
        has_fallen = item in stood and not SourceCheck(connection, situation.owner).bears(item)
        if now.state == item.state and not has_fallen:
            verdicts.decide(decision, now, choice, text)
    more = ["/review"] if proposals.due(connection, situation.owner) else []
    return replies.done(decision, situation, *more)


def undo(connection: Connection, situation: Situation, argument: str) -> Outcome:
    decision = situation.decide(connection)
    review_undo.undo(
        decision, find_decision(connection, situation.owner, argument or None, situation.chat.id)
    )
    return Outcome(replies.recap(connection, situation.owner, decision.id))


def _cards(
    connection: Connection, situation: Situation, items: list[Proposal]
) -> tuple[list[str], tuple[str, ...]]:
    """A paragraph for each, and the answers that are offered for a click."""
    parts = [
        replies.proposal_card(connection, situation.owner, item, situation.zone)
        + "  \n"
        + " · ".join(_hint(choice, item.number) for choice in verdicts.choices(item))
        for item in items
    ]
    choices: tuple[Choice, ...] = ("accept", "reject")
    offers = [offer(connection, situation, item, choice) for item in items for choice in choices]
    return parts, tuple(offers)


def _last_pass(connection: Connection, situation: Situation) -> str:
    last = tables.latest(connection, situation.owner)
    if last is None:
        return _NEVER
    outcomes = [outcome for _, outcome in tables.examined(connection, situation.owner, last.id)]
    day, proposed = replies.day(last.at, situation.zone), outcomes.count("proposed")
    if last.finished:
        found = f"came up with {counted(proposed, 'thing')}" if proposed else ""
        told = f"I last wondered on {day}, and {found or 'found nothing worthwhile'}."
    else:
        told = f"I began to wonder on {day}, and have not finished."
    if failed := outcomes.count("failed"):
        told += f" The model gave no usable answer on {counted(failed, 'candidate')}."
    return told


def _hint(choice: Choice, number: int) -> str:
    """How to give this answer. A name that does not speak for itself gets its help."""
    command = next(command for command in ANSWERS if command.name == choice)
    typed = f"`{f'/{choice} {number} {command.usage}'.strip()}`"
    return f"{typed} to {command.help}" if command in (_HYPOTHESIS, _DISPUTE) else typed


def _which_one(choice: Choice) -> Outcome:
    return declined(f"Which one? Add its number from `/review`: `/{choice} 12`.", "/review")


def _answer_command(choice: Choice, help: str) -> Command:
    return Command(choice, partial(answer, choice), help, section="review", decides=always)


REVIEW = Command(
    "review",
    review,
    "see up to three things that I would like to keep, and decide",
    hurries_distilling=True,
)
WONDER = Command("wonder", wonder, "see what I have been wondering about")
UNDO = Command("undo", undo, "take back your last decision", section="everyday", decides=always)
_HYPOTHESIS = _answer_command("hypothesis", "keep it as unsure")
_DISPUTE = _answer_command("dispute", "keep both")
ANSWERS = (
    _answer_command("accept", "keep it"),
    Command(
        "edit",
        edit,
        "reword it",
        usage="your own words",
        section="review",
        takes_free_text=True,
        decides=always,
        saves_words=always,
    ),
    _HYPOTHESIS,
    _DISPUTE,
    _answer_command("reject", "drop it"),
    _answer_command("later", "put it off"),
)
