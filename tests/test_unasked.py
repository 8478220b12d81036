"""That he is known unasked, with a real embedder: hashed words could not show it.

The lives are those that the bars were tuned on, so this guards against regressions and no more.
"""

import sys

import httpx
import pytest

from oogway.launch import folders, models
from oogway.launch.settings import Settings
from tests.support.command import CACHE, variables
from tests.support.tools import ROOT

EMBEDDER, ONE_THREAD = "hf:sentence-transformers/all-MiniLM-L6-v2", "oogway-test-one-thread"
# The least share of each, some points below what it is.
FLOORS = {
    "lives: constraints, tastes and wishes that arrive": 0.65,
    "lives: in the portrait, of what belongs": 0.6,
    "lives: pasted notes marked as pasted": 0.9,
    "remarks that arrive": 0.4,
    "generic messages given no note": 0.9,
}


@pytest.fixture
def client(home, monkeypatch):
    monkeypatch.setattr(sys, "path", [str(ROOT / "benchmarks"), *sys.path])
    import harness

    settings = Settings(home=home, cache=CACHE)
    folders.prepare_folders(settings)
    with models.running_ollama(settings) as ollama:
        # With more threads it would spin against the other tests.
        copy = {"from": models.provide_embedder(settings, ollama, EMBEDDER), "stream": False}
        copy |= {"model": ONE_THREAD, "parameters": {"num_thread": 1}}
        httpx.post(f"{ollama.url}/api/create", json=copy, trust_env=False).raise_for_status()
        wanted = variables({"home": home, "ollama_url": ollama.url, "embed_model": ONE_THREAD})
        for name, value in wanted.items():
            monkeypatch.setenv(name, value)
        try:
            with harness.service() as (client, _):
                yield client
        finally:
            url, name = f"{ollama.url}/api/delete", {"model": ONE_THREAD}
            httpx.request("DELETE", url, json=name, trust_env=False)


@pytest.mark.xdist_group("ollama")
def test_what_he_said_reaches_the_prompt_unasked_and_little_else_does(client):
    import unasked
    from gate import Shares, cases

    shares, sizes = Shares(), []
    remarks = cases("unasked_remarks")["tuning"][:20]
    for name in unasked.TUNING:
        unasked.live(client, name, unasked.life(name)["chat"])
    for number, (said, _) in enumerate(remarks):
        client.archive("remarks", str(number), [{"id": "1", "role": "user", "text": said}])
    client.wait_for_vectors()

    for name in unasked.TUNING:
        unasked.of_a_life(client, name, shares, sizes, show=False)
        unasked.of_its_portrait(client, name, shares, show=False)
    for said, later in remarks:
        shares.add("remarks that arrive", unasked.Prompt(client, "remarks", later).has(said))
    for message in cases("silence_tuning")["generic"]:
        is_silent = not unasked.Prompt(client, "one", message).sources
        shares.add("generic messages given no note", is_silent)
    shares.show()
    assert [label for label, least in FLOORS.items() if shares.of(label) < least] == []
    assert shares.of("lives: in the portrait, of what must stay out") < 0.1
    assert max(sizes) <= 10_000
