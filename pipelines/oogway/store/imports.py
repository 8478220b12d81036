"""The record of imports, and taking one out again."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from oogway.domain.archive import TurnVersion
from oogway.store import jobs
from oogway.store.database import Connection, one
from oogway.store.ledger import Entry


@dataclass(frozen=True)
class Import:
    id: int
    name: str
    state: Literal["unfinished", "done", "undone"]
    started_at: datetime
    chats: int
    messages: int


def begin(connection: Connection, owner: str, name: str) -> int:
    """An import of the same thing that was cut off goes on under its number."""
    if (id := unfinished(connection, owner, name)) is None:
        id = one(
            connection,
            """INSERT INTO imports (owner, id, name)
               SELECT %(owner)s, coalesce(max(id), 0) + 1, %(name)s FROM imports
               WHERE owner = %(owner)s RETURNING id""",
            {"owner": owner, "name": name},
        )["id"]
    return int(id)


def unfinished(connection: Connection, owner: str, name: str) -> int | None:
    query = "SELECT max(id) FROM imports WHERE (owner, name, state) = (%s, %s, 'unfinished')"
    id: int | None = one(connection, query, [owner, name])["max"]
    return id


def end(connection: Connection, owner: str, id: int, state: Literal["done", "undone"]) -> None:
    connection.execute(
        "UPDATE imports SET state = %s WHERE (owner, id) = (%s, %s)", [state, owner, id]
    )


def note_entries(connection: Connection, owner: str, id: int, first: int, last: int) -> None:
    connection.execute(
        "UPDATE imports SET entries = int8range(%s, %s, '[]') WHERE (owner, id) = (%s, %s)",
        [first, last, owner, id],
    )


def listed(connection: Connection, owner: str) -> list[Import]:
    rows = connection.execute(
        """SELECT id, name, state, started_at, brought.* FROM imports i, LATERAL (
               SELECT count(DISTINCT chat_id) AS chats,
                      count(DISTINCT (chat_id, turn_id)) AS messages
               FROM turn_versions WHERE (owner, import_id) = (i.owner, i.id)) brought
           WHERE owner = %s ORDER BY id""",
        [owner],
    )
    return [Import(**row) for row in rows]


def entries(connection: Connection, owner: str, id: int) -> list[Entry]:
    rows = connection.execute(
        """SELECT l.* FROM imports i JOIN ledger l ON l.owner = i.owner AND l.seq <@ i.entries
           WHERE (i.owner, i.id) = (%s, %s) ORDER BY seq""",
        [owner, id],
    )
    return [Entry(**row) for row in rows]


def versions(connection: Connection, owner: str, id: int) -> set[TurnVersion]:
    rows = connection.execute(
        "SELECT chat_id, turn_id, version FROM turn_versions WHERE (owner, import_id) = (%s, %s)",
        [owner, id],
    )
    return {TurnVersion(**row) for row in rows}


def quoted_by_memories(connection: Connection, owner: str) -> set[TurnVersion]:
    rows = connection.execute(
        """SELECT chat_id, turn_id, turn_version AS version FROM evidence
           WHERE owner = %s AND turn_id IS NOT NULL""",
        [owner],
    )
    return {TurnVersion(**row) for row in rows}


def remove(connection: Connection, owner: str, doomed: set[TurnVersion]) -> list[TurnVersion]:
    """Returns those whose turn has another version, and so is still there."""
    gone = "unnest(%(chats)s::text[], %(turns)s::text[], %(versions)s::int[]) AS gone (c, t, v)"
    is_bare = """NOT EXISTS (SELECT FROM turn_versions
                             WHERE (owner, chat_id, turn_id) = (%(owner)s, gone.c, gone.t))"""
    given = {
        "owner": owner,
        "chats": [turn.chat_id for turn in doomed],
        "turns": [turn.turn_id for turn in doomed],
        "versions": [turn.version for turn in doomed],
    }
    for table, match in (
        ("trail_items", "(type, chat_id, item_id, version) = ('turn', c, t, v)"),
        ("turn_versions", "(chat_id, turn_id, version) = (c, t, v)"),
        ("passages", f"(chat_id, turn_id) = (c, t) AND {is_bare}"),
        ("turns", f"(chat_id, id) = (c, t) AND {is_bare}"),
    ):
        query = f"DELETE FROM {table} USING {gone} WHERE owner = %(owner)s AND {match}"
        connection.execute(query, given)
    jobs.drop_orphans(connection, owner)
    rows = connection.execute(
        f"""UPDATE turns SET version = (SELECT max(version) FROM turn_versions
                                        WHERE (owner, chat_id, turn_id) = (%(owner)s, c, t))
            FROM {gone} WHERE (owner, chat_id, id) = (%(owner)s, c, t)
            RETURNING chat_id, id AS turn_id, version""",
        given,
    )
    return [TurnVersion(**row) for row in rows]


def remove_empty_chats(connection: Connection, owner: str, ids: set[str]) -> set[str]:
    """Returns those that stay. One with a state keeps its row, which a decision points to."""
    empty = """owner = %(owner)s AND {0} = ANY (%(ids)s)
        AND NOT EXISTS (SELECT FROM turns t WHERE (t.owner, t.chat_id) = (x.owner, x.{0}))"""
    given = {"owner": owner, "ids": list(ids)}
    connection.execute(f"DELETE FROM trails x WHERE {empty.format('chat_id')}", given)
    connection.execute(f"UPDATE chats x SET title = NULL WHERE {empty.format('id')}", given)
    rows = connection.execute(
        f"""DELETE FROM chats x WHERE {empty.format("id")}
              AND id NOT IN (SELECT id FROM chat_states WHERE owner = %(owner)s) RETURNING id""",
        given,
    )
    return ids - {row["id"] for row in rows}
