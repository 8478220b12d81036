"""Starts again each part that dies, for as long as Oogway runs."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from oogway.domain.errors import OogwayError
from oogway.launch import logs, terminal
from oogway.launch.processes import Part
from oogway.launch.settings import Settings

_BETWEEN_LOOKS = 0.25
# A part that dies sooner than this after its start gets a growing pause before the next.
_STEADY_SECONDS = 30
_PAUSES = (0, 0, 0.5, 0.5, 1, 1, 2, 2, 4, 8, 15)


@dataclass
class _Watched:
    part: Part
    starts_in_a_row: int = 0
    started_at: float = 0

    def revive_if_dead(self) -> None:
        server, age = self.part.server, time.monotonic() - self.started_at
        if server.is_running():
            if self.starts_in_a_row and age > _STEADY_SECONDS:
                self.starts_in_a_row = 0
                _tell(f"{server.title} runs again.")
            return
        if age < _PAUSES[min(self.starts_in_a_row, len(_PAUSES) - 1)]:
            return
        self.starts_in_a_row += 1
        self.started_at = time.monotonic()
        if self.starts_in_a_row == 1:
            _tell(f"{server.title} has stopped, and is being started again. See {server.log}.")
        try:
            cause = server.last_words() if self.starts_in_a_row == len(_PAUSES) else ""
            server.start_if_down(self.part.start)
        except (OogwayError, OSError) as error:
            cause = _in_words(error)
        if self.starts_in_a_row == len(_PAUSES):
            _tell(f"{server.title} keeps stopping. `oogway doctor` may tell why. {cause}")


def supervise(settings: Settings, parts: list[Part], meanwhile: Callable[[], object]) -> None:
    """Until Ctrl-C. If `meanwhile` fails, that is told once, and the parts go on."""
    watched, told = [_Watched(part) for part in parts], None
    try:
        while True:
            time.sleep(_BETWEEN_LOOKS)
            failure = _failure_of(meanwhile)
            if failure and failure != told:
                _tell(failure)
            told = failure
            for one in watched:
                one.revive_if_dead()
            logs.rotate(settings)
    except KeyboardInterrupt:
        with suppress(OSError):
            terminal.say("Stopping ...")


def _failure_of(act: Callable[[], object]) -> str | None:
    try:
        act()
    except (OogwayError, OSError) as error:
        return _in_words(error)
    return None


def _in_words(error: OogwayError | OSError) -> str:
    if isinstance(error, OogwayError):
        return str(error)
    return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."


def _tell(news: str) -> None:
    # The output may go to the very disk that is full.
    with suppress(OSError):
        terminal.warn(news)
