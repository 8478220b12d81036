import re
from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.support.standin import CHAT, CLOUD, OTHER
from tests.support.tools import eventually

PUMP = "My greenhouse pump runs on 12 volts."
ASK = "What voltage does my greenhouse pump need?"


def test_a_new_chat_recalls_cites_and_leads_back(tab, world, model):
    tab.new_chat(model)
    tab.say(PUMP)
    first_chat = tab.chat_id
    tab.new_chat(model)
    expect(tab.say(ASK)).to_contain_text("Recalled 1 item")
    assert world.ollama.sent("/api/chat")[-1]["messages"][-1]["content"].count(PUMP) == 1
    assert world.ollama.last_prompt.count("You are Oogway") == 1
    assert world.tables.texts(tab.chat_id) == [ASK, f"I recall: {PUMP} [1]"]

    tab.page.reload()
    today = datetime.now(UTC).astimezone()
    expect(tab.sources()).to_have_text(
        [f"1 ✓ {today.day} {today:%b %Y} · You said “{PUMP}” · source 1"]
    )
    tab.open_marker(0).get_by_role("link", name="Open that chat").click()

    def arrived():
        tab.page.wait_for_timeout(100)  # lets Playwright take in what happened
        return any(page.url.endswith(first_chat) for page in tab.context.pages)

    eventually(arrived)


def test_an_update_that_nobody_reviewed_stands_after_the_old_value(tab, world):
    world.api(tab).say("My locker is 12.", at="2024-01-05T10:00Z")
    world.api(tab).say("I swapped it yesterday, my locker is now 40.", at="2024-03-01T10:00Z")
    tab.new_chat()
    tab.say("Is my locker 12?")
    expect(tab.sources()).to_contain_text(["My locker is 12.", "my locker is now 40."])
    assert "yesterday = 2024-02-29" in world.ollama.last_prompt
    tab.sources().last.click()
    expect(tab.page.get_by_text("said later than another note on this")).to_be_visible()
    tab.shoot("update")


def test_memory_stays_when_the_base_model_changes(tab, world):
    tab.new_chat()
    tab.say(PUMP)
    expect(tab.say("/models other")).to_contain_text(f"I now think with {OTHER}")
    assert [request["model"] for request in world.ollama.sent("/api/chat")] == [CHAT]
    tab.new_chat()
    expect(tab.say(ASK)).to_contain_text("12 volts")
    request = world.ollama.sent("/api/chat")[-1]
    assert (request["model"], request["options"]["num_ctx"]) == (OTHER, 8192)
    assert "tools" not in request


def test_remember_that_is_confirmed_in_the_status_line(tab, world, model):
    tab.new_chat(model)
    answer = tab.say("Remember that I prefer oolong.")
    expect(answer).to_contain_text("Remembered: I prefer oolong.")
    expect(answer).to_contain_text("I will remember: “I prefer oolong.”")
    assert world.api(tab).memories() == ["I prefer oolong."]
    assert world.tables.texts(tab.chat_id) == ["Remember that I prefer oolong."]


def test_the_reference_switch_holds_for_one_chat(tab, world, model, tmp_path):
    (tmp_path / "manual.md").write_text("# Winter\n\nDrain the impeller before frost.")
    world.oogway.run("reference", "add", tmp_path)
    tab.new_chat(model)
    tab.switch_reference()
    expect(tab.say("When do I drain the impeller?")).to_contain_text("Reference on: 1 passage")
    expect(tab.sources()).to_have_text(["1 ✓ Reference · manual.md, Winter · source 1"])
    tab.shoot(f"reference-{model}")
    tab.new_chat(model)
    expect(tab.say("Should one drain an impeller?")).not_to_contain_text("Reference")
    assert "manual.md" not in world.ollama.last_prompt
    tab.say("/reference on")
    expect(tab.say("And the impeller in frost?")).to_contain_text("Reference on: 1 passage")


def test_a_temporary_chat_recalls_but_writes_nothing(tab, world, model):
    api = world.api(tab)
    api.say(PUMP)
    api.embedded()
    # Distilling earlier messages changes these two. A new turn would still show, by its text.
    distilled = ("jobs", "turns")
    before = world.tables.dump(but=distilled)
    tab.new_chat(model, temporary=True)
    expect(tab.say(ASK)).to_contain_text("12 volts")
    expect(tab.sources()).to_have_text([re.compile("✓")])
    expect(tab.say("Remember that I own a yacht.")).to_contain_text("Not remembered")
    assert world.tables.dump(but=distilled) == before
    assert world.waiting() == []


