"""What came of each answer, and the confidences that have been put to the test."""

from oogway.domain.routing import Judged
from oogway.store.database import Connection

# Notes that pleased were held. So was what the owner missed when told that nothing is remembered.
_OF_OUTCOMES = """
    SELECT t.at, t.confidence, t.signals, 'outcome' AS source, was_given = o.pleased AS held
    FROM (SELECT trail_id, bool_and(kind = 'up') AS pleased FROM outcomes WHERE owner = %(owner)s
          GROUP BY trail_id) o
    JOIN trails t ON (t.owner, t.id) = (%(owner)s, o.trail_id),
    LATERAL (SELECT EXISTS (SELECT FROM trail_items WHERE (owner, trail_id) = (t.owner, t.id)
                              AND type <> 'reference') AS was_given) given
    WHERE t.confidence IS NOT NULL AND (was_given OR o.pleased OR t.route <> 'direct')"""
_OF_PROBES = """
    SELECT at, confidence, signals, 'probe', held FROM probe_answers
    WHERE owner = %(owner)s AND confidence IS NOT NULL AND held IS NOT NULL"""


def judged(connection: Connection, owner: str) -> list[Judged]:
    """Oldest first."""
    query = f"{_OF_OUTCOMES} UNION ALL {_OF_PROBES} ORDER BY at"
    return [Judged(**row) for row in connection.execute(query, {"owner": owner})]
