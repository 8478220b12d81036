"""The client, on top of a package that reads the environment and has other defaults."""

import os
import subprocess
import sys
import threading

import pytest

from oogway.domain.errors import UnavailableError
from oogway.inference.generation import Generator
from oogway.inference.model_facts import ChatSetup
from oogway.inference.ollama import Ollama
from tests.support.standin import CHAT, EMBEDDER, StandIn, vector_of

HELLO = [{"role": "user", "content": "hello"}]
CALLS = {
    "through the package": lambda client: client.embed(EMBEDDER, ["my secret"], 5),
    "sent directly": lambda client: Generator(client, CHAT, None).reply(HELLO, seed=1),
}


@pytest.fixture
def client(ollama):
    with Ollama(ollama.url) as client:
        yield client


@pytest.fixture
def elsewhere():
    standin = StandIn()
    yield standin
    standin.close()


@pytest.mark.parametrize("call", CALLS)
def test_no_proxy_host_or_key_is_taken_from_the_environment(ollama, elsewhere, monkeypatch, call):
    for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY", "OLLAMA_HOST"):
        monkeypatch.setenv(name, elsewhere.url)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("OLLAMA_API_KEY", "for-the-cloud")
    with Ollama(ollama.url) as client:
        assert CALLS[call](client)
    assert (len(ollama.requests), ollama.keys, elsewhere.requests) == (1, [], [])


@pytest.mark.parametrize("call", CALLS)
def test_a_redirect_is_not_followed(ollama, elsewhere, client, call):
    ollama.moved_to = elsewhere.url
    with pytest.raises(UnavailableError, match="307"):
        CALLS[call](client)
    assert elsewhere.requests == []


def test_it_loads_with_variables_on_which_the_package_fails_and_leaves_them_set():
    odd = {"ALL_PROXY": "socks://127.0.0.1:1", "OLLAMA_HOST": "here:there", "SSL_CERT_FILE": "gone"}
    script = f"import os, oogway.inference.ollama; print(*map(os.getenv, {list(odd)}))"
    shown = subprocess.check_output([sys.executable, "-c", script], env=os.environ | odd, text=True)
    assert shown.split() == list(odd.values())


def test_each_call_has_its_own_timeout(ollama, client):
    may_answer = threading.Event()
    ollama.vector_of = lambda text: may_answer.wait(60) and vector_of(text)
    with pytest.raises(UnavailableError, match="does not answer"):
        client.embed(EMBEDDER, ["bees"], timeout=0.05)
    threading.Timer(0.2, may_answer.set).start()
    assert client.embed(EMBEDDER, ["bees"], timeout=60) == [vector_of("bees")]


def test_an_embedder_stays_off_the_gpu_and_cuts_no_text(ollama, client):
    client.embed(EMBEDDER, ["bees"], 5)
    (request,) = ollama.sent("/api/embed")
    assert (request["truncate"], request["options"]) == (False, {"num_gpu": 0})


def test_a_cloud_model_is_known_under_a_name_that_looks_local(ollama, client):
    ollama.models["mine:far"] = 300
    assert client.find("mine:far").remote
    assert client.facts("mine:far").remote
    assert "mine:far" not in [model.name for model in client.local_models(embeds=False)]


def test_a_chats_tools_reach_the_cache_unchanged(ollama, client):
    place = {"type": "object", "properties": {"city": {"anyOf": [{"type": "string"}]}}}
    tools = [{"type": "function", "function": {"name": "weather", "parameters": place}}]
    assert client.prefill(ChatSetup(CHAT, 8192, {}, tools), HELLO, abandon=bool)
    assert ollama.sent("/api/chat")[0]["tools"] == tools


@pytest.mark.parametrize("reasoning", ["<think>Hm, if", "Hm.</think>", "<reasoning>Hm</reasoning>"])
def test_a_reply_that_is_all_reasoning_is_tried_again_with_more_room(ollama, client, reasoning):
    replies = iter([reasoning, "<think>Hm.</think> Hello."])
    ollama.script = lambda _: [next(replies)]
    assert Generator(client, CHAT, None).reply(HELLO, seed=7) == "Hello."
    first, second = (request["options"] for request in ollama.sent("/api/chat"))
    assert first["num_predict"] < second["num_predict"]
    assert (first["seed"], first["temperature"]) == (7, 0)


@pytest.mark.parametrize("embeds", [True, False])
def test_a_model_is_made_of_uploaded_files_and_only_one_that_chats_is_quantised(
    ollama, client, tmp_path, embeds
):
    (file := tmp_path / "config.json").write_bytes(b"{weights}")
    steps, files = [], {"1_Pooling/config.json": client.upload(file)}
    client.create("mine", files, lambda *step: steps.append(step), embeds=embeds, chatml=True)
    (request,) = ollama.sent("/api/create")
    assert ollama.blobs[request["files"]["1_Pooling/config.json"]] == b"{weights}"
    assert ("quantize" in request, "template" in request) == (not embeds, not embeds)
    assert steps == [(0, 4), (3, 4)]
