"""Puts turns into the archive: once each, without secrets, on the right branch."""

import re
from dataclasses import dataclass, replace

from oogway.domain.archive import Chat, Turn
from oogway.domain.errors import InvalidInputError
from oogway.domain.redaction import Known, is_redaction_of, redact, secrets_in
from oogway.store import chats, index, owners, turns
from oogway.store.database import Connection
from oogway.store.turns import Stored

# Over the API, a thinking model's reasoning arrives inside its answer.
_REASONING = re.compile(r"\A\s*<(think|thinking|reasoning)>.*?(?:</\1>\s*|\Z)", re.DOTALL)
# What Oogway put before a user's message, should a client hand it back.
_INJECTED = re.compile(r"\AToday is .*\n(?:.+\n)*?End of notes\.\n\s*")


@dataclass(frozen=True)
class Archived:
    turn: Stored
    changed: bool
    redacted: tuple[str, ...]


class Archive:
    """One chat's archive, for the length of one transaction."""

    def __init__(self, connection: Connection, chat: Chat) -> None:
        owners.lock(connection, chat.owner)
        chats.ensure(connection, chat)
        self._connection = connection
        self._chat = chat
        self._lineage = chats.lineage(connection, chat)

    def find(self, turn_id: str) -> Stored | None:
        """A fork shares the turns that it copied with the chat it came from."""
        return turns.find(self._connection, self._chat.owner, self._lineage, turn_id)

    def add(self, batch: list[Turn], secrets: Known | None = None) -> list[Archived]:
        """Turns without words are passed over. `secrets` are those from elsewhere in the chat."""
        secrets = (secrets or {}) | secrets_in(t.text for t in batch if t.role == "user")
        archived = []
        previous = chats.last_turn_id(self._connection, self._chat)
        for turn in batch:
            text = (_REASONING if turn.role == "assistant" else _INJECTED).sub("", turn.text)
            if text.strip():
                clean = redact(text, secrets)
                parent_id = previous if turn.follows_previous else turn.parent_id
                stored, changed = self._put(replace(turn, text=clean.text, parent_id=parent_id))
                archived.append(Archived(stored, changed, clean.kinds))
                previous = turn.id
        if any(entry.changed for entry in archived):
            chats.mark_current_branch(self._connection, self._chat)
        return archived

    def _put(self, turn: Turn) -> tuple[Stored, bool]:
        known = self.find(turn.id)
        if known and known.role != turn.role:
            raise InvalidInputError(
                f"id: “{turn.id}” is a {known.role} turn of this chat already. Give another."
            )
        # It may have been stored when more of the chat's secrets were known than now.
        if known and is_redaction_of(known.text, turn.text):
            return known, False
        stored = turns.save(self._connection, self._chat, turn)
        index.put_turn(self._connection, self._chat.owner, stored)
        return stored, True
