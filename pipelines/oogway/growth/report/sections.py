"""The report, put together from its six sections. Continuity, the largest, has its own module."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from statistics import fmean

from oogway.growth import router_calibration
from oogway.growth.integrity import CHECKS
from oogway.growth.report import continuity, parts
from oogway.growth.report.parts import Estimate, Plot, Point, Report, ReportTable, Section, estimate
from oogway.growth.router_calibration import Judged
from oogway.language.text import counted, one_line
from oogway.store import owners, snapshots
from oogway.store.database import Connection
from oogway.store.snapshots import Snapshot

_OF_THE_STARTER = "The starter set, on an invented history that a model wrote"

_INTEGRITY = "Revision integrity"
_INTEGRITY_MEANING = (
    "Whether Oogway changes its mind without losing the path: checks on seeded contradictions, "
    "in a store apart from yours."
)

_YIELD = "Connection yield"
_YIELD_MEANING = (
    "Accepted of proposed: of the connections that curiosity proposed in a period, the share that "
    "you have accepted. One that you have not reviewed counts as not accepted. Links that a model "
    "proposed are shown beside them."
)
_JUNK = "Junk rate"
_JUNK_MEANING = (
    "Rejected of reviewed: of all proposals of a period that you accepted or rejected, the share "
    "that you rejected. Lower is better. Those that lapsed unreviewed do not count."
)
_TYPES = {"connection": "Connections", "edge": "Links"}
_COUNTED = {
    "accepted": "Accepted",
    "rejected": "Rejected",
    "pending": "Waiting",
    "lapsed": "Lapsed",
}
_NOBODY_REVIEWS = "Nobody reviews the starter history, so it has no proposals."

_CALIBRATION = "Calibration"
_CALIBRATION_MEANING = (
    "Before each answer, Oogway reckons the chance that memory holds what is asked for. Probes and "
    "your thumbs tell whether it did. The Brier score is the mean squared error of that chance: "
    "0 is perfect, and always saying 50% gives 0.25. At best, memory held the answer just as "
    "often as the confidence said."
)
# Few, since an owner has dozens of cases and not thousands.
_BINS = 5

_SIZE = "Size"
_SIZE_MEANING = (
    "What the store held at each snapshot. Size alone shows accumulation, not development. "
    "Discovered items are those that have been recalled at least once."
)
_SIZE_COLUMNS = {
    "turns": "Messages",
    "memories": "Memories",
    "edges": "Links",
    "discovered": "Discovered",
}
_MOST_ROWS = 8


@dataclass(frozen=True)
class Fate:
    """What became of one proposal."""

    proposed_at: datetime
    type: str
    # A proposal's state, or `lapsed`.
    standing: str


def gather(
    connection: Connection, owner: str, integrity: Sequence[Snapshot], *, starter: bool = False
) -> Report:
    """Read the figures. `integrity` is handed in, since the starter's store has none."""
    zone, now, flag = owners.zone(connection, owner), datetime.now(UTC), " --starter" * starter
    name = one_line([owner, *owners.with_aliases(connection)[owner]][-1], 80)
    fates = proposal_fates(connection, owner)
    taken = snapshots.every(connection, "baseline", "nightly")
    return Report(
        "Does Oogway develop?",
        f"{_OF_THE_STARTER if starter else f'The memory of {name}'}, {parts.day(now, zone)}",
        [
            continuity.section(continuity.measured(connection, owner), zone, flag),
            _revision_integrity(integrity, zone),
            connection_yield(fates, zone, starter),
            junk_rate(fates, zone, starter),
            calibration(router_calibration.judged(connection, owner), zone, flag),
            _size(taken, owner, snapshots.measure(connection)["owners"][owner], now, zone),
        ],
    )


def proposal_fates(connection: Connection, owner: str) -> list[Fate]:
    """The fate of each proposal, oldest first. One that was reopened counts once."""
    rows = connection.execute(
        """SELECT min(l.at) AS proposed_at, p.type,
                  CASE WHEN p.state = 'pending' AND p.expires <= now() THEN 'lapsed'
                       ELSE p.state END AS standing
           FROM proposals p
           JOIN ledger l ON (l.owner, l.subject_type, l.subject_id) = (p.owner, 'proposal', p.id)
           WHERE p.owner = %s AND NOT EXISTS (
               SELECT FROM proposal_grounds WHERE (owner, reopens) = (p.owner, p.id))
           GROUP BY p.owner, p.id ORDER BY 1""",
        [owner],
    )
    return [Fate(**row) for row in rows]


