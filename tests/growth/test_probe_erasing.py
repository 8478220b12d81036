"""Erasure reaches probes, their answers and their hash; exports carry the rest."""

import re

from oogway.review import erasure, identity
from oogway.review.decisions import Decision
from tests.growth.probing import OWN_TABLES, PROBES
from tests.support.standin import echo_first_note


def paraphrase(request):
    prompt = str(request["messages"]).lower()
    hints = {"brunhilde": "A valkyrie.", "celadon": "A pale green.", "ostrava": "A Czech town."}
    return [" ".join(hint for word, hint in hints.items() if word in prompt) or "No idea."]


def test_a_phrase_takes_its_probe_with_answers_scores_and_hash_for_good(potter, ollama):
    ollama.script = paraphrase
    digest = re.search(r"Hash: (\w+)", potter.freeze())[1]
    potter.run("probes", "run")
    potter.run("probes", "score", stdin="r\n" * 5)
    potter.run("export", "--out", potter.home / "out")
    before = potter.tables.dump()
    assert "other text" in potter.refused("erase", "Brunhilde", stdin="n\n")
    assert potter.tables.dump() == before

    potter.run("erase", "Brunhilde", "--yes")
    assert len(potter.tables.rows("SELECT id FROM probe_scores")) == 8
    potter.take(potter.home / "out")
    left = potter.tables.dump().lower()
    assert [
        word for word in ("brunhilde", "valkyrie", "my kiln called", digest) if word in left
    ] == []
    assert "pale green" in left
    assert re.search("2 probes, .* changed by an erasure", potter.run("probes", "list"))
    assert "with 8 answers" in potter.run("probes", "run")
    assert "words that were erased" in potter.refused("probes", "load", potter.file(PROBES))


def test_a_probe_goes_with_its_source_but_not_with_other_words_of_it(potter, ollama):
    ollama.script = paraphrase
    potter.freeze()
    potter.run("probes", "run")
    potter.run("erase", "ladder", "--yes")
    assert "Set 1: 3 probes" in potter.run("probes", "list")
    kiln = [(a["text"], a["retrieval"]) for a in potter.answers("number = 1")]
    assert kiln == [(None, 1), (None, 1), ("No idea.", 0), ("No idea.", 0)]

    potter.run("erase", "--chat", "glaze", "--yes")
    assert not re.search("celadon|pale green|teapots", potter.tables.dump(), re.IGNORECASE)
    potter.run("erase", "--everything", "--yes")
    assert not re.search("kiln|opera|No idea", potter.tables.dump().replace(",kiln,", ""))


def test_an_answer_goes_with_words_of_the_identity_that_it_was_given(potter, ollama):
    with potter.database.transaction() as connection:
        identity.revise(Decision(connection, "ada", "cli"), "The user is from Ostrava.", "So.")
    ollama.script = paraphrase
    potter.freeze()
    potter.run("probes", "run")
    assert "Czech" in potter.tables.dump()
    potter.run("erase", "Ostrava", "--yes")
    assert "Czech" not in potter.tables.dump()


def test_an_erasure_while_the_model_answers_leaves_nothing_behind(potter, ollama):
    def erase_meanwhile(request):
        if "ladder" in str(request):
            with potter.database.transaction() as connection:
                erasure.erase(Decision(connection, "ada", "cli"), "phrase", "ladder")
            return ["You borrowed something to climb."]
        return echo_first_note(request)

    potter.freeze()
    ollama.script = erase_meanwhile
    assert "with 12 answers" in potter.run("probes", "run")
    assert "to climb" not in potter.tables.dump()


def test_an_export_carries_probes_runs_and_scores_to_another_owner(potter):
    potter.freeze()
    potter.run("probes", "run")
    potter.run("probes", "score", stdin="r\n" * 5)
    potter.run("export", "--out", potter.home / "out")
    potter.say("other", "Hello there.", owner="bea")
    assert "no probes yet" in potter.run("probes", "list", "--owner", "bea")
    potter.run("import", potter.home / "out", "--owner", "bea", "--yes")
    for table in OWN_TABLES:
        query = f"SELECT to_jsonb(t) - 'owner' FROM {table} t WHERE owner = %s ORDER BY id"
        assert potter.tables.column(query, "bea") == potter.tables.column(query, "ada") != []
    assert "with 12 answers" in potter.run("probes", "run", "--owner", "bea")
