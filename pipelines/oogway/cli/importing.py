"""`oogway import`."""

import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from datetime import UTC
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from oogway.chat.commands import catalogue
from oogway.cli import import_reports, signing_in
from oogway.cli.common import OwnerOption, confirm, load_settings, named, resolve_owner
from oogway.cli.probes import SUGGESTION
from oogway.domain.archive import Origin, Owner
from oogway.domain.errors import InvalidInputError, UnavailableError
from oogway.language.files import Skipped
from oogway.launch import stack, terminal
from oogway.launch.settings import Settings
from oogway.launch.webui_api import WebUI
from oogway.store import imports, owners, probes
from oogway.store.database import Connection, Database
from oogway.transfer import merging, own_export, reading, sources
from oogway.transfer.feed import Feed
from oogway.transfer.importing import Importer
from oogway.transfer.reading import Reader
from oogway.transfer.sources import Source, Sources

_KNOWN_FILES = (
    "Oogway takes exports of ChatGPT, Claude, Open WebUI and Oogway, and text files ending in "
    ".txt or .md."
)
_EMPTY_ACCOUNT = "Each account has its own chats, so sign in with the one whose chats you want."


def import_(
    path: Annotated[
        Path | None, typer.Argument(help="A file, a folder, or the zip as it was downloaded.")
    ] = None,
    webui: Annotated[str | None, typer.Option(help="In place of a path: your Open WebUI.")] = None,
    owner: OwnerOption = None,
    yes: Annotated[
        bool, typer.Option("--yes", help="Do not ask; create an unknown owner.")
    ] = False,
    preview: Annotated[
        bool, typer.Option("--preview", help="Only show what would be added.")
    ] = False,
    mine: Annotated[bool, typer.Option("--mine", help="The notes are your own words.")] = False,
    account: Annotated[
        str | None, typer.Option(help="Whose chats, if the file has those of several people.")
    ] = None,
) -> None:
    """Import chats from ChatGPT, Claude, Open WebUI or Oogway, transcripts, and notes."""
    if (path is None) == (webui is None):
        raise InvalidInputError("Give either the path of an export, or --webui and an address.")
    settings = load_settings()
    with ExitStack() as closing:
        if path:
            name, found, known_as = str(path.absolute()), sources.find(path, closing), None
        else:
            name = signing_in.address("--webui", webui or "")
            found, known_as = _fetch(settings, name, closing)
        own = [source for source in found.files if reading.is_own_export(source)]
        others = [source for source in found.files if source not in own]
        known_as = known_as or next(map(_exporter_of, own), None)
        database = closing.enter_context(stack.database(settings))
        with database.transaction() as connection:
            known = owners.with_aliases(connection)
            chosen = _owner(connection, owner, known_as, create=yes and not preview)
            if chosen not in known:
                closing.callback(_leave_no_empty_owner, database, chosen)
            reader = Reader(owners.zone(connection, chosen), mine)
            is_first = not _has_imported(connection, chosen)
        go = partial(_goes_ahead, yes=yes, preview=preview)
        for source in own:
            _merge(database, chosen, source, go)
        if others or not own:
            origin: Origin = "browser" if webui else "import"
            paths = frozenset(source.path for source in others)
            importer = Importer(database, chosen, name, catalogue.import_skips, origin, paths)
            feed = Feed(replace(found, files=others), reader, account)
            _import(importer, feed, go, _EMPTY_ACCOUNT if webui else _KNOWN_FILES)
        if is_first:
            _suggest_probes(database, chosen)


def _has_imported(connection: Connection, owner: str) -> bool:
    return any(one.state != "unfinished" for one in imports.listed(connection, owner))


def _suggest_probes(database: Database, owner: str) -> None:
    with database.transaction() as connection:
        if _has_imported(connection, owner) and not probes.sets(connection, owner):
            terminal.out.print(SUGGESTION)


