from playwright.sync_api import expect

from tests.support.curiosity import IDEA, LEAVES, SALT, CuriosityModel


def test_an_idea_is_shown_with_its_grounds_and_accepted_by_a_click(tab, world):
    api = world.api(tab)
    CuriosityModel(world.ollama).links(LEAVES, SALT, IDEA)
    api.say(LEAVES)
    api.say(SALT)
    world.oogway.run("curiosity", "run", "--owner", tab.owner)
    tab.new_chat()
    expect(tab.say("/wonder")).to_contain_text(f"I wonder: “{IDEA}”")
    expect(tab.answer).to_contain_text(f"you said: “{SALT}”")
    tab.shoot("wonder")
    tab.press_review()
    expect(tab.card).to_contain_text(f"From “{LEAVES}” and “{SALT}”")
    tab.shoot("wonder-card")
    tab.choose("Cancel")
    assert api.memories() == []
    expect(tab.take_offer("/accept")).to_contain_text("Kept as a hypothesis")
    assert api.memories() == [IDEA]
