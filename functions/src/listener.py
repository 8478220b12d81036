"""
title: Oogway events
description: Tells Oogway of edits, forks, deletions, thumbs, and what it missed while it was down.
"""

from typing import Any

from open_webui.models.feedbacks import Feedbacks

from functions.src.client import Json, ServiceValves
from functions.src.deletions import EVERYONE, Reconciler
from functions.src.outbox import OUTBOX, Courier, make_due, open_ticket, rated_answer
from functions.src.sharing import clear_new_snapshot, hide_sources_from_readers
from functions.src.sign_in import offer_sign_in
from functions.src.tasks import keep_tasks_local


class Event:
    class Valves(ServiceValves):
        pass

    def __init__(self) -> None:
        self.valves = self.Valves()
        self.courier = Courier(lambda: self.valves)
        self.reconciler = Reconciler(lambda: self.valves)
        keep_tasks_local()
        hide_sources_from_readers()

    async def event(self, event: Json, __id__: str, __app__: Any) -> None:
        offer_sign_in(__app__)
        await clear_new_snapshot(event)
        match event.get("event"):
            case "system.startup.completed":
                for interrupted in OUTBOX.glob("*.open"):
                    make_due(interrupted)
            case "chat.updated" | "chat.cloned":
                _note_change(event["subject"]["id"])
            case "message.updated":
                _note_change(event["data"].get("chat_id"))
            case "feedback.created" | "feedback.updated":
                await _note_thumb(event["subject"]["id"])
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


async def _note_thumb(feedback_id: str) -> None:
    feedback = await Feedbacks.get_feedback_by_id(feedback_id)
    rated = rated_answer(feedback.meta) if feedback else None
    if rated and (ticket := open_ticket(rated["chat_id"], None, [], "browser", feedback_id)):
        make_due(ticket)
