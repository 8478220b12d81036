"""Erasure reaches probes, their answers and their hash; exports carry the rest."""

import re

from oogway.review import erasure, identity
from oogway.review.decisions import Decision
from tests.growth.probe_cli import OWN_TABLES, PROBES
from tests.support.standin import echo_first_note


def paraphrase(request):
    prompt = str(request["messages"]).lower()
    hints = {"brunhilde": "A valkyrie.", "celadon": "A pale green.", "ostrava": "A Czech town."}
    return [" ".join(hint for word, hint in hints.items() if word in prompt) or "No idea."]


def test_a_phrase_takes_its_probe_with_answers_scores_and_hash_for_good(probe_cli, ollama):
    ollama.script = paraphrase
    digest = re.search(r"Hash: (\w+)", probe_cli.freeze())[1]
    probe_cli.run("probes", "run")
    probe_cli.run("probes", "score", stdin="r\n" * 5)
    probe_cli.run("export", "--out", probe_cli.home / "out")
    before = probe_cli.tables.dump()
    assert "other text" in probe_cli.refused("erase", "Brunhilde", stdin="n\n")
    assert probe_cli.tables.dump() == before

    probe_cli.run("erase", "Brunhilde", "--yes")
    assert len(probe_cli.tables.rows("SELECT id FROM probe_scores")) == 8
    probe_cli.take(probe_cli.home / "out")
    left = probe_cli.tables.dump().lower()
    assert [
        word for word in ("brunhilde", "valkyrie", "my kiln called", digest) if word in left
    ] == []
    assert "pale green" in left
    assert re.search("2 probes, .* changed by an erasure", probe_cli.run("probes", "list"))
    assert "with 8 answers" in probe_cli.run("probes", "run")
    assert "words that were erased" in probe_cli.refused("probes", "load", probe_cli.file(PROBES))


def test_a_probe_goes_with_its_source_but_not_with_other_words_of_it(probe_cli, ollama):
    ollama.script = paraphrase
    probe_cli.freeze()
    probe_cli.run("probes", "run")
    probe_cli.run("erase", "ladder", "--yes")
    assert "Set 1: 3 probes" in probe_cli.run("probes", "list")
    kiln = [(a["text"], a["retrieval"]) for a in probe_cli.answers("number = 1")]
    assert kiln == [(None, 1), (None, 1), ("No idea.", 0), ("No idea.", 0)]

    probe_cli.run("erase", "--chat", "glaze", "--yes")
    assert not re.search("celadon|pale green|teapots", probe_cli.tables.dump(), re.IGNORECASE)
    probe_cli.run("erase", "--everything", "--yes")
    assert not re.search("kiln|opera|No idea", probe_cli.tables.dump().replace(",kiln,", ""))


def test_an_answer_goes_with_words_of_the_identity_that_it_was_given(probe_cli, ollama):
    with probe_cli.database.transaction() as connection:
        identity.revise(Decision(connection, "ada", "cli"), "The user is from Ostrava.", "So.")
    ollama.script = paraphrase
    probe_cli.freeze()
    probe_cli.run("probes", "run")
    assert "Czech" in probe_cli.tables.dump()
    probe_cli.run("erase", "Ostrava", "--yes")
    assert "Czech" not in probe_cli.tables.dump()


def test_an_erasure_while_the_model_answers_leaves_nothing_behind(probe_cli, ollama):
    def erase_meanwhile(request):
        if "ladder" in str(request):
            with probe_cli.database.transaction() as connection:
                erasure.erase(Decision(connection, "ada", "cli"), "phrase", "ladder")
            return ["You borrowed something to climb."]
        return echo_first_note(request)

    probe_cli.freeze()
    ollama.script = erase_meanwhile
    assert "with 12 answers" in probe_cli.run("probes", "run")
    assert "to climb" not in probe_cli.tables.dump()


def test_an_export_carries_probes_runs_and_scores_to_another_owner(probe_cli):
    probe_cli.freeze()
    probe_cli.run("probes", "run")
    probe_cli.run("probes", "score", stdin="r\n" * 5)
    probe_cli.run("export", "--out", probe_cli.home / "out")
    probe_cli.say("other", "Hello there.", owner="bea")
    assert "no probes yet" in probe_cli.run("probes", "list", "--owner", "bea")
    probe_cli.run("import", probe_cli.home / "out", "--owner", "bea", "--yes")
    for table in OWN_TABLES:
        query = f"SELECT to_jsonb(t) - 'owner' FROM {table} t WHERE owner = %s ORDER BY id"
        assert probe_cli.tables.column(query, "bea") == probe_cli.tables.column(query, "ada") != []
    assert "with 12 answers" in probe_cli.run("probes", "run", "--owner", "bea")
