"""Brings conversations into the archive in batches, each of which is whole or not there.

Only what is new is added, so an import that was cut off goes on when it is run again.
"""

from array import array
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import datetime

from oogway.domain.archive import UNDATED, ImportedFrom, Origin
from oogway.language.secrets import redact
from oogway.store import imports, loading, owners, phrases
from oogway.store.database import Connection, Database
from oogway.transfer import writing
from oogway.transfer.batches import batches, family
from oogway.transfer.comparing import CommandKind, Difference, differences
from oogway.transfer.formats.conversation import Conversation
from oogway.transfer.writing import Draft

# Fewer change too little to matter to the planner.
_WORTH_ANALYSING = 1000


@dataclass
class Tally:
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
class Importer:
    database: Database
    owner: str
    name: str
    kind_of: CommandKind
    # `browser` for the chats of the owner's own Open WebUI, whose deletions are then followed.
    chat_origin: Origin = "import"
    # Of all its files. They tell a note that has moved from a copy of it.
    paths: frozenset[str] = frozenset()

    def preview(self, conversations: Iterable[Conversation]) -> Tally:
        tally = Tally()
        # What earlier batches would have added.
        seen: dict[str, array[int]] = {}
        for batch in batches(conversations):
            with self.database.transaction() as connection:
                found = self._differences(connection, batch)
            for given, difference in zip(batch, found, strict=True):
                key = difference.conversation.id if given.imported_from == "note" else family(given)
                marks = seen.setdefault(key, array("q"))
                earlier = {*marks, *seen.get(given.forked_from or "", ())}
                marks.extend(hash(message.id) for message in difference.messages)
                difference.messages = [m for m in difference.messages if hash(m.id) not in earlier]
                tally.count(difference)
        return tally

    def run(self, conversations: Iterable[Conversation]) -> Tally:
        tally = Tally()
        # The database stores one batch while the next is read and drafted.
        with ThreadPoolExecutor(1) as writer:
            last: Future[None] | None = None
            for batch in batches(conversations):
                with self.database.transaction() as connection:
                    found = self._differences(connection, batch)
                    draft = writing.draft(connection, self.owner, found)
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
                loading.analyse(connection)
        return tally

    def _differences(self, connection: Connection, batch: list[Conversation]) -> list[Difference]:
        return differences(connection, self.owner, batch, self.kind_of, self.paths)

    def _commit(self, batch: list[Conversation], draft: Draft, tally: Tally) -> None:
        if any(difference.adds_something for difference in draft.differences):
            with self.database.transaction() as connection:
                owners.lock(connection, self.owner)
                # The batch before, a chat or an erasure may have come in between.
                found = self._differences(connection, batch)
                if found != draft.differences:
                    draft = writing.draft(connection, self.owner, found)
                tally.import_id = tally.import_id or imports.begin(
                    connection, self.owner, safe_name(connection, self.owner, self.name)
                )
                writing.write(connection, self.owner, tally.import_id, self.chat_origin, draft)
        tally.redacted += sum(turn.text != message.text for message, turn in draft.turns)
        for difference in draft.differences:
            tally.count(difference)


def safe_name(connection: Connection, owner: str, name: str) -> str:
    return phrases.eraser(connection, owner).scrub(redact(name).text)
