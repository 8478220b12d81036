"""The one reader of dates: it finds "yesterday" or "14-15 August" and says which days are meant.

Statements, questions and "as of" share one grammar, the tables at the end. They differ only in
where a time lies when its clause does not show it. Models get dates wrong, and general date
parsers find them where there are none.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta, tzinfo
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import Literal, NamedTuple

from oogway.language.clauses import words_of
from oogway.language.sentences import sentences
from oogway.language.tense import Surroundings, Tense
from oogway.language.wording import pattern

MONTHS = re.findall(
    r"\w+", "january february march april may june july august september october november december"
)
WEEKDAYS = re.findall(r"\w+", "monday tuesday wednesday thursday friday saturday sunday")
# The name of a weekday or a month by itself. "May" is also a verb.
WEEKDAY = pattern(rf"\b(?:{'|'.join(WEEKDAYS)})s?\b")
MONTH = pattern(
    rf"""\b(?:{"|".join(month for month in MONTHS if month != "may")}
    |(?-i:May)|may(?= \d)|(?<=\d )may|\Amay\Z)\b"""
)

Role = Literal["during", "since", "until"]


@dataclass(frozen=True)
class Period:
    """A run of whole days."""

    start: date
    # The first day after it.
    end: date
    label: str
    # A season, a weekend or "a few days ago": good for a search, but too loose for a memory.
    is_rough: bool = False
    # "Two weeks ago" is a week, but as a point in time it is one day of that week.
    point: date | None = None

    @property
    def last_day(self) -> date:
        return self.end - timedelta(1)

    @property
    def as_of(self) -> date:
        """The day up to which "as of" this period reaches."""
        return self.point or self.last_day


@dataclass(frozen=True)
class Mention:
    """The place of the words that name a time, and the period that they mean."""

    start: int
    end: int
    period: Period
    role: Role
    # It reads the same in any year, so it needs no date beside it.
    is_absolute: bool
    # It names a time of the year, but not which year.
    is_yearly: bool


def mentions(text: str, today: date) -> list[Mention]:
    """The exact times that a statement names."""
    return [mention for mention in _Reader(text, today).read() if not mention.period.is_rough]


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


@lru_cache(maxsize=4096)
def told_of(text: str, said_on: date, zone: tzinfo) -> tuple[tuple[str, Mention], ...]:
    """Every time that a turn tells of, rough ones too, each after the words that name it."""
    return tuple(
        (sentence[mention.start : mention.end], mention)
        for _, sentence in (sentences(text) if names_a_time(text) else ())
        for mention in _Reader(sentence, said_on, zone).read()
    )


def asked_about(question: str, today: date, zone: tzinfo) -> list[Mention]:
    """The times in a question, with a range as one. They are past, unless it shows otherwise."""
    return _with_ranges(question, _Reader(question, today, zone, "question").read())


def as_of(question: str, today: date, zone: tzinfo) -> Mention | None:
    """The first time in a question that can only be about the past. See `Period.as_of`."""
    return next(iter(_with_ranges(question, _Reader(question, today, zone, "past").read())), None)


def of_argument(text: str, today: date) -> Period | None:
    """The time that a tool was given: YYYY-MM-DD, YYYY-MM, YYYY or a word such as "yesterday"."""
    if text.lower() in _DAYS_AWAY:
        return period_of("day", today, _DAYS_AWAY[text.lower()])
    if written := _ARGUMENT.fullmatch(text):
        said = _Calendar(*(None if part is None else int(part) for part in written.groups()))
        with suppress(ValueError):
            return said.in_year(int(written[1]))
    return None


def names_a_time(text: str) -> bool:
    """A quick test, which errs towards yes."""
    lowered = text.lower()
    return not _CUES.isdisjoint(_WORD.findall(lowered)) or bool(_SHORT_DATE.search(lowered))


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


# Finding the words


class _Reader:
    """Runs the grammar over one text."""

    def __init__(
        self,
        text: str,
        today: date,
        zone: tzinfo | None = None,
        mode: Literal["statement", "question", "past"] = "statement",
    ) -> None:
        self.text = text if text.isascii() else text.translate(_PLAIN_LETTERS)
        self.today, self.zone, self.mode = today, zone, mode

    def read(self) -> list[Mention]:
        if not names_a_time(self.text):
            return []
        found: list[Mention] = []
        taken = bytearray(len(self.text))
        for row, resolve in _rows():
            for match in row.finditer(self.text):
                if any(taken[match.start() : match.end()]) or _ends_in_the_verb_may(match):
                    continue
                # There is no 31 April.
                with suppress(ValueError, OverflowError):
                    if read := list(resolve(_Phrase(match, self))):
                        found += read
                        taken[match.start() : match.end()] = b"\1" * len(match[0])
        return sorted(found, key=lambda mention: mention.start)


class _Phrase:
    """Words that a row of the grammar matched, with what their clause shows of them."""

    def __init__(self, match: re.Match[str], reader: _Reader) -> None:
        self.match, self._reader, self.today, self.zone = match, reader, reader.today, reader.zone
        self.words, self.is_stated = match[0].lower(), reader.mode == "statement"
        self.parts = {name: value.lower() for name, value in match.groupdict().items() if value}
        self.step = _STEPS.get(self.parts.get("step", ""))
        self.role: Role = (
            "since" if self.follows(_SINCE) else "until" if self.follows(_UNTIL) else "during"
        )

    def follows(self, lead: re.Pattern[str]) -> bool:
        return _follows(lead, self.match.string, self.match.start())

    @cached_property
    def tense(self) -> Tense:
        """On which side of today the time lies."""
        if self._reader.mode == "past":
            return -1
        if self.was_arranged:
            return 0
        shown = self.around.tense
        if self.role == "since":
            return shown or -1
        if self.role == "until" or self._is_a_target:
            return shown or 1
        return shown or (-1 if self._reader.mode == "question" else 0)

    @cached_property
    def was_arranged(self) -> bool:
        """Whether a past verb only set the time, as in "I booked it for" and "we moved it to"."""
        return self._is_a_target and self.around.follows_a_past_verb

    @cached_property
    def around(self) -> Surroundings:
        return Surroundings(self.match.string, self.match.start())

    @property
    def _is_a_target(self) -> bool:
        return self.is_stated and self.follows(_TARGET)

    def means(self, period: Period, group: str | int = 0, role: Role | None = None) -> Mention:
        words = self.match[group]
        is_absolute = bool(_A_YEAR.search(words))
        is_yearly = bool(_OF_THE_YEAR.search(words)) and not is_absolute and self.step is None
        return Mention(*self.match.span(group), period, role or self.role, is_absolute, is_yearly)


def _follows(lead: re.Pattern[str], text: str, place: int) -> bool:
    return bool(lead.search(text, max(place - _LONGEST_LEAD, 0), place))


def _runs_on(match: re.Match[str]) -> bool:
    """Whether the next word makes something else of the last: "in 2000 steps", "3 may flood"."""
    following = _NEXT_WORD.match(match.string, match.end())
    return following is not None and bool(
        following["joins"] or any(word.is_content for word in words_of(following[0]))
    )


def _ends_in_the_verb_may(match: re.Match[str]) -> bool:
    if not match[0].endswith("may") or re.search(r"(?:\d[a-z]{2}|of) may", match[0]):
        return False
    is_led = "last" not in match.groupdict() and _follows(_ON, match.string, match.start())
    return match[0].lower() == "this may" or (_runs_on(match) and not is_led)


def _with_ranges(question: str, found: list[Mention]) -> list[Mention]:
    """Makes one mention of the two ends of "between 3 March and last Friday"."""
    joined: list[Mention] = []
    for last in found:
        first = joined[-1] if joined else None
        joint = question[first.end : last.start] if first else ""
        if first and _A_JOINT.fullmatch(joint) and not _is_a_list(joint, question, first.start):
            start = first.period.start
            if start > last.period.start and WEEKDAY.fullmatch(question, first.start, first.end):
                start -= timedelta(7)
            if start < last.period.end:
                period = Period(start, last.period.end, f"{start} to {last.period.last_day}")
                is_yearly = first.is_yearly and last.is_yearly
                is_absolute = first.is_absolute or last.is_absolute
                joined[-1] = Mention(
                    first.start, last.end, period, first.role, is_absolute, is_yearly
                )
                continue
        joined.append(last)
    return joined


def _is_a_list(joint: str, text: str, start: int) -> bool:
    """Whether two times are meant without what lies between them: "on 3 and 20 May"."""
    return joint.lower().startswith((" and", " &")) and not _follows(_BETWEEN, text, start)


# Resolving them


class _Calendar(NamedTuple):
    """As much of a calendar date as was said."""

    year: int | None
    month: int | None
    day: int | None

    @classmethod
    def of(cls, words: str) -> "_Calendar":
        if iso := re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)", words):
            return cls(*map(int, iso.groups()))
        year, day = _A_YEAR.search(words), re.search(r"(?<!\d)\d\d?(?!\d)", words)
        month = next((n for n, name in enumerate(MONTHS, 1) if name[:3] in words), None)
        return cls(int(year[0]) if year else None, month, int(day[0]) if day else None)

    def in_year(self, year: int) -> Period:
        unit = "day" if self.day is not None else "year" if self.month is None else "month"
        month, day = (1 if number is None else number for number in (self.month, self.day))
        return period_of(unit, date(year, month, day))

    def nearest(self, day: date, way: int) -> Period:
        """Its occurrence that holds the day, or else the next one in that direction."""
        if self.year is not None:
            return self.in_year(self.year)
        period = self.in_year(day.year)
        is_behind = period.end <= day if way > 0 else period.start > day
        return self.in_year(day.year + way) if is_behind else period


def _calendar(phrase: _Phrase) -> Iterator[Mention]:
    said = _Calendar.of(phrase.words)
    if not (said.month is None and _runs_on(phrase.match)) and (period := _placed(said, phrase)):
        yield phrase.means(period)


def _placed(said: _Calendar, phrase: _Phrase) -> Period | None:
    """A calendar date in the year that is meant."""
    if said.year is not None:
        return said.in_year(said.year)
    # "The exam is on 3 May" lies ahead, but "I prune in March" is a habit.
    way = phrase.step if phrase.step is not None else phrase.tense or (1 if said.day else None)
    if way is None or (not phrase.step and phrase.around.recurs):
        return None
    if not way:
        return said.in_year(phrase.today.year)
    if said.day and phrase.is_stated and not phrase.follows(_EVER_SINCE):
        leeway = _ARRANGED_WITHIN if phrase.was_arranged else _NEAR
        return said.nearest(phrase.today - leeway * way, way)
    period = said.nearest(phrase.today, way)
    # Said in March, "last March" and "since March" both mean the year before.
    if period.start <= phrase.today < period.end and (phrase.step or phrase.follows(_EVER_SINCE)):
        return said.in_year(period.start.year + way)
    return period


def _in_a_year(phrase: _Phrase) -> Iterator[Mention]:
    year = phrase.today.year + (phrase.step or 0)
    yield phrase.means(_Calendar.of(phrase.parts["date"]).in_year(year))


def _pair(phrase: _Phrase) -> Iterator[Mention]:
    """Two calendar dates, each of which takes from the other the month or year that it lacks."""
    first, last = (_Calendar.of(phrase.parts[name]) for name in ("first", "last"))
    is_a_list = _is_a_list(phrase.parts["joint"], phrase.match.string, phrase.match.start())
    is_in_one_month = (first.month is None) != (last.month is None)
    # "On May 3 and 15 people came", "between 1900 and 2000 rpm".
    if (
        phrase.parts["last"].isdigit()
        and phrase.parts["joint"][0] == " "
        and _runs_on(phrase.match)
    ):
        return
    if is_in_one_month:
        first, last = (one._replace(month=first.month or last.month) for one in (first, last))
    if first.year is not None or (last.year is None and phrase.tense < 0):
        start = _placed(first, phrase)
        # Asked in November, "between November and February" is the winter before.
        if start and not (first.day or first.year) and phrase.today < start.end:
            start = first.in_year(start.start.year - 1)
        end = start and last.nearest(start.start, 1)
    else:
        end = _placed(last, phrase)
        start = end and first.nearest(end.start, -1)
    if not (start and end and start.start < end.start):
        return
    if None in (first.year, last.year) and end.start - start.start > _LONGEST_RANGE:
        return
    if is_in_one_month:
        label = f"{start.label} {'and' if is_a_list else 'to'} {end.label}"
        yield phrase.means(Period(start.start, end.end, label))
    else:
        yield phrase.means(start, "first")
        yield phrase.means(end, "last", "during" if is_a_list else "until")


def _named_day(phrase: _Phrase) -> Iterator[Mention]:
    yield phrase.means(period_of("day", phrase.today, _DAYS_AWAY[phrase.words.replace("’", "'")]))


def _stepped(phrase: _Phrase) -> Iterator[Mention]:
    yield phrase.means(period_of(phrase.parts["unit"], phrase.today, phrase.step or 0))


def _counted(phrase: _Phrase) -> Iterator[Mention]:
    unit, count = phrase.parts["unit"], _count(phrase.parts["count"])
    if phrase.words.endswith("ago"):
        period = period_of(unit, phrase.today, -count)
        into = phrase.today - period_of(unit, phrase.today).start
        yield phrase.means(replace(period, point=min(period.start + into, period.last_day)))
    # "I built it in two days" is how long it took.
    elif phrase.tense == 1:
        yield phrase.means(period_of(unit, phrase.today, count))


def _count(word: str) -> int:
    return int(word) if word.isdigit() else _COUNTS.get(word, 1)


def _weekday(phrase: _Phrase) -> Iterator[Mention]:
    way = phrase.step or phrase.tense
    if way and (phrase.step is not None or not phrase.around.recurs):
        distance = (WEEKDAYS.index(phrase.parts["weekday"]) - phrase.today.weekday()) * way % 7
        yield phrase.means(period_of("day", phrase.today, way * (distance or 7)))


def _weekday_of_week(phrase: _Phrase) -> Iterator[Mention]:
    week = period_of("week", phrase.today, phrase.step or 0)
    yield phrase.means(period_of("day", week.start, WEEKDAYS.index(phrase.parts["weekday"])))


def _season(phrase: _Phrase) -> Iterator[Mention]:
    name, today, step = phrase.parts["season"], phrase.today, phrase.step
    month = (_FIRST_MONTH[name] + 6 * _is_southern(phrase.zone) - 1) % 12 + 1

    def of(year: int) -> Period:
        start = date(year, month, 1)
        return Period(start, period_of("month", start, 3).start, f"{name} {year}", is_rough=True)

    near = [of(today.year + years) for years in (-2, -1, 0, 1)]
    if year := _A_YEAR.search(phrase.words):
        yield phrase.means(of(int(year[0])))
    elif step == -1:
        yield phrase.means([season for season in near if season.end <= today][-1])
    elif step == 1 or phrase.tense == 1:
        yield phrase.means(next(one for one in near if (one.start if step else one.end) > today))
    elif phrase.tense:
        yield phrase.means([season for season in near if season.start <= today][-1])
    elif step == 0:
        yield phrase.means(min(near, key=lambda season: abs(season.start + timedelta(45) - today)))


@cache
def _is_southern(zone: tzinfo | None) -> bool:
    table = (files("tzdata.zoneinfo") / "zone.tab").read_text(encoding="utf-8")
    return re.search(rf"\t-[\d+-]+\t{re.escape(str(zone))}\s", table) is not None


def _weekend(phrase: _Phrase) -> Iterator[Mention]:
    word, today = phrase.parts["which"], phrase.today
    way = -1 if word in ("last", "past") else 1 if word == "next" else phrase.tense
    if way or word == "this":
        is_on = today.weekday() >= 5 and word in ("this", "the")
        monday = period_of("week", today, -1 if way < 0 and not is_on else 0).start
        saturday = monday + timedelta(5 + 7 * (word == "next" and today.weekday() >= 5))
        label = f"the weekend of {saturday}"
        yield phrase.means(Period(saturday, saturday + timedelta(2), label, is_rough=True))


def _a_few(phrase: _Phrase) -> Iterator[Mention]:
    first, last = (phrase.today - timedelta(days) for days in _A_FEW[phrase.parts["unit"]])
    label = f"about {first} to {last}"
    yield phrase.means(Period(first, last + timedelta(1), label, is_rough=True))


def _up_to_now(phrase: _Phrase) -> Iterator[Mention]:
    days = {"day": 1, "week": 7, "month": 31, "year": 366}[phrase.parts["unit"]]
    today = phrase.today
    first = today - timedelta(_count(phrase.parts.get("count", "one")) * days)
    yield phrase.means(Period(first, today + timedelta(1), f"{first} to {today}", is_rough=True))


# The grammar

_DAYS_AWAY = {
    "the day before yesterday": -2, "vorgestern": -2, "avant-hier": -2, "anteayer": -2,
    "yesterday": -1, "last night": -1, "gestern": -1, "ayer": -1,
    "today": 0, "tonight": 0, "this morning": 0, "this afternoon": 0, "this evening": 0,
    "heute": 0, "aujourd'hui": 0, "hoy": 0,
    "the day after tomorrow": 2, "übermorgen": 2, "après-demain": 2,
    "tomorrow": 1, "demain": 1,
}  # fmt: skip
_STEPS = {"last": -1, "this": 0, "next": 1}
_NUMBERS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty"""
_COUNTS = {word: number for number, word in enumerate(_NUMBERS.split(), 1)} | {"few": 3}
# In the northern hemisphere.
_FIRST_MONTH = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
# How many days ago the first and the last day of "a few days ago" and the like may be.
_A_FEW = {"day": (6, 2), "week": (35, 10), "month": (150, 45), "year": (1800, 550)}
# A day this near to today is meant whatever the tense seems to be: "I was invited on 3 May".
_NEAR = timedelta(42)
# "I booked it for 3 May" is the coming one, unless the last one is this recent.
_ARRANGED_WITHIN = timedelta(90)
# "From 20 March to 9 March" is a change of date, and no range of nearly a year.
_LONGEST_RANGE = timedelta(320)
# A pattern that ignores case takes these for plain letters, and so must the tables.
_PLAIN_LETTERS = str.maketrans("İıſ", "Iis")

