"""The queue of background work.

A job stays locked until its worker's transaction ends, and is deleted in the transaction that
stores its result. So each takes effect once, wherever a worker is killed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from oogway.store.database import Connection, id_list, one
from oogway.store.records import Backup, RecordKind, Table

KIND = RecordKind(
    "jobs",
    (
        Table(
            "jobs",
            labels=("kind", "last_error"),
            export=None,
            # The library's jobs are no part of memory. One for a single space is queued again by
            # that space's worker.
            backup=Backup(
                replaces="kind <> 'embed_reference'",
                holds="kind <> 'embed_reference' AND space_id = 0",
                left_out="id",
            ),
        ),
    ),
)


# Those for the past are for imported turns, and wait behind whatever is said today.
JobKind = Literal[
    "embed",
    "embed_past",
    "embed_reference",
    "read",
    "read_past",
    "cue",
    "distil",
    "distil_past",
    "compare",
]
EMBEDDING: tuple[JobKind, ...] = ("embed", "embed_past", "embed_reference")
# The quick reading into statements. Its subject is any passage of the turn or the memory.
READING: tuple[JobKind, ...] = ("read", "read_past")
# Those that need a language model: reading a turn, and setting a new memory beside the others.
DISTILLING: tuple[JobKind, ...] = ("distil", "compare")
# Any fixed number: it sets these advisory locks apart from others in the database.
_RESERVATIONS = 0x6F6F67


@dataclass(frozen=True)
class Job:
    """One piece of background work. Its subject is the number of a passage, turn or the like."""

    id: int
    kind: JobKind
    owner: str
    subject: int

    @property
    def is_for_reference(self) -> bool:
        return self.kind == "embed_reference"


@dataclass(frozen=True)
class Backlog:
    """How many jobs wait and how many are failing."""

    waiting: int
    failing: int
    last_error: str | None


def add(connection: Connection, kind: JobKind, owner: str, *subjects: int) -> None:
    if not subjects:
        return
    connection.execute(
        """INSERT INTO jobs (kind, owner, subject) SELECT %s, %s, unnest(%s::bigint[])
           ON CONFLICT DO NOTHING""",
        [kind, owner, id_list(subjects)],
    )


def due(
    connection: Connection, kinds: tuple[JobKind, ...], limit: int, but_for: Sequence[str] = ()
) -> list[Job]:
    """The jobs that are due, without locking them. All of one kind go before the next."""
    rows = connection.execute(
        """SELECT j.* FROM unnest(%s::text[]) WITH ORDINALITY AS wanted (name, place), LATERAL (
               SELECT id, kind, owner, subject FROM jobs WHERE kind = name AND run_after <= now()
                 AND owner <> ALL (%s::text[]) ORDER BY id LIMIT %s) j
           ORDER BY place, id""",
        [list(kinds), list(but_for), limit],
    )
    return [Job(**row) for row in rows]


def reserve(connection: Connection, job: Job) -> bool:
    """Reserve a job until the transaction ends. No table is locked, so no migration is held up.

    Another worker may have just finished the job, so ask `is_due` afterwards.
    """
    query = "SELECT pg_try_advisory_xact_lock(%s::int, %s::int) AS got"
    return bool(one(connection, query, [_RESERVATIONS, job.id % 2**31])["got"])


def is_due(connection: Connection, job: Job) -> bool:
    query = "SELECT FROM jobs WHERE id = %s AND run_after <= now()"
    return connection.execute(query, [job.id]).rowcount > 0


def finish(connection: Connection, *done: Job) -> None:
    connection.execute("DELETE FROM jobs WHERE id = ANY (%s)", [[job.id for job in done]])


def finish_for(
    connection: Connection, kinds: tuple[JobKind, ...], owner: str, subjects: list[int]
) -> None:
    connection.execute(
        "DELETE FROM jobs WHERE kind = ANY (%s) AND owner = %s AND subject = ANY (%s::bigint[])",
        [list(kinds), owner, id_list(subjects)],
    )


def drop(connection: Connection, kind: JobKind, owner: str) -> int:
    return connection.execute(
        "DELETE FROM jobs WHERE kind = %s AND owner = %s", [kind, owner]
    ).rowcount


def drop_orphans(connection: Connection, owner: str) -> None:
    """Drop the jobs for imported turns that are gone."""
    connection.execute(
        """DELETE FROM jobs WHERE id IN (
               SELECT id FROM jobs j WHERE owner = %s AND (
                   kind IN ('embed_past', 'read_past') AND NOT EXISTS (
                       SELECT FROM passages WHERE (owner, id) = (j.owner, j.subject))
                   OR kind = 'cue' AND NOT EXISTS (
                       SELECT FROM statements WHERE (owner, id) = (j.owner, j.subject))
                   OR kind = 'distil_past' AND NOT EXISTS (
                       SELECT FROM turns WHERE (owner, seq) = (j.owner, j.subject)))
               FOR UPDATE SKIP LOCKED)""",
        [owner],
    )


def postpone(connection: Connection, job: Job, error: str) -> None:
    """Try again after 2 s, then four times as long each time, and in the end daily."""
    connection.execute(
        """UPDATE jobs SET attempts = attempts + 1, last_error = %s,
               run_after = now() + least(interval '2 s' * 4 ^ least(attempts, 10), interval '1 day')
           WHERE id = %s""",
        [error, job.id],
    )


def retry_now(connection: Connection, kind: JobKind | None, owner: str | None) -> int:
    """Make the failed jobs due; None stands for any. One that is locked is being tried already."""
    return connection.execute(
        """UPDATE jobs SET attempts = 0, last_error = NULL, run_after = now() WHERE id IN (
               SELECT id FROM jobs WHERE kind = coalesce(%s, kind) AND owner = coalesce(%s, owner)
                 AND last_error IS NOT NULL FOR UPDATE SKIP LOCKED)""",
        [kind, owner],
    ).rowcount


def owners_with_failures(connection: Connection, fewest: int, most: int) -> set[str]:
    """The owners with a job that has failed so many times."""
    query = "SELECT DISTINCT owner FROM jobs WHERE attempts BETWEEN %s AND %s"
    return {row["owner"] for row in connection.execute(query, [fewest, most])}


def owners_being_reembedded(connection: Connection) -> set[str]:
    query = "SELECT DISTINCT owner FROM jobs WHERE space_id <> 0 AND last_error IS NULL"
    return {row["owner"] for row in connection.execute(query)}


def backlog(connection: Connection, *kinds: JobKind, owner: str | None = None) -> Backlog:
    return Backlog(
        **one(
            connection,
            """SELECT count(*) FILTER (WHERE last_error IS NULL) AS waiting,
                      count(last_error) AS failing, max(last_error) AS last_error
               FROM jobs WHERE kind = ANY (%s) AND owner = coalesce(%s, owner)""",
            [list(kinds), owner],
        )
    )
