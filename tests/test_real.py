"""The whole story on real parts: Ollama, SmolLM2-1.7B, e5-small-v2, Open WebUI and Chromium."""

import re
from contextlib import contextmanager

import httpx
import psycopg
import pytest
from playwright.sync_api import expect

from oogway.inference.embedder import STATEMENTS
from oogway.inference.ollama import Ollama
from oogway.launch import models, postgres
from oogway.launch.processes import free_port
from oogway.launch.settings import Settings
from tests.support.api import Api
from tests.support.cluster import ROLE, oldest_postgres
from tests.support.command import CACHE, Oogway
from tests.support.lookalike import TIDE
from tests.support.page import Tab, chromium
from tests.support.tools import Tables, eventually

CHAT_MODEL, EMBED_MODEL = "hf:HuggingFaceTB/SmolLM2-1.7B-Instruct", "hf:intfloat/e5-small-v2"
LIBRARY_MODEL = "hf:sentence-transformers/all-MiniLM-L6-v2"
PUMP = "My greenhouse pump runs on 12 volts."
MANUAL = """# Pump manual

## Winter

Before the first frost, drain the impeller housing and store the pump indoors.
"""
# What he tells, the words that hold the fact, and how he later asks for it.
TOLD = [
    (
        "cheers that sorted it. oh and unrelated, i started as a signalman last month lol",
        "started as a signalman",
        "what do i do for a living",
        "where do i work",
        "remind me what my job is",
        "What is my profession?",
    ),
    (
        "sorry got distracted there, our greyhound is called biscuit and she just stole my toast",
        "greyhound is called biscuit",
        "whats my dogs name",
        "what breed of dog have i got",
        "do i have any pets",
        "what did we name the greyhound again",
    ),
    (
        "long day. we moved to whitby in the spring and im still unpacking boxes, oh well",
        "moved to whitby",
        "where do i live",
        "which town did we move to",
        "whats my home town these days",
        "remind me when we moved house",
    ),
]


@contextmanager
def second_model(home):
    """The same weights under another name, since another model would double the download."""
    port = models.ollama_server(Settings(home=home, cache=CACHE)).port
    name = {"model": "oogway-test-second"}
    copy = {"from": "huggingfacetb/smollm2-1.7b-instruct", "parameters": {"temperature": 0}}
    with httpx.Client(base_url=f"http://127.0.0.1:{port}/api", timeout=120) as http:
        http.post("/create", json=name | copy | {"stream": False}).raise_for_status()
        try:
            yield name["model"]
        finally:
            http.request("DELETE", "/delete", json=name)


@pytest.mark.real
def test_the_owner_is_remembered_after_a_restart_and_on_another_model(home, tmp_path):
    oogway = Oogway(home, chat_model=CHAT_MODEL, embed_model=EMBED_MODEL)
    with chromium() as browser:
        with oogway.running("up", "--port", free_port(), "--webui-port", free_port()) as up:
            login = list(map(up.printed, ("Address", "Email", "Password")))
            tab = Tab(browser, *login, patience=600)
            tab.new_chat()
            # With more than one sentence, since one that the model repeats is not supplied again.
            tab.say(f"{PUMP} I keep it behind the shed.")
            tab.context.close()
        (tmp_path / "manual.md").write_text(MANUAL)
        oogway.run("reference", "add", tmp_path)

        with oogway.running("up"), second_model(home) as other:
            tab = Tab(browser, *login, patience=600)
            tab.api.get("/api/models?refresh=true")
            tab.new_chat()
            expect(tab.say(f"/models {other}")).to_contain_text("I now think with")
            tab.new_chat()
            answer = tab.say("What voltage does my greenhouse pump need?")
            said = answer.locator("#response-content-container p").first
            expect(said).to_contain_text(re.compile(r"\b12.?(volt|V)"))
            expect(tab.sources().first).to_contain_text(re.compile(rf"20\d\d · You said “{PUMP}"))
            tab.page.set_viewport_size({"width": 900, "height": 450})
            tab.shoot("real-recall")

            expect(tab.say("And where is it?")).to_contain_text("Recalled")
            expect(tab.sources().first).to_contain_text(PUMP)
            tab.shoot("real-follow-up")

            tab.new_chat()
            tab.switch_reference()
            expect(tab.say("How is a pump stored for winter?")).to_contain_text("Reference on")
            expect(tab.sources()).to_contain_text(["Reference · manual.md, Winter"])
            tab.shoot("real-reference")
            tab.new_chat()
            expect(tab.say("How is a pump stored for winter?")).not_to_contain_text("Reference on")


