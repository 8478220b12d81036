from playwright.sync_api import expect

from tests.support.tools import eventually


def test_a_thumb_reaches_the_trail_even_if_the_service_was_down(tab, world):
    def thumbs():
        return world.tables.column("SELECT kind FROM outcomes WHERE owner = %s", tab.owner)

    world.api(tab).say("My pump runs on 12 volts.")
    tab.new_chat()
    answer = tab.say("What voltage does my pump run on?")
    answer.get_by_label("Good Response").first.click()
    eventually(lambda: thumbs() == ["up"])
    world.service.stop()
    answer.get_by_label("Bad Response").first.click()
    eventually(world.waiting)
    world.serve()
    eventually(lambda: thumbs() == ["down"])
    told = tab.say("/why")
    expect(told).to_contain_text("Cited: “My pump runs on 12 volts.”")
    expect(told).to_contain_text("You gave it a thumb down.")
    tab.shoot("why")