_MONTH = f"(?:{'|'.join(MONTHS)})"
_SHORT_MONTH = "(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)"
_YEAR = r"(?:19|20)\d\d"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_AND_YEAR = rf"(?:,? {_YEAR})?"
_ISO = r"\d{4}-\d\d-\d\d"
_DAY_MONTH = rf"{_DAY} (?:of )?(?:{_MONTH}|{_SHORT_MONTH})\b{_AND_YEAR}"
_MONTH_DAY = rf"(?:{_MONTH}|{_SHORT_MONTH}\.?) (?:the )?{_DAY}\b"
_MONTH_YEAR = rf"(?:{_MONTH}|{_SHORT_MONTH})(?:,| of)? {_YEAR}"
_DATE = rf"{_ISO}|{_DAY_MONTH}|{_MONTH_YEAR}|{_MONTH_DAY}{_AND_YEAR}"
_JOINT = r"(?P<joint> ?[-–—] ?|/| (?:and|&|to|until|till|through) (?:the )?)"
_STEP = f"(?P<step>{'|'.join(_STEPS)})"
_WEEKDAY = f"(?P<weekday>{'|'.join(WEEKDAYS)})"
_SEASON = f"(?P<season>{'|'.join(_FIRST_MONTH)})"
_UNIT = "(?P<unit>day|week|month|year)"
_COUNT = rf"\d{{1,3}}|{'|'.join(_NUMBERS.split())}"


