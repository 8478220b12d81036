"""Drives the service over HTTP, as a script of the owner's would."""

import json
import uuid

import httpx

from tests.support.tools import eventually

TOKEN = "a-token-for-tests"


class Api:
    def __init__(self, url, token=TOKEN, owner="ada", waits=True):
        self.url, self.owner, self._waits = url, owner, waits
        headers = {"Content-Type": "application/json"}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        self.http = httpx.Client(base_url=url, headers=headers, timeout=120, trust_env=False)

    def send(self, route, **body):
        return self.http.post(f"/v1/{route}", content=json.dumps({"owner": self.owner} | body))

    def post(self, route, **body):
        if self._waits and route in ("search", "context"):
            # Otherwise a result would depend on how far the worker has come.
            eventually(self._is_settled, seconds=120)
        response = self.send(route, **body)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def get(self, route, **query):
        response = self.http.get(f"/v1/{route}", params={"owner": self.owner} | query)
        assert response.is_success, response.text
        return response.json()

    def say(self, *texts, chat_id=None, role="user", at=None, **body):
        turns = [{"id": str(uuid.uuid4()), "role": role, "text": text, "at": at} for text in texts]
        return self.post("turns", chat_id=chat_id or str(uuid.uuid4()), turns=turns, **body)

    def ask(self, text, chat_id="now", history=(), **body):
        messages = [*history, {"role": "user", "content": text}]
        return self.post("context", chat_id=chat_id, messages=messages, **body)

    def type(self, text, id="u1", **body):
        """Ask with a message id, so that the message is archived and its command runs."""
        return self.ask(text, user_message_id=id, **body)

    def answer(self, text, to="u1", id="a1", chat_id="now", **body):
        ids = {"chat_id": chat_id, "user_message_id": to, "answer_id": id}
        return self.post("exchanges", text=text, **ids, **body)

    def given(self, text, **body):
        return [source["text"] for source in self.ask(text, **body)["sources"]]

    def found(self, query, **body):
        return [item["text"] for item in self.post("search", query=query, **body)["items"]]

    def memories(self):
        return [memory["text"] for memory in self.get("memories")["items"]]

    def command(self, text, chat_id="now", **body):
        """Type a new message, and return the reply to it."""
        return self.type(text, id=str(uuid.uuid4()), chat_id=chat_id, **body)["reply"]

    def confirmed(self, command, chat_id="now"):
        """Type an /erase, and then confirm it."""
        preview = exchange(command, self.command(command, chat_id))
        return self.command("/erase confirm", chat_id, history=preview)

    def remember(self, text, **body):
        return self.post("memories", text=text, **body)

    def proposals(self, **query):
        """Once every message has been read. With `offer`, that starts at once."""
        self.get("proposals", **query)
        eventually(lambda: self.get("status")["pending"]["distil"] == 0, seconds=120)
        return self.get("proposals", **query)["items"]

    def review(self, proposal, decision, **body):
        return self.post(f"proposals/{proposal['id']}/review", decision=decision, **body)

    def embedded(self):
        eventually(lambda: not _quick_work(self.get("status")), seconds=120)

    def _is_settled(self):
        status = self.get("status")
        return status["problems"] or not _quick_work(status)


def _quick_work(status):
    """An earlier release, which some tests run, read no statements."""
    return status["pending"]["embed"] + status["pending"].get("read", 0)


def turn(id, text, role="user", **more):
    return {"id": str(id), "role": role, "text": text} | more


def exchange(said, answer):
    return [{"role": "user", "content": said}, {"role": "assistant", "content": answer}]


def prompt_of(context):
    return "\n".join(str(message["content"]) for message in context["messages"])
