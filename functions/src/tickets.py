"""The outbox: one small file for each thing that is still to be done.

A ticket is written before a turn starts and removed once the service has the answer, so an
exchange also survives the death of Open WebUI. It holds ids, and the text is read from the chat.
Only an exchange over the API, which Open WebUI does not keep, waits here in words.
"""

import json
import logging
import time
import uuid
from contextlib import suppress
from pathlib import Path

from open_webui.env import DATA_DIR

from functions.src.client import Json

OUTBOX = Path(DATA_DIR) / "oogway" / "outbox"
# A turn that has been open for longer was abandoned.
LONGEST_TURN_SECONDS = 6 * 3600

log = logging.getLogger("oogway")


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
    """One that is due at once. False if it could not be written."""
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
