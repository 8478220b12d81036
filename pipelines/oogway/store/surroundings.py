"""Candidates with the turns around them, each compared with a question both ways."""

from datetime import datetime
from typing import NamedTuple

from psycopg.rows import tuple_row

from oogway.domain.vectors import QueryVector
from oogway.store import vectors
from oogway.store.database import Connection, id_list
from oogway.store.search import WITHIN, Within
from oogway.store.vectors import SPACE_ID

# To either side of a candidate.
TURNS_AROUND = 2
# Of a neighbour, which may be a paste of a hundred pages.
_CHARACTERS_READ = 3000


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
