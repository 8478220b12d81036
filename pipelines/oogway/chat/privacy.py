"""`/allow`: erased words may be saved again."""

from oogway.chat.situation import Outcome, Situation, declined
from oogway.review import erasure
from oogway.store.database import Connection


def allow(connection: Connection, situation: Situation, words: str) -> Outcome:
    if erasure.allow(situation.decide(connection), words):
        return Outcome("Those words can be saved again from now on. What was erased stays erased.")
    return declined("No erased phrase is among those words. Give it in full, after `/allow`.")
