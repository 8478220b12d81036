"""Short corrections, erased phrases, and questions about the past."""

from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oogway.language import corrections, phrases, similarity, subqueries


@pytest.mark.parametrize(
    ("old", "words", "new"),
    [
        (
            "The pump takes 12 volts and 3 amps.",
            "it's 5 amps",
            "The pump takes 12 volts and 5 amps.",
        ),
        ("The pump takes 12V.", "24 volts, not 12", "The pump takes 24V."),
        ("My locker is 12.", "it is 40 now.", "My locker is 40."),
        ("The dentist is on Monday at 9.", "I meant Tuesday", "The dentist is on Tuesday at 9."),
        ("My cat is called Mia.", "she's called Mina", "My cat is called Mina."),
        ("I drive a red van.", "it's blue, not red", "I drive a blue van."),
        (
            "My train is at 9:30 on Monday.",
            "it's 10:15 on Friday",
            "My train is at 10:15 on Friday.",
        ),
        ("My flight leaves at 9 am.", "it's 11 pm", "My flight leaves at 11 pm."),
        ("The meeting is on 3 March.", "it's 5 April", "The meeting is on 5 April."),
        ("My sister lives in Leeds.", "it's York", "My sister lives in York."),
        ("My sister lives in Leeds.", "she lives in York.", "My sister lives in York."),
        ("I row.", "I cycle to work.", "I cycle to work."),
        ("The pump takes 12 volts and 3 amps.", "it's 5", None),
        ("The pump takes 12 volts.", "it's 40 euros", None),
        ("I drive a red van.", "it's blue", None),
    ],
)
def test_a_short_correction_finds_its_place_or_none(old, words, new):
    assert corrections.amended(old, words).sure == new


@pytest.mark.parametrize(
    ("text", "old", "new", "result"),
    [
        (
            "I work in Munich.",
            "Munich",
            "Frankfurt am Main Süd",
            "I work in Frankfurt am Main Süd.",
        ),
        ("我住在北京。", "北京", "上海", "我住在上海。"),
        ("Ivo is my teacher.", "Ivo", "Ivan", "Ivan is my teacher."),
        ("My cat is named Tom.", "cat", "My cat is named Felix.", "My cat is named Felix."),
        ("My rent is 900 euros.", "rent", "950 euros", "My rent is 950 euros."),
        ("My rent is 900 euros.", "rent", "800 pounds", None),
        ("My wife is vegetarian.", "wife", "vegan", None),
        ("I row and row.", "row", "sail", None),
    ],
)
def test_old_and_new_swap_a_part_or_replace_the_whole_or_neither(text, old, new, result):
    assert corrections.reworded(text, old, new).sure == result


@pytest.mark.parametrize(
    ("sentence", "restates", "echoes"),
    [
        ("As you know, I live in Ghent.", True, True),
        ("Since you live in Ghent, try the castle and the market.", False, True),
        ("My brother lives in Ghent.", False, False),
        ("She lives in Ghent.", False, False),
        ("I no longer live in Ghent.", False, False),
    ],
)
def test_a_repetition_is_about_the_same_person(sentence, restates, echoes):
    assert similarity.restates(sentence, "I live in Ghent") is restates
    assert similarity.echoes(sentence, "I live in Ghent") is echoes


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("I'm a nurse!", "i am a nurse", True),
        ("I am a nurse.", "I was a nurse.", False),
        ("I row.", "I don't row.", False),
        ("It is 5 degrees.", "It is -5 degrees.", False),
        ("Ivo teaches Mara.", "Mara teaches Ivo.", False),
    ],
)
def test_alike_means_the_same_words(one, other, same):
    assert similarity.alike(one, other) is same


@pytest.mark.parametrize(
    ("when", "day"),
    [
        ("in March", "2026-03-31"),
        ("in November", "2025-11-30"),
        ("back in February 2024", "2024-02-29"),
        ("on the 3rd of May", "2026-05-03"),
        ("on May 3, 2021", "2021-05-03"),
        ("in 2023", "2023-12-31"),
        ("last month", "2026-08-31"),
        ("two weeks ago", "2026-08-27"),
        ("on 31 February", None),
        ("about rowing", None),
    ],
)
def test_a_time_of_belief_is_the_latest_that_fits(when, day):
    then = subqueries.believed_then(
        f"What did we believe {when}?", datetime(2026, 9, 10, tzinfo=UTC), UTC
    )
    assert (then and str(then.as_of.date())) == day


def test_a_question_about_a_date_alone_is_not_one_about_belief():
    assert subqueries.believed_then("What did I plant in March?", datetime.now(UTC), UTC) is None


@given(st.text("ab 1-é", max_size=30), st.text("ab 1", min_size=1, max_size=5), st.data())
def test_a_cut_takes_the_phrase_and_leaves_other_spans_on_their_words(text, phrase, data):
    if not phrases.words(phrase):
        return
    eraser = phrases.Eraser.of([phrase])
    cuts = eraser.spans(text)
    assert bool(cuts) == phrases.holds(text, phrase)
    assert not phrases.holds(eraser.scrub(text), phrase)
    start = data.draw(st.integers(0, len(text)))
    end = data.draw(st.integers(start, len(text)))
    if not any(first < end and start < last for first, last in cuts) and start < end:
        assert eraser.scrub(text)[slice(*phrases.moved((start, end), cuts))] == text[start:end]
