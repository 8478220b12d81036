"""A conversation from elsewhere, in the one shape that every format is read into."""

import uuid
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from oogway.domain.archive import UNDATED, ImportedFrom, Role
from oogway.language.text import one_line, storable
from oogway.writeback.archive import words_of

Json = dict[str, Any]

_LONGEST_ID = 200
_LONGEST_TITLE = 2000
_ROLES: dict[str, Role | None] = {"user": "user", "human": "user", "assistant": "assistant"}
_ROLES |= dict.fromkeys(("system", "developer", "tool", "function", "critic"))


class BrokenError(Exception):
    """One conversation cannot be read. The message says why."""


@dataclass(frozen=True)
class ForeignMessage:
    """One message of a conversation from elsewhere."""

    id: str
    parent_id: str | None
    # None for what nobody said: reasoning, a tool's call or result, hidden text.
    role: Role | None
    text: str = ""
    at: datetime = UNDATED
    speaker: str | None = None
    model: str | None = None
    finished: bool = True
    automated: bool = False
    on_branch: bool = True


@dataclass(frozen=True)
class Conversation:
    """A chat, a transcript or a note, with its messages."""

    id: str
    imported_from: ImportedFrom
    title: str | None
    # Parents stand before their children, and the current branch last.
    messages: list[ForeignMessage]
    forked_from: str | None = None
    # Whose it was in Open WebUI.
    account: str | None = None
    # A note that is known by its first wording, and so says nothing of the present one.
    has_moved: bool = False

    def without(self, ids: set[str]) -> "Conversation":
        return replace(self, messages=_without(self.messages, ids))


def arranged(
    messages: Iterable[ForeignMessage], current_id: object = None, begun: datetime = UNDATED
) -> list[ForeignMessage]:
    """What was said, in order, each with its time and whether it is on the current branch.

    Without a valid `current_id`, the current branch ends in the latest message.
    """
    by_id = {message.id: message for message in messages}
    children: dict[str | None, list[ForeignMessage]] = defaultdict(list)
    for message in sorted(by_id.values(), key=lambda message: message.at):
        children[message.parent_id if message.parent_id in by_id else None].append(message)
    if not (isinstance(current_id, str) and current_id in by_id):
        leaves = [message for message in reversed(by_id.values()) if message.id not in children]
        current_id = max(leaves, key=lambda leaf: leaf.at).id if leaves else None
    current: set[str] = set()
    while current_id in by_id and current_id not in current:
        current.add(str(current_id))
        current_id = by_id[str(current_id)].parent_id

    ordered: list[ForeignMessage] = []
    waiting: list[ForeignMessage | None] = [None]
    while waiting:
        parent = waiting.pop()
        ordered += [parent] if parent else []
        parent_id, then = (parent.id, parent.at) if parent else (None, begun)
        for child in sorted(children[parent_id], key=lambda c: c.id in current)[::-1]:
            at = then if child.at == UNDATED else child.at
            text = words_of(child.role, storable(child.text)).strip() if child.role else ""
            is_current = child.id in current
            waiting.append(
                replace(child, parent_id=parent_id, at=at, text=text, on_branch=is_current)
            )
    if len(ordered) < len(by_id):
        raise BrokenError("its messages answer each other in a circle")
    return _without(ordered, {message.id for message in ordered if not message.text})


def in_a_row(messages: Iterable[ForeignMessage]) -> list[ForeignMessage]:
    """Makes each message answer the one before it, for a format without branches."""
    row: list[ForeignMessage] = []
    for message in messages:
        row.append(replace(message, parent_id=row[-1].id if row else None))
    return row


def id_of(value: object) -> str | None:
    """An id as it is given, or a hash of it if the archive could not hold it."""
    if value is None or value == "":
        return None
    if not isinstance(value, str | int):
        raise BrokenError("one of its ids is not text")
    id = str(value)
    return id if id.isprintable() and len(id) <= _LONGEST_ID else made_id(id)


def made_id(*parts: object) -> str:
    """An id made from other ids and times. It must not be given words, which erasure would miss."""
    return str(uuid.uuid5(uuid.NAMESPACE_OID, ascii(parts)))


def name_of(value: object) -> str | None:
    return one_line(storable(value), _LONGEST_TITLE) or None if isinstance(value, str) else None


def role_of(value: object) -> Role | None:
    """A role as Oogway names it, or None for a program's own text. A new one is `unknown`."""
    return _ROLES.get(str(value).strip().lower(), "unknown")


def time_of(value: object) -> datetime:
    """A time from seconds, from smaller units, or from ISO 8601."""
    try:
        if isinstance(value, str) and not value.replace(".", "", 1).isdigit():
            at = datetime.fromisoformat(value)
            at = at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC)
        elif isinstance(value, str | int | float):
            seconds = float(value)
            while 1e11 < seconds < 1e20:
                seconds /= 1000
            at = datetime.fromtimestamp(seconds, UTC)
        else:
            return UNDATED
    except (ValueError, OverflowError, OSError):
        return UNDATED
    # Programs write 0 where they know no time.
    return at if 1970 < at.year <= 9000 else UNDATED


def _without(messages: list[ForeignMessage], ids: set[str]) -> list[ForeignMessage]:
    """Leaves messages out. One whose parent is left out answers the nearest that stays."""
    stand_ins: dict[str | None, str | None] = {}
    kept = []
    for message in messages:
        parent_id = stand_ins.get(message.parent_id, message.parent_id)
        if message.id in ids:
            stand_ins[message.id] = parent_id
        elif parent_id == message.parent_id:
            kept.append(message)
        else:
            kept.append(replace(message, parent_id=parent_id))
    return kept
