import shutil
import stat
from types import SimpleNamespace

import pytest

from tests.support.backups import words_in


@pytest.fixture(autouse=True)
def _something_was_said(api):
    api.say("The code word is quillwort.", "I row.")


def test_one_is_made_each_night_when_nobody_chats_and_they_thin_out(calendar):
    assert calendar.passes(minutes=2, is_busy=True) == []
    (first,) = calendar.passes(minutes=2)
    assert stat.S_IMODE(first.stat().st_mode) == 0o600
    assert calendar.passes(hours=1) == [first]
    (calendar.folder / ".unfinished-by-a-kill").mkdir()
    for days in (14, 14, 14, 28, *[1] * 8):
        kept = calendar.passes(days=days)
    assert [file.name[12:17] for file in kept] == [
        *("02-03", "03-03", "04-01"),
        *(f"04-0{day}" for day in range(2, 9)),
    ]
    assert not list(calendar.folder.glob(".unfinished*"))


def test_without_room_none_is_made_and_none_is_lost(calendar, monkeypatch):
    before = calendar.passes(days=1)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**8))
        assert calendar.passes(days=1) == before
    assert "nightly backup failed. It would leave too little" in calendar.backups.problem
    assert len(calendar.passes(minutes=11)) == 2
    assert calendar.backups.problem is None


def test_those_of_a_database_that_was_lost_stay_and_lose_only_what_is_named(calendar, api, tables):
    (old,) = calendar.passes(days=1)
    tables.rows("UPDATE snapshots SET taken_at = now() WHERE kind = 'baseline'")
    api.post("erase", text="quillwort", confirm=True)
    for _ in range(8):
        kept = calendar.passes(days=31)
    assert kept[0] == old
    assert "I row." in words_in(old)
    assert "quillwort" not in words_in(old)
