"""The tables of current state. A row is the latest entry of the ledger for its subject."""

from oogway.store.database import Connection, one
from oogway.store.ledger import Entry, SubjectType

_TABLES: dict[SubjectType, str] = {
    "memory": "memories",
    "proposal": "proposals",
    "edge": "edges",
    "chat": "chat_states",
}
_AS_ROW = """jsonb_populate_record(NULL::{table},
    l.facts || jsonb_build_object('owner', l.owner, 'id', l.subject_id, 'version', l.version))"""
_LATEST = """(SELECT DISTINCT ON (subject_id) * FROM ledger
              WHERE owner = %(owner)s AND subject_type = %(type)s ORDER BY subject_id, seq DESC)"""
_REPLAYED = f"SELECT s.* FROM {_LATEST} l, {_AS_ROW} s WHERE l.facts <> '{{{{}}}}'"
# The rows of text that the entries of each type point to, as (id, version).
_TEXTS: dict[SubjectType, tuple[str, str]] = {
    "memory": ("SELECT memory_id, version FROM memory_versions", "true"),
    "identity": ("SELECT 'identity', version FROM identity_versions", "true"),
    "proposal": ("SELECT id, 1 FROM proposal_texts", "version = 1"),
    "reflection": ("SELECT id, 1 FROM reflections", "version = 1"),
}


def apply(connection: Connection, entry: Entry) -> None:
    if table := _TABLES.get(entry.subject_type):
        connection.execute(
            f"DELETE FROM {table} WHERE owner = %s AND id = %s", [entry.owner, entry.subject_id]
        )
        if entry.facts:
            connection.execute(
                f"""INSERT INTO {table} SELECT s.* FROM ledger l, {_AS_ROW.format(table=table)} s
                    WHERE l.owner = %s AND l.seq = %s""",
                [entry.owner, entry.seq],
            )


def replay(connection: Connection, owner: str) -> None:
    for subject_type, table in _TABLES.items():
        connection.execute(f"DELETE FROM {table} WHERE owner = %s", [owner])
        connection.execute(
            f"INSERT INTO {table} {_REPLAYED.format(table=table)}",
            {"owner": owner, "type": subject_type},
        )


def differing(connection: Connection, owner: str) -> list[tuple[SubjectType, str]]:
    """The subjects whose row is not what a replay of the ledger gives."""
    return [
        (subject_type, id)
        for subject_type, table in _TABLES.items()
        for id in _on_one_side_only(
            connection,
            _REPLAYED.format(table=table),
            f"SELECT * FROM {table} WHERE owner = %(owner)s",
            {"owner": owner, "type": subject_type},
        )
    ]


def with_texts_amiss(connection: Connection, owner: str) -> list[tuple[SubjectType, str]]:
    """The subjects that have an entry without its text, or a text without its entry."""
    return [
        (subject_type, id)
        for subject_type, (texts, has_text) in _TEXTS.items()
        for id in _on_one_side_only(
            connection,
            f"""SELECT subject_id AS id, version FROM ledger l
                WHERE owner = %(owner)s AND subject_type = %(type)s AND {has_text}
                  AND NOT EXISTS (
                      SELECT FROM ledger e WHERE e.action = 'erase' AND e.seq >= l.seq
                        AND (e.owner, e.subject_type, e.subject_id)
                            = (l.owner, l.subject_type, l.subject_id))""",
            f"{texts} WHERE owner = %(owner)s",
            {"owner": owner, "type": subject_type},
        )
    ]


def entries_and_gaps(connection: Connection, owner: str) -> tuple[int, int]:
    row = one(
        connection,
        "SELECT count(*), coalesce(max(seq), 0) AS last FROM ledger WHERE owner = %s",
        [owner],
    )
    return row["count"], row["last"] - row["count"]


def _on_one_side_only(
    connection: Connection, left: str, right: str, parameters: dict[str, str]
) -> list[str]:
    rows = connection.execute(
        f"""SELECT DISTINCT id FROM ((({left}) EXCEPT ({right}))
                                     UNION ALL (({right}) EXCEPT ({left}))) odd ORDER BY id""",
        parameters,
    )
    return [row["id"] for row in rows]
