"""The portrait: what opens every prompt with no review, and all that must keep out of it."""

from datetime import UTC, datetime, timedelta

import psycopg
import pytest

from oogway.context.messages import tokens
from tests.support.api import Api, exchange, prompt_of, turn
from tests.support.tools import eventually

SESAME = "im allergic to sesame it makes my throat swell up"
STEPS = "always give me one step at a time i get lost otherwise"
NAME, TRADE = "my name is tobias wren", "i work as a locksmith in hereford"
HUMMUS = "a recipe for hummus please"
PASTE = (
    "Based on what you describe, I recommend a heat pump. I am a lifelong vegetarian and I have "
    "fitted hundreds of them. In my experience a heat pump pays for itself within seven years."
)


@pytest.fixture
def api(start_service):
    with start_service(distil_model="none") as client:
        yield client


def opening(api, text="hello", chat_id="fresh", **body):
    return api.ask(text, chat_id=chat_id, **body)["messages"][0]["content"]


def portrait(api):
    api.embedded()
    return [item["text"] for item in api.get("portrait")["items"]]


@pytest.mark.parametrize(
    ("told", "words", "asked"),
    [
        ("Remember that I am allergic to sesame.", "allergic to sesame", HUMMUS),
        (f"morning its pouring down here {SESAME} whats the time in perth", "to sesame", HUMMUS),
        ("give me one step at a time, i get lost", "one step at a time", "how do i set up a vpn"),
    ],
)
def test_a_limit_or_a_wish_opens_the_prompt_of_a_request_that_does_not_name_it(
    api, told, words, asked
):
    api.type(told, chat_id="then", now="2025-03-04T10:00:00Z")
    system = opening(api, asked)
    assert system.count(words) == 1
    assert "4 Mar 2025" in system
    assert ("2025, confirmed" in system) == told.startswith("Remember")
    assert "unreviewed unless marked confirmed" in system


def test_what_he_is_known_by_is_answered_from_the_portrait(api):
    api.say(NAME, TRADE, "my wife is called oriel", "just dropped my toast on the floor")
    given = api.given("so what do you know about me")
    assert sorted(given) == sorted([NAME, TRADE, "my wife is called oriel"])
    assert sorted(portrait(api)) == sorted(given)
    assert {"type", "id", "text", "at"} <= api.get("portrait")["items"][0].keys()


def test_remarks_confessions_and_the_words_of_others_stay_out(api):
    api.say(SESAME, "the bus was late again this morning")
    api.say("ive never told anyone this but im ashamed of how i treated my brother")
    api.say(f"i asked chatgpt, heres what it said: {PASTE}")
    api.say("pretend that i am a pilot and i am allergic to cats")
    api.say("I am allergic to latex.", role="assistant")
    api.say("I am allergic to iodine.", origin="automation")
    api.post("turns", chat_id="c", turns=[turn(1, "I am allergic to nickel.", speaker="Zed")])
    api.say("I am allergic to pollen.", owner="bob")
    assert portrait(api) == [SESAME]


def test_a_paste_is_marked_in_every_passage_and_comes_with_his_verdict(api):
    filler = "The installer should also check each radiator, and flush the whole circuit. " * 12
    paste = f"{PASTE} {filler}I would add a buffer cylinder of ninety litres."
    api.say(f"i asked chatgpt, heres what it said: {paste}", "no thanks to that", chat_id="c")
    for asked, words in (("heat pump", "I recommend"), ("buffer cylinder", "ninety litres")):
        context = api.ask(f"what did i say about the {asked}")
        (line,) = (line for line in context["notes"].splitlines() if words in line)
        assert "the user pasted (unreviewed, someone else's words)" in line
        assert 'the user said (unreviewed): "no thanks to that"' in context["notes"]
    found = api.post("search", query="buffer cylinder")["items"]
    assert [item["flag"] for item in found if "ninety litres" in item["text"]] == ["pasted"]


def test_all_of_memory_keeps_to_its_share_of_the_window_and_safety_comes_first(api):
    api.say(SESAME, at="2020-01-01T10:00:00Z")
    for n in range(40):
        at = (datetime(2024, 1, 1, tzinfo=UTC) + timedelta(days=n)).isoformat()
        taste = (
            f"I really dislike the brand Qu{'abcdefghij'[n % 10] * (3 + n // 10)}x, and avoid it"
        )
        api.say(
            f"{taste} whenever I go shopping for anything at all.", "my pump " * 80 + str(n), at=at
        )
        api.remember(f"The shelf labelled {n} holds jars of number {n + 100}.")
    for window in (2048, 4096, 8192, 32768):
        added = "\n".join(api.ask("what did i say about my pump", num_ctx=window)["injected"])
        assert SESAME in added
        assert "my pump my pump" in added or window == 2048
        assert 0.5 * min(0.3 * window, 2400) < tokens(added) <= 0.3 * window
        assert len(added) <= 10_000


