"""Candidates for ranking: the passages nearest to a query, and the turns around them.

Each search ranks first and applies `Within` to the best. If too few are left it reaches further,
in the end over everything, so a filter can make it slow but cannot make it lose a row.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from pgvector import Vector
from psycopg import ClientCursor
from psycopg.rows import dict_row, tuple_row

from oogway.domain.vectors import QueryVector
from oogway.language.retrieval import TermWeights
from oogway.store import hnsw, search, vectors
from oogway.store.database import Connection, id_list
from oogway.store.search import BM25, DURING, QUESTION_TERMS, WITHIN, Within
from oogway.store.vectors import COSINE, SPACE_ID

# A walk through a graph first reaches a little beyond what is wanted. pgvector sets the most.
_SPARE_NEAREST = 10
_MOST_NEAREST = 1000
# The bounds of the search for what was said later.
_RAREST_TERMS = 3
_NEWEST_OF_A_TERM = 25
_LOOKED_AT = 12
_RARE = 6
# So many turns to either side of a candidate are read, and so much of each, which may be a paste.
TURNS_AROUND = 2
_CHARACTERS_READ = 3000
# How many times the wanted number of passages a search by words looks at.
_REACHES = (2, 30, 10**9)
_ALLOWED = f"EXISTS (SELECT FROM passages p WHERE p.id = best.id AND {WITHIN} OFFSET 0)"
# IS TRUE makes it a lookup in a hash table, and not a descent of the index for each id.
_AMONG = "WHERE (passage_id IN (SELECT unnest(%(among)s::bigint[]))) IS TRUE"
_VECTORS = """SELECT passage_id AS id, embedding FROM vectors
    WHERE owner = %(owner)s AND space_id = %(space_id)s AND by_assistant = %(by_assistant)s"""

# Both are keyed by whether the assistant spoke, since it says far more and would fill every place.
Limits = Mapping[bool, int]
# The best first.
Hits = dict[bool, list[int]]


class Candidate(NamedTuple):
    """What can be known of a passage without reading it."""

    id: int
    # Empty for a memory.
    chat_id: str
    place: int
    at: datetime
    by_assistant: bool
    has_a_question: bool
    term_count: int
    speaker: str | None
    # None until the passage has a vector in the question's space.
    cosine: float | None


def by_words(
    connection: Connection,
    within: Within,
    weights: TermWeights,
    limits: Limits,
    among: list[int] | None = None,
) -> Hits:
    hits: Hits = {}
    for reach in _REACHES:
        best_of_each = " UNION ALL ".join(
            f"""(SELECT * FROM scored WHERE by_assistant = {side} ORDER BY score DESC, id DESC
                 LIMIT {reach * limit:d})"""
            for side, limit in limits.items()
        )
        rows = connection.execute(
            f"""WITH scored AS (
                    SELECT passage_id AS id, by_assistant, {BM25} AS score
                    FROM {QUESTION_TERMS}, LATERAL (
                        SELECT passage_id, occurrences, term_count, by_assistant FROM postings
                        WHERE owner = %(owner)s AND term = question.term OFFSET 0) w
                    {"" if among is None else _AMONG}
                    GROUP BY passage_id, by_assistant)
                SELECT by_assistant, count(*) AS seen,
                       array_agg(id ORDER BY score DESC, id DESC) FILTER (WHERE {_ALLOWED}) AS ids
                FROM ({best_of_each}) best GROUP BY by_assistant""",
            vars(within) | search.word_parameters(weights) | {"among": id_list(among or [])},
        )
        seen = {row["by_assistant"]: row for row in rows}
        hits = {v: (seen[v]["ids"] or [])[: limits[v]] if v in seen else [] for v in limits}
        if all(len(hits[v]) == limits[v] or seen[v]["seen"] < reach * limits[v] for v in seen):
            break
    return hits


def by_meaning(
    connection: Connection,
    within: Within,
    vector: QueryVector,
    by_assistant: bool,
    limit: int,
    among: list[int] | None = None,
) -> list[int]:
    """The nearest first."""
    part = connection.execute(
        f"""SELECT by_assistant, passages, {SPACE_ID} AS space_id FROM shelves
            WHERE owner = %(owner)s AND by_assistant = %(by_assistant)s AND passages > 0""",
        vars(vector.space) | {"owner": within.owner, "by_assistant": by_assistant},
    ).fetchone()
    if part is None:
        return []
    parameters = vars(within) | part | {"vector": Vector(vector.values)}
    parameters["among"] = None if among is None else id_list(among)
    if part["passages"] > hnsw.LARGEST_SCANNED and among is None:
        ids = _walk(connection, parameters, len(vector.values), limit)
        if len(ids) == limit:
            return ids
    return _scan(connection, parameters, limit)


def later_with(
    connection: Connection,
    within: Within,
    wanted: list[tuple[datetime, list[str]]],
    limit: int,
    without: Sequence[int] = (),
) -> tuple[list[int], frozenset[str]]:
    """For each time and its terms: the owner's passages since then that hold most of the rarest.

    It also gives those of the terms that very few passages hold.
    """
    pairs = [(n, at, term) for n, (at, terms) in enumerate(wanted) for term in terms]
    if not pairs:
        return [], frozenset()
    numbers, times, terms = map(list, zip(*pairs, strict=True))
    rows = connection.execute(
        f"""WITH wanted AS (
                SELECT n, since, term, holders, row_number() OVER (PARTITION BY n ORDER BY holders)
                FROM unnest(%(numbers)s::int[], %(times)s::timestamptz[], %(terms)s::text[])
                     AS w (n, since, term), LATERAL (
                    SELECT holders - (SELECT count(*) FROM postings
                                      WHERE owner = %(owner)s AND term = w.term
                                        AND passage_id = ANY (%(without)s::bigint[])) AS holders
                    FROM terms WHERE owner = %(owner)s AND term = w.term OFFSET 0) known
                WHERE holders > 1)
            SELECT later.id, ARRAY(SELECT term FROM wanted WHERE holders <= {_RARE}) AS rare
            FROM (SELECT DISTINCT n, since FROM wanted) old, LATERAL (
                SELECT id FROM (
                    SELECT passage_id AS id, sum(1 / ln(1 + holders)) AS score
                    FROM wanted, LATERAL (
                        SELECT passage_id FROM postings
                        WHERE owner = %(owner)s AND term = wanted.term AND NOT by_assistant
                          AND passage_id <> ALL (%(without)s::bigint[])
                        ORDER BY passage_id DESC LIMIT {_NEWEST_OF_A_TERM}) w
                    WHERE n = old.n AND row_number <= {_RAREST_TERMS}
                    GROUP BY passage_id ORDER BY score DESC, id DESC LIMIT {_LOOKED_AT}) best
                WHERE EXISTS (SELECT FROM passages p
                              WHERE p.id = best.id AND (p.at >= old.since) IS TRUE
                                AND {WITHIN} OFFSET 0)
                ORDER BY score DESC, id DESC LIMIT %(limit)s) later""",
        vars(within)
        | {"numbers": numbers, "times": times, "terms": terms, "limit": limit}
        | {"without": id_list(without)},
    ).fetchall()
    return list(dict.fromkeys(row["id"] for row in rows)), frozenset(
        rows[0]["rare"] if rows else ()
    )


def said_within(connection: Connection, within: Within, most: int) -> list[int] | None:
    """Every passage that may be returned, or None if there are more than `most`."""
    rows = connection.execute(
        f"""SELECT ARRAY(SELECT id FROM passages p WHERE {WITHIN} AND {DURING}
                         ORDER BY at LIMIT {most + 1:d}) AS ids""",
        vars(within),
    )
    ids: list[int] = rows.fetchall()[0]["ids"]
    return ids if len(ids) <= most else None


def around(
    connection: Connection,
    within: Within,
    ids: list[int],
    centres: list[int],
    vector: QueryVector | None,
    *,
    with_speakers: bool,
) -> list[Candidate]:
    """The passages `ids`, and those of the turns around the passages `centres`."""
    query = f"""
        WITH wanted AS (
            SELECT unnest(%(ids)s::bigint[]) AS id
            UNION
            SELECT near.id FROM unnest(%(centres)s::bigint[]) AS centres (id), LATERAL (
                SELECT chat_id, place FROM passages WHERE (owner, id) = (%(owner)s, centres.id)
                OFFSET 0) c, LATERAL (
                SELECT id FROM passages
                WHERE owner = %(owner)s AND chat_id = c.chat_id AND start < {_CHARACTERS_READ}
                  AND place BETWEEN c.place - {TURNS_AROUND} AND c.place + {TURNS_AROUND}
                OFFSET 0) near)
        SELECT p.id, coalesce(chat_id, '') AS chat_id, coalesce(place, 0) AS place, at,
               by_assistant, strpos(text, '?') + strpos(text, '？') > 0 AS has_a_question,
               term_count,
               (SELECT speaker FROM turns t WHERE %(with_speakers)s
                   AND (t.owner, t.chat_id, t.id) = (p.owner, p.chat_id, p.turn_id)) AS speaker,
               (SELECT 1 - (embedding <=> (SELECT %(vector)s::vector)) FROM vectors
                WHERE (owner, passage_id, space_id) = (p.owner, p.id, {SPACE_ID})) AS cosine
        FROM wanted, LATERAL (SELECT * FROM passages p WHERE id = wanted.id AND {WITHIN} OFFSET 0) p
        ORDER BY p.id"""
    parameters = {"ids": id_list(ids), "centres": id_list(centres), "with_speakers": with_speakers}
    with connection.cursor(row_factory=tuple_row, binary=True) as cursor:
        cursor.execute(query, vars(within) | vectors.vector_parameters(vector) | parameters)
        return list(map(Candidate._make, cursor.fetchall()))


def occurrences(
    connection: Connection, owner: str, ids: list[int], terms: list[str]
) -> list[tuple[str, int, int]]:
    """How often each term stands in each passage, as (term, passage, count)."""
    with connection.cursor(row_factory=tuple_row, binary=True) as cursor:
        cursor.execute(
            """SELECT term, passage_id, occurrences
               FROM unnest(%(terms)s::text[]) AS question (term), LATERAL (
                    SELECT passage_id, occurrences FROM postings
                    WHERE owner = %(owner)s AND term = question.term
                      AND passage_id = ANY (%(ids)s::bigint[]) OFFSET 0) w""",
            {"owner": owner, "terms": terms, "ids": id_list(ids)},
        )
        return cursor.fetchall()


def typicality(
    connection: Connection, owner: str, ids: list[int], vector: QueryVector | None
) -> dict[int, float]:
    """Each passage's cosine with the mean of them all, if it has a vector."""
    if vector is None:
        return {}
    with connection.cursor(row_factory=tuple_row, binary=True) as cursor:
        cursor.execute(
            f"""WITH held AS (
                    SELECT id, embedding FROM unnest(%(ids)s::bigint[]) AS id, LATERAL (
                        SELECT embedding FROM vectors
                        WHERE (owner, passage_id, space_id) = (%(owner)s, id, {SPACE_ID})
                        OFFSET 0) v)
                SELECT id, 1 - (embedding <=> (SELECT avg(embedding) FROM held)) FROM held""",
            vars(vector.space) | {"owner": owner, "ids": id_list(ids)},
        )
        return dict(cursor.fetchall())


