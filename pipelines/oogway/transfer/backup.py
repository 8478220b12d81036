"""A backup: every owner's memory with its vectors, in one zip. The library is no part of it.

It needs no pg_dump, so it works on any server and restores to any version of one. A store's
erasures are replayed in each backup that it loads, so that what was erased does not come back.
"""

import io
import os
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from itertools import groupby
from pathlib import Path

from pydantic import BaseModel, ValidationError

from oogway.domain import limits
from oogway.domain.archive import Chat
from oogway.domain.edges import Node
from oogway.domain.errors import ConflictError, InvalidInputError
from oogway.domain.vectors import Space
from oogway.language.files import Report, open_file
from oogway.language.phrases import ERASED, Eraser, Mark, Span, cut
from oogway.review import erasure
from oogway.review.chats import set_private
from oogway.review.decisions import Decision
from oogway.review.erasure_plan import EagerPlan
from oogway.store import (
    chats,
    dumps,
    imports,
    index,
    ledger,
    memories,
    owners,
    schema,
    snapshots,
    tombstones,
)
from oogway.store.database import Connection, Database
from oogway.store.ledger import Entry
from oogway.store.tombstones import REPLAY, OwnerTombstones, Tombstones
from oogway.transfer import drafts, undo
from oogway.transfer.sources import BACKUP_MANIFEST, UNREADABLE, open_member, too_far

# How the name begins of the copy that a restore makes first.
SAFETY_COPY = "before-restore"
_BLOCK = 1 << 20
_LARGEST_MANIFEST = 10 * _BLOCK


class Part(BaseModel):
    """One file in a backup: the rows of a table, or its vectors in one space."""

    file: str
    table: str
    columns: list[str]
    space: Space | None = None


class Manifest(BaseModel):
    """A backup's table of contents."""

    format: int
    made_at: datetime
    counts: dict[str, int]
    parts: list[Part]
    store: str | None = None
    # The names of the tombstones that it has been cleared for.
    erasures: list[str] = []


def back_up(
    connection: Connection, file: Path, report: Report, now: datetime | None = None
) -> Manifest:
    """Write a backup from a `whole_snapshot`. The file appears only when it is whole."""
    manifest = Manifest(
        format=schema.current_format(),
        made_at=now or datetime.now(UTC),
        counts=snapshots.counts(connection),
        parts=[],
        store=tombstones.store_id(connection),
        erasures=tombstones.names(connection),
    )
    wanted = [(table, 0, None) for table in _tables(by_space=False)]
    spaces = dumps.spaces(connection).items()
    of_spaces = [(table, id, space) for table in _tables(by_space=True) for id, space in spaces]
    with _writer(file, manifest) as write:
        for done, (table, space_id, space) in enumerate([*wanted, *of_spaces]):
            report(done, len(wanted) + len(of_spaces))
            write(*_dumped(connection, table, space_id, space))
    return manifest


def describe(file: Path) -> Manifest:
    with _refusal(file), _opened(file) as (_, manifest):
        return manifest


def restore(connection: Connection, file: Path, report: Report) -> Counter[str]:
    """Put a backup in the store's place. It takes effect with the connection's transaction.

    Gives what was left out, because the store that it replaces knew it to be erased or revoked.
    """
    dumps.lock_for_restore(connection)
    gone = tombstones.read(connection)
    with _refusal(file), _opened(file) as (archive, manifest):
        dumps.clear(connection)
        _load(connection, archive, manifest.parts, report)
    dumps.finish_restore(connection)
    for owner in owners.with_aliases(connection):
        # An older backup's index still has the answers that quoted a hidden chat.
        index.follow_quotations(connection, owner)
    return _replay_in_restored(connection, gone)


def room_to_purge(file: Path) -> int:
    """The bytes needed for the new file, and for the tables with their indexes and changed rows."""
    with _opened(file) as (archive, manifest):
        loaded = (archive.getinfo(p.file) for p in manifest.parts if not p.space)
        return file.stat().st_size + 3 * sum(member.file_size for member in loaded)


