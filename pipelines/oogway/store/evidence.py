"""Evidence: the spans of turns that memories and proposals point to.

It also finds the words that have left recall: with a retired memory, or as an answer's quotation of
a hidden chat or a deleted message.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from psycopg.rows import DictRow

from oogway.domain.archive import TurnVersion
from oogway.domain.edges import Node
from oogway.domain.memory import Evidence, EvidenceRole, Memory
from oogway.language import similarity
from oogway.language.sentences import sentences
from oogway.store.chats import HIDDEN, hidden
from oogway.store.database import Connection, one

# For so many turns, a model may repeat what it was given or told earlier in the chat.
_ECHO_TURNS = 40
# The passage `p` is hidden from its start, so that no question about the past finds it either.
_IS_A_QUOTATION = "p.until <= p.at"
_TEXT_NOW = """(SELECT text FROM turn_versions
    WHERE (owner, chat_id, turn_id, version) = ({0}.owner, {0}.chat_id, {0}.id, {0}.version))"""
# For a row `e` of either table of evidence.
QUOTE = "substr(said.text, e.span_start + 1, e.span_end - e.span_start)"
SPAN = f"""e.chat_id, e.turn_id, e.turn_version, t.at AS said_at, e.span_start, e.span_end,
           {QUOTE} AS quote, e.role"""
ITS_TURN = """
    JOIN turns t ON (t.owner, t.chat_id, t.id) = (e.owner, e.chat_id, e.turn_id)
    JOIN turn_versions said ON (said.owner, said.chat_id, said.turn_id, said.version)
                               = (e.owner, e.chat_id, e.turn_id, e.turn_version)"""


def quoting_answers(
    connection: Connection, owner: str, chat_ids: Iterable[str], seqs: Iterable[int] = ()
) -> list[int]:
    """The `seq` of each answer whose hidden words may change with these chats or turns."""
    rows = connection.execute(
        f"""WITH own AS (
                SELECT * FROM turns WHERE owner = %(owner)s
                  AND (chat_id = ANY (%(chats)s) OR seq = ANY (%(seqs)s::bigint[]))
            ), asked AS (
                SELECT r.chat_id, r.user_message_id AS id FROM own s
                JOIN trail_items i ON (i.owner, i.item_id, i.chat_id) = (s.owner, s.id, s.chat_id)
                JOIN trails r ON (r.owner, r.id) = (i.owner, i.trail_id)
                UNION
                SELECT chat_id, id FROM own u
                WHERE role = 'user' AND (version > 1 OR EXISTS (
                    SELECT FROM trails r
                    JOIN trail_items i ON (i.owner, i.trail_id) = (r.owner, r.id)
                    WHERE (r.owner, r.chat_id, r.user_message_id) = (u.owner, u.chat_id, u.id))))
            SELECT a.seq FROM asked
            JOIN turns u ON (u.owner, u.chat_id, u.id) = (%(owner)s, asked.chat_id, asked.id),
            LATERAL (SELECT seq, role FROM turns WHERE (owner, chat_id) = (u.owner, u.chat_id)
                       AND seq > u.seq ORDER BY seq LIMIT {_ECHO_TURNS}) a
            WHERE a.role = 'assistant' AND asked.chat_id NOT IN {HIDDEN}
            UNION
            SELECT seq FROM own t WHERE EXISTS (
                SELECT FROM passages p WHERE {_IS_A_QUOTATION}
                  AND (p.owner, p.chat_id, p.turn_id) = (t.owner, t.chat_id, t.id))
            ORDER BY seq""",
        {"owner": owner, "chats": list(chat_ids), "seqs": list(seqs)},
    )
    return [row["seq"] for row in rows]


def all_quoting_answers(connection: Connection, owner: str) -> list[int]:
    """The `seq` of each answer that is hidden, or may quote a hidden chat or deleted message."""
    rows = connection.execute(
        f"""SELECT seq FROM turns WHERE owner = %(owner)s AND (chat_id, id) IN (
                SELECT chat_id, turn_id FROM passages p
                WHERE owner = %(owner)s AND {_IS_A_QUOTATION}
                UNION
                SELECT chat_id, turn_id FROM turn_versions
                WHERE owner = %(owner)s AND text = '')""",
        {"owner": owner},
    )
    return quoting_answers(
        connection, owner, hidden(connection, owner), [row["seq"] for row in rows]
    )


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
    """The evidence of these memories, by memory and version."""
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
    """The versions that rest on each turn or memory, by memory, role and that ground."""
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
    return retired + hidden_quotations(connection, owner, turn)


def rest_on(
    connection: Connection, owner: str, memory: Memory, others: Iterable[Memory], role: EvidenceRole
) -> None:
    """Add the other memories to this version's evidence."""
    connection.cursor().executemany(
        """INSERT INTO evidence (owner, memory_id, version, position, other_memory_id, role)
           SELECT %(owner)s, %(id)s, %(version)s, coalesce(max(position), 0) + 1, %(other)s,
                  %(role)s
           FROM evidence WHERE (owner, memory_id, version) = (%(owner)s, %(id)s, %(version)s)
           HAVING bool_or(other_memory_id = %(other)s) IS NOT TRUE""",
        [vars(memory) | {"owner": owner, "other": other.id, "role": role} for other in others],
    )


