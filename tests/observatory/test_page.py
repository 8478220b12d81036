"""The page in Chromium, used as its owner would."""

import hashlib
import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.page import chromium
from tests.support.sky import HIVES, KEEL, MARKUP, MORE_HIVES, OVEN, Sky, talk
from tests.support.tools import ROOT, eventually

pytestmark = pytest.mark.xdist_group("sky")

EVERYTHING = "74 messages · 4 memories"
NO_WEBGL = "HTMLCanvasElement.prototype.getContext = () => null"


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def opened(browser, request):
    """Opens a link. Afterwards, the page must have had no fault, and asked only for its own."""

    @contextmanager
    def open_link(link, script=""):
        size = {"width": 1200, "height": 800}
        with browser.new_context(viewport=size, reduced_motion="reduce") as context:
            page, faults, asked = context.new_page(), [], []
            page.add_init_script(script)
            page.on("pageerror", lambda error: faults.append(error.stack))
            page.on(
                "console", lambda m: re.search("Policy|THREE", m.text) and faults.append(m.text)
            )
            page.on("request", lambda one: asked.append(f"{one.method} {one.url}"))
            page.goto(link)
            yield page
            page.screenshot(path=ROOT / "test-results" / f"{request.node.name}.png")
        assert faults == []
        assert [one for one in asked if not one.startswith(f"GET {link.partition('#')[0]}")] == []

    return open_link


def picture(page):
    """What WebGL has painted, without the panels and the labels."""
    others = page.locator("body > :not(#sky)")
    others.evaluate_all("all => all.forEach((one) => (one.style.opacity = 0))")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    painted = hashlib.sha256(page.screenshot()).hexdigest()
    others.evaluate_all("all => all.forEach((one) => (one.style.opacity = ''))")
    return painted


def search(page, words):
    page.get_by_role("searchbox").fill(words)
    page.keyboard.press("Enter")
    return page.locator("#inspector")


def test_the_raw_map_comes_first_and_each_layer_can_be_laid_on_and_taken_off(full, opened):
    with opened(full.link) as page:
        expect(page.locator("#count")).to_have_text(EVERYTHING)
        expect(page.locator("#labels .region b")).to_have_count(3)
        expect(page.locator("#fidelity")).to_contain_text(re.compile(r"keeps \d+%"))
        assert "pass" not in page.url
        pictures = [picture(page)]
        for layer, words in [
            ("Graph", "proposed, not reviewed1"),
            ("Vector", "Likeness asserts nothing"),
            ("Activity", "Has my boat a plank keel and hull?"),
        ]:
            page.get_by_role("checkbox", name=layer).check()
            expect(page.locator(f"#{layer.lower()}-key")).to_contain_text(words)
            pictures.append(picture(page))
            page.get_by_role("checkbox", name=layer).uncheck()
            assert picture(page) == pictures[0], layer

        for choice, value in (("Colour", "kind"), ("Brightness", "importance")):
            page.get_by_label(choice).select_option(value)
            pictures.append(picture(page))
        expect(page.locator("#colour-key")).to_contain_text("your message37")
        page.get_by_role("button", name="2D").click()
        pictures.append(picture(page))
        page.get_by_role("button", name="Force").click()
        expect(page.locator("#fidelity")).to_contain_text("follows links and not meaning. It keeps")
        expect(page.locator("#count")).to_have_text("0 messages · 3 memories")
        expect(page.locator("#labels .relation")).to_have_text(["evokes", "entails?"])
        assert len(set(pictures)) == len(pictures)


def test_the_slider_replays_the_sky_and_two_dates_are_compared(full, opened):
    with opened(f"{full.link}&graph=on") as page:
        count, slider = page.locator("#count"), page.get_by_role("slider", name="Day", exact=True)
        expect(page.locator("#graph-key")).to_contain_text("2 bridges")
        today = picture(page)
        slider.press("Home")
        expect(count).to_have_text("0 messages · 0 memories")
        slider.press("ArrowRight")
        expect(count).to_have_text("1 message · 0 memories")
        page.get_by_label("Date", exact=True).fill("2023-12-31")
        expect(count).to_have_text("48 messages · 0 memories")
        expect(page.locator("#labels .region b")).to_have_count(2)
        expect(page.locator("#graph-key")).not_to_contain_text("2 bridges")
        assert picture(page) != today

        page.get_by_role("button", name="Compare two dates").click()
        page.get_by_label("Earlier date").fill("2022-12-31")
        expect(page.locator("#change")).to_have_text("24 new stars, 0 changed, 0 ended")
        page.get_by_role("button", name="Compare two dates").click()
        page.get_by_role("button", name="Replay").click()
        expect(count).to_have_text("72 messages · 0 memories")
        page.get_by_role("button", name="Now").click()
        expect(count).to_have_text(EVERYTHING)
        assert picture(page) == today


