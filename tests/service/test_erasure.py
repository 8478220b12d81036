"""Erasing, and keeping chats out of memory."""

import pytest

from tests.support.api import exchange, prompt_of

CODE = "The gate code is quillwort-77."
GUEST = {"id": "1", "role": "user", "text": "Good day.", "speaker": "Quillwort 77"}


@pytest.fixture
def everywhere(api, ollama):
    """The phrase in every place that holds text."""
    ollama.distiller.finds("quillwort", topics=["quillwort 77"], things=["quillwort-77"])
    api.type(f"{CODE} I keep bees.", chat_id="first")
    api.answer("Noted: QUILLWORT 77 opens the gate.", chat_id="first")
    api.answer("Noted: Quillwort77 opens the gate, and more.", chat_id="first")
    api.review(api.proposals()[0], "accept")
    api.say("I named my boat quillwort-77 as well.")
    bees = api.remember("I keep bees.")["id"]
    api.post(f"memories/{bees}/revisions", text="I keep wasps.", reason="See quillwort-77.")
    thing = {"type": "thing", "name": "Quillwort-77"}
    api.post("edges", source={"type": "memory", "id": bees}, relation="evokes", target=thing)
    api.command("/identity add The owner's word is quillwort-77.")
    api.type("Is quillwort-77 the gate code?", chat_id="second")
    api.post("turns", chat_id="guest", turns=[GUEST])
    api.say("Mine is quillwort-77 too.", owner="bob")
    api.proposals()
    api.embedded()


def traces(tables, word="quillwort"):
    return [row for row in tables.holding(word) if "(bob," not in row]


def test_a_preview_says_what_would_go_and_changes_nothing(api, tables, everywhere):
    before = tables.dump()
    preview = api.post("erase", text="quillwort-77")
    api.post("erase", text="quillwort-77", owner="mistyped")
    assert tables.dump() == before
    assert preview["erased"] is False
    assert CODE in preview["samples"]
    assert "Open WebUI's own copy" in preview["beyond_reach"]
    assert api.post("erase", text="quillwort-77", confirm=True)["counts"] == preview["counts"]


def test_an_erased_phrase_is_gone_from_every_table_and_the_rest_stays(
    api, tables, oogway, everywhere
):
    assert "Erased:" in api.confirmed("/erase quillwort-77")
    assert traces(tables) == []
    assert tables.texts("first")[0] == "The gate code is [erased]. I keep bees."
    assert api.memories() == ["The gate code is [erased].", "I keep wasps."]
    assert api.found("quillwort", owner="bob") == ["Mine is quillwort-77 too."]
    (record,) = tables.column(
        "SELECT facts FROM ledger WHERE (subject_type, action) = ('erasure', 'erase')"
    )
    assert (record["scope"], record["cut memory"]) == ("phrase", 1)
    assert "cannot be undone" in api.command("/undo")
    oogway.run("verify")


def test_neither_a_later_turn_nor_an_import_brings_it_back(api, tables, everywhere):
    api.post("erase", text="quillwort-77", confirm=True)
    history = [{"role": "user", "content": CODE}, {"role": "assistant", "content": "Noted."}]
    assert "quillwort" not in prompt_of(
        api.type("Which?", id="u2", chat_id="first", history=history)
    )
    notices = api.answer("It was quillwort-77.", to="u2", id="a2", chat_id="first")["notices"]
    assert notices == ["Saved without words that you erased"]
    api.post("catch-up", chat_id="first", turns=[{"id": "u1", "role": "user", "text": CODE}])
    api.say(CODE, origin="import")
    api.post("turns", chat_id="again", turns=[GUEST])
    api.type("Is Quillwort 77 still right?", id="u3")
    assert "were erased" in api.command(f"Remember that {CODE}")
    assert api.send("memories", text=CODE).status_code == 422
    api.proposals()
    assert traces(tables) == []

    assert "can be saved again" in api.command("/allow quillwort-77")
    api.post("catch-up", chat_id="first", turns=[{"id": "u1", "role": "user", "text": CODE}])
    assert traces(tables) == []
    api.say("My new word is quillwort-77.")
    assert api.found("quillwort")[0] == "My new word is quillwort-77."


