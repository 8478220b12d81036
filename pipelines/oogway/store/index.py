"""The search index: the passages and terms by which turns and memories are found.

It is derived, and this module keeps it in step. A row of a recallable table adds a passage to its
turn, or adds its keys to a passage that is there.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import pairwise, product
from typing import Any, NamedTuple

from oogway.domain.archive import Turn, TurnVersion
from oogway.domain.memory import Memory
from oogway.language.phrases import ERASED, occurrences
from oogway.language.terms import terms
from oogway.language.text import passages
from oogway.store import evidence, jobs, records, statements, tombstones, turns
from oogway.store.database import Connection, copy_in, copy_text, next_ids
from oogway.store.jobs import JobKind
from oogway.store.records import Backup, Erase, RecordKind, Table
from oogway.store.turns import Stored

# The passages of a turn or a memory that loses words are made again. Triggers see to the rest.
KIND = RecordKind(
    "search index",
    (
        Table(
            "passages",
            texts=("text",),
            erase=(Erase("chat", "chat_id"), Erase("memory", "memory_id")),
            export=None,
        ),
        Table("postings", texts=("term",), export=None),
        Table("terms", texts=("term",), export=None, backup=Backup(is_remade=True)),
        Table("shelves", export=None, backup=Backup(is_remade=True)),
    ),
)
_BATCH = 4000
_PASSAGE_COLUMNS = """owner, id, chat_id, turn_id, memory_id, place, start, text, term_count,
    by_assistant, at, version, since, until"""


@dataclass(frozen=True)
class _Passage:
    """A piece of a turn or a memory that is searched for as one."""

    start: int
    text: str
    at: datetime
    # Of a memory.
    version: int | None = None
    # The time in which it was believed. Outside it, only a question about the past finds it.
    since: datetime | None = None
    until: datetime | None = None
    # Further words that find it, from recallable records. Only its terms hold them.
    keys: str = field(default="", compare=False)


class _RecordSpan(NamedTuple):
    """The part of a turn that a recallable record stands for."""

    start: int
    end: int
    keys: str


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
class PassageBatch:
    """New passages with their postings, ready to be copied in."""

    passages: list[dict[str, Any]]
    # In COPY's own format.
    postings: str


def add_turns(
    connection: Connection,
    owner: str,
    saved: list[Stored],
    job: JobKind = "embed",
    drafts: list[PassageBatch] | None = None,
) -> None:
    """Index turns that have just been saved, in that order. `drafts` are from `draft_turns`."""
    for draft in draft_turns(connection, owner, saved) if drafts is None else drafts:
        _store(connection, owner, draft, job)
    _derive(connection, owner, saved)
    with_records = _record_spans(connection, owner, saved)
    for turn in saved:
        if turn.ref.version > 1:
            put(connection, of_turn(connection, owner, turn))
        elif turn.ref in with_records:
            put(connection, of_turn(connection, owner, turn), job)


def put_turn(connection: Connection, owner: str, turn: Stored) -> None:
    """Index a turn again, after a change to its words, to what is withdrawn or to its records."""
    _derive(connection, owner, [turn])
    put(connection, of_turn(connection, owner, turn))


def put_memory(connection: Connection, owner: str, versions: list[Memory]) -> None:
    put(connection, of_memory(owner, versions))


def draft_turns(connection: Connection, owner: str, turns: list[Stored]) -> Iterator[PassageBatch]:
    """Do the slow part of indexing. It writes nothing, and so can run beside a transaction."""
    return _drafts(connection, [_of_turn(owner, t, [], []) for t in turns if t.ref.version == 1])


def of_turn(connection: Connection, owner: str, turn: Stored) -> Entries:
    spans = _record_spans(connection, owner, [turn])[turn.ref]
    return _of_turn(owner, turn, evidence.withdrawn(connection, owner, turn.ref), spans)


def of_memory(owner: str, versions: list[Memory]) -> Entries:
    ends = [*(version.at for version in versions[1:]), None]
    wanted = [
        _Passage(start, text, version.said_at, version.version, version.at, until)
        for version, until in zip(versions, ends, strict=True)
        if version.is_current
        for start, text in passages(version.text)
    ]
    return Entries(owner, wanted, memory_id=versions[0].id)


def put(connection: Connection, entries: Entries, job: JobKind = "embed") -> None:
    """Make the index hold these entries. A passage whose words stay keeps its vector.

    The index does not say which keys a passage has, so one with keys is always made anew. One that
    has lost its keys is known by its count of terms.
    """
    held = {(p.version, p.start, p.text, count): id for id, p, count in _held(connection, entries)}
    new, kept, is_changed = [], [], False
    for passage in entries.passages:
        same = (passage.version, passage.start, passage.text, _terms(entries, passage).total())
        if not passage.keys and (id := held.pop(same, None)):
            kept.append(id)
            is_changed |= (
                connection.execute(
                    """UPDATE passages SET since = %(since)s, until = %(until)s
                   WHERE (owner, id) = (%(owner)s, %(id)s)
                     AND (since, until) IS DISTINCT FROM (%(since)s, %(until)s)""",
                    vars(passage) | {"owner": entries.owner, "id": id},
                ).rowcount
                > 0
            )
        else:
            new.append(passage)
    connection.execute(
        "DELETE FROM passages WHERE owner = %s AND id = ANY (%s)",
        [entries.owner, list(held.values())],
    )
    if (is_changed or new or held) and not entries.by_assistant:
        # A statement may reach beyond its passage, so all of them are read again.
        statements.drop(connection, entries.owner, kept)
        jobs.add(connection, "read", entries.owner, *kept[:1])
    for draft in _drafts(connection, [replace(entries, passages=new)]):
        _store(connection, entries.owner, draft, job)


def has(connection: Connection, entries: Entries) -> bool:
    return Counter(passage for _, passage, _ in _held(connection, entries)) == Counter(
        entries.passages
    )


def keys_of_passage() -> str:
    """The keys of the passage `p`, as an expression in SQL that is NULL if it has none."""
    of_each = (
        f"""(SELECT nullif(string_agg({_keys(table)}, ' '), '') FROM {table.name}
             WHERE (owner, chat_id, turn_id, span_start, span_end)
                   = (p.owner, p.chat_id, p.turn_id, p.start, p.start + length(p.text)))"""
        for table in records.tables()
        if table.recall
    )
    return f"nullif(concat_ws(' ', {', '.join(['NULL', *of_each])}), '')"


def clear(connection: Connection, owner: str) -> None:
    """Empty the owner's index, and drop the records that indexing derives again."""
    derived = [table.name for table in records.tables() if table.recall and table.recall.derive]
    for table in ("passages", "terms", "shelves", *derived):
        connection.execute(f"DELETE FROM {table} WHERE owner = %s", [owner])


