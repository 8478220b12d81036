"""One owner's rows as JSON, and adding such rows to another store.

Rows are read by the names of their columns, so an older export opens as long as each migration
gives new columns a default. One that does more must also bring such rows up to date.
"""

import json
from collections.abc import Iterator
from typing import Any

import psycopg

from oogway.domain.archive import UNDATED
from oogway.domain.errors import InvalidInputError
from oogway.language.phrases import ERASED
from oogway.store.database import Connection, columns_of, one

Row = dict[str, Any]

_CHAT_IS_OPEN = """NOT EXISTS (SELECT FROM chat_states
    WHERE (owner, id, presence) = (%(owner)s, r.{0}, 'erased'))"""
_TURN_IS_HERE = """EXISTS (SELECT FROM turn_versions
    WHERE (owner, chat_id, turn_id, version) = (%(owner)s, r.chat_id, r.turn_id, r.turn_version))"""
_HAS = "EXISTS (SELECT FROM {} WHERE (owner, id) = (%(owner)s, r.{}))"
GROWTH = (
    *("curiosity_passes", "curiosity_seen", "scaffold_tests"),
    *("probe_sets", "probes", "probe_runs", "probe_answers", "probe_scores"),
)
# In the order in which they can be added: each table with its order, and what a new row needs.
TABLES: dict[str, tuple[str, str]] = {
    "owner_aliases": ("added_at, kind", "true"),
    "erased_phrases": ("digest", "true"),
    "things": ("id", "true"),
    "ledger": ("seq", "true"),
    "chats": ("created_at, id", "true"),
    "turns": ("seq", _CHAT_IS_OPEN.format("chat_id")),
    "turn_versions": (
        "chat_id, turn_id, version",
        f"""{_CHAT_IS_OPEN.format("chat_id")} AND NOT EXISTS (
                SELECT FROM turn_versions WHERE strpos(text, '{ERASED}') > 0
                  AND (owner, chat_id, turn_id) = (%(owner)s, r.chat_id, r.turn_id)
                  AND import_id IS DISTINCT FROM r.import_id)""",
    ),
    "memory_versions": ("memory_id, version", "true"),
    "evidence": ("memory_id, version, position", f"r.turn_id IS NULL OR {_TURN_IS_HERE}"),
    "identity_versions": ("version", "true"),
    "proposal_texts": ("id", "true"),
    "proposal_evidence": ("proposal_id, chat_id, turn_id, span_start", _TURN_IS_HERE),
    "reflections": ("id", "true"),
    "trails": ("at, id", _CHAT_IS_OPEN.format("chat_id")),
    "trail_items": ("trail_id, marker", "true"),
    "outcomes": ("trail_id, kind", _HAS.format("trails", "trail_id")),
    "calibrations": ("at", "true"),
    "proposal_grounds": ("id", _HAS.format("proposal_texts", "id")),
    **dict.fromkeys(GROWTH, ("id", "true")),
}
# Written for a reader's sake. An import makes them again from the ledger.
DERIVED = ("memories", "edges")
# These mean something only in the store that holds them.
_LOCAL = {"turns": ["seq"], "turn_versions": ["import_id"], "chats": ["carried"]}
_TIMES_SAID = ("at", "said_at", "created_at")


def owner_row(connection: Connection, owner: str) -> Row:
    query = "SELECT to_jsonb(o) AS row FROM owners o WHERE id = %s"
    row: Row = one(connection, query, [owner])["row"]
    return row


def rows(connection: Connection, owner: str, table: str) -> Iterator[Row]:
    order = TABLES[table][0] if table in TABLES else "id"
    with connection.cursor(name="export") as cursor:
        cursor.execute(
            f"SELECT to_json(t) FROM {table} t WHERE owner = %s ORDER BY {order}", [owner]
        )
        for row in (found["to_json"] for found in cursor):
            for name in ("owner", *_LOCAL.get(table, ())):
                del row[name]
            yield row | {name: None for name in _TIMES_SAID if row.get(name) == UNDATED.isoformat()}


def add(connection: Connection, owner: str, table: str, new: list[Row]) -> list[Row]:
    """Returns the rows that were added. One that is there already stays as it is."""
    if not new:
        return []
    dated = [r | {n: UNDATED.isoformat() for n in _TIMES_SAID if r.get(n, "") is None} for r in new]
    names = [name for name in columns_of(connection, table) if name != "owner" and name in new[0]]
    try:
        return connection.execute(
            f"""INSERT INTO {table} (owner, {", ".join(names)})
                SELECT %(owner)s, {", ".join(f"r.{name}" for name in names)}
                FROM json_populate_recordset(NULL::{table}, %(rows)s) WITH ORDINALITY r
                WHERE {TABLES[table][1]} ORDER BY ordinality
                ON CONFLICT DO NOTHING RETURNING *""",
            {"owner": owner, "rows": json.dumps(dated)},
        ).fetchall()
    except (psycopg.DataError, psycopg.IntegrityError, psycopg.ProgrammingError) as error:
        raise InvalidInputError(f"its records of {table} are damaged") from error


def keep_zone(connection: Connection, owner: str, zone: str) -> None:
    connection.execute(
        "UPDATE owners SET timezone = coalesce(timezone, %s) WHERE id = %s", [zone, owner]
    )


def catch_up_versions(connection: Connection, owner: str, import_id: int) -> None:
    """Make the newest wording current, for the turns that were here before."""
    connection.execute(
        """UPDATE turns t SET version = new.version
           FROM (SELECT chat_id, turn_id, max(version) AS version FROM turn_versions
                 WHERE (owner, import_id) = (%(owner)s, %(id)s) AND version > 1
                 GROUP BY chat_id, turn_id) new
           WHERE (t.owner, t.chat_id, t.id) = (%(owner)s, new.chat_id, new.turn_id)
             AND t.version < new.version""",
        {"owner": owner, "id": import_id},
    )
