"""The declarations of the kinds of record are complete, and are all that a new kind needs."""

import re
import subprocess
import sys

import pytest

from oogway.store import index, records, turns
from oogway.store.database import Database
from oogway.store.records import TURN_IS_HERE, Export, Recallable, RecordKind, Table
from tests.support import stores
from tests.support.api import turn
from tests.support.backups import words_in
from tests.support.exports import chatgpt
from tests.support.tools import ROOT

ADA = ("--owner", "ada")
# Every column that could hold words, whatever its type is called.
TEXT_COLUMNS = """
    SELECT relname, ARRAY(
        SELECT attname::text FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
        WHERE attrelid = c.oid AND attnum > 0 AND typcategory NOT IN ('N', 'B', 'D', 'T', 'R')
          AND typname NOT IN ('bytea', 'vector')) AS names
    FROM pg_class c
    WHERE relnamespace = 'oogway'::regnamespace AND relkind = 'r' AND relname <> 'migrations'"""


def undeclared(tables):
    """Each table or text column that is in the store but not declared, or the other way round."""
    there = {row["relname"]: row["names"] for row in tables.rows(TEXT_COLUMNS)}
    declared = {table.name: table for table in records.tables()}
    found = list(there.keys() ^ declared.keys())
    for name in there.keys() & declared.keys():
        table = declared[name]
        ids = {c for c in there[name] if c in ("id", table.owner) or c.endswith("_id")}
        listed = {*table.scrubbed, *table.texts, *table.labels}
        found += [f"{name}.{column}" for column in (set(there[name]) - ids) ^ listed]
    return sorted(found)


def test_every_table_and_every_text_column_is_declared_once(tables):
    assert undeclared(tables) == [], "declare them: see store/records.py"
    names = [table.name for table in records.tables()]
    names += [f"{t.name}.{c}" for t in records.tables() for c in (*t.scrubbed, *t.texts, *t.labels)]
    assert [name for name in names if names.count(name) > 1] == []


def test_a_table_or_a_text_column_without_a_declaration_is_noticed(tables):
    tables.rows("CREATE TABLE diary (day date); ALTER TABLE chats ADD gist varchar, ADD tags jsonb")
    assert undeclared(tables) == ["chats.gist", "chats.tags", "diary"]


def test_every_declaration_is_in_the_list():
    package = ROOT / "pipelines"
    declared = [
        f"{'.'.join(file.relative_to(package).with_suffix('').parts)}:{name}"
        for file in package.rglob("*.py")
        for name in re.findall(r"^(\w+) = (?:records\.)?RecordKind\(", file.read_text(), re.M)
    ]
    assert sorted(declared) == sorted(records.DECLARED)


def test_the_kinds_are_all_known_where_nothing_else_was_imported():
    script = "from oogway.store import records; print(*(t.name for t in records.tables()))"
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.split() == [table.name for table in records.tables()]


def test_a_table_is_listed_after_those_that_it_points_to(tables):
    keys = tables.rows(
        """SELECT conrelid::regclass::text AS child, confrelid::regclass::text AS parent
           FROM pg_constraint WHERE contype = 'f' AND connamespace = 'oogway'::regnamespace"""
    )
    place = [table.name for table in records.tables() if table.backup].index
    backed_up = {table.name for table in records.tables() if table.backup}
    pairs = [(k["child"], k["parent"]) for k in keys if {k["child"], k["parent"]} <= backed_up]
    assert [(child, parent) for child, parent in pairs if place(child) < place(parent)] == []


@pytest.fixture
def filled(cli):
    stores.load_latest(cli.tables)
    return cli.tables


def test_a_phrase_is_erased_from_every_column_that_is_declared_to_hold_words(cli, filled):
    # The index and a thing's plain name are made from other columns, and JSON has no one shape.
    derived = {"passages.text", "postings.term", "terms.term", "things.plain", "probes.evidence"}
    arrays = filled.column(
        """SELECT table_name || '.' || column_name FROM information_schema.columns
           WHERE table_schema = 'oogway' AND data_type = 'ARRAY'"""
    )

    def plant(tables):
        for table in tables:
            for column in (*table.scrubbed, *table.texts):
                if (name := f"{table.name}.{column}") not in derived:
                    more = " || '{zyxwv}'" if name in arrays else ""
                    new = f"{column}{more}" if more else f"concat({column}, ' zyxwv')"
                    filled.rows(f"UPDATE {table.name} SET {column} = {new} WHERE owner = 'ada'")

    plant(records.tables())
    cli.run("rebuild")
    # The rebuild has made their rows anew.
    plant(table for table in records.tables() if table.recall and table.recall.derive)
    assert {"passages", "postings", "terms"} < {row.split()[0] for row in filled.holding("zyxwv")}
    cli.run("erase", "zyxwv", "--yes", *ADA)
    assert filled.holding("zyxwv") == []


def test_erasing_an_owner_empties_every_column_that_is_declared_to_hold_words(cli, filled):
    def words_of(owner):
        parts = (
            f"SELECT {column}::text FROM {table.name} WHERE owner = '{owner}'"
            for table in records.tables()
            for column in (*table.scrubbed, *table.texts)
        )
        return set(filled.column(" UNION ".join(parts)))

    bobs = words_of("bob")
    cli.run("erase", "--everything", "--yes", *ADA)
    assert words_of("ada") - {None, "[]", "[erased]"} == set()
    assert words_of("bob") == bobs


