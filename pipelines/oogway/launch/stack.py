"""Puts the parts together: the database alone, or the whole service."""

import platform
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from oogway import __version__
from oogway.chat.runtime import Runtime
from oogway.domain.errors import SetupError, UnavailableError
from oogway.inference.embedder import Embedder
from oogway.inference.ollama import Ollama
from oogway.launch import models, ollama, postgres, terminal
from oogway.launch.files import RUN, choices_of, open_lock, prepare_folders, secrets_of, try_lock
from oogway.launch.processes import LOOPBACK, listen
from oogway.launch.settings import Settings
from oogway.observatory.dome import Observatory
from oogway.store import snapshots, tokens
from oogway.store.database import Database

SERVICE_PORT = 8765
_SERVICE_LOCK = f"{RUN}/service.running"


@dataclass(frozen=True)
class Service:
    url: str
    token: str
    runtime: Runtime


@contextmanager
def database(settings: Settings) -> Iterator[Database]:
    with postgres.running(settings) as url, Database(url) as opened:
        yield opened


@contextmanager
def runtime(settings: Settings, *, fetch: bool = True) -> Iterator[Runtime]:
    """The database and the models, without a service or a worker."""
    with database(settings) as opened, ollama.running(settings) as client:
        if fetch:
            _provide_models(settings, client)
        embedder = Embedder(client, models.name_in_use(settings, "embed"))
        chat_model = models.name_in_use(settings, "chat")
        yield Runtime(opened, client, embedder, chat_model, models.for_distilling(settings))


def apart(settings: Settings, home: Path) -> Settings:
    """For a private store in another folder, with the same Ollama and the same models."""
    others = settings.model_copy(update={"home": home, "database_url": None})
    prepare_folders(others)
    chosen = choices_of(settings).read()
    choices_of(others).update(
        **{name: chosen[name] for name in ("chat", "embed") if name in chosen}
    )
    return others


def token_of(settings: Settings) -> str:
    """A token in the settings replaces the kept one, so that every command agrees on it."""
    kept = secrets_of(settings)
    if settings.token:
        kept.update(token=settings.token)
    return kept.get_or_make("token", tokens.generate)


def service_address(settings: Settings) -> tuple[str, int]:
    """Where the service listens, or last did."""
    host, port = choices_of(settings).read().get("service", (LOOPBACK, SERVICE_PORT))
    return host, port


def url_of(host: str, port: int) -> str:
    host = LOOPBACK if host in ("0.0.0.0", "::") else host
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_serving(settings: Settings) -> bool:
    with open_lock(settings.home / _SERVICE_LOCK) as lock:
        return not try_lock(lock)


@contextmanager
def service(settings: Settings, host: str, port: int, *, fetch: bool = True) -> Iterator[Service]:
    """Run the service. It starts without Ollama or a model too, and then recalls by words."""
    # The web framework takes a third of every other command's start.
    from oogway.service.server import serving

    with ExitStack() as stack:
        if not try_lock(stack.enter_context(open_lock(settings.home / _SERVICE_LOCK))):
            raise SetupError(f"Oogway already runs at {url_of(*service_address(settings))}.")
        # A port that is taken should fail now, and not after minutes of downloads.
        _listen(host, port).close()
        choices_of(settings).update(service=(host, port), public_url=settings.public_url)
        parts = stack.enter_context(runtime(settings, fetch=fetch))
        parts = replace(parts, observatory=observatory(settings, parts.database))
        _record_baseline(parts)
        token = token_of(settings)
        stack.enter_context(serving(parts, token, stack.enter_context(_listen(host, port))))
        yield Service(url_of(host, port), token, parts)


def observatory(settings: Settings, opened: Database) -> Observatory:
    """That of the service, wherever it listens or last did."""
    url = settings.public_url or choices_of(settings).read().get("public_url")
    url = url or url_of(*service_address(settings))
    return Observatory(opened.read_only, settings.home, url, token_of(settings))


@contextmanager
def observatory_alone(settings: Settings, opened: Database) -> Iterator[Observatory]:
    """On a port of its own, so that the service can still be started."""
    from oogway.service.server import watching

    with _listen(LOOPBACK, 0) as listener:
        url = url_of(*listener.getsockname())
        alone = replace(observatory(settings, opened), url=url, is_embedding=False)
        with watching(alone, listener):
            yield alone


def _listen(host: str, port: int) -> socket.socket:
    try:
        return listen(host, port)
    except OSError as error:
        reason = (error.strerror or "").partition(" (")[0]
        raise SetupError(
            f"Cannot listen on {host}:{port}: {reason}. Choose another with --port or --host."
        ) from error


def _provide_models(settings: Settings, client: Ollama) -> None:
    try:
        client.version()
    except UnavailableError as error:
        terminal.warn(f"{error} Until then, recall goes by words.")
        return
    for purpose in ("embed", "chat"):
        try:
            models.provide(settings, client, purpose)
        except (SetupError, UnavailableError) as error:
            terminal.warn(str(error))
    try:
        models.provide_for_distilling(settings, client)
    except (SetupError, UnavailableError) as error:
        terminal.warn(str(error))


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
