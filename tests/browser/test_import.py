from playwright.sync_api import expect

from tests.browser.conftest import PASSWORD
from tests.browser.test_deleted_chats import delete, presence
from tests.support import exports
from tests.support.command import Oogway
from tests.support.tools import eventually


def test_the_chats_and_memories_of_an_open_webui_are_imported_cited_and_followed(
    tab, world, account
):
    def old_chat(*texts):
        chat = exports.webui("new", *texts, title="Pottery")["chat"]
        return tab.api.post("/api/v1/chats/new", {"chat": chat})["id"]

    kiln = old_chat("My kiln fires to cone six.", "That suits stoneware.")
    old_chat("I hid the ring in the dovecote.", "Noted.", "/private", "This chat is private.")
    tab.api.post("/api/v1/memories/add", {"content": "I am allergic to walnuts."})
    world.admin.post("/api/v1/chats/new", exports.webui("new", "The admin plays the sousaphone."))

    oogway, api = Oogway(world.oogway.home), world.api(tab)
    api.say("Good morning.")
    api.say("Good morning.", owner="somebody else")
    arguments = ("import", "--webui", tab.url, "--yes")
    output = oogway.run(*arguments, stdin=f"{account['email']}\n{PASSWORD}\n")
    assert "3 messages in 1 Open WebUI chat, 1 of Open WebUI's own memories" in output
    assert "Left out as private or erased: 1 chat" in output
    oogway.set(webui_key=account["token"])
    assert f"Nothing is new for {tab.owner}" in oogway.run(*arguments)
    assert [word for word in ("dovecote", "sousaphone") if word in world.tables.dump()] == []
    assert api.given("Am I allergic to walnuts?") == ["I am allergic to walnuts."]
    assert api.memories() == []

    tab.new_chat()
    expect(tab.say("What cone does my kiln fire to?")).to_contain_text("cone six")
    source = tab.open_marker(0)
    for words in ("1 Mar 2021 at 10:00", "Imported from Open WebUI: “Pottery”"):
        expect(source).to_contain_text(words)
    tab.shoot("imported-citation")
    delete(tab, f"chats/{kiln}")
    eventually(lambda: presence(api)[kiln] == "deleted")
