"""The servers that Oogway runs for itself: how they are started, shared, revived and stopped."""

import fcntl
import os
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import psutil

from oogway.domain.errors import OogwayError, SetupError
from oogway.launch import folders, terminal
from oogway.launch.folders import RUN, StateFile, locked, open_lock, try_lock
from oogway.launch.settings import Settings

LOOPBACK = "127.0.0.1"
_STOP_SECONDS = 20

_POLL_SECONDS = 0.25
# A part that dies sooner than this after its start gets a growing pause before the next.
_STEADY_SECONDS = 30
_PAUSES = (0, 0, 0.5, 0.5, 1, 1, 2, 2, 4, 8, 15)


class Server:
    """A server that several Oogway commands may use at once. The last one out stops it.

    Each user holds a shared file lock, which the system releases even after SIGKILL. So a server
    that was left behind is taken over, and stopped, by the next command.
    """

    def __init__(
        self,
        title: str,
        folder: Path,
        works_in: Path,
        log: Path,
        stop_signal: signal.Signals = signal.SIGTERM,
    ) -> None:
        self.title = title
        self.log = log
        self._works_in = works_in
        self._base = folder / RUN / log.stem
        self._turn, self._users = (self._base.with_suffix(end) for end in (".turn", ".users"))
        self._state = StateFile(self._base.with_suffix(".json"))
        self._stop_signal = stop_signal

    @property
    def port(self) -> int:
        """The port on which it runs or last ran; 0 if it never did."""
        return int(self._state.read().get("port", 0))

    def is_running(self) -> bool:
        return self.process() is not None

    def process(self) -> psutil.Process | None:
        """Its process, if it runs. An id is reused after a reboot, so the command must match."""
        state = self._state.read()
        with suppress(KeyError, psutil.Error):
            process = psutil.Process(state["pid"])
            if process.cmdline()[1:] == state["command"][1:]:
                return process
        return None

    @contextmanager
    def in_use(self, start: Callable[[], object]) -> Iterator[None]:
        with open_lock(self._users) as users:
            try:
                with locked(self._turn):
                    fcntl.flock(users, fcntl.LOCK_SH)
                self.start_if_down(start)
                yield
            finally:
                fcntl.flock(users, fcntl.LOCK_UN)
                self.stop_if_unused()

    def start_if_down(self, start: Callable[[], object]) -> None:
        with locked(self._turn):
            if not self.is_running():
                self._end_strays()
                start()

    def stop_if_unused(self) -> None:
        with locked(self._turn), open_lock(self._users) as users:
            if try_lock(users):
                self.stop()

    def spawn(self, command: list[str], port: int, **options: Any) -> subprocess.Popen[bytes]:
        # First, so that a process can be found even if its id is never written down.
        self._state.update(command=command, port=port)
        options.setdefault("stdin", subprocess.DEVNULL)
        self.log.touch(mode=0o600)
        with self.log.open("ab") as log:
            # In a session of its own, so that Ctrl-C reaches Oogway, which stops things in order.
            child = subprocess.Popen(
                command,
                stdout=log,
                stderr=log,
                cwd=self._works_in,
                start_new_session=True,
                **options,
            )
        self._state.update(pid=child.pid)
        # Just after the start, the system does not show the new command line yet.
        deadline = time.monotonic() + 5
        while child.poll() is None and not self.is_running() and time.monotonic() < deadline:
            time.sleep(0.01)
        return child

    def wait_until(self, ready: Callable[[], bool], seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not ready():
            if not self.is_running() or time.monotonic() > deadline:
                raise SetupError(f"{self.title} did not start. {self.log_tail()}")
            time.sleep(0.1)

    def log_tail(self) -> str:
        return f"{self.log} ends:\n{last_lines(self.log.read_text(errors='replace'))}"

    def stop(self) -> None:
        if process := self.process():
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                process.send_signal(self._stop_signal)
                deadline = time.monotonic() + _STOP_SECONDS
                while self.is_running() and time.monotonic() < deadline:
                    time.sleep(0.05)
                _kill(family)
        self._end_strays()

    def _end_strays(self) -> None:
        """Kill the children of a dead server, which keep its GPU memory, or its data locked.

        PostgreSQL's have sessions of their own, and so are known by their program.
        """
        if not (state := self._state.read()):
            return
        program, strays = os.path.realpath(state["command"][0]), []
        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                if (
                    Path(process.cwd()) == self._works_in
                    and (os.getsid(process.pid) == state.get("pid") or process.exe() == program)
                    and process.terminal() is None
                    and process.pid != os.getpid()
                ):
                    strays.append(process)
        _kill(strays)


class Supervised(NamedTuple):
    """A server, with the way to start it again where its clients expect it."""

    server: Server
    start: Callable[[], object]


def supervise(settings: Settings, parts: list[Supervised], meanwhile: Callable[[], object]) -> None:
    """Restart each part that dies, until Ctrl-C. A failure of `meanwhile` is reported once."""
    watched, reported = [_Watched(part) for part in parts], None
    try:
        while True:
            time.sleep(_POLL_SECONDS)
            failure = _failure_of(meanwhile)
            if failure and failure != reported:
                _warn(failure)
            reported = failure
            for one in watched:
                one.revive_if_dead()
            folders.rotate_logs(settings)
    except KeyboardInterrupt:
        with suppress(OSError):
            terminal.say("Stopping ...")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=256)
    # Connections inherit this. Without it, each response waits 40 ms for a delayed ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def free_port(preferred: int = 0) -> int:
    with suppress(OSError), listen(LOOPBACK, preferred) as listener:
        return int(listener.getsockname()[1])
    with listen(LOOPBACK, 0) as listener:
        return int(listener.getsockname()[1])


def answers(url: str, token: str = "") -> bool:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    try:
        return httpx.get(url, headers=headers, timeout=3, trust_env=False).is_success
    except httpx.HTTPError:
        return False


def last_lines(text: str) -> str:
    return "\n".join(f"  {line}" for line in text.strip().splitlines()[-4:])


def _kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    psutil.wait_procs(processes, timeout=0.5)


@dataclass
class _Watched:
    """A part under supervision, and how often it has died in a row."""

    part: Supervised
    starts_in_a_row: int = 0
    started_at: float = 0

    def revive_if_dead(self) -> None:
        server, age = self.part.server, time.monotonic() - self.started_at
        if server.is_running():
            if self.starts_in_a_row and age > _STEADY_SECONDS:
                self.starts_in_a_row = 0
                _warn(f"{server.title} runs again.")
            return
        if age < _PAUSES[min(self.starts_in_a_row, len(_PAUSES) - 1)]:
            return
        self.starts_in_a_row += 1
        self.started_at = time.monotonic()
        if self.starts_in_a_row == 1:
            _warn(f"{server.title} has stopped, and is being started again. See {server.log}.")
        try:
            cause = server.log_tail() if self.starts_in_a_row == len(_PAUSES) else ""
            server.start_if_down(self.part.start)
        except (OogwayError, OSError) as error:
            cause = _describe(error)
        if self.starts_in_a_row == len(_PAUSES):
            _warn(f"{server.title} keeps stopping. `oogway doctor` may tell why. {cause}")


def _failure_of(act: Callable[[], object]) -> str | None:
    try:
        act()
    except (OogwayError, OSError) as error:
        return _describe(error)
    return None


def _describe(error: OogwayError | OSError) -> str:
    if isinstance(error, OogwayError):
        return str(error)
    return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."


def _warn(news: str) -> None:
    # The output may go to the very disk that is full.
    with suppress(OSError):
        terminal.warn(news)
