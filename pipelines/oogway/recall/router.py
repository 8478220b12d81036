"""The router: how likely memory is to hold what a message asks for, and what to do about it."""

import math
import tomllib
from functools import cache
from importlib.resources import files

from oogway.domain.items import Route, Routing, Signals
from oogway.recall import gate
from oogway.recall.gate import fit_of
from oogway.recall.ranking import Ranked

# From this confidence on, notes are given as they are.
SURE = 0.5
# Below this, a wider search would more likely mislead than help.
HOPELESS = 0.15
# A message that asks nothing of memory has no answer to find, and its notes are only background.
HOPELESS_AS_BACKGROUND = 0.02
# A wider search ranks so many turns of each speaker, and lowers the bars by so much.
WIDER, LEEWAY = 60, 0.08
_LOOKED_AT = 5


@cache
def shipped() -> Signals:
    return tomllib.loads((files(__package__) / "router.toml").read_text(encoding="utf-8"))


def route(ranked: Ranked, calibration: Signals | None) -> Routing:
    signals = signals_of(ranked)
    chance = confidence(signals, calibration or shipped())
    return Routing(choose(chance, signals), round(chance, 4), signals)


def confidence(signals: Signals, weights: Signals) -> float:
    odds = sum(weights.get(name, 0) * value for name, value in signals.items())
    return 0.5 + math.tanh(odds / 2) / 2


def signals_of(ranked: Ranked) -> Signals:
    """The signals that router.toml describes. Their scales hold for any embedder."""
    found = gate.informative(ranked)
    # A question that fits well is no sign that its answer is there.
    of_the_talk = ranked.query.asks_about_the_talk
    answers = [s for s in found if of_the_talk or not gate.is_a_question(s)]
    first, stance = answers[:_LOOKED_AT], gate.stance(ranked, found)
    # In a store of a few turns, nothing stands fifth.
    scores = [*(scored.score for scored in first), *[0.0] * _LOOKED_AT]
    signals = {
        "always": 1.0,
        "passes": bool(gate.fitting(ranked, found)),
        "margin": max(map(fit_of, first), default=0) - gate.bar(stance, ranked.passages),
        "coverage": max((scored.features["coverage"] for scored in first), default=0),
        "lead": math.tanh((scores[0] - scores[_LOOKED_AT - 1]) / 5),
        "asks_memory": stance == "recollecting" and ranked.query.asks,
        "personal": stance in ("recollecting", "personal"),
    }
    return {name: round(float(value), 4) for name, value in signals.items()}


def choose(chance: float, signals: Signals) -> Route:
    if not signals["asks_memory"]:
        return "supply" if signals["passes"] and chance >= HOPELESS_AS_BACKGROUND else "direct"
    # A note that fits is at worst given with a doubt: to deny what was told is the graver error.
    if signals["passes"]:
        return "supply" if chance >= SURE else "wider"
    return "wider" if chance >= HOPELESS else "admit"
