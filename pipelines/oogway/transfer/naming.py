"""Ids for transcripts and notes, by which they are known again under any file name.

They are hashes under the owner's key, since an id outlasts erasure and must not betray its words.
"""

import hmac
from dataclasses import replace

from oogway.store import loading
from oogway.store.database import Connection
from oogway.transfer.formats.conversation import Conversation, in_a_row

NAMELESS = ("transcript", "note")


def named(connection: Connection, owner: str, key: bytes, found: Conversation) -> Conversation:
    """A turn's id stands for all that was said up to it."""
    ids = [""]
    for message in found.messages:
        ids.append(_hash(key, ids[-1], *message.text.split()))
    if found.imported_from == "note":
        return replace(found, id=_note_id(connection, owner, ids[1], _hash(key, found.id)))
    messages = in_a_row(replace(m, id=id) for m, id in zip(found.messages, ids[1:], strict=True))
    return replace(found, id=_transcript_id(connection, owner, ids[1:]), messages=messages)


def _transcript_id(connection: Connection, owner: str, ids: list[str]) -> str:
    """That of an earlier copy of the same chat, be it shorter or longer. Else a new one."""
    prefix = f"transcript-{ids[0]}-"
    for chat_id, held in sorted(loading.chats_starting(connection, owner, prefix).items()):
        # An erased chat has no turns left, but its id names the last that it first came with.
        if ids[-1] in held or (held or {chat_id.removeprefix(prefix)}) <= set(ids):
            return chat_id
    return prefix + ids[-1]


def _note_id(connection: Connection, owner: str, words: str, path: str) -> str:
    """That of the note at this path, which may have been edited, or of one that has moved."""
    known = loading.chats_starting(connection, owner, f"note-{path}-")
    known = known or loading.chats_ending(connection, owner, f"-with-{words}")
    return min(known, default=f"note-{path}-with-{words}")


def _hash(key: bytes, *parts: str) -> str:
    return hmac.digest(key, " ".join(parts).encode(), "sha256").hex()[:16]
