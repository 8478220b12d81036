"""What is deleted, saved late or erased, between Open WebUI's copy and the archive."""

import json
import signal
import sqlite3
from contextlib import closing, contextmanager

import httpx
from playwright.sync_api import expect

from oogway.store import owners
from oogway.store.database import Database
from tests.browser.conftest import FILTERED
from tests.browser.test_archive import edit
from tests.support.tools import eventually


def webui_database(world):
    path = world.settings.home / "open-webui" / "webui.db"
    return closing(sqlite3.connect(path, timeout=30, isolation_level=None))


def tables_with(world, word):
    with webui_database(world) as database:
        names = [
            n for (n,) in database.execute("SELECT name FROM sqlite_master WHERE type='table'")
        ]
        rows = {name: database.execute(f'SELECT * FROM "{name}"').fetchall() for name in names}
    return {name for name in names if word in str(rows[name]).lower()}


@contextmanager
def unwritable(world, chat_id):
    with webui_database(world) as database:
        database.execute(
            f"""CREATE TRIGGER unwritable BEFORE UPDATE ON chat WHEN old.id = '{chat_id}'
                BEGIN SELECT RAISE(FAIL, 'the disk is full'); END"""
        )
        try:
            yield
        finally:
            database.execute("DROP TRIGGER unwritable")


def new_chat(api, text):
    message = {"id": "m", "role": "user", "content": text, "timestamp": 1_700_000_000}
    history = {"currentId": "m", "messages": {"m": message}}
    return api.post("/api/v1/chats/new", {"chat": {"title": "Old", "history": history}})["id"]


def saved(api, chat_id):
    return api.get(f"/api/v1/chats/{chat_id}")["chat"]


def test_a_deleted_message_leaves_recall_and_a_copy_of_an_answer_enters_it(tab, world):
    api = world.api(tab)
    tab.new_chat()
    tab.say("name a fish")
    edit(tab, tab.answer, "A zander.", "Save As Copy")
    eventually(lambda: "A zander." in api.found("zander"))
    tab.say("remember that my sister is in rehab")
    before = saved(tab.api, tab.chat_id)
    message = tab.page.locator(".user-message").last
    message.hover()
    message.get_by_label("Delete").click()
    tab.page.get_by_role("dialog").get_by_role("button", name="Confirm").click()
    expect(tab.toast("has also forgotten")).to_contain_text("my sister is in rehab")
    tab.shoot("deleted-message")
    assert "rehab" not in str(api.found("sister rehab"))
    assert "A zander." in api.found("zander")

    tab.api.post(f"/api/v1/chats/{tab.chat_id}", {"chat": {"history": before["history"]}})
    eventually(lambda: "my sister is in rehab" in api.found("sister rehab"))
    expect(tab.say("/private")).to_contain_text("stays in memory")
    tab.shoot("private")
    tab.take_offer("/forget")
    assert "rehab" not in str(api.found("sister rehab"))


def test_a_temporary_chat_that_is_saved_is_archived_without_its_commands(tab, world):
    api = world.api(tab)
    api.say("I keep bees.", chat_id="bees")
    tab.new_chat(FILTERED, temporary=True)
    for text in ("/erase confirm", "do i keep bees"):
        tab.say(text)
    untouched = new_chat(tab.api, "I never met Oogway.")
    tab.page.locator("#save-temporary-chat-button").click()
    chat_id = tab.chat_id
    eventually(lambda: world.tables.turns(chat_id) and not world.waiting())
    assert world.tables.texts(chat_id) == ["do i keep bees", "I recall: I keep bees. [1]"]
    assert world.tables.texts(untouched) == []
    api.command("/private", "bees")
    assert "I recall" not in str(api.found("bees"))


def test_an_exchange_over_the_api_in_an_outage_is_saved_later_and_he_is_told(account, world):
    world.service.stop(signal.SIGKILL)
    for stream, text in enumerate(("i grow figs", "i grow quinces", "/erase figs")):
        response = httpx.post(
            f"{world.admin.url}/api/chat/completions",
            json={"model": "oogway", "messages": [{"role": "user", "content": text}]}
            | {"stream": bool(stream)},
            headers={"Authorization": f"Bearer {account['token']}"},
            timeout=60,
        )
        assert ("Nothing was erased" if "/" in text else "will be saved later") in response.text
    world.serve()
    eventually(lambda: not world.waiting())
    texts = world.tables.column("SELECT text FROM turn_versions WHERE owner = %s", account["id"])
    assert sorted(texts) == ["Noted.", "Noted.", "i grow figs", "i grow quinces"]


