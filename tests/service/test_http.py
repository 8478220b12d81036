import pytest

from tests.support.api import Api

HELLO = [{"role": "user", "content": "Hello"}]
TURN = {"id": "1", "role": "user", "text": "Hello"}
BAD_INPUT = [
    ("turns", {"turns": [TURN]}, "chat_id"),
    ("turns", {"chat_id": "c", "turns": [TURN], "owner": ""}, "owner"),
    ("turns", {"chat_id": "c\0", "turns": [TURN]}, "chat_id"),
    ("turns", {"chat_id": "c" * 5000, "turns": [TURN]}, "chat_id"),
    ("turns", {"chat_id": "c", "turns": [TURN | {"role": "wizard"}]}, "turns.0.role"),
    ("turns", {"chat_id": "c", "turns": [TURN | {"at": "last week"}]}, "turns.0.at"),
    ("turns", {"chat_id": "c", "turns": [TURN | {"at": "0001-01-01T00:00+10:00"}]}, "turns.0.at"),
    ("turns", {"chat_id": "c", "turns": [TURN | {"text": 7}]}, "turns.0.text"),
    ("turns", {"chat_id": "c", "turns": [TURN | {"parent_id": "1"}]}, "turns.0.parent_id"),
    ("turns", {"chat_id": "c", "turns": [TURN, TURN | {"text": "Other"}]}, "turns.1.id"),
    ("search", {"query": " "}, "query"),
    ("search", {"query": "a", "limit": 0}, "limit"),
    ("context", {"chat_id": "c", "messages": []}, "messages"),
    ("context", {"chat_id": "c", "messages": [{"content": "a"}]}, "messages.0"),
    ("context", {"chat_id": "c", "messages": [{"role": "user", "content": 3}]}, "messages.0"),
    ("context", {"chat_id": "c", "messages": HELLO, "timezone": "Mars/Base"}, "timezone"),
    ("context", {"chat_id": "c", "messages": HELLO, "num_ctx": -1}, "num_ctx"),
    ("exchanges", {"chat_id": "c", "user_message_id": "u", "text": "a"}, "answer_id"),
    (
        "exchanges",
        {"chat_id": "c", "user_message_id": "u", "answer_id": "a", "text": "", "trail_id": "no"},
        "trail_id",
    ),
    ("memories", {"text": " \n"}, "text"),
    ("memories", {"text": "a", "kind": "rumour"}, "kind"),
    ("memories", {"text": "a", "status": "superseded"}, "status"),
]


def test_bad_input_names_its_field_and_writes_nothing(api, tables):
    for route, body, field in BAD_INPUT:
        response = api.send(route, **body)
        assert response.is_client_error, (route, body)
        assert response.json()["detail"].startswith(f"{field}: "), response.text
    assert api.http.get("/v1/memories").json()["detail"].startswith("owner: ")
    assert tables.column("SELECT id FROM owners") == []


@pytest.mark.parametrize("body", [b"{not json", b"[]", b"\xff\xfe{", b"[" * 100_000])
def test_a_body_that_is_no_json_object_is_refused(api, body):
    response = api.http.post("/v1/search", content=body)
    assert response.is_client_error
    assert "body" in response.json()["detail"]


def test_every_route_but_health_and_the_empty_page_needs_a_token(api):
    paths = api.http.get("/openapi.json").json()["paths"]
    assert {"/v1/turns", "/v1/context", "/v1/memories/{id}", "/v1/status"} < set(paths)
    public = {"/health": 200, "/observatory": 200, "/observatory/files/{name}": 404}
    for stranger in (Api(api.url, token=None), Api(api.url, token="wrong")):
        for path, methods in paths.items():
            for method in methods:
                response = stranger.http.request(method, path, content=b"{not json")
                assert response.status_code == public.get(path, 401), path


@pytest.mark.parametrize("scope", ["read-only", "propose-only"])
def test_a_lesser_token_reads_but_cannot_write(api, oogway, scope):
    api.say("I row.")
    lesser = Api(api.url, oogway.run("token", "create", "--scope", scope).strip())
    assert lesser.found("row") == lesser.given("Do I row?") == ["I row."]
    ids = {"chat_id": "c", "user_message_id": "u", "answer_id": "a"}
    thing = {"type": "thing", "name": "Pebble"}
    ids |= {"decision": "accept", "source": thing, "relation": "evokes", "target": thing}
    for route in (
        *("turns", "catch-up", "context", "exchanges", "memories", "undo", "erase", "edges"),
        *("memories/1/revisions", "memories/1/settle", "memories/1/retire", "edges/1/retire"),
        *("proposals/1/review", "chats/reconcile"),
    ):
        response = lesser.send(route, turns=[TURN], messages=HELLO, text="a", **ids)
        assert response.status_code == 403, route


def test_a_bound_token_serves_one_owner_until_it_is_revoked(api, oogway, tables):
    api.say("I row.")
    token = oogway.run("token", "create", "--scope", "full", "--owner", "ada").strip()
    bound = Api(api.url, token)
    assert bound.found("row") == ["I row."]
    assert bound.send("search", query="row", owner="bob").status_code == 403
    for route in ("memories", "proposals", "chats", "edges"):
        assert bound.http.get(f"/v1/{route}?owner=bob&type=thing&id=1").status_code == 403
    assert token not in tables.dump() + oogway.run("token", "list")
    oogway.run("token", "revoke", 1)
    assert bound.send("search", query="row").status_code == 401
