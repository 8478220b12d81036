"""Every star's place and traits, in columns. No text is among them."""

from collections import defaultdict
from typing import Any, get_args

import numpy as np

from oogway.domain.archive import UNDATED, ImportedFrom, Origin
from oogway.domain.claims import Mode
from oogway.domain.memory import Kind, Memory, Status
from oogway.observatory.chart import FROM_PCA, Chart, rows_of
from oogway.observatory.views.packing import column, minute
from oogway.store import memories, stars
from oogway.store.database import Connection

# What the codes in the columns stand for. A turn's kind is its role.
LEGEND = {
    "kind": ["unknown", "user", "assistant", *get_args(Kind)],
    "status": ["unreviewed", "replaced", "withdrawn", *get_args(Status)],
    "mode": ["none", *get_args(Mode)],
    "source": ["memory", *get_args(Origin), *get_args(ImportedFrom)],
}
# A place is sent as a whole number of these.
_STEP = 0.01
_TENDRILS = 3


def view(connection: Connection, owner: str, chart: Chart, projection: str) -> dict[str, Any]:
    """The chart may be older than the database. What has gone since is left out here."""
    lives: dict[int, list[Memory]] = defaultdict(list)
    for version in memories.every_version(connection, owner):
        lives[-version.number].append(version)
    known = np.concatenate(
        [
            np.frombuffer(stars.turns(connection, owner, LEGEND), stars.TURN_FIELDS),
            np.array(
                [(number, minute(life[0].at), 0, 0, 0, True) for number, life in lives.items()],
                stars.TURN_FIELDS,
            ),
        ]
    )
    known = known[np.argsort(known["number"])]
    rows = rows_of(known["number"], chart.numbers)
    shown, rows = known[rows >= 0], rows[rows >= 0]
    places = chart.pca[rows][:, FROM_PCA] if projection == "pca" else chart.places[rows]
    withdrawn = stars.withdrawals(connection, owner)
    return {
        "legend": LEGEND,
        "undated": minute(UNDATED),
        "step": _STEP,
        "sketch": chart.is_sketch,
        "founders": chart.founders,
        "fidelity": chart.fidelity,
        "unplaced": len(known) - len(shown),
        "columns": {
            # As steps from one to the next, they compress to almost nothing.
            "number": column(np.diff(shown["number"], prepend=0), "f8"),
            "born": column(shown["born"], "i4"),
            "place": column(np.clip(np.rint(places / _STEP), -32767, 32767), "i2"),
            "kind": column(shown["role"], "u1"),
            "status": column(~shown["on_branch"], "u1"),
            "mode": column(shown["mode"], "u1"),
            "source": column(shown["source"], "u1"),
            "region": column(chart.regions[rows], "i2"),
            "density": column(_density(chart)[rows], "u1"),
        },
        "lives": {
            number: [[minute(v.at), v.kind, v.status, round(v.importance, 2)] for v in life]
            for number, life in lives.items()
        },
        "withdrawn": {n: withdrawn[n] for n in shown["number"].tolist() if n in withdrawn},
    }


def tendrils(connection: Connection, owner: str, chart: Chart) -> dict[str, Any]:
    """Each star's few true nearest, as rows of the numbers that are sent with them."""
    rows = rows_of(_numbers_now(connection, owner), chart.numbers)
    rows = rows[rows >= 0]
    near = rows_of(chart.numbers[chart.near[rows, :_TENDRILS]].ravel(), chart.numbers[rows])
    return {
        "columns": {
            "number": column(np.diff(chart.numbers[rows], prepend=0), "f8"),
            "near": column(near, "i4"),
        }
    }


def _numbers_now(connection: Connection, owner: str) -> Any:
    turns = np.frombuffer(stars.turns(connection, owner, LEGEND), stars.TURN_FIELDS)["number"]
    kept = np.array([-memory.number for memory in memories.latest(connection, owner)], np.int64)
    return np.sort(np.concatenate([kept, turns]))


def _density(chart: Chart) -> Any:
    """How alike a star's true nearest are, as its rank among all stars, from 0 to 255."""
    if not chart.cosines.shape[1]:
        return np.full(len(chart.numbers), 128)
    closeness = chart.cosines.mean(axis=1)
    return np.searchsorted(np.sort(closeness), closeness) * 255 / (len(closeness) - 1)
