"""Short-lived credentials that open one owner's observatory, and nothing else.

A pass is signed and not stored, so handing one out writes nothing. All end when the token changes.
"""

import base64
import hmac
import re
import struct
import time
from enum import IntEnum

from oogway.domain.errors import UnauthenticatedError

# As tokens begin, so that one that is pasted into a chat is redacted.
_PREFIX = "oog_pass_"
_HEAD = struct.Struct(">BQ")
_SIGNATURE_BYTES = 21
_RENEWAL = "Type /observatory in a chat, or run `oogway observatory`, for a new link."


class Kind(IntEnum):
    # A link stays behind in a chat, so it lasts only a little while. The page trades it for a
    # visit, which stays in the browser and cannot be traded again.
    LINK = 1
    VISIT = 2


LINK_MINUTES = 30
_SECONDS = {Kind.LINK: LINK_MINUTES * 60, Kind.VISIT: 12 * 60 * 60}


def issue(token: str, owner: str, kind: Kind) -> str:
    head = _HEAD.pack(kind, int(time.time()) + _SECONDS[kind])
    return _PREFIX + base64.urlsafe_b64encode(head + _signature(token, owner, head)).decode()


def is_pass(text: str) -> bool:
    return text.startswith(_PREFIX)


def check(token: str, owner: str, text: str) -> Kind:
    body = text.removeprefix(_PREFIX)
    held = base64.urlsafe_b64decode(body) if re.fullmatch(r"[A-Za-z0-9_-]{40}", body) else b""
    head, signature = held[: _HEAD.size], held[_HEAD.size :]
    if not hmac.compare_digest(signature, _signature(token, owner, head)):
        raise UnauthenticatedError(f"This link does not open that sky. {_RENEWAL}")
    kind, expires = _HEAD.unpack(head)
    if expires < time.time():
        raise UnauthenticatedError(f"This link has expired. {_RENEWAL}")
    return Kind(kind)


def _signature(token: str, owner: str, head: bytes) -> bytes:
    signed = b"observatory" + head + owner.encode(errors="surrogatepass")
    return hmac.digest(token.encode(), signed, "sha256")[:_SIGNATURE_BYTES]
