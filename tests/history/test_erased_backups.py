"""An erasure takes its words out of Oogway's own backups, and costs none of them."""

import errno
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from oogway.store import dumps, snapshots
from oogway.store.database import Database
from oogway.transfer import backup
from tests.formats.make import STORES
from tests.support import life
from tests.support.backups import Calendar, words_in
from tests.support.cli import Cli
from tests.support.cluster import ROLE, oldest_postgres
from tests.support.exports import chatgpt

# It dies as by a power cut, when the new file is half written.
KILLED = """
import os, sys
from oogway.cli.main import app
from oogway.store import dumps
dump = dumps.copy_out
dumps.copy_out = lambda at, table, *rest: os._exit(9) if table == "jobs" else dump(at, table, *rest)
app(sys.argv[1:])
"""


def ages(files):
    return [(f.name, f.stat().st_mtime, backup.describe(f).made_at) for f in files]


def holding(files, *words):
    return [word for file in files for word in words if word in words_in(file).lower()]


def test_after_each_kind_of_erasure_all_are_there_as_old_and_restore_to_their_day(
    calendar, api, ollama, cli, elsewhere, start_service
):
    life.live(api, ollama, cli)
    api.say("my old boss greta owes me money and i row on sundays", chat_id="rant")
    api.say("i vape", chat_id="habit")
    api.say("my pin hint is zebra", owner="bob")
    api.embedded()
    vectors = cli.tables.column(
        """SELECT embedding::text FROM vectors JOIN passages p ON p.id = passage_id
           WHERE p.text ~ 'greta|vape|zebra'"""
    )
    (monday,) = calendar.passes(days=1)
    assert len(holding([monday], *vectors)) == 3
    ollama.distiller.finds("i vape")
    api.say("i vape", chat_id="habit")
    vaping = next(proposal for proposal in api.proposals() if "vape" in proposal["text"])
    api.review(vaping, "accept")
    api.say("i hid the ring in the gazebo", chat_id="ring")
    api.say("i took up fencing")
    before = ages(files := calendar.passes(days=1))

    cli.run("erase", "--memory", "vape", "--owner", "ada", "--yes")
    assert holding(files, "vape") == []
    api.post("erase", text="never said at all", confirm=True)
    api.confirmed("/erase greta")
    api.command("/allow greta")
    api.post("erase", chat_id="ring", confirm=True)
    api.post("erase", owner="bob", everything=True, confirm=True)

    assert ages(calendar.passes(minutes=2)) == before
    assert calendar.backups.problem is None
    assert holding(files, "greta", "vape", "gazebo", "zebra", *vectors) == []
    for file, is_later in zip(files, (False, True), strict=True):
        elsewhere.run("restore", file, "--yes")
        elsewhere.run("verify")
        assert ("i took up fencing" in elsewhere.said()) == is_later
    with start_service(elsewhere.url) as there:
        assert there.memories() == life.MEMORIES
        there.embedded()
        assert "[erased] owes me money and i row" in there.found("sundays")[0]
    assert not elsewhere.tables.rows(
        "SELECT id FROM passages EXCEPT SELECT passage_id FROM vectors"
    )
    written = [file.stat().st_ino for file in files]
    assert [file.stat().st_ino for file in calendar.passes(minutes=2)] == written


def test_undoing_an_import_costs_none(calendar, cli, save):
    cli.take(save("a.json", chatgpt("a", "I keep bees.")))
    calendar.passes(days=1)
    cli.take(wrong := save("b.json", chatgpt("b", "I play the oboe.")))
    before = ages(files := calendar.passes(days=1))
    cli.run("imports", "undo", 2, "--yes")
    assert ages(calendar.passes(minutes=2)) == before
    assert holding(files, "bees", "oboe") == ["bees", "bees"]

    cli.take(wrong)
    files = calendar.passes(days=1)
    cli.run("erase", "bees", "--yes")
    assert holding(files, "bees", "oboe") == ["oboe"]


def test_a_kill_a_full_disk_or_a_damaged_neighbour_loses_none(calendar, cli, save, monkeypatch):
    def fill_up(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    cli.take(save("note.txt", "The code word is quillwort. I row."))
    calendar.passes(days=1)
    whole = {file: file.read_bytes() for file in calendar.passes(days=1)}
    environment = {name: value for name, value in cli.environment.items() if value}
    command = [sys.executable, "-c", KILLED, "erase", "quillwort", "--yes"]
    assert subprocess.run(command, env=environment, capture_output=True).returncode == 9
    assert list(calendar.folder.glob(".unfinished*"))
    for fault, said in [
        ((dumps, "copy_out", fill_up), "No space left"),
        ((shutil, "disk_usage", lambda _: SimpleNamespace(free=10**7)), "Free some space"),
    ]:
        with monkeypatch.context() as patch:
            patch.setattr(*fault)
            assert {file: file.read_bytes() for file in calendar.passes(minutes=11)} == whole
        assert "A backup still holds what was erased." in calendar.backups.problem
        assert said in calendar.backups.problem
    assert not list(calendar.folder.glob(".unfinished*"))

    damaged, good = whole
    damaged.write_bytes(whole[damaged][:-100])
    assert calendar.passes(minutes=11) == [damaged, good]
    assert f"{damaged} cannot be read. Delete it" in calendar.backups.problem
    assert holding([good], "quillwort", "i row") == ["i row"]


@pytest.fixture
def plain_role():
    """On PostgreSQL 16, with no right but to its schema and to what every role may do."""
    with oldest_postgres() as server:
        server.as_superuser("postgres", "CREATE DATABASE his")
        server.as_superuser(
            "his", f"ALTER ROLE {ROLE} NOCREATEDB; CREATE SCHEMA oogway AUTHORIZATION {ROLE}"
        )
        server.as_superuser("his", "CREATE TABLE public.turns AS SELECT 'his own canoe' AS text")
        yield server


def test_an_older_backup_is_reached_on_his_own_postgresql(plain_role, home, ollama):
    cli = Cli(home, plain_role.url("his"), ollama.url)
    released = STORES / "4-backup.zip"
    cli.run("restore", released)
    ada = ("--owner", "ada")
    with Database(cli.url) as database:
        with database.transaction() as connection:
            snapshots.record_baseline(connection, {}, {})
        calendar = Calendar(database, home / "backups")
        calendar.passes(days=1)
        shutil.copy(released, old := calendar.folder / "oogway-2025-01-01-030000.zip")
        plain_role.as_superuser("his", "REVOKE TEMPORARY ON DATABASE his FROM PUBLIC")
        assert "GRANT TEMPORARY ON DATABASE" in cli.run("erase", "canoe", "--yes", *ada)
        plain_role.as_superuser("his", f"GRANT TEMPORARY ON DATABASE his TO {ROLE}")
        live = cli.tables.dump()
        files = calendar.passes(minutes=2)
        assert holding(files, "a canoe", "\tcano\t", "bees") == ["bees", "bees"]
        assert cli.tables.dump() == live
    cli.run("restore", old, "--yes")
    cli.run("verify")
    assert all(memory in cli.run("memories", *ada) for memory in life.MEMORIES)
    assert plain_role.as_superuser("his", "TABLE public.turns") == [("his own canoe",)]
