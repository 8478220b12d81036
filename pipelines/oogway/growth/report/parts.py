"""The parts of a report, whether it is printed or drawn: sections, plots, tables and estimates."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta, tzinfo
from statistics import fmean
from typing import Literal, TypeVar

import numpy as np

_DRAWS = 20_000
_TAIL = 0.025

NONE = "-"
# A shorter history is shown by week, since a month would be a single point.
_BY_WEEK_FOR = timedelta(weeks=12)

_T = TypeVar("_T")


@dataclass(frozen=True)
class Estimate:
    """A mean with its 95% interval, and the number of values behind it."""

    mean: float
    low: float
    high: float
    count: int


@dataclass(frozen=True)
class Point:
    """A point of a plot, with an interval for y if it has one."""

    x: float
    y: float
    interval: tuple[float, float] | None = None

    @classmethod
    def of(cls, x: float, found: Estimate) -> "Point":
        return cls(x, found.mean, (found.low, found.high))


@dataclass(frozen=True)
class Plot:
    """The data of one plot, apart from how it is drawn."""

    title: str
    # The points of each named series. One keeps its colour and its place when it is empty.
    series: dict[str, list[Point]]
    # Each x that has a label.
    ticks: dict[float, str]
    scale: Literal["count", "share", "gain", "error"]
    # `rows` lays x downwards, for long labels. `diagonal` draws where y equals x.
    shape: Literal["line", "rows", "diagonal"] = "line"


@dataclass(frozen=True)
class ReportTable:
    """A table whose cells are already worded."""

    title: str
    headings: list[str]
    rows: list[list[str]]


@dataclass(frozen=True)
class Section:
    """One measure: its headline, plots, tables and notes."""

    title: str
    meaning: str
    # The figure in brief, and what it is of. Without data there is none, and `finding` says what
    # to do. Commands in a text stand between backticks.
    figure: str | None
    finding: str
    plots: list[Plot] = field(default_factory=list)
    tables: list[ReportTable] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Report:
    """The whole report."""

    title: str
    subtitle: str
    sections: list[Section]


def estimate(values: Sequence[float], least: float = 0) -> Estimate | None:
    """The mean with Gaffke's 95% interval, by a seeded Bayesian bootstrap.

    A plain bootstrap of two equal values claims certainty. This one adds the worst possible value
    for the lower end and the best for the upper. On yes and no, it is Clopper and Pearson's.
    """
    if not values:
        return None
    distinct, counts = zip(*sorted(Counter(values).items()), strict=True)
    weights = np.random.default_rng(0).dirichlet([*counts, 1], _DRAWS)
    low = np.quantile(weights @ [*distinct, least], _TAIL)
    high = np.quantile(weights @ [*distinct, 1], 1 - _TAIL)
    return Estimate(fmean(values), float(low), float(high), len(values))


def share(found: Estimate | None) -> str:
    return f"{found.mean:.0%} ({found.low:.0%} to {found.high:.0%})" if found else NONE


def points(gain: float) -> str:
    return f"{rounded:+d}" if (rounded := round(100 * gain)) else "0"


def gain(found: Estimate | None) -> str:
    return f"{points(found.mean)} ({points(found.low)} to {points(found.high)})" if found else NONE


def day(at: datetime, zone: tzinfo) -> str:
    return f"{at.astimezone(zone):%Y-%m-%d}"


def along(found: Iterable[Estimate | None]) -> list[Point]:
    return [Point.of(x, one) for x, one in enumerate(found) if one]


def labelled(labels: Iterable[str]) -> dict[float, str]:
    return dict(enumerate(labels))


def by_period(
    things: Sequence[_T], time_of: Callable[[_T], datetime], zone: tzinfo
) -> tuple[str, dict[str, list[_T]]]:
    """What a period is called, and the things of each. They must come oldest first."""
    is_weekly = time_of(things[-1]) - time_of(things[0]) < _BY_WEEK_FOR
    periods: dict[str, list[_T]] = {}
    for thing in things:
        date = time_of(thing).astimezone(zone).date()
        name = f"{date - timedelta(date.weekday())}" if is_weekly else f"{date:%Y-%m}"
        periods.setdefault(name, []).append(thing)
    return "Week of" if is_weekly else "Month", periods
