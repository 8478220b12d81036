"""`oogway owners` and `oogway token`."""

from typing import Annotated

import typer

from oogway.cli.common import YesOption, print_table, resolve_owner, transaction
from oogway.domain.access import Grant, Scope
from oogway.domain.errors import NotFoundError
from oogway.launch import terminal
from oogway.store import owners as owner_store
from oogway.store import tokens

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
        if not tokens.revoke(connection, number):
            raise NotFoundError(f"There is no token {number}. See `oogway token list`.")
    terminal.out.print(f"Token {number} is revoked.")
