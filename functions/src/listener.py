"""
title: Oogway events
description: Tells Oogway of edits, forks, deletions, thumbs, and what it missed while it was down.
"""

import asyncio
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

from open_webui.internal.db import get_async_db_context
from open_webui.models.chats import Chat, Chats
from open_webui.models.feedbacks import Feedbacks
from open_webui.models.users import Users

from functions.src.chats import unsaved_answers
from functions.src.client import (
    LONG_PATIENCE_SECONDS,
    RETRY_SECONDS,
    Json,
    ServiceError,
    ServiceValves,
    call_service,
    in_background,
    log,
)
from functions.src.copies import reach_all_chats
from functions.src.hooks import (
    clear_new_snapshot,
    hide_sources_from_readers,
    keep_tasks_local,
    offer_sign_in,
)
from functions.src.outbox import OUTBOX, Courier, make_due, note_change, rated_answer

EVERYONE = "*"
SWEEP_SECONDS = 3600
# Well below the number of parameters that any SQLite takes.
_BATCH = 500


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


class Reconciler:
    """Tells the service which chats Open WebUI has deleted.

    It compares the two sides and takes no event's word. So nothing has to be queued on disk: what a
    restart or a missed event leaves out, the next comparison finds.
    """

    def __init__(self, valves: Callable[[], ServiceValves]) -> None:
        self._valves = valves
        self._due: set[str] = set()
        self._seen: set[str] = set()
        self._next_sweep = 0.0
        self._task: asyncio.Task[None] | None = None

    def check(self, owner: str) -> None:
        self._due.add(owner)

    def wake(self) -> None:
        """The first call checks everyone, and so does one in every hour."""
        if time.monotonic() >= self._next_sweep:
            self._next_sweep = time.monotonic() + SWEEP_SECONDS
            self.check(EVERYONE)
        if self._due and (self._task is None or self._task.done()):
            self._task = in_background(self._run())

    async def _run(self) -> None:
        while self._due:
            owner = self._due.pop()
            try:
                if owner == EVERYONE:
                    self._due |= {user.id for user in (await Users.get_users())["users"]}
                else:
                    await self._reconcile(owner)
                    await reach_all_chats(self._valves(), owner)
            except ServiceError:
                self._due.add(owner)
                await asyncio.sleep(RETRY_SECONDS)
            except Exception:
                log.exception("Could not compare the chats; the next sweep tries again")

    async def _reconcile(self, owner: str) -> None:
        listed = await call_service(self._valves(), f"chats?owner={quote(owner)}")
        presence = {
            chat["id"]: chat["presence"]
            for chat in listed["items"]
            # Open WebUI never held an API call, even one that an automation made.
            if chat["origin"] in ("browser", "automation") and not chat["id"].startswith("api:")
        }
        held = await _held(list(presence))
        changes = {
            "deleted": [
                id for id, state in presence.items() if state == "present" and id not in held
            ],
            "present": [id for id in held if presence[id] == "deleted"],
        }
        if owner not in self._seen:
            # An earlier release hid these, but not the answers that had quoted them.
            private = [chat for chat in listed["items"] if chat["private"]]
            changes["deleted"] = [id for id in presence if id not in held]
            changes["present"] += [chat["id"] for chat in private if chat["presence"] == "present"]
        if any(changes.values()):
            await call_service(
                self._valves(), "chats/reconcile", {"owner": owner} | changes, LONG_PATIENCE_SECONDS
            )
        self._seen.add(owner)


async def _held(chat_ids: list[str]) -> set[str]:
    """The chats that exist, even archived. Open WebUI 0.11's look-ups take a failure for none."""
    held: set[str] = set()
    ids = Chat.__table__.select().with_only_columns(Chat.id)
    for start in range(0, len(chat_ids), _BATCH):
        batch = chat_ids[start : start + _BATCH]
        async with get_async_db_context() as session:
            held.update(await session.scalars(ids.where(Chat.id.in_(batch))))
    return held