def test_a_phrase_is_whole_words_in_any_script_and_never_a_pattern(api, tables):
    api.say("Ann is planning. 100% sure. 我的自行车是绿色的。 Café Olé is shut.", chat_id="c")
    for phrase in ("ann", "自行车", "CAFE OLE"):
        api.post("erase", text=phrase, confirm=True)
    assert tables.texts("c") == [
        "[erased] is planning. 100% sure. 我的[erased]是绿色的。 [erased] is shut."
    ]
    for body in ({"text": "%"}, {"text": ""}, {}, {"text": "a", "chat_id": "c"}):
        assert api.send("erase", confirm=True, **body).status_code == 422
    assert api.send("erase", text="shut", confirm="no").status_code == 422


def test_evidence_still_points_at_its_words_after_a_cut_before_it(api, ollama):
    ollama.distiller.finds("bees")
    api.say("The gate code is a-very-long-quillwort. I keep bees.")
    id = api.review(api.proposals()[0], "accept")["memory"]["id"]
    api.post("erase", text="a very long quillwort", confirm=True)
    assert [span["text"] for span in api.get(f"memories/{id}")["evidence"]] == ["I keep bees."]


def test_erasing_a_correction_does_not_let_the_old_value_stand_alone(api):
    api.say("My gate code is 1234.")
    api.command("/correct my gate code is quillwort-77")
    api.post("erase", text="quillwort-77", confirm=True)
    flags = [source["flag"] for source in api.ask("What is my gate code?")["sources"]]
    assert flags == ["outdated", "correction"]


def test_only_a_confirmation_right_after_the_preview_erases(api):
    api.say(CODE)
    preview = api.type(asked := "/erase quillwort-77")
    assert preview["offers"] == ["/erase confirm"]
    too_late = [*exchange(asked, preview["reply"]), *exchange("Hello", "Hello.")]
    for history in ([], too_late, exchange(asked, "Memory is unavailable.")):
        assert "Nothing was erased" in api.command("/erase confirm", history=history)
    assert "Say what to erase" in api.command("/erase that")
    assert api.found("quillwort") == [CODE]


def test_a_memory_goes_with_every_wording_and_every_echo(api, tables, oogway):
    api.type("My pump runs on 12 volts. I keep bees.", chat_id="first")
    api.answer("A 12 volt pump is a good choice. Bees are too.", chat_id="first")
    api.command("/correct 12 volts -> 24 volts because the label says volts")
    api.command("/history pump")
    api.confirmed("/erase memory pump")
    api.say("My pump runs on 24 volts.", origin="import")
    assert traces(tables, "volt") == traces(tables, "pump") == []
    assert tables.texts("first") == ["[erased] I keep bees.", "[erased] Bees are too."]
    oogway.run("verify")


def test_a_chat_goes_with_what_came_of_it_and_stays_out(api, tables, oogway, everywhere):
    api.type("What is my gate code?", id="u9", chat_id="third")
    api.answer("The gate code is as you told me [1]. Have a nice day.", to="u9", chat_id="third")
    api.confirmed("/erase this chat", "first")
    assert api.memories() == ["I keep wasps."]
    assert tables.texts("third")[1] == "[erased] Have a nice day."
    api.say(CODE, chat_id="first", origin="import")
    api.say(CODE, chat_id="fork", forked_from="first")
    assert "was erased" in api.type("More words.", id="u5", chat_id="first")["notices"][0]
    assert tables.texts("first") == tables.texts("fork") == traces(tables, "more words") == []
    assert "Start a new one" in api.command("/private off", "first")
    oogway.run("verify")


def test_a_chat_takes_what_was_typed_in_its_commands_and_nothing_from_other_chats(
    api, tables, oogway
):
    api.say("My blood group is A.", "I work at Acme.", chat_id="other")
    api.command("/correct blood group -> My blood group is quillwort", "gone")
    api.command("/forget Acme because quillwort fired me", "gone")
    api.command("/identity add The user likes quillwort.", "gone")
    api.post("erase", chat_id="gone", confirm=True)
    assert traces(tables) == []
    assert tables.texts("other") == ["My blood group is A.", "I work at Acme."]
    assert api.given("What is my blood group? Do I work at Acme?") == []
    assert "My blood group is A." in api.command("/history blood")
    assert "[erased]" not in api.ask("Hi")["messages"][0]["content"]
    oogway.run("verify")


