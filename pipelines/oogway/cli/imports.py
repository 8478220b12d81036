"""The commands for imports: `import`, with its previews and results, and `imports`."""

import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from datetime import UTC, tzinfo
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from oogway.chat.commands import catalogue
from oogway.chat.commands.privacy import amounts
from oogway.cli import common
from oogway.cli.backups import renew_backups
from oogway.cli.common import (
    OwnerOption,
    SureOption,
    confirm,
    load_settings,
    named,
    print_table,
    resolve_owner,
    transaction,
)
from oogway.cli.probes import SUGGESTION
from oogway.context import provenance
from oogway.domain.archive import ImportedFrom, Origin, Owner
from oogway.domain.errors import InvalidInputError, UnavailableError
from oogway.growth.probes import tables
from oogway.language.decoding import unnoted
from oogway.language.files import Skipped
from oogway.language.text import counted, one_line
from oogway.launch import stack, terminal
from oogway.launch.settings import Settings
from oogway.launch.webui_api import WebUI
from oogway.observatory.chart import ChartCache
from oogway.review.decisions import Decision
from oogway.store import imports, owners
from oogway.store.database import Connection, Database
from oogway.transfer import export, merge, sources
from oogway.transfer import undo as transfer_undo
from oogway.transfer.feed import Feed, Reader, is_own_export
from oogway.transfer.importer import ImportCounts, Importer
from oogway.transfer.merge import Merged
from oogway.transfer.sources import SourceFile, Sources
from oogway.transfer.undo import find

app = typer.Typer(help="See or undo what was imported.", no_args_is_help=True)

_KINDS: dict[ImportedFrom, tuple[str, str | None]] = {
    "chatgpt": ("ChatGPT chat", None),
    "claude": ("Claude chat", None),
    "webui": ("Open WebUI chat", None),
    "webui-memory": ("of Open WebUI's own memories", "of Open WebUI's own memories"),
    "transcript": ("transcript", None),
    "note": ("note", None),
}
_RECORDS = {
    "turns": ("message", None),
    "chats": ("chat", None),
    "memory": ("memory", "memories"),
    "edge": ("link", None),
    "identity": ("identity", None),
    "ledger": ("entry of their history", "entries of their history"),
}
_DISPUTED = {
    "memory": ("memory", "memories"),
    "edge": ("link", None),
    "identity": ("identity", None),
}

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
            name = common.web_address_of("--webui", webui or "")
            found, known_as = _fetch(settings, name, closing)
        own = [source for source in found.files if is_own_export(source)]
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


@app.command("list")
def list_(owner: OwnerOption = None) -> None:
    """List the imports, oldest first."""
    with transaction() as connection:
        listed = imports.listed(connection, resolve_owner(connection, owner))
    print_table(
        ["Number", "Date", "State", "Chats", "Messages", "From"],
        [
            (
                i.id,
                f"{i.started_at.astimezone():%Y-%m-%d}",
                i.state,
                i.chats,
                i.messages,
                one_line(i.name, 300),
            )
            for i in listed
        ],
    )


@app.command()
def undo(
    number: Annotated[int, typer.Argument(help="From `oogway imports list`.")],
    owner: OwnerOption = None,
    yes: SureOption = False,
) -> None:
    """Take out all that one import added. The same files can be imported again."""
    settings = load_settings()
    with stack.database(settings) as opened:
        with opened.transaction() as connection:
            found = find(connection, chosen := resolve_owner(connection, owner), number)
            has_beliefs = bool(imports.entries(connection, chosen, number))
        terminal.out.print(
            f"Import {number} added {counted(found.messages, 'message')} in "
            f"{counted(found.chats, 'chat')}, from {one_line(found.name, 300)}."
            + (" The memories and links that it brought would go too." if has_beliefs else "")
        )
        terminal.out.print("The nightly backups would lose them too, and keep the rest.")
        if not yes:
            confirm("Take them out?", "Nothing was undone.")
        with opened.transaction() as connection, terminal.progress("Undoing"):
            undone = transfer_undo.undo(Decision(connection, chosen, "cli"), number)
            ChartCache(settings.home).sweep(connection)
        renew_backups(settings, opened)
    terminal.out.print(f"Undone. Took out {amounts('chat', undone.counts) or 'nothing'}.")
    if undone.kept:
        terminal.out.print(
            f"Kept {counted(undone.kept, 'message')}, on which a memory or a link of yours rests. "
            "`oogway erase --memory` removes a memory together with its words."
        )


