"""The SQL of imports: their record, adding chats and turns in bulk, and taking them out again."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from oogway.domain.archive import Origin, Role, TurnVersion
from oogway.language.phrases import ERASED
from oogway.store import jobs
from oogway.store.database import Connection, copy_in, one
from oogway.store.ledger import Entry
from oogway.store.records import Erase, RecordKind, Row, Table

KIND = RecordKind(
    "imports",
    (
        Table(
            "imports",
            scrubbed=("name",),
            labels=("state",),
            erase=(Erase("owner", blank=f"name = '{ERASED}'"),),
            export=None,
        ),
    ),
)


@dataclass(frozen=True)
class Import:
    """One run of `oogway import`, with what it brought."""

    id: int
    name: str
    state: Literal["unfinished", "done", "undone"]
    started_at: datetime
    chats: int
    messages: int


@dataclass(frozen=True)
class ArchivedTurn:
    """A turn that the archive has already, for comparing with one from a file."""

    chat_id: str
    role: Role
    origin: Origin
    is_command: bool
    version: int
    place: int
    # Of every version, the current one last.
    texts: list[str]


# The record of imports


def begin(connection: Connection, owner: str, name: str) -> int:
    """Records an import, and gives its number. One that was cut off goes on under its own."""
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


# Comparing and adding


def known_chats(connection: Connection, owner: str, ids: list[str]) -> set[str]:
    rows = connection.execute(
        "SELECT id FROM chats WHERE owner = %s AND id = ANY (%s)", [owner, ids]
    )
    return {row["id"] for row in rows}


def chats_starting(connection: Connection, owner: str, start: str) -> dict[str, set[str]]:
    """The chats from text files whose id starts so, each with the ids of its turns."""
    return _chats_by(connection, owner, "id", start)


def chats_ending(connection: Connection, owner: str, end: str) -> dict[str, set[str]]:
    return _chats_by(connection, owner, "reverse(id)", end[::-1])


def archived_turns(
    connection: Connection, owner: str, chat_ids: list[str]
) -> dict[str, ArchivedTurn]:
    """The turns of these chats by id. Of two with one id, that of the earlier chat counts."""
    rows = connection.execute(
        """SELECT id, chat_id, role, origin, is_command, version, place,
                  ARRAY(SELECT text FROM turn_versions v
                        WHERE (v.owner, v.chat_id, v.turn_id) = (t.owner, t.chat_id, t.id)
                        ORDER BY version) AS texts
           FROM turns t WHERE owner = %(owner)s AND chat_id = ANY (%(chats)s)
           ORDER BY array_position(%(chats)s, chat_id) DESC""",
        {"owner": owner, "chats": chat_ids},
    )
    return {row.pop("id"): ArchivedTurn(**row) for row in rows}


def add_chats(connection: Connection, rows: list[Row]) -> None:
    columns = "owner, id, origin, forked_from, created_at, title, imported_from"
    copy_in(connection, "chats", columns, rows)


def describe_chat(connection: Connection, row: Row) -> None:
    """Fills in the title and source of a chat that the plugin saved first."""
    connection.execute(
        """UPDATE chats SET title = coalesce(title, %(title)s),
                            imported_from = coalesce(imported_from, %(imported_from)s)
           WHERE owner = %(owner)s AND id = %(id)s""",
        row,
    )


def add_turns(connection: Connection, rows: list[Row]) -> None:
    """Copies turns in. A row with a version above 1 is a new wording of a turn that is there."""
    columns = """owner, chat_id, id, parent_id, role, speaker, model, origin, at, version,
                 is_command, on_branch, place"""
    copy_in(connection, "turns", columns, (row for row in rows if row["version"] == 1))
    columns = "owner, chat_id, turn_id, version, text, finished, import_id"
    copy_in(connection, "turn_versions", columns, rows)
    connection.cursor().executemany(
        """UPDATE turns SET version = %(version)s
           WHERE (owner, chat_id, id) = (%(owner)s, %(chat_id)s, %(id)s)""",
        [row for row in rows if row["version"] != 1],
    )


def set_branch(connection: Connection, owner: str, chat_id: str, current: list[str]) -> None:
    connection.execute(
        """UPDATE turns SET on_branch = NOT on_branch
           WHERE owner = %s AND chat_id = %s AND on_branch <> (id = ANY (%s))""",
        [owner, chat_id, current],
    )


def analyse(connection: Connection) -> None:
    """Renews the planner's statistics at once, rather than a minute later."""
    connection.execute(
        "ANALYZE (SKIP_LOCKED) chats, turns, turn_versions, passages, postings, terms, jobs"
    )


def _chats_by(connection: Connection, owner: str, key: str, start: str) -> dict[str, set[str]]:
    rows = connection.execute(
        f"""SELECT id, ARRAY(SELECT id FROM turns WHERE (owner, chat_id) = (c.owner, c.id)) AS turns
            FROM chats c WHERE owner = %s AND imported_from IN ('transcript', 'note')
              AND {key} COLLATE "C" BETWEEN %s AND %s""",
        [owner, start, f"{start}~"],
    )
    return {row["id"]: set(row["turns"]) for row in rows}


# Undoing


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
    """Deletes versions of turns. Returns the current version of each turn that has another."""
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
    """Deletes the chats with no turn left, unless a decision points to them. Returns the rest."""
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
