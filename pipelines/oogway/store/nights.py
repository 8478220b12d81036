"""When each nightly task was last done."""

from datetime import datetime

from oogway.store.database import Connection, one

# Any fixed number: it sets these advisory locks apart from others in the database.
_RESERVATIONS = 0x6F6F68


def reserve(connection: Connection, owner: str, task: str) -> bool:
    """Until the transaction ends. Another worker may have just finished, so ask `last` after."""
    query = "SELECT pg_try_advisory_xact_lock(%s::int, hashtext(%s)) AS got"
    return bool(one(connection, query, [_RESERVATIONS, f"{task} {owner}"])["got"])


def last(connection: Connection, owner: str, task: str) -> datetime | None:
    """A new owner counts as done, and waits for the first night. None if the owner is gone."""
    row = connection.execute(
        """SELECT coalesce(done_at, created_at) AS at
           FROM owners o LEFT JOIN nights n ON (n.owner, n.task) = (o.id, %s) WHERE o.id = %s""",
        [task, owner],
    ).fetchone()
    return row["at"] if row else None


def note(connection: Connection, owner: str, task: str, at: datetime) -> None:
    connection.execute(
        """INSERT INTO nights (owner, task, done_at) SELECT id, %s, %s FROM owners WHERE id = %s
           ON CONFLICT (owner, task) DO UPDATE SET done_at = excluded.done_at""",
        [task, at, owner],
    )


def bring_jobs_forward(connection: Connection) -> None:
    """Those that were queued while the clock ran ahead. No job is put off for more than a day."""
    connection.execute(
        """UPDATE jobs SET run_after = now() WHERE id IN (
               SELECT id FROM jobs
               WHERE run_after > clock_timestamp() + least(attempts, 1) * interval '1 day'
               FOR UPDATE SKIP LOCKED)"""
    )