def test_an_erasure_reaches_every_copy_of_his_chats_and_stays_there(tab, world, model):
    word = f"zinnwald{model}"
    theirs = new_chat(world.admin, "Somebody else knows marrowfat.")
    world.ollama.script = lambda _: [{"thinking": f"He said {word}."}, f"So {word} it is [1] [7]."]
    tab.new_chat(model)
    tab.say(f"my gate code is {word} and my shed is green")
    told = tab.chat_id
    tab.api.post(f"/api/v1/chats/{told}/share")
    tab.api.post(f"/api/v1/chats/{told}/tags", {"name": word})
    stale = saved(tab.api, told)
    thumb = {"type": "rating", "data": {"rating": 1}, "snapshot": {"chat": {"chat": stale}}}
    meta = {"chat_id": told, "message_id": stale["history"]["currentId"]}
    tab.api.post("/api/v1/evaluations/feedback", thumb | {"meta": meta})
    tab.new_chat(model)
    tab.say("whats my gate code")
    assert tables_with(world, word) >= {"chat", "chat_message", "shared_chat", "feedback", "tag"}

    world.ollama.script = lambda _: ["Noted."]
    expect(tab.say(f"/erase {word}")).to_contain_text("Open WebUI's own copy")
    expect(tab.take_offer("/erase confirm")).to_contain_text("2 chats changed")
    expect(tab.page.locator("#messages-container")).not_to_contain_text(word)
    tab.shoot(f"erased-copy-{model}")
    assert tables_with(world, word) == set()
    assert "my gate code is [erased] and my shed is green" in json.dumps(saved(tab.api, told))
    # The open tab saves what it holds, and then one that heard nothing does.
    with tab.page.expect_response(f"**/chats/{tab.chat_id}") as written:
        edit(tab, tab.answer, "Fine.", "Save")
    assert word not in written.value.request.post_data
    tab.api.post(f"/api/v1/chats/{told}", {"chat": {"history": stale["history"]}})
    eventually(lambda: not tables_with(world, word))
    assert not world.tables.holding(word)

    tab.say("/erase marrowfat")
    tab.take_offer("/erase confirm")
    assert "marrowfat" in json.dumps(saved(world.admin, theirs))


def test_a_copy_that_cannot_be_erased_is_admitted_and_erased_later(tab, world):
    plain = new_chat(tab.api, "No memory ever saw this.")
    tab.new_chat()
    tab.say("i hid the ring in the kilnhouse")
    told = tab.chat_id
    tab.new_chat()
    tab.say("/erase everything")
    with unwritable(world, told):
        reply = tab.take_offer("/erase confirm")
        expect(reply).to_contain_text("own copy is not erased yet")
        expect(reply).not_to_contain_text("gone from")
        expect(tab.say("hello")).to_contain_text("still holds what you erased")
        tab.shoot("copy-not-erased")
        world.service.stop(signal.SIGKILL)
        assert "kilnhouse" not in "".join(ticket.read_text() for ticket in world.waiting())
    assert tables_with(world, "kilnhouse")
    world.serve()
    eventually(lambda: not world.waiting())
    assert tables_with(world, "kilnhouse") == set()
    assert "No memory ever saw this." in json.dumps(saved(tab.api, plain))
    assert "hello" in json.dumps(saved(tab.api, tab.chat_id))


def test_an_erasure_whose_end_was_not_heard_is_not_denied(tab, world):
    world.api(tab).say("i hid the ring in the oasthouse")
    tab.new_chat()
    tab.say("/erase oasthouse")
    with Database(world.tables.url) as database, database.transaction() as connection:
        owners.lock(connection, tab.owner)
        with tab.answering():
            tab.type("/erase confirm")
            eventually(lambda: world.tables.rows("SELECT pid FROM pg_locks WHERE NOT granted"))
            expect(tab.answer).to_contain_text("Erasing.")
            world.service.stop(signal.SIGKILL)
    expect(tab.answer).to_contain_text("cannot tell whether it finished")
    expect(tab.answer).not_to_contain_text("not run")
    world.serve()
    eventually(lambda: not world.waiting())
    # The service may finish as it goes down. Whether or not it does, the copy follows.
    assert bool(tables_with(world, "oasthouse")) == bool(world.tables.holding("oasthouse"))
