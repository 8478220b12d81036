import signal

from playwright.sync_api import expect

from tests.browser.conftest import FILTERED
from tests.support.tools import eventually


def shape(world, chat_id):
    return [(t["text"], t["version"], t["on_branch"]) for t in world.tables.turns(chat_id)]


def edit(tab, message, text, button):
    message.hover()
    message.get_by_label("Edit").first.click()
    tab.page.locator("textarea").first.fill(text)
    tab.page.get_by_role("button", name=button, exact=True).click()


def regenerate(tab):
    with tab.answering():
        tab.answer.get_by_label("Regenerate").first.click()
        tab.page.get_by_text("Try Again").click()


def test_regenerating_continuing_and_editing_keep_their_branches(tab, world, model):
    answers = iter(["First.", "Second", " and more.", "Third."])
    world.ollama.script = lambda _: [next(answers)]
    tab.new_chat(model)
    tab.say("Name a bird.")
    regenerate(tab)
    with tab.answering():
        tab.page.locator("#continue-response-button").click()
    assert shape(world, tab.chat_id) == [
        ("Name a bird.", 1, True),
        ("First.", 1, False),
        ("Second and more.", 2, True),
    ]
    with tab.answering():
        edit(tab, tab.page.locator(".user-message").last, "Name a fish.", "Send")
    edit(tab, tab.answer, "A pike.", "Save")
    eventually(lambda: "A pike." in world.tables.texts(tab.chat_id))
    assert shape(world, tab.chat_id) == [
        ("Name a bird.", 1, False),
        ("First.", 1, False),
        ("Second and more.", 2, False),
        ("Name a fish.", 1, True),
        ("A pike.", 2, True),
    ]


def test_a_source_that_only_the_continuation_cites_is_marked_so(tab, world):
    world.api(tab).say("I keep bees.")
    answers = iter(["You keep", " bees [1]."])
    world.ollama.script = lambda _: [next(answers)]
    tab.new_chat()
    tab.say("Do I keep bees?")
    with tab.answering():
        tab.page.locator("#continue-response-button").click()
    tab.page.reload()
    expect(tab.sources()).to_contain_text(["I keep bees.” · source"])
    expect(tab.sources()).to_have_count(1)


def test_commands_work_without_any_model(tab, world):
    world.ollama.models = {}
    tab.new_chat()
    world.admin.get("/api/models?refresh=true")
    try:
        expect(tab.say("Remember that I row.")).to_contain_text("Remembered: I row.")
        expect(tab.say("Hello")).to_contain_text("no local model to think with")
    finally:
        world.ollama.reset()
        world.admin.get("/api/models?refresh=true")


def test_a_stopped_answer_streams_and_keeps_its_part(tab, world, model):
    world.ollama.script = lambda _: ["Once upon a time [4]", *[0.2, ""] * 300, " the end."]
    tab.new_chat(model)
    tab.type("Tell me a long story.")
    expect(tab.answer).to_contain_text("Once upon a time")
    tab.page.get_by_label("Stop", exact=True).click()
    eventually(lambda: len(world.tables.turns(tab.chat_id)) == 2)
    assert [(t["text"], t["finished"]) for t in world.tables.turns(tab.chat_id)] == [
        ("Tell me a long story.", True),
        ("Once upon a time", False),
    ]
    expect(tab.answer).not_to_contain_text("[4]")


def test_when_the_model_fails_the_message_is_archived_once(tab, world, model):
    world.ollama.script = lambda _: (500, "the runner crashed")
    tab.new_chat(model)
    tab.type("My shed is green.")
    expect(tab.answer).to_contain_text("the runner crashed")
    eventually(lambda: not world.waiting())
    assert shape(world, tab.chat_id) == [("My shed is green.", 1, True)]


def test_a_fork_adds_only_what_is_new(tab, world):
    tab.new_chat()
    tab.say("Plant the leeks.")
    original = tab.chat_id
    tab.answer.get_by_label("Fork chat").click()
    tab.page.wait_for_url(lambda url: original not in url)
    tab.page.reload()
    world.ollama.script = lambda _: ["In April."]
    regenerate(tab)
    assert world.tables.texts(tab.chat_id) == ["In April."]
    assert world.tables.texts(original) == ["Plant the leeks.", "Noted."]


def test_side_by_side_models_share_the_message(tab, world):
    world.api(tab).say("I keep bees.")
    tab.new_chat(f"oogway,{FILTERED}")
    tab.say("Do I keep bees?")
    turns = world.tables.turns(tab.chat_id)
    assert [turn["text"] for turn in turns] == [
        "Do I keep bees?",
        *["I recall: I keep bees. [1]"] * 2,
    ]
    assert [turn["parent_id"] for turn in turns[1:]] == [turns[0]["id"]] * 2
    expect(tab.page.get_by_label("Toggle 1 source")).to_have_count(2)


def test_an_exchange_made_while_the_service_is_dead_is_delivered_later(tab, world, model):
    world.service.stop(signal.SIGKILL)
    tab.new_chat(model)
    answer = tab.say("My kiln reaches cone 6.")
    expect(answer).to_contain_text("Memory is unavailable")
    expect(answer).to_contain_text("Noted.")
    assert "memory is unavailable" in world.ollama.last_prompt
    tab.say("Remember that I throw pots.")
    queued = "".join(ticket.read_text() for ticket in world.waiting())
    assert tab.chat_id in queued
    assert "kiln" not in queued
    world.serve()
    eventually(lambda: not world.waiting())
    assert shape(world, tab.chat_id) == [
        ("My kiln reaches cone 6.", 1, True),
        ("Noted.", 1, True),
        ("Remember that I throw pots.", 1, True),
    ]
    assert world.api(tab).memories() == ["I throw pots."]
