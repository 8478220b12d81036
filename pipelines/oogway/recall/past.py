"""Questions about what was believed at some time, and about how a belief changed."""

import calendar
import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo

from oogway.language.dates import MONTHS

_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_DAYS = {"day": 1, "week": 7, "month": 30, "year": 365}

_FLAGS = re.IGNORECASE | re.VERBOSE
_BELIEVED = re.compile(
    r"""\b(?:did\ (?:we|i|you)\ (?:still\ )?(?:believe|think|assume)
    | (?<=what\ )did\ (?:we|i|you)\ know
    | (?:was|were)\ (?:my|our|your)\ (?:views?|opinions?|beliefs?|understanding))\b""",
    _FLAGS,
)
_WHEN = re.compile(
    rf"""\b(?:back\ )?(?:
      (?:in|on|as\ of|by|(?P<past>last))\ (?:the\ )?(?:(?P<day>\d\d?)(?:st|nd|rd|th)?\ (?:of\ )?)?
        (?P<month>{"|".join(MONTHS)})(?:\ (?P<day2>\d\d?)(?:st|nd|rd|th)?\b)?
        (?:,?\ (?P<year>\d{{4}}))?
    | (?:on|as\ of)\ (?P<iso>\d{{4}}-\d\d-\d\d)
    | in\ (?P<whole_year>(?:19|20)\d\d)
    | (?P<count>\d{{1,3}}|{"|".join(_COUNTS)})\ (?P<unit>day|week|month|year)s?\ ago
    | last\ (?P<last>week|month|year) | (?P<yesterday>yesterday))\b""",
    _FLAGS,
)
_CHANGED = re.compile(
    r"""\b(?:how|why|when)\ (?:did|has|have)\ (?:
      (?:my|our|your)\ (?:views?|opinions?|beliefs?|mind|thinking|understanding)\b
        (?P<about>[^?.]{0,200}?)\b(?:change|evolve|shift|develop)\w*
    | (?:i|we|you)\ changed?\ (?:my|our|your)\ (?:mind|views?|opinions?))""",
    _FLAGS,
)


@dataclass(frozen=True)
class Then:
    # The end of the time that was named.
    as_of: datetime
    # The question without the words that ask about the past.
    about: str


def believed_then(message: str, now: datetime, zone: tzinfo) -> Then | None:
    """For "What did we believe in March?"."""
    if not (_BELIEVED.search(message) and (when := _WHEN.search(message))):
        return None
    try:
        as_of = datetime.combine(_last_day(when, now.astimezone(zone).date()), time.max, zone)
    except (ValueError, OverflowError):
        return None
    return Then(as_of, _BELIEVED.sub("did I say", _WHEN.sub("", message, count=1)))


def change_asked_about(message: str) -> str | None:
    """For "How did my view change, and why?": what it names, which may be nothing."""
    asked = _CHANGED.search(message)
    return f"{asked['about'] or ''} {message[asked.end() :]}" if asked else None


def _last_day(when: re.Match[str], today: date) -> date:
    if when["month"]:
        month, day = MONTHS.index(when["month"].lower()) + 1, when["day"] or when["day2"]
        is_ahead = (month, int(day or 1)) > (today.month, today.day)
        # Said in March, "last March" is that of the year before.
        is_under_way = bool(when["past"]) and month == today.month and not day
        year = int(when["year"] or today.year - (is_ahead or is_under_way))
        return date(year, month, int(day or calendar.monthrange(year, month)[1]))
    if when["iso"]:
        return date.fromisoformat(when["iso"])
    if when["whole_year"]:
        return date(int(when["whole_year"]), 12, 31)
    if when["count"]:
        count = _COUNTS.get(when["count"].lower()) or int(when["count"])
        return today - timedelta(days=count * _DAYS[when["unit"].lower()])
    into = {"week": today.isoweekday(), "month": today.day, "year": today.timetuple().tm_yday}
    return today - timedelta(days=into.get((when["last"] or "").lower(), 1))
