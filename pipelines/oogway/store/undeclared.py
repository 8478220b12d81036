"""The declarations that have yet to move to the modules that hold their SQL."""

from oogway.language.phrases import ERASED
from oogway.store.records import (
    CHAT_IS_NOT_ERASED,
    Erase,
    Export,
    Merge,
    RecordKind,
    Row,
    Spans,
    Table,
)

IMPORTS = RecordKind(
    "imports",
    (
        Table(
            "imports",
            scrubbed=("name",),
            labels=("state",),
            erase=(Erase("owner", blank=f"name = '{ERASED}'"),),
            export=None,
        ),
    ),
)


def _merged_item(row: Row, merge: Merge) -> Row | None:
    """Keep only the items of a new trail. A reference passage's id means nothing in this store."""
    if row["trail_id"] not in merge.added["trails"]:
        return None
    return row | {"item_id": "0"} if row["type"] == "reference" else row


TRAILS = RecordKind(
    "trails",
    (
        Table(
            "trails",
            scrubbed=("query",),
            labels=("model", "shown", "route", "signals"),
            erase=(
                Erase("chat", "chat_id"),
                # It keeps only the ends of a long message, and so may hold a part of a phrase.
                Erase("turn", "user_message_id", blank="query = ''"),
            ),
            export=Export("at, id", needs=CHAT_IS_NOT_ERASED),
        ),
        Table(
            "trail_items",
            labels=("type", "features", "flag", "passage"),
            erase=(
                Erase("chat", "chat_id", where="type = 'turn'"),
                Erase("memory", "item_id", where="type = 'memory'"),
            ),
            export=Export("trail_id, marker", adapt=_merged_item),
            spans=Spans("CASE type WHEN 'turn' THEN item_id END", "version"),
        ),
    ),
)

OUTCOMES = RecordKind(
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
