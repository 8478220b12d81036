"""Asking the probes in four conditions, and scoring the answers."""

import json
import re
import time
from dataclasses import replace
from itertools import count

from oogway.cli import probe_runs
from oogway.domain.items import Routing
from oogway.growth import router_calibration
from oogway.growth.probes import scores
from oogway.inference.embedder import STATEMENTS
from oogway.recall import query_vectors
from oogway.review import revision
from oogway.review.decisions import Decision
from oogway.store import snapshots, turns
from tests.growth.probe_cli import OWN_TABLES, PROBES
from tests.support.standin import CLOUD, OTHER, echo_first_note


def figures(probe_cli, number, *names):
    """In the order: memory on, without and with reference; then memory off."""
    return [tuple(a[name] for name in names) for a in probe_cli.answers(f"number = {number}")]


def test_a_run_asks_in_four_conditions_and_writes_only_its_own_tables(probe_cli, ollama):
    manual = probe_cli.home / "manual.md"
    manual.write_text("A kiln is called an oven by some. How a kiln is called varies.")
    probe_cli.run("reference", "add", manual)
    probe_cli.freeze()
    before = probe_cli.tables.dump(but=OWN_TABLES)
    assert "finished, with 12 answers" in probe_cli.run("probes", "run")
    assert probe_cli.tables.dump(but=OWN_TABLES) == before

    sent = ollama.sent("/api/chat")
    kiln = [r["messages"][-1]["content"] for r in sent if "my kiln called" in str(r)]
    seen = [("Brunhilde" in prompt, "an oven" in prompt) for prompt in kiln]
    assert seen == [(True, False), (True, True), (False, False), (False, True)]
    (settings,) = {json.dumps([r["model"], r["think"], r["options"]]) for r in sent}
    assert json.loads(settings)[2].items() >= {"seed": 1, "temperature": 0, "num_ctx": 4096}.items()
    assert len({json.dumps(r["messages"]) for r in sent}) == len(sent) < 12
    # With memory off and reference on, the stand-in cites the manual.
    assert figures(probe_cli, 1, "retrieval", "provenance") == [(1, 1), (1, 1), (0, 0), (0, 0)]
    assert figures(probe_cli, 3, "retrieval", "provenance") == [(1, 1)] * 4


def test_provenance_counts_what_was_cited_and_thinking_is_dropped(probe_cli, ollama):
    probe_cli.say("wheel", "My kiln stands beside the wheel, and the kiln is called ugly by some.")
    probe_cli.freeze()
    ollama.script = lambda r: (
        ["<think>Hm"]
        if r["options"]["num_predict"] < 1000
        else ["<think>Hm [1]</think>So it is. [1][2]" if "kiln" in str(r) else "It is so. [7]"]
    )
    probe_cli.run("probes", "run")
    assert figures(probe_cli, 1, "text", "retrieval", "provenance")[0] == (
        "So it is. [1][2]",
        1,
        0.5,
    )
    assert figures(probe_cli, 2, "retrieval", "provenance")[0] == (1, 0)
    assert figures(probe_cli, 3, "provenance") == [(0,)] * 4


def test_a_memory_in_the_opening_counts_as_supplied_by_the_words_it_rests_on(probe_cli):
    with probe_cli.database.transaction() as connection:
        (turn,) = turns.of_chat(connection, "ada", "kiln")
        said = turn.span(0, "My kiln is called Brunhilde.")
        decision = Decision(connection, "ada", "cli")
        revision.remember(decision, "Brunhilde fires my pots.", kind="identity", said=said)
    probe_cli.freeze(PROBES.replace("What is my kiln called?", "Good morning!"))
    probe_cli.run("probes", "run")
    assert figures(probe_cli, 1, "retrieval", "provenance") == [(1, None)] * 2 + [(0, 0)] * 2


def test_a_run_goes_on_where_it_was_cut_off_but_not_on_another_model(probe_cli, ollama):
    probe_cli.freeze()
    asked = count()
    ollama.script = lambda r: echo_first_note(r) if next(asked) < 3 else (500, "out of memory")
    assert "HTTP 500" in probe_cli.refused("probes", "run")
    kept = probe_cli.answers()
    assert 0 < len(kept) < 12
    assert "No run is finished" in probe_cli.refused("probes", "score")

    ollama.script, digest, ollama.digest = echo_first_note, ollama.digest, "2" * 64
    assert "has been replaced" in probe_cli.refused("probes", "run")
    ollama.digest, ollama.requests = digest, []
    assert f"{len(kept)} of 12 answers are in" in probe_cli.run("probes", "run")
    assert probe_cli.answers()[: len(kept)] == kept
    assert len(probe_cli.answers()) == 12
    assert "my kiln called" not in str(ollama.sent("/api/chat"))


