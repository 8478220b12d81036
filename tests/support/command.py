"""Runs the real `oogway` command."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from oogway.launch.processes import free_port
from oogway.launch.settings import Settings
from tests.support import forked
from tests.support.api import TOKEN
from tests.support.tools import eventually

PROGRAM = Path(sys.executable).with_name("oogway")
# Programs and models are shared with ordinary use, so that they are fetched once.
CACHE = Settings().cache


def variables(settings):
    return {f"OOGWAY_{name.upper()}": str(value) for name, value in settings.items()}


class Oogway:
    def __init__(self, home, **settings):
        self.home = home
        # For `start`. `run` always has the checkout's code.
        self.program = PROGRAM
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith("OOGWAY_")}
        # A closed port, so that no test finds the developer's own Ollama.
        self.environment["OLLAMA_HOST"] = f"127.0.0.1:{free_port()}"
        self.set(**{"home": home, "cache": CACHE, "token": TOKEN} | settings)

    def set(self, **settings):
        self.environment |= variables(settings)

    def run(self, *arguments, stdin="", expect=0):
        status, output = forked.run([*map(str, arguments)], self.environment, stdin, seconds=600)
        assert status == expect, output
        assert "Traceback" not in output
        assert "unexpectedly" not in output
        return output

    def start(self, *arguments):
        return Running([self.program, *map(str, arguments)], self.environment)

    @contextmanager
    def running(self, *arguments):
        process = self.start(*arguments)
        try:
            yield process.ready()
        finally:
            process.stop()


class Running:
    def __init__(self, command, environment):
        self._log = tempfile.NamedTemporaryFile()  # noqa: SIM115 (it lives as long as this object)
        self.process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=self._log, stderr=self._log, env=environment
        )

    @property
    def output(self):
        return Path(self._log.name).read_text()

    def ready(self):
        def started():
            assert self.process.poll() is None, self.output
            return "Sign in, and" in self.output or "Its token is" in self.output

        eventually(started, seconds=1800)
        return self

    def family(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def printed(self, label):
        return re.search(rf"{label}:? +(\S+)", self.output)[1]

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(120)


def still_alive(processes):
    alive = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                alive.append(process)
    return alive
