"""The chunks of the owner's documents that are nearest to a question, by words and by meaning."""

from dataclasses import dataclass
from itertools import accumulate
from operator import itemgetter

from pgvector import Vector
from psycopg.rows import DictRow

from oogway.domain.items import Item
from oogway.domain.vectors import QueryVector
from oogway.language.retrieval import TermWeights
from oogway.language.terms import present
from oogway.store import hnsw, scoring, vectors
from oogway.store.database import Connection, one
from oogway.store.scoring import BM25, QUESTION_TERMS
from oogway.store.vectors import COSINE, SPACE_ID

# The rarest terms are read, up to this many postings. Meaning finds what common words would.
_POSTINGS = 2000
_POSTINGS_WITHOUT_MEANING = 50_000
# The most that pgvector allows.
_FURTHEST_WALK = 1000

_CHUNK = """LATERAL (
    SELECT 'reference' AS type, c.id::text, text, start, heading, page, line, path, collection,
           added_at AS at
    FROM reference_chunks c JOIN reference_documents d ON d.id = c.document_id
    WHERE c.id = best.chunk_id OFFSET 0) chunk"""


@dataclass(frozen=True)
class Match:
    """A candidate, with how it compares with the question by words and by meaning."""

    item: Item
    terms: list[str]
    # None until the passage has a vector in the question's space.
    cosine: float | None


@dataclass(frozen=True)
class Survey:
    """What the library holds, as far as one question needs to know."""

    passages: int
    mean_length: float
    holders: dict[str, int]
    space_id: int | None
    # Some chunks wait for a vector, so that only their words can find them.
    is_filling: bool

    @property
    def has_a_graph(self) -> bool:
        return self.passages > hnsw.LARGEST_SCANNED

    @property
    def weights(self) -> TermWeights:
        return TermWeights.of(self.holders, self.passages, self.mean_length)


def survey(connection: Connection, terms: list[str], vector: QueryVector | None) -> Survey:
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
    return Survey(holders=dict(zip(terms, row.pop("holders"), strict=True)), **row)


def by_words(
    connection: Connection, found: Survey, vector: QueryVector | None, limit: int
) -> list[Match]:
    postings = _POSTINGS if vector and not found.is_filling else _POSTINGS_WITHOUT_MEANING
    known = sorted((count, term) for term, count in found.holders.items() if count)
    read = sum(total <= postings for total in accumulate(count for count, _ in known))
    weights = found.weights
    rarest = {term: weights.rarity[term] for _, term in known[: max(read, 1)]}
    rows = connection.execute(
        f"""SELECT chunk.*, (
                   SELECT {COSINE} FROM reference_vectors
                   WHERE chunk_id = best.chunk_id AND space_id = %(space_id)s) AS cosine
            FROM (SELECT chunk_id, {BM25} AS bm25 FROM {QUESTION_TERMS}, LATERAL (
                      SELECT chunk_id, occurrences, term_count FROM reference_postings
                      WHERE term = question.term LIMIT {postings}) w
                  GROUP BY chunk_id ORDER BY bm25 DESC, chunk_id LIMIT {limit:d}) best, {_CHUNK}""",
        scoring.word_parameters(TermWeights(rarest, weights.mean_length))
        | vectors.vector_parameters(vector)
        | {"space_id": found.space_id},
    )
    return [_match(row, found) for row in rows]


def by_meaning(
    connection: Connection, found: Survey, vector: QueryVector, limit: int, *, further: bool
) -> list[Match]:
    def nearest(distance: str, count: int) -> list[DictRow]:
        # The space goes into the text, since only then can the planner see that it has a graph.
        return connection.execute(
            f"""SELECT chunk.*, {COSINE} AS cosine FROM (
                    SELECT chunk_id, embedding FROM reference_vectors
                    WHERE space_id = {found.space_id:d}
                    ORDER BY {distance} LIMIT {count:d}) best, {_CHUNK}""",
            {"vector": Vector(vector.values)},
        ).fetchall()

    rows: list[DictRow] = []
    if found.has_a_graph:
        walk = hnsw.distance(len(vector.values)), hnsw.to_fetch(limit, len(vector.values))
        # Removed chunks stay in a graph until it is vacuumed, and can crowd out the others.
        if further or len(rows := nearest(*walk)) < limit:
            with connection.transaction():
                connection.execute(f"SET LOCAL hnsw.ef_search = {_FURTHEST_WALK}")
                rows = nearest(*walk)
    if len(rows) < limit:
        rows = nearest(f"{COSINE} DESC", limit)
    rows.sort(key=itemgetter("cosine"), reverse=True)
    return [_match(row, found) for row in rows[:limit]]


def _match(row: DictRow, found: Survey) -> Match:
    cosine = row.pop("cosine")
    terms = present(list(found.holders), f"{row['heading'] or ''} {row['text']}")
    return Match(Item(**row), terms, cosine)
