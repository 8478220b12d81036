"""The Reference switch, which the chat holds because Open WebUI keeps it only for one tab."""

from oogway.chat.request import Context, Request
from oogway.store import chats
from oogway.store.database import Connection

_TURN_OFF = "/reference off"


def follow(connection: Connection, request: Request) -> None:
    """Before the message's command runs, so that `/reference` has the last word."""
    if request.hold_reference is not None:
        chats.ensure(connection, request.chat)
        chats.pin_reference(connection, request.chat, request.hold_reference)


def is_on(connection: Connection, request: Request) -> bool:
    return request.reference or chats.reference_pinned(connection, request.chat)


def explain(request: Request, context: Context, *, on: bool) -> None:
    """Say so when it has just gone off, and when it is on although the switch shows off."""
    if not on and request.hold_reference is False:
        context.notices.append("Reference off")
    elif on and not request.reference and request.chat.origin == "browser":
        context.notices.append(f"It stays on in this chat until {_TURN_OFF}")
        context.offers.append(_TURN_OFF)
