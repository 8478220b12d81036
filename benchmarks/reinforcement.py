"""Replays a history of use, and compares the ranking with its thumbs and without them.

Every second question is asked in a chat. The simulated model cites the note that ranked first, and
the simulated owner gives a thumb up if that is evidence, or else a thumb down and asks once more.
One thumb in ten is the wrong one. Taking every thumb back leaves the same store to compare with.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

import conversations
import harness
from conversations import Conversation, Question
from harness import Client

_SLIPS, _TRIES, _FIRST = 0.1, 2, 10
# So that a question does not come back in the very same words.
_AGAIN = "I keep forgetting this. "

# For each group of questions: was the first result evidence, and how much was in the first ten.
Results = dict[str, list[tuple[bool, float]]]


def ranking(client: Client, talk: Conversation, text: str) -> list[str]:
    """The replay's own chats are left out: they hold the question, and nothing to answer it."""
    asked = {"query": text, "limit": 3 * _FIRST, "now": talk.now.isoformat()}
    found = client.post("search", talk.name, **asked)["items"]
    return [item["id"] for item in found if item["id"] not in ("q", "a")][:_FIRST]


def use(
    client: Client, talk: Conversation, question: Question, dice: random.Random
) -> Iterator[tuple[str, str]]:
    """Each chat, with the turn that was cited in it."""
    now, messages = talk.now.isoformat(), [{"role": "user", "content": question.text}]
    for _ in range(_TRIES):
        ranked, chat_id = ranking(client, talk, question.text), f"use {dice.random()}"
        ids = {"chat_id": chat_id, "user_message_id": "q"}
        body = {"messages": messages, "now": now} | harness.ANSWERER
        sources = client.post("context", talk.name, **ids, **body)["sources"]
        markers = {source["id"]: source["marker"] for source in sources}
        if not (best := next((id for id in ranked if id in markers), None)):
            return
        client.post("exchanges", talk.name, answer_id="a", text=f"Here [{markers[best]}].", **ids)
        pleased = (best in question.evidence) != (dice.random() < _SLIPS)
        thumb = "up" if pleased else "down"
        client.post("outcomes", talk.name, chat_id=chat_id, answer_id="a", thumb=thumb, at=now)
        yield chat_id, best
        if pleased:
            return


def measure(client: Client, talk: Conversation, cited: set[str], results: Results) -> None:
    for number, question in enumerate(talk.questions):
        if number % 2 == 0:
            group, text = "asked again", _AGAIN + question.text
        else:
            used = "some" if question.evidence & cited else "none"
            group, text = f"new, {used} of its evidence ever cited", question.text
        hits = [id in question.evidence for id in ranking(client, talk, text)]
        results[group].append((any(hits[:1]), sum(hits) / len(question.evidence)))


def main() -> None:
    given = conversations.arguments(__doc__).parse_args()
    talks, dice = conversations.read(given.data), random.Random(0)
    with_thumbs: Results = defaultdict(list)
    without: Results = defaultdict(list)
    with harness.service() as (client, _):
        conversations.load(client, talks, buried=False)
        for talk in talks:
            used = dict(pair for q in talk.questions[::2] for pair in use(client, talk, q, dice))
            client.wait_for_vectors()
            measure(client, talk, set(used.values()), with_thumbs)
            for chat_id in used:
                client.post("outcomes", talk.name, chat_id=chat_id, answer_id="a", thumb=None)
            measure(client, talk, set(used.values()), without)
    for group, rows in sorted(without.items()):
        first, recall = (
            " to ".join(
                f"{100 * fmean(row[n] for row in of[group]):.1f}" for of in (without, with_thumbs)
            )
            for n in (0, 1)
        )
        print(f"{group} ({len(rows)}): evidence first {first}, recall@10 {recall}")


if __name__ == "__main__":
    main()
