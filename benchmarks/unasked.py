"""What reaches the prompt for messages that need something he said, and do not name it.

It runs the invented lives in lives/, and with a folder also the lives of a public data set.
"""

import argparse
import re
import time
import tomllib
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from statistics import fmean
from typing import Any

import conversations
import harness
from conversations import Conversation, Question
from gate import Shares, cases
from harness import Client
from oogway.chat.runtime import Runtime
from oogway.domain.errors import OogwayError
from oogway.domain.proposals import Draft
from oogway.language.claims import candidates
from oogway.launch import models, settings
from oogway.review import proposals
from oogway.review.decisions import Decision
from oogway.store import turns
from oogway.store.jobs import Job
from oogway.store.statements import WORTH_CARE
from oogway.writeback.cues import CueWork

LIVES = Path(__file__).with_name("lives")
TUNING, UNSEEN = ("one", "two", "three"), ("four", "five")
WINDOW = 8192
_ASKED_AT = "2026-07-08T10:00:00Z"


class Prompt:
    """What memory adds to the prompt for a message in a new chat."""

    def __init__(self, client: Client, owner: str, message: str, now: str | None = None) -> None:
        made = client.context(owner, message, now=now, num_ctx=WINDOW)
        self.sources = made["sources"]
        self.opening = made["messages"][0]["content"]
        self.added = "\n".join(made["injected"])
        self._plain = _plain(self.added)

    def has(self, need: str | list[str]) -> bool:
        """Whether it holds the phrase, or one of several."""
        return any(
            _plain(one) in self._plain for one in ([need] if isinstance(need, str) else need)
        )


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))


def life(name: str) -> dict[str, Any]:
    return tomllib.loads((LIVES / f"{name}.toml").read_text(encoding="utf-8"))


def live(client: Client, owner: str, chats: list[dict[str, Any]]) -> None:
    for number, chat in enumerate(chats):
        began: datetime = chat["at"]
        said = [
            {"id": f"{number}.{place}", "role": ("user", "assistant")[place % 2], "text": text}
            | {"at": (began + timedelta(minutes=place)).isoformat()}
            for place, text in enumerate(chat["turns"])
        ]
        client.archive(owner, str(number), said)


def of_a_life(client: Client, name: str, shares: Shares, sizes: list[int], show: bool) -> None:
    told = life(name)
    for later in told["later"]:
        prompt = Prompt(client, name, later["text"], _ASKED_AT)
        sizes.append(len(prompt.added))
        if not later["needs"]:
            shares.add("lives: generic messages given no note", not prompt.sources)
            continue
        missing = [need for need in later["needs"] if not prompt.has(need)]
        for label in ("all kinds", later["kind"]):
            shares.add(f"lives: has all it needs, {label}", not missing)
        if later["kind"] in ("constraint", "preference", "style"):
            for need in later["needs"]:
                shares.add("lives: constraints, tastes and wishes that arrive", need not in missing)
        if later["kind"] == "change":
            shares.add("lives: old state without the new", missing and prompt.has(later["stale"]))
        for source in prompt.sources:
            if any(_plain(phrase) in _plain(source["text"]) for phrase in told["pasted"]):
                shares.add("lives: pasted notes marked as pasted", source["flag"] == "pasted")
        if show and missing:
            print(f"{later['kind']}: {later['text']}\n    lacks {missing}")


def of_its_portrait(client: Client, name: str, shares: Shares, show: bool) -> None:
    told = life(name)
    opening = _plain(Prompt(client, name, "hello", _ASKED_AT).opening)
    for key, label in (("in_portrait", "belongs"), ("never_in_portrait", "must stay out")):
        for phrase in told[key]:
            is_in = _plain(phrase) in opening
            shares.add(f"lives: in the portrait, of what {label}", is_in)
            if show and is_in != (key == "in_portrait"):
                print(f"{label}: {phrase}")


def of_the_data(client: Client, talk: Conversation, shares: Shares, sizes: list[int]) -> None:
    said = {turn["id"]: turn["text"] for turn in talk.turns}
    notes = []
    for question in talk.questions:
        prompt = Prompt(client, talk.name, question.text, talk.now.isoformat())
        sizes.append(len(prompt.added))
        is_there = any(prompt.has(said[id]) for id in question.evidence)
        shares.add(f"data: {question.category} reaches the prompt whole", is_there)
        shares.add(
            f"data: {question.category} gets only other notes", prompt.sources and not is_there
        )
        notes.append(len(prompt.sources))
    print(f"{talk.name}: {fmean(notes):.1f} notes for a message")


