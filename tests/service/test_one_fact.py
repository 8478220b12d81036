"""`/correct` and `/forget` touch the fact that was named, and no other."""

import shlex
import uuid

import pytest

from tests.service.test_tools import Model
from tests.support.api import Api, prompt_of

HOME = "i live in leeds with two dogs and work nights"
FAMILY = "my wife is ana, my son is leo and my old boss is greta"
DICTATED = "my wife is ana my son is leo my old boss is greta what should i cook tonight"
CONFESSION = "i never told greta that i broke her printer"


def typed(api, text):
    return api.type(text, id=str(uuid.uuid4()))


def recalled(api, *queries):
    return " | ".join(text for query in queries for text in api.found(query))


def owners(api):
    """One service, and an empty memory for each case."""
    while True:
        other = Api(api.url, owner=str(uuid.uuid4()))
        with other.http:
            yield other


def test_a_correction_changes_only_what_it_speaks_of_and_can_be_undone(api):
    cases = [
        (HOME, "i live in york now", "i live in york with two dogs and work nights"),
        (HOME, "i have three dogs", "i live in leeds with three dogs and work nights"),
        (HOME, "leeds -> i live in hull", "i live in hull with two dogs and work nights"),
        ("her birthday is march 14", "#1 april 14", "her birthday is april 14"),
        ("her birthday is march 14", "1 april 14", "her birthday is april 14"),
        ("my dentist is dr patel", "1 my dentist is mrs jones", "my dentist is mrs jones"),
        (
            "i pay 45 a year for the allotment",
            "the allotment is 60 now",
            "i pay 60 a year for the allotment",
        ),
        (FAMILY, "my son is theo", FAMILY.replace("leo", "theo")),
        ("I live in Leeds.", "we moved to york because of her job", "we moved to york"),
    ]
    for (old, command, new), owner in zip(cases, owners(api), strict=False):
        owner.remember(old)
        assert "stay" in owner.command(f"/correct {command}")
        assert owner.memories() == [new]
        owner.command("/undo")
        assert owner.memories() == [old]


def test_a_number_that_names_no_memory_or_the_wrong_one_is_never_saved(api):
    api.remember("i keep bees")
    api.remember("my dentist is dr patel")
    for number in (1, 30):
        context = typed(api, f"/correct {number} my dentist is dr jones")
        assert api.memories() == ["i keep bees", "my dentist is dr patel"]
    api.command(context["offers"][0])
    assert api.memories() == ["i keep bees", "my dentist is dr jones"]


def test_a_number_that_may_be_a_value_or_a_name_is_asked_about(api):
    api.remember("bin day is tuesday")
    (offer,) = typed(api, "/correct 1 thursday")["offers"]
    assert api.memories() == ["bin day is tuesday"]
    api.command(offer)
    assert api.memories() == ["bin day is thursday"]


def test_a_terminal_prints_each_choice_as_a_command_that_gives_it(api, oogway):
    api.remember(HOME)
    for asking, rest in [
        (("correct", "1", "york"), "i live in york with two dogs and work nights"),
        (("forget", "dogs"), "i live in york and work nights"),
    ]:
        lines = oogway.run(*asking, expect=1).splitlines()
        command = next(line for line in lines if line.strip().startswith("oogway "))
        oogway.run(*shlex.split(command)[1:])
        assert api.memories() == [rest]


def test_in_doubt_each_offer_shows_the_whole_result_and_gives_just_that(api):
    api.remember(FAMILY)
    context = typed(api, "/correct #1 its anna because i misspelt it")
    assert api.memories() == [FAMILY]
    wanted = [FAMILY.replace(name, "anna") for name in ("ana", "leo", "greta")]
    for offer, text in zip(context["offers"], wanted, strict=True):
        assert text in offer and text in context["reply"]
        api.command(offer)
        assert api.memories() == [text]
        assert "Why: i misspelt it" in api.command("/history #1")
        api.command("/undo")


