"""The commands for who has access: `owners` and `token`."""

import time
from typing import Annotated

import typer

from oogway.cli.common import YesOption, load_settings, print_table, resolve_owner, transaction
from oogway.domain.access import Grant, Scope
from oogway.domain.errors import NotFoundError, SetupError
from oogway.launch import stack, terminal
from oogway.launch.folders import choices_of, secrets_of
from oogway.launch.processes import answers
from oogway.launch.settings import Settings
from oogway.store import owners as owner_store
from oogway.store import tokens
from oogway.store.database import Connection

_TAKING_SECONDS = 120

token_app = typer.Typer(help="Manage tokens for scripts and other clients.", no_args_is_help=True)


def owners() -> None:
    """List the owners and their aliases."""
    with transaction() as connection:
        known = owner_store.with_aliases(connection)
    if known:
        print_table(["Owner", "Aliases"], [(o, ", ".join(names)) for o, names in known.items()])
    else:
        terminal.out.print("There is no owner yet. One exists from their first chat.")


@token_app.command()
def create(
    scope: Annotated[Scope, typer.Option(help="What the token allows.")] = Scope.READ,
    owner: Annotated[str | None, typer.Option(help="Bind it to this owner.")] = None,
    yes: YesOption = False,
) -> None:
    """Print a new token. It cannot be shown again."""
    with transaction() as connection:
        bound_to = None if owner is None else resolve_owner(connection, owner, create=yes)
        token = tokens.issue(connection, Grant(scope, bound_to))
    terminal.out.print(token)


@token_app.command("list")
def list_() -> None:
    """List the tokens that were created."""
    with transaction() as connection:
        issued = tokens.issued(connection)
    rows = [(t.id, t.scope, t.bound_to or "any", t.created_at.astimezone().date()) for t in issued]
    print_table(["Number", "Scope", "Owner", "Created"], rows)


@token_app.command()
def revoke(number: Annotated[int, typer.Argument(help="From `oogway token list`.")]) -> None:
    """End a token at once."""
    with transaction() as connection:
        _revoke(connection, number)
    terminal.out.print(f"Token {number} is revoked.")


@token_app.command()
def rotate(
    number: Annotated[
        int | None, typer.Argument(help="From `oogway token list`. Default: the service's own.")
    ] = None,
) -> None:
    """Put a new token in the place of one that others may have seen."""
    if number is None:
        _rotate_own(load_settings())
        return
    with transaction() as connection:
        token = tokens.issue(connection, _revoke(connection, number))
    terminal.out.print(token)


def _revoke(connection: Connection, number: int) -> Grant:
    if grant := tokens.revoke(connection, number):
        return grant
    raise NotFoundError(f"There is no token {number}. See `oogway token list`.")


def _rotate_own(settings: Settings) -> None:
    choices, kept = choices_of(settings).read(), secrets_of(settings)
    if settings.token or choices.get("token_is_set"):
        raise SetupError(
            "The token comes from OOGWAY_TOKEN, so nothing was changed. Give that a new value, or "
            "remove it, and restart Oogway."
        )
    kept.update(token=(token := tokens.generate()))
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
