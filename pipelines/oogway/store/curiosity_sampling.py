"""The bounded part of an owner's archive that one pass looks at."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from pgvector import Vector

from oogway.domain.archive import TurnVersion
from oogway.domain.edges import Node
from oogway.domain.vectors import Space
from oogway.store.chats import HIDDEN
from oogway.store.database import Connection, id_list
from oogway.store.vectors import SPACE_ID

# Passages of messages that are in recall and not the assistant's. Commands have none.
_SAID = f"""p.owner = %(owner)s AND NOT p.by_assistant AND p.turn_id IS NOT NULL
    AND p.until IS NULL AND p.chat_id NOT IN {HIDDEN}"""


@dataclass(frozen=True)
class Passage:
    id: int
    start: int
    end: int
    turn: TurnVersion
    speaker: str | None
    said_at: datetime
    recorded_at: datetime


def newest(connection: Connection, owner: str, limit: int) -> list[int]:
    return _ids(connection, owner, "true", "p.at DESC, p.id DESC", limit)


def at_random(connection: Connection, owner: str, seed: int, limit: int) -> list[int]:
    order = "md5(concat(%(seed)s::int, p.chat_id, p.turn_id, p.start))"
    return _ids(connection, owner, "true", order, limit, seed=seed)


def of_turns(connection: Connection, owner: str, turns: list[Node], limit: int) -> list[int]:
    condition = "(p.chat_id, p.turn_id) IN (SELECT * FROM unnest(%(c)s::text[], %(t)s::text[]))"
    named = {"c": [turn.chat_id for turn in turns], "t": [turn.id for turn in turns]}
    return _ids(connection, owner, condition, "p.at DESC, p.id", limit, **named)


def with_rare_terms(
    connection: Connection, owner: str, terms: Iterable[str], most_holders: int, limit: int
) -> list[int]:
    """Those with the rarest of these terms first."""
    rows = connection.execute(
        """SELECT w.passage_id AS id FROM terms t JOIN postings w USING (owner, term)
           WHERE owner = %s AND term = ANY (%s) AND t.holders BETWEEN 2 AND %s
             AND NOT w.by_assistant
           GROUP BY w.passage_id ORDER BY sum(1.0 / t.holders) DESC, w.passage_id LIMIT %s""",
        [owner, list(terms), most_holders, limit],
    )
    return [row["id"] for row in rows]


def passages(connection: Connection, owner: str, ids: list[int]) -> list[Passage]:
    """Those of them that a person typed, in a message that still stands. In the order given."""
    rows = connection.execute(
        f"""SELECT p.id, p.start, p.start + length(p.text) AS end, t.chat_id, t.id AS turn_id,
                   t.version, t.speaker, t.at AS said_at, v.recorded_at
            FROM unnest(%(ids)s::bigint[]) WITH ORDINALITY AS wanted (id, place)
            JOIN passages p ON p.id = wanted.id
            JOIN turns t ON (t.owner, t.chat_id, t.id) = (p.owner, p.chat_id, p.turn_id)
            JOIN turn_versions v ON (v.owner, v.chat_id, v.turn_id, v.version)
                                    = (t.owner, t.chat_id, t.id, t.version)
            WHERE {_SAID} AND t.role = 'user' AND t.origin <> 'automation' AND t.on_branch
              AND NOT t.is_command ORDER BY wanted.place""",
        {"owner": owner, "ids": id_list(ids)},
    )
    return [
        Passage(turn=TurnVersion(row.pop("chat_id"), row.pop("turn_id"), row.pop("version")), **row)
        for row in rows
    ]


def opening(connection: Connection, owner: str, turn: TurnVersion, characters: int) -> str:
    row = connection.execute(
        """SELECT left(text, %s) AS text FROM turn_versions
           WHERE (owner, chat_id, turn_id, version) = (%s, %s, %s, %s)""",
        [characters, owner, turn.chat_id, turn.turn_id, turn.version],
    ).fetchone()
    return row["text"] if row else ""


def of_memories(connection: Connection, owner: str, ids: list[str]) -> dict[str, int]:
    """The first passage of each one's current version."""
    rows = connection.execute(
        """SELECT memory_id, id FROM passages
           WHERE owner = %s AND memory_id = ANY (%s) AND start = 0 AND until IS NULL""",
        [owner, ids],
    )
    return {row["memory_id"]: row["id"] for row in rows}


def vectors(
    connection: Connection, owner: str, space: Space, ids: Iterable[int]
) -> dict[int, Vector]:
    """By passage."""
    rows = connection.execute(
        f"""SELECT passage_id, embedding FROM vectors
            WHERE owner = %(owner)s AND passage_id = ANY (%(ids)s::bigint[])
              AND space_id = {SPACE_ID}""",
        vars(space) | {"owner": owner, "ids": id_list(ids)},
        binary=True,
    )
    return {row["passage_id"]: row["embedding"] for row in rows}


def ever_supplied(connection: Connection, owner: str, nodes: list[Node]) -> set[Node]:
    rows = connection.execute(
        """SELECT DISTINCT type, item_id AS id, CASE type WHEN 'turn' THEN chat_id END AS chat_id
           FROM trail_items WHERE owner = %s AND item_id = ANY (%s) AND type <> 'reference'""",
        [owner, [node.id for node in nodes]],
    )
    return {Node(**row) for row in rows}


def _ids(
    connection: Connection, owner: str, condition: str, order: str, limit: int, **values: object
) -> list[int]:
    rows = connection.execute(
        f"""SELECT p.id FROM passages p WHERE {_SAID} AND {condition}
            ORDER BY {order} LIMIT {limit:d}""",
        values | {"owner": owner},
    )
    return [row["id"] for row in rows]
