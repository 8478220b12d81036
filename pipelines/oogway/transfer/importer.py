"""The importer, which brings conversations into the archive in batches, each in one transaction.

Only what is new is added, so an import that was cut off goes on when it is run again.
"""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import datetime

from oogway.domain.archive import UNDATED, Chat, ImportedFrom, Origin, TurnVersion
from oogway.language.secrets import redact
from oogway.store import chats, imports, index, owners, tombstones
from oogway.store.database import Connection, Database
from oogway.store.records import Row
from oogway.store.turns import Stored
from oogway.transfer.conversation import Conversation, ForeignMessage
from oogway.transfer.differences import NAMELESS_KINDS, CommandKind, Difference, differences

# A batch holds the owner's lock, for which a chat would have to wait.
_BATCH_MESSAGES = 1200
_BATCH_CHARACTERS = 600_000

# Fewer messages change too little to matter to the planner.
_WORTH_ANALYSING = 1000


@dataclass
class ImportCounts:
    """The counts of what an import brought, or would bring."""

    chats: Counter[ImportedFrom] = field(default_factory=Counter)
    messages: int = 0
    undated: int = 0
    unattributed: int = 0
    known: int = 0
    withheld_chats: int = 0
    redacted: int = 0
    frozen_notes: list[str] = field(default_factory=list)
    notes_of_another_speaker: int = 0
    span: tuple[datetime, datetime] | None = None
    import_id: int | None = None

    def count(self, difference: Difference) -> None:
        messages = difference.messages
        self.withheld_chats += difference.is_withheld
        self.notes_of_another_speaker += difference.is_anothers_note
        if difference.is_a_frozen_note:
            self.frozen_notes.append(difference.eraser.scrub(difference.conversation.title or ""))
        elif not difference.is_withheld:
            self.known += len(difference.conversation.messages) - len(messages)
        if messages:
            self.chats[difference.conversation.imported_from] += 1
            self.messages += len(messages)
            self.unattributed += sum(message.role == "unknown" for message in messages)
            times = [message.at for message in messages if message.at != UNDATED]
            self.undated += len(messages) - len(times)
            if times := [*times, *(self.span or ())]:
                self.span = (min(times), max(times))


@dataclass(frozen=True)
class _Draft:
    """A batch that is ready to write: redacted, split and indexed, all without the lock."""

    differences: list[Difference]
    turns: list[tuple[ForeignMessage, Stored]]
    index: list[index.PassageBatch]


@dataclass(frozen=True)
class Importer:
    """Previews or runs one import for one owner."""

    database: Database
    owner: str
    name: str
    kind_of: CommandKind
    # `browser` for the chats of the owner's own Open WebUI, whose deletions are then followed.
    chat_origin: Origin = "import"
    # The paths of all its files, which tell a note that has moved from a copy of it.
    paths: frozenset[str] = frozenset()

    def preview(self, conversations: Iterable[Conversation]) -> ImportCounts:
        tally = ImportCounts()
        # What earlier batches would have added.
        seen: dict[str, array[int]] = {}
        for batch in _batches(conversations):
            with self.database.transaction() as connection:
                found = self._differences(connection, batch)
            for given, difference in zip(batch, found, strict=True):
                key = (
                    difference.conversation.id
                    if given.imported_from == "note"
                    else _chat_key(given)
                )
                marks = seen.setdefault(key, array("q"))
                earlier = {*marks, *seen.get(given.forked_from or "", ())}
                marks.extend(hash(message.id) for message in difference.messages)
                difference.messages = [m for m in difference.messages if hash(m.id) not in earlier]
                tally.count(difference)
        return tally

    def run(self, conversations: Iterable[Conversation]) -> ImportCounts:
        tally = ImportCounts()
        # The database stores one batch while the next is read and drafted.
        with ThreadPoolExecutor(1) as writer:
            last: Future[None] | None = None
            for batch in _batches(conversations):
                with self.database.transaction() as connection:
                    found = self._differences(connection, batch)
                    draft = _draft(connection, self.owner, found)
                if last:
                    last.result()
                last = writer.submit(self._commit, batch, draft, tally)
            if last:
                last.result()
        with self.database.transaction() as connection:
            name = safe_name(connection, self.owner, self.name)
            if id := tally.import_id or imports.unfinished(connection, self.owner, name):
                imports.end(connection, self.owner, id, "done")
        if tally.messages >= _WORTH_ANALYSING:
            with self.database.transaction() as connection:
                imports.analyse(connection)
        return tally

    def _differences(self, connection: Connection, batch: list[Conversation]) -> list[Difference]:
        return differences(connection, self.owner, batch, self.kind_of, self.paths)

    def _commit(self, batch: list[Conversation], draft: _Draft, tally: ImportCounts) -> None:
        if any(difference.adds_something for difference in draft.differences):
            with self.database.transaction() as connection:
                owners.lock(connection, self.owner)
                # The batch before, a chat or an erasure may have come in between.
                found = self._differences(connection, batch)
                if found != draft.differences:
                    draft = _draft(connection, self.owner, found)
                tally.import_id = tally.import_id or imports.begin(
                    connection, self.owner, safe_name(connection, self.owner, self.name)
                )
                _write(connection, self.owner, tally.import_id, self.chat_origin, draft)
        tally.redacted += sum(turn.text != message.text for message, turn in draft.turns)
        for difference in draft.differences:
            tally.count(difference)