def _import(importer: Importer, feed: Feed, goes_ahead: Callable[[], bool], if_empty: str) -> None:
    with terminal.progress("Reading") as report:
        tally = importer.preview(feed.read(report))
        if feed.narrow_to(importer.owner):
            terminal.warn("Leaving out the chats of other accounts.")
            tally = importer.preview(feed.read(report))
    _print_skipped(feed.skipped, feed.found)
    for path, note in feed.notes.items():
        terminal.warn(f"In {one_line(path, 1000)}: {note}.")
    if not (tally.messages or tally.known or tally.withheld_chats or tally.frozen_notes):
        raise InvalidInputError(f"Found no messages to import there. {if_empty}")
    _print_preview(tally, _named(importer.database, importer.owner), feed.reader.zone)
    if not tally.messages:
        importer.run([])
    elif goes_ahead():
        # The thread that feeds the database should not wait 5 ms for each turn at the interpreter.
        sys.setswitchinterval(0.0005)
        with terminal.progress("Importing (after Ctrl-C, the same command goes on)") as report:
            tally = importer.run(feed.read(report))
        _print_result(tally, len(feed.skipped))


def _merge(
    database: Database, owner: str, source: SourceFile, goes_ahead: Callable[[], bool]
) -> None:
    def attempt(label: str, *, confirmed: bool) -> merge.Merged:
        with database.transaction() as connection, terminal.progress(label) as report:
            return merge.merge(connection, owner, source, report, confirmed=confirmed)

    merged = attempt("Reading", confirmed=False)
    _print_merge_preview(merged, _named(database, owner))
    if merged.counts and goes_ahead():
        _print_merge_result(attempt("Importing", confirmed=True))


def _goes_ahead(*, yes: bool, preview: bool) -> bool:
    if not (preview or yes):
        confirm("Import them?", "Nothing was imported.")
    return not preview


def _named(database: Database, owner: str) -> str:
    with database.transaction() as connection:
        return named(connection, owner)


def _owner(connection: Connection, given: str | None, known_as: Owner | None, create: bool) -> str:
    """The named owner, else whoever the data belongs to, if they are known here or nobody is."""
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
    """Drop an owner who got nothing. With two owners, every command would ask which is meant."""
    with suppress(UnavailableError), database.transaction() as connection:
        owners.drop_if_unused(connection, owner)


def _exporter_of(source: SourceFile) -> Owner:
    try:
        return Owner(export.read_header(source)["id"])
    except InvalidInputError as error:
        raise merge.refusal(source, str(error)) from error


def _fetch(settings: Settings, url: str, closing: ExitStack) -> tuple[Sources, Owner | None]:
    client, found = WebUI(url), Sources()
    client.version()
    account = common.sign_in_to_webui(settings, client, "Your")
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
    """The account that fetched chats belong to, which an API key does not tell."""
    read = (one for source in fetched.files for one, _ in Reader(UTC).read(source, unnoted))
    ids = (one.account for one in read if not isinstance(one, Skipped))
    return next((Owner(id) for id in ids if id), None)


def _has_imported(connection: Connection, owner: str) -> bool:
    return any(one.state != "unfinished" for one in imports.listed(connection, owner))


def _suggest_probes(database: Database, owner: str) -> None:
    with database.transaction() as connection:
        if _has_imported(connection, owner) and not tables.probe_sets(connection, owner):
            terminal.out.print(SUGGESTION)


