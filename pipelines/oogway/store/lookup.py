"""Looking up passages by their very terms and by date, with no ranking by likeness."""

from datetime import datetime
from typing import NamedTuple

from oogway.domain.items import Item
from oogway.store import search
from oogway.store.chats import HIDDEN
from oogway.store.database import Connection
from oogway.store.search import WITHIN, Within

# For each word that is looked for, the terms that may stand for it and how far off each is.
Spellings = list[dict[str, int]]


class Period(NamedTuple):
    start: datetime | None = None
    # The first moment after it.
    end: datetime | None = None


_DURING = """p.at >= coalesce(%(start)s::timestamptz, '-infinity')
             AND p.at < coalesce(%(end)s::timestamptz, 'infinity')"""


def holding(
    connection: Connection, within: Within, period: Period, spellings: Spellings, limit: int
) -> list[int]:
    """The passages that have every word: the best spelt first, then the owner's, then the new."""
    wanted = [(word, *near) for word, terms in enumerate(spellings) for near in terms.items()]
    if not (spellings and all(spellings)):
        return []
    words, terms, slips = map(list, zip(*wanted, strict=True))
    rows = connection.execute(
        f"""SELECT p.id FROM (
                SELECT passage_id, min(slips) AS slips
                FROM unnest(%(words)s::int[], %(terms)s::text[], %(slips)s::int[])
                     AS wanted (word, term, slips)
                JOIN postings USING (term) WHERE owner = %(owner)s GROUP BY passage_id, word) found
            JOIN passages p ON p.id = found.passage_id
            WHERE {WITHIN} AND {_DURING} GROUP BY p.owner, p.id HAVING count(*) = %(count)s
            ORDER BY sum(slips), p.by_assistant, p.memory_id IS NULL, p.at DESC, p.id DESC
            LIMIT %(limit)s""",
        vars(within)
        | period._asdict()
        | {"words": words, "terms": terms, "slips": slips, "count": len(spellings), "limit": limit},
    )
    return [row["id"] for row in rows]


def during(connection: Connection, within: Within, period: Period, limit: int) -> list[int]:
    """The opening of each turn and memory, in order of time, with the assistant's last."""
    rows = connection.execute(
        f"""SELECT id FROM (
                SELECT DISTINCT ON (chat_id, turn_id, memory_id) id, at, by_assistant
                FROM passages p WHERE {WITHIN} AND {_DURING}
                ORDER BY chat_id, turn_id, memory_id, start) openings
            ORDER BY by_assistant, at, id LIMIT %(limit)s""",
        vars(within) | period._asdict() | {"limit": limit},
    )
    return [row["id"] for row in rows]


def items(connection: Connection, owner: str, ids: list[int]) -> list[Item]:
    """In the order of the ids."""
    rows = connection.execute(
        """SELECT chat_id, coalesce(turn_id, memory_id) AS subject, start
           FROM unnest(%s::bigint[]) WITH ORDINALITY AS wanted (id, place) JOIN passages USING (id)
           WHERE owner = %s ORDER BY place""",
        [ids, owner],
    )
    found = {
        (item.chat_id if item.type == "turn" else None, item.id, item.start): item
        for item in search.items(connection, owner, ids)
    }
    return [found[key] for row in rows if (key := tuple(row.values())) in found]


def terms(connection: Connection, owner: str) -> list[str]:
    """Every term in the owner's index. It steps from one to the next, and reads no more."""
    rows = connection.execute(
        """WITH RECURSIVE known (term) AS (
               SELECT min(term) FROM postings WHERE owner = %(owner)s
               UNION ALL
               SELECT (SELECT min(term) FROM postings WHERE owner = %(owner)s AND term > known.term)
               FROM known WHERE term IS NOT NULL)
           SELECT term FROM known WHERE term IS NOT NULL""",
        {"owner": owner},
    )
    return [row["term"] for row in rows]


def modes(connection: Connection, owner: str) -> dict[str, int]:
    rows = connection.execute(
        f"""SELECT mode, count(*) FROM turns
            WHERE owner = %(owner)s AND mode IS NOT NULL AND chat_id NOT IN {HIDDEN}
            GROUP BY mode""",
        {"owner": owner},
    )
    return {row["mode"]: row["count"] for row in rows}
