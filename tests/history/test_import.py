"""`oogway import`, from the preview to the archive."""

import json
import os
import signal

import psycopg
import pytest

from oogway.launch.processes import free_port
from oogway.transfer import importer
from tests.service.test_redaction import EARLIER, store_as_before
from tests.support.api import prompt_of
from tests.support.exports import at, chatgpt, node, webui, webui_message
from tests.support.tools import eventually

KILN = ("My kiln fires to cone six.", "That suits stoneware.")
COPIED = "You said:\nMy kiln fires to cone six.\nChatGPT said:\nThat suits stoneware.\n"


def test_an_import_is_found_by_its_words_at_once_with_its_time_and_source(cli, save, api, ollama):
    ollama.down = True
    again = node("m0", "assistant", "That suits porcelain.", 5)
    cli.take(save("c.json", chatgpt("c", *KILN, nodes={"again": again}, current_node="m1")))
    assert [(t["id"], t["at"], t["model"], t["on_branch"]) for t in cli.tables.turns("c")] == [
        ("m0", at(0), None, True),
        ("again", at(5), "gpt-4o", False),
        ("m1", at(1), "gpt-4o", True),
    ]
    first = api.send("search", query="kiln").json()["items"][0]
    assert (first["text"], first["at"]) == (KILN[0], "2021-03-01T10:00:00Z")
    assert (first["imported_from"], first["chat_title"]) == ("chatgpt", "Chat c")
    assert cli.tables.rows("SELECT 1 FROM vectors") == []
    assert api.send("search", query="kiln", owner="bob").json()["items"] == []


def test_old_commands_do_not_run_secrets_are_redacted_and_nothing_awaits_review(
    cli, save, api, ollama
):
    ollama.distiller.finds("I keep bees")
    said = ("Remember that I keep bees.", "Noted.", "/forget bees", "Why?", "I keep bees.", "Oh.")
    secret = chatgpt("s", "My password is Tulip-99x!", "Tulip-99x! is weak.", title="Tulip-99x!")
    output = cli.take(save("c.json", chatgpt("c", *said), secret))
    assert "taken out of 2 messages" in output
    assert "Tulip" not in cli.tables.dump()
    assert cli.tables.texts("c") == list(said)
    assert (api.proposals(), api.memories(), ollama.sent("distil")) == ([], [], [])


def test_a_chat_that_was_redacted_by_earlier_rules_has_nothing_new(cli, save):
    file = save("c.json", chatgpt("c", *(said for said, _ in EARLIER)))
    cli.take(file)
    store_as_before(cli.tables)
    cli.take(file)
    assert cli.tables.texts("c") == [stored for _, stored in EARLIER]
    assert cli.tables.column("SELECT version FROM turn_versions") == [1] * len(EARLIER)


def test_a_preview_and_a_refusal_add_nothing(cli, save):
    cli.take(save("a.json", chatgpt("a", "Hello.")))
    file, before = save("b.json", chatgpt("a", "Hello."), chatgpt("b", *KILN)), cli.tables.dump()
    output = cli.run("import", file, "--preview")
    for words in ("2 messages in 1 ChatGPT chat", "on 1 March 2021", "Already here: 1 message"):
        assert words in output
    assert "Nothing was imported" in cli.refused("import", file, stdin="n\n")
    assert cli.tables.dump() == before
    assert "Imported 2 messages in 1 chat" in cli.run("import", file, stdin="y\n")


def test_a_second_run_adds_nothing_and_a_later_export_only_what_is_new(cli, save):
    first = save("first.json", chatgpt("c", KILN[0], "That suits"))
    cli.take(first)
    before = cli.tables.dump()
    assert "Nothing is new" in cli.take(first)
    assert cli.tables.dump() == before

    edited = node("root", "user", "My kiln fires to cone ten.", 9)
    later = save("later.json", chatgpt("c", *KILN, nodes={"e": edited}), chatgpt("d", "Hello."))
    assert "Imported 3 messages in 2 chats" in cli.take(later)
    assert "Nothing is new" in cli.take(first)
    assert [(t["text"], t["version"], t["on_branch"]) for t in cli.tables.turns("c")] == [
        (KILN[0], 1, False),
        (KILN[1], 2, False),
        ("My kiln fires to cone ten.", 1, True),
    ]
    cli.run("verify")


