"""What curiosity's records lose in an erasure. They hold no words; its ideas go as proposals."""

from collections import Counter

from oogway.domain.edges import Node
from oogway.store import erasure
from oogway.store.database import Connection
from oogway.store.records import Loss, Share


def share(connection: Connection, owner: str, loss: Loss) -> Share:
    """If an import brings the same messages again, they are then examined again too."""

    def take() -> None:
        query = "SELECT id, sources FROM curiosity_seen WHERE owner = %s"
        doomed = [
            row["id"]
            for row in connection.execute(query, [owner])
            if loss.everything or any(Node(**source) in loss.nodes for source in row["sources"])
        ]
        erasure.delete_rows(connection, owner, "curiosity_seen", doomed)
        if loss.everything:
            connection.execute("DELETE FROM curiosity_passes WHERE owner = %s", [owner])

    return Share(Counter(), take)
