"""Keeps the search index in step with turns and memories."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from oogway.domain.memory import Memory
from oogway.domain.phrases import ERASED, occurrences
from oogway.domain.terms import terms
from oogway.domain.text import passages
from oogway.store import evidence
from oogway.store.database import Connection
from oogway.store.turns import Stored


@dataclass(frozen=True)
class _Passage:
    start: int
    text: str
    at: datetime
    # Of a memory.
    version: int | None = None
    # The time in which it was believed. Outside it, only a question about the past finds it.
    since: datetime | None = None
    until: datetime | None = None


@dataclass(frozen=True)
class Entries:
    """What the index should hold of one turn or one memory."""

    owner: str
    passages: list[_Passage]
    chat_id: str | None = None
    turn_id: str | None = None
    memory_id: str | None = None
    speaker: str | None = None
    by_assistant: bool = False


def add_turn(connection: Connection, owner: str, turn: Stored) -> None:
    """For a turn that has just been saved."""
    if turn.ref.version > 1:
        put(connection, of_turn(connection, owner, turn))
    else:
        entries = _of_turn(owner, turn, [])
        _add(connection, entries, entries.passages)


def of_turn(connection: Connection, owner: str, turn: Stored) -> Entries:
    return _of_turn(owner, turn, evidence.withdrawn(connection, owner, turn.ref))


def of_memory(owner: str, versions: list[Memory]) -> Entries:
    ends = [*(version.at for version in versions[1:]), None]
    wanted = [
        _Passage(start, text, version.said_at, version.version, version.at, until)
        for version, until in zip(versions, ends, strict=True)
        if version.is_current
        for start, text in passages(version.text)
    ]
    return Entries(owner, wanted, memory_id=versions[0].id)


def put(connection: Connection, entries: Entries) -> None:
    """A passage whose words stay keeps its vector."""
    held = {(p.version, p.start, p.text): id for id, p in _held(connection, entries).items()}
    new = []
    for passage in entries.passages:
        if id := held.pop((passage.version, passage.start, passage.text), None):
            connection.execute(
                "UPDATE passages SET since = %s, until = %s WHERE owner = %s AND id = %s",
                [passage.since, passage.until, entries.owner, id],
            )
        else:
            new.append(passage)
    connection.execute(
        "DELETE FROM passages WHERE owner = %s AND id = ANY (%s)",
        [entries.owner, list(held.values())],
    )
    _add(connection, entries, new)


def has(connection: Connection, entries: Entries) -> bool:
    return Counter(_held(connection, entries).values()) == Counter(entries.passages)


def clear(connection: Connection, owner: str) -> None:
    connection.execute("DELETE FROM passages WHERE owner = %s", [owner])


def postings_of(text: str) -> dict[str, object]:
    counts = Counter(terms(text))
    return {
        "terms": list(counts),
        "occurrences": list(counts.values()),
        "term_count": counts.total(),
    }


def _of_turn(owner: str, turn: Stored, withdrawn: list[tuple[str, datetime]]) -> Entries:
    """Withdrawn words get passages of their own, so that the rest of the turn stays in recall."""
    text = turn.text if turn.role in ("user", "assistant") and not turn.is_command else ""
    gone = [(span, at) for quote, at in withdrawn for span in occurrences(text, quote)]
    wanted = []
    for first, last in pairwise(sorted({0, len(text), *(i for span, _ in gone for i in span)})):
        until = min((at for (start, end), at in gone if start <= first < end), default=None)
        wanted += [
            _Passage(first + start, part, turn.at, until=until)
            for start, part in passages(text[first:last])
            if terms(part.replace(ERASED, "")) or not (gone or ERASED in part)
        ]
    ref, by_assistant = turn.ref, turn.role == "assistant"
    return Entries(owner, wanted, ref.chat_id, ref.turn_id, None, turn.speaker, by_assistant)


def _held(connection: Connection, entries: Entries) -> dict[int, _Passage]:
    subject = (
        "memory_id = %(memory_id)s"
        if entries.memory_id
        else "(chat_id, turn_id) = (%(chat_id)s, %(turn_id)s)"
    )
    rows = connection.execute(
        f"""SELECT id, start, text, at, version, since, until FROM passages
            WHERE owner = %(owner)s AND {subject}""",
        vars(entries),
    )
    return {row.pop("id"): _Passage(**row) for row in rows}


def _add(connection: Connection, entries: Entries, new: list[_Passage]) -> None:
    """Words are searchable at the commit; the vector follows by a job queued with them.

    A named speaker counts among the words, since people do not say their own name.
    """
    connection.cursor().executemany(
        """WITH passage AS (
               INSERT INTO passages (owner, chat_id, turn_id, memory_id, start, text, term_count,
                                     by_assistant, at, version, since, until)
               VALUES (%(owner)s, %(chat_id)s, %(turn_id)s, %(memory_id)s, %(start)s, %(text)s,
                       %(term_count)s, %(by_assistant)s, %(at)s, %(version)s, %(since)s, %(until)s)
               RETURNING id
           ), words AS (
               INSERT INTO postings (owner, term, passage_id, occurrences)
               SELECT %(owner)s, term, id, n
               FROM passage, unnest(%(terms)s::text[], %(occurrences)s::int[]) AS t (term, n))
           INSERT INTO jobs (kind, owner, subject) SELECT 'embed', %(owner)s, id FROM passage""",
        (
            vars(entries) | vars(passage) | postings_of(f"{entries.speaker or ''} {passage.text}")
            for passage in new
        ),
    )
