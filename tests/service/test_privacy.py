"""Every route, tool, MCP verb and chat command, tried by someone who should get nothing."""

import json
from datetime import timedelta
from types import SimpleNamespace

import pytest
from fastapi.routing import iter_route_contexts

from oogway.chat.commands import catalogue
from oogway.domain.access import Grant, Scope
from oogway.service.app import create_app
from oogway.service.verbs.catalogue import VERBS
from oogway.store import owners
from oogway.store.database import Database
from tests.support.api import Api
from tests.support.service import new_database, service
from tests.support.standin import StandIn
from tests.support.tools import Tables

# One process takes them all, in this order: the last changes what the others look at.
pytestmark = pytest.mark.xdist_group("privacy")

# It is in all that Ada has, and in no request.
SECRET = "quince"
ASKED = "What grows in my greenhouse?"
PUBLIC = {"GET /health", "GET /openapi.json", "GET /observatory", "GET /observatory/files/{name}"}
# These read nothing of the owner whom they are given.
OWNERLESS = {"GET /v1/status", "POST /v1/citations"}
# For Ada too: her sky is not drawn, and she has a token and no pass.
UNDRAWN = ("sky", "regions", "graph", "tendrils", "trial")
NOT_EVEN_FOR_ADA = {f"GET /observatory/{route}": 409 for route in UNDRAWN}
NOT_EVEN_FOR_ADA |= {"GET /observatory/visit": 403, "GET /v1/sign-in": 403}


def requests(ada):
    """For each route, what would read or change something of Ada's. `owner` is added later."""
    chat, memory = {"chat_id": "garden"}, {"id": ada.memory}
    turn = {"id": "u1", "role": "user", "text": "Nothing grows."}
    node = {"type": "memory", "id": ada.memory}
    asking = {"messages": [{"role": "user", "content": ASKED}], "user_message_id": "u2"}
    answer = {"user_message_id": "u1", "answer_id": "a1", "text": "No [1].", "trail_id": ada.trail}
    return {
        **{route: [{"name": "main.js"}] for route in PUBLIC},
        **{route: [{"star": ada.turn}] for route in NOT_EVEN_FOR_ADA},
        "GET /observatory/activity": [{}],
        "GET /observatory/search": [{"query": "greenhouse"}],
        "GET /observatory/words": [{"star": [ada.turn, -ada.number]}],
        "GET /observatory/star": [
            *({"number": ada.turn}, {"number": -ada.number}),
            *({"memory": ada.memory}, {"chat": "garden", "turn": "u1"}),
        ],
        "GET /observatory/pulse": [{}],
        "GET /v1/status": [{}],
        "GET /v1/chats": [{}],
        "GET /v1/portrait": [{}],
        "GET /v1/memories": [{"all": True}, {"as_of": "2999-01-01T00:00"}],
        "GET /v1/memories/{id}": [memory],
        "GET /v1/proposals": [{"all": True}, {"offer": True}],
        "GET /v1/edges": [node, {"type": "turn", "id": "u1"} | chat],
        "POST /v1/search": [{"query": ASKED}],
        "POST /v1/context": [asking | chat, asking | {"chat_id": "fork", "forked_from": "garden"}],
        "POST /v1/citations": [{"text": "Yes [1].", "sources": []}],
        "POST /v1/tools/{name}": [{"name": "list_vocabulary"}],
        "POST /mcp": [{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}],
        "POST /v1/outcomes": [chat | {"answer_id": "a1", "thumb": "down"}],
        "POST /v1/exchanges": [chat | answer],
        "POST /v1/turns": [chat | {"turns": [turn]}],
        "POST /v1/catch-up": [{"chat_id": "copy", "forked_from": "garden", "turns": [turn]}],
        "POST /v1/undo": [{"decision_id": ada.decision}, {}],
        "POST /v1/proposals/{id}/review": [{"id": ada.proposal, "decision": "accept"}],
        "POST /v1/edges/{id}/retire": [{"id": ada.edge}],
        "POST /v1/edges": [
            {"source": node, "relation": "evokes", "target": {"type": "thing", "name": "Jam"}}
        ],
        "POST /v1/memories/{id}/settle": [memory],
        "POST /v1/memories/{id}/revisions": [memory | {"text": "It is bare.", "reason": "Frost."}],
        "POST /v1/memories/{id}/retire": [memory],
        "POST /v1/memories": [{"text": "I row."}],
        "POST /v1/chats/reconcile": [{"deleted": ["garden"]}],
        "GET /v1/chats/turns": [chat],
        "POST /v1/chats/turns/deleted": [chat | {"ids": ["u1", "a1"]}],
        "POST /v1/chats/turns/sources": [
            chat | {"answer_id": "a1", "sources": {f"oogway:memory:{ada.memory}:1:0": True}}
        ],
        "GET /v1/erasures": [{}],
        "POST /v1/erasures/copy": [
            chat
            | {"erasures": [ada.decision], "made_at": "2020-01-01T00:00", "messages": []}
            | {"pieces": [{"message_id": "u1", "kind": "said", "text": ASKED}]}
        ],
        "POST /v1/erase": [
            what | {"confirm": confirm}
            for what in (
                {"memory_id": ada.memory},
                {"text": "greenhouse"},
                chat,
                {"everything": True},
            )
            for confirm in (False, True)
        ],
    }