def _after(*words: str) -> str:
    return "(?:" + "|".join(rf"(?<=\b{word} )" for word in words) + ")"


_IN = _after("in", "since", "until", "till", "by", "during", "as of")
_FROM = _after("between", "from", "in")
_Resolver = Callable[[_Phrase], Iterator[Mention]]
# Where two rows match the same words, the upper one wins.
_TABLE: tuple[tuple[str, _Resolver], ...] = (
    (rf"{_SEASON}(?: of)? {_YEAR}", _season),
    (rf"(?<!the ){_STEP} {_SEASON}", _season),
    (rf"{_after('in', 'during', 'over', 'since')}(?:the )?{_SEASON}", _season),
    (r"(?<!the )(?P<which>last|past|this|next|the) weekend", _weekend),
    (rf"a (?:few|couple(?: of)?) {_UNIT}s (?:ago|back)", _a_few),
    (r"the other (?P<unit>day|week)", _a_few),
    (rf"the (?:last|past) (?:(?P<count>{_COUNT}|few) )?{_UNIT}s?(?! of| before)", _up_to_now),
    (rf"(?P<date>{_DAY_MONTH}|{_MONTH_DAY}|{_IN}{_MONTH}) (?:of )?{_STEP} year", _in_a_year),
    (rf"(?P<first>{_DATE}|{_FROM}{_MONTH}){_JOINT}(?P<last>{_DATE}|{_MONTH}(?!'))", _pair),
    (rf"(?<![:/])(?P<first>{_DAY}){_JOINT}(?P<last>{_DAY_MONTH})", _pair),
    (rf"(?P<first>{_ISO}|{_MONTH_DAY}){_JOINT}(?P<last>{_DAY}\b{_AND_YEAR})(?![:./-]\d|%)", _pair),
    (rf"{_FROM}(?P<first>{_YEAR}){_JOINT}(?P<last>{_YEAR})(?!-\d)", _pair),
    (_ISO, _calendar),
    (_DAY_MONTH, _calendar),
    (rf"{_MONTH_DAY}{_AND_YEAR}", _calendar),
    (_MONTH_YEAR, _calendar),
    (rf"{_STEP} {_MONTH}", _calendar),
    (rf"{_IN}(?:{_MONTH}(?!')|{_YEAR})", _calendar),
    ("|".join(_DAYS_AWAY), _named_day),
    (rf"{_WEEKDAY},? (?:of )?{_STEP} week", _weekday_of_week),
    (rf"(?<!the ){_STEP} (?P<unit>week|month|year)", _stepped),
    (rf"(?<!half )(?<!ty )(?P<count>{_COUNT}|an?) {_UNIT}s? ago", _counted),
    (rf"in (?P<count>{_COUNT}|an?) {_UNIT}s?", _counted),
    (rf"(?:{_STEP} )?{_WEEKDAY}", _weekday),
)


