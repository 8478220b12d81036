"""The observatory's SQL: turns and memories as stars, in bulk and one by one.

A star's number is its turn's `seq`, or the negative of its memory's number.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from pgvector import Vector
from psycopg.rows import DictRow

from oogway.domain.edges import Node
from oogway.store.chats import HIDDEN
from oogway.store.database import Connection, id_list, one

# The turn `t` is a star.
_IS_STAR = f"NOT t.is_command AND t.role NOT IN ('system', 'tool') AND t.chat_id NOT IN {HIDDEN}"
# The number of the memory of %(owner)s whose id is filled in.
_MEMORY_NUMBER = """-(SELECT min(seq) FROM ledger
    WHERE (owner, subject_type, subject_id) = (%(owner)s, 'memory', {}))"""
# The passages `p` that hold a memory's latest words. A retired version has none of its own.
_LATEST_WORDS = """p.memory_id IS NOT NULL AND p.version = (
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

# The star in a row, or null. To fill in: the row, its turn, its memory, and whether it is one.
_NUMBER = f"""CASE WHEN {{3}} THEN {_MEMORY_NUMBER.format("{0}.{2}")} ELSE (
    SELECT seq FROM turns t
    WHERE (t.owner, t.chat_id, t.id) = (%(owner)s, {{0}}.chat_id, {{0}}.{{1}})
      AND {_IS_STAR}) END"""
_RECALLED = _NUMBER.format("i", "item_id", "item_id", "i.type = 'memory'")
_FOUND = _NUMBER.format("p", "turn_id", "memory_id", "p.memory_id IS NOT NULL")
_TRAILS = f"""r.owner = %(owner)s AND r.chat_id NOT IN {HIDDEN}
    AND r.at <= coalesce(%(until)s::timestamptz, 'infinity')"""
_ITS_ITEMS = "(i.owner, i.trail_id) = (r.owner, r.id) AND i.type <> 'reference'"


@dataclass(frozen=True)
class Watermarks:
    """Counts and latest ids, which tell cheaply what has changed for an owner."""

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
        """A key that differs whenever the stars or their vectors do."""
        return [self.space_id or 0, self.vectors, self.newest_passage, self.last_chat_entry]


@dataclass(frozen=True)
class Answer:
    """One answer of the model's, with the stars that it was given and those that it cited."""

    id: str
    at: datetime
    question: str
    model: str
    # Numbers of stars.
    given: list[int]
    cited: list[int]


# The whole sky


def watermarks(connection: Connection, owner: str) -> Watermarks:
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
    return Watermarks(**row)


def last_erasure(connection: Connection, owner: str) -> int:
    query = f"SELECT {_LAST_ENTRY.format('%s', _ERASURE)} AS seq"
    seq: int = one(connection, query, [owner])["seq"]
    return seq


def last_erasures(connection: Connection) -> dict[str, int]:
    """Every owner's last erasure, as its place in the ledger."""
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
                {wanted} AND {_IS_STAR}
                UNION ALL
                SELECT {_MEMORY_NUMBER.format("p.memory_id")}, p.id, v.embedding
                FROM passages p {wanted} AND {_LATEST_WORDS}""",
            {"owner": owner, "space": space_id, "one_in": one_in},
        )
        for row in cursor:
            yield row["number"], row["id"], row["vector"]


def turns(connection: Connection, owner: str, legend: dict[str, list[str]]) -> bytes:
    """Every turn's traits, packed, because 100,000 rows would take the driver a second.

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
            WHERE t.owner = %(owner)s AND {_IS_STAR}""",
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


# Chosen stars


def numbers(connection: Connection, owner: str, nodes: Iterable[Node]) -> dict[Node, int]:
    """The star's number for each node that is a star."""
    listed = [node for node in dict.fromkeys(nodes) if node.type != "thing"]
    rows = connection.execute(
        f"""SELECT {_NUMBER.format("n", "id", "id", "n.type = 'memory'")} AS number
            FROM unnest(%(types)s::text[], %(ids)s::text[], %(chats)s::text[])
                 WITH ORDINALITY AS n (type, id, chat_id, place) ORDER BY place""",
        {"owner": owner, "types": [node.type for node in listed]}
        | {"ids": [node.id for node in listed], "chats": [node.chat_id for node in listed]},
    )
    return {node: row["number"] for node, row in zip(listed, rows, strict=True) if row["number"]}


def openings(
    connection: Connection, owner: str, stars: Iterable[int], length: int
) -> dict[int, str]:
    """How the latest words of each begin. What is no star, or no longer one, is left out."""
    rows = connection.execute(
        f"""SELECT t.seq AS number, left(v.text, %(length)s) AS text FROM turns t
            JOIN turn_versions v
              ON (v.owner, v.chat_id, v.turn_id, v.version) = (t.owner, t.chat_id, t.id, t.version)
            WHERE t.owner = %(owner)s AND t.seq = ANY (%(stars)s::bigint[]) AND {_IS_STAR}
            UNION ALL
            SELECT -l.seq, left(v.text, %(length)s) FROM ledger l
            JOIN memories m ON (m.owner, m.id) = (l.owner, l.subject_id)
            JOIN memory_versions v ON (v.owner, v.memory_id, v.version) = (m.owner, m.id, m.version)
            WHERE (l.owner, l.subject_type, l.version) = (%(owner)s, 'memory', 1)
              AND -l.seq = ANY (%(stars)s::bigint[])""",
        {"owner": owner, "stars": id_list(stars), "length": length},
    )
    return {row["number"]: row["text"] for row in rows}


def with_terms(connection: Connection, owner: str, terms: list[str], limit: int) -> list[int]:
    """The stars with a passage that has all the terms. Memories first, then short passages."""
    rows = connection.execute(
        f"""SELECT {_FOUND} AS number
            FROM (SELECT passage_id, sum(occurrences::real / (term_count + 10)) AS score
                  FROM postings WHERE owner = %(owner)s AND term = ANY (%(terms)s)
                  GROUP BY passage_id HAVING count(*) = cardinality(%(terms)s::text[])) found
            JOIN passages p ON (p.owner, p.id) = (%(owner)s, found.passage_id)
            WHERE (p.chat_id IN {HIDDEN}) IS NOT TRUE
            ORDER BY p.memory_id IS NULL, score DESC, p.id DESC LIMIT %(limit)s""",
        {"owner": owner, "terms": terms, "limit": limit},
    )
    return list(dict.fromkeys(row["number"] for row in rows if row["number"]))


def answers(connection: Connection, owner: str, until: datetime | None, limit: int) -> list[Answer]:
    """The latest answers that were given something from memory, newest first."""
    rows = connection.execute(
        f"""SELECT r.id, r.at, r.query AS question, r.model, items.* FROM (
                SELECT * FROM trails r
                WHERE {_TRAILS} AND EXISTS (SELECT FROM trail_items i WHERE {_ITS_ITEMS})
                ORDER BY at DESC LIMIT %(limit)s) r, LATERAL (
                SELECT coalesce(array_agg(DISTINCT number), '{{}}') AS given,
                       coalesce(array_agg(DISTINCT number) FILTER (WHERE cited), '{{}}') AS cited
                FROM (SELECT {_RECALLED} AS number, cited FROM trail_items i WHERE {_ITS_ITEMS}) n
                WHERE number IS NOT NULL) items
            ORDER BY r.at DESC""",
        {"owner": owner, "until": until, "limit": limit},
    )
    return [Answer(**row) for row in rows]


def uses(connection: Connection, owner: str, until: datetime | None) -> dict[int, int]:
    """To how many answers each star has been given."""
    rows = connection.execute(
        f"""SELECT {_RECALLED} AS number, times FROM (
                SELECT i.type, CASE i.type WHEN 'turn' THEN i.chat_id END AS chat_id, i.item_id,
                       count(DISTINCT r.id) AS times
                FROM trails r JOIN trail_items i ON {_ITS_ITEMS}
                WHERE {_TRAILS} GROUP BY 1, 2, 3) i""",
        {"owner": owner, "until": until},
    )
    return {row["number"]: row["times"] for row in rows if row["number"]}


def about_turn(connection: Connection, owner: str, seq: int) -> DictRow:
    return one(
        connection,
        """SELECT t.model, t.mode, c.title, c.imported_from FROM turns t
           JOIN chats c ON (c.owner, c.id) = (t.owner, t.chat_id)
           WHERE (t.owner, t.seq) = (%s, %s)""",
        [owner, seq],
    )


def wordings(connection: Connection, owner: str, seq: int, length: int) -> list[DictRow]:
    """Every version of a turn, and of those that were sent in its stead."""
    return connection.execute(
        f"""SELECT t.seq, t.at, t.on_branch, v.version, v.recorded_at,
                   left(v.text, %(length)s) AS text
            FROM turns own
            JOIN turns t ON (t.owner, t.chat_id, t.role) = (own.owner, own.chat_id, own.role)
             AND t.parent_id IS NOT DISTINCT FROM own.parent_id
            JOIN turn_versions v ON (v.owner, v.chat_id, v.turn_id) = (t.owner, t.chat_id, t.id)
            WHERE (own.owner, own.seq) = (%(owner)s, %(seq)s) AND {_IS_STAR}
            ORDER BY t.seq, v.version""",
        {"owner": owner, "seq": seq, "length": length},
    ).fetchall()
