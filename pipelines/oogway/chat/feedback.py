"""Feedback: what the owner made of an answer, by a thumb, an objection or a correction."""

from datetime import datetime
from typing import Literal

from oogway.chat.commands.command import Situation, may_command
from oogway.domain.archive import Chat
from oogway.domain.items import Item
from oogway.domain.memory import Memory
from oogway.language.memory_requests import is_objection
from oogway.review.revision import Target
from oogway.store import chats, outcomes, owners, trails
from oogway.store.database import Connection

Thumb = Literal["up", "down"]


def thumb(
    connection: Connection, chat: Chat, answer_id: str, given: Thumb | None, at: datetime
) -> bool:
    """Set an answer's thumb. False if the answer has no trail, or its chat is private."""
    if trails.of_answer(connection, chat, answer_id) is None:
        return False
    # An erasure may be taking the trail.
    owners.lock(connection, chat.owner)
    trail = trails.of_answer(connection, chat, answer_id)
    if trail is None or chat.id in chats.hidden(connection, chat.owner):
        return False
    outcomes.drop_thumbs(connection, trail, but=given)
    if given:
        outcomes.add(connection, trail, given, at)
    return True


def note_objection(connection: Connection, situation: Situation) -> None:
    """Count a message such as "No, that's wrong" against the answer just before it."""
    turn, chat = situation.turn, situation.chat
    if turn and turn.parent_id and may_command(chat) and is_objection(turn.text):
        trail = trails.of_answer(connection, chat, turn.parent_id)
        if trail:
            outcomes.add(connection, trail, "corrected", situation.now)


def note_correction(connection: Connection, situation: Situation, old: Target) -> None:
    """Count a correction against the chat's last answer, if that was given the old value."""
    trail = trails.last_answered(connection, situation.chat)
    if trail and any(_holds(source.item, old) for source in trails.sources(connection, trail)):
        outcomes.add(connection, trail, "corrected", situation.now)


def _holds(item: Item, old: Target) -> bool:
    if isinstance(old, Memory):
        return item.id == old.id or old.text in item.text
    return (item.chat_id, item.id) == (old.turn.chat_id, old.turn.turn_id)
