"""The commands for reference: `reference`, for documents and libraries, and `inspect`."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from oogway.cli.common import load_settings, print_table, transaction
from oogway.domain.errors import InvalidInputError, SetupError, UnavailableError
from oogway.domain.reference import Library
from oogway.inference.embedder import Embedder
from oogway.inference.ollama import Ollama
from oogway.language.files import Skipped
from oogway.language.text import counted, one_line, storable
from oogway.launch import models, stack, terminal
from oogway.launch.settings import Settings
from oogway.reference import attachment, connections, ingest, inspection, inspection_report
from oogway.reference.attachment import Examined, Fit, Prefixes
from oogway.reference.layout import Overrides
from oogway.store import hnsw, jobs, library
from oogway.store import library as store_library
from oogway.store.database import Connection, Database
from oogway.store.library import attached_libraries
from oogway.writeback.embedding import EmbeddingWork

app = typer.Typer(help="Manage the documents that all owners share.", no_args_is_help=True)

HOW_TO_USE = "In a chat, turn on the Reference switch or type /reference on."
_KINDS = "text, Markdown, PDF, HTML or JSON Lines"
_LONGEST_NAME = 60
# No chat waits behind a batch while the service is not running.
_BATCH_ALONE = 64

Url = Annotated[str, typer.Argument(help="As postgresql://user:password@host/database.")]
_Override = Annotated[str | None, typer.Option(help="In place of the one that Oogway finds.")]
# Open WebUI gives up on the service after 20 s, and recall has to fit in too.
_LONGEST_TIMEOUT = 12


def checked_name(given: str | None) -> str | None:
    """A collection's or a library's name, on one line and of a usable length."""
    if given is None:
        return None
    name = one_line(storable(given), _LONGEST_NAME + 1)
    if not 0 < len(name) <= _LONGEST_NAME:
        raise InvalidInputError(
            f"A name must have 1 to {_LONGEST_NAME} characters. Choose another."
        )
    return name


Collection = Annotated[
    str | None, typer.Option(callback=checked_name, help="The name of a group of documents.")
]


@app.command()
def add(
    paths: Annotated[list[Path], typer.Argument(help="Files or folders.")],
    collection: Collection = None,
    field: Annotated[str | None, typer.Option(help="Where JSON Lines hold their text.")] = None,
) -> None:
    """Add text, Markdown, PDF, HTML and JSON Lines. Run it again to go on, or take up changes."""
    settings = load_settings()
    listings = [ingest.list_files(path) for path in paths]
    files = list(dict.fromkeys(file for listing in listings for file in listing.files))
    for folder in (folder for listing in listings for folder in listing.unreadable):
        terminal.warn(str(folder))
    if others := sum(listing.of_other_types for listing in listings):
        terminal.warn(f"Passed over {counted(others, 'file')} other than {_KINDS}.")
    if not files:
        raise InvalidInputError(f"Found no {_KINDS} file there. Check the path.")
    with stack.database(settings) as database:
        with _locked_library(database) as connection:
            tally = _add_files(connection, files, ingest.Wanted(collection, field))
            # A folder without any file is more likely an unplugged disk than an emptied one.
            filled = [path for path, listing in zip(paths, listings, strict=True) if listing.files]
            if gone := sum(ingest.drop_vanished(connection, path) for path in filled):
                terminal.out.print(f"Removed {counted(gone, 'document')} whose file is gone.")
            if tally["passages"] > hnsw.LARGEST_SCANNED:
                with terminal.progress("Tidying the index"):
                    library.vacuum(connection)
        terminal.out.print(
            f"Added {counted(tally['added'], 'file')} "
            f"with {counted(tally['passages'], 'passage')}; "
            f"{tally['unchanged']:,} unchanged, {tally['skipped']:,} skipped."
        )
        _embed(settings, database)
    if tally["skipped"] == len(files):
        raise typer.Exit(1)
    terminal.out.print(HOW_TO_USE)


@app.command("list")
def list_(collection: Collection = None) -> None:
    """List the documents and the attached libraries."""
    with transaction() as connection:
        documents = library.documents(connection, collection)
        libraries = [] if collection else library.attached_libraries(connection)
        if collection and not documents:
            raise InvalidInputError(f"There is no collection {collection}. {_hints(connection)}")
    if not (documents or libraries):
        terminal.out.print("The library is empty. `oogway reference add PATH` adds documents.")
    if documents:
        rows = [
            (
                one_line(document.path, 4096),
                document.chunks,
                f"{document.added_at.astimezone():%Y-%m-%d}"
                if document.is_whole
                else "in part: add it again",
                document.collection,
            )
            for document in documents
        ]
        print_table(["File", "Passages", "Added", "Collection"], rows)
    if libraries:
        if documents:
            terminal.out.print()
        print_table(
            ["Library", "Database", "Table", "Embedder", "Attached"],
            [
                (
                    *(one.name, connections.place_of(one.url), one.layout.table, one.space.model),
                    f"{one.attached_at.astimezone():%Y-%m-%d}",
                )
                for one in libraries
            ],
        )


@app.command()
def remove(
    path: Annotated[Path | None, typer.Argument(help="A file or folder that was added.")] = None,
    collection: Collection = None,
) -> None:
    """Take documents, or a whole collection, out of the library. The files themselves stay."""
    if not (path or collection):
        raise InvalidInputError("Name a file or a folder, or pass --collection NAME.")
    with stack.database(load_settings()) as database, _locked_library(database) as connection:
        name = ingest.name_of(path) if path else None
        with terminal.progress("Removing"):
            removed = library.remove(connection, name, collection)
        if not removed:
            where = f" from {path}" * bool(path) + f" to {collection}" * bool(collection)
            raise InvalidInputError(f"Nothing was added{where}. {_hints(connection)}")
    terminal.out.print(f"Removed {counted(removed, 'document')}.")


@app.command()
def attach(
    url: Url,
    name: Annotated[
        str | None, typer.Option(callback=checked_name, help="Else the database's name.")
    ] = None,
    table: _Override = None,
    text_column: _Override = None,
    vector_column: _Override = None,
    id_column: _Override = None,
    operator_class: _Override = None,
    model: Annotated[str | None, typer.Option(help="The embedder that made its vectors.")] = None,
    passage_prefix: _Override = None,
    query_prefix: _Override = None,
    timeout: Annotated[float, typer.Option(help="The seconds that a chat waits for it.")] = 5,
) -> None:
    """Search a table of chunks in another database where it is. Nothing there is changed."""
    if not 0.1 <= timeout <= _LONGEST_TIMEOUT:
        raise InvalidInputError(f"--timeout must be from 0.1 to {_LONGEST_TIMEOUT} seconds.")
    settings = load_settings()
    given = Overrides(table, text_column, vector_column, id_column, operator_class)
    with terminal.progress("Reading its catalogue"):
        examined = attachment.examine(url, given)
    _print_layout(examined)
    with stack.database(settings) as database, models.running_ollama(settings) as client:
        candidates = _candidates(settings, client, model)
        with terminal.progress("Embedding a few of its chunks again"):
            prefixes = Prefixes(passage_prefix, query_prefix)
            fit = attachment.best_fit(client, candidates, examined.samples, prefixes)
        library = examined.library(name or one_line(examined.database, 60), fit.space, timeout)
        _print_fit(fit)
        with terminal.progress("Searching once"):
            seconds = attachment.time_search(client, library, examined.samples[0].text[:500])
        with database.transaction() as connection:
            _detach_replaced(connection, library, is_named=name is not None)
            store_library.attach(connection, library)
    if seconds is None:
        terminal.warn(f"A search took over {timeout:g} s. {attachment.MORE_TIME}")
    else:
        terminal.out.print(f"Search:    uses the index, and took {seconds * 1000:,.0f} ms")
    terminal.out.print(f"Attached as {library.name}, read-only. {HOW_TO_USE}")


@app.command()
def detach(name: Annotated[str, typer.Argument(help="As `reference list` shows it.")]) -> None:
    """Stop searching an attached library. The library itself stays as it is."""
    with transaction() as connection:
        if not store_library.detach(connection, checked_name(name) or ""):
            names = ", ".join(library.name for library in attached_libraries(connection))
            known = f"Attached are: {names}" if names else "None is attached"
            raise InvalidInputError(f"No library has that name. {known}.")
    terminal.out.print(f"Detached {checked_name(name)}.")


def inspect(
    url: Annotated[
        str | None, typer.Argument(help="As postgresql://user:password@host/database.")
    ] = None,
    sql: Annotated[
        bool, typer.Option("--sql", help="Print the statements, without connecting.")
    ] = False,
) -> None:
    """Describe a PostgreSQL database without changing it. The report is safe to paste anywhere."""
    if sql:
        terminal.out.print(inspection.sql_script())
        return
    if not url:
        raise InvalidInputError("Name the database, as postgresql://user:password@host/database.")
    with terminal.progress("Reading, in one read-only transaction") as progress:
        found = inspection.take_survey(url, progress)
    terminal.out.print(inspection_report.write(found, datetime.now(UTC)))


def _hints(connection: Connection) -> str:
    hints = ["See `oogway reference list`."]
    if names := library.collections(connection):
        hints.append(f"--collection takes one of these: {', '.join(names)}.")
    if library.attached_libraries(connection):
        hints.append("For an attached library, use `oogway reference detach`.")
    return " ".join(hints)


@contextmanager
def _locked_library(database: Database) -> Iterator[Connection]:
    with database.apart() as connection:
        if not library.lock(connection, wait=False):
            terminal.say("Waiting for another `oogway reference` command to finish ...")
            library.lock(connection, wait=True)
        yield connection


def _add_files(connection: Connection, files: list[Path], wanted: ingest.Wanted) -> Counter[str]:
    tally: Counter[str] = Counter()
    sizes = [_size(file) for file in files]
    total = sum(sizes)
    with terminal.progress("Reading") as report:

        def reached(position: int) -> None:
            report(tally["bytes"] + position, total)

        for file, size in zip(files, sizes, strict=True):
            reached(0)
            try:
                added = ingest.add_file(connection, file, wanted, reached)
            except InvalidInputError as error:
                is_held = library.digest_of(connection, ingest.name_of(file)) is not None
                rest = " What was read from it before stays until you remove it." * is_held
                terminal.warn(f"{Skipped(str(file), str(error))}{rest}")
                tally["skipped"] += 1
            else:
                for note in added.notes:
                    terminal.warn(f"In {one_line(storable(str(file)), 1000)}: {note}.")
                tally["added" if added.is_changed else "unchanged"] += 1
                tally["passages"] += added.new_passages
            tally["bytes"] += size
    return tally


def _size(file: Path) -> int:
    with suppress(OSError):
        return file.stat().st_size
    return 0


def _embed(settings: Settings, database: Database) -> None:
    with database.transaction() as connection:
        waiting = jobs.backlog(connection, "embed_reference").waiting
    if not waiting:
        return
    if stack.is_serving(settings):
        terminal.out.print("They can be found by their words now, and by meaning once embedded.")
        return
    try:
        with models.running_ollama(settings) as client:
            embedder = Embedder(client, models.provide(settings, client, "embed"))
            work, done = EmbeddingWork(database, embedder), 0
            with terminal.progress("Embedding (after Ctrl-C, the service goes on)") as report:
                while taken := work.step(("embed_reference",), _BATCH_ALONE):
                    report(done := done + taken, waiting)
    except (UnavailableError, SetupError) as error:
        terminal.warn(f"{error} Until the service embeds them, they are found by their words.")


def _candidates(settings: Settings, client: Ollama, model: str | None) -> list[str]:
    if model:
        return [models.provide_embedder(settings, client, model)]
    # Memory's embedder is the likeliest, but the library does not need it.
    with suppress(SetupError):
        models.provide(settings, client, "embed")
    return attachment.local_embedders(client, first=models.name_in_use(settings, "embed"))


def _detach_replaced(connection: Connection, new: Library, *, is_named: bool) -> None:
    """A table is attached once, and a name is taken over only when that is asked for."""
    for old in attached_libraries(connection):
        places = {(connections.place_of(one.url), one.layout.table) for one in (old, new)}
        if len(places) == 1:
            store_library.detach(connection, old.name)
        elif old.name == new.name and not is_named:
            raise InvalidInputError(
                f"Another library is attached as {old.name}. Pass --name with a new name to keep "
                "both, or with this one to replace it."
            )


def _print_layout(examined: Examined) -> None:
    layout = examined.layout
    dimensions = len(examined.samples[0].vector)
    for line in (
        f"Table:     {layout.table}, with its text in {layout.text}",
        f"Vectors:   {layout.vector}, {dimensions:,} dimensions",
        f"Index:     {layout.index}, {layout.operator_class}",
    ):
        terminal.out.print(line)
    if examined.other_tables:
        terminal.out.print(
            f"With --table, these could be meant: {', '.join(examined.other_tables)}"
        )


def _print_fit(fit: Fit) -> None:
    space = fit.space
    passages, questions = map(
        attachment.describe_prefix, (space.passage_prefix, space.query_prefix)
    )
    terminal.out.print(f"Embedder:  {space.model}, with {passages} (likeness {fit.likeness:.4f})")
    terminal.out.print(f"Questions: get {questions}")