def _revision_integrity(results: Sequence[Snapshot], zone: tzinfo) -> Section:
    """The section on the results that `oogway integrity` has left."""
    results = [result for result in results if _totals(result)[1]]
    if not results:
        return Section(
            _INTEGRITY, _INTEGRITY_MEANING, None, "Not checked yet. Run `oogway integrity`."
        )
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
        *(_INTEGRITY, _INTEGRITY_MEANING, f"{passed / of:.0%}"),
        f"of {counted(of, 'check')} passed, on {counted(last.facts['cases'], 'case')}",
        [
            Plot(
                "The latest checks",
                *({"Passed": parts.along(shares)}, parts.labelled(checks), "share", "rows"),
            ),
            Plot("All checks over time", {"Passed": trend}, parts.labelled(days), "share"),
        ],
        [
            ReportTable(
                "The latest checks", ["Check", "Passed", "Share (95% interval)"], each_check
            ),
            ReportTable("Over time", ["Day", "Model", "Seed", "Passed"], each_time),
        ],
    )


def _totals(result: Snapshot) -> tuple[int, int]:
    checks = result.facts["checks"].values()
    return sum(check["passed"] for check in checks), sum(check["of"] for check in checks)


def connection_yield(fates: Sequence[Fate], zone: tzinfo, starter: bool) -> Section:
    advice = "No connection has been proposed. Run `oogway curiosity run`, or wait a night."
    if not (fates := [fate for fate in fates if fate.type in _TYPES]):
        return Section(_YIELD, _YIELD_MEANING, None, _NOBODY_REVIEWS if starter else advice)
    unit, periods = parts.by_period(fates, lambda fate: fate.proposed_at, zone)
    rows = [
        [period, name, *_counts(own), parts.share(_accepted(some, type))]
        for period, some in periods.items()
        for type, name in _TYPES.items()
        if (own := [fate for fate in some if fate.type == type])
    ]
    series = {
        name: parts.along(_accepted(some, type) for some in periods.values())
        for type, name in _TYPES.items()
    }
    whole = _accepted(fates, "connection")
    return Section(
        *(_YIELD, _YIELD_MEANING, f"{whole.mean:.0%}" if whole else None),
        f"of {counted(whole.count, 'connection')} accepted{_range(whole)}" if whole else advice,
        [Plot("Accepted of proposed", series, parts.labelled(periods), "share")],
        [
            ReportTable(
                "", [unit, "Type", "Proposed", *_COUNTED.values(), "Yield (95% interval)"], rows
            )
        ],
    )


def junk_rate(fates: Sequence[Fate], zone: tzinfo, starter: bool) -> Section:
    if not fates:
        advice = "Nothing has been proposed yet. Chat a while, then run `oogway review`."
        return Section(_JUNK, _JUNK_MEANING, None, _NOBODY_REVIEWS if starter else advice)
    unit, periods = parts.by_period(fates, lambda fate: fate.proposed_at, zone)
    rates = [_rejected(some) for some in periods.values()]
    rows = [
        [period, *_counts(some), parts.share(rate)]
        for (period, some), rate in zip(periods.items(), rates, strict=True)
    ]
    lapsed = f"{sum(fate.standing == 'lapsed' for fate in fates):,} lapsed unreviewed"
    whole = _rejected(fates)
    series = {"Rejected": parts.along(rates)}
    return Section(
        *(_JUNK, _JUNK_MEANING, f"{whole.mean:.0%}" if whole else None),
        f"of {whole.count:,} reviewed were rejected{_range(whole)}; {lapsed}"
        if whole
        else f"None has been reviewed; {lapsed}. Run `oogway review`.",
        [Plot("Rejected of reviewed", series, parts.labelled(periods), "share")],
        [ReportTable("", [unit, "Proposed", *_COUNTED.values(), "Junk (95% interval)"], rows)],
        ["The rest of the proposed were overtaken by another decision, or taken back."]
        if any(fate.standing not in _COUNTED for fate in fates)
        else [],
    )


