"""Whether the router's confidence comes true as often as it says."""

from collections.abc import Sequence
from datetime import tzinfo
from statistics import fmean

from oogway.domain.items import Judged
from oogway.growth.report import parts
from oogway.growth.report.intervals import estimate
from oogway.growth.report.parts import Plot, Point, Section, Table
from oogway.language.text import counted

_TITLE = "Calibration"
_MEANING = (
    "Before each answer, Oogway reckons the chance that memory holds what is asked for. Probes and "
    "your thumbs tell whether it did. The Brier score is the mean squared error of that chance: "
    "0 is perfect, and always saying 50% gives 0.25. At best, memory held the answer just as "
    "often as the confidence said."
)
# Few, since an owner has dozens of cases and not thousands.
_BINS = 5


def brier(cases: Sequence[Judged]) -> float:
    return fmean((case.confidence - case.held) ** 2 for case in cases)


def section(cases: Sequence[Judged], zone: tzinfo, flag: str) -> Section:
    if not cases:
        advice = f"No confidence has been put to the test. Run `oogway probes run{flag}`."
        return Section(_TITLE, _MEANING, None, advice)
    curve, bins = [], []
    for place in range(_BINS):
        some = [c for c in cases if min(int(c.confidence * _BINS), _BINS - 1) == place]
        if held := estimate([float(case.held) for case in some]):
            said = fmean(case.confidence for case in some)
            curve.append(Point.of(said, held))
            span = f"{place / _BINS:.0%} to {(place + 1) / _BINS:.0%}"
            bins.append([span, f"{len(some):,}", f"{said:.0%}", parts.share(held)])
    unit, periods = parts.by_period(cases, lambda case: case.at, zone)
    trend = [Point(x, brier(some)) for x, some in enumerate(periods.values())]
    rows = [[name, f"{len(some):,}", f"{brier(some):.3f}"] for name, some in periods.items()]
    rate = fmean(case.held for case in cases)
    probes = sum(case.source == "probe" for case in cases)
    ticks = {place / _BINS: f"{place / _BINS:.0%}" for place in range(_BINS + 1)}
    return Section(
        *(_TITLE, _MEANING, f"{brier(cases):.3f}"),
        f"Brier score, on {counted(len(cases), 'case')}",
        [
            Plot("Reliability: held, by confidence", {"Held": curve}, ticks, "share", "diagonal"),
            Plot("Brier score over time", {"Brier": trend}, parts.labelled(periods), "error"),
        ],
        [
            Table("Reliability", ["Confidence", "Cases", "Mean", "Held (95% interval)"], bins),
            Table("Over time", [unit, "Cases", "Brier score"], rows),
        ],
        [
            f"Cases from probes: {probes:,}; from answers that you rated or corrected: "
            f"{len(cases) - probes:,}. Memory held the answer in {rate:.0%}, and always saying "
            f"just that would score {rate * (1 - rate):.3f}."
        ],
    )
