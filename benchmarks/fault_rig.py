"""The processes that the fault run kills: real `oogway serve` and `oogway worker`, in scratch."""

import os
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from oogway.inference.ollama import Ollama
from oogway.launch import conda, folders, models, postgres, service_process, settings
from oogway.launch.processes import LOOPBACK, Supervised, answers, free_port
from oogway.launch.settings import Settings
from oogway.store import owners

PROGRAM = Path(sys.executable).with_name("oogway")
_ROOT = Path(__file__).parents[1]
# Gives a process that runs now, if there is one.
Victim = Callable[[], psutil.Process | None]


class Command:
    """Started again when it has ended, as systemd would."""

    def __init__(self, arguments: list[str], environment: dict[str, str], log: Path) -> None:
        self._arguments, self._environment, self._log = arguments, environment, log
        self._child: subprocess.Popen[bytes] | None = None

    def process(self) -> psutil.Process | None:
        is_alive = self._child and self._child.poll() is None
        return psutil.Process(self._child.pid) if self._child and is_alive else None

    def keep_up(self) -> None:
        if not self.process():
            with self._log.open("ab") as log:
                self._child = subprocess.Popen(
                    [PROGRAM, *self._arguments], env=self._environment, stdout=log, stderr=log
                )

    def stop(self) -> None:
        if self._child:
            self._child.terminate()
            self._child.wait()


class Rig:
    def __init__(self, scratch: Path, disk: Path, machines: int, *, scripted: bool) -> None:
        self.token, self.urls = owners.new_token(), list[str]()
        self.victims: dict[str, list[Victim]] = {}
        self._scratch, self._commands = scratch, list[Command]()
        self._environment = _isolated(scratch, scripted=scripted) | {"OOGWAY_TOKEN": self.token}
        # The home with the database. With several machines, it is none of theirs.
        self.store = self._home(disk / "home")
        self._machines = machines
        self._external: Supervised | None = None

    @contextmanager
    def running(self) -> Iterator[None]:
        with ExitStack() as stack:
            homes = [self.store]
            if self._machines > 1:
                url = stack.enter_context(postgres.running(self.store))
                self._environment["OOGWAY_DATABASE_URL"] = url
                self._external = postgres.part(self.store)
                homes = [self._home(self._scratch / f"machine-{n}") for n in range(self._machines)]
            self.victims["PostgreSQL"] = [postgres.server(self.store).process]
            self.victims["a PostgreSQL backend"] = [self._backend]
            self.victims["Ollama"] = [models.ollama_server(self.store).process]
            for home in homes:
                self._add_machine(home)
            for command in self._commands:
                stack.callback(command.stop)
            yield

    def keep_up(self) -> None:
        """Only what Oogway does not start itself."""
        for command in self._commands:
            command.keep_up()
        if self._external:
            with suppress(OSError):
                self._external.server.start_if_down(self._external.start)

    def is_ready(self) -> bool:
        with Ollama(f"http://{LOOPBACK}:{models.ollama_server(self.store).port}") as client:
            return all(answers(f"{url}/health") for url in self.urls) and client.is_up()

    def oogway(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        first = self.store.home if self._machines == 1 else self._scratch / "machine-0"
        environment = self._environment | {"OOGWAY_HOME": str(first)}
        return subprocess.run(
            [PROGRAM, *arguments], env=environment, capture_output=True, text=True, check=False
        )

    def survivors(self) -> list[psutil.Process]:
        """Every part works in a folder of this run."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if {self._scratch, self.store.home} & {*Path(process.cwd()).parents}:
                    found.append(process)
        return found

    def _home(self, folder: Path) -> Settings:
        home = Settings(home=folder, cache=self._scratch / "cache", database_url=None)
        folders.prepare_folders(home)
        return home

    def _add_machine(self, home: Settings) -> None:
        # Below the range from which the system gives ports to outgoing connections.
        port = free_port(20_000 + os.getpid() % 5000 * 2 + len(self.urls))
        self.urls.append(f"http://{LOOPBACK}:{port}")
        environment = self._environment | {"OOGWAY_HOME": str(home.home)}
        for name, arguments in (
            ("oogway serve", ["serve", "--port", str(port)]),
            ("the worker", ["worker"]),
        ):
            self._commands.append(Command(arguments, environment, self._scratch / "output.log"))
            self.victims.setdefault(name, []).append(self._commands[-1].process)
        self.victims.setdefault("the service", []).append(service_process.server(home).process)

    def _backend(self) -> psutil.Process | None:
        server = postgres.server(self.store).process()
        return max(server.children(), key=lambda child: child.pid, default=None) if server else None


def _isolated(scratch: Path, *, scripted: bool) -> dict[str, str]:
    """A cache that shares programs and models with yours, but no running Ollama."""
    own, cache = settings.load(), scratch / "cache"
    folders.prepare_folders(own)
    (works_in := cache / "ollama-home").mkdir(parents=True)
    postgres.provide(own.cache)
    environment = {k: v for k, v in os.environ.items() if not k.startswith("OOGWAY_")} | {
        "OOGWAY_CACHE": str(cache),
        "OLLAMA_HOST": f"{LOOPBACK}:{free_port()}",
        "OLLAMA_NOPRUNE": "1",
    }
    for name in (postgres.PROGRAM, "ollama"):
        if conda.is_provided(own.cache, name):
            (cache / name).symlink_to(own.cache / name)
    if not scripted:
        (shared := own.cache / "ollama-home" / "models").mkdir(parents=True, exist_ok=True)
        (works_in / "models").symlink_to(shared)
        embedder = own.embed_model or models.name_in_use(own, "embed")
        names = {"EMBED_MODEL": embedder, "CHAT_MODEL": embedder, "DISTIL_MODEL": "none"}
        return environment | {f"OOGWAY_{name}": value for name, value in names.items()}
    # Oogway runs `ollama serve` in this folder, which so becomes `python serve`.
    (works_in / "serve").write_text("from tests.support.ollama_program import main; main()")
    (program := scratch / "ollama").write_text(
        f'#!/bin/sh\nPYTHONPATH={shlex.quote(str(_ROOT))} exec {shlex.quote(sys.executable)} "$@"'
    )
    program.chmod(0o755)
    return environment | {"PATH": f"{scratch}{os.pathsep}{os.environ['PATH']}"}