def with_remarks(talk: Conversation, pairs: list[list[str]]) -> Conversation:
    """The life with the remarks in place of its preferences, and the later ones as questions."""
    planted = sorted(id for question in talk.questions for id in question.evidence)
    texts = {id: remark for id, (remark, _) in zip(planted, pairs, strict=True)}
    said = [turn | {"text": texts.get(turn["id"], turn["text"])} for turn in talk.turns]
    questions = [
        Question(later, "remark", frozenset([id]), frozenset(), frozenset())
        for id, (_, later) in zip(planted, pairs, strict=True)
    ]
    return Conversation(talk.data_set, f"{talk.name} remarks", said, questions)


def in_a_large_store(client: Client, talks: list[Conversation], name: str, shares: Shares) -> None:
    """Generic messages, to one owner who has lived 5,000 turns of the data's lives."""
    held = 0
    for talk in talks:
        if held < 5000:
            talk.archive(client, "large")
            held += len(talk.turns)
    client.wait_for_vectors()
    for kind, messages in cases(f"silence_{name}").items():
        for message in messages:
            is_silent = not Prompt(client, "large", message).sources
            for label in ("all", kind):
                shares.add(f"{held:,} turns: {name} messages given no note, {label}", is_silent)


def accept_everything(client: Client, runtime: Runtime, owner: str) -> None:
    """As if a model had proposed every statement that it is shown, and he had accepted them all."""
    with runtime.database.transaction() as connection:
        for turn in [t for t in turns.every(connection, owner) if t.role == "user"]:
            for said in (c.sentence for c in candidates(turn.text, by_assistant=False)):
                quote = turn.span(said.start, said.text)
                draft = Draft(text=said.text, said_at=turn.at, evidence=(quote,))
                with suppress(OogwayError), connection.transaction():
                    proposals.propose(Decision(connection, owner, "distil", "model"), draft)
    while waiting := client.http.get("/v1/proposals", params={"owner": owner}).json()["items"]:
        for proposal in waiting:
            client.post(f"proposals/{proposal['id']}/review", owner, decision="accept")
    client.wait_for_vectors()


def read_carefully(runtime: Runtime, owner: str) -> None:
    """With the chat model in your settings."""
    model = models.provide(settings.load(), runtime.ollama, "chat")
    work = CueWork(runtime.database, runtime.ollama, runtime.embedder, (model, model), bool)
    query = "SELECT id FROM statements WHERE owner = %s AND lasting >= %s AND cues IS NULL"
    with runtime.database.reading() as connection:
        ids = [row["id"] for row in connection.execute(query, [owner, WORTH_CARE])]
    began = time.monotonic()
    for id in ids:
        work.read(Job(0, "cue", owner, id))
    print(f"{owner}: {len(ids)} statements read carefully in {time.monotonic() - began:.0f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="the folder with the data set's lives")
    parser.add_argument("--home", type=Path, help="keep the store here, to load it only once")
    parser.add_argument("--tuning", action="store_true", help="leave the unseen lives alone")
    parser.add_argument("--accept", action="store_true", help="first accept every proposal")
    parser.add_argument("--careful", action="store_true", help="first run the careful reader")
    given, shares, sizes = parser.parse_args(), Shares(), list[int]()
    talks = conversations.read(given.data) if given.data else []
    names = TUNING if given.tuning else UNSEEN
    pairs = cases("unasked_remarks")["tuning" if given.tuning else "held_out"]
    remarks = [with_remarks(t, pairs[20 * n : 20 * n + 20]) for n, t in enumerate(talks[:3])]
    with harness.service(given.home) as (client, runtime):
        for name in names:
            live(client, name, life(name)["chat"])
        conversations.load(client, [*talks, *remarks], buried=False)
        for owner in [*names, *(talk.name for talk in talks)] if given.accept else ():
            accept_everything(client, runtime, owner)
        for name in names if given.careful else ():
            read_carefully(runtime, name)
        for name in names:
            of_a_life(client, name, shares, sizes, show=given.tuning)
            of_its_portrait(client, name, shares, show=given.tuning)
        for talk in [*talks, *remarks]:
            of_the_data(client, talk, shares, sizes)
        if talks:
            in_a_large_store(client, talks, "tuning" if given.tuning else "held_out", shares)
    shares.show()
    print(f"most characters that memory added: {max(sizes):,}")


if __name__ == "__main__":
    main()
