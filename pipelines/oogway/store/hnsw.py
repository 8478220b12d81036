"""Approximate (HNSW) indexes over vectors, one for each large shelf.

Such an index searches first and filters afterwards. One that owners shared would lose the rows of
an owner who has few, and one that voices shared would lose the owner's among the assistant's.
"""

import hashlib
from dataclasses import dataclass
from math import ceil

from psycopg import sql

from oogway.store.database import Connection, one

# Up to this many passages, an exact scan takes no longer than a walk through a graph.
LARGEST_SCANNED = 2000
# pgvector indexes no longer vector.
MOST_DIMENSIONS = 2000
# A folded vector is rough, so a walk fetches so many times more, to be ranked by the whole ones.
_SPARE_WHEN_FOLDED = 4
# Any fixed number: it lets one worker build at a time.
_BUILDER_LOCK = 0x6F6F6768


@dataclass(frozen=True)
class PassageVectors:
    TABLE = "vectors"
    ROWS = "owner = {owner} AND space_id = {space_id} AND by_assistant = {by_assistant}"

    owner: str
    by_assistant: bool
    space_id: int
    dimensions: int

    @property
    def graph(self) -> str:
        owner = hashlib.sha256(self.owner.encode()).hexdigest()[:24]
        return f"graph_{owner}_{self.space_id}_{int(self.by_assistant)}"


@dataclass(frozen=True)
class ChunkVectors:
    TABLE = "reference_vectors"
    ROWS = "space_id = {space_id}"

    space_id: int
    dimensions: int

    @property
    def graph(self) -> str:
        return f"reference_graph_{self.space_id}"


def indexed(vector: str, dimensions: int) -> str:
    """What a graph holds of a vector, both in SQL.

    One that is too long is folded: cut into equal parts, which are added. That keeps cosines
    roughly, whichever dimensions carry the meaning, and needs none of pgvector's newer types.
    """
    if dimensions <= MOST_DIMENSIONS:
        return f"{vector}::vector({dimensions})"
    width = ceil(dimensions / ceil(dimensions / MOST_DIMENSIONS))
    starts = (min(start, dimensions - width) for start in range(0, dimensions, width))
    parts = (f"({vector}::real[])[{start + 1}:{start + width}]::vector" for start in starts)
    return f"({' + '.join(parts)})::vector({width})"


def distance(dimensions: int) -> str:
    """Of a row from the parameter `vector`, in the form that a graph can serve."""
    return f"{indexed('embedding', dimensions)} <=> {indexed('%(vector)s::vector', dimensions)}"


def to_fetch(wanted: int, dimensions: int) -> int:
    return wanted * (_SPARE_WHEN_FOLDED if dimensions > MOST_DIMENSIONS else 1)


def unindexed_passages(connection: Connection, space_id: int) -> list[PassageVectors]:
    rows = connection.execute(
        """SELECT owner, by_assistant, space_id, dimensions FROM shelves s, LATERAL (
               SELECT space_id, vector_dims(embedding) AS dimensions FROM vectors
               WHERE (owner, space_id, by_assistant) = (s.owner, %s, s.by_assistant) LIMIT 1) v
           WHERE passages > %s""",
        [space_id, LARGEST_SCANNED],
    )
    return [shelf for row in rows if not is_indexed(connection, shelf := PassageVectors(**row))]


def unindexed_chunks(connection: Connection, space_id: int) -> ChunkVectors | None:
    row = connection.execute(
        """SELECT vector_dims(embedding) AS dimensions FROM reference_vectors
           WHERE space_id = %s AND (SELECT passages FROM reference_totals) > %s LIMIT 1""",
        [space_id, LARGEST_SCANNED],
    ).fetchone()
    if not row:
        return None
    shelf = ChunkVectors(space_id, row["dimensions"])
    return None if is_indexed(connection, shelf) else shelf


def build(connection: Connection, shelf: PassageVectors | ChunkVectors) -> None:
    """Needs a connection of its own, outside a transaction. Reading and writing go on meanwhile."""
    if not _is_the_builder(connection) or is_indexed(connection, shelf):
        return
    # A graph that outgrows this is finished on disk, many times more slowly.
    connection.execute("SET maintenance_work_mem = '1GB'")
    # Parallel workers would need more shared memory than a container has.
    connection.execute("SET max_parallel_maintenance_workers = 0")
    name = sql.Identifier(shelf.graph)
    # A build that was cut off leaves an invalid index behind.
    connection.execute(sql.SQL("DROP INDEX CONCURRENTLY IF EXISTS {}").format(name))
    connection.execute(
        sql.SQL(
            f"""CREATE INDEX CONCURRENTLY {{name}} ON {shelf.TABLE}
                USING hnsw (({indexed("embedding", shelf.dimensions)}) vector_cosine_ops)
                WHERE {shelf.ROWS}"""
        ).format(name=name, **vars(shelf))
    )


def statement_on(
    shelf: PassageVectors | ChunkVectors, query: str, **values: object
) -> sql.Composed:
    """A statement in which `{table}` and `{rows}` stand for the shelf's table and condition."""
    rows = sql.SQL(shelf.ROWS).format(**vars(shelf))
    return sql.SQL(query).format(table=sql.Identifier(shelf.TABLE), rows=rows, **values)


def drop(connection: Connection, shelf: PassageVectors | ChunkVectors) -> None:
    connection.execute(sql.SQL("DROP INDEX IF EXISTS {}").format(sql.Identifier(shelf.graph)))


def drop_all(connection: Connection) -> None:
    """Of memory. Building them anew is faster than filling them row by row."""
    rows = connection.execute(
        """SELECT indexname FROM pg_indexes
           WHERE (schemaname, tablename) = ('oogway', 'vectors') AND indexname LIKE 'graph%'"""
    )
    for row in rows.fetchall():
        connection.execute(sql.SQL("DROP INDEX {}").format(sql.Identifier(row["indexname"])))


def drop_of_space(connection: Connection, space_id: int) -> bool:
    """Needs a connection of its own, as `build` does. False while another worker is building."""
    if not _is_the_builder(connection):
        return False
    rows = connection.execute(
        "SELECT indexname FROM pg_indexes WHERE schemaname = 'oogway' AND indexname ~ %s",
        [f"^(graph_[0-9a-f]+_{space_id:d}_[01]|reference_graph_{space_id:d})$"],
    )
    for row in rows.fetchall():
        name = sql.Identifier(row["indexname"])
        connection.execute(sql.SQL("DROP INDEX CONCURRENTLY IF EXISTS {}").format(name))
    return True


def _is_the_builder(connection: Connection) -> bool:
    query = "SELECT pg_try_advisory_lock(%s) AS got"
    return bool(one(connection, query, [_BUILDER_LOCK])["got"])


def is_indexed(connection: Connection, shelf: PassageVectors | ChunkVectors) -> bool:
    query = "SELECT FROM pg_index WHERE indexrelid = to_regclass(%s) AND indisvalid"
    return connection.execute(query, [shelf.graph]).rowcount > 0
