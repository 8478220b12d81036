"""An erasure touches no more than was asked, and its preview only reads."""

import psycopg
import pytest

from tests.support.api import exchange, turn

FAMILY = "my wife is ana, my son is leo and my old boss is greta"
CUT = "my wife is ana, my son is leo and my old boss is [erased]"


def shown(reply):
    return reply.replace("\\", "")


def confirm(api, command):
    """The whole answer to the confirmation."""
    preview = exchange(command, api.command(command))
    return api.type("/erase confirm", id=command, history=preview)


def test_the_other_facts_of_a_memory_its_evidence_and_a_proposal_stay(api, ollama, tables, oogway):
    ollama.distiller.finds("kayak")
    api.command(f"remember that {FAMILY}")
    api.say("i sold my kayak to greta and i row on sundays")
    api.remember("Greta.")
    api.proposals()

    preview = shown(api.command("/erase greta"))
    assert f"- Memory: “{FAMILY}” → “{CUT}”" in preview
    assert "- Memory: “Greta.” → goes whole" in preview
    assert "Careful" not in preview
    assert "The rest of each line stays" in api.confirmed("/erase greta")

    assert tables.holding("greta") == []
    (memory,) = api.get("memories")["items"]
    assert [span["text"] for span in api.get(f"memories/{memory['id']}")["evidence"]] == [CUT]
    assert CUT in api.given("who is my wife")
    (proposal,) = api.proposals()
    api.review(proposal, "accept")
    assert api.memories() == [CUT, "i sold my kayak to [erased] and i row on sundays"]
    oogway.run("verify")


def test_no_rest_is_said_to_stay_where_all_of_the_line_goes(api):
    api.command("remember that i owe dave 200 quid and sue 50")
    api.say("my pin is on the fridge")
    for command in ("/erase memory 200 quid", "/erase my pin is on the fridge"):
        for reply in (api.command(command), api.confirmed(command)):
            assert "in other words stays" in reply
            assert "The rest of each line" not in reply


def test_the_preview_warns_of_a_common_or_a_short_word(api):
    api.say(*(f"ich mag die farbe nummer {n}" for n in range(100, 106)), "I take vitamin C")
    api.say("i write C# for leo")
    for phrase, is_warned in {"die": True, "farbe": True, "c": True, "C#": False}.items():
        assert ("Careful" in api.command(f"/erase {phrase}")) is is_warned
    assert api.post("erase", text="leo")["warning"] is None
    assert "in 6 of 8 messages" in api.post("erase", text="mag die")["warning"]


def test_near_forms_in_the_archive_are_offered_before_and_after(api, tables):
    api.say("my mate gavins been stealing", "gavin's van is red", "gavn owes me", "great gravy")
    api.say("katherine smiths dog bit me", "greta paid 1,500", "we all know allan")
    near = {
        "gavin": ["gavins", "gavn"],
        "gavins": ["gavin's"],
        "gavim": [],
        "catherine smith": ["katherine smiths"],
        "greta": [],
        "grta": ["greta"],
        "1500": ["1,500"],
        "what i said about greta": ["greta"],
    }
    assert {phrase: api.post("erase", text=phrase)["near"] for phrase in near} == near
    offers = ["/erase gavins", "/erase gavn"]
    assert api.type("/erase gavin")["offers"] == ["/erase confirm", *offers]
    done = confirm(api, "/erase gavin")
    assert done["offers"] == offers and "stay: “gavins”" in done["reply"]
    for offer in offers:
        confirm(api, offer)
    assert tables.holding("gav") == []
    assert api.found("stealing")[0] == "my mate [erased] been stealing"


def test_a_memory_takes_only_its_own_part_of_the_sentence_that_said_it(api, ollama, tables, oogway):
    ollama.distiller.finds("owe tom")
    api.type("oh and i own a kayak my sister is mia and i owe tom 500 quid lol", chat_id="c")
    api.answer("Sorry that you owe Tom money, and say hi to Mia.", chat_id="c")
    api.review(api.proposals()[0], "edit", text="I owe Tom 500 pounds")

    api.confirmed("/erase memory tom")

    assert tables.texts("c") == [
        "oh and i own a kayak my sister is mia and [erased]",
        "[erased], and say hi to Mia.",
    ]
    assert tables.holding(" tom") == tables.holding("quid") == api.memories() == []
    assert "my sister is mia" in api.found("sister")[0]
    oogway.run("verify")


def test_naming_one_fact_of_a_memory_takes_that_fact_and_offers_the_whole(api, tables):
    api.command(f"remember that {FAMILY}")
    api.type("who was my old boss", id="u9", chat_id="c")
    api.answer("Greta, whom you feared [1]. Ana is your wife.", to="u9", chat_id="c")
    _, whole = api.type("/erase memory greta", id="u2")["offers"]
    api.confirmed("/erase memory greta")
    assert api.memories() == ["my wife is ana, my son is leo and [erased]"]
    assert tables.holding("greta") == []
    assert tables.texts("c")[1].endswith("Ana is your wife.")
    api.confirmed(whole)
    assert tables.holding("wife") == []

    api.remember("i live in leeds with two dogs and work nights")
    assert api.type("/erase memory leeds", id="u3")["offers"][1:] == ["/erase i live in leeds"]
    api.confirmed("/erase memory dogs")
    assert api.memories() == ["i live in leeds [erased] and work nights"]


def test_what_is_left_can_be_corrected_and_forgotten_but_the_word_cannot_return(api):
    api.command(f"remember that {FAMILY}")
    api.say("my mate gavins been stealing")
    for word in ("greta", "gavins"):
        api.confirmed(f"/erase {word}")

    api.command("/correct leo -> leon")
    assert api.memories() == [CUT.replace("leo", "leon")]
    assert "were erased" in api.command("/correct ana -> greta")
    api.command("/forget stealing")
    assert not any("stealing" in text for text in api.found("who has been stealing"))


