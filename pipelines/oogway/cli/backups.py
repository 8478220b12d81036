"""The commands that save and restore the data: `export`, `backup` and `restore`."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from oogway.chat.commands import privacy
from oogway.cli.common import (
    OwnerOption,
    SureOption,
    confirm,
    database,
    load_settings,
    resolve_owner,
)
from oogway.domain.errors import InvalidInputError, SetupError
from oogway.growth import training_set
from oogway.language.text import counted, storable
from oogway.launch import stack, terminal
from oogway.launch.settings import Settings
from oogway.observatory.chart import ChartCache
from oogway.store import snapshots, tombstones
from oogway.store.database import Connection, Database
from oogway.store.dumps import lock_for_restore, whole_snapshot
from oogway.transfer import backup as backups
from oogway.transfer import export as transfer_export


def export(
    out: Annotated[Path, typer.Option(help="A new folder, or that of an earlier export.")],
    owner: OwnerOption = None,
    training: Annotated[
        bool,
        typer.Option("--training", help="Write only the reference that a model needs, for LoRA."),
    ] = False,
) -> None:
    """Write all of an owner's data, as Markdown to read and as JSON Lines to import."""
    with database() as opened, whole_snapshot(opened) as connection:
        chosen = resolve_owner(connection, owner)
        if training:
            passages = counted(training_set.export(connection, chosen, out), "passage")
            terminal.out.print(storable(f"Exported {passages} for training to {out}."))
            return
        with terminal.progress("Exporting"):
            counts = transfer_export.export(connection, chosen, out)
    links = counted(counts["edges"], "link")
    terminal.out.print(storable(f"Exported {_amounts(counts)} and {links} to {out}."))


def backup(
    file: Annotated[
        Path | None, typer.Argument(help="A new .zip, or a folder. Default: backups/ in the home.")
    ] = None,
) -> None:
    """Save every owner's memory in one file. The reference library is left out."""
    settings = load_settings()
    with stack.database(settings) as opened, whole_snapshot(opened) as connection:
        written, manifest = _back_up(settings, connection, file, "oogway")
    terminal.out.print(storable(f"Backed up {_amounts(manifest.counts)} to {written}"))


def restore(
    file: Annotated[Path, typer.Argument(help="A file that `oogway backup` wrote.")],
    yes: SureOption = False,
) -> None:
    """Put a backup in place of every owner's memory. The reference library stays as it is."""
    settings, manifest = load_settings(), backups.describe(file)
    made = f"{manifest.made_at.astimezone():%Y-%m-%d %H:%M}"
    terminal.out.print(f"The backup of {made} has {_amounts(manifest.counts)}.")
    with stack.database(settings) as opened:
        with whole_snapshot(opened) as connection:
            present = snapshots.counts(connection)
        if present["owners"]:
            terminal.out.print(
                f"It would replace what is here: {_amounts(present)}. Whatever was said since "
                "would be gone. What you have erased or revoked since would not come back."
            )
            if not yes:
                confirm("Restore it?", "Nothing was changed.")
        with opened.apart() as connection, connection.transaction():
            # From here on chats wait, so each turn is in the safety copy or in the restored store.
            lock_for_restore(connection)
            if snapshots.counts(connection)["owners"]:
                kept, _ = _back_up(settings, connection, None, backups.SAFETY_COPY)
                terminal.out.print(storable(f"What is here now is saved in {kept}"))
            with terminal.progress("Restoring") as report:
                left_out = backups.restore(connection, file, report)
    ChartCache(settings.home).clear()
    terminal.out.print("Restored.")
    if left_out:
        told = privacy.amounts("chat", left_out)
        terminal.out.print(f"Left out, because you have erased or revoked it since: {told}.")


def renew_backups(settings: Settings, opened: Database) -> None:
    """Take what was just erased out of the nightly backups."""
    nightly = stack.nightly_backups(settings, opened)
    if nightly.has_any():
        with terminal.progress("Taking it out of Oogway's own backups") as report:
            nightly.renew(report=report)
    if nightly.problem:
        terminal.warn(nightly.problem)


def _back_up(
    settings: Settings, connection: Connection, given: Path | None, stem: str
) -> tuple[Path, backups.Manifest]:
    file = given or settings.home / "backups"
    if given is None or file.is_dir():
        name = f"{stem}-{datetime.now().astimezone():%Y-%m-%d-%H%M%S}"
        twins = len(list(file.glob(f"{name}*")))
        file /= f"{name}-{twins + 1}.zip" if twins else f"{name}.zip"
    elif file.exists():
        _require_replaceable(connection, file)
    elif not (file.suffix and file.parent.is_dir()):
        # With the stick unplugged, the backup would land on the disk that it is meant to outlast.
        raise InvalidInputError(
            f"There is no folder {file.parent if file.suffix else file}. Plug its disk in, or "
            "create it. To name a file, end it in .zip."
        )
    file.parent.mkdir(mode=0o700, exist_ok=True)
    with terminal.progress("Backing up") as report:
        try:
            return file, backups.back_up(connection, file, report)
        except OSError as error:
            # Its own file name is that of a draft, which the owner has never heard of.
            raise SetupError(
                f"Cannot write a backup to {file.parent}: {error.strerror or error}. "
                "Check that folder's permissions and its disk."
            ) from error


def _require_replaceable(connection: Connection, file: Path) -> None:
    try:
        earlier = backups.describe(file)
    except InvalidInputError:
        raise InvalidInputError(f"{file} is there, and is no backup. Give a new name.") from None
    # After a database was lost, a script's next run would overwrite all that is left of it.
    here = snapshots.counts(connection)
    is_other = not here["owners"] or earlier.store not in (None, tombstones.store_id(connection))
    if is_other and earlier.counts["turns"] > here["turns"]:
        raise InvalidInputError(
            f"{file} is the backup of another database, and has more than is here: "
            f"{_amounts(earlier.counts)}. Give a new name, or `oogway restore` it."
        )


def _amounts(counts: dict[str, int]) -> str:
    messages, chats = counted(counts["turns"], "message"), counted(counts["chats"], "chat")
    return f"{messages} in {chats}, {counted(counts['memories'], 'memory', 'memories')}"