def test_text_files_are_known_again_when_renamed_continued_or_edited(cli, save, tmp_path):
    chat, note = save("in/chat.txt", COPIED), save("in/note.md", "The key is under the pot.")
    save("in/copy of chat.txt", COPIED.replace("\n", "\r\n\r\n"))
    assert "New for ada: 3 messages" in cli.take(tmp_path / "in")
    chat.rename(chat.with_name("renamed.txt"))
    note.rename(note := note.with_name("moved.md"))
    assert "Nothing is new" in cli.take(tmp_path / "in")
    note.rename(note := note.with_name("note.md"))
    note.write_text("The key is in the shed.")
    save("in/renamed.txt", f"{COPIED}You said:\nAnd porcelain?")
    assert "Imported 2 messages" in cli.take(tmp_path / "in")
    assert cli.said() == [*KILN, "The key is in the shed.", "And porcelain?"]


def test_an_unknown_date_and_speaker_stay_unknown_everywhere(cli, save, api):
    cli.take(save("note.txt", "The spare key went under the flowerpot yesterday."))
    context = api.type("Where is the spare key?")
    (source,) = context["sources"]
    assert (source["at"], source["role"]) == (None, "unknown")
    assert source["title"].startswith("Undated · A note said")
    assert "unknown date" in prompt_of(context)
    assert api.answer("Under the pot [1].")["sources"][0]["at"] is None
    shown = [prompt_of(context), api.command("/why"), listed := cli.run("chats", "list")]
    assert [text for text in shown if " 900" in text or "0900-" in text] == []
    assert listed.splitlines()[1].split()[1:3] == ["unknown", "1"]


def test_odd_file_names_and_characters_are_taken(cli, save, tmp_path):
    names = ["-rf [x] 100%.TXT", "résumé 🐢.md", "two\nlines.txt", os.fsdecode(b"caf\xe9.txt")]
    for number, name in enumerate(names):
        save(f"odd folder/{name}", f"Note {number}.")
    save("odd folder/c (1).JSON", json.dumps([chatgpt("c\0", "shelf\0 seven \ud83d\tback\\n")]))
    save("odd folder/photo.jpg", "x")
    output = cli.take(tmp_path / "odd folder")
    assert "Passed over 1 file" in output
    assert sorted(cli.said()) == [*(f"Note {n}." for n in range(4)), "shelf seven \ufffd\tback\\n"]
    assert "résumé 🐢" in cli.run("chats", "list")


def test_a_broken_conversation_is_named_and_bad_paths_are_explained(cli, save, tmp_path):
    output = cli.take(save("c.json", chatgpt("a", "Lost.", mapping=7), chatgpt("b", "Kept.")))
    assert "Skipped “Chat a”, conversation 1 of" in output
    assert "1 skipped" in output
    assert "Check the path" in cli.refused("import", tmp_path / "missing.zip")
    assert "no export of ChatGPT" in cli.refused("import", save("d.json", {"colour": "green"}))
    closed = f"127.0.0.1:{free_port()}"
    assert "No Open WebUI answers" in cli.refused("import", "--webui", closed)
    assert "Give either" in cli.refused("import")
    assert cli.said() == ["Kept."]


def test_open_webui_gives_no_commands_private_chats_or_copies_of_a_fork(cli, save, api):
    api.post("turns", chat_id="live", turns=[{"id": "m0", "role": "user", "text": "I row."}])
    fork = webui("fork", *KILN, "And raku?", meta={"forked_from": "c"})
    after = webui_message("m3", "user", "Thanks.", 4)
    cli.take(
        save(
            "chats.json",
            fork,
            webui("c", *KILN),
            webui("live", "I row.", "On a lake?"),
            webui("commands", "I knit.", "Good.", "/erase figs", "Figs?", messages={"z": after}),
            webui("private", "I hid the ring.", "Noted.", "/private", "This chat is private."),
        )
    )
    assert {id: cli.tables.texts(id) for id in ("fork", "live", "commands", "private")} == {
        "fork": ["And raku?"],
        "live": ["I row.", "On a lake?"],
        "commands": ["I knit.", "Good.", "Thanks."],
        "private": [],
    }
    assert cli.tables.turns("commands")[-1]["parent_id"] == "m1"


def test_of_an_admins_export_only_one_account_is_taken(cli, save):
    file = save("all.json", *(webui(id, f"I am {id}.", user_id=id) for id in ("eve", "bob")))
    refusal = cli.refused("import", file, "--owner", "ada", "--yes")
    assert "--account" in refusal
    assert "bob  1 chat" in refusal
    cli.take(file, "--account", "eve")
    assert cli.said() == ["I am eve."]


