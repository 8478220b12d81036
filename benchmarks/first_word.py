"""The time to the first word of a later turn, after pauses, with and without Oogway.

It uses the Ollama, the chat model and the embedder in your settings, and takes about half an hour,
most of it in pauses. Let nothing else use that Ollama meanwhile.
"""

import argparse
import json
import statistics
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import httpx

import harness
from harness import Client
from oogway.chat.activity import AWAY_SECONDS
from oogway.launch import stack
from oogway.launch.plugin import NUM_CTX
from oogway.launch.processes import LOOPBACK, listen
from oogway.service.app import serving
from oogway.store import owners

_BEDS = ("leeks", "onions", "beans", "kale", "carrots", "peas", "garlic", "beets", "chard", "corn")
_ADVICE = (
    "Dig the bed for {0} over in autumn, and work in a barrow of compost. In spring rake it level, "
    "wait until the soil no longer sticks to your boots, and sow the {0} thinly in rows. Water in "
    "the evening when the top inch is dry. Hoe between the rows each week while the weeds are "
    "small, and net the bed if pigeons find it. Note the day on which you sowed, so that next year "
    "you can compare, and move the {0} to another bed then."
)
_EARLIER = [
    {"role": role, "content": text.format(crop)}
    for crop in _BEDS
    for role, text in (("user", "ok and how do i grow {0}"), ("assistant", _ADVICE))
]
# It tells something, so that there is work for distilling.
_TOLD = "I keep two hives of bees behind the shed. Which of those crops should go nearest to them?"
_TIMED = "and which should go furthest away"
_OPTIONS = {"num_ctx": NUM_CTX, "temperature": 0, "num_predict": 24}
_LONG_ANSWER_SECONDS = 120


@dataclass(frozen=True)
class Chat:
    """The same chat each time, of an owner who is new, so that the notes are the same too."""

    ollama: httpx.Client
    model: str
    oogway: Client | None

    def later_turn(self, pause: float, answer_seconds: float = 0) -> float:
        owner = str(uuid.uuid4())
        messages = [*_EARLIER, {"role": "user", "content": _TOLD}]
        _, answer = self._turn(owner, messages, answer_seconds)
        time.sleep(pause)
        messages += [{"role": "assistant", "content": answer}, {"role": "user", "content": _TIMED}]
        return self._turn(owner, messages, 0)[0]

    def _turn(self, owner: str, messages: list[Any], least_seconds: float) -> tuple[float, str]:
        started = time.monotonic()
        ids = {"chat_id": "chat", "user_message_id": str(len(messages))}
        if self.oogway:
            about = {"model": self.model, "num_ctx": NUM_CTX, "options": _OPTIONS}
            made = self.oogway.post("context", owner, messages=messages, **ids, **about)
            messages = made["messages"]
        words = self._words(messages)
        first = next(words)
        waited, answer = time.monotonic() - started, first + "".join(words)
        # Like a thinking model's reasoning, this keeps the model busy and stays out of the chat.
        while time.monotonic() - started < least_seconds:
            list(self._words(messages))
        if self.oogway:
            self.oogway.post("exchanges", owner, answer_id=str(uuid.uuid4()), text=answer, **ids)
        return waited, answer

    def _words(self, messages: list[Any]) -> Iterator[str]:
        request = {"model": self.model, "messages": messages, "options": _OPTIONS}
        with self.ollama.stream("POST", "/api/chat", json=request) as response:
            for line in response.raise_for_status().iter_lines():
                yield json.loads(line)["message"]["content"]


@contextmanager
def chat(*, oogway: bool, distils: bool) -> Iterator[Chat]:
    with harness.home_or_scratch(None) as home:
        settings = harness.settings_for(home)
        settings = settings.model_copy(update={"distil_model": None if distils else "none"})
        token = owners.new_token()
        with (
            stack.runtime(settings) as runtime,
            listen(LOOPBACK, 0) as socket,
            serving(runtime, token, socket),
            httpx.Client(base_url=runtime.ollama.url, timeout=1800, trust_env=False) as ollama,
        ):
            client = Client(f"http://{LOOPBACK}:{socket.getsockname()[1]}", token)
            yield Chat(ollama, runtime.chat_model, client if oogway else None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3, help="of the pauses under a minute")
    repeats = parser.parse_args().repeats

    def measure(label: str, one: Chat, pause: float, answer: float = 0, base: float = 0) -> float:
        times = [
            one.later_turn(pause, answer) for _ in range(1 if pause + answer > 60 else repeats)
        ]
        usual = statistics.median(times)
        each = ", ".join(f"{seconds:.1f}" for seconds in times)
        print(f"{label}: {usual:.1f} s ({each}), {usual / (base or usual):.2f} times", flush=True)
        return usual

    with chat(oogway=True, distils=False) as one:
        print(f"model: {one.model}")
        one.later_turn(0)
        base = measure("distilling off, at once", one, 0)
    with chat(oogway=True, distils=True) as one:
        for pause in (0, 30, 300):
            measure(f"Oogway, after {pause} s", one, pause, base=base)
        measure("Oogway, after a long answer", one, 0, _LONG_ANSWER_SECONDS, base)
    with chat(oogway=True, distils=True) as one:
        measure("Oogway, after he has left", one, AWAY_SECONDS + 300, base=base)
        print(f"messages left to distil after that: {_unread(one)}")
    with chat(oogway=False, distils=False) as one:
        # Until it is unloaded, the model keeps the longer stay that Oogway asked for.
        one.ollama.post("/api/generate", json={"model": one.model, "keep_alive": 0})
        for pause in (0, 30, 300):
            measure(f"without Oogway, after {pause} s", one, pause, base=base)


def _unread(one: Chat) -> int:
    return int(one.oogway.http.get("/v1/status").json()["pending"]["distil"]) if one.oogway else 0


if __name__ == "__main__":
    main()
