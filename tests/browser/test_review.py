import json
import re

from playwright.sync_api import expect

from tests.browser.conftest import FILTERED
from tests.support.standin import echo_first_note

TWELVE = "My greenhouse pump runs on 12 volts."
TWENTY_FOUR = "My greenhouse pump runs on 24 volts."
ASK = "What voltage does my greenhouse pump need?"


def prompts(world):
    return [
        "\n".join(message["content"] for message in request["messages"])
        for request in world.ollama.sent("/api/chat")
    ]


def test_a_belief_is_proposed_accepted_contradicted_and_corrected(tab, world):
    api, distiller = world.api(tab), world.ollama.distiller
    distiller.finds(TWELVE)
    distiller.finds(TWENTY_FOUR)
    distiller.judges(TWELVE, TWENTY_FOUR, "contradicts")
    tab.new_chat()
    tab.say(TWELVE)
    first_chat = tab.chat_id
    tab.press_review()
    expect(tab.card).to_contain_text(f"You said: “{TWELVE}”")
    tab.shoot("review-card")
    assert api.memories() == []
    tab.choose("Accept")
    expect(tab.toast("Kept as")).to_contain_text(f"“{TWELVE}” /undo takes this back.")
    tab.shoot("review-done")
    assert api.memories() == [TWELVE]

    tab.new_chat()
    tab.say(TWENTY_FOUR)
    tab.press_review()
    expect(tab.card).to_contain_text(f"Change “{TWELVE}” to “{TWENTY_FOUR}”?")
    tab.shoot("review-card-revision")
    tab.choose("Cancel")
    tab.new_chat()
    tab.say(ASK)
    assert re.findall(r'in conflict.*: "(.*)"', world.ollama.last_prompt) == [TWELVE, TWENTY_FOUR]
    assert api.memories() == [TWELVE]

    expect(tab.say("/review")).to_contain_text("Change a belief?")
    tab.shoot("review-command")
    expect(tab.take_offer("/accept")).to_contain_text("Corrected")
    assert api.memories() == [TWENTY_FOUR]

    world.ollama.requests.clear()
    tab.new_chat()
    tab.say(ASK)
    tab.say("Actually, it's 48 volts.")
    expect(tab.offers.first).to_contain_text("24 volts.” to “My greenhouse pump runs on 48 volts.”")
    tab.shoot("offer")
    tab.take_offer("/accept")
    assert api.memories() == ["My greenhouse pump runs on 48 volts."]
    since_24 = prompts(world)

    world.ollama.requests.clear()
    tab.new_chat()
    tab.say(ASK)
    tab.open_chat(first_chat)
    tab.say("Thanks. And which fuse should I buy?")
    since_48 = prompts(world)
    assert ["24 volts" in prompt for prompt in since_24] == [True] * 2
    assert ["48 volts" in prompt for prompt in since_48] == [True] * 2
    assert TWELVE in since_48[-1]

    chain = tab.say("/history").get_by_role("listitem")
    tab.shoot("history")
    expect(chain).to_contain_text(
        [
            re.compile(r"accepted .* 12 volts.*Why: Said in a chat", re.DOTALL),
            re.compile(r"corrected to .* 24 volts.*Why: A later message", re.DOTALL),
            re.compile(r"corrected to .* 48 volts.*Why: Corrected in a chat", re.DOTALL),
        ]
    )


def test_the_button_asks_three_times_and_neither_runs_nor_saves_what_it_shows(tab, world):
    api = world.api(tab)
    marked_up, fourth = "My sign shows ![x](/lure.png) all day.", "My flag is ![y](/lure.png) now."
    edited = "I keep **two** <img src=/lure.png> hives."
    said = [marked_up, "I keep bees.", "My shed is green.", fourth]
    tab.new_chat()
    tab.say("Hello")
    tab.press_review()
    expect(tab.toast("Nothing waits for review.")).to_be_visible()

    for statement, importance in zip(said, (0.9, 0.6, 0.3, 0.3), strict=True):
        world.ollama.distiller.finds(statement, importance=importance)
    api.say(*reversed(said))
    api.proposals(offer=True)
    tab.press_review()
    expect(tab.card).to_contain_text(f"You said: “{marked_up}” (1 of 3)")
    tab.choose("Keep as hypothesis")
    expect(tab.toast("Kept as a hypothesis")).to_contain_text(marked_up)
    expect(tab.card).to_contain_text("I keep bees.")
    tab.choose("Edit")
    dialog = tab.page.get_by_role("dialog")
    expect(dialog.get_by_role("textbox")).to_have_value("I keep bees.")
    dialog.get_by_role("button", name="Cancel").click()
    tab.choose("Edit")
    dialog.get_by_role("textbox").fill(edited)
    tab.shoot("review-edit")
    dialog.get_by_role("button", name="Confirm").click()
    expect(tab.toast("hives")).to_contain_text(edited)
    expect(tab.card).to_contain_text("“My shed is green.” (3 of 3)")
    tab.choose("Reject")
    expect(tab.toast("Rejected")).to_be_visible()
    expect(tab.card).to_have_count(0)

    kept = {memory["text"]: memory["status"] for memory in api.get("memories")["items"]}
    assert kept == {marked_up: "hypothesis", edited: "durable"}
    assert [proposal["text"] for proposal in api.proposals(offer=True)] == [fourth]
    saved = json.dumps(tab.api.get(f"/api/v1/chats/{tab.chat_id}"))
    assert not re.search("My sign|bees|hives|My shed", saved)

    tab.say("/review")
    expect(tab.take_offer("/accept")).to_contain_text(fourth)
    assert [address for address in tab.fetched if "lure" in address] == []


def test_an_offer_outlasts_generated_follow_ups_and_a_reload(tab, world):
    def script(request):
        is_task = "follow_ups" in request["messages"][-1]["content"]
        return ['{"follow_ups": ["Tell me more."]}'] if is_task else echo_first_note(request)

    world.ollama.script = script
    with world.generating("FOLLOW_UP"):
        tab.new_chat(FILTERED)
        tab.say(TWELVE)
        expect(tab.offers).to_have_text(["Tell me more."])
        tab.say("Actually, it's 24 volts.")
    for _ in ("live", "reloaded"):
        expect(tab.offers).to_contain_text(["/accept", "/reject"])
        tab.page.reload()
    expect(tab.take_offer("/accept")).to_contain_text("Corrected")
    assert world.api(tab).memories() == [TWENTY_FOUR]
