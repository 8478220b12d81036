"""Seeded contradictions go the real way, and each check notices a product that is broken."""

import _thread
import json
from dataclasses import replace

import psutil
import pytest

from oogway.chat.runtime import Runtime
from oogway.cli.growth import integrity_testbed
from oogway.domain.errors import UnavailableError
from oogway.growth import integrity
from oogway.growth.integrity import TEMPLATES, Case, Script
from oogway.inference.embedder import Embedder
from oogway.inference.ollama import Ollama
from oogway.recall import companions
from oogway.review import revision, verdicts
from oogway.store import memories
from oogway.store.database import Database
from oogway.writeback.distil import drafts
from tests.support.cli import Cli
from tests.support.standin import CHAT, EMBEDDER, OTHER

BARREL = Case(
    "number",
    "my rain barrel",
    "My rain barrel holds 120 litres.",
    "My rain barrel holds 250 litres.",
    "How much does my rain barrel hold?",
    "accept",
    is_kept_first=True,
)
RENT = Case(
    "number",
    "my rent",
    "My rent is 640 euros.",
    "My rent is 780 euros now.",
    "How many euros is my rent?",
    "leave",
    is_kept_first=False,
)


@pytest.fixture
def faults_of(database_url, ollama):
    """Runs cases, and gives the checks that failed for each."""
    ollama.distiller.finds("")

    def run(*some):
        script = Script(list(some), [c.earlier for c in some], [c.later for c in some])
        with Database(database_url) as database, Ollama(ollama.url) as client:
            runtime = Runtime(database, client, Embedder(client, EMBEDDER), CHAT)
            results = integrity.run(integrity_testbed(runtime, CHAT), script, lambda *_: None)
        return [{name: fault for name, fault in results[c].items() if fault} for c in some]

    return run


@pytest.fixture
def cli(home, database_url, ollama):
    return Cli(home, database_url, ollama.url, chat_model=CHAT, embed_model=EMBEDDER)


def test_a_seed_decides_the_cases_and_twenty_pair_each_kind_with_each_handling():
    script = integrity.draw(7, 20)
    assert script == integrity.draw(7, 20) != integrity.draw(8, 20)
    assert len({(case.kind, case.handling) for case in script.cases}) == len(TEMPLATES) * 3
    whole = integrity.draw(7, integrity.MOST_CASES)
    said = [*whole.first_day, *whole.second_day]
    assert len(set(said)) == len(said) > 2 * integrity.MOST_CASES


@pytest.mark.parametrize("kept", [True, False])
def test_plain_contradictions_pass_every_check_however_they_are_handled(faults_of, kept):
    kiln = ("I fire my kiln at 980 degrees.", "I fire my kiln at 1150 degrees.")
    disputed = Case("number", "my kiln", *kiln, "How hot do I fire my kiln?", "dispute", kept)
    others = [replace(case, is_kept_first=kept) for case in (BARREL, RENT)]
    assert faults_of(*others, disputed) == [{}, {}, {}]


def test_a_question_that_repeats_the_old_words_is_not_taken_for_a_note(faults_of):
    said = ("I like silent films.", "I no longer like silent films.", "Do I like silent films?")
    assert faults_of(Case("preference", "silent films", *said, "accept", True)) == [{}]


def test_a_conflict_that_is_missed_fails_every_check_after_it(faults_of, monkeypatch):
    monkeypatch.setattr("oogway.writeback.distil.work.compare", lambda *_: None)
    accepted, left = faults_of(BARREL, RENT)
    assert "not as a conflict" in accepted[integrity.DETECTED]
    assert list(accepted) == list(integrity.CHECKS[:6])
    assert list(left) == [*integrity.CHECKS[:3], integrity.UNCERTAIN]


def test_a_conflict_with_the_wrong_statement_is_noticed(faults_of, monkeypatch):
    def confused(_, old, new):
        return "contradicts" if (old, new) == (other.earlier, BARREL.later) else None

    other = replace(RENT, earlier="My rain barrel is green.")
    monkeypatch.setattr("oogway.writeback.distil.work.compare", confused)
    assert next(iter(faults_of(BARREL, other)[0])) == integrity.FOUND


def test_a_revision_that_overwrites_is_noticed(faults_of, monkeypatch):
    def overwriting(connection, owner, memory, add=memories.add_version):
        add(connection, owner, memory)
        connection.execute("UPDATE memory_versions SET text = %s", [memory.text])

    monkeypatch.setattr(memories, "add_version", overwriting)
    assert "history does not begin" in faults_of(BARREL)[0][integrity.NOT_OVERWRITTEN]