@pytest.mark.real
def test_what_he_told_in_passing_is_given_however_often_he_asks(home):
    oogway = Oogway(home, chat_model=CHAT_MODEL, embed_model=EMBED_MODEL)
    with chromium() as browser:
        with oogway.running("up", "--port", free_port(), "--webui-port", free_port()) as up:
            login = list(map(up.printed, ("Address", "Email", "Password")))
            tab = Tab(browser, *login, patience=600)
            for message, *_ in TOLD:
                tab.new_chat()
                tab.say(message)
            tab.context.close()

        with oogway.running("up"):
            tab, missed = Tab(browser, *login, patience=600), {}
            for round in range(4):
                for _, fact, *questions in TOLD:
                    tab.new_chat()
                    tab.say(questions[round])
                    saved = tab.api.get(f"/api/v1/chats/{tab.chat_id}")["chat"]["history"]
                    cards = saved["messages"][saved["currentId"]].get("sources") or []
                    given = [card["document"][0] for card in cards]
                    if not any(fact in text and "You said" in text for text in given):
                        missed[questions[round]] = given
            assert missed == {}
            tab.sources()
            tab.shoot("real-asked-again")


@pytest.mark.real
def test_an_allergy_mentioned_in_passing_is_given_weeks_later_for_a_dish(home):
    oogway = Oogway(home, chat_model=CHAT_MODEL, embed_model=EMBED_MODEL)
    allergy = "im allergic to shellfish"
    with (
        chromium() as browser,
        oogway.running("up", "--port", port := free_port(), "--webui-port", free_port()) as up,
    ):
        tab = Tab(browser, *map(up.printed, ("Address", "Email", "Password")), patience=600)
        tab.new_chat()
        tab.say(f"back from the wedding had to skip the starter {allergy} whats a cummerbund for")
        api = Api(f"http://127.0.0.1:{port}")
        eventually(lambda: not api.get("status")["pending"]["read"], seconds=900)
        with postgres.running(Settings(home=home, cache=CACHE)) as url:
            tables = Tables(url)
        for table in ("turns", "passages", "statements"):
            tables.rows(f"UPDATE {table} SET at = at - interval '5 weeks'")

        tab.new_chat()
        tab.say("neighbour brought round a crab salad should i eat it")
        (owner,) = tables.column("SELECT id FROM owners")
        assert (
            allergy in api.ask("a recipe for garlic shrimp", owner=owner)["messages"][0]["content"]
        )
        expect(tab.sources().first).to_contain_text(re.compile(f"✓.*You said “.*{allergy}"))
        for name, width in (("real-unasked", 900), ("real-unasked-phone", 390)):
            tab.page.set_viewport_size({"width": width, "height": 900})
            tab.sources().first.scroll_into_view_if_needed()
            tab.shoot(name)


@pytest.mark.real
def test_a_real_model_proposes_a_memory_and_then_its_revision(home):
    oogway = Oogway(home, chat_model=CHAT_MODEL, embed_model=EMBED_MODEL)
    with oogway.running("serve", "--port", port := free_port()):
        api = Api(f"http://127.0.0.1:{port}")

        def proposed_after(text):
            api.say(text)
            eventually(lambda: not api.get("status")["pending"]["distil"], seconds=900)
            return api.get("proposals")["items"]

        assert proposed_after("Thanks! What is the capital of Peru?") == []
        (proposal,) = proposed_after(PUMP)
        assert (proposal["text"], len(proposal["digest"])) == (PUMP, 64)
        api.review(proposal, "accept")
        (revision,) = proposed_after(newer := PUMP.replace("12", "24"))
        assert revision["old_text"] == PUMP
        assert api.given("What voltage does my greenhouse pump need?") == [PUMP, newer]


@pytest.mark.real
def test_real_ollama_finds_out_which_model_and_prefix_made_a_library(home):
    oogway = Oogway(home, chat_model=CHAT_MODEL, embed_model=EMBED_MODEL)
    with oogway.running("serve", "--port", port := free_port()), oldest_postgres() as server:
        settings = Settings(home=home, cache=CACHE)
        with Ollama(f"http://127.0.0.1:{models.ollama_server(settings).port}") as client:
            other = models.provide_embedder(settings, client, LIBRARY_MODEL)
            texts = [TIDE, *STATEMENTS]
            vectors = client.embed(other, [f"search_document: {text}" for text in texts], 300)
        server.as_superuser("postgres", f"CREATE DATABASE books OWNER {ROLE}")
        with psycopg.connect(server.url("books")) as connection:
            connection.execute("CREATE TABLE chunks (body text, embedding vector(384))")
            rows = zip(texts, map(str, vectors), strict=True)
            connection.cursor().executemany("INSERT INTO chunks VALUES (%s, %s)", rows)
            connection.execute("CREATE INDEX ON chunks USING hnsw (embedding vector_l2_ops)")
        output = oogway.run("reference", "attach", server.url("books"))
        assert f"{other}, with the prefix “search_document: ”" in output
        api = Api(f"http://127.0.0.1:{port}")
        asked = "How often is the road to the island under water at high tide?"
        assert eventually(lambda: api.given(asked, reference=True), 120) == [TIDE]
