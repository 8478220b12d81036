"""`oogway reference attach` and `detach`."""

from contextlib import suppress
from typing import Annotated

import typer

from oogway.cli.common import load_settings, transaction
from oogway.cli.reference import HOW_TO_USE, checked_name
from oogway.domain.errors import InvalidInputError, SetupError
from oogway.domain.reference import Library
from oogway.inference.ollama import Ollama
from oogway.language.text import one_line
from oogway.launch import models, ollama, stack, terminal
from oogway.launch.settings import Settings
from oogway.reference.outside import attaching, connecting, fitting
from oogway.reference.outside.attaching import Examined
from oogway.reference.outside.fitting import Fit, Prefixes
from oogway.reference.outside.layout import Overrides
from oogway.store import attached
from oogway.store.database import Connection

Url = Annotated[str, typer.Argument(help="As postgresql://user:password@host/database.")]
_Found = Annotated[str | None, typer.Option(help="In place of the one that Oogway finds.")]
# Open WebUI gives up on the service after 20 s, and recall has to fit in too.
_LONGEST_TIMEOUT = 12


def attach(
    url: Url,
    name: Annotated[
        str | None, typer.Option(callback=checked_name, help="Else the database's name.")
    ] = None,
    table: _Found = None,
    text_column: _Found = None,
    vector_column: _Found = None,
    id_column: _Found = None,
    operator_class: _Found = None,
    model: Annotated[str | None, typer.Option(help="The embedder that made its vectors.")] = None,
    passage_prefix: _Found = None,
    query_prefix: _Found = None,
    timeout: Annotated[float, typer.Option(help="The seconds that a chat waits for it.")] = 5,
) -> None:
    """Search a table of chunks in another database where it is. Nothing there is changed."""
    if not 0.1 <= timeout <= _LONGEST_TIMEOUT:
        raise InvalidInputError(f"--timeout must be from 0.1 to {_LONGEST_TIMEOUT} seconds.")
    settings = load_settings()
    given = Overrides(table, text_column, vector_column, id_column, operator_class)
    with terminal.progress("Reading its catalogue"):
        examined = attaching.examine(url, given)
    _tell_layout(examined)
    with stack.database(settings) as database, ollama.running(settings) as client:
        candidates = _candidates(settings, client, model)
        with terminal.progress("Embedding a few of its chunks again"):
            prefixes = Prefixes(passage_prefix, query_prefix)
            fit = fitting.best_fit(client, candidates, examined.samples, prefixes)
        library = examined.library(name or one_line(examined.database, 60), fit.space, timeout)
        _tell_fit(fit)
        with terminal.progress("Searching once"):
            seconds = attaching.try_out(client, library, examined.samples[0].text[:500])
        with database.transaction() as connection:
            _make_room(connection, library, is_named=name is not None)
            attached.put(connection, library)
    if seconds is None:
        terminal.warn(f"A search took over {timeout:g} s. {attaching.MORE_TIME}")
    else:
        terminal.out.print(f"Search:    uses the index, and took {seconds * 1000:,.0f} ms")
    terminal.out.print(f"Attached as {library.name}, read-only. {HOW_TO_USE}")


def detach(name: Annotated[str, typer.Argument(help="As `reference list` shows it.")]) -> None:
    """Stop searching an attached library. The library itself stays as it is."""
    with transaction() as connection:
        if not attached.detach(connection, checked_name(name) or ""):
            names = ", ".join(library.name for library in attached.libraries(connection))
            known = f"Attached are: {names}" if names else "None is attached"
            raise InvalidInputError(f"No library has that name. {known}.")
    terminal.out.print(f"Detached {checked_name(name)}.")


def _candidates(settings: Settings, client: Ollama, model: str | None) -> list[str]:
    if model:
        return [models.provide_embedder(settings, client, model)]
    # Memory's embedder is the likeliest, but the library does not need it.
    with suppress(SetupError):
        models.provide(settings, client, "embed")
    return fitting.local_embedders(client, first=models.name_in_use(settings, "embed"))


def _make_room(connection: Connection, new: Library, *, is_named: bool) -> None:
    """A table is attached once, and a name is taken over only when that is asked for."""
    for old in attached.libraries(connection):
        places = {(connecting.place_of(one.url), one.layout.table) for one in (old, new)}
        if len(places) == 1:
            attached.detach(connection, old.name)
        elif old.name == new.name and not is_named:
            raise InvalidInputError(
                f"Another library is attached as {old.name}. Pass --name with a new name to keep "
                "both, or with this one to replace it."
            )


def _tell_layout(examined: Examined) -> None:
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


def _tell_fit(fit: Fit) -> None:
    space = fit.space
    passages, questions = map(fitting.describe_prefix, (space.passage_prefix, space.query_prefix))
    terminal.out.print(f"Embedder:  {space.model}, with {passages} (likeness {fit.likeness:.4f})")
    terminal.out.print(f"Questions: get {questions}")
