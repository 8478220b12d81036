import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from functions import build
from functions.src.commands import Typed
from oogway.chat.commands.catalogue import BY_NAME, COMMANDS, parse, show_help
from oogway.language.statements import kind_of
from tests.support.tools import ROOT

# After a question mark, a colon or a new line, the rest may turn out to be no statement.
ANY_LINE = st.characters(exclude_characters="?:\n")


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


@given(
    st.sampled_from(["Remember that I row ", "/remember I row ", "/model I row "]),
    st.text(ANY_LINE, max_size=80),
)
def test_an_argument_is_always_a_span_of_its_message(opening, rest):
    message = opening + rest
    command = parse(message)
    assert command.argument.startswith("I row")
    assert message[command.start :].startswith(command.argument)


def test_no_two_commands_share_a_name():
    assert len(BY_NAME) == sum(1 + len(command.aliases) for command in COMMANDS)


@pytest.mark.parametrize("name", [command.name for command in COMMANDS])
def test_every_command_is_in_the_help_and_has_a_row_in_the_docs(name):
    assert re.search(rf"`/{name}\b", show_help().reply)
    assert name in documented(), "give it a row under 'In a chat' in docs/commands.md"


def test_the_docs_list_no_command_that_is_not_declared():
    assert documented() <= BY_NAME.keys()


def documented():
    page = (ROOT / "docs" / "commands.md").read_text("utf-8")
    first_cells = re.findall(r"^\|[^|]*", page, re.MULTILINE)
    return set(re.findall(r"`/(\w+)", " ".join(first_cells)))


def test_the_help_leads_with_plain_words_and_a_few_commands():
    first, more = show_help().reply.split("**If you want more**")
    assert "plain words work" in first.partition("\n")[0]
    assert re.findall(r"^\| `/(\w+)", first, re.MULTILINE) == [
        *("remember", "correct", "forget", "undo", "private")
    ]
    assert "`/erase" in more


def test_the_plugins_policies_are_built_from_the_declarations():
    built = build.POLICIES.read_text("utf-8")
    assert built == build.build_policies(), "run: .venv/bin/python functions/build.py"


@pytest.mark.parametrize(
    ("message", "erases", "makes_private", "is_lost", "may_show_memory"),
    [
        ("/erase confirm", True, None, True, True),
        (" /ERASE: Yes! ", True, None, True, True),
        ("/erase confirm the booking", False, None, True, True),
        ("/private", False, True, True, True),
        ("/private off the record", False, True, True, True),
        ("/Private OFF.", False, False, True, True),
        ("/remember I row", False, None, False, True),
        ("/models", False, None, True, False),
        ("/memories", False, None, True, True),
        ("say /private", False, None, False, False),
    ],
)
def test_the_plugin_reads_a_command_without_the_service(
    message, erases, makes_private, is_lost, may_show_memory
):
    typed = Typed(message)
    assert (typed.erases, typed.makes_private) == (erases, makes_private)
    assert (typed.is_lost_if_missed, typed.may_show_memory) == (is_lost, may_show_memory)


def test_the_plugin_answers_for_privacy_while_the_service_is_down():
    def reply(message, may_have_run=False):
        return Typed(message).reply_while_down(may_have_run=may_have_run)

    assert "Nothing was erased" in reply("/erase confirm")
    assert "cannot tell whether it finished" in reply("/erase confirm", may_have_run=True)
    assert "Nothing was erased" in reply("/erase figs", may_have_run=True)
    assert "not private yet" in reply("/private")
    assert "not private yet" not in reply("/private off")
    assert reply("/memories") is reply("hello") is None
