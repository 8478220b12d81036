"""Tombstones: what a store knows to be erased, undone or revoked. None holds an erased word.

An erased phrase is kept as a keyed hash, by which it is known when it comes again.
"""

import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from oogway.domain.archive import Chat, TurnVersion
from oogway.language.phrases import ERASED, Eraser, Mark
from oogway.store import chats
from oogway.store.database import Connection, copy_in, one
from oogway.store.ledger import Entry
from oogway.store.records import Export, RecordKind, Table

KIND = RecordKind(
    "erased phrases",
    (
        Table(
            "erased_phrases",
            export=Export("digest", adapt=lambda row, merge: row if merge.has_same_key else None),
        ),
    ),
)
# The scopes in the ledger of an import that was undone, and of an erasure that was done again.
UNDOING, REPLAY = "import", "replay"
_IS_ERASURE = f"""subject_type = 'erasure'
    AND coalesce(facts ->> 'scope', '') NOT IN ('{UNDOING}', '{REPLAY}')"""
# A revoked token leaves only a gap in the numbers.
_REVOKED = """
    SELECT id FROM generate_series(1, (SELECT last_value FROM pg_sequences
        WHERE (schemaname, sequencename) = ('oogway', 'tokens_id_seq'))) id
    EXCEPT SELECT id FROM tokens"""
REACH = "reach"


@dataclass(frozen=True)
class OwnerTombstones:
    """What a store knows to be gone of one owner's."""

    id: str
    # Tells this owner's past from that of the same account in another store.
    created_at: datetime
    key: bytes | None
    marks: list[Mark]
    # Each erasure's entries for what it took, then its own; and those that allowed phrases again.
    entries: list[Entry]
    # The decisions among them that came with an export, and were made about another store.
    imported: set[str | None]
    # What is left of each turn, and of each proposal by its id, that lost words.
    remains: dict[TurnVersion, str]
    proposals: dict[str, str]
    undone_imports: set[tuple[int, datetime]]


@dataclass(frozen=True)
class Tombstones:
    """All that a store knows to be gone, for replaying in a backup."""

    store: str | None
    names: list[str]
    owners: list[OwnerTombstones]
    revoked_tokens: list[int]
    live_tokens: list[dict[str, Any]]
    private_chats: list[Chat]


@dataclass(frozen=True)
class Reach:
    """What one erasure takes from Open WebUI's copy of the chats. It holds no words."""

    id: str
    at: datetime
    scope: str
    eraser: Eraser
    chats: frozenset[str]
    memories: frozenset[str]
    # As (chat, turn): those that lost more than a phrase.
    cut: frozenset[tuple[str, str]]


def store_id(connection: Connection) -> str | None:
    """What tells this store from any other. It has none until a service has run on it."""
    query = "SELECT taken_at::text AS id FROM snapshots WHERE kind = 'baseline'"
    row = connection.execute(query).fetchone()
    return row["id"] if row else None


def names(connection: Connection) -> list[str]:
    """A name for each erasure, undone import and revoked token. A restore does not change them."""
    rows = connection.execute(
        f"""SELECT concat_ws(' ', 'erasure', decision, at) AS name FROM ledger
            WHERE {_IS_ERASURE} AND action = 'erase'
            UNION SELECT concat_ws(' ', 'import', id, started_at) FROM imports
            WHERE state = 'undone'
            UNION SELECT concat('token ', id) FROM ({_REVOKED}) revoked ORDER BY name"""
    )
    return [row["name"] for row in rows]


def read(connection: Connection) -> Tombstones:
    query = "SELECT id, created_at, erasure_key AS key FROM owners ORDER BY id"
    rows = connection.execute(query).fetchall()
    return Tombstones(
        store_id(connection),
        names(connection),
        [_of_owner(connection, **row) for row in rows],
        [row["id"] for row in connection.execute(_REVOKED)],
        connection.execute("SELECT * FROM tokens").fetchall(),
        [
            Chat(row["id"], chat.id, chat.origin)
            for row in rows
            for chat in chats.listed(connection, row["id"])
            if chat.state.private
        ],
    )


def created_at(connection: Connection, owner: str) -> datetime | None:
    row = connection.execute("SELECT created_at FROM owners WHERE id = %s", [owner]).fetchone()
    return row["created_at"] if row else None


