from datetime import date

import pytest

from oogway.language.dates import anchored, mentions

MONDAY = date(2021, 3, 1)


@pytest.mark.parametrize(
    ("text", "dated"),
    [
        ("Fired the kiln yesterday.", "Fired the kiln yesterday (2021-02-28)."),
        ("I left the day before yesterday", "I left the day before yesterday (2021-02-27)"),
        ("Ich habe gestern gebacken.", "Ich habe gestern (2021-02-28) gebacken."),
        ("I fell last Tuesday.", "I fell last Tuesday (2021-02-23)."),
        ("I fell last Monday.", "I fell last Monday (2021-02-22)."),
        ("I sold it on Friday.", "I sold it on Friday (2021-02-26)."),
        ("I'm leaving on Friday.", "I'm leaving on Friday (2021-03-05)."),
        ("I left on Friday last week.", "I left on Friday last week (2021-02-26)."),
        ("The exam is on 3 May.", "The exam is on 3 May (2021-05-03)."),
        ("We married on May 3rd.", "We married on May 3rd (2020-05-03)."),
        ("I have rowed since November.", "I have rowed since November (2020-11)."),
        ("I've been rowing since March.", "I've been rowing since March (2020-03)."),
        ("We moved two weeks ago.", "We moved two weeks ago (week of 2021-02-15)."),
        ("We moved three months ago.", "We moved three months ago (2020-12)."),
        ("I will retire in two years.", "I will retire in two years (2023)."),
        ("I move next month.", "I move next month (2021-04)."),
        ("I moved recently.", "I moved recently (said on 2021-03-01)."),
        ("We moved twenty two years ago.", "We moved twenty two years ago (said on 2021-03-01)."),
        ("The exam is on Friday.", "The exam is on Friday (said on 2021-03-01)."),
        ("My son is 7 years old.", "My son is 7 years old (said on 2021-03-01)."),
        ("My son was born last spring.", "My son was born last spring (said on 2021-03-01)."),
    ],
)
def test_a_relative_date_gets_the_real_one_beside_it(text, dated):
    assert anchored(text, MONDAY) == dated


@pytest.mark.parametrize(
    "text",
    [
        "My sister April may march with us.",
        "Plot 3 may flood.",
        "I prune in March.",
        "I rowed every Tuesday.",
        "I swim on Tuesdays.",
        "My birthday is on 3 May.",
        "I built it in two days.",
        "I rest in the last week of term.",
        "The exam is on 31 April.",
        "My pump is rated in 2000 hour steps.",
    ],
)
def test_what_only_looks_like_a_date_is_left_alone(text):
    assert (mentions(text, MONDAY), anchored(text, MONDAY)) == ([], text)


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("We married on 3 May 2019.", "2019-05-03", "2019-05-04"),
        ("We married on 2019-05-03.", "2019-05-03", "2019-05-04"),
        ("We married in December 2019.", "2019-12-01", "2020-01-01"),
        ("We married in 2019.", "2019-01-01", "2020-01-01"),
    ],
)
def test_a_full_date_gives_a_period_and_needs_nothing_beside_it(text, start, end):
    (mention,) = mentions(text, MONDAY)
    assert (str(mention.period.start), str(mention.period.end)) == (start, end)
    assert anchored(text, MONDAY) == text
