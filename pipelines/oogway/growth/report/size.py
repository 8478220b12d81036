"""How much the store holds. Accumulation, against which the other figures are read."""

from collections.abc import Sequence
from datetime import datetime, tzinfo

from oogway.growth.report import parts
from oogway.growth.report.parts import Plot, Point, Section, Table
from oogway.language.text import counted
from oogway.store.snapshots import Snapshot

_TITLE = "Size"
_MEANING = (
    "What the store held at each snapshot. Size alone shows accumulation, not development. "
    "Discovered items are those that have been recalled at least once."
)
_NAMES = {"turns": "Messages", "memories": "Memories", "edges": "Links", "discovered": "Discovered"}
_MOST_ROWS = 8


def section(
    snapshots: Sequence[Snapshot], owner: str, today: dict[str, int], now: datetime, zone: tzinfo
) -> Section:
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
        series = {_NAMES[k]: [Point(days[at], size.get(k, 0)) for at, size in sizes] for k in keys}
        return Plot(title, series, {x: parts.day(at, zone) for at, x in days.items()}, "count")

    spread = sorted({round(i * (len(sizes) - 1) / (_MOST_ROWS - 1)) for i in range(_MOST_ROWS)})
    rows = [
        ["Now" if at == now else parts.day(at, zone), *(f"{size.get(k, 0):,}" for k in _NAMES)]
        for at, size in (sizes[place] for place in spread)
    ]
    return Section(
        *(_TITLE, _MEANING, f"{today['turns']:,}"),
        f"{'message' if today['turns'] == 1 else 'messages'}, and "
        f"{counted(today['memories'], 'memory', 'memories')}",
        [plot("The archive", "turns", "discovered"), plot("Beliefs", "memories", "edges")]
        if len(sizes) > 1
        else [],
        [Table("", ["Snapshot", *_NAMES.values()], rows)],
        notes,
    )