def test_a_proposed_change_that_lost_a_word_can_still_be_accepted(api):
    api.remember("My pump runs on 12 volts.")
    accept = api.type("Actually, my pump runs on 24 volts thanks to greta.")["offers"][0]
    api.post("erase", text="greta", confirm=True)
    api.command(accept)
    assert api.memories() == ["My pump runs on 24 volts thanks to [erased]."]


@pytest.mark.parametrize(
    ("said", "kept", "left"),
    [
        (
            "my son is leo and my son plays chess",
            "my son is leo",
            "[erased] and my son plays chess",
        ),
        ("I keep bees in Leeds.", "I keep bees", "[erased] in Leeds."),
        ("i have gout, we moved to york", "I suffer from gout.", "[erased], we moved to york"),
        ("my kidneys are failing", "I am very ill.", "[erased]"),
    ],
)
def test_a_memory_in_other_words_finds_its_part(api, ollama, tables, said, kept, left):
    ollama.distiller.finds(said)
    api.say(said, chat_id="c")
    id = api.review(api.proposals()[0], "edit", text=kept)["memory"]["id"]
    api.post("erase", memory_id=id, confirm=True)
    assert tables.texts("c") == [left]
    assert set(tables.column("SELECT text FROM proposal_texts")) <= {left}


@pytest.fixture
def lived(api, ollama):
    ollama.distiller.finds("bees", topics=["greta"])
    api.type("I keep bees with greta. My pump runs on 12 volts.", chat_id="c")
    api.answer("Bees with Greta, and a 12 volt pump!", chat_id="c")
    api.command("/correct 12 volts -> 24 volts because greta rewired it", "c")
    api.command("/identity add Ask after greta.", "c")
    family = api.remember(FAMILY)["id"]
    thing = {"type": "thing", "name": "Greta"}
    api.post("edges", source={"type": "memory", "id": family}, relation="evokes", target=thing)
    api.post("tools/write_reflection", arguments={"kind": "inner_thought", "text": "Ask greta."})
    api.type("Who keeps bees?", chat_id="d")
    api.answer("You keep bees with greta [1].", chat_id="d")
    api.proposals()
    api.embedded()
    return family


def test_a_preview_neither_writes_nor_waits_for_the_owners_lock(api, tables, oogway, lived):
    before = tables.dump()
    with psycopg.connect(tables.url) as other:
        # Every write would wait for this, and so would the owner's lock.
        names = tables.column("SELECT tablename FROM pg_tables WHERE schemaname = 'oogway'")
        other.execute(f"LOCK {', '.join(f'oogway.{name}' for name in names)} IN EXCLUSIVE MODE")
        for what in (
            {"text": "greta"},
            {"memory_id": lived},
            {"chat_id": "c"},
            {"everything": True},
        ):
            assert api.post("erase", **what)["counts"]
        for what in ("greta", "memory pump", "this chat", "everything"):
            typed = {"role": "user", "content": f"/erase {what}"}
            answer = api.send("context", chat_id="c", user_message_id="new", messages=[typed])
            assert "This would erase" in answer.json()["reply"]
        assert "This would erase" in oogway.run("erase", "greta", stdin="no\n", expect=1)
    assert tables.dump() == before


def test_the_counts_of_a_preview_are_what_then_happens(api, tables, oogway, lived):
    def held():
        return {
            "message": "SELECT (chat_id, turn_id)::text AS id, text FROM turn_versions",
            "memory": "SELECT memory_id AS id, text FROM memory_versions",
            "proposal": "SELECT id, text FROM proposal_texts",
            "reflection": "SELECT id, '' AS text FROM reflections",
            "link": "SELECT id, '' AS text FROM edges",
        }.items()

    for what in ({"text": "greta"}, {"memory_id": lived}, {"chat_id": "c"}, {"everything": True}):
        before = {kind: tables.rows(query) for kind, query in held()}
        counts, happened = api.post("erase", **what)["counts"], {}
        assert api.post("erase", confirm=True, **what)["counts"] == counts
        for kind, query in held():
            after = tables.rows(query)
            touched = {row["id"] for row in before[kind] if row not in after}
            cut = set() if kind == "message" else touched & {row["id"] for row in after}
            happened[kind] = len(touched - cut)
            if "text" in what and kind in ("memory", "proposal"):
                happened[f"cut {kind}"] = len(cut)
        assert {kind: counts.get(kind, 0) for kind in happened} == happened
    oogway.run("verify")


def test_a_word_goes_from_many_messages_in_batches_and_the_index_follows(
    api, tables, oogway, monkeypatch
):
    monkeypatch.setattr("oogway.store.erasure.BATCH", 7)
    monkeypatch.setattr("oogway.review.erasure_plan._FEW", 10)
    said = [turn(n, f"zither lesson {n} was on the zither") for n in range(30)]
    api.post("turns", chat_id="c", turns=[*said, turn("other", "No lesson today.")])
    api.post("turns", chat_id="c", turns=[turn(3, "zither lesson moved")])
    api.say("I sold the zither. I keep a zither and bees.", chat_id="d")
    api.command("/forget sold")
    assert api.given("how was zither lesson 17")

    assert api.post("erase", text="zither", confirm=True)["counts"]["message"] == 31

    assert tables.holding("zither") == []
    assert "[erased] lesson 17 was on the [erased]" in api.found("17")
    assert [t for t in api.found("sold bees") if "lesson" not in t] == [
        "I keep a [erased] and bees."
    ]
    oogway.run("verify")