def _print_skipped(faults: list[Skipped], found: Sources) -> None:
    for fault in faults:
        terminal.warn(str(fault))
    if found.of_other_types:
        terminal.warn(f"Passed over {counted(found.of_other_types, 'file')} of other types.")
    if beside := found.beside_exports:
        terminal.warn(
            f"Passed over {counted(len(beside), 'file')} beside an export, as its attachments, "
            f"such as {one_line(beside[0], 1000)}. Import chats or notes among them by themselves."
        )


def _print_preview(tally: ImportCounts, owner: str, zone: tzinfo) -> None:
    kinds = ", ".join(counted(number, *_KINDS[kind]) for kind, number in tally.chats.items())
    days = dict.fromkeys(provenance.day(at, zone) for at in tally.span or ())
    _print_lines(
        f"New for {owner}: {counted(tally.messages, 'message')} in {kinds}."
        if tally.messages
        else f"Nothing is new for {owner}.",
        days and f"  Said {'from' if len(days) > 1 else 'on'} {' to '.join(days)}.",
        tally.undated and f"  Of unknown date: {tally.undated:,}.",
        tally.unattributed and f"  By an unknown speaker: {tally.unattributed:,}.",
        tally.chats["note"]
        and tally.unattributed
        and "  If the notes are your own words, say so with --mine.",
        tally.known and f"  Already here: {counted(tally.known, 'message')}.",
        tally.notes_of_another_speaker
        and f"  {counted(tally.notes_of_another_speaker, 'note')} came in earlier under another "
        "speaker. To change that, run `oogway imports undo` first.",
        tally.frozen_notes
        and f"  Not updated, since words in them were erased: {', '.join(tally.frozen_notes)}. "
        "Put what is new into a note of its own.",
        tally.withheld_chats
        and f"  Left out as private or erased: {counted(tally.withheld_chats, 'chat')}.",
    )


def _print_result(tally: ImportCounts, faults: int) -> None:
    left = f"; {faults:,} skipped, as listed above" if faults else ""
    _print_lines(
        f"Imported {counted(tally.messages, 'message')} in "
        f"{counted(tally.chats.total(), 'chat')}{left}.",
        tally.redacted
        and f"Secrets or erased words were taken out of {counted(tally.redacted, 'message')}.",
        *_afterwards(tally.import_id),
        "No memories were proposed. To have some, run `oogway distil`.",
    )


def _print_merge_preview(merged: Merged, owner: str) -> None:
    disputed = ", ".join(
        counted(number, *_DISPUTED.get(kind, (kind, None)))
        for kind, number in merged.disputed.items()
    )
    _print_lines(
        f"New for {owner}: {_amounts(merged)}."
        if merged.counts
        else f"Nothing is new for {owner}.",
        disputed
        and f"  Kept as they are here, since they were changed or erased apart: {disputed}. "
        "The export's Markdown pages show its side.",
        merged.lost_phrases
        and f"  {counted(merged.lost_phrases, 'erased phrase')} cannot be carried over. The export "
        "does not hold the words, but they would be saved if said again. Erase them here too.",
    )


def _print_merge_result(merged: Merged) -> None:
    _print_lines(f"Imported {_amounts(merged)}.", *_afterwards(merged.import_id))


def _amounts(merged: Merged) -> str:
    named = [
        counted(merged.counts[key], *nouns) for key, nouns in _RECORDS.items() if merged.counts[key]
    ]
    return ", ".join(named) or counted(merged.counts.total(), "record")


def _afterwards(import_id: int | None) -> tuple[object, ...]:
    return (
        "They can be found by their words now, and by meaning once the service has embedded them.",
        import_id and f"To take them out again: oogway imports undo {import_id}",
    )


def _print_lines(*lines: object) -> None:
    """Print the lines that apply. One that does not is given as something false."""
    terminal.out.print("\n".join(str(line) for line in lines if line))
