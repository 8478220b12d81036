"""`oogway status` and `oogway retry`."""

from datetime import UTC, datetime

import typer

from oogway.chat.commands import health
from oogway.chat.watch import headline
from oogway.cli.common import OwnerOrAll, load_settings, resolve_owner, transaction
from oogway.domain.errors import SetupError, UnavailableError
from oogway.language.text import counted, storable
from oogway.launch import doctor, stack, terminal, webui
from oogway.launch.settings import Settings
from oogway.store import jobs


def status() -> None:
    """Say when the last message was saved, what is waiting, and what failed."""
    settings = load_settings()
    problems = [*doctor.service_problems(settings), stack.disk_problem(settings)]
    try:
        problems += _tell_of_the_store(settings)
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


def retry(owner: OwnerOrAll = None) -> None:
    """Have the jobs that failed tried again now."""
    with transaction() as connection:
        count = jobs.retry_now(connection, None, owner and resolve_owner(connection, owner))
    terminal.out.print(health.retried(count))


def _tell_of_the_store(settings: Settings) -> list[str]:
    """Gives its problems."""
    with stack.database(settings) as opened, opened.transaction() as connection:
        found, now = health.of(connection, None), datetime.now(UTC)
        backed_up = stack.nightly_backups(settings, opened).last_made(connection)
    for line in found.summary(now, None):
        terminal.out.print(line)
    backup = health.when(backed_up, now, None) if backed_up else "none yet"
    terminal.out.print(f"Last nightly backup: {backup}")
    return found.failures("`oogway retry`")
