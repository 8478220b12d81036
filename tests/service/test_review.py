"""The Lotus Point: what is offered, each answer to it, and undoing."""

from datetime import UTC, datetime, timedelta

import pytest

from oogway.domain.proposals import Draft
from oogway.review import proposals
from oogway.review.decisions import Decision
from oogway.store.database import Database
from tests.support.api import Api, prompt_of


@pytest.fixture
def waiting(api, ollama):
    """Four proposals, the most useful first."""
    said = {
        "I keep bees.": 0.9,
        "I row on Sundays.": 0.6,
        "I own a canoe.": 0.6,
        "I own a hat.": 0.3,
    }
    for text, importance in reversed(said.items()):
        ollama.distiller.finds(text, importance=importance)
        api.say(text)
    found = api.proposals()
    assert [proposal["text"] for proposal in found] == list(said)
    return found


def test_review_offers_the_three_most_useful_each_with_its_quote(api, waiting):
    context = api.type("/review")
    assert context["reply"].count("you said just that") == 3
    assert context["reply"].index("bees") < context["reply"].index("canoe")
    assert "hat" not in context["reply"].replace("that", "")
    assert api.get("proposals", offer=True)["items"] == waiting[:3]
    assert "Kept as a lasting memory" in api.command(context["offers"][0])
    assert "the user confirmed (durable memory)" in prompt_of(api.ask("Do I keep bees?"))


def test_each_answer_does_what_it_says_and_each_can_be_undone(api, tables, waiting):
    bees, rowing, canoe, hat = (proposal["number"] for proposal in waiting)
    api.command(f"/edit {bees} I keep two hives of bees")
    api.command(f"/hypothesis {rowing}")
    api.command(f"/reject {canoe}")
    api.command(f"/later {hat}")
    kept = [(memory["text"], memory["status"]) for memory in api.get("memories")["items"]]
    assert kept == [("I keep two hives of bees", "durable"), ("I row on Sundays.", "hypothesis")]
    assert api.command("/review") == "Nothing waits for review."

    before = tables.rows("SELECT * FROM ledger ORDER BY seq")
    for _ in range(4):
        assert api.command("/undo").startswith("Undone.")
    assert api.memories() == []
    assert api.proposals() == waiting
    assert tables.rows("SELECT * FROM ledger ORDER BY seq")[: len(before)] == before
    assert api.given("Do I keep bees?", chat_id="later") == ["I keep bees."]
    assert "no such decision" in api.command("/undo")


def test_accepting_what_has_become_a_memory_meanwhile_makes_no_second(api, waiting):
    id = api.remember("I keep bees")["id"]
    assert api.review(waiting[0], "accept")["memory"]["id"] == id
    assert len(api.get(f"memories/{id}")["evidence"]) == len(api.memories()) == 1


def test_a_regenerated_command_decides_nothing_a_second_time(api, waiting):
    api.command(f"/accept {waiting[0]['number']}, {waiting[1]['number']}")
    api.command(f"/accept {waiting[2]['number']}")
    assert api.type("/undo", id="again")["reply"] == api.type("/undo", id="again")["reply"]
    assert len(api.memories()) == 2


def test_remember_sent_again_does_not_bring_back_what_was_corrected(api):
    api.type("Remember that my locker is 12")
    api.command("/correct my locker is 40")
    assert "changed since" in api.type("Remember that my locker is 12")["reply"]
    assert api.memories() == ["my locker is 40"]


def test_a_decision_that_a_later_one_builds_on_is_not_undone_alone(api, waiting):
    accepted = api.review(waiting[0], "accept")
    api.command("/settle bees")
    refusal = api.send("undo", decision_id=accepted["decision_id"])
    assert (refusal.status_code, "later one first" in refusal.text) == (409, True)
    api.post("undo")
    api.post("undo", decision_id=accepted["decision_id"])
    assert api.memories() == []


def test_a_proposal_that_nobody_looked_at_leaves_the_queue_and_stays_on_record(api, database_url):
    long_ago = datetime.now(UTC) - proposals.WAITS - timedelta(minutes=1)
    with Database(database_url) as database, database.transaction() as connection:
        decision = Decision(connection, "ada", "tool", "model", at=long_ago)
        proposals.propose(decision, Draft(text="I keep bees.", said_at=long_ago))
    assert (api.proposals(), api.memories()) == ([], [])
    (lapsed,) = api.proposals(all=True)
    assert lapsed["state"] == "lapsed"
    api.review(lapsed, "accept")
    assert api.memories() == ["I keep bees."]


def test_a_wrong_answer_changes_nothing_and_says_why(api, waiting):
    number = waiting[0]["number"]
    assert "no such proposal" in api.command(f"/accept {number} 9999")
    assert "Which one?" in api.command("/accept")
    assert "this one takes" in api.command(f"/dispute {number}").lower()
    assert api.send(f"proposals/{number}/review", decision="edit").status_code == 422
    assert api.proposals() == waiting
    api.review(waiting[0], "reject")
    assert api.send(f"proposals/{number}/review", decision="accept").status_code == 409


def test_only_the_owner_reviews(api, oogway, waiting):
    route, number = f"proposals/{waiting[0]['id']}/review", waiting[0]["number"]
    tool = Api(api.url, oogway.run("token", "create", "--scope", "propose-only").strip())
    assert tool.send(route, decision="accept").status_code == 403
    assert api.send(route, owner="bob", decision="accept").status_code == 404
    assert api.command(f"/accept {number}", origin="automation") is None
    assert "Nothing is saved" in api.ask(f"/accept {number}", temporary=True)["reply"]
    assert api.memories() == []


@pytest.mark.parametrize("place", [{"shared": True}, {"model": "far", "model_is_local": False}])
def test_no_command_shows_memory_where_memory_is_off(api, waiting, place):
    api.remember("I keep bees in the orchard.")
    for text in (
        "/review",
        "/memories",
        "/history bees",
        "/why bees",
        "/forget bees",
        "/erase bees",
    ):
        context = api.type(text, id=text, **place)
        assert "keep" not in prompt_of(context) + context["reply"] + str(context["offers"])


def test_what_he_holds_firmly_joins_the_portrait_within_a_budget(api):
    def boot():
        return api.ask("Hello")["messages"][0]["content"]

    api.remember("My name is Ada.", kind="identity")
    rule = api.remember("Always use metric units.", kind="rule")
    api.remember("I am rebuilding the greenhouse.", kind="project_state")
    api.remember("I might be Welsh.", kind="identity", status="hypothesis")
    api.remember("I own a kayak.")
    text = boot()
    assert [w in text for w in ("Ada", "metric", "greenhouse", "Welsh", "kayak")] == [1, 1, 1, 0, 1]
    assert boot() == text

    api.post(f"memories/{rule['id']}/settle")
    for n in range(12):
        api.remember(f"Project {n} is {'very ' * 40}late.", kind="project_state")
    assert "metric" in boot()
    assert 3 < boot().count("Project") < 12


def test_the_identity_is_edited_from_chat_and_keeps_its_history(api):
    api.command("/identity set You are Oogway, a terse tortoise.")
    api.command("/identity add Speak German.")
    assert api.ask("Hi")["messages"][0]["content"].startswith(
        "You are Oogway, a terse tortoise.\nSp"
    )
    api.command("/undo")
    assert "German" not in api.command("/identity")
    history = api.command("/identity history")
    assert (history.count("**Version"), "Speak German." in history) == (4, True)
    assert "Shorten it" in api.command("/identity add " + "word " * 500)
