"""Asserted edges, and the named things that they may link."""

import uuid
from collections.abc import Iterable

from psycopg.types.json import Jsonb

from oogway.domain.edges import Edge, Node
from oogway.language.phrases import plain
from oogway.store.database import Connection, one
from oogway.store.records import Erase, Export, RecordKind, Table

KIND = RecordKind(
    "edges",
    (
        # A thing whose name holds an erased phrase goes whole.
        Table(
            "things",
            texts=("name", "plain"),
            erase=(Erase("thing", "id"), Erase("owner")),
            export=Export(),
        ),
        Table(
            "edges",
            labels=("source", "relation", "target", "state", "evidence", "supersedes", "disputes"),
            export=Export(),
            state_of="edge",
        ),
    ),
)


_TOUCHES = "(e.source = ANY (%s::jsonb[]) OR e.target = ANY (%s::jsonb[]))"


def get(connection: Connection, owner: str, id: str) -> Edge | None:
    return next(iter(_select(connection, owner, "e.id = %s", id)), None)


def every(connection: Connection, owner: str) -> list[Edge]:
    return _select(connection, owner, "true")


def touching(connection: Connection, owner: str, nodes: Iterable[Node]) -> list[Edge]:
    """The edges that have one of these ends, in whatever state."""
    ends = [Jsonb(vars(node)) for node in nodes]
    return _select(connection, owner, _TOUCHES, ends, ends)


def contradictions(connection: Connection, owner: str) -> list[Edge]:
    return _select(connection, owner, "e.state = 'promoted' AND e.relation = 'contradicts'")


def any_promoted(connection: Connection, owner: str) -> bool:
    query = "SELECT FROM edges WHERE owner = %s AND state = 'promoted' LIMIT 1"
    return connection.execute(query, [owner]).rowcount > 0


def thing_named(connection: Connection, owner: str, name: str) -> Node:
    """Made on first use. Only equal names are one thing, never similar ones."""
    row = one(
        connection,
        """INSERT INTO things (owner, id, name, plain) VALUES (%s, %s, %s, %s)
           ON CONFLICT (owner, plain) DO UPDATE SET name = things.name RETURNING id""",
        [owner, str(uuid.uuid4()), name, plain(name)],
    )
    return Node("thing", row["id"])


def things(connection: Connection, owner: str) -> dict[Node, str]:
    rows = connection.execute("SELECT id, name FROM things WHERE owner = %s ORDER BY name", [owner])
    return {Node("thing", row["id"]): row["name"] for row in rows}


def things_in(connection: Connection, owner: str, text: str) -> list[Node]:
    rows = connection.execute(
        """SELECT id FROM things WHERE owner = %s AND strpos(%s, ' ' || plain || ' ') > 0
           ORDER BY name""",
        [owner, f" {plain(text)} "],
    )
    return [Node("thing", row["id"]) for row in rows]


def _select(connection: Connection, owner: str, condition: str, *values: object) -> list[Edge]:
    rows = connection.execute(
        f"""SELECT e.id, e.source, e.relation, e.target, e.state, e.confidence, e.evidence,
                   e.supersedes, e.disputes, l.actor, l.process, l.at
            FROM edges e JOIN ledger l ON (l.owner, l.subject_type, l.subject_id, l.version)
                                          = (e.owner, 'edge', e.id, 1)
            WHERE e.owner = %s AND {condition} ORDER BY l.seq""",
        [owner, *values],
    ).fetchall()
    for row in rows:
        row.update(source=Node(**row["source"]), target=Node(**row["target"]))
        row.update(evidence=tuple(Node(**node) for node in row["evidence"]))
    return [Edge(**row) for row in rows]