def _import(importer: Importer, feed: Feed, goes_ahead: Callable[[], bool], if_empty: str) -> None:
    with terminal.progress("Reading") as report:
        tally = importer.preview(feed.read(report))
        if feed.narrow_to(importer.owner):
            terminal.warn("Leaving out the chats of other accounts.")
            tally = importer.preview(feed.read(report))
    import_reports.skipped(feed.skipped, feed.found)
    if not (tally.messages or tally.known or tally.withheld_chats or tally.frozen_notes):
        raise InvalidInputError(f"Found no messages to import there. {if_empty}")
    import_reports.preview(tally, _named(importer.database, importer.owner), feed.reader.zone)
    if not tally.messages:
        importer.run([])
    elif goes_ahead():
        # The thread that feeds the database should not wait 5 ms for each turn at the interpreter.
        sys.setswitchinterval(0.0005)
        with terminal.progress("Importing (after Ctrl-C, the same command goes on)") as report:
            tally = importer.run(feed.read(report))
        import_reports.done(tally, len(feed.skipped))


def _merge(database: Database, owner: str, source: Source, goes_ahead: Callable[[], bool]) -> None:
    def attempt(label: str, *, confirmed: bool) -> merging.Merged:
        with database.transaction() as connection, terminal.progress(label) as report:
            return merging.merge(connection, owner, source, report, confirmed=confirmed)

    merged = attempt("Reading", confirmed=False)
    import_reports.merge_preview(merged, _named(database, owner))
    if merged.counts and goes_ahead():
        import_reports.merge_done(attempt("Importing", confirmed=True))


def _goes_ahead(*, yes: bool, preview: bool) -> bool:
    if not (preview or yes):
        confirm("Import them?", "Nothing was imported.")
    return not preview


def _named(database: Database, owner: str) -> str:
    with database.transaction() as connection:
        return named(connection, owner)


def _owner(connection: Connection, given: str | None, known_as: Owner | None, create: bool) -> str:
    """Unless one is named: whoever the data belongs to, if they are known here or nobody is."""
    known = owners.with_aliases(connection)
    if given is None and known_as and (known_as.id in known or not known):
        owners.register(connection, known_as)
        return known_as.id
    chosen = resolve_owner(connection, given, create=create)
    if given is None and known_as:
        terminal.warn(
            f"This is the history of {known_as.email or known_as.id}, who is no owner here. It "
            f"would go to the only one: {', '.join(known[chosen]) or chosen}. If that is someone "
            "else, first chat with Oogway from the account that should have it."
        )
    return chosen


def _leave_no_empty_owner(database: Database, owner: str) -> None:
    """After a preview or a refusal. With two owners, every command would ask which is meant."""
    with suppress(UnavailableError), database.transaction() as connection:
        owners.drop_if_unused(connection, owner)


def _exporter_of(source: Source) -> Owner:
    try:
        return Owner(own_export.header_of(source)["id"])
    except InvalidInputError as error:
        raise merging.refusal(source, str(error)) from error


def _fetch(settings: Settings, url: str, closing: ExitStack) -> tuple[Sources, Owner | None]:
    client, found = WebUI(url), Sources()
    client.get("/api/version")
    account = signing_in.sign_in(settings, client, "Your")
    for what, route in (("chats", "/api/v1/chats/all"), ("memories", "/api/v1/memories/")):
        # It has no name, so not even a kill leaves the chats lying about unredacted.
        spool = closing.enter_context(tempfile.TemporaryFile(dir=settings.home))  # noqa: SIM115
        with terminal.progress(f"Fetching {what}"):
            refusal = client.download(route, spool)
        if refusal and what == "chats":
            raise InvalidInputError(
                f"Open WebUI refused to give the chats: {refusal} Sign in with the account's "
                "email, or set OOGWAY_WEBUI_KEY to its API key (Settings > Account)."
            )
        if refusal:
            found.skipped.append(Skipped("its memories", f"Open WebUI says: {refusal.rstrip('.')}"))
        elif spool.tell():
            found.files.append(sources.of_open_file(f"{url} ({what})", spool))
    return found, account or _account_in(found)


def _account_in(fetched: Sources) -> Owner | None:
    """An API key does not say whose it is, but each chat that it fetches does."""
    read = (one for source in fetched.files for one, _ in Reader(UTC).read(source))
    ids = (one.account for one in read if not isinstance(one, Skipped))
    return next((Owner(id) for id in ids if id), None)
