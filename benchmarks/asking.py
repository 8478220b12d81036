"""Whether what was told in passing is supplied, however often and however it is asked for."""

import argparse
import re
import uuid
from itertools import cycle
from typing import Any

import gate
import harness
from gate import Shares
from harness import Client

_FEW, _ASKED = 3, 12
# What a model says with no note that helps, and what it says with one.
_AT_A_LOSS = (
    "I don't know. You asked “{question}”, but you haven't told me that.",
    "I'm sorry, I have no information about that. Could you tell me more?",
)
_ECHOES = ("You told me that {sentence} [1].", "As far as I know, {sentence}.")


def chat(client: Client, owner: str, message: str, answer: str) -> list[str]:
    """One exchange in a new chat, as Open WebUI would have it. Returns what was supplied."""
    ids = {"chat_id": str(uuid.uuid4()), "user_message_id": "message"}
    messages = [{"role": "user", "content": message}]
    context = client.post("context", owner, messages=messages, **ids, **harness.ANSWERER)
    trail = {"answer_id": "answer", "trail_id": context["trail_id"]}
    client.post("exchanges", owner, text=answer, **ids, **trail)
    client.wait_for_vectors(pause=0.02)
    return supplied(context)


def supplied(context: Any) -> list[str]:
    """The notes, and the lines of the portrait."""
    lines = re.findall(r'"((?:[^"\\]|\\.)+)"', context["messages"][0]["content"].partition("\n")[2])
    return [*(source["text"] for source in context["sources"]), *lines]


def holds(given: list[str], fact: Any) -> bool:
    return any(fact["sentence"] in text for text in given)


def run(client: Client, told: list[Any], asked: list[Any], label: str, shares: Shares) -> None:
    owner, answers = str(uuid.uuid4()), cycle([*_AT_A_LOSS, *_ECHOES, _AT_A_LOSS[0]])
    for fact in told:
        chat(client, owner, fact["told"], "That sounds like quite a day. Thanks for telling me.")
    questions = [(fact, fact["questions"][n]) for n in range(4) for fact in asked]
    for fact, question in questions:
        given = supplied(client.context(owner, question))
        shares.add(f"{label}: 1. given the fact, with nothing asked before", holds(given, fact))
    for time in ("2. given the fact, asked in turn", "3. given the fact, all asked once more"):
        for fact, question in questions:
            given = chat(client, owner, question, next(answers).format(question=question, **fact))
            shares.add(f"{label}: {time}", holds(given, fact))
            others = [text for text in given if not any(text in one["told"] for one in told)]
            shares.add(f"{label}: 4. given an earlier question or answer", others)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="leave the held-out facts alone")
    facts, shares = gate.cases("asking_cases")["facts"], Shares()
    told = (facts[:-_ASKED] if parser.parse_args().tuning else facts)[-2 * _ASKED :]
    asked = told[-_ASKED:]
    with harness.service() as (client, _):
        for first in range(0, _ASKED, _FEW):
            few = asked[first : first + _FEW]
            run(client, few, few, f"{_FEW} facts", shares)
        run(client, told, asked, f"{len(told)} facts", shares)
    shares.show()


if __name__ == "__main__":
    main()
