from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oogway.language import dates, subqueries
from oogway.language.message import Message
from oogway.language.timeframe import Timeframe

FRIDAY = date(2024, 11, 15)


@pytest.mark.parametrize(
    ("question", "first", "after"),
    [
        ("What did we decide on Tuesday?", "2024-11-12", "2024-11-13"),
        ("What did I plant last summer?", "2024-06-01", "2024-09-01"),
        ("What broke last autumn?", "2023-09-01", "2023-12-01"),
        ("What did I sow this spring?", "2024-03-01", "2024-06-01"),
        ("Where was I in winter 2021?", "2021-12-01", "2022-03-01"),
        ("What did I do at the weekend?", "2024-11-09", "2024-11-11"),
        ("What did I say a few days ago?", "2024-11-09", "2024-11-14"),
        ("What did I read in the last 2 weeks?", "2024-11-01", "2024-11-16"),
        ("camping in December", "2023-12-01", "2024-01-01"),
    ],
)
def test_a_question_names_a_period(question, first, after):
    (mention,) = dates.asked_about(question, FRIDAY, UTC)
    assert (str(mention.period.start), str(mention.period.end)) == (first, after)


@pytest.mark.parametrize(
    "text", ["The spring in the door broke.", "I prune in winter.", "I rest at the weekend."]
)
def test_a_habit_or_a_mere_word_tells_of_no_time(text):
    assert dates.told_of(text, FRIDAY, UTC) == ()


def test_each_sentence_has_its_own_tense():
    told = dates.told_of("I fell on Monday. I will rest on Monday.", FRIDAY, UTC)
    assert [mention.period.label for _, mention in told] == ["2024-11-11", "2024-11-18"]


@pytest.mark.parametrize(
    "message",
    [
        "When building a shed, what wood lasts longest?",
        "How far is it between my house and my allotment?",
        "Who is Ivo and why?",
        "Can you size a pump? I would like to keep it cheap.",
        "I fed my hens and my goat.",
    ],
)
def test_what_is_one_question_stays_whole(message):
    (query,) = subqueries.queries_in(Message(message), datetime.now(UTC), UTC)
    assert (query.text, query.background) == (message, "")


WORDS = "before after between and last next 31 February May 9999 1900 summer ago 99 years yesterday"


@given(
    st.lists(st.sampled_from([*WORDS.split(), "the", "did", "I", "on", "in", "?", "."])),
    st.datetimes(datetime(2, 1, 1), datetime(9998, 12, 31), timezones=st.just(UTC)),  # noqa: DTZ001
)
def test_no_wording_of_a_time_fails(words, now):
    when = Timeframe.of(" ".join(words), now, ZoneInfo("Pacific/Auckland"))
    first, last = when.window or (None, None)
    assert first is None or last is None or first < last
    assert 0 <= when.holds(now.date()) <= 1
