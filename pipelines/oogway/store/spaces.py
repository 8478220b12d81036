"""The vector spaces: each one that a worker uses is kept whole, and the others are cleared away.

A new text has one job, which any worker may take. Whoever does it marks a gap in every other
space, and a worker turns the gaps of its own space into jobs that only it and its like can take.
So a space that nobody uses gathers no work, and loses none.
"""

from collections import Counter
from datetime import timedelta

from oogway.domain.vectors import Space
from oogway.store import hnsw, vectors
from oogway.store.database import Connection, one
from oogway.store.jobs import Job
from oogway.store.records import Backup, RecordKind, Table
from oogway.store.vectors import SPACE_ID

# For so long, going back to an embedder costs only what was said since.
KEPT = timedelta(days=30)
# A worker with jobs of its own reports every minute. After this silence, they no longer wait.
ABANDONED = timedelta(minutes=10)
_REPORT_AT_WORK, _REPORT_AT_REST = timedelta(minutes=1), timedelta(hours=1)
_CLEARED_AT_ONCE = 2000
# Any fixed number: it sets this advisory lock apart from others in the database.
_BOOKKEEPING = 0x6F6F6773
_HAS_JOBS = "EXISTS (SELECT FROM jobs WHERE space_id = spaces.id)"

KIND = RecordKind(
    "vectors",
    (
        # A backup names each space beside its vectors.
        Table(
            "spaces",
            labels=("model", "digest", "query_prefix", "passage_prefix"),
            export=None,
            backup=None,
            owner=None,
        ),
        # Its rows go with their passage, by a foreign key.
        Table("vectors", export=None, backup=Backup(left_out="space_id", by_space=True)),
    ),
)


def id_of(connection: Connection, space: Space) -> int | None:
    space_id: int | None = one(connection, f"SELECT {SPACE_ID} AS id", vars(space))["id"]
    return space_id


def adopt(connection: Connection, space: Space) -> int:
    """Make this the space in use, and return its id. Other spaces' jobs stop waiting."""
    _lock(connection)
    space_id = vectors.register(connection, space)
    _set_aside(connection, space_id, timedelta(0))
    vectors.queue_missing(connection, space_id)
    _report(connection, space_id)
    return space_id


def catch_up(connection: Connection, space_id: int) -> bool:
    """Queue what other embedders have done meanwhile, and show that this one is in use.

    True if anything in the space may have changed, as after a restore.
    """
    query = f"""SELECT passages_from, chunks_from,
                       (used_at > now() - CASE WHEN {_HAS_JOBS} THEN %s ELSE %s END) AS has_reported
                FROM spaces WHERE id = %s"""
    parameters = [_REPORT_AT_WORK, _REPORT_AT_REST, space_id]
    row = one(connection, query, parameters)
    if row["has_reported"] and row["passages_from"] is None and row["chunks_from"] is None:
        return False
    _lock(connection)
    row = one(connection, query, parameters)
    vectors.queue_missing(connection, space_id, row["passages_from"], row["chunks_from"])
    _report(connection, space_id)
    return bool(row["passages_from"] == 0)


def mark_gaps(connection: Connection, space_id: int, batch: list[Job]) -> None:
    """Note that other spaces lack these jobs' texts. Call it before the jobs change or end."""
    column = "chunks_from" if batch[0].is_for_reference else "passages_from"
    _lock(connection)
    connection.execute(
        f"""UPDATE spaces SET {column} = %(first)s
            WHERE id <> %(space)s AND ({column} <= %(first)s) IS NOT TRUE""",
        {"space": space_id, "first": min(job.subject for job in batch)},
    )


def mark_all_gaps(connection: Connection) -> None:
    """Have every space looked through, after a restore, which may have refilled an old one."""
    _lock(connection)
    connection.execute(
        "UPDATE spaces SET passages_from = 0, used_at = coalesce(used_at, now() - %s)", [KEPT]
    )


def set_aside_abandoned(connection: Connection, space_id: int) -> None:
    query = f"SELECT FROM spaces WHERE id <> %s AND used_at < now() - %s AND {_HAS_JOBS}"
    if connection.execute(query, [space_id, ABANDONED]).rowcount:
        _lock(connection)
        _set_aside(connection, space_id, ABANDONED)


