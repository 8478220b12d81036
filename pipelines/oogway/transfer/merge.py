"""The merge of one of Oogway's own exports into a store, all in one transaction.

The ledger decides what is taken: a subject gets the export's entries only if its history here is
how the export's begins. Other rows come as their kinds declare. What was erased here stays erased.
"""

import json
import re
import uuid
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from zoneinfo import available_timezones

from oogway.domain.archive import Chat
from oogway.domain.errors import InvalidInputError
from oogway.language.files import Report
from oogway.language.phrases import Eraser, plain
from oogway.review import erasure, identity
from oogway.review.decisions import Decision
from oogway.review.erasure import CHAT_ERASED
from oogway.review.erasure_plan import EagerPlan
from oogway.store import (
    chats,
    dumps,
    edges,
    evidence,
    imports,
    index,
    ledger,
    memories,
    owners,
    records,
    tombstones,
    turns,
)
from oogway.store.database import Connection
from oogway.store.ledger import Entry
from oogway.store.records import Merge, Row, Table
from oogway.store.tombstones import REPLAY, UNDOING
from oogway.transfer import export, undo
from oogway.transfer.importer import safe_name
from oogway.transfer.sources import UNREADABLE, SourceFile

# A subject's type and id.
_Subject = tuple[str, str]

_UUID = re.compile(r'(?<=")[\da-f]{8}-[\da-f-]{27}(?=")')


@dataclass
class Merged:
    """What a merge added, or would add."""

    counts: Counter[str] = field(default_factory=Counter)
    # By type, what was changed on both sides and stays as it is here.
    disputed: Counter[str] = field(default_factory=Counter)
    # Erased phrases that cannot be known again here, because this store hashes with another key.
    lost_phrases: int = 0
    import_id: int | None = None


def merge(
    connection: Connection,
    owner: str,
    source: SourceFile,
    report: Report,
    *,
    confirmed: bool,
) -> Merged:
    """Add the export to the store. A preview is the same without indexing, rolled back."""
    owners.lock(connection, owner)
    try:
        with connection.transaction() as attempt:
            merger = _Merger(connection, owner, source)
            for table, rows in export.read_batches(source, report):
                merger.add(table, rows)
            attempt.force_rollback = not (confirmed and merger.merged.counts)
            merger.check()
            if not attempt.force_rollback:
                merger.finish()
    except (
        InvalidInputError,
        AttributeError,
        KeyError,
        TypeError,
        ValueError,
        *UNREADABLE,
    ) as error:
        reason = str(error) if isinstance(error, InvalidInputError) else "it is damaged"
        raise refusal(source, reason) from error
    return merger.merged


def refusal(source: SourceFile, reason: str) -> InvalidInputError:
    remedy = "" if ". " in reason else ". Export again, or take another copy of the file"
    return InvalidInputError(f"Nothing was imported from {source.path}: {reason}{remedy}.")


