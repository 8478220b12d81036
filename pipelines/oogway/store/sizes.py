"""The sizes of a space's stored vectors. PostgreSQL cannot compare two that differ."""

from collections import Counter

from oogway.domain.vectors import Space
from oogway.store import hnsw, spaces
from oogway.store.database import Connection, one
from oogway.store.vectors import SPACE_ID


def id_of(connection: Connection, space: Space) -> int | None:
    space_id: int | None = one(connection, f"SELECT {SPACE_ID} AS id", vars(space))["id"]
    return space_id


def held(connection: Connection, space_id: int) -> Counter[int]:
    """How many vectors there are of each size. Those of a large shelf are not all counted."""
    sizes = Counter[int]()
    for shelf in _shelves(connection, space_id):
        # A graph takes only one size, so its shelf need not be read through.
        most = hnsw.LARGEST_SCANNED + 1 if hnsw.is_indexed(connection, shelf) else None
        query = hnsw.statement_on(
            shelf,
            """SELECT size, count(*) FROM (SELECT vector_dims(embedding) AS size FROM {table}
                                           WHERE {rows} LIMIT {most}) some_rows GROUP BY size""",
            most=most,
        )
        sizes.update({row["size"]: row["count"] for row in connection.execute(query)})
    return sizes


def keep_only(connection: Connection, space_id: int, size: int) -> None:
    """Delete the vectors of any other size, and have them made anew."""
    spaces.mark_gaps_of(connection, space_id)
    for shelf in _shelves(connection, space_id):
        query = "DELETE FROM {table} WHERE {rows} AND vector_dims(embedding) <> {size}"
        if connection.execute(hnsw.statement_on(shelf, query, size=size)).rowcount:
            # It was built for those, or its building was cut off by them.
            hnsw.drop(connection, shelf)


def _shelves(
    connection: Connection, space_id: int
) -> list[hnsw.PassageVectors | hnsw.ChunkVectors]:
    rows = connection.execute("SELECT owner, by_assistant FROM shelves")
    return [
        *(hnsw.PassageVectors(**row, space_id=space_id, dimensions=0) for row in rows),
        hnsw.ChunkVectors(space_id, 0),
    ]
