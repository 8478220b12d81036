"""The owner's documents and their chunks."""

import hashlib
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from oogway.domain.reference import DEFAULT_COLLECTION, Chunk
from oogway.language.terms import terms
from oogway.store import jobs
from oogway.store.database import Connection, copy_in, id_list, next_ids, one

# Any fixed number: it lets one command change the library at a time.
_WRITER_LOCK = 0x6F6F676C
_CHUNK_COLUMNS = "id, document_id, start, heading, page, line, text, term_count"
_UNDER = "(path = %(path)s OR starts_with(path, rtrim(%(path)s, '/') || '/'))"


@dataclass(frozen=True)
class Document:
    path: str
    collection: str
    chunks: int
    added_at: datetime
    is_whole: bool


class Held(NamedTuple):
    """A stored chunk, without its words."""

    id: int
    start: int
    page: int | None
    line: int | None


def lock(connection: Connection, *, wait: bool) -> bool:
    """It lasts as long as the connection."""
    function = "pg_advisory_lock" if wait else "pg_try_advisory_lock"
    return one(connection, f"SELECT {function}(%s) AS got", [_WRITER_LOCK])["got"] is not False


def digest_of(connection: Connection, path: str) -> bytes | None:
    row = connection.execute(
        "SELECT digest FROM reference_documents WHERE path = %s", [path]
    ).fetchone()
    return row["digest"] if row else None


def paths_with(connection: Connection, digest: bytes) -> list[str]:
    rows = connection.execute("SELECT path FROM reference_documents WHERE digest = %s", [digest])
    return [row["path"] for row in rows]


def rename(connection: Connection, old: str, new: str) -> None:
    connection.execute("UPDATE reference_documents SET path = %s WHERE path = %s", [new, old])


def begin(connection: Connection, path: str, collection: str | None) -> int:
    """The id of the document at a path, which counts as unfinished until `finish`."""
    id: int = one(
        connection,
        """INSERT INTO reference_documents (path, digest, collection) VALUES (%s, '', %s)
           ON CONFLICT (path) DO UPDATE SET digest = '' RETURNING id""",
        [path, collection or DEFAULT_COLLECTION],
    )["id"]
    return id


def finish(connection: Connection, document_id: int, digest: bytes, stale: list[int]) -> None:
    connection.execute(
        "DELETE FROM reference_chunks WHERE id = ANY (%s::bigint[])", [id_list(stale)]
    )
    connection.execute(
        "UPDATE reference_documents SET digest = %s, added_at = now() WHERE id = %s",
        [digest, document_id],
    )


def file_under(connection: Connection, path: str, collection: str) -> bool:
    """Whether the document had to move."""
    query = "UPDATE reference_documents SET collection = %s WHERE path = %s AND collection <> %s"
    return connection.execute(query, [collection, path, collection]).rowcount > 0


def fingerprint(chunk: Chunk) -> bytes:
    return hashlib.sha256(chunk.with_heading.encode()).digest()


def held(connection: Connection, document_id: int) -> dict[bytes, list[Held]]:
    """A document's chunks by their fingerprints, the last first."""
    rows = connection.cursor().stream(
        """SELECT id, start, page, line,
                  sha256(convert_to(concat(heading, E'\\n', text), 'UTF8')) AS fingerprint
           FROM reference_chunks WHERE document_id = %s
           ORDER BY page DESC, line DESC, start DESC""",
        [document_id],
    )
    found = defaultdict(list)
    for row in rows:
        key = row.pop("fingerprint")
        found[key].append(Held(**row))
    return found


def add_chunks(connection: Connection, document_id: int, chunks: list[Chunk]) -> None:
    """Words are searchable at the commit; the vector follows by a job queued with them."""
    ids = next_ids(connection, "reference_chunks", len(chunks))
    rows, postings = [], []
    for id, chunk in zip(ids, chunks, strict=True):
        counts = Counter(terms(chunk.with_heading))
        total = counts.total()
        rows.append(vars(chunk) | {"id": id, "document_id": document_id, "term_count": total})
        # A term has no character that COPY would take for anything else.
        postings += [f"{term}\t{id}\t{count}\t{total}\n" for term, count in counts.items()]
    copy_in(connection, "reference_chunks", _CHUNK_COLUMNS, rows)
    target = "reference_postings (term, chunk_id, occurrences, term_count)"
    with connection.cursor().copy(f"COPY {target} FROM STDIN") as copy:
        # In order, each page of the index is visited once.
        copy.write("".join(sorted(postings)))
    jobs.add(connection, "embed_reference", "", *ids)


def move_chunks(connection: Connection, places: list[Held]) -> None:
    if places:
        connection.execute(
            """UPDATE reference_chunks c SET start = new.start, page = new.page, line = new.line
               FROM unnest(%(id)s::bigint[], %(start)s::int[], %(page)s::int[], %(line)s::int[])
                    AS new (id, start, page, line)
               WHERE c.id = new.id AND c.id = ANY (%(id)s::bigint[])""",
            dict(zip(Held._fields, map(list, zip(*places, strict=True)), strict=True)),
        )


def documents(connection: Connection, collection: str | None = None) -> list[Document]:
    rows = connection.execute(
        """SELECT path, collection, added_at, digest <> '' AS is_whole,
                  (SELECT count(*) FROM reference_chunks WHERE document_id = d.id) AS chunks
           FROM reference_documents d WHERE collection = coalesce(%s, collection)
           ORDER BY collection, path""",
        [collection],
    )
    return [Document(**row) for row in rows]


def collections(connection: Connection) -> list[str]:
    rows = connection.execute("SELECT DISTINCT collection FROM reference_documents ORDER BY 1")
    return [row["collection"] for row in rows]


def paths_under(connection: Connection, folder: str) -> list[str]:
    rows = connection.execute(
        f"SELECT path FROM reference_documents WHERE {_UNDER}", {"path": folder}
    )
    return [row["path"] for row in rows]


def remove(connection: Connection, path: str | None, collection: str | None = None) -> int:
    """Remove the documents at or under a path, in a collection. Returns how many there were."""
    return connection.execute(
        f"""DELETE FROM reference_documents WHERE (%(path)s::text IS NULL OR {_UNDER})
              AND collection = coalesce(%(collection)s, collection)""",
        {"path": path, "collection": collection},
    ).rowcount


def settle(connection: Connection) -> None:
    """After a large change, and outside a transaction. Until then, searches are several times
    slower."""
    connection.execute(
        "VACUUM (ANALYZE, SKIP_LOCKED) reference_chunks, reference_postings, reference_terms"
    )