class _Merger:
    """One merge, which takes the rows of the export a batch at a time."""

    def __init__(self, connection: Connection, owner: str, source: SourceFile) -> None:
        self._connection, self._owner = connection, owner
        self._header = export.read_header(source)
        self._id = imports.begin(connection, owner, safe_name(connection, owner, source.path))
        listed = chats.listed(connection, owner)
        erased = {chat.id for chat in listed if chat.state.presence == "erased"}
        self._erased_here = _ErasedHere(connection, owner, erased)
        self._amiss_before = ledger.with_texts_amiss(connection, owner)
        self._chats_here = {chat.id for chat in listed if chat.turns}
        key = bytes.fromhex((self._header.get("erasure_key") or "").removeprefix("\\x"))
        has_same_key = bool(key) and tombstones.adopt_key(connection, owner, key)
        self._merge = Merge(self._id, self._header["id"] == owner, has_same_key)
        self._tables = {table.name: table for table in records.tables()}
        self._first_entry = 1
        self._ids: dict[str, str] = {}
        self._things: list[Row] = []
        self._entries: set[tuple[str, str, int]] = set()
        self._grown_chats: set[str] = set()
        self.merged = Merged()

    def add(self, table: str, rows: list[Row]) -> None:
        if table == "things":
            self._things += rows
        elif table == "ledger":
            self._add_ledger(rows)
        else:
            self._insert(table, self._wanted(table, _renamed(rows, self._ids)))
        if table == "erased_phrases" and not self._merge.has_same_key:
            self.merged.lost_phrases += len(rows)
        elif table == "identity_versions":
            self._redo_identity(rows[-1]["text"])

    def check(self) -> None:
        if set(ledger.with_texts_amiss(self._connection, self._owner)) - set(self._amiss_before):
            raise InvalidInputError("its texts do not match its ledger")

    def finish(self) -> None:
        connection, owner = self._connection, self._owner
        dumps.catch_up_versions(connection, owner, self._id)
        for chat_id in self._grown_chats:
            chats.mark_current_branch(connection, Chat(owner, chat_id))
        if self._header.get("timezone") in available_timezones():
            dumps.keep_zone(connection, owner, self._header["timezone"])
        imports.analyse(connection)
        self._index()
        self._erased_here.erase_again()
        imports.end(connection, owner, self._id, "done")
        imports.analyse(connection)
        self.merged.import_id = self._id

    def _add_ledger(self, theirs: list[Row]) -> None:
        connection, owner = self._connection, self._owner
        ours = ledger.every(connection, owner)
        self._first_entry = len(ours) + 1
        named = {plain(name): node.id for node, name in edges.things(connection, owner).items()}
        self._ids = _fresh_ids(ours, theirs)
        self._ids |= {t["id"]: named[t["plain"]] for t in self._things if t["plain"] in named}
        joined = _join(ours, _renamed(theirs, self._ids), self._chats_here)
        self.merged.disputed.update(type for type, _ in joined.disputed)
        if added := self._insert("ledger", joined.entries):
            imports.note_entries(
                connection, owner, self._id, self._first_entry, len(ours) + len(added)
            )
            ledger.replay_states(connection, owner)
            self._insert("things", self._things)
        erased = {_subject_of(row) for row in added if row["action"] == "erase"}
        self._entries = {(*_subject_of(row), row["version"]) for row in added}
        changed = {_subject_of(row) for row in added} - erased
        self.merged.counts.update(type for type, _ in changed if type in ("memory", "edge"))

    def _redo_identity(self, text: str) -> None:
        """The ledger has this version already, and after it the undoing of its import."""
        connection, owner = self._connection, self._owner
        *earlier, last = identity.history(connection, owner)
        if last.reason == undo.REASON and earlier[-1].text == text != last.text:
            identity.revise(Decision(connection, owner, "cli"), text, "It was imported again.")
            newest = ledger.every(connection, owner)[-1].seq
            imports.note_entries(connection, owner, self._id, self._first_entry, newest)
            self.merged.counts["identity"] += 1

    def _wanted(self, table: str, rows: list[Row]) -> list[Row]:
        """The rows as their table's declaration would have them stored."""
        if key := self._tables[table].entry:
            rows = [
                row
                for row in rows
                if (key.type, row.get(key.id, key.type), row.get("version", 1)) in self._entries
            ]
        adapt = dumps.exported()[table].adapt
        return list(filter(None, (adapt(row, self._merge) for row in rows)))

    def _insert(self, table: str, rows: list[Row]) -> list[Row]:
        added = dumps.merge_rows(self._connection, self._owner, table, rows)
        self.merged.counts += Counter({table: len(added)})
        self._merge.added[table].update(row["id"] for row in added if "id" in row)
        if table == "turns":
            self._grown_chats |= self._chats_here.intersection(row["chat_id"] for row in added)
        self._erased_here.note_quotes(table, rows)
        self._erased_here.note_words(self._tables[table], added)
        return added

    def _index(self) -> None:
        connection, owner = self._connection, self._owner
        for batch in turns.of_import(connection, owner, self._id):
            index.add_turns(connection, owner, batch, "embed_past")
        changed = sorted({id for type, id, _ in self._entries if type == "memory"})
        for versions in filter(None, (memories.versions(connection, owner, id) for id in changed)):
            index.put_memory(connection, owner, versions)
        spans = evidence.of_memories(connection, owner, changed).values()
        for turn in {span.turn for some in spans for span in some if span.role == "withdraws"}:
            index.put_turn(connection, owner, turns.get(connection, owner, turn))
        index.follow_quotations(connection, owner)


@dataclass
class _Joined:
    """The entries of an export's ledger that can follow those of the ledger here."""

    # Numbered to follow the last entry here.
    entries: list[Row] = field(default_factory=list)
    # Changed both here and there, or erased on one side only. They stay as they are here.
    disputed: set[_Subject] = field(default_factory=set)


