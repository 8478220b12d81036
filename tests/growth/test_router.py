"""The router's four choices, and its recalibration."""

import random

import pytest

from oogway.growth import router_calibration
from oogway.recall import router
from oogway.store.database import Database
from tests.support.api import prompt_of

PUMP = "My pond pump runs on 12 volts."
ASKED = "What voltage does my pond pump run on?"


def routed(api, tables, text, chat_id):
    context = api.type(text, chat_id=chat_id)
    (trail,) = tables.rows("SELECT * FROM trails WHERE chat_id = %s", chat_id)
    return trail, [source["text"] for source in context["sources"]], prompt_of(context)


def calibrate(database_url, **weights):
    with Database(database_url) as database, database.transaction() as connection:
        if weights:
            return router_calibration.add_calibration(connection, "ada", 0, weights)
        return router_calibration.recalibrate(connection, "ada")


def test_it_supplies_answers_directly_or_admits_and_calls_no_model(start_service, tables, ollama):
    with start_service(distil_model="none") as api:
        api.say(PUMP)
        known, given, _ = routed(api, tables, ASKED, "1")
        assert (known["route"], given) == ("supply", [PUMP])
        unknown, given, prompt = routed(api, tables, "Who is my dentist?", "2")
        assert (unknown["route"], given, "you do not know" in prompt) == ("admit", [], True)
        general, given, prompt = routed(api, tables, "Why is the sky blue?", "3")
        assert (general["route"], given, "you do not know" in prompt) == ("direct", [], False)
    assert known["confidence"] > router.SURE > router.HOPELESS > unknown["confidence"]
    assert ollama.sent("/api/chat") == ollama.sent("distil") == []


def test_the_confidence_is_what_chooses(api, tables, database_url):
    api.say(PUMP)
    calibrate(database_url, always=-0.5)
    trail, given, prompt = routed(api, tables, ASKED, "1")
    assert (trail["route"], given, "may not be about" in prompt) == ("wider", [PUMP], True)
    calibrate(database_url, always=-5)
    trail, given, _ = routed(api, tables, ASKED, "2")
    assert (trail["route"], given) == ("wider", [PUMP]), "thumbs withheld a clear match"
    api.owner = "bob"
    api.say(PUMP)
    assert routed(api, tables, ASKED, "3")[0]["route"] == "supply"


def test_a_wider_search_finds_what_just_missed_the_bar(api, database_url, monkeypatch):
    api.say(faint := "The greenhouse heater burns paraffin through frosty winter nights.")
    asked = "Which fuel did I choose when buying that greenhouse stove?"
    calibrate(database_url, always=-0.5)
    monkeypatch.setattr(router, "LEEWAY", 0)
    assert api.given(asked) == []
    monkeypatch.setattr(router, "LEEWAY", 0.3)
    assert api.given(asked) == [faint]
    calibrate(database_url, always=-5)
    assert api.given(asked) == []


def test_thumbs_recalibrate_it_once_there_are_enough(api, tables, database_url):
    def rate(number):
        # Cases with the same signals count as one.
        place = " ".join(["high", "above", "that", "long", "wooden", "bench"][: number % 7])
        api.say(f"My tool{number}x{'y' * number} hangs {place} on hook {number}.")
        extra = " ".join(["today", "please", "exactly", "again", "anyway"][: number % 6])
        asked = f"Where does my tool{number}x{'y' * number} hang {extra}?"
        chat_id = str(number)
        api.answer("There.", chat_id=chat_id, trail_id=api.type(asked, chat_id=chat_id)["trail_id"])
        api.post("outcomes", chat_id=chat_id, answer_id="a1", thumb="down" if number % 4 else "up")

    api.say(PUMP)
    before, *_ = routed(api, tables, ASKED, "before")
    for number in range(router_calibration.LEAST_EXAMPLES - 1):
        rate(number)
    assert not calibrate(database_url)
    rate(99)
    assert calibrate(database_url)
    assert not calibrate(database_url)
    after, *_ = routed(api, tables, ASKED, "after")
    assert after["confidence"] < before["confidence"] - 0.2
    api.post("chats/reconcile", deleted=["99"])
    assert calibrate(database_url)
    assert routed(api, tables, ASKED, "last")[0]["confidence"] > after["confidence"] + 0.2


def test_fitting_finds_the_true_chances():
    dice, truth = random.Random(1), {"always": -1.0, "margin": 3.0}
    signals = [{"always": 1.0, "margin": dice.uniform(-1, 1)} for _ in range(5000)]
    examples = [(given, dice.random() < router.confidence(given, truth)) for given in signals]
    assert router_calibration.fit(examples, dict.fromkeys(truth, 0.0)) == pytest.approx(
        truth, abs=0.2
    )


def test_being_confidently_wrong_moves_it_most():
    def moved(odds):
        return odds - router_calibration.fit([({"always": 1.0}, False)], {"always": odds})["always"]

    assert moved(4) > moved(0) > moved(-4) >= 0
