"""The statements by which an erasure removes text from the archive and from memory."""

from collections.abc import Callable, Iterator

from oogway.domain.archive import TurnVersion
from oogway.domain.memory import Memory
from oogway.domain.phrases import ERASED, Eraser, Span, cut, moved, words
from oogway.store.database import Connection

# Each table whose rows point into a version of a turn, with its columns for turn and version.
_SPANS = {
    "evidence": "turn_id, turn_version",
    "proposal_evidence": "turn_id, turn_version",
    "trail_items": "CASE type WHEN 'turn' THEN item_id END, version",
}
# Text that loses a phrase and keeps the rest: the table, the row's key and the column.
_TEXTS = (
    ("memory_versions", "memory_id, version", "text"),
    ("memory_versions", "memory_id, version", "reason"),
    ("identity_versions", "version", "text"),
    ("identity_versions", "version", "reason"),
    ("proposal_texts", "id", "note"),
    ("reflections", "id", "text"),
    ("trails", "id", "query"),
    ("chats", "id", "title"),
    ("imports", "id", "name"),
)
_LISTS = (
    ("memory_versions", "memory_id, version", "topics"),
    ("proposal_texts", "id", "topics"),
    ("proposal_texts", "id", "things"),
)
# Cheap and never too strict: in plain ASCII, a phrase's longest word stands as it is.
_MAY_HOLD = """(octet_length({0}) > length({0})
    OR EXISTS (SELECT FROM unnest(%(words)s::text[]) w
               WHERE strpos(lower({0} COLLATE "C"), w) > 0))"""


def turns_that_may_hold(
    connection: Connection, owner: str, phrases: list[str]
) -> Iterator[tuple[TurnVersion, str]]:
    with connection.cursor(name="erasing") as cursor:
        cursor.execute(
            f"""SELECT chat_id, turn_id, version, text FROM turn_versions
                WHERE owner = %(owner)s AND {_MAY_HOLD.format("text")}""",
            _looking_for(owner, phrases),
        )
        for *turn, text in (row.values() for row in cursor):
            yield TurnVersion(*turn), text


def cut_turn(
    connection: Connection, owner: str, turn: TurnVersion, find: Callable[[str], list[Span]]
) -> None:
    """Cut every version of the turn, and move the spans that point into it."""
    key = [owner, turn.chat_id, turn.turn_id]
    where = "owner = %s AND chat_id = %s AND turn_id = %s"
    for row in connection.execute(f"SELECT version, text FROM turn_versions WHERE {where}", key):
        if not (cuts := find(row["text"])):
            continue
        version = [*key, row["version"]]
        connection.execute(
            f"UPDATE turn_versions SET text = %s WHERE {where} AND version = %s",
            [cut(row["text"], cuts), *version],
        )
        for table, columns in _SPANS.items():
            spans = connection.execute(
                f"""SELECT ctid, span_start, span_end FROM {table}
                    WHERE (owner, chat_id, {columns}) = (%s, %s, %s, %s)""",
                version,
            )
            connection.cursor().executemany(
                f"UPDATE {table} SET span_start = %s, span_end = %s WHERE ctid = %s::tid",
                [[*moved((s["span_start"], s["span_end"]), cuts), s["ctid"]] for s in spans],
            )
    # A trail keeps only the ends of a long message, and so may hold a part of the phrase.
    connection.execute(
        "UPDATE trails SET query = '' WHERE (owner, chat_id, user_message_id) = (%s, %s, %s)", key
    )


def scrub_speakers(connection: Connection, owner: str, eraser: Eraser) -> list[TurnVersion]:
    """A speaker is in a passage's terms and vector, so those turns must be indexed anew."""
    names = connection.execute(
        "SELECT DISTINCT speaker FROM turns WHERE owner = %s AND speaker IS NOT NULL", [owner]
    )
    changed = []
    for name in (row["speaker"] for row in names if eraser.spans(row["speaker"])):
        rows = connection.execute(
            """WITH renamed AS (
                   UPDATE turns SET speaker = %(new)s WHERE owner = %(owner)s AND speaker = %(old)s
                   RETURNING chat_id, id AS turn_id, version
               ), unindexed AS (
                   DELETE FROM passages p USING renamed r
                   WHERE (p.owner, p.chat_id, p.turn_id) = (%(owner)s, r.chat_id, r.turn_id))
               SELECT * FROM renamed""",
            {"owner": owner, "old": name, "new": eraser.scrub(name)},
        )
        changed += [TurnVersion(**row) for row in rows]
    return changed


def scrub_other_texts(
    connection: Connection, owner: str, phrases: list[str], eraser: Eraser
) -> list[str]:
    """Returns the texts that held a phrase."""
    changed = []
    for table, key, column in (*_TEXTS, *_LISTS):
        is_list = (table, key, column) in _LISTS
        held = _MAY_HOLD.format(f"array_to_string({column}, ' ')" if is_list else column)
        query = f"SELECT {column} AS old, {key} FROM {table} WHERE owner = %(owner)s AND {held}"
        for old, *row in (
            r.values() for r in connection.execute(query, _looking_for(owner, phrases))
        ):
            new = [name for name in old if not eraser.spans(name)] if is_list else eraser.scrub(old)
            if new != old:
                places = ", ".join(["%s"] * len(row))
                connection.execute(
                    f"UPDATE {table} SET {column} = %s WHERE (owner, {key}) = (%s, {places})",
                    [new, owner, *row],
                )
                changed.append(", ".join(old) if is_list else old)
    return changed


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


def identity_line(connection: Connection, owner: str, line: str) -> None:
    connection.execute(
        "UPDATE identity_versions SET text = replace(text, %s, %s) WHERE owner = %s",
        [line, ERASED, owner],
    )


def row(connection: Connection, owner: str, table: str, id: str) -> None:
    connection.execute(f"DELETE FROM {table} WHERE owner = %s AND id = %s", [owner, id])


def chat(connection: Connection, owner: str, id: str) -> None:
    key = [owner, id]
    connection.execute(
        "DELETE FROM trail_items WHERE (owner, chat_id, type) = (%s, %s, 'turn')", key
    )
    for table in ("trails", "passages", "evidence", "proposal_evidence", "turn_versions", "turns"):
        connection.execute(f"DELETE FROM {table} WHERE owner = %s AND chat_id = %s", key)
    connection.execute("UPDATE chats SET title = NULL WHERE owner = %s AND id = %s", key)


def account(connection: Connection, owner: str) -> None:
    """What is left of an owner once the chats and the memories are gone."""
    for table in ("identity_versions", "owner_aliases", "things"):
        connection.execute(f"DELETE FROM {table} WHERE owner = %s", [owner])
    connection.execute("UPDATE imports SET name = %s WHERE owner = %s", [ERASED, owner])
    connection.execute("DELETE FROM tokens WHERE bound_to = %s", [owner])
    connection.execute("UPDATE owners SET timezone = NULL WHERE id = %s", [owner])


def _looking_for(owner: str, phrases: list[str]) -> dict[str, object]:
    return {"owner": owner, "words": [max(words(phrase), key=len) for phrase in phrases]}
