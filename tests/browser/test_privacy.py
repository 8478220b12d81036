"""Memory stays in: from hosted models, task models, and the readers of a shared chat."""

import json
import re
from contextlib import contextmanager
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect

from oogway.launch import plugin
from oogway.launch.webui_api import WebUI
from tests.browser.conftest import PASSWORD
from tests.browser.test_tools import calling
from tests.support import standin
from tests.support.standin import CHAT, CLOUD, OTHER, StandIn
from tests.support.tools import ROOT, eventually

FIGS, ASK = "I grow figs behind the quillwort.", "what of my figs then"
SECRET = "quillwort"
HOSTED = "large:70b"
# Open WebUI takes a second stand-in for its proxy, so this name is never looked up.
HOSTED_URL = "http://models.example"
PROXY = """
import os
os.environ.update(http_proxy={!r}, no_proxy="127.0.0.1,localhost")
class Filter:
    pass
"""


@pytest.fixture
def hosted(world, monkeypatch):
    """A service with a public name, as the first Ollama connection. It too has OTHER."""

    def use_proxy(url):
        form = {"id": "proxy", "name": "Proxy", "content": PROXY.format(url), "meta": {}}
        admin.post("/api/v1/functions/create", form)
        admin.delete("/api/v1/functions/id/proxy/delete")

    def connect(*urls):
        admin.post("/ollama/config/update", before | {"OLLAMA_BASE_URLS": list(urls)})
        admin.get("/api/models?refresh=true")

    def by_path(handler):
        handler.path = urlsplit(handler.path).path
        answer(handler)

    answer, admin, far = standin._Handler.do_POST, world.admin, StandIn()
    monkeypatch.setattr(standin._Handler, "do_POST", by_path)
    far.models, before = {HOSTED: 4e10, OTHER: 5e9}, admin.get("/ollama/config")
    use_proxy(far.url)
    connect(HOSTED_URL, world.ollama.url)
    yield far
    connect(*before["OLLAMA_BASE_URLS"])
    use_proxy("")
    far.close()


def set_valves(user, **valves):
    user.post(f"/api/v1/functions/id/{plugin.PIPE}/valves/user/update", valves)


def sent_to(model, *servers):
    return [body for one in servers for body in one.sent("/api/chat") if body["model"] == model]


def pick(tab, model):
    tab.page.locator("#model-selector-model-button").click()
    tab.page.locator(f"[data-value='{model}']").click()


def test_a_hosted_ollama_gets_no_memory_and_is_never_fallen_back_on(tab, world, hosted):
    def ask(model):
        body = {"model": model, "messages": [{"role": "user", "content": ASK}]}
        return tab.api.post("/api/chat/completions", body)

    world.api(tab).say(FIGS)
    listed = {model["id"]: model for model in world.admin.get("/api/models")["data"]}
    assert listed[HOSTED]["connection_type"] == listed[OTHER]["connection_type"] == "local"

    for base in (HOSTED, OTHER):
        set_valves(tab.api, base_model=base)
        assert f"{base} is not a local model" in str(ask("oogway")["oogway_notices"])
    world.add_model("afar", HOSTED, filterIds=[plugin.FILTER])
    try:
        ask("afar")
    finally:
        world.admin.post("/api/v1/models/model/delete", {"id": "afar"})
    hosted.script = calling(("search_by_words", {"words": "figs"}))
    tab.new_chat(HOSTED, tool=plugin.TOOLS)
    tab.say(ASK)
    assert "not allowed cloud models" in hosted.last_prompt
    assert len(sent_to(HOSTED, hosted)) == 4
    assert SECRET not in str(hosted.requests + sent_to(OTHER, world.ollama))

    route = f"/api/v1/functions/id/{plugin.PIPE}/valves"
    valves = world.admin.get(route)
    set_valves(tab.api, base_model="gone")
    world.admin.post(f"{route}/update", valves | {"base_model": ""})
    try:
        assert f"gone is not available, so {CHAT} answers" in ask("oogway")["oogway_notices"]
    finally:
        world.admin.post(f"{route}/update", valves)
    assert SECRET in world.ollama.last_prompt


@pytest.mark.parametrize("temporary", [False, True], ids=["saved", "temporary"])
def test_after_a_switch_to_a_cloud_model_answers_that_quote_memory_stay_behind(
    tab, world, temporary
):
    def answering(*steps):
        world.ollama.script = lambda _: list(steps)

    tab.new_chat(temporary=temporary)
    answering("Six minutes.")
    tab.say("how long for an egg")
    world.api(tab).remember(FIGS)
    expect(tab.say("/memories ")).to_contain_text(SECRET)
    answering({"thinking": f"The {SECRET}."}, f"By the {SECRET}, as I said.")
    tab.say("say it again")

    tab.say(f"/models {CLOUD}")
    answering("Hello from afar.")
    expect(tab.say("hello")).to_contain_text("Left out 3 earlier answers that may quote your")
    tab.shoot(f"cloud-by-command-{'temporary' if temporary else 'saved'}")
    pick(tab, CLOUD)
    expect(tab.say("and now")).to_contain_text(f"your memory, because {CLOUD} is not a local")
    _, picked = sent_to(CLOUD, world.ollama)
    assert SECRET not in str(sent_to(CLOUD, world.ollama))
    assert all(words in str(picked) for words in ("Six minutes.", "say it again", "from afar"))

    set_valves(tab.api, allow_cloud_models=True)
    tab.say("and now that you may")
    assert SECRET in str(sent_to(CLOUD, world.ollama)[-1])


