"""The whole story on real parts: Ollama, SmolLM2-1.7B, e5-small-v2, Open WebUI and Chromium."""

import re

import pytest
from playwright.sync_api import expect

from oogway.inference.ollama import Ollama
from oogway.launch import ollama as launcher
from oogway.launch.processes import free_port
from oogway.launch.settings import Settings
from tests.support.command import CACHE, Oogway
from tests.support.page import Tab, chromium

PUMP = "My greenhouse pump runs on 12 volts."
MANUAL = """# Pump manual

## Winter

Before the first frost, drain the impeller housing and store the pump indoors.
"""
SECOND_MODEL = "oogway-test-second"


@pytest.mark.real
def test_the_owner_is_remembered_on_another_day_and_another_model(home, tmp_path):
    oogway = Oogway(
        home,
        chat_model="hf:HuggingFaceTB/SmolLM2-1.7B-Instruct",
        embed_model="hf:intfloat/e5-small-v2",
    )
    with chromium() as browser:
        with oogway.running("up", "--port", free_port(), "--webui-port", free_port()) as up:
            login = list(map(up.printed, ("Address", "Email", "Password")))
            tab = Tab(browser, *login, patience=600)
            tab.new_chat()
            tab.say(PUMP)
            tab.context.close()
            # The same weights under another name, since a second model would double the download.
            port = launcher.server(Settings(home=home, cache=CACHE)).port
            with Ollama(f"http://127.0.0.1:{port}") as ollama:
                base = re.search(r"Chat model: (\S+)\.", up.output)[1]
                copy = {"model": SECOND_MODEL, "from": base, "parameters": {"temperature": 0}}
                list(ollama.follow("create", copy))
        (tmp_path / "manual.md").write_text(MANUAL)
        oogway.run("reference", "add", tmp_path)

        with oogway.running("up"):
            tab = Tab(browser, *login, patience=600)
            tab.new_chat()
            expect(tab.say(f"/models {SECOND_MODEL}")).to_contain_text("I now think with")
            tab.new_chat()
            answer = tab.say("What voltage does my greenhouse pump need?")
            said = answer.locator("#response-content-container p").first
            expect(said).to_contain_text(re.compile(r"\b12.?(volt|V)"))
            expect(tab.sources().first).to_contain_text(re.compile(rf"20\d\d · You said “{PUMP}”"))
            tab.page.set_viewport_size({"width": 900, "height": 450})
            tab.shoot("real-recall")

            tab.new_chat()
            tab.switch_reference()
            expect(tab.say("How is a pump stored for winter?")).to_contain_text("Reference on")
            expect(tab.sources()).to_contain_text(["Reference · manual.md, Winter"])
            expect(said).to_contain_text(re.compile("drain|indoors", re.IGNORECASE))
            tab.shoot("real-reference")
            tab.new_chat()
            expect(tab.say("How is a pump stored for winter?")).not_to_contain_text("Reference on")
