"""Experience: which items helped or misled in past answers, and the router's own calibration.

It is computed from the outcomes of answers and stored nowhere. It moves a score, never a status.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

import numpy as np

from oogway.domain.items import Item, Signals
from oogway.language.terms import content_terms
from oogway.recall.features import Features
from oogway.store import outcomes
from oogway.store.database import Connection
from oogway.store.outcomes import Credit

HALF_LIFE = timedelta(days=90)
# Two questions that have no more of their words in common than this are on different paths.
_LEAST_LIKENESS = 0.4

_Key = tuple[str, str | None, str, int]


class Experience:
    """What one owner's thumbs and corrections say about each item."""

    def __init__(self, credits: Iterable[Credit] = (), calibration: Signals | None = None) -> None:
        self.calibration = calibration
        self._credits: dict[_Key, list[Credit]] = defaultdict(list)
        for credit in credits:
            self._credits[credit.type, credit.chat_id, credit.item_id, credit.version].append(
                credit
            )

    @classmethod
    def of(cls, connection: Connection, owner: str, until: datetime | None = None) -> "Experience":
        key = (connection, owner, until)
        return cls(outcomes.credits(*key), outcomes.calibration(*key))

    def features(self, items: Sequence[Item], question: str, now: datetime) -> Features:
        """How much each item helped, from -1 to 1: for any question, and for ones like this."""
        helped, on_this_path = np.zeros(len(items)), np.zeros(len(items))
        for place, item in enumerate(items):
            chat_id = item.chat_id if item.type == "turn" else None
            for credit in self._credits.get((item.type, chat_id, item.id, item.version), ()):
                worth = credit.share * math.exp2(-max((now - credit.at) / HALF_LIFE, 0))
                helped[place] += worth
                on_this_path[place] += worth * _likeness(question, credit.query)
        return {"helped": np.tanh(helped), "helped_on_this_path": np.tanh(on_this_path)}


class ExperienceCache:
    """Each owner's experience, kept until an outcome or the ledger changes."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[object, Experience]] = {}

    def of(self, connection: Connection, owner: str) -> Experience:
        state, kept = outcomes.fingerprint(connection, owner), self._kept.get(owner)
        if kept is None or kept[0] != state:
            self._kept[owner] = kept = (state, Experience.of(connection, owner))
        return kept[1]


def _likeness(question: str, earlier: str) -> float:
    one, other = set(content_terms(question)), set(content_terms(earlier))
    shared = len(one & other) / (len(one | other) or 1)
    return max(shared - _LEAST_LIKENESS, 0) / (1 - _LEAST_LIKENESS)
