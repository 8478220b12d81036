"""Placeholder."""

from collections import Counter

from oogway.domain.edges import Node
from oogway.store.database import Connection


def sweep(connection: Connection, owner: str, lost: set[Node], *, everything: bool) -> Counter[str]:
    return Counter()
