"""The passages that are nearest to a question, by words and by meaning.

Each search ranks first and applies `Within` to the best. If too few are left it reaches further,
in the end over everything, so a filter can make it slow but cannot make it lose a row.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime

from pgvector import Vector
from psycopg import ClientCursor
from psycopg.rows import dict_row

from oogway.domain.vectors import QueryVector
from oogway.language.retrieval import TermWeights
from oogway.store import hnsw, scoring
from oogway.store.database import Connection, id_list
from oogway.store.scoring import BM25, QUESTION_TERMS
from oogway.store.search import DURING, WITHIN, Within
from oogway.store.vectors import COSINE, SPACE_ID

# A walk through a graph first reaches a little beyond what is wanted. pgvector sets the most.
_SPARE_NEAREST = 10
_MOST_NEAREST = 1000
# The bounds of the search for what was said later.
_RAREST_TERMS = 3
_NEWEST_OF_A_TERM = 25
_LOOKED_AT = 12
_RARE = 6
# How many times the wanted number of passages a search by words looks at.
_REACHES = (2, 30, 10**9)
_ALLOWED = f"EXISTS (SELECT FROM passages p WHERE p.id = best.id AND {WITHIN} OFFSET 0)"
# IS TRUE makes it a lookup in a hash table, and not a descent of the index for each id.
_AMONG = "WHERE (passage_id IN (SELECT unnest(%(among)s::bigint[]))) IS TRUE"
_SHELF = """SELECT passage_id AS id, embedding FROM vectors
    WHERE owner = %(owner)s AND space_id = %(space_id)s AND by_assistant = %(by_assistant)s"""

# Both are by whether the assistant is the speaker. It says far more, and would fill every place.
Limits = Mapping[bool, int]
# The best first.
Hits = dict[bool, list[int]]


def by_words(
    connection: Connection,
    within: Within,
    weights: TermWeights,
    limits: Limits,
    among: list[int] | None = None,
) -> Hits:
    hits: Hits = {}
    for reach in _REACHES:
        shelves = " UNION ALL ".join(
            f"""(SELECT * FROM scored WHERE by_assistant = {voice} ORDER BY score DESC, id DESC
                 LIMIT {reach * limit:d})"""
            for voice, limit in limits.items()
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
                FROM ({shelves}) best GROUP BY by_assistant""",
            vars(within) | scoring.word_parameters(weights) | {"among": id_list(among or [])},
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
    shelf = connection.execute(
        f"""SELECT by_assistant, passages, {SPACE_ID} AS space_id FROM shelves
            WHERE owner = %(owner)s AND by_assistant = %(by_assistant)s AND passages > 0""",
        vars(vector.space) | {"owner": within.owner, "by_assistant": by_assistant},
    ).fetchone()
    if shelf is None:
        return []
    parameters = vars(within) | shelf | {"vector": Vector(vector.values)}
    parameters["among"] = None if among is None else id_list(among)
    if shelf["passages"] > hnsw.LARGEST_SCANNED and among is None:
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


def _walk(
    connection: Connection, parameters: dict[str, object], dimensions: int, limit: int
) -> list[int]:
    """Erased vectors stay in a graph until it is vacuumed, so a short result proves nothing."""
    first = hnsw.to_fetch(limit + _SPARE_NEAREST, dimensions)
    for reach in sorted({min(reach, _MOST_NEAREST) for reach in (first, 6 * first, _MOST_NEAREST)}):
        best = f"{_SHELF} ORDER BY {hnsw.distance(dimensions)} LIMIT {reach}"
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
        connection, f"{_SHELF} {among} ORDER BY {COSINE} DESC OFFSET 0", parameters, limit
    )


def _allowed(
    connection: Connection, best: str, parameters: dict[str, object], limit: int, settings: str = ""
) -> list[int]:
    """The values go into the text, since only then can the planner see that a shelf has a graph."""
    cursor = ClientCursor(connection, row_factory=dict_row).execute(
        f"{settings} SELECT ARRAY(SELECT id FROM ({best}) best WHERE {_ALLOWED} LIMIT {limit:d})",
        parameters,
    )
    while cursor.nextset():
        pass
    ids: list[int] = cursor.fetchall()[0]["array"]
    return ids
