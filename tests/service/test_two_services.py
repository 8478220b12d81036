"""What is done through one service shows at once through another on the same database."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from oogway.store.database import Database
from oogway.transfer import backup
from tests.support import stores
from tests.support.api import prompt_of

ASKED = "What is my locker number?"


@pytest.fixture
def both(start_service):
    with start_service() as one, start_service() as other:
        yield one, other


def test_a_correction_an_undoing_and_an_erasure_reach_the_other(both):
    one, other = both
    one.type("Remember that my locker number is 12.", chat_id="gym")
    assert other.given(ASKED) == ["my locker number is 12."]
    one.command("/correct 12 -> 40", "gym")
    assert "my locker number is 40." in other.given(ASKED)
    one.command("/undo", "gym")
    assert "my locker number is 12." in other.given(ASKED)
    one.command("/correct 12 -> quillwort", "gym")
    assert "quillwort" in prompt_of(other.ask(ASKED))
    one.post("erase", text="quillwort", confirm=True)
    assert "quillwort" not in prompt_of(other.ask(ASKED))
    other.say("It was quillwort.", chat_id="again")
    assert "It was quillwort." not in one.found("quillwort")


def test_a_correction_from_before_a_restore_is_not_kept_by_the_other(both, database_url, tmp_path):
    one, other = both
    file = tmp_path / "backup.zip"
    one.say("My locker number is 12.")
    memory = one.remember("My locker number is 12.")["id"]
    one.proposals()
    with Database(database_url) as database:
        with database.snapshot() as connection:
            backup.back_up(connection, file, lambda *_: None)
        # Each leaves the ledger as long as the other does.
        for text in ("It is 40 now.", "It is 77 now."):
            with database.transaction() as connection:
                backup.restore(connection, file, lambda *_: None)
            one.post(f"memories/{memory}/revisions", text=text, reason="I moved.")
            assert set(other.given(ASKED)) == {"My locker number is 12.", text}


def test_the_same_requests_to_both_at_once_take_effect_once(both, ollama, tables):
    ollama.distiller.finds("I own a canoe.")

    def twice(route, **body):
        with ThreadPoolExecutor(4) as threads:
            return sorted(threads.map(lambda api: api.send(route, **body).status_code, both * 2))

    turns = [{"id": "u1", "role": "user", "text": "I own a canoe."}]
    assert twice("turns", chat_id="new", turns=turns) == [200] * 4
    messages = [{"role": "user", "content": "Remember that I keep bees."}]
    assert twice("context", chat_id="bees", user_message_id="u1", messages=messages) == [200] * 4
    answer = {"user_message_id": "u1", "answer_id": "a1", "text": "Noted."}
    assert twice("exchanges", chat_id="new", **answer) == [200] * 4
    assert twice("memories", text="I row.") == [200] * 4
    (proposal,) = both[0].proposals()
    assert set(twice(f"proposals/{proposal['id']}/review", decision="accept")) <= {200, 409}

    assert sorted(both[1].memories()) == ["I keep bees.", "I own a canoe.", "I row."]
    assert tables.column("SELECT version FROM turn_versions") == [1, 1, 1]
    both[0].embedded()
    sent = [text for body in ollama.sent("/api/embed") for text in body["input"]]
    assert sent.count("passage: I row.") == 1
    with Database(tables.url) as database:
        assert stores.faults(database) == []
