"""Turns and memories as the observatory's stars, all at once.

A star's number is its turn's `seq`, or the negative of its memory's number.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from pgvector import Vector

from oogway.store.chats import HIDDEN
from oogway.store.database import Connection, one

# The turn `t` is a star.
SHINES = f"NOT t.is_command AND t.role NOT IN ('system', 'tool') AND t.chat_id NOT IN {HIDDEN}"
# The number of the memory of %(owner)s whose id is filled in.
MEMORY_NUMBER = """-(SELECT min(seq) FROM ledger
    WHERE (owner, subject_type, subject_id) = (%(owner)s, 'memory', {}))"""
# The passages `p` that hold a memory's latest words. A retired version has none of its own.
LATEST_WORDS = """p.memory_id IS NOT NULL AND p.version = (
    SELECT max(version) FROM passages WHERE (owner, memory_id) = (p.owner, p.memory_id))"""
# How `turns` packs a row, as NumPy names it.
TURN_FIELDS = [
    ("number", ">i8"),
    ("born", ">i4"),
    ("role", ">i2"),
    ("mode", ">i2"),
    ("source", ">i2"),
    ("on_branch", "?"),
]

_MINUTE = "least(floor(extract(epoch FROM {}) / 60), 2147483647)::int"
_LAST_ENTRY = "(SELECT coalesce(max(seq), 0) FROM ledger WHERE owner = {} AND {})"
_ERASURE = "subject_type = 'erasure' AND action = 'erase'"


@dataclass(frozen=True)
class Standing:
    """Enough to tell, cheaply, what has changed."""

    # The space that holds most of the owner's vectors and, of equals, was last used. Or None.
    space_id: int | None
    embedder: str | None
    vectors: int
    newest_passage: int
    # Passages that wait for a vector.
    waiting: int
    # Places in the ledger.
    last_entry: int
    last_erasure: int
    last_chat_entry: int
    # Both are counts.
    trails: int
    answers: int

    @property
    def contents(self) -> list[int]:
        """Differs whenever the stars or their vectors do."""
        return [self.space_id or 0, self.vectors, self.newest_passage, self.last_chat_entry]


def standing(connection: Connection, owner: str) -> Standing:
    row = one(
        connection,
        f"""SELECT v.space_id, (SELECT model FROM spaces WHERE id = v.space_id) AS embedder,
                   coalesce(v.vectors, 0) AS vectors,
                   (SELECT coalesce(max(passage_id), 0) FROM vectors WHERE owner = %(owner)s)
                       AS newest_passage,
                   (SELECT count(*) FROM jobs
                    WHERE kind IN ('embed', 'embed_past') AND owner = %(owner)s) AS waiting,
                   {_LAST_ENTRY.format("%(owner)s", "true")} AS last_entry,
                   {_LAST_ENTRY.format("%(owner)s", _ERASURE)} AS last_erasure,
                   {_LAST_ENTRY.format("%(owner)s", "subject_type = 'chat'")} AS last_chat_entry,
                   r.*
            FROM (SELECT count(*) AS trails, count(finished) AS answers FROM trails
                  WHERE owner = %(owner)s) r
            LEFT JOIN (SELECT space_id, count(*) AS vectors FROM vectors WHERE owner = %(owner)s
                       GROUP BY space_id
                       ORDER BY 2 DESC, (SELECT used_at FROM spaces WHERE id = space_id) DESC, 1
                       LIMIT 1) v ON true""",
        {"owner": owner},
    )
    return Standing(**row)


def last_erasure(connection: Connection, owner: str) -> int:
    query = f"SELECT {_LAST_ENTRY.format('%s', _ERASURE)} AS seq"
    seq: int = one(connection, query, [owner])["seq"]
    return seq


def last_erasures(connection: Connection) -> dict[str, int]:
    """By owner, as `Standing` has it."""
    rows = connection.execute(
        f"SELECT id, {_LAST_ENTRY.format('o.id', _ERASURE)} AS seq FROM owners o"
    )
    return {row["id"]: row["seq"] for row in rows}


def vectors(
    connection: Connection, owner: str, space_id: int, one_in: int = 1
) -> Iterator[tuple[int, int, Vector]]:
    """Each passage's star, id and vector."""
    wanted = """JOIN vectors v ON (v.owner, v.passage_id, v.space_id) = (p.owner, p.id, %(space)s)
        WHERE p.owner = %(owner)s AND mod(p.id, %(one_in)s) = 0"""
    with connection.cursor(name="stars", binary=True) as cursor:
        cursor.itersize = 2000
        # Otherwise the plan is made for reading a tenth of the rows.
        connection.execute("SET LOCAL cursor_tuple_fraction = 1")
        cursor.execute(
            f"""SELECT t.seq AS number, p.id, v.embedding AS vector FROM passages p
                JOIN turns t ON (t.owner, t.chat_id, t.id) = (p.owner, p.chat_id, p.turn_id)
                {wanted} AND {SHINES}
                UNION ALL
                SELECT {MEMORY_NUMBER.format("p.memory_id")}, p.id, v.embedding
                FROM passages p {wanted} AND {LATEST_WORDS}""",
            {"owner": owner, "space": space_id, "one_in": one_in},
        )
        for row in cursor:
            yield row["number"], row["id"], row["vector"]


def turns(connection: Connection, owner: str, legend: dict[str, list[str]]) -> bytes:
    """Packed, because 100,000 rows would take the driver a second.

    A role, a mode and a source are given by their place in the legend's list, or as 0.
    """
    place = "int2send((coalesce(array_position(%({})s::text[], {}), 1) - 1)::int2)"
    source = (
        "CASE t.origin WHEN 'import' THEN coalesce(c.imported_from, 'import') ELSE t.origin END"
    )
    row = connection.execute(
        f"""SELECT string_agg(
                int8send(t.seq) || int4send({_MINUTE.format("t.at")})
                || {place.format("kind", "t.role")} || {place.format("mode", "t.mode")}
                || {place.format("source", source)} || boolsend(t.on_branch), '') AS packed
            FROM turns t JOIN chats c ON (c.owner, c.id) = (t.owner, t.chat_id)
            WHERE t.owner = %(owner)s AND {SHINES}""",
        {"owner": owner, **legend},
        binary=True,
    ).fetchall()[0]
    return bytes(row["packed"] or b"")


def withdrawals(connection: Connection, owner: str) -> dict[int, int]:
    """The turns of which some words have left recall, each with the minute when."""
    rows = connection.execute(
        f"""SELECT t.seq, {_MINUTE.format("min(v.at)")} AS minute FROM evidence e
            JOIN memories m ON (m.owner, m.id, m.version) = (e.owner, e.memory_id, e.version)
            JOIN memory_versions v ON (v.owner, v.memory_id, v.version) = (m.owner, m.id, m.version)
            JOIN turns t ON (t.owner, t.chat_id, t.id) = (e.owner, e.chat_id, e.turn_id)
            WHERE e.owner = %s AND e.role = 'withdraws' GROUP BY t.seq""",
        [owner],
    )
    return {row["seq"]: row["minute"] for row in rows}
