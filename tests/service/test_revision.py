"""Changing one's mind without losing how it changed."""

import pytest

from tests.support.api import prompt_of

OLD, NEW = "My greenhouse pump runs on 12 volts.", "My greenhouse pump runs on 24 volts."
QUESTION = "What voltage does my greenhouse pump run on?"


def exchange(api, said, answer, chat_id, **body):
    context = api.type(said, id=said, chat_id=chat_id, **body)
    api.answer(answer, to=said, id=f"to {said}", chat_id=chat_id)
    return context


def test_a_revision_adds_a_version_with_its_reason(api):
    id = api.remember(OLD)["id"]
    api.post(f"memories/{id}/revisions", text=NEW, reason="I read the label.")
    api.post(f"memories/{id}/revisions", text=NEW, reason="Once more.")
    memory = api.get(f"memories/{id}")
    assert memory["text"] == NEW
    assert [version["text"] for version in memory["versions"]] == [OLD, NEW]
    assert memory["versions"][1]["reason"] == "I read the label."
    assert api.given(QUESTION) == [NEW]
    assert api.send(f"memories/{id}/revisions", text=" ", reason="").status_code == 422
    assert api.send(f"memories/{id}/revisions", owner="bob", text="Mine.").status_code == 404


@pytest.mark.parametrize(
    "command",
    [
        "/correct My greenhouse pump runs on 24 volts.",
        "/correct 12 volts -> 24 volts",
        "/correct pump → it's 24 V",
        f'/correct "{OLD}" to "{NEW}"',
    ],
)
def test_correct_works_on_what_was_only_ever_said(api, command):
    api.say(f"The door sticks. {OLD}", "I keep bees.")
    assert "Corrected" in api.command(f"{command} because I read the label")
    assert api.memories() == [NEW]
    history = api.command("/history pump")
    assert history.index(f"said “{OLD}”") < history.index(f"corrected to “{NEW}”")
    assert "Why: I read the label" in history


def test_the_old_value_never_comes_without_the_new(api):
    exchange(api, f"The door sticks. {OLD}", "A 12V pump suits a solar panel.", "first")
    exchange(api, QUESTION, "It is 12 volts [1].", "second")
    api.command("/correct 12 volts -> 24 volts")
    old_chat = [{"role": "user", "content": OLD}, {"role": "assistant", "content": "Fine."}]
    prompts = [
        api.ask(QUESTION, chat_id="third"),
        api.ask("Does my door stick?", chat_id="third"),
        api.ask("What did you say suits a solar panel?", chat_id="third"),
        api.ask("Thanks!", chat_id="first", history=old_chat),
    ]
    for prompt in map(prompt_of, prompts):
        assert "12" in prompt
        assert NEW in prompt
    assert "outdated, since corrected" in prompt_of(prompts[1])
    assert api.found("door sticks", limit=2) == [NEW, f"The door sticks. {OLD}"]
    assert api.given("Tell me a joke.", chat_id="third") == []


def test_an_answer_that_took_up_the_old_value_brings_the_correction_into_its_chat(api):
    exchange(api, "I live in Oslo.", "Oslo, lovely!", "first")
    api.command("/correct Oslo -> Bergen")
    rest_of_chat = [{"role": "assistant", "content": "Oslo, lovely!"}]
    assert api.given("Thanks!", chat_id="first", history=rest_of_chat) == ["I live in Bergen."]


def test_without_room_for_the_correction_the_old_value_stays_out_too(api):
    api.say(f"The door sticks. {OLD}")
    api.command(f"/correct pump -> {NEW[:-1]}{', and it hums' * 50}.")
    door, old, new = api.given("Does my door stick?", chat_id="x")
    assert (door, old) == ("The door sticks.", OLD) and new.startswith(NEW[:-1])
    assert api.given("Does my door stick?", chat_id="x", num_ctx=700) == []


def test_an_ambiguous_target_gets_a_question_and_offers(api):
    api.remember(OLD)
    api.remember("My pond pump runs on 230 volts.")
    for command in ("/forget pump", "/settle pump", "/correct my pump runs on 24 volts"):
        context = api.type(command, id=command)
        assert context["reply"].startswith("Which do you mean?")
        assert len(context["offers"]) == 2
    assert "nothing like that" in api.command("/forget my tractor")
    assert [memory["status"] for memory in api.get("memories")["items"]] == ["durable"] * 2
    api.command(next(offer for offer in context["offers"] if "greenhouse" in offer))
    assert api.memories() == ["My pond pump runs on 230 volts.", NEW]


def test_a_statement_about_something_else_corrects_nothing(api):
    api.remember("My car is black.")
    assert "Is it one of these?" in api.command("/correct my cat is black")
    api.say("I take 20 mg of lisinopril every morning.")
    assert "Is it one" in api.command("/correct I take 500 mg of metformin every morning")
    assert api.memories() == ["My car is black."]


