"""What ends a browser's sign-in."""

from oogway.store.database import Connection


def last_whole_erasure(connection: Connection, owner: str) -> str:
    """The id of the latest erasure of all that the owner had. Empty if there was none."""
    row = connection.execute(
        """SELECT subject_id FROM ledger
           WHERE owner = %s AND subject_type = 'erasure' AND facts ->> 'scope' = 'owner'
           ORDER BY seq DESC LIMIT 1""",
        [owner],
    ).fetchone()
    return str(row["subject_id"]) if row else ""