def test_open_webuis_own_memories_are_quotations_and_never_beliefs(cli, save):
    row = {"user_id": "ada", "created_at": 1614592800, "updated_at": 1614592800}
    typed = row | {"id": "1", "content": "I keep bees.", "meta": {"created_by": "manual"}}
    cli.take(save("memories.json", typed, row | {"id": "2", "content": "User is vegan."}))
    assert cli.tables.column("SELECT role FROM turns ORDER BY seq") == ["user", "unknown"]
    assert cli.tables.rows("SELECT 1 FROM ledger") == []


def test_what_was_erased_does_not_come_back(cli, save, tmp_path):
    save("in/c.json", chatgpt("a", "The gate code is quillwort-77."), chatgpt("b", "I owe Ivo."))
    save("in/chat.txt", COPIED)
    save("in/note.txt", "The diary is in the attic.")
    cli.take(tmp_path / "in")
    cli.run("erase", "quillwort-77", "--yes")
    for id in cli.tables.column("SELECT id FROM chats WHERE id <> 'a'"):
        cli.run("erase", "--chat", id, "--yes")
    save("in/d.json", chatgpt("d", "Quillwort 77 again.", title="quillwort-77"))
    save("in/chat.txt", f"{COPIED}You said:\nAnd porcelain?")
    (tmp_path / "in/note.txt").rename(tmp_path / "in/moved.txt")
    assert "private or erased: 3 chats" in cli.take(tmp_path / "in")
    assert cli.said() == ["The gate code is [erased].", "[erased] again."]
    assert "quillwort" not in cli.tables.dump().lower()


def test_a_killed_import_goes_on_under_its_number(cli, oogway, save, database_url):
    cli.take(save("first.json", chatgpt("first", "Hello.")))
    texts = [f"Line {n}." for n in range(importer._BATCH_MESSAGES)]
    file = save("c.json", chatgpt("long", *texts), chatgpt("last", *KILN))
    waits = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event = %s"
    with psycopg.connect(database_url) as obstacle:
        # Uncommitted, it holds the import up in the middle of its second batch.
        obstacle.execute("INSERT INTO oogway.chats VALUES ('ada', 'last', 'api')")
        running = oogway.start("import", file, "--yes")
        eventually(lambda: cli.tables.rows(waits, "transactionid"), seconds=120)
        running.stop(signal.SIGKILL)
        obstacle.rollback()
    assert cli.said() == ["Hello.", *texts]
    assert "unfinished" in cli.run("imports", "list")
    assert "Imported 2 messages" in cli.take(file)
    assert cli.said() == ["Hello.", *texts, *KILN]
    assert cli.tables.column("SELECT state FROM imports") == ["done", "done"]


@pytest.mark.parametrize("old_name", ["a-old.txt", "z-old.txt"])
def test_a_note_that_made_way_for_another_at_its_path_is_kept(cli, save, tmp_path, old_name):
    save("in/todo.txt", "Buy clay.")
    cli.take(tmp_path / "in")
    save(f"in/{old_name}", "Buy clay.")
    save("in/todo.txt", "Fire the kiln.")
    cli.take(tmp_path / "in")
    assert sorted(cli.said()) == ["Buy clay.", "Fire the kiln."]
    assert "Nothing is new" in cli.take(tmp_path / "in")


def test_a_note_can_go_back_and_the_same_words_on_another_day_are_another_note(cli, save):
    for locker in (12, 40, 12):
        cli.take(save("locker.txt", f"My locker is {locker}."))
    for day in ("2021-03-01", "2021-06-09"):
        cli.take(save(f"{day}.md", "Migraine today."))
    assert cli.said() == ["My locker is 12.", "Migraine today.", "Migraine today."]


def test_what_is_not_taken_is_said(cli, save, tmp_path):
    cli.take(note := save("diary.txt", "I met Quill."))
    assert "under another speaker" in cli.take(note, "--mine")
    cli.run("erase", "Quill", "--yes")
    assert "Not updated" not in cli.take(note)
    assert "were erased: diary." in cli.take(save("diary.txt", "I met Quill. I took up swimming."))
    save("in/conversations.json", chatgpt("a", "One."))
    save("in/user.json", "{}")
    save("in/Notes/kiln.md", "Fired it.")
    assert "Passed over 1 file beside an export" in cli.take(tmp_path / "in")
