"""Keeps the search index in step with turns and memories."""

import json
from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from itertools import pairwise

from psycopg.types.json import Jsonb

from oogway.domain.memory import Memory
from oogway.domain.phrases import ERASED, occurrences
from oogway.domain.terms import terms
from oogway.domain.text import passages
from oogway.store import evidence
from oogway.store.database import Connection
from oogway.store.turns import Stored

_BATCH = 500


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
    place: int | None = None


def add_turns(connection: Connection, owner: str, saved: list[Stored]) -> None:
    """For turns that have just been saved, in that order."""
    _add(connection, owner, [_of_turn(owner, turn, []) for turn in saved if turn.ref.version == 1])
    for turn in (turn for turn in saved if turn.ref.version > 1):
        put(connection, of_turn(connection, owner, turn))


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
    _add(connection, entries.owner, [replace(entries, passages=new)])


def has(connection: Connection, entries: Entries) -> bool:
    return Counter(_held(connection, entries).values()) == Counter(entries.passages)


def clear(connection: Connection, owner: str) -> None:
    for table in ("passages", "terms", "shelves"):
        connection.execute(f"DELETE FROM {table} WHERE owner = %s", [owner])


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
    ref, who = turn.ref, (turn.speaker, turn.role == "assistant")
    return Entries(owner, wanted, ref.chat_id, ref.turn_id, None, *who, turn.place)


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


def _add(connection: Connection, owner: str, added: list[Entries]) -> None:
    """Words are searchable at the commit; the vector follows by a job queued with them.

    A named speaker counts among the words, since people do not say their own name.
    """
    new = [(entries, passage) for entries in added for passage in entries.passages]
    for first in range(0, len(new), _BATCH):
        rows = [
            vars(entries)
            | vars(passage)
            | postings_of(f"{entries.speaker or ''} {passage.text}")
            | {"passages": None}
            for entries, passage in new[first : first + _BATCH]
        ]
        connection.execute(
            """WITH new AS (
                   SELECT nextval('passages_id_seq') AS id, * FROM jsonb_to_recordset(%(rows)s)
                   AS (chat_id text, turn_id text, memory_id text, place int, start int, text text,
                       term_count int, by_assistant boolean, at timestamptz, version int,
                       since timestamptz, until timestamptz, terms text[], occurrences int[])
               ), passage AS (
                   INSERT INTO passages (owner, id, chat_id, turn_id, memory_id, place, start, text,
                                         term_count, by_assistant, at, version, since, until)
                   OVERRIDING SYSTEM VALUE
                   SELECT %(owner)s, id, chat_id, turn_id, memory_id, place, start, text,
                          term_count, by_assistant, at, version, since, until FROM new
               ), words AS (
                   INSERT INTO postings (owner, term, passage_id, occurrences, term_count,
                                         by_assistant)
                   SELECT %(owner)s, term, id, n, term_count, by_assistant
                   FROM new, unnest(terms, occurrences) AS t (term, n))
               INSERT INTO jobs (kind, owner, subject) SELECT 'embed', %(owner)s, id FROM new""",
            {"owner": owner, "rows": Jsonb(rows, partial(json.dumps, default=datetime.isoformat))},
        )
