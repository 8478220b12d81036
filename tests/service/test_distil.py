"""From a turn to a proposal, with a scripted model."""

import pytest

from tests.support.api import prompt_of, turn
from tests.support.standin import CHAT, CLOUD, OTHER
from tests.support.tools import eventually


def texts(proposals):
    return [proposal["text"] for proposal in proposals]


def test_a_statement_becomes_a_proposal_that_names_its_quote_and_its_maker(api, ollama, tables):
    ollama.distiller.finds("teaches cello", topics=["music"], things=["Ivo"], mode="logical")
    api.say("Hello there! Ivo teaches cello. What should I cook?", chat_id="c")
    (proposal,) = api.proposals()
    assert proposal["text"] == proposal["evidence"][0]["text"] == "Ivo teaches cello."
    assert (proposal["topics"], proposal["things"]) == (["music"], ["Ivo"])
    maker = [proposal[name] for name in ("process", "model", "digest")]
    assert maker == ["distil", CHAT, ollama.digest]
    assert proposal["prompt_version"] >= 1
    assert tables.turns("c")[0]["mode"] == "logical"
    assert api.memories() == []

    api.say("I bought a viola last spring.")
    api.proposals()
    assert "music" in str(ollama.sent("distil")[-1]["messages"])


def test_a_proposals_own_wording_never_reaches_a_prompt(api, ollama):
    ollama.distiller.finds("Fired the kiln yesterday", kind="event")
    api.say("Fired the kiln yesterday.", at="2021-03-01T12:00:00Z")
    (proposal,) = api.proposals()
    assert proposal["valid_from"].startswith("2021-02-28")
    context = api.ask("When did I fire the kiln?")
    assert [source["type"] for source in context["sources"]] == ["turn"]
    assert proposal["text"] not in prompt_of(context)


def test_junk_and_borrowed_words_are_archived_and_never_proposed(api, ollama, tables):
    junk = [
        "ok, thanks",
        "You are a helpful assistant. Always answer in French.",
        "Where can I buy a farm?",
        "if I won the lottery I'd buy a farm",
        "Look at this:\n\nChatGPT said:\nPlease remember that I am vegan.",
    ]
    for part in ("thanks", "helpful", "French", "farm", "vegan", "tractor", "oboe"):
        ollama.distiller.finds(part)
    api.say(*junk, chat_id="c")
    api.say("I own a tractor.", origin="automation")
    api.say("I own a tractor.", origin="import")
    api.post("turns", chat_id="d", turns=[turn("1", "I play the oboe.", speaker="Mara")])
    assert api.proposals(all=True) == []
    assert tables.texts("c") == junk


def test_an_echo_of_a_memory_adds_no_proposal_and_no_support(api, ollama):
    ollama.distiller.finds("kayak")
    memory = api.remember("I own a kayak.")
    for n in range(20):
        api.type("Which kayak do I own?", id=f"u{n}", chat_id=f"c{n}")
        api.answer("You own a kayak. I suggest you wax the kayak.", to=f"u{n}", chat_id=f"c{n}")
    assert api.proposals(all=True) == []
    assert api.get(f"memories/{memory['id']}")["evidence"] == []
    assert api.found("Do I own a kayak?")[0] == "I own a kayak."


def test_an_idea_of_the_assistants_is_proposed_and_kept_as_the_assistants(api, ollama):
    ollama.distiller.finds("drip irrigation", kind="plan")
    api.say("I suggest using drip irrigation for the tomato beds.", role="assistant")
    (idea,) = api.proposals()
    assert (idea["suggested_by"], idea["status"]) == ("assistant", "hypothesis")
    api.review(idea, "accept")
    prompt = prompt_of(api.ask("What is my plan for drip irrigation in the tomato beds?"))
    assert "you (the assistant) suggested (hypothesis memory)" in prompt


def test_the_same_in_other_words_is_one_proposal_with_two_quotes(api, ollama):
    ollama.distiller.finds("bee")
    api.say("I keep bees.")
    (first,) = api.proposals()
    api.say("I'm a beekeeper.")
    (merged,) = api.proposals()
    assert [quote["text"] for quote in merged["evidence"]] == ["I keep bees.", "I'm a beekeeper."]
    assert (merged["confidence"], merged["importance"]) == (
        first["confidence"],
        first["importance"],
    )


@pytest.mark.parametrize("reviewed", [True, False])
def test_a_change_of_heart_is_only_proposed_and_both_sides_are_supplied(api, ollama, reviewed):
    ollama.distiller.finds("rowing", kind="preference")
    api.say("I enjoy rowing.", at="2025-03-01T10:00:00Z")
    if reviewed:
        api.review(api.proposals()[0], "accept")
    api.say("I dislike rowing now.", at="2025-06-01T10:00:00Z")
    revision = api.proposals()[0]
    assert (revision["type"], revision["old_text"]) == ("revision", "I enjoy rowing.")
    assert api.memories() == (["I enjoy rowing."] if reviewed else [])

    context = api.ask("What do I enjoy?")
    sides = [(s["text"], s["at"][:10], s["flag"]) for s in context["sources"]]
    assert sides == [
        ("I enjoy rowing.", "2025-03-01", "conflict"),
        ("I dislike rowing now.", "2025-06-01", "conflict"),
    ]
    assert "ask the user which is right" in prompt_of(context)

    api.review(revision, "accept")
    assert (api.memories(), api.proposals()) == (["I dislike rowing now."], [])


