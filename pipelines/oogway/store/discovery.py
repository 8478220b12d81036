"""An item is hidden until an answer is first given it, and discovered from then on.

This is read off the trails. It is stored nowhere, so neither status nor ranking can lean on it.
"""

from dataclasses import dataclass
from datetime import datetime

from oogway.domain.items import ItemType, Stage
from oogway.store.database import Connection, one

_EVER_GIVEN = "EXISTS (SELECT FROM trail_items i WHERE i.owner = %(owner)s AND {})"
_ITEMS: dict[ItemType, tuple[str, str]] = {
    "turn": (
        "turns t WHERE owner = %(owner)s AND NOT is_command",
        "(i.type, i.chat_id, i.item_id) = ('turn', t.chat_id, t.id)",
    ),
    "memory": (
        "memories m WHERE owner = %(owner)s AND status NOT IN ('retired', 'superseded')",
        "(i.type, i.item_id) = ('memory', m.id)",
    ),
    "reference": ("reference_chunks c", "i.passage = passage_key(c.text)"),
}


@dataclass(frozen=True)
class Counts:
    hidden: int
    discovered: int


def counts(connection: Connection, owner: str) -> dict[ItemType, Counts]:
    """An attached library is not counted: it may be far too large for that."""
    found = {}
    for type, (items, is_it) in _ITEMS.items():
        query = f"""SELECT count(*) FILTER (WHERE NOT given) AS hidden,
                           count(*) FILTER (WHERE given) AS discovered
                    FROM (SELECT {_EVER_GIVEN.format(is_it)} AS given FROM {items} OFFSET 0) each"""
        found[type] = Counts(**one(connection, query, {"owner": owner}))
    return found


def stages(
    connection: Connection, owner: str, memory_ids: list[str], as_of: datetime | None = None
) -> dict[str, Stage]:
    rows = connection.execute(
        """SELECT DISTINCT item_id FROM trail_items i
           JOIN trails t ON (t.owner, t.id) = (i.owner, i.trail_id)
           WHERE i.owner = %s AND i.item_id = ANY (%s) AND i.type = 'memory'
             AND t.at <= coalesce(%s, t.at)""",
        [owner, memory_ids, as_of],
    )
    given = {row["item_id"] for row in rows}
    return {id: "discovered" if id in given else "hidden" for id in memory_ids}


def stage(connection: Connection, owner: str, memory_id: str) -> Stage:
    return stages(connection, owner, [memory_id])[memory_id]
