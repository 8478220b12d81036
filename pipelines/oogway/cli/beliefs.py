"""Reading and revising memories from the terminal, in the same words as in a chat."""

from collections.abc import Callable
from typing import Annotated

import typer

from oogway.chat.commands import correct as commands_correct
from oogway.chat.commands import history as commands_history
from oogway.chat.commands import review
from oogway.chat.commands.command import Outcome, Situation
from oogway.chat.commands.forget import forget as forgetting
from oogway.chat.commands.history import list_memories, why_memory
from oogway.cli.common import OwnerOption, as_in_chat, show, situation_of, transaction
from oogway.store.database import Connection

Which = Annotated[
    str, typer.Argument(help="A memory's number, or its words in quotes.", callback=as_in_chat)
]
Reason = Annotated[str, typer.Option(help="Why; kept in the history.")]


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
    _run(owner, lambda connection, here: review.undo(connection, here, number))


def _run(owner: str | None, act: Callable[[Connection, Situation], Outcome]) -> None:
    with transaction() as connection:
        outcome = act(connection, situation_of(connection, owner))
    show(outcome)
