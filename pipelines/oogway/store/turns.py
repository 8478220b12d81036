"""Turns and their versions."""

from dataclasses import dataclass
from datetime import datetime

from oogway.domain.archive import Chat, Origin, Role, Turn, TurnVersion
from oogway.store.database import Connection


@dataclass(frozen=True)
class Stored:
    ref: TurnVersion
    role: Role
    speaker: str | None
    origin: Origin
    text: str
    at: datetime
    is_command: bool


def find(connection: Connection, owner: str, lineage: list[str], turn_id: str) -> Stored | None:
    """The current version of a turn, from the first of these chats that has it."""
    row = connection.execute(
        """SELECT t.chat_id, t.version, t.role, t.speaker, t.origin, v.text, t.at, t.is_command
           FROM turns t JOIN turn_versions v
             ON (v.owner, v.chat_id, v.turn_id, v.version) = (t.owner, t.chat_id, t.id, t.version)
           WHERE t.owner = %(owner)s AND t.chat_id = ANY (%(chats)s) AND t.id = %(id)s
           ORDER BY array_position(%(chats)s::text[], t.chat_id) LIMIT 1""",
        {"owner": owner, "chats": lineage, "id": turn_id},
    ).fetchone()
    if row is None:
        return None
    return Stored(TurnVersion(row.pop("chat_id"), turn_id, row.pop("version")), **row)


def save(connection: Connection, chat: Chat, turn: Turn) -> Stored:
    """Add the turn, or a new version of it. Its place, time and speaker stay as first given."""
    (row,) = connection.execute(
        """WITH turn AS (
               INSERT INTO turns (owner, chat_id, id, parent_id, role, speaker, model, origin, at,
                                  version, is_command)
               VALUES (%(owner)s, %(chat_id)s, %(id)s, %(parent_id)s, %(role)s, %(speaker)s,
                       %(model)s, %(origin)s, %(at)s, 1, %(is_command)s)
               ON CONFLICT (owner, chat_id, id) DO UPDATE
               SET version = turns.version + 1, is_command = excluded.is_command
               RETURNING version, role, speaker, origin, at
           ), wording AS (
               INSERT INTO turn_versions (owner, chat_id, turn_id, version, text, finished)
               SELECT %(owner)s, %(chat_id)s, %(id)s, version, %(text)s, %(finished)s FROM turn)
           SELECT * FROM turn""",
        vars(turn) | {"owner": chat.owner, "chat_id": chat.id, "origin": chat.origin},
    ).fetchall()
    ref = TurnVersion(chat.id, turn.id, row.pop("version"))
    return Stored(ref, text=turn.text, is_command=turn.is_command, **row)
