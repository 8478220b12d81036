"""The vectors of passages and of reference chunks, in their spaces, and the jobs that make them.

Each space that a worker uses is kept whole, and the others are cleared away. A new text has one
job, which any worker may take. Whoever does it marks a gap in every other space, and a worker
turns the gaps of its own space into jobs that only it and its like can take. So a space that
nobody uses gathers no work, and loses none.
"""

from collections import Counter
from datetime import timedelta

from pgvector import Vector

from oogway.domain.vectors import QueryVector, Space
from oogway.language.acts import without_quiz
from oogway.store import hnsw, index
from oogway.store.database import Connection, one
from oogway.store.jobs import Job, JobKind
from oogway.store.records import Backup, RecordKind, Table

COSINE = "1 - (embedding <=> %(vector)s::vector)"
SPACE_ID = """(SELECT id FROM spaces WHERE (model, digest, query_prefix, passage_prefix)
               = (%(model)s, %(digest)s, %(query_prefix)s, %(passage_prefix)s))"""

_KEYS = {"vectors": "owner, passage_id", "reference_vectors": "chunk_id"}
# These statements are keyed by whether the job is for reference.
_TEXT = {
    False: """
        SELECT concat_ws(': ', t.speaker, {keys}, p.text) AS text,
               t.role = 'user' AND t.speaker IS NULL AS is_his
        FROM passages p
        LEFT JOIN turns t ON (t.owner, t.chat_id, t.id) = (p.owner, p.chat_id, p.turn_id)
        WHERE (p.owner, p.id) = (job.owner, job.subject)""",
    True: """
        SELECT concat_ws(E'\\n', heading, text) AS text, false AS is_his
        FROM reference_chunks WHERE id = job.subject""",
}
# Waiting for one subject while holding another could deadlock with whoever deletes both.
_LOCK = {
    False: """
        SELECT id FROM passages WHERE owner = ANY (%(owners)s) AND id = ANY (%(subjects)s::bigint[])
        FOR KEY SHARE SKIP LOCKED""",
    True: """
        SELECT id FROM reference_chunks WHERE id = ANY (%(subjects)s::bigint[])
        FOR KEY SHARE SKIP LOCKED""",
}
_SAVE = {
    False: """
        INSERT INTO vectors (owner, passage_id, by_assistant, space_id, embedding)
        SELECT owner, id, by_assistant, %(space)s, %(vector)s::vector FROM passages
        WHERE owner = %(owner)s AND id = %(subject)s ON CONFLICT DO NOTHING""",
    True: """
        INSERT INTO reference_vectors (chunk_id, space_id, embedding)
        VALUES (%(subject)s, %(space)s, %(vector)s::vector) ON CONFLICT DO NOTHING""",
}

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


def vector_parameters(vector: QueryVector | None) -> dict[str, object]:
    if vector is None:
        return dict.fromkeys(("vector", "model", "digest", "query_prefix", "passage_prefix"))
    return vars(vector.space) | {"vector": Vector(vector.values)}


def claim(
    connection: Connection, kinds: tuple[JobKind, ...], space_id: int, limit: int
) -> tuple[list[Job], bool]:
    """Jobs of the first kind that has any, and whether their texts are new to every space."""
    for kind in kinds:
        for space, order in ((0, "id"), (space_id, "id DESC")):
            rows = connection.execute(
                f"""SELECT id, kind, owner, subject FROM jobs
                    WHERE (space_id, kind) = (%s, %s) AND run_after <= now()
                    ORDER BY {order} LIMIT %s FOR UPDATE SKIP LOCKED""",
                [space, kind, limit],
            )
            if batch := [Job(**row) for row in rows]:
                return batch, not space
    return [], False


def texts_of(connection: Connection, batch: list[Job]) -> dict[Job, str]:
    """The texts for jobs of one kind. A job whose subject is gone is left out."""
    query = _TEXT[batch[0].is_for_reference].format(keys=index.keys_of_passage())
    rows = connection.execute(
        f"""SELECT text, is_his
            FROM unnest(%s::text[], %s::bigint[]) WITH ORDINALITY AS job (owner, subject, place)
            LEFT JOIN LATERAL ({query} OFFSET 0) found ON true
            ORDER BY place""",
        [[job.owner for job in batch], [job.subject for job in batch]],
    )
    # A question about his life would draw the vector towards every other asking of it.
    return {
        job: without_quiz(row["text"]) if row["is_his"] else row["text"]
        for job, row in zip(batch, rows, strict=True)
        if row["text"]
    }


def save(connection: Connection, space_id: int, made: dict[Job, list[float]]) -> set[Job]:
    """Save the vectors for jobs of one kind. Returns those whose subject is gone or going."""
    if not made:
        return set()
    kind = next(iter(made)).is_for_reference
    subjects = {"owners": [job.owner for job in made], "subjects": [job.subject for job in made]}
    held = {row["id"] for row in connection.execute(_LOCK[kind], subjects)}
    safe = [job for job in made if job.subject in held]
    connection.cursor().executemany(
        _SAVE[kind], [vars(job) | {"space": space_id, "vector": Vector(made[job])} for job in safe]
    )
    return made.keys() - safe


