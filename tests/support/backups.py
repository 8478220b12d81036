"""Nightly backups under a clock that the test moves, and a look into their files."""

import zipfile
from datetime import UTC, datetime, timedelta

from oogway.growth.nightly import last_nightfall
from oogway.transfer.nightly_backups import NightlyBackups


class Calendar:
    def __init__(self, database, parent):
        self.now = datetime(2026, 1, 20, 12, tzinfo=UTC)
        self.folder = parent / "nightly"
        self.backups = NightlyBackups(parent, database, lambda: self.now)

    def passes(self, is_busy=False, **time):
        self.now += timedelta(**time)
        self.backups.step(lambda now: last_nightfall(now, UTC), lambda: is_busy)
        return sorted(self.folder.glob("*.zip"))


def words_in(file, start=""):
    """Of the members whose names start so."""
    with zipfile.ZipFile(file) as archive:
        names = [name for name in archive.namelist() if name.startswith(start)]
        return "".join(archive.read(name).decode() for name in names)
