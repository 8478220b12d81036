"""Files that are past a limit are named and skipped, and the rest comes in."""

import io
import json
import zipfile
from contextlib import ExitStack
from datetime import UTC

import pytest

from oogway.domain import limits
from oogway.transfer import sources
from oogway.transfer.feed import Feed, Reader
from tests.support.exports import as_json, chatgpt, zipped

GOOD = as_json(chatgpt("good", "I row.", "Fine."))


def read(path):
    with ExitStack() as closing:
        feed = Feed(sources.find(path, closing), Reader(UTC))
        return [one.id for one in feed.read(lambda *_: None)], list(map(str, feed.skipped))


@pytest.fixture
def small_allowance(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES_OF_ANY_ZIP", 1_000_000)


def test_a_zip_bomb_is_skipped_unread_and_a_large_export_is_not(tmp_path, small_allowance):
    inner = zipped(io.BytesIO(), {"a.txt": "a" * 900_000}).getvalue()
    zipped(tmp_path / "flat.zip", {"a.json": GOOD + " " * 2_000_000})
    zipped(tmp_path / "nested.zip", {f"{n}.zip": inner for n in range(3)})
    chats = [chatgpt(str(n), f"I row {n} miles.", "Fine.") for n in range(2000)]
    # A picture is never unpacked, whatever its size.
    zipped(tmp_path / "real.zip", {"a.json": as_json(*chats), "blank.bmp": bytes(9_000_000)})
    assert len(as_json(*chats)) > limits.UNPACKED_BYTES_OF_ANY_ZIP
    found, skipped = read(tmp_path)
    assert len(found) == 2000
    for name, said in zip(("flat", "nested"), skipped, strict=True):
        assert f"{name}.zip: it would unpack to" in said
        assert "250 times its packed size. If you trust it, unzip it" in said


def test_a_method_whose_size_cannot_be_held_to_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "odd.zip", "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a.json", GOOD)
    found, [said] = read(tmp_path)
    assert (found, "Unzip it" in said) == ([], True)


def test_a_backup_always_restores_but_not_a_bomb_in_its_shape(cli, tmp_path, small_allowance):
    cli.take(zipped(tmp_path / "chats.zip", {"a.json": GOOD}))
    # Nothing packs better than this.
    cli.tables.rows("UPDATE turn_versions SET text = repeat('a', 10000000) WHERE text = 'Fine.'")
    cli.run("backup", backup := tmp_path / "backup.zip")
    with zipfile.ZipFile(backup) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    said = cli.refused("restore", zipped(tmp_path / "bomb.zip", members), "--yes")
    assert "over the limit of 250 times its packed size" in said
    assert "Nothing was changed" in said
    cli.run("restore", backup, "--yes")
    assert list(map(len, cli.said())) == [6, 10_000_000]


@pytest.mark.parametrize(
    ("opening", "closing", "levels"), [("[", "]", 100), ("[", "]", 100_000), ('{"a":', "}", 5000)]
)
def test_a_conversation_nested_too_deeply_is_skipped(tmp_path, opening, closing, levels):
    deep = f'{{"mapping": {opening * levels}0{closing * levels}}}'
    (tmp_path / "a.json").write_text(f"[{deep},\n{GOOD[1:]}")
    found, [said] = read(tmp_path)
    assert found == ["good"]
    assert "conversation 1 of" in said
    assert "limit of 100 levels" in said


def test_a_conversation_too_large_to_hold_is_skipped(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CONVERSATION_CHARACTERS", 3_000_000)
    large, larger = (chatgpt(str(n), "a" * n * 1_000_000) for n in (2, 7))
    (tmp_path / "a.json").write_text(as_json(large, larger, *json.loads(GOOD)))
    found, [said] = read(tmp_path)
    assert found == ["2", "good"]
    assert "limit of 3 MB for one conversation" in said
