"""The one statement that searches an attached table, and the proof that it uses the index."""

import math
from collections.abc import Iterator
from typing import Any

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
    """$1 is the question's vector."""
    question = f"$1::{layout.question_type}"
    return f"""
        SELECT {layout.key} AS key, left({layout.text}, {LONGEST_TEXT}) AS text,
               {layout.indexed} OPERATOR({layout.extension}.<=>) {question} AS distance,
               {layout.document or "NULL::text[]"} AS document, {layout.page or "NULL"} AS page,
               {layout.sequence or "NULL"} AS sequence
        FROM {layout.table} chunk WHERE {layout.condition or "true"}
        ORDER BY {layout.indexed} {layout.operator} {question} LIMIT {NEAREST}"""


def nearest(connection: Connection, library: Library, vector: QueryVector) -> list[DictRow]:
    sql = statement(library.layout)
    return connection.execute(sql, [_parameter(library, vector)], prepare=True).fetchall()


def uses_index(connection: Connection, library: Library, vector: QueryVector) -> bool:
    """Without running it: every table is read through an index, and one gives the order."""
    explained = f"EXPLAIN (FORMAT JSON) {statement(library.layout)}"
    [plan] = one(connection, explained, [_parameter(library, vector)])["QUERY PLAN"]
    steps = list(_steps(plan["Plan"]))
    reads_all = any(step["Node Type"] in ("Seq Scan", "Sort") for step in steps)
    return any("Order By" in step for step in steps) and not reads_all


def _parameter(library: Library, vector: QueryVector) -> str:
    # Only a distance between points depends on the question's length.
    if library.layout.operator.endswith(("<=>)", "<#>)")):
        return vector.literal
    factor = library.vector_length / math.hypot(*vector.values)
    if math.isclose(factor, 1, abs_tol=0.01):
        return vector.literal
    return literal([value * factor for value in vector.values])


def _steps(step: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield step
    for below in step.get("Plans", []):
        yield from _steps(below)
