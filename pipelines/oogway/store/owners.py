"""Owners and their aliases."""

from contextlib import suppress
from datetime import UTC, tzinfo
from zoneinfo import ZoneInfo

from psycopg.errors import ForeignKeyViolation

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
    ),
)


def lock(connection: Connection, owner: str) -> None:
    """Create the owner on first use, and make other writes for them wait for this transaction."""
    connection.execute("INSERT INTO owners (id) VALUES (%s) ON CONFLICT DO NOTHING", [owner])
    connection.execute("SELECT FROM owners WHERE id = %s FOR NO KEY UPDATE", [owner])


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
    """Of the owners that `with_aliases` gave: the one with this id, else those with this alias."""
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
