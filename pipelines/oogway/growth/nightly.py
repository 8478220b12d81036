"""What is done once a night, or as soon afterwards as the machine is on and nobody is chatting."""

import logging
from collections.abc import Callable, Mapping
from datetime import UTC, datetime, time, timedelta, tzinfo

from oogway.domain.errors import OogwayError
from oogway.domain.pause import Pause
from oogway.inference.generation import CancelledError
from oogway.store import nights, owners, snapshots
from oogway.store.database import Database

NIGHTFALL = time(3)
_BETWEEN_LOOKS = timedelta(minutes=1)
_AFTER_FAILURE = timedelta(minutes=30)
# What was done later than this from now was done under a wrong clock, and not by a fast one.
_AHEAD = timedelta(hours=12)

# Takes the owner.
Task = Callable[[str], object]

log = logging.getLogger(__name__)


class NightlyWork:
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
        """Returns 0, since it leaves nothing that could be done straight away."""
        if self._pause.is_over(now := self._clock()):
            self._pause = Pause(now, _BETWEEN_LOOKS)
            self._take_snapshot(now)
            with self._database.transaction() as connection:
                nights.bring_jobs_forward(connection)
                known = owners.with_aliases(connection)
            for name in self._tasks:
                for owner in known:
                    self._try(name, owner, now)
        return 0

    def _take_snapshot(self, now: datetime) -> None:
        with self._database.transaction() as connection:
            if nights.reserve(connection, "", "snapshot"):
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
            if not nights.reserve(holder, owner, name):
                return
            with self._database.transaction() as connection:
                last, zone = nights.last(connection, owner, name), owners.zone(connection, owner)
            if last and not last_nightfall(now, zone) <= last <= now + _AHEAD:
                self._tasks[name](owner)
                nights.note(holder, owner, name, now)


def last_nightfall(now: datetime, zone: tzinfo | None) -> datetime:
    """Without a zone, in the machine's."""
    local = now.astimezone(zone)
    day = local.date() - timedelta(days=local.time() < NIGHTFALL)
    return datetime.combine(day, NIGHTFALL, local.tzinfo)
