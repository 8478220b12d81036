"""The records of scaffold tests, and the queries for the passages that have helped.

They hold none of the owner's words.
"""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from oogway.domain.items import Item
from oogway.language.phrases import ERASED
from oogway.reference.known_passages import COMPLAINTS, IS_DUE, key_of, verdict_id
from oogway.store import erasure
from oogway.store.chats import HIDDEN
from oogway.store.database import Connection
from oogway.store.records import Export, Loss, RecordKind, Share, Table

Verdict = Literal["internalised", "needed", "inconclusive"]


# An answer that pleased, and was not taken back, with each passage that has a share in that.
_HELPS = """
    SELECT i.passage, i.trail_id FROM credits c
    JOIN trail_items i ON (i.owner, i.trail_id, i.marker) = (c.owner, c.trail_id, c.marker)
    WHERE c.owner = %(owner)s AND c.kind = 'up' AND c.type = 'reference' AND i.passage IS NOT NULL
      AND NOT EXISTS (SELECT FROM outcomes
                      WHERE (owner, trail_id) = (c.owner, c.trail_id) AND kind <> 'up')"""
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
class ScaffoldTest:
    """The verdict of one passage's latest test on one model."""

    passage: str
    model: str
    digest: str
    verdict: Verdict
    tested_at: datetime
    # It is too old, or an answer that relied on it has displeased since.
    is_due: bool = False


def opt(connection: Connection, owner: str, *, nightly: bool) -> None:
    connection.execute("UPDATE owners SET tests_scaffolds = %s WHERE id = %s", [nightly, owner])


def has_opted_in(connection: Connection, owner: str) -> bool:
    query = "SELECT FROM owners WHERE id = %s AND tests_scaffolds"
    return connection.execute(query, [owner]).rowcount > 0


def helped(connection: Connection, owner: str, least: int) -> dict[str, int]:
    """The number of answers in which each passage has helped, the most helpful first."""
    rows = connection.execute(
        f"""SELECT passage, count(DISTINCT trail_id) AS helps FROM ({_HELPS}) h GROUP BY passage
            HAVING count(DISTINCT trail_id) >= %(least)s ORDER BY helps DESC, passage""",
        {"owner": owner, "least": least},
    )
    return {row["passage"]: row["helps"] for row in rows}


def passages(connection: Connection, owner: str, keys: Collection[str]) -> dict[str, Item]:
    """The passages with these keys whose exact text can still be had."""
    found: dict[str, Item] = {}
    for query in _PLACES:
        if missing := [key for key in keys if key not in found]:
            rows = connection.execute(query, {"owner": owner, "keys": missing})
            found |= {key: Item(**row) for row in rows if (key := key_of(row["text"])) in missing}
    return found


def questions(connection: Connection, owner: str, key: str) -> list[str]:
    """The questions that went badly without the passage, then those it helped; newest first."""
    rows = connection.execute(
        f"""SELECT t.query FROM (
                SELECT passage, trail_id, true AS went_badly FROM ({COMPLAINTS}) c
                UNION ALL SELECT passage, trail_id, false FROM ({_HELPS}) h) used
            JOIN trails t ON (t.owner, t.id) = (%(owner)s, used.trail_id)
            WHERE used.passage = %(key)s AND t.query <> '' AND strpos(t.query, %(erased)s) = 0
              AND t.chat_id NOT IN ({HIDDEN})
            ORDER BY went_badly DESC, t.at DESC""",
        {"owner": owner, "key": key, "erased": ERASED},
    )
    return [row["query"] for row in rows]


def models_used(connection: Connection, owner: str) -> list[str]:
    """The models that the owner has chatted with, the latest first."""
    query = "SELECT model FROM trails WHERE owner = %s GROUP BY model ORDER BY max(at) DESC"
    return [row["model"] for row in connection.execute(query, [owner])]


def results(connection: Connection, owner: str) -> list[ScaffoldTest]:
    rows = connection.execute(
        f"""SELECT passage, model, digest, verdict, tested_at, {IS_DUE} AS is_due
            FROM scaffold_tests s WHERE owner = %(owner)s ORDER BY id""",
        {"owner": owner},
    )
    return [ScaffoldTest(**row) for row in rows]


def record(connection: Connection, owner: str, result: ScaffoldTest) -> None:
    """Store a verdict, unless the passage's trails were erased while the model was at work."""
    connection.execute(
        """INSERT INTO scaffold_tests (owner, id, passage, model, digest, verdict, tested_at)
           SELECT %(owner)s, %(id)s, %(passage)s, %(model)s, %(digest)s, %(verdict)s, %(tested_at)s
           WHERE EXISTS (SELECT FROM trail_items WHERE (owner, passage) = (%(owner)s, %(passage)s))
           ON CONFLICT (owner, id) DO UPDATE
           SET digest = excluded.digest, verdict = excluded.verdict,
               tested_at = excluded.tested_at""",
        vars(result) | {"owner": owner, "id": verdict_id(result.passage, result.model)},
    )


def _erase(connection: Connection, owner: str, loss: Loss) -> Share:
    """The tests that go. Each shows that a passage was asked about, so it goes with its trails."""
    rows = connection.execute(
        """SELECT id FROM scaffold_tests s WHERE owner = %s AND (%s OR NOT EXISTS (
               SELECT FROM trail_items i JOIN trails t ON (t.owner, t.id) = (i.owner, i.trail_id)
               WHERE (i.owner, i.passage) = (s.owner, s.passage) AND t.chat_id <> ALL (%s)))""",
        [owner, loss.everything, list(loss.chats)],
    )
    doomed = [row["id"] for row in rows]

    def take() -> None:
        erasure.delete_rows(connection, owner, "scaffold_tests", doomed)
        if loss.everything:
            opt(connection, owner, nightly=False)

    return Share(Counter({"test of a passage": len(doomed)}), take)


KIND = RecordKind(
    "scaffolds",
    (Table("scaffold_tests", labels=("passage", "model", "digest", "verdict"), export=Export()),),
    erase=_erase,
)