def test_search_flies_to_a_star_a_click_inspects_it_and_the_address_keeps_the_view(full, opened):
    with opened(f"{full.link}&dimensions=2") as page:
        expect(page.locator("#count")).to_have_text(EVERYTHING)
        inspector = search(page, "nine hives")
        expect(inspector.locator("blockquote")).to_have_text(MORE_HIVES)
        for words in ("Confidence", HIVES, "undone", "They swarmed.", KEEL, "cosine 0."):
            expect(inspector).to_contain_text(words)
        expect(inspector.locator(".tree circle")).to_have_count(4)
        expect(inspector.locator(".tree path.abandoned")).to_have_count(1)

        page.wait_for_url(re.compile("camera="))
        page.reload()
        expect(inspector.locator("blockquote")).to_have_text(MORE_HIVES)
        page.locator("#sky").press("Escape")
        expect(inspector).to_be_hidden()
        page.keyboard.press("Enter")
        expect(inspector.locator("blockquote")).to_have_text(MORE_HIVES)

        page.keyboard.press("Escape")
        expect(inspector).to_be_hidden()
        picture(page)
        desk, time = (page.locator(panel).bounding_box() for panel in ("#desk", "#time"))
        page.mouse.click(desk["width"] + time["width"] / 2, time["y"] / 2)
        expect(inspector.locator("blockquote")).to_have_text(MORE_HIVES)
        inspector.get_by_role("button", name=re.compile("cosine")).first.click()
        expect(inspector.locator("blockquote")).not_to_have_text(MORE_HIVES)

        search(page, "walrus")
        expect(page.locator("#found")).to_contain_text("No star")


def test_an_island_is_put_to_the_three_tests_and_a_filter_thins_the_sky(full, opened):
    with opened(f"{full.link}&dimensions=2") as page:
        page.get_by_role("button", name=re.compile("^bread")).click()
        page.get_by_role("button", name="Test this island").click()
        expect(page.locator(".conclusion")).to_contain_text("It is real", timeout=300_000)
        expect(page.locator(".trial li b")).to_have_text(["Yes"] * 3)
        expect(page.locator(".trial li small")).to_have_text([re.compile(r"\d\.\d\d")] * 3)
        page.get_by_text("Filters").click()
        page.get_by_role("checkbox", name="an answer").uncheck()
        expect(page.locator("#count")).to_have_text("37 messages · 4 memories")


def test_a_memory_made_of_markup_is_only_ever_text(full, opened):
    with opened(f"{full.link}&list=on") as page:
        expect(page.locator("#list")).to_contain_text(MARKUP)
        expect(search(page, "zebra").locator("blockquote")).to_have_text(MARKUP)
        page.get_by_role("button", name="List", exact=True).click()
        page.locator("#reticle").hover(force=True)
        expect(page.locator("#tip")).to_have_text(MARKUP)
        assert page.locator("body :is(img, script, a)").count() == 0
        assert page.title() == "Oogway's observatory"


def test_without_webgl_there_is_a_list_with_search_and_inspection(full, opened):
    with opened(full.link, NO_WEBGL) as page:
        expect(page.locator("#list")).to_contain_text("no WebGL")
        expect(page.locator("#list li")).to_have_count(50)
        page.get_by_role("button", name="Next page").click()
        expect(page.locator("#list li")).to_have_count(28)
        expect(search(page, "hot oven").locator("blockquote")).to_have_text(OVEN)
        expect(page.locator("#list li")).to_have_count(1)


def test_an_address_without_a_good_pass_says_how_to_get_one(full, opened):
    for link in (f"{full.api.url}/observatory", Sky(full.api, "bob").link.replace("bob", "ada")):
        with opened(link) as page:
            expect(page.locator("#notice")).to_contain_text("/observatory in a chat")
            expect(page.locator("#desk")).to_be_hidden()


def test_an_empty_sky_fills_lights_up_and_forgets_while_it_is_watched(sky, opened):
    api = sky.api
    with opened(f"{sky.link}&activity=on") as page:
        expect(page.locator("#notice")).to_contain_text("No stars yet")
        talk(api, 2022, count=4)
        api.remember(KEEL)
        expect(page.locator("#count")).to_have_text("4 messages · 1 memory", timeout=120_000)
        api.type("Has my boat a plank keel?")
        expect(page.locator("#activity-key")).to_contain_text("given 1")
        expect(search(page, "keel").locator("blockquote")).to_have_text(KEEL)
        page.get_by_role("searchbox").fill("")

        api.post("erase", text="plank keel", confirm=True)
        eventually(lambda: "plank" not in page.content())
        expect(page.locator("#count")).to_contain_text("5 messages", timeout=120_000)
        assert "plank" not in page.content()
