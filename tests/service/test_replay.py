"""Erased words that a chat still holds outside the text of its messages."""

import json

QUESTION = {"role": "user", "content": "anyway whats for tea"}


def calling(arguments):
    function = {"name": "search_by_words", "arguments": arguments}
    return {"role": "assistant", "content": "", "tool_calls": [{"id": "c1", "function": function}]}


def result(content):
    return {"role": "tool", "tool_call_id": "c1", "content": content}


def test_erased_words_are_cut_from_reasoning_tool_calls_and_results(api):
    for words in ("Zoé", "4471"):
        assert api.send("erase", text=words, confirm=True).is_success
    said = {"role": "assistant", "content": "Noted."}
    earlier = [
        {"role": "user", "content": "who was my boss"},
        said | {"thinking": "He means Zoé.", "reasoning_content": "zoe, surely"},
        said | {"reasoning_details": [{"text": "It is Zoé.", "signature": "abc"}]},
        said | {"reasoning_details": [{"text": "It is tea time.", "signature": "abc"}]},
        calling(json.dumps({"words": "boss\nZoé"})),
        result(json.dumps({"Zoé": ["boss:\nZoé", 4471, 12]})),
        calling({"words": "Zoé"}),
        result([{"type": "text", "text": "My boss is Zoé."}]),
    ]
    sent = api.post("context", chat_id="now", messages=[*earlier, QUESTION])["messages"][
        -len(earlier) - 1 : -1
    ]
    assert sent == [
        earlier[0],
        said | {"thinking": "He means [erased].", "reasoning_content": "[erased], surely"},
        said,
        earlier[3],
        calling(json.dumps({"words": "boss\n[erased]"})),
        result(json.dumps({"[erased]": ["boss:\n[erased]", "[erased]", 12]})),
        calling({"words": "[erased]"}),
        result([{"type": "text", "text": "My boss is [erased]."}]),
    ]

    continued = [QUESTION, {"role": "assistant", "content": "Ask Zoé", "thinking": "Zoé cooks."}]
    assert "Zoé" not in str(api.post("context", chat_id="now", messages=continued)["messages"])
    # What a tool finds for this very question is no memory of the erased.
    under_way = [QUESTION, calling({"words": "Zoé"}), result("Zoé is a name.")]
    assert api.post("context", chat_id="now", messages=under_way)["messages"][-2:] == under_way[1:]
