"""Asking never buries the answer."""

import uuid
from itertools import cycle, product

import pytest

from tests.support.api import turn
from tests.support.standin import vector_of

BIKE = "Thanks. Oh and unrelated, picked up a green bike at the auction last week lol"
LOCKER = "long day. the locker they gave me by the showers is 40, how do i get rust off a padlock"
ANSWERS = ("I don't know. You asked: {}", "Sorry, nothing about “{}” comes to mind.")


@pytest.fixture(autouse=True)
def roomy(ollama):
    ollama.vector_of = lambda text: vector_of(text, size=600)


def ask_often(api, questions):
    pairs = zip(questions, cycle(ANSWERS), strict=False)
    said = [text for question, answer in pairs for text in (question, answer.format(question))]
    roles = cycle(("user", "assistant"))
    api.post("turns", chat_id="asked", turns=[turn(uuid.uuid4(), t, next(roles)) for t in said])


def wordings(thing):
    questions = (
        "What is my {}?",
        "whats my {}",
        "remind me about my {}",
        "which {} have i got",
        "do you remember what my {} is",
        "can you tell me which {} i have",
    )
    extras = product(("", "hey ", "ok so ", "thanks. ", "sorry "), ("", " again", " lol"))
    return [f"{a}{q.format(thing)}{z}" for (a, z), q in product(extras, questions)]


def test_any_number_of_askings_leave_the_answer_and_its_bar_as_they_were(api, tables):
    def outcome(question):
        context = api.type(question, chat_id=str(uuid.uuid4()))
        (signals,) = tables.column(f"SELECT signals FROM trails WHERE id = '{context['trail_id']}'")
        return [source["text"] for source in context["sources"]], signals["margin"]

    for text in (BIKE, LOCKER):
        api.say(text)
    # By meaning alone, by a word, and by a misspelling, which asking must not make a known word.
    questions = ("which bicycle have i got", "whats my locker", "remind me about my lokcer")
    at_first = [outcome(question) for question in questions]
    assert [given for given, _ in at_first] == [[BIKE], [LOCKER], [LOCKER]]

    ask_often(api, [*wordings("bicycle"), *wordings("locker")[:20], *wordings("dentist")[:12]])
    ask_often(api, [questions[2]])
    assert [outcome(question) for question in questions] == at_first
    assert api.found("which bicycle have i got")[0] == BIKE
    assert LOCKER in api.found("locker", limit=3)
    assert api.given("whats my dentist") == []


def test_what_may_be_a_question_takes_no_place_and_sets_no_bar(api):
    api.say(BIKE)
    api.say("my bicycle", "bicycle please", "i forget which bicycle i have")
    ask_often(api, [f"home from shift {n}. bicycle wise what have we got" for n in range(60)])
    assert BIKE in api.given("which bicycle have i got")
    assert BIKE in api.given("What did you say my bicycle was?")


def test_earlier_questions_come_when_he_asks_about_the_talk(api):
    gutters, job = "how do i clear the gutters", "What is my job?"
    for text in (gutters, job, "what did i ask about the gutters"):
        api.say(text)
    for question in ("did i already ask you about the gutters", "have we talked about gutters"):
        assert api.given(question) == [gutters]
    assert api.given("remind me what i asked about my job") == [job]
    assert gutters in api.found("gutters")
    for question in ("when did i clear the gutters", "did we clear the gutters", "whats my job"):
        assert api.given(question) == []


def test_an_answer_at_a_loss_is_not_supplied_beside_the_fact(api):
    fact = "oh and Ivo says he can teach on thursdays from now on"
    api.say(fact)
    ask_often(api, ["when does ivo teach"])
    assert api.given("when does ivo teach") == [fact]


def test_an_answer_that_asked_back_leads_to_his_reply(api):
    said = ("what colour is my hallway", "No idea. Which colour is your hallway?", "pale yellow")
    roles = ("user", "assistant", "user")
    api.post("turns", chat_id="c", turns=list(map(turn, "123", said, roles)))
    assert "pale yellow" in api.given("what colour is my hallway")


def test_a_question_is_no_update_and_hides_none(api):
    old, new = "My locker is 12.", "They moved me, locker 40 now."
    api.say(old, at="2024-01-01T10:00Z")
    api.say(new, at="2024-02-01T10:00Z")
    ask_often(api, ["is my locker 7 now", *wordings("locker")[:40]])
    assert api.given("whats my locker") == [old, new]


def test_what_he_told_in_passing_is_known_of_him_after_many_questions(api):
    job = "Thanks. Oh and unrelated, I started as a radiographer last week lol"
    api.say(job)
    ask_often(api, wordings("job")[:70])
    assert api.given("What do you know about me?") == [job.removeprefix("Thanks. ")]


def test_a_message_that_tells_and_asks_is_recalled_only_for_what_it_tells(api):
    both = "we got a lurcher on friday remind me what my locker number is"
    api.say(LOCKER, both)
    assert api.given("whats my locker number") == [LOCKER]
    assert api.given("when did we get the lurcher") == [both]
    assert both in api.given("did i already ask you about my locker")
