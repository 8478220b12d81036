"""The scope of a search, the look-ups that need no ranking, and passages read as items."""

from dataclasses import dataclass, field
from datetime import datetime

from oogway.domain.edges import Node
from oogway.domain.items import Item
from oogway.domain.memory import Kind
from oogway.language.retrieval import TermWeights
from oogway.store.chats import HIDDEN, PROVENANCE, begun_after
from oogway.store.database import Connection, id_list
from oogway.store.memories import STANDING, WHERE_IT_WAS_SAID


@dataclass(frozen=True)
class Within:
    """The scope of a search: whose passages, as of when, and which to leave out."""

    owner: str
    as_of: datetime | None = None
    # Turns of one chat to leave out.
    chat_id: str | None = None
    except_turns: list[str] = field(default_factory=list)
    said_from: datetime | None = None
    said_before: datetime | None = None
    except_chats: list[str] = field(default_factory=list)


WITHIN = f"""p.owner = %(owner)s
    AND coalesce(p.since, p.at) <= coalesce(%(as_of)s::timestamptz, 'infinity')
    AND (p.until IS NULL OR p.until > %(as_of)s::timestamptz)
    AND (p.at < %(said_from)s::timestamptz OR p.at >= %(said_before)s::timestamptz) IS NOT TRUE
    AND (p.chat_id IN {HIDDEN} OR p.chat_id = ANY (%(except_chats)s)) IS NOT TRUE
    AND (p.chat_id = %(chat_id)s AND p.turn_id = ANY (%(except_turns)s)) IS NOT TRUE"""
# The same bounds of time, in the form that an index can serve.
DURING = """p.at >= coalesce(%(said_from)s::timestamptz, '-infinity')
    AND p.at < coalesce(%(said_before)s::timestamptz, 'infinity')"""
_DREW_ON_NOTES = """
    SELECT FROM trails r JOIN trail_items i ON (i.owner, i.trail_id) = (r.owner, r.id)
    WHERE (r.owner, r.chat_id, r.user_message_id, r.answer_id)
          = (t.owner, t.chat_id, t.parent_id, t.id)
      AND (i.cited OR i.type = 'reference') OFFSET 0"""
# The search of reference scores words in the same way, over tables of its own.
# BM25 with the usual k1 = 1.2 and b = 0.75, over a join with QUESTION_TERMS.
# Each product starts with a float, or PostgreSQL would work in slow decimals.
BM25 = """sum(rarity * occurrences * 2.2
              / (occurrences + (0.3 + 0.9 / %(mean_length)s::float8 * term_count)))"""
QUESTION_TERMS = "unnest(%(terms)s::text[], %(rarities)s::float8[]) AS question (term, rarity)"

# For each word that is looked for, the terms that may stand for it and how far off each is.
Spellings = list[dict[str, int]]


def as_it_stood(connection: Connection, owner: str, then: datetime | None) -> Within:
    """The scope of memory at a past time, without the older chats that were imported since."""
    return Within(owner, then, except_chats=begun_after(connection, owner, then) if then else [])


def word_parameters(weights: TermWeights) -> dict[str, object]:
    return {
        "terms": list(weights.rarity),
        "rarities": list(weights.rarity.values()),
        "mean_length": weights.mean_length,
    }


def newest(
    connection: Connection, within: Within, limit: int, *, by_assistant: bool = False
) -> list[int]:
    """The first passage of each of the latest turns, the owner's or the assistant's."""
    return _newest(connection, within, limit, f"by_assistant = {by_assistant} AND place > 0")


def last_of_chat(connection: Connection, within: Within, chat_id: str, limit: int) -> list[int]:
    rows = connection.execute(
        f"""SELECT id FROM passages p WHERE {WITHIN} AND start = 0 AND chat_id = %(of)s
            ORDER BY place DESC LIMIT %(limit)s""",
        vars(within) | {"of": chat_id, "limit": limit},
    )
    return [row["id"] for row in rows]


def newest_memories(
    connection: Connection, within: Within, limit: int, kind: Kind | None = None
) -> list[int]:
    of_kind = """memory_id IN (SELECT id FROM memories
                               WHERE owner = %(owner)s AND kind = coalesce(%(kind)s, kind))"""
    return _newest(connection, within, limit, of_kind, kind)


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


def items(connection: Connection, owner: str, ids: list[int]) -> list[Item]:
    """Read passages as items, in the order of the ids."""
    return list(by_id(connection, owner, ids).values())


def by_id(connection: Connection, owner: str, ids: list[int]) -> dict[int, Item]:
    if not ids:
        return {}
    rows = connection.execute(
        f"""SELECT p.id AS passage, 'turn' AS type, t.id, t.version, p.text, p.start, p.at, t.role,
                   t.speaker, t.chat_id, t.origin, t.on_branch, t.seq AS arrival, provenance.*,
                   CASE WHEN p.until IS NOT NULL THEN 'withdrawn' END AS flag,
                   t.role = 'assistant' AND EXISTS ({_DREW_ON_NOTES}) AS secondhand
            FROM unnest(%s::bigint[]) AS wanted, LATERAL (
                SELECT * FROM passages WHERE (owner, id) = (%s, wanted) OFFSET 0) p, LATERAL (
                SELECT * FROM turns WHERE (owner, chat_id, id) = (p.owner, p.chat_id, p.turn_id)
                OFFSET 0) t {PROVENANCE}""",
        [id_list(ids), owner],
    ).fetchall()
    if others := set(ids).difference(row["passage"] for row in rows):
        rows += connection.execute(
            f"""SELECT p.id AS passage, 'memory' AS type, m.id, m.version, p.text, p.start, p.at,
                       {STANDING}
                FROM passages p CROSS JOIN LATERAL (
                    SELECT owner, id, version, status, suggested_by, action FROM memory_states
                    WHERE (owner, id, version) = (p.owner, p.memory_id, p.version) LIMIT 1) m
                LEFT JOIN LATERAL {WHERE_IT_WAS_SAID} said ON true
                WHERE p.owner = %s AND p.id = ANY (%s::bigint[])""",
            [owner, list(others)],
        )
    found = {row.pop("passage"): Item(**row) for row in rows}
    return {id: found[id] for id in ids if id in found}


def _newest(
    connection: Connection, within: Within, limit: int, condition: str, kind: Kind | None = None
) -> list[int]:
    rows = connection.execute(
        f"""SELECT id FROM passages p WHERE {WITHIN} AND start = 0 AND {condition}
            ORDER BY at DESC, id DESC LIMIT %(limit)s""",
        vars(within) | {"limit": limit, "kind": kind},
    )
    return [row["id"] for row in rows]
