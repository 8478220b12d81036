"""The backups that Oogway makes by itself: one a night, thinned out with age.

They are Oogway's own copies, as are those that a restore makes first, so an erasure reaches them.
"""

import fcntl
import logging
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path

from oogway.domain.errors import InvalidInputError, OogwayError, UnavailableError
from oogway.domain.pause import Pause
from oogway.language.files import Report
from oogway.store import dumps, owners, tombstones
from oogway.store.database import Connection, Database
from oogway.transfer import backup, drafts
from oogway.transfer.backup import Manifest
from oogway.transfer.sources import UNREADABLE

_NIGHTS, _MONTHS = 7, 3
# A longer time without a backup may be a clock that ran ahead.
_LEAP = timedelta(days=60)
_BETWEEN_LOOKS = timedelta(minutes=1)
_AFTER_FAILURE = timedelta(minutes=10)
# What a backup must leave free, so that it is never what stops a turn from being saved.
_SPARE_BYTES = 500 * 10**6
# Less, since purging one gives the room back.
_SPARE_WHILE_PURGING = 50 * 10**6

log = logging.getLogger(__name__)


class NightlyBackups:
    """The keeper of the folder of nightly backups: it adds, thins and purges them."""

    def __init__(
        self,
        parent: Path,
        database: Database,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self.problem: str | None = None
        self._folder, self._database, self._clock = parent / "nightly", database, clock
        self._pause = Pause(clock(), _BETWEEN_LOOKS)

    def step(self, nightfall: Callable[[datetime], datetime], is_busy: Callable[[], bool]) -> int:
        """Do what is due. It gives 0, since it leaves nothing that could be done straight away."""
        if self._pause.is_over(now := self._clock()) and not is_busy():
            self.renew(nightfall(now), is_busy)
            self._pause = Pause(now, _AFTER_FAILURE if self.problem else _BETWEEN_LOOKS)
        return 0

    def renew(
        self,
        since: datetime | None = None,
        is_busy: Callable[[], bool] = lambda: False,
        report: Report = lambda *_: None,
    ) -> None:
        """Make one if there is none since then, and take what was erased out of all."""
        problems: list[str] = []
        failed = "The nightly backup failed. {} The older ones stay."
        with _noted(problems, failed, self._folder), self._alone():
            if since:
                with _noted(problems, failed, self._folder):
                    self._add_if_due(since)
            self._purge(problems, is_busy, report)
        self.problem = f"{problems[0]} The service tries again by itself." if problems else None

    def has_any(self) -> bool:
        folders = (self._folder, self._folder.parent)
        return bool(self._own()) or any(any(f.glob(f"{drafts.UNFINISHED}*")) for f in folders)

    def last_made(self, connection: Connection) -> datetime | None:
        made = self._of_store(tombstones.store_id(connection)).values()
        return max((at for at in made if at <= self._clock()), default=None)

    def _add_if_due(self, since: datetime) -> None:
        with dumps.whole_snapshot(self._database) as connection:
            made, now = self._of_store(tombstones.store_id(connection)), self._clock()
            # One from the future was made while the clock was wrong.
            is_due = not any(since <= at <= now for at in made.values())
            if is_due and owners.with_aliases(connection):
                self._require_room(max((f.stat().st_size for f in made), default=0) + _SPARE_BYTES)
                file = self._folder / f"oogway-{now.astimezone():%Y-%m-%d-%H%M%S}.zip"
                made[file] = backup.back_up(connection, file, lambda *_: None, now).made_at
        # Those from the future are thinned apart, or they would crowd out each new one.
        ahead = {file: at for file, at in made.items() if at > now}
        past = {file: at for file, at in made.items() if at <= now}
        for file in made.keys() - _worth_keeping(past) - _worth_keeping(ahead):
            file.unlink(missing_ok=True)

    def _purge(self, problems: list[str], is_busy: Callable[[], bool], report: Report) -> None:
        readable = _manifests(files := self._own())
        with dumps.whole_snapshot(self._database) as connection:
            names = set(tombstones.names(connection))
            clean = {file for file, manifest in readable.items() if names <= set(manifest.erasures)}
            if not (names and (stale := [file for file in files if file not in clean])):
                return
            gone = tombstones.read(connection)
        for done, file in enumerate(stale):
            if is_busy():
                return
            report(done, len(stale))
            with _noted(problems, "A backup still holds what was erased. {}", file):
                self._require_room(backup.room_to_purge(file) + _SPARE_WHILE_PURGING)
                backup.purge(self._database, file, gone)

    def _own(self) -> list[Path]:
        safety_copies = self._folder.parent.glob(f"{backup.SAFETY_COPY}-*.zip")
        return sorted([*self._folder.glob("oogway-*.zip"), *safety_copies])

    def _of_store(self, store: str | None) -> dict[Path, datetime]:
        """Those of a database that was lost are never thinned: they may be all that is left."""
        found = _manifests(list(self._folder.glob("oogway-*.zip")))
        return {file: one.made_at for file, one in found.items() if one.store == store}

    def _require_room(self, size: int) -> None:
        if (free := shutil.disk_usage(self._folder).free) < size:
            raise UnavailableError(
                f"It would leave too little of the {free // 10**6:,} MB free in {self._folder}. "
                "Free some space."
            )

    @contextmanager
    def _alone(self) -> Iterator[None]:
        for folder in (self._folder.parent, self._folder):
            folder.mkdir(mode=0o700, exist_ok=True)
        (lock := self._folder / ".lock").touch(mode=0o600)
        with lock.open() as held:
            fcntl.flock(held, fcntl.LOCK_EX)
            for folder in (self._folder.parent, self._folder):
                drafts.clear(folder, drafts.UNFINISHED)
            yield


@contextmanager
def _noted(problems: list[str], wording: str, path: Path) -> Iterator[None]:
    """A failure is added to the problems, so that one bad file does not stop the work on others."""
    try:
        yield
    except Exception as error:
        if isinstance(error, OSError) and error.strerror:
            cause = f"{error.strerror}. Check the disk and {path}."
        elif isinstance(error, (InvalidInputError, *UNREADABLE)):
            cause = f"{path} cannot be read. Delete it, or move it elsewhere."
        elif isinstance(error, OogwayError):
            cause = str(error)
        else:
            log.exception("The work on a backup failed")
            cause = f"{type(error).__name__} in {path}. See oogway.log."
        problems.append(wording.format(cause))


def _manifests(files: list[Path]) -> dict[Path, Manifest]:
    found = {}
    for file in files:
        with suppress(InvalidInputError):
            found[file] = backup.describe(file)
    return found


def _worth_keeping(made: dict[Path, datetime]) -> set[Path]:
    """The latest few, and the first of each of the latest months. Soon after a leap, all."""
    newest_first = sorted(made, key=made.__getitem__, reverse=True)
    if any(made[a] - made[b] > _LEAP for a, b in pairwise(newest_first[:_NIGHTS])):
        return set(made)
    firsts = {f"{made[file]:%Y-%m}": file for file in newest_first}
    return {*newest_first[:_NIGHTS], *list(firsts.values())[:_MONTHS]}
