"""Edges: asserted, competing, and widening recall only once promoted."""

from itertools import pairwise

from oogway.domain.edges import Edge, Node
from oogway.review import edges
from oogway.review.decisions import Decision
from oogway.store.database import Database

QUESTION = "Do I keep bees?"


def memory(api, text):
    return {"type": "memory", "id": api.remember(text)["id"]}


def link(api, source, relation, target, **more):
    return api.post("edges", source=source, relation=relation, target=target, **more)


def test_a_models_edge_widens_recall_only_once_it_is_accepted(api, database_url):
    bees, allergy = memory(api, "I keep bees."), memory(api, "Mara carries an adrenaline pen.")
    with Database(database_url) as database, database.transaction() as connection:
        edge = Edge(Node(**bees), "entails", Node(**allergy), confidence=0.7)
        edges.propose(Decision(connection, "ada", "tool", "model"), edge, "Stings.", "small")
    assert api.given(QUESTION) == ["I keep bees."]

    (proposal,) = api.proposals()
    assert proposal["text"] == "I keep bees. → entails → Mara carries an adrenaline pen."
    api.review(proposal, "accept")
    assert [source["flag"] for source in api.ask(QUESTION)["sources"]] == [None, "linked"]
    (edge,) = api.get("edges", **bees)["items"]
    assert (edge["state"], edge["actor"], edge["process"]) == ("promoted", "model", "tool")
    api.post("undo")
    assert api.given(QUESTION) == ["I keep bees."]


def test_the_walk_is_bounded_and_skips_what_is_retired(api):
    bees = memory(api, "I keep bees.")
    chain = [bees, *(memory(api, word) for word in ("Alpha.", "Bravo.", "Charlie."))]
    for source, target in pairwise(chain):
        link(api, source, "evokes", target)
    assert api.given(QUESTION) == ["I keep bees.", "Alpha.", "Bravo."]
    api.command("/forget Bravo")
    assert api.given(QUESTION) == ["I keep bees.", "Alpha."]
    for word in ("Delta.", "Echo.", "Foxtrot."):
        link(api, bees, "evokes", memory(api, word))
    assert len(api.given(QUESTION)) == 3


def test_a_named_thing_leads_to_what_is_linked_with_it(api):
    api.post("turns", chat_id="c", turns=[{"id": "t", "role": "user", "text": "The hull leaks."}])
    turn = {"type": "turn", "chat_id": "c", "id": "t"}
    link(api, turn, "refers_to", {"type": "thing", "name": "Pebble"})
    assert api.given("Any news of pebble?") == ["The hull leaks."]
    assert api.given("Any news of Pebble?", owner="bob") == []


def test_assertions_compete_and_one_can_supersede_another(api):
    bees, honey = memory(api, "I keep bees."), memory(api, "I sell honey.")
    first = link(api, bees, "supports", honey, confidence=0.4)
    assert link(api, bees, "supports", honey)["id"] == first["id"]
    link(api, bees, "cooccurs", honey, disputes=first["id"])
    last = link(api, bees, "entails", honey, supersedes=first["id"], evidence=[honey])
    api.post(f"edges/{last['id']}/retire")
    found = [(e["relation"], e["state"]) for e in api.get("edges", **honey)["items"]]
    assert found == [("supports", "superseded"), ("cooccurs", "promoted"), ("entails", "retired")]


def test_evidence_order_and_revision_are_links_without_review(api):
    turns = [("1", "user", "My locker is 12."), ("2", "assistant", "Noted.")]
    api.post("turns", chat_id="c", turns=[{"id": i, "role": r, "text": t} for i, r, t in turns])
    api.command("/correct my locker is 40")
    found = api.get("edges", type="turn", chat_id="c", id="1")["items"]
    assert [
        (e["source"]["text"], e["relation"], e["target"]["text"], e["state"]) for e in found
    ] == [
        ("My locker is 12.", "initiates", "Noted.", "fact"),
        ("my locker is 40", "revises", "My locker is 12.", "fact"),
    ]


def test_a_bad_edge_is_refused_with_its_field(api):
    bees = memory(api, "I keep bees.")
    for body, status, field in [
        ({"relation": "likes", "target": bees}, 422, "relation"),
        ({"relation": "evokes", "target": bees}, 422, "target"),
        ({"relation": "evokes", "target": {"type": "turn", "id": "1"}}, 422, "target"),
        ({"relation": "evokes", "target": {"type": "memory", "id": "none"}}, 404, "target"),
        (
            {"relation": "evokes", "target": {"type": "thing", "name": "X"}, "owner": "bob"},
            404,
            "source",
        ),
    ]:
        response = api.send("edges", source=bees, **body)
        assert (response.status_code, response.json()["detail"].split(":")[0]) == (status, field)
