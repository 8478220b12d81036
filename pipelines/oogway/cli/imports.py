"""`oogway imports`."""

from typing import Annotated

import typer

from oogway.chat.commands.erase import amounts
from oogway.cli.common import (
    OwnerOption,
    SureOption,
    confirm,
    load_settings,
    print_table,
    resolve_owner,
    transaction,
)
from oogway.cli.exporting import renew_backups
from oogway.language.text import counted, one_line
from oogway.launch import stack, terminal
from oogway.observatory.cache import Cache
from oogway.review.decisions import Decision
from oogway.store import imports
from oogway.transfer import undoing

app = typer.Typer(help="See or undo what was imported.", no_args_is_help=True)


@app.command("list")
def list_(owner: OwnerOption = None) -> None:
    """List the imports, oldest first."""
    with transaction() as connection:
        listed = imports.listed(connection, resolve_owner(connection, owner))
    print_table(
        ["Number", "Date", "State", "Chats", "Messages", "From"],
        [
            (
                i.id,
                f"{i.started_at.astimezone():%Y-%m-%d}",
                i.state,
                i.chats,
                i.messages,
                one_line(i.name, 300),
            )
            for i in listed
        ],
    )


@app.command()
def undo(
    number: Annotated[int, typer.Argument(help="From `oogway imports list`.")],
    owner: OwnerOption = None,
    yes: SureOption = False,
) -> None:
    """Take out all that one import added. The same files can be imported again."""
    settings = load_settings()
    with stack.database(settings) as opened:
        with opened.transaction() as connection:
            found = undoing.find(connection, chosen := resolve_owner(connection, owner), number)
            has_beliefs = bool(imports.entries(connection, chosen, number))
        terminal.out.print(
            f"Import {number} added {counted(found.messages, 'message')} in "
            f"{counted(found.chats, 'chat')}, from {one_line(found.name, 300)}."
            + (" The memories and links that it brought would go too." if has_beliefs else "")
        )
        terminal.out.print("The nightly backups would lose them too, and keep the rest.")
        if not yes:
            confirm("Take them out?", "Nothing was undone.")
        with opened.transaction() as connection, terminal.progress("Undoing"):
            undone = undoing.undo(Decision(connection, chosen, "cli"), number)
            Cache(settings.home).sweep(connection)
        renew_backups(settings, opened)
    terminal.out.print(f"Undone. Took out {amounts('chat', undone.counts) or 'nothing'}.")
    if undone.kept:
        terminal.out.print(
            f"Kept {counted(undone.kept, 'message')}, on which a memory or a link of yours rests. "
            "`oogway erase --memory` removes a memory together with its words."
        )
