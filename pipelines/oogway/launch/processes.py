"""Starting and stopping the servers that Oogway runs for itself."""

import fcntl
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import httpx
import psutil

from oogway.domain.errors import SetupError
from oogway.launch.files import RUN, StateFile, locked, open_lock, try_lock

LOOPBACK = "127.0.0.1"
_STOP_SECONDS = 20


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


def answers(url: str) -> bool:
    try:
        return httpx.get(url, timeout=3, trust_env=False).is_success
    except httpx.HTTPError:
        return False


def last_lines(text: str) -> str:
    return "\n".join(f"  {line}" for line in text.strip().splitlines()[-4:])


class Server:
    """A server that several Oogway commands may use at once. The last one out stops it.

    Each user holds a shared file lock, which the system releases even after SIGKILL. So a server
    that was left behind is taken over, and stopped, by the next command.
    """

    def __init__(
        self, title: str, folder: Path, log: Path, stop_signal: signal.Signals = signal.SIGTERM
    ) -> None:
        self.title = title
        self.log = log
        self._base = folder / RUN / log.stem
        self._state = StateFile(self._base.with_suffix(".json"))
        self._stop_signal = stop_signal

    @property
    def port(self) -> int:
        """The port on which it runs or last ran; 0 if it never did."""
        return int(self._state.read().get("port", 0))

    def is_running(self) -> bool:
        return self._process() is not None

    @contextmanager
    def in_use(self, start: Callable[[], None]) -> Iterator[None]:
        turn = self._base.with_suffix(".turn")
        with open_lock(self._base.with_suffix(".users")) as users:
            try:
                with locked(turn):
                    fcntl.flock(users, fcntl.LOCK_SH)
                    if not self.is_running():
                        start()
                yield
            finally:
                with locked(turn):
                    if try_lock(users):
                        self.stop()
                    fcntl.flock(users, fcntl.LOCK_UN)

    def spawn(self, command: list[str], port: int, **options: Any) -> None:
        with self.log.open("ab") as log:
            # In a session of its own, so that Ctrl-C reaches Oogway, which stops things in order.
            child = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **options,
            )
        self._state.update(pid=child.pid, command=command, port=port)
        # Just after the start, the system does not show the new command line yet.
        deadline = time.monotonic() + 5
        while child.poll() is None and not self.is_running() and time.monotonic() < deadline:
            time.sleep(0.01)

    def wait_until(self, ready: Callable[[], bool], seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not ready():
            if not self.is_running() or time.monotonic() > deadline:
                ending = last_lines(self.log.read_text(errors="replace"))
                raise SetupError(f"{self.title} did not start. {self.log} ends:\n{ending}")
            time.sleep(0.1)

    def stop(self) -> None:
        process = self._process()
        if process is None:
            return
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            process.send_signal(self._stop_signal)
            deadline = time.monotonic() + _STOP_SECONDS
            while self.is_running() and time.monotonic() < deadline:
                time.sleep(0.05)
            for survivor in family:
                with suppress(psutil.NoSuchProcess):
                    survivor.kill()
            psutil.wait_procs(family, timeout=0.5)

    def _process(self) -> psutil.Process | None:
        """The command line is compared because a process id is reused after a reboot."""
        state = self._state.read()
        with suppress(KeyError, psutil.Error):
            process = psutil.Process(state["pid"])
            if process.cmdline()[1:] == state["command"][1:]:
                return process
        return None
