"""The outbox: a ticket on disk for each thing that the service has missed, and their delivery.

A ticket is written before a turn starts and removed once the service has the answer, so an
exchange also survives the death of Open WebUI. It holds ids, and the text is read from the chat.
Only an exchange over the API, which Open WebUI does not keep, waits here in words. Delivering a
ticket twice is harmless.
"""

import asyncio
import json
import re
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from open_webui.env import DATA_DIR
from open_webui.models.chats import Chats
from open_webui.models.feedbacks import Feedbacks
from open_webui.models.users import Users

from functions.src.chats import (
    as_turn,
    cited_by_key,
    follows_private,
    forked_from,
    moment,
    unsaved_answers,
)
from functions.src.client import (
    RETRY_SECONDS,
    Json,
    ServiceError,
    ServiceValves,
    call_service,
    fitting_a_request,
    in_background,
    log,
)
from functions.src.copies import reach_again, reach_all_chats, tell_tabs

OUTBOX = Path(DATA_DIR) / "oogway" / "outbox"
# A turn that has been open for longer was abandoned.
LONGEST_TURN_SECONDS = 6 * 3600
_SPEAKERS = ("user", "assistant")


def open_ticket(order: Json) -> Path | None:
    ticket = OUTBOX / f"{time.time_ns()}-{uuid.uuid4().hex}.open"
    try:
        OUTBOX.mkdir(parents=True, exist_ok=True)
        ticket.touch(mode=0o600)
        ticket.write_text(json.dumps(order))
    except OSError:
        log.exception("Cannot write to the outbox")
        return None
    return ticket


def make_due(ticket: Path) -> None:
    with suppress(FileNotFoundError):
        ticket.rename(ticket.with_suffix(".due"))


def post_ticket(order: Json) -> bool:
    """Writes a ticket that is due at once. False if it could not be written."""
    if ticket := open_ticket(order):
        make_due(ticket)
    return ticket is not None


def note_change(chat_id: str | None, **more: object) -> None:
    if chat_id:
        post_ticket({"chat_id": chat_id, "owner": None, "missed": [], "origin": "browser"} | more)


def read_ticket(ticket: Path) -> Json:
    """Empty if another courier took it, or a crash cut it short."""
    try:
        return dict(json.loads(ticket.read_text()))
    except (FileNotFoundError, ValueError):
        return {}


def answering_chats() -> set[str]:
    found = set()
    for ticket in OUTBOX.glob("*.open"):
        if abs(time.time() - int(ticket.name.partition("-")[0]) / 1e9) > LONGEST_TURN_SECONDS:
            make_due(ticket)
        elif chat_id := read_ticket(ticket).get("chat_id"):
            found.add(chat_id)
    return found


def has_erasure_waiting(owner: str) -> bool:
    return any(read_ticket(ticket).get("erasures_of") == owner for ticket in OUTBOX.glob("*.due"))


def rated_answer(meta: Json | None) -> Json | None:
    """The ids of a rated answer. None if a script wrote ids that the service would refuse."""
    ids = {"chat_id": (meta or {}).get("chat_id"), "answer_id": (meta or {}).get("message_id")}
    are_ids = all(isinstance(id, str) and re.fullmatch(r"[!-~]{1,200}", id) for id in ids.values())
    return ids if are_ids else None


