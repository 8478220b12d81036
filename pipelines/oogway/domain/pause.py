"""A wait by the wall clock that a wrong clock cannot stretch."""

from dataclasses import dataclass
from datetime import datetime, timedelta


@dataclass(frozen=True)
class Pause:
    begun: datetime
    length: timedelta

    def is_over(self, now: datetime) -> bool:
        """Also if the clock was set back, since it might take years to get here again."""
        return not self.begun <= now < self.begun + self.length
