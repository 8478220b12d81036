"""`oogway backup` and `oogway restore`."""

import errno
import tempfile
import zipfile

from tests.support import life
from tests.support.exports import chatgpt, zipped


def of_memory(cli):
    rows = cli.tables.dump(but=["migrations", "spaces", "jobs", "statements", "portraits"])
    # A restore has everything read anew.
    jobs = cli.tables.rows(
        "SELECT kind, owner, subject FROM jobs WHERE kind NOT IN ('read_past', 'cue') ORDER BY id"
    )
    return [row for row in rows.splitlines() if not row.startswith("reference_")], jobs


def test_a_backup_restores_every_row_of_every_owner_to_an_empty_store(
    cli, elsewhere, ollama, start_service, save, tmp_path
):
    with start_service() as api:
        api.say("My boat\tis called \\N Pebble.\r\n\\.\n", owner="bob")
        life.live(api, ollama, cli)
    cli.take(save("note.txt", "The key is under the pot."))
    cli.run("token", "create")
    file = tmp_path / "memory.zip"
    assert "4 memories" in cli.run("backup", file)
    assert file.stat().st_mode & 0o077 == 0
    elsewhere.run("restore", file)
    assert of_memory(elsewhere) == of_memory(cli)
    with start_service(elsewhere.url) as there:
        there.say("I row on Sundays.")
        assert there.given("Do I row on Sundays?") == ["I row on Sundays."]
        assert there.memories() == life.MEMORIES
    elsewhere.run("token", "create")
    elsewhere.run("verify")


def test_restoring_asks_saves_the_present_and_leaves_the_library(cli, api, save, tmp_path):
    api.remember("I keep bees.")
    cli.run("reference", "add", save("pumps.txt", "Diaphragm pumps prime themselves."))
    api.embedded()
    cli.run("backup")
    (earlier,) = (cli.home / "backups").iterdir()
    with zipfile.ZipFile(earlier) as archive:
        assert not any(b"iaphragm" in archive.read(name) for name in archive.namelist())
    api.remember("I play the oboe.")
    cli.run("reference", "add", save("kilns.txt", "Stoneware matures at cone six."))
    api.embedded()

    assert "Nothing was changed" in cli.refused("restore", earlier, stdin="\n")
    assert api.memories() == ["I keep bees.", "I play the oboe."]
    cli.run("restore", earlier, stdin="y\n")
    assert api.memories() == ["I keep bees."]
    assert "cone six" in str(api.given("When does stoneware mature?", reference=True))
    cli.run("restore", *(cli.home / "backups").glob("before-restore-*"), "--yes")
    assert api.given("Do I play the oboe?") == ["I play the oboe."]


def test_a_damaged_backup_loses_nothing(cli, save, tmp_path):
    cli.take(save("a.json", chatgpt("a", "I keep bees.")))
    cli.run("backup", file := tmp_path / "memory.zip")
    cli.take(save("b.json", chatgpt("b", "I play the oboe.")))
    whole, before = file.read_bytes(), cli.tables.dump()
    with zipfile.ZipFile(file) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
        middle = archive.getinfo("postings.tsv").header_offset - 5
    newer = parts["oogway-backup.json"].replace(b'"format": ', b'"format": 9')
    for reason, content in [
        ("damaged", whole[:-100]),
        ("damaged", whole[:middle] + bytes([whole[middle] ^ 0xFF]) + whole[middle + 1 :]),
        ("damaged", zipped(file, parts | {"passages.tsv": "a\tb\n"}).read_bytes()),
        ("Update Oogway", zipped(file, parts | {"oogway-backup.json": newer}).read_bytes()),
    ]:
        file.write_bytes(content)
        assert reason in cli.refused("restore", file, "--yes")
        assert cli.tables.dump() == before
    assert "oogway restore" in cli.refused("import", file, "--yes")
    assert "no such file" in cli.refused("restore", tmp_path / "missing.zip")
    assert "it is a folder" in cli.refused("restore", tmp_path)
    assert "Give a new name" in cli.refused("backup", tmp_path / "a.json")


def test_a_backup_to_a_disk_that_is_not_there_is_refused(cli, tmp_path):
    for target in (tmp_path / "usb", tmp_path / "usb" / "mine.zip"):
        assert f"no folder {tmp_path / 'usb'}." in cli.refused("backup", target)
    assert not (tmp_path / "usb").exists()


def test_a_folder_that_takes_no_backup_is_named(cli, tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Permission denied", tmp_path / ".unfinished-x")

    cli.run("backup", tmp_path)
    # Root may write anywhere.
    monkeypatch.setattr(tempfile, "mkdtemp", refuse)
    assert f"to {tmp_path}: Permission denied." in cli.refused("backup", tmp_path)
