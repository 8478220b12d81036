"""What /v1/context supplies in a window of 4,096 tokens, and when it is rightly silent."""

import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

import conversations
import harness
from conversations import Conversation
from harness import Client

# Each generic message is put to every so many of the stores.
_STRIDE = 5


class Shares:
    def __init__(self) -> None:
        self._yes: Counter[str] = Counter()
        self._all: Counter[str] = Counter()

    def add(self, label: str, outcome: object) -> None:
        self._yes[label] += bool(outcome)
        self._all[label] += 1

    def of(self, label: str) -> float:
        return self._yes[label] / self._all[label]

    def show(self) -> None:
        for label, count in sorted(self._all.items()):
            print(f"{label}: {self._yes[label]} of {count} ({self.of(label):.1%})")


def cases(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def in_a_small_store(client: Client, shares: Shares) -> None:
    known = cases("gate_cases")
    for number, (said, _) in enumerate(known["answerable"]):
        client.archive("small", str(number), [{"id": "1", "role": "user", "text": said}])
    client.wait_for_vectors()
    for said, question in known["answerable"]:
        given = [source["text"] for source in client.context("small", question)["sources"]]
        shares.add("30 statements: questions that got theirs", said in given)
        shares.add("30 statements: questions that got another as well", set(given) - {said})
    for kind in ("generic", "untold"):
        for question in known[kind]:
            given = client.context("small", question)["sources"]
            shares.add(f"30 statements: {kind} questions given nothing", not given)


def answerable(client: Client, owner: str, talk: Conversation, shares: Shares) -> None:
    """The gate can keep only the evidence that the ranking found, and that there is room for."""
    now = talk.now.isoformat()
    for question in talk.questions:
        given = [
            source["id"] for source in client.context(owner, question.text, now=now)["sources"]
        ]
        found = client.post("search", owner, query=question.text, now=now)["items"]
        for name in ("all", talk.data_set):
            shares.add(f"answerable, {name}: given something", given)
            shares.add(f"answerable, {name}: given evidence", question.evidence.intersection(given))
            if question.evidence.intersection(item["id"] for item in found):
                label = f"answerable, {name}: with evidence in the first ten, given evidence"
                shares.add(label, question.evidence.intersection(given))
        if question.stale:
            is_alone = question.stale.intersection(given) and question.current.isdisjoint(given)
            shares.add("updates: the old value given without the new", is_alone)
            shares.add("updates: the new value given", question.current.intersection(given))


def generic(client: Client, owners: list[str], name: str, shares: Shares) -> None:
    for kind, messages in cases(f"silence_{name}").items():
        for number, message in enumerate(messages):
            for owner in owners[number % _STRIDE :: _STRIDE] or owners[:1]:
                is_silent = not client.context(owner, message)["sources"]
                for label in ("all", kind):
                    shares.add(f"{name} messages given nothing, {label}", is_silent)


def main() -> None:
    parser = conversations.arguments(__doc__, data_is_optional=True)
    parser.add_argument("--tuning", action="store_true", help="leave the held-out messages alone")
    given, shares = parser.parse_args(), Shares()
    talks = conversations.read(given.data) if given.data else []
    with harness.service(given.home) as (client, _):
        in_a_small_store(client, shares)
        owners = conversations.load(client, talks, buried=given.buried)
        for owner, talk in zip(owners, talks, strict=True):
            answerable(client, owner, talk, shares)
        name = "tuning" if given.tuning else "held_out"
        generic(client, list(dict.fromkeys(owners)) or ["small"], name, shares)
    shares.show()


if __name__ == "__main__":
    main()
