"""Trails: the record of what each answer searched for, was given and cited.

Items are kept as ids. An item counts as hidden until an answer is first given it, and as discovered
from then on. That is read off the trails and stored nowhere, so no status or ranking leans on it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import datetime

from psycopg.types.json import Jsonb

from oogway.domain.archive import Chat
from oogway.domain.items import Item, ItemType, Route, Scored, Signals, Source, Stage
from oogway.store import library
from oogway.store.chats import PROVENANCE
from oogway.store.database import Connection, one
from oogway.store.memories import STANDING, WHERE_IT_WAS_SAID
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


@dataclass(frozen=True)
class Trail:
    """How one answer's prompt was made."""

    owner: str
    id: str
    chat_id: str
    user_message_id: str
    answer_id: str | None
    query: str
    model: str
    identity_version: int | None
    reference_on: bool
    by_words_only: bool
    shown: list[str]
    # As the chat asked for it; None if it left the window to Ollama.
    num_ctx: int | None
    # All None if nothing was searched for.
    route: Route | None = None
    confidence: float | None = None
    signals: Signals | None = None


@dataclass(frozen=True)
class DiscoveryCounts:
    """How many items no answer has been given yet, and how many some answer has."""

    hidden: int
    discovered: int


_TRAILS = f"SELECT {', '.join(field.name for field in fields(Trail))} FROM trails"
_SPAN = "substr(text, i.span_start + 1, i.span_end - i.span_start) AS text"
_ITEM = "i.marker, i.type, i.item_id AS id, i.version, i.flag, i.cited"
_ITEMS = {
    "turn": f"""
        SELECT {_ITEM}, {_SPAN}, i.span_start AS start, t.at, t.chat_id, t.origin, t.role,
               t.speaker, t.on_branch, provenance.*
        FROM trail_items i
        JOIN turns t ON (t.owner, t.chat_id, t.id) = (i.owner, i.chat_id, i.item_id)
        {PROVENANCE}
        JOIN turn_versions v
          ON (v.owner, v.chat_id, v.turn_id, v.version) = (t.owner, t.chat_id, t.id, i.version)""",
    "memory": f"""
        SELECT {_ITEM}, {_SPAN}, i.span_start AS start, m.said_at AS at, {STANDING}
        FROM trail_items i
        JOIN memory_states m ON (m.owner, m.id, m.version) = (i.owner, i.item_id, i.version)
        LEFT JOIN LATERAL {WHERE_IT_WAS_SAID} said ON true""",
    "reference": f"""
        SELECT {_ITEM}, found.* FROM trail_items i, LATERAL (
            SELECT text, start, path, heading, page, line, collection, NULL AS library,
                   NULL AS chunk, added_at AS at
            FROM reference_chunks c JOIN reference_documents d ON d.id = c.document_id
            WHERE c.id = substring(i.item_id FROM '^[0-9]{{1,18}}$')::bigint
            UNION ALL
            SELECT text, start, path, heading, page, NULL, NULL, library, chunk, at
            FROM reference_excerpts
            WHERE (owner, trail_id, marker) = (i.owner, i.trail_id, i.marker)) found""",
}
_EVER_GIVEN = "EXISTS (SELECT FROM trail_items i WHERE i.owner = %(owner)s AND {})"
_COUNTED: dict[ItemType, tuple[str, str]] = {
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


def add(
    connection: Connection,
    trail: Trail,
    given: Sequence[tuple[int, Scored]],
    at: datetime | None = None,
) -> None:
    connection.execute(
        """INSERT INTO trails (owner, id, chat_id, user_message_id, answer_id, query, model,
                               identity_version, reference_on, by_words_only, shown, num_ctx,
                               route, confidence, signals, at)
           VALUES (%(owner)s, %(id)s, %(chat_id)s, %(user_message_id)s, %(answer_id)s, %(query)s,
                   %(model)s, %(identity_version)s, %(reference_on)s, %(by_words_only)s,
                   %(shown)s, %(num_ctx)s, %(route)s, %(confidence)s, %(signals)s,
                   coalesce(%(at)s, now()))""",
        vars(trail) | {"signals": trail.signals and Jsonb(trail.signals), "at": at},
    )
    _add_items(connection, trail, given)


def note_use(
    connection: Connection, trail: Trail, given: Sequence[Source], settled: Sequence[Source]
) -> list[int]:
    """The trail's markers of the cited sources. A line of the portrait joins it once it is used."""
    markers = {source.item.key: source.marker for source in given}
    first = max(markers.values(), default=len(trail.shown)) + 1
    new = list(enumerate((Scored(s.item, 0) for s in settled if s.item.key not in markers), first))
    _add_items(connection, trail, new)
    markers |= {scored.item.key: marker for marker, scored in new}
    connection.execute(
        "UPDATE trail_items SET unmarked = marker = ANY (%s) WHERE owner = %s AND trail_id = %s",
        [
            [markers[s.item.key] for s in settled if s.cited and not s.has_marker],
            trail.owner,
            trail.id,
        ],
    )
    return [markers[source.item.key] for source in settled if source.cited]


def _add_items(connection: Connection, trail: Trail, given: Sequence[tuple[int, Scored]]) -> None:
    connection.cursor().executemany(
        """INSERT INTO trail_items (owner, trail_id, marker, type, chat_id, item_id, version,
                                    span_start, span_end, score, features, flag)
           VALUES (%(owner)s, %(trail_id)s, %(marker)s, %(type)s, %(chat_id)s, %(id)s, %(version)s,
                   %(start)s, %(start)s::int + length(%(text)s), %(score)s, %(features)s,
                   %(flag)s)""",
        [
            vars(scored.item)
            | {"owner": trail.owner, "trail_id": trail.id, "marker": marker}
            | {"score": scored.score, "features": Jsonb(scored.features)}
            for marker, scored in given
        ],
    )
    if excerpts := [(marker, scored.item) for marker, scored in given if scored.item.library]:
        library.keep_excerpts(connection, trail.owner, trail.id, excerpts)


def find(
    connection: Connection, chat: Chat, user_message_id: str, trail_id: str | None
) -> Trail | None:
    """The trail with this id or, without one, the latest for the message."""
    condition = "owner = %s AND chat_id = %s AND user_message_id = %s AND id = coalesce(%s, id)"
    return _latest(connection, condition, chat.owner, chat.id, user_message_id, trail_id)


def of_answer(connection: Connection, chat: Chat, answer_id: str) -> Trail | None:
    condition = "owner = %s AND chat_id = %s AND answer_id = %s"
    return _latest(connection, condition, chat.owner, chat.id, answer_id)


def last_answered(connection: Connection, chat: Chat) -> Trail | None:
    condition = "owner = %s AND chat_id = %s AND finished IS NOT NULL"
    return _latest(connection, condition, chat.owner, chat.id)


def newest(connection: Connection, model: str | None = None) -> Trail | None:
    """The latest trail of any owner, since all share one Ollama."""
    condition = "%s::text IS NULL OR %s IN (model, model || ':latest')"
    return _latest(connection, condition, model, model)


def seconds_since_newest(connection: Connection) -> float | None:
    query = "SELECT extract(epoch FROM now() - max(at))::float AS age FROM trails"
    age: float | None = one(connection, query)["age"]
    return age


def sources(connection: Connection, trail: Trail) -> list[Source]:
    key = [trail.owner, trail.id]
    types = connection.execute(
        "SELECT DISTINCT type FROM trail_items WHERE owner = %s AND trail_id = %s", key
    )
    found = []
    # One query a type, so that the reference tables are untouched unless they gave something.
    for (item_type,) in (row.values() for row in types):
        query = f"{_ITEMS[item_type]} WHERE i.owner = %s AND i.trail_id = %s AND i.type = %s"
        for row in connection.execute(query, [*key, item_type]):
            marker, cited = row.pop("marker"), row.pop("cited")
            found.append(Source(Item(**row), marker, cited))
    return sorted(found, key=lambda source: source.marker)


def close(
    connection: Connection, trail: Trail, answer_id: str, finished: bool, cited: list[int]
) -> None:
    connection.execute(
        "UPDATE trails SET answer_id = %s, finished = %s WHERE owner = %s AND id = %s",
        [answer_id, finished, trail.owner, trail.id],
    )
    connection.execute(
        "UPDATE trail_items SET cited = marker = ANY (%s) WHERE owner = %s AND trail_id = %s",
        [cited, trail.owner, trail.id],
    )


def discovery_counts(connection: Connection, owner: str) -> dict[ItemType, DiscoveryCounts]:
    """The counts for each type of item, but for attached libraries, which may be too large."""
    found = {}
    for type, (items, is_it) in _COUNTED.items():
        query = f"""SELECT count(*) FILTER (WHERE NOT given) AS hidden,
                           count(*) FILTER (WHERE given) AS discovered
                    FROM (SELECT {_EVER_GIVEN.format(is_it)} AS given FROM {items} OFFSET 0) each"""
        found[type] = DiscoveryCounts(**one(connection, query, {"owner": owner}))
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


def _latest(connection: Connection, condition: str, *values: object) -> Trail | None:
    query = f"{_TRAILS} WHERE {condition} ORDER BY at DESC LIMIT 1"
    row = connection.execute(query, values).fetchone()
    return Trail(**row) if row else None


def _merged_item(row: Row, merge: Merge) -> Row | None:
    """Keep only the items of a new trail. A reference passage's id means nothing in this store."""
    if row["trail_id"] not in merge.added["trails"]:
        return None
    return row | {"item_id": "0"} if row["type"] == "reference" else row


KIND = RecordKind(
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