def test_a_memory_whose_words_went_with_a_chat_does_not_come_back_as_a_blank(api):
    api.remember("My blood group is A.")
    api.command("/correct blood group -> My blood group is quillwort", "gone")
    api.command("/forget #1")
    api.post("erase", chat_id="gone", confirm=True)
    for command in ("/settle #1", "/undo 1"):
        assert "Say it anew with /remember" in api.command(command)
    assert api.memories() == []


def test_a_dispute_ends_when_one_side_is_erased(api, tables, oogway):
    api.remember("My pump runs on 12 volts.")
    api.command(api.type("Actually, it's 24 volts.")["offers"][0].replace("/accept", "/dispute"))
    api.confirmed("/erase 24 volts")
    (left,) = api.get("memories")["items"]
    assert (left["text"], left["status"]) == ("My pump runs on 12 volts.", "durable")
    assert traces(tables, "24 volts") == []
    oogway.run("verify")


def test_reflections_go_with_their_chat_and_with_the_memory_that_they_draw_on(api, tables):
    api.say("Hello.", chat_id="first")
    id = api.remember("I keep bees.")["id"]
    for chat_id, text in [
        ("first", "She is tired."),
        (None, "Her bees matter."),
        (None, "Be brief."),
    ]:
        arguments = {"kind": "inner_thought", "text": text}
        api.post("tools/write_reflection", arguments=arguments, chat_id=chat_id)
    api.post("erase", chat_id="first", confirm=True)
    api.post("erase", memory_id=id, confirm=True)
    assert tables.column("SELECT text FROM reflections") == ["Be brief."]


def test_an_owner_goes_whole_and_others_stay(api, tables, oogway, everywhere):
    api.say("Hello.", owner_email="ada@example.org")
    api.post("erase", everything=True, confirm=True)
    for word in ("quillwort", "bees", "wasps", "gate", "example.org"):
        assert traces(tables, word) == []
    assert api.found("quillwort", owner="bob") != []
    api.command("/identity add Start afresh.", "new")
    api.command("/undo", "new")
    oogway.run("verify")


def test_a_private_chat_recalls_but_is_neither_saved_nor_recalled(api, tables):
    api.say("I keep bees.")
    api.type("I own a kayak.")
    assert "is private" in api.command("/private")
    context = api.type("Do I keep bees? Quillwort!", id="u2")
    assert "Private chat: nothing is saved" in context["notices"]
    assert api.answer("Yes, quillwort [1].", to="u2")["sources"][0]["cited"]
    assert "Not remembered" in api.command("/remember quillwort")
    assert "Nothing is saved" in api.command("/correct bees -> quillwort")
    assert "no such decision" in api.command("/undo", "another chat")
    assert traces(tables) == []
    assert "I own a kayak." not in api.found("kayak")
    api.command("/private off")
    assert api.found("kayak")[0] == "I own a kayak."


def test_a_deleted_chat_is_hidden_reversibly_and_its_memories_and_imports_stay(api, ollama, oogway):
    ollama.distiller.finds("I ")
    api.say("I keep bees.", "I own a kayak.", chat_id="web", origin="browser")
    api.review(next(p for p in api.proposals() if "bees" in p["text"]), "accept")
    api.say("I own a canoe.", chat_id="old", origin="import")

    assert api.post("chats/reconcile", deleted=["web", "old", "unknown"]) == {"changed": 1}
    assert sorted(api.found("own keep")) == ["I keep bees.", "I own a canoe."]
    assert api.proposals() == []
    api.post("chats/reconcile", present=["web"])
    assert "I own a kayak." in api.found("kayak")

    api.post("chats/reconcile", deleted=["web"])
    assert "hidden" in oogway.run("chats", "list")
    oogway.run("chats", "restore", "web")
    assert api.post("chats/reconcile", deleted=["web"]) == {"changed": 0}
    assert "I own a kayak." in api.found("kayak")
