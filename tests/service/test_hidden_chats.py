"""What is private or deleted leaves recall by every route, and returns with its chat."""

import re

from oogway.review import audit
from oogway.store.database import Database
from tests.service.test_tools import Model
from tests.support.api import prompt_of, turn
from tests.support.cli import Cli
from tests.support.tools import eventually

TOLD = "my sister ines is in rehab in porto"
BROWSER = {"origin": "browser"}


def recalled(api, word, question="where is my sister ines"):
    """The routes that give the word."""
    routes = {
        "context": prompt_of(api.ask(question, chat_id="fresh")),
        "search": str(api.found(question)),
        "past": str(api.found(question, as_of="2999-01-01T00:00:00Z")),
        "tools": str(Model(api).searches(question)),
        "by date": Model(api).call("search_by_date", start="2000", end="2999"),
    }
    return [route for route, text in routes.items() if word in text.lower()]


def talk(api, chat_id, question, answer, n=1):
    ids = {"chat_id": chat_id, **BROWSER}
    context = api.type(question, id=f"u{n}", answer_id=f"a{n}", **ids)
    api.answer(answer, to=f"u{n}", id=f"a{n}", trail_id=context["trail_id"], **ids)
    return [source["text"] for source in context["sources"]]


def delete(api, chat_id, *ids):
    return api.post("chats/turns/deleted", chat_id=chat_id, ids=ids)["notices"]


def faults(database_url):
    with Database(database_url) as database, database.transaction() as connection:
        return audit.verify(connection, "ada").derived


def test_answers_that_quoted_a_chat_leave_recall_with_it_and_return(api, database_url):
    talk(api, "secret", TOLD, "I am sorry.")
    assert TOLD in talk(api, "cites", "wheres my sister ines", "Drying out in Portugal [1].")
    talk(api, "repeats", "hows ines my sister", "Ines is in rehab. Lilies need little water.")
    talk(api, "repeats", "thanks", "Rehab in Porto takes time. Quinces keep well.", n=2)
    assert "Drying out" in str(
        talk(api, "again", "what did you say about drying out in portugal", "A drying spell, Zed.")
    )

    ways = [
        (lambda: api.command("/private", "secret"), lambda: api.command("/private off", "secret")),
        (lambda: api.command("/private", "secret"), lambda: api.command("/undo", "secret")),
        (
            lambda: delete(api, "secret", "u1", "a1"),
            lambda: api.post("catch-up", chat_id="secret", turns=[turn("u1", TOLD)]),
        ),
        (
            lambda: api.post("chats/reconcile", deleted=["secret"]),
            lambda: api.post("chats/reconcile", present=["secret"]),
        ),
    ]
    for hide, show in ways:
        hide()
        assert not re.search("Zed|Drying|ehab", str(api.found("zed drying rehab", limit=50)))
        assert "Lilies need little water." in api.found("lilies")
        assert "Quinces keep well." in api.found("quinces")
        assert faults(database_url) == []
        show()
        assert "Drying out in Portugal [1]." in api.found("drying out")
        assert TOLD in api.found("rehab porto")
    api.post("chats/reconcile", deleted=["secret"])
    talk(api, "repeats", "and then", "After rehab in Porto she may rest.", n=3)
    assert not recalled(api, "rehab")
    assert not recalled(api, "portugal [", "who was drying out")
    api.post("erase", chat_id="secret", confirm=True)
    assert faults(database_url) == []


def test_a_follow_up_without_sources_leaves_recall_with_the_chat_that_it_repeats(api, database_url):
    told = "i got a speeding ticket on the a38 doing 52 dont tell sue"
    follow_up = "Doing 52 on the A38 is usually three points."
    talk(api, "secret", told, "Noted.")
    assert told in talk(api, "b", "did i get a speeding ticket", "Yes, you were caught speeding.")
    assert told not in talk(api, "b", "how many points is that", follow_up, n=2)
    given = talk(api, "c", "what did you say about three points", "A small penalty, Zed [1] [2].")
    assert follow_up in given[:2]
    api.post("chats/reconcile", deleted=["secret"])
    assert not re.search("A38|Zed", str(api.found("a38 three points zed penalty", limit=50)))
    assert faults(database_url) == []
    api.post("chats/reconcile", present=["secret"])
    assert follow_up in api.found("a38")


def test_private_names_what_stays_and_one_click_forgets_it(api):
    api.command("remember that i am allergic to wasps", "other")
    api.command(f"remember that {TOLD}")
    api.command("/identity add never mention the clinic")
    context = api.type("/private", id="p")
    assert f"“{TOLD}”" in context["reply"]
    assert "never mention the clinic" in context["reply"]
    assert "wasps" not in context["reply"]
    assert "rehab" not in api.command("/private", shared=True)
    assert recalled(api, "rehab")
    for offer in context["offers"]:
        api.command(offer)
    assert recalled(api, "rehab") == recalled(api, "clinic") == []
    assert "stay" not in api.command("/private")
    assert "Nothing is saved" in api.command("/forget #1 because its a secret")


