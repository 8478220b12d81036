"""Storing the vectors of passages and of reference chunks."""

from oogway.domain.vectors import Space
from oogway.store.database import Connection, one
from oogway.store.jobs import Job, JobKind
from oogway.store.scoring import SPACE_ID

_TEXT: dict[JobKind, str] = {
    "embed": """
        SELECT concat_ws(': ', t.speaker, p.text) AS text FROM passages p
        LEFT JOIN turns t ON (t.owner, t.chat_id, t.id) = (p.owner, p.chat_id, p.turn_id)
        WHERE p.owner = %(owner)s AND p.id = %(subject)s""",
    "embed_reference": """SELECT concat_ws(E'\\n', heading, text) AS text FROM reference_chunks
                          WHERE id = %(subject)s""",
}
# The subject may have been replaced while it was being embedded; then nothing is stored.
_SAVE: dict[JobKind, str] = {
    "embed": """
        INSERT INTO vectors (owner, passage_id, space_id, embedding)
        SELECT owner, id, %(space)s, %(vector)s::vector FROM passages
        WHERE owner = %(owner)s AND id = %(subject)s FOR KEY SHARE ON CONFLICT DO NOTHING""",
    "embed_reference": """
        INSERT INTO reference_vectors (chunk_id, space_id, embedding)
        SELECT id, %(space)s, %(vector)s::vector FROM reference_chunks
        WHERE id = %(subject)s FOR KEY SHARE ON CONFLICT DO NOTHING""",
}


def adopt(connection: Connection, space: Space) -> int:
    """Register a space, queue all that has no vector in it yet, and return its id."""
    connection.execute(
        """INSERT INTO spaces (model, digest, query_prefix, passage_prefix)
           VALUES (%(model)s, %(digest)s, %(query_prefix)s, %(passage_prefix)s)
           ON CONFLICT DO NOTHING""",
        vars(space),
    )
    space_id: int = one(connection, f"SELECT {SPACE_ID} AS id", vars(space))["id"]
    connection.execute(
        """INSERT INTO jobs (kind, owner, subject)
           SELECT 'embed', owner, id FROM passages p WHERE NOT EXISTS (
               SELECT FROM vectors v
               WHERE (v.owner, v.passage_id, v.space_id) = (p.owner, p.id, %(space)s))
           UNION ALL
           SELECT 'embed_reference', '', id FROM reference_chunks c WHERE NOT EXISTS (
               SELECT FROM reference_vectors v WHERE (v.chunk_id, v.space_id) = (c.id, %(space)s))
           ON CONFLICT DO NOTHING""",
        {"space": space_id},
    )
    return space_id


def text_of(connection: Connection, job: Job) -> str | None:
    row = connection.execute(_TEXT[job.kind], vars(job)).fetchone()
    return row["text"] if row else None


def save(connection: Connection, job: Job, space_id: int, vector: list[float]) -> None:
    connection.execute(_SAVE[job.kind], vars(job) | {"space": space_id, "vector": str(vector)})
