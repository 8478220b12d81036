"""The reference passages that have earned a test. Nothing remembered is ever among them."""

from dataclasses import dataclass

from oogway.domain.items import Item
from oogway.growth.scaffolds import tables
from oogway.growth.scaffolds.tables import ScaffoldTest
from oogway.store.database import Connection

LEAST_HELPS = 10


@dataclass(frozen=True)
class Useful:
    key: str
    item: Item
    helps: int
    # One for each model that it was tested on.
    results: list[ScaffoldTest]


def every(connection: Connection, owner: str) -> list[Useful]:
    """The most helpful first. One whose words are no longer to be had is left out."""
    helped = tables.helped(connection, owner, LEAST_HELPS)
    items = tables.passages(connection, owner, helped)
    results = tables.results(connection, owner)
    return [
        Useful(key, items[key], helps, [result for result in results if result.passage == key])
        for key, helps in helped.items()
        if key in items
    ]
