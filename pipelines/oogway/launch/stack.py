"""The running parts put together for a command: the database alone, or with the models."""

import shutil
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from oogway.chat.runtime import Runtime
from oogway.domain.errors import SetupError, UnavailableError
from oogway.inference.embedder import Embedder
from oogway.inference.ollama import Ollama
from oogway.launch import models, postgres, terminal
from oogway.launch.folders import RUN, choices_of, open_lock, prepare_folders, secrets_of, try_lock
from oogway.launch.processes import LOOPBACK, listen
from oogway.launch.settings import Settings
from oogway.observatory.observatory import Observatory
from oogway.store import owners
from oogway.store.database import Database
from oogway.transfer.nightly_backups import NightlyBackups

SERVICE_PORT = 8765
_LEAST_FREE_BYTES = 10**9
SERVICE_LOCK = f"{RUN}/service.running"


@contextmanager
def database(settings: Settings) -> Iterator[Database]:
    with postgres.running(settings) as url, Database(url) as opened:
        yield opened


@contextmanager
def runtime(settings: Settings, *, fetch: bool = True) -> Iterator[Runtime]:
    """The database and the models, without a service or a worker."""
    with database(settings) as opened, models.running_ollama(settings) as client:
        if fetch:
            _provide_models(settings, client)
        embedder = Embedder(client, models.name_in_use(settings, "embed"))
        chat_model = models.name_in_use(settings, "chat")
        yield Runtime(opened, client, embedder, chat_model, models.for_distilling(settings))


def apart(settings: Settings, home: Path) -> Settings:
    """Settings for a private store in another folder, with the same Ollama and models."""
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
    return kept.get_or_make("token", owners.new_token)


def service_address(settings: Settings) -> tuple[str, int]:
    """Where the service listens, or last did."""
    host, port = choices_of(settings).read().get("service", (LOOPBACK, SERVICE_PORT))
    return host, port


def url_of(host: str, port: int) -> str:
    host = LOOPBACK if host in ("0.0.0.0", "::") else host
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_serving(settings: Settings) -> bool:
    with open_lock(settings.home / SERVICE_LOCK) as lock:
        return not try_lock(lock)


def as_served(settings: Settings) -> Settings:
    """The settings, with the running service's models in the place of any that are unset."""
    try:
        theirs = choices_of(settings).read().get("set_models", {})
    except SetupError:
        # A damaged file must not stop a command that has no need of it, such as a backup.
        return settings
    unset = {name: model for name, model in theirs.items() if model and not getattr(settings, name)}
    return settings.model_copy(update=unset) if unset and is_serving(settings) else settings


def disk_problem(settings: Settings) -> str | None:
    if (free := shutil.disk_usage(settings.home).free) >= _LEAST_FREE_BYTES:
        return None
    return (
        f"The disk is nearly full. Only {free / 10**6:,.0f} MB are free in {settings.home}, and "
        "nothing can be saved without room. Free some space."
    )


def nightly_backups(settings: Settings, opened: Database) -> NightlyBackups:
    return NightlyBackups(settings.home / "backups", opened)


def observatory(settings: Settings, opened: Database) -> Observatory:
    """The service's observatory, wherever the service listens or last did."""
    url = settings.public_url or choices_of(settings).read().get("public_url")
    url = url or url_of(*service_address(settings))
    return Observatory(opened.read_only, settings.home, url, token_of(settings))


@contextmanager
def observatory_alone(settings: Settings, opened: Database) -> Iterator[Observatory]:
    """An observatory on a port of its own, so that the service can still be started."""
    from oogway.service.app import watching

    with listening(LOOPBACK, 0) as listener:
        url = url_of(*listener.getsockname())
        alone = replace(observatory(settings, opened), url=url, is_embedding=False)
        with watching(alone, listener):
            yield alone


def listening(host: str, port: int) -> socket.socket:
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
