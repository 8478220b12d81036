"""Watches what an export brings, and erases again what came of something that was erased here."""

from collections import defaultdict

from oogway.language.phrases import Eraser
from oogway.review import erasure
from oogway.review.chat_erasure import REASON
from oogway.review.decisions import Decision
from oogway.review.sweep import Sweep
from oogway.store import memories, phrases, tombstones
from oogway.store.database import Connection
from oogway.store.portable import Row
from oogway.store.tombstones import REPLAY

# The columns that hold words, as one text or as a list.
_TEXTS = (
    *("text", "reason", "title", "note", "query", "name", "speaker"),
    *("topics", "things", "support", "doubt", "falsifier", "cues"),
)


class ErasedHere:
    def __init__(self, connection: Connection, owner: str, erased_chats: set[str]) -> None:
        self._of = (connection, owner)
        self._eraser = phrases.eraser(*self._of)
        self._chats = erased_chats
        self._holding: set[str] = set()
        self._proposals: set[str] = set()
        # By memory and version, the chats that it rests on.
        self._supports: dict[tuple[str, int], set[str]] = defaultdict(set)

    def note_words(self, added: list[Row]) -> None:
        for value in (row[name] for row in added for name in _TEXTS if row.get(name)):
            texts = value if isinstance(value, list) else [value]
            self._holding.update(filter(self._eraser.spans, texts))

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
            self._sweep_chats(Sweep(Decision(*self._of, "cli")))
        if self._holding:
            key, marks = phrases.key_of(*self._of), tombstones.marks(*self._of)
            held = [mark for mark in marks if any(map(Eraser(key, [mark]).spans, self._holding))]
            erasure.again(sweep := Sweep(Decision(*self._of, "cli")), Eraser(key, held))
            sweep.finish(REPLAY)

    def _sweep_chats(self, sweep: Sweep) -> None:
        wordings = defaultdict(set)
        for (id, number), chat_ids in self._supports.items():
            if chat_ids <= self._chats:
                wordings[id].add(memories.versions(*self._of, id)[number - 1].text)
        for id, texts in wordings.items():
            sweep.take_wordings(id, texts, REASON)
        sweep.drop_proposals(lambda proposal: proposal.id in self._proposals)
        sweep.drop_reflections(lambda reflection: reflection.chat_id in self._chats)
        if sweep.tally.counts:
            sweep.finish(REPLAY)