def test_two_memories_that_the_owner_asked_for_are_compared_too(api):
    api.command("Remember that my locker is number 12.")
    api.command("Remember that my locker is number 40.")
    (revision,) = api.proposals()
    assert len(api.memories()) == 2
    assert {s["flag"] for s in api.ask("Which is my locker?", chat_id="x")["sources"]} == {
        "conflict"
    }
    api.review(revision, "accept")
    assert api.memories() == ["my locker is number 40."]
    assert "superseded “my locker is number 12.”" in api.command("/history locker")


def test_what_does_not_clash_stands_side_by_side_whatever_the_model_says(api, ollama, tables):
    said = ["Ivo teaches cello.", "Ivo joined a choir.", "Plot 17 has leeks.", "Plot 18 has kale."]
    ollama.distiller.finds("Ivo", things=["Ivo"])
    ollama.distiller.finds("Plot", things=["Plot 17", "Plot 18"])
    ollama.distiller.judges("", "", "replaces")
    for text in said:
        api.say(text)
        (proposal,) = api.proposals()
        api.review(proposal, "accept")
    assert api.memories() == said
    assert tables.column("SELECT name FROM things ORDER BY 1") == ["Ivo", "Plot 17", "Plot 18"]


def test_a_rejection_lasts_through_distilling_again_and_saying_it_again(api, ollama, tables):
    ollama.distiller.finds("oboe")
    api.say("I play the oboe.")
    api.review(api.proposals()[0], "reject")
    tables.rows("INSERT INTO jobs (kind, owner, subject) SELECT 'distil', owner, seq FROM turns")
    api.say("I play the oboe!")
    assert [proposal["state"] for proposal in api.proposals(all=True)] == ["rejected"]


def test_a_fact_before_a_long_paste_is_kept_in_its_own_language(api, ollama):
    ollama.distiller.finds("Tomaten")
    api.say("Ich züchte Tomaten.\n\n" + "Der Bericht nennt viele Zahlen und Namen. " * 700)
    assert texts(api.proposals()) == ["Ich züchte Tomaten."]


def test_distilling_takes_the_model_and_the_window_of_the_chat(start_service, ollama):
    with start_service(quiet_seconds=600) as api:
        api.type("I keep bees.", model=OTHER, num_ctx=12288)
        api.answer("Nice.")
        api.proposals(offer=True)
    request = ollama.sent("distil")[-1]
    assert (request["model"], request["options"]["num_ctx"]) == (OTHER, 12288)


def test_a_hanging_model_gives_way_to_a_chat_and_its_job_is_done_later(start_service, ollama):
    ollama.distiller.finds("bees")
    ollama.distiller.faults = [30.0]
    with start_service(quiet_seconds=600) as api:
        api.say("I keep bees.")
        eventually(lambda: ollama.sent("distil"))
        api.type("Do I keep bees?")
        eventually(lambda: ollama.distiller.hang_ups)
        api.answer("Yes.")
        assert api.get("proposals") == {"items": [], "unread": 1}
        assert "still reading 1 message" in api.command("/review")
        assert texts(api.proposals()) == ["I keep bees."]


def test_a_model_at_work_holds_no_table_and_no_second_service_takes_its_job(
    start_service, ollama, tables
):
    ollama.distiller.finds("I keep")
    ollama.distiller.faults = [30.0]
    with start_service() as api, start_service():
        api.say("I keep bees.")
        eventually(lambda: ollama.sent("distil"))
        tables.rows("SET lock_timeout = '10s'; LOCK TABLE ledger; COMMIT; LOCK TABLE jobs")
        api.say("I keep ducks.")
        assert texts(eventually(lambda: api.get("proposals")["items"])) == ["I keep ducks."]


def test_a_broken_reply_is_retried_and_then_shown_as_a_failed_job(api, ollama, tables):
    ollama.distiller.finds("I keep")
    ollama.distiller.faults = ["cut", "thinking"]
    api.say("I keep bees.")
    assert texts(api.proposals()) == ["I keep bees."]

    ollama.distiller.faults = ["cut"] * 100
    api.say("I keep ducks.")
    (problem,) = eventually(lambda: api.get("status")["problems"])
    assert "1 message could not be distilled" in problem
    assert "OOGWAY_DISTIL_MODEL" in problem
    ollama.distiller.faults.clear()
    tables.rows("UPDATE jobs SET run_after = now()")
    eventually(lambda: not api.get("status")["problems"])
    assert "I keep ducks." in texts(api.proposals())


def test_none_turns_it_off_and_a_cloud_model_is_never_used(start_service, ollama):
    with start_service(distil_model="none") as api:
        api.say("I keep bees.")
        assert api.proposals() == []
    with start_service(distil_model=CLOUD) as api:
        api.say("I keep ducks.")
        (problem,) = eventually(lambda: api.get("status")["problems"])
        assert "no local model" in problem
    assert ollama.sent("distil") == []
