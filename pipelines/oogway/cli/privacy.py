"""The commands for privacy and access: `erase`, `allow`, `chats`, `owners` and `token`."""

import time
from typing import Annotated

import typer

from oogway.chat.commands import privacy, replies
from oogway.chat.commands.command import Outcome, Situation
from oogway.chat.commands.privacy import Extent, erased_reply, extent_of_memory, preview_reply
from oogway.cli.backups import renew_backups
from oogway.cli.common import (
    OwnerOption,
    YesOption,
    as_in_chat,
    ask,
    load_settings,
    print_table,
    resolve_owner,
    show,
    situation_of,
    transaction,
)
from oogway.domain.access import Grant, Scope
from oogway.domain.archive import UNDATED
from oogway.domain.errors import InvalidInputError, NotFoundError, SetupError
from oogway.language.text import one_line
from oogway.launch import stack, terminal
from oogway.launch.folders import choices_of, secrets_of
from oogway.launch.processes import answers
from oogway.launch.settings import Settings
from oogway.observatory.chart import ChartCache
from oogway.review import chats, erasure
from oogway.store import chats as chat_store
from oogway.store import owners as owner_store
from oogway.store import owners as store_owners
from oogway.store.database import Connection
from oogway.store.owners import issue_token, issued_tokens, new_token

chats_app = typer.Typer(help="See which chats are in recall.", no_args_is_help=True)

_TAKING_SECONDS = 120

token_app = typer.Typer(help="Manage tokens for scripts and other clients.", no_args_is_help=True)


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
    given: dict[erasure.Scope, str | None] = {"phrase": phrase, "memory": memory, "chat": chat}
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
        outcome = privacy.allow(connection, situation_of(connection, owner), phrase)
    show(outcome)


@chats_app.command("list")
def list_chats(owner: OwnerOption = None) -> None:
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


@chats_app.command("restore")
def restore_chat(
    chat: Annotated[str, typer.Argument(help="An id from `oogway chats list`.")],
    owner: OwnerOption = None,
) -> None:
    """Bring a chat back into recall that was deleted in Open WebUI, or made private."""
    with transaction() as connection:
        here = situation_of(connection, owner)
        chats.restore(decision := here.decide(connection), chat)
        outcome = replies.done(decision, here)
    show(outcome)


def owners() -> None:
    """List the owners and their aliases."""
    with transaction() as connection:
        known = owner_store.with_aliases(connection)
    if known:
        print_table(["Owner", "Aliases"], [(o, ", ".join(names)) for o, names in known.items()])
    else:
        terminal.out.print("There is no owner yet. One exists from their first chat.")


@token_app.command("create")
def create_token(
    scope: Annotated[Scope, typer.Option(help="What the token allows.")] = Scope.READ,
    owner: Annotated[str | None, typer.Option(help="Bind it to this owner.")] = None,
    yes: YesOption = False,
) -> None:
    """Print a new token. It cannot be shown again."""
    with transaction() as connection:
        bound_to = None if owner is None else resolve_owner(connection, owner, create=yes)
        token = issue_token(connection, Grant(scope, bound_to))
    terminal.out.print(token)


@token_app.command("list")
def list_tokens() -> None:
    """List the tokens that were created."""
    with transaction() as connection:
        issued = issued_tokens(connection)
    rows = [(t.id, t.scope, t.bound_to or "any", t.created_at.astimezone().date()) for t in issued]
    print_table(["Number", "Scope", "Owner", "Created"], rows)


@token_app.command("revoke")
def revoke_token(number: Annotated[int, typer.Argument(help="From `oogway token list`.")]) -> None:
    """End a token at once."""
    with transaction() as connection:
        _revoke(connection, number)
    terminal.out.print(f"Token {number} is revoked.")


@token_app.command("rotate")
def rotate_token(
    number: Annotated[
        int | None, typer.Argument(help="From `oogway token list`. Default: the service's own.")
    ] = None,
) -> None:
    """Put a new token in the place of one that others may have seen."""
    if number is None:
        _rotate_own(load_settings())
        return
    with transaction() as connection:
        token = issue_token(connection, _revoke(connection, number))
    terminal.out.print(token)


def _of_memory(connection: Connection, here: Situation, words: str) -> Extent:
    found = extent_of_memory(connection, here, as_in_chat(words))
    if isinstance(found, Outcome):
        show(found)
        raise typer.Exit(1)
    return found


def _revoke(connection: Connection, number: int) -> Grant:
    if grant := store_owners.revoke_token(connection, number):
        return grant
    raise NotFoundError(f"There is no token {number}. See `oogway token list`.")


def _rotate_own(settings: Settings) -> None:
    choices, kept = choices_of(settings).read(), secrets_of(settings)
    if settings.token or choices.get("token_is_set"):
        raise SetupError(
            "The token comes from OOGWAY_TOKEN, so nothing was changed. Give that a new value, or "
            "remove it, and restart Oogway."
        )
    kept.update(token=(token := new_token()))
    if stack.is_serving(settings):
        _wait_until_taken(stack.url_of(*stack.service_address(settings)), token)
    terminal.out.print(
        f"The new token is in {kept.path}. The old one has ended, with the tools' token and every "
        "browser's sign-in. `oogway up` passes it on to its own Open WebUI."
    )
    if own := choices.get("own_webui"):
        terminal.out.print(f"To pass it on to yours, now run: oogway install --webui {own}")


def _wait_until_taken(url: str, token: str) -> None:
    deadline = time.monotonic() + _TAKING_SECONDS
    while not answers(f"{url}/v1/status", token):
        if time.monotonic() > deadline:
            raise SetupError("The service has not taken up the new token. Restart Oogway.")
        time.sleep(0.2)