# A kind that exists only here: each sentence that speaks of a wish, found by a cue as well.
WISH, REST = "I wish for a telescope.", "The gutter leaks."
MIGRATION = """CREATE TABLE wishes (
    owner text NOT NULL, chat_id text NOT NULL, turn_id text NOT NULL,
    turn_version integer NOT NULL, span_start integer NOT NULL, span_end integer NOT NULL,
    cue text NOT NULL,
    PRIMARY KEY (owner, chat_id, turn_id, turn_version, span_start),
    FOREIGN KEY (owner, chat_id, turn_id, turn_version) REFERENCES turn_versions
        ON DELETE CASCADE)"""


def wishes_in(said):
    for found in re.finditer(r"I wish[^.]*\.", said.text):
        yield {"span_start": found.start(), "span_end": found.end(), "cue": "birthday present"}


WISHES = RecordKind(
    "wishes",
    (
        Table(
            "wishes",
            scrubbed=("cue",),
            export=Export("chat_id, turn_id, turn_version, span_start", needs=TURN_IS_HERE),
            recall=Recallable(keys=("cue",), derive=wishes_in),
        ),
    ),
)


@pytest.fixture
def wishes(tables, monkeypatch):
    tables.rows(MIGRATION)
    kinds = (*records.kinds(), WISHES)
    monkeypatch.setattr(records, "kinds", lambda: kinds)
    assert undeclared(tables) == []


@pytest.fixture
def wished(wishes, api):
    """The service, which has been told one wish."""
    api.post("turns", chat_id="c", turns=[turn("t", f"{REST} {WISH}")])
    return api


def change_cue(cli, cue):
    cli.tables.rows("UPDATE wishes SET cue = %s", cue)
    with Database(cli.url) as database, database.transaction() as connection:
        index.put_turn(connection, "ada", turns.find(connection, "ada", ["c"], "t"))


def test_a_new_kind_is_recalled_by_its_keys_in_the_owners_own_words(wished, cli, ollama):
    context = wished.type("Which birthday present should I ask for?")
    assert [(s["type"], s["text"]) for s in context["sources"]] == [("turn", WISH)]
    assert "birthday" not in str(context["sources"])
    assert f"birthday present: {WISH}" in str(ollama.sent("/api/embed"))
    wished.answer("A telescope [1].")
    assert WISH in wished.command("/why")
    assert (
        len([text for text in wished.given("Is it a telescope?", chat_id="d") if WISH in text]) == 1
    )
    cli.run("verify")
    cli.run("rebuild")
    assert WISH in wished.found("birthday")
    wished.command("/private", "c")
    assert WISH not in wished.found("birthday")


@pytest.mark.parametrize(
    "what", [["astronomy"], ["telescope"], ["gutter"], ["--chat", "c"], ["--everything"]]
)
def test_a_new_kind_is_reached_by_each_erasure(wished, cli, what):
    change_cue(cli, "astronomy")
    assert {row.split()[0] for row in cli.tables.holding("astronom")} == {
        "wishes",
        "postings",
        "terms",
    }
    cli.run("erase", *what, "--yes", *ADA)
    assert cli.tables.holding("astronom") == []
    cli.run("verify")


def test_an_erased_key_is_not_derived_again(wished, cli):
    cli.run("erase", "birthday", "--yes", *ADA)
    cli.run("rebuild")
    wished.post("turns", chat_id="d", turns=[turn("t", "I wish for a kite.")])
    assert cli.tables.column("SELECT cue FROM wishes") == ["[erased] present"] * 2
    assert cli.tables.holding("birthday") == []


def test_the_keys_of_a_dropped_row_leave_a_passage_that_stays(wishes, api, cli):
    api.post("turns", chat_id="c", turns=[turn("t", REST)])
    cli.tables.rows("INSERT INTO wishes VALUES ('ada', 'c', 't', 1, 0, %s, '')", len(REST))
    change_cue(cli, "plumber")
    assert cli.tables.column("SELECT text FROM passages") == api.found("plumber") == [REST]
    cli.tables.rows("DELETE FROM wishes")
    change_cue(cli, "")
    assert cli.tables.holding("plumber") == []


def test_a_new_kind_is_exported_merged_and_backed_up(wished, cli, elsewhere, tmp_path):
    change_cue(cli, "astronomy")
    cli.run("export", "--out", tmp_path / "export", *ADA)
    cli.run("backup", file := tmp_path / "backup.zip")
    assert "astronomy" in words_in(file, "wishes")
    with Database(elsewhere.url):
        elsewhere.tables.rows(MIGRATION)
    for command, source in (("import", tmp_path / "export"), ("restore", file)):
        elsewhere.tables.rows("DELETE FROM wishes; DELETE FROM passages")
        elsewhere.run(command, source, "--yes")
        assert elsewhere.tables.column("SELECT cue FROM wishes") == ["astronomy"]
        assert elsewhere.tables.column("SELECT term FROM terms WHERE term ^@ 'astronom'")
        elsewhere.run("verify")


def test_a_new_kind_comes_and_goes_with_an_import(wishes, cli, save):
    cli.take(save("conversations.json", chatgpt("stars", f"{REST} {WISH}", "Good idea.")))
    assert WISH in cli.tables.column("SELECT text FROM passages")
    cli.run("imports", "undo", "1", "--yes", *ADA)
    assert cli.tables.holding("birthday") == []
