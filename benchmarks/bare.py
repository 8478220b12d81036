"""The baseline for speed: one statement that fuses HNSW and BM25, on tables of its own."""

import math

from oogway.language.terms import content_terms
from oogway.store.database import Connection, one
from synthetic import DIMENSIONS

_COPY = f"""
    DROP SCHEMA IF EXISTS bare CASCADE;
    CREATE SCHEMA bare;
    CREATE TABLE bare.vectors (id bigint PRIMARY KEY, embedding vector({DIMENSIONS}));
    ALTER TABLE bare.vectors ALTER embedding SET STORAGE MAIN;
    INSERT INTO bare.vectors SELECT passage_id, embedding FROM vectors;
    SET maintenance_work_mem = '1GB';
    CREATE INDEX ON bare.vectors USING hnsw (embedding vector_cosine_ops);
    CREATE TABLE bare.postings AS SELECT term, passage_id, occurrences, term_count FROM postings;
    CREATE INDEX ON bare.postings (term) INCLUDE (passage_id, occurrences, term_count)"""
_FUSED = """
    WITH near AS (
        SELECT id, row_number() OVER () AS place FROM (
            SELECT id FROM bare.vectors ORDER BY embedding <=> %(vector)s::vector LIMIT 50) best
    ), worded AS (
        SELECT id, row_number() OVER () AS place FROM (
            SELECT passage_id AS id
            FROM unnest(%(terms)s::text[], %(rarities)s::float8[]) AS question (term, rarity)
            JOIN bare.postings USING (term) GROUP BY passage_id
            ORDER BY sum(rarity * occurrences * 2.2
                         / (occurrences + (0.3 + 0.9 / %(length)s::float8 * term_count))) DESC
            LIMIT 50) best)
    SELECT id FROM (SELECT * FROM near UNION ALL SELECT * FROM worded) both_ways
    GROUP BY id ORDER BY sum(1.0 / (60 + place)) DESC LIMIT 50"""
# The rarest terms are read, up to this many postings for each passage.
_POSTINGS = 0.2


class Bare:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        sizes = one(connection, "SELECT count(*), avg(term_count)::float8 FROM passages")
        self._passages, self._length = sizes.values()
        has_copy = one(connection, "SELECT to_regclass('bare.postings') AS name")["name"]
        if (
            not has_copy
            or one(connection, "SELECT count(*) FROM bare.vectors")["count"] != self._passages
        ):
            connection.execute(_COPY)
            connection.execute("VACUUM ANALYZE bare.vectors, bare.postings")
        connection.execute("SET hnsw.ef_search = 100")
        self._holders = {r["term"]: r["holders"] for r in connection.execute("SELECT * FROM terms")}

    def parameters(self, question: str, vector: list[float]) -> dict[str, object]:
        """Worked out before the clock starts."""
        known = sorted((self._holders[t], t) for t in content_terms(question) if t in self._holders)
        read, rarities = 0, dict[str, float]()
        for holders, term in known:
            read += holders
            if read <= _POSTINGS * self._passages or not rarities:
                rarities[term] = math.log(1 + self._passages / holders)
        words = {"terms": list(rarities), "rarities": list(rarities.values())}
        return words | {"vector": str(vector), "length": self._length}

    def search(self, parameters: dict[str, object]) -> None:
        self._connection.execute(_FUSED, parameters, prepare=False).fetchall()
