"""The monitor: what is wrong with the service's parts, and since when, for the status line."""

import math
import time
from collections.abc import Callable, Iterable

from oogway.language.text import one_line
from oogway.store import jobs
from oogway.store.database import Database

# A part that is being started again should be back well within this.
LASTING_SECONDS = 60
BETWEEN_LOOKS = 10
# A job's fourth failure comes within a minute, and its twelfth after some days. One text that can
# never be read should not be mentioned under every answer for ever.
_ATTEMPTS = (4, 12)

Source = Callable[[], Iterable[str | None]]


def headline(problem: str) -> str:
    """A problem's first sentence, which stays the same while it lasts."""
    return one_line(problem.partition(". ")[0], 100)


class Monitor:
    """Collects problems from the service's parts, and tells the owner of one that lasts."""

    def __init__(self) -> None:
        self._sources: list[Source] = []
        self._since: dict[str, float] = {}
        self._with_failures: set[str] = set()
        self._reembedding: dict[str, float] = {}
        self._next_look = 0.0

    def add(self, source: Source) -> None:
        self._sources.append(source)

    def problems(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (p for source in self._sources for p in source()))))

    def look(self, database: Database) -> int:
        """Renew what is known. It is a step of the worker, so that no turn pays for it."""
        if (now := time.monotonic()) >= self._next_look:
            self._next_look = now + BETWEEN_LOOKS
            self._since = {name: self._since.get(name, now) for name in self._headlines()}
            with database.transaction() as connection:
                self._with_failures = jobs.owners_with_failures(connection, *_ATTEMPTS)
                owners = jobs.owners_being_reembedded(connection)
            self._reembedding = {owner: self._reembedding.get(owner, now) for owner in owners}
        return 0

    def notices(self, owner: str) -> list[str]:
        before = time.monotonic() - LASTING_SECONDS
        old = [name for name, since in self._since.items() if since <= before]
        lasting = [name for name in old if name in self._headlines()]
        if owner in self._with_failures:
            lasting.append("Some background work keeps failing")
        if self._reembedding.get(owner, math.inf) <= before:
            lasting.append("The past is being embedded anew, so some is found only by its words")
        return [f"{lasting[0]}: type /health"] if lasting else []

    def _headlines(self) -> list[str]:
        return [headline(problem) for problem in self.problems()]