def space_id_of(connection: Connection, space: Space) -> int | None:
    space_id: int | None = one(connection, f"SELECT {SPACE_ID} AS id", vars(space))["id"]
    return space_id


def register_space(connection: Connection, space: Space) -> int:
    connection.execute(
        """INSERT INTO spaces (model, digest, query_prefix, passage_prefix)
           VALUES (%(model)s, %(digest)s, %(query_prefix)s, %(passage_prefix)s)
           ON CONFLICT DO NOTHING""",
        vars(space),
    )
    space_id: int = one(connection, f"SELECT {SPACE_ID} AS id", vars(space))["id"]
    return space_id


def adopt_space(connection: Connection, space: Space) -> int:
    """Make this the space in use, and return its id. Other spaces' jobs stop waiting."""
    _lock(connection)
    space_id = register_space(connection, space)
    _set_aside(connection, space_id, timedelta(0))
    _queue_missing(connection, space_id)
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
    _queue_missing(connection, space_id, row["passages_from"], row["chunks_from"])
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


def outlived_space(connection: Connection, space_id: int) -> int | None:
    """A space to clear away. There is none while this one is still being filled."""
    row = connection.execute(
        """SELECT id FROM spaces WHERE id <> %(space)s AND used_at < now() - %(kept)s
             AND NOT EXISTS (SELECT FROM jobs WHERE space_id = %(space)s AND last_error IS NULL)
           LIMIT 1""",
        {"space": space_id, "kept": KEPT},
    ).fetchone()
    return row["id"] if row else None


def clear_outlived(connection: Connection, outlived_id: int) -> int:
    """Delete a batch of its vectors, and count them. Its row stays, for a worker that slept."""
    _lock(connection)
    if not connection.execute(
        """UPDATE spaces SET passages_from = 0, chunks_from = 0
           WHERE id = %s AND used_at < now() - %s""",
        [outlived_id, KEPT],
    ).rowcount:
        return 0
    gone = _delete_some(connection, outlived_id, _CLEARED_AT_ONCE)
    if not (gone or _has_any(connection, outlived_id)):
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


def _queue_missing(
    connection: Connection,
    space_id: int,
    passages_from: int | None = 0,
    chunks_from: int | None = 0,
) -> None:
    """Queue each text from these ids on that has neither a vector in this space nor a job.

    Such jobs are taken from the end, so memories come last here, after the owner's newest turns.
    """
    if passages_from is not None:
        connection.execute(
            """INSERT INTO jobs (kind, owner, subject, space_id)
               SELECT 'embed_past', owner, id, %(space)s FROM passages p
               WHERE owner = ANY (ARRAY(SELECT owner FROM shelves)) AND id >= %(first)s
                 AND NOT EXISTS (
                     SELECT FROM vectors v
                     WHERE (v.owner, v.passage_id, v.space_id) = (p.owner, p.id, %(space)s))
                 AND NOT EXISTS (
                     SELECT FROM jobs j WHERE (j.owner, j.subject) = (p.owner, p.id)
                       AND kind IN ('embed', 'embed_past') AND j.space_id IN (0, %(space)s))
               ORDER BY memory_id IS NOT NULL, NOT by_assistant, at, id
               ON CONFLICT DO NOTHING""",
            {"space": space_id, "first": passages_from},
        )
    if chunks_from is not None:
        connection.execute(
            """INSERT INTO jobs (kind, owner, subject, space_id)
               SELECT 'embed_reference', '', id, %(space)s FROM reference_chunks c
               WHERE id >= %(first)s
                 AND NOT EXISTS (
                     SELECT FROM reference_vectors v
                     WHERE (v.chunk_id, v.space_id) = (c.id, %(space)s))
                 AND NOT EXISTS (
                     SELECT FROM jobs j WHERE (kind, owner, subject) = ('embed_reference', '', c.id)
                       AND j.space_id IN (0, %(space)s))
               ORDER BY id ON CONFLICT DO NOTHING""",
            {"space": space_id, "first": chunks_from},
        )


def _delete_some(connection: Connection, space_id: int, most: int) -> int:
    """Delete a batch of a space's vectors. Those that an erasure has locked are skipped."""
    return sum(
        connection.execute(
            f"""DELETE FROM {table} WHERE ({key}, space_id) IN (
                    SELECT {key}, space_id FROM {table} WHERE space_id = %s
                    ORDER BY {key} LIMIT %s FOR UPDATE SKIP LOCKED)""",
            [space_id, most],
        ).rowcount
        for table, key in _KEYS.items()
    )


def _has_any(connection: Connection, space_id: int) -> bool:
    return any(
        connection.execute(f"SELECT FROM {table} WHERE space_id = %s LIMIT 1", [space_id]).rowcount
        for table in _KEYS
    )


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
