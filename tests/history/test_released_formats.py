"""What released versions wrote still opens. The files are never edited."""

import pytest

from tests.support import stores
from tests.support.life import MEMORIES
from tests.support.tools import ROOT

FORMATS = ROOT / "tests/formats"


def assert_whole(cli, api):
    assert api.memories() == MEMORIES
    assert len(api.get("memories", all=True)["items"]) == 4
    assert "I read the label" in cli.run("history", "pump")
    context = api.ask("Do I keep bees?")
    assert context["messages"][0]["content"].startswith("You are Oogway, a terse tortoise.")
    assert (MEMORIES[2], "linked") in [(s["text"], s["flag"]) for s in context["sources"]]
    assert "You said on 1 Feb 2026" in api.command("/why", "asking")
    assert cli.tables.texts("asking")[1].endswith("Mind the stings.")
    assert [p["text"] for p in api.get("proposals", all=True)["items"]].count("I own a canoe.") == 1
    assert "short answers" in api.post("tools/read_reflections", arguments={})["text"]
    assert "A surprise party?" in set(cli.said()) - set(api.found("surprise party"))
    api.say("It is quillwort-77.")
    assert cli.said()[-1] == "It is [erased]."
    assert "cano" in cli.tables.column("SELECT term FROM postings")
    cli.run("erase", "canoe", "--yes")
    assert "cano" not in cli.tables.column("SELECT term FROM postings")
    cli.run("verify")


def test_a_store_of_format_3_opens_whole(cli, start_service):
    stores.load(cli.tables, 3, FORMATS / "3.sql")
    with start_service() as api:
        assert_whole(cli, api)


@pytest.mark.parametrize(
    ("command", "file"), [("import", "4-export.jsonl"), ("restore", "4-backup.zip")]
)
def test_an_export_and_a_backup_of_format_4_open_whole(cli, start_service, command, file):
    cli.run(command, FORMATS / file, "--yes")
    with start_service() as api:
        assert_whole(cli, api)
        (note,) = api.ask("Where is the spare key?")["sources"]
        assert (note["text"], note["at"]) == ("The spare key is under the pot.", None)


def test_the_library_of_format_3_opens_whole(cli, start_service, ollama):
    stores.load(cli.tables, 3, FORMATS / "3-reference.sql")
    with start_service() as api:
        (source,) = api.ask("When do I drain the impeller?", reference=True)["sources"]
        assert source["title"].startswith("Reference · manual.md, Winter")
        assert not any("frost" in str(body) for body in ollama.sent("/api/embed"))
        ollama.down = True
        assert api.given("And the café guide?", reference=True) == [
            "# Pump manual\n\nA café guide."
        ]
    assert "general" in cli.run("reference", "list")
    cli.run("reference", "remove", "/manuals")
    assert cli.tables.column("SELECT term FROM reference_terms") == []
