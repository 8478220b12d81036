"""What an erasure made in chat takes from Open WebUI's copy, read as the plugin reads it."""

import json
import time
from datetime import UTC, datetime

from functions.src.pieces import messages_in, pieces_in, reworded
from tests.support.api import exchange

LONG_AGO = 1_700_000_000


class Chat:
    """One chat, both in the service and as Open WebUI would save it."""

    def __init__(self, api, id, title="A chat", forked_from=None):
        self.api, self.id, self.forked_from = api, id, forked_from
        self.messages, self.title, self.made_at = [], title, LONG_AGO

    def add(self, role, text, at=LONG_AGO, **more):
        parent_id = self.messages[-1]["id"] if self.messages else None
        message = {"id": self.next_id, "parentId": parent_id, "role": role, "timestamp": at}
        self.messages.append(message | {"content": text} | more)

    @property
    def next_id(self):
        return f"{self.id}-{len(self.messages)}"

    def say(self, text, answer="Noted.", thought=None, **body):
        ids = {"chat_id": self.id, "origin": "browser", "forked_from": self.forked_from}
        asked = self.next_id
        self.add("user", text)
        context = self.api.type(text, id=asked, answer_id=self.next_id, **ids, **body)
        given = {"text": context["reply"], "sources": []}
        if context["reply"] is None:
            given = self.api.answer(answer, to=asked, id=self.next_id, **ids)
        output = [
            {"type": "reasoning", "id": "r", "content": [{"type": "output_text", "text": thought}]},
            {
                "type": "message",
                "id": "m",
                "role": "assistant",
                "content": [{"text": given["text"]}],
            },
        ]
        cards = [
            {"source": {"id": s["key"], "name": s["title"]}, "document": [s["markdown"]]}
            for s in given["sources"]
        ]
        statuses = [{"description": notice} for notice in context["notices"]]
        more = {"sources": cards, "statusHistory": statuses, "followUps": context["offers"]}
        self.add("assistant", given["text"], output=output, originalContent=answer, **more)
        return given["text"]

    def erase(self, what):
        shown = exchange(f"/erase {what}", self.say(f"/erase {what}"))
        assert "Erased:" in self.say("/erase confirm", history=shown)

    def left(self):
        history = {"messages": {message["id"]: message for message in self.messages}}
        record = {"title": self.title, "chat": {"history": history, "messages": self.messages}}
        pieces = list(dict.fromkeys(pieces_in(record)))
        outline = [
            {"id": m["id"], "parent_id": m["parentId"], "at": dated(m["timestamp"])}
            | {"opening": m["content"] if m["role"] == "user" else ""}
            for m in messages_in(history)
        ]
        texts = self.api.post(
            "erasures/copy",
            erasures=self.api.get("erasures")["ids"],
            chat_id=self.id,
            forked_from=self.forked_from,
            made_at=dated(self.made_at),
            messages=outline,
            pieces=[piece._asdict() for piece in pieces],
        )["texts"]
        new = dict(zip(pieces, texts, strict=True))
        return reworded(record, lambda piece: new[piece] or piece.text)

    def said(self):
        return [message["content"] for message in self.left()["chat"]["messages"]]

    def text(self):
        return json.dumps(self.left(), ensure_ascii=False).lower()


def dated(stamp):
    return datetime.fromtimestamp(stamp, UTC).isoformat()


def test_a_phrase_goes_in_every_form_and_nothing_else_does(api, tables):
    long = "well anyway i was going to say before i forget it all that the code is quillwort_77 ok"
    told = Chat(api, "told", title=long[:78] + "...")
    told.say(long, "So it is Quillwort 77.", thought="He says quillwort-77.")
    told.say("remember that at long last the gate by the old shed opens with the word quillwort 77")
    told.say("i write C# and take vitamin C")
    asks = Chat(api, "asks")
    asks.say("whats the code, and do i write C#", "It is quillwort_77 [1].")
    call = {"type": "function_call", "name": "user", "arguments": '{"q": "quillwort 77"}'}
    result = {"type": "function_call_output", "output": [{"text": '["a\\nquillwort 77"]'}]}
    asks.add("assistant", "", output=[call, result])
    assert asks.messages[1]["sources"]
    # With one key in a hundred, the record's short hint would fit this word too.
    tables.rows("UPDATE owners SET erasure_key = 'a fixed key'")
    api.post("erase", text="vitamin", confirm=True)
    here = Chat(api, "here")
    for phrase in ("quillwort 77", "C#"):
        here.erase(phrase)

    for chat in (told, asks, here):
        assert "quill" not in chat.text()
        assert "c#" not in chat.text().replace("\\", "")
    assert told.said()[:2] == [long.replace("quillwort_77", "[erased]"), "So it is [erased]."]
    assert told.said()[4] == "i write [erased] and take vitamin C"
    assert here.said()[:3] == ["/erase [erased]", "[erased]", "/erase confirm"]
    assert here.said()[3] == here.messages[3]["content"]
    assert asks.left()["chat"]["messages"][2]["output"][0] == call | {"arguments": "{}"}

    asks.add("user", "quillwort 77 is a plant", at=time.time() + 5)
    assert asks.said()[-1] == "quillwort 77 is a plant"
    here.say("/allow quillwort 77")
    assert told.said()[0] == long


def test_a_memory_goes_with_its_sources_and_the_rest_of_each_line_stays(api):
    told = Chat(api, "told", title="/remember im diabetic")
    told.say("/remember im diabetic")
    told.say("remember that i keep bees")
    asks = Chat(api, "asks")
    asks.say(
        "am i diabetic", "You are diabetic [1]. Figs are ripe.", "Diabetic, it says. Be brief."
    )
    asks.say("/memories")
    here = Chat(api, "here")
    here.erase("memory diabetic")

    assert "diabetic" not in told.text() + here.text()
    left = asks.left()["chat"]["messages"]
    assert "diabetic" not in str(left[1:]).lower()
    assert left[0]["content"] == "am i diabetic"
    assert "Figs are ripe." in left[1]["content"]
    assert "Be brief." in str(left[1]["output"])
    assert "i keep bees" in left[3]["content"]
    assert told.said()[2] == "remember that i keep bees"


def test_a_chat_is_blanked_with_its_forks_copies_and_what_quoted_it(api):
    secret = Chat(api, "secret", title="Rehab")
    secret.say("my sister ines is in rehab in porto")
    secret.say("remember that her clinic is called solmar")
    fork = Chat(api, "fork", forked_from="secret")
    fork.messages = list(secret.messages)
    fork.say("i grow figs")
    asks, private = Chat(api, "asks"), Chat(api, "private")
    private.say("/private")
    for chat in (asks, private):
        chat.say("wheres my sister ines", "Ines is in rehab in Porto [1]. Figs are ripe.")
        chat.say("/why")
        chat.say("/memories")
        assert "rehab" in chat.text()
    other = Chat(api, "never used oogway")
    other.add("user", "my sister ines is in rehab in porto")
    secret.erase("this chat")
    secret.say("but this is new")

    for chat in (secret, fork, asks, private):
        assert "rehab" not in chat.text()
        assert "solmar" not in chat.text()
    assert secret.said()[-2:] == ["but this is new", "Noted."]
    assert fork.said() == [*["[erased]"] * 4, "i grow figs", "Noted."]
    assert asks.said()[:2] == ["wheres my sister ines", "[erased] Figs are ripe."]

    asks.erase("everything")
    assert "figs" not in fork.text() + private.text() + asks.text()
    assert other.said() == ["my sister ines is in rehab in porto"]
    assert api.get("erasures", owner="bo")["ids"] == []
