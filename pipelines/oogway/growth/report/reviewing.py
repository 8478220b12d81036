"""What the owner made of the proposals: connection yield, and the junk rate."""

from collections import Counter
from collections.abc import Sequence
from datetime import tzinfo

from oogway.growth.report import parts
from oogway.growth.report.intervals import Estimate, estimate
from oogway.growth.report.parts import Plot, Section, Table
from oogway.language.text import counted
from oogway.store.yields import Fate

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
        [Table("", [unit, "Type", "Proposed", *_COUNTED.values(), "Yield (95% interval)"], rows)],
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
        [Table("", [unit, "Proposed", *_COUNTED.values(), "Junk (95% interval)"], rows)],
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
