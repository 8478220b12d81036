"""Looking up passages by their very terms and by date, with no ranking by likeness."""

from oogway.store.chats import HIDDEN
from oogway.store.database import Connection
from oogway.store.search import DURING, WITHIN, Within

# For each word that is looked for, the terms that may stand for it and how far off each is.
Spellings = list[dict[str, int]]


def holding(connection: Connection, within: Within, spellings: Spellings, limit: int) -> list[int]:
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
            WHERE {WITHIN} GROUP BY p.owner, p.id HAVING count(*) = %(count)s
            ORDER BY sum(slips), p.by_assistant, p.memory_id IS NULL, p.at DESC, p.id DESC
            LIMIT %(limit)s""",
        vars(within)
        | {"words": words, "terms": terms, "slips": slips, "count": len(spellings), "limit": limit},
    )
    return [row["id"] for row in rows]


def during(connection: Connection, within: Within, limit: int) -> list[int]:
    """The opening of each turn and memory, in order of time, with the assistant's last."""
    rows = connection.execute(
        f"""SELECT id FROM (
                SELECT DISTINCT ON (chat_id, turn_id, memory_id) id, at, by_assistant
                FROM passages p WHERE {WITHIN} AND {DURING}
                ORDER BY chat_id, turn_id, memory_id, start) openings
            ORDER BY by_assistant, at, id LIMIT %(limit)s""",
        vars(within) | {"limit": limit},
    )
    return [row["id"] for row in rows]


def modes(connection: Connection, owner: str) -> dict[str, int]:
    rows = connection.execute(
        f"""SELECT mode, count(*) FROM turns
            WHERE owner = %(owner)s AND mode IS NOT NULL AND chat_id NOT IN {HIDDEN}
            GROUP BY mode""",
        {"owner": owner},
    )
    return {row["mode"]: row["count"] for row in rows}
