"""Passes: credentials that sign a browser in to one owner's pages, and open nothing else.

A pass is signed and not stored, so handing one out writes nothing. None is ever put in a chat.
"""

import base64
import hmac
import re
import struct
import time
from dataclasses import dataclass, field
from enum import IntEnum

from oogway.domain.errors import UnauthenticatedError

# As tokens begin, so that one that is pasted into a chat is redacted.
_PREFIX = "oog_pass_"
_HEAD = struct.Struct(">BQ")
_SIGNATURE_BYTES = 21
_SIGNED_OUT = (
    "This browser is not signed in. To sign it in, type /observatory in a chat and click the "
    "link, or run `oogway observatory`."
)


class PassKind(IntEnum):
    """The two kinds of pass."""

    # A link's pass travels in an address, so it is short-lived. The page trades it for a visit's,
    # which stays in the browser and cannot be traded again.
    LINK = 1
    VISIT = 2


LINK_MINUTES = 30
_SECONDS = {PassKind.LINK: LINK_MINUTES * 60, PassKind.VISIT: 365 * 24 * 60 * 60}
_CLOCK_SLACK_SECONDS = 10 * 60


@dataclass(frozen=True)
class Signer:
    """Signs and checks one owner's passes. They end when any of its fields changes."""

    token: str = field(repr=False)
    owner: str
    # The latest erasure of all that the owner had, if there was one.
    erasure: str = ""

    def issue(self, kind: PassKind) -> str:
        head = _HEAD.pack(kind, int(time.time()) + _SECONDS[kind])
        return _PREFIX + base64.urlsafe_b64encode(head + self._signature(head)).decode()

    def check(self, text: str) -> PassKind:
        body = text.removeprefix(_PREFIX)
        held = base64.urlsafe_b64decode(body) if re.fullmatch(r"[A-Za-z0-9_-]{40}", body) else b""
        head, signature = held[: _HEAD.size], held[_HEAD.size :]
        if not hmac.compare_digest(signature, self._signature(head)):
            raise UnauthenticatedError(_SIGNED_OUT)
        kind, expires = _HEAD.unpack(head)
        # One that was made while the clock ran ahead would otherwise last that much longer.
        if not 0 <= expires - time.time() <= _SECONDS[PassKind(kind)] + _CLOCK_SLACK_SECONDS:
            raise UnauthenticatedError(_SIGNED_OUT)
        return PassKind(kind)

    def _signature(self, head: bytes) -> bytes:
        # Passes that were signed as "observatory" lie in saved chats. Never use that word here.
        signed = b"sign-in" + head + f"{self.erasure}/{self.owner}".encode(errors="surrogatepass")
        return hmac.digest(self.token.encode(), signed, "sha256")[:_SIGNATURE_BYTES]


def is_pass(text: str) -> bool:
    return text.startswith(_PREFIX)
