"""The scheduler of the tasks that are done once a night for each owner.

A night that was missed is made up for as soon as the machine is on and nobody is chatting.
"""

import logging
from collections.abc import Callable, Mapping
from datetime import UTC, datetime, time, timedelta, tzinfo

from oogway.domain.errors import OogwayError
from oogway.domain.pause import Pause
from oogway.inference.generation import CancelledError
from oogway.store import owners, snapshots
from oogway.store.database import Connection, Database, one
from oogway.store.records import RecordKind, Table

NIGHTFALL = time(3)
_BETWEEN_LOOKS = timedelta(minutes=1)
_AFTER_FAILURE = timedelta(minutes=30)
# A time further ahead than this was recorded under a wrong clock, and is not believed.
_AHEAD = timedelta(hours=12)

# A task takes the id of the owner.
Task = Callable[[str], object]

log = logging.getLogger(__name__)

# Any fixed number: it sets these advisory locks apart from others in the database.
_RESERVATIONS = 0x6F6F68


class NightlyWork:
    """Takes the nightly snapshot, runs each task that is due, and retries those that fail."""

    def __init__(
        self,
        database: Database,
        tasks: Mapping[str, Task],
        is_busy: Callable[[], bool],
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self._database, self._tasks, self._is_busy, self._clock = database, tasks, is_busy, clock
        # Not at once: a machine that has just started has better things to do.
        self._pause = Pause(clock(), _BETWEEN_LOOKS)
        # For each task and owner: when to try again, and what to say until then.
        self._failed: dict[tuple[str, str], tuple[Pause, str]] = {}

    @property
    def problems(self) -> list[str]:
        return list(dict.fromkeys(problem for _, problem in self._failed.copy().values()))

    def step(self) -> int:
        """Do what is due. Returns 0, since it leaves nothing that could be done straight away."""
        if self._pause.is_over(now := self._clock()):
            self._pause = Pause(now, _BETWEEN_LOOKS)
            self._take_snapshot(now)
            with self._database.transaction() as connection:
                _bring_jobs_forward(connection)
                known = owners.with_aliases(connection)
            for name in self._tasks:
                for owner in known:
                    self._try(name, owner, now)
        return 0

    def _take_snapshot(self, now: datetime) -> None:
        with self._database.transaction() as connection:
            if _reserve(connection, "", "snapshot"):
                last = snapshots.last_taken(connection, now + _AHEAD)
                if last is None or last < last_nightfall(now, None):
                    snapshots.add(connection, "nightly", snapshots.measure(connection), now)

    def _try(self, name: str, owner: str, now: datetime) -> None:
        failure = self._failed.get((name, owner))
        if (failure and not failure[0].is_over(now)) or self._is_busy():
            return
        try:
            self._do_if_due(name, owner, now)
            self._failed.pop((name, owner), None)
        except CancelledError:
            pass
        except Exception as error:
            cause = str(error)
            if not isinstance(error, OogwayError):
                log.exception("A nightly task failed")
                cause = f"{type(error).__name__}. See oogway.log."
            problem = f"The nightly {name} failed, and will be tried again: {cause}"
            self._failed[name, owner] = (Pause(now, _AFTER_FAILURE), problem)

    def _do_if_due(self, name: str, owner: str, now: datetime) -> None:
        # Only the reservation lasts while the model works, so that no table stays locked.
        with self._database.transaction() as holder:
            if not _reserve(holder, owner, name):
                return
            with self._database.transaction() as connection:
                last = _last_done(connection, owner, name)
                zone = owners.zone(connection, owner)
            if last and not last_nightfall(now, zone) <= last <= now + _AHEAD:
                self._tasks[name](owner)
                note_done(holder, owner, name, now)


def last_nightfall(now: datetime, zone: tzinfo | None) -> datetime:
    """When the latest night began, in this zone or else in the machine's."""
    local = now.astimezone(zone)
    day = local.date() - timedelta(days=local.time() < NIGHTFALL)
    return datetime.combine(day, NIGHTFALL, local.tzinfo)


def note_done(connection: Connection, owner: str, task: str, at: datetime) -> None:
    connection.execute(
        """INSERT INTO nights (owner, task, done_at) SELECT id, %s, %s FROM owners WHERE id = %s
           ON CONFLICT (owner, task) DO UPDATE SET done_at = excluded.done_at""",
        [task, at, owner],
    )


def _reserve(connection: Connection, owner: str, task: str) -> bool:
    """Lock the task until the transaction ends. Another worker may have just finished it."""
    query = "SELECT pg_try_advisory_xact_lock(%s::int, hashtext(%s)) AS got"
    return bool(one(connection, query, [_RESERVATIONS, f"{task} {owner}"])["got"])


def _last_done(connection: Connection, owner: str, task: str) -> datetime | None:
    """When the task was last done, or else when the owner was made. None if the owner is gone."""
    row = connection.execute(
        """SELECT coalesce(done_at, created_at) AS at
           FROM owners o LEFT JOIN nights n ON (n.owner, n.task) = (o.id, %s) WHERE o.id = %s""",
        [task, owner],
    ).fetchone()
    return row["at"] if row else None


def _bring_jobs_forward(connection: Connection) -> None:
    """Release the jobs that were queued while the clock ran ahead. None waits over a day."""
    connection.execute(
        """UPDATE jobs SET run_after = now() WHERE id IN (
               SELECT id FROM jobs
               WHERE run_after > clock_timestamp() + least(attempts, 1) * interval '1 day'
               FOR UPDATE SKIP LOCKED)"""
    )


KIND = RecordKind("nights", (Table("nights", labels=("task",), export=None),))
