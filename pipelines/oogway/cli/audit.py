"""`oogway verify` and `oogway rebuild`."""

import typer

from oogway.cli.common import OwnerOrAll, database, named, resolve_owner
from oogway.language.text import counted
from oogway.launch import terminal
from oogway.review import audit
from oogway.store import owners
from oogway.store.database import Database

_MOST_SHOWN = 10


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