def _join(ours: list[Entry], theirs: list[Row], chats_here: set[str]) -> _Joined:
    """A subject takes their entries if its history here is how theirs begins."""
    here: dict[_Subject, list[tuple[str, datetime]]] = defaultdict(list)
    there: dict[_Subject, list[tuple[str, datetime]]] = defaultdict(list)
    for entry in ours:
        here[entry.subject_type, entry.subject_id].append((entry.action, entry.at))
    for row in theirs:
        there[_subject_of(row)].append((row["action"], datetime.fromisoformat(row["at"])))
    joined = _Joined()
    for subject, line in there.items():
        known = here[subject]
        has_text = bool(known) or (subject[0] == "chat" and subject[1] in chats_here)
        is_erased_there = any(action == "erase" for action, _ in line[len(known) :])
        if line[: len(known)] != known[: len(line)] or (has_text and is_erased_there):
            joined.disputed.add(subject)
    new = (
        row
        for row in theirs
        if _subject_of(row) not in joined.disputed and row["version"] > len(here[_subject_of(row)])
    )
    joined.entries = [row | {"seq": seq} for seq, row in enumerate(new, start=len(ours) + 1)]
    return joined


def _subject_of(row: Row) -> _Subject:
    return row["subject_type"], row["subject_id"]


def _fresh_ids(ours: list[Entry], theirs: list[Row]) -> dict[str, str]:
    """What went with an undone import may come back, but an erased id can never be used again."""
    undoings = {e.decision for e in ours if e.facts.get("scope") == UNDOING}
    undoings -= {row["decision"] for row in theirs}
    spent = {e.subject_id for e in ours if e.decision in undoings and e.action == "erase"}
    fresh: dict[str, str] = {}
    for row in (row for row in theirs if row["subject_id"] in spent):
        id, decision = row["subject_id"], row["decision"]
        while id in spent:
            id, decision = _next_id(id), _next_id(decision)
        fresh |= {row["subject_id"]: id, row["decision"]: decision}
    return fresh


def _renamed(rows: list[Row], ids: dict[str, str]) -> list[Row]:
    if not ids:
        return rows
    changed: list[Row] = json.loads(_UUID.sub(lambda id: ids.get(id[0], id[0]), json.dumps(rows)))
    return changed


def _next_id(id: object) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, str(id)))


class _ErasedHere:
    """A watch on what an export brings, which erases again whatever had been erased here."""

    def __init__(self, connection: Connection, owner: str, erased_chats: set[str]) -> None:
        self._of = (connection, owner)
        self._eraser = tombstones.eraser(*self._of)
        self._chats = erased_chats
        self._holding: set[str] = set()
        self._proposals: set[str] = set()
        # By memory and version, the chats that it rests on.
        self._supports: dict[tuple[str, int], set[str]] = defaultdict(set)

    def note_words(self, table: Table, added: list[Row]) -> None:
        values = [row[column] for row in added for column in (*table.scrubbed, *table.texts)]
        self._holding.update(filter(self._eraser.spans, _strings_in(values)))

    def note_quotes(self, table: str, offered: list[Row]) -> None:
        """The store refuses a quote of an erased chat, but not the words that were made of it."""
        if not self._chats:
            return
        if table == "proposal_evidence":
            self._proposals.update(r["proposal_id"] for r in offered if r["chat_id"] in self._chats)
        elif table == "evidence":
            for row in (r for r in offered if r["role"] == "supports" and r["chat_id"]):
                self._supports[row["memory_id"], row["version"]].add(row["chat_id"])

    def erase_again(self) -> None:
        if self._chats:
            self._erase_from_chats(EagerPlan(Decision(*self._of, "cli")))
        if self._holding:
            key, marks = tombstones.erasure_key(*self._of), tombstones.marks(*self._of)
            held = [mark for mark in marks if any(map(Eraser(key, [mark]).spans, self._holding))]
            erasure.again(plan := EagerPlan(Decision(*self._of, "cli")), Eraser(key, held))
            plan.finish(REPLAY)

    def _erase_from_chats(self, plan: EagerPlan) -> None:
        wordings = defaultdict(set)
        for (id, number), chat_ids in self._supports.items():
            if chat_ids <= self._chats:
                wordings[id].add(memories.versions(*self._of, id)[number - 1].text)
        for id, texts in wordings.items():
            plan.take_wordings(id, texts, CHAT_ERASED)
        plan.drop_proposals(lambda proposal: proposal.id in self._proposals)
        plan.drop_reflections(lambda reflection: reflection.chat_id in self._chats)
        if plan.tally.counts:
            plan.finish(REPLAY)


def _strings_in(value: object) -> Iterator[str]:
    """Every string in a column's value, which may be an array or JSON."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings_in(inner)
