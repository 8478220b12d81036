"""The backups that Oogway makes by itself: one a night, thinned out with age.

They are Oogway's own copies, so an erasure reaches them: a new one takes the place of all before.
"""

import fcntl
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from oogway.domain.errors import InvalidInputError, UnavailableError
from oogway.store import backups, owners
from oogway.store.database import Connection, Database
from oogway.transfer import backup
from oogway.transfer.backup import Manifest

_NIGHTS, _MONTHS = 7, 3
_BETWEEN_LOOKS = timedelta(minutes=1)
_AFTER_FAILURE = timedelta(minutes=10)
# What a backup must leave free, so that it is never what stops a turn from being saved.
_SPARE_BYTES = 500 * 10**6


class NightlyBackups:
    def __init__(
        self,
        parent: Path,
        database: Database,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self.problem: str | None = None
        self._folder, self._database, self._clock = parent / "nightly", database, clock
        self._next_look = clock() + _BETWEEN_LOOKS

    def step(self, nightfall: Callable[[datetime], datetime], is_busy: Callable[[], bool]) -> int:
        """Returns 0, since it leaves nothing that could be done straight away."""
        if (now := self._clock()) >= self._next_look and not is_busy():
            self.renew(nightfall(now))
            self._next_look = now + (_AFTER_FAILURE if self.problem else _BETWEEN_LOOKS)
        return 0

    def renew(self, since: datetime | None = None) -> None:
        """Make one if there is none since then, or if something was erased after the last."""
        if not (since or self._folder.exists()):
            return
        try:
            with self._alone():
                self._renew(since)
            self.problem = None
        except (OSError, UnavailableError) as error:
            cause = f"{error.strerror}." if isinstance(error, OSError) else str(error)
            self.problem = (
                f"The nightly backup failed. {cause} Check the disk and {self._folder}. The older "
                "ones stay, with whatever was erased since, and the service tries again by itself."
            )

    def last_made(self, connection: Connection) -> datetime | None:
        kept = self._of_store(backups.lineage(connection)[0])
        return max((manifest.made_at for manifest in kept.values()), default=None)

    def _renew(self, since: datetime | None) -> None:
        with self._database.snapshot() as connection:
            store, erasures = backups.lineage(connection)
            kept = self._of_store(store)
            clean = {file: m for file, m in kept.items() if set(erasures) <= set(m.erasures)}
            # One from the future was made while the clock was wrong.
            is_due = since and not any(since <= m.made_at <= self._clock() for m in clean.values())
            if (is_due or clean != kept) and owners.with_aliases(connection):
                self._require_room(max((file.stat().st_size for file in kept), default=0))
                now = self._clock()
                file = self._folder / f"oogway-{now.astimezone():%Y-%m-%d-%H%M%S}.zip"
                clean[file] = backup.back_up(connection, file, lambda *_: None, now)
        # Those from the future are thinned apart, or they would crowd out each new one.
        ahead = {file: m for file, m in clean.items() if m.made_at > self._clock()}
        past = {file: m for file, m in clean.items() if file not in ahead}
        for file in kept.keys() - _worth_keeping(past) - _worth_keeping(ahead):
            file.unlink(missing_ok=True)

    def _of_store(self, store: str | None) -> dict[Path, Manifest]:
        """Those of a database that was lost are left alone: they may be all that remains of it."""
        found = {}
        for file in self._folder.glob("oogway-*.zip"):
            with suppress(InvalidInputError):
                found[file] = backup.describe(file)
        return {file: manifest for file, manifest in found.items() if manifest.store == store}

    def _require_room(self, size: int) -> None:
        if (free := shutil.disk_usage(self._folder).free) < size + _SPARE_BYTES:
            raise UnavailableError(f"It would leave too little of the {free // 10**6:,} MB free.")

    @contextmanager
    def _alone(self) -> Iterator[None]:
        for folder in (self._folder.parent, self._folder):
            folder.mkdir(mode=0o700, exist_ok=True)
        (lock := self._folder / ".lock").touch(mode=0o600)
        with lock.open() as held:
            fcntl.flock(held, fcntl.LOCK_EX)
            for left in self._folder.glob(f"{backup.UNFINISHED}*"):
                shutil.rmtree(left)
            yield


def _worth_keeping(made: dict[Path, Manifest]) -> set[Path]:
    """The latest few, and the first of each of the latest months."""
    newest_first = sorted(made, key=lambda file: made[file].made_at, reverse=True)
    firsts = {f"{made[file].made_at:%Y-%m}": file for file in newest_first}
    return {*newest_first[:_NIGHTS], *list(firsts.values())[:_MONTHS]}
