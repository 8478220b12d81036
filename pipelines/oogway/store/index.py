"""Keeps the search index in step with current turns and memories."""

from collections import Counter
from collections.abc import Mapping
from datetime import datetime

from oogway.domain.memory import Memory
from oogway.domain.terms import terms
from oogway.domain.text import passages
from oogway.store.database import Connection
from oogway.store.turns import Stored


def put_turn(connection: Connection, owner: str, turn: Stored) -> None:
    ref = turn.ref
    if ref.version > 1:
        connection.execute(
            "DELETE FROM passages WHERE owner = %s AND chat_id = %s AND turn_id = %s",
            [owner, ref.chat_id, ref.turn_id],
        )
    if turn.role in ("user", "assistant") and not turn.is_command:
        subject = {"chat_id": ref.chat_id, "turn_id": ref.turn_id, "memory_id": None}
        by_assistant = turn.role == "assistant"
        _add(
            connection, owner, subject, turn.text, turn.at, turn.speaker, by_assistant=by_assistant
        )


def put_memory(connection: Connection, owner: str, memory: Memory) -> None:
    subject = {"chat_id": None, "turn_id": None, "memory_id": memory.id}
    _add(connection, owner, subject, memory.text, memory.at, None, by_assistant=False)


def _add(
    connection: Connection,
    owner: str,
    subject: Mapping[str, str | None],
    text: str,
    at: datetime,
    speaker: str | None,
    *,
    by_assistant: bool,
) -> None:
    """Words are searchable at the commit; the vector follows by a job queued with them.

    A named speaker counts among the words, since people do not say their own name.
    """
    shared = {**subject, "owner": owner, "at": at, "by_assistant": by_assistant}
    connection.cursor().executemany(
        """WITH passage AS (
               INSERT INTO passages (owner, chat_id, turn_id, memory_id, start, text, term_count,
                                     by_assistant, at)
               VALUES (%(owner)s, %(chat_id)s, %(turn_id)s, %(memory_id)s, %(start)s, %(text)s,
                       %(term_count)s, %(by_assistant)s, %(at)s)
               RETURNING id
           ), words AS (
               INSERT INTO postings (owner, term, passage_id, occurrences)
               SELECT %(owner)s, term, id, n
               FROM passage, unnest(%(terms)s::text[], %(occurrences)s::int[]) AS t (term, n))
           INSERT INTO jobs (kind, owner, subject) SELECT 'embed', %(owner)s, id FROM passage""",
        (
            shared | {"start": start, "text": passage} | postings_of(f"{speaker or ''} {passage}")
            for start, passage in passages(text)
        ),
    )


def postings_of(text: str) -> dict[str, object]:
    counts = Counter(terms(text))
    return {
        "terms": list(counts),
        "occurrences": list(counts.values()),
        "term_count": counts.total(),
    }
