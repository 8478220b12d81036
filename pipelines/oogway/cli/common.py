"""What every command needs: the settings, which owner is meant, and how to talk to them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Annotated

import typer
from rich.table import Table

from oogway.chat.commands.command import Outcome, Situation
from oogway.domain.archive import Chat
from oogway.domain.errors import InvalidInputError
from oogway.language.text import storable
from oogway.launch import files, logs, settings, stack, terminal
from oogway.launch.settings import Settings
from oogway.store import owners
from oogway.store.database import Connection, Database

OwnerOption = Annotated[
    str | None, typer.Option(help="An id, email or name. Needed only if there are several owners.")
]
OwnerOrAll = Annotated[str | None, typer.Option(help="An id, email or name. Default: all.")]
YesOption = Annotated[bool, typer.Option("--yes", help="Create the owner if it is unknown.")]
SureOption = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]
END = "\x04"

_MARKUP = re.compile(r"\\(.)|\*\*| +$", re.MULTILINE)


def load_settings(*, as_served: bool = True) -> Settings:
    loaded = settings.load()
    files.prepare_folders(loaded)
    logs.start(loaded)
    return stack.as_served(loaded) if as_served else loaded


def database() -> AbstractContextManager[Database]:
    return stack.database(load_settings())


@contextmanager
def transaction() -> Iterator[Connection]:
    with database() as opened, opened.transaction() as connection:
        yield connection


def situation_of(connection: Connection, given: str | None) -> Situation:
    owner = resolve_owner(connection, given)
    return Situation(Chat(owner, ""), process="cli", zone=owners.zone(connection, owner))


def show(outcome: Outcome) -> None:
    """Print a reply without its Markdown. One that declines ends the command with status 1."""
    terminal.out.print(storable(_MARKUP.sub(lambda found: found[1] or "", outcome.reply)))
    if outcome.declined:
        raise typer.Exit(1)


def ask(prompt: str) -> str:
    """Gives END when there is no more input."""
    try:
        return storable(input(prompt)).strip()
    except EOFError:
        return END


def confirm(question: str, nothing_done: str) -> None:
    if ask(f"{question} [y/N] ").lower() not in ("y", "yes"):
        raise InvalidInputError(f"{nothing_done} In a script, pass --yes.")


def resolve_owner(connection: Connection, given: str | None, *, create: bool = False) -> str:
    known = owners.with_aliases(connection)
    fitting = list(known) if given is None else owners.called(known, given)
    if len(fitting) == 1:
        return fitting[0]
    if given and create and not fitting:
        terminal.warn(f"No owner was called {given}, so a new one is.")
        owners.lock(connection, given)
        return given
    if not known:
        raise InvalidInputError(
            "There is no owner yet. Run `oogway up`; or, if you have put Oogway into your own "
            "Open WebUI, chat with it there once."
        )
    cause = "There are several owners" if fitting else f"No owner is called {given}"
    listing = "".join(f"\n  {owner}  {', '.join(known[owner])}" for owner in fitting or known)
    raise InvalidInputError(f"{cause}. Pass --owner with one of these:{listing}")


def named(connection: Connection, owner: str) -> str:
    """Open WebUI's ids tell nobody who is meant."""
    aliases = owners.with_aliases(connection).get(owner)
    return f"{owner} ({aliases[0]})" if aliases else owner


def as_in_chat(which: str) -> str:
    """A shell takes a # for the start of a comment, so here a memory's number goes without."""
    return f"#{which}" if which.isdecimal() else which


def print_table(headings: list[str], rows: Iterable[Iterable[object]]) -> None:
    table = Table(box=None, pad_edge=False)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*map(str, row))
    # A script that reads the output should get each row on one line.
    if not terminal.out.is_terminal:
        terminal.out.width = 10_000
    terminal.out.print(table)
