"""`oogway export`, and importing what it wrote."""

import json

import pytest

from oogway.store import dumps, statements
from oogway.store.database import Database
from tests.support import life, stores
from tests.support.exports import chatgpt, zipped
from tests.support.standin import fitted_reader

# Made again from the ledger, or from the texts.
MADE_AGAIN = {"memories", "edges", "proposals", "chat_states"}
INDEX = {"passages", "postings", "terms", "shelves", "vectors", "jobs"}
# What only says how rows came into one store.
READ_ANEW = {"statements", "portraits"}
LOCAL = "'{seq,import_id,carried}'::text[]"


def owned(tables):
    query = """SELECT table_name FROM information_schema.columns
               JOIN information_schema.tables USING (table_schema, table_name)
               WHERE (table_schema, column_name, table_type) = ('oogway', 'owner', 'BASE TABLE')
                 AND NOT starts_with(table_name, 'reference_')"""
    return set(tables.column(query))


def contents(tables):
    return {
        name: tables.column(
            f"SELECT to_jsonb(t) - {LOCAL} FROM {name} t WHERE owner = 'ada' ORDER BY 1"
        )
        for name in owned(tables) - INDEX - READ_ANEW - {"imports", "nights"}
    }


def pages(folder):
    return {str(f.relative_to(folder)): f.read_text() for f in folder.rglob("*") if f.is_file()}


@pytest.fixture
def export(cli, tmp_path):
    def write(name="out"):
        cli.run("export", "--owner", "ada", "--out", tmp_path / name)
        return tmp_path / name

    return write


def test_every_table_of_an_owner_is_exported_and_backed_up_or_else_derived(tables):
    every = tables.column("SELECT tablename FROM pg_tables WHERE schemaname = 'oogway'")
    assert owned(tables) == {
        *dumps.exported(),
        *MADE_AGAIN,
        *INDEX,
        *READ_ANEW,
        "imports",
        "nights",
    }
    of_memory = {name for name in every if not name.startswith("reference_")}
    derived = {"terms", "shelves", "readers", *READ_ANEW}
    assert of_memory == {*dumps.backed_up(), *derived, "migrations", "spaces"}


def test_the_rows_of_every_table_come_through_an_export(cli, elsewhere, export):
    stores.load_latest(cli.tables)
    folder, here = export(), contents(cli.tables)
    assert [name for name, rows in here.items() if not rows] == []
    elsewhere.run("import", folder, "--yes")
    # The id of a reference passage means nothing in another store.
    for item in (item for item in here["trail_items"] if item["type"] == "reference"):
        item["item_id"] = "0"
    there = contents(elsewhere.tables)
    for name in here:
        assert sorted(there[name], key=str) == sorted(here[name], key=str), name


def test_an_export_gives_an_empty_store_the_same_memories_history_and_edges(
    cli, elsewhere, api, ollama, export, save, start_service
):
    life.live(api, ollama, cli)
    note = save("note.txt", "The key is under the pot.\u2028![x](http://localhost/x.png)")
    cli.take(note)
    api.say("My boat is called Pebble.", owner="bob")
    folder, here = export(), contents(cli.tables)
    assert all(here[name] for name in ("memories", "edges", "trails", "probe_scores"))

    assert "4 memories" in elsewhere.run("import", folder, "--yes")
    assert contents(elsewhere.tables) == here
    elsewhere.run("verify")
    assert elsewhere.run("history", "pump") == cli.run("history", "pump", "--owner", "ada")
    for path in (folder, note):
        assert "Nothing is new" in elsewhere.run("import", path, "--yes")
    with Database(elsewhere.url) as database, database.transaction() as connection:
        statements.keep_reader(connection, fitted_reader())
    with start_service(elsewhere.url) as there:
        assert there.memories() == life.MEMORIES
        for question in ("Do I keep bees?", "What voltage does my pump run on?"):
            assert there.ask(question)["messages"] == api.ask(question)["messages"]
        assert there.post("chats/reconcile", deleted=["bees"]) == {"changed": 0}
        there.say("It is quillwort-77.")
        assert elsewhere.said()[-1] == "It is [erased]."

    written = pages(folder)
    assert all(json.loads(line)["record"] for line in written["oogway.jsonl"].splitlines())
    assert [w for w in ("Pebble", "quillwort") if w in str(written)] == []
    assert all(w in written["memories.md"] for w in ("12 volts", "24 volts", "I read the label"))
    assert "I keep bees. → entails → Mara carries" in written["links.md"]
    assert "> I keep bees." in written["chats/2026-02-01 I keep bees.md"]
    assert "![x]" not in written["chats/undated note.md"]