def calls(ada):
    memory, turn = f"#{ada.number}", f"t{ada.turn}"
    return {
        "search_by_meaning": {"query": ASKED},
        "search_by_words": {"words": "greenhouse"},
        "search_by_date": {"start": "2000", "end": "2999"},
        "read_history": {"memory": memory},
        "follow_links": {"item": memory},
        "list_vocabulary": {},
        "read_reflections": {},
        "write_reflection": {"kind": ada.reflection, "text": "It may be warm there."},
        "propose_memory": {"text": "I have a greenhouse.", "quote": "My greenhouse is full"},
        "propose_revision": {"memory": memory, "text": "My greenhouse has figs."},
        "propose_link": {"source": turn, "relation": "evokes", "target": memory},
    }


def send(api, route, owner, given):
    method, path = route.split()
    rest = {name: value for name, value in given.items() if f"{{{name}}}" not in path}
    path = path.format(**given)
    if method == "GET":
        return api.http.get(path, params=rest | {"owner": owner})
    if path == "/mcp":
        accept = {"Accept": "application/json, text/event-stream"}
        return api.http.post(path, params={"owner": owner}, json=rest, headers=accept)
    return api.http.post(path, json=rest | {"owner": owner})


def tool_calls(ada):
    for name, arguments in calls(ada).items():
        call = {"name": name, "arguments": arguments}
        yield "POST /v1/tools/{name}", call
        yield "POST /mcp", {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}


def everything(ada):
    return [*tool_calls(ada), *((r, one) for r, some in requests(ada).items() for one in some)]


def live(api, tables):
    api.say(f"My greenhouse is full of {SECRET}.", owner_name=SECRET, chat_id=SECRET)
    api.embedded()
    memory = api.remember(f"My greenhouse has a {SECRET} tree.")
    trail = api.type(f"Is the {SECRET} in my greenhouse ripe?", chat_id="garden")["trail_id"]
    api.answer(f"Your greenhouse {SECRET} is ripe [1].", chat_id="garden")
    ends = {"source": {"type": "memory", "id": memory["id"]}, "relation": "evokes"}
    edge = api.post("edges", **ends, target={"type": "thing", "name": f"{SECRET} jelly"})
    kind = VERBS["write_reflection"].arguments.model_json_schema()["properties"]["kind"]["enum"][0]
    api.post("tools/write_reflection", arguments={"kind": kind, "text": f"She likes {SECRET}."})
    api.post("tools/propose_memory", arguments={"text": f"I sell {SECRET} paste."})
    api.remember(f"I dry {SECRET} slices.")
    last = api.remember(f"I planted the {SECRET} in May.")
    api.embedded()
    return SimpleNamespace(
        memory=memory["id"],
        number=memory["number"],
        turn=tables.turns(SECRET)[0]["seq"],
        trail=trail,
        edge=edge["id"],
        proposal=api.get("proposals")["items"][0]["id"],
        decision=last["decision_id"],
        reflection=kind,
    )