def follow_quotations(
    connection: Connection, owner: str, chat_ids: Iterable[str] | None = None
) -> None:
    """Hide or show the answers that quoted these chats, as the chats are. Default: all chats."""
    if chat_ids is None:
        waiting = evidence.all_quoting_answers(connection, owner)
    else:
        waiting = evidence.quoting_answers(connection, owner, chat_ids) if chat_ids else []
    while waiting:
        changed = []
        for answer in filter(None, (turns.by_seq(connection, owner, seq) for seq in waiting)):
            wanted = of_turn(connection, owner, answer)
            if not has(connection, wanted):
                put(connection, wanted)
                changed.append(answer.seq)
        # They may in turn have been quoted.
        waiting = evidence.quoting_answers(connection, owner, [], changed) if changed else []


def _of_turn(
    owner: str, turn: Stored, withdrawn: list[tuple[str, datetime]], spans: list[_RecordSpan]
) -> Entries:
    """Withdrawn words get passages of their own, so that the rest of the turn stays in recall."""
    text = turn.text if _is_recalled(turn) else ""
    gone = [(span, at) for quote, at in withdrawn for span in occurrences(text, quote)]
    wanted = []
    for first, last in pairwise(sorted({0, len(text), *(i for span, _ in gone for i in span)})):
        until = min((at for (start, end), at in gone if start <= first < end), default=None)
        wanted += [
            _Passage(first + start, part, turn.at, until=until)
            for start, part in passages(text[first:last])
            if not (gone or ERASED in part) or terms(part.replace(ERASED, ""))
        ]
    placed = {(passage.start, passage.text): passage for passage in wanted}
    for first, last, keys in spans:
        until = min((at for (start, end), at in gone if start < last and first < end), default=None)
        if part := text[first:last]:
            passage = placed.get((first, part)) or _Passage(first, part, turn.at, until=until)
            placed[first, part] = replace(passage, keys=f"{passage.keys} {keys}".strip())
    ref, who = turn.ref, (turn.speaker, turn.role == "assistant")
    return Entries(owner, [*placed.values()], ref.chat_id, ref.turn_id, None, *who, turn.place)


def _is_recalled(turn: Stored) -> bool:
    return turn.role not in ("system", "tool") and not turn.is_command


