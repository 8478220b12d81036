"""`oogway reference`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from oogway.cli.common import load_settings, print_table, transaction
from oogway.domain.errors import InvalidInputError, SetupError, UnavailableError
from oogway.domain.text import counted, storable
from oogway.inference.embedder import Embedder
from oogway.launch import models, ollama, stack, terminal
from oogway.launch.settings import Settings
from oogway.reference import ingest
from oogway.store import jobs, library
from oogway.store.database import Database
from oogway.writeback.embedding import EmbeddingWork

app = typer.Typer(help="Manage the documents that all owners share.", no_args_is_help=True)


@app.command()
def add(paths: Annotated[list[Path], typer.Argument(help="Files or folders.")]) -> None:
    """Add text and Markdown files. Run it again to take up changes."""
    settings = load_settings()
    listings = [ingest.list_files(path) for path in paths]
    files = [file for listing in listings for file in listing.files]
    unreadable = [folder for listing in listings for folder in listing.unreadable]
    for folder in unreadable:
        terminal.warn(f"Skipped {storable(folder)}: it cannot be opened. Check its permissions.")
    if others := sum(listing.of_other_types for listing in listings):
        terminal.warn(f"Passed over {counted(others, 'file')} not ending in .txt or .md.")
    if not files:
        raise InvalidInputError("Found no text or Markdown file there. Check the path.")
    with stack.database(settings) as database:
        # A folder without any file is more likely an unplugged disk than an emptied one.
        filled = [path for path, listing in zip(paths, listings, strict=True) if listing.files]
        if gone := sum(ingest.drop_vanished(database, path) for path in filled):
            terminal.out.print(f"Removed {counted(gone, 'document')} whose file is gone.")
        tally = _add_files(database, files)
        terminal.out.print(
            f"Added {counted(tally['added'], 'file')} "
            f"with {counted(tally['passages'], 'passage')}; "
            f"{tally['unchanged']:,} unchanged, {tally['skipped']:,} skipped."
        )
        _embed(settings, database)
    if tally["skipped"] == len(files):
        raise typer.Exit(1)
    terminal.out.print("In a chat, turn on the Reference switch or type /reference on.")


@app.command("list")
def list_() -> None:
    """List the documents."""
    with transaction() as connection:
        documents = library.documents(connection)
    rows = [(d.path, d.chunks, f"{d.added_at.astimezone():%Y-%m-%d}") for d in documents]
    print_table(["File", "Passages", "Added"], rows)


@app.command()
def remove(path: Annotated[Path, typer.Argument(help="A file or folder that was added.")]) -> None:
    """Take documents out of the library. The files themselves stay."""
    with transaction() as connection:
        removed = library.remove(connection, ingest.name_of(path))
    if not removed:
        raise InvalidInputError(f"Nothing was added from {path}. See `oogway reference list`.")
    terminal.out.print(f"Removed {counted(removed, 'document')}.")


def _add_files(database: Database, files: list[Path]) -> Counter[str]:
    tally: Counter[str] = Counter()
    with terminal.progress("Reading") as report:
        for done, file in enumerate(files):
            report(done, len(files))
            try:
                passages = ingest.add_file(database, file)
            except InvalidInputError as error:
                terminal.warn(f"Skipped {storable(str(file))}: {error}.")
                tally["skipped"] += 1
            else:
                tally.update({"added": 1, "passages": passages} if passages else {"unchanged": 1})
    return tally


def _embed(settings: Settings, database: Database) -> None:
    with database.transaction() as connection:
        waiting = jobs.backlog(connection, "embed", "embed_reference").waiting
    if not waiting:
        return
    if stack.is_serving(settings):
        terminal.out.print("They can be found by their words now, and by meaning shortly.")
        return
    try:
        with ollama.running(settings) as client:
            embedder = Embedder(client, models.provide(settings, client, "embed"))
            work, done = EmbeddingWork(database, embedder), 0
            with terminal.progress("Embedding (after Ctrl-C, the service goes on)") as report:
                while taken := work.step():
                    report(done := done + taken, waiting)
    except (UnavailableError, SetupError) as error:
        terminal.warn(f"{error} Until the service embeds them, they are found by their words.")
