"""The fit of the router's confidence to what an owner's probes and thumbs have shown."""

from collections.abc import Sequence

import numpy as np

from oogway.domain.items import Signals
from oogway.recall import router
from oogway.store import outcomes, owners
from oogway.store.database import Connection

LEAST_EXAMPLES = 30
# Both outcomes are needed: an owner who only ever presses one thumb shows no rate of failure.
LEAST_OF_EACH = 5
# How strongly the weights are drawn to where they start, so that a few examples move them little.
_PENALTY = 1.0
_STEPS = 200

Example = tuple[Signals, bool]


def recalibrate(connection: Connection, owner: str) -> bool:
    """Fit the owner's weights again, and return whether they have changed."""
    owners.lock(connection, owner)
    # A probe that is asked again of the same memory shows nothing new.
    distinct = {(repr(j.signals), j.held): j for j in outcomes.judged(connection, owner)}
    examples = [(judged.signals, judged.held) for judged in distinct.values()]
    held = sum(held for _, held in examples)
    is_enough = (
        len(examples) >= LEAST_EXAMPLES and LEAST_OF_EACH <= held <= len(examples) - LEAST_OF_EACH
    )
    # What was fitted to examples that have since been erased goes with them.
    weights = fit(examples, router.shipped()) if is_enough else router.shipped()
    if weights == (outcomes.calibration(connection, owner, None) or router.shipped()):
        return False
    outcomes.add_calibration(connection, owner, len(examples), weights)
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
