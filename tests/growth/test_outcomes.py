"""Thumbs and corrections: what is kept of them, and what they may and may not move."""

import uuid
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

from oogway.domain.items import Item
from oogway.recall import ranking
from oogway.recall.ranking import HALF_LIFE, Experience
from oogway.store.outcomes import Credit
from tests.support.api import Api

SHED, PORCH = "The spare key is in the shed.", "The spare key is on the porch."
QUESTION = "Where is my spare key?"
NOW = datetime(2026, 3, 1, tzinfo=UTC)


def answered(api, question=QUESTION, citing=None):
    """Returns the new chat, whose answer cites the source with that text."""
    chat_id = str(uuid.uuid4())
    markers = {s["text"]: s["marker"] for s in api.type(question, chat_id=chat_id)["sources"]}
    api.answer(f"There [{markers[citing]}]." if citing else "There.", chat_id=chat_id)
    return chat_id


def thumb(api, chat_id, which, **body):
    return api.post("outcomes", chat_id=chat_id, answer_id="a1", thumb=which, **body)["recorded"]


def kinds(tables):
    return tables.column("SELECT kind FROM outcomes ORDER BY kind")


def order(api):
    return [text for text in api.found(QUESTION, limit=30) if text in (SHED, PORCH)]


@pytest.fixture
def two_keys(api):
    """The one that ranks first, and the other."""
    api.say(SHED, at="2026-01-01T10:00:00Z")
    api.say(PORCH, at="2026-01-01T10:00:00Z")
    return order(api)


def test_why_shows_the_search_what_was_cited_and_how_it_was_received(api, two_keys):
    chat_id = answered(api, citing=SHED)
    assert thumb(api, chat_id, "down")
    told = api.command("/why", chat_id).replace("\\", "")
    assert f"I searched for “{QUESTION}”, and put the chance that I knew it at " in told
    assert f"Cited: “{SHED}”" in told
    assert f"Not cited: “{PORCH}”" in told
    assert told.endswith("You gave it a thumb down.")


def test_a_thumb_replaces_another_and_can_be_taken_back(api, tables, two_keys):
    chat_id = answered(api)
    for which, kept in (("up", ["up"]), ("up", ["up"]), ("down", ["down"]), (None, [])):
        assert thumb(api, chat_id, which)
        assert kinds(tables) == kept


def test_a_thumb_counts_only_on_the_owners_own_answer_in_an_ordinary_chat(api, tables, two_keys):
    chat_id = answered(api)
    assert not thumb(Api(api.url, owner="bob"), chat_id, "down")
    assert not thumb(api, "unknown", "down")
    api.command("/private", chat_id)
    assert not thumb(api, chat_id, "down")
    assert kinds(tables) == []
    assert tables.column("SELECT id FROM owners") == ["ada"]
    refused = api.send("outcomes", chat_id=chat_id, answer_id="a1", thumb="sideways")
    assert (refused.status_code, "'up' or 'down'" in refused.text) == (422, True)


@pytest.mark.parametrize(
    ("then", "counts"),
    [
        ("No, that’s wrong.", True),
        ("I never said that!", True),
        ("Actually, it's 24 volts.", True),
        ("/correct 12 volts -> 24 volts", True),
        ("/correct my locker is number 41", False),
        ("Wrong turns are half the fun of sailing.", False),
        ("That's wrong-headed of my neighbour, isn't it?", False),
        ("Thanks. That's not right of him, though.", False),
    ],
)
def test_a_correction_counts_against_the_answer_that_it_corrects(api, tables, then, counts):
    api.say("My pump runs on 12 volts.")
    api.remember("My locker is number 40.")
    api.command(then, answered(api, "What voltage does my pump run on?"))
    assert kinds(tables) == (["corrected"] if counts else [])


def test_what_helped_rises_and_what_misled_sinks_and_no_status_moves(api, tables, two_keys):
    first, second = two_keys
    api.remember("I keep bees.")
    beliefs = [tables.rows(f"SELECT * FROM {name}") for name in ("ledger", "memories")]
    pleased, misled = answered(api, citing=second), answered(api, citing=first)
    for chat_id, which in ((pleased, "up"), (misled, "down")):
        thumb(api, chat_id, which)
        assert order(api) == [second, first]
        thumb(api, chat_id, None)
        assert order(api) == [first, second]
    thumb(api, misled, "down")
    assert set(api.given(QUESTION)) == {first, second}
    assert [tables.rows(f"SELECT * FROM {name}") for name in ("ledger", "memories")] == beliefs


def test_being_supplied_and_cited_is_no_success(api, two_keys):
    for _ in range(5):
        answered(api, citing=two_keys[1])
    assert order(api) == two_keys


def test_a_deleted_or_erased_chat_takes_its_thumb_along(api, tables, two_keys):
    thumb(api, chat_id := answered(api, citing=two_keys[1]), "up")
    assert order(api) != two_keys
    api.post("chats/reconcile", deleted=[chat_id], present=[])
    assert order(api) == two_keys
    api.post("erase", chat_id=chat_id, confirm=True)
    assert kinds(tables) == []


def test_a_favourite_does_not_bury_what_was_never_used(api):
    api.say(SHED)
    api.say(rare := "The spare tyre is behind the freezer.")
    for _ in range(8):
        thumb(api, answered(api, citing=SHED), "up")
    assert api.found("Where is my spare tyre?")[0] == rare


def weight(credits, question=QUESTION, version=1):
    item = Item("memory", "m", SHED, NOW, version)
    features = Experience(credits).features([item], question, NOW)
    return sum(ranking.weights()[name] * value for name, (value,) in features.items())


def credit(share=1.0, age=timedelta()):
    return Credit("memory", None, "m", 1, share, NOW - age, QUESTION)


def test_the_weight_is_bounded_and_fades_smoothly():
    bound = ranking.weights()["helped"] + ranking.weights()["helped_on_this_path"]
    assert 0 < weight([credit()]) < weight([credit()] * 1000) <= bound
    assert weight([credit(-1)] * 1000) >= -bound
    fading = [weight([credit(age=timedelta(days))]) for days in range(400)]
    assert all(0 < before - after < bound / 100 for before, after in pairwise(fading))
    assert weight([credit(age=HALF_LIFE)]) == pytest.approx(weight([credit(0.5)]))


def test_a_path_is_for_its_question_and_a_corrected_memory_starts_afresh():
    elsewhere = weight([credit()] * 1000, "Which shed has the mower?")
    assert 0 < elsewhere <= ranking.weights()["helped"]
    assert weight([credit(-1)], version=2) == 0
