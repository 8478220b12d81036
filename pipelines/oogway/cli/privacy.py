"""The commands for privacy: `erase`, `allow` and `chats`."""

from typing import Annotated

import typer

from oogway.chat.commands import erase as commands_erase
from oogway.chat.commands import replies
from oogway.chat.commands.command import Outcome, Situation
from oogway.chat.commands.erase import Extent, erased_reply, extent_of_memory, preview_reply
from oogway.cli.backups import renew_backups
from oogway.cli.common import (
    OwnerOption,
    as_in_chat,
    ask,
    load_settings,
    print_table,
    show,
    situation_of,
    transaction,
)
from oogway.domain.archive import UNDATED
from oogway.domain.errors import InvalidInputError
from oogway.language.text import one_line
from oogway.launch import stack
from oogway.observatory.chart import ChartCache
from oogway.review import chats, erasure
from oogway.review.erasure import Scope
from oogway.store import chats as chat_store
from oogway.store.database import Connection

chats_app = typer.Typer(help="See which chats are in recall.", no_args_is_help=True)


def erase(
    phrase: Annotated[
        str | None, typer.Argument(help="Words to erase wherever they stand.")
    ] = None,
    memory: Annotated[str | None, typer.Option(help="A memory's number or words.")] = None,
    chat: Annotated[str | None, typer.Option(help="An id from `oogway chats list`.")] = None,
    everything: Annotated[bool, typer.Option("--everything", help="All of the owner.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask after the preview.")] = False,
    owner: OwnerOption = None,
) -> None:
    """Remove a phrase, a memory, a chat or an owner for good, after a preview."""
    given: dict[Scope, str | None] = {"phrase": phrase, "memory": memory, "chat": chat}
    wanted = [(scope, what) for scope, what in given.items() if what is not None]
    wanted += [("owner", "")] if everything else []
    if len(wanted) != 1:
        raise InvalidInputError("Give one of: a phrase in quotes, --memory, --chat, --everything.")
    settings = load_settings()
    with stack.database(settings) as opened:
        with opened.snapshot() as connection:
            here = situation_of(connection, owner)
            wish = Extent(*wanted[0]) if memory is None else _of_memory(connection, here, memory)
            scope, what = wish.scope, wish.what
            tally = erasure.preview(connection, here.owner, scope, what, wish.fact_of)
            told = preview_reply(connection, here, scope, what, tally, wish.note)
        show(told)
        if not yes and ask("Type erase to go ahead: ").lower() != "erase":
            raise InvalidInputError("Nothing was erased. In a script, pass --yes.")
        with opened.transaction() as connection:
            tally = erasure.erase(here.decide(connection), scope, what, wish.fact_of)
            told = erased_reply(connection, here, scope, what, tally)
            ChartCache(settings.home).sweep(connection)
        renew_backups(settings, opened)
    show(told)


def allow(
    phrase: Annotated[str, typer.Argument(help="The erased words, in full.")],
    owner: OwnerOption = None,
) -> None:
    """Let erased words be saved again from now on."""
    with transaction() as connection:
        outcome = commands_erase.allow(connection, situation_of(connection, owner), phrase)
    show(outcome)


@chats_app.command("list")
def list_(owner: OwnerOption = None) -> None:
    """List the chats, oldest first."""
    with transaction() as connection:
        here = situation_of(connection, owner)
        listed = chat_store.listed(connection, here.owner)
    states = {"present": "in recall", "kept": "in recall", "deleted": "hidden", "erased": "erased"}
    print_table(
        ["Chat", "Begun", "Messages", "State", "Title or opening"],
        [
            (
                chat.id,
                "unknown"
                if chat.created_at == UNDATED
                else replies.day(chat.created_at, here.zone),
                chat.turns,
                "private" if chat.state.private else states[chat.state.presence],
                one_line(chat.opening, 60),
            )
            for chat in listed
        ],
    )


@chats_app.command()
def restore(
    chat: Annotated[str, typer.Argument(help="An id from `oogway chats list`.")],
    owner: OwnerOption = None,
) -> None:
    """Bring a chat back into recall that was deleted in Open WebUI, or made private."""
    with transaction() as connection:
        here = situation_of(connection, owner)
        chats.restore(decision := here.decide(connection), chat)
        outcome = replies.done(decision, here)
    show(outcome)


def _of_memory(connection: Connection, here: Situation, words: str) -> Extent:
    found = extent_of_memory(connection, here, as_in_chat(words))
    if isinstance(found, Outcome):
        show(found)
        raise typer.Exit(1)
    return found
