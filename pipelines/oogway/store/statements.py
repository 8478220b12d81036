"""Statements: what the readers made of the owner's turns and memories, and the fitted readers.

A statement goes with its passage and is seen only through it. So whatever hides, withdraws or
erases the passage does the same to the statement.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from pgvector import Vector

from oogway.domain.items import Item
from oogway.language.labels import LASTING, Label
from oogway.language.reader import QuickReader
from oogway.store import search
from oogway.store.database import Connection, id_list, one
from oogway.store.jobs import Job
from oogway.store.records import Backup, Loss, RecordKind, Share, Table
from oogway.store.search import WITHIN, Within

# The statement `s` is in the scope of a search, and its turn was not edited away.
_IS_SEEN = f"""EXISTS (
    SELECT FROM passages p
    LEFT JOIN turns t ON (t.owner, t.chat_id, t.id) = (p.owner, p.chat_id, p.turn_id)
    WHERE p.id = s.passage_id AND {WITHIN} AND t.on_branch IS NOT FALSE OFFSET 0)"""
_COLUMNS = "id, passage_id, start, text, label, lasting, sureness, reader_id, cues"
# Of each label, the newest are scanned by meaning. Older ones are still found by ordinary recall.
_SCANNED = 1500
# Below this chance that it lasts, a statement is not worth a language model's time.
WORTH_CARE = 0.3


@dataclass(frozen=True)
class Passage:
    """Where one passage of a turn or a memory lies, as a reading needs to know it."""

    id: int
    chat_id: str | None
    turn_id: str | None
    memory_id: str | None
    at: datetime
    start: int
    end: int
    is_withdrawn: bool


@dataclass(frozen=True)
class Draft:
    """A statement that is about to be stored."""

    passage: Passage
    start: int
    text: str
    label: Label
    lasting: float
    sureness: float
    subject: list[float] | None


@dataclass(frozen=True)
class StoredStatement:
    """A stored statement, as an item with its reading."""

    id: int
    item: Item
    label: Label
    lasting: float
    sureness: float
    reader_id: str
    cues: list[str] | None
    # Only where it was asked for.
    subject: Vector | None = None
    # In a search: the product with its subject, or with its cues if that is higher.
    nearness: float = 0


def reader(connection: Connection, id: str) -> QuickReader | None:
    row = connection.execute("SELECT numbers FROM readers WHERE id = %s", [id]).fetchone()
    return QuickReader.from_bytes(id, row["numbers"]) if row else None


def keep_reader(connection: Connection, fitted: QuickReader) -> None:
    query = "INSERT INTO readers VALUES (%s, %s) ON CONFLICT DO NOTHING"
    connection.execute(query, [fitted.id, fitted.to_bytes()])


def passages_with(connection: Connection, owner: str, passage_id: int) -> list[Passage]:
    """All passages of the turn that has this one, or of its memory's current version."""
    rows = connection.execute(
        """SELECT p.id, p.chat_id, p.turn_id, p.memory_id, p.at, p.start,
                  p.start + length(p.text) AS end, p.until IS NOT NULL AS is_withdrawn
           FROM passages it, LATERAL (
               SELECT * FROM passages
               WHERE (owner, chat_id, turn_id) = (it.owner, it.chat_id, it.turn_id)
               UNION ALL
               SELECT * FROM passages
               WHERE (owner, memory_id) = (it.owner, it.memory_id) AND until IS NULL) p
           WHERE (it.owner, it.id) = (%s, %s) ORDER BY p.start""",
        [owner, passage_id],
    )
    return [Passage(**row) for row in rows]


def openings_before(connection: Connection, owner: str, at: datetime, limit: int) -> list[str]:
    """How the owner's messages up to a time began, the latest first."""
    rows = connection.execute(
        """SELECT text FROM passages WHERE owner = %s AND at <= %s AND start = 0 AND place > 0
             AND NOT by_assistant ORDER BY at DESC, id DESC LIMIT %s""",
        [owner, at, limit],
    )
    return [row["text"] for row in rows]


