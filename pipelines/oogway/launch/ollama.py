"""The Ollama server: one that already runs, or else a private one."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from oogway.inference.ollama import Ollama
from oogway.launch import conda
from oogway.launch.folders import log_file
from oogway.launch.processes import LOOPBACK, Part, Server, free_port
from oogway.launch.settings import Settings

_USUAL_PORT = 11434
_PRIVATE_PORT = 11435
_HOME = "ollama-home"


def server(settings: Settings) -> Server:
    # One for each cache, since two on one folder of models would prune each other's downloads.
    return Server("Ollama", settings.cache, settings.cache / _HOME, log_file(settings, "ollama"))


def part(settings: Settings) -> Part:
    private = server(settings)
    return Part(private, lambda: _start(settings, private, private.port))


def existing_url(settings: Settings) -> str | None:
    """The Ollama that the settings name, else one that runs where Ollama's own tools look."""
    if settings.ollama_url:
        return settings.ollama_url
    host = os.environ.get("OLLAMA_HOST", "").rstrip("/").replace("0.0.0.0", LOOPBACK) or LOOPBACK
    host = LOOPBACK + host if host.startswith(":") else host
    if "://" not in host:
        host = f"http://{host}" if re.search(r":\d+$", host) else f"http://{host}:{_USUAL_PORT}"
    with Ollama(host) as client:
        return host if client.is_up() else None


@contextmanager
def running(settings: Settings) -> Iterator[Ollama]:
    if url := existing_url(settings):
        with Ollama(url) as client:
            yield client
        return
    private = server(settings)
    with (
        private.in_use(lambda: _start(settings, private, free_port(private.port or _PRIVATE_PORT))),
        Ollama(f"http://{LOOPBACK}:{private.port}") as client,
    ):
        private.wait_until(client.is_up, 120)
        yield client


def _start(settings: Settings, private: Server, port: int) -> None:
    program = shutil.which("ollama")
    if program is None:
        build = "cuda*" if conda.has_cuda() else "cpu*" if sys.platform == "linux" else "*"
        program = str(conda.provide(settings.cache, "ollama", [f"ollama * {build}"]) / "ollama")
    home = settings.cache / _HOME
    home.mkdir(exist_ok=True)
    environment = os.environ | {
        "HOME": str(home),
        "OLLAMA_HOST": f"{LOOPBACK}:{port}",
        "OLLAMA_MODELS": str(home / "models"),
        "OLLAMA_NO_CLOUD": "1",
        # Either would write prompts to the disk.
        "OLLAMA_DEBUG": "0",
        "OLLAMA_DEBUG_LOG_REQUESTS": "0",
    }
    private.spawn([program, "serve"], port, env=environment)
