"""`/allow` and `/private`."""

from oogway.chat import telling
from oogway.chat.situation import Outcome, Situation, declined
from oogway.review import chats, erasure
from oogway.store.database import Connection


def allow(connection: Connection, situation: Situation, words: str) -> Outcome:
    if erasure.allow(situation.decide(connection), words):
        return Outcome("Those words can be saved again from now on. What was erased stays erased.")
    return declined("No erased phrase is among those words. Give it in full, after `/allow`.")


def private(connection: Connection, situation: Situation, argument: str) -> Outcome:
    # Any other words may be the very thing that the owner wants kept out.
    wanted = argument.lower().rstrip(".!") != "off"
    chats.set_private(decision := situation.decide(connection), situation.chat, wanted)
    told = telling.recap(connection, situation.owner, decision.id)
    hint = " `/private off` ends that; `/erase this chat` removes what I have of it."
    return Outcome(told + (hint if wanted else ""))
