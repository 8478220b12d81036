"""Storing the vectors of passages and of reference chunks."""

from oogway.domain.vectors import Space, literal
from oogway.store.database import Connection, one
from oogway.store.jobs import Job
from oogway.store.scoring import SPACE_ID

# All are by whether the job is for reference.
_TEXT = {
    False: """
        SELECT concat_ws(': ', t.speaker, p.text) FROM passages p
        LEFT JOIN turns t ON (t.owner, t.chat_id, t.id) = (p.owner, p.chat_id, p.turn_id)
        WHERE (p.owner, p.id) = (job.owner, job.subject)""",
    True: "SELECT concat_ws(E'\\n', heading, text) FROM reference_chunks WHERE id = job.subject",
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


def queue_missing(connection: Connection, space_id: int) -> None:
    """All that has no vector in this space yet."""
    connection.execute(
        """INSERT INTO jobs (kind, owner, subject)
           SELECT 'embed', owner, id FROM passages p WHERE NOT EXISTS (
               SELECT FROM vectors v
               WHERE (v.owner, v.passage_id, v.space_id) = (p.owner, p.id, %(space)s))
             AND NOT EXISTS (SELECT FROM jobs
                             WHERE (kind, owner, subject) = ('embed_past', p.owner, p.id))
           UNION ALL
           SELECT 'embed_reference', '', id FROM reference_chunks c WHERE NOT EXISTS (
               SELECT FROM reference_vectors v WHERE (v.chunk_id, v.space_id) = (c.id, %(space)s))
           ON CONFLICT DO NOTHING""",
        {"space": space_id},
    )


def texts_of(connection: Connection, batch: list[Job]) -> dict[Job, str]:
    """For jobs of one kind. One whose subject is gone is left out."""
    rows = connection.execute(
        f"""SELECT ({_TEXT[batch[0].is_for_reference]}) AS text
            FROM unnest(%s::text[], %s::bigint[]) WITH ORDINALITY AS job (owner, subject, place)
            ORDER BY place""",
        [[job.owner for job in batch], [job.subject for job in batch]],
    )
    return {job: row["text"] for job, row in zip(batch, rows, strict=True) if row["text"]}


def save(connection: Connection, space_id: int, made: dict[Job, list[float]]) -> set[Job]:
    """For jobs of one kind. Returns those left undone, whose subject is gone or may be going."""
    if not made:
        return set()
    kind = next(iter(made)).is_for_reference
    subjects = {"owners": [job.owner for job in made], "subjects": [job.subject for job in made]}
    held = {row["id"] for row in connection.execute(_LOCK[kind], subjects)}
    safe = [job for job in made if job.subject in held]
    connection.cursor().executemany(
        _SAVE[kind], [vars(job) | {"space": space_id, "vector": literal(made[job])} for job in safe]
    )
    return made.keys() - safe