def test_a_run_can_start_afresh_and_needs_a_local_model_and_the_embedder(probe_cli, ollama):
    probe_cli.freeze()
    assert "no local chat model" in probe_cli.refused("probes", "run", "--model", CLOUD)
    ollama.refusal = lambda text: "broken" if "glaze" in text else None
    assert "embedder does not answer" in probe_cli.refused("probes", "run", "--model", OTHER)
    ollama.refusal, ollama.digest = lambda text: None, "2" * 64
    probe_cli.run("probes", "run", "--model", OTHER, "--fresh")
    assert probe_cli.tables.rows("SELECT model, digest FROM probe_runs") == [
        {"model": OTHER, "digest": "2" * 64}
    ]


def test_as_of_a_snapshot_later_words_are_unknown_and_teach_the_router_nothing(
    probe_cli, monkeypatch
):
    def routed(*arguments, **options):
        rehearsal = rehearse(*arguments, **options)
        return replace(rehearsal, routing=Routing("supply", 0.75, {"best": 2.0}))

    rehearse = probe_runs.rehearse
    monkeypatch.setattr(probe_runs, "rehearse", routed)
    with probe_cli.database.transaction() as connection:
        snapshots.record_baseline(connection, {}, {})
    # Imported after the snapshot, though said before it.
    probe_cli.say("clay", "I buy my clay from Oxbow Minerals.")
    probe_cli.freeze(
        f"""{PROBES}[[probe]]
        ability = "project"
        question = "Where do I buy my clay?"
        right_answer = "Oxbow."
        evidence = "Oxbow Minerals"
        [[probe]]
        ability = "order"
        question = "What is my kiln called?"
        right_answer = "Recall will supply another note than this."
        evidence = "hides fingerprints"
        """
    )
    assert re.search(r"baseline +\S+ \S+ +2 +0", probe_cli.run("probes", "snapshots"))
    assert "No snapshot is called" in probe_cli.refused("probes", "run", "--as-of", "2001-01-01")
    probe_cli.run("probes", "run", "--as-of", "baseline")
    probe_cli.run("probes", "run")
    usual = probe_cli.answers("memory AND NOT reference")
    assert [a["retrieval"] for a in usual] == [1, 1, 1, 0, 0, 1, 1, 1, 1, 0]
    held = [True, True, False, None, False, True, True, False, True, False]
    assert [a["held"] for a in usual] == held
    with probe_cli.database.transaction() as connection:
        judged = router_calibration.judged(connection, "ada")
    assert [(j.confidence, j.signals, j.held) for j in judged] == [
        (0.75, {"best": 2.0}, one) for one in held if one is not None
    ]


def test_the_owner_scores_blind_once_for_each_wording_and_can_stop(probe_cli, ollama):
    probe_cli.freeze()
    ollama.script = lambda r: [f"\x1b[2J{echo_first_note(r)[0]}"]
    probe_cli.run("probes", "run")
    assert "3 probes stay hidden" in probe_cli.run("probes", "answers")
    first = probe_cli.run("probes", "score", stdin="r\nwhat\nw\nq\n")
    assert "1 of 5" in first
    assert "3 answers left" in first
    rest = probe_cli.run("probes", "score", stdin="p\np\np\n")
    assert "1 of 3" in rest
    assert "Every answer is scored" in rest
    assert "I recall: My kiln" in first + rest
    assert not re.search(r"memory|\breference|\[\d\]|\x1b", first + rest, re.IGNORECASE)
    assert len(probe_cli.tables.rows("SELECT id FROM probe_scores WHERE model IS NULL")) == 12
    assert re.search(
        r"Memory on, reference off \(\w+\): .*\[1\]", probe_cli.run("probes", "answers")
    )

    probe_cli.run("probes", "run")
    with probe_cli.database.transaction() as connection:
        assert scores.deal(connection, "ada", None) == []
        orders = {str(scores.deal(connection, "ada", OTHER)) for _ in range(12)}
    assert len(probe_cli.tables.rows("SELECT id FROM probe_scores")) == 24
    assert len(orders) > 1


def test_a_model_scores_blind_and_its_scores_are_never_the_owners(probe_cli, ollama):
    def grade(request):
        shown = json.loads(request["messages"][-1]["content"])
        assert "[1]" not in shown["answer"]
        return {"grade": "right" if "Brunhilde" in shown["answer"] else "wrong"}

    probe_cli.freeze()
    probe_cli.run("probes", "run")
    ollama.distiller.others.append(grade)
    assert "no local chat model" in probe_cli.refused("probes", "score", "--by", CLOUD)
    assert "a model's scores" in probe_cli.run("probes", "score", "--by", OTHER)
    assert probe_cli.tables.rows(
        "SELECT model, count(*), sum(points) FROM probe_scores GROUP BY model"
    ) == [{"model": OTHER, "count": 12, "sum": 4}]
    assert "5 answers left" in probe_cli.run("probes", "score")


def test_a_run_of_probes_waits_for_an_embedder_that_is_slow_to_load(probe_cli, ollama, monkeypatch):
    def slowly(text):
        if text.endswith(STATEMENTS[0]):
            time.sleep(query_vectors._EMBEDDING_WAIT_SECONDS + 1)

    probe_cli.freeze()
    monkeypatch.setattr(probe_runs, "_TRIES", 1)
    ollama.refusal = slowly
    assert "The run is finished" in probe_cli.run("probes", "run")