@pytest.fixture(scope="module")
def world(cluster_url, tmp_path_factory):
    ollama, home = StandIn(), tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch, new_database(cluster_url) as url:
        # Its snapshot would be taken for an intruder's doing.
        patch.setattr("oogway.growth.nightly._BETWEEN_LOOKS", timedelta(days=1))
        with service(url, ollama, home, "none") as api:
            ada = live(api, Tables(url))
            with Database(url) as database, database.transaction() as connection:
                bob, cy = (
                    Api(
                        api.url,
                        owners.issue_token(connection, Grant(Scope.FULL, name)),
                        name,
                        False,
                    )
                    for name in ("bob", "cy")
                )
            yield SimpleNamespace(api=api, ada=ada, bob=bob, cy=cy, tables=Tables(url))
    ollama.close()


def all_of_ada(tables):
    names = tables.column(
        """SELECT table_name FROM information_schema.columns
           WHERE table_schema = 'oogway' AND column_name = 'owner' AND table_name <> 'jobs'"""
    )
    rows = [f"SELECT '{name}' || t::text FROM {name} t WHERE owner = 'ada'" for name in names]
    rows.append("SELECT t::text FROM owners t WHERE id = 'ada'")
    return sorted(tables.column(" UNION ALL ".join(rows)))


@pytest.fixture
def ada(world):
    """Whatever a test does, all that is hers must stay as it was."""
    before = all_of_ada(world.tables)
    yield world.ada
    assert all_of_ada(world.tables) == before


def test_no_route_or_verb_is_left_untried(ada):
    routes = iter_route_contexts(create_app(None, "").routes)
    served = {f"{m} {r.path_format}" for r in routes for m in r.methods if m != "HEAD"}
    assert served == set(requests(ada))
    assert set(VERBS) == set(calls(ada))


def test_without_a_token_nothing_is_seen_or_changed(world, ada):
    stranger = Api(world.api.url, token=None)
    for route, given in everything(ada):
        response = send(stranger, route, "ada", given)
        assert response.status_code == (200 if route in PUBLIC else 401), route
        assert SECRET not in response.text.lower(), route


def test_another_owners_token_cannot_name_her(world, ada):
    for route, given in everything(ada):
        response = send(world.bob, route, "ada", given)
        assert response.status_code == 403 or route in PUBLIC | OWNERLESS, route
        assert SECRET not in response.text.lower(), route


def test_her_ids_and_words_lead_another_owner_nowhere(world, ada):
    for route, given in everything(ada):
        response = send(world.bob, route, "bob", given)
        assert response.status_code not in (401, 500), route
        assert SECRET not in response.text.lower(), (route, given)


def test_nor_do_they_in_a_command(world, ada):
    for name in catalogue.BY_NAME:
        for argument in ("", ada.number, "greenhouse"):
            answer = world.cy.type(f"/{name} {argument}", f"{name}{argument}", chat_id="garden")
            assert SECRET not in json.dumps(answer).lower(), name


def test_the_same_requests_work_for_her(world):
    """Otherwise the others might pass only because a request is malformed."""
    revealing, before = set(), all_of_ada(world.tables)
    for route, given in everything(world.ada):
        response = send(world.api, route, "ada", given)
        assert response.status_code == NOT_EVEN_FOR_ADA.get(route) or response.is_success, (
            route,
            response.text,
        )
        if SECRET in response.text.lower():
            revealing |= {route, given.get("name")}
    assert {name for name, verb in VERBS.items() if not verb.writes} < revealing
    assert {"POST /mcp", "POST /v1/context", "GET /v1/chats", "GET /observatory/star"} < revealing
    assert all_of_ada(world.tables) != before