def turns_with_withdrawals(connection: Connection, owner: str) -> set[Node]:
    query = "SELECT turn_id AS id, chat_id FROM evidence WHERE owner = %s AND role = 'withdraws'"
    return {Node("turn", **row) for row in connection.execute(query, [owner])}


def hidden_quotations(
    connection: Connection, owner: str, turn: TurnVersion
) -> list[tuple[str, datetime]]:
    """The words to hide: all of an answer that cites hidden words, or sentences that share them."""
    # Several small statements, since planning one large one would take most of the time.
    answer = connection.execute(
        f"""SELECT id, seq, at FROM turns
            WHERE (owner, chat_id, id, role) = (%(owner)s, %(chat_id)s, %(turn_id)s, 'assistant')
              AND chat_id NOT IN {HIDDEN}""",
        key := vars(turn) | {"owner": owner},
    ).fetchone()
    if not answer or not (rows := _hidden_words(connection, key | answer)):
        return []
    query = """SELECT text FROM turn_versions WHERE (owner, chat_id, turn_id, version)
                                       = (%(owner)s, %(chat_id)s, %(turn_id)s, %(version)s)"""
    text, at = one(connection, query, key)["text"], answer["at"]
    if any(row["given"] and row["cited"] for row in rows):
        return [(text, at)]
    statements = {statement for row in rows for _, statement in sentences(row["words"])}
    return [
        (sentence, at)
        for _, sentence in sentences(text)
        if any(similarity.touches_on(sentence, statement) for statement in statements)
    ]


def _hidden_words(connection: Connection, answer: dict[str, Any]) -> list[DictRow]:
    """What this answer or one shortly before it was given, or told in a message now deleted."""
    asked = connection.execute(
        f"""SELECT id, version FROM (
                SELECT id, role, version FROM turns
                WHERE owner = %(owner)s AND chat_id = %(chat_id)s
                  AND seq < %(seq)s ORDER BY seq DESC LIMIT {_ECHO_TURNS}) u WHERE role = 'user'""",
        answer,
    ).fetchall()
    found = connection.execute(
        f"""SELECT (SELECT substr(text, i.span_start + 1, i.span_end - i.span_start)
                    FROM turn_versions WHERE (owner, chat_id, turn_id, version)
                                             = (i.owner, i.chat_id, i.item_id, i.version)) AS words,
                   r.answer_id = %(id)s AS given, i.cited AND NOT i.unmarked AS cited
            FROM trails r, LATERAL (
                SELECT * FROM trail_items WHERE (owner, trail_id, type) = (r.owner, r.id, 'turn')
                OFFSET 0) i, LATERAL (
                SELECT owner, chat_id, id, version, seq FROM turns
                WHERE (owner, chat_id, id) = (i.owner, i.chat_id, i.item_id) OFFSET 0) s
            WHERE r.owner = %(owner)s AND r.chat_id = %(chat_id)s
              AND r.user_message_id = ANY (%(asked)s)
              AND (s.chat_id IN {HIDDEN} OR s.version > 1 AND {_TEXT_NOW.format("s")} = ''
                   OR s.seq < %(seq)s AND EXISTS (
                      SELECT FROM passages p
                      WHERE (p.owner, p.chat_id, p.turn_id) = (s.owner, s.chat_id, s.id)
                        AND {_IS_A_QUOTATION} AND p.start < i.span_end
                        AND i.span_start < p.start + length(p.text) OFFSET 0))""",
        answer | {"asked": [row["id"] for row in asked]},
    ).fetchall()
    if changed := [row["id"] for row in asked if row["version"] > 1]:
        found += connection.execute(
            f"""SELECT v.text AS words, false AS given, false AS cited FROM turns u
                JOIN turn_versions v ON (v.owner, v.chat_id, v.turn_id) = (u.owner, u.chat_id, u.id)
                WHERE u.owner = %(owner)s AND u.chat_id = %(chat_id)s AND u.id = ANY (%(changed)s)
                  AND {_TEXT_NOW.format("u")} = ''""",
            answer | {"changed": changed},
        )
    return [row for row in found if row["words"]]
