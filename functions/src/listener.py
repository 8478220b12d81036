"""
title: Oogway events
description: Tells Oogway of edits, forks, deletions, thumbs, and what it missed while it was down.
"""

from typing import Any

from open_webui.models.chats import Chats
from open_webui.models.feedbacks import Feedbacks

from functions.src.client import Json, ServiceValves
from functions.src.deletions import EVERYONE, Reconciler
from functions.src.outbox import Courier, rated_answer
from functions.src.saved import unsaved_answers
from functions.src.sharing import clear_new_snapshot, hide_sources_from_readers
from functions.src.sign_in import offer_sign_in
from functions.src.tasks import keep_tasks_local
from functions.src.tickets import OUTBOX, make_due, note_change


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
        await _fill_outbox(event)
        match event.get("event"):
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


async def _fill_outbox(event: Json) -> None:
    match event.get("event"):
        case "system.startup.completed":
            for interrupted in OUTBOX.glob("*.open"):
                make_due(interrupted)
        case "chat.created":
            await _note_new_chat(event["subject"]["id"])
        case "chat.cloned":
            note_change(event["subject"]["id"])
        # An older Open WebUI deletes a message by saving the chat without it.
        case "chat.updated":
            note_change(event["subject"]["id"], may_have_lost=True)
        case "message.updated" | "message.deleted":
            note_change(event["data"].get("chat_id"), may_have_lost=True)
        case "feedback.created" | "feedback.updated":
            await _note_thumb(event["subject"]["id"])


async def _note_new_chat(chat_id: str) -> None:
    chat = await Chats.get_chat_by_id(chat_id)
    if chat and unsaved_answers(chat):
        note_change(chat_id, was_temporary=True)


async def _note_thumb(feedback_id: str) -> None:
    feedback = await Feedbacks.get_feedback_by_id(feedback_id)
    rated = rated_answer(feedback.meta) if feedback else None
    if rated:
        note_change(rated["chat_id"], feedback_id=feedback_id)
