"""Undoing an import, and distilling it."""

import psycopg

from tests.support.exports import chatgpt, node
from tests.support.tools import eventually

KILN = ("My kiln fires to cone six.", "That suits")


def test_undo_takes_out_one_import_and_it_can_come_again(cli, save):
    cli.take(save("first.json", chatgpt("c", *KILN)))
    records = ("imports", "ledger", "passages", "postings", "jobs")
    before = cli.tables.dump(but=records)
    later = save(
        "later.json", chatgpt("c", KILN[0], "That suits clay.", "Why?"), chatgpt("d", "Hi")
    )
    cli.take(later)
    assert "Nothing was undone" in cli.refused("imports", "undo", 2, stdin="\n")
    assert "Took out 3 messages" in cli.run("imports", "undo", 2, "--yes")
    assert cli.tables.dump(but=records) == before
    cli.run("verify")
    assert "undone already" in cli.refused("imports", "undo", 2, "--yes")
    assert "no import 7" in cli.refused("imports", "undo", 7, "--yes")
    assert "Imported 3 messages" in cli.take(later)


def test_undo_keeps_what_a_memory_rests_on_and_drops_proposals(cli, save, ollama, start_service):
    ollama.distiller.finds("I own")
    cli.take(save("c.json", chatgpt("c", "I own a kiln.", "Good.", "I own a canoe.", "Fine.")))
    cli.run("distil")
    with start_service() as api:
        api.review(next(p for p in api.proposals() if "kiln" in p["text"]), "accept")
        assert "Kept 1 message" in cli.run("imports", "undo", 1, "--yes")
        assert (cli.said(), api.memories(), api.proposals()) == (["I own a kiln."],) * 2 + ([],)
    assert "canoe" not in cli.tables.dump()
    cli.run("verify")


def test_distilling_reads_only_the_owners_words_once_and_by_their_own_date(
    cli, save, ollama, tmp_path
):
    for words in ("kiln", "I own"):
        ollama.distiller.finds(words)
    dropped = {"old": node("root", "user", "I own a yacht.", -5)}
    save("in/a.json", chatgpt("a", "Fired the kiln yesterday.", "I own no opinion.", nodes=dropped))
    save("in/note.txt", "I own a castle.")
    save("in/chat.txt", "User: I own a canoe. I sold a kiln yesterday.\nAssistant: Good.")
    cli.take(tmp_path / "in")
    proposed = "SELECT text FROM proposal_texts ORDER BY 1"
    assert "Read 1 message" in cli.run("distil", "--since", "2021-01-01")
    assert cli.tables.column(proposed) == ["Fired the kiln yesterday (2021-02-28)."]
    assert "Read 1 message" in cli.run("distil")
    assert cli.tables.column(proposed)[1:] == ["I own a canoe."]
    assert "is left to read" in cli.run("distil")
    assert "unknown date" in cli.run("review", stdin="s\ns\n")
    cli.run("review", "--accept", "all")
    assert "You said on an unknown date" in cli.run("why", "canoe")
    cli.run("verify")


def test_distilling_that_fails_says_so_and_goes_on_when_run_again(cli, save, ollama):
    ollama.distiller.finds("I own")
    cli.take(save("c.json", chatgpt("a", "I own a kiln."), chatgpt("b", "I own a canoe.")))
    ollama.distiller.faults = [(500, "out of memory")]
    assert "1 message could not be read" in cli.refused("distil")
    assert "2 proposals" in cli.run("distil")


def test_a_running_service_does_the_distilling(cli, save, ollama, api, monkeypatch):
    monkeypatch.setattr("oogway.launch.stack.is_serving", lambda _: True)
    ollama.distiller.finds("I own")
    cli.take(save("c.json", chatgpt("a", "I own a kiln.")))
    assert "The service reads 1 message" in cli.run("distil")
    assert [proposal["text"] for proposal in api.proposals()] == ["I own a kiln."]


def test_distilling_can_be_stopped(cli, save, ollama):
    cli.take(save("c.json", chatgpt("a", "I own a kiln.")))
    ollama.down = True
    assert "Ollama" in cli.refused("distil")
    assert "with 1 message unread" in cli.run("distil", "--stop")
    assert cli.tables.rows("SELECT 1 FROM jobs WHERE kind = 'distil_past'") == []


def test_the_embedder_never_waits_for_a_deletion_and_loses_no_vector_if_that_is_called_off(
    cli, save, start_service
):
    cli.take(save("c.json", chatgpt("a", "One.", "Two.")))
    vectors = "SELECT count(*) FROM vectors"
    with psycopg.connect(cli.url) as undoing:
        undoing.execute("DELETE FROM oogway.passages WHERE text = 'Two.'")
        with start_service() as api:
            eventually(lambda: cli.tables.column(vectors) == [1])
            undoing.rollback()
            api.embedded()
    assert cli.tables.column(vectors) == [2]