def _derive(connection: Connection, owner: str, given: list[Stored]) -> None:
    """Add the records that are derived from these turns, where a turn has none in a table."""
    for table in records.tables():
        if not (table.recall and (derive := table.recall.derive)):
            continue
        done = {ref for ref, _ in _spans_in(connection, owner, table, given)}
        rows = [
            {"owner": owner, "chat_id": t.ref.chat_id, "turn_id": t.ref.turn_id}
            | {"turn_version": t.ref.version, **row}
            for t in given
            if t.ref not in done and _is_recalled(t)
            for row in derive(Turn(t.ref.turn_id, t.role, t.text, t.at, speaker=t.speaker))
        ]
        if rows:
            # A key is not copied from the turn, and so may be a phrase that was erased.
            scrub = tombstones.eraser(connection, owner).scrub
            for row, column in product(rows, (*table.scrubbed, *table.texts)):
                if isinstance(words := row.get(column), str):
                    row[column] = scrub(words)
                elif isinstance(words, list):
                    row[column] = [entry for entry in words if scrub(entry) == entry]
            copy_in(connection, table.name, ", ".join(rows[0]), rows)


def _record_spans(
    connection: Connection, owner: str, given: list[Stored]
) -> dict[TurnVersion, list[_RecordSpan]]:
    found = defaultdict(list)
    for table in records.tables():
        for ref, span in _spans_in(connection, owner, table, given) if table.recall else ():
            found[ref].append(span)
    return found


def _spans_in(
    connection: Connection, owner: str, table: Table, given: list[Stored]
) -> list[tuple[TurnVersion, _RecordSpan]]:
    rows = connection.execute(
        f"""SELECT chat_id, turn_id, turn_version, span_start, span_end, {_keys(table)}
            FROM {table.name} WHERE owner = %s AND chat_id = ANY (%s) AND turn_id = ANY (%s)""",
        [owner, list({t.ref.chat_id for t in given}), [t.ref.turn_id for t in given]],
    )
    return [(TurnVersion(*r[:3]), _RecordSpan(*r[3:])) for r in ([*row.values()] for row in rows)]


def _keys(table: Table) -> str:
    """The keys of a row of a recallable table, as one text in SQL."""
    return f"concat_ws(' ', {', '.join(['NULL', *(table.recall.keys if table.recall else ())])})"


def _terms(entries: Entries, passage: _Passage) -> Counter[str]:
    """A named speaker counts among the words, since people do not say their own name."""
    return Counter(terms(f"{entries.speaker or ''} {passage.text} {passage.keys}"))


def _held(connection: Connection, entries: Entries) -> list[tuple[int, _Passage, int]]:
    """The passages that the index has of this subject, each with its id and count of terms."""
    subject = (
        "memory_id = %(memory_id)s"
        if entries.memory_id
        else "(chat_id, turn_id) = (%(chat_id)s, %(turn_id)s)"
    )
    rows = connection.execute(
        f"""SELECT id, term_count, start, text, at, version, since, until FROM passages
            WHERE owner = %(owner)s AND {subject}""",
        vars(entries),
    )
    return [(id, _Passage(*rest), count) for id, count, *rest in (row.values() for row in rows)]


def _drafts(connection: Connection, added: list[Entries]) -> Iterator[PassageBatch]:
    new = [(entries, passage) for entries in added for passage in entries.passages]
    for first in range(0, len(new), _BATCH):
        batch = new[first : first + _BATCH]
        rows, lines = [], []
        ids = next_ids(connection, "passages", len(batch))
        for id, (entries, passage) in zip(ids, batch, strict=True):
            counts = _terms(entries, passage)
            rows.append(vars(entries) | vars(passage) | {"id": id, "term_count": counts.total()})
            rest = f"{id}\t{counts.total()}\t{entries.by_assistant}\t{copy_text(entries.owner)}\n"
            # A term has no character that COPY would take for anything else.
            lines += [f"{term}\t{count}\t{rest}" for term, count in counts.items()]
        yield PassageBatch(rows, "".join(lines))


def _store(connection: Connection, owner: str, draft: PassageBatch, job: JobKind) -> None:
    """Words are searchable at the commit; the vector follows by a job queued with them."""
    copy_in(connection, "passages", _PASSAGE_COLUMNS, draft.passages)
    columns = "term, occurrences, passage_id, term_count, by_assistant, owner"
    with connection.cursor().copy(f"COPY postings ({columns}) FROM STDIN") as copy:
        copy.write(draft.postings)
    jobs.add(connection, job, owner, *(row["id"] for row in draft.passages))
    to_read = {
        (row["chat_id"], row["turn_id"], row["memory_id"]): row["id"]
        for row in sorted(draft.passages, key=lambda row: row["at"], reverse=True)
        if not row["by_assistant"]
    }
    jobs.add(connection, "read" if job == "embed" else "read_past", owner, *to_read.values())
