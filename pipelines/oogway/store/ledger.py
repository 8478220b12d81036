"""The ledger: the append-only record of decisions, and the tables of current state that follow it.

A row of such a table is the latest entry for its subject, and can be made again from the ledger.
"""

import json
import re
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import Any, Literal

from psycopg.types.json import Jsonb

from oogway.store import records
from oogway.store.database import Connection, one
from oogway.store.records import Backup, Export, RecordKind, Table

KIND = RecordKind(
    "ledger",
    (
        # It holds ids and never words, so no erasure touches it.
        Table(
            "ledger",
            labels=("action", "subject_type", "actor", "process", "facts", "decision", "undoes"),
            export=Export("seq"),
            backup=Backup(guard="ledger_is_append_only"),
        ),
    ),
)
Process = Literal[
    "chat", "api", "cli", "distil", "rule", "tool", "mcp", "curiosity", "consolidation"
]
# The database lets a model only propose and reflect, and Open WebUI only report on chats.
Actor = Literal["owner", "model", "webui"]
SubjectType = Literal["memory", "identity", "proposal", "edge", "chat", "reflection", "erasure"]
# Of %(owner)s. Its number alone will not do: after a restore, another entry can have it.
LAST_ENTRY = """(SELECT concat_ws(' ', seq, at, decision) FROM ledger WHERE owner = %(owner)s
                 ORDER BY seq DESC LIMIT 1)"""
_AS_ROW = """jsonb_populate_record(NULL::{table},
    l.facts || jsonb_build_object('owner', l.owner, 'id', l.subject_id, 'version', l.version))"""
_LATEST = """(SELECT DISTINCT ON (subject_id) * FROM ledger
              WHERE owner = %(owner)s AND subject_type = %(type)s ORDER BY subject_id, seq DESC)"""
_REPLAYED = f"SELECT s.* FROM {_LATEST} l, {_AS_ROW} s WHERE l.facts <> '{{{{}}}}'"


@dataclass(frozen=True)
class Entry:
    """One entry of the ledger: what was decided about one subject, by whom and when."""

    owner: str
    at: datetime
    action: str
    subject_type: SubjectType
    subject_id: str
    process: Process
    actor: Actor
    facts: dict[str, Any] = field(default_factory=dict)
    decision: str | None = None
    undoes: str | None = None
    # Both are given by `append`. The version counts the entries of one subject.
    seq: int = 0
    version: int = 0


def append(connection: Connection, entry: Entry) -> Entry:
    """Add an entry. The caller holds the owner's lock, which keeps the numbering free of gaps."""
    row = one(
        connection,
        """INSERT INTO ledger (owner, seq, at, action, subject_type, subject_id, version, actor,
                               process, facts, decision, undoes)
           SELECT %(owner)s, coalesce(max(seq), 0) + 1, %(at)s, %(action)s, %(subject_type)s,
                  %(subject_id)s,
                  (SELECT count(*) + 1 FROM ledger WHERE (owner, subject_type, subject_id)
                                         = (%(owner)s, %(subject_type)s, %(subject_id)s)),
                  %(actor)s, %(process)s, %(facts)s, %(decision)s, %(undoes)s
           FROM ledger WHERE owner = %(owner)s RETURNING *""",
        vars(entry) | {"facts": Jsonb(entry.facts, partial(json.dumps, default=_plain))},
    )
    return Entry(**row)


def numbered(connection: Connection, owner: str, name: str) -> Entry | None:
    """The entry at the place that a name such as 12 or #12 stands for."""
    found = re.fullmatch(r"#?([0-9]{1,15})", name)
    return (
        next(iter(_entries(connection, "seq = %s", owner, int(found[1]))), None) if found else None
    )


def every(connection: Connection, owner: str) -> list[Entry]:
    return _entries(connection, "true", owner)


def of_decision(connection: Connection, owner: str, decision: str) -> list[Entry]:
    return _entries(connection, "decision = %s", owner, decision)


def of_type(connection: Connection, owner: str, type: SubjectType) -> list[Entry]:
    return _entries(connection, "subject_type = %s", owner, type)


def of_subject(connection: Connection, owner: str, type: SubjectType, id: str) -> list[Entry]:
    return _entries(connection, "(subject_type, subject_id) = (%s, %s)", owner, type, id)


def is_undone(connection: Connection, owner: str, decision: str) -> bool:
    return bool(_entries(connection, "undoes = %s", owner, decision))