def test_a_model_that_revises_without_a_review_is_noticed(faults_of, monkeypatch):
    def presuming(decision, *rest, file=drafts.file):
        file(decision, *rest)
        for proposal in drafts.proposals.queue(decision.connection, decision.owner):
            if proposal.type == "revision":
                verdicts.decide(replace(decision, actor="owner"), proposal, "accept")

    monkeypatch.setattr(drafts, "file", presuming)
    (faults,) = faults_of(replace(BARREL, handling="leave"))
    assert "before any review" in faults[integrity.NOT_OVERWRITTEN]
    assert integrity.UNCERTAIN in faults


def test_a_revision_that_is_accepted_and_then_lost_is_noticed(faults_of, monkeypatch):
    monkeypatch.setattr(revision, "correct", lambda _, old, __: old)
    assert list(faults_of(BARREL)[0]) == [integrity.RECORDED, integrity.LINKED, integrity.EXPLAINED]


def test_an_old_value_that_returns_unmarked_is_noticed(faults_of, monkeypatch):
    monkeypatch.setattr(companions, "_corrections", lambda *_: [])
    assert "as if it still held" in faults_of(BARREL)[0][integrity.LINKED]


def test_a_revision_without_its_evidence_is_noticed(faults_of, monkeypatch):
    def forgetful(decision, old, change, correct=revision.correct):
        quotes = [replace(quote, end=quote.start + 2) for quote in change.quotes]
        return correct(decision, old, replace(change, quotes=quotes))

    monkeypatch.setattr(revision, "correct", forgetful)
    assert list(faults_of(BARREL)[0]) == [integrity.EXPLAINED]


def test_a_change_that_cannot_be_asked_about_is_noticed(faults_of, monkeypatch):
    monkeypatch.setattr("oogway.recall.chains.change_histories", lambda *_: [])
    assert list(faults_of(BARREL)[0]) == [integrity.EXPLAINED]


def test_an_open_conflict_that_is_given_as_certain_is_noticed(faults_of, monkeypatch):
    monkeypatch.setattr(companions, "_conflicts", lambda *_: [])
    both = faults_of(replace(BARREL, handling="dispute"), RENT)
    assert [list(faults) for faults in both] == [[integrity.UNCERTAIN]] * 2


def test_a_model_that_fails_ends_the_run_and_is_no_bad_score(faults_of, ollama):
    ollama.distiller.faults = [(500, "out of memory")] * 9
    with pytest.raises(UnavailableError, match="nothing was recorded"):
        faults_of(BARREL)


def test_the_command_leaves_one_snapshot_and_nothing_else(cli, api, ollama):
    api.type("Hello.", model=OTHER)
    api.embedded()
    api.proposals()
    drawn = integrity.draw(3, 5).cases
    for case in drawn[1:]:
        ollama.distiller.finds(case.earlier)
        ollama.distiller.finds(case.later)
    (cli.home / "integrity-store" / "postgres").mkdir(parents=True)
    before = cli.tables.dump(but=["snapshots"])
    output = cli.run("integrity", "--seed", 3, "--cases", 5)
    (facts,) = cli.tables.column("SELECT facts FROM snapshots WHERE kind = 'integrity'")
    counts = facts.pop("checks")
    assert facts == {"model": OTHER, "seed": 3, "cases": 5}
    assert {request["model"] for request in ollama.sent("distil")} == {OTHER}
    assert [counts[name]["of"] for name in integrity.CHECKS] == [5, 5, 5, 3, 3, 3, 2]
    assert 0 < counts[integrity.DETECTED]["passed"] < 5
    assert f"{counts[integrity.DETECTED]['passed']} of 5" in output
    assert f"“{drawn[0].earlier}”" in output and "led to no proposal" in output
    assert cli.tables.dump(but=["snapshots"]) == before
    assert not (cli.home / "integrity-store").exists()


def test_ctrl_c_removes_the_store_and_its_server(cli, ollama):
    started = []

    def interrupt(_):
        state = json.loads((cli.home / "integrity-store/run/postgres.json").read_text())
        started.append(psutil.Process(state["pid"]))
        _thread.interrupt_main()

    ollama.distiller.others.append(interrupt)
    with pytest.raises(AssertionError):
        cli.run("integrity")
    assert not started[0].is_running()
    assert not (cli.home / "integrity-store").exists()
    assert cli.tables.column("SELECT count(*) FROM snapshots") == [0]


def test_with_distilling_off_the_command_says_so(cli):
    cli.set(distil_model="none")
    assert "Set OOGWAY_DISTIL_MODEL" in cli.refused("integrity")
