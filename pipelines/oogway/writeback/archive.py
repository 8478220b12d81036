"""The way into the archive, by which a turn is stored once, without secrets, on its branch."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from oogway.domain.archive import Chat, Role, Turn
from oogway.domain.errors import InvalidInputError
from oogway.language.phrases import ERASED
from oogway.language.secrets import Known, Redacted, is_redaction_of, redact, secrets_in
from oogway.store import chats, evidence, index, jobs, owners, tombstones, turns
from oogway.store.database import Connection
from oogway.store.turns import Stored
from oogway.writeback.distil.drafts import is_to_be_read

# Over the API, a thinking model's reasoning arrives inside its answer.
_REASONING = re.compile(r"\s*<(think|thinking|reasoning)>.*?(?:</\1>\s*|\Z)", re.DOTALL)
# What Oogway put before a user's message, should a client hand it back.
_INJECTED = re.compile(r"Today is .*\n(?:.+\n)*?End of notes\.\n\s*")
# A large archive's statistics notice a chat only once it is longer still.
_LONG_CHATS = (250, 500, 1000, 2000, 4000, 8000)


def words_of(role: Role, text: str) -> str:
    """The text without a model's reasoning, or the notes that Oogway put before it."""
    unsaid = (_REASONING if role == "assistant" else _INJECTED).match(text)
    return text[unsaid.end() :] if unsaid else text


@dataclass(frozen=True)
class Archived:
    """A turn as it was stored, and what had to be taken out of it."""

    turn: Stored
    changed: bool
    redacted: tuple[str, ...]
    held_erased: bool


class Archive:
    """One chat's archive, for the length of one transaction."""

    def __init__(self, connection: Connection, chat: Chat) -> None:
        owners.lock(connection, chat.owner)
        chats.ensure(connection, chat)
        self._connection = connection
        self._chat = chat
        self._lineage = chats.lineage(connection, chat)
        self.state = chats.state(connection, chat.owner, self._lineage)

    def find(self, turn_id: str) -> Stored | None:
        """A turn of this chat, or of the chat that it was forked from."""
        return turns.find(self._connection, self._chat.owner, self._lineage, turn_id)

    def add(
        self,
        batch: list[Turn],
        secrets: Known | None = None,
        redacted: Mapping[str, Redacted] | None = None,
    ) -> list[Archived]:
        """Store turns, passing over those without words.

        `secrets` are those from elsewhere in the chat, and `redacted` has texts redacted already.
        """
        if not self.state.is_archived:
            return []
        eraser = tombstones.eraser(self._connection, self._chat.owner)
        secrets = (secrets or {}) | secrets_in(t.text for t in batch if t.role == "user")
        archived = []
        previous = chats.last_turn_id(self._connection, self._chat)
        held = turns.held(self._connection, self._chat.owner, self._lineage, [t.id for t in batch])
        for place, turn in enumerate(batch):
            if place in _LONG_CHATS and turn.id not in held:
                turns.expect_long_chat(self._connection)
            text = words_of(turn.role, turn.text)
            if text.strip():
                known = self.find(turn.id) if turn.id in held else None
                clean = (redacted or {}).get(text) or redact(text, secrets)
                # It may have been stored when other secrets were recognised than now.
                if known and known.text != clean.text and is_redaction_of(known.text, text):
                    clean = Redacted(known.text, ())
                text = eraser.scrub(clean.text)
                turn = replace(turn, speaker=turn.speaker and eraser.scrub(turn.speaker))
                parent_id = previous if turn.follows_previous else turn.parent_id
                stored, changed = self._put(replace(turn, text=text, parent_id=parent_id), known)
                held.add(turn.id)
                archived.append(Archived(stored, changed, clean.kinds, text != clean.text))
                previous = turn.id
        if saved := [entry.turn for entry in archived if entry.changed]:
            index.add_turns(self._connection, self._chat.owner, saved)
            self._hide_quotations(saved)
            to_read = [turn.seq for turn in saved if is_to_be_read(turn)]
            jobs.add(self._connection, "distil", self._chat.owner, *to_read)
            chats.mark_current_branch(self._connection, self._chat)
        return archived

    def _hide_quotations(self, saved: list[Stored]) -> None:
        """Hide what new answers repeat, from earlier in their chat, of words since hidden."""
        connection, owner = self._connection, self._chat.owner
        answers = {turn.seq: turn for turn in saved if turn.role == "assistant"}
        # For many, one look at the whole chat is quicker.
        if len(answers) > 1:
            concerned = evidence.quoting_answers(connection, owner, [self._chat.id])
            answers = {seq: answers[seq] for seq in concerned if seq in answers}
        for answer in answers.values():
            if evidence.hidden_quotations(connection, owner, answer.ref):
                index.put_turn(connection, owner, answer)

    def _put(self, turn: Turn, known: Stored | None) -> tuple[Stored, bool]:
        if known and known.role != turn.role:
            raise InvalidInputError(
                f"id: “{turn.id}” is a {known.role} turn of this chat already. Give another."
            )
        if known and known.is_deleted:
            ref = known.ref
            last = turns.wordings(self._connection, self._chat.owner, ref.chat_id, ref.turn_id)[-1]
            turn = replace(turn, text=last) if ERASED in last else turn
        # It may have been stored when more of the chat's secrets were known than now.
        # And once something is erased from a turn, no later wording may bring that back.
        if known and (is_redaction_of(known.text, turn.text) or ERASED in known.text):
            return known, False
        return turns.save(self._connection, self._chat, turn), True
