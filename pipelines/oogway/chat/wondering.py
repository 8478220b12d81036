"""Placeholder."""

from oogway.chat.situation import Outcome, Situation
from oogway.store.database import Connection


def wonder(connection: Connection, situation: Situation, _: str) -> Outcome:
    return Outcome("")
