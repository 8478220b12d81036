from datetime import UTC, datetime, timedelta

from oogway.growth.nightly import NightlyWork
from oogway.store.database import Database
from oogway.transfer.nightly_backups import NightlyBackups
from tests.support.backups import words_in

FOUR_YEARS = 1461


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


def test_backups_go_on_and_lose_erased_words_when_the_clock_jumps_on_and_back(
    calendar, api, monkeypatch
):
    monkeypatch.setattr("oogway.transfer.nightly_backups._NIGHTS", 3)
    monkeypatch.setattr("oogway.transfer.nightly_backups._MONTHS", 1)
    api.say("The code word is quillwort.")
    for _ in range(3):
        before = calendar.passes(days=1)
    calendar.passes(days=FOUR_YEARS)
    *still_there, ahead = calendar.passes(days=-FOUR_YEARS)
    assert still_there == before

    api.post("erase", text="quillwort", confirm=True)
    *_, todays, last = files = calendar.passes(days=1)
    assert (todays.name[7:17], last) == ("2026-01-24", ahead)
    assert not any("quillwort" in words_in(file) for file in files)


def test_the_nights_work_and_the_jobs_go_on_after_such_a_jump(database_url, tables):
    now, done = datetime(2026, 3, 1, 12, tzinfo=UTC), []
    tables.rows("INSERT INTO owners (id, created_at) VALUES ('ada', %s)", now)
    tables.rows(
        """INSERT INTO jobs (kind, owner, subject, attempts, run_after) VALUES
           ('embed', 'ada', 1, 0, now() + '3 hours'), ('distil', 'ada', 2, 3, now() + '4 years'),
           ('distil', 'ada', 3, 9, now() + '3 hours')"""
    )
    with Database(database_url) as database:
        tasks = {"tidying": lambda _: done.append(now.date().isoformat())}
        work = NightlyWork(database, tasks, lambda: False, lambda: now)
        for days in (FOUR_YEARS, -FOUR_YEARS, 0.1, 1):
            now += timedelta(days=days)
            work.step()
    measured = tables.column("SELECT taken_at::date::text FROM snapshots ORDER BY id")
    assert done == measured == ["2030-03-01", "2026-03-01", "2026-03-02"]
    assert tables.column("SELECT subject FROM jobs WHERE run_after <= now() ORDER BY 1") == [1, 2]