def said_just_before(connection: Connection, owner: str, passage_id: int, turns: int) -> list[str]:
    """What the owner said in so many turns of the same chat, within the hour before a passage."""
    rows = connection.execute(
        """SELECT p.text FROM passages this JOIN passages p USING (owner, chat_id)
           WHERE owner = %s AND this.id = %s AND p.place BETWEEN this.place - %s AND this.place - 1
             AND p.at >= this.at - interval '1 hour' AND p.start = 0 AND NOT p.by_assistant""",
        [owner, passage_id, turns],
    )
    return [row["text"] for row in rows]


def drop(connection: Connection, owner: str, passage_ids: Iterable[int]) -> None:
    query = "DELETE FROM statements WHERE owner = %s AND passage_id = ANY (%s::bigint[])"
    connection.execute(query, [owner, id_list(passage_ids)])


def add(connection: Connection, owner: str, reader_id: str, drafts: Sequence[Draft]) -> list[int]:
    """Returns the ids of those that the careful reader should look at."""
    ids = [
        one(
            connection,
            """INSERT INTO statements (owner, passage_id, chat_id, turn_id, memory_id, at, start,
                                       text, label, lasting, sureness, reader_id, subject)
               VALUES (%(owner)s, %(id)s, %(chat_id)s, %(turn_id)s, %(memory_id)s, %(at)s,
                       %(start)s, %(text)s, %(label)s, %(lasting)s, %(sureness)s, %(reader)s,
                       %(subject)s::vector)
               RETURNING id""",
            vars(draft.passage)
            | vars(draft)
            | {"owner": owner, "reader": reader_id, "subject": _vector(draft.subject)},
        )["id"]
        for draft in drafts
    ]
    return [id for id, d in zip(ids, drafts, strict=True) if d.subject and d.lasting >= WORTH_CARE]


def queue_all(connection: Connection) -> None:
    """Have everything read, newest first, as after a restore."""
    # The backup's jobs name statements that it does not hold.
    connection.execute("DELETE FROM jobs WHERE kind = 'cue'")
    connection.execute(
        """INSERT INTO jobs (kind, owner, subject)
           SELECT 'read_past', owner, id FROM passages WHERE NOT by_assistant AND until IS NULL
           ORDER BY memory_id IS NULL, at DESC, id ON CONFLICT DO NOTHING"""
    )


def queue_read_by_others(connection: Connection, reader_id: str) -> None:
    """Have all read again that an earlier reader, or the reading by words, has labelled."""
    connection.execute(
        """INSERT INTO jobs (kind, owner, subject)
           SELECT 'read_past', owner, passage_id FROM statements WHERE reader_id <> %s
           GROUP BY owner, passage_id ORDER BY max(at) DESC ON CONFLICT DO NOTHING""",
        [reader_id],
    )


def queue_without_cues(connection: Connection) -> None:
    connection.execute(
        """INSERT INTO jobs (kind, owner, subject) SELECT 'cue', owner, id FROM statements
           WHERE cues IS NULL AND subject IS NOT NULL AND lasting >= %s ON CONFLICT DO NOTHING""",
        [WORTH_CARE],
    )


def awaiting_care(connection: Connection, limit: int) -> list[Job]:
    """The careful reader's jobs: limits to his health first, then by month the most telling."""
    rows = connection.execute(
        """SELECT j.id, j.kind, j.owner, j.subject FROM jobs j
           LEFT JOIN statements s ON (s.owner, s.id) = (j.owner, j.subject)
           WHERE j.kind = 'cue' AND run_after <= now()
           ORDER BY label = 'constraint' DESC, date_trunc('month', at) DESC, lasting DESC
           LIMIT %s""",
        [limit],
    )
    return [Job(**row) for row in rows]


