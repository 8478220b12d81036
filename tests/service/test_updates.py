"""An older statement never comes without its later update, though nobody reviewed either."""

import pytest

from tests.support.api import prompt_of

OLD, NEW = "My locker is 12.", "My locker is now 40."


def tell(api, *texts):
    for month, text in enumerate(texts, start=1):
        api.say(text, at=f"2024-{month:02}-01T10:00Z")


def test_the_update_comes_after_the_old_value_and_is_marked_as_later(api):
    tell(api, OLD, NEW)
    for question in (
        "What is my locker?",
        "Is my locker 12?",
        "Is my locker 40?",
        "Which is my 12?",
    ):
        context = api.ask(question)
        assert [(s["text"], s["flag"]) for s in context["sources"]] == [(OLD, None), (NEW, "later")]
    assert f'said later than another note on this): "{NEW}"' in prompt_of(context)


def test_however_tight_the_budget_the_old_value_is_never_alone(api):
    tell(api, OLD, NEW)
    outcomes = {tuple(api.given("Is my locker 12?", num_ctx=size)) for size in range(600, 1000, 15)}
    assert outcomes == {(), (NEW,), (OLD, NEW)}


@pytest.mark.parametrize(
    ("old", "new", "question"),
    [
        ("The pump by the pond runs on 12 volts.", "The pump takes 24 volts.", "My pond?"),
        ("My dentist is Dr Okafor.", "My dentist is Dr Lind.", "Who is my Okafor?"),
        ("I eat meat on Sundays.", "I do not eat meat any more.", "What are my Sundays like?"),
        ("I live in Leeds.", "We moved to York.", "Where do I live?"),
        ("I work at the hospital.", "I have a new job at the college.", "Where do I work?"),
        ("My favourite hop is Citra.", "Gone off Citra. Nelson it is.", "My favourite hop?"),
        ("I live in Leeds.", "I live in York now.", "What did I say about Leeds?"),
        (
            "I was wondering how to sort the 45 sources in my thesis library before the viva?",
            "Having reached 52 sources in the library, is it time to tag them all by theme?",
            "How many sources are in my thesis library?",
        ),
    ],
)
def test_an_update_comes_along_though_it_fits_the_question_less(api, old, new, question):
    tell(api, old, "The hive needs a roof.", new)
    assert api.given(question) == [old, new]


def test_of_many_changes_the_latest_always_comes(api):
    tell(api, "My locker by the sauna is 12.", *(f"My locker is now {n}." for n in range(40, 50)))
    assert api.given("Which is mine by the sauna?")[-1] == "My locker is now 49."


def test_turns_that_share_one_time_stand_in_order_of_arrival(api):
    api.say(OLD, "Nice weather.", NEW)
    assert api.given("Is my locker now 40?")[-1] == NEW
    assert api.given("Is my locker 12?") == [OLD, NEW]


def test_an_answer_that_repeats_the_old_value_brings_the_update_too(api):
    api.say("Your locker is 12.", role="assistant", at="2024-01-01T10:00Z")
    api.say(NEW, at="2024-02-01T10:00Z")
    assert api.given("Did you say 12?") == ["Your locker is 12.", NEW]


def test_a_question_about_a_time_gets_the_update_as_well(api):
    tell(api, OLD, NEW)
    assert api.given("What was my locker in January 2024?") == [OLD, NEW]


def test_what_is_newest_about_the_owner_holds_no_old_value_alone(api):
    api.remember(OLD)
    api.say(NEW, *(f"I have {n} hens." for n in range(9)))
    given = api.given("What do you know about me?")
    assert OLD in given
    assert NEW in given


def test_a_private_or_unrelated_later_statement_stays_out(api):
    tell(api, "My locker by the sauna is 12.", "My bus is now the 40.")
    api.type(NEW, chat_id="secret")
    api.command("/private", "secret")
    assert api.given("Which is mine by the sauna?") == ["My locker by the sauna is 12."]
