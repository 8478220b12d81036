"""Parts that die, Oogway's own death, and what lies on its disk."""

import json
import os
import signal
import stat
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from oogway.launch import folders, postgres, service_process
from oogway.launch.processes import Server, answers, free_port
from oogway.launch.settings import Settings
from tests.support.api import Api
from tests.support.command import CACHE, Oogway, still_alive
from tests.support.tools import eventually


@pytest.fixture
def settings(home):
    made = Settings(home=home, cache=CACHE, database_url=None)
    folders.prepare_folders(made)
    return made


def test_dead_parts_come_back_and_a_killed_oogway_leaves_nothing_running(settings, ollama):
    oogway, port = Oogway(settings.home, ollama_url=ollama.url), free_port()
    api = Api(f"http://127.0.0.1:{port}")
    servers = [module.server(settings) for module in (service_process, postgres)]
    with oogway.running("serve", "--port", port) as running:
        api.say("I row.")
        assert "already runs" in oogway.run("serve", expect=1)
        for server in servers:
            (old := server.process()).kill()
            eventually(lambda s=server, old=old: s.process() not in (None, old), seconds=120)
            eventually(lambda: answers(f"{api.url}/health"), seconds=120)
            assert api.found("row") == ["I row."]
            assert f"{server.title} has stopped, and is being started again" in running.output
        family = running.family()
        running.stop(signal.SIGKILL)
    eventually(lambda: not still_alive(family), seconds=120)

    # Both at once, so that neither can clear up after the other.
    with oogway.running("serve") as running:
        family = running.family()
        (service := servers[0].process()).suspend()
        running.stop(signal.SIGKILL)
        service.kill()
    assert still_alive(family)
    assert "ada" in oogway.run("owners")
    assert still_alive(family) == []


def test_a_service_that_is_told_twice_to_stop_still_answers_what_it_was_asked(settings, ollama):
    """Its `serve` is killed, and the next one then ends what is left over."""
    oogway, port = Oogway(settings.home, ollama_url=ollama.url), free_port()
    api = Api(f"http://127.0.0.1:{port}")
    asked, may_answer = threading.Event(), threading.Event()

    def hold(text):
        if "Do I row" in text:
            asked.set()
            may_answer.wait(60)

    with oogway.running("serve", "--port", port) as running, ThreadPoolExecutor(1) as thread:
        api.say("I row.")
        api.embedded()
        ollama.refusal = hold
        given = thread.submit(api.given, "Do I row?")
        assert asked.wait(60)
        family, service = running.family(), service_process.server(settings).process()
        running.stop(signal.SIGKILL)
        eventually(lambda: not answers(f"{api.url}/health"))
        service.terminate()
        # Time enough for the signal to do harm.
        time.sleep(1)
        may_answer.set()
        assert given.result() == ["I row."]
    eventually(lambda: not still_alive(family), seconds=120)


def test_the_children_of_a_dead_server_are_ended_and_strangers_are_not(settings):
    server = Server("It", settings.home, settings.home, folders.log_file(settings, "it"))
    sleeper = [sys.executable, "-c", "import subprocess; subprocess.run(['sleep', '600'])"]
    with subprocess.Popen(["sleep", "600"], cwd=settings.home) as stranger:
        try:
            with server.in_use(lambda: server.spawn(sleeper, 0)):
                children = eventually(server.process().children)
                server.process().kill()
                eventually(lambda: not server.is_running())
                server.start_if_down(lambda: server.spawn(sleeper, 0))
                assert still_alive(children) == []
            assert stranger.poll() is None
        finally:
            stranger.kill()


def test_postgresql_starts_although_its_old_process_id_now_belongs_to_another(settings):
    with postgres.running(settings):
        running = postgres.server(settings).process()
        user, lock = running.uids().real, postgres.data_folder(settings) / "postmaster.pid"
        rest = lock.read_text().partition("\n")[2]
    with subprocess.Popen(["sleep", "600"], user=user) as other:
        try:
            lock.write_text(f"{other.pid}\n{rest}")
            os.chown(lock, user, -1)
            with postgres.running(settings):
                assert psutil.pid_exists(other.pid)
        finally:
            other.kill()


def test_a_rotated_token_takes_over_while_the_service_runs(oogway, home):
    oogway.set(token="")
    url = f"http://127.0.0.1:{(port := free_port())}"
    secrets = home / "secrets.json"
    with oogway.running("serve", "--port", port) as running:
        old = json.loads(whole := secrets.read_text())["token"]
        secrets.write_text(whole[:-2])
        eventually(lambda: "secrets.json is damaged" in running.output)
        Api(url, old).say("I row.")
        secrets.write_text(whole)
        scoped = oogway.run("token", "create", "--owner", "ada").strip()
        oogway.run("token", "rotate")
        assert Api(url, old).send("search", query="row").status_code == 401
        assert Api(url, json.loads(secrets.read_text())["token"]).found("row") == ["I row."]
        renewed = oogway.run("token", "rotate", 1).strip()
        assert Api(url, scoped).send("search", query="row").status_code == 401
        assert Api(url, renewed).found("row") == ["I row."]
        assert Api(url, renewed, "bob").send("search", query="row").status_code == 403
        assert Api(url, renewed).send("memories", text="I sail.").status_code == 403
    oogway.set(token="my-own")
    assert "comes from OOGWAY_TOKEN" in oogway.run("token", "rotate", expect=1)


def test_secrets_that_were_left_open_to_others_are_closed(settings):
    secrets = [settings.home / name for name in ("secrets.json", "settings.env")]
    for file in secrets:
        file.touch()
        file.chmod(0o644)
    folders.prepare_folders(settings)
    assert [stat.S_IMODE(file.stat().st_mode) for file in secrets] == [0o600, 0o600]


def test_a_log_that_its_writer_keeps_open_is_rotated_and_two_older_parts_stay(settings):
    log = folders.log_file(settings, "ollama")
    with log.open("ab", buffering=0) as writer:
        for letter in b"abcd":
            writer.write(bytes([letter]) * (folders.LARGEST_LOG_BYTES + 1))
            folders.rotate_logs(settings)
        writer.write(b"e")
    folders.rotate_logs(settings)
    found = {file.name: file.read_bytes()[:2] for file in log.parent.iterdir()}
    assert found == {"ollama.log": b"e", "ollama.log.1": b"dd", "ollama.log.2": b"cc"}
