"""Adds one of Oogway's own exports to a store, all in one transaction."""

from collections import Counter
from dataclasses import dataclass, field
from zoneinfo import available_timezones

from oogway.domain.archive import Chat
from oogway.domain.errors import InvalidInputError
from oogway.language.files import Report
from oogway.language.phrases import plain
from oogway.review import identity
from oogway.review.chats import follow_quotations
from oogway.review.decisions import Decision
from oogway.store import (
    chats,
    edges,
    evidence,
    imports,
    index,
    ledger,
    memories,
    owners,
    phrases,
    portable,
    states,
    turns,
)
from oogway.store.database import Connection
from oogway.store.portable import Row
from oogway.transfer import joining, own_export, undo
from oogway.transfer.erased_here import ErasedHere
from oogway.transfer.importer import safe_name
from oogway.transfer.sources import UNREADABLE, Source

# The tables whose rows belong to an entry of the ledger: its type, and the columns that name it.
_OF_AN_ENTRY = {
    "memory_versions": ("memory", "memory_id"),
    "evidence": ("memory", "memory_id"),
    "identity_versions": ("identity", ""),
    "proposal_texts": ("proposal", "id"),
    "proposal_evidence": ("proposal", "proposal_id"),
    "reflections": ("reflection", "id"),
}


@dataclass
class Merged:
    counts: Counter[str] = field(default_factory=Counter)
    # By type, what was changed on both sides and stays as it is here.
    disputed: Counter[str] = field(default_factory=Counter)
    # Erased phrases that cannot be known again here, because this store hashes with another key.
    lost_phrases: int = 0
    import_id: int | None = None


def merge(
    connection: Connection,
    owner: str,
    source: Source,
    report: Report,
    *,
    confirmed: bool,
) -> Merged:
    """A preview is the merge itself, but for the search index, rolled back."""
    owners.lock(connection, owner)
    try:
        with connection.transaction() as attempt:
            merger = _Merger(connection, owner, source)
            for table, rows in own_export.batches(source, report):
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


def refusal(source: Source, reason: str) -> InvalidInputError:
    remedy = "" if ". " in reason else ". Export again, or take another copy of the file"
    return InvalidInputError(f"Nothing was imported from {source.path}: {reason}{remedy}.")


class _Merger:
    def __init__(self, connection: Connection, owner: str, source: Source) -> None:
        self._connection, self._owner = connection, owner
        self._header = own_export.header_of(source)
        self._id = imports.begin(connection, owner, safe_name(connection, owner, source.path))
        listed = chats.listed(connection, owner)
        erased = {chat.id for chat in listed if chat.state.presence == "erased"}
        self._erased_here = ErasedHere(connection, owner, erased)
        self._amiss_before = states.with_texts_amiss(connection, owner)
        self._chats_here = {chat.id for chat in listed if chat.turns}
        key = bytes.fromhex((self._header.get("erasure_key") or "").removeprefix("\\x"))
        self._has_their_key = bool(key) and phrases.adopt_key(connection, owner, key)
        self._first_entry = 1
        self._ids: dict[str, str] = {}
        self._things: list[Row] = []
        self._entries: set[tuple[str, str, int]] = set()
        self._trails: set[str] = set()
        self._grown_chats: set[str] = set()
        self.merged = Merged()

    def add(self, table: str, rows: list[Row]) -> None:
        if table == "things":
            self._things += rows
        elif table == "ledger":
            self._add_ledger(rows)
        else:
            self._insert(table, self._wanted(table, joining.renamed(rows, self._ids)))
        if table == "identity_versions":
            self._redo_identity(rows[-1]["text"])

    def check(self) -> None:
        if set(states.with_texts_amiss(self._connection, self._owner)) - set(self._amiss_before):
            raise InvalidInputError("its texts do not match its ledger")

    def finish(self) -> None:
        connection, owner = self._connection, self._owner
        portable.catch_up_versions(connection, owner, self._id)
        for chat_id in self._grown_chats:
            chats.mark_current_branch(connection, Chat(owner, chat_id))
        if self._header.get("timezone") in available_timezones():
            portable.keep_zone(connection, owner, self._header["timezone"])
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
        self._ids = joining.fresh_ids(ours, theirs)
        self._ids |= {t["id"]: named[t["plain"]] for t in self._things if t["plain"] in named}
        joined = joining.join(ours, joining.renamed(theirs, self._ids), self._chats_here)
        self.merged.disputed.update(type for type, _ in joined.disputed)
        if added := self._insert("ledger", joined.entries):
            imports.note_entries(
                connection, owner, self._id, self._first_entry, len(ours) + len(added)
            )
            states.replay(connection, owner)
            self._insert("things", self._things)
        erased = {joining.subject_of(row) for row in added if row["action"] == "erase"}
        self._entries = {(*joining.subject_of(row), row["version"]) for row in added}
        changed = {joining.subject_of(row) for row in added} - erased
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
        if table in _OF_AN_ENTRY:
            type, id = _OF_AN_ENTRY[table]
            return [
                r for r in rows if (type, r.get(id, type), r.get("version", 1)) in self._entries
            ]
        if table == "erased_phrases" and not self._has_their_key:
            self.merged.lost_phrases += len(rows)
            return []
        if table == "trail_items":
            # The id of a reference passage means another one here, or none.
            kept = (row for row in rows if row["trail_id"] in self._trails)
            return [r | {"item_id": "0"} if r["type"] == "reference" else r for r in kept]
        if table == "owner_aliases" and self._header["id"] != self._owner:
            return []
        local: dict[str, Row] = {
            "chats": {"carried": True},
            "turn_versions": {"import_id": self._id},
        }
        return [row | local.get(table, {}) for row in rows]

    def _insert(self, table: str, rows: list[Row]) -> list[Row]:
        added = portable.add(self._connection, self._owner, table, rows)
        self.merged.counts += Counter({table: len(added)})
        if table == "trails":
            self._trails.update(row["id"] for row in added)
        elif table == "turns":
            self._grown_chats |= self._chats_here.intersection(row["chat_id"] for row in added)
        self._erased_here.note_quotes(table, rows)
        self._erased_here.note_words(added)
        return added

    def _index(self) -> None:
        connection, owner = self._connection, self._owner
        for batch in turns.of_import(connection, owner, self._id):
            index.add_turns(connection, owner, batch, "embed_past")
        changed = sorted({id for type, id, _ in self._entries if type == "memory"})
        for versions in filter(None, (memories.versions(connection, owner, id) for id in changed)):
            index.put(connection, index.of_memory(owner, versions))
        spans = evidence.of_memories(connection, owner, changed).values()
        for turn in {span.turn for some in spans for span in some if span.role == "withdraws"}:
            index.put(
                connection, index.of_turn(connection, owner, turns.get(connection, owner, turn))
            )
        follow_quotations(connection, owner)
