"""The one statement that searches an attached table, and the proof that it uses the index."""

import math
from collections.abc import Iterator
from typing import Any

from psycopg import sql
from psycopg.rows import DictRow

from oogway.domain.reference import Layout, Library
from oogway.domain.vectors import QueryVector, literal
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


def connect(library: Library) -> Connection:
    return connecting.connect(library.url, library.timeout_seconds, **_SETTINGS)


def statement(layout: Layout) -> str:
    """$1 is the question's vector. Nothing is read unless the indexes in $2 are still there."""
    question = f"$1::{layout.question_type}"
    return f"""
        SELECT {layout.key} AS key, left({layout.text}, {LONGEST_TEXT}) AS text,
               {layout.indexed} OPERATOR({layout.extension}.<=>) {question} AS distance,
               {layout.document or "NULL::text[]"} AS document, {layout.page or "NULL"} AS page,
               {layout.sequence or "NULL"} AS sequence
        FROM {layout.table} chunk WHERE {layout.condition or "true"}
          AND NOT EXISTS (SELECT FROM unnest($2::text[]) AS name WHERE to_regclass(name) IS NULL)
        ORDER BY {layout.indexed} {layout.operator} {question} LIMIT {NEAREST}"""


def nearest(
    connection: Connection, library: Library, vector: QueryVector, indexes: list[str]
) -> list[DictRow]:
    given = [_parameter(library, vector), indexes]
    return connection.execute(statement(library.layout), given, prepare=True).fetchall()


def indexes_used(connection: Connection, library: Library, vector: QueryVector) -> list[str]:
    """Without running it: the indexes that give the order. Empty if any table is read whole."""
    explained = f"EXPLAIN (VERBOSE, FORMAT JSON) {statement(library.layout)}"
    given = [_parameter(library, vector), "{}"]
    [plan] = one(connection, explained, given)["QUERY PLAN"]
    steps = list(_steps(plan["Plan"]))
    if any(step["Node Type"] in ("Seq Scan", "Sort") for step in steps):
        return []
    ordering = (step for step in steps if "Order By" in step)
    return [sql.Identifier(step["Schema"], step["Index Name"]).as_string() for step in ordering]


def _parameter(library: Library, vector: QueryVector) -> str:
    # Only a distance between points depends on the question's length.
    is_by_angle = library.layout.operator.endswith(("<=>)", "<#>)"))
    factor = 1.0 if is_by_angle else library.vector_length / math.hypot(*vector.values)
    padding = [0.0] * (library.dimensions - len(vector.values))
    if math.isclose(factor, 1, abs_tol=0.01) and not padding:
        return vector.literal
    return literal([value * factor for value in vector.values] + padding)


def _steps(step: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield step
    for below in step.get("Plans", []):
        yield from _steps(below)
