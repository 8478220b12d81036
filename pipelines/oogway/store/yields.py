"""What became of each proposal."""

from dataclasses import dataclass
from datetime import datetime

from oogway.store.database import Connection


@dataclass(frozen=True)
class Fate:
    proposed_at: datetime
    type: str
    # A proposal's state, or `lapsed`.
    standing: str


def fates(connection: Connection, owner: str) -> list[Fate]:
    """Oldest first. One that came back to review counts once, as it stands now."""
    rows = connection.execute(
        """SELECT min(l.at) AS proposed_at, p.type,
                  CASE WHEN p.state = 'pending' AND p.expires <= now() THEN 'lapsed'
                       ELSE p.state END AS standing
           FROM proposals p
           JOIN ledger l ON (l.owner, l.subject_type, l.subject_id) = (p.owner, 'proposal', p.id)
           WHERE p.owner = %s AND NOT EXISTS (
               SELECT FROM proposal_grounds WHERE (owner, reopens) = (p.owner, p.id))
           GROUP BY p.owner, p.id ORDER BY 1""",
        [owner],
    )
    return [Fate(**row) for row in rows]