@pytest.mark.parametrize("is_saved", [True, False])
def test_a_chat_keeps_its_portrait_and_a_later_limit_comes_as_a_note(api, is_saved):
    api.say(TRADE)
    first = api.ask("hello", user_message_id="u1" if is_saved else None)
    api.say(SESAME, "i cant stand opera")
    ids = {"user_message_id": "u2" if is_saved else None}
    second = api.ask(HUMMUS, history=exchange("hello", "Hello."), **ids)
    assert second["messages"][0] == first["messages"][0]
    assert SESAME in second["notes"]
    assert SESAME in opening(api)


@pytest.mark.parametrize(
    "command",
    ["/correct locksmith -> beekeeper", "/forget locksmith", "/erase locksmith", "/private"],
)
def test_what_is_corrected_forgotten_erased_or_hidden_leaves_even_an_open_chat(
    api, tables, command
):
    api.type(TRADE, chat_id="told")
    api.say(SESAME)
    assert TRADE in api.type("hello")["messages"][0]["content"]
    (api.confirmed if "erase" in command else api.command)(command, "told")
    system = api.type("and now", "u2", history=exchange("hello", "Hello."))["messages"][0][
        "content"
    ]
    assert "locksmith" not in system + str(portrait(api))
    assert SESAME in system
    assert ("beekeeper" in system) == ("correct" in command)
    assert bool(tables.holding("locksmith")) != ("erase" in command)


def test_to_forget_one_fact_leaves_the_others_of_its_message(api):
    api.say(f"{TRADE.capitalize()}. I am allergic to sesame.")
    api.command("/forget locksmith")
    assert portrait(api) == ["I am allergic to sesame."]


def test_an_edited_or_deleted_message_leaves_the_portrait(api):
    api.post("turns", chat_id="c", turns=[turn(1, SESAME), turn(2, TRADE)], origin="browser")
    assert len(portrait(api)) == 2
    api.post("catch-up", chat_id="c", turns=[turn(1, edited := SESAME.replace("sesame", "celery"))])
    api.post("chats/turns/deleted", chat_id="c", ids=["2"])
    assert portrait(api) == [edited]


@pytest.mark.parametrize(
    "setting_up",
    [
        "lets have a game you be the customs officer and ill be a smuggler",
        "my niece has to act a scene so you play the judge and i am the prisoner",
    ],
)
def test_who_he_is_in_a_game_is_not_who_he_is(api, setting_up):
    part = "my name is black jack tregarthen"
    api.say(setting_up, chat_id="game")
    api.say("Halt!", role="assistant", chat_id="game")
    api.say(part, SESAME, chat_id="game")
    api.say(TRADE, chat_id="game", at=(datetime.now(UTC) + timedelta(hours=2)).isoformat())
    api.say(NAME)
    assert sorted(portrait(api)) == sorted([SESAME, TRADE, NAME])


@pytest.mark.parametrize(
    "opening",
    ["you are an expert on door hardware. i need some help", "imagine if i won the lottery"],
)
def test_a_part_for_the_assistant_alone_or_a_what_if_begins_no_game(api, opening):
    api.say(opening, TRADE)
    assert TRADE in portrait(api)


def test_a_limit_that_fits_the_message_is_also_given_just_before_it(api):
    api.say(SESAME, TRADE)
    for chat_id in "abc":
        asked = api.type("got a bag of sesame at the market should i eat it", chat_id=chat_id)
        assert SESAME in [source["text"] for source in asked["sources"]]
    assert api.given("should i paint my gate green") == []


def test_a_cloud_model_a_shared_chat_and_another_owner_get_none_of_it(api):
    api.say(SESAME)
    assert SESAME in opening(api)
    assert SESAME not in str(api.ask(HUMMUS, model="huge:120b-cloud"))
    assert SESAME not in str(api.ask(HUMMUS, shared=True))
    assert portrait(Api(api.url, owner="bob")) == []


def test_what_changed_is_given_as_it_stands_and_what_was_repeated_once(api):
    api.say("I live in Ludlow.", SESAME, at="2024-01-01T10:00:00Z")
    api.say("We moved to Whitby.", SESAME, at="2025-01-01T10:00:00Z")
    assert sorted(portrait(api)) == sorted([SESAME, "We moved to Whitby."])


