"""What can be shown of the containers without an engine."""

import json
import os
import shutil
import signal
import stat
import subprocess
import sys
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from oogway.launch import conda, service_process
from oogway.launch.folders import choices_of, prepare_folders
from oogway.launch.processes import LOOPBACK, free_port
from oogway.launch.settings import Settings
from oogway.transfer import nightly_backups
from tests.support.command import CACHE, Oogway
from tests.support.tools import ROOT, eventually


def services(folder, dot_env="", files=("compose.yaml",)):
    """As `docker-compose config` has checked and completed them."""
    (folder / ".env").write_text(dot_env)
    program = conda.provide(CACHE, "docker-compose", ["docker-compose 5.*"]) / "docker-compose"
    options = [f"--file={shutil.copy(ROOT / file, folder)}" for file in files]
    command = [program, *options, "config", "--format=json"]
    done = subprocess.run(command, capture_output=True, text=True, env={"PATH": os.defpath})
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)["services"]


class Containers:
    """Runs their commands here, with a folder for each volume."""

    def __init__(self, folder, dot_env=""):
        self.folder, self.services = folder, services(folder, dot_env)

    def here(self, name, text):
        for volume in self.services[name]["volumes"]:
            (self.folder / volume["source"]).mkdir(exist_ok=True)
            text = text.replace(volume["target"], str(self.folder / volume["source"]))
        return text

    def run(self, name, *command):
        oogway = Oogway(self.here(name, "/var/lib/oogway"))
        oogway.environment |= self.services[name]["environment"]
        return oogway.run(*(self.here(name, w) for w in command or self.services[name]["command"]))

    def database_password(self):
        """As PostgreSQL is given it."""
        named = self.services["postgres"]["environment"]["POSTGRES_PASSWORD_FILE"]
        file = Path(self.here("postgres", named))
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        return file.read_text()

    def admin_password(self):
        """As Open WebUI's start script is given it."""
        (self.folder / "start.sh").write_text('printf %s "$WEBUI_ADMIN_PASSWORD"')
        words = self.services["open-webui"]["command"]
        command = [self.here("open-webui", word.replace("$$", "$")) for word in words]
        return subprocess.check_output(command, cwd=self.folder, text=True)


@pytest.mark.parametrize("gpu", [False, True])
def test_whatever_stays_up_is_checked_keeps_its_data_and_stays_on_this_machine(tmp_path, gpu):
    found = services(tmp_path, files=["compose.yaml", *["compose.gpu.yaml"] * gpu])
    staying = {name: service for name, service in found.items() if "restart" in service}
    assert set(staying) == {"postgres", "ollama", "oogway", "open-webui"}
    for name, service in staying.items():
        assert service["healthcheck"]["test"]
        # Released stacks have their data under these names.
        assert service["volumes"][0]["source"] == name
        assert {port["host_ip"] for port in service.get("ports", [])} <= {"127.0.0.1"}
    assert ("nvidia" in str(found["ollama"])) == gpu


def test_passwords_are_made_once_and_the_admins_can_be_learnt(tmp_path):
    containers, made = Containers(tmp_path), set()
    for _ in range(2):
        containers.run("secrets")
        made.add((containers.database_password(), containers.admin_password()))
    ((for_database, for_admin),) = made
    assert len(for_database) > len(for_admin) > 15
    assert f"Password: {for_admin}\n" in containers.run("oogway", "container", "login")


def test_the_passwords_of_an_earlier_dot_env_still_open_its_database(tmp_path, database_url):
    server = conninfo_to_dict(database_url)
    dot_env = f"OOGWAY_DATABASE_PASSWORD={server.pop('password')}\nOOGWAY_ADMIN_PASSWORD=my own"
    containers = Containers(tmp_path, dot_env)
    containers.run("secrets")
    assert containers.admin_password() == "my own"
    url = containers.services["oogway"]["environment"]["OOGWAY_DATABASE_URL"]
    with psycopg.connect(make_conninfo(containers.here("oogway", url), **server)) as connection:
        assert connection.pgconn.used_password
        assert connection.info.password == containers.database_password()


def test_the_service_backs_up_into_its_volume_though_the_database_is_not_its_own(
    tmp_path, api, database_url, ollama, monkeypatch
):
    api.say("I row.")
    home = Containers(tmp_path).here("oogway", "/var/lib/oogway")
    assert home == str(tmp_path / "oogway")
    given = {"cache": CACHE, "database_url": database_url, "ollama_url": ollama.url}
    prepare_folders(settings := Settings(home=home, **given))
    choices_of(settings).update(service=(LOOPBACK, free_port()))

    def until_it_has():
        eventually(lambda: list(settings.home.glob("backups/nightly/*.zip")))

    monkeypatch.setattr(nightly_backups, "_BETWEEN_LOOKS", timedelta(0))
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(read=until_it_has))
    service_process._serve(settings)
    assert "Last nightly backup: 20" in Oogway(home, **given).run("status", expect=1)
