"""The grounds of an idea, and the sources of the memory that it became."""

from collections.abc import Iterable

from psycopg.types.json import Jsonb

from oogway.domain.ideas import Grounds
from oogway.domain.memory import EvidenceRole, Memory
from oogway.store.database import Connection


def add(connection: Connection, owner: str, proposal_id: str, grounds: Grounds) -> None:
    connection.execute(
        """INSERT INTO proposal_grounds (owner, id, route, support, doubt, falsifier, novelty, cues,
                                         memories, reopens)
           VALUES (%(owner)s, %(id)s, %(route)s, %(support)s, %(doubt)s, %(falsifier)s,
                   %(novelty)s, %(cues)s, %(memories)s, %(reopens)s)""",
        vars(grounds)
        | {"owner": owner, "id": proposal_id}
        | {"cues": " ".join(grounds.cues), "memories": Jsonb(grounds.memories)},
    )


def of(connection: Connection, owner: str, proposal_ids: list[str]) -> dict[str, Grounds]:
    if not proposal_ids:
        return {}
    rows = connection.execute(
        """SELECT id, route, support, doubt, falsifier, novelty, cues, memories, reopens
           FROM proposal_grounds WHERE owner = %s AND id = ANY (%s)""",
        [owner, proposal_ids],
    ).fetchall()
    for row in rows:
        row.update(cues=tuple(row["cues"].split()), memories=tuple(map(tuple, row["memories"])))
    return {row.pop("id"): Grounds(**row) for row in rows}


def memories_worded(connection: Connection, owner: str, text: str) -> list[str]:
    """The ids of those that have, or once had, these words as the assistant's suggestion."""
    rows = connection.execute(
        """SELECT DISTINCT id FROM memory_states
           WHERE (owner, text) = (%s, %s) AND suggested_by IS NOT NULL""",
        [owner, text],
    )
    return [row["id"] for row in rows]


def rest_on(
    connection: Connection, owner: str, memory: Memory, others: Iterable[Memory], role: EvidenceRole
) -> None:
    """Add the other memories to this version's evidence."""
    connection.cursor().executemany(
        """INSERT INTO evidence (owner, memory_id, version, position, other_memory_id, role)
           SELECT %(owner)s, %(id)s, %(version)s, coalesce(max(position), 0) + 1, %(other)s,
                  %(role)s
           FROM evidence WHERE (owner, memory_id, version) = (%(owner)s, %(id)s, %(version)s)
           HAVING bool_or(other_memory_id = %(other)s) IS NOT TRUE""",
        [vars(memory) | {"owner": owner, "other": other.id, "role": role} for other in others],
    )