def test_a_line_is_listed_under_the_answer_that_used_it_and_hides_with_its_chat(api):
    api.say(SESAME, chat_id="told", origin="browser")
    api.say(TRADE)
    context = api.type(HUMMUS, origin="browser")
    assert context["sources"] == []
    said = "Leave out the tahini, since you are allergic to sesame. Chickpeas need soaking."
    (source,) = api.answer(said, origin="browser")["sources"]
    assert (source["text"], source["cited"], source["marker"]) == (SESAME, True, 1)
    assert SESAME in api.command("/why")
    unsaved = api.post("citations", text=said, sources=[], portrait=context["portrait"])
    assert [one["text"] for one in unsaved["sources"]] == [SESAME]

    api.command("/private", "told")
    assert "sesame" not in str(api.found("tahini sesame"))
    assert "Chickpeas need soaking." in api.found("chickpeas")


def test_a_used_note_comes_first_though_the_answer_has_no_marker(api):
    api.say("The pump is crimson.", at="2024-01-01T00:00Z")
    api.say("The pump is noisy.", at="2024-02-01T00:00Z")
    api.type("How is my pump?", origin="browser")
    sources = api.answer("Your pump is noisy.", origin="browser")["sources"]
    assert [(s["text"], s["marker"], s["cited"]) for s in sources] == [
        ("The pump is noisy.", 1, True),
        ("The pump is crimson.", 2, False),
    ]


def test_to_accept_every_proposal_takes_no_place_from_anything(start_service, ollama):
    told = [f"My {thing} is kept in the shed." for thing in ("ladder", "kayak", "mower", "lathe")]
    ollama.distiller.finds("shed")
    with start_service() as api:
        api.say(f"{told[0]} The weathervane came off in the gale.", *told[1:])
        asked = "what is kept in my shed"
        before = api.found(asked), api.given(asked), portrait(api)
        for proposal in api.proposals():
            api.review(proposal, "accept")
        assert sorted(api.memories()) == sorted(told)
        after = api.found(asked), api.given(asked), portrait(api)
    assert list(map(sorted, after)) == list(map(sorted, before))


@pytest.mark.parametrize(
    "later",
    [
        "ran 5 miles before breakfast",
        "the bus took 40 minutes today so i missed the start of the match and then i had to pump "
        "up the bike tyres for tomorrow and we are out of milk now",
    ],
)
def test_an_unrelated_later_number_is_no_update(api, later):
    api.say("my pump runs on 12 volts", at="2025-01-01T10:00:00Z")
    api.say(later, at="2025-02-01T10:00:00Z")
    assert "said later" not in prompt_of(api.ask("what voltage is my pump"))
    api.say("my pump runs on 24 volts", at="2025-03-01T10:00:00Z")
    flagged = [s["text"] for s in api.ask("what voltage is my pump")["sources"] if s["flag"]]
    assert flagged == ["my pump runs on 24 volts"]


def test_without_an_embedder_it_is_read_by_its_words_and_later_anew(api, ollama, tables):
    ollama.down = True
    api.say(SESAME)
    eventually(lambda: api.get("portrait")["items"])
    assert api.get("status")["pending"]["read"] == 1
    ollama.down = False
    assert portrait(api) == [SESAME]
    assert tables.column("SELECT reader_id <> '' AND subject IS NOT NULL FROM statements") == [True]


def test_a_rebuild_and_a_restore_draw_it_again(api, oogway, tmp_path):
    api.say(SESAME, NAME)
    before = portrait(api)
    oogway.run("backup", tmp_path / "backup.zip")
    for command in (["rebuild"], ["restore", tmp_path / "backup.zip", "--yes"]):
        oogway.run(*command)
        assert portrait(api) == before != []


def test_an_owner_whose_store_is_locked_holds_up_the_reading_of_no_other(
    start_service, tables, ollama
):
    with start_service() as api, psycopg.connect(tables.url) as importing:
        ollama.down = True
        api.say(*(f"note number {n}" for n in range(50)))
        importing.execute("SELECT FROM oogway.owners FOR NO KEY UPDATE")
        ollama.down = False
        api.say(SESAME, owner="bob")
        assert eventually(lambda: api.get("portrait", owner="bob")["items"])[0]["text"] == SESAME


def test_a_tool_round_that_brings_the_opening_back_gets_the_same_prompt(api):
    api.say(TRADE)
    first = api.type("where do i work as a locksmith")
    again = api.type("where do i work as a locksmith", history=first["messages"][:1])
    assert TRADE in first["notes"]
    assert again["messages"] == first["messages"]
