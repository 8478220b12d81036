"""The reference tables: documents, their chunks, and searches over them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from oogway.domain.question import TermWeights
from oogway.domain.vectors import QueryVector
from oogway.store import scoring
from oogway.store.database import Connection, one
from oogway.store.index import postings_of
from oogway.store.scoring import BM25, COSINE, QUESTION_TERMS, SPACE_ID, Match


@dataclass(frozen=True)
class Chunk:
    start: int
    heading: str | None
    text: str


@dataclass(frozen=True)
class Document:
    path: str
    chunks: int
    added_at: datetime


def digest_of(connection: Connection, path: str) -> bytes | None:
    row = connection.execute(
        "SELECT digest FROM reference_documents WHERE path = %s", [path]
    ).fetchone()
    return row["digest"] if row else None


def put(connection: Connection, path: str, digest: bytes, chunks: Iterable[Chunk]) -> None:
    """Add a document, in place of any earlier one at that path."""
    document = one(
        connection,
        """INSERT INTO reference_documents (path, digest) VALUES (%s, %s)
           ON CONFLICT (path) DO UPDATE SET digest = excluded.digest, added_at = now()
           RETURNING id AS document_id""",
        [path, digest],
    )
    connection.execute("DELETE FROM reference_chunks WHERE document_id = %(document_id)s", document)
    connection.cursor().executemany(
        """WITH chunk AS (
               INSERT INTO reference_chunks (document_id, start, heading, text, term_count)
               VALUES (%(document_id)s, %(start)s, %(heading)s, %(text)s, %(term_count)s)
               RETURNING id
           ), words AS (
               INSERT INTO reference_postings (term, chunk_id, occurrences)
               SELECT term, id, n
               FROM chunk, unnest(%(terms)s::text[], %(occurrences)s::int[]) AS t (term, n))
           INSERT INTO jobs (kind, owner, subject) SELECT 'embed_reference', '', id FROM chunk""",
        (
            document | vars(chunk) | postings_of(f"{chunk.heading or ''}\n{chunk.text}")
            for chunk in chunks
        ),
    )


def documents(connection: Connection) -> list[Document]:
    rows = connection.execute(
        """SELECT path, added_at,
                  (SELECT count(*) FROM reference_chunks WHERE document_id = d.id) AS chunks
           FROM reference_documents d ORDER BY path"""
    )
    return [Document(**row) for row in rows]


def paths_under(connection: Connection, folder: str) -> list[str]:
    rows = connection.execute(
        "SELECT path FROM reference_documents WHERE starts_with(path, %s)",
        [folder.rstrip("/") + "/"],
    )
    return [row["path"] for row in rows]


def remove(connection: Connection, path: str) -> int:
    """Remove the document at a path, or all under it. Returns how many there were."""
    return connection.execute(
        "DELETE FROM reference_documents WHERE path = %s OR starts_with(path, %s)",
        [path, path.rstrip("/") + "/"],
    ).rowcount


def is_empty(connection: Connection) -> bool:
    return connection.execute("SELECT FROM reference_chunks LIMIT 1").rowcount == 0


def term_weights(connection: Connection, terms: list[str]) -> TermWeights:
    row = one(
        connection,
        """SELECT count(*) AS passages, coalesce(avg(term_count), 0)::float8 AS mean_length,
                  ARRAY(SELECT (SELECT count(*) FROM reference_postings WHERE term = wanted)
                        FROM unnest(%s::text[]) AS wanted) AS holders
           FROM reference_chunks""",
        [terms],
    )
    return TermWeights.of(dict(zip(terms, row.pop("holders"), strict=True)), **row)


def matches(
    connection: Connection, weights: TermWeights, vector: QueryVector | None, limit: int
) -> list[Match]:
    """The best chunks by words and the best by meaning, each scored both ways."""
    rows = connection.execute(
        f"""WITH words AS (
                SELECT c.id, {BM25} AS bm25, array_agg(term) AS terms
                FROM {QUESTION_TERMS} JOIN reference_postings w USING (term)
                JOIN reference_chunks c ON c.id = w.chunk_id GROUP BY c.id
            ), meaning AS (
                SELECT chunk_id AS id, {COSINE} AS cosine FROM reference_vectors
                WHERE space_id = {SPACE_ID}
            ), best AS (
                (SELECT id FROM words ORDER BY bm25 DESC LIMIT %(limit)s)
                UNION (SELECT id FROM meaning ORDER BY cosine DESC LIMIT %(limit)s))
            SELECT 'reference' AS type, c.id::text, c.text, c.start, c.heading, d.path,
                   d.added_at AS at, coalesce(bm25, 0) AS bm25, coalesce(terms, '{{}}') AS terms,
                   cosine
            FROM best JOIN reference_chunks c USING (id)
            LEFT JOIN words USING (id) LEFT JOIN meaning USING (id)
            JOIN reference_documents d ON d.id = c.document_id""",
        scoring.word_parameters(weights) | scoring.vector_parameters(vector) | {"limit": limit},
    )
    return [scoring.match_of(row) for row in rows]
