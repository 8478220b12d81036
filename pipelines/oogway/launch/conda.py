"""Programs from conda-forge, fetched into the cache. Conda itself is not needed."""

import asyncio
import os
import shutil
from pathlib import Path

import rattler

from oogway.domain.errors import SetupError
from oogway.launch import terminal
from oogway.launch.folders import locked


def has_cuda() -> bool:
    found = rattler.VirtualPackage.detect()
    return any(package.into_generic().name.normalized == "__cuda" for package in found)


def is_provided(cache: Path, name: str) -> bool:
    return (cache / name / ".complete").exists()


def provide(cache: Path, name: str, specs: list[str]) -> Path:
    """Returns the folder of executables. Once it is complete, no network is used."""
    prefix = cache / name
    with locked(cache / f"{name}.fetch"):
        if not is_provided(cache, name):
            shutil.rmtree(prefix, ignore_errors=True)
            terminal.say(f"Fetching {name} from conda-forge")
            # Under root, another user runs PostgreSQL from here.
            umask = os.umask(0o022)
            try:
                asyncio.run(_install(cache, prefix, specs))
            except Exception as error:  # rattler's errors share no base class
                reason = str(error).strip().partition("\n")[0]
                raise SetupError(
                    f"Could not fetch {name} from conda-forge: {reason}. "
                    "Check the network and the free disk space, then try again."
                ) from error
            finally:
                os.umask(umask)
            (prefix / ".complete").touch()
    return prefix / "bin"


async def _install(cache: Path, prefix: Path, specs: list[str]) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        specs,
        gateway=rattler.Gateway(cache_dir=cache / "conda" / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(
        records,
        target_prefix=prefix,
        cache_dir=cache / "conda" / "packages",
        show_progress=terminal.err.is_terminal,
    )
