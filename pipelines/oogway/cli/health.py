"""The commands that check and repair: `status`, `doctor`, `retry`, `verify` and `rebuild`."""

from datetime import UTC, datetime

import typer

from oogway.chat.commands import health
from oogway.chat.runtime import headline
from oogway.cli.common import OwnerOrAll, database, load_settings, named, resolve_owner, transaction
from oogway.domain.errors import SetupError, UnavailableError
from oogway.language.text import counted, storable
from oogway.launch import stack, terminal, webui
from oogway.launch.doctor import examine, service_problems
from oogway.launch.settings import Settings
from oogway.review import audit
from oogway.store import jobs, owners
from oogway.store.database import Database

_MOST_SHOWN = 10


def status() -> None:
    """Say when the last message was saved, what is waiting, and what failed."""
    settings = load_settings()
    problems = [*service_problems(settings), stack.disk_problem(settings)]
    try:
        problems += _print_store_status(settings)
    except (SetupError, UnavailableError) as error:
        problems.append(str(error))
    if missed := len(list(webui.data_folder(settings).glob("oogway/outbox/*.due"))):
        terminal.out.print(f"Waiting in Open WebUI: {counted(missed, 'exchange')} to be saved")
    # The figure for free space may have moved between the service's look and this one.
    distinct = {headline(problem): problem for problem in problems if problem}
    for problem in distinct.values():
        terminal.out.print(storable(f"Problem: {problem}"), style="red")
    if distinct:
        raise typer.Exit(1)
    terminal.out.print("Nothing is wrong.", style="green")


def doctor() -> None:
    """Check each part, and say how to mend what is wrong."""
    healthy = True
    for finding in examine(load_settings()):
        healthy &= finding.healthy
        word, colour = ("ok", "green") if finding.healthy else ("PROBLEM", "red")
        terminal.out.print(f"{word:8}", style=colour, end="")
        terminal.out.print(f"{finding.part:12}{finding.detail}")
    raise typer.Exit(0 if healthy else 1)


def retry(owner: OwnerOrAll = None) -> None:
    """Have the jobs that failed tried again now."""
    with transaction() as connection:
        count = jobs.retry_now(connection, None, owner and resolve_owner(connection, owner))
    terminal.out.print(health.retried(count))


def verify(owner: OwnerOrAll = None) -> None:
    """Replay the ledger, and compare it with the current state."""
    with database() as opened:
        sound = [_verify(opened, one) for one in _owners(opened, owner)]
    if not all(sound):
        raise typer.Exit(1)


def rebuild(owner: OwnerOrAll = None) -> None:
    """Make the current state and the search index again, from the ledger and the archive."""
    with database() as opened:
        for one in (chosen := _owners(opened, owner)):
            with opened.transaction() as connection:
                audit.rebuild(connection, one)
        sound = [_verify(opened, one) for one in chosen]
    terminal.out.print(
        "Rebuilt. The service makes the vectors again; until then, recall goes by words."
    )
    if not all(sound):
        raise typer.Exit(1)


def _print_store_status(settings: Settings) -> list[str]:
    """Print what is saved and what waits. Returns the problems."""
    with stack.database(settings) as opened, opened.transaction() as connection:
        found, now = health.of(connection, None), datetime.now(UTC)
        backed_up = stack.nightly_backups(settings, opened).last_made(connection)
    for line in found.summary(now, None):
        terminal.out.print(line)
    backup = health.when(backed_up, now, None) if backed_up else "none yet"
    terminal.out.print(f"Last nightly backup: {backup}")
    return found.failures("`oogway retry`")


def _owners(opened: Database, owner: str | None) -> list[str]:
    with opened.transaction() as connection:
        chosen = [resolve_owner(connection, owner)] if owner else [*owners.with_aliases(connection)]
    if not chosen:
        terminal.out.print("There is no owner yet, and so no ledger.")
    return chosen


def _verify(opened: Database, owner: str) -> bool:
    with opened.snapshot() as connection:
        report = audit.verify(connection, owner)
        who = named(connection, owner)
    remedies = (
        (report.derived, "Run `oogway rebuild` to mend this."),
        (report.damaged, "A rebuild cannot mend this. Restore the database from a backup."),
    )
    for faults, remedy in remedies:
        if faults:
            listed = "".join(f"\n  {fault}" for fault in faults[:_MOST_SHOWN])
            terminal.out.print(f"{who}: {counted(len(faults), 'fault')}. {remedy}{listed}")
    if sound := not (report.derived or report.damaged):
        entries = counted(report.entries, "entry", "entries")
        terminal.out.print(f"{who}: the current state agrees with the ledger ({entries}).")
    return sound
