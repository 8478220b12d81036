"""The systemd user unit that keeps Oogway running."""

import glob
import os
import re
import subprocess
import sys
from pathlib import Path

from oogway.domain.errors import SetupError
from oogway.launch import models
from oogway.launch.folders import write_private
from oogway.launch.settings import Settings

NAME = "oogway.service"
# A service gets nothing from the shell. These decide what Oogway finds, and how it fetches.
_CARRIED = re.compile(
    r"(OOGWAY|OLLAMA|HF|SSL_CERT|UV)_\w+|PATH|XDG_CACHE_HOME|(?i:(https?|all|no)_proxy)"
)
_UNIT = """\
# Written by `oogway service install`. To add to it: systemctl --user edit oogway
[Unit]
Description=Oogway, autobiographical memory for a local model

[Service]
# The colon keeps a $ from being read as a variable.
ExecStart=:{command}
EnvironmentFile={environment}
Restart=on-failure
RestartSec=30
# Only Oogway gets SIGTERM. It stops its parts in order, and gives each 20 seconds.
KillMode=mixed
TimeoutStopSec=120
# Its status when it is stopped while it starts.
SuccessExitStatus=130
# Oogway itself restarts a part that was killed for want of memory.
OOMPolicy=continue
# Standard output has the admin's password. Warnings and errors go to standard error.
StandardOutput=null
StandardError=journal
SyslogIdentifier=oogway

[Install]
WantedBy=default.target
"""


class RefusedError(SetupError):
    """systemctl ended with an error, which is the message."""


def unit_file() -> Path:
    config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    return config / "systemd" / "user" / NAME


def environment_file(settings: Settings) -> Path:
    """The unit's variables. They may hold secrets, and people publish their ~/.config."""
    return settings.home / "service.env"


def write(settings: Settings, arguments: list[str]) -> list[str]:
    """Write the unit. Returns the names of the variables that it carried over."""
    unit = _UNIT.format(
        command=" ".join(map(_word, [*_program(), *arguments])),
        # This one is a pattern, and takes no quotes.
        environment=glob.escape(str(environment_file(settings))).replace("%", "%%"),
    )
    variables = _variables(settings)
    lines = [f"{name}={_quoted(value)}\n" for name, value in variables.items()]
    write_private(environment_file(settings), "".join(lines))
    unit_file().parent.mkdir(parents=True, exist_ok=True)
    unit_file().write_text(unit, encoding="utf-8")
    return list(variables)


def control(*arguments: str) -> None:
    done = subprocess.run(["systemctl", "--user", *arguments], capture_output=True, text=True)
    if done.returncode != 0:
        raise RefusedError(" ".join((done.stderr or done.stdout).split()))


def is_active() -> bool:
    try:
        control("is-active", NAME)
    except RefusedError:
        return False
    return True


def _program() -> list[str]:
    # In a checkout it is `run`, which brings the packages up to date after a pull.
    launcher = Path(sys.prefix).with_name("run")
    is_checkout = Path(sys.prefix).name == ".venv" and launcher.with_name("pipelines").is_dir()
    if re.search(r"""["'\\]""", sys.executable):
        raise SetupError(
            f"systemd runs no program whose path has a quote or a backslash, as {sys.executable} "
            "has. Move Oogway to another folder."
        )
    return [sys.executable, str(launcher if is_checkout else Path(sys.argv[0]).absolute())]


def _variables(settings: Settings) -> dict[str, str]:
    """What is in settings.env is left there, so that a later edit of it counts."""
    carried = {name: value for name, value in os.environ.items() if _CARRIED.fullmatch(name)}
    carried["OOGWAY_HOME"] = str(settings.home)
    if "OOGWAY_CACHE" in carried:
        carried["OOGWAY_CACHE"] = str(settings.cache)
    # At boot the owner's Ollama may come later, and Oogway would fetch one of its own.
    if not settings.ollama_url and (found := models.existing_ollama_url(settings)):
        carried["OOGWAY_OLLAMA_URL"] = found
    return {name: value for name, value in sorted(carried.items()) if value}


def _word(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text).replace("%", "%%") + '"'


def _quoted(value: str) -> str:
    return '"' + re.sub(r'["\\$`]', r"\\\g<0>", value) + '"'
