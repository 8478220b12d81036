"""Resolves "yesterday" and "since March" against the day on which they were said.

Models get these wrong, and general date parsers find dates where there are none.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from typing import Literal

from oogway.domain.weekdays import WEEKDAYS
from oogway.language.wording import numbers, pattern

# -1 for the past and 1 for the future. 0 where the sentence does not show which.
Tense = Literal[-1, 0, 1]

MONTHS = re.findall(
    r"\w+", "january february march april may june july august september october november december"
)
_DAYS_AWAY = {
    "the day before yesterday": -2, "vorgestern": -2, "avant-hier": -2, "anteayer": -2,
    "yesterday": -1, "last night": -1, "gestern": -1, "ayer": -1,
    "today": 0, "tonight": 0, "this morning": 0, "this afternoon": 0, "this evening": 0,
    "heute": 0, "aujourd'hui": 0, "hoy": 0,
    "the day after tomorrow": 2, "übermorgen": 2, "après-demain": 2,
    "tomorrow": 1, "demain": 1,
}  # fmt: skip
STEPS = {"last": -1, "this": 0, "next": 1}
# A pattern that ignores case takes these for plain letters, and so must the tables.
_PLAIN_LETTERS = str.maketrans("İıſ", "Iis")

_MONTH = rf"(?P<month>{'|'.join(MONTHS)})"
_WEEKDAY = rf"(?P<weekday>{'|'.join(WEEKDAYS)})"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?:,? (?P<year>(?:19|20)\d\d))?"
_UNIT = r"(?P<unit>day|week|month|year)s?"
_COUNT = r"(?P<count>\d\d?|an?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_AFTER_PREPOSITION = r"(?:(?<=\bin )|(?<=\bsince )|(?<=\buntil )|(?<=\btill )|(?<=\bby ))"
# "In 2000 steps" names no year.
_NO_UNIT = r"(?! (?!(?:and|but|so|as|at|in|on|to|for|from|with|when|after|i|we|my|the)\b)\w)"

_SINCE = pattern(r"\b(?:since|seit|depuis|desde|as of|starting) (?:the )?\Z")
_UNTIL = pattern(r"\b(?:until|till|by|before|bis) (?:the )?\Z")
_LONGEST_LEAD = len("starting the ")
_FUTURE = pattern(
    r"\b(?:will|won't|going to|plan\w*|due|intend|(?:am|is|are) \w+ing)\b|'ll\b|'(?:m|re) \w+ing\b"
)
_PAST = pattern(
    r"""\b(?:was|were|had|did|went|got|made|took|bought|sold|met|left|began|ran|saw|came|gave|won
    |lost|built|broke|fell|wrote|quit|(?<!\bis )(?<!\bare )\w{2,}[^e\W]ed)\b"""
)
_RECURS = pattern(r"\b(?:every|each|always|usually|birthday|anniversary|born)\b")
# What goes stale although the table gives it no period.
_VAGUE = pattern(
    rf"""\b(?:recently|lately|soon|ago|the other day|years? old|(?:last|this|next) (?:spring|summer
    |autumn|fall|winter|weekend|term|semester|season)|for (?:\w+ ){{1,2}}(?:week|month|year)s
    |(?:on|by|until|since|this) {_WEEKDAY}|in (?:a few|a couple of) \w+s)\b"""
)


@dataclass(frozen=True)
class Period:
    start: date
    # The first day after it.
    end: date
    label: str


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    period: Period
    role: Literal["during", "since", "until"]
    # It reads the same in any year, so it needs no date beside it.
    is_absolute: bool
    # It names a time of the year, but not which year.
    is_yearly: bool


Resolver = Callable[[re.Match[str], date, Tense], Period | None]
Row = tuple[re.Pattern[str], Resolver]


def mentions(text: str, today: date, more: Sequence[Row] = (), usual: Tense = 0) -> list[Mention]:
    """`more` rows go before the table's. `usual` is the tense of a text that shows none."""
    found: list[Mention] = []
    text = text if text.isascii() else text.translate(_PLAIN_LETTERS)
    rows, taken = [*more, *_ROWS], bytearray(len(text))
    shown = cache(lambda: _tense(text))
    for match, resolve in ((m, resolve) for row, resolve in rows for m in row.finditer(text)):
        if any(taken[match.start() : match.end()]):
            continue
        named = {name for name, value in match.groupdict().items() if value}
        is_yearly = bool(named & {"month", "season"}) and not named & {"year", "step"}
        since, until = _follows(_SINCE, match), _follows(_UNTIL, match)
        tense = -1 if since and shown() != 1 else shown()
        tense = tense or (1 if until else usual)
        # There is no 31 April.
        with suppress(ValueError, OverflowError):
            if period := resolve(match, today, tense):
                role: Literal["during", "since", "until"]
                role = "since" if since else "until" if until else "during"
                found.append(Mention(*match.span(), period, role, "year" in named, is_yearly))
                taken[match.start() : match.end()] = b"\1" * len(match[0])
    return sorted(found, key=lambda mention: mention.start)


