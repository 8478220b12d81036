"""What curiosity's records lose in an erasure. They hold no words; its ideas go as proposals."""

from collections import Counter

from oogway.domain.edges import Node
from oogway.store.database import Connection


def sweep(connection: Connection, owner: str, lost: set[Node], *, everything: bool) -> Counter[str]:
    """If an import brings the same messages again, they are then examined again too."""
    rows = connection.execute("SELECT id, sources FROM curiosity_seen WHERE owner = %s", [owner])
    doomed = [
        row["id"]
        for row in rows
        if everything or not lost.isdisjoint(Node(**source) for source in row["sources"])
    ]
    connection.execute(
        "DELETE FROM curiosity_seen WHERE owner = %s AND id = ANY (%s)", [owner, doomed]
    )
    if everything:
        connection.execute("DELETE FROM curiosity_passes WHERE owner = %s", [owner])
    return Counter()