def test_only_the_corrected_clause_of_a_dictated_message_becomes_a_memory(api):
    api.say(DICTATED)
    assert "my old boss is greta" in api.command("/correct my son is theo")
    assert api.memories() == ["my son is theo"]
    assert "my son is theo" in api.given("what is my son called")
    api.command("/correct my wife is anna")
    assert api.memories() == ["my son is theo", "my wife is anna"]


def test_the_other_facts_of_a_corrected_message_reach_a_model_as_standing(api):
    jack, ellie = "my son jack is 12", "my daughter ellie is 9 both go to st marys"
    api.say(f"{jack} {ellie}")
    api.command("/correct jack is 13")
    sources = api.ask("how old is ellie", chat_id="later")["sources"]
    flags = {source["text"]: source["flag"] for source in sources}
    assert flags == {jack: "outdated", "my son jack is 13": "correction", ellie: None}
    lines = Model(api).call("search_by_date", start="2000", end="2999").splitlines()
    assert ["outdated" in line for line in lines if "ellie" in line] == [False]
    assert ["outdated" in line for line in lines if jack in line] == [True]


def test_an_offer_forgets_one_fact_of_a_run_on_and_keeps_the_others(api):
    rest = "the van needs a new clutch dave can do it for 300"
    api.say(f"im on 3 points for speeding {rest}")
    api.command(typed(api, "/forget the speeding thing")["offers"][0])
    assert set(api.found("van clutch speeding points")) == {rest}


def test_what_is_still_in_recall_is_no_question_and_is_not_told_twice(api):
    api.say("my boss is greta my son hates his boss")
    api.say("who is my boss")
    reply = api.command("/forget my boss is greta")
    assert reply.count("my son hates his boss") == 1
    assert "Still in recall" not in reply


@pytest.mark.parametrize("is_a_memory", [True, False])
def test_what_says_the_new_thing_already_is_not_what_is_corrected(api, is_a_memory):
    api.say("we moved to york")
    assert "I have that already" in api.command("/correct we moved to york")
    api.remember("we live in leeds") if is_a_memory else api.say("we live in leeds")
    api.command("/correct we moved to york because of the schools")
    history = api.command("/history york")
    assert history.index("we live in leeds") < history.index("changed to “we moved to york”")


def test_actually_offers_to_change_one_fact(api):
    api.remember(HOME)
    offer = typed(api, "actually i live in york now")["offers"][0]
    assert (new := HOME.replace("leeds", "york")) in offer
    api.command(offer)
    assert api.memories() == [new]


def test_forgetting_one_fact_of_a_memory_leaves_the_others(api):
    api.type(f"remember that {FAMILY}", chat_id="first")
    api.answer("So your old boss is Greta. Leo is a fine name.", chat_id="first")
    api.say("the bus was late again and my old boss is greta")
    rest = "my wife is ana, my son is leo"
    assert f"The rest stays: \\#1 “{rest}”" in api.command("/forget greta because it is over")
    assert api.memories() == [rest]
    assert "the bus was late again" in recalled(api, "bus")
    for question in ("who is my old boss", "who is my wife", "How did my view change, and why?"):
        prompt = prompt_of(api.ask(question, chat_id="later"))
        assert "greta" not in prompt.lower() and "corrected" not in prompt
    assert "greta" not in api.command("/why #1")
    assert "Why: it is over" in api.command("/history greta")
    assert f"narrowed to “{rest}”" in api.command("/history #1")

    api.command("/correct my son is theo")
    assert "greta" not in recalled(api, "old boss greta").lower()
    api.command("/undo")
    assert "No longer believed" not in api.command("/undo")
    assert api.memories() == [FAMILY]
    assert "my old boss is greta" in recalled(api, "bus")
    assert api.command("/history greta").startswith("**\\#1 ")