class Courier:
    """Tries the due tickets, oldest first, until none is left."""

    def __init__(self, valves: Callable[[], ServiceValves]) -> None:
        self._valves = valves
        self._task: asyncio.Task[None] | None = None

    def wake(self) -> None:
        if self._task is None or self._task.done():
            self._task = in_background(self._run())

    async def _run(self) -> None:
        while due := sorted(OUTBOX.glob("*.due")):
            try:
                await call_service(self._valves(), "status")
            except ServiceError:
                await asyncio.sleep(RETRY_SECONDS)
                continue
            if not all([await self._try(ticket) for ticket in due]):
                await asyncio.sleep(RETRY_SECONDS)

    async def _try(self, ticket: Path) -> bool:
        order = read_ticket(ticket)
        # An edit waits for the chat's running answer, whose markers are not final yet.
        if order.get("missed") == [] and order["chat_id"] in answering_chats():
            return False
        try:
            if order.get("feedback_id"):
                await self._deliver_thumb(order["feedback_id"])
            elif "erasures_of" in order:
                await reach_all_chats(self._valves(), order["erasures_of"])
            elif "exchange" in order:
                await call_service(self._valves(), "catch-up", order["exchange"])
            elif order:
                await self._deliver(order)
        except Exception:
            log.exception("Could not deliver %s; it stays in the outbox", ticket.name)
            return False
        ticket.unlink(missing_ok=True)
        return True

    async def _deliver_thumb(self, feedback_id: str) -> None:
        """It is read only now, so that the last of several is the one that counts."""
        feedback = await Feedbacks.get_feedback_by_id(feedback_id)
        if not feedback or not (rated := rated_answer(feedback.meta)):
            return
        thumb = {"1": "up", "-1": "down"}.get(str((feedback.data or {}).get("rating")))
        body = {"owner": feedback.user_id, "thumb": thumb}
        await call_service(self._valves(), "outcomes", body | rated)
        await reach_again(self._valves(), feedback.user_id, rated["chat_id"])

    async def _deliver(self, order: Json) -> None:
        chat = await Chats.get_chat_by_id(order["chat_id"])
        user = chat and await Users.get_user_by_id(order["owner"] or chat.user_id)
        if not user:
            return
        where = {"owner": user.id, "chat_id": chat.id}
        if not order["missed"]:
            await reach_again(self._valves(), chat.user_id, chat.id)
        messages = await Chats.get_messages_map_by_chat_id(chat.id) or {}
        if order["missed"] and follows_private(messages, order["missed"][0]):
            return
        unsaved = unsaved_answers(chat) if order.get("was_temporary") else {}
        # A `/private` that still stood when the chat was saved holds for all of it.
        if unsaved and follows_private(messages, chat.chat["history"].get("currentId")):
            await _toast(chat, "Oogway has not saved this chat, because of /private.")
            return
        unsaved = {id: a for id, a in unsaved.items() if not follows_private(messages, id)}
        missed = order["missed"] or [i for id, a in unsaved.items() for i in (a["parentId"], id)]
        # The whole chat goes along, so that a secret from one message is found in the others.
        in_order = _parents_first(messages)
        turns = [as_turn(*pair) for pair in in_order if pair[1].get("role") in _SPEAKERS]
        body = where | {"owner_email": user.email, "owner_name": user.name, "missed": missed}
        body |= {"forked_from": forked_from(chat), "origin": order["origin"]}
        body["turns"] = fitting_a_request(turns, missed)
        await call_service(self._valves(), "catch-up", body)
        for id, answer in unsaved.items():
            if sources := cited_by_key(answer):
                given = where | {"answer_id": id, "sources": sources}
                await call_service(self._valves(), "chats/turns/sources", given)
        if unsaved:
            await _toast(chat, "Oogway has saved this chat too.")
        if order.get("may_have_lost"):
            await self._deliver_deletions(where)

    async def _deliver_deletions(self, where: Json) -> None:
        """The archive is asked first, so that a message sent meanwhile is not taken for lost."""
        archived = (await call_service(self._valves(), f"chats/turns?{urlencode(where)}"))["ids"]
        chat = await Chats.get_chat_by_id(where["chat_id"]) if archived else None
        held = ((chat.chat.get("history") if chat else None) or {}).get("messages")
        if held is not None and (ids := [id for id in archived if id not in held]):
            told = await call_service(self._valves(), "chats/turns/deleted", where | {"ids": ids})
            for notice in told["notices"]:
                await _toast(chat, notice)


def _parents_first(messages: dict[str, Json]) -> list[tuple[str, Json]]:
    """Orders the messages: Open WebUI gives no order, and times of whole seconds may tie."""
    ordered: dict[str, Json] = {}
    for id in sorted(messages, key=lambda id: moment(messages[id].get("timestamp")) or ""):
        line: dict[str, Json] = {}
        at: str | None = id
        while at and at in messages and at not in ordered and at not in line:
            line[at] = messages[at]
            at = messages[at].get("parentId")
        ordered |= reversed(line.items())
    return list(ordered.items())


async def _toast(chat: Any, text: str) -> None:
    """Open WebUI shows one only for a message of the chat that is open."""
    last = (chat.chat.get("history") or {}).get("currentId")
    event = {"type": "notification", "data": {"type": "info", "content": text}}
    await tell_tabs(chat.user_id, chat.id, last, event)
