"""The libraries that are searched in other databases, and what they gave to recent answers."""

from collections.abc import Sequence

from psycopg.types.json import Jsonb

from oogway.domain.items import Item
from oogway.domain.reference import Layout, Library
from oogway.domain.vectors import Space
from oogway.store.database import Connection

# Long enough for an answer that waited out an outage.
_EXCERPTS_LAST = "30 days"


def libraries(connection: Connection) -> list[Library]:
    rows = connection.execute("SELECT * FROM reference_libraries ORDER BY name")
    return [
        Library(layout=Layout(**row.pop("layout")), space=Space(**row.pop("space")), **row)
        for row in rows
    ]


def put(connection: Connection, library: Library) -> None:
    detach(connection, library.name)
    connection.execute(
        """INSERT INTO reference_libraries
               (name, url, layout, space, dimensions, vector_length, timeout_seconds, attached_at)
           VALUES (%(name)s, %(url)s, %(layout)s, %(space)s, %(dimensions)s,
                   %(vector_length)s, %(timeout_seconds)s, %(attached_at)s)""",
        vars(library)
        | {"layout": Jsonb(vars(library.layout)), "space": Jsonb(vars(library.space))},
    )


def detach(connection: Connection, name: str) -> bool:
    query = "DELETE FROM reference_libraries WHERE name = %s"
    return connection.execute(query, [name]).rowcount > 0


def keep_excerpts(
    connection: Connection, owner: str, trail_id: str, given: Sequence[tuple[int, Item]]
) -> None:
    connection.execute(
        f"""DELETE FROM reference_excerpts WHERE ctid = ANY (ARRAY(
                SELECT ctid FROM reference_excerpts
                WHERE kept_at < now() - interval '{_EXCERPTS_LAST}' FOR UPDATE SKIP LOCKED))"""
    )
    connection.cursor().executemany(
        """WITH named AS (
               UPDATE trail_items SET passage = passage_key(%(text)s)
               WHERE (owner, trail_id, marker) = (%(owner)s, %(trail_id)s, %(marker)s))
           INSERT INTO reference_excerpts
               (owner, trail_id, marker, text, start, library, path, heading, page, chunk, at)
           VALUES (%(owner)s, %(trail_id)s, %(marker)s, %(text)s, %(start)s, %(library)s, %(path)s,
                   %(heading)s, %(page)s, %(chunk)s, %(at)s)""",
        [
            vars(item) | {"owner": owner, "trail_id": trail_id, "marker": marker}
            for marker, item in given
        ],
    )


def drop_excerpts(connection: Connection, owner: str) -> None:
    connection.execute("DELETE FROM reference_excerpts WHERE owner = %s", [owner])
