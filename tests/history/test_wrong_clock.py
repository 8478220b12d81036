from datetime import UTC, datetime, timedelta

from oogway.store.database import Database
from oogway.transfer.nightly_backups import NightlyBackups


def test_a_clock_that_was_set_back_costs_no_nightly_backup(cli, save, database_url, tmp_path):
    cli.take(save("note.txt", "I row."))
    now = datetime(2026, 1, 1, 12, tzinfo=UTC)

    def renewed(backups):
        backups.renew(since=now - timedelta(hours=1))
        return set((tmp_path / "nightly").glob("*.zip"))

    with Database(database_url) as database:
        backups = NightlyBackups(tmp_path, database, lambda: now)
        for _ in range(8):
            now += timedelta(days=30)
            later = renewed(backups)
        now = datetime(2020, 1, 1, 12, tzinfo=UTC)
        with_todays = renewed(backups)

        assert later < with_todays == renewed(backups)
