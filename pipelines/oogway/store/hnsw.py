"""The approximate (HNSW) indexes over vectors, one for each large partition of them.

Such an index searches first and filters afterwards. One that owners shared would lose the rows of
an owner who has few, and one that speakers shared would lose the owner's among the assistant's.
"""

import hashlib
from dataclasses import dataclass
from math import ceil

from psycopg import sql

from oogway.store.database import Connection, one

# Up to this many passages, an exact scan takes no longer than a search of an index.
LARGEST_SCANNED = 2000
# The longest vector that pgvector can index.
MOST_DIMENSIONS = 2000
# A folded vector is rough, so this many times more are fetched, and ranked by the whole ones.
_SPARE_WHEN_FOLDED = 4
# Any fixed number: it lets one worker build at a time.
_BUILDER_LOCK = 0x6F6F6768


@dataclass(frozen=True)
class PassageVectors:
    """One owner's vectors in one space: either of their own words or of the assistant's."""

    TABLE = "vectors"
    ROWS = "owner = {owner} AND space_id = {space_id} AND by_assistant = {by_assistant}"

    owner: str
    by_assistant: bool
    space_id: int
    dimensions: int

    @property
    def index(self) -> str:
        owner = hashlib.sha256(self.owner.encode()).hexdigest()[:24]
        return f"graph_{owner}_{self.space_id}_{int(self.by_assistant)}"


@dataclass(frozen=True)
class ChunkVectors:
    """The vectors of all reference documents in one space."""

    TABLE = "reference_vectors"
    ROWS = "space_id = {space_id}"

    space_id: int
    dimensions: int

    @property
    def index(self) -> str:
        return f"reference_graph_{self.space_id}"


Partition = PassageVectors | ChunkVectors


def _indexed(vector: str, dimensions: int) -> str:
    """The SQL expression that an index holds for a vector.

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
    """A row's distance from the parameter `vector`, in the form that an index can serve."""
    return f"{_indexed('embedding', dimensions)} <=> {_indexed('%(vector)s::vector', dimensions)}"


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
    return [
        partition for row in rows if not is_indexed(connection, partition := PassageVectors(**row))
    ]


def unindexed_chunks(connection: Connection, space_id: int) -> ChunkVectors | None:
    row = connection.execute(
        """SELECT vector_dims(embedding) AS dimensions FROM reference_vectors
           WHERE space_id = %s AND (SELECT passages FROM reference_totals) > %s LIMIT 1""",
        [space_id, LARGEST_SCANNED],
    ).fetchone()
    if not row:
        return None
    partition = ChunkVectors(space_id, row["dimensions"])
    return None if is_indexed(connection, partition) else partition


def build(connection: Connection, partition: Partition) -> None:
    """Build an index while reading and writing go on. The connection must be in autocommit."""
    if not _is_the_builder(connection) or is_indexed(connection, partition):
        return
    # An index that outgrows this is finished on disk, many times more slowly.
    connection.execute("SET maintenance_work_mem = '1GB'")
    # Parallel workers would need more shared memory than a container has.
    connection.execute("SET max_parallel_maintenance_workers = 0")
    name = sql.Identifier(partition.index)
    # A build that was cut off leaves an invalid index behind.
    connection.execute(sql.SQL("DROP INDEX CONCURRENTLY IF EXISTS {}").format(name))
    connection.execute(
        sql.SQL(
            f"""CREATE INDEX CONCURRENTLY {{name}} ON {partition.TABLE}
                USING hnsw (({_indexed("embedding", partition.dimensions)}) vector_cosine_ops)
                WHERE {partition.ROWS}"""
        ).format(name=name, **vars(partition))
    )


def statement_on(partition: Partition, query: str, **values: object) -> sql.Composed:
    """A statement in which `{table}` and `{rows}` stand for the partition's table and condition."""
    rows = sql.SQL(partition.ROWS).format(**vars(partition))
    return sql.SQL(query).format(table=sql.Identifier(partition.TABLE), rows=rows, **values)


def drop(connection: Connection, partition: Partition) -> None:
    connection.execute(sql.SQL("DROP INDEX IF EXISTS {}").format(sql.Identifier(partition.index)))


def drop_all(connection: Connection) -> None:
    """Drop memory's indexes. Building them anew is faster than filling them row by row."""
    rows = connection.execute(
        """SELECT indexname FROM pg_indexes
           WHERE (schemaname, tablename) = ('oogway', 'vectors') AND indexname LIKE 'graph%'"""
    )
    for row in rows.fetchall():
        connection.execute(sql.SQL("DROP INDEX {}").format(sql.Identifier(row["indexname"])))


def drop_of_space(connection: Connection, space_id: int) -> bool:
    """Drop a space's indexes, in autocommit. Returns False while another worker is building."""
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


def is_indexed(connection: Connection, partition: Partition) -> bool:
    query = "SELECT FROM pg_index WHERE indexrelid = to_regclass(%s) AND indisvalid"
    return connection.execute(query, [partition.index]).rowcount > 0
