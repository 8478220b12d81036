"""What an erasure takes of the tests of scaffolds. They hold none of the owner's words."""

from collections import Counter

from oogway.domain.edges import Node
from oogway.store import scaffolds
from oogway.store.database import Connection


def sweep(connection: Connection, owner: str, lost: set[Node], *, everything: bool) -> Counter[str]:
    """A test shows that a passage was asked about, so it goes with the last trail that does."""
    if everything:
        scaffolds.opt(connection, owner, nightly=False)
    gone = connection.execute(
        """DELETE FROM scaffold_tests s WHERE owner = %s AND (%s OR NOT EXISTS (
               SELECT FROM trail_items WHERE (owner, passage) = (s.owner, s.passage)))""",
        [owner, everything],
    ).rowcount
    return +Counter({"test of a passage": gone})
