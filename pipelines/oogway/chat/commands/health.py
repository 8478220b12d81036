"""`/health` and `/retry`: when the last turn was saved, what waits, and what failed."""

from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo

from oogway.chat.commands.command import (
    Command,
    Outcome,
    Situation,
    declined,
)
from oogway.context.provenance import literal
from oogway.language.text import counted
from oogway.store import jobs, turns
from oogway.store.database import Connection
from oogway.store.jobs import Backlog

_UNITS = (
    ("day", timedelta(days=1)),
    ("hour", timedelta(hours=1)),
    ("minute", timedelta(minutes=1)),
)


@dataclass(frozen=True)
class Health:
    """When a turn was last saved, and the work that waits."""

    last_saved: datetime | None
    embed: Backlog
    read: Backlog
    distil: Backlog
    cue: Backlog

    def summary(self, now: datetime, zone: tzinfo | None) -> list[str]:
        saved = when(self.last_saved, now, zone) if self.last_saved else "none yet"
        waiting = [
            f"{counted(backlog.waiting, noun)} to be {done}"
            for backlog, noun, done in self._queues()
            if backlog.waiting
        ]
        return [f"Last message saved: {saved}", f"Waiting: {', '.join(waiting) or 'nothing'}"]

    def failures(self, retry: str) -> list[str]:
        """A sentence for each failing queue. `retry` is that command, as it is typed there."""
        return [
            f"{counted(backlog.failing, noun)} could not be {done} "
            f"({(backlog.last_error or '').rstrip('.')}). Such {noun}s are saved, are found by "
            f"their words, and are tried again at growing intervals. To try now: {retry}"
            for backlog, noun, done in self._queues()
            if backlog.failing
        ]

    def _queues(self) -> list[tuple[Backlog, str, str]]:
        return [
            (self.embed, "passage", "embedded"),
            (self.read, "message", "read"),
            (self.distil, "message", "distilled"),
            (self.cue, "statement", "read carefully"),
        ]


def of(connection: Connection, owner: str | None) -> Health:
    """The health of one owner's memory. Without an owner, of all of them and of the library."""
    return Health(
        turns.last_saved(connection, owner),
        jobs.backlog(connection, *jobs.EMBEDDING, owner=owner),
        jobs.backlog(connection, *jobs.READING, owner=owner),
        jobs.backlog(connection, *jobs.DISTILLING, "distil_past", owner=owner),
        jobs.backlog(connection, "cue", owner=owner),
    )


def when(at: datetime, now: datetime, zone: tzinfo | None) -> str:
    ages = (f"{counted(n, name)} ago" for name, unit in _UNITS if (n := (now - at) // unit) > 0)
    return f"{at.astimezone(zone):%Y-%m-%d %H:%M} ({next(ages, 'just now')})"


def retried(count: int) -> str:
    if not count:
        return "No job has failed, so there is nothing to try again."
    return f"{counted(count, 'job')} will be tried again now."


def status(connection: Connection, situation: Situation, _: str) -> Outcome:
    found = of(connection, situation.owner)
    failures = found.failures("`/retry`")
    problems = [f"**Problem:** {_inert(text)}" for text in (*situation.problems(), *failures)]
    lines = [*found.summary(situation.now, situation.zone), *(problems or ["Nothing is wrong."])]
    return Outcome("\n\n".join(lines), offers=("/retry",) if failures else ())


def retry(connection: Connection, situation: Situation, _: str) -> Outcome:
    if not situation.message_id:
        return declined("Nothing is changed from this chat. Use `/retry` in an ordinary one.")
    return Outcome(retried(jobs.retry_now(connection, None, situation.owner)))


def _inert(problem: str) -> str:
    """Escapes a problem, which may quote another program. Backticks stay, for its commands."""
    return literal(problem).replace("\\`", "`")


# Open WebUI keeps "/status" for itself, so that name works only over the API.
HEALTH = Command("health", status, "see that all is saved and well", aliases=("status",))
RETRY = Command("retry", retry, "try again what failed")
