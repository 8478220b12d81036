"""The keyed hashes of erased phrases."""

import secrets

from oogway.language.phrases import Eraser, Mark
from oogway.store.database import Connection, one


def eraser(connection: Connection, owner: str) -> Eraser:
    rows = connection.execute(
        """SELECT erasure_key, digest, length, head
           FROM erased_phrases JOIN owners ON id = owner WHERE owner = %s""",
        [owner],
    ).fetchall()
    marks = [Mark(row["digest"], row["length"], row["head"]) for row in rows]
    return Eraser(rows[0]["erasure_key"] if rows else b"", marks)


def add(connection: Connection, owner: str, phrases: list[str]) -> None:
    key = key_of(connection, owner)
    marks = [Mark.of(key, phrase) for phrase in phrases]
    connection.cursor().executemany(
        """INSERT INTO erased_phrases (owner, digest, length, head) VALUES (%s, %s, %s, %s)
           ON CONFLICT DO NOTHING""",
        [[owner, *mark] for mark in marks],
    )


def remove_those_in(connection: Connection, owner: str, text: str) -> list[Mark]:
    key = key_of(connection, owner)
    rows = connection.execute(
        "SELECT digest, length, head FROM erased_phrases WHERE owner = %s", [owner]
    )
    found = [Mark(**row) for row in rows if Eraser(key, [Mark(**row)]).spans(text)]
    query = "DELETE FROM erased_phrases WHERE owner = %s AND digest = ANY (%s)"
    connection.execute(query, [owner, [mark.digest for mark in found]])
    return found


def adopt_key(connection: Connection, owner: str, key: bytes) -> bool:
    """Whether the owner has this key now. One that has been used cannot give way."""
    return bool(
        connection.execute(
            """UPDATE owners o SET erasure_key = %(key)s WHERE id = %(owner)s AND (
                   erasure_key = %(key)s
                   OR NOT EXISTS (SELECT FROM erased_phrases WHERE owner = o.id)
                  AND NOT EXISTS (SELECT FROM chats WHERE owner = o.id
                                    AND imported_from IN ('transcript', 'note')))""",
            {"owner": owner, "key": key},
        ).rowcount
    )


def key_of(connection: Connection, owner: str) -> bytes:
    key: bytes = one(
        connection,
        """UPDATE owners SET erasure_key = coalesce(erasure_key, %s) WHERE id = %s
           RETURNING erasure_key""",
        [secrets.token_bytes(32), owner],
    )["erasure_key"]
    return key
