"""The commands for what Oogway believes: its memories, their review, and the identity."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from oogway.chat.commands import correct as commands_correct
from oogway.chat.commands import history as commands_history
from oogway.chat.commands import replies
from oogway.chat.commands import review as commands_review
from oogway.chat.commands.command import Outcome, Situation
from oogway.chat.commands.history import list_memories, why_memory
from oogway.chat.commands.memory import forget as forgetting
from oogway.chat.commands.review import decide
from oogway.cli.common import (
    END,
    OwnerOption,
    YesOption,
    as_in_chat,
    ask,
    database,
    load_settings,
    print_table,
    resolve_owner,
    show,
    situation_of,
    transaction,
)
from oogway.domain.archive import UNDATED
from oogway.domain.errors import (
    ConflictError,
    InvalidInputError,
    NotFoundError,
    OogwayError,
    SetupError,
)
from oogway.domain.proposals import Choice, Proposal
from oogway.inference.embedder import Embedder
from oogway.language.decoding import decode
from oogway.language.text import counted, one_line
from oogway.launch import models, stack, terminal
from oogway.launch.settings import Settings
from oogway.review import identity, proposals, verdicts
from oogway.review.decisions import Decision
from oogway.store import jobs, owners
from oogway.store import proposals as proposal_store
from oogway.store.database import Connection, Database
from oogway.writeback.distil.model_choice import OFF
from oogway.writeback.distil.work import DistillingWork, queue_imported

Which = Annotated[
    str, typer.Argument(help="A memory's number, or its words in quotes.", callback=as_in_chat)
]
Reason = Annotated[str, typer.Option(help="Why; kept in the history.")]

identity_app = typer.Typer(
    help="Show or change the text that opens every prompt.", no_args_is_help=True
)

IdentityReason = Annotated[str, typer.Option(help="Why it changes; kept in the history.")]
_EDITED = "Edited by the owner."


def memories(
    words: Annotated[str, typer.Argument(help="Only those with these words; or: all.")] = "",
    owner: OwnerOption = None,
) -> None:
    """List the lasting memories, newest first."""
    _run(owner, lambda connection, here: list_memories(connection, here, words))


def history(which: Which = "", owner: OwnerOption = None) -> None:
    """Show how a memory changed, and why; or the latest changes."""
    _run(owner, lambda connection, here: commands_history.history(connection, here, which))


def why(which: Which, owner: OwnerOption = None) -> None:
    """Show the grounds of a memory."""
    _run(owner, lambda connection, here: why_memory(connection, here, which))


def correct(
    which: Which,
    text: Annotated[str, typer.Argument(help="What is right, in quotes.")],
    reason: Reason = "",
    owner: OwnerOption = None,
) -> None:
    """Put a memory right, or something that you once said. The old words stay in its history."""
    _run(
        owner,
        lambda connection, here: commands_correct.correct(connection, here, which, text, reason),
    )


def settle(which: Which, reason: Reason = "", owner: OwnerOption = None) -> None:
    """Rule that a memory is established."""
    _run(owner, lambda connection, here: commands_correct.settle(connection, here, which, reason))


def forget(which: Which, reason: Reason = "", owner: OwnerOption = None) -> None:
    """Take a memory, or one fact of it, out of recall. Its history stays."""
    _run(owner, lambda connection, here: forgetting(connection, here, which, reason))


def undo(
    number: Annotated[str, typer.Argument(help="Of a memory or proposal. Default: any.")] = "",
    owner: OwnerOption = None,
) -> None:
    """Take back the last decision."""
    _run(owner, lambda connection, here: commands_review.undo(connection, here, number))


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


def distil(
    since: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], help="Only from this day on, as 2025-01-31."),
    ] = None,
    stop: Annotated[bool, typer.Option("--stop", help="Leave the rest unread.")] = False,
    owner: OwnerOption = None,
) -> None:
    """Read what you said in imported chats, and propose memories for review."""
    settings = load_settings()
    with stack.database(settings) as opened:
        with opened.transaction() as connection:
            chosen = resolve_owner(connection, owner)
            if stop:
                left = counted(jobs.drop(connection, "distil_past", chosen), "message")
                terminal.out.print(f"Stopped, with {left} unread. `oogway distil` goes on.")
                return
            if models.for_distilling(settings) == OFF:
                raise SetupError("OOGWAY_DISTIL_MODEL is none. Unset it, or name a local model.")
            start = since.replace(tzinfo=owners.zone(connection, chosen)) if since else UNDATED
            waiting = queue_imported(connection, chosen, start)
        if not waiting:
            terminal.out.print("No imported message of yours is left to read.")
        elif stack.is_serving(settings):
            terminal.out.print(
                f"The service reads {counted(waiting, 'message')} whenever nobody is chatting. "
                "Run this again to see how many are left. `oogway review` shows what it proposes."
            )
        else:
            _read(settings, opened, chosen, waiting)


@identity_app.command("show")
def show_identity(owner: OwnerOption = None) -> None:
    """Print the current identity."""
    terminal.out.print(_current_identity(owner))


@identity_app.command("set")
def set_identity(
    text: Annotated[
        str | None, typer.Argument(help="The new text, or - for standard input.")
    ] = None,
    file: Annotated[Path | None, typer.Option(help="A file with the new text.")] = None,
    reason: IdentityReason = _EDITED,
    owner: OwnerOption = None,
    yes: YesOption = False,
) -> None:
    """Replace the identity. Earlier versions are kept."""
    if (text is None) == (file is None):
        raise InvalidInputError("Give the new identity either as text in quotes, or with --file.")
    if file or text == "-":
        text = _read_text(file)
    _revise_identity(owner, str(text), reason, create=yes)


@identity_app.command("edit")
def edit_identity(reason: IdentityReason = _EDITED, owner: OwnerOption = None) -> None:
    """Change the identity in your text editor."""
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or shutil.which("nano") or "vi"
    text = _current_identity(owner)
    with tempfile.NamedTemporaryFile("w", suffix=".txt", encoding="utf-8", delete=False) as draft:
        draft.write(text + "\n")
    try:
        if subprocess.call([*shlex.split(editor), draft.name]) != 0:
            raise InvalidInputError("The editor ended with an error, so nothing was changed.")
        _revise_identity(owner, _read_text(Path(draft.name)), reason)
    except OogwayError as error:
        raise InvalidInputError(f"{error} Your text is in {draft.name}.") from error
    Path(draft.name).unlink()


@identity_app.command("reset")
def reset_identity(owner: OwnerOption = None) -> None:
    """Go back to the default, as a new version."""
    _revise_identity(owner, identity.DEFAULT.text, "Reset to the default.")


@identity_app.command("history")
def identity_history(owner: OwnerOption = None) -> None:
    """Print every version, oldest first."""
    with transaction() as connection:
        versions = identity.history(connection, resolve_owner(connection, owner))
    for version in versions:
        when = f", {version.at.astimezone():%Y-%m-%d %H:%M}" if version.number else ""
        terminal.out.print(f"Version {version.number}{when}. {version.reason}", style="bold")
        terminal.out.print(f"{version.text}\n")


def _run(owner: str | None, act: Callable[[Connection, Situation], Outcome]) -> None:
    with transaction() as connection:
        outcome = act(connection, situation_of(connection, owner))
    show(outcome)


def _in_bulk(
    connection: Connection, here: Situation, queue: list[Proposal], given: dict[Choice, str]
) -> list[Outcome]:
    """Decide by numbers. `all` is whatever the other option does not name."""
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
    """Ask about one proposal. Returns False when the owner has had enough."""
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


def _read(settings: Settings, opened: Database, owner: str, waiting: int) -> None:
    with models.running_ollama(settings) as client:
        embedder = Embedder(client, models.provide(settings, client, "embed"))
        models.provide_for_distilling(settings, client)
        chosen = models.for_distilling(settings)
        names = (chosen, chosen or models.provide(settings, client, "chat"))
        # Should the service start meanwhile, it takes over, since it knows when someone chats.
        work = DistillingWork(opened, client, embedder, names, lambda: stack.is_serving(settings))
        label = f"Reading {counted(waiting, 'message')} (after Ctrl-C, the same command goes on)"
        with terminal.progress(label) as report:
            done = 0
            while work.step():
                report(done := done + 1, waiting)
    with opened.transaction() as connection:
        left = jobs.backlog(connection, "distil_past", owner=owner)
        proposed = len(proposals.queue(connection, owner))
    terminal.out.print(
        f"Read {counted(waiting - left.waiting - left.failing, 'message')}. "
        f"Waiting for `oogway review`: {counted(proposed, 'proposal')}."
    )
    if left.failing:
        raise SetupError(
            f"{counted(left.failing, 'message')} could not be read. {left.last_error} "
            "Then run this again, or leave it to the service."
        )


def _current_identity(owner: str | None) -> str:
    with transaction() as connection:
        return identity.current(connection, resolve_owner(connection, owner)).text


def _read_text(file: Path | None) -> str:
    try:
        data = file.read_bytes() if file else sys.stdin.buffer.read()
        return decode(data, lambda note: terminal.warn(f"In {file or 'the input'}: {note}."))
    except InvalidInputError as error:
        raise InvalidInputError(f"Cannot read {file or 'the input'}: {error}.") from error


def _revise_identity(owner: str | None, text: str, reason: str, *, create: bool = False) -> None:
    with transaction() as connection:
        owner = resolve_owner(connection, owner, create=create)
        version = identity.revise(Decision(connection, owner, "cli"), text, reason)
    if "[redacted " in version.text and "[redacted " not in text:
        terminal.warn("A secret in it was redacted.")
    terminal.out.print(f"The identity is at version {version.number}.")