def purge(database: Database, file: Path, gone: Tombstones) -> None:
    """Write one of Oogway's own backups anew, as of its day but without what is gone."""
    with _opened(file) as (archive, old):
        written_at = file.stat().st_mtime

        def fill(connection: Connection) -> None:
            # The vectors are most of it, and only go with their passages, so they are not loaded.
            parts = [part for part in old.parts if not part.space]
            _load(connection, archive, parts, lambda *_: None)
            dumps.advance_sequences(connection)

        with dumps.scratch_store(database, fill) as connection:
            _replay_in_own_copy(connection, gone, is_safety_copy=file.name.startswith(SAFETY_COPY))
            counts = snapshots.counts(connection)
            changes = {
                "format": schema.current_format(),
                "counts": old.counts | {n: counts[n] for n in ("chats", "turns", "memories")},
                "parts": [],
                "erasures": sorted({*old.erasures, *gone.names}),
            }
            passages = dumps.passage_ids(connection)
            with _writer(file, old.model_copy(update=changes)) as write:
                for table in _tables(by_space=False):
                    write(*_dumped(connection, table))
                # A passage that was cut is a new one, with a job to make its vector.
                for part in (part for part in old.parts if part.space):
                    write(part, _rows_of(passages, archive, part))
    os.utime(file, (written_at, written_at))


def _tables(*, by_space: bool) -> list[str]:
    return [table for table, rule in dumps.backed_up().items() if rule.by_space == by_space]


def _dumped(
    connection: Connection, table: str, space_id: int = 0, space: Space | None = None
) -> tuple[Part, Iterable[bytes]]:
    name = f"{table}-{space_id}.tsv" if space else f"{table}.tsv"
    part = Part(
        file=name, table=table, columns=dumps.backed_up_columns(connection, table), space=space
    )
    return part, dumps.copy_out(connection, table, space_id)


def _rows_of(passages: set[int], archive: zipfile.ZipFile, part: Part) -> Iterator[bytes]:
    place = part.columns.index("passage_id")
    with open_member(archive, archive.getinfo(part.file)) as member:
        rows = io.BufferedReader(member, _BLOCK)  # type: ignore[type-var]
        yield from (row for row in rows if int(row.split(b"\t", place + 1)[place]) in passages)


def _load(
    connection: Connection, archive: zipfile.ZipFile, parts: list[Part], report: Report
) -> None:
    sizes = [archive.getinfo(part.file).file_size for part in parts]
    for done, part in enumerate(parts):
        report(sum(sizes[:done]), sum(sizes))
        with open_member(archive, archive.getinfo(part.file)) as member:
            blocks = iter(partial(member.read, _BLOCK), b"")
            dumps.copy_back(connection, part.table, part.columns, blocks, part.space)