def outlived(connection: Connection, space_id: int) -> int | None:
    """A space to clear away. There is none while this one is still being filled."""
    row = connection.execute(
        """SELECT id FROM spaces WHERE id <> %(space)s AND used_at < now() - %(kept)s
             AND NOT EXISTS (SELECT FROM jobs WHERE space_id = %(space)s AND last_error IS NULL)
           LIMIT 1""",
        {"space": space_id, "kept": KEPT},
    ).fetchone()
    return row["id"] if row else None


def clear_some(connection: Connection, outlived_id: int) -> int:
    """Delete a batch of its vectors, and count them. Its row stays, for a worker that slept."""
    _lock(connection)
    if not connection.execute(
        """UPDATE spaces SET passages_from = 0, chunks_from = 0
           WHERE id = %s AND used_at < now() - %s""",
        [outlived_id, KEPT],
    ).rowcount:
        return 0
    gone = vectors.delete_some(connection, outlived_id, _CLEARED_AT_ONCE)
    if not (gone or vectors.has_any(connection, outlived_id)):
        connection.execute("UPDATE spaces SET used_at = NULL WHERE id = %s", [outlived_id])
    return gone


def vector_sizes(connection: Connection, space_id: int) -> Counter[int]:
    """How many vectors there are of each size. Those of a large partition are not all counted."""
    sizes = Counter[int]()
    for partition in _partitions(connection, space_id):
        # An index takes only one size, so its partition need not be read through.
        most = hnsw.LARGEST_SCANNED + 1 if hnsw.is_indexed(connection, partition) else None
        query = hnsw.statement_on(
            partition,
            """SELECT size, count(*) FROM (SELECT vector_dims(embedding) AS size FROM {table}
                                           WHERE {rows} LIMIT {most}) some_rows GROUP BY size""",
            most=most,
        )
        sizes.update({row["size"]: row["count"] for row in connection.execute(query)})
    return sizes


def keep_only_size(connection: Connection, space_id: int, size: int) -> None:
    """Delete the vectors of any other size, and have them made anew."""
    _mark_as_gap(connection, space_id)
    for partition in _partitions(connection, space_id):
        query = "DELETE FROM {table} WHERE {rows} AND vector_dims(embedding) <> {size}"
        if connection.execute(hnsw.statement_on(partition, query, size=size)).rowcount:
            # It was built for those, or its building was cut off by them.
            hnsw.drop(connection, partition)


def _mark_as_gap(connection: Connection, space_id: int) -> None:
    """Have a whole space looked through for gaps. Call it before deleting vectors."""
    _lock(connection)
    query = "UPDATE spaces SET passages_from = 0, chunks_from = 0 WHERE id = %s"
    connection.execute(query, [space_id])


def _lock(connection: Connection) -> None:
    """Lock until the transaction ends, so that no gap opens while gaps are looked for."""
    # A restore takes this table first, so waiting for it here keeps clear of a deadlock.
    connection.execute("LOCK jobs IN ROW EXCLUSIVE MODE")
    connection.execute("SELECT pg_advisory_xact_lock(%s)", [_BOOKKEEPING])


def _set_aside(connection: Connection, space_id: int, silence: timedelta) -> None:
    others = connection.execute(
        f"""UPDATE spaces SET passages_from = 0, chunks_from = 0
            WHERE id <> %s AND used_at <= clock_timestamp() - %s AND {_HAS_JOBS} RETURNING id""",
        [space_id, silence],
    )
    connection.execute(
        """DELETE FROM jobs WHERE id IN (
               SELECT id FROM jobs WHERE space_id = ANY (%s) FOR UPDATE SKIP LOCKED)""",
        [[row["id"] for row in others]],
    )


def _report(connection: Connection, space_id: int) -> None:
    connection.execute(
        """UPDATE spaces SET passages_from = NULL, chunks_from = NULL,
               used_at = now()
           WHERE id = %s""",
        [space_id],
    )


def _partitions(connection: Connection, space_id: int) -> list[hnsw.Partition]:
    rows = connection.execute("SELECT owner, by_assistant FROM shelves")
    return [
        *(hnsw.PassageVectors(**row, space_id=space_id, dimensions=0) for row in rows),
        hnsw.ChunkVectors(space_id, 0),
    ]
