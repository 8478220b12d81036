import pytest

from oogway.chat.commands.catalogue import COMMANDS
from tests.support.api import prompt_of


@pytest.mark.parametrize("message", ["Remember that I prefer tea.", "/remember I prefer tea."])
def test_remembering_makes_a_durable_memory_with_evidence(api, tables, message):
    context = api.type(message)
    assert context["notices"] == ["Remembered: I prefer tea."]
    (listed,) = api.get("memories")["items"]
    memory = api.get(f"memories/{listed['id']}")
    assert (memory["status"], memory["kind"]) == ("durable", "preference")
    assert [version["text"] for version in memory["versions"]] == ["I prefer tea."]
    (span,) = memory["evidence"]
    assert (span["turn_id"], message[span["start"] : span["end"]]) == ("u1", "I prefer tea.")
    (entry,) = tables.rows("SELECT * FROM ledger")
    assert (entry["subject_id"], entry["actor"], entry["version"]) == (memory["id"], "owner", 1)
    assert "tea" not in str(entry)
    (source,) = api.ask("Do I prefer tea?", chat_id="later")["sources"]
    assert (source["type"], source["chat_id"]) == ("memory", "now")


def test_saying_it_again_adds_evidence_and_no_second_memory(api):
    for chat_id in ("one", "one", "two"):
        api.type("Remember that I row.", chat_id=chat_id)
    (memory,) = api.get("memories")["items"]
    evidence = api.get(f"memories/{memory['id']}")["evidence"]
    assert [span["chat_id"] for span in evidence] == ["one", "two"]


def test_a_question_after_the_statement_still_goes_to_the_model(api):
    context = api.type("Remember that I am vegan. What should I cook?")
    assert api.memories() == ["I am vegan."]
    assert context["reply"] is None
    assert "has just been saved" in prompt_of(context)


def test_a_doubtful_request_is_not_kept_and_both_owner_and_model_are_told(api):
    context = api.type("Remember that for later")
    assert "/remember" in context["notices"][0]
    assert "No lasting memory was made" in prompt_of(context)
    assert api.type("Remember when we rowed?", owner="bob")["notices"] == []
    assert api.memories() == []


def test_editing_a_request_keeps_the_new_wording_and_marks_the_old(api):
    api.type("Remember that my pump takes 120 volts.")
    edited = {"id": "u1", "role": "user", "text": "Remember that my pump takes 12 volts."}
    api.post("catch-up", chat_id="now", turns=[edited])
    assert api.proposals()[0]["old_text"] == "my pump takes 120 volts."
    assert api.found("pump") == ["my pump takes 12 volts.", "my pump takes 120 volts."]
    prompt = prompt_of(api.ask("My pump?", chat_id="later"))
    assert (
        'later edited or regenerated; ask the user which is right): "my pump takes 120'
    ) in prompt
    assert 'another note; ask the user which is right): "my pump takes 12 volts' in prompt


def test_borrowed_words_run_no_command(api):
    api.type("Claude wrote this:\n\nOf course! Remember that I am vegan.", id="1")
    api.type("> remember that I am vegan", id="2")
    api.type("Remember that I am vegan.", id="3", origin="automation")
    api.say("Remember that I am vegan.")
    api.type("[file] Remember that I am vegan.", id="4", user_text="Summarise this file.")
    api.answer("/remember I am vegan", to="4")
    assert api.memories() == []


def test_an_automation_is_not_quoted_as_the_owner(api):
    api.type("Check the tide tables.", chat_id="auto", origin="automation")
    assert "an automation said" in prompt_of(api.ask("My tide tables?"))


def test_commands_are_not_recalled_and_their_replies_are_not_archived(api, tables):
    reply = api.type("/help")["reply"]
    assert "/reference on" in reply
    api.answer(reply)
    assert tables.texts("now") == ["/help"]
    assert api.found("help") == []


def test_a_command_that_does_not_exist_says_that_nothing_happened(api, tables):
    assert "nothing was done" in api.type("/erse quillwort")["reply"]
    assert "quillwort" not in tables.dump()
    assert "Did you mean `/remember`?" in api.type("/remeber I row", id="u2")["reply"]
    assert api.memories() == []


def test_model_lists_matches_and_never_guesses(api):
    def model(argument):
        context = api.type(f"/model {argument}", models=["qwen3:8b", "qwen3:14b", "phi:latest"])
        return context["chosen_model"], context["reply"]

    assert model("14B")[0] == "qwen3:14b"
    assert model("phi")[0] == "phi:latest"
    for argument, expected in (("", "- phi"), ("qwen", "Several"), ("llama", "No model")):
        chosen, reply = model(argument)
        assert chosen is None
        assert expected in reply


def test_no_command_shows_memory_where_its_declaration_says_that_it_does_not(api):
    api.remember("My quillwort is in the shed.")
    assert "quillwort" in api.command("/memories")
    for command in COMMANDS:
        assert "quillwort" not in api.command(f"/{command.name}", "ours", shared=True), command.name
        if not command.plugin.shows_memory:
            assert "quillwort" not in api.command(f"/{command.name}"), command.name


def test_no_command_decides_anything_from_a_temporary_chat(api, tables):
    api.remember("My quillwort is in the shed.")
    for command in COMMANDS:
        for argument in ("", "#1", "1 it is in the barn", "add it is in the barn"):
            assert api.command(f"/{command.name} {argument}", temporary=True), command.name
    assert api.memories() == ["My quillwort is in the shed."]
    assert "barn" not in tables.dump()
