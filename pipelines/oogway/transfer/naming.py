"""Ids for transcripts and notes, by which they are known again under any file name.

They are hashes under the owner's key, since an id outlasts erasure and must not betray its words.
"""

import hmac
from dataclasses import replace
from functools import lru_cache

from oogway.store import imports
from oogway.store.database import Connection
from oogway.transfer.formats.conversation import Conversation, in_a_row

NAMELESS = ("transcript", "note")


def named(
    connection: Connection, owner: str, key: bytes, found: Conversation, paths: frozenset[str]
) -> Conversation:
    """A turn's id stands for all that was said up to it. `paths` are all files of the import."""
    ids = [""]
    for message in found.messages:
        ids.append(_hash(key, ids[-1], *message.text.split()))
    if found.imported_from == "note":
        return _named_note(connection, owner, key, found, ids[1], paths)
    messages = in_a_row(replace(m, id=id) for m, id in zip(found.messages, ids[1:], strict=True))
    return replace(found, id=_transcript_id(connection, owner, ids[1:]), messages=messages)


def _transcript_id(connection: Connection, owner: str, ids: list[str]) -> str:
    """That of an earlier copy of the same chat, be it shorter or longer. Else a new one."""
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
    """As the note at this path, which may have been edited, or as one that has moved."""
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
