"""Owners, their aliases, and the scoped tokens that let a program act for one.

Only a digest of each token is kept.
"""

import base64
import hashlib
import hmac
import secrets
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from psycopg.errors import ForeignKeyViolation

from oogway.domain.access import Grant, Scope
from oogway.domain.archive import Owner
from oogway.store.database import Connection
from oogway.store.records import Erase, Export, RecordKind, Table

KIND = RecordKind(
    "owners",
    (
        # An export has the owner's row as its first line.
        Table(
            "owners",
            labels=("timezone",),
            erase=(Erase("owner", blank="timezone = NULL"),),
            export=None,
            owner="id",
        ),
        Table(
            "owner_aliases",
            labels=("kind", "alias"),
            erase=(Erase("owner"),),
            export=Export(
                "added_at, kind", adapt=lambda row, merge: row if merge.is_same_owner else None
            ),
        ),
        Table("tokens", labels=("scope",), erase=(Erase("owner"),), export=None, owner="bound_to"),
    ),
)


class IssuedToken(NamedTuple):
    """What is known of a token without the token itself."""

    id: int
    scope: str
    bound_to: str | None
    created_at: datetime


def lock(connection: Connection, owner: str) -> None:
    """Create the owner on first use, and make other writes for them wait for this transaction."""
    connection.execute("INSERT INTO owners (id) VALUES (%s) ON CONFLICT DO NOTHING", [owner])
    connection.execute("SELECT FROM owners WHERE id = %s FOR NO KEY UPDATE", [owner])


def try_lock(connection: Connection, owner: str) -> bool:
    """As `lock`, for background work that would rather serve another owner than wait."""
    query = "SELECT FROM owners WHERE id = %s FOR NO KEY UPDATE SKIP LOCKED"
    return connection.execute(query, [owner]).rowcount > 0


def register(connection: Connection, owner: Owner) -> None:
    lock(connection, owner.id)
    for kind, alias in (("email", owner.email), ("name", owner.name)):
        if alias:
            connection.execute(
                """INSERT INTO owner_aliases (owner, kind, alias) VALUES (%s, %s, %s)
                   ON CONFLICT DO NOTHING""",
                [owner.id, kind, alias],
            )


def drop_if_unused(connection: Connection, owner: str) -> None:
    with suppress(ForeignKeyViolation), connection.transaction():
        connection.execute("DELETE FROM owner_aliases WHERE owner = %s", [owner])
        connection.execute("DELETE FROM owners WHERE id = %s", [owner])


def with_aliases(connection: Connection) -> dict[str, list[str]]:
    rows = connection.execute(
        """SELECT id, ARRAY(SELECT alias FROM owner_aliases WHERE owner = id
                            ORDER BY kind, added_at) AS aliases
           FROM owners ORDER BY created_at, id"""
    )
    return {row["id"]: row["aliases"] for row in rows}


def called(known: dict[str, list[str]], name: str) -> list[str]:
    """The owner with this id or else those with this alias, among what `with_aliases` gave."""
    aliased = [id for id, names in known.items() if name.casefold() in map(str.casefold, names)]
    return [name] if name in known else aliased


def is_speaker(connection: Connection, owner: str, speaker: str | None) -> bool:
    """Whether a turn with this speaker is the owner's own. One that names none is."""
    if not speaker:
        return True
    names = [owner, *with_aliases(connection).get(owner, [])]
    return speaker.casefold() in map(str.casefold, names)


def note_zone(connection: Connection, owner: str, zone: tzinfo) -> None:
    """Background work reads "yesterday" in the zone that the owner last chatted from."""
    if isinstance(zone, ZoneInfo):
        connection.execute(
            """UPDATE owners SET timezone = %(zone)s
               WHERE id = %(owner)s AND timezone IS DISTINCT FROM %(zone)s""",
            {"owner": owner, "zone": zone.key},
        )


def zone(connection: Connection, owner: str) -> tzinfo:
    row = connection.execute("SELECT timezone FROM owners WHERE id = %s", [owner]).fetchone()
    return ZoneInfo(row["timezone"]) if row and row["timezone"] else UTC


def new_token() -> str:
    # The prefix lets redaction recognise one that is pasted into a chat.
    return f"oog_{secrets.token_urlsafe(32)}"


def tools_token(full_token: str) -> str:
    """The propose-only token that Open WebUI's tools hold.

    It is derived and not stored, so installing again makes no new one, and it ends with the full
    token. The prefix lets redaction recognise it.
    """
    digest = hmac.digest(full_token.encode(), b"tools", "sha256")
    return f"oog_{base64.urlsafe_b64encode(digest).decode().rstrip('=')}"


def issue_token(connection: Connection, grant: Grant) -> str:
    token = new_token()
    connection.execute(
        "INSERT INTO tokens (digest, scope, bound_to) VALUES (%s, %s, %s)",
        [_digest(token), grant.scope.value, grant.owner],
    )
    return token


def grant_of(connection: Connection, token: str) -> Grant | None:
    query = "SELECT scope, bound_to FROM tokens WHERE digest = %s"
    return _grant(connection, query, _digest(token))


def issued_tokens(connection: Connection) -> list[IssuedToken]:
    rows = connection.execute("SELECT id, scope, bound_to, created_at FROM tokens ORDER BY id")
    return [IssuedToken(**row) for row in rows]


def revoke_token(connection: Connection, number: int) -> Grant | None:
    """End a token, and give what it allowed if there was one."""
    return _grant(connection, "DELETE FROM tokens WHERE id = %s RETURNING scope, bound_to", number)


def _grant(connection: Connection, query: str, key: object) -> Grant | None:
    row = connection.execute(query, [key]).fetchone()
    return Grant(Scope(row["scope"]), row["bound_to"]) if row else None


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()
