"""Chats that write without end, and send again what was not acknowledged, as the plugin does."""

import random
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count, product
from typing import Any

import httpx

OWNERS = [f"owner-{number}" for number in range(4)]
_REVIEWING = 0.2
_THINGS = ("kiln", "canoe", "beehive", "lathe", "greenhouse", "telescope", "loom", "tandem")
_LONGEST_PAUSE = 10


class Chats:
    def __init__(self, urls: list[str], token: str) -> None:
        # What was acknowledged: the text of each turn by owner, chat and id, and each memory.
        self.turns: dict[tuple[str, str, str], str] = {}
        self.memories: list[tuple[str, str]] = []
        self._urls, self._token = urls, token
        self._endings: list[str] = []
        self._stopping, self._giving_up = threading.Event(), threading.Event()

    @property
    def endings(self) -> Counter[str]:
        """How the requests ended."""
        return Counter(self._endings.copy())

    @contextmanager
    def writing(self, number: int, seed: int) -> Iterator[None]:
        """On leaving, each finishes the exchange that it has begun."""
        threads = [
            threading.Thread(target=self._chat, args=(n, random.Random(f"{seed} {n}")), daemon=True)
            for n in range(number)
        ]
        for thread in threads:
            thread.start()
        try:
            yield
            self._stopping.set()
            for thread in threads:
                thread.join()
        finally:
            self._giving_up.set()

    def _chat(self, number: int, chance: random.Random) -> None:
        owner, chat_id = OWNERS[number % len(OWNERS)], f"chat-{number}"
        headers = {"Authorization": f"Bearer {self._token}"}
        with httpx.Client(headers=headers, timeout=60, trust_env=False) as http:

            def send(route: str, **body: object) -> Any:
                return self._insist(http, route, {"owner": owner, "chat_id": chat_id} | body)

            for n in count():
                if self._stopping.wait(chance.uniform(0, _LONGEST_PAUSE)):
                    return
                fact = (
                    f"{chance.choice(_THINGS)} {number}x{n} weighs {chance.randrange(900)} kilos."
                )
                asked, answer = f"u{n}", f"a{n}"
                texts = {asked: f"My {fact}", answer: f"Noted, in answer {number}x{n}."}
                if (way := chance.random()) < 0.3:
                    roles = zip(("user", "assistant"), texts.items(), strict=True)
                    send("turns", turns=[{"id": i, "role": r, "text": t} for r, (i, t) in roles])
                elif way < 0.4:
                    texts = {asked: f"Remember that my {fact}"}
                    send("context", user_message_id=asked, messages=_said(texts[asked]))
                    self.memories.append((owner, f"my {fact}"))
                else:
                    made = send("context", user_message_id=asked, messages=_said(texts[asked]))
                    ids = {"user_message_id": asked, "answer_id": answer}
                    send("exchanges", **ids, text=texts[answer], trail_id=made["trail_id"])
                self.turns |= {(owner, chat_id, id): text for id, text in texts.items()}
                if chance.random() < _REVIEWING:
                    self.review(owner)

    def review(self, *owners: str) -> None:
        """As `/review` does. Otherwise nothing is distilled until all have left."""
        headers = {"Authorization": f"Bearer {self._token}"}
        with httpx.Client(headers=headers, timeout=60, trust_env=False) as http:
            for url, owner in product(self._urls, owners):
                with suppress(httpx.TransportError):
                    http.get(f"{url}/v1/proposals", params={"owner": owner, "offer": True})

    def _insist(self, http: httpx.Client, route: str, body: dict[str, object]) -> Any:
        while True:
            try:
                response = http.post(f"{random.choice(self._urls)}/v1/{route}", json=body)
            except httpx.ConnectError:
                self._endings.append("no service")
            except httpx.TransportError:
                self._endings.append("cut off")
            else:
                self._endings.append(_ending(response))
                if response.is_success:
                    return response.json()
            if self._giving_up.wait(random.uniform(0.2, 1)):
                raise SystemExit


def _said(text: str) -> list[dict[str, str]]:
    return [{"role": "user", "content": text}]


def _ending(response: httpx.Response) -> str:
    if response.is_success:
        return "acknowledged"
    if response.status_code == 503:
        return "disk full" if "disk is full" in response.text else "unavailable"
    return f"unforeseen: {response.status_code} {response.text}"
