"""What use has taught: which items helped or misled, for which questions, and how sure to be.

It is reckoned from the outcomes each time, and is stored nowhere. It moves only a score.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

import numpy as np

from oogway.domain.items import Item
from oogway.domain.routing import Signals
from oogway.domain.terms import content_terms
from oogway.recall.features import Features
from oogway.store import outcomes
from oogway.store.database import Connection
from oogway.store.outcomes import Credit

HALF_LIFE = timedelta(days=90)
# Two questions that have no more of their words in common than this are on different paths.
_LEAST_LIKENESS = 0.4

_Key = tuple[str, str | None, str, int]


class Experience:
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
        """From -1 to 1: for the item whatever is asked, and for the path from this question."""
        helped, on_this_path = np.zeros(len(items)), np.zeros(len(items))
        for place, item in enumerate(items):
            chat_id = item.chat_id if item.type == "turn" else None
            for credit in self._credits.get((item.type, chat_id, item.id, item.version), ()):
                worth = credit.share * math.exp2(-max((now - credit.at) / HALF_LIFE, 0))
                helped[place] += worth
                on_this_path[place] += worth * _likeness(question, credit.query)
        return {"helped": np.tanh(helped), "helped_on_this_path": np.tanh(on_this_path)}


class ExperienceCache:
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