def _walk(
    connection: Connection, parameters: dict[str, object], dimensions: int, limit: int
) -> list[int]:
    """Search the HNSW index, further each time, since erased vectors stay until a vacuum."""
    first = hnsw.to_fetch(limit + _SPARE_NEAREST, dimensions)
    for reach in sorted({min(reach, _MOST_NEAREST) for reach in (first, 6 * first, _MOST_NEAREST)}):
        best = f"{_VECTORS} ORDER BY {hnsw.distance(dimensions)} LIMIT {reach}"
        if dimensions > hnsw.MOST_DIMENSIONS:
            best = f"SELECT id FROM ({best}) rough ORDER BY {COSINE} DESC OFFSET 0"
        # The planner misjudges what it costs to sort by distance.
        settings = f"SET LOCAL hnsw.ef_search = {reach}; SET LOCAL enable_sort = off;"
        ids = _allowed(connection, best, parameters, limit, settings)
        if len(ids) == limit:
            break
    return ids


def _scan(connection: Connection, parameters: dict[str, object], limit: int) -> list[int]:
    among = "AND passage_id = ANY (%(among)s::bigint[])" if parameters["among"] else ""
    return _allowed(
        connection, f"{_VECTORS} {among} ORDER BY {COSINE} DESC OFFSET 0", parameters, limit
    )


def _allowed(
    connection: Connection, best: str, parameters: dict[str, object], limit: int, settings: str = ""
) -> list[int]:
    """The best that are in scope. The values are inlined, so that a partial index can serve."""
    cursor = ClientCursor(connection, row_factory=dict_row).execute(
        f"{settings} SELECT ARRAY(SELECT id FROM ({best}) best WHERE {_ALLOWED} LIMIT {limit:d})",
        parameters,
    )
    while cursor.nextset():
        pass
    ids: list[int] = cursor.fetchall()[0]["array"]
    return ids
