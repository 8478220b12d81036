from datetime import UTC, datetime, timedelta

import pytest

from tests.support.curiosity import CuriosityPasses

OLD = "The greenhouse frame is half built."
GLASS = "The greenhouse glass is now fitted."
DOOR = "I am waiting for the greenhouse door."


@pytest.fixture
def api(start_service):
    with start_service(distil_model="none") as client:
        yield client


@pytest.fixture
def curiosity(database_url, ollama):
    with CuriosityPasses(database_url, ollama) as made:
        yield made


def opening(api):
    return api.ask("Hello")["messages"][0]["content"]


def test_memories_that_say_the_same_are_merged_at_review_and_only_then(api, curiosity):
    first = api.remember("I keep bees.", status="established")
    second = api.remember("I'm a beekeeper.")
    for text in ("Plot 17 has leeks.", "Plot 18 has leeks."):
        api.remember(text)
    assert curiosity.proposed() == ["I keep bees."]
    (merge,) = api.proposals()
    assert (merge["type"], merge["old_text"]) == ("merge", "I'm a beekeeper.")
    assert len(api.memories()) == 4

    api.review(merge, "accept")
    gone = api.get(f"memories/{second['id']}")
    assert (gone["status"], gone["superseded_by"]) == ("superseded", first["id"])
    assert [version["text"] for version in gone["versions"]] == ["I'm a beekeeper."] * 2
    api.post("undo")
    api.review(merge, "reject")
    assert len(api.memories()) == 4 and curiosity.proposed() == []


def test_a_fresh_state_is_in_the_owners_words_and_supersedes_the_old(api, curiosity, tables):
    old = api.remember(OLD, kind="project_state")
    api.say(GLASS, chat_id="glass")
    api.say(DOOR)
    api.say("My aunt has a greenhouse.")
    curiosity.model.finds_current(GLASS, DOOR)
    assert curiosity.proposed() == [f"{GLASS} {DOOR}"]
    assert OLD in opening(api) and GLASS not in opening(api)

    api.review(api.proposals()[0], "accept")
    assert GLASS in opening(api) and OLD not in opening(api)
    assert api.get(f"memories/{old['id']}")["status"] == "superseded"
    assert curiosity.proposed() == []
    api.post("erase", chat_id="glass", confirm=True)
    assert "fitted" not in tables.dump()


def test_work_without_a_state_gets_one_only_while_it_goes_on(api, curiosity):
    curiosity.model.finds_current(DOOR)
    for owner, days in (("ada", 3), ("bo", 300)):
        for later, text in enumerate((GLASS, DOOR)):
            at = datetime.now(UTC) - timedelta(days=days - later)
            api.say(text, at=at.isoformat(), owner=owner)
    assert (curiosity.proposed("ada"), curiosity.proposed("bo")) == ([DOOR], [])
    assert api.review(api.proposals()[0], "accept")["memory"]["kind"] == "project_state"
