"""
title: Oogway events
description: Tells Oogway of edits, forks and deletions, and of what it missed while it was down.
"""

from functions.src.client import Json, ServiceValves
from functions.src.deletions import EVERYONE, Reconciler
from functions.src.outbox import OUTBOX, Courier, make_due, open_ticket


class Event:
    class Valves(ServiceValves):
        pass

    def __init__(self) -> None:
        self.valves = self.Valves()
        self.courier = Courier(lambda: self.valves)
        self.reconciler = Reconciler(lambda: self.valves)

    async def event(self, event: Json, __id__: str) -> None:
        match event.get("event"):
            case "system.startup.completed":
                for interrupted in OUTBOX.glob("*.open"):
                    make_due(interrupted)
            case "chat.updated" | "chat.cloned":
                _note_change(event["subject"]["id"])
            case "message.updated":
                _note_change(event["data"].get("chat_id"))
            case "chat.deleted":
                self.reconciler.check(event["data"].get("owner_id") or EVERYONE)
            case "chat.deleted_all" | "user.deleted":
                self.reconciler.check(event["subject"]["id"])
            # The event does not say whose folder it was.
            case "folder.deleted":
                self.reconciler.check(EVERYONE)
            # While it was switched off, this function heard nothing.
            case "function.enabled" if event["subject"]["id"] == __id__:
                self.reconciler.check(EVERYONE)
        self.courier.wake()
        self.reconciler.wake()


def _note_change(chat_id: str | None) -> None:
    if chat_id and (ticket := open_ticket(chat_id, None, [], "browser")):
        make_due(ticket)
