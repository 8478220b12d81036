"""`oogway reference add` with every kind of file, in collections, and at some size."""

import json
import signal

import psycopg
import pytest

from oogway.reference import ingest
from oogway.store import hnsw, library
from oogway.store.database import Database
from tests.support.pdfs import pdf
from tests.support.tools import eventually

COUNTS_AGREE = """
    SELECT (SELECT (passages, terms) FROM reference_totals)
               = (SELECT (count(*)::int, coalesce(sum(term_count), 0)) FROM reference_chunks)
       AND NOT EXISTS (SELECT FROM reference_terms FULL JOIN (
               SELECT term, count(*) FROM reference_postings GROUP BY term) p USING (term)
               WHERE holders IS DISTINCT FROM count)
       AND NOT EXISTS (SELECT FROM reference_postings
                       WHERE chunk_id NOT IN (SELECT id FROM reference_chunks))"""


def paragraphs(count, about="valve"):
    return [f"The {about} number{n} is rated. " + f"Part{n % 50} fits. " * 30 for n in range(count)]


@pytest.fixture
def add(database_url):
    def add(path, *texts):
        path.write_text("\n\n".join(texts))
        with Database(database_url) as database, database.apart() as connection:
            return ingest.add_file(connection, path, ingest.Wanted(), lambda _: None)

    return add


def test_each_kind_is_cited_with_its_place(api, oogway, tmp_path):
    (tmp_path / "pump.PDF").write_bytes(pdf("Contents.", "Drain the impeller before frost."))
    (tmp_path / "scan.pdf").write_bytes(pdf(None))
    (tmp_path / "bees.html").write_text("<p>Hello.<h2>Swarms</h2><p>Swarms leave around noon.")
    (tmp_path / "bees_files").mkdir()
    (tmp_path / "bees_files" / "advert.html").write_text("<p>Swarms leave at noon, so buy now.")
    records = [{"text": "Nothing."}, {"title": "Kilns", "text": "Bisque firing takes nine hours."}]
    (tmp_path / "faq.jsonl").write_text("\n".join(map(json.dumps, records)))
    output = oogway.run("reference", "add", tmp_path, "--collection", "Home & garden")
    assert "scan.pdf: it has no text, so it is probably scanned" in output
    assert "Added 3 files with 6 passages; 0 unchanged, 1 skipped" in output
    for question, title, place in (
        ("When do I drain the impeller?", "pump.PDF, page 2", "page 2, from character 1."),
        ("When do swarms leave?", "bees.html, Swarms", "under “Swarms”, from character 9."),
        ("How long does bisque firing take?", "faq.jsonl, Kilns, line 2", "line 2, from character"),
    ):
        trail_id = api.type(question, reference=True, chat_id=title)["trail_id"]
        (cited,) = api.answer("So [1].", trail_id=trail_id, chat_id=title)["sources"]
        assert cited["title"] == f"Reference · {title} · used"
        assert place in cited["markdown"]
        assert cited["collection"] == "Home & garden"


def test_collections_are_listed_kept_and_removed_apart(oogway, tables, tmp_path):
    for name in ("pump", "bees"):
        (tmp_path / f"{name}.txt").write_text(f"All about {name}.")
    oogway.run("reference", "add", tmp_path / "pump.txt", "--collection", "manuals")
    assert "1 unchanged" in oogway.run("reference", "add", tmp_path)
    listed = oogway.run("reference", "list", "--collection", "manuals")
    assert ("pump.txt" in listed, "bees.txt" in listed) == (True, False)
    assert "one of these: general, manuals" in oogway.run(
        "reference", "remove", "manuals", expect=1
    )
    assert "Name a file" in oogway.run("reference", "remove", expect=1)
    oogway.run("reference", "remove", "--collection", "manuals")
    assert tables.column("SELECT text FROM reference_chunks") == ["All about bees."]
    assert tables.column(COUNTS_AGREE) == [True]


def test_of_a_changed_file_only_the_changed_passages_are_embedded(
    api, add, ollama, tables, tmp_path
):
    old = paragraphs(20)
    add(tmp_path / "valves.txt", *old, old[0])
    api.embedded()
    ollama.requests.clear()
    (foreword,) = paragraphs(1, about="gasket")
    assert add(tmp_path / "valves.txt", foreword, *old[:9], *old[10:]).new_passages == 1
    api.embedded()
    assert [t for body in ollama.sent("/api/embed") for t in body["input"]] == [
        f"passage: {foreword.strip()}"
    ]
    whole = (tmp_path / "valves.txt").read_text().replace(" \n", "\n")
    chunks = tables.rows("SELECT * FROM reference_chunks JOIN reference_vectors ON chunk_id = id")
    assert len(chunks) == 20
    assert all(whole[chunk["start"] :].startswith(chunk["text"]) for chunk in chunks)
    assert tables.column(COUNTS_AGREE) == [True]


