"""The reference library's tables: documents, their chunks and search, and attached libraries."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate
from operator import itemgetter
from typing import NamedTuple

from pgvector import Vector
from psycopg.rows import DictRow
from psycopg.types.json import Jsonb

from oogway.domain.items import Item
from oogway.domain.reference import DEFAULT_COLLECTION, Chunk, Layout, Library
from oogway.domain.vectors import QueryVector, Space
from oogway.language.retrieval import TermWeights
from oogway.language.terms import present, terms
from oogway.store import hnsw, jobs, vectors
from oogway.store.database import Connection, copy_in, id_list, next_ids, one
from oogway.store.records import Erase, RecordKind, Table
from oogway.store.search import BM25, QUESTION_TERMS, word_parameters
from oogway.store.vectors import COSINE, SPACE_ID

# Any fixed number: it lets one command change the library at a time.
_WRITER_LOCK = 0x6F6F676C
_CHUNK_COLUMNS = "id, document_id, start, heading, page, line, text, term_count"
_UNDER = "(path = %(path)s OR starts_with(path, rtrim(%(path)s, '/') || '/'))"

# Long enough for an answer that waited out an outage.
_EXCERPTS_LAST = "30 days"

# The rarest terms are read, up to this many postings. Meaning finds what common words would.
_POSTINGS = 2000
_POSTINGS_WITHOUT_MEANING = 50_000
# The most that pgvector allows.
_WIDEST_SEARCH = 1000

_CHUNK = """LATERAL (
    SELECT 'reference' AS type, c.id::text, text, start, heading, page, line, path, collection,
           added_at AS at
    FROM reference_chunks c JOIN reference_documents d ON d.id = c.document_id
    WHERE c.id = best.chunk_id OFFSET 0) chunk"""

DOCUMENTS_KIND = RecordKind(
    "reference library",
    # All owners share it, and it is no part of memory.
    tuple(
        Table(name, labels=labels, export=None, backup=None, owner=None)
        for name, labels in (
            ("reference_documents", ("path", "collection")),
            ("reference_chunks", ("heading", "text")),
            ("reference_postings", ("term",)),
            ("reference_terms", ("term",)),
            ("reference_totals", ()),
            ("reference_vectors", ()),
        )
    ),
)

ATTACHED_KIND = RecordKind(
    "attached libraries",
    (
        Table(
            "reference_libraries",
            labels=("name", "url", "layout", "space"),
            export=None,
            backup=None,
            owner=None,
        ),
        Table(
            "reference_excerpts",
            texts=("text", "path", "heading"),
            labels=("library", "chunk"),
            # They show what was asked about, and may hold the very words.
            erase=(Erase("anything"),),
            export=None,
            backup=None,
        ),
    ),
)


@dataclass(frozen=True)
class Document:
    """A file that was added, as `oogway reference list` shows it."""

    path: str
    collection: str
    chunks: int
    added_at: datetime
    is_whole: bool


class StoredChunk(NamedTuple):
    """A stored chunk, without its words."""

    id: int
    start: int
    page: int | None
    line: int | None


@dataclass(frozen=True)
class Match:
    """A candidate, with how it compares with the question by words and by meaning."""

    item: Item
    terms: list[str]
    # None until the passage has a vector in the question's space.
    cosine: float | None


@dataclass(frozen=True)
class LibraryStatistics:
    """What the library holds, as far as one question needs to know."""

    passages: int
    mean_length: float
    holders: dict[str, int]
    space_id: int | None
    # Some chunks wait for a vector, so that only their words can find them.
    is_filling: bool

    @property
    def is_indexed(self) -> bool:
        return self.passages > hnsw.LARGEST_SCANNED

    @property
    def weights(self) -> TermWeights:
        return TermWeights.of(self.holders, self.passages, self.mean_length)


def statistics(
    connection: Connection, terms: list[str], vector: QueryVector | None
) -> LibraryStatistics:
    row = one(
        connection,
        f"""SELECT passages, terms::float8 / greatest(passages, 1) AS mean_length,
                   ARRAY(SELECT coalesce((SELECT holders FROM reference_terms WHERE term = one), 0)
                         FROM unnest(%(terms)s::text[]) AS one) AS holders,
                   {SPACE_ID} AS space_id,
                   EXISTS (SELECT FROM jobs WHERE space_id IN (0, {SPACE_ID})
                             AND kind = 'embed_reference' AND last_error IS NULL) AS is_filling
            FROM reference_totals""",
        vectors.vector_parameters(vector) | {"terms": terms},
    )
    return LibraryStatistics(holders=dict(zip(terms, row.pop("holders"), strict=True)), **row)


def by_words(
    connection: Connection, held: LibraryStatistics, vector: QueryVector | None, limit: int
) -> list[Match]:
    postings = _POSTINGS if vector and not held.is_filling else _POSTINGS_WITHOUT_MEANING
    known = sorted((count, term) for term, count in held.holders.items() if count)
    read = sum(total <= postings for total in accumulate(count for count, _ in known))
    weights = held.weights
    rarest = {term: weights.rarity[term] for _, term in known[: max(read, 1)]}
    rows = connection.execute(
        f"""SELECT chunk.*, (
                   SELECT {COSINE} FROM reference_vectors
                   WHERE chunk_id = best.chunk_id AND space_id = %(space_id)s) AS cosine
            FROM (SELECT chunk_id, {BM25} AS bm25 FROM {QUESTION_TERMS}, LATERAL (
                      SELECT chunk_id, occurrences, term_count FROM reference_postings
                      WHERE term = question.term LIMIT {postings}) w
                  GROUP BY chunk_id ORDER BY bm25 DESC, chunk_id LIMIT {limit:d}) best, {_CHUNK}""",
        word_parameters(TermWeights(rarest, weights.mean_length))
        | vectors.vector_parameters(vector)
        | {"space_id": held.space_id},
    )
    return [_match(row, held) for row in rows]


def by_meaning(
    connection: Connection,
    held: LibraryStatistics,
    vector: QueryVector,
    limit: int,
    *,
    further: bool,
) -> list[Match]:
    def nearest(distance: str, count: int) -> list[DictRow]:
        # The space goes into the text, since only then can the planner see that it has an index.
        return connection.execute(
            f"""SELECT chunk.*, {COSINE} AS cosine FROM (
                    SELECT chunk_id, embedding FROM reference_vectors
                    WHERE space_id = {held.space_id:d}
                    ORDER BY {distance} LIMIT {count:d}) best, {_CHUNK}""",
            {"vector": Vector(vector.values)},
        ).fetchall()

    rows: list[DictRow] = []
    if held.is_indexed:
        search = hnsw.distance(len(vector.values)), hnsw.to_fetch(limit, len(vector.values))
        # Removed chunks stay in an index until it is vacuumed, and can crowd out the others.
        if further or len(rows := nearest(*search)) < limit:
            with connection.transaction():
                connection.execute(f"SET LOCAL hnsw.ef_search = {_WIDEST_SEARCH}")
                rows = nearest(*search)
    if len(rows) < limit:
        rows = nearest(f"{COSINE} DESC", limit)
    rows.sort(key=itemgetter("cosine"), reverse=True)
    return [_match(row, held) for row in rows[:limit]]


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


def digest_of(connection: Connection, path: str) -> bytes | None:
    row = connection.execute(
        "SELECT digest FROM reference_documents WHERE path = %s", [path]
    ).fetchone()
    return row["digest"] if row else None


def paths_with(connection: Connection, digest: bytes) -> list[str]:
    rows = connection.execute("SELECT path FROM reference_documents WHERE digest = %s", [digest])
    return [row["path"] for row in rows]


def lock(connection: Connection, *, wait: bool) -> bool:
    """Become the one writer of the library, for as long as the connection lasts."""
    function = "pg_advisory_lock" if wait else "pg_try_advisory_lock"
    return one(connection, f"SELECT {function}(%s) AS got", [_WRITER_LOCK])["got"] is not False


def begin(connection: Connection, path: str, collection: str | None) -> int:
    """The id of the document at a path, which counts as unfinished until `finish`."""
    id: int = one(
        connection,
        """INSERT INTO reference_documents (path, digest, collection) VALUES (%s, '', %s)
           ON CONFLICT (path) DO UPDATE SET digest = '' RETURNING id""",
        [path, collection or DEFAULT_COLLECTION],
    )["id"]
    return id


def stored_chunks(connection: Connection, document_id: int) -> dict[bytes, list[StoredChunk]]:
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
        found[key].append(StoredChunk(**row))
    return found


def fingerprint(chunk: Chunk) -> bytes:
    return hashlib.sha256(chunk.with_heading.encode()).digest()


def add_chunks(connection: Connection, document_id: int, chunks: list[Chunk]) -> None:
    """Store chunks, which words find at once. Jobs for their vectors are queued with them."""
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


def move_chunks(connection: Connection, places: list[StoredChunk]) -> None:
    if places:
        connection.execute(
            """UPDATE reference_chunks c SET start = new.start, page = new.page, line = new.line
               FROM unnest(%(id)s::bigint[], %(start)s::int[], %(page)s::int[], %(line)s::int[])
                    AS new (id, start, page, line)
               WHERE c.id = new.id AND c.id = ANY (%(id)s::bigint[])""",
            dict(zip(StoredChunk._fields, map(list, zip(*places, strict=True)), strict=True)),
        )


def finish(connection: Connection, document_id: int, digest: bytes, stale: list[int]) -> None:
    connection.execute(
        "DELETE FROM reference_chunks WHERE id = ANY (%s::bigint[])", [id_list(stale)]
    )
    connection.execute(
        "UPDATE reference_documents SET digest = %s, added_at = now() WHERE id = %s",
        [digest, document_id],
    )


def rename(connection: Connection, old: str, new: str) -> None:
    connection.execute("UPDATE reference_documents SET path = %s WHERE path = %s", [new, old])


def file_under(connection: Connection, path: str, collection: str) -> bool:
    """Put a document into a collection. Returns whether it had to move."""
    query = "UPDATE reference_documents SET collection = %s WHERE path = %s AND collection <> %s"
    return connection.execute(query, [collection, path, collection]).rowcount > 0


def remove(connection: Connection, path: str | None, collection: str | None = None) -> int:
    """Remove the documents at or under a path, in a collection. Returns how many there were."""
    return connection.execute(
        f"""DELETE FROM reference_documents WHERE (%(path)s::text IS NULL OR {_UNDER})
              AND collection = coalesce(%(collection)s, collection)""",
        {"path": path, "collection": collection},
    ).rowcount


def vacuum(connection: Connection) -> None:
    """Speed searches up again after a large change. It must run outside a transaction."""
    connection.execute(
        "VACUUM (ANALYZE, SKIP_LOCKED) reference_chunks, reference_postings, reference_terms"
    )


def attached_libraries(connection: Connection) -> list[Library]:
    rows = connection.execute("SELECT * FROM reference_libraries ORDER BY name")
    return [
        Library(layout=Layout(**row.pop("layout")), space=Space(**row.pop("space")), **row)
        for row in rows
    ]


def attach(connection: Connection, library: Library) -> None:
    detach(connection, library.name)
    connection.execute(
        """INSERT INTO reference_libraries
               (name, url, layout, space, dimensions, vector_length, timeout_seconds, attached_at)
           VALUES (%(name)s, %(url)s, %(layout)s, %(space)s, %(dimensions)s,
                   %(vector_length)s, %(timeout_seconds)s, %(attached_at)s)""",
        vars(library)
        | {"layout": Jsonb(vars(library.layout)), "space": Jsonb(vars(library.space))},
    )


def detach(connection: Connection, name: str) -> bool:
    query = "DELETE FROM reference_libraries WHERE name = %s"
    return connection.execute(query, [name]).rowcount > 0


def keep_excerpts(
    connection: Connection, owner: str, trail_id: str, given: Sequence[tuple[int, Item]]
) -> None:
    connection.execute(
        f"""DELETE FROM reference_excerpts WHERE ctid = ANY (ARRAY(
                SELECT ctid FROM reference_excerpts
                WHERE kept_at < now() - interval '{_EXCERPTS_LAST}' FOR UPDATE SKIP LOCKED))"""
    )
    connection.cursor().executemany(
        """WITH named AS (
               UPDATE trail_items SET passage = passage_key(%(text)s)
               WHERE (owner, trail_id, marker) = (%(owner)s, %(trail_id)s, %(marker)s))
           INSERT INTO reference_excerpts
               (owner, trail_id, marker, text, start, library, path, heading, page, chunk, at)
           VALUES (%(owner)s, %(trail_id)s, %(marker)s, %(text)s, %(start)s, %(library)s, %(path)s,
                   %(heading)s, %(page)s, %(chunk)s, %(at)s)""",
        [
            vars(item) | {"owner": owner, "trail_id": trail_id, "marker": marker}
            for marker, item in given
        ],
    )


def _match(row: DictRow, held: LibraryStatistics) -> Match:
    cosine = row.pop("cosine")
    terms = present(list(held.holders), f"{row['heading'] or ''} {row['text']}")
    return Match(Item(**row), terms, cosine)
