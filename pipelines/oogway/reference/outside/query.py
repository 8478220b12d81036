"""The one statement that searches an attached table, and the proof that it uses the index."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from pgvector import Vector
from psycopg import sql
from psycopg.rows import DictRow

from oogway.domain.errors import UnavailableError
from oogway.domain.reference import Layout, Library
from oogway.domain.vectors import QueryVector
from oogway.reference.outside import connecting
from oogway.store.database import Connection, one

NEAREST = 8
# A row can be a whole book. What its vector stands for is its beginning.
LONGEST_TEXT = 8000
# With these the planner takes the index if it can be taken at all, and plans once.
_SETTINGS = {
    "enable_seqscan": "off",
    "enable_sort": "off",
    "plan_cache_mode": "force_generic_plan",
    "max_parallel_workers_per_gather": "0",
    # The default of one list misses most neighbours.
    "ivfflat.probes": "10",
}
# The usual walk through an index can miss a few passages that lie apart from all the others.
_FURTHER = "SET LOCAL hnsw.ef_search = 200; SET LOCAL ivfflat.probes = 40"


class Plan(NamedTuple):
    # Those that give the order.
    indexes: list[str]
    # How many the table has, by the planner's estimate.
    rows: float


def connect(library: Library) -> Connection:
    return connecting.connect(library.url, library.timeout_seconds, **_SETTINGS)


def statement(layout: Layout) -> str:
    """$1 is the question's vector. Nothing is read unless the indexes in $2 are still there.

    If the question was filled up with zeros, they begin at $3, and so must the stored vectors'.
    """
    question = f"$1::{layout.question_type}"
    return f"""
        SELECT {layout.key} AS key, left({layout.text}, {LONGEST_TEXT}) AS text,
               {layout.indexed} OPERATOR({layout.extension}.<=>) {question} AS distance,
               {layout.document or "NULL::text[]"} AS document, {layout.page or "NULL"} AS page,
               {layout.sequence or "NULL"} AS sequence,
               $3::int IS NOT NULL AND 0 <> ANY (({layout.indexed}::real[])[$3:]) AS is_longer
        FROM {layout.table} chunk WHERE {layout.condition or "true"}
          AND NOT EXISTS (SELECT FROM unnest($2::text[]) AS name WHERE to_regclass(name) IS NULL)
        ORDER BY {layout.indexed} {layout.operator} {question} LIMIT {NEAREST}"""


def nearest(
    connection: Connection, library: Library, vector: QueryVector, plan: Plan
) -> list[DictRow]:
    size = len(vector.values)
    zeros_from = size + 1 if size < library.dimensions else None
    given = [_parameter(library, vector), plan.indexes, zeros_from]
    rows = connection.execute(statement(library.layout), given, prepare=True).fetchall()
    if any(row["is_longer"] for row in rows):
        raise _wrong_size(library)
    return rows


def nearest_of_more(
    connection: Connection, library: Library, vector: QueryVector, plan: Plan
) -> list[DictRow]:
    """It takes about four times as long."""
    with connection.transaction():
        connection.execute(_FURTHER)
        return nearest(connection, library, vector, plan)


def plan_of(connection: Connection, library: Library, vector: QueryVector) -> Plan | None:
    """Without running it. None if any table is read whole."""
    explained = f"EXPLAIN (VERBOSE, FORMAT JSON) {statement(library.layout)}"
    given = [_parameter(library, vector), "{}", None]
    [plan] = one(connection, explained, given)["QUERY PLAN"]
    steps = list(_steps(plan["Plan"]))
    ordering = [step for step in steps if "Order By" in step]
    if not ordering or any(step["Node Type"] in ("Seq Scan", "Sort") for step in steps):
        return None
    names = [sql.Identifier(step["Schema"], step["Index Name"]).as_string() for step in ordering]
    return Plan(names, sum(step["Plan Rows"] for step in ordering))


def _wrong_size(library: Library) -> UnavailableError:
    return UnavailableError(f"gets vectors of the wrong size from {library.space.model}")


def _parameter(library: Library, vector: QueryVector) -> str:
    if len(vector.values) > library.dimensions:
        raise _wrong_size(library)
    # Only a distance between points depends on the question's length.
    is_by_angle = library.layout.operator.endswith(("<=>)", "<#>)"))
    factor = 1.0 if is_by_angle else library.vector_length / math.hypot(*vector.values)
    padding = [0.0] * (library.dimensions - len(vector.values))
    # As text, which the server reads as a vector or a halfvec, in whichever schema has them.
    return Vector([value * factor for value in vector.values] + padding).to_text()


def _steps(step: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield step
    for below in step.get("Plans", []):
        yield from _steps(below)
