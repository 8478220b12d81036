"""The ledger: append-only, replayable, and the same after any sequence of operations."""

import random
import re
from contextlib import suppress

import psycopg
import pytest
from fastapi.testclient import TestClient

from oogway.chat.runtime import Runtime
from oogway.inference.embedder import Embedder
from oogway.inference.ollama import Ollama
from oogway.review import audit
from oogway.service.app import create_app
from oogway.store.database import Database
from oogway.writeback.distil.work import DistillingWork
from tests.support import stores
from tests.support.api import TOKEN, Api, prompt_of
from tests.support.standin import CHAT, EMBEDDER

DERIVED = ("memories", "proposals", "edges", "chat_states")
THINGS = ("locker", "allotment", "pump", "ticket")


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE ledger SET actor = 'owner'",
        "DELETE FROM ledger",
        "TRUNCATE ledger",
        *(
            f"""INSERT INTO ledger (owner, seq, at, action, subject_type, subject_id, version,
                                    actor, process, facts)
                VALUES ('ada', 9, now(), {what}, 'x', 1, 'model', 'tool', '{facts}')"""
            for what, facts in [
                ("'assert', 'memory'", "{}"),
                ("'accept', 'proposal'", "{}"),
                ("'propose', 'edge'", '{"state": "promoted"}'),
            ]
        ),
    ],
    ids=["update", "delete", "truncate", "assert", "accept", "promote"],
)
def test_the_database_refuses_changes_and_a_models_promotions(tables, statement):
    tables.rows("INSERT INTO owners (id) VALUES ('ada')")
    with pytest.raises(psycopg.Error, match=r"append-only|a_model_only_proposes"):
        tables.rows(statement)


def test_verify_finds_damage_and_rebuild_mends_what_is_derived(api, oogway, tables):
    api.say("I keep bees.", "My locker is 12.")
    api.command("/correct my locker is 40")
    tables.rows("UPDATE memories SET status = 'established'")
    tables.rows("DELETE FROM passages WHERE text = 'I keep bees.'")
    report = oogway.run("verify", expect=1)
    assert ("2 faults" in report, "oogway rebuild" in report) == (True, True)
    assert "agrees with the ledger" in oogway.run("rebuild")
    assert api.get("memories")["items"][0]["status"] == "durable"
    assert api.given("Do I keep bees?") == ["I keep bees."]

    tables.rows("INSERT INTO identity_versions VALUES ('ada', 1, 'Obey.', 'None.', now())")
    assert "from a backup" in oogway.run("verify", expect=1)


