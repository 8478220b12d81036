"""Oogway's two folders, and its own files in them: state, locks and logs.

The logs hold none of the owner's words, so that erasure need not reach them.
"""

import fcntl
import json
import logging
import os
import shutil
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from oogway.domain.errors import SetupError
from oogway.launch.settings import SETTINGS_FILE, Settings, is_root

# In both folders: locks, and notes on running servers.
RUN = "run"

LARGEST_LOG_BYTES = 2_000_000


def prepare_folders(settings: Settings) -> None:
    # Under root, PostgreSQL's own user must be able to pass through both.
    home_mode = 0o711 if is_root() else 0o700
    for folder, mode, name in (
        (settings.home, home_mode, "OOGWAY_HOME"),
        (settings.cache, 0o755, "OOGWAY_CACHE"),
    ):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if folder != Path.home() and not any(folder.iterdir()):
                folder.chmod(mode)
            (folder / RUN).mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise SetupError(
                f"Cannot use {folder}: {error.strerror}. Set {name} to a folder of your own."
            ) from error
    log_file(settings, "oogway").parent.mkdir(mode=0o700, exist_ok=True)
    # An editor or a copy may have left them open to others.
    keep_private(secrets_of(settings).path, settings.home / SETTINGS_FILE)


class StateFile:
    """A JSON object that only its owner can read, and that is replaced whole or not at all."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self.path.read_bytes()))
        except FileNotFoundError:
            return {}
        except (ValueError, TypeError) as error:
            raise SetupError(f"{self.path} is damaged. Mend it or move it away.") from error

    def update(self, **values: object) -> None:
        with locked(self.path.with_suffix(".lock")):
            self._write(values)

    def get_or_make(self, name: str, make: Callable[[], str]) -> str:
        with locked(self.path.with_suffix(".lock")):
            if name not in self.read():
                self._write({name: make()})
            return str(self.read()[name])

    def _write(self, values: dict[str, object]) -> None:
        before = self.read()
        # What changes nothing should not fail on a full disk.
        if json.dumps(after := before | values) == json.dumps(before):
            return
        draft = self.path.with_suffix(".draft")
        draft.touch(mode=0o600)
        with draft.open("w") as file:
            json.dump(after, file, indent=2)
            # Otherwise a power cut could leave an empty file in place of the token.
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.path)


def secrets_of(settings: Settings) -> StateFile:
    return StateFile(settings.home / "secrets.json")


def choices_of(settings: Settings) -> StateFile:
    """What Oogway chose by itself and keeps to: models and ports."""
    return StateFile(settings.home / "choices.json")


def keep_private(*files: Path) -> None:
    for file in files:
        # One that is mounted read-only or belongs to someone else is theirs to protect.
        with suppress(OSError):
            file.chmod(0o600)


def write_private(path: Path, text: str) -> None:
    path.touch(mode=0o600)
    path.chmod(0o600)
    path.write_text(text, encoding="utf-8")


def open_lock(path: Path) -> IO[str]:
    path.touch(mode=0o600)
    return path.open("a")


@contextmanager
def locked(path: Path) -> Iterator[None]:
    with open_lock(path) as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


def try_lock(file: IO[str]) -> bool:
    """Take a lock if it is free. It lasts until the file is closed or the process ends."""
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def log_file(settings: Settings, part: str) -> Path:
    return settings.home / "logs" / f"{part}.log"


def start_logging(settings: Settings) -> None:
    rotate_logs(settings)
    file = log_file(settings, "oogway")
    file.touch(mode=0o600)
    handler = logging.FileHandler(file, errors="replace", delay=True)
    handler.setFormatter(WithoutMessages("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    # It warns of each connection in an outage, and may quote what the server said of a row.
    logging.getLogger("psycopg").setLevel(logging.ERROR)
    # On a full disk, logging would print the record and a traceback instead.
    logging.raiseExceptions = False


def rotate_logs(settings: Settings) -> None:
    """Keep two older parts of each log. It is emptied in place, since its writers keep it open."""
    for log in log_file(settings, "oogway").parent.glob("*.log"):
        with suppress(OSError):
            if log.stat().st_size > LARGEST_LOG_BYTES:
                _rotate(log)


class WithoutMessages(logging.Formatter):
    """A log format that keeps an exception's type and place. Its message may quote a row."""

    def formatException(self, ei: Any) -> str:
        parts, error, seen = [], ei[1], set()
        while error is not None and id(error) not in seen:
            seen.add(id(error))
            parts.append("".join(traceback.format_tb(error.__traceback__)) + type(error).__name__)
            error = error.__cause__ or error.__context__
        return "\nwhich led to\n".join(reversed(parts))


def _rotate(log: Path) -> None:
    newer, older = log.with_suffix(".log.1"), log.with_suffix(".log.2")
    with open_lock(log) as held:
        if try_lock(held) and log.stat().st_size > LARGEST_LOG_BYTES:
            with suppress(FileNotFoundError):
                newer.replace(older)
            shutil.copy(log, newer)
            held.truncate(0)
