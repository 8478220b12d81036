"""`oogway distil`."""

from datetime import datetime
from typing import Annotated

import typer

from oogway.cli.common import OwnerOption, load_settings, resolve_owner
from oogway.domain.archive import UNDATED
from oogway.domain.errors import SetupError
from oogway.inference.embedder import Embedder
from oogway.language.text import counted
from oogway.launch import models, ollama, stack, terminal
from oogway.launch.settings import Settings
from oogway.review import proposals
from oogway.store import jobs, owners
from oogway.store.database import Database
from oogway.writeback.distil.model_choice import OFF
from oogway.writeback.distil.work import DistillingWork, queue_imported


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


def _read(settings: Settings, opened: Database, owner: str, waiting: int) -> None:
    with ollama.running(settings) as client:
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