def keep_owner(connection: Connection, owner: OwnerTombstones) -> None:
    connection.execute(
        "INSERT INTO owners (id, created_at) VALUES (%s, %s) ON CONFLICT DO NOTHING",
        [owner.id, owner.created_at],
    )


def marks(connection: Connection, owner: str) -> list[Mark]:
    query = "SELECT digest, length, head FROM erased_phrases WHERE owner = %s"
    return [Mark(**row) for row in connection.execute(query, [owner])]


def add_marks(connection: Connection, owner: str, added: set[Mark]) -> None:
    new = added.difference(marks(connection, owner))
    rows = ({"owner": owner, **mark._asdict()} for mark in new)
    copy_in(connection, "erased_phrases", "owner, digest, length, head", rows)


def remove_marks(connection: Connection, owner: str, removed: set[Mark]) -> None:
    connection.execute(
        "DELETE FROM erased_phrases WHERE owner = %s AND digest = ANY (%s)",
        [owner, [mark.digest for mark in removed]],
    )


def texts(connection: Connection, owner: str) -> Iterator[str]:
    """Every wording of the owner's turns and memories."""
    with connection.cursor(name="texts") as cursor:
        cursor.execute(
            """SELECT text FROM turn_versions WHERE owner = %(owner)s
               UNION ALL SELECT text FROM memory_versions WHERE owner = %(owner)s""",
            {"owner": owner},
        )
        yield from (row["text"] for row in cursor)


def texts_of(
    connection: Connection, owner: str, wanted: list[TurnVersion]
) -> dict[TurnVersion, str]:
    rows = connection.execute(
        """SELECT text, chat_id, turn_id, version FROM turn_versions
           JOIN unnest(%s::text[], %s::text[], %s::int[]) w (chat_id, turn_id, version)
           USING (chat_id, turn_id, version) WHERE owner = %s""",
        [*([getattr(t, n) for t in wanted] for n in ("chat_id", "turn_id", "version")), owner],
    )
    return dict(map(_with_text, rows))


def drop_tokens(connection: Connection, ids: list[int]) -> int:
    return connection.execute("DELETE FROM tokens WHERE id = ANY (%s)", [ids]).rowcount


def put_tokens(connection: Connection, rows: list[dict[str, Any]]) -> None:
    drop_tokens(connection, [row["id"] for row in rows])
    if rows:
        copy_in(connection, "tokens", ", ".join(rows[0]), rows)


def eraser(connection: Connection, owner: str) -> Eraser:
    rows = connection.execute(
        """SELECT erasure_key, digest, length, head
           FROM erased_phrases JOIN owners ON id = owner WHERE owner = %s""",
        [owner],
    ).fetchall()
    marks = [Mark(row["digest"], row["length"], row["head"]) for row in rows]
    return Eraser(rows[0]["erasure_key"] if rows else b"", marks)


def add_phrases(connection: Connection, owner: str, phrases: list[str]) -> None:
    key = erasure_key(connection, owner)
    marks = [Mark.of(key, phrase) for phrase in phrases]
    connection.cursor().executemany(
        """INSERT INTO erased_phrases (owner, digest, length, head) VALUES (%s, %s, %s, %s)
           ON CONFLICT DO NOTHING""",
        [[owner, *mark] for mark in marks],
    )


def remove_phrases_in(connection: Connection, owner: str, text: str) -> list[Mark]:
    key = erasure_key(connection, owner)
    rows = connection.execute(
        "SELECT digest, length, head FROM erased_phrases WHERE owner = %s", [owner]
    )
    found = [Mark(**row) for row in rows if Eraser(key, [Mark(**row)]).spans(text)]
    query = "DELETE FROM erased_phrases WHERE owner = %s AND digest = ANY (%s)"
    connection.execute(query, [owner, [mark.digest for mark in found]])
    return found


def adopt_key(connection: Connection, owner: str, key: bytes) -> bool:
    """Whether the owner has this key now. One that has been used cannot give way."""
    return bool(
        connection.execute(
            """UPDATE owners o SET erasure_key = %(key)s WHERE id = %(owner)s AND (
                   erasure_key = %(key)s
                   OR NOT EXISTS (SELECT FROM erased_phrases WHERE owner = o.id)
                  AND NOT EXISTS (SELECT FROM chats WHERE owner = o.id
                                    AND imported_from IN ('transcript', 'note')))""",
            {"owner": owner, "key": key},
        ).rowcount
    )


