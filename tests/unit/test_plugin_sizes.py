import json

from functions.src import client
from oogway.context.messages import size_of, with_text
from oogway.domain import limits


def test_the_plugin_knows_the_services_limits():
    assert (client.MESSAGE_BYTES, client.TURNS_A_REQUEST) == (
        limits.MESSAGE_BYTES,
        limits.TURNS_A_REQUEST,
    )
    # A question and its answer always fit, even if JSON takes six characters for each byte.
    assert 2 * 6 * limits.MESSAGE_BYTES < client.BYTES_OF_TURNS < limits.REQUEST_BYTES


def test_of_a_huge_chat_the_missed_turns_are_sent_and_then_the_latest(monkeypatch):
    monkeypatch.setattr(client, "BYTES_OF_TURNS", 1000)
    monkeypatch.setattr(client, "TURNS_A_REQUEST", 3)
    turns = [{"id": id, "text": "x" * (1000 if id == "e" else 10)} for id in "abcdef"]
    assert [turn["id"] for turn in client.fitting_a_request(turns, ["a", "e"])] == ["a", "d", "f"]


def test_pictures_are_counted_by_the_service_but_never_sent_to_it():
    picture = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
    messages = [
        {"role": "user", "content": "Look.", "images": ["AAAA1", "AAAA2"]},
        {"role": "assistant", "content": None},
        {"role": "user", "content": [{"type": "text", "text": "And this?"}, picture]},
    ]
    pictures = client.Pictures()
    sent = json.loads(json.dumps(pictures.left_out(messages)))
    assert "AAAA" not in str(sent)
    assert list(map(size_of, sent)) == list(map(size_of, messages))
    returned = [sent[0], with_text(sent[2], "Notes")]
    assert pictures.put_back(returned) == [messages[0], with_text(messages[2], "Notes")]
