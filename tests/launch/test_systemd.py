"""`oogway service`, with a `systemctl` that only records, so that no real unit is touched."""

import os
import re
import shlex
import stat
import subprocess

import pytest

from oogway.launch.folders import choices_of
from oogway.launch.settings import Settings
from tests.support.command import Oogway

PASSWORD = "a \"b\" 'c' $HOME `d` 100% \\n #e"


@pytest.fixture
def oogway(home, tmp_path):
    command = Oogway(home / "100% $x [1]", admin_password=PASSWORD)
    command.environment |= {"XDG_CONFIG_HOME": str(tmp_path), "PATH": str(tmp_path)}
    return command


def systemctl(folder, ending=""):
    """Gives the file with its calls."""
    (folder / "systemctl").write_text(f'#!/bin/sh\necho "$2" >> "$0.calls"\n{ending}')
    (folder / "systemctl").chmod(0o755)
    return folder / "systemctl.calls"


def test_the_unit_starts_with_the_settings_shows_no_secret_and_can_be_removed(
    oogway, tmp_path, ollama
):
    calls, unit = systemctl(tmp_path), tmp_path / "systemd" / "user" / "oogway.service"
    oogway.environment["OLLAMA_HOST"] = ollama.url
    output = oogway.run("service", "install")
    assert calls.read_text().split() == ["daemon-reload", "enable", "restart"]
    fields = dict(re.findall(r"^(\w+)=(.*)", unit.read_text(), re.MULTILINE))
    *program, command = shlex.split(fields["ExecStart"].removeprefix(":").replace("%%", "%"))
    assert command == "up"
    assert subprocess.check_output([*program, "--version"], cwd="/").startswith(b"oogway ")
    assert fields["EnvironmentFile"].endswith("/100%% $x [[]1]/service.env")
    assert "#e" not in unit.read_text() + output

    carried = oogway.home / "service.env"
    assert stat.S_IMODE(carried.stat().st_mode) == 0o600
    # Between double quotes, systemd reads that file as a shell does.
    script = '. "$0"; printf "%s|" "$OOGWAY_ADMIN_PASSWORD" "$OOGWAY_HOME" "$OOGWAY_OLLAMA_URL"'
    read = subprocess.check_output(["/bin/sh", "-c", script, carried], env={})
    assert os.fsdecode(read) == f"{PASSWORD}|{oogway.home}|{ollama.url}|"

    oogway.run("service", "uninstall")
    assert calls.read_text().split()[3:] == ["disable", "daemon-reload"]
    assert not (unit.exists() or carried.exists())


def test_without_systemd_it_says_so_and_with_ones_own_open_webui_it_serves(oogway, tmp_path):
    assert "has no systemd" in oogway.run("service", "install", expect=1)
    systemctl(tmp_path, "echo 'Failed to connect to bus' >&2; exit 1")
    oogway.home.mkdir(exist_ok=True)
    choices_of(Settings(home=oogway.home)).update(
        own_webui="http://localhost:3000", service=("172.17.0.1", 8765)
    )
    output = oogway.run("service", "install")
    assert "`oogway serve --host 172.17.0.1`" in output
    assert re.search("NOT started.*Failed to connect to bus", output)
