"""`oogway service`: running in the background, from login or from boot."""

import os
import pwd
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from oogway.cli.common import load_settings
from oogway.cli.running import Port
from oogway.domain.errors import InvalidInputError, SetupError
from oogway.launch import stack, systemd, terminal
from oogway.launch.files import choices_of

app = typer.Typer(no_args_is_help=True, help="Let systemd keep Oogway running.")


@app.command()
def install(
    serve: Annotated[
        bool | None,
        typer.Option(
            "--serve/--up",
            help="The command to run. Default: serve if you have run `oogway install`, else up.",
        ),
    ] = None,
    port: Port = None,
    host: Annotated[
        str | None, typer.Option(help="For serve: where to listen. Default: the last used.")
    ] = None,
) -> None:
    """Write a systemd user unit with the settings in force, and start it."""
    _require_systemd("Start Oogway with `oogway up`, by hand or from your desktop's autostart.")
    settings = load_settings(as_served=False)
    if serve is None:
        serve = bool(host or choices_of(settings).read().get("own_webui"))
    if host and not serve:
        raise InvalidInputError("`oogway up` listens on 127.0.0.1 only. Use --host with --serve.")
    command = ["serve", "--host", host or stack.service_address(settings)[0]] if serve else ["up"]
    command += ["--port", str(port)] if port else []
    carried = systemd.write(settings, command)
    terminal.out.print(f"Wrote {systemd.unit_file()}, which runs `oogway {' '.join(command)}`.")
    terminal.out.print(f"{systemd.environment_file(settings)} has {', '.join(carried)}.")
    try:
        systemd.control("daemon-reload")
    except systemd.RefusedError as error:
        terminal.warn(
            f"It is NOT started, since no systemd answers for your user ({error}). Log in as "
            "this user, without sudo or su, and run this again. Where systemd does not run, as "
            "in a container, start Oogway by hand."
        )
        return
    _start(runs_by_hand=stack.is_serving(settings) and not systemd.is_active())
    if not serve:
        terminal.out.print("Once it is up, `oogway up` prints the address and the login.")
    user = pwd.getpwuid(os.getuid()).pw_name
    if not Path("/var/lib/systemd/linger", user).exists():
        terminal.out.print(
            "It runs while you are logged in. To have it run from boot, and at night:\n"
            f"  loginctl enable-linger {user}"
        )


@app.command()
def uninstall() -> None:
    """Stop it, and remove the unit. The memory stays."""
    settings, unit = load_settings(), systemd.unit_file()
    if not unit.exists():
        terminal.out.print(f"There is no {unit}, so nothing was removed.")
        return
    _require_systemd(f"Delete {unit} by hand.")
    try:
        systemd.control("disable", "--now", systemd.NAME)
    except systemd.RefusedError as error:
        terminal.warn(f"systemd did not stop it ({error}). If it runs, it will until a reboot.")
    for file in (unit.parent / "default.target.wants" / unit.name, unit):
        file.unlink(missing_ok=True)
    systemd.environment_file(settings).unlink(missing_ok=True)
    with suppress(systemd.RefusedError):  # said above
        systemd.control("daemon-reload")
    terminal.out.print(f"Removed {unit}. The memory stays in {settings.home}.")


def _require_systemd(remedy: str) -> None:
    if not shutil.which("systemctl"):
        raise SetupError(f"This machine has no systemd. {remedy}")


def _start(*, runs_by_hand: bool) -> None:
    try:
        systemd.control("enable", systemd.NAME)
        if not runs_by_hand:
            systemd.control("restart", systemd.NAME)
    except systemd.RefusedError as error:
        raise SetupError(
            f"systemd did not start it: {error} See `systemctl --user status oogway`."
        ) from error
    if runs_by_hand:
        terminal.warn("Oogway runs already. Stop it, then run `systemctl --user start oogway`.")
    else:
        terminal.out.print("It is starting. `journalctl --user -fu oogway` shows how it goes.")