def test_markers_open_the_right_source_beside_an_attached_file(tab, world, model, tmp_path):
    (tmp_path / "invoice.txt").write_text("The greenhouse pump cost 80 euros.")
    world.api(tab).say(PUMP, "The greenhouse pump voltage is printed on its lid.")
    world.ollama.script = lambda _: [
        "It cost 80 euros [1]. It takes 12 volts [2]. It is red [9]. See row[7]."
    ]
    tab.new_chat(model)
    tab.attach(tmp_path / "invoice.txt")
    tab.say(ASK)
    assert "cost 80 euros" in world.ollama.last_prompt
    assert world.tables.texts(tab.chat_id)[0] == ASK
    given = re.search(r'^\[2\] .*"(.*)"$', world.ollama.last_prompt, re.MULTILINE)[1]
    for _ in ("live", "reloaded"):
        expect(tab.answer).to_contain_text("It is red. See row[7].")
        names = ["invoice.txt", re.compile("✓"), re.compile(" · not used")]
        expect(tab.sources()).to_contain_text(names)
        for position, text in enumerate(["cost 80 euros", given]):
            expect(tab.open_marker(position)).to_contain_text(text)
            tab.page.keyboard.press("Escape")
        tab.page.reload()


def test_remembered_markup_is_shown_as_text_and_fetches_nothing(tab, world):
    lure = f"{world.admin.url}/lure.png"
    said = f"Pump photo ![x]({lure}) <img src={lure}> **loud** $$x$$ a_b_c &amp; a[2]"
    world.api(tab).say(said)
    world.ollama.script = lambda _: ["I cite nothing."]
    tab.new_chat()
    tab.say("My pump photo?")
    tab.sources().first.click()
    expect(tab.page.get_by_role("dialog").locator("blockquote")).to_have_text(said)
    assert lure not in tab.fetched


def test_a_shared_chat_gets_no_memory(tab, world, model):
    world.api(tab).say(PUMP)
    tab.new_chat(model)
    tab.say("Hello")
    tab.api.post(f"/api/v1/chats/{tab.chat_id}/share")
    expect(tab.say(ASK)).to_contain_text("others can read")
    assert "12 volts" not in world.ollama.last_prompt


def test_a_folder_takes_memory_away_only_once_it_is_shared(tab, world):
    world.api(tab).say(PUMP)
    tab.new_chat()
    tab.say("Hello")
    outer = tab.api.post("/api/v1/folders/", {"name": "Home"})["id"]
    inner = tab.api.post("/api/v1/folders/", {"name": "Garden", "parent_id": outer})["id"]
    tab.api.post(f"/api/v1/chats/{tab.chat_id}/folder", {"folder_id": inner})
    expect(tab.say(ASK)).to_contain_text("Recalled 1 item")
    reader = world.admin.get("/api/v1/auths/")["id"]
    grant = {"principal_type": "user", "principal_id": reader, "permission": "read"}
    world.admin.post(f"/api/v1/folders/{outer}/access/update", {"access_grants": [grant]})
    expect(tab.say("And my greenhouse?")).to_contain_text("others can read")


def test_a_cloud_model_gets_no_memory(tab, world):
    world.api(tab).say(PUMP)
    tab.new_chat()
    tab.say(f"/models {CLOUD}")
    expect(tab.say(ASK)).to_contain_text("is not a local model")
    assert world.ollama.sent("/api/chat")[-1]["model"] == CLOUD
    assert "12 volts" not in world.ollama.last_prompt


def test_a_source_and_the_command_each_open_the_observatory(tab, world, model):
    def followed(link):
        with tab.context.expect_page() as opening:
            link.click()
        return opening.value

    world.api(tab).say(PUMP)
    tab.new_chat(model)
    tab.say(ASK)
    sky = followed(tab.open_marker(0).get_by_role("link", name="See it in the observatory"))
    expect(sky.locator("#inspector blockquote")).to_have_text(PUMP)
    sky.close()
    if model == "oogway":
        tab.page.keyboard.press("Escape")
        sky = followed(tab.say("/observatory ").get_by_role("link", name="Open the observatory"))
        expect(sky.get_by_role("heading", name="Observatory")).to_be_visible()


def test_help_opens_with_plain_words_and_a_short_table(tab, world):
    tab.new_chat()
    answer = tab.say("/help")
    expect(answer).to_contain_text("plain words work")
    expect(answer.locator("table").first.locator("tbody tr")).to_have_count(5)
    answer.get_by_text("plain words work").scroll_into_view_if_needed()
