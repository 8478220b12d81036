"""The chunks of the owner's documents that are nearest to a question, by words and by meaning."""

from dataclasses import dataclass
from itertools import accumulate

from psycopg.rows import DictRow

from oogway.domain.items import Item
from oogway.domain.question import TermWeights
from oogway.domain.terms import present
from oogway.domain.vectors import QueryVector
from oogway.store import graphs, scoring
from oogway.store.database import Connection, one
from oogway.store.scoring import BM25, COSINE, QUESTION_TERMS, SPACE_ID, Match

# The rarest terms are read, up to this many postings. Meaning finds what common words would.
_POSTINGS = 2000
_POSTINGS_WITHOUT_MEANING = 50_000
# The most that pgvector allows.
_FURTHEST_WALK = 1000

_MATCHES = f"""
    WITH words AS (
        SELECT chunk_id AS id, {BM25} AS bm25 FROM {QUESTION_TERMS}, LATERAL (
            SELECT chunk_id, occurrences, term_count FROM reference_postings
            WHERE term = question.term LIMIT {{postings}}) w
        GROUP BY chunk_id
    ), meaning AS ({{nearest}} LIMIT {{limit}}
    ), best AS (
        (SELECT id FROM words ORDER BY bm25 DESC, id LIMIT {{limit}}) UNION SELECT id FROM meaning)
    SELECT 'reference' AS type, best.id::text, c.*, coalesce(bm25, 0) AS bm25,
           coalesce(meaning.cosine, (SELECT {COSINE} FROM reference_vectors
                                     WHERE chunk_id = best.id AND space_id = {{space}})) AS cosine,
           (SELECT count(*) FROM meaning) AS near
    FROM best LEFT JOIN words USING (id) LEFT JOIN meaning USING (id), LATERAL (
        SELECT text, start, heading, page, line, path, collection, added_at AS at
        FROM reference_chunks c JOIN reference_documents d ON d.id = c.document_id
        WHERE c.id = best.id OFFSET 0) c"""
_NEAREST = """
    SELECT chunk_id AS id, 1 - distance AS cosine FROM (
        SELECT chunk_id, embedding::{type} <=> %(vector)s::vector::{type} AS distance
        FROM reference_vectors WHERE space_id = {space} ORDER BY distance LIMIT {limit}) v"""


@dataclass(frozen=True)
class Survey:
    """What the library holds, as far as one question needs to know."""

    passages: int
    mean_length: float
    holders: dict[str, int]
    space_id: int | None

    @property
    def weights(self) -> TermWeights:
        return TermWeights.of(self.holders, self.passages, self.mean_length)


def survey(connection: Connection, terms: list[str], vector: QueryVector | None) -> Survey:
    row = one(
        connection,
        f"""SELECT passages, terms::float8 / greatest(passages, 1) AS mean_length,
                   ARRAY(SELECT coalesce((SELECT holders FROM reference_terms WHERE term = one), 0)
                         FROM unnest(%(terms)s::text[]) AS one) AS holders,
                   {SPACE_ID} AS space_id
            FROM reference_totals""",
        scoring.vector_parameters(vector) | {"terms": terms},
    )
    return Survey(holders=dict(zip(terms, row.pop("holders"), strict=True)), **row)


def matches(
    connection: Connection, found: Survey, vector: QueryVector | None, limit: int
) -> list[Match]:
    """The best chunks by words and the best by meaning, each scored both ways."""
    vector = vector if found.space_id else None
    size = len(vector.values) if vector else 0
    walks = found.passages > graphs.LARGEST_SCANNED and 0 < size <= graphs.MOST_DIMENSIONS
    rows = _rows(connection, found, vector, limit, walks=walks)
    # Removed chunks stay in a graph until it is vacuumed, and can crowd out the others.
    if walks and _is_short(rows, limit):
        with connection.transaction():
            connection.execute(f"SET LOCAL hnsw.ef_search = {_FURTHEST_WALK}")
            rows = _rows(connection, found, vector, limit, walks=True)
        if _is_short(rows, limit):
            rows = _rows(connection, found, vector, limit, walks=False)
    return [_match(row, list(found.holders)) for row in rows]


def _is_short(rows: list[DictRow], limit: int) -> bool:
    return not rows or rows[0]["near"] < limit


def _rows(
    connection: Connection, found: Survey, vector: QueryVector | None, limit: int, *, walks: bool
) -> list[DictRow]:
    postings = _POSTINGS if vector else _POSTINGS_WITHOUT_MEANING
    known = sorted((count, term) for term, count in found.holders.items() if count)
    read = sum(total <= postings for total in accumulate(count for count, _ in known))
    weights = found.weights
    rarest = {term: weights.rarity[term] for _, term in known[: max(read, 1)]}
    # These go into the text, since only then can the planner see that the space has a graph.
    fixed = {"space": found.space_id if vector else 0, "limit": limit, "postings": postings}
    # Without its dimensions, the column is not the one that the graph indexes.
    kind = f"vector({len(vector.values)})" if vector and walks else "vector"
    return connection.execute(
        _MATCHES.format(nearest=_NEAREST.format(type=kind, **fixed), **fixed),
        scoring.word_parameters(TermWeights(rarest, weights.mean_length))
        | scoring.vector_parameters(vector),
    ).fetchall()


def _match(row: DictRow, terms: list[str]) -> Match:
    bm25, cosine, _ = (row.pop(name) for name in ("bm25", "cosine", "near"))
    return Match(Item(**row), bm25, present(terms, f"{row['heading'] or ''} {row['text']}"), cosine)
