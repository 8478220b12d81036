"""Reads the figures, and puts the report together."""

from collections.abc import Sequence
from datetime import UTC, datetime

from oogway.growth.report import calibration, continuity, parts, reviewing, revising, size
from oogway.growth.report.parts import Report
from oogway.language.text import one_line
from oogway.store import outcomes, owners, snapshots, yields
from oogway.store.database import Connection
from oogway.store.snapshots import Snapshot

_OF_THE_STARTER = "The starter set, on an invented history that a model wrote"


def gather(
    connection: Connection, owner: str, integrity: Sequence[Snapshot], *, starter: bool = False
) -> Report:
    """`integrity` is handed in, since the starter's store has no results of its own."""
    zone, now, flag = owners.zone(connection, owner), datetime.now(UTC), " --starter" * starter
    name = one_line([owner, *owners.with_aliases(connection)[owner]][-1], 80)
    fates = yields.fates(connection, owner)
    taken = snapshots.every(connection, "baseline", "nightly")
    return Report(
        "Does Oogway develop?",
        f"{_OF_THE_STARTER if starter else f'The memory of {name}'}, {parts.day(now, zone)}",
        [
            continuity.section(continuity.measured(connection, owner), zone, flag),
            revising.section(integrity, zone),
            reviewing.connection_yield(fates, zone, starter),
            reviewing.junk_rate(fates, zone, starter),
            calibration.section(outcomes.judged(connection, owner), zone, flag),
            size.section(taken, owner, snapshots.measure(connection)["owners"][owner], now, zone),
        ],
    )