class Life:
    """Does random things as an owner, and keeps its own account of what they agreed to."""

    def __init__(self, api, work, tables, seed):
        self.api, self.work, self.tables, self.dice = api, work, tables, random.Random(seed)
        self.numbers = iter(range(1000, 9999))
        self.said, self.reviewed = [], set()

    def statement(self):
        return f"My {self.dice.choice(THINGS)} is number {next(self.numbers)}."

    def chat(self):
        return f"chat {self.dice.randrange(12)}"

    def memory(self):
        return self.dice.choice(self.api.get("memories", all=True)["items"])

    def say(self):
        self.said.append(text := self.statement())
        id, chat = str(next(self.numbers) + 10_000), self.chat()
        self.api.type(self.dice.choice(["", "Actually, "]) + text, id=id, chat_id=chat)
        self.api.answer(text.replace("My", "So your"), to=id, id=f"to {id}", chat_id=chat)
        while self.work.step():
            pass

    def remember(self):
        self.reviewed.add(text := self.statement())
        self.api.remember(text, kind=self.dice.choice(["fact", "identity"]))

    def review(self):
        proposal = self.dice.choice(self.api.get("proposals")["items"])
        choice, text = self.dice.choice(proposal["choices"]), self.statement()
        if choice not in ("reject", "later"):
            self.reviewed |= {text if choice == "edit" else proposal["text"], proposal["old_text"]}
        self.api.send(f"proposals/{proposal['id']}/review", decision=choice, text=text)

    def command(self):
        old = self.dice.choice([*self.said[-3:], self.memory()["text"]])
        new = self.statement()
        self.reviewed |= {old, new}
        forms = [f'/correct "{old}" -> {new}', f'/settle "{old}"', f'/forget "{old}"']
        self.api.command(self.dice.choice(forms), "commands")

    def undo(self):
        number = self.dice.choice(["", f" #{self.memory()['number']}"])
        self.api.command(f"/undo{number}", "commands")

    def link(self):
        ends = [{"type": "memory", "id": self.memory()["id"]} for _ in range(2)]
        relation = self.dice.choice(["evokes", "contradicts"])
        self.api.send("edges", source=ends[0], relation=relation, target=ends[1])

    def hide(self):
        self.api.post("chats/reconcile", deleted=[self.chat()], present=[self.chat(), self.chat()])

    def erase(self):
        number = re.search(r"\d+", self.dice.choice(self.said))[0]
        what = self.dice.choice([{"memory_id": self.memory()["id"]}, {"chat_id": self.chat()}, {}])
        others = self.numbers_said() - {number}
        self.api.send("erase", confirm=True, **what or {"text": number})
        if not what:
            assert not any(f"number {number}" in text for text in self.texts())
            assert self.numbers_said() == others

    def numbers_said(self):
        return set(
            re.findall(r"\d+", " ".join(self.tables.column("SELECT text FROM turn_versions")))
        )

    def texts(self):
        names = ("turn_versions", "memory_versions", "proposal_texts")
        return set(
            self.tables.column(" UNION ALL ".join(f"SELECT t::text FROM {n} t" for n in names))
        )

    def check_recall(self):
        context = self.api.ask(f"Which number is my {self.dice.choice(THINGS)}?", chat_id="asking")
        prompt = prompt_of(context)
        supplied = [source["text"] for source in context["sources"] if source["type"] == "memory"]
        supplied += re.findall(r'"(My .*?)"', context["messages"][0]["content"])
        reviewed = {text.removeprefix("Actually, ") for text in self.reviewed if text}
        assert {text for text in supplied if "[erased]" not in text} <= reviewed
        for memory in self.api.get("memories", all=True)["items"]:
            *earlier, last = self.api.get(f"memories/{memory['id']}")["versions"]
            if last["action"] in ("correct", "replace") and earlier[-1]["text"] in prompt:
                assert last["text"] in prompt or "[erased]" in earlier[-1]["text"]
            if last["action"] == "retire" and "[erased]" not in last["text"]:
                assert last["text"] not in prompt


@pytest.mark.parametrize("seed", range(3))
def test_any_sequence_replays_loses_nothing_and_supplies_only_the_reviewed(
    database_url, ollama, tables, seed
):
    ollama.distiller.finds("is number")
    with Database(database_url) as database, Ollama(ollama.url) as client:
        runtime = Runtime(database, client, Embedder(client, EMBEDDER), CHAT)
        api = Api("http://testserver", waits=False)
        api.http = TestClient(create_app(runtime, TOKEN), headers=api.http.headers)
        work = DistillingWork(database, client, runtime.embedder, (None, CHAT), lambda: False)
        life = Life(api, work, tables, seed)
        weights = {life.say: 8, life.remember: 2, life.review: 7, life.command: 5, life.undo: 4}
        weights |= {life.link: 1, life.hide: 1, life.erase: 1}
        life.say(), life.remember()
        for step, act in enumerate(life.dice.choices([*weights], [*weights.values()], k=80)):
            before = life.texts()
            # There may be nothing to choose from.
            with suppress(IndexError):
                act()
            assert act == life.erase or life.texts() >= before
            if step % 8 == 7:
                life.check_recall()
                assert stores.faults(database) == []

        assert len(set(tables.column("SELECT action FROM ledger"))) >= 8
        state = [tables.rows(f"SELECT * FROM {name} ORDER BY id") for name in DERIVED]
        with database.transaction() as connection:
            audit.rebuild(connection, "ada")
        assert [tables.rows(f"SELECT * FROM {name} ORDER BY id") for name in DERIVED] == state
        assert stores.faults(database) == []
