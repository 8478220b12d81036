"""The spans of turns that memories and proposals point to."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from psycopg.rows import DictRow

from oogway.domain.archive import TurnVersion
from oogway.domain.edges import Node
from oogway.domain.memory import Evidence, Memory
from oogway.store import quotations
from oogway.store.database import Connection

# For a row `e` of either table of evidence.
QUOTE = "substr(said.text, e.span_start + 1, e.span_end - e.span_start)"
SPAN = f"""e.chat_id, e.turn_id, e.turn_version, t.at AS said_at, e.span_start, e.span_end,
           {QUOTE} AS quote, e.role"""
ITS_TURN = """
    JOIN turns t ON (t.owner, t.chat_id, t.id) = (e.owner, e.chat_id, e.turn_id)
    JOIN turn_versions said ON (said.owner, said.chat_id, said.turn_id, said.version)
                               = (e.owner, e.chat_id, e.turn_id, e.turn_version)"""


def span_of(row: DictRow) -> Evidence:
    turn = TurnVersion(row["chat_id"], row["turn_id"], row["turn_version"])
    return Evidence(
        turn, row["said_at"], row["span_start"], row["span_end"], row["quote"], row["role"]
    )


def columns(owner: str, span: Evidence) -> dict[str, object]:
    return (
        vars(span.turn)
        | {"owner": owner, "start": span.start, "end": span.end}
        | {"role": span.role}
    )


def attach(connection: Connection, owner: str, memory: Memory, spans: Iterable[Evidence]) -> None:
    """Add the spans that this version lacks."""
    connection.cursor().executemany(
        """INSERT INTO evidence (owner, memory_id, version, position, chat_id, turn_id,
                                 turn_version, span_start, span_end, role)
           SELECT %(owner)s, %(id)s, %(of)s, coalesce(max(position), 0) + 1, %(chat_id)s,
                  %(turn_id)s, %(version)s, %(start)s, %(end)s, %(role)s
           FROM evidence WHERE (owner, memory_id, version) = (%(owner)s, %(id)s, %(of)s)
           HAVING bool_or((chat_id, turn_id, turn_version, span_start, role) =
                (%(chat_id)s, %(turn_id)s, %(version)s, %(start)s, %(role)s)) IS NOT TRUE""",
        [columns(owner, span) | {"id": memory.id, "of": memory.version} for span in spans],
    )


def of_memories(
    connection: Connection, owner: str, ids: Iterable[str]
) -> dict[tuple[str, int], list[Evidence]]:
    """By memory and version."""
    rows = connection.execute(
        f"""SELECT e.memory_id, e.version, {SPAN} FROM evidence e {ITS_TURN}
            WHERE e.owner = %s AND e.memory_id = ANY (%s) ORDER BY e.version, e.position""",
        [owner, list(ids)],
    )
    found = defaultdict(list)
    for row in rows:
        found[row["memory_id"], row["version"]].append(span_of(row))
    return found


def of_version(connection: Connection, owner: str, memory: Memory) -> list[Evidence]:
    return of_memories(connection, owner, [memory.id])[memory.id, memory.version]


def grounds(connection: Connection, owner: str) -> dict[tuple[str, str, Node], list[int]]:
    """By memory, role and what it rests on: the versions that do."""
    rows = connection.execute(
        """SELECT memory_id, role, chat_id, coalesce(turn_id, other_memory_id) AS id,
                  array_agg(DISTINCT version) AS versions
           FROM evidence WHERE owner = %s AND role IN ('supports', 'suggests')
           GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4""",
        [owner],
    )
    return {
        (id, role, Node("turn" if chat_id else "memory", ground, chat_id)): versions
        for id, role, chat_id, ground, versions in (row.values() for row in rows)
    }


def in_turn(
    connection: Connection, owner: str, chat_id: str, turn_id: str
) -> list[tuple[str, Evidence]]:
    """Each span of the turn that a memory points to, with that memory's id.

    What an undone decision pointed to is left out, and so is what only suggested an idea.
    """
    rows = connection.execute(
        f"""SELECT e.memory_id, {SPAN} FROM evidence e {ITS_TURN}
            JOIN memory_states m ON (m.owner, m.id, m.version) = (e.owner, e.memory_id, e.version)
            WHERE (e.owner, e.chat_id, e.turn_id) = (%s, %s, %s) AND NOT m.undone
              AND e.role <> 'suggests'
            ORDER BY m.at DESC""",
        [owner, chat_id, turn_id],
    )
    return [(row["memory_id"], span_of(row)) for row in rows]


def withdrawn(connection: Connection, owner: str, turn: TurnVersion) -> list[tuple[str, datetime]]:
    """The words of a turn that left recall with a retired memory or a hidden chat, and when."""
    rows = connection.execute(
        f"""SELECT {QUOTE} AS quote, v.at FROM evidence e {ITS_TURN}
            JOIN memories m ON (m.owner, m.id, m.version) = (e.owner, e.memory_id, e.version)
            JOIN memory_versions v ON (v.owner, v.memory_id, v.version) = (m.owner, m.id, m.version)
            WHERE (e.owner, e.chat_id, e.turn_id, e.role) = (%s, %s, %s, 'withdraws')""",
        [owner, turn.chat_id, turn.turn_id],
    )
    retired = [(row["quote"], row["at"]) for row in rows]
    return retired + quotations.hidden_in(connection, owner, turn)
