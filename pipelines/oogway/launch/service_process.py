"""The service with its worker, in a process of its own, so that it can be started again.

It takes its settings on standard input, where no other user can see them. That pipe also ties it
to the command that started it: when the command is killed, this process stops what was left.
"""

import json
import platform
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace

from oogway import __version__
from oogway.chat.runtime import Runtime
from oogway.domain.errors import OogwayError, SetupError, UnavailableError
from oogway.launch import folders, models, postgres, stack, webui
from oogway.launch.folders import RUN, choices_of, log_file, open_lock, secrets_of, try_lock
from oogway.launch.processes import Server, Supervised, answers
from oogway.launch.settings import Settings
from oogway.store import snapshots


def server(settings: Settings) -> Server:
    return Server("The service", settings.home, settings.home / RUN, log_file(settings, "service"))


class Service:
    """The service's process, as the command that runs it sees it."""

    def __init__(self, settings: Settings, runtime: Runtime) -> None:
        self.url = stack.url_of(*stack.service_address(settings))
        self.token = stack.token_of(settings)
        # The command's own runtime, on the same database and models.
        self.runtime = runtime
        self.part = Supervised(server(settings), self._start)
        self._settings = settings
        self._child: subprocess.Popen[bytes] | None = None

    def wait_until_ready(self) -> None:
        self.part.server.wait_until(lambda: answers(f"{self.url}/health"), 300)

    def follow_token(self) -> bool:
        """Start anew if the token was rotated, and say whether it was."""
        kept = secrets_of(self._settings).read().get("token", self.token)
        if self._settings.token or kept == self.token:
            return False
        self.token = kept
        self.part.server.stop()
        # Should this fail, the supervisor tries again, and the plugin still needs the token.
        with suppress(OogwayError, OSError):
            self.part.server.start_if_down(self._start)
        return True

    def _start(self) -> None:
        # -P keeps the folder that it works in from lending it modules.
        command = [sys.executable, "-P", "-m", __spec__.name, str(self._settings.home)]
        port = stack.service_address(self._settings)[1]
        self._child = self.part.server.spawn(command, port, stdin=subprocess.PIPE, bufsize=0)
        # Given addresses, it starts and holds no server of its own.
        found = {
            "database_url": self.runtime.database.read_only.url,
            "ollama_url": self.runtime.ollama.url,
        }
        order = {"settings": self._settings.model_dump(mode="json") | found}
        assert self._child.stdin
        self._child.stdin.write(json.dumps(order).encode() + b"\n")


@contextmanager
def running(settings: Settings, host: str, port: int, *, fetch: bool = True) -> Iterator[Service]:
    """Run the service. Without Ollama or a model it starts too, and recalls by words."""
    with ExitStack() as parts:
        if not try_lock(parts.enter_context(open_lock(settings.home / stack.SERVICE_LOCK))):
            url = stack.url_of(*stack.service_address(settings))
            raise SetupError(f"Oogway already runs at {url}.")
        server(settings).stop()
        # A port that is taken should fail now, and not after minutes of downloads.
        stack.listening(host, port).close()
        choices_of(settings).update(
            service=(host, port),
            public_url=settings.public_url,
            token_is_set=bool(settings.token),
            set_models=settings.model_dump(include={"chat_model", "embed_model"}),
        )
        service = Service(settings, parts.enter_context(stack.runtime(settings, fetch=fetch)))
        _record_baseline(service.runtime)
        parts.enter_context(service.part.server.in_use(service.part.start))
        service.wait_until_ready()
        yield service


def _record_baseline(runtime: Runtime) -> None:
    names = {"chat": runtime.chat_model, "embed": runtime.embedder.model}
    versions: dict[str, object] = {"oogway": __version__, "python": platform.python_version()}
    try:
        versions["ollama"] = runtime.ollama.version()
        digests = {model.name: model.digest for model in runtime.ollama.installed()}
    except UnavailableError:
        digests = {}
    used: dict[str, object] = {k: {"name": v, "digest": digests.get(v)} for k, v in names.items()}
    with runtime.database.transaction() as connection:
        snapshots.record_baseline(connection, used, versions)


def _serve(settings: Settings) -> None:
    """Run the service until standard input ends."""
    # The web framework takes a third of every other command's start.
    from oogway.service.app import serving

    with ExitStack() as parts:
        runtime = parts.enter_context(stack.runtime(settings, fetch=False))
        runtime = replace(
            runtime,
            observatory=stack.observatory(settings, runtime.database),
            backups=stack.nightly_backups(settings, runtime.database),
        )
        runtime.monitor.add(lambda: [stack.disk_problem(settings)])
        listener = parts.enter_context(stack.listening(*stack.service_address(settings)))
        parts.enter_context(serving(runtime, stack.token_of(settings), listener))
        # Being told to stop a second time must not take the parts from the requests under way.
        parts.callback(signal.signal, signal.SIGTERM, signal.SIG_IGN)
        sys.stdin.read()


def _main() -> None:
    order = json.loads(sys.stdin.readline() or sys.exit())
    settings = Settings(**order["settings"])
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        folders.start_logging(settings)
        _serve(settings)
    except KeyboardInterrupt:
        pass
    except (OogwayError, OSError) as error:
        sys.exit(str(error))
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        # While the command lives, it holds those that it uses, and this does nothing.
        for server_of in (webui.server, models.ollama_server, postgres.server):
            with suppress(OogwayError, OSError):
                server_of(settings).stop_if_unused()


if __name__ == "__main__":
    _main()