def safe_name(connection: Connection, owner: str, name: str) -> str:
    """An import's name without secrets or erased words."""
    return tombstones.eraser(connection, owner).scrub(redact(name).text)


def _batches(conversations: Iterable[Conversation]) -> Iterator[list[Conversation]]:
    """Groups conversations so that those of one batch can be compared with the archive together."""
    batch: dict[str, Conversation] = {}
    messages = characters = 0
    for one in _forks_last(one for one in conversations if one.messages):
        is_full = messages >= _BATCH_MESSAGES or characters >= _BATCH_CHARACTERS
        if is_full or _chat_key(one) in batch or one.forked_from in batch:
            yield list(batch.values())
            batch, messages, characters = {}, 0, 0
        batch[_chat_key(one)] = one
        messages += len(one.messages)
        characters += sum(len(message.text) for message in one.messages)
    if batch:
        yield list(batch.values())


def _chat_key(one: Conversation) -> str:
    """A key that is the same for two conversations that may turn out to be one chat."""
    is_nameless = one.imported_from in NAMELESS_KINDS
    return str(hash(tuple(one.messages[0].text.split()))) if is_nameless else one.id


def _forks_last(conversations: Iterable[Conversation]) -> Iterator[Conversation]:
    """Puts each fork after the chat that it came from, to which its copied messages belong."""
    forks: list[Conversation] = []
    for one in conversations:
        if one.forked_from:
            forks.append(one)
        else:
            yield one
    while forks:
        waiting = {fork.id for fork in forks}
        ready = [fork for fork in forks if fork.forked_from not in waiting] or forks
        forks = [fork for fork in forks if fork.forked_from in waiting and ready is not forks]
        yield from ready


def _draft(connection: Connection, owner: str, found: list[Difference]) -> _Draft:
    turns = [pair for difference in found for pair in _turns(difference)]
    return _Draft(found, turns, list(index.draft_turns(connection, owner, [t for _, t in turns])))


def _write(
    connection: Connection, owner: str, import_id: int, origin: Origin, ready: _Draft
) -> None:
    """Stores a batch. `origin` is for the chats of the owner's own account in Open WebUI."""
    found = [difference for difference in ready.differences if difference.adds_something]
    imports.add_chats(
        connection, [_chat_row(owner, origin, one) for one in found if one.is_new_chat]
    )
    key = {"owner": owner, "import_id": import_id}
    rows = [vars(message) | vars(turn) | vars(turn.ref) | key for message, turn in ready.turns]
    imports.add_turns(connection, rows)
    index.add_turns(connection, owner, [turn for _, turn in ready.turns], "embed_past", ready.index)
    for difference in (one for one in found if not one.is_new_chat):
        imports.describe_chat(connection, _chat_row(owner, origin, difference))
        _mark_branch(connection, owner, difference)


def _chat_row(owner: str, origin: Origin, difference: Difference) -> Row:
    one = difference.conversation
    times = [message.at for message in one.messages if message.at != UNDATED]
    return vars(one) | {
        "owner": owner,
        "origin": origin if one.imported_from == "webui" and one.account == owner else "import",
        "created_at": min(times, default=UNDATED),
        "title": one.title and difference.clean(one.title),
    }


def _mark_branch(connection: Connection, owner: str, difference: Difference) -> None:
    """Marks the current branch as the export has it, unless the chat has gone on since."""
    one = difference.conversation
    if difference.held.keys() <= {message.id for message in one.messages}:
        current = [message.id for message in one.messages if message.on_branch]
        imports.set_branch(connection, owner, one.id, current)
    else:
        chats.mark_current_branch(connection, Chat(owner, one.id))


def _turns(difference: Difference) -> Iterator[tuple[ForeignMessage, Stored]]:
    chat_id = difference.conversation.id
    place = max((t.place for t in difference.held.values() if t.chat_id == chat_id), default=0)
    for message in difference.messages:
        held = difference.held.get(message.id)
        place += held is None
        yield (
            message,
            Stored(
                TurnVersion(chat_id, message.id, held.version + 1 if held else 1),
                role=message.role or "unknown",
                speaker=message.speaker and difference.eraser.scrub(message.speaker),
                origin="automation" if message.automated else "import",
                text=difference.clean(message.text),
                at=message.at,
                is_command=False,
                seq=0,
                parent_id=message.parent_id,
                on_branch=message.on_branch,
                place=held.place if held else place,
            ),
        )
