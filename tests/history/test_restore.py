"""A restore beside other work, and what it must not bring back."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count

from oogway.store import dumps, snapshots
from oogway.store.database import Database
from oogway.transfer import backup
from tests.support.api import Api, turn
from tests.support.backups import words_in
from tests.support.exports import chatgpt
from tests.support.standin import vector_of
from tests.support.tools import eventually

WAITING = """SELECT count(*) FROM pg_stat_activity
             WHERE datname = current_database() AND wait_event_type = 'Lock'"""


@contextmanager
def restoring(url, file):
    """It has emptied and filled the tables, and commits when the block ends."""
    with Database(url) as database, database.transaction() as connection:
        backup.restore(connection, file, lambda *_: None)
        yield


def as_a_new_store(cli):
    with Database(cli.url) as database, database.transaction() as connection:
        snapshots.record_baseline(connection, {}, {})


def test_a_backup_and_an_export_wait_for_a_restore(cli, oogway, save, tmp_path):
    cli.take(save("a.json", chatgpt("a", "I keep bees.")))
    cli.run("backup", mine := tmp_path / "mine.zip")
    commands = [("backup", mine), ("export", "--out", tmp_path / "out")]
    with ThreadPoolExecutor() as threads:
        with restoring(cli.url, mine):
            begun = [threads.submit(oogway.run, *map(str, command)) for command in commands]
            eventually(lambda: cli.tables.column(WAITING) == [2])
        assert all("1 message in 1 chat" in command.result() for command in begun)
    assert "I keep bees." in words_in(mine)
    assert "I keep bees." in (tmp_path / "out/oogway.jsonl").read_text()


def test_chats_go_on_while_a_restore_waits_for_a_backup(cli, api, tmp_path):
    api.say("I row.")
    cli.run("backup", mine := tmp_path / "mine.zip")

    def restore():
        with restoring(cli.url, mine):
            pass

    with Database(cli.url) as database, ThreadPoolExecutor() as threads:
        with dumps.whole_snapshot(database) as connection:
            snapshots.counts(connection)
            restored = threads.submit(restore)
            eventually(lambda: cli.tables.column(WAITING) == [1])
            api.say("I sail.")
        restored.result()


def test_a_new_database_does_not_overwrite_the_backup_of_the_old(cli, elsewhere, save, tmp_path):
    as_a_new_store(cli)
    cli.take(save("a.json", chatgpt("a", "I keep bees.", "Good.", "I row.")))
    cli.run("backup", mine := tmp_path / "mine.zip")
    assert "Give a new name" in elsewhere.refused("backup", mine)
    elsewhere.take(save("note.txt", "Hello again."))
    assert "Give a new name" in elsewhere.refused("backup", mine)
    assert "bees" in words_in(mine)
    cli.run("erase", "--everything", "--yes")
    cli.run("backup", mine)
    assert "bees" not in words_in(mine)


def test_each_turn_that_was_acknowledged_is_in_the_store_or_in_the_safety_copy(
    cli, start_service, tmp_path
):
    acknowledged, stop = [], threading.Event()

    def chat(api):
        for number in count():
            text = f"note {api.owner} {number}."
            if api.send("turns", chat_id="c", turns=[turn(number, text)]).is_success:
                acknowledged.append(text)
            if stop.is_set():
                return

    with start_service() as one, start_service() as other, ThreadPoolExecutor() as threads:
        one.say("I row.")
        cli.run("backup", mine := tmp_path / "mine.zip")
        chatting = [threads.submit(chat, api) for api in (one, Api(other.url, owner="bob"))]
        try:
            eventually(lambda: acknowledged)
            cli.run("restore", mine, "--yes")
            so_far = len(acknowledged)
            eventually(lambda: len(acknowledged) > so_far + 2)
        finally:
            stop.set()
        for thread in chatting:
            thread.result()
    (safety_copy,) = (cli.home / "backups").glob("before-restore-*")
    kept = words_in(safety_copy) + str(cli.said())
    assert [text for text in acknowledged if text not in kept] == []


def test_a_restore_does_not_wait_for_a_message_that_is_being_read(api, ollama, database_url):
    is_reading, go_on = threading.Event(), threading.Event()

    def slowly(text):
        if text == "query: i keep bees":
            is_reading.set()
            go_on.wait(30)
        return vector_of(text)

    ollama.vector_of = slowly
    api.post("turns", chat_id="c", turns=[turn(1, "i keep bees")])
    try:
        assert is_reading.wait(30)
        with Database(database_url) as database, database.transaction() as connection:
            connection.execute("SET LOCAL lock_timeout = '10s'")
            dumps.lock_for_restore(connection)
    finally:
        go_on.set()


def test_what_was_erased_or_revoked_since_stays_so_through_any_restores(cli, api, tmp_path):
    api.say("i row", chat_id="boat")
    cli.run("backup", first := tmp_path / "first.zip")
    api.say("my old boss greta was unkind", chat_id="work")
    api.say("i hid the ring in the gazebo", chat_id="ring")
    api.say("my pin hint is zebra", owner="bob", owner_name="Bob Zebra")
    api.type("remember that i vape", chat_id="habit")
    api.remember("i keep bees")
    leaked = Api(api.url, cli.run("token", "create").strip())
    cli.run("export", "--owner", "ada", "--out", out := tmp_path / "out")
    cli.run("backup", second := tmp_path / "second.zip")
    rotated = Api(api.url, cli.run("token", "rotate", 1).strip())
    for what in (["greta"], ["--chat", "ring"], ["--memory", "vape"]):
        cli.run("erase", *what, "--owner", "ada", "--yes")
    cli.run("erase", "--everything", "--owner", "bob", "--yes")

    assert "Left out" not in cli.run("restore", first, "--yes")
    said = cli.run("restore", second, "--yes")

    assert "Left out, because you have erased or revoked it since" in said
    assert all(
        amount in said for amount in ("1 token", "1 memory", "2 chats", "words in 2 messages")
    )
    assert leaked.send("search", query="row").status_code == 401
    assert rotated.found("row")[0] == "i row"
    cli.take(out)
    api.say("greta again", chat_id="work")
    api.say("the gazebo again", chat_id="ring")
    assert [w for w in ("greta", "gazebo", "zebra", "vape") if cli.tables.holding(w)] == []
    assert api.memories() == ["i keep bees"]
    cli.run("verify")

    cli.run("erase", "bees", "--owner", "ada", "--yes")
    safety_copies = list(map(words_in, (cli.home / "backups").glob("before-restore-*")))
    assert [("i row" in text, "bees" in text) for text in safety_copies] == [(True, False)] * 2
    assert "bees" in words_in(second)


def test_emptying_a_new_store_does_not_empty_the_old_ones_backups(calendar, cli, elsewhere, save):
    cli.take(save("a.json", chatgpt("a", "I keep bees, says Greta. Quillwort.")))
    cli.run("erase", "quillwort", "--yes")
    (old,) = calendar.passes(days=1)
    as_a_new_store(elsewhere)
    elsewhere.take(save("note.txt", "Just trying it."))
    for what in ("greta", "--everything"):
        elsewhere.run("erase", what, "--yes")

    for _ in range(2):
        elsewhere.run("restore", old, "--yes")
        elsewhere.run("erase", "nothing", "--yes")
        assert elsewhere.said() == ["I keep bees, says [erased]. [erased]."]
    elsewhere.run("verify")


def test_another_stores_erasure_of_everything_in_an_export_empties_no_backup(
    calendar, cli, elsewhere, save, tmp_path
):
    cli.take(save("a.json", chatgpt("a", "I keep bees.")))
    (file,) = calendar.passes(days=1)
    elsewhere.take(save("note.txt", "Just trying it."))
    elsewhere.run("erase", "--everything", "--yes")
    elsewhere.take(save("b.json", chatgpt("b", "I row.")))
    elsewhere.run("export", "--out", out := tmp_path / "out")
    cli.take(out)
    calendar.passes(minutes=2)
    cli.run("restore", file, "--yes")
    assert cli.said() == ["I keep bees."]


def test_an_answer_that_was_under_way_is_saved_after_it(cli, api, tmp_path):
    api.say("I row.")
    cli.run("backup", mine := tmp_path / "mine.zip")
    api.type("what should i cook")
    cli.run("restore", mine, "--yes")
    api.answer("Soup.")
    assert cli.said() == ["I row.", "Soup."]


def test_a_chat_that_is_private_now_stays_private(cli, api, tmp_path):
    api.type("I keep bees.", chat_id="hive")
    cli.run("backup", mine := tmp_path / "mine.zip")
    api.command("/private", chat_id="hive")
    api.command("/private", chat_id="newer")
    cli.run("restore", mine, "--yes")
    api.type("I keep bees on the roof.", chat_id="newer")
    assert api.found("bees") == []
    api.command("/private off", chat_id="hive")
    assert api.found("bees") == ["I keep bees."]
    cli.run("verify")