def fingerprint(connection: Connection, owner: str) -> tuple[object, ...]:
    """Changes with each entry, and with what beliefs rest on besides: evidence and edits."""
    row = one(
        connection,
        f"""SELECT {LAST_ENTRY} AS entry,
                  (SELECT count(*) FROM evidence WHERE owner = %(owner)s) AS spans,
                  (SELECT count(*) FROM proposal_evidence WHERE owner = %(owner)s) AS quotes,
                  (SELECT coalesce(sum(seq * (2 * version + on_branch::int)), 0) FROM turns
                   WHERE owner = %(owner)s AND (version > 1 OR NOT on_branch)) AS edits""",
        {"owner": owner},
    )
    return tuple(row.values())


def last_standing_decision(connection: Connection, owner: str, chat_id: str) -> str | None:
    """The owner's latest decision that is neither an undoing nor undone.

    An erasure is returned too, so that "undo" after one does not reach past it unawares. Whether
    another chat is private is passed over, since one "undo" too many must not lay that open.
    """
    row = connection.execute(
        """SELECT decision FROM ledger l
           WHERE owner = %s AND actor = 'owner' AND decision IS NOT NULL AND undoes IS NULL
             AND NOT EXISTS (SELECT FROM ledger u WHERE (u.owner, u.undoes) = (l.owner, l.decision))
             AND (action NOT IN ('close', 'open') OR subject_id = %s)
           ORDER BY seq DESC LIMIT 1""",
        [owner, chat_id],
    ).fetchone()
    return row["decision"] if row else None


def update_state(connection: Connection, entry: Entry) -> None:
    if table := _state_tables().get(entry.subject_type):
        connection.execute(
            f"DELETE FROM {table} WHERE owner = %s AND id = %s", [entry.owner, entry.subject_id]
        )
        if entry.facts:
            connection.execute(
                f"""INSERT INTO {table} SELECT s.* FROM ledger l, {_AS_ROW.format(table=table)} s
                    WHERE l.owner = %s AND l.seq = %s""",
                [entry.owner, entry.seq],
            )


def replay_states(connection: Connection, owner: str) -> None:
    for subject_type, table in _state_tables().items():
        connection.execute(f"DELETE FROM {table} WHERE owner = %s", [owner])
        connection.execute(
            f"INSERT INTO {table} {_REPLAYED.format(table=table)}",
            {"owner": owner, "type": subject_type},
        )


def differing_states(connection: Connection, owner: str) -> list[tuple[str, str]]:
    """The subjects whose row is not what a replay of the ledger gives."""
    return [
        (subject_type, id)
        for subject_type, table in _state_tables().items()
        for id in _on_one_side_only(
            connection,
            _REPLAYED.format(table=table),
            f"SELECT * FROM {table} WHERE owner = %(owner)s",
            {"owner": owner, "type": subject_type},
        )
    ]


def with_texts_amiss(connection: Connection, owner: str) -> list[tuple[str, str]]:
    """The subjects that have an entry without its text, or a text without its entry."""
    found = []
    for table in records.tables():
        if not (table.scrubbed and (key := table.entry)):
            continue
        entries = f"""SELECT subject_id AS id, version FROM ledger l
            WHERE owner = %(owner)s AND subject_type = %(type)s
              AND ({key.has_version} OR version = 1) AND NOT EXISTS (
                  SELECT FROM ledger e WHERE e.action = 'erase' AND e.seq >= l.seq
                    AND (e.owner, e.subject_type, e.subject_id)
                        = (l.owner, l.subject_type, l.subject_id))"""
        texts = f"""SELECT {key.id or "%(type)s"}, {"version" if key.has_version else 1}
            FROM {table.name} WHERE owner = %(owner)s"""
        odd = _on_one_side_only(connection, entries, texts, {"owner": owner, "type": key.type})
        found += [(key.type, id) for id in odd]
    return found


def entries_and_gaps(connection: Connection, owner: str) -> tuple[int, int]:
    row = one(
        connection,
        "SELECT count(*), coalesce(max(seq), 0) AS last FROM ledger WHERE owner = %s",
        [owner],
    )
    return row["count"], row["last"] - row["count"]


def _entries(connection: Connection, condition: str, *values: object) -> list[Entry]:
    query = f"SELECT * FROM ledger WHERE owner = %s AND {condition} ORDER BY seq"
    return [Entry(**row) for row in connection.execute(query, values)]


def _plain(value: object) -> object:
    return value.isoformat() if isinstance(value, datetime) else vars(value)


def _state_tables() -> dict[str, str]:
    return {table.state_of: table.name for table in records.tables() if table.state_of}


def _on_one_side_only(
    connection: Connection, left: str, right: str, parameters: dict[str, str]
) -> list[str]:
    rows = connection.execute(
        f"""SELECT DISTINCT id FROM ((({left}) EXCEPT ({right}))
                                     UNION ALL (({right}) EXCEPT ({left}))) odd ORDER BY id""",
        parameters,
    )
    return [row["id"] for row in rows]
