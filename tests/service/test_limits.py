"""What is just within a limit works, and what is past it is refused with the limit's name."""

import json
import socket
from datetime import UTC, datetime

from oogway.domain import limits
from oogway.domain.archive import Chat, Turn
from oogway.store.database import Database, one
from oogway.writeback.archive import Archive
from tests.support.api import TOKEN, prompt_of, turn
from tests.support.tools import ROOT

TOO_LONG = "é" * (limits.MESSAGE_BYTES // 2 + 1)
MESSAGE_LIMIT = "over the limit of 2.5 MB"


def refusal(response, status):
    assert response.status_code == status, response.text[:300]
    return response.json()["detail"]


def nested(levels):
    return json.loads("[" * levels + "]" * levels)


def test_past_a_limit_the_request_is_refused_and_nothing_is_written(api, tables, monkeypatch):
    for route, body, field in (
        ("turns", {"turns": [turn(1, "Fine."), turn(2, TOO_LONG)]}, "turns.1.text"),
        ("exchanges", {"user_message_id": "u", "answer_id": "a", "text": TOO_LONG}, "text"),
        ("memories", {"text": TOO_LONG}, "text"),
        ("search", {"query": TOO_LONG}, "query"),
    ):
        said = refusal(api.send(route, chat_id="c", **body), 413)
        assert said.startswith(f"{field}: is {MESSAGE_LIMIT}")
        assert "oogway reference add" in said

    many = [turn(n, " ") for n in range(limits.TURNS_A_REQUEST + 1)]
    for route in ("turns", "catch-up"):
        assert "limit of 10,000" in refusal(api.send(route, chat_id="c", turns=many), 413)

    deep = json.dumps({"owner": "ada", "query": "a", "more": nested(limits.JSON_DEPTH)})
    for path in ("/v1/search", "/v1/tools/list_vocabulary", "/mcp?owner=ada"):
        for body in (deep, "[" * 100_000, '{"a":' * 100_000):
            assert "limit of 100 levels" in refusal(api.http.post(path, content=body), 422)

    # The refusal comes although not a byte of the body has.
    address = api.http.base_url
    with socket.create_connection((address.host, address.port), timeout=60) as line:
        head = f"POST /v1/turns HTTP/1.1\r\nHost: oogway\r\nAuthorization: Bearer {TOKEN}\r\n"
        line.sendall(f"{head}Content-Length: {limits.REQUEST_BYTES + 1}\r\n\r\n".encode())
        assert line.makefile().readline().startswith("HTTP/1.1 413")
    monkeypatch.setattr(limits, "REQUEST_BYTES", 1_000_000)
    for path in ("/v1/turns", "/mcp?owner=ada"):
        for body in (b" " * 3_000_000, iter([b" " * 600_000] * 2)):
            assert "limit of 1 MB for a request" in refusal(api.http.post(path, content=body), 413)

    assert tables.column("SELECT id FROM owners") == []
    assert api.post("turns", chat_id="c", turns=many[1:])["changed"] == 0
    assert api.found("a", more=nested(limits.JSON_DEPTH - 1)) == []


def test_a_message_at_the_limit_is_saved_and_a_longer_one_is_still_answered(api, tables, ollama):
    ending = " My password is hunter2x. The heron nests by the weir."
    text = "x" * (limits.MESSAGE_BYTES - len(ending)) + ending
    # Its 3,500 passages need no vectors to be found by a word.
    ollama.down = True
    assert len(prompt_of(api.type(text, chat_id="long"))) < 50_000
    assert tables.texts("long") == [text.replace("hunter2x", "[redacted password]")]
    assert "heron nests" in api.found("heron")[0]

    api.remember("I keep bees.")
    for id, longer in (("u1", f"/remember {TOO_LONG}"), ("u2", f"{text}{text} Do I keep bees?")):
        context = api.type(longer, id, user_text=longer)
        assert f"not saved: it is {MESSAGE_LIMIT}" in context["notices"][0]
        assert "do not say that one was" in prompt_of(context)
    assert "Do I keep bees?" in prompt_of(context)
    api.answer("Yes, and hunter2x is weak.", to="u2", user_text=longer)
    late = [turn("u2", longer), turn("u3", "Thanks.")]
    api.post("catch-up", chat_id="now", turns=late, missed=["u2", "u3"])
    assert tables.texts("now") == ["Yes, and [redacted password] is weak.", "Thanks."]
    assert api.memories() == ["I keep bees."]


def test_the_manual_gives_the_limits_as_they_are():
    manual = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    for name, value in vars(limits).items():
        if name.isupper():
            assert (limits.megabytes(value) if value > 1e6 else f"{value:,} ") in manual, name


def test_a_long_chat_among_short_ones_is_not_read_again_for_each_of_its_turns(database_url):
    batch = [Turn(str(n), "assistant", f"Step {n}.", datetime.now(UTC)) for n in range(1000)]
    read = """SELECT seq_tup_read + idx_tup_fetch AS rows FROM pg_stat_xact_user_tables
              WHERE relname = 'turns'"""
    with Database(database_url) as database, database.transaction() as connection:
        connection.execute(
            """INSERT INTO owners (id) VALUES ('ada');
               INSERT INTO chats (owner, id, origin) SELECT 'ada', generate_series(1, 2000), 'api';
               INSERT INTO turns (owner, chat_id, id, role, origin, at, version, is_command, place)
               SELECT owner, id, 'u', 'user', origin, now(), 1, false, 1 FROM chats;
               ANALYZE turns"""
        )
        Archive(connection, Chat("ada", "long", "api")).add(batch)
        assert one(connection, read)["rows"] < len(batch) ** 2 / 10
