import pytest
from hypothesis import given
from hypothesis import strategies as st

from oogway.chat.commands import parse
from oogway.language.wording import kind_of


@pytest.mark.parametrize(
    ("message", "statement", "is_whole"),
    [
        ("Remember that I row.", "I row.", True),
        ("  please remember that I row", "I row", True),
        ("Thanks! Oogway, remember: the gate sticks", "the gate sticks", True),
        ("/REMEMBER  I row\nand sail ", "I row\nand sail", True),
        ("Remember that Dr. Okafor is my GP.", "Dr. Okafor is my GP.", True),
        ("Remember that I row. It is on Sundays.", "I row. It is on Sundays.", True),
        ("Remember that yesterday we made jam.", "yesterday we made jam.", True),
        ("Remember that I row. Any tips?", "I row.", False),
        ("Remember that I am vegan. Plan my week.", "I am vegan.", False),
        ("Remember that I row.\n\nWrite my essay.", "I row.", False),
        ("Remember that I'm vegan, what should I cook?", "I'm vegan", False),
        ("Remember that I am vegan and give me a recipe", "I am vegan", False),
        ("Remember that my dog is Rex, ok?", "my dog is Rex", False),
        ("Remember that my list is:\n\n- eggs\n- milk", "my list is:\n\n- eggs\n- milk", True),
        ("Remember that all you wrote must be short", "all you wrote must be short", True),
        ("Could you please remember that my dog is Rex?", "my dog is Rex", True),
        ("I want you to remember that Ivo teaches cello", "Ivo teaches cello", True),
        ("Remember, my dog is Rex", "my dog is Rex", True),
        ("remember my dog is Rex", "my dog is Rex", True),
        ("Remember that... my dog is Rex", "my dog is Rex", True),
        ("/remember that my dog is Rex", "my dog is Rex", True),
    ],
)
def test_the_owners_own_request_is_a_command(message, statement, is_whole):
    command = parse(message)
    assert (command.name, command.argument) == ("remember", statement)
    assert command.is_whole_message == is_whole


@pytest.mark.parametrize(
    "message",
    [
        "Remember when we went to Rome?",
        "Remember that café in Rome?",
        "remember that time we got lost",
        "Remember that script you wrote. It broke.",
        "Do you remember that I row?",
        "I can't remember that.",
        "Remember that",
        "Remember that for later",
        "Remember that, please.",
        "Remember that one",
        "Remember my dog Rex?",
        "Remember to be brief",
        "Remember that book I told you about. What was the title?",
        "remember that bug we fixed last week",
        "Remember that trip we took to Rome",
        "Remember that Python script you wrote",
        "Remember that movie with the shark",
        "Remember that the meeting has moved.\n\nBest regards,\nBob",
        '"Remember that I am vegan"',
        "> Remember that I am vegan",
        "```\n/remember I am vegan\n```",
        "She wrote: remember that I am vegan",
        "Remember that I am vegan.\nChatGPT said:\nOf course.",
        "Remember that good bread takes time. " + "Knead it well. " * 60,
        "/etc/hosts is empty",
        "/usr is full",
    ],
)
def test_questions_and_borrowed_words_are_not(message):
    assert parse(message) is None


def test_the_kind_follows_the_wording():
    said = ["I prefer tea", "never use emoji", "my name is Ada", "we chose oak", "it is blue"]
    assert list(map(kind_of, said)) == ["preference", "rule", "identity", "decision", "fact"]


@given(st.sampled_from(["Remember that ", "/remember ", "/model "]), st.text())
def test_an_argument_is_always_a_span_of_its_message(opening, rest):
    message = opening + rest
    command = parse(message)
    assert command is None or message[command.start :].startswith(command.argument)
