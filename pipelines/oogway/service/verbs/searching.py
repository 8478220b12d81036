"""Search by meaning, by words and by date."""

import calendar
import re
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta, tzinfo

from pydantic import Field

from oogway.domain.errors import InvalidInputError
from oogway.recall import words
from oogway.service.verbs.call import Arguments, Caller, Words
from oogway.service.verbs.page import Page
from oogway.store.database import Connection

_NEAREST = 6
_DAYS_AGO = {"today": 0, "yesterday": 1}
_DATE = re.compile(r"([12]\d{3})(?:-(\d\d?)(?:-(\d\d?)(?:[T ].*)?)?)?")


class ByMeaning(Arguments):
    """Search the user's memories and earlier chats for what a question or topic is about."""

    query: Words = Field(description="A question or a topic, in plain words.")


class ByWords(Arguments):
    """Find a name, number or phrase in memories and earlier chats, even if it is misspelt."""

    words: Words = Field(description="A few words, all of which must occur.")


class ByDate(Arguments):
    """List what was said on a day or in a period."""

    start: Words = Field(description="YYYY-MM-DD, YYYY-MM, YYYY, today or yesterday.")
    end: Words = Field("", description="The last day of a longer period, in the same form.")
    words: Words = Field("", description="Only what has these words.")


def by_meaning(caller: Caller, given: ByMeaning) -> str:
    with caller.runtime.database.transaction() as connection:
        zone = caller.zone(connection)
    now = datetime.now(zone)
    items, notices = caller.runtime.recall.search(given.query, caller.within, _NEAREST, now, zone)
    with caller.runtime.database.snapshot() as connection:
        page = Page(connection, caller)
        page.fill(items)
    found = page.text(
        "The nearest first. Some may have nothing to do with the query.",
        if_empty="Nothing was found. Try other words, or tell the user that you do not know.",
        if_cut_short="Ask more narrowly.",
    )
    return "\n".join([found, *(f"{notice}." for notice in notices)])


def by_words(caller: Caller, given: ByWords) -> str:
    with caller.runtime.database.snapshot() as connection:
        hits = words.by_words(connection, caller.within, given.words)
        return _listed(connection, caller, hits, "with these words")


def by_date(caller: Caller, given: ByDate) -> str:
    with caller.runtime.database.snapshot() as connection:
        zone = caller.zone(connection)
        first, _ = _days("start", given.start, zone)
        _, last = _days("end", given.end or given.start, zone)
        if last < first:
            raise InvalidInputError("end: lies before start. Swap them, or leave end out.")
        start, end = (datetime.combine(day, time(), zone) for day in (first, last + timedelta(1)))
        within = replace(caller.within, said_from=start, said_before=end)
        when = f"on {first}" if first == last else f"from {first} to {last}"
        if not given.words:
            hits = words.by_date(connection, within)
            return _listed(connection, caller, hits, when)
        hits = words.by_words(connection, within, given.words)
        return _listed(connection, caller, hits, f"with these words {when}")


def _listed(connection: Connection, caller: Caller, hits: words.Matches, sought: str) -> str:
    page = Page(connection, caller)
    page.fill(hits.items)
    nearly = f"Nothing was found {sought}, but these have nearly the same spelling."
    return page.text(
        nearly if hits.by_near_spelling else f"Found {sought}.",
        if_empty=f"Nothing was found {sought}. Search more widely, or use search_by_meaning.",
        if_cut_short="Narrow it with more words, or with fewer days in search_by_date.",
    )


def _days(field: str, text: str, zone: tzinfo) -> tuple[date, date]:
    """The first and the last day of a day, a month or a year."""
    today = datetime.now(zone).date()
    if text.lower() in _DAYS_AGO:
        day = today - timedelta(_DAYS_AGO[text.lower()])
        return day, day
    if named := _DATE.fullmatch(text):
        year, month, number = int(named[1]), named[2], named[3]
        with suppress(ValueError):
            first, last_month = date(year, int(month or 1), int(number or 1)), int(month or 12)
            return first, date(
                year, last_month, int(number or calendar.monthrange(year, last_month)[1])
            )
    raise InvalidInputError(f"{field}: is not a date. Write it as YYYY-MM-DD. Today is {today}.")
