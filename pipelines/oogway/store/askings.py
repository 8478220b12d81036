"""The texts that show whether a passage only asks, or only answers a question."""

from typing import NamedTuple

from psycopg.rows import tuple_row

from oogway.store.database import Connection, id_list
from oogway.store.search import Within

_NEXT_OF_THE_OWNERS = """
    SELECT CASE WHEN start = 0 AND length(text) <= %(longest)s THEN text ELSE '.' END
    FROM passages WHERE (owner, chat_id) = (p.owner, p.chat_id) AND NOT by_assistant"""


class Said(NamedTuple):
    id: int
    by_assistant: bool
    text: str
    # Of an answer: the owner's message before it, and his reply if the answer asks something.
    question: str | None
    reply: str | None


def short_turns(connection: Connection, owner: str, ids: list[int], longest: int) -> list[Said]:
    """Of these passages, the owner's short ones and the answers that fit into one passage.

    A named speaker is left out, since the questions of a transcript lead to its answers.
    """
    with connection.cursor(row_factory=tuple_row, binary=True) as cursor:
        cursor.execute(
            f"""SELECT p.id, by_assistant, text,
                       ({_NEXT_OF_THE_OWNERS} AND p.by_assistant AND place < p.place
                        ORDER BY place DESC, start DESC LIMIT 1),
                       ({_NEXT_OF_THE_OWNERS} AND p.by_assistant AND place > p.place
                        AND strpos(p.text, '?') > 0 ORDER BY place, start LIMIT 1)
                FROM unnest(%(ids)s::bigint[]) AS wanted, LATERAL (
                    SELECT * FROM passages WHERE (owner, id) = (%(owner)s, wanted) OFFSET 0) p
                WHERE turn_id IS NOT NULL
                  AND CASE WHEN by_assistant THEN start = 0 AND NOT EXISTS (
                               SELECT FROM passages o WHERE o.start > 0
                                 AND (o.owner, o.chat_id, o.turn_id)
                                     = (p.owner, p.chat_id, p.turn_id) OFFSET 0)
                           ELSE length(text) <= %(longest)s AND NOT EXISTS (
                               SELECT FROM turns t WHERE speaker IS NOT NULL
                                 AND (t.owner, t.chat_id, t.id)
                                     = (p.owner, p.chat_id, p.turn_id) OFFSET 0) END""",
            {"owner": owner, "ids": id_list(ids), "longest": longest},
        )
        return list(map(Said._make, cursor.fetchall()))


def left_out(connection: Connection, within: Within, limit: int) -> list[int]:
    """The latest passages of the chat in hand that a search passes over."""
    if not within.except_turns:
        return []
    rows = connection.execute(
        """SELECT id FROM passages
           WHERE (owner, chat_id) = (%(owner)s, %(chat_id)s) AND turn_id = ANY (%(except_turns)s)
           ORDER BY place DESC LIMIT %(limit)s""",
        vars(within) | {"limit": limit},
    )
    return [row["id"] for row in rows]


def latest(connection: Connection, owner: str, limit: int) -> list[int]:
    rows = connection.execute(
        "SELECT id FROM passages WHERE owner = %s ORDER BY id DESC LIMIT %s", [owner, limit]
    )
    return [row["id"] for row in rows]
