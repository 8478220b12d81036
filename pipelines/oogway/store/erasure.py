"""The SQL of erasure: it finds a phrase and removes words and rows, as the kinds declare.

No statement joins two tables, so that each stays linear however stale the statistics are.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from psycopg.rows import DictRow

from oogway.domain.archive import TurnVersion
from oogway.domain.edges import Node
from oogway.language.phrases import Eraser, Span, cut, moved
from oogway.store import database, records
from oogway.store.database import Connection, id_list, one
from oogway.store.records import Erase, Erased, Table

BATCH = 2000
# A filter that is cheap and never too strict: in ASCII, a phrase's longest word stands as it is.
_MAY_HOLD = """(%(words)s::text[] IS NULL OR octet_length({0}) > length({0})
    OR EXISTS (SELECT FROM unnest(%(words)s::text[]) w
               WHERE strpos(lower({0} COLLATE "C"), w) > 0))"""
# Some rows, such as a trail, are also written without the owner's lock, which would move them.
_LOCK = "FOR NO KEY UPDATE"


class PhraseSearch(NamedTuple):
    """The phrases that an erasure looks for."""

    eraser: Eraser
    # Only a text with one of these in it need be read. None where only hashes are known.
    words: list[str] | None = None


class ScrubbedText(NamedTuple):
    """A text other than a message that holds a phrase, as it is and as it would be."""

    table: Table
    column: str
    # What the row belongs to: a subject of the ledger (the identity by its version), or a turn.
    subject: Any
    turn: Node | None
    before: str
    after: str


def turns_that_may_hold(
    connection: Connection, owner: str, words: list[str] | None
) -> Iterator[tuple[TurnVersion, str]]:
    query = f"""SELECT chat_id, turn_id, version, text FROM turn_versions
                WHERE owner = %(owner)s AND {_MAY_HOLD.format("text")}"""
    for batch in _batches(connection, query, {"owner": owner, "words": words}):
        yield from ((_version(row), row["text"]) for row in batch)


def wordings(connection: Connection, owner: str, turn: Node) -> dict[TurnVersion, str]:
    delete_rows = connection.execute(
        """SELECT chat_id, turn_id, version, text FROM turn_versions
           WHERE (owner, chat_id, turn_id) = (%s, %s, %s)""",
        [owner, turn.chat_id, turn.id],
    )
    return {_version(row): row["text"] for row in delete_rows}


def count_turns(connection: Connection, owner: str) -> int:
    return int(one(connection, "SELECT count(*) FROM turns WHERE owner = %s", [owner])["count"])


def turns_in(connection: Connection, owner: str, chat_ids: list[str]) -> list[Node]:
    query = "SELECT id, chat_id FROM turns WHERE owner = %s AND chat_id = ANY (%s)"
    return [Node("turn", **row) for row in connection.execute(query, [owner, chat_ids])]


def spoken_by(connection: Connection, owner: str, eraser: Eraser) -> dict[str, list[Node]]:
    """The turns of each speaker whose name holds a phrase."""
    query = """SELECT speaker, array_agg(id) AS ids, array_agg(chat_id) AS chats FROM turns
               WHERE owner = %s AND speaker IS NOT NULL GROUP BY speaker"""
    return {
        row["speaker"]: [Node("turn", *key) for key in zip(row["ids"], row["chats"], strict=True)]
        for row in connection.execute(query, [owner])
        if eraser.spans(row["speaker"])
    }


def other_texts(connection: Connection, owner: str, search: PhraseSearch) -> Iterator[ScrubbedText]:
    """What `scrub_other_texts` would change."""
    for table, column, batch in _holding(connection, owner, search):
        for row, new in batch:
            turn = Node("turn", row["turn"][1], row["turn"][0]) if row["turn"] else None
            before, after = (v if isinstance(v, str) else ", ".join(v) for v in (row["old"], new))
            yield ScrubbedText(table, column, row["subject"], turn, before, after)


def scrub_other_texts(connection: Connection, owner: str, search: PhraseSearch) -> None:
    """Cut the phrases from every column that is declared as scrubbed."""
    for table, column, batch in _holding(connection, owner, search, _LOCK):
        if all(isinstance(new, str) for _, new in batch):
            _set_texts(connection, table.name, column, {row["ctid"]: new for row, new in batch})
        else:
            connection.cursor().executemany(
                f"UPDATE {table.name} SET {column} = %s WHERE ctid = %s::tid",
                [[new, row["ctid"]] for row, new in batch],
            )


def erase_rows(connection: Connection, owner: str, what: Erased, ids: Iterable[str] = ()) -> None:
    """Apply every table's rule for the erasure of these chats, memories or the like."""
    given = {"owner": owner, "ids": list(ids)}
    for table, rule in _rules(what):
        named = f"{rule.key} = ANY (%(ids)s)" if rule.key else "true"
        condition = f"{table.owner} = %(owner)s AND {named} AND ({rule.where})"
        connection.execute(f"{_action(table, rule)} WHERE {condition}", given)


def delete_rows(connection: Connection, owner: str, table: str, ids: list[str]) -> None:
    """Delete by id, for a kind that works out its own erasure."""
    connection.execute(f"DELETE FROM {table} WHERE owner = %s AND id = ANY (%s)", [owner, ids])


