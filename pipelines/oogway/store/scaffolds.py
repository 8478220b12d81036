"""Which reference passages have helped, and whether a model can do without them."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from oogway.domain.items import Item
from oogway.domain.phrases import ERASED
from oogway.store.chats import HIDDEN
from oogway.store.database import Connection

Verdict = Literal["internalised", "needed", "inconclusive"]

DAYS_VALID = 30

# An answer that pleased, and was not taken back, with each passage that has a share in that.
_HELPS = """
    SELECT i.passage, i.trail_id FROM credits c
    JOIN trail_items i ON (i.owner, i.trail_id, i.marker) = (c.owner, c.trail_id, c.marker)
    WHERE c.owner = %(owner)s AND c.kind = 'up' AND c.type = 'reference' AND i.passage IS NOT NULL
      AND NOT EXISTS (SELECT FROM outcomes
                      WHERE (owner, trail_id) = (c.owner, c.trail_id) AND kind <> 'up')"""
# An answer that had to do without a passage, and displeased.
_COMPLAINTS = """
    SELECT i.passage, i.trail_id, o.at FROM trail_items i JOIN outcomes o USING (owner, trail_id)
    WHERE owner = %(owner)s AND i.flag = 'internalised' AND o.kind <> 'up'"""
_IS_DUE = f"""(s.tested_at < now() - interval '{DAYS_VALID} days' OR EXISTS (
    SELECT FROM ({_COMPLAINTS}) c WHERE c.passage = s.passage AND c.at >= s.tested_at))"""
_CHUNKS = """
    SELECT 'reference' AS type, c.id::text, text, start, path, heading, page, line, collection,
           added_at AS at
    FROM reference_chunks c JOIN reference_documents d ON d.id = c.document_id"""
_GIVEN = "owner = %(owner)s AND passage = ANY (%(keys)s)"
# Where the words of a passage are looked for, the cheapest place first.
_PLACES = (
    f"""{_CHUNKS} WHERE c.id IN (SELECT substring(item_id FROM '^[0-9]{{1,18}}$')::bigint
                                 FROM trail_items WHERE {_GIVEN})""",
    f"""SELECT DISTINCT ON (passage) type, item_id AS id, text, start, path, heading, page,
               library, chunk, at
        FROM trail_items JOIN reference_excerpts USING (owner, trail_id, marker)
        WHERE {_GIVEN} AND library IN (SELECT name FROM reference_libraries)
        ORDER BY passage, kept_at DESC""",
    f"{_CHUNKS} WHERE passage_key(text) = ANY (%(keys)s)",
)


@dataclass(frozen=True)
class Result:
    passage: str
    model: str
    digest: str
    verdict: Verdict
    tested_at: datetime
    # It is too old, or an answer that relied on it has displeased since.
    is_due: bool = False


def key_of(text: str) -> str:
    """As `passage_key` in the database."""
    return hashlib.sha256(text.encode()).hexdigest()


def opt(connection: Connection, owner: str, *, nightly: bool) -> None:
    connection.execute("UPDATE owners SET tests_scaffolds = %s WHERE id = %s", [nightly, owner])


def has_opted_in(connection: Connection, owner: str) -> bool:
    query = "SELECT FROM owners WHERE id = %s AND tests_scaffolds"
    return connection.execute(query, [owner]).rowcount > 0


def helped(connection: Connection, owner: str, least: int) -> dict[str, int]:
    """By passage, in how many answers it has helped. The most helpful come first."""
    rows = connection.execute(
        f"""SELECT passage, count(DISTINCT trail_id) AS helps FROM ({_HELPS}) h GROUP BY passage
            HAVING count(DISTINCT trail_id) >= %(least)s ORDER BY helps DESC, passage""",
        {"owner": owner, "least": least},
    )
    return {row["passage"]: row["helps"] for row in rows}


def passages(connection: Connection, owner: str, keys: Collection[str]) -> dict[str, Item]:
    """Those that are still to be had, word for word."""
    found: dict[str, Item] = {}
    for query in _PLACES:
        if missing := [key for key in keys if key not in found]:
            rows = connection.execute(query, {"owner": owner, "keys": missing})
            found |= {key: Item(**row) for row in rows if (key := key_of(row["text"])) in missing}
    return found


def questions(connection: Connection, owner: str, key: str) -> list[str]:
    """Those that went badly without the passage, then those that it helped with; newest first."""
    rows = connection.execute(
        f"""SELECT t.query FROM (
                SELECT passage, trail_id, true AS went_badly FROM ({_COMPLAINTS}) c
                UNION ALL SELECT passage, trail_id, false FROM ({_HELPS}) h) used
            JOIN trails t ON (t.owner, t.id) = (%(owner)s, used.trail_id)
            WHERE used.passage = %(key)s AND t.query <> '' AND strpos(t.query, %(erased)s) = 0
              AND t.chat_id NOT IN ({HIDDEN})
            ORDER BY went_badly DESC, t.at DESC""",
        {"owner": owner, "key": key, "erased": ERASED},
    )
    return [row["query"] for row in rows]


def models_used(connection: Connection, owner: str) -> list[str]:
    """In the owner's chats, the latest first."""
    query = "SELECT model FROM trails WHERE owner = %s GROUP BY model ORDER BY max(at) DESC"
    return [row["model"] for row in connection.execute(query, [owner])]


def results(connection: Connection, owner: str) -> list[Result]:
    rows = connection.execute(
        f"""SELECT passage, model, digest, verdict, tested_at, {_IS_DUE} AS is_due
            FROM scaffold_tests s WHERE owner = %(owner)s ORDER BY id""",
        {"owner": owner},
    )
    return [Result(**row) for row in rows]


def internalised(connection: Connection, owner: str, model: str, keys: list[str]) -> dict[str, str]:
    """Of these passages, those that the model is trusted with, each with its digest at the test."""
    rows = connection.execute(
        f"""SELECT passage, digest FROM scaffold_tests s
            WHERE owner = %(owner)s AND id = ANY (%(ids)s) AND verdict = 'internalised'
              AND NOT {_IS_DUE}""",
        {"owner": owner, "ids": [_id(key, model) for key in keys]},
    )
    return {row["passage"]: row["digest"] for row in rows}


def record(connection: Connection, owner: str, result: Result) -> None:
    """Unless the passage's trails were erased while the model was at work."""
    connection.execute(
        """INSERT INTO scaffold_tests (owner, id, passage, model, digest, verdict, tested_at)
           SELECT %(owner)s, %(id)s, %(passage)s, %(model)s, %(digest)s, %(verdict)s, %(tested_at)s
           WHERE EXISTS (SELECT FROM trail_items WHERE (owner, passage) = (%(owner)s, %(passage)s))
           ON CONFLICT (owner, id) DO UPDATE
           SET digest = excluded.digest, verdict = excluded.verdict,
               tested_at = excluded.tested_at""",
        vars(result) | {"owner": owner, "id": _id(result.passage, result.model)},
    )


def _id(key: str, model: str) -> str:
    return f"{key} {model.lower()}"
