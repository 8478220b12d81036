"""The fit of the router's confidence to what an owner's probes and thumbs have shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

import numpy as np
from psycopg.types.json import Jsonb

from oogway.domain.items import Signals
from oogway.growth.probes.tables import JUDGED_CONFIDENCES
from oogway.recall import router
from oogway.store import outcomes, owners
from oogway.store.chats import HIDDEN
from oogway.store.database import Connection
from oogway.store.records import Export, RecordKind, Table

LEAST_EXAMPLES = 30
# Both outcomes are needed: an owner who only ever presses one thumb shows no rate of failure.
LEAST_OF_EACH = 5
# How strongly the weights are drawn to where they start, so that a few examples move them little.
_PENALTY = 1.0
_STEPS = 200

Example = tuple[Signals, bool]

# Memory held the answer if its notes pleased, or if the owner objected to getting none.
_OF_OUTCOMES = f"""
    SELECT t.at, t.confidence, t.signals, 'outcome' AS source, was_given = o.pleased AS held
    FROM (SELECT trail_id, bool_and(kind = 'up') AS pleased FROM outcomes WHERE owner = %(owner)s
          GROUP BY trail_id) o
    JOIN trails t ON (t.owner, t.id) = (%(owner)s, o.trail_id),
    LATERAL (SELECT EXISTS (SELECT FROM trail_items WHERE (owner, trail_id) = (t.owner, t.id)
                              AND type <> 'reference') AS was_given) given
    WHERE t.confidence IS NOT NULL AND t.chat_id NOT IN {HIDDEN}
      AND (was_given OR o.pleased OR t.route <> 'direct')"""


@dataclass(frozen=True)
class Judged:
    """A past confidence of recall's, with whether memory really held the answer."""

    at: datetime
    confidence: float
    signals: Signals
    held: bool
    source: Literal["probe", "outcome"]


def recalibrate(connection: Connection, owner: str) -> bool:
    """Fit the owner's weights again, and return whether they have changed."""
    owners.lock(connection, owner)
    # A probe that is asked again of the same memory shows nothing new.
    distinct = {(repr(j.signals), j.held): j for j in judged(connection, owner)}
    examples = [(case.signals, case.held) for case in distinct.values()]
    held = sum(held for _, held in examples)
    is_enough = (
        len(examples) >= LEAST_EXAMPLES and LEAST_OF_EACH <= held <= len(examples) - LEAST_OF_EACH
    )
    # What was fitted to examples that have since been erased goes with them.
    weights = fit(examples, router.shipped()) if is_enough else router.shipped()
    if weights == (outcomes.calibration(connection, owner, None) or router.shipped()):
        return False
    add_calibration(connection, owner, len(examples), weights)
    return True


def fit(examples: Sequence[Example], start: Signals, penalty: float = _PENALTY) -> Signals:
    """Logistic regression, with an L2 penalty on the distance from the starting weights."""
    signals = np.array([[given.get(name, 0) for name in start] for given, _ in examples])
    held = np.array([held for _, held in examples], dtype=float)
    prior = np.array(list(start.values()), dtype=float)
    # The loss is nowhere more curved than this, so no step can overshoot.
    step = np.linalg.inv(signals.T @ signals / 4 + penalty * np.eye(len(prior)))
    weights = prior.copy()
    for _ in range(_STEPS):
        chances = 0.5 + np.tanh(signals @ weights / 2) / 2
        weights -= step @ (signals.T @ (chances - held) + penalty * (weights - prior))
    return dict(zip(start, weights.round(2).tolist(), strict=True))


def judged(connection: Connection, owner: str) -> list[Judged]:
    """The confidences that thumbs, corrections and probes have put to the test, oldest first."""
    query = f"{_OF_OUTCOMES} UNION ALL {JUDGED_CONFIDENCES} ORDER BY at"
    return [Judged(**row) for row in connection.execute(query, {"owner": owner})]


def add_calibration(connection: Connection, owner: str, examples: int, weights: Signals) -> None:
    connection.execute(
        """INSERT INTO calibrations (owner, at, examples, weights)
           VALUES (%s, clock_timestamp(), %s, %s)""",
        [owner, examples, Jsonb(weights)],
    )


KIND = RecordKind(
    "calibrations", (Table("calibrations", labels=("weights",), export=Export("at")),)
)
