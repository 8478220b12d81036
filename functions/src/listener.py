"""
title: Oogway events
description: Tells Oogway of edits and forks, and delivers what it missed while it was down.
"""

from functions.src.client import Json, ServiceValves
from functions.src.outbox import OUTBOX, Courier, make_due, open_ticket


class Event:
    class Valves(ServiceValves):
        pass

    def __init__(self) -> None:
        self.valves = self.Valves()
        self.courier = Courier(lambda: self.valves)

    async def event(self, event: Json) -> None:
        match event.get("event"):
            case "system.startup.completed":
                for interrupted in OUTBOX.glob("*.open"):
                    make_due(interrupted)
            case "chat.updated" | "chat.cloned":
                _note_change(event["subject"]["id"])
            case "message.updated":
                _note_change(event["data"].get("chat_id"))
        self.courier.wake()


def _note_change(chat_id: str | None) -> None:
    if chat_id and (ticket := open_ticket(chat_id, None, [], "browser")):
        make_due(ticket)
