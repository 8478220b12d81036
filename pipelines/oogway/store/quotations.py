"""What answers have quoted of the chats and the messages that are out of recall."""

from collections.abc import Iterable
from datetime import datetime

from oogway.domain import likeness
from oogway.domain.archive import TurnVersion
from oogway.domain.text import sentences
from oogway.store.chats import HIDDEN
from oogway.store.database import Connection

# For so many turns, a model may repeat what it was given or told earlier in the chat.
_ECHO_TURNS = 40
# The passage `p` is hidden from its start, so that no question about the past finds it either.
_IS_A_QUOTATION = "p.until <= p.at"
_TEXT_NOW = """(SELECT text FROM turn_versions
    WHERE (owner, chat_id, turn_id, version) = ({0}.owner, {0}.chat_id, {0}.id, {0}.version))"""


def hidden_in(connection: Connection, owner: str, turn: TurnVersion) -> list[tuple[str, datetime]]:
    """All of an answer that cites hidden words; of any other, the sentences that share them."""
    rows = connection.execute(
        f"""WITH answer AS (
                SELECT t.id, t.seq, t.at, {_TEXT_NOW.format("t")} AS text FROM turns t
                WHERE (owner, chat_id, id) = (%(owner)s, %(chat_id)s, %(turn_id)s)
                  AND role = 'assistant' AND chat_id NOT IN {HIDDEN}
            ), asked AS (
                SELECT u.* FROM answer, LATERAL (
                    SELECT * FROM turns WHERE owner = %(owner)s AND chat_id = %(chat_id)s
                      AND seq < answer.seq ORDER BY seq DESC LIMIT {_ECHO_TURNS}) u
                WHERE u.role = 'user'
            ), hidden AS (
                SELECT substr(v.text, i.span_start + 1, i.span_end - i.span_start) AS words,
                       r.answer_id = answer.id AS given, i.cited
                FROM answer, asked u, LATERAL (
                    SELECT * FROM trails
                    WHERE (owner, chat_id, user_message_id) = (u.owner, u.chat_id, u.id) OFFSET 0) r
                JOIN trail_items i ON (i.owner, i.trail_id, i.type) = (r.owner, r.id, 'turn')
                JOIN turns s ON (s.owner, s.chat_id, s.id) = (i.owner, i.chat_id, i.item_id)
                JOIN turn_versions v ON (v.owner, v.chat_id, v.turn_id, v.version)
                                        = (s.owner, s.chat_id, s.id, i.version)
                WHERE s.chat_id IN {HIDDEN} OR {_TEXT_NOW.format("s")} = ''
                   OR s.seq < answer.seq AND EXISTS (
                      SELECT FROM passages p
                      WHERE (p.owner, p.chat_id, p.turn_id) = (s.owner, s.chat_id, s.id)
                        AND {_IS_A_QUOTATION}
                        AND p.start < i.span_end AND i.span_start < p.start + length(p.text))
                UNION
                SELECT v.text, false, false FROM asked u
                JOIN turn_versions v ON (v.owner, v.chat_id, v.turn_id) = (u.owner, u.chat_id, u.id)
                WHERE u.version > 1 AND {_TEXT_NOW.format("u")} = '')
            SELECT answer.text, answer.at, hidden.* FROM answer, hidden""",
        vars(turn) | {"owner": owner},
    ).fetchall()
    if not rows:
        return []
    text, at = rows[0]["text"], rows[0]["at"]
    if any(row["given"] and row["cited"] for row in rows):
        return [(text, at)]
    tests = [
        (likeness.touches_on if row["given"] else likeness.draws_on, statement)
        for row in rows
        for _, statement in sentences(row["words"])
    ]
    return [
        (sentence, at)
        for _, sentence in sentences(text)
        if any(test(sentence, statement) for test, statement in tests)
    ]


def concerned(connection: Connection, owner: str, chat_ids: Iterable[str]) -> list[int]:
    """By `seq`, the answers whose hidden words may change with these chats or their turns."""
    rows = connection.execute(
        f"""WITH own AS (SELECT * FROM turns WHERE owner = %(owner)s AND chat_id = ANY (%(chats)s)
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
        {"owner": owner, "chats": list(chat_ids)},
    )
    return [row["seq"] for row in rows]


def chats_with_any(connection: Connection, owner: str) -> set[str]:
    """The chats in which an answer is hidden, or a message deleted."""
    rows = connection.execute(
        f"""SELECT chat_id FROM passages p
            WHERE owner = %(owner)s AND chat_id IS NOT NULL AND {_IS_A_QUOTATION}
            UNION
            SELECT chat_id FROM turn_versions WHERE owner = %(owner)s AND text = ''""",
        {"owner": owner},
    )
    return {row["chat_id"] for row in rows}
