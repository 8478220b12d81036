"""Sets of probes."""

from collections import defaultdict
from dataclasses import asdict

from psycopg.types.json import Jsonb

from oogway.domain.edges import Node
from oogway.domain.probes import Expected, Probe, ProbeSet
from oogway.store.database import Connection


def sets(connection: Connection, owner: str) -> list[ProbeSet]:
    """Oldest first, without the probes that were erased."""
    by_set = defaultdict(list)
    for row in connection.execute(
        """SELECT set_id, id, number, ability, query AS question, text AS right_answer, evidence
           FROM probes WHERE owner = %s AND query IS NOT NULL ORDER BY number, id""",
        [owner],
    ):
        evidence = tuple(
            Expected(piece["words"], tuple(Node(**place) for place in piece["places"]))
            for piece in row.pop("evidence")
        )
        set_id = row.pop("set_id")
        by_set[set_id].append(Probe(evidence=evidence, **row))
    rows = connection.execute(
        """SELECT id, created_at, rubric, frozen_at, digest, erased_at FROM probe_sets
           WHERE owner = %s ORDER BY created_at, id""",
        [owner],
    )
    return [ProbeSet(probes=tuple(by_set[row["id"]]), **row) for row in rows]


def add_set(connection: Connection, owner: str, new: ProbeSet) -> None:
    connection.execute(
        """INSERT INTO probe_sets (owner, id, created_at, rubric, frozen_at, digest)
           VALUES (%s, %s, %s, %s, %s, %s)""",
        [owner, new.id, new.created_at, Jsonb(new.rubric), new.frozen_at, new.digest],
    )
    connection.cursor().executemany(
        """INSERT INTO probes (owner, set_id, id, number, ability, query, text, evidence)
           VALUES (%s, %s, %s, %s, %s, %s, %s, %s)""",
        [
            [owner, new.id, p.id, p.number, p.ability, p.question, p.right_answer, _evidence(p)]
            for p in new.probes
        ],
    )


def drop_drafts(connection: Connection, owner: str) -> None:
    connection.execute("DELETE FROM probe_sets WHERE owner = %s AND frozen_at IS NULL", [owner])


def note_places(connection: Connection, owner: str, probe: Probe) -> None:
    connection.execute(
        "UPDATE probes SET evidence = %s WHERE (owner, id) = (%s, %s) AND query IS NOT NULL",
        [_evidence(probe), owner, probe.id],
    )


def _evidence(probe: Probe) -> Jsonb:
    return Jsonb([asdict(piece) for piece in probe.evidence])