@contextmanager
def _writer(file: Path, manifest: Manifest) -> Iterator[Callable[[Part, Iterable[bytes]], None]]:
    def write(part: Part, blocks: Iterable[bytes]) -> None:
        member = archive.open(part.file, "w", force_zip64=True)
        with io.BufferedWriter(member, _BLOCK) as buffered:
            buffered.writelines(blocks)
        manifest.parts.append(part)

    with drafts.folder_in(file.parent) as folder:
        (draft := folder / "backup").touch(0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            yield write
            archive.writestr(BACKUP_MANIFEST, manifest.model_dump_json(indent=1))
        drafts.put_in_place(draft, file)


@contextmanager
def _opened(file: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    if os.path.isdir(file):  # noqa: PTH112 (as below)
        raise InvalidInputError(
            "it is a folder. Name a backup's .zip; an export goes in with `oogway import`"
        )
    if not os.path.isfile(file):  # noqa: PTH113 (Path.is_file raises in a forbidden folder)
        raise InvalidInputError("there is no such file. Check the path")
    with open_file(file) as raw, zipfile.ZipFile(raw) as archive:
        with open_member(archive, archive.getinfo(BACKUP_MANIFEST)) as member:
            manifest = Manifest.model_validate_json(member.read(_LARGEST_MANIFEST))
        if manifest.format > schema.current_format():
            raise InvalidInputError("a newer Oogway wrote it. Update Oogway")
        if not {part.table for part in manifest.parts} <= set(dumps.backed_up()):
            raise InvalidInputError("it has tables that are not Oogway's")
        unpacked = sum(archive.getinfo(part.file).file_size for part in manifest.parts)
        if limits.unpacks_too_far(unpacked, file.stat().st_size):
            raise InvalidInputError(f"{too_far(unpacked)}. Use one that `oogway backup` wrote")
        yield archive, manifest


@contextmanager
def _refusal(file: Path) -> Iterator[None]:
    try:
        yield
    except InvalidInputError as error:
        raise InvalidInputError(f"Cannot restore {file}: {error}. Nothing was changed.") from error
    except (*UNREADABLE, KeyError, ValidationError) as error:
        raise InvalidInputError(
            f"Cannot restore {file}: it is damaged, or `oogway backup` did not write it. Nothing "
            "was changed. Take another backup; an export goes in with `oogway import`."
        ) from error


def _replay_in_restored(connection: Connection, gone: Tombstones) -> Counter[str]:
    """Erase again, and count what stays out. An undone import returns: undoing is no erasure."""
    counts: Counter[str] = Counter()
    if _is_same_store(connection, gone):
        counts["token"] = tombstones.drop_tokens(connection, gone.revoked_tokens)
        tombstones.put_tokens(connection, gone.live_tokens)
    for owner in (owner for owner in gone.owners if owner.entries or owner.marks):
        tombstones.keep_owner(connection, owner)
        counts += _Replay(connection, owner).run(_is_past_of(connection, gone, owner))
    for chat in gone.private_chats:
        if tombstones.created_at(connection, chat.owner):
            # One that is erased is out of recall already.
            with suppress(ConflictError):
                set_private(Decision(connection, chat.owner, "cli"), chat, True)
    return +counts


def _replay_in_own_copy(connection: Connection, gone: Tombstones, *, is_safety_copy: bool) -> None:
    if _is_same_store(connection, gone):
        tombstones.drop_tokens(connection, gone.revoked_tokens)
    for owner in (owner for owner in gone.owners if tombstones.created_at(connection, owner.id)):
        _Replay(connection, owner).run(is_safety_copy or _is_past_of(connection, gone, owner))
        for one in imports.listed(connection, owner.id):
            if one.state != "undone" and (one.id, one.started_at) in owner.undone_imports:
                undo.undo(Decision(connection, owner.id, "cli"), one.id)


def _is_same_store(connection: Connection, gone: Tombstones) -> bool:
    return tombstones.store_id(connection) in (None, gone.store)


def _is_past_of(connection: Connection, gone: Tombstones, owner: OwnerTombstones) -> bool:
    """Whoever empties a new store to make way for the old one's backup wants that backup whole."""
    if gone.store and gone.store == tombstones.store_id(connection):
        return True
    return tombstones.created_at(connection, owner.id) == owner.created_at


class _Replay:
    """The replay of one owner's erasures in a backup that has been loaded.

    It goes by ids and keyed hashes, and by what is left of the turns that lost words. It then
    copies the ledger's entries, so that the restored store knows as much as the one it replaces.
    """

    def __init__(self, connection: Connection, gone: OwnerTombstones) -> None:
        self._of, self._gone = (connection, gone.id), gone
        seen = {(e.decision, e.at) for e in ledger.of_type(*self._of, "erasure")}
        self._missed = [entry for entry in gone.entries if (entry.decision, entry.at) not in seen]
        self._counts: Counter[str] = Counter()
        # Apart, since several erasures may touch one message or memory.
        self._whole: set[Node] = set()
        self._cut: set[Node] = set()

    def run(self, may_take_all: bool) -> Counter[str]:
        """Replay. Without `may_take_all`, erasing everything takes only what it names."""
        wipes = (self._decisions("owner") - self._gone.imported) if may_take_all else set()
        if wipes:
            self._take("owner", "")
        else:
            self._take_memories_and_chats()
        self._take_phrases()
        if self._missed:
            self._take_the_rest()
            self._copy_records(wipes)
        cut = Counter(node.type for node in self._cut - self._whole)
        whole = sum(node.type == "turn" for node in self._whole)
        once = {"message": whole, "cut message": cut["turn"], "cut memory": cut["memory"]}
        return +Counter(dict(self._counts) | once)

    def _take_memories_and_chats(self) -> None:
        for decision in self._decisions("memory"):
            # The first is the one that was named. The others went along with it.
            for id in self._ids("memory", decision)[:1]:
                if memories.versions(*self._of, id):
                    self._take("memory", id)
        here = {chat.id for chat in chats.listed(*self._of) if chat.state.presence != "erased"}
        for id in filter(here.__contains__, dict.fromkeys(self._ids("chat"))):
            self._take("chat", id)

    def _take_phrases(self) -> None:
        """Erase the phrases, also those that were allowed again since: what is gone stays gone."""
        lifted = {
            Mark(bytes.fromhex(digest), *rest)
            for entry in self._missed
            for digest, *rest in entry.facts.get("marks", [])
        }.difference(self._gone.marks)
        new = lifted.union(self._gone.marks).difference(tombstones.marks(*self._of))
        if not (new and (key := self._gone.key)):
            return
        eraser = Eraser(key, new)
        with self._plan() as plan:
            if tombstones.adopt_key(*self._of, key):
                tombstones.add_marks(*self._of, new)
            else:
                # The backup hashes with another key, and can be taught only the phrases it holds.
                held = {t[a:b] for t in tombstones.texts(*self._of) for a, b in eraser.spans(t)}
                tombstones.add_phrases(*self._of, list(held))
            erasure.again(plan, eraser)
        tombstones.remove_marks(*self._of, lifted)

    def _take_the_rest(self) -> None:
        """What this backup could not tell was to go, such as the words of a memory made later."""
        remains = self._gone.remains
        ids = {type: set(self._ids(type)) for type in ("memory", "proposal", "reflection")}
        with self._plan() as plan:
            for memory in memories.latest(*self._of):
                if memory.id in ids["memory"]:
                    plan.drop_memory(memory)
            plan.drop_proposals(lambda proposal: proposal.id in ids["proposal"])
            plan.drop_reflections(lambda reflection: reflection.id in ids["reflection"])
            for proposal in plan.proposals():
                if cuts := _cuts(self._gone.proposals.get(proposal.id, ""), proposal.text):
                    plan.cut_proposal(proposal, cuts)
            for turn, text in tombstones.texts_of(*self._of, list(remains)).items():
                if cuts := _cuts(remains[turn], text):
                    # It is asked about the turn's other wordings too.
                    plan.cut_turn(turn, defaultdict(list, {text: cuts}).__getitem__)

    def _copy_records(self, wipes: set[str | None]) -> None:
        connection, owner = self._of
        # Had the identity been erased, the replay would have said so itself.
        entries = (entry for entry in self._missed if entry.subject_type != "identity")
        for (id, at, process), group in groupby(entries, lambda e: (e.decision, e.at, e.process)):
            decision = Decision(connection, owner, process, id=str(id), at=at)
            for entry in group:
                if entry.subject_type == "chat":
                    chats.ensure(connection, Chat(owner, entry.subject_id))
                # Or it would empty this store's other backups after all.
                is_of_part = entry.facts.get("scope") == "owner" and id not in wipes
                facts = entry.facts | ({"scope": "chat"} if is_of_part else {})
                decision.record(entry.action, entry.subject_type, entry.subject_id, facts)

    def _take(self, scope: erasure.Scope, what: str) -> None:
        with self._plan() as plan:
            erasure.take(plan, scope, what)

    @contextmanager
    def _plan(self) -> Iterator[EagerPlan]:
        yield (plan := EagerPlan(Decision(*self._of, "cli")))
        plan.finish(REPLAY)
        self._counts += plan.tally.counts
        self._whole |= plan.gone
        self._cut |= plan.changed

    def _decisions(self, scope: str) -> set[str | None]:
        return {entry.decision for entry in self._missed if entry.facts.get("scope") == scope}

    def _ids(self, type: str, decision: str | None = None) -> list[str]:
        def fits(entry: Entry) -> bool:
            return entry.subject_type == type and decision in (None, entry.decision)

        return [entry.subject_id for entry in filter(fits, self._missed)]


def _cuts(remains: str, text: str) -> list[Span]:
    """The cuts that would leave these remains of the text. Empty if they are not its remains."""
    if ERASED not in remains:
        return []
    first, *middle, last = remains.split(ERASED)
    spans, start = [], len(first)
    for piece in middle:
        if (end := text.find(piece, start + 1)) < 0:
            return []
        spans.append((start, end))
        start = end + len(piece)
    spans.append((start, len(text) - len(last)))
    fits = text != remains and start < spans[-1][1] and cut(text, spans) == remains
    return [(start, end) for start, end in spans if text[start:end] != ERASED] if fits else []