def erasure_key(connection: Connection, owner: str) -> bytes:
    key: bytes = one(
        connection,
        """UPDATE owners SET erasure_key = coalesce(erasure_key, %s) WHERE id = %s
           RETURNING erasure_key""",
        [secrets.token_bytes(32), owner],
    )["erasure_key"]
    return key


def mark_hint(mark: Mark) -> list[int]:
    """Enough to pick a mark from an owner's few, and too little to name its words."""
    return [mark.digest[0], mark.length]


def reach_ids(connection: Connection, owner: str) -> list[str]:
    rows = connection.execute(
        """SELECT subject_id FROM ledger
           WHERE (owner, subject_type, action) = (%s, 'erasure', %s) ORDER BY seq""",
        [owner, REACH],
    )
    return [row["subject_id"] for row in rows]


def reaches(connection: Connection, owner: str, wanted: Iterable[str]) -> list[Reach]:
    """What these erasures cover, oldest first, without the phrases that were allowed again."""
    phrases = connection.execute(
        """SELECT erasure_key, digest, length, head
           FROM erased_phrases JOIN owners ON id = owner WHERE owner = %s""",
        [owner],
    ).fetchall()
    key = phrases[0]["erasure_key"] if phrases else b""
    marks = [Mark(row["digest"], row["length"], row["head"]) for row in phrases]
    rows = connection.execute(
        """SELECT subject_id AS id, at, facts, gone.* FROM ledger l, LATERAL (
               SELECT array_agg(subject_id) FILTER (WHERE subject_type = 'chat') AS chats,
                      array_agg(subject_id) FILTER (WHERE subject_type = 'memory') AS memories
               FROM ledger WHERE (owner, decision, action) = (l.owner, l.decision, 'erase')) gone
           WHERE (owner, subject_type, action) = (%s, 'erasure', %s) AND subject_id = ANY (%s)
           ORDER BY seq""",
        [owner, REACH, list(wanted)],
    )
    return [
        Reach(
            row["id"],
            row["at"],
            row["facts"]["scope"],
            Eraser(key, [mark for mark in marks if mark_hint(mark) in row["facts"]["phrases"]]),
            frozenset(row["chats"] or []),
            frozenset(row["memories"] or []),
            frozenset(map(tuple, row["facts"]["turns"])),
        )
        for row in rows
    ]


def last_whole_erasure(connection: Connection, owner: str) -> str:
    """The id of the latest erasure of all that the owner had. Empty if there was none."""
    row = connection.execute(
        """SELECT subject_id FROM ledger
           WHERE owner = %s AND subject_type = 'erasure' AND facts ->> 'scope' = 'owner'
           ORDER BY seq DESC LIMIT 1""",
        [owner],
    ).fetchone()
    return str(row["subject_id"]) if row else ""


def _of_owner(
    connection: Connection, id: str, created_at: datetime, key: bytes | None
) -> OwnerTombstones:
    entries = connection.execute(
        f"""SELECT *, EXISTS (SELECT FROM imports
                              WHERE owner = l.owner AND entries @> l.seq) AS came
            FROM ledger l WHERE owner = %(owner)s AND (action = 'erase' OR subject_type = 'erasure')
              AND decision IN (
                SELECT decision FROM ledger WHERE owner = %(owner)s AND {_IS_ERASURE})
            ORDER BY seq""",
        {"owner": id},
    ).fetchall()
    imported = {row["decision"] for row in entries if row.pop("came")}
    remains = connection.execute(
        """SELECT text, chat_id, turn_id, version FROM turn_versions
           WHERE owner = %s AND strpos(text, %s) > 0""",
        [id, ERASED],
    )
    proposals = connection.execute(
        "SELECT id, text FROM proposal_texts WHERE owner = %s AND strpos(text, %s) > 0",
        [id, ERASED],
    )
    undone = connection.execute(
        "SELECT id, started_at FROM imports WHERE (owner, state) = (%s, 'undone')", [id]
    )
    return OwnerTombstones(
        *(id, created_at, key, marks(connection, id)),
        [Entry(**row) for row in entries],
        imported,
        dict(map(_with_text, remains)),
        {row["id"]: row["text"] for row in proposals},
        {(row["id"], row["started_at"]) for row in undone},
    )


def _with_text(row: dict[str, Any]) -> tuple[TurnVersion, str]:
    return TurnVersion(row["chat_id"], row["turn_id"], row["version"]), row["text"]
