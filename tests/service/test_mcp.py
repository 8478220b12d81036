"""A real MCP client, over both transports."""

import asyncio
import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from oogway.domain.access import Grant, Scope
from oogway.service.verbs.catalogue import VERBS
from oogway.store import owners
from oogway.store.database import Database
from tests.support.api import TOKEN, Api
from tests.support.command import PROGRAM

FIGS = ("search_by_meaning", {"query": "figs"})
PROPOSE = ("propose_memory", {"text": "I grow figs.", "quote": "I grow figs."})


def talk(server, *calls, **options):
    """The names of the tools, and for each call whether it was refused and its text."""

    async def session():
        async with Client(server, **options) as client:
            names = [tool.name for tool in (await client.list_tools()).tools]
            results = [await client.call_tool(*call) for call in calls]
        return names, [(result.is_error, result.content[0].text) for result in results]

    # Once a browser test has run, Playwright has an event loop going in this thread.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, session()).result()


def at(url, token):
    http = httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, trust_env=False)
    return streamable_http_client(url, http_client=http)


def test_over_http_the_token_decides_who_may_do_what(api, database_url):
    api.say("I grow figs.", owner_email="ada@example.org")
    api.say("I hate figs.", owner="bob")
    with Database(database_url) as database, database.transaction() as connection:
        adas = owners.issue_token(connection, Grant(Scope.PROPOSE, "ada"))
        reading = owners.issue_token(connection, Grant(Scope.READ))
    url = f"{api.url}/mcp"

    as_bob = ("search_by_meaning", {"query": "figs", "owner": "bob"})
    names, [found, proposed, other] = talk(at(url, adas), FIGS, PROPOSE, as_bob)
    assert names == list(VERBS)
    assert (found[0], "I grow figs." in found[1], "hate" in found[1]) == (False, True, False)
    assert (proposed[0], other[0]) == (False, True)
    assert "mcp" in [proposal["process"] for proposal in api.proposals()]

    address = f"{url}?owner=Ada@example.org"
    names, [found, proposed] = talk(at(address, reading), FIGS, PROPOSE, mode="legacy")
    assert names == [name for name, verb in VERBS.items() if not verb.writes]
    assert "I grow figs." in found[1]
    assert (proposed[0], "read-only" in proposed[1]) == (True, True)

    for token, query, code in [
        (None, "?owner=ada", 401),
        (adas, "?owner=bob", 403),
        (adas, "?owner=nobody", 403),
        (TOKEN, "?owner=nobody", 404),
        (TOKEN, "", 422),
    ]:
        assert Api(api.url, token).http.post(f"/mcp{query}", json={}).status_code == code
    assert Api(api.url, adas, "bob").send("tools/list_vocabulary").status_code == 403


def test_over_stdio_it_needs_no_service(start_service, oogway, tables):
    with start_service(distil_model="none") as api:
        api.say("I grow figs.")
        api.say("I hate figs.", owner="bob")
    command = StdioServerParameters(
        command=str(PROGRAM), args=["mcp", "--owner", "ada"], env=oogway.environment
    )
    names, [found, proposed, refused] = talk(command, FIGS, PROPOSE, ("erase", {}))
    assert names == list(VERBS)
    assert ("I grow figs." in found[1], "hate" in found[1]) == (True, False)
    assert (proposed[0], refused[0]) == (False, True)
    assert tables.column("SELECT owner || process FROM proposals") == ["adamcp"]


def test_over_stdio_it_prints_only_the_protocol_and_stops_at_a_signal(oogway, tables):
    tables.rows("INSERT INTO owners (id) VALUES ('ada')")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([PROGRAM, "mcp"], env=oogway.environment, text=True, **pipes) as server:
        print('{"jsonrpc": "2.0", "id": 1, "method": "ping"}', file=server.stdin, flush=True)
        assert json.loads(server.stdout.readline())["id"] == 1
        server.terminate()
        assert (server.wait(30), server.stdout.read(), server.stderr.read()) == (0, "", "")


def test_over_stdio_it_loads_the_embedder_before_any_search_and_answers_meanwhile(
    oogway, tables, ollama
):
    loading, loaded = threading.Event(), threading.Event()

    def slowly(_):
        loading.set()
        loaded.wait()

    ollama.refusal = slowly
    tables.rows("INSERT INTO owners (id) VALUES ('ada')")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([PROGRAM, "mcp"], env=oogway.environment, text=True, **pipes) as server:
        try:
            assert loading.wait(60)
            print('{"jsonrpc": "2.0", "id": 1, "method": "ping"}', file=server.stdin, flush=True)
            assert json.loads(server.stdout.readline())["id"] == 1
            server.stdin.close()
            assert (server.wait(30), server.stderr.read()) == (0, "")
        finally:
            loaded.set()


def test_other_commands_do_not_load_the_sdk():
    check = "import sys, oogway.cli.main; sys.exit('mcp' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", check]) == 0
