"""Revision integrity, from the results that `oogway integrity` has left."""

from collections.abc import Sequence
from datetime import tzinfo

from oogway.growth.integrity.checks import CHECKS
from oogway.growth.report import parts
from oogway.growth.report.intervals import estimate
from oogway.growth.report.parts import Plot, Point, Section, Table
from oogway.language.text import counted, one_line
from oogway.store.snapshots import Snapshot

_TITLE = "Revision integrity"
_MEANING = (
    "Whether Oogway changes its mind without losing the path: checks on seeded contradictions, "
    "in a store apart from yours."
)


def section(results: Sequence[Snapshot], zone: tzinfo) -> Section:
    results = [result for result in results if _totals(result)[1]]
    if not results:
        return Section(_TITLE, _MEANING, None, "Not checked yet. Run `oogway integrity`.")
    last = results[-1]
    # The database keeps no order of keys.
    counts = last.facts["checks"]
    names = sorted(counts, key=lambda name: (*CHECKS, name).index(name))
    checks = {one_line(name, 80): (counts[name]["passed"], counts[name]["of"]) for name in names}
    shares = [estimate([1] * passed + [0] * (of - passed)) for passed, of in checks.values()]
    passed, of = _totals(last)
    # The checks of one case hang together, so their sum gets no interval.
    trend = [Point(x, p / n) for x, (p, n) in enumerate(map(_totals, results))]
    days = [parts.day(result.taken_at, zone) for result in results]
    each_check = [
        [name, "{} of {}".format(*tally), parts.share(share)]
        for (name, tally), share in zip(checks.items(), shares, strict=True)
    ]
    each_time = [
        [day, one_line(r.facts["model"], 80), str(r.facts["seed"]), "{} of {}".format(*_totals(r))]
        for day, r in zip(days, results, strict=True)
    ]
    return Section(
        *(_TITLE, _MEANING, f"{passed / of:.0%}"),
        f"of {counted(of, 'check')} passed, on {counted(last.facts['cases'], 'case')}",
        [
            Plot(
                "The latest checks",
                *({"Passed": parts.along(shares)}, parts.labelled(checks), "share", "rows"),
            ),
            Plot("All checks over time", {"Passed": trend}, parts.labelled(days), "share"),
        ],
        [
            Table("The latest checks", ["Check", "Passed", "Share (95% interval)"], each_check),
            Table("Over time", ["Day", "Model", "Seed", "Passed"], each_time),
        ],
    )


def _totals(result: Snapshot) -> tuple[int, int]:
    checks = result.facts["checks"].values()
    return sum(check["passed"] for check in checks), sum(check["of"] for check in checks)
