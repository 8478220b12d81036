"""Each chat's portrait, kept as ids and spans, so that all of its prompts open alike."""

from typing import NamedTuple

from psycopg.types.json import Jsonb

from oogway.domain.archive import Chat
from oogway.language.labels import Label
from oogway.store.database import Connection
from oogway.store.records import Backup, Erase, RecordKind, Table

KIND = RecordKind(
    "portraits",
    (
        Table(
            "portraits",
            labels=("places",),
            erase=(Erase("chat", "chat_id"), Erase("owner")),
            export=None,
            backup=Backup(is_remade=True),
        ),
    ),
)


class Place(NamedTuple):
    """One line of a portrait."""

    # The number of a statement, or the id of a memory.
    source: int | str
    version: int
    start: int
    length: int
    section: Label


class Kept(NamedTuple):
    """A chat's portrait, and the tokens that it was given."""

    room: int
    places: list[Place]


def of_chat(connection: Connection, chat: Chat) -> Kept | None:
    query = "SELECT room, places FROM portraits WHERE (owner, chat_id) = (%s, %s)"
    row = connection.execute(query, [chat.owner, chat.id]).fetchone()
    return Kept(row["room"], [Place(*place) for place in row["places"]]) if row else None


def keep(connection: Connection, chat: Chat, kept: Kept) -> None:
    connection.execute(
        """INSERT INTO portraits VALUES (%s, %s, %s, %s) ON CONFLICT (owner, chat_id)
           DO UPDATE SET room = excluded.room, places = excluded.places""",
        [chat.owner, chat.id, kept.room, Jsonb(kept.places)],
    )