def test_forgetting_one_fact_of_a_message_leaves_the_others_to_be_forgotten_too(api):
    for said, owner in zip((FAMILY, DICTATED, DICTATED + "?"), owners(api), strict=False):
        owner.say(said)
        assert "my wife is ana" in owner.command("/forget leo")
        found = recalled(owner, "wife ana", "son leo", "old boss")
        assert ("ana" in found, "leo" in found, "greta" in found) == (True, False, True)
        owner.command("/forget the bit about my boss")
        assert "greta" not in recalled(owner, "old boss greta")
        assert owner.memories() == []
        owner.command("/undo")
        owner.command("/undo")
        assert owner.found("son") == [said]


def test_a_fact_can_be_forgotten_from_dictation_that_runs_over_several_passages(api):
    walks = " ".join(f"i walked route {number} in the rain" for number in range(40))
    api.say(f"{walks} my old boss is greta {walks} my son is leo")
    assert "Retired" in api.command("/forget greta")
    assert "greta" not in recalled(api, "old boss greta")
    assert "my son is leo" in recalled(api, "son")


def test_what_leans_on_the_forgotten_fact_is_asked_about_and_keeps_its_sense(api):
    api.say("i am allergic to nuts and shellfish")
    context = typed(api, "/forget nuts")
    assert "nuts" in recalled(api, "allergic")
    api.command(context["offers"][0])
    assert api.memories() == ["i am allergic to shellfish"]
    assert "nuts" not in recalled(api, "allergic to nuts")
    assert "Nothing was changed" in api.command('/forget #1 except "i am allergic to eggs"')


def test_memories_and_things_said_are_weighed_together(api):
    api.remember(FAMILY)
    api.say(CONFESSION, "who is greta again")
    context = typed(api, "/forget what i said about greta")
    assert context["reply"].startswith("Which do you mean?")
    assert api.memories() == [FAMILY]
    memory, confession = context["offers"]
    assert f"Still in recall:\n\n- “{CONFESSION}”" in api.command(memory)
    api.command("/undo")
    assert FAMILY in api.command(confession)
    assert "printer" not in recalled(api, "printer")
    api.command("/undo")
    api.command("/forget all about greta")
    assert api.memories() == ["my wife is ana, my son is leo"]
    assert "printer" not in recalled(api, "printer")


def test_what_an_erasure_left_can_be_forgotten_and_corrected(api):
    api.say("my mate gavin has been stealing")
    api.remember("my wife is ana and gavin is my tenant")
    api.confirmed("/erase gavin")
    assert "Retired" in api.command("/forget stealing")
    assert "stealing" not in recalled(api, "stealing")
    api.command("/correct my wife is anna")
    assert api.memories() == ["my wife is anna and [erased] is my tenant"]


def test_a_forgotten_clause_is_not_proposed_with_the_rest_of_its_sentence(api, ollama):
    ollama.distiller.finds("old boss")
    api.say("My old boss is Greta and my son is Leo.")
    api.command("/forget greta")
    assert [p["text"] for p in api.proposals() if "Greta" in p["text"]] == []


@pytest.mark.parametrize("edit", ["I moved to Leeds in 2011.", "2011", "2009 -> 2011"])
def test_an_edit_at_review_marks_the_sentence_as_corrected(api, ollama, edit):
    old, new = "I moved to Leeds in 2009.", "I moved to Leeds in 2011."
    ollama.distiller.finds(old)
    api.say(old)
    (proposal,) = api.proposals()
    api.command(f"/edit {proposal['number']} {edit}")
    sources = api.ask("When did I move to Leeds?", chat_id="later")["sources"]
    assert {(s["text"], s["flag"]) for s in sources} == {(old, "outdated"), (new, "correction")}
    assert f"corrected to “{new}”" in api.command("/history leeds")
    api.command("/undo")
    assert api.proposals() == [proposal]
    sources = api.ask("When did I move to Leeds?", chat_id="later")["sources"]
    assert [(s["text"], s["flag"]) for s in sources] == [(old, None)]
