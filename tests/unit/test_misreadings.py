"""Pages and questions whose plain meaning is easily lost."""

import io
from datetime import UTC, date, datetime
from pathlib import Path

import pytest

from oogway.language import subqueries
from oogway.language.similarity import restates
from oogway.language.timeframe import Timeframe
from oogway.reference import ingest

NOW = datetime(2026, 12, 29, 12, tzinfo=UTC)


def read(page):
    return list(ingest.read_chunks(io.BytesIO(page.encode()), Path("page.html"), None, print))


@pytest.mark.parametrize(
    ("page", "shown"),
    [
        ("<pre>set 1<br>  2 volts</pre>", "set 1\n  2 volts"),
        ("<pre>a = 1<div>b = 2<br></div><div>c = 3</div></pre>", "a = 1\nb = 2\nc = 3"),
        ("<pre><b>a</b>\n\n<b>b</b><span hidden>Hidden</span><!-- Note --></pre>", "a\n\nb"),
        ("<center>Model 7</center><center>24 V</center>", "Model 7\n24 V"),
        ("<address>Flat 1</address><address>2 Mill Lane</address>", "Flat 1\n2 Mill Lane"),
        ("<figure>Plate 1<figcaption>2 pumps</figcaption></figure>", "Plate 1\n2 pumps"),
        ("<fieldset><legend>Pump 1</legend>24 V</fieldset>", "Pump 1\n24 V"),
        ("<p>10<sup>3</sup> or 10<sup>-3</sup> on the 1<sup>st</sup>", "10^3 or 10^-3 on the 1st"),
    ],
)
def test_what_a_web_page_shows_apart_stays_apart(page, shown):
    assert [chunk.text for chunk in read(page)] == [shown]


@pytest.mark.parametrize(
    ("heading", "shown"),
    [
        ("Model 7<br>24 V", "Model 7 24 V"),
        ('Care<span style="display: none">Hidden</span>', "Care"),
        ("<button>Does it freeze?</button>", "Does it freeze?"),
    ],
)
def test_a_heading_is_read_as_it_is_shown(heading, shown):
    assert [chunk.heading for chunk in read(f"<h2>{heading}</h2><p>Drain it.</p>")] == [shown]


@pytest.mark.parametrize("days", ["From 3 March to 9 March", "Between 3 March and 9 March"])
def test_a_range_of_days_may_open_a_question(days):
    assert Timeframe.of(f"{days}, what did I do?", NOW, UTC).holds(date(2026, 3, 6))


@pytest.mark.parametrize(
    ("when", "day"),
    [
        ("last December", date(2025, 12, 31)),
        ("last March", date(2026, 3, 31)),
        ("in December", date(2026, 12, 31)),
    ],
)
def test_in_december_last_december_is_that_of_the_year_before(when, day):
    assert subqueries.believed_then(f"What did I believe {when}?", NOW, UTC).as_of.date() == day


def test_a_sentence_that_is_all_lead_in_restates_nothing():
    assert not restates("Well, actually, yes.", "Actually well")