@contextmanager
def tasks_on(world, model):
    with world.generating("TITLE", "TAGS", "FOLLOW_UP"):
        chosen = {"TASK_MODEL": model, "TASK_MODEL_EXTERNAL": model}
        route = "/api/v1/tasks/config"
        world.admin.post(f"{route}/update", world.admin.get(route) | chosen)
        yield


def test_titles_tags_and_follow_ups_of_a_chat_with_memory_are_made_locally(tab, world, model):
    def tasks(name):
        return [body for body in sent_to(name, world.ollama) if not body["stream"]]

    # It stands in the system message, and is no source.
    world.api(tab).command(f"/identity add {FIGS}")
    world.ollama.script = lambda request: [SECRET if SECRET in str(request) else "No idea."]
    with tasks_on(world, CLOUD):
        tab.new_chat(model)
        expect(tab.say("hello")).to_contain_text(SECRET)
        eventually(lambda: len(tasks(CHAT)) == 3)
        saved = tab.api.get(f"/api/v1/chats/{tab.chat_id}")["chat"]["history"]["messages"].values()
        assert not any(message.get("sources") for message in saved)
        tab.api.post("/api/v1/tasks/title/completions", {"model": model, "messages": list(saved)})
        assert len(tasks(CHAT)) == 4 and SECRET in str(tasks(CHAT)[-1]) and tasks(CLOUD) == []

        # With no local model at hand, they are not made.
        pick(tab, CLOUD)
        expect(tab.say("and you")).to_contain_text("Left out 1 earlier answer")
        assert tasks(CLOUD) == [] and SECRET not in str(sent_to(CLOUD, world.ollama))

        # A chat without memory is none of Oogway's business.
        other = {"model": OTHER, "messages": [{"role": "user", "content": "how long for an egg"}]}
        tab.api.post("/api/v1/tasks/title/completions", other)
        assert len(tasks(CLOUD)) == 1


def followed(tab, link):
    with tab.context.expect_page() as opening:
        link.click()
    return opening.value


def test_a_link_signs_its_owner_in_and_gives_the_reader_of_a_shared_chat_nothing(
    tab, world, account, browser
):
    world.api(tab).say(FIGS)
    world.ollama.script = lambda _: ["They do well."]
    tab.new_chat()
    tab.say(ASK)
    expect(tab.sources()).to_contain_text([f"{SECRET}.” · not used"])
    sky = followed(tab, tab.say("/observatory ").get_by_role("link", name="Open the observatory"))
    expect(sky).to_have_url(re.compile(f"/observatory#owner={tab.owner}$"))
    bookmark, chat_id = sky.url, tab.chat_id
    saved = json.dumps(tab.api.get(f"/api/v1/chats/{chat_id}"))
    assert "/oogway/observatory?" in saved and "oog_" not in saved + bookmark

    sky.close()
    world.service.stop()
    world.serve()
    sky = tab.context.new_page()
    with sky.expect_response("**/observatory/pulse*") as pulse:
        sky.goto(bookmark)
    assert pulse.value.ok
    sky.close()

    with browser.new_context() as elsewhere:
        page = elsewhere.new_page()
        page.goto(bookmark)
        expect(page.locator("#notice")).to_contain_text("This browser is not signed in.")
        page.screenshot(path=ROOT / "test-results" / "signed-out.png")
        page.goto(f"{tab.url}/oogway/observatory?owner={tab.owner}")
        expect(page.locator("body")).to_contain_text("Sign in to Open WebUI")

    form = {"name": "Bob", "email": f"bob{account['email']}", "password": PASSWORD, "role": "user"}
    bob = world.admin.post("/api/v1/auths/add", form)
    share_id = tab.api.post(f"/api/v1/chats/{chat_id}/share")["share_id"]
    grants = [{"principal_type": "user", "principal_id": bob["id"], "permission": "read"}]
    world.admin.post(f"/api/v1/chats/shared/{chat_id}/access/update", {"access_grants": grants})
    eventually(lambda: SECRET not in str(tab.api.get(f"/api/v1/chats/share/{share_id}")))
    assert SECRET in str(tab.api.get(f"/api/v1/chats/{chat_id}"))
    if not tab.is_old:
        live = {"access_grants": grants, "share_mode": "continue"}
        world.admin.post(f"/api/v1/chats/shared/{chat_id}/access/update", live)
        read = str(WebUI(tab.url, bob["token"]).get(f"/api/v1/chats/{chat_id}"))
        assert "They do well." in read and SECRET not in read

    # Even in the browser that its owner has signed in.
    tab.hand_over(bob["token"])
    tab.page.goto(f"{tab.url}/s/{share_id}")
    refusal = followed(tab, tab.page.get_by_role("link", name="Open the observatory"))
    expect(refusal.locator("body")).to_contain_text("This link is for another account.")
    cookie = {"token": bob["token"]}
    own = httpx.get(f"{tab.url}/oogway/observatory", cookies=cookie).headers["Location"]
    assert f"#owner={bob['id']}&pass=" in own
