"""Short corrections, erased phrases, and questions about the past."""

from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oogway.domain import likeness, phrases, wording
from oogway.recall import past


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
        ("I row.", "I cycle to work.", "I cycle to work."),
        ("The pump takes 12 volts and 3 amps.", "it's 5", None),
        ("The pump takes 12 volts.", "it's 40 euros", None),
        ("I drive a red van.", "it's blue", None),
    ],
)
def test_a_short_correction_finds_its_place_or_none(old, words, new):
    assert wording.amended(old, words) == new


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
    assert likeness.alike(one, other) is same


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
    then = past.believed_then(
        f"What did we believe {when}?", datetime(2026, 9, 10, tzinfo=UTC), UTC
    )
    assert (then and str(then.as_of.date())) == day


def test_a_question_about_a_date_alone_is_not_one_about_belief():
    assert past.believed_then("What did I plant in March?", datetime.now(UTC), UTC) is None


@given(st.text("ab 1-é", max_size=30), st.text("ab 1", min_size=1, max_size=5), st.data())
def test_a_cut_takes_the_phrase_and_leaves_other_spans_on_their_words(text, phrase, data):
    if not phrases.words(phrase):
        return
    eraser = phrases.Eraser(b"key", [phrases.Mark.of(b"key", phrases.words(phrase))])
    cuts = eraser.spans(text)
    assert bool(cuts) == phrases.holds(text, phrase)
    assert not phrases.holds(eraser.scrub(text), phrase)
    start = data.draw(st.integers(0, len(text)))
    end = data.draw(st.integers(start, len(text)))
    if not any(first < end and start < last for first, last in cuts) and start < end:
        assert eraser.scrub(text)[slice(*phrases.moved((start, end), cuts))] == text[start:end]