@cache
def _rows() -> list[tuple[re.Pattern[str], _Resolver]]:
    return [(pattern(rf"(?<![\w.-])(?:{source})\b"), resolve) for source, resolve in _TABLE]


# The words before a time.
_SINCE = pattern(r"\b(?:since|seit|depuis|desde|starting|as of) (?:the )?\Z")
_EVER_SINCE = pattern(r"\bsince (?:the )?\Z")
_UNTIL = pattern(r"\b(?:until|till|by|before|bis) (?:the )?\Z")
_TARGET = pattern(r"\b(?:for|(?<!day )(?<!up )(?<!back )(?<!prior )to) (?:the )?\Z")
_BETWEEN = pattern(r"\bbetween (?:the )?\Z")
_ON = pattern(r"\b(?:on|in|since|until|till|by|during|from|for) (?:the )?\Z")
_LONGEST_LEAD = len("starting the ")

_NEXT_WORD = pattern(r" (?:(?P<joins>be|have|not|also|of|or|more)\b|\w{1,40})")
_ARGUMENT = re.compile(r"([12]\d{3})(?:-(\d\d?)(?:-(\d\d?)(?:[T ].*)?)?)?")
_A_JOINT = pattern(_JOINT)
_A_YEAR = re.compile(r"\d{4}")
_OF_THE_YEAR = pattern(rf"\b(?:{_MONTH}|{_SHORT_MONTH}|{_SEASON})\b")
# What goes stale although it has no exact period.
_VAGUE = pattern(
    rf"""\b(?:recently|lately|soon|ago|the other day|years? old
    |{_STEP} (?:{_SEASON}|weekend|term|semester|season)|for (?:\w+ ){{1,2}}(?:week|month|year)s
    |(?:on|by|until|since|this|for|to) {_WEEKDAY}|in (?:a few|a couple of) \w+s)\b"""
)
# Every row needs one of these words or a short month beside a number, and most text has none.
_CUES = frozenset(
    [
        *(*MONTHS, *WEEKDAYS, *_FIRST_MONTH, *map(str, range(1900, 2100))),
        *re.findall(
            r"\w+",
            """day days week weeks weekend month months year years yesterday today tomorrow tonight
            night morning afternoon evening vorgestern gestern heute übermorgen hier aujourd demain
            anteayer ayer hoy""",
        ),
    ]
)
_WORD = re.compile(r"\w{3,}")
_SHORT_DATE = re.compile(rf"\d(?:st|nd|rd|th)? (?:of )?{_SHORT_MONTH}\b|\b{_SHORT_MONTH}\.? \d")
