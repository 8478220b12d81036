"""The vectors of passages and of reference chunks, and the jobs that wait to make them."""

from pgvector import Vector

from oogway.domain.vectors import QueryVector, Space
from oogway.language.acts import without_quiz
from oogway.store import index
from oogway.store.database import Connection, one
from oogway.store.jobs import Job, JobKind

COSINE = "1 - (embedding <=> %(vector)s::vector)"
SPACE_ID = """(SELECT id FROM spaces WHERE (model, digest, query_prefix, passage_prefix)
               = (%(model)s, %(digest)s, %(query_prefix)s, %(passage_prefix)s))"""


def vector_parameters(vector: QueryVector | None) -> dict[str, object]:
    if vector is None:
        return dict.fromkeys(("vector", "model", "digest", "query_prefix", "passage_prefix"))
    return vars(vector.space) | {"vector": Vector(vector.values)}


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


def register(connection: Connection, space: Space) -> int:
    connection.execute(
        """INSERT INTO spaces (model, digest, query_prefix, passage_prefix)
           VALUES (%(model)s, %(digest)s, %(query_prefix)s, %(passage_prefix)s)
           ON CONFLICT DO NOTHING""",
        vars(space),
    )
    space_id: int = one(connection, f"SELECT {SPACE_ID} AS id", vars(space))["id"]
    return space_id


def queue_missing(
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


def delete_some(connection: Connection, space_id: int, most: int) -> int:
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


def has_any(connection: Connection, space_id: int) -> bool:
    return any(
        connection.execute(f"SELECT FROM {table} WHERE space_id = %s LIMIT 1", [space_id]).rowcount
        for table in _KEYS
    )
