"""A wait by the wall clock that a wrong clock cannot stretch."""

from dataclasses import dataclass
from datetime import datetime, timedelta


@dataclass(frozen=True)
class Pause:
    """A wait of some length from a given time."""

    begun: datetime
    length: timedelta

    def is_over(self, now: datetime) -> bool:
        """Whether it has passed, or the clock was set back and might take years to return."""
        return not self.begun <= now < self.begun + self.length