def mend(
    connection: Connection, owner: str, statement: StoredStatement, cue_subject: list[float] | None
) -> None:
    """Store the careful reader's label and cues."""
    connection.execute(
        """UPDATE statements SET label = %(label)s, lasting = %(lasting)s, sureness = %(sureness)s,
               cues = %(cues)s, cue_subject = %(cue_subject)s::vector
           WHERE (owner, id) = (%(owner)s, %(id)s)""",
        vars(statement) | {"owner": owner, "cue_subject": _vector(cue_subject)},
    )


def by_id(connection: Connection, within: Within, ids: Iterable[int]) -> list[StoredStatement]:
    query = f"""SELECT {_COLUMNS} FROM statements s
                WHERE owner = %(owner)s AND id = ANY (%(ids)s::bigint[]) AND {_IS_SEEN}"""
    return _read(connection, within, query, ids=id_list(ids))


def most_lasting(
    connection: Connection, within: Within, labels: Sequence[Label], limit: int
) -> list[StoredStatement]:
    """So many of each label, with their subjects. Of those that are about as sure, the newest."""
    query = f"""SELECT found.* FROM unnest(%(labels)s::text[]) AS wanted, LATERAL (
                    SELECT {_COLUMNS}, s.subject FROM (
                        SELECT * FROM statements WHERE (owner, label) = (%(owner)s, wanted)
                        ORDER BY round(5 * (lasting + sureness)) DESC, at DESC, start OFFSET 0) s
                    WHERE {_IS_SEEN} LIMIT %(limit)s) found"""
    return _read(connection, within, query, labels=list(labels), limit=limit)


def mean_subject(connection: Connection, owner: str, reader_id: str) -> tuple[Vector | None, int]:
    """The mean of the subjects that were last read, and their number."""
    row = one(
        connection,
        """SELECT avg(subject), count(*) FROM (
               SELECT subject FROM statements WHERE owner = %s AND reader_id = %s
                 AND subject IS NOT NULL ORDER BY id DESC LIMIT 1000) latest""",
        [owner, reader_id],
    )
    return row["avg"], row["count"]


def nearest(
    connection: Connection, within: Within, reader_id: str, subject: list[float], limit: int
) -> list[StoredStatement]:
    """Those that tell, and whose subject or cues are nearest to this one."""
    query = f"""SELECT {_COLUMNS}, nearness FROM (
                    SELECT told.* FROM unnest(%(labels)s::text[]) AS wanted, LATERAL (
                        SELECT {_COLUMNS},
                               -least(subject <#> %(subject)s::vector,
                                      cue_subject <#> %(subject)s::vector) AS nearness
                        FROM statements
                        WHERE (owner, label, reader_id) = (%(owner)s, wanted, %(reader)s)
                          AND subject IS NOT NULL ORDER BY at DESC LIMIT {_SCANNED}) told
                    ORDER BY nearness DESC OFFSET 0) s
                WHERE {_IS_SEEN} LIMIT %(limit)s"""
    given = {"labels": [*LASTING, "passing"], "reader": reader_id, "subject": Vector(subject)}
    return _read(connection, within, query, limit=limit, **given)


def nearness_of(
    connection: Connection, owner: str, items: Sequence[Item], reader_id: str, subject: list[float]
) -> dict[int, float]:
    """By an item's place, how near its nearest statement is. One not read is left out."""
    rows = connection.execute(
        """SELECT place - 1 AS place, coalesce(max(-(subject <#> %(subject)s::vector)), -1) AS near
           FROM unnest(%(chats)s::text[], %(ids)s::text[], %(starts)s::int[], %(ends)s::int[])
                WITH ORDINALITY AS item (chat, turn, first, last, place), LATERAL (
               SELECT subject FROM statements
               WHERE (owner, chat_id, turn_id, reader_id) = (%(owner)s, chat, turn, %(reader)s)
                 AND (subject IS NOT NULL OR label = 'chatter')
                 AND start < last AND first < start + length(text) OFFSET 0) s
           GROUP BY place""",
        {"owner": owner, "reader": reader_id, "subject": Vector(subject)}
        | {"chats": [item.chat_id for item in items], "ids": [item.id for item in items]}
        | {"starts": [i.start for i in items], "ends": [i.start + len(i.text) for i in items]},
    )
    return {row["place"]: row["near"] for row in rows}


