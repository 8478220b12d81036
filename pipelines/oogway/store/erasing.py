"""The statements by which an erasure finds text in the archive and in memory, and removes it.

None of them joins two tables, so that each stays linear however stale the statistics are.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from psycopg.rows import DictRow

from oogway.domain.archive import TurnVersion
from oogway.domain.edges import Node
from oogway.domain.memory import Memory
from oogway.language.phrases import ERASED, Eraser, Span, cut, moved
from oogway.store import cancellation
from oogway.store.database import Connection, id_list, one

BATCH = 2000
# Each table whose rows point into a version of a turn, with its columns for turn and version.
_SPANS = {
    "evidence": "turn_id, turn_version AS version",
    "proposal_evidence": "turn_id, turn_version AS version",
    "trail_items": "CASE type WHEN 'turn' THEN item_id END AS turn_id, version",
}
# Text that loses a phrase and keeps the rest: the table, the column, and what the row belongs to.
_TEXTS = (
    ("memory_versions", "text", "memory_id"),
    ("memory_versions", "reason", "memory_id"),
    ("memory_versions", "topics", "memory_id"),
    ("identity_versions", "text", "version"),
    ("identity_versions", "reason", "version"),
    ("proposal_texts", "text", "id"),
    ("proposal_texts", "note", "id"),
    ("proposal_texts", "topics", "id"),
    ("proposal_texts", "things", "id"),
    ("reflections", "text", "id"),
    ("trails", "query", "ARRAY[user_message_id, chat_id]"),
    ("chats", "title", "id"),
    ("imports", "name", "id"),
)
# These lose whole names.
_LISTS = ("topics", "things")
# Cheap and never too strict: in plain ASCII, a phrase's longest word stands as it is.
_MAY_HOLD = """(%(words)s::text[] IS NULL OR octet_length({0}) > length({0})
    OR EXISTS (SELECT FROM unnest(%(words)s::text[]) w
               WHERE strpos(lower({0} COLLATE "C"), w) > 0))"""


class Search(NamedTuple):
    eraser: Eraser
    # Only a text with one of these in it need be read. None where only hashes are known.
    words: list[str] | None = None


class Held(NamedTuple):
    """A text beside the messages, as it is and as it would be."""

    table: str
    column: str
    of: Any
    before: str
    after: str


@dataclass(frozen=True)
class Loss:
    """What an erasure is about to take, for the parts that keep records of their own."""

    # The turns and memories that go or lose words.
    nodes: set[Node]
    chats: set[str]
    identities: set[int]
    erasers: list[Eraser]
    # The wordings that a turn or a memory will have afterwards.
    texts_left: Callable[[Node], list[str]]
    everything: bool


class Share(NamedTuple):
    """What one such part loses. Nothing is written until `take` is called."""

    counts: Counter[str]
    take: Callable[[], None]


def turns_that_may_hold(
    connection: Connection, owner: str, words: list[str] | None
) -> Iterator[tuple[TurnVersion, str]]:
    query = f"""SELECT chat_id, turn_id, version, text FROM turn_versions
                WHERE owner = %(owner)s AND {_MAY_HOLD.format("text")}"""
    for batch in _batches(connection, query, {"owner": owner, "words": words}):
        yield from ((_version(row), row["text"]) for row in batch)


def wordings(connection: Connection, owner: str, turn: Node) -> dict[TurnVersion, str]:
    rows = connection.execute(
        """SELECT chat_id, turn_id, version, text FROM turn_versions
           WHERE (owner, chat_id, turn_id) = (%s, %s, %s)""",
        [owner, turn.chat_id, turn.id],
    )
    return {_version(row): row["text"] for row in rows}


def count_turns(connection: Connection, owner: str) -> int:
    return int(one(connection, "SELECT count(*) FROM turns WHERE owner = %s", [owner])["count"])


def turns_in(connection: Connection, owner: str, chat_ids: list[str]) -> list[Node]:
    query = "SELECT id, chat_id FROM turns WHERE owner = %s AND chat_id = ANY (%s)"
    return [Node("turn", **row) for row in connection.execute(query, [owner, chat_ids])]


def spoken_by(connection: Connection, owner: str, eraser: Eraser) -> dict[str, list[Node]]:
    """By each speaker whose name holds a phrase."""
    query = """SELECT speaker, array_agg(id) AS ids, array_agg(chat_id) AS chats FROM turns
               WHERE owner = %s AND speaker IS NOT NULL GROUP BY speaker"""
    return {
        row["speaker"]: [Node("turn", *key) for key in zip(row["ids"], row["chats"], strict=True)]
        for row in connection.execute(query, [owner])
        if eraser.spans(row["speaker"])
    }


def other_texts(connection: Connection, owner: str, search: Search) -> Iterator[Held]:
    for table, column, of in _TEXTS:
        for batch in _holding(connection, owner, search, table, column, of):
            for row, new in batch:
                texts = (", ".join(v) if column in _LISTS else v for v in (row["old"], new))
                yield Held(table, column, row["of"], *texts)


def scrub_other_texts(connection: Connection, owner: str, search: Search) -> None:
    for table, column, of in _TEXTS:
        # A trail is also written without the owner's lock, which would move its row.
        for batch in _holding(connection, owner, search, table, column, of, "FOR NO KEY UPDATE"):
            if column in _LISTS:
                connection.cursor().executemany(
                    f"UPDATE {table} SET {column} = %s WHERE ctid = %s::tid",
                    [[new, row["ctid"]] for row, new in batch],
                )
            else:
                _set_texts(connection, table, column, {row["ctid"]: new for row, new in batch})


def cut_turns(connection: Connection, owner: str, cuts: dict[TurnVersion, list[Span]]) -> None:
    """And move the spans that point into them."""
    turns = {(turn.chat_id, turn.turn_id) for turn in cuts}
    chat_ids = {chat_id for chat_id, _ in turns}

    def in_those_chats(table: str, columns: str, lock: str = "") -> Iterator[list[DictRow]]:
        query = f"""SELECT ctid, chat_id, {columns} FROM {table}
                    WHERE owner = %s AND chat_id = ANY (%s) {lock}"""
        return _batches(connection, query, [owner, list(chat_ids)])

    for batch in in_those_chats("turn_versions", "turn_id, version, text"):
        texts = {r["ctid"]: cut(r["text"], at) for r in batch if (at := cuts.get(_version(r)))}
        _set_texts(connection, "turn_versions", "text", texts)
    for table, columns in _SPANS.items():
        for batch in in_those_chats(table, f"{columns}, span_start, span_end", "FOR NO KEY UPDATE"):
            spans = [
                (row["ctid"], *moved((row["span_start"], row["span_end"]), at))
                for row in batch
                if (at := cuts.get(_version(row)))
            ]
            connection.execute(
                f"""UPDATE {table} t SET span_start = first, span_end = last
                    FROM unnest(%s::tid[], %s::int[], %s::int[]) AS new (place, first, last)
                    WHERE t.ctid = place""",
                [[span[i] for span in spans] for i in range(3)],
            )
    # A trail keeps only the ends of a long message, and so may hold a part of the phrase.
    for batch in in_those_chats("trails", "user_message_id", "FOR NO KEY UPDATE"):
        places = [r["ctid"] for r in batch if (r["chat_id"], r["user_message_id"]) in turns]
        _set_texts(connection, "trails", "query", dict.fromkeys(places, ""))


def unindex(connection: Connection, owner: str, turns: set[Node]) -> None:
    query = "SELECT id, chat_id, turn_id FROM passages WHERE owner = %s AND chat_id = ANY (%s)"
    for batch in _batches(connection, query, [owner, list({turn.chat_id for turn in turns})]):
        ids = (r["id"] for r in batch if Node("turn", r["turn_id"], r["chat_id"]) in turns)
        connection.execute(
            "DELETE FROM passages WHERE owner = %s AND id = ANY (%s::bigint[])",
            [owner, id_list(ids)],
        )


def partly_withdrawn(connection: Connection, owner: str) -> set[Node]:
    query = "SELECT turn_id AS id, chat_id FROM evidence WHERE owner = %s AND role = 'withdraws'"
    return {Node("turn", **row) for row in connection.execute(query, [owner])}


def speaker(connection: Connection, owner: str, old: str, new: str) -> None:
    query = "UPDATE turns SET speaker = %s WHERE owner = %s AND speaker = %s"
    connection.execute(query, [new, owner, old])


def memory(connection: Connection, owner: str, id: str) -> None:
    for table in ("passages", "evidence", "memory_versions"):
        connection.execute(f"DELETE FROM {table} WHERE owner = %s AND memory_id = %s", [owner, id])
    connection.execute(
        "DELETE FROM trail_items WHERE (owner, type, item_id) = (%s, 'memory', %s)", [owner, id]
    )


def wording(connection: Connection, owner: str, memory_id: str, text: str) -> None:
    connection.execute(
        """UPDATE memory_versions SET text = %s, topics = '{}'
           WHERE (owner, memory_id, text) = (%s, %s, %s)""",
        [ERASED, owner, memory_id, text],
    )


def reason(connection: Connection, owner: str, version: Memory) -> None:
    connection.execute(
        "UPDATE memory_versions SET reason = %s WHERE (owner, memory_id, version) = (%s, %s, %s)",
        [ERASED, owner, version.id, version.version],
    )


def proposal_text(connection: Connection, owner: str, id: str, text: str) -> None:
    """What a model noted about it may say the erased part again."""
    connection.execute(
        """UPDATE proposal_texts SET text = %s, note = '', topics = '{}', things = '{}'
           WHERE owner = %s AND id = %s""",
        [text, owner, id],
    )


def identity_line(connection: Connection, owner: str, line: str) -> None:
    connection.execute(
        "UPDATE identity_versions SET text = replace(text, %s, %s) WHERE owner = %s",
        [line, ERASED, owner],
    )


def rows(connection: Connection, owner: str, table: str, ids: list[str]) -> None:
    connection.execute(f"DELETE FROM {table} WHERE owner = %s AND id = ANY (%s)", [owner, ids])


def chats(connection: Connection, owner: str, ids: list[str]) -> None:
    where, given = "WHERE owner = %s AND chat_id = ANY (%s)", [owner, ids]
    connection.execute(f"DELETE FROM trail_items {where} AND type = 'turn'", given)
    for table in ("trails", "passages", "evidence", "proposal_evidence", "turn_versions", "turns"):
        connection.execute(f"DELETE FROM {table} {where}", given)
    connection.execute("UPDATE chats SET title = NULL WHERE owner = %s AND id = ANY (%s)", given)


def account(connection: Connection, owner: str) -> None:
    """What is left of an owner once the chats and the memories are gone."""
    for table in ("identity_versions", "owner_aliases", "things"):
        connection.execute(f"DELETE FROM {table} WHERE owner = %s", [owner])
    connection.execute("UPDATE imports SET name = %s WHERE owner = %s", [ERASED, owner])
    connection.execute("DELETE FROM tokens WHERE bound_to = %s", [owner])
    connection.execute("UPDATE owners SET timezone = NULL WHERE id = %s", [owner])


def _holding(
    connection: Connection,
    owner: str,
    search: Search,
    table: str,
    column: str,
    of: str,
    lock: str = "",
) -> Iterator[list[tuple[DictRow, Any]]]:
    """In batches, each row that holds a phrase, with its value without that."""
    eraser, is_list = search.eraser, column in _LISTS
    held = _MAY_HOLD.format(f"array_to_string({column}, ' ')" if is_list else column)
    query = f"""SELECT ctid, {column} AS old, {of} AS of FROM {table}
                WHERE owner = %(owner)s AND {column} IS NOT NULL AND {held} {lock}"""

    def without(old: Any) -> Any:
        return [name for name in old if not eraser.spans(name)] if is_list else eraser.scrub(old)

    for batch in _batches(connection, query, {"owner": owner, "words": search.words}):
        yield [(row, new) for row in batch if (new := without(row["old"])) != row["old"]]


def _set_texts(connection: Connection, table: str, column: str, texts: dict[str, str]) -> None:
    connection.execute(
        f"""UPDATE {table} t SET {column} = new.text
            FROM unnest(%s::tid[], %b::text[]) AS new (place, text) WHERE t.ctid = place""",
        [list(texts), list(texts.values())],
    )


def _batches(connection: Connection, query: str, given: Any) -> Iterator[list[DictRow]]:
    """The rows as they were at the start, whatever is written between the batches."""
    with connection.cursor(name="erasing") as cursor:
        cursor.execute(query, given)
        while batch := cursor.fetchmany(BATCH):
            cancellation.check()
            yield batch


def _version(row: DictRow) -> TurnVersion:
    return TurnVersion(row["chat_id"], row["turn_id"], row["version"])