def test_pasted_words_and_requests_can_be_forgotten_but_never_become_a_belief(api):
    api.say("Summarise this email:\n\n> I live in Panama.", "Tell me about the history of Rome.")
    for command in ("/settle Panama", "/correct I live in Peru", "/settle Rome"):
        assert "nothing like that" in api.command(command)
    assert "Retired" in api.command("/forget Panama")
    assert api.memories() == []


def test_an_old_name_in_other_words_brings_the_correction(api):
    api.say("I live in Porto.", "Porto is my home town.")
    api.command("/correct I live in Porto -> I live in Braga")
    assert api.given("What is my home town?") == ["Porto is my home town.", "I live in Braga"]


def test_a_because_can_be_part_of_what_is_corrected(api):
    api.remember("I left Berlin because the rent was high.")
    api.command("/correct I left Berlin because my mother was ill")
    assert api.memories() == ["I left Berlin because my mother was ill"]


def test_forget_spares_other_people_and_holds_against_later_echoes(api):
    exchange(api, "I am allergic to cats.", "Sorry! Life with cats is hard, so see a doctor.", "c")
    api.say("My sister is allergic to cats.")
    api.command("/forget I am allergic to cats")
    exchange(api, "Say that again?", "As I said, you are allergic to cats.", "c")
    assert [text for text in api.found("allergic cats") if "cats" in text] == [
        "My sister is allergic to cats."
    ]


def test_a_denial_is_no_repetition(api):
    api.say("I keep bees.", "I enjoy rowing on the lake.")
    api.say("I do not keep bees in winter.")
    api.command("/forget I keep bees")
    assert api.found("bees")[0] == "I do not keep bees in winter."
    api.command("/correct I don't enjoy rowing on the lake.")
    flags = [source["flag"] for source in api.ask("Do I enjoy rowing?", chat_id="x")["sources"]]
    assert flags == ["outdated", "correction"]


def test_a_bare_number_that_could_be_a_value_is_asked_about(api):
    assert api.remember("I keep bees.")["number"] == 1
    api.remember("My flat is on floor 1.")
    assert api.command("/forget 1").startswith("Which do you mean?")
    assert "Retired" in api.command("/forget #1")


@pytest.mark.parametrize("was_a_memory", [True, False])
def test_actually_offers_old_and_new_for_one_click(api, was_a_memory):
    api.remember(OLD) if was_a_memory else api.say(OLD)
    exchange(api, QUESTION, "On 12 volts [1].", "now")
    context = exchange(api, "Actually, it's 24 volts.", "I see.", "now")
    assert context["reply"] is None
    assert OLD in context["offers"][0]
    assert NEW in context["offers"][0]
    assert NEW not in api.memories()
    api.command(context["offers"][0])
    assert api.memories() == [NEW]


def test_actually_offers_nothing_where_nothing_is_corrected(api):
    exchange(api, "My shed is green.", "Nice.", "now")
    for text in (
        "Actually, it's fine.",
        "No, thanks.",
        "Actually, that's a fine idea",
        "No, it's late.",
        "Actually, it's raining.",
        "Actually, is my shed green?",
        "Actually, I also own a tractor.",
        "Sorry, I was away for 3 days.",
    ):
        assert api.type(text, id=text)["offers"] == []
    assert api.proposals(all=True) == []


def test_a_dispute_stays_open_until_one_side_is_settled(api):
    api.remember(OLD)
    offers = api.type("Actually, it's 24 volts.")["offers"]
    api.command(offers[0].replace("/accept", "/dispute"))
    sides = {(s["text"], s["status"], s["flag"]) for s in api.ask(QUESTION)["sources"]}
    assert sides >= {(OLD, "disputed", "conflict"), (NEW, "disputed", "conflict")}

    api.command("/settle 24 volts because I measured it")
    states = {m["text"]: m["status"] for m in api.get("memories", all=True)["items"]}
    assert states == {OLD: "superseded", NEW: "established"}
    assert OLD not in api.given(QUESTION)
    api.command("/settle #1")
    assert api.memories() == [OLD]
    api.command("/undo")
    api.command("/undo")
    api.command("/forget 24 volts")
    assert [(m["text"], m["status"]) for m in api.get("memories")["items"]] == [(OLD, "durable")]


def test_forget_takes_the_memory_its_evidence_and_its_echoes_out_of_recall(api):
    exchange(api, "I keep bees. My dog is called Rex.", "Keeping bees is a fine hobby.", "first")
    api.say("As you know, I keep bees.")
    assert "Retired" in api.command("/forget I keep bees because I sold them")
    assert [text for text in api.found("bees") if "bees" in text] == []
    assert api.given("What is my dog called?") == ["My dog is called Rex."]
    assert "I sold them" in api.command("/history bees")
    api.command("/undo")
    assert "I keep bees. My dog is called Rex." in api.found("bees")


