"""Queues imported history for distilling, which happens only when the owner asks."""

from datetime import datetime

from oogway.store import chats, jobs, owners, turns
from oogway.store.database import Connection
from oogway.writeback.distil.filing import is_to_be_read


def queue(connection: Connection, owner: str, since: datetime) -> int:
    """The owner's own messages that have not been read. Returns how many wait in all."""
    hidden = chats.hidden(connection, owner)
    unread = [
        turn.seq
        for turn in turns.imported_and_unread(connection, owner, since)
        if turn.ref.chat_id not in hidden
        and owners.is_speaker(connection, owner, turn.speaker)
        and is_to_be_read(turn, ("import",))
    ]
    jobs.add(connection, "distil_past", owner, *unread)
    jobs.retry_now(connection, "distil_past", owner)
    return jobs.backlog(connection, "distil_past", owner=owner).waiting
