import re

from oogway.cli.main import app
from oogway.launch.processes import free_port
from tests.support.command import Oogway


def test_the_help_leads_with_everyday_commands_and_gives_each_command_one_line(home):
    oogway = Oogway(home)
    oogway.environment["COLUMNS"] = "80"
    _, _options, *groups = oogway.run("--help").split("╭─ ")
    # A summary that wraps has a line that begins with no name.
    listed = [re.findall(r"^│ (\S*) +(.*?) *│$", group, re.MULTILINE) for group in groups]
    assert groups[0].startswith("Everyday")
    assert [name for name, _ in listed[0][:3]] == ["up", "status", "doctor"]
    assert max(map(len, listed)) < 10
    rows = [row for group in listed for row in group]
    registered = [one.name for one in (*app.registered_commands, *app.registered_groups)]
    assert sorted(name for name, _ in rows) == sorted(registered)
    assert all(summary.endswith(".") for _, summary in rows)


def test_the_identity_is_edited_in_versions_and_opens_the_prompt(api, oogway, tables, tmp_path):
    api.say("Hello.", owner_email="Ada@example.org")
    assert oogway.run("identity", "show").startswith("You are Oogway")
    (tmp_path / "me.txt").write_bytes("You are Oogway.\r\nAda keeps [bees].".encode("utf-16"))
    oogway.run("identity", "set", "--file", tmp_path / "me.txt", "--owner", "ada@example.org")
    oogway.environment["VISUAL"] = "sed -i s/bees/goats/"
    oogway.run("identity", "edit", "--reason", "The bees left.")
    system = api.ask("Hello")["messages"][0]["content"]
    assert system.startswith("You are Oogway.\nAda keeps [goats].")
    assert "goats" not in api.ask("Hello", owner="bob")["messages"][0]["content"]
    assert "Shorten it" in oogway.run("identity", "set", "word " * 500, expect=1)
    oogway.run("identity", "reset")
    history = oogway.run("identity", "history")
    assert all(text in history for text in ("[bees]", "The bees left.", "Version 3"))
    assert tables.column("SELECT version FROM ledger ORDER BY seq") == [1, 2, 3]


def test_an_unclear_owner_gets_the_list_of_known_ones(api, oogway):
    api.say("Hello.", owner="id-1", owner_name="Sam")
    api.say("Hello.", owner="id-2", owner_name="Sam")
    for choice in ([], ["--owner", "sam"], ["--owner", "nobody"]):
        output = oogway.run("identity", "show", *choice, expect=1)
        assert "id-1  Sam" in output
        assert "id-2  Sam" in output
    assert "a new one" in oogway.run("identity", "set", "Be kind.", "--owner", "nobody", "--yes")
    assert "nobody" in oogway.run("owners")


def test_settings_come_from_a_file_unless_the_environment_has_them(home, database_url):
    oogway = Oogway(home)
    file = home / "settings.env"
    file.write_text(f"\ufeff# mine\r\nexport OOGWAY_DATABASE_URL = '{database_url}'\r\n")
    assert "no owner yet" in oogway.run("owners")
    assert not (home / "postgres").exists()
    oogway.set(database_url=f"postgresql://me:tulips@127.0.0.1:{free_port()}/none")
    output = oogway.run("owners", expect=1)
    assert "OOGWAY_DATABASE_URL" in output
    assert "tulips" not in output
    file.write_text("OOGWAY_CHAT_MODLE=x")
    assert "OOGWAY_CHAT_MODEL" in oogway.run("owners", expect=1)


def test_doctor_names_a_remedy_for_each_missing_part(home, tmp_path):
    # An empty cache, because a private Ollama started from the shared one would count as working.
    lines = Oogway(home, cache=tmp_path / "empty").run("doctor", expect=1).splitlines()
    problems = [line for line in lines if line.startswith("PROBLEM")]
    assert len(problems) >= 6
    assert all("oogway up" in line for line in problems[-6:])
    assert not (home / "postgres").exists()


def test_a_wrong_address_for_open_webui_is_explained(oogway):
    assert "--webui" in oogway.run("install", "--webui", "not an address", expect=1)
    closed = f"127.0.0.1:{free_port()}"
    assert "No Open WebUI answers" in oogway.run("install", "--webui", closed, expect=1)