def test_a_moved_file_keeps_its_passages_and_what_is_left_out_is_said(oogway, tables, tmp_path):
    (folder := tmp_path / "books").mkdir()
    for name in ("pump", "bees"):
        (folder / f"{name}.txt").write_text(f"All about {name}.")
    oogway.run("reference", "add", folder, "--collection", "books")
    kept = """SELECT c.id, collection
              FROM reference_chunks c JOIN reference_documents d ON d.id = document_id"""
    before = tables.rows(f"{kept} ORDER BY 1")
    (folder / "pump.txt").rename(folder / "moved.txt")
    (folder / "bees.txt").write_text("")
    (folder / "more").symlink_to(tmp_path)
    output = oogway.run("reference", "add", folder)
    for told in ("1 file with 0 passages", "before stays", "more: it links to a folder"):
        assert told in output
    assert tables.rows(f"{kept} ORDER BY 1") == before


def test_after_a_kill_it_goes_on_where_it_was(oogway, ollama, add, tables, database_url, tmp_path):
    ollama.down = True
    add(tmp_path / "first.txt", "So that the tables exist.")
    (tmp_path / "big.txt").write_text("\n\n".join(paragraphs(2100)))
    with psycopg.connect(database_url) as blocker:
        # The last batch has this word, and must wait for it.
        blocker.execute("INSERT INTO oogway.reference_terms VALUES ('number2099', 0)")
        running = oogway.start("reference", "add", tmp_path / "big.txt")
        eventually(lambda: tables.column("SELECT passages FROM reference_totals") != [1], 120)
        running.stop(signal.SIGKILL)
        blocker.rollback()
    kept = tables.column("SELECT id FROM reference_chunks ORDER BY id")
    assert "in part: add it again" in oogway.run("reference", "list")
    assert "with 100 passages" in oogway.run("reference", "add", tmp_path / "big.txt")
    ids = tables.column("SELECT id FROM reference_chunks ORDER BY id")
    assert (len(ids), ids[: len(kept)]) == (2101, kept)
    assert tables.column(COUNTS_AGREE) == [True]


def test_a_large_library_is_searched_through_a_graph_also_after_a_removal(
    start_service, add, tables, database_url, tmp_path, monkeypatch
):
    monkeypatch.setattr(hnsw, "LARGEST_SCANNED", 20)
    # Only meaning leads from the question to the answer.
    question, answer = "Which voltage has the bicycle lamp?", "Bike lamps: six volts."
    add(tmp_path / "kept.txt", *paragraphs(30))
    add(tmp_path / "answer.txt", answer)
    add(
        tmp_path / "gone.txt",
        *(f"Which voltage has the bicycle lamp{' ' * 690}" for _ in range(90)),
    )
    scans = "SELECT idx_scan FROM pg_stat_user_indexes WHERE indexrelname LIKE 'reference_graph%'"
    valid = (
        "SELECT 1 FROM pg_index WHERE indexrelid = to_regclass('reference_graph_1') AND indisvalid"
    )
    with start_service() as api:
        api.embedded()
        eventually(lambda: tables.rows(valid))
        with Database(database_url) as database, database.transaction() as connection:
            library.remove(connection, str(tmp_path / "gone.txt"))
        tables.rows("DELETE FROM reference_postings")
        assert api.given(question, reference=True) == [answer]
    assert eventually(lambda: tables.column(scans) != [0])


def test_documents_that_cannot_be_searched_cost_a_notice(api, add, database_url, tmp_path):
    add(tmp_path / "pump.txt", "Drain the impeller before frost.")
    api.say("I drain the impeller in October.")
    api.embedded()
    with psycopg.connect(database_url) as blocker:
        blocker.execute("LOCK oogway.reference_chunks")
        context = api.ask("When do I drain the impeller?", reference=True)
    assert context["notices"] == [
        "Recalled 1 item",
        "Reference on, but your documents could not be searched in time",
    ]
