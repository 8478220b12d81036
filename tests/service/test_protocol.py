"""The plugin's own client, against the service."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from functions.src import client
from oogway.service.schemas import OLD_PLUGIN, PROTOCOL
from tests.support.api import TOKEN

ASKED = {"owner": "ada", "chat_id": "c", "messages": [{"role": "user", "content": "Hello"}]}


def call(api, route, body):
    valves = client.ServiceValves(service_url=api.url, token=TOKEN)
    # Playwright may have an event loop running in this thread.
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, client.call_service(valves, route, body)).result()


def test_the_newer_side_tells_of_a_misfit(api, monkeypatch):
    assert call(api, "context", ASKED)["notices"] == []
    monkeypatch.setattr(client, "PROTOCOL", PROTOCOL - 1)
    assert call(api, "context", ASKED)["notices"] == [OLD_PLUGIN]
    monkeypatch.setattr(client, "PROTOCOL", PROTOCOL + 1)
    assert call(api, "context", ASKED)["notices"] == [client.OLD_SERVICE]
    with pytest.raises(client.ServiceError, match="Update Oogway"):
        call(api, "a-route-to-come", {})


def test_a_script_that_sends_no_number_is_served_whatever_fields_it_sends(api):
    api.say("I keep bees.")
    sent = {"owner_email": None, "user_text": "Do I keep bees?", "shown": [], "reserved_tokens": 0}
    context = api.ask("Do I keep bees?", allow_cloud=False, **sent)
    assert context["notices"] == ["Recalled 1 item"]


def test_an_answer_without_a_number_is_not_taken_for_the_services(ollama):
    with pytest.raises(client.ServiceError, match=r"does not answer at .* `oogway doctor`"):
        call(ollama, "context", ASKED)
