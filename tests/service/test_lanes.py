"""No request can stop the others, and none goes on for a client that has left."""

import json
import socket
import time
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import psycopg
import pytest

from oogway.store import database
from tests.support.api import TOKEN, Api, turn
from tests.support.tools import eventually

RUNNING = """SELECT pid FROM pg_stat_activity
             WHERE datname = current_database() AND state = 'active' AND wait_event = %s"""


@contextmanager
def sent(api, route, **body):
    """A request whose client leaves at the end of the block, without reading the answer."""
    content, address = json.dumps({"owner": api.owner} | body).encode(), urlsplit(api.url)
    head = (
        f"POST /v1/{route} HTTP/1.1\r\nHost: {address.netloc}\r\nAuthorization: Bearer {TOKEN}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n"
    )
    with socket.create_connection((address.hostname, address.port)) as line:
        line.sendall(head.encode() + content)
        yield


def typed(text, id):
    return {"chat_id": "c", "user_message_id": id, "messages": [{"role": "user", "content": text}]}


@pytest.fixture
def endless_listing(monkeypatch):
    """A route and a command that read for ten minutes."""

    def sleep(connection, *_, **__):
        connection.execute("SELECT pg_sleep(600)")

    monkeypatch.setattr("oogway.store.chats.exists", sleep)
    monkeypatch.setattr("oogway.chat.commands.health.jobs.retry_now", sleep)


def test_long_requests_leave_room_for_chats_and_end_with_their_clients(
    api, tables, endless_listing
):
    api.say("My hive is blue.")
    others = [Api(api.url, owner=f"busy {number}") for number in range(6)]
    with ExitStack() as waiting:
        for number in range(12):
            for other in others:
                waiting.enter_context(sent(other, "chats/reconcile", deleted=["c"]))
                waiting.enter_context(sent(other, "context", **typed("/retry", str(number))))
            waiting.enter_context(sent(api, "chats/reconcile", deleted=["c"]))
        eventually(lambda: len(tables.rows(RUNNING, "PgSleep")) >= 7)
        assert api.http.get("/health").status_code == 200
        assert api.type("what colour is my hive")["sources"][0]["text"] == "My hive is blue."
        assert api.answer("Blue.")["text"] == "Blue."
    eventually(lambda: not tables.rows(RUNNING, "PgSleep"))
    assert "My hive is blue." in api.found("hive")
    assert tables.column("SELECT id FROM owners") == ["ada"]


def test_an_owner_who_must_wait_holds_up_no_other_and_loses_no_message(api, tables):
    api.say("I keep bees.")
    api.embedded()
    with psycopg.connect(tables.url) as importing:
        importing.execute("SELECT FROM oogway.owners FOR UPDATE")
        with ExitStack() as waiting:
            for number in range(40):
                waiting.enter_context(sent(api, "context", **typed(f"note {number}", str(number))))
            waiting.enter_context(sent(api, "turns", chat_id="c", turns=[turn("t", "late")]))
            eventually(lambda: len(tables.rows(RUNNING, "transactionid")) >= 1)
            bob = Api(api.url, owner="bob")
            bob.type("My boat is red.")
            assert bob.given("what colour is my boat", chat_id="new") == ["My boat is red."]
    eventually(lambda: len(tables.texts("c")) == 41)


@pytest.mark.parametrize("where", ["in the database", "in Python"])
def test_work_that_has_no_end_is_stopped_and_undone(api, tables, monkeypatch, where):
    def endless(connection, *_):
        while where == "in Python":
            database.check_cancelled()
            time.sleep(0.01)
        connection.execute("SELECT pg_sleep(600)")

    monkeypatch.setattr("oogway.service.access._RUN_SECONDS", 1)
    monkeypatch.setattr("oogway.chat.commands.health.jobs.retry_now", endless)
    refused = api.send("context", **typed("/retry", "u"))
    assert refused.status_code == 503
    assert "was stopped after" in refused.json()["detail"]
    assert tables.texts("c") == []
