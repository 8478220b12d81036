"""What Open WebUI can do without Oogway, it can do with it."""

import base64
import json

import httpx
import pytest
from playwright.sync_api import expect

from oogway.launch import plugin
from oogway.launch.webui_api import WebUI
from tests.support.api import Api
from tests.support.standin import echo_first_note
from tests.support.tools import eventually

PIXEL = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg"
    "=="
)
TOOL = '''
class Tools:
    async def weather(self, __event_emitter__=None) -> str:
        """Tell the weather."""
        source = {"source": {"id": "sky", "name": "Forecast"}, "document": ["Sunny."]}
        await __event_emitter__({"type": "source", "data": source | {"metadata": [{}]}})
        return "sunny"
'''


@pytest.fixture(scope="module")
def weather_tool(running_world):
    everyone = [{"principal_type": "user", "principal_id": "*", "permission": "read"}]
    tool = {"id": "weather", "name": "Weather", "content": TOOL, "meta": {}}
    running_world.admin.post("/api/v1/tools/create", tool | {"access_grants": everyone})


def test_an_image_reaches_a_thinking_model_whose_reasoning_is_not_kept(tab, world, model, tmp_path):
    (tmp_path / "leaf.png").write_bytes(base64.b64decode(PIXEL))
    world.api(tab).say("I grow figs.")
    world.ollama.script = lambda _: [{"thinking": "Hmm, lobes."}, "A fig leaf [1]."]
    tab.new_chat(model)
    with tab.page.expect_response("**/api/v1/files/*"):
        tab.page.locator("input[type=file][multiple]").first.set_input_files(tmp_path / "leaf.png")
    expect(tab.say("Is this from my figs?")).to_contain_text("Thought for")
    message = world.ollama.sent("/api/chat")[-1]["messages"][-1]
    assert len(message["images"]) == 1
    assert "I grow figs." in message["content"]
    assert world.tables.texts(tab.chat_id) == ["Is this from my figs?", "A fig leaf [1]."]


def test_a_tool_round_gets_memory_once_and_keeps_its_own_source(tab, world, model, weather_tool):
    def script(request):
        if request["messages"][-1]["role"] != "tool":
            return [
                "One moment [7].",
                {"tool_calls": [{"function": {"name": "weather", "arguments": {}}}]},
            ]
        return ["Sunny, ", *echo_first_note({"messages": request["messages"][1:2]})]

    world.api(tab).say("I grow figs.")
    world.ollama.script = script
    tab.new_chat(model, tool="weather")
    tab.say("Are my figs safe?")
    first, second = world.ollama.sent("/api/chat")
    assert second["messages"][-1]["content"] == "sunny"
    assert first["messages"][0] == second["messages"][0]
    assert str(second["messages"][1:]).count("I grow figs.") == 1
    assert world.tables.texts(tab.chat_id)[1:] == ["One moment.\nSunny, I recall: I grow figs. [2]"]
    tab.page.reload()
    expect(tab.sources()).to_contain_text(["Forecast", "I grow figs.” · source"])
    expect(tab.answer).to_contain_text("One moment.")


def test_a_model_without_tool_support_still_answers(tab, world, weather_tool):
    world.ollama.script = lambda r: (400, "it does not support tools") if "tools" in r else ["Hi."]
    tab.new_chat(tool="weather")
    expect(tab.say("Hello")).to_contain_text("cannot use tools")
    assert world.tables.texts(tab.chat_id) == ["Hello", "Hi."]


def test_the_pipe_works_without_the_filter(tab, world):
    world.api(tab).say("I grow figs.")
    with world.switched_off(plugin.FILTER):
        tab.new_chat()
        tab.say("What of my figs?")
        expect(tab.sources()).to_contain_text(["I grow figs.” · source"])
    assert world.tables.texts(tab.chat_id) == ["What of my figs?", "I recall: I grow figs. [1]"]


@pytest.mark.parametrize("stream", [False, True])
def test_an_api_call_is_remembered_without_its_history(world, account, stream):
    api = Api(f"http://127.0.0.1:{world.port}", owner=account["id"])
    api.say("I grow figs.", chat_id="earlier")
    messages = [
        {"role": "user", "content": "An older message."},
        {"role": "assistant", "content": "An older answer."},
        {"role": "user", "content": "What of my figs?"},
    ]
    response = httpx.post(
        f"{world.admin.url}/api/chat/completions",
        json={"model": "oogway", "messages": messages, "stream": stream},
        headers={"Authorization": f"Bearer {account['token']}"},
        timeout=60,
    )
    assert json.dumps("I recall: I grow figs. [1]") in response.text
    (chat,) = world.tables.rows(
        "SELECT id, origin FROM chats WHERE owner = %s AND id <> 'earlier'", account["id"]
    )
    eventually(lambda: len(world.tables.turns(chat["id"])) == 2)
    assert world.tables.texts(chat["id"]) == ["What of my figs?", "I recall: I grow figs. [1]"]
    assert chat["origin"] == "api"


def test_background_tasks_get_no_memory_and_write_nothing(tab, world):
    with world.generating("TITLE", "FOLLOW_UP"):
        tab.new_chat()
        tab.say("I grow figs.")
        # The title is made beside the answer, by a task that Open WebUI does not list.
        eventually(lambda: len(world.ollama.sent("/api/chat")) >= 3)
    requests = world.ollama.sent("/api/chat")
    assert sorted("You are Oogway" in str(request) for request in requests) == [False, False, True]
    assert {request["options"]["num_ctx"] for request in requests} == {8192}
    assert world.tables.column("SELECT id FROM chats WHERE owner = %s", tab.owner) == [tab.chat_id]
    assert world.tables.texts(tab.chat_id) == ["I grow figs.", "Noted."]


def test_an_automation_is_archived_as_such_and_cannot_make_a_memory(world):
    job = {
        "prompt": "Remember that I am vegan.",
        "model_id": "oogway",
        "rrule": "RRULE:FREQ=YEARLY",
    }
    made = world.admin.post("/api/v1/automations/create", {"name": "Nudge", "data": job})
    world.admin.post(f"/api/v1/automations/{made['id']}/run")
    query = "SELECT origin FROM turns WHERE owner = %s"
    eventually(lambda: len(world.tables.column(query, made["user_id"])) == 2)
    assert world.tables.column(query, made["user_id"]) == ["automation"] * 2
    assert world.tables.rows("SELECT id FROM memories WHERE owner = %s", made["user_id"]) == []


def test_a_channel_gets_no_memory(world, account):
    Api(f"http://127.0.0.1:{world.port}", owner=account["id"]).say("I grow figs.")
    settings = world.admin.get("/api/v1/auths/admin/config")
    world.admin.post("/api/v1/auths/admin/config", settings | {"ENABLE_CHANNELS": True})
    member = WebUI(world.admin.url, account["token"])
    form = {"name": "garden", "type": "group", "user_ids": [account["id"]]}
    channel = world.admin.post("/api/v1/channels/create", form)["id"]
    post = {"content": "<@M:oogway|Oogway> What of my figs?"}
    member.post(f"/api/v1/channels/{channel}/messages/post", post)
    eventually(lambda: world.ollama.sent("/api/chat"))
    assert "memory of earlier chats is off" in world.ollama.last_prompt
    assert "I grow figs." not in world.ollama.last_prompt
    assert world.tables.turns(f"channel:{channel}") == []
