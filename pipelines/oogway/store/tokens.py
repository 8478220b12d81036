"""Scoped tokens. Only a digest of each is kept."""

import base64
import hashlib
import hmac
import secrets
from datetime import datetime
from typing import NamedTuple

from oogway.domain.access import Grant, Scope
from oogway.store.database import Connection
from oogway.store.records import Erase, RecordKind, Table

KIND = RecordKind(
    "tokens",
    (Table("tokens", labels=("scope",), erase=(Erase("owner"),), export=None, owner="bound_to"),),
)


class Issued(NamedTuple):
    id: int
    scope: str
    bound_to: str | None
    created_at: datetime


def generate() -> str:
    # The prefix lets redaction recognise one that is pasted into a chat.
    return f"oog_{secrets.token_urlsafe(32)}"


def tools_token(full_token: str) -> str:
    """The propose-only token that Open WebUI's tools hold.

    It is derived and not stored, so installing again makes no new one, and it ends with the full
    token. The prefix lets redaction recognise it.
    """
    digest = hmac.digest(full_token.encode(), b"tools", "sha256")
    return f"oog_{base64.urlsafe_b64encode(digest).decode().rstrip('=')}"


def issue(connection: Connection, grant: Grant) -> str:
    token = generate()
    connection.execute(
        "INSERT INTO tokens (digest, scope, bound_to) VALUES (%s, %s, %s)",
        [_digest(token), grant.scope.value, grant.owner],
    )
    return token


def grant_of(connection: Connection, token: str) -> Grant | None:
    query = "SELECT scope, bound_to FROM tokens WHERE digest = %s"
    return _grant(connection, query, _digest(token))


def issued(connection: Connection) -> list[Issued]:
    rows = connection.execute("SELECT id, scope, bound_to, created_at FROM tokens ORDER BY id")
    return [Issued(**row) for row in rows]


def revoke(connection: Connection, number: int) -> Grant | None:
    """Gives what the token allowed, if there was one."""
    return _grant(connection, "DELETE FROM tokens WHERE id = %s RETURNING scope, bound_to", number)


def _grant(connection: Connection, query: str, key: object) -> Grant | None:
    row = connection.execute(query, [key]).fetchone()
    return Grant(Scope(row["scope"]), row["bound_to"]) if row else None


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()
