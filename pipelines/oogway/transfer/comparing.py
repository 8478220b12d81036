"""Sets conversations beside the archive, to find what in them is new."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from oogway.domain.archive import Chat
from oogway.language.phrases import ERASED, Eraser
from oogway.language.secrets import Known, is_redaction_of, redact, secrets_in
from oogway.store import chats, imports, tombstones
from oogway.store.database import Connection
from oogway.store.imports import ArchivedTurn
from oogway.transfer import naming
from oogway.transfer.formats.conversation import Conversation, Message

# If a message in Open WebUI was a command, what to leave out for it: Oogway's reply, the message
# too, or its whole chat.
CommandKind = Callable[[str], Literal["reply", "exchange", "chat"] | None]


@dataclass
class Difference:
    conversation: Conversation
    eraser: Eraser
    is_new_chat: bool = True
    # Private or erased.
    is_withheld: bool = False
    held: dict[str, ArchivedTurn] = field(default_factory=dict)
    # Those that are new, and those that have a new wording.
    messages: list[Message] = field(default_factory=list)

    @property
    def adds_something(self) -> bool:
        """A fork with no message of its own still links its own forks to the original."""
        is_a_link = self.is_new_chat and bool(self.held) and not self.is_withheld
        return bool(self.messages) or is_a_link

    @property
    def is_a_frozen_note(self) -> bool:
        """It has changed, but takes no edits since words in it were erased."""
        return not self.conversation.has_moved and any(
            ERASED in held.texts[-1] and self.clean(note.text) != held.texts[-1]
            for note, held in self._known_notes()
        )

    @property
    def is_anothers_note(self) -> bool:
        """It came in with `--mine` and now comes without, or the other way round."""
        return any(note.role != held.role for note, held in self._known_notes())

    def _known_notes(self) -> list[tuple[Message, ArchivedTurn]]:
        notes = self.conversation.messages if self.conversation.imported_from == "note" else []
        return [(note, self.held[note.id]) for note in notes if note.id in self.held]

    def clean(self, text: str) -> str:
        return self.eraser.scrub(redact(text, self._secrets).text)

    @cached_property
    def _secrets(self) -> Known:
        return secrets_in(m.text for m in self.conversation.messages if m.role != "assistant")


def differences(
    connection: Connection,
    owner: str,
    batch: list[Conversation],
    kind_of: CommandKind,
    paths: frozenset[str],
) -> list[Difference]:
    """No two conversations of the batch may be the same chat, or forks of one."""
    if any(one.imported_from in naming.NAMELESS for one in batch):
        key = tombstones.erasure_key(connection, owner)
        batch = [
            naming.named(connection, owner, key, one, paths)
            if one.imported_from in naming.NAMELESS
            else one
            for one in batch
        ]
    ids = [id for one in batch for id in (one.id, one.forked_from) if id]
    known, eraser = (
        imports.known_chats(connection, owner, ids),
        tombstones.eraser(connection, owner),
    )
    found = []
    for one in batch:
        difference = Difference(one, eraser, is_new_chat=one.id not in known)
        if one.id in known or one.forked_from in known:
            _look_up(connection, owner, difference)
        if one.imported_from == "webui":
            _leave_out_commands(difference, kind_of)
        if not difference.is_withheld:
            difference.messages = [
                m for m in difference.conversation.messages if _is_news(m, difference)
            ]
        found.append(difference)
    return found


def _look_up(connection: Connection, owner: str, difference: Difference) -> None:
    one = difference.conversation
    lineage = chats.lineage(connection, Chat(owner, one.id))
    if one.forked_from and one.forked_from not in lineage:
        lineage += chats.lineage(connection, Chat(owner, one.forked_from))
    difference.is_withheld = not chats.state(connection, owner, lineage).is_archived
    difference.held = imports.archived_turns(connection, owner, lineage)


def _leave_out_commands(difference: Difference, kind_of: CommandKind) -> None:
    """Commands and Oogway's replies were never experience, and may repeat what is erased."""
    messages = difference.conversation.messages
    kinds = {m.id: kind_of(m.text) for m in messages if m.role == "user"}
    difference.is_withheld |= "chat" in kinds.values()
    slashed = {id for id, kind in kinds.items() if kind == "exchange"}
    obeyed = slashed | {id for id, turn in difference.held.items() if turn.is_command}
    replies = {
        m.id
        for m in messages
        if m.role == "assistant"
        and (m.parent_id in obeyed or (m.model == "oogway" and kinds.get(m.parent_id or "")))
    }
    difference.conversation = difference.conversation.without(slashed | replies)


def _is_news(message: Message, difference: Difference) -> bool:
    held = difference.held.get(message.id)
    if held is None:
        return True
    # The plugin keeps its own turns up to date, and no later wording may undo an erasure.
    is_open = held.origin == "import" and held.chat_id == difference.conversation.id
    if not is_open or ERASED in held.texts[-1] or difference.conversation.has_moved:
        return False
    # A note can go back to what it once said.
    earlier = held.texts[-1:] if difference.conversation.imported_from == "note" else held.texts
    # It may have been stored when other secrets were recognised than now.
    if any(is_redaction_of(old, message.text) for old in earlier):
        return False
    # Its id stands for its words, so only the spacing differs.
    if difference.conversation.imported_from == "transcript":
        return False
    text = difference.clean(message.text)
    # An older export has an earlier wording, or an answer that was continued since.
    is_earlier = message.role == "assistant" and held.texts[-1].startswith(text)
    return not (is_earlier or any(is_redaction_of(old, text) for old in earlier))
