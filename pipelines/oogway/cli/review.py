"""`oogway review`: the whole queue, one by one or by number."""

import re
from typing import Annotated

import typer

from oogway.chat.commands import replies
from oogway.chat.commands.command import Outcome, Situation
from oogway.chat.commands.review import decide
from oogway.cli.common import END, OwnerOption, ask, database, print_table, show, situation_of
from oogway.domain.errors import ConflictError, InvalidInputError, NotFoundError
from oogway.domain.proposals import Choice, Proposal
from oogway.language.text import one_line
from oogway.launch import terminal
from oogway.review import proposals, verdicts
from oogway.store import proposals as proposal_store
from oogway.store.database import Connection, Database


def review(
    list_: Annotated[bool, typer.Option("--list", help="Only list what waits.")] = False,
    record: Annotated[bool, typer.Option("--all", help="List the decided and lapsed too.")] = False,
    accept: Annotated[str, typer.Option(help="Numbers such as 3,5,8; or: all.")] = "",
    reject: Annotated[str, typer.Option(help="Numbers such as 3,5,8; or: all.")] = "",
    owner: OwnerOption = None,
) -> None:
    """Go through the proposals that wait, the most useful first."""
    with database() as opened:
        with opened.transaction() as connection:
            here = situation_of(connection, owner)
            queue = proposals.queue(connection, here.owner)
            outcomes = _in_bulk(connection, here, queue, {"accept": accept, "reject": reject})
            if list_ or record:
                find = proposal_store.every if record else proposals.queue
                _list(connection, here, find(connection, here.owner))
        for outcome in outcomes:
            show(outcome)
        if not (list_ or record or outcomes):
            _one_by_one(opened, here, queue)


def _in_bulk(
    connection: Connection, here: Situation, queue: list[Proposal], given: dict[Choice, str]
) -> list[Outcome]:
    """`all` is whatever the other option does not name."""
    named = {
        choice: re.split(r"[\s,]+", text.strip(" ,")) for choice, text in given.items() if text
    }
    listed = [name for names in named.values() for name in names]
    if len(listed) != len(set(listed)):
        raise InvalidInputError("A proposal is named twice. Give each one decision.")
    rest = [str(item.number) for item in queue if str(item.number) not in listed]
    return [
        decide(connection, here, rest if names == ["all"] else names, choice)
        for choice, names in sorted(named.items(), key=lambda pair: pair[0] == "accept")
    ]


def _list(connection: Connection, here: Situation, items: list[Proposal]) -> None:
    rows = [
        (
            p.number,
            p.standing,
            p.type,
            one_line(replies.proposal_text(connection, here.owner, p), 200),
        )
        for p in items
    ]
    if rows:
        print_table(["Number", "State", "Type", "Text"], rows)
    else:
        terminal.out.print("Nothing waits for review.")


def _one_by_one(opened: Database, here: Situation, queue: list[Proposal]) -> None:
    """Each decision is saved at once, and nothing is locked while the owner thinks."""
    for item in queue:
        with opened.transaction() as connection:
            now = proposal_store.get(connection, here.owner, item.id)
            if now is None or now.state != "pending":
                continue
            show(
                Outcome(
                    f"{now.number}. {replies.proposal_card(connection, here.owner, now, here.zone)}"
                )
            )
        if not _answer(opened, here, now):
            return
    terminal.out.print("Nothing more waits for review." if queue else "Nothing waits for review.")


def _answer(opened: Database, here: Situation, item: Proposal) -> bool:
    """False when the owner has had enough."""
    choices = {choice[0]: choice for choice in verdicts.choices(item)}
    menu = ", ".join(f"[{word[0]}]{word[1:]}" for word in [*choices.values(), "skip", "quit"])
    while (key := (ask(f"{menu}: ") or "s").lower()[0]) not in ("s", "q", END):
        if key in choices:
            text = ask("Your words: ").strip(END) if choices[key] == "edit" else ""
            try:
                with opened.transaction() as connection:
                    outcome = decide(connection, here, [item.id], choices[key], text)
            except (ConflictError, InvalidInputError, NotFoundError) as error:
                terminal.warn(str(error).removeprefix("text: "))
            else:
                show(Outcome(outcome.reply.rpartition("\n\n")[0]))
                break
    terminal.out.print()
    return key not in ("q", END)
