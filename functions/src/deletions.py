"""Tells the service which chats Open WebUI has deleted.

It compares the two sides and takes no event's word. So nothing has to be queued on disk: what a
restart or a missed event leaves out, the next comparison finds.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from urllib.parse import quote

from open_webui.internal.db import get_async_db_context
from open_webui.models.chats import Chat
from open_webui.models.users import Users

from functions.src.background import RETRY_SECONDS, in_background
from functions.src.client import LONG_PATIENCE_SECONDS, ServiceError, ServiceValves, call_service
from functions.src.copies import reach_all_chats

EVERYONE = "*"
SWEEP_SECONDS = 3600
# Well below the number of parameters that any SQLite takes.
_BATCH = 500

log = logging.getLogger("oogway")


class Reconciler:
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
    """Archived chats too. Open WebUI 0.11's own look-ups would take a failure for "no chat"."""
    held: set[str] = set()
    ids = Chat.__table__.select().with_only_columns(Chat.id)
    for start in range(0, len(chat_ids), _BATCH):
        batch = chat_ids[start : start + _BATCH]
        async with get_async_db_context() as session:
            held.update(await session.scalars(ids.where(Chat.id.in_(batch))))
    return held