def _accepted(fates: Sequence[Fate], type: str) -> Estimate | None:
    return estimate([float(fate.standing == "accepted") for fate in fates if fate.type == type])


def _rejected(fates: Sequence[Fate]) -> Estimate | None:
    reviewed = [fate.standing for fate in fates if fate.standing in ("accepted", "rejected")]
    return estimate([float(standing == "rejected") for standing in reviewed])


def _counts(fates: Sequence[Fate]) -> list[str]:
    counts = Counter(fate.standing for fate in fates)
    return [f"{number:,}" for number in (len(fates), *(counts[key] for key in _COUNTED))]


def _range(found: Estimate) -> str:
    return f" ({found.low:.0%} to {found.high:.0%})"


def brier(cases: Sequence[Judged]) -> float:
    return fmean((case.confidence - case.held) ** 2 for case in cases)


def calibration(cases: Sequence[Judged], zone: tzinfo, flag: str) -> Section:
    """The section on whether the router's confidence comes true as often as it says."""
    if not cases:
        advice = f"No confidence has been put to the test. Run `oogway probes run{flag}`."
        return Section(_CALIBRATION, _CALIBRATION_MEANING, None, advice)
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
        *(_CALIBRATION, _CALIBRATION_MEANING, f"{brier(cases):.3f}"),
        f"Brier score, on {counted(len(cases), 'case')}",
        [
            Plot("Reliability: held, by confidence", {"Held": curve}, ticks, "share", "diagonal"),
            Plot("Brier score over time", {"Brier": trend}, parts.labelled(periods), "error"),
        ],
        [
            ReportTable(
                "Reliability", ["Confidence", "Cases", "Mean", "Held (95% interval)"], bins
            ),
            ReportTable("Over time", [unit, "Cases", "Brier score"], rows),
        ],
        [
            f"Cases from probes: {probes:,}; from answers that you rated or corrected: "
            f"{len(cases) - probes:,}. Memory held the answer in {rate:.0%}, and always saying "
            f"just that would score {rate * (1 - rate):.3f}."
        ],
    )


def _size(
    snapshots: Sequence[Snapshot], owner: str, today: dict[str, int], now: datetime, zone: tzinfo
) -> Section:
    """The section on how much the store holds, against which the other figures are read."""
    # An owner who is missing from a snapshot had nothing yet. Old baselines list no owners.
    sizes = [
        (one.taken_at, one.facts["owners"].get(owner, {}))
        for one in snapshots
        if "owners" in one.facts
    ]
    notes = [] if sizes else ["No snapshot has this history. The service takes one each night."]
    sizes.append((now, today))
    days = {at: (at - sizes[0][0]).total_seconds() / 86_400 for at, _ in sizes}

    def plot(title: str, *keys: str) -> Plot:
        series = {
            _SIZE_COLUMNS[k]: [Point(days[at], size.get(k, 0)) for at, size in sizes] for k in keys
        }
        return Plot(title, series, {x: parts.day(at, zone) for at, x in days.items()}, "count")

    spread = sorted({round(i * (len(sizes) - 1) / (_MOST_ROWS - 1)) for i in range(_MOST_ROWS)})
    rows = [
        [
            "Now" if at == now else parts.day(at, zone),
            *(f"{size.get(k, 0):,}" for k in _SIZE_COLUMNS),
        ]
        for at, size in (sizes[place] for place in spread)
    ]
    return Section(
        *(_SIZE, _SIZE_MEANING, f"{today['turns']:,}"),
        f"{'message' if today['turns'] == 1 else 'messages'}, and "
        f"{counted(today['memories'], 'memory', 'memories')}",
        [plot("The archive", "turns", "discovered"), plot("Beliefs", "memories", "edges")]
        if len(sizes) > 1
        else [],
        [ReportTable("", ["Snapshot", *_SIZE_COLUMNS.values()], rows)],
        notes,
    )
