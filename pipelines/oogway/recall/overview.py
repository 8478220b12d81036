"""Answers "What do you know about me?", which names nothing to search for."""

import re
from collections.abc import Callable

from oogway.domain.items import Scored
from oogway.recall.gate import MOST_ITEMS, is_own_statement
from oogway.store import search
from oogway.store.database import Database
from oogway.store.search import Within

_LOOKED_AT = 100
_ASKS = re.compile(
    r"""(?:who\ am\ i|what\ (?:else\ )?(?:do|can)\ you\ (?:know|remember|recall|tell\ me)\ about\ me
    |what\ do\ you\ remember|do\ you\ (?:know|remember)\ me|tell\ me\ about\ myself)\W*\Z""",
    re.IGNORECASE | re.VERBOSE,
)


def is_asked_for(message: str) -> bool:
    return _ASKS.search(message[-80:]) is not None


def latest(database: Database, within: Within, in_prompt: Callable[[str], bool]) -> list[Scored]:
    """The newest memories, and then the newest things that the owner stated."""
    with database.transaction() as connection:
        ids = search.newest(connection, within, _LOOKED_AT)
        items = [item for item in search.items(connection, within.owner, ids) if item.on_branch]
    items = [item for item in items if is_own_statement(item) and not in_prompt(item.text)]
    items.sort(key=lambda item: (item.type == "memory", item.at), reverse=True)
    return [Scored(item, score=0) for item in items[:MOST_ITEMS]]