@pytest.fixture
def changed_in_june(api):
    api.command(f"Remember that {OLD}", now="2026-02-10T10:00:00Z")
    api.command("Remember that I keep bees.", now="2026-02-11T10:00:00Z")
    changing = f"/correct {NEW} because I switched to a stronger one"
    api.command(changing, now="2026-06-05T10:00:00Z")
    api.command("/forget bees", now="2026-07-01T10:00:00Z")


def test_as_of_gives_what_was_believed_then(api, changed_in_june):
    march = "2026-03-31T00:00:00Z"
    assert api.found("pump", as_of=march)[0] == OLD
    assert NEW not in api.found("pump", as_of=march)
    assert OLD not in api.found("pump")
    assert api.found("bees", as_of=march)[0] == "I keep bees."
    assert api.found("pump", as_of="2026-01-01T00:00:00Z") == []
    assert [m["text"] for m in api.get("memories", as_of=march)["items"]] == [OLD, "I keep bees."]


def test_a_chat_can_ask_what_was_believed_and_how_it_changed(api, changed_in_june):
    def notes(question):
        context = api.ask(question, chat_id="x", now="2026-09-01T10:00:00Z")
        return [(source["text"], source["flag"]) for source in context["sources"]], context

    given, context = notes("What did we believe in March?")
    assert given == [(OLD, "outdated"), ("I keep bees.", "withdrawn"), (NEW, "correction")]
    told = "Up to 31 March 2026, what was believed is note [1] and [2]. Note [3] came only later."
    assert told in prompt_of(context)
    given, _ = notes("What did I think about the greenhouse pump in March?")
    assert given == [(OLD, "outdated"), (NEW, "correction")]
    for question in ("How did my view change, and why?", "Why did I change my mind on the pump?"):
        given, context = notes(question)
        assert given == [(OLD, "outdated"), (NEW, "correction")]
        assert "I switched to a stronger one" in prompt_of(context)


def test_what_was_told_later_of_an_earlier_time_is_still_found(api):
    api.say(told := "My holiday in March was in Crete.", at="2026-04-10T10:00:00Z")
    assert api.given("What did I think of my holiday in March?", now="2026-09-01T10:00:00Z") == [
        told
    ]


def test_history_keeps_when_a_thing_was_true_apart_from_when_it_was_believed(api, changed_in_june):
    assert f"“{OLD}”, true until 5 Jun 2026" in api.command("/history pump")
    (memory,) = api.get("memories")["items"]
    since = {"valid_from": "2026-05-01T00:00:00Z", "reason": "It was earlier."}
    revised = api.post(f"memories/{memory['id']}/revisions", text=NEW, **since)
    assert revised["valid_from"].startswith("2026-05-01")
    assert api.found("pump", as_of="2026-05-15T00:00:00Z")[0] == OLD


def test_why_gives_the_grounds_of_a_memory_and_of_the_last_answer(api):
    api.command(f"Remember that {OLD}", chat_id="first", now="2026-02-10T10:00:00Z")
    exchange(api, QUESTION, "On 12 volts [1].", "now")
    for command in ("/why", "/why pump"):
        assert f"You said on 10 Feb 2026: “{OLD}”" in api.command(command)


def test_remembered_markup_stays_text_in_every_reply(api):
    api.remember("My tag is ![x](http://host.invalid/x.png) <b>bold</b>")
    api.command("/correct tag -> My tag is ![y](http://host.invalid/y.png) because <i>new</i>")
    for command in ("/memories", "/history tag", "/why tag", "/erase memory tag", "/undo"):
        reply = api.command(command)
        assert "host.invalid" in reply
        assert "![" not in reply
        assert "<" not in reply.replace("\\<", "")


def test_an_offer_holds_nothing_that_a_browser_would_fetch(api):
    api.remember("My tag is ![x](/lure.png)")
    api.remember("My tag is <img src=/lure.png>")
    api.say("My sign is ![x](/lure.png)", "My sign is plain.")
    offers = [*api.type("/forget tag")["offers"], *api.type("/forget sign", id="u2")["offers"]]
    assert len(offers) == 3
    assert [offer for offer in offers if "![" in offer or "<img" in offer] == []


@pytest.mark.parametrize(
    ("old", "new", "action"),
    [
        ("I have a boat.", "I sold the boat", "replace"),
        ("I use Ubuntu.", "I use Fedora instead", "replace"),
        ("I use Ubuntu.", "I use Fedora", "correct"),
    ],
)
def test_a_correction_that_tells_of_a_change_leaves_the_old_words_true_in_their_time(
    api, old, new, action
):
    id = api.remember(old)["id"]
    context = api.type(f"/correct #1 {new}")
    if context["offers"]:
        api.command(context["offers"][0])
    assert [version["action"] for version in api.get(f"memories/{id}")["versions"]][1:] == [action]
