"""The helpers that commands share: settings, the owner, questions, tables and signing in."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Annotated

import typer
from rich.table import Table

from oogway.chat.commands.command import Outcome, Situation
from oogway.domain.archive import Chat, Owner
from oogway.domain.errors import InvalidInputError, SetupError
from oogway.language.text import storable
from oogway.launch import folders, settings, stack, terminal
from oogway.launch.settings import Settings, web_address
from oogway.launch.webui_api import WebUI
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
    folders.prepare_folders(loaded)
    folders.start_logging(loaded)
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
    """Read a line. Returns END when there is no more input."""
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
    """An owner with an alias, since Open WebUI's ids tell nobody who is meant."""
    aliases = owners.with_aliases(connection).get(owner)
    return f"{owner} ({aliases[0]})" if aliases else owner


def as_in_chat(which: str) -> str:
    """A memory's number with its #, which a shell would have taken for a comment."""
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


def web_address_of(option: str, typed: str) -> str:
    try:
        return web_address(typed)
    except ValueError as error:
        raise InvalidInputError(f"{option}: {error}.") from error


def sign_in_to_webui(settings: Settings, client: WebUI, whose: str) -> Owner | None:
    """Sign in to an Open WebUI of the owner's. Returns the account, unless a key was used."""
    if settings.webui_key:
        client.key = settings.webui_key
        return None
    if settings.admin_email and settings.admin_password:
        return client.sign_in(settings.admin_email, settings.admin_password)
    try:
        typed = typer.prompt(f"{whose} email in that Open WebUI (or an API key)").strip()
        if "@" in typed:
            return client.sign_in(typed, typer.prompt("Password", hide_input=sys.stdin.isatty()))
    except typer.Abort:
        raise SetupError(f"\n{whose} account is needed. Answer, or set OOGWAY_WEBUI_KEY.") from None
    client.key = typed
    return None


def sign_in_as_admin(settings: Settings, client: WebUI) -> None:
    sign_in_to_webui(settings, client, "An admin's")
    client.require_admin()