def pasted_in(
    connection: Connection, owner: str, turns: Iterable[tuple[str | None, str]]
) -> dict[tuple[str | None, str], list[tuple[int, int]]]:
    """The spans of the pastes in each of these turns, which are named by chat and id."""
    listed, found = list(turns), dict[tuple[str | None, str], list[tuple[int, int]]]()
    rows = connection.execute(
        """SELECT chat_id, turn_id, start, length
           FROM unnest(%s::text[], %s::text[]) AS w (chat, turn),
           LATERAL (SELECT chat_id, turn_id, start, length(text) FROM statements
                    WHERE (owner, chat_id, turn_id) = (%s, chat, turn) AND label = 'pasted'
                    OFFSET 0) s ORDER BY start""",
        [[chat for chat, _ in listed], [turn for _, turn in listed], owner],
    )
    for chat_id, turn_id, start, length in (row.values() for row in rows):
        found.setdefault((chat_id, turn_id), []).append((start, start + length))
    return found


def around_paste(connection: Connection, within: Within, paste: Item) -> list[StoredStatement]:
    """What the owner himself said in that message, and in his next one."""
    query = f"""SELECT {_COLUMNS} FROM statements s
                WHERE owner = %(owner)s AND chat_id = %(chat)s AND label <> 'pasted' AND {_IS_SEEN}
                  AND turn_id IN (%(turn)s, (
                      SELECT id FROM turns
                      WHERE (owner, chat_id, role) = (%(owner)s, %(chat)s, 'user')
                        AND on_branch AND seq > (SELECT seq FROM turns WHERE (owner, chat_id, id)
                                                 = (%(owner)s, %(chat)s, %(turn)s))
                      ORDER BY seq LIMIT 1))"""
    found = _read(connection, within, query, chat=paste.chat_id, turn=paste.id)
    return sorted(found, key=lambda statement: statement.item.moment)


def fingerprint(connection: Connection, owner: str) -> tuple[object, ...]:
    """Changes whenever a lasting statement comes, goes or is mended."""
    query = """SELECT count(*) AS statements, max(id), count(cues) AS mended FROM statements
               WHERE owner = %s AND label = ANY (%s)"""
    return tuple(one(connection, query, [owner, list(LASTING)]).values())


def _read(
    connection: Connection, within: Within, query: str, **given: object
) -> list[StoredStatement]:
    rows = connection.execute(query, vars(within) | given).fetchall()
    passages = search.by_id(connection, within.owner, list({row["passage_id"] for row in rows}))
    return [
        StoredStatement(item=replace(passage, start=row.pop("start"), text=row.pop("text")), **row)
        for row in rows
        if (passage := passages.get(row.pop("passage_id")))
    ]


def _vector(values: list[float] | None) -> Vector | None:
    return Vector(values) if values else None


def _erase_cues(connection: Connection, owner: str, loss: Loss) -> Share:
    """A cue is a model's word, and may be an erased phrase although its statement holds none."""
    query = "SELECT id, cues FROM statements WHERE owner = %s AND cues <> '{}'"
    rows = connection.execute(query, [owner]) if loss.erasers else ()
    ids = [r["id"] for r in rows if any(e.spans(c) for e in loss.erasers for c in r["cues"])]

    def take() -> None:
        connection.execute(
            """UPDATE statements SET cues = '{}', cue_subject = NULL
               WHERE owner = %s AND id = ANY (%s::bigint[])""",
            [owner, id_list(ids)],
        )

    return Share(Counter(), take)


KIND = RecordKind(
    "statements",
    (
        Table("readers", export=None, backup=None, owner=None),
        # No backup holds them, since an erasure could not reach the cues there.
        Table(
            "statements",
            texts=("text", "cues"),
            labels=("label",),
            export=None,
            backup=Backup(is_remade=True),
        ),
    ),
    erase=_erase_cues,
)
