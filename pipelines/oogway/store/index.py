"""Keeps the search index in step with turns and memories."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise
from typing import Any

from oogway.domain.memory import Memory
from oogway.language.phrases import ERASED, occurrences
from oogway.language.terms import terms
from oogway.language.text import passages
from oogway.store import evidence, jobs
from oogway.store.database import Connection, copy_in, copy_text, next_ids
from oogway.store.jobs import JobKind
from oogway.store.turns import Stored

_BATCH = 4000
_PASSAGE_COLUMNS = """owner, id, chat_id, turn_id, memory_id, place, start, text, term_count,
    by_assistant, at, version, since, until"""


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


@dataclass(frozen=True)
class Draft:
    passages: list[dict[str, Any]]
    # In COPY's own format.
    postings: str


def add_turns(
    connection: Connection,
    owner: str,
    saved: list[Stored],
    job: JobKind = "embed",
    drafts: list[Draft] | None = None,
) -> None:
    """For turns that have just been saved, in that order. `drafts` are from `draft_turns`."""
    for draft in draft_turns(connection, owner, saved) if drafts is None else drafts:
        _store(connection, owner, draft, job)
    for turn in (turn for turn in saved if turn.ref.version > 1):
        put(connection, of_turn(connection, owner, turn))


def draft_turns(connection: Connection, owner: str, turns: list[Stored]) -> Iterator[Draft]:
    """The slow part of indexing. It writes nothing, and so can run beside a transaction."""
    return _drafts(connection, [_of_turn(owner, t, []) for t in turns if t.ref.version == 1])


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
    for draft in _drafts(connection, [replace(entries, passages=new)]):
        _store(connection, entries.owner, draft, "embed")


def has(connection: Connection, entries: Entries) -> bool:
    return Counter(_held(connection, entries).values()) == Counter(entries.passages)


def clear(connection: Connection, owner: str) -> None:
    for table in ("passages", "terms", "shelves"):
        connection.execute(f"DELETE FROM {table} WHERE owner = %s", [owner])


def _of_turn(owner: str, turn: Stored, withdrawn: list[tuple[str, datetime]]) -> Entries:
    """Withdrawn words get passages of their own, so that the rest of the turn stays in recall."""
    text = "" if turn.role in ("system", "tool") or turn.is_command else turn.text
    gone = [(span, at) for quote, at in withdrawn for span in occurrences(text, quote)]
    wanted = []
    for first, last in pairwise(sorted({0, len(text), *(i for span, _ in gone for i in span)})):
        until = min((at for (start, end), at in gone if start <= first < end), default=None)
        wanted += [
            _Passage(first + start, part, turn.at, until=until)
            for start, part in passages(text[first:last])
            if not (gone or ERASED in part) or terms(part.replace(ERASED, ""))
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


def _drafts(connection: Connection, added: list[Entries]) -> Iterator[Draft]:
    """A named speaker counts among the words, since people do not say their own name."""
    new = [(entries, passage) for entries in added for passage in entries.passages]
    for first in range(0, len(new), _BATCH):
        batch = new[first : first + _BATCH]
        rows, lines = [], []
        ids = next_ids(connection, "passages", len(batch))
        for id, (entries, passage) in zip(ids, batch, strict=True):
            counts = Counter(terms(f"{entries.speaker or ''} {passage.text}"))
            rows.append(vars(entries) | vars(passage) | {"id": id, "term_count": counts.total()})
            rest = f"{id}\t{counts.total()}\t{entries.by_assistant}\t{copy_text(entries.owner)}\n"
            # A term has no character that COPY would take for anything else.
            lines += [f"{term}\t{count}\t{rest}" for term, count in counts.items()]
        yield Draft(rows, "".join(lines))


def _store(connection: Connection, owner: str, draft: Draft, job: JobKind) -> None:
    """Words are searchable at the commit; the vector follows by a job queued with them."""
    copy_in(connection, "passages", _PASSAGE_COLUMNS, draft.passages)
    columns = "term, occurrences, passage_id, term_count, by_assistant, owner"
    with connection.cursor().copy(f"COPY postings ({columns}) FROM STDIN") as copy:
        copy.write(draft.postings)
    jobs.add(connection, job, owner, *(row["id"] for row in draft.passages))
