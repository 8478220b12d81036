import signal

from playwright.sync_api import expect

from oogway.launch import plugin
from tests.browser.conftest import FILTERED
from tests.support.tools import eventually


def presence(api):
    return {chat["id"]: chat["presence"] for chat in api.get("chats")["items"]}


def archived_chat(tab, api, text, **where):
    """A chat that both Open WebUI and the service have, made without the cost of typing it."""
    chat_id = tab.api.post("/api/v1/chats/new", {"chat": {"title": text}} | where)["id"]
    api.say(text, chat_id=chat_id, origin="browser")
    return chat_id


def delete(tab, route):
    tab.context.request.delete(f"{tab.url}/api/v1/{route}", fail_on_status_code=True)


def test_a_deleted_chat_leaves_recall_and_its_memory_stays(tab, world):
    api = world.api(tab)
    world.ollama.distiller.finds("I keep bees.")
    tab.new_chat()
    tab.say("I keep bees. The bees swarmed into the chimney.")
    chat_id = tab.chat_id
    api.review(*api.proposals(offer=True), "accept")
    assert "chimney" in str(api.found("Where did my bees swarm?"))
    tab.delete_chat()
    eventually(lambda: presence(api)[chat_id] == "deleted")
    tab.new_chat()
    tab.say("Do I keep bees, and where did they swarm?")
    assert "I keep bees." in world.ollama.last_prompt
    assert "chimney" not in world.ollama.last_prompt


def test_deletions_are_found_whether_or_not_their_event_was_heard(tab, world):
    api = world.api(tab)
    folder = tab.api.post("/api/v1/folders/", {"name": "Garden"})["id"]
    filed = archived_chat(tab, api, "I grow figs.", folder_id=folder)
    missed, archived = (archived_chat(tab, api, text) for text in ("I row.", "I knit."))
    tab.api.post(f"/api/v1/chats/{archived}/archive")
    api.say("I ski.", chat_id="script")
    api.post("chats/reconcile", deleted=[archived])

    with world.switched_off(plugin.LISTENER):
        delete(tab, f"chats/{missed}")
    eventually(lambda: presence(api)[missed] == "deleted")
    expected = {filed: "present", missed: "deleted", archived: "present", "script": "present"}
    assert presence(api) == expected
    delete(tab, f"folders/{folder}")
    eventually(lambda: presence(api) == expected | {filed: "deleted"})
    delete(tab, "chats/")
    eventually(lambda: presence(api) == expected | {filed: "deleted", archived: "deleted"})


def test_erasing_previews_and_waits_for_the_click(tab, world, model):
    world.api(tab).say("My gate code is quillwort-77.")
    tab.new_chat(model)
    expect(tab.say("/erase quillwort-77")).to_contain_text("This would erase")
    expect(tab.offers).to_have_text(["/erase confirm"])
    tab.shoot(f"erase-{model}")
    assert "quillwort" in world.tables.dump()
    expect(tab.take_offer("/erase confirm")).to_contain_text("Erased:")
    assert "quillwort" not in world.tables.dump()


def test_a_private_chat_is_neither_saved_nor_recalled(tab, world):
    tab.new_chat()
    tab.say("I am planning a surprise party.")
    expect(tab.say("/private")).to_contain_text("This chat is private.")
    expect(tab.say("The party is in the boathouse.")).to_contain_text("nothing is saved")
    assert "boathouse" not in world.tables.dump()
    assert world.api(tab).found("surprise party") == []


def test_an_outage_is_admitted_and_betrays_no_wish_for_privacy(tab, world):
    api = world.api(tab)
    deleted = archived_chat(tab, api, "I grow figs.")
    world.service.stop(signal.SIGKILL)
    delete(tab, f"chats/{deleted}")
    tab.new_chat(FILTERED)
    expect(tab.say("/erase figs")).to_contain_text("Nothing was erased.")
    tab.new_chat()
    tab.say("My kiln is new.")
    expect(tab.say("/private")).to_contain_text("/private was not run")
    expect(tab.say("I hid the ring in the kiln.")).to_contain_text("will not be saved")
    tab.press_review()
    expect(tab.toast("Nothing was reviewed.")).to_contain_text("Oogway does not answer")
    tab.shoot("outage")
    world.serve()
    eventually(lambda: not world.waiting())
    assert world.tables.texts(tab.chat_id) == ["My kiln is new.", "Noted."]
    eventually(lambda: presence(api)[deleted] == "deleted")
