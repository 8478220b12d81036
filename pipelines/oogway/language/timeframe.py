"""The time that a question asks about: a period, or all before or after a date or an event."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import pairwise

from oogway.language import dates
from oogway.language.dates import Mention, Period
from oogway.language.questions import is_question
from oogway.language.sentences import sentences
from oogway.language.terms import content_terms, terms
from oogway.language.wording import FIRST_PERSON, pattern

# "The week before 3 May" is near that day, but "before 3 May" is any time earlier.
_SIDE = pattern(
    r"(?<!day )(?<!days )(?<!week )(?<!weeks )(?<!end )(?<!month )(?<!night )"
    r"\b(?P<side>before|until|prior to|after|since) "
)
_BEFORE_A_DATE = pattern(rf"{_SIDE.pattern}(?:the )?\Z")
_EVENT = pattern(rf"{_SIDE.pattern}(?P<event>(?:the|my|our|i|we) [^,.;?!]+)")
# Without these, "today" and "this week" are the setting of a question, and not its subject.
_LOOKS_BACK = pattern(
    r"\b(?:did|was|were|had|happened|been|(?:have|has) (?:i|we)|summar\w+|recap)\b"
)
_STEP = pattern(r"\bthe (?P<unit>day|week|month|year) (?P<way>before|after)(?: that)?(?=\W*\Z)")
_DAYS = {"day": 1, "week": 7, "month": 30, "year": 365}
_LATER = ("after", "since")
_MOST_TERMS_OF_AN_EVENT = 3
# After the verb of an event, these show that it is used in another sense.
_OBJECTS = ("a", "an", "it", "my", "our", "some", "the", "them")
# People tell of a thing within about a week.
_TOLD_WITHIN = timedelta(7)
# "In June" means the last one, but may mean another.
_OTHER_YEAR = 0.7


@dataclass(frozen=True)
class Timeframe:
    """The limits in time that a question sets, and how well a day or a text fits them."""

    zone: tzinfo = UTC
    mentions: tuple[Mention, ...] = ()
    # Whether what is wanted came later than a day, or earlier, and that day once it is known.
    is_later: bool = False
    edge: date | None = None
    # The terms of the event on that day, as in "before the move".
    event: tuple[str, ...] = ()
    # The question without the words of time; empty if it has none.
    rest: str = ""

    @classmethod
    def of(cls, question: str, now: datetime, zone: tzinfo) -> "Timeframe":
        today = now.astimezone(zone).date()
        found = [
            mention
            for mention in dates.asked_about(question, today, zone)
            if _is_asked_about(question, mention.start)
            and (mention.period.end <= today or mention.is_absolute or _LOOKS_BACK.search(question))
        ]
        when, rest = cls(zone), question
        for mention in reversed(found):
            rest = f"{rest[: mention.start]} {rest[mention.end :]}"
            if side := _BEFORE_A_DATE.search(question[: mention.start]):
                word, period = side["side"].lower(), mention.period
                edge = period.end if word in ("after", "until") else period.start
                is_later = word in _LATER
                when = replace(when, is_later=is_later, edge=edge - timedelta(not is_later))
            else:
                when = replace(when, mentions=(mention, *when.mentions))
        if (
            not found
            and (named := _EVENT.search(question))
            and _is_asked_about(question, named.start())
        ):
            event = tuple(content_terms(named["event"]))
            if len(event) <= _MOST_TERMS_OF_AN_EVENT:
                return cls(zone, is_later=named["side"].lower() in _LATER, event=event)
        return replace(when, rest=rest if found else "")

    def after(self, earlier: "Timeframe", follow_up: str) -> "Timeframe":
        """A follow-up keeps the time of the question before it, unless it names or moves that."""
        if self.rest or self.event or not earlier.mentions:
            return self
        if not (step := _STEP.search(follow_up)):
            return replace(self, mentions=earlier.mentions)
        days = _DAYS[step["unit"].lower()] * (1 if step["way"].lower() == "after" else -1)
        with suppress(OverflowError):
            moved = (
                replace(
                    m,
                    period=Period(
                        m.period.start + timedelta(days), m.period.end + timedelta(days), ""
                    ),
                    is_yearly=False,
                )
                for m in earlier.mentions
            )
            return replace(self, mentions=tuple(moved), rest=_STEP.sub("", follow_up))
        return self

    @property
    def window(self) -> tuple[datetime | None, datetime | None] | None:
        """When an answer was most likely said."""
        if self.mentions:
            spans = [mention.period for mention in self.mentions]
            first, last = min(p.start for p in spans), max(p.end for p in spans)
            return self._midnight(first), self._midnight(last) + _TOLD_WITHIN
        if self.edge:
            edge = self._midnight(self.edge)
            return (edge, None) if self.is_later else (None, edge + timedelta(1))
        return None

    def day(self, at: datetime) -> date:
        return at.astimezone(self.zone).date()

    def holds(self, day: date) -> float:
        """1 if the day is in a period asked about, less if only in another year, or else 0."""
        return self._best(day, timedelta(0))

    def just_precedes(self, day: date) -> float:
        """As `holds`, for a day in the week after a period, when people still tell of it."""
        return self._best(day, _TOLD_WITHIN) - self.holds(day)

    def is_told_of(self, text: str, said_on: date) -> bool:
        """Whether the text names a time like the one asked about, and not a far longer one."""
        return any(
            told.start < asked.end
            and asked.start < told.end
            and told.end - told.start <= 7 * (asked.end - asked.start)
            for mention in self.mentions
            for told in (m.period for _, m in dates.told_of(text, said_on, self.zone))
            for asked in [_nearest(mention, told.start)]
        )

    def may_tell_its_event(self, sentence: str) -> bool:
        """False for a question, and for "I moved the sofa" where the event is "the move"."""
        following = {b for a, b in pairwise(terms(sentence)) if (a,) == self.event}
        return not is_question(sentence) and following.isdisjoint(_OBJECTS)

    def rules_out(self, day: date) -> bool:
        return self.edge is not None and (day < self.edge if self.is_later else day > self.edge)

    def _best(self, day: date, slack: timedelta) -> float:
        return max(
            (
                1.0 if period == mention.period else _OTHER_YEAR
                for mention in self.mentions
                if (period := _nearest(mention, day)).start <= day and day - period.end < slack
            ),
            default=0.0,
        )

    def _midnight(self, day: date) -> datetime:
        return datetime.combine(min(max(day, date(2, 1, 1)), date(9998, 1, 1)), time(), self.zone)


def _is_asked_about(message: str, place: int) -> bool:
    """Whether a time limits the search, unlike in "Yesterday I fired it. Was that too soon?"."""
    sentence = [text for start, text in sentences(message) if start <= place][-1]
    return is_question(sentence) or not FIRST_PERSON.search(sentence)


def _nearest(mention: Mention, day: date) -> Period:
    """The period, in the year nearest to this day if it names none."""
    period = mention.period
    middle = period.start + (period.end - period.start) / 2
    years = round((day - middle).days / 365.25) if mention.is_yearly else 0
    try:
        start, end = (edge.replace(year=edge.year + years) for edge in (period.start, period.end))
    except ValueError:
        return period
    return replace(period, start=start, end=end)
