"""Finding an owner's passages by words and by meaning.

The vector scan is exact. An approximate index filters after it searches, and so loses the rows
of an owner who has few.
"""

from dataclasses import dataclass, field
from datetime import datetime

from oogway.domain.edges import Node
from oogway.domain.items import Item
from oogway.domain.question import TermWeights
from oogway.domain.vectors import QueryVector
from oogway.store import scoring
from oogway.store.chats import HIDDEN
from oogway.store.database import Connection, one
from oogway.store.memories import WHERE_IT_WAS_SAID
from oogway.store.scoring import BM25, COSINE, QUESTION_TERMS, SPACE_ID, Match


@dataclass(frozen=True)
class Within:
    """Which passages a search may return."""

    owner: str
    as_of: datetime | None = None
    # Turns of one chat to leave out.
    chat_id: str | None = None
    except_turns: list[str] = field(default_factory=list)


WITHIN = f"""p.owner = %(owner)s
    AND coalesce(p.since, p.at) <= coalesce(%(as_of)s::timestamptz, 'infinity')
    AND (p.until IS NULL OR p.until > %(as_of)s::timestamptz)
    AND (p.chat_id IN {HIDDEN}) IS NOT TRUE
    AND (p.chat_id = %(chat_id)s AND p.turn_id = ANY (%(except_turns)s)) IS NOT TRUE"""

# The assistant says far more than the owner, and would otherwise fill every place.
_BEST_OF_EACH_VOICE = """
    (SELECT id FROM scored WHERE by_assistant ORDER BY score DESC, id DESC LIMIT %(limit)s)
    UNION ALL
    (SELECT id FROM scored WHERE NOT by_assistant ORDER BY score DESC, id DESC LIMIT %(limit)s)"""


def term_weights(connection: Connection, owner: str, terms: list[str]) -> TermWeights:
    row = one(
        connection,
        """SELECT count(*) AS passages, coalesce(avg(term_count), 0)::float8 AS mean_length,
                  ARRAY(SELECT (SELECT count(*) FROM postings
                                WHERE owner = %(owner)s AND term = wanted)
                        FROM unnest(%(terms)s::text[]) AS wanted) AS holders
           FROM passages WHERE owner = %(owner)s""",
        {"owner": owner, "terms": terms},
    )
    return TermWeights.of(dict(zip(terms, row.pop("holders"), strict=True)), **row)


def by_words(connection: Connection, within: Within, weights: TermWeights, limit: int) -> list[int]:
    rows = connection.execute(
        f"""WITH scored AS (
                SELECT p.id, p.by_assistant, {BM25} AS score
                FROM {QUESTION_TERMS} JOIN postings w USING (term)
                JOIN passages p ON (p.owner, p.id) = (w.owner, w.passage_id)
                WHERE {WITHIN} GROUP BY p.id, p.by_assistant)
            {_BEST_OF_EACH_VOICE}""",
        vars(within) | scoring.word_parameters(weights) | {"limit": limit},
    )
    return [row["id"] for row in rows]


def by_meaning(
    connection: Connection, within: Within, vector: QueryVector, limit: int
) -> list[int]:
    rows = connection.execute(
        f"""WITH scored AS (
                SELECT p.id, p.by_assistant, {COSINE} AS score
                FROM vectors v JOIN passages p ON (p.owner, p.id) = (v.owner, v.passage_id)
                WHERE {WITHIN} AND v.space_id = {SPACE_ID})
            {_BEST_OF_EACH_VOICE}""",
        vars(within) | scoring.vector_parameters(vector) | {"limit": limit},
    )
    return [row["id"] for row in rows]


def newest(connection: Connection, within: Within, limit: int) -> list[int]:
    """Memories first, and none of the assistant's words."""
    rows = connection.execute(
        f"""SELECT id FROM passages p WHERE {WITHIN} AND NOT by_assistant AND start = 0
            ORDER BY memory_id IS NULL, at DESC LIMIT %(limit)s""",
        vars(within) | {"limit": limit},
    )
    return [row["id"] for row in rows]


def of_node(connection: Connection, within: Within, node: Node) -> list[int]:
    """The passages of a turn or a memory, in order."""
    subject = (
        "memory_id = %(id)s" if node.type == "memory" else "(chat_id, turn_id) = (%(of)s, %(id)s)"
    )
    rows = connection.execute(
        f"SELECT id FROM passages p WHERE {WITHIN} AND {subject} ORDER BY start",
        vars(within) | {"id": node.id, "of": node.chat_id},
    )
    return [row["id"] for row in rows]


def items(connection: Connection, owner: str, ids: list[int]) -> list[Item]:
    """In no particular order."""
    return [match.item for match in matches(connection, owner, ids, TermWeights({}, 1), None)]


def matches(
    connection: Connection,
    owner: str,
    ids: list[int],
    weights: TermWeights,
    vector: QueryVector | None,
) -> list[Match]:
    """Score each candidate both ways, whichever way found it."""
    rows = connection.execute(
        f"""SELECT CASE WHEN m.id IS NULL THEN 'turn' ELSE 'memory' END AS type,
                   coalesce(t.id, m.id) AS id, coalesce(t.version, m.version) AS version,
                   p.text, p.start, p.at, t.role, t.speaker, m.status, m.suggested_by,
                   coalesce(m.action <> 'assert', false) AS confirmed,
                   CASE WHEN p.until IS NOT NULL AND t.id IS NOT NULL THEN 'withdrawn' END AS flag,
                   coalesce(t.chat_id, said.chat_id) AS chat_id,
                   coalesce(t.origin, said.origin) AS origin,
                   coalesce(t.on_branch, said.on_branch, true) AS on_branch,
                   coalesce(words.bm25, 0) AS bm25, coalesce(words.terms, '{{}}') AS terms,
                   (SELECT {COSINE} FROM vectors v WHERE (v.owner, v.passage_id) = (p.owner, p.id)
                                                     AND v.space_id = {SPACE_ID}) AS cosine,
                   EXISTS (SELECT FROM trails r
                           JOIN trail_items i ON (i.owner, i.trail_id) = (r.owner, r.id)
                           WHERE (r.owner, r.chat_id, r.user_message_id, r.answer_id)
                                 = (t.owner, t.chat_id, t.parent_id, t.id)
                             AND (i.cited OR i.type = 'reference')) AS secondhand
            FROM passages p
            LEFT JOIN turns t ON (t.owner, t.chat_id, t.id) = (p.owner, p.chat_id, p.turn_id)
            LEFT JOIN LATERAL (
                SELECT owner, id, version, status, suggested_by, action FROM memory_states
                WHERE (owner, id, version) = (p.owner, p.memory_id, p.version) LIMIT 1) m ON true
            LEFT JOIN LATERAL {WHERE_IT_WAS_SAID} said ON true
            CROSS JOIN LATERAL (
                SELECT {BM25} AS bm25, array_agg(term) AS terms
                FROM {QUESTION_TERMS} JOIN postings w USING (term)
                WHERE (w.owner, w.passage_id) = (p.owner, p.id)) words
            WHERE p.owner = %(owner)s AND p.id = ANY (%(ids)s::bigint[])""",
        {"owner": owner, "ids": ids}
        | scoring.word_parameters(weights)
        | scoring.vector_parameters(vector),
    )
    return [scoring.match_of(row) for row in rows]