def test_a_deleted_message_takes_its_memory_along_unless_that_has_other_grounds(api, database_url):
    said = {
        "u1": f"remember that {TOLD}",
        "u2": "remember that i keep bees",
        "u3": "remember that my pump runs on 12 volts",
        "u4": "/correct my pump runs on 24 volts",
        "u5": "i row on sundays",
    }
    for id, text in said.items():
        api.type(text, id=id, **BROWSER)
    api.say("i keep bees", **BROWSER)
    api.say("i ski", chat_id="now")
    assert api.get("chats/turns", chat_id="now")["ids"] == [*said]

    notices = delete(api, "now", "u1", "u2", "u4", "unknown")
    assert [notice.partition(" “")[0] for notice in notices] == [
        "Oogway has also forgotten",
        *["Oogway still remembers"] * 2,
    ]
    assert delete(api, "now", "u1") == []
    api.post("catch-up", chat_id="fork", forked_from="now", turns=[turn("u1", said["u1"])])
    assert recalled(api, "rehab") == []
    assert "24 volts" in str(api.given("what does my pump run on"))
    assert "i row on sundays" in api.found("row")
    assert faults(database_url) == []

    api.post("catch-up", chat_id="now", turns=[turn("u1", said["u1"])], **BROWSER)
    assert api.memories().count(TOLD) == 1
    assert recalled(api, "rehab")


def test_a_deleted_message_stays_hidden_in_an_export(api, home, database_url, ollama, tmp_path):
    cli = Cli(home, database_url, ollama.url)
    talk(api, "secret", TOLD, "I am sorry.")
    talk(api, "cites", "wheres my sister ines", "In rehab [1].")
    delete(api, "secret", "u1")
    cli.run("export", "--out", tmp_path / "export", "--owner", "ada")
    cli.run("import", tmp_path / "export", "--owner", "bo", "--yes")
    assert "I am sorry." in api.found("sorry", owner="bo")
    assert "rehab" not in str(api.found("rehab", owner="bo"))


def test_a_copy_of_an_answer_is_saved_but_no_other_answer_that_is_unknown(api, tables):
    def answer(id, text, to="u1", model="oogway"):
        return turn(id, text, "assistant", parent_id=to, model=model)

    talk(api, "now", "name a fish", "A pike.")
    api.command("/private")
    api.type("name a fish", id="u1", answer_id="private")
    api.command("/private off")
    api.type("/memories", id="u2")
    turns = [
        *(turn("u1", "name a fish", parent_id=None), answer("a1", "A pike.")),
        *(answer("copy", "A perch."), answer("foreign", "A cod.", model="another")),
        answer("private", "An eel."),
        *(turn("u2", "/memories"), answer("r1", "None.", "u2"), answer("r2", "Few.", "u2")),
        *(turn("u3", "never sent to oogway"), answer("a3", "A ray.", "u3")),
    ]
    api.post("catch-up", chat_id="now", turns=turns, **BROWSER)
    api.post("catch-up", chat_id="unknown", turns=turns, **BROWSER)
    assert tables.texts("now") == ["name a fish", "A pike.", "/memories", "A perch."]
    assert tables.texts("unknown") == []


def test_what_a_saved_temporary_chat_quoted_is_hidden_with_its_source(api):
    talk(api, "api:secret", TOLD, "I am sorry.")
    key = api.ask("wheres my sister ines")["sources"][0]["key"]
    turns = [turn("u", "wheres my sister ines"), turn("a", "Drying out [1].", "assistant")]
    api.post("catch-up", chat_id="kept", turns=turns, missed=["u", "a"])
    sources = {key: True, "oogway:memory::gone:1:0": False, "a file": False}
    api.post("chats/turns/sources", chat_id="kept", answer_id="a", sources=sources)
    assert "Drying out [1]." in api.found("drying")
    api.command("/private", "api:secret")
    assert "Drying" not in str(api.found("drying"))


def test_what_an_earlier_release_left_in_recall_leaves_at_the_next_start(
    start_service, database_url, monkeypatch
):
    with start_service() as api, monkeypatch.context() as patch:
        patch.setattr("oogway.store.index.follow_quotations", lambda *_: None)
        talk(api, "secret", TOLD, "I am sorry.")
        talk(api, "cites", "wheres my sister ines", "Drying out in Portugal [1].")
        api.post("chats/reconcile", deleted=["secret"])
        assert api.found("portugal")[0].startswith("Drying out")
    with start_service() as api:
        eventually(lambda: "Drying out" not in str(api.found("portugal")))
    assert faults(database_url) == []
