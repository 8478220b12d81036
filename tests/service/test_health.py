"""Nothing is broken in silence."""

import threading
from datetime import UTC, datetime

import pytest

from oogway.chat import runtime
from oogway.domain.access import Grant, Scope
from oogway.launch.processes import free_port
from oogway.store import owners
from oogway.store.database import Database
from tests.support.api import Api
from tests.support.tools import eventually


@pytest.fixture(autouse=True)
def _keen(monkeypatch):
    monkeypatch.setattr(runtime, "BETWEEN_LOOKS", 0)


def fail_for_good(api, ollama, tables):
    ollama.refusal = lambda text: "![bad](http://x.invalid/y)" if "cursed" in text else None
    api.say("A cursed teapot.")
    eventually(lambda: api.get("status")["failed"])
    tables.rows(
        """UPDATE jobs SET attempts = 5, run_after = now() + interval '1 day'
           WHERE last_error IS NOT NULL"""
    )


def test_status_tells_when_the_last_turn_was_saved_and_asking_is_none(api, tables):
    assert "Last message saved: none yet" in api.command("/status")
    api.say("I row.", at="2001-01-01T00:00:00")
    tables.rows("UPDATE turn_versions SET recorded_at = now() - interval '49 hours'")
    reply = api.command("/status")
    assert "(2 days ago)" in reply
    assert reply.endswith("Nothing is wrong.")
    assert (datetime.now(UTC) - datetime.fromisoformat(api.get("status")["last_saved"])).days == 2
    api.command("Remember that I sail.")
    assert "days ago" not in api.command("/health")


def test_a_failed_job_shows_to_its_owner_alone_until_it_is_retried(api, ollama, tables):
    fail_for_good(api, ollama, tables)
    notice = "Some background work keeps failing: type /health"
    eventually(lambda: notice in api.ask("Hello")["notices"])
    context = api.type("/status")
    assert "1 passage could not be embedded" in context["reply"]
    assert "![" not in context["reply"]
    assert context["offers"] == ["/retry"]

    with Database(tables.url) as database, database.transaction() as connection:
        bound = owners.issue_token(connection, Grant(Scope.FULL, "bob"))
    bob = Api(api.url, bound, "bob")
    seen = bob.get("status")
    assert (seen["problems"], seen["failed"], seen["last_saved"]) == ([], 0, None)
    assert bob.ask("Hello")["notices"] == []
    assert "No job has failed" in bob.command("/retry")

    ollama.reset()
    assert api.command("/retry") == "1 job will be tried again now."
    eventually(lambda: tables.column("SELECT count(*) FROM vectors") == [1])
    eventually(lambda: notice not in api.ask("Hello")["notices"])


def test_an_outage_reaches_the_status_line_once_it_has_lasted(api, ollama, monkeypatch):
    def told():
        return [notice for notice in api.ask("Hello")["notices"] if "/health" in notice]

    ollama.down = True
    api.say("I row.")
    eventually(lambda: api.get("status")["problems"])
    monkeypatch.setattr(runtime, "LASTING_SECONDS", 3600)
    assert told() == []
    reply = api.command("/status")
    assert "1 passage to be embedded" in reply
    assert "`oogway doctor`" in reply
    monkeypatch.setattr(runtime, "LASTING_SECONDS", 0)
    assert eventually(told)[0].startswith("Ollama does not answer")
    ollama.down = False
    eventually(lambda: not told())


def test_the_status_line_tells_of_a_change_of_embedder_until_it_is_done(
    start_service, ollama, monkeypatch
):
    def told():
        return "embedded anew" in str(api.ask("Hello")["notices"])

    monkeypatch.setattr(runtime, "LASTING_SECONDS", 0)
    with start_service() as api:
        api.say("I row.")
        api.embedded()
        assert not told()
    ollama.digest, may_go_on = "2" * 64, threading.Event()
    ollama.refusal = lambda text: None if "I row" not in text or may_go_on.wait(60) else "late"
    with start_service() as service:
        api = Api(service.url, waits=False)
        eventually(told)
        may_go_on.set()
        eventually(lambda: not told())


def test_the_commands_tell_the_same_with_or_without_the_service(oogway, ollama, tables):
    with oogway.running("serve", "--port", port := free_port()):
        api = Api(f"http://127.0.0.1:{port}")
        assert "Nothing is wrong." in oogway.run("status")
        fail_for_good(api, ollama, tables)
        assert oogway.run("status", expect=1).count("could not be embedded") == 1
    output = oogway.run("status", expect=1)
    for told in ("Last message saved: 20", "is not running. Start", "To try now: `oogway retry`"):
        assert told in output
    ollama.reset()
    assert "1 job will be tried again" in oogway.run("retry")
    worker = oogway.start("worker")
    try:
        eventually(lambda: tables.column("SELECT count(*) FROM vectors") == [1], seconds=120)
    finally:
        assert worker.stop() == 0
