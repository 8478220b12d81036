"""The careful reader: its cues find a statement and are never shown, and it gives way to a chat."""

import json

import pytest

from tests.support.api import prompt_of
from tests.support.tools import eventually

pytestmark = pytest.mark.careful

CROWDS = "i cant stand crowds they spoil the whole day for me"
SESAME = "im allergic to sesame it makes my throat swell up"
ASKED = "can you recommend some festivals for my summer"


def settle(api):
    eventually(lambda: not any(api.get("status")["pending"].values()), seconds=120)


def remarks(ollama):
    return [json.loads(r["messages"][-1]["content"])["remark"] for r in ollama.sent("cue")]


def test_a_cue_finds_what_the_portrait_lacks_and_is_never_shown_or_left_by_an_erasure(
    api, ollama, tables
):
    plan = "i am going to book the caravan for the week of the ninth of august"
    api.say(plan, owner="bob")
    settle(api)
    assert api.given(ASKED, owner="bob") == []

    ollama.cues = lambda remark: {"kind": "taste", "matters_for": ["summer festivals", "zyxwv"]}
    api.say(plan)
    settle(api)
    context = api.ask(ASKED)
    assert [source["text"] for source in context["sources"]] == [plan]
    assert "zyxwv" not in prompt_of(context) + str(context["sources"])
    assert tables.holding("zyxwv")
    api.post("erase", text="zyxwv", confirm=True)
    api.say(CROWDS)
    settle(api)
    assert tables.holding("zyxwv") == []


def test_it_waits_while_he_is_there_and_then_resumes_with_health_and_the_newest(
    start_service, ollama
):
    older, newer = "i love a long walk on the moors", "i much prefer old films to new ones"
    with start_service(quiet_seconds=600) as api:
        api.type("hello")
        api.say(SESAME, older, at="2020-01-01T10:00:00Z")
        api.say(newer, "thanks that worked", at="2025-01-01T10:00:00Z")
        eventually(lambda: api.get("status")["pending"]["cue"] == 3)
        assert SESAME in prompt_of(api.ask("hello", chat_id="fresh"))
    assert remarks(ollama) == []
    with start_service() as api:
        settle(api)
    assert remarks(ollama) == [SESAME, newer, older]


def test_it_tips_a_label_that_was_in_doubt_but_not_a_sure_one(start_service, ollama, tables):
    with start_service(distil_model="none") as api:
        api.say(SESAME, CROWDS)
        settle(api)
    assert remarks(ollama) == []
    tables.rows("UPDATE statements SET lasting = 0.55 WHERE text = %s", CROWDS)
    ollama.cues = lambda remark: {"kind": "passing", "matters_for": []}
    with start_service() as api:
        eventually(lambda: len(remarks(ollama)) == 2)
        settle(api)
        assert [item["text"] for item in api.get("portrait")["items"]] == [SESAME]
