"""An invented chat from a script, archived with the decisions made in it.

It serves the demo and the starter probes, and never the owner's own store.
"""

from datetime import datetime, timedelta
from typing import Any

from oogway.domain.archive import Chat, Turn
from oogway.domain.memory import Evidence, Memory
from oogway.review import revision
from oogway.review.decisions import Decision
from oogway.store.database import Connection
from oogway.writeback.archive import Archive


def archive(
    connection: Connection, chat: Chat, script: dict[str, Any], beliefs: dict[str, Memory]
) -> None:
    """Archive the chat. `beliefs` holds earlier chats' memories by name, and gains this one's."""
    began: datetime = script["at"]
    turns = [
        Turn(
            str(place),
            "assistant" if place % 2 else "user",
            text,
            began + timedelta(minutes=place),
            follows_previous=True,
        )
        for place, text in enumerate(script["turns"])
    ]
    said = Archive(connection, chat).add(turns)
    for belief in script.get("memory", ()):
        text = belief["text"]
        turn = next(entry.turn for entry in said if text in entry.turn.text)
        quote = turn.span(turn.text.index(text), text)
        decision = Decision(connection, chat.owner, "chat", at=turn.at)
        beliefs[belief["name"]] = _believe(decision, belief, quote, beliefs)


def _believe(
    decision: Decision, belief: dict[str, Any], quote: Evidence, beliefs: dict[str, Memory]
) -> Memory:
    if "replaces" in belief:
        change = revision.Change(quote.text, belief["reason"], "replaces", [quote])
        return revision.correct(decision, beliefs[belief["replaces"]], change)
    kind, status = belief["kind"], belief.get("status", "durable")
    memory = revision.remember(decision, quote.text, kind=kind, status=status, said=quote)
    if "disputes" in belief:
        return revision.dispute(decision, beliefs[belief["disputes"]], memory, [quote])
    return memory
