"""The Reference switch, as the plugin reports it from tab to tab."""

import uuid

import pytest

from functions.src import tabs
from tests.support.documents import add_documents

MANUAL, QUESTION = "Drain the impeller before frost.", "When do I drain the impeller?"
ON = ["Reference on: 1 passage"]
HELD = [*ON, "It stays on in this chat until /reference off"]


@pytest.fixture
def send(api, tables, tmp_path):
    """Gives the notices about reference."""
    add_documents(tables.url, tmp_path, MANUAL)

    def send(tab, on, chat="pump", model="oogway", text=QUESTION, id=None, **body):
        id = id or str(uuid.uuid4())
        metadata = {"session_id": f"{tmp_path}/{tab}", "chat_id": chat, "user_message_id": id}
        metadata |= {"filter_ids": [tabs.SWITCH_ID] * on, "user_message": {"models": [model]}}
        body |= tabs.switch_facts(metadata)
        context = api.type(text, id=id, chat_id=chat, origin="browser", **body)
        notices = [notice for notice in context["notices"] if "reference" in notice.lower()]
        assert (MANUAL in context["notes"]) == (notices[:1] == ON)
        assert context["offers"] == ["/reference off"] * (notices == HELD)
        return notices

    return send


def test_once_on_it_holds_in_a_new_tab_a_fork_and_for_another_model(send):
    assert send("first", on=True) == ON
    assert send("second", on=False) == HELD
    assert send("second", on=False) == HELD
    assert send("first", on=False, model="filtered") == HELD
    assert send("first", on=False, chat="fork", forked_from="pump") == HELD
    assert send("first", on=False, chat="another") == []
    assert send("third", on=False, owner="bob") == []


def test_the_switch_or_the_command_turns_it_off_for_that_chat_alone(send):
    send("first", on=True)
    send("second", on=False, chat="fork", forked_from="pump")
    # As two models that answer side by side.
    assert send("first", on=False, id="both") == ["Reference off"]
    assert send("first", on=False, id="both") == ["Reference off"]
    assert send("first", on=False) == []
    assert send("second", on=False, chat="fork", forked_from="pump") == HELD
    assert send("second", on=False, chat="fork", text="/reference off") == ["Reference off"]
    assert send("second", on=False, chat="fork", forked_from="pump") == []
    send("first", on=False, text="/reference on")
    assert send("first", on=False) == HELD


def test_the_switch_counts_with_a_command_and_in_a_private_chat(send):
    send("first", on=True, text="/private")
    assert send("second", on=False) == HELD
    send("first", on=False, text="/help")
    assert send("second", on=False) == []


def test_a_script_that_asks_for_reference_gets_it_for_that_message_only(api, send):
    assert MANUAL in api.type(QUESTION, reference=True)["notes"]
    assert MANUAL not in api.type(QUESTION, id="u2")["notes"]
