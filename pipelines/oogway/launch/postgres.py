"""The private PostgreSQL: on loopback, behind a password, with its data in the home folder."""

import os
import pwd
import secrets
import shutil
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
from psycopg import pq

from oogway.domain.errors import SetupError
from oogway.launch import conda
from oogway.launch.folders import log_file
from oogway.launch.processes import LOOPBACK, Server, Supervised, free_port, last_lines
from oogway.launch.settings import Settings, is_root

# A data folder opens only with the major version that made it.
PROGRAM = "postgresql-18"
_SPECS = ["postgresql 18.*", "pgvector 0.8.*"]
# It lies among the data, so that a copy of them can always be opened.
_PASSWORD_FILE = "oogway.password"
_OPTIONS = (
    f"listen_addresses={LOOPBACK}",
    "unix_socket_directories=",
    "shared_buffers=256MB",
    # A failed statement would bring the owner's words into the log.
    "log_min_error_statement=panic",
    "log_error_verbosity=terse",
)


def server(settings: Settings) -> Server:
    # SIGINT is PostgreSQL's clean shutdown that does not wait for clients.
    log = log_file(settings, "postgres")
    return Server("PostgreSQL", settings.home, data_folder(settings), log, signal.SIGINT)


def part(settings: Settings) -> Supervised:
    postgres = server(settings)
    return Supervised(postgres, lambda: _start(settings, postgres, postgres.port))


def provide(cache: Path) -> Path:
    return conda.provide(cache, PROGRAM, _SPECS)


def data_folder(settings: Settings) -> Path:
    return settings.home / "postgres"


@contextmanager
def running(settings: Settings) -> Iterator[str]:
    """Run it, unless the settings name a database. Gives the memory database's URL."""
    if settings.database_url:
        yield settings.database_url
        return
    postgres, data = server(settings), data_folder(settings)
    with postgres.in_use(lambda: _start(settings, postgres, free_port(postgres.port))):
        password = (data / _PASSWORD_FILE).read_text()
        url = f"postgresql://oogway:{password}@{LOOPBACK}:{postgres.port}/oogway"
        postgres.wait_until(lambda: pq.PGconn.ping(url.encode()) == pq.Ping.OK, 120)
        yield url


def _start(settings: Settings, postgres: Server, port: int) -> None:
    programs, data = provide(settings.cache), data_folder(settings)
    account = _account(data)
    _check_reach(account, {"OOGWAY_HOME": settings.home, "OOGWAY_CACHE": programs})
    if not data.exists():
        _create(programs, data, account)
    elif "user" in account and data.stat().st_uid == 0:
        # As after root has copied the folder back from a backup.
        for path in (data, *data.rglob("*")):
            os.chown(path, account["user"], account["group"])
    data.chmod(0o700)
    _drop_stale_lock(data)
    options = [word for option in (*_OPTIONS, f"port={port}") for word in ("-c", option)]
    del account["cwd"]
    postgres.spawn([str(programs / "postgres"), "-D", str(data), *options], port, **account)


def _drop_stale_lock(data: Path) -> None:
    """Delete a lock that a power cut left. Any process with its id would pass for the server."""
    lock = data / "postmaster.pid"
    with suppress(OSError, ValueError, psutil.Error):
        if Path(psutil.Process(int(lock.read_text().partition("\n")[0])).cwd()) == data.resolve():
            return
    lock.unlink(missing_ok=True)


def _account(data: Path) -> dict[str, Any]:
    """Options that make a subprocess run as the user who may run PostgreSQL."""
    options: dict[str, Any] = {"cwd": "/", "env": {"LC_ALL": "C", "PATH": os.defpath}}
    if not is_root():
        return options
    if data.exists() and (found := data.stat()).st_uid:
        return options | {"user": found.st_uid, "group": found.st_gid, "extra_groups": []}
    for name in ("oogway", "postgres", "nobody"):
        with suppress(KeyError):
            user = pwd.getpwnam(name)
            return options | {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}
    raise SetupError("PostgreSQL will not run as root. Add a user: useradd --system oogway")


def _check_reach(account: dict[str, Any], folders: dict[str, Path]) -> None:
    for setting, folder in folders.items():
        if subprocess.call(["test", "-x", folder], **account) != 0:
            raise SetupError(
                f"PostgreSQL will not run as root, and its own user cannot reach {folder}. Set "
                f"{setting} to a folder outside any private one, or run Oogway as a normal user."
            )


def _create(programs: Path, data: Path, account: dict[str, Any]) -> None:
    """Make the data folder, under another name first, so that none is ever half made."""
    draft = data.with_suffix(".draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700)
    if "user" in account:
        os.chown(draft, account["user"], account["group"])
    password = secrets.token_hex(24)
    unicode = ["--encoding=UTF8", "--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
    _run([programs / "initdb", "-D", draft, "-U", "postgres", *unicode], "", account)
    _run(
        [programs / "postgres", "--single", "-D", draft, "-c", "exit_on_error=on", "template1"],
        "CREATE EXTENSION vector\n"
        f"CREATE ROLE oogway LOGIN CREATEDB PASSWORD '{password}'\n"
        "CREATE DATABASE oogway OWNER oogway\n",
        account,
    )
    (draft / "pg_hba.conf").write_text(f"host all oogway {LOOPBACK}/32 scram-sha-256\n")
    (draft / _PASSWORD_FILE).touch(mode=0o600)
    (draft / _PASSWORD_FILE).write_text(password)
    if "user" in account:
        os.chown(draft / _PASSWORD_FILE, account["user"], account["group"])
    draft.rename(data)


def _run(command: list[str | Path], script: str, account: dict[str, Any]) -> None:
    done = subprocess.run(command, input=script, capture_output=True, text=True, **account)
    if done.returncode != 0:
        raise SetupError(f"Could not create the database:\n{last_lines(done.stderr)}")
