"""What the routes tell, to whom, and that they only watch."""

import time
from types import SimpleNamespace
from urllib.parse import parse_qs

import psycopg
import pytest

from oogway.observatory import observatory
from oogway.store.database import Database
from tests.support.api import Api
from tests.support.sky import HIVES, KEEL, MORE_HIVES, OVEN, Sky

pytestmark = pytest.mark.xdist_group("sky")

DAY = 24 * 60 * 60
QUERIES = {"search": {"query": "bees"}, "words": {"star": 1}, "star": {"number": 1}}
QUERIES["trial"] = {"star": 1}


def routes(sky):
    paths = sky.api.http.get("/openapi.json").json()["paths"]
    return {
        path.removeprefix("/observatory/"): set(methods)
        for path, methods in paths.items()
        if path.startswith("/observatory/") and "/files/" not in path
    }


def pass_in(link):
    return parse_qs(link.partition("#")[2])["pass"][0]


def test_every_route_is_a_get_that_needs_a_credential_for_that_owner(full):
    of_bob = pass_in(Sky(full.api, "bob").link)
    assert len(routes(full)) >= 10
    for route, methods in routes(full).items():
        query = {"owner": "ada"} | QUERIES.get(route, {})
        assert methods == {"get"}
        assert (
            Api(full.api.url, None).http.get(f"/observatory/{route}", params=query).status_code
            == 401
        )
        for stranger in (of_bob, "oog_pass_nonsense", "nonsense"):
            assert full.send(route, stranger, **query).status_code == 401


def test_another_owners_numbers_and_words_lead_nowhere(full):
    bob, star = Sky(full.api, "bob"), full.found("bees")[0]
    assert bob.get("pulse")["chart"] is None
    assert (bob.found("bees"), bob.get("words", star=[star, 1])) == ([], {})
    assert bob.get("activity") == {"answers": [], "uses": {}}
    assert [bob.send("star", number=number).status_code for number in (star, 1)] == [404, 404]


def test_a_pass_opens_the_observatory_and_nothing_else_and_not_for_ever(full, monkeypatch):
    of_link = pass_in(full.link)
    of_visit = full.get("visit", bearer=of_link)["pass"]
    assert full.send("visit", of_visit).status_code == 403
    for credential in (of_link, of_visit):
        assert full.send("sky", credential).is_success
        assert Api(full.api.url, credential).send("search", query="bees").status_code == 401

    now = time.time()
    monkeypatch.setattr(observatory, "time", SimpleNamespace(time=lambda: now + 31 * 60))
    assert "not signed in. To sign it in" in full.send("sky", of_link).json()["detail"]
    monkeypatch.setattr(observatory, "time", SimpleNamespace(time=lambda: now + 300 * DAY))
    assert full.send("sky", of_visit).is_success
    monkeypatch.setattr(observatory, "time", SimpleNamespace(time=lambda: now + 366 * DAY))
    assert full.send("sky", of_visit).status_code == 401
    made_too_late = pass_in(full.link)
    monkeypatch.undo()
    assert full.send("sky", made_too_late).status_code == 401


def test_its_transactions_cannot_write(database_url):
    with (
        Database(database_url) as database,
        database.read_only.snapshot() as connection,
        pytest.raises(psycopg.errors.ReadOnlySqlTransaction),
    ):
        connection.execute("DELETE FROM trails")


def test_the_page_needs_no_token_and_may_load_nothing_from_elsewhere(full):
    http = Api(full.api.url, None).http
    policy = http.get("/observatory").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy and "http" not in policy
    assert http.get("/observatory/files/main.js").is_success
    assert http.get("/observatory/files/..%2Fdome.py").status_code == 404


def test_a_memory_is_told_with_its_versions_links_and_true_neighbours(full):
    star = full.star("nine hive")
    assert (star["text"], star["status"]) == (MORE_HIVES, "durable")
    first, slip, restored, last = star["versions"]
    assert (first["text"], last["reason"]) == (HIVES, "They swarmed.")
    assert slip["abandoned"] and slip["parent"] == restored["parent"] == first["id"]
    assert [(edge["relation"], edge["text"]) for edge in star["edges"]] == [("evokes", KEEL)]
    cosines = [neighbour["cosine"] for neighbour in star["neighbours"]]
    assert len(cosines) == 10 and cosines == sorted(cosines, reverse=True)
    assert all("bees" in neighbour["text"] for neighbour in star["neighbours"])


def test_regions_links_and_activity_follow_the_record(full):
    named = [region["words"] for region in full.get("regions")["regions"]]
    assert sorted(words[0] for words in named) == ["bees", "boat", "bread"]
    states = {link["relation"]: link["states"][-1][1] for link in full.get("graph")["links"]}
    assert states == {"evokes": "promoted", "entails": "proposed"}
    (answer,) = full.get("activity")["answers"]
    assert full.found(KEEL)[0] in answer["given"] and len(answer["cited"]) == 1
    assert full.get("activity", until=answer["at"] - 1) == {"answers": [], "uses": {}}


def test_a_bridge_is_tested_and_a_bad_choice_is_explained(full):
    keel, oven = full.found(KEEL)[0], full.found(OVEN)[0]
    assert full.get("trial", star=keel, to=oven)["outcome"] == "real"
    for query, words in [
        ({"star": keel, "to": keel}, "one region"),
        ({"star": keel, "size": 70}, "as many again outside"),
        ({"star": 99_999}, "not on the map"),
        ({"star": "x"}, "star"),
    ]:
        refusal = full.send("trial", **query)
        assert refusal.is_client_error and words in refusal.json()["detail"]
