"""A few of the observatory's stars: their numbers, their words, and when they were recalled."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from psycopg.rows import DictRow

from oogway.domain.edges import Node
from oogway.store.chats import HIDDEN
from oogway.store.database import Connection, id_list, one
from oogway.store.stars import MEMORY_NUMBER, SHINES

# The star in a row, or null. To fill in: the row, its turn, its memory, and whether it is one.
_NUMBER = f"""CASE WHEN {{3}} THEN {MEMORY_NUMBER.format("{0}.{2}")} ELSE (
    SELECT seq FROM turns t
    WHERE (t.owner, t.chat_id, t.id) = (%(owner)s, {{0}}.chat_id, {{0}}.{{1}}) AND {SHINES}) END"""
_RECALLED = _NUMBER.format("i", "item_id", "item_id", "i.type = 'memory'")
_FOUND = _NUMBER.format("p", "turn_id", "memory_id", "p.memory_id IS NOT NULL")
_TRAILS = f"""r.owner = %(owner)s AND r.chat_id NOT IN {HIDDEN}
    AND r.at <= coalesce(%(until)s::timestamptz, 'infinity')"""
_ITS_ITEMS = "(i.owner, i.trail_id) = (r.owner, r.id) AND i.type <> 'reference'"


@dataclass(frozen=True)
class Answer:
    id: str
    at: datetime
    question: str
    model: str
    # Numbers of stars.
    given: list[int]
    cited: list[int]


def numbers(connection: Connection, owner: str, nodes: Iterable[Node]) -> dict[Node, int]:
    """Of those that are stars."""
    listed = [node for node in dict.fromkeys(nodes) if node.type != "thing"]
    rows = connection.execute(
        f"""SELECT {_NUMBER.format("n", "id", "id", "n.type = 'memory'")} AS number
            FROM unnest(%(types)s::text[], %(ids)s::text[], %(chats)s::text[])
                 WITH ORDINALITY AS n (type, id, chat_id, place) ORDER BY place""",
        {"owner": owner, "types": [node.type for node in listed]}
        | {"ids": [node.id for node in listed], "chats": [node.chat_id for node in listed]},
    )
    return {node: row["number"] for node, row in zip(listed, rows, strict=True) if row["number"]}


def openings(
    connection: Connection, owner: str, stars: Iterable[int], length: int
) -> dict[int, str]:
    """How the latest words of each begin. What is no star, or no longer one, is left out."""
    rows = connection.execute(
        f"""SELECT t.seq AS number, left(v.text, %(length)s) AS text FROM turns t
            JOIN turn_versions v
              ON (v.owner, v.chat_id, v.turn_id, v.version) = (t.owner, t.chat_id, t.id, t.version)
            WHERE t.owner = %(owner)s AND t.seq = ANY (%(stars)s::bigint[]) AND {SHINES}
            UNION ALL
            SELECT -l.seq, left(v.text, %(length)s) FROM ledger l
            JOIN memories m ON (m.owner, m.id) = (l.owner, l.subject_id)
            JOIN memory_versions v ON (v.owner, v.memory_id, v.version) = (m.owner, m.id, m.version)
            WHERE (l.owner, l.subject_type, l.version) = (%(owner)s, 'memory', 1)
              AND -l.seq = ANY (%(stars)s::bigint[])""",
        {"owner": owner, "stars": id_list(stars), "length": length},
    )
    return {row["number"]: row["text"] for row in rows}


def with_terms(connection: Connection, owner: str, terms: list[str], limit: int) -> list[int]:
    """The stars with a passage that has all the terms. Memories first, then short passages."""
    rows = connection.execute(
        f"""SELECT {_FOUND} AS number
            FROM (SELECT passage_id, sum(occurrences::real / (term_count + 10)) AS score
                  FROM postings WHERE owner = %(owner)s AND term = ANY (%(terms)s)
                  GROUP BY passage_id HAVING count(*) = cardinality(%(terms)s::text[])) found
            JOIN passages p ON (p.owner, p.id) = (%(owner)s, found.passage_id)
            WHERE (p.chat_id IN {HIDDEN}) IS NOT TRUE
            ORDER BY p.memory_id IS NULL, score DESC, p.id DESC LIMIT %(limit)s""",
        {"owner": owner, "terms": terms, "limit": limit},
    )
    return list(dict.fromkeys(row["number"] for row in rows if row["number"]))


def answers(connection: Connection, owner: str, until: datetime | None, limit: int) -> list[Answer]:
    """The latest that were given something from memory, newest first."""
    rows = connection.execute(
        f"""SELECT r.id, r.at, r.query AS question, r.model, items.* FROM (
                SELECT * FROM trails r
                WHERE {_TRAILS} AND EXISTS (SELECT FROM trail_items i WHERE {_ITS_ITEMS})
                ORDER BY at DESC LIMIT %(limit)s) r, LATERAL (
                SELECT coalesce(array_agg(DISTINCT number), '{{}}') AS given,
                       coalesce(array_agg(DISTINCT number) FILTER (WHERE cited), '{{}}') AS cited
                FROM (SELECT {_RECALLED} AS number, cited FROM trail_items i WHERE {_ITS_ITEMS}) n
                WHERE number IS NOT NULL) items
            ORDER BY r.at DESC""",
        {"owner": owner, "until": until, "limit": limit},
    )
    return [Answer(**row) for row in rows]


def uses(connection: Connection, owner: str, until: datetime | None) -> dict[int, int]:
    """To how many answers each star has been given."""
    rows = connection.execute(
        f"""SELECT {_RECALLED} AS number, times FROM (
                SELECT i.type, CASE i.type WHEN 'turn' THEN i.chat_id END AS chat_id, i.item_id,
                       count(DISTINCT r.id) AS times
                FROM trails r JOIN trail_items i ON {_ITS_ITEMS}
                WHERE {_TRAILS} GROUP BY 1, 2, 3) i""",
        {"owner": owner, "until": until},
    )
    return {row["number"]: row["times"] for row in rows if row["number"]}


def about_turn(connection: Connection, owner: str, seq: int) -> DictRow:
    return one(
        connection,
        """SELECT t.model, t.mode, c.title, c.imported_from FROM turns t
           JOIN chats c ON (c.owner, c.id) = (t.owner, t.chat_id)
           WHERE (t.owner, t.seq) = (%s, %s)""",
        [owner, seq],
    )


def wordings(connection: Connection, owner: str, seq: int, length: int) -> list[DictRow]:
    """Every version of a turn, and of those that were sent in its stead."""
    return connection.execute(
        f"""SELECT t.seq, t.at, t.on_branch, v.version, v.recorded_at,
                   left(v.text, %(length)s) AS text
            FROM turns own
            JOIN turns t ON (t.owner, t.chat_id, t.role) = (own.owner, own.chat_id, own.role)
             AND t.parent_id IS NOT DISTINCT FROM own.parent_id
            JOIN turn_versions v ON (v.owner, v.chat_id, v.turn_id) = (t.owner, t.chat_id, t.id)
            WHERE (own.owner, own.seq) = (%(owner)s, %(seq)s) AND {SHINES}
            ORDER BY t.seq, v.version""",
        {"owner": owner, "seq": seq, "length": length},
    ).fetchall()