def test_an_imported_export_can_be_undone_and_imported_again(
    cli, api, ollama, export, elsewhere, save
):
    life.live(api, ollama, cli)
    folder = export()
    elsewhere.run("import", save("c.json", chatgpt("c", "Hello.")), "--owner", "new", "--yes")
    assert "would go to the only one: new" in elsewhere.run("import", folder, "--yes")
    assert "4 memories" in elsewhere.run("imports", "undo", 2, "--yes")
    dump = elsewhere.tables.dump()
    assert [word for word in ("pump", "I keep", "Mara", "canoe", "short") if word in dump] == []
    assert "tortoise" not in elsewhere.run("identity", "show")
    elsewhere.run("verify")
    elsewhere.run("import", folder, "--yes")
    assert "12 volts" in elsewhere.run("history", "pump")
    assert len(elsewhere.tables.rows("SELECT 1 FROM edges")) == 2
    assert "Nothing is new" in elsewhere.run("import", folder, "--yes")
    elsewhere.run("verify")


def test_a_later_export_is_merged_and_what_diverged_stays_as_it_is(cli, api, export, elsewhere):
    for text in ("My locker is 12.", "My plot is 17."):
        api.remember(text)
    elsewhere.run("import", export(), "--yes")
    elsewhere.run("correct", "locker", "My locker is 13.")
    cli.run("correct", "locker", "My locker is 40.")
    cli.run("correct", "plot", "My plot is 18.")
    api.say("I row.")
    before = elsewhere.tables.dump()
    assert "apart: 1 memory" in elsewhere.run("import", export(), "--preview")
    assert elsewhere.tables.dump() == before
    elsewhere.run("import", export(), "--yes")
    memories = elsewhere.run("memories")
    assert [n for n in ("is 12", "is 13", "is 40", "is 17", "is 18") if n in memories] == [
        "is 13",
        "is 18",
    ]
    assert elsewhere.said() == ["I row."]
    elsewhere.run("verify")


def test_an_earlier_export_brings_nothing_erased_back(cli, api, export, elsewhere, save):
    api.say("The gate code is quillwort-77.")
    api.say("I owe Ivo money.", chat_id="debt")
    api.remember("My boat is called Quillwort 77.")
    number = api.remember("I fear geese a lot.")["number"]
    earlier = export("earlier")
    export()
    for what in (["quillwort-77"], ["--chat", "debt"], ["--memory", number]):
        cli.run("erase", *what, "--yes")
    cli.take(earlier)
    for place in (cli.tables.dump(), str(pages(export()))):
        assert [word for word in ("quillwort", "ivo", "geese") if word in place.lower()] == []

    elsewhere.take(save("note.txt", "Hello."))
    elsewhere.run("erase", "quillwort-77", "--yes")
    elsewhere.take(earlier)
    assert "quillwort" not in elsewhere.tables.dump().lower()
    assert "I owe Ivo money." in elsewhere.said()
    elsewhere.run("verify")


def test_a_damaged_export_adds_nothing_and_a_resaved_one_is_taken(
    api, export, elsewhere, save, tmp_path
):
    api.type("Remember that I keep bees in the café.")
    text = (export() / "oogway.jsonl").read_text()
    lines = text.splitlines(keepends=True)
    damaged = {
        "cut off": text[:-60],
        "lines are missing": "".join(lines[:-2] + lines[-1:]),
        "Update Oogway": text.replace('"format": ', '"format": 9'),
        "of turns are damaged": text.replace('"role": "user"', '"role": "king"'),
        "do not match": text.replace('"memory_id": "', '"memory_id": "x'),
    }
    for reason, content in damaged.items():
        assert reason in elsewhere.refused("import", save("bad.jsonl", content), "--yes")
    assert elsewhere.tables.rows("SELECT 1 FROM ledger UNION ALL SELECT 1 FROM chats") == []
    resaved = {"out/oogway.jsonl": text.replace("\n", "\r\n").encode("utf-16")}
    elsewhere.run("import", zipped(tmp_path / "out.zip", resaved), "--yes")
    assert "I keep bees in the café." in elsewhere.run("memories")


def test_an_export_overwrites_nothing_but_the_same_owners_export(cli, api, export, save):
    api.say("Hello.")
    api.say("Hello.", owner="bob")
    mine = save("notes/memories.md", "My own.")
    for out, reason in ((mine, "is a file"), (mine.parent, "no export"), (export(), "another")):
        assert reason in cli.refused("export", "--owner", "bob", "--out", out)
    assert mine.read_text() == "My own."


def test_the_identity_comes_back_after_an_undo_and_a_preview_leaves_no_owner(
    cli, elsewhere, tmp_path
):
    cli.run("identity", "set", "You are a terse tortoise.", "--owner", "ada", "--yes")
    cli.run("export", "--out", out := tmp_path / "out")
    elsewhere.run("import", out, "--preview")
    assert elsewhere.tables.column("SELECT id FROM owners") == []
    for number in (1, 2):
        elsewhere.run("import", out, "--yes")
        assert "terse" in elsewhere.run("identity", "show")
        elsewhere.run("imports", "undo", number, "--yes")
        assert "terse" not in elsewhere.run("identity", "show")
    elsewhere.run("verify")
