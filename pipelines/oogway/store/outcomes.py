"""Outcomes: the thumbs and corrections that answers got, and each item's share in them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from oogway.domain.items import Signals
from oogway.store.chats import HIDDEN
from oogway.store.database import Connection, one
from oogway.store.ledger import LAST_ENTRY
from oogway.store.records import Export, RecordKind, Table
from oogway.store.trails import Trail

Kind = Literal["up", "down", "corrected"]
# Older ones have faded to almost nothing by the time that there are so many.
_MOST_CREDITS = 20_000

KIND = RecordKind(
    "outcomes",
    (
        # Its rows go with their trail, by a foreign key.
        Table(
            "outcomes",
            labels=("kind",),
            export=Export(
                "trail_id, kind",
                needs="EXISTS (SELECT FROM trails WHERE (owner, id) = (%(owner)s, r.trail_id))",
            ),
        ),
    ),
)


@dataclass(frozen=True)
class Credit:
    """One item's share in what the owner made of one answer."""

    type: str
    chat_id: str | None
    item_id: str
    version: int
    # Below zero if the answer misled.
    share: float
    at: datetime
    query: str


def add(connection: Connection, trail: Trail, kind: Kind, at: datetime) -> None:
    """Record an outcome. Recording it again changes nothing."""
    connection.execute(
        """INSERT INTO outcomes (owner, trail_id, kind, at) VALUES (%s, %s, %s, %s)
           ON CONFLICT DO NOTHING""",
        [trail.owner, trail.id, kind, at],
    )


def drop_thumbs(connection: Connection, trail: Trail, but: Kind | None) -> None:
    connection.execute(
        """DELETE FROM outcomes WHERE (owner, trail_id) = (%s, %s) AND kind <> 'corrected'
             AND kind IS DISTINCT FROM %s""",
        [trail.owner, trail.id, but],
    )


def of_trail(connection: Connection, trail: Trail) -> list[Kind]:
    query = "SELECT kind FROM outcomes WHERE (owner, trail_id) = (%s, %s) ORDER BY at"
    return [row["kind"] for row in connection.execute(query, [trail.owner, trail.id])]


def credits(connection: Connection, owner: str, until: datetime | None) -> list[Credit]:
    """The items' shares, newest first. An answer counts once, and as failed if it ever was."""
    rows = connection.execute(
        f"""SELECT c.type, CASE c.type WHEN 'turn' THEN c.chat_id END AS chat_id, item_id, version,
                   max(share) * CASE WHEN bool_and(kind = 'up') THEN 1 ELSE -1 END AS share,
                   max(c.at) AS at, t.query
            FROM credits c JOIN trails t ON (t.owner, t.id) = (c.owner, c.trail_id)
            WHERE c.owner = %(owner)s AND c.type <> 'reference' AND t.chat_id NOT IN {HIDDEN}
              AND c.at <= coalesce(%(until)s::timestamptz, 'infinity')
            GROUP BY t.owner, t.id, 1, 2, 3, 4 ORDER BY max(c.at) DESC LIMIT {_MOST_CREDITS}""",
        {"owner": owner, "until": until},
    )
    return [Credit(**row) for row in rows]


def fingerprint(connection: Connection, owner: str) -> tuple[object, ...]:
    """A value that changes with each outcome, calibration and entry of the ledger."""
    row = one(
        connection,
        f"""SELECT count(*), count(*) FILTER (WHERE kind = 'up') AS pleased, max(at),
                  (SELECT max(at) FROM calibrations WHERE owner = %(owner)s) AS fitted,
                  {LAST_ENTRY} AS entry
           FROM outcomes WHERE owner = %(owner)s""",
        {"owner": owner},
    )
    return tuple(row.values())


def calibration(connection: Connection, owner: str, until: datetime | None) -> Signals | None:
    row = connection.execute(
        """SELECT weights FROM calibrations
           WHERE owner = %s AND at <= coalesce(%s::timestamptz, 'infinity')
           ORDER BY at DESC LIMIT 1""",
        [owner, until],
    ).fetchone()
    return row["weights"] if row else None
