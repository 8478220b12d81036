"""Background work with a language model never costs a chat its prompt cache."""

import time
from datetime import UTC, datetime, timedelta

import pytest

from oogway.chat.activity import AWAY_SECONDS, QUIET_SECONDS
from oogway.service.worker import KEEP_SECONDS
from tests.support.api import exchange
from tests.support.standin import CHAT
from tests.support.tools import eventually

OPTIONS = {"num_ctx": 8192, "num_thread": 3}


class Clock:
    now = 0.0

    def __call__(self):
        return self.now

    def on(self, seconds):
        """And give the worker several looks at its queue."""
        self.now += seconds
        time.sleep(0.3)


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr("oogway.service.worker._SETTLED_SECONDS", 0.1)
    return Clock()


@pytest.fixture
def api(start_service, ollama, clock):
    ollama.distiller.finds("bees")
    ollama.loaded[CHAT] = datetime.now(UTC) + timedelta(minutes=5)
    with start_service(quiet_seconds=QUIET_SECONDS, clock=clock) as client:
        yield client


def test_the_model_is_left_alone_during_a_long_answer_and_while_he_reads(api, ollama, clock):
    api.type("I keep bees.", answer_id="a1")
    api.type("I keep bees.", answer_id="beside")
    api.answer("Nice.", id="beside")
    clock.on(AWAY_SECONDS + 120)
    api.answer("Lovely.")
    clock.on(AWAY_SECONDS - 1)
    assert ollama.sent("distil") == []
    clock.on(2)
    eventually(lambda: api.get("proposals")["items"])


def test_an_answer_that_is_never_reported_does_not_stop_the_work_for_good(api, clock):
    api.type("I keep bees.")
    clock.on(3600)
    eventually(lambda: api.get("proposals")["items"])


def test_a_temporary_chat_holds_the_work_until_he_has_left_it(api, ollama, clock):
    api.ask("hello", temporary=True)
    api.say("I keep bees.")
    api.post("citations", chat_id="now", text="Hello.", sources=[])
    clock.on(AWAY_SECONDS - 1)
    assert ollama.sent("distil") == []
    clock.on(2)
    eventually(lambda: api.get("proposals")["items"])


def test_a_restart_does_not_take_him_for_gone(start_service, ollama, clock):
    for is_first in (True, False):
        with start_service(quiet_seconds=QUIET_SECONDS, clock=clock) as api:
            if is_first:
                api.type("I keep bees.")
                api.answer("Nice.")
            clock.on(60)
            assert ollama.sent("distil") == []
            assert api.get("status")["pending"]["distil"]


def test_the_chat_is_put_back_as_its_next_turn_will_begin(api, ollama, clock):
    api.say("My hive is blue.")
    history = exchange("hi", "Hello.")
    tools = [{"type": "function", "function": {"name": "weather"}}]
    body = {"num_ctx": 8192, "options": OPTIONS, "tools": tools}
    assert api.type("I keep bees in my hive.", history=history, **body)["sources"]
    api.answer("Nice.")
    eventually(lambda: ollama.sent("/api/generate"))
    assert ollama.sent("/api/chat") == []

    clock.on(AWAY_SECONDS + 1)
    eventually(lambda: not api.get("status")["pending"]["distil"])
    eventually(lambda: ollama.requests[-1][0] == "/api/generate" and ollama.sent("/api/chat"))
    clock.on(1)
    assert [path for path, _ in ollama.requests if path in ("distil", "/api/chat")][-2:] == [
        "distil",
        "/api/chat",
    ]
    put_back = ollama.sent("/api/chat")[-1]
    following = api.ask(
        "and", history=history + exchange("I keep bees in my hive.", "Nice."), **body
    )
    assert put_back["messages"][:-1] == following["messages"][:-1]
    assert (put_back["options"], put_back["tools"]) == (OPTIONS | {"num_predict": 1}, tools)


@pytest.mark.parametrize("why", ["erased", "long gone"])
def test_a_chat_is_not_put_back_once_it_is(api, ollama, clock, why):
    api.type("I keep bees. My hive is called quillwort.")
    api.answer("Nice.")
    eventually(lambda: ollama.sent("/api/generate"))
    if why == "erased":
        api.post("erase", text="quillwort", confirm=True)
    clock.on(AWAY_SECONDS + 1 if why == "erased" else KEEP_SECONDS + 1)
    eventually(lambda: ollama.sent("distil") and not api.get("status")["pending"]["distil"])
    clock.on(1)
    assert ollama.sent("/api/chat") == []


def test_the_model_stays_loaded_unless_its_owner_said_how_long(api, ollama, clock):
    def answer(id, **options):
        api.type("hello", id=id, options=OPTIONS | options)
        api.answer("Hello.", to=id, id=f"{id}a")
        clock.on(0)
        return ollama.sent("/api/generate")

    assert answer("set on the model", keep_alive="1m") == []
    answer("default")
    (kept,) = eventually(lambda: ollama.sent("/api/generate"))
    assert (kept["options"], kept["keep_alive"]) == (OPTIONS, f"{KEEP_SECONDS}s")
    ollama.loaded[CHAT] += timedelta(days=365)
    assert answer("for ever") == [kept]
    ollama.loaded.clear()
    assert answer("unloaded at once") == [kept]


def test_a_review_hurries_what_he_said_but_not_years_of_imports(api, ollama, tables):
    api.type("I keep bees.")
    api.answer("Nice.")
    tables.rows("INSERT INTO jobs (kind, owner, subject) VALUES ('distil_past', 'ada', 999)")
    api.command("/review")
    eventually(lambda: api.get("proposals") | {"items": []} == {"items": [], "unread": 0})
    time.sleep(0.3)
    assert api.get("proposals")["items"]
    assert tables.column("SELECT kind FROM jobs") == ["distil_past"]


def test_a_window_that_no_model_has_is_refused_and_recall_goes_on(api):
    api.say("My hive is blue.")
    message = [{"role": "user", "content": "what colour is my hive"}]
    refused = api.send(
        "context", chat_id="c", user_message_id="u", messages=message, num_ctx=10**30
    )
    assert (refused.status_code, refused.json()["detail"][:8]) == (422, "num_ctx:")
    assert api.given("what colour is my hive") == ["My hive is blue."]
