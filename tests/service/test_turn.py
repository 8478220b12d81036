"""The work that one whole turn does on the owner's message."""

import sys
from collections import Counter

import pytest

from oogway.chat.commands import catalogue
from oogway.language.message import Message
from oogway.language.secrets import redact
from tests.support.api import exchange


@pytest.fixture
def api(start_service):
    with start_service(distil_model="none") as client:
        yield client


@pytest.fixture
def work_on(monkeypatch):
    """How often a text was redacted, read, and parsed as a command, by whichever module."""
    calls = []

    def counted(step, function, place=0):
        def call(*arguments):
            calls.append((step, arguments[place]))
            return function(*arguments)

        return call

    monkeypatch.setattr(Message, "__init__", counted("read", Message.__init__, place=1))
    for step, function in {"redacted": redact, "parsed": catalogue.parse}.items():
        for name, module in list(sys.modules.items()):
            if name.startswith("oogway.") and getattr(module, function.__name__, None) is function:
                monkeypatch.setattr(module, function.__name__, counted(step, function))
    return lambda text: Counter(step for step, given in calls if given == text)


@pytest.mark.parametrize(
    ("typed", "is_recalled"),
    [
        ("what voltage does my pump run on", True),
        ("whats my sister called", False),
        ("Remember that my kayak is red. What voltage does my pump run on?", True),
    ],
)
def test_a_turn_redacts_reads_and_parses_its_message_once(api, work_on, typed, is_recalled):
    api.say("My pump runs on 24 volts.")

    prompt = api.type(typed, history=exchange("hello", "Hello!"))
    api.answer("It runs on 24 volts [1].", trail_id=prompt["trail_id"], user_text=typed)

    assert ("24 volts" in prompt["notes"]) == is_recalled
    assert work_on(typed) == {"redacted": 1, "read": 1, "parsed": 1}


def test_a_command_is_parsed_once(api, work_on):
    assert "my kayak is red" in api.command("/remember my kayak is red")
    assert work_on("/remember my kayak is red")["parsed"] == 1
