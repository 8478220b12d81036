"""Adding many chats and turns at once, as an import does."""

from dataclasses import dataclass
from typing import Any

from oogway.domain.archive import Origin, Role
from oogway.store.database import Connection, copy_in

Row = dict[str, Any]


@dataclass(frozen=True)
class Held:
    chat_id: str
    role: Role
    origin: Origin
    is_command: bool
    version: int
    place: int
    # Of every version, the current one last.
    texts: list[str]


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


def held(connection: Connection, owner: str, chat_ids: list[str]) -> dict[str, Held]:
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
    return {row.pop("id"): Held(**row) for row in rows}


def add_chats(connection: Connection, rows: list[Row]) -> None:
    columns = "owner, id, origin, forked_from, created_at, title, imported_from"
    copy_in(connection, "chats", columns, rows)


def describe_chat(connection: Connection, row: Row) -> None:
    """For a chat that the plugin knew first."""
    connection.execute(
        """UPDATE chats SET title = coalesce(title, %(title)s),
                            imported_from = coalesce(imported_from, %(imported_from)s)
           WHERE owner = %(owner)s AND id = %(id)s""",
        row,
    )


def add_turns(connection: Connection, rows: list[Row]) -> None:
    """A row with a version above 1 is a new wording of a turn that is there."""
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
    """So that searches are planned for the tables as they now are, and not a minute later."""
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
