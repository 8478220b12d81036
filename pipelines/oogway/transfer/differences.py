"""The difference between conversations from a file and the archive: what in them is new.

Transcripts and notes have no ids, so they get hashes by which they are known again under any file
name. These use the owner's key, since an id outlasts erasure and must not betray its words.
"""

import hmac
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Literal

from oogway.domain.archive import Chat
from oogway.language.phrases import ERASED, Eraser
from oogway.language.secrets import Known, is_redaction_of, redact, secrets_in
from oogway.store import chats, imports, tombstones
from oogway.store.database import Connection
from oogway.store.imports import ArchivedTurn
from oogway.transfer.conversation import Conversation, ForeignMessage, in_a_row

NAMELESS_KINDS = ("transcript", "note")

# If a message in Open WebUI was a command, what to leave out for it: Oogway's reply, the message
# too, or its whole chat.
CommandKind = Callable[[str], Literal["reply", "exchange", "chat"] | None]


@dataclass
class Difference:
    """One conversation beside what the archive already has of it."""

    conversation: Conversation
    eraser: Eraser
    is_new_chat: bool = True
    # Private or erased.
    is_withheld: bool = False
    held: dict[str, ArchivedTurn] = field(default_factory=dict)
    # Those that are new, and those that have a new wording.
    messages: list[ForeignMessage] = field(default_factory=list)

    @property
    def adds_something(self) -> bool:
        """Whether there is anything to store. A fork with no message still links its own forks."""
        is_a_link = self.is_new_chat and bool(self.held) and not self.is_withheld
        return bool(self.messages) or is_a_link

    @property
    def is_a_frozen_note(self) -> bool:
        """Whether it is a changed note that takes no edits, since words in it were erased."""
        return not self.conversation.has_moved and any(
            ERASED in held.texts[-1] and self.clean(note.text) != held.texts[-1]
            for note, held in self._known_notes()
        )

    @property
    def is_anothers_note(self) -> bool:
        """Whether it came in with `--mine` and now comes without, or the other way round."""
        return any(note.role != held.role for note, held in self._known_notes())

    def _known_notes(self) -> list[tuple[ForeignMessage, ArchivedTurn]]:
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
    """Compares a batch, in which no two conversations may be the same chat or forks of one."""
    if any(one.imported_from in NAMELESS_KINDS for one in batch):
        key = tombstones.erasure_key(connection, owner)
        batch = [
            _named(connection, owner, key, one, paths)
            if one.imported_from in NAMELESS_KINDS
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
    """Leaves out commands and Oogway's replies, which may repeat what is erased."""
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


def _is_news(message: ForeignMessage, difference: Difference) -> bool:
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


# Ids for transcripts and notes


def _named(
    connection: Connection, owner: str, key: bytes, found: Conversation, paths: frozenset[str]
) -> Conversation:
    """Gives ids to a transcript or a note. A turn's id stands for all that was said up to it."""
    ids = [""]
    for message in found.messages:
        ids.append(_hash(key, ids[-1], *message.text.split()))
    if found.imported_from == "note":
        return _named_note(connection, owner, key, found, ids[1], paths)
    messages = in_a_row(replace(m, id=id) for m, id in zip(found.messages, ids[1:], strict=True))
    return replace(found, id=_transcript_id(connection, owner, ids[1:]), messages=messages)


def _transcript_id(connection: Connection, owner: str, ids: list[str]) -> str:
    """The id of an earlier copy of the same chat, be it shorter or longer. Else a new one."""
    prefix = f"transcript-{ids[0]}-"
    for chat_id, held in sorted(imports.chats_starting(connection, owner, prefix).items()):
        # An erased chat has no turns left, but its id names the last that it first came with.
        if ids[-1] in held or (held or {chat_id.removeprefix(prefix)}) <= set(ids):
            return chat_id
    return prefix + ids[-1]


def _named_note(
    connection: Connection,
    owner: str,
    key: bytes,
    note: Conversation,
    words: str,
    paths: frozenset[str],
) -> Conversation:
    """Names it as the note at this path, which may have been edited, or as one that has moved."""
    start = f"note-{_hash(key, note.id)}-"
    if at_this_path := imports.chats_starting(connection, owner, start):
        return replace(note, id=min(at_this_path))
    end = f"{_hash(key, str(note.messages[0].at.date()))}-with-{words}"
    for id, turns in sorted(imports.chats_ending(connection, owner, f"-with-{words}").items()):
        # No copy of an erased note comes in. Otherwise, one whose file is still there is another.
        if not turns or (id.endswith(end) and id.split("-")[1] not in _hashes(key, paths)):
            return replace(note, id=id, has_moved=True)
    return replace(note, id=start + end)


@lru_cache(maxsize=1)
def _hashes(key: bytes, paths: frozenset[str]) -> set[str]:
    return {_hash(key, path) for path in paths}


def _hash(key: bytes, *parts: str) -> str:
    return hmac.digest(key, " ".join(parts).encode(), "sha256").hex()[:16]
