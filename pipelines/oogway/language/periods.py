"""The times that a question asks about, and those that a turn tells of.

To a search a rough time is worth having, so this adds seasons and weekends to the exact dates.
"""

import re
from datetime import date, timedelta, tzinfo
from functools import cache, lru_cache, partial
from importlib.resources import files

from oogway.domain.weekdays import WEEKDAYS
from oogway.language import dates
from oogway.language.dates import MONTHS, STEPS, Mention, Period, Row, Tense, period_of
from oogway.language.sentences import sentences

# In the northern hemisphere.
_FIRST_MONTH = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
_SEASON = rf"(?P<season>{'|'.join(_FIRST_MONTH)})"
# The first and the last of the days that "a few days ago" and the like may mean.
_A_FEW = {"day": (6, 2), "week": (35, 10), "month": (150, 45), "year": (1800, 550)}
# Every row of either table needs one of these words, and most text has none.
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


def names_a_time(text: str) -> bool:
    """It errs towards yes."""
    return not _CUES.isdisjoint(_WORD.findall(text.lower()))


def asked_about(question: str, today: date, zone: tzinfo) -> list[Mention]:
    """A question to a memory is about the past, unless it shows otherwise."""
    if not names_a_time(question):
        return []
    return dates.mentions(question, today, _rough(_is_southern(zone)), usual=-1)


@lru_cache(maxsize=4096)
def told_of(text: str, said_on: date, zone: tzinfo) -> tuple[tuple[str, Mention], ...]:
    """Each time in the text, after the words that name it. Every sentence has its own tense."""
    return tuple(
        (sentence[mention.start : mention.end], mention)
        for _, sentence in (sentences(text) if names_a_time(text) else ())
        if names_a_time(sentence)
        for mention in dates.mentions(sentence, said_on, _rough(_is_southern(zone)))
    )


def _season(match: re.Match[str], today: date, tense: Tense, *, southern: bool) -> Period | None:
    name, parts = match["season"].lower(), match.groupdict()
    month = (_FIRST_MONTH[name] + 6 * southern - 1) % 12 + 1

    def of(year: int) -> Period:
        start = date(year, month, 1)
        return Period(start, period_of("month", start, 3).start, f"{name} {year}")

    if parts.get("year"):
        return of(int(parts["year"]))
    near = [of(today.year + years) for years in (-2, -1, 0, 1)]
    step = STEPS.get((parts.get("step") or "").lower())
    if step == 0 and not tense:
        return min(near, key=lambda season: abs(season.start + timedelta(45) - today))
    if step == -1:
        return [season for season in near if season.end <= today][-1]
    if step == 1 or tense == 1:
        return next(season for season in near if (season.start if step else season.end) > today)
    return [season for season in near if season.start <= today][-1] if tense else None


def _weekend(match: re.Match[str], today: date, tense: Tense) -> Period | None:
    word = match["which"].lower()
    way = -1 if word in ("last", "past") else 1 if word == "next" else tense
    if not (way or word == "this"):
        return None
    is_on = today.weekday() >= 5 and word in ("this", "the")
    monday = period_of("week", today, -1 if way < 0 and not is_on else 0).start
    saturday = monday + timedelta(5 + 7 * (word == "next" and today.weekday() >= 5))
    return Period(saturday, saturday + timedelta(2), f"the weekend of {saturday}")


def _a_few(match: re.Match[str], today: date, _: Tense) -> Period:
    first, last = (today - timedelta(days) for days in _A_FEW[match["unit"].lower()])
    return Period(first, last + timedelta(1), f"about {first} to {last}")


def _up_to_now(match: re.Match[str], today: date, _: Tense) -> Period:
    days = {"day": 1, "week": 7, "month": 31, "year": 366}[match["unit"].lower()]
    count = int(match["count"]) if (match["count"] or "").isdigit() else 3 if match["count"] else 1
    first = today - timedelta(count * days)
    return Period(first, today + timedelta(1), f"{first} to {today}")


@cache
def _rough(southern: bool) -> list[Row]:
    season, unit = partial(_season, southern=southern), r"(?P<unit>day|week|month|year)"
    return dates.rows_of(
        (
            (rf"{_SEASON}(?: of)? (?P<year>(?:19|20)\d\d)", season),
            (rf"(?<!the )(?P<step>last|this|next) {_SEASON}", season),
            (
                rf"(?:(?<=\bin )|(?<=\bduring )|(?<=\bover )|(?<=\bsince ))(?:the )?{_SEASON}",
                season,
            ),
            (r"(?<!the )(?P<which>last|past|this|next|the) weekend", _weekend),
            (rf"a (?:few|couple(?: of)?) {unit}s (?:ago|back)", _a_few),
            (r"the other (?P<unit>day|week)", _a_few),
            (rf"the (?:last|past) (?:(?P<count>\d\d?|few) )?{unit}s?(?! of| before)", _up_to_now),
        )
    )


@cache
def _is_southern(zone: tzinfo) -> bool:
    table = (files("tzdata.zoneinfo") / "zone.tab").read_text(encoding="utf-8")
    return re.search(rf"\t-[\d+-]+\t{re.escape(str(zone))}\s", table) is not None