def anchored(text: str, today: date) -> str:
    """The text with the real date beside each relative one, or else the day it was said."""
    dated = rest = text
    for mention in reversed(mentions(text, today)):
        rest = rest[: mention.start] + "…" + rest[mention.end :]
        if not mention.is_absolute:
            dated = f"{dated[: mention.end]} ({mention.period.label}){dated[mention.end :]}"
    if not _VAGUE.search(rest):
        return dated
    body = dated.rstrip(".!")
    return f"{body} (said on {today}){dated[len(body) :]}"


def _follows(lead: re.Pattern[str], match: re.Match[str]) -> bool:
    return bool(lead.search(match.string, max(match.start() - _LONGEST_LEAD, 0), match.start()))


def _tense(text: str) -> Tense:
    return 1 if _FUTURE.search(text) else -1 if _PAST.search(text) else 0


def period_of(unit: str, day: date, steps: int = 0) -> Period:
    """The day, week, month or year that lies some steps from the one that holds `day`."""
    if unit == "day":
        start = day + timedelta(steps)
        return Period(start, start + timedelta(1), str(start))
    if unit == "week":
        start = day + timedelta(7 * steps - day.weekday())
        return Period(start, start + timedelta(7), f"week of {start}")
    if unit == "month":
        first = day.year * 12 + day.month - 1 + steps
        start, end = (date(month // 12, month % 12 + 1, 1) for month in (first, first + 1))
        return Period(start, end, f"{start:%Y-%m}")
    year = day.year + steps
    return Period(date(year, 1, 1), date(year + 1, 1, 1), str(year))


def _named_day(match: re.Match[str], today: date, _: Tense) -> Period:
    return period_of("day", today, _DAYS_AWAY[match[0].lower().replace("’", "'")])


def _stepped(match: re.Match[str], today: date, _: Tense) -> Period:
    return period_of(match["unit"].lower(), today, STEPS[match["step"].lower()])


def _counted(match: re.Match[str], today: date, tense: Tense) -> Period | None:
    count = int(next(iter(numbers(match["count"])), 1))
    if match[0].lower().endswith("ago"):
        return period_of(match["unit"].lower(), today, -count)
    # "I built it in two days" is how long it took.
    return period_of(match["unit"].lower(), today, count) if tense == 1 else None


def _weekday(match: re.Match[str], today: date, tense: Tense) -> Period | None:
    way = STEPS.get((match["step"] or "").lower()) or tense
    if not way or (not match["step"] and _RECURS.search(match.string)):
        return None
    distance = (WEEKDAYS.index(match["weekday"].lower()) - today.weekday()) * way % 7
    return period_of("day", today, way * (distance or 7))


def _weekday_of_week(match: re.Match[str], today: date, _: Tense) -> Period:
    week = period_of("week", today, STEPS[match["step"].lower()])
    return period_of("day", week.start, WEEKDAYS.index(match["weekday"].lower()))


def _calendar(match: re.Match[str], today: date, tense: Tense) -> Period | None:
    parts = {name: value.lower() for name, value in match.groupdict().items() if value}
    unit = "day" if "day" in parts else "month" if "month" in parts else "year"
    month = parts.get("month", "1")
    number = MONTHS.index(month) + 1 if month in MONTHS else int(month)
    day = date(int(parts.get("year", today.year)), number, int(parts.get("day", 1)))
    if "year" in parts:
        return period_of(unit, day)
    step = STEPS.get(parts.get("step", ""))
    # "The exam is on 3 May" lies ahead, but "I prune in March" is a habit.
    way = step if step is not None else tense or (1 if unit == "day" else None)
    if way is None or (not step and _RECURS.search(match.string)):
        return None
    now = period_of(unit, today).start
    # Said in March, "last March" and "since March" both mean the year before.
    if (day - now).days * way < 0 or (day == now and (step or _follows(_SINCE, match)) and way):
        day = day.replace(year=day.year + way)
    return period_of(unit, day)


def rows_of(table: Iterable[tuple[str, Resolver]]) -> list[Row]:
    return [(pattern(rf"(?<![\w.-])(?:{source})\b"), resolve) for source, resolve in table]


# Where two rows match the same words, the upper one wins.
_TABLE: tuple[tuple[str, Resolver], ...] = (
    (r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)", _calendar),
    (rf"{_DAY} (?:of )?{_MONTH}(?<!(?-i:may)){_YEAR}", _calendar),
    (rf"{_MONTH}(?<!(?-i:may)) {_DAY}{_YEAR}", _calendar),
    (rf"{_MONTH}(?:,| of)? (?P<year>(?:19|20)\d\d)", _calendar),
    (rf"(?P<step>last|this|next) {_MONTH}(?<!(?-i:may))", _calendar),
    (rf"{_AFTER_PREPOSITION}{_MONTH}(?!')", _calendar),
    (rf"{_AFTER_PREPOSITION}(?P<year>(?:19|20)\d\d){_NO_UNIT}", _calendar),
    ("|".join(_DAYS_AWAY), _named_day),
    (rf"{_WEEKDAY},? (?:of )?(?P<step>last|this|next) week", _weekday_of_week),
    (r"(?<!the )(?P<step>last|this|next) (?P<unit>week|month|year)", _stepped),
    (rf"(?<!half )(?<!ty ){_COUNT} {_UNIT} ago", _counted),
    (rf"in {_COUNT} {_UNIT}", _counted),
    (rf"(?:(?P<step>last|this|next) )?{_WEEKDAY}", _weekday),
)
_ROWS = rows_of(_TABLE)