def cut_turns(connection: Connection, owner: str, cuts: dict[TurnVersion, list[Span]]) -> None:
    """Cut the spans from the turns, and see to the rows that point into them or belong to them."""
    turns = {(turn.chat_id, turn.turn_id) for turn in cuts}
    chat_ids = list({chat_id for chat_id, _ in turns})

    def in_those_chats(table: str, columns: str, rest: str = "") -> Iterator[list[DictRow]]:
        query = f"""SELECT ctid, chat_id, {columns} FROM {table}
                    WHERE owner = %s AND chat_id = ANY (%s) {rest}"""
        return _batches(connection, query, [owner, chat_ids])

    for batch in in_those_chats("turn_versions", "turn_id, version, text"):
        texts = {r["ctid"]: cut(r["text"], at) for r in batch if (at := cuts.get(_version(r)))}
        _set_texts(connection, "turn_versions", "text", texts)
    for name, key in ((table.name, table.spans) for table in records.tables() if table.spans):
        columns = f"{key.turn} AS turn_id, {key.version} AS version, span_start, span_end"
        for batch in in_those_chats(name, columns, _LOCK):
            _move_spans(connection, name, batch, cuts)
    for table, rule in _rules("turn"):
        rest = f"AND ({rule.where}) {_LOCK}"
        for batch in in_those_chats(table.name, f"{rule.key} AS turn_id", rest):
            places = [row["ctid"] for row in batch if (row["chat_id"], row["turn_id"]) in turns]
            connection.execute(f"{_action(table, rule)} WHERE ctid = ANY (%s::tid[])", [places])


def drop_turns(connection: Connection, owner: str, turns: set[Node]) -> None:
    """Take these turns out of the search index, vectors and all."""
    query = "SELECT id, chat_id, turn_id FROM passages WHERE owner = %s AND chat_id = ANY (%s)"
    for batch in _batches(connection, query, [owner, list({turn.chat_id for turn in turns})]):
        ids = (r["id"] for r in batch if Node("turn", r["turn_id"], r["chat_id"]) in turns)
        connection.execute(
            "DELETE FROM passages WHERE owner = %s AND id = ANY (%s::bigint[])",
            [owner, id_list(ids)],
        )


def _rules(what: Erased) -> list[tuple[Table, Erase]]:
    """In the order that foreign keys allow: a row goes before the one that it points to."""
    tables = reversed(records.tables())
    return [(table, rule) for table in tables for rule in table.rules if rule.what == what]


def _action(table: Table, rule: Erase) -> str:
    return f"UPDATE {table.name} SET {rule.blank}" if rule.blank else f"DELETE FROM {table.name}"


def _holding(
    connection: Connection, owner: str, search: PhraseSearch, lock: str = ""
) -> Iterator[tuple[Table, str, list[tuple[DictRow, Any]]]]:
    """In batches, the rows whose scrubbed column holds a phrase, each with its value without."""
    eraser = search.eraser

    def without(old: str | list[str]) -> str | list[str]:
        return (
            eraser.scrub(old) if isinstance(old, str) else [n for n in old if not eraser.spans(n)]
        )

    for table, column in ((t, column) for t in records.tables() for column in t.scrubbed):
        subject = (table.entry.id or "version") if table.entry else "NULL"
        key = next((rule.key for rule in table.rules if rule.what == "turn"), None)
        query = f"""SELECT ctid, {column} AS old, {subject} AS subject,
                           {f"ARRAY[chat_id, {key}]" if key else "NULL"} AS turn
                    FROM {table.name} WHERE {table.owner} = %(owner)s AND {column} IS NOT NULL
                      AND {_MAY_HOLD.format(f"{column}::text")} {lock}"""
        for batch in _batches(connection, query, {"owner": owner, "words": search.words}):
            yield table, column, [(r, new) for r in batch if (new := without(r["old"])) != r["old"]]


def _move_spans(
    connection: Connection, table: str, rows: list[DictRow], cuts: dict[TurnVersion, list[Span]]
) -> None:
    spans = [
        (row["ctid"], *moved((row["span_start"], row["span_end"]), at))
        for row in rows
        if (at := cuts.get(_version(row)))
    ]
    connection.execute(
        f"""UPDATE {table} t SET span_start = first, span_end = last
            FROM unnest(%s::tid[], %s::int[], %s::int[]) AS new (place, first, last)
            WHERE t.ctid = place""",
        [[span[i] for span in spans] for i in range(3)],
    )


def _set_texts(connection: Connection, table: str, column: str, texts: dict[str, str]) -> None:
    if texts:
        connection.execute(
            f"""UPDATE {table} t SET {column} = new.text
                FROM unnest(%s::tid[], %b::text[]) AS new (tid, text) WHERE t.ctid = new.tid""",
            [list(texts), list(texts.values())],
        )


def _batches(connection: Connection, query: str, given: Any) -> Iterator[list[DictRow]]:
    """The rows as they were at the start, whatever is written between the batches."""
    with connection.cursor(name="erasing") as cursor:
        cursor.execute(query, given)
        while batch := cursor.fetchmany(BATCH):
            database.check_cancelled()
            yield batch


def _version(row: DictRow) -> TurnVersion:
    return TurnVersion(row["chat_id"], row["turn_id"], row["version"])
