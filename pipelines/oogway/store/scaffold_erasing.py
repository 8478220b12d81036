"""What an erasure takes of the tests of scaffolds. They hold none of the owner's words."""

from collections import Counter

from oogway.store import erasure
from oogway.store.database import Connection
from oogway.store.records import Loss, Share


def share(connection: Connection, owner: str, loss: Loss) -> Share:
    """A test shows that a passage was asked about, so it goes with the last trail that does."""
    rows = connection.execute(
        """SELECT id FROM scaffold_tests s WHERE owner = %s AND (%s OR NOT EXISTS (
               SELECT FROM trail_items i JOIN trails t ON (t.owner, t.id) = (i.owner, i.trail_id)
               WHERE (i.owner, i.passage) = (s.owner, s.passage) AND t.chat_id <> ALL (%s)))""",
        [owner, loss.everything, list(loss.chats)],
    )
    doomed = [row["id"] for row in rows]

    def take() -> None:
        erasure.delete_rows(connection, owner, "scaffold_tests", doomed)
        if loss.everything:
            connection.execute("UPDATE owners SET tests_scaffolds = false WHERE id = %s", [owner])

    return Share(Counter({"test of a passage": len(doomed)}), take)
