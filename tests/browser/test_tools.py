"""A scripted model calls the tools in a real Open WebUI."""

from oogway.launch import plugin
from tests.support.api import TOKEN
from tests.support.standin import CHAT, CLOUD


def calling(*calls):
    def script(request):
        if request["messages"][-1]["role"] == "tool":
            return ["Done."]
        return [
            {"tool_calls": [{"function": {"index": index, "name": name, "arguments": arguments}}]}
            for index, (name, arguments) in enumerate(calls)
        ]

    return script


def test_a_model_searches_and_proposes_where_it_may(tab, world):
    def results(model, temporary=False):
        tab.new_chat(model, temporary, tool=plugin.TOOLS)
        tab.say("Hello")
        messages = world.ollama.sent("/api/chat")[-1]["messages"]
        return [message["content"] for message in messages if message["role"] == "tool"]

    api = world.api(tab)
    api.say("I grow figs.")
    world.ollama.script = calling(
        ("search_by_words", {"words": "figs"}),
        ("propose_memory", {"text": "Try quinces.", "kind": "plan"}),
    )
    assert world.admin.get(f"/api/v1/tools/id/{plugin.TOOLS}/valves")["token"] != TOKEN

    found, proposed = results("oogway")
    assert '(unreviewed): "I grow figs."' in found
    assert "waits for review" in proposed
    assert [p["model"] for p in api.get("proposals")["items"] if p["process"] == "tool"] == [CHAT]
    assert api.memories() == []

    found, proposed = results("oogway", temporary=True)
    assert ("I grow figs." in found, "this chat is temporary" in proposed) == (True, True)

    # Without the pipe or the filter, the tools work out for themselves who reads them.
    assert ["not allowed cloud models" in result for result in results(CLOUD)] == [True, True]
